"""An HFV's arms and hands: whether they work, and what they hold."""

from msgspec.structs import replace

from hfv.model.equipment import SIDES, Armament, Cargo, Side
from hfv.model.events import Drops, PicksUp
from hfv.model.unit import Unit
from hfv.rules.umpire import Umpire

HAND_MOUNTS = ("left-hand", "right-hand", "both-hands")
ARMS_NEEDED: dict[str, tuple[Side, ...]] = {
    "left-arm": ("left",),
    "left-hand": ("left",),
    "right-arm": ("right",),
    "right-hand": ("right",),
    "both-hands": SIDES,
}


def jam_ends(hfv: Unit, side: Side) -> int:
    return hfv.left_arm_jam if side == "left" else hfv.right_arm_jam


def why_arm_is_useless(hfv: Unit, side: Side, turn: int) -> str:
    if side in hfv.locked_arms:
        return f"its {side} arm is locked"
    if jam_ends(hfv, side) >= turn:
        return f"its {side} arm is jammed until the end of turn {jam_ends(hfv, side)}"
    return ""


def fits_one_hand(thing: Armament | Cargo) -> bool:
    return (
        thing.hands == 1 if isinstance(thing, Cargo) else thing.weapon.size in ("light", "medium")
    )


def is_held(thing: Armament | Cargo) -> bool:
    return thing.mount == "both-hands" or (thing.mount in HAND_MOUNTS and fits_one_hand(thing))


def held(hfv: Unit) -> list[Armament | Cargo]:
    things: list[Armament | Cargo] = [*hfv.weapons, *hfv.cargo]
    return [thing for thing in things if is_held(thing)]


def built_on(hfv: Unit, side: Side) -> bool:
    """A weapon stands in place of this hand."""
    return any(each.mount == f"{side}-hand" and not is_held(each) for each in hfv.weapons)


def has_working_hand(hfv: Unit, side: Side) -> bool:
    return side not in hfv.broken_hands and not built_on(hfv, side)


def holds_something(hfv: Unit, side: Side) -> bool:
    return any(side in ARMS_NEEDED[thing.mount] for thing in held(hfv))


def name_of(thing: Armament | Cargo) -> str:
    return thing.name if isinstance(thing, Cargo) else thing.weapon.name


def why_not_hold(hfv: Unit, thing: Armament | Cargo, mount: str, turn: int) -> str:
    if mount not in HAND_MOUNTS:
        return f"things are picked up with one of {', '.join(HAND_MOUNTS)}"
    if mount != "both-hands" and not fits_one_hand(thing):
        return f"the {name_of(thing)} takes both hands"
    for side in ARMS_NEEDED[mount]:
        if why := why_arm_is_useless(hfv, side, turn):
            return why
        if not has_working_hand(hfv, side):
            return f"it has no working {side} hand"
        if holds_something(hfv, side):
            return f"its {side} hand is full"
    return ""


def pick_up(ump: Umpire, hfv: Unit, thing: Armament | Cargo, mount: str) -> None:
    if isinstance(thing, Cargo):
        hfv.cargo += (replace(thing, mount=mount),)
    else:
        hfv.weapons += (replace(thing, mount=mount, link=""),)
    ump.report(hfv, "pick-up", PicksUp(thing=name_of(thing), mount=mount))


def drop_from(ump: Umpire, hfv: Unit, rule: str, mounts: tuple[str, ...]) -> None:
    for thing in held(hfv):
        if thing.mount in mounts:
            hfv.weapons = tuple(each for each in hfv.weapons if each is not thing)
            hfv.cargo = tuple(each for each in hfv.cargo if each is not thing)
            hfv.dropped += (thing,)
            ump.report(hfv, rule, Drops(thing=name_of(thing)))
