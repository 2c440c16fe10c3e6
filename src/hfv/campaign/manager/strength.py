"""A rough worth in battle for any design, from the harm that it deals and the hits that it takes.

A rating would take a thousand battles, and the manager weighs dozens of refits in a round.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import sqrt
from statistics import fmean
from typing import Final

from msgspec.structs import replace

from hfv.battle.wear import worn_unit
from hfv.bots.chances import chances_under
from hfv.bots.firepower import LASER_SHARE, Arsenal, usable_guns
from hfv.campaign.jobs.job import Entrant
from hfv.campaign.jobs.worth import FOR_EACH_SKILL
from hfv.catalogue.designs import Design, build_unit, stock_design
from hfv.catalogue.rulebook import Rulebook
from hfv.model.unit import Unit
from hfv.model.wear import Wear
from hfv.rules.characteristics import speed_factor, top_speed
from hfv.rules.shooting.firing import HARDEST_RANGE
from hfv.rules.shooting.weapons import fired_with, mount_of

USUAL_ENEMIES: Final = ("walker-hunter", "patrol", "lancer")
USUAL_SKILL: Final = 3
SHOTS_A_BATTLE: Final = 12
TURNS_OF_FIRE: Final = 5  # a laser fires once in each
FIXED: Final = 0.5  # how often a gun bears, beside one that swings
REAR: Final = 0.2
LAME: Final = 0.3  # the share of its strength that lies in moving
# These bring the stock designs near to their ratings.
DOLLARS_ON_LEGS: Final = 12_500
DOLLARS_ON_WHEELS: Final = 9_500
AS_NEW: Final = Wear()


def unnamed(design: Design) -> Design:
    """So that what is known of one machine serves for any like it."""
    return replace(design, name="Machine", description="", skill=USUAL_SKILL)


def force_strength(force: Iterable[Entrant], book: Rulebook) -> float:
    return sum(
        strength_of(unnamed(each.design), book, each.wear)
        * FOR_EACH_SKILL ** (each.skill - USUAL_SKILL)
        for each in force
    )


@lru_cache(maxsize=20_000)
def strength_of(design: Design, book: Rulebook, wear: Wear = AS_NEW) -> float:
    """In dollars, with a crew of the usual skill."""
    unit, enemies = worn_unit(design, wear, book), _usual_enemies(book)
    guns = [enemy.weapons[index].weapon for enemy in enemies for index in usable_guns(enemy)]
    # Systems matter little to this, and each new set is slow to work out.
    plated = replace(unit, design=replace(unit.design, systems=(), modifiers=()))
    a_hit = fmean([chances_under(book).worth_of_shot(gun, plated) for gun in guns] or [1])
    dollars = DOLLARS_ON_LEGS if unit.profile.legs else DOLLARS_ON_WHEELS
    fighting = sqrt(_firepower(unit, enemies, book) * unit.points / max(a_hit, 0.1))
    return dollars * fighting * _soundness(unit)


def _soundness(unit: Unit) -> float:
    """What is left of its strength, for the speed and the handling that it has lost."""
    built = unit.design
    pace = speed_factor(top_speed(unit)) / max(1, speed_factor(built.max_speed))
    return (1 - LAME * (1 - min(pace, 1))) * FOR_EACH_SKILL ** (unit.handling - built.handling)


@lru_cache(maxsize=8)
def _usual_enemies(book: Rulebook) -> list[Unit]:
    return [build_unit(stock_design(name, book), book) for name in USUAL_ENEMIES]


def _firepower(unit: Unit, enemies: list[Unit], book: Rulebook) -> float:
    """It fires its best guns first, for as long as they last."""
    shots: list[float] = []
    usable = usable_guns(unit)
    for linked in {tuple(i for i in fired_with(unit, index) if i in usable) for index in usable}:
        gun = unit.weapons[linked[0]]
        arsenals = ((Arsenal(book, unit, [*linked], 1), enemy) for enemy in enemies)
        harm = fmean(ours.against(enemy).guns[0].harms[HARDEST_RANGE] for ours, enemy in arsenals)
        bears = REAR if gun.rear else FIXED if mount_of(unit, gun).arc == "corridor" else 1
        if gun.weapon.laser:
            shots += [harm * bears / LASER_SHARE] * TURNS_OF_FIRE
        else:
            shots += [harm * bears] * (gun.shots if gun.weapon.shots else SHOTS_A_BATTLE)
    return sum(sorted(shots, reverse=True)[:SHOTS_A_BATTLE])
