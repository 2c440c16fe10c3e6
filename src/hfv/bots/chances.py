"""The odds that bots go by. The rules work each out once, and it is then remembered."""

from copy import copy
from functools import lru_cache

from hfv.bots.hit_worth import HitWorth
from hfv.catalogue.rulebook import Rulebook
from hfv.model.causes import HitCause
from hfv.model.equipment import Weapon
from hfv.model.facts import Hazard, Hit
from hfv.model.tables import Bonus, Table, needing
from hfv.model.unit import AsBuilt, Unit, new_unit
from hfv.odds.plain import exact_odds
from hfv.rules.characteristics import optimum_control, panic_braking, speed_factor, tens
from hfv.rules.moving.between_legs import bike_through
from hfv.rules.moving.falls import stays_up
from hfv.rules.moving.hazards import hazard_roll
from hfv.rules.shooting.firing import HARDEST_RANGE, to_hit_at
from hfv.rules.umpire import Umpire


def total(modifiers: list[Bonus] | tuple[Bonus, ...]) -> int:
    amounts = 0
    for amount, _ in modifiers:
        amounts += amount
    return amounts


def _helped_by(unit: Unit) -> object:
    """All that may help or hinder its rolls, as part of a key."""
    systems = unit.design.systems
    return (unit.modifiers, systems) if systems else unit.modifiers


class Chances:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._shots: dict[int, float] = {}
        self._hits: dict[int, float] = {}
        self._others: dict[tuple[object, ...], float] = {}
        self.by_place = HitWorth(book)
        self.altered = self.by_place.altered
        self.high_share = self.by_place.high_share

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

    def is_even(self, target: Unit) -> bool:
        """A hit on it is worth the same wherever it lands, and whatever brings it."""
        design = target.design
        return not (self.altered or design.plating or design.systems)

    def worth_of_shot(self, weapon: Weapon, target: Unit, where: str = "") -> float:
        """Of a hit, in points. Given no place, it is for the target as it usually stands."""
        if self.is_even(target) and not weapon.effects:
            return self.worth_of_hit(weapon.damage, weapon.armour_piercing, target)
        return self.by_place.of_shot(weapon, target, where)

    def worth_of_knock(self, damage: int, cause: HitCause, target: Unit, where: str) -> float:
        """The same for a blow, or for one hit of a ram."""
        if self.is_even(target):
            return self.worth_of_hit(damage, False, target)
        return self.by_place.of_hit(Hit(damage, where, cause=cause), target)

    def worth_of_hit(self, damage: int, piercing: bool, target: Unit) -> float:
        """On the chassis's own armour, with something for the chance of a critical."""
        profile, armour = target.profile, target.armour
        sort = 1 if profile.vehicle else 2 if profile.on_foot else 3
        key = ((damage * 1024 + armour) * 4 + sort) * 2 + piercing
        worth = self._hits.get(key)
        if worth is None:
            worth = self._hits[key] = self.by_place.on_bare_armour(damage, piercing, target)
        return worth

    def of_falling(self, hfv: Unit) -> float:
        """On a fall check, at its present speed."""
        key = "fall", speed_factor(hfv.speed), optimum_control(hfv), _helped_by(hfv)
        if key not in self._others:
            odds = exact_odds(self._book, lambda ump: stays_up(ump, hfv, hfv.speed))
            self._others[key] = float(odds.get(False, 0))
        return self._others[key]

    def of_losing_control(self, unit: Unit, mph: int, limit: int) -> float:
        """On a hazard roll, with all its braking in hand."""
        key = (
            "hazard",
            tens(mph - limit),
            optimum_control(unit),
            panic_braking(unit),
            _helped_by(unit),
        )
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
        key = "legs", hfv_mph, optimum_control(bike), _helped_by(bike)
        if key not in self._others:
            odds = exact_odds(self._book, lambda ump: bike_through(ump, bike, hfv_mph))
            self._others[key] = float(odds.get(True, 0))
        return self._others[key]


@lru_cache(maxsize=16)
def chances_under(book: Rulebook) -> Chances:
    return Chances(book)
