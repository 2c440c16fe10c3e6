"""Whether a weapon can be used, what fires with it, and the cost of using it."""

from typing import Any

from hfv.catalogue.rulebook import Numbers
from hfv.model.damage import CLEARED, weapon_fault
from hfv.model.equipment import Armament
from hfv.model.profile import MISSING_MOUNT, Mount
from hfv.model.unit import Unit
from hfv.rules.hands import arms_needed, why_arm_is_useless
from hfv.rules.umpire import Umpire


def refit(unit: Unit, index: int, **changes: Any) -> Armament:
    return _fit(unit, index, unit.weapons[index].changed(**changes))


def _fit(unit: Unit, index: int, armament: Armament) -> Armament:
    weapons = list(unit.weapons)
    weapons[index] = armament
    unit.weapons = tuple(weapons)
    return armament


def mount_of(unit: Unit, armament: Armament) -> Mount:
    return unit.profile.mounts.get(armament.mount, MISSING_MOUNT)


def in_turret(unit: Unit, armament: Armament) -> bool:
    return mount_of(unit, armament).arc == "turret"


def why_broken(unit: Unit, armament: Armament, turn: int) -> str:
    """Why it cannot be used in this turn, ammunition apart."""
    if armament.destroyed:
        return "it is destroyed"
    if armament.disabled:
        return "it is out of action"
    if unit.wrecked:
        return "a wreck's weapons are dead"
    if unit.generator_dead or unit.engine_dead_since or unit.vdu_dead:
        weapon = armament.weapon
        aimed = weapon.guided or in_turret(unit, armament)
        if aimed and unit.vdu_dead:
            return "the VDU is out"
        if (aimed or weapon.laser) and unit.generator_dead:
            return "the generator is out"
        if unit.engine_dead_since and (aimed or (weapon.laser and turn > unit.engine_dead_since)):
            return "the engine is dead"
    if unit.locked_arms or unit.left_arm_jam or unit.right_arm_jam:
        for side in arms_needed(unit, armament.mount):
            if why := why_arm_is_useless(unit, side, turn):
                return why
    return ""


def why_unusable(unit: Unit, armament: Armament, turn: int) -> str:
    if armament.weapon.laser:
        if armament.fired_turn == turn:
            return "a laser fires once a turn"
    elif not armament.shots:
        return "it is out of ammunition"
    return why_broken(unit, armament, turn)


def has_usable_weapon(unit: Unit, turn: int) -> bool:
    """Now, or once any jam has ended."""
    later = max(turn + 1, unit.left_arm_jam, unit.right_arm_jam) + 1
    return any(
        not why_unusable(unit, armament, turn) or not why_unusable(unit, armament, later)
        for armament in unit.weapons
        if not armament.weapon.lays
    )


def fired_with(unit: Unit, index: int) -> list[int]:
    """The weapons that one shoot action fires: this one, and its link or turret mate."""
    chosen = unit.weapons[index]
    if in_turret(unit, chosen):
        return [each for each, other in enumerate(unit.weapons) if other.mount == chosen.mount]
    if chosen.link:
        return [each for each, other in enumerate(unit.weapons) if other.link == chosen.link]
    return [index]


def arc_of(mount: Mount, armament: Armament, numbers: Numbers) -> tuple[float, float]:
    """An HFV weapon's arc, in degrees clockwise from dead ahead."""
    width = 90
    if mount.degrees is not None:
        width = mount.degrees
    elif mount.arc == "arm":
        if "left" in mount.arms:
            return -numbers.arm_arc_outward, numbers.arm_arc_across
        return -numbers.arm_arc_across, numbers.arm_arc_outward
    elif mount.arc == "quarter":
        width = numbers.leg_arc if mount.from_hips else numbers.body_arc
    elif mount.arc == "both-hands":
        width = numbers.both_hands_arc
    elif mount.arc == "shoulder":
        width = numbers.shoulder_arc
    middle = 180 if armament.rear else 0
    return middle - width / 2, middle + width / 2


def responds(ump: Umpire, unit: Unit, index: int) -> bool:
    """A damaged or jammed weapon may fail, which costs the action and no ammunition."""
    armament = unit.weapons[index]
    if armament.jammed:
        if ump.roll(ump.tables["jammed-weapon"], unit) == "no-shot":
            return False
        ump.mark(unit, "", weapon_fault(unit.weapons, index, "jammed", present=False), CLEARED)
    return not armament.damaged or ump.roll(ump.tables["damaged-weapon"], unit) == "works"


def spend_shot(ump: Umpire, unit: Unit, index: int) -> Armament:
    armament = unit.weapons[index]
    if armament.weapon.laser:
        return _fit(unit, index, armament.changed(fired_turn=ump.turn))
    return _fit(unit, index, armament.changed(shots=armament.shots - 1))
