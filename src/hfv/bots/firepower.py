"""Roughly what harm one unit could do another, from places where neither yet stands."""

from math import ceil, cos, radians, sin, sqrt
from typing import Final

from msgspec.structs import replace

from hfv.board.sight import EIGHTHS, facing_seen
from hfv.bots.chances import Chances, chances_under, total
from hfv.bots.severity import SOME_LATER_TURN
from hfv.catalogue.rulebook import Rulebook
from hfv.dice.sources import Dice
from hfv.model.box import LANE, SPACE, Box
from hfv.model.equipment import Armament
from hfv.model.facts import Shot
from hfv.model.unit import Unit
from hfv.rules.shooting.firing import HARDEST_RANGE, hit_modifiers, to_hit_at
from hfv.rules.shooting.weapons import arc_of, fired_with, mount_of, why_unusable
from hfv.rules.umpire import Umpire, own_modifiers

LASER_SHARE: Final = 0.7  # of another gun's harm an action, since it fires once a turn
LINING_UP: Final = 0.25  # a fixed gun's threat to one that it has yet to be pointed at
USUAL_RANGE: Final = 4


class Gun:
    """What one shoot action fires, against one target."""

    def __init__(self, arc: tuple[float, float] | None, reach: int, harms: list[float]) -> None:
        """A fixed gun has no arc. `harms` is by range, in spaces."""
        self.fixed = arc is None
        start, end = arc or (0.0, 0.0)
        middle, half = radians((start + end) / 2), radians((end - start) / 2)
        # Rounded, so that a seed gives the same battle on any platform.
        self.ahead, self.right = round(cos(middle), 6), round(sin(middle), 6)
        self.least_cosine = round(cos(half), 6)
        self.reach = reach
        self.harms = harms
        self.by_facing: dict[str, float] | None = None  # shares of those, if its armour is uneven


def harm_from(guns: list[Gun], box: Box, target: Box, lining_up: float = 0.0) -> float:
    """By the best of them that bears. Nothing is taken to be in the way."""
    if not guns:
        return 0.0
    dx, dy = float(target.x - box.x), float(target.y - box.y)
    apart = sqrt(dx * dx + dy * dy)
    along, across = dx * box.ahead_x + dy * box.ahead_y, dy * box.ahead_x - dx * box.ahead_y
    spaces = max(1, ceil((apart - box.half_length - target.half_length) / SPACE))
    best = 0.0
    for gun in guns:
        if spaces > gun.reach:
            continue
        share = 1.0
        if gun.fixed:
            if along <= 0:
                continue
            if abs(across) >= LANE + target.half_width:
                share = lining_up if abs(across) < along else 0.0
        elif along * gun.ahead + across * gun.right + target.half_width < apart * gun.least_cosine:
            continue
        if share:
            if gun.by_facing is not None:
                share *= gun.by_facing[facing_seen(target, box)]
            best = max(best, gun.harms[min(spaces, HARDEST_RANGE)] * share)
    return best


class Threat:
    """An arsenal's guns, against one target with that much armour."""

    def __init__(self, guns: list[Gun], armour: int) -> None:
        self.guns = guns
        self.armour = armour
        self.usual_harm = 0.0
        for gun in guns:
            self.usual_harm = max(self.usual_harm, gun.harms[USUAL_RANGE])


HARMLESS: Final = Threat([], 0)


class Arsenal:
    """The guns that a unit can still use. One serves for as long as the same ones work."""

    def __init__(self, book: Rulebook, unit: Unit, usable: list[int], units: int) -> None:
        self._book = book
        self._unit = replace(unit, speed=0, modifiers=())
        self.usable = usable
        self._threats: list[list[Threat]] = [[] for _ in range(units)]  # by the target's id
        self.is_empty = not usable
        self.is_all_fixed = all(mount_of(unit, unit.weapons[i]).arc == "corridor" for i in usable)

    def against(self, target: Unit) -> Threat:
        threats, armour = self._threats[target.id], target.armour
        for threat in threats:
            if threat.armour == armour:
                return threat
        still = replace(target, speed=0)
        sets = {tuple(fired_with(self._unit, index)): index for index in self.usable}
        threat = Threat([self._gun(index, still) for index in sets.values()], armour)
        threats.append(threat)
        return threat

    def _gun(self, index: int, target: Unit) -> Gun:
        unit, book, chances = self._unit, self._book, chances_under(self._book)
        armament = unit.weapons[index]
        harms = [0.0] * (HARDEST_RANGE + 1)
        for each in fired_with(unit, index):
            if each in self.usable:
                for spaces in range(1, HARDEST_RANGE + 1):
                    harms[spaces] += self._harm(chances, unit.weapons[each], target, spaces)
        mount = mount_of(unit, armament)
        arc = arc_of(mount, armament, book.numbers) if unit.profile.legs else (-180.0, 180.0)
        gun = Gun(None if mount.arc == "corridor" else arc, armament.weapon.range, harms)
        if target.profile.wheels and target.design.plating:
            gun.by_facing = chances.by_place.shares_by_facing(armament.weapon, target, EIGHTHS)
        return gun

    def _harm(self, chances: Chances, armament: Armament, target: Unit, spaces: int) -> float:
        weapon, ump = armament.weapon, Umpire(Dice(), self._book)
        modifiers = hit_modifiers(ump, self._unit, armament, target, Shot(spaces, "front"))
        modifiers += own_modifiers(to_hit_at(self._book, spaces), self._unit)
        worth = chances.worth_of_shot(weapon, target)
        rate = reliability_of(armament) * (LASER_SHARE if weapon.laser else 1.0)
        return rate * chances.of_shot(spaces, total(modifiers)) * worth


def reliability_of(armament: Armament) -> float:
    """Roughly the share of tries on which it fires."""
    return 1 / 6 if armament.jammed else 0.5 if armament.damaged else 1.0


def is_usable_gun(unit: Unit, armament: Armament) -> bool:
    return not armament.weapon.lays and not why_unusable(unit, armament, SOME_LATER_TURN)


def usable_guns(unit: Unit) -> list[int]:
    return [index for index, each in enumerate(unit.weapons) if is_usable_gun(unit, each)]


def is_same_gun(one: Armament, other: Armament) -> bool:
    """For an arsenal, to which the shots that are left do not matter."""
    fitted = one.weapon is other.weapon and one.mount == other.mount and one.link == other.link
    return fitted and one.damaged == other.damaged and one.jammed == other.jammed
