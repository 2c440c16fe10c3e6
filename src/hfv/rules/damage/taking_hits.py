"""Taking a hit: points, increments, the critical, terminal damage, then hazards."""

from hfv.model.events import Explosion, NoDamage, PassesIncrement
from hfv.model.facts import Hazard, Hit
from hfv.model.tables import Table, table
from hfv.model.unit import Unit
from hfv.rules.characteristics import is_vehicle
from hfv.rules.condition import (
    disable_engine,
    lose_handling,
    remove,
    settle_if_stopped,
    wear_acceleration,
    wreck,
)
from hfv.rules.damage import criticals, driver_criticals
from hfv.rules.damage.locations import locate
from hfv.rules.moving.hazards import hazard_rolls
from hfv.rules.pedestrians import wound_roll
from hfv.rules.umpire import Umpire

DAMAGE_ROLL = Table("damage-roll", "Damage", natural_six="critical")
OBJECT_DAMAGE_ROLL = Table("breakable", "Damage")
WRECK_HIT = table("terminal-damage", "Hit on a wreck", {5: "nothing", 6: "critical"})
WRECK_EXPLOSION = table("terminal-damage", "Explosion roll", {1: "explodes", 2: "no-explosion"})


def take_hits(ump: Umpire, unit: Unit, hit: Hit, times: int = 1) -> None:
    ump.repeat(times, _take_hit, unit, hit)


def armour_against(unit: Unit, damage: int, piercing: bool) -> int:
    if not piercing:
        return unit.armour
    return 0 if unit.armour <= damage else (unit.armour + 1) // 2


def damage_roll(ump: Umpire, unit: Unit, damage: int, piercing: bool) -> bool:
    """The die and the points. Returns whether a critical follows."""
    armour = armour_against(unit, damage, piercing)
    name = "armour" if armour == unit.armour else f"armour ({unit.armour}, pierced)"
    modifiers = (damage, "damage"), (-armour, name)
    if unit.kind == "pedestrian":
        wound_roll(ump, unit, *modifiers)
        return False
    if not unit.points:
        return ump.roll(WRECK_HIT, unit) == "critical"
    roll = ump.throw(OBJECT_DAMAGE_ROLL if unit.kind == "object" else DAMAGE_ROLL, unit, *modifiers)
    if roll.total > 0:
        lose_points(ump, unit, roll.total)
    else:
        ump.report(unit, "damage-roll", NoDamage())
    return roll.outcome == "critical"


def _wound(ump: Umpire, unit: Unit, damage: int, piercing: bool) -> tuple[bool, bool]:
    """Whether a critical follows, and whether it has no points left. Odds need no more."""
    return damage_roll(ump, unit, damage, piercing), unit.points == 0


def _take_hit(ump: Umpire, unit: Unit, hit: Hit) -> None:
    if unit.gone or unit.exploded:
        return
    where = locate(ump, unit, hit.where)
    critical, terminal = ump.once(_wound, unit, hit.damage, hit.armour_piercing)
    if not is_vehicle(unit):
        if terminal and unit.kind == "object":
            remove(ump, unit, "breakable", "demolished")
        return

    hazards = []
    if critical and (hazard := ump.once(criticals.critical, unit, where, hit.damage)):
        hazards.append(hazard)
    if terminal:
        ump.once(_terminal_damage, unit)
    if hit.he:
        hazards.append(Hazard("he", 50 if hit.damage <= 4 else 30, rough=True))
    if hazards:
        ump.once(hazard_rolls, unit, tuple(hazards))


def lose_points(ump: Umpire, unit: Unit, points: int) -> None:
    before = unit.points
    ump.change(unit, "damage-roll", "points", max(0, before - max(0, points)))
    for level in unit.increments:
        if unit.points < level <= before:
            ump.report(unit, "damage-increments", PassesIncrement(level))
            ump.change(unit, "damage-increments", "max_speed", max(0, unit.max_speed - 10))
            wear_acceleration(ump, unit, "damage-increments", unit.acceleration - 3)
            lose_handling(ump, unit, "damage-increments", 1)


def become_terminal(ump: Umpire, unit: Unit) -> None:
    wreck(ump, unit, "terminal-damage")
    disable_engine(ump, unit)
    lose_handling(ump, unit, "terminal-damage", unit.handling)
    settle_if_stopped(ump, unit)


def _terminal_damage(ump: Umpire, unit: Unit) -> None:
    if unit.exploded or unit.gone:
        return
    ump.once(become_terminal, unit)
    if ump.roll(WRECK_EXPLOSION, unit) == "explodes":
        unit.exploded = True
        driver_criticals.driver_critical(ump, unit)


def explode(ump: Umpire, unit: Unit, rule: str, damage: int, facing: str) -> None:
    """An explosion inside the vehicle. The HE hit brings the only hazard roll."""
    where = "body" if unit.kind == "hfv" else facing
    if unit.kind == "bike" and where in ("left", "right"):
        where = "side"  # a blast has no near side, so the gun that it strikes is rolled for
    ump.report(unit, rule, Explosion(damage=damage, where=where))
    take_hits(ump, unit, Hit(damage, where, he=True))
