"""Laying passives and dummies, and layers that are locked on."""

from hfv.model.equipment import Armament
from hfv.model.events import Lays, LaysSmoke, LocksOn, SwitchesOff
from hfv.model.unit import Unit
from hfv.rules.shooting.weapons import refit, responds, spend_shot, why_broken, why_unusable
from hfv.rules.umpire import Umpire

LATCHING = ("oil", "burning-oil", "smoke")


def why_not_lay(unit: Unit, armament: Armament, action: str, turn: int, moving: bool) -> str:
    """`action` is lay, dummy, lock-on or switch-off."""
    kind = armament.weapon.lays
    if not kind:
        return f"the {armament.weapon.name} is not a passive"
    if action == "switch-off":
        return "" if armament.locked_on else "it is not locked on"
    if action == "lock-on" and kind not in LATCHING:
        return "only oil and smoke layers lock on"
    if armament.locked_on and action != "dummy":
        return "it is locked on already"
    if unit.profile.ridden and not unit.speed:
        return "a stationary bike cannot lay passives"
    if not moving and (kind != "smoke" or action == "dummy"):
        return "only smoke can be laid in a phase without a move"
    return (why_broken if action == "dummy" else why_unusable)(unit, armament, turn)


def lay(ump: Umpire, unit: Unit, index: int, dummy: bool, tail_gated: bool) -> str | None:
    """Use a layer. Returns the kind of marker to put behind the vehicle, if there is one."""
    if not responds(ump, unit, index):
        return None
    kind = "dummy" if dummy else str(spend_shot(ump, unit, index).weapon.lays)
    if unit.spin:
        return None
    if kind == "smoke":
        ump.report(unit, "passive-lay", LaysSmoke())
        return kind
    if tail_gated and ump.roll(ump.tables["tail-gating"], unit) == "shot-fails":
        return None
    ump.report(unit, "passive-lay", Lays(secret=kind))
    return kind


def latch(ump: Umpire, unit: Unit, index: int, on: bool) -> None:
    """Silent to other players, who would otherwise know that the markers are real."""
    weapon = refit(unit, index, locked_on=on).weapon
    ump.report(unit, "lock-on", (LocksOn if on else SwitchesOff)(weapon.name))


def stop_oil(ump: Umpire, unit: Unit) -> None:
    """Oil that was locked on switches off, whatever brought the vehicle to rest."""
    for index, armament in enumerate(unit.weapons):
        if armament.locked_on and armament.weapon.lays != "smoke":
            latch(ump, unit, index, on=False)


def locked_layers(ump: Umpire, unit: Unit) -> list[int]:
    """The layers that fire by themselves after a move. The rest of those locked on switch off."""
    if not unit.speed:
        stop_oil(ump, unit)
    firing = []
    for index, armament in enumerate(unit.weapons):
        if armament.locked_on:
            if why_unusable(unit, armament, ump.turn):
                latch(ump, unit, index, on=False)
            elif unit.speed or not unit.profile.ridden:
                firing.append(index)
    return firing
