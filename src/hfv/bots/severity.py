"""How bad a critical or a weapon's effects are, found by trying them on a dummy.

A rule set can make them do anything, so the real rules are run, and what they leave is scored.
"""

from collections.abc import Callable
from copy import copy
from random import Random
from typing import Final, NamedTuple

from msgspec.structs import replace

from hfv.bots.even_dice import EvenDice
from hfv.catalogue.rulebook import Rulebook
from hfv.model.damage import RollModifier
from hfv.model.equipment import Armament, Weapon
from hfv.model.systems import TO_HIT
from hfv.model.unit import AsBuilt, Posture, Unit, new_unit
from hfv.rules.characteristics import MPH_PER_FACTOR, is_immobile, speed_factor, top_speed
from hfv.rules.shooting.weapons import why_broken
from hfv.rules.umpire import Umpire

TRIALS: Final = 72
STURDY: Final = 99  # points, more than any hit takes
SOME_LATER_TURN: Final = 1000  # when jams have ended, and lasers are ready again
USUAL_SPEED: Final = 30
SHOTS_THAT_COUNT: Final = 12  # of one gun, in a fight
ANY_GUN: Final = "chain-gun"

# In points of damage.
FALL_WORTH: Final = 8.0
KNOCKED_OUT: Final = 24.0
OUT_OF_CONTROL: Final = 6.0
HALTED: Final = 8.0  # for all of its maximum speed, and for a share in proportion
DISARMED: Final = 16.0  # for all of its guns, in the same way
A_WHILE: Final = 0.25  # of that, if they will work again
POINT_OF_ARMOUR: Final = 3.0
POINT_OF_CONTROL: Final = 1.5  # handling, skill, or any roll
POINT_TO_HIT: Final = 3.0


Guns = tuple[tuple[str, Weapon], ...]  # each with its mount


class Dummy(NamedTuple):
    """All of a unit that a trial goes by, so that a result can be kept under it."""

    kind: str
    design: AsBuilt
    skill: int
    handling: int
    speed: int
    posture: Posture
    modifiers: tuple[RollModifier, ...]
    guns: Guns

    def unit(self, book: Rulebook) -> Unit:
        built = replace(self.design, points=STURDY, increments=())
        unit = new_unit(book.profiles[self.kind], built, self.skill)
        unit.handling, unit.speed, unit.posture = self.handling, self.speed, self.posture
        unit.modifiers = self.modifiers
        unit.weapons = tuple([Armament(gun, mount, gun.shots) for mount, gun in self.guns])
        return unit


def as_usual(unit: Unit, book: Rulebook) -> Dummy:
    """Unhurt, under way, and with a gun on each mount. It is the same for a whole battle."""
    design = unit.design
    mounts = book.hard_points.get(design.hard_points, {})
    guns = tuple([(mount, book.weapons[ANY_GUN]) for mount in mounts])
    speed = min(USUAL_SPEED, design.max_speed)
    return Dummy(unit.kind, design, unit.crew.skill, design.handling, speed, "upright", (), guns)


def working_guns(unit: Unit) -> Guns:
    loaded = [each for each in unit.weapons if each.shots or each.weapon.laser]
    return tuple([(e.mount, e.weapon) for e in loaded if not e.out_of_action and not e.weapon.lays])


def as_it_stands(unit: Unit) -> Dummy:
    return Dummy(
        unit.kind,
        unit.design,
        unit.skill,
        unit.handling,
        min(speed_factor(unit.speed) * MPH_PER_FACTOR, unit.design.max_speed),
        unit.posture,
        unit.modifiers,
        working_guns(unit),
    )


def mean_severity(book: Rulebook, dummy: Dummy, harm: Callable[[Umpire, Unit], object]) -> float:
    """Every harm meets the same dice, so that a difference between two is not luck."""
    before, dice, severities = dummy.unit(book), EvenDice(Random(0)), 0.0
    for trial in range(TRIALS):
        dice.start(trial)
        after = copy(before)
        harm(Umpire(dice, book), after)
        severities += severity(before, after)
    return severities / TRIALS


def severity(before: Unit, after: Unit) -> float:
    """In points of damage. The trial was in turn 1."""
    worth = float(before.points - after.points)
    if after.gone or after.wrecked or after.no_driver:
        return worth + KNOCKED_OUT
    worth += FALL_WORTH * (after.posture == "fallen" and before.posture != "fallen")
    worth += OUT_OF_CONTROL * after.out_of_control
    worth += POINT_OF_ARMOUR * (before.armour - after.armour)
    worth += POINT_OF_CONTROL * (before.handling - after.handling + before.skill - after.skill)
    worth += HALTED * (_pace(before) - _pace(after))
    for each in after.modifiers:
        if each not in before.modifiers:
            worth += -each.by * POINT_TO_HIT if each.table == TO_HIT else abs(each.by) / 2
    firepower = _firepower(before)
    return worth + DISARMED * (1 - _firepower(after) / firepower if firepower else 0.0)


def _pace(unit: Unit) -> float:
    """From 0 to 1. Acceleration counts for less than maximum speed."""
    design = unit.design
    if is_immobile(unit) or not design.max_speed or not design.acceleration:
        return 0.0
    pull = min(unit.acceleration, unit.acceleration_cap) / design.acceleration
    return (3 * top_speed(unit) / design.max_speed + pull) / 4


def _firepower(unit: Unit) -> float:
    """Damage counts twice over, since armour stops most of a small gun's."""
    firepower = 0.0
    for each in unit.weapons:
        weapon = each.weapon
        shots = SHOTS_THAT_COUNT if weapon.laser else min(weapon.shots, SHOTS_THAT_COUNT)
        power = max(1, weapon.damage + 1) ** 2 * shots
        if not why_broken(unit, each, 1):
            firepower += power / 2 if each.damaged or each.jammed else power
        elif not why_broken(unit, each, SOME_LATER_TURN):
            firepower += power * (1 - A_WHILE)
    return firepower
