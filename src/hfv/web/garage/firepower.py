"""The damage that each of a design's shoot actions can expect to do, range by range."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from typing import Final

from msgspec import Struct

from hfv.catalogue.designs import Design, build_unit
from hfv.catalogue.rulebook import Rulebook
from hfv.model.equipment import Armament, Weapon
from hfv.model.facts import Shot
from hfv.model.unit import AsBuilt, Unit, new_unit
from hfv.narration.log import words
from hfv.odds.harm import Scene, harm_odds
from hfv.odds.plain import exact_odds
from hfv.odds.question import Limit
from hfv.rules.shooting.firing import fire, hit_roll, legs_only
from hfv.rules.shooting.weapons import fired_with
from hfv.rules.umpire import Umpire

# Enough for any pair of weapons against a bare chassis. Larger linked sets may be sampled.
LIMIT: Final = Limit(steps=600_000, samples=2000)
SURE: Final = 99  # a modifier with which only a natural 1 misses


class Action(Struct, frozen=True):
    name: str
    mounts: list[str]
    damage: list[float]  # the mean points lost, from range 1 to its longest
    exact: bool


class Firepower(Struct, frozen=True):
    """Against a target that is unhurt, standing still, in the open and facing the firer."""

    actions: list[Action]


def firepower(design: Design, target: Design, book: Rulebook) -> Firepower:
    firer = build_unit(design, book)
    sets = dict.fromkeys(tuple(fired_with(firer, index)) for index in range(len(firer.weapons)))
    volleys = ([firer.weapons[index] for index in indexes] for indexes in sets)
    guns = (each for each in volleys if not each[0].weapon.lays)
    return Firepower([_action(firer, each, target, book) for each in guns])


def _action(firer: Unit, volley: list[Armament], design: Design, book: Rulebook) -> Action:
    """The cascade after a hit is slow to work out, and much the same at every range. So a shot
    is taken as some chance of a sure shot, and each set of sure shots is worked out once."""
    target = build_unit(design, book, id=1)
    means, exact = [], True
    for spaces in range(1, max(each.weapon.range for each in volley) + 1):
        chances = [_as_sure(firer, each, target, spaces, book) for each in volley]
        sets: dict[tuple[Weapon, ...], Fraction] = defaultdict(Fraction)
        for picks in product((True, False), repeat=len(volley)):
            weapons = tuple(each.weapon for each, pick in zip(volley, picks, strict=True) if pick)
            sets[weapons] += prod(
                p if pick else 1 - p for p, pick in zip(chances, picks, strict=True)
            )
        mean = Fraction()
        for weapons, chance in sets.items():
            if weapons and chance:
                low = legs_only(firer, target, spaces, book.numbers.legs_only_range)
                points, sure = _sure_damage(weapons, design, low, book)
                mean, exact = mean + chance * points, exact and sure
        means.append(float(mean))
    return Action(_name(volley, book), [each.mount for each in volley], means, exact)


def _name(volley: list[Armament], book: Rulebook) -> str:
    def loaded(armament: Armament) -> str:
        round = book.rounds.get(armament.ammunition)
        return armament.weapon.name + (f" with {round.name}" if round else "")

    names = dict.fromkeys(map(loaded, volley))
    if len(names) == 1 < len(volley):
        return f"{len(volley)} \N{MULTIPLICATION SIGN} {loaded(volley[0])}"
    return f"{' and '.join(names)} ({words(volley[0].mount)})"


def _as_sure(
    firer: Unit, armament: Armament, target: Unit, spaces: int, book: Rulebook
) -> Fraction:
    def chance(shot: Shot) -> Fraction:
        odds = exact_odds(book, lambda ump: hit_roll(ump, firer, armament, target, shot))
        return odds.get(True, Fraction())

    if spaces > armament.weapon.range:
        return Fraction()
    return chance(Shot(spaces)) / chance(Shot(spaces, modifier=SURE))


@lru_cache(maxsize=2000)
def _sure_damage(
    weapons: tuple[Weapon, ...], target: Design, low: bool, book: Rulebook
) -> tuple[Fraction, bool]:
    """`low` is for a car or bike so close that it can hit only the legs."""
    shot = Shot(1, modifier=SURE)
    firer = new_unit(book.profiles["car" if low else "hfv"], AsBuilt())
    mount = "roof" if low else "left-body"  # neither gives a bonus
    firer.weapons = tuple(Armament(weapon, mount, weapon.shots) for weapon in weapons)

    def attack(ump: Umpire, firer: Unit, target: Unit) -> bool:
        for index in range(len(weapons)):
            fire(ump, firer, index, target, shot)
        return True

    odds = harm_odds(book, Scene(firer, build_unit(target, book, id=1), attack), LIMIT)
    return odds.mean_damage, odds.exact
