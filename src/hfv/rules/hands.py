"""An HFV's arms and hands: whether they work, and what they hold."""

from msgspec.structs import replace

from hfv.model.equipment import Armament, Cargo, Side
from hfv.model.events import Drops, PicksUp
from hfv.model.profile import MISSING_MOUNT
from hfv.model.systems import in_place_of_hand
from hfv.model.unit import Unit
from hfv.rules.umpire import Umpire


def hand_mounts(unit: Unit) -> list[str]:
    return [id for id, mount in unit.profile.mounts.items() if mount.hands]


def arms_needed(unit: Unit, mount: str) -> tuple[Side, ...]:
    return unit.profile.mounts.get(mount, MISSING_MOUNT).arms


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


def is_held(unit: Unit, thing: Armament | Cargo) -> bool:
    hands = unit.profile.mounts.get(thing.mount, MISSING_MOUNT).hands
    return hands == 2 or (hands == 1 and fits_one_hand(thing))


def held(hfv: Unit) -> list[Armament | Cargo]:
    things: list[Armament | Cargo] = [*hfv.weapons, *hfv.cargo]
    return [thing for thing in things if is_held(hfv, thing)]


def held_by(hfv: Unit, side: Side) -> list[Armament | Cargo]:
    return [thing for thing in held(hfv) if side in arms_needed(hfv, thing.mount)]


def built_on(hfv: Unit, side: Side) -> str:
    """The mount of a weapon that stands in place of this hand, if one does."""
    for each in hfv.weapons:
        mount = hfv.profile.mounts.get(each.mount, MISSING_MOUNT)
        if mount.hands and side in mount.arms and not is_held(hfv, each):
            return each.mount
    return ""


def has_working_hand(hfv: Unit, side: Side) -> bool:
    return side not in hfv.broken_hands and not built_on(hfv, side)


def name_of(thing: Armament | Cargo) -> str:
    return thing.name if isinstance(thing, Cargo) else thing.weapon.name


def why_not_hold(hfv: Unit, thing: Armament | Cargo, mount: str, turn: int) -> str:
    if mount not in hand_mounts(hfv):
        return f"things are picked up with one of {', '.join(hand_mounts(hfv))}"
    if hfv.profile.mounts.get(mount, MISSING_MOUNT).hands == 1 and not fits_one_hand(thing):
        return f"the {name_of(thing)} takes both hands"
    for side in arms_needed(hfv, mount):
        if why := why_arm_is_useless(hfv, side, turn):
            return why
        if system := in_place_of_hand(hfv.design.systems, side):
            return f"its {side} hand is a {system.lower()}, which holds nothing"
        if not has_working_hand(hfv, side):
            return f"it has no working {side} hand"
        if held_by(hfv, side):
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
            ump.let_go(hfv, thing)
            ump.report(hfv, rule, Drops(thing=name_of(thing)))
