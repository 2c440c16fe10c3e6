"""The odds that bots go by. The rules work each out once, and it is then remembered."""

from copy import copy
from functools import lru_cache
from typing import Final

from hfv.catalogue.rulebook import Rulebook
from hfv.model.facts import Hazard
from hfv.model.tables import Bonus, Table, needing
from hfv.model.unit import AsBuilt, Unit, new_unit
from hfv.odds.plain import exact_odds
from hfv.rules.characteristics import braking, optimum_control, speed_factor, tens
from hfv.rules.damage.taking_hits import damage_roll
from hfv.rules.moving.between_legs import bike_through
from hfv.rules.moving.falls import stays_up
from hfv.rules.moving.hazards import hazard_roll
from hfv.rules.shooting.firing import HARDEST_RANGE, to_hit_at
from hfv.rules.umpire import Umpire

CRITICAL_WORTH: Final = 3  # in points of damage
STURDY: Final = 99  # points, more than any hit takes


def total(modifiers: list[Bonus] | tuple[Bonus, ...]) -> int:
    amounts = 0
    for amount, _ in modifiers:
        amounts += amount
    return amounts


class Chances:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._shots: dict[int, float] = {}
        self._hits: dict[int, float] = {}
        self._others: dict[tuple[object, ...], float] = {}

    def _of_hitting(self, table: Table, modifier: int) -> float:
        anyone = new_unit(self._book.profiles["car"], AsBuilt())
        odds = exact_odds(self._book, lambda ump: ump.roll(table, anyone, (modifier, "")))
        return float(odds.get("hits", 0))

    def of_shot(self, spaces: int, modifier: int) -> float:
        key = (modifier << 3) + min(spaces, HARDEST_RANGE)
        chance = self._shots.get(key)
        if chance is None:
            chance = self._shots[key] = self._of_hitting(to_hit_at(self._book, spaces), modifier)
        return chance

    def of_blow(self, rule: str, hfv: Unit, target: Unit) -> float:
        book, modifier = self._book, hfv.skill - speed_factor(target.speed)
        if (rule, modifier) not in self._others:
            table = needing(book.tables[rule], book.numbers.close_combat_target)
            self._others[rule, modifier] = self._of_hitting(table, modifier)
        return self._others[rule, modifier]

    def worth_of_hit(self, damage: int, piercing: bool, target: Unit) -> float:
        """In points, with something for the chance of a critical."""
        profile, armour = target.profile, target.armour
        sort = 1 if profile.vehicle else 2 if profile.on_foot else 3
        key = ((damage * 1024 + armour) * 4 + sort) * 2 + piercing
        worth = self._hits.get(key)
        if worth is None:
            worth = self._hits[key] = self._worth_of_hit(damage, piercing, target)
        return worth

    def _worth_of_hit(self, damage: int, piercing: bool, target: Unit) -> float:
        def run(ump: Umpire) -> int:
            dummy = new_unit(target.profile, AsBuilt(points=STURDY, armour=target.armour))
            critical = damage_roll(ump, dummy, damage, piercing)
            return STURDY - dummy.points + CRITICAL_WORTH * critical

        return float(sum(worth * chance for worth, chance in exact_odds(self._book, run).items()))

    def of_falling(self, hfv: Unit) -> float:
        """On a fall check, at its present speed."""
        key = "fall", speed_factor(hfv.speed), optimum_control(hfv), hfv.modifiers
        if key not in self._others:
            odds = exact_odds(self._book, lambda ump: stays_up(ump, hfv, hfv.speed))
            self._others[key] = float(odds.get(False, 0))
        return self._others[key]

    def of_losing_control(self, unit: Unit, mph: int, limit: int) -> float:
        """On a hazard roll, with all its braking in hand."""
        key = "hazard", tens(mph - limit), optimum_control(unit), braking(unit), unit.modifiers
        if key not in self._others:
            self._others[key] = self._of_losing_control(unit, mph - limit)
        return self._others[key]

    def _of_losing_control(self, unit: Unit, excess: int) -> float:
        def run(ump: Umpire) -> bool:
            driver = copy(unit)
            # Too fast for a panic brake to stop it, which would end the matter.
            driver.speed, driver.braked = 100 + excess, 0
            hazard_roll(ump, driver, Hazard("turn", 100))
            return driver.out_of_control

        return float(exact_odds(self._book, run).get(True, 0))

    def of_getting_through(self, bike: Unit, hfv_mph: int) -> float:
        key = "legs", tens(hfv_mph), optimum_control(bike), bike.modifiers
        if key not in self._others:
            odds = exact_odds(self._book, lambda ump: bike_through(ump, bike, hfv_mph))
            self._others[key] = float(odds.get(True, 0))
        return self._others[key]


@lru_cache(maxsize=16)
def chances_under(book: Rulebook) -> Chances:
    return Chances(book)
