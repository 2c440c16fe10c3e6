"""Choosing the best shot or blow, by odds that the rules themselves work out."""

from functools import lru_cache
from typing import Final

from hfv.battle.choices import Choices
from hfv.battle.legal_orders import close_by
from hfv.board.gunnery import Gunnery
from hfv.catalogue.rulebook import Rulebook
from hfv.model.equipment import SIDES, Kind
from hfv.model.orders import Order
from hfv.model.tables import Table
from hfv.model.unit import AsBuilt, new_unit
from hfv.odds.plain import exact_odds
from hfv.rules.characteristics import is_immobile
from hfv.rules.damage.taking_hits import damage_roll
from hfv.rules.shooting.firing import hit_modifiers, to_hit_at
from hfv.rules.umpire import Umpire, own_modifiers

CRITICAL_WORTH: Final = 3  # in points of damage
POOR_CHANCE: Final = 0.3  # below this, ammunition is better saved
TARGETS_WEIGHED: Final = 4
_STURDY: Final = 99  # points, more than any hit takes


class Attack:
    def __init__(self, order: Order, worth: float) -> None:
        self.order = order
        self.worth = worth


@lru_cache(maxsize=4096)
def chance_to_hit(book: Rulebook, table: Table, modifier: int) -> float:
    firer = new_unit(book.profiles["car"], AsBuilt())
    odds = exact_odds(book, lambda ump: ump.roll(table, firer, (modifier, "")))
    return float(odds.get("hits", 0))


@lru_cache(maxsize=4096)
def worth_of_hit(book: Rulebook, damage: int, piercing: bool, kind: Kind, armour: int) -> float:
    def run(ump: Umpire) -> int:
        target = new_unit(book.profiles[kind], AsBuilt(points=_STURDY, armour=armour))
        critical = damage_roll(ump, target, damage, piercing)
        return _STURDY - target.points + CRITICAL_WORTH * critical

    return float(sum(worth * chance for worth, chance in exact_odds(book, run).items()))


def best_shot(choices: Choices, gunnery: Gunnery, thrifty: bool = True) -> Attack | None:
    """At the nearest enemy that can be shot with some effect.

    Ammunition is saved from a poor chance, unless the unit is immobile and not `thrifty`.
    """
    if not gunnery.ready:
        return None
    ump, firer = choices.field.ump, choices.unit
    triggers = gunnery.triggers()
    for target in gunnery.targets()[:TARGETS_WEIGHED]:
        if target.profile.scenery:
            continue
        best, best_index = 0.0, -1
        for index in triggers:
            volley = gunnery.volley(index, target)
            if isinstance(volley, str):
                continue
            worth = 0.0
            for each, shot in volley:
                armament = firer.weapons[each]
                weapon = armament.weapon
                table, modifier = to_hit_at(ump.book, shot.range), 0
                for amount, _ in own_modifiers(table, firer):
                    modifier += amount
                for amount, _ in hit_modifiers(ump, firer, armament, target, shot):
                    modifier += amount
                chance = chance_to_hit(ump.book, table, modifier)
                if chance >= POOR_CHANCE or weapon.laser or (not thrifty and is_immobile(firer)):
                    worth += chance * worth_of_hit(
                        ump.book, weapon.damage, weapon.armour_piercing, target.kind, target.armour
                    )
            if worth > best:
                best, best_index = worth, index
        if best:
            mount = firer.weapons[best_index].mount
            return Attack(Order("shoot", mount=mount, target=target.id), best)
    return None


def best_blow(choices: Choices) -> Attack | None:
    """A stamp, kick or punch, if anyone is in reach."""
    book = choices.field.ump.book
    for target in close_by(choices):
        if target.profile.scenery:
            continue
        blows = [
            (Order("step-on", target=target.id), 40),
            (Order("kick", target=target.id), book.numbers.kick_damage),
            *((Order("punch", target=target.id, side=s), book.numbers.punch_damage) for s in SIDES),
        ]
        for order, damage in blows:
            if not choices.why_not(order):
                return Attack(order, worth_of_hit(book, damage, False, target.kind, target.armour))
    return None
