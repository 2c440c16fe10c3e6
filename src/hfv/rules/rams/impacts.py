"""What every kind of collision shares: the facts of it, its hits, and the fall that may end it."""

from typing import Literal

from msgspec import Struct

from hfv.model.facts import Hazard, Hit
from hfv.model.unit import Unit
from hfv.rules.damage.locations import locate
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.moving.falls import fall, fall_check
from hfv.rules.moving.hazards import hazard_roll
from hfv.rules.umpire import Umpire

Angle = Literal["shunt", "side-on", "head-on"]
# What the rammer does next: stay at the point of contact, wait for its target to move, or go on.
Aftermath = Literal["stops", "follows", "carries-on"]


class Impact(Struct, frozen=True):
    angle: Angle
    rammer_facing: str = "front"
    target_facing: str = "front"
    glancing: bool = False  # they share no more than one lane
    rammer_side: str = "side"  # the flank that each has towards the other, if that is known
    target_side: str = "side"


def ram_angle(degrees_apart: int) -> Angle:
    """From the difference between two headings, 0 to 180."""
    if degrees_apart < 45:
        return "shunt"
    return "side-on" if degrees_apart <= 135 else "head-on"


def is_light(unit: Unit) -> bool:
    """It rams, and is rammed, as a bike."""
    return unit.profile.ram_class == "light"


def struck_on(unit: Unit, other: Unit | None, facing: str) -> str:
    """Where a collision's criticals fall. `other` is None for an obstacle."""
    if not unit.profile.legs:
        return facing
    high = unit.posture == "fallen" or (other is not None and other.profile.legs)
    return "anywhere" if high else "legs"


def take_impact(ump: Umpire, unit: Unit, where: str, hits: int, damage: int) -> None:
    """One side's damage. Until `recover`, a failed fall check is only noted."""
    unit.in_ram = unit.profile.legs
    if hits and not unit.exploded:
        take_hits(ump, unit, Hit(damage, locate(ump, unit, where), cause="ram"), hits)


def take_impacts(
    ump: Umpire, rammer: Unit, target: Unit, impact: Impact, hits: int, damage: int
) -> None:
    ours = struck_on(rammer, target, impact.rammer_facing)
    theirs = struck_on(target, rammer, impact.target_facing)
    ump.once(take_impact, rammer, ours, hits, damage)
    ump.once(take_impact, target, theirs, hits, damage)


def is_shaken_by(target: Unit, rammer: Unit) -> bool:
    return target.profile.legs and not is_light(rammer)


def check_footing(ump: Umpire, target: Unit, impact_mph: int) -> None:
    ump.once(fall_check, target, "ram-fall-check", False, impact_mph)


def recover(ump: Umpire, unit: Unit, hazard: Hazard | None) -> None:
    """The last step, once speeds are adjusted: the fall, or else the hazard roll."""
    unit.in_ram = False
    if unit.toppling:
        fall(ump, unit, "hfv-ram")
    elif hazard:
        hazard_roll(ump, unit, hazard)
