"""Listing the legal orders.

Angles, speeds and walks are listed in steps, with their limits. Any value between is legal too.
Conceding is always legal, and never listed.
"""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from hfv.battle.choices import Choices
from hfv.battle.placing import deployments
from hfv.battle.walking import path_of, why_not_walk
from hfv.board.geometry import distance
from hfv.board.routes import end_of
from hfv.catalogue.numbers import Numbers
from hfv.model.box import CM, Box
from hfv.model.equipment import SIDES
from hfv.model.orders import PASS, RAM, Action, Order
from hfv.model.unit import Unit
from hfv.rules.actions import fastest_start
from hfv.rules.characteristics import speed_in_hand
from hfv.rules.ejecting import has_seat
from hfv.rules.hands import hand_mounts, held
from hfv.rules.moving.driving import braking_in_hand
from hfv.rules.moving.falls import fastest_stand
from hfv.rules.pedestrians import walking_allowance

TURNS: Final = tuple(way * degrees for degrees in range(15, 91, 15) for way in (1, -1))
EJECT: Final = Order("eject")
LAYING: Final[tuple[Action, ...]] = ("lay", "dummy", "lock-on", "switch-off")


def legal_orders(choices: Choices) -> list[Order]:
    candidates = (PASS, *_candidates(choices), EJECT)
    orders = [order for order in candidates if not choices.why_not(order)]
    if not orders:
        # The only way round lies between the listed angles.
        way_round = choices.way_round(choices.unit.speed)
        assert way_round
        orders.append(way_round)
    return orders


def has_a_choice(choices: Choices) -> bool:
    if choices.moving or choices.deploying or _has_a_shot(choices):
        return True
    for order in _candidates(choices):
        if not choices.why_not(order):
            return True
    # A seat alone is worth asking about once a turn, and not in every phase.
    return choices.unit.started_at_rest and has_seat(choices.unit) and not choices.why_not(EJECT)


def _has_a_shot(choices: Choices) -> bool:
    """The usual choice for one that is not moving, and much quicker found than listed."""
    gunnery = choices.gunnery()
    triggers = gunnery.triggers()
    for target in gunnery.targets():
        for index in triggers:
            if not isinstance(gunnery.volley(index, target), str):
                mount = choices.unit.weapons[index].mount
                return not choices.why_not(Order("shoot", mount=mount, target=target.id))
    return False


def _speeds(most: int) -> list[int]:
    return [*range(5, most, 5), most] if most > 0 else []


def _candidates(choices: Choices) -> Iterator[Order]:
    unit = choices.unit
    if choices.deploying:
        yield from deployments(choices.field, unit)
        return
    if unit.profile.on_foot:
        yield from _walks(choices)
        return
    if choices.moving:
        yield from _driving(choices)
    elif unit.started_at_rest:
        yield from _starts(unit, choices.board.numbers)
    if unit.posture == "fallen":
        return
    if unit.profile.legs:
        yield from _limbs(choices)
    for armament in unit.weapons:
        if armament.weapon.lays and (
            choices.moving or armament.weapon.lays == "smoke" or armament.locked_on
        ):
            yield from (Order(action, mount=armament.mount) for action in LAYING)
    yield from _shots(choices, Order("shoot"), choices.after)


def close_by(choices: Choices) -> list[Unit]:
    board, box = choices.board, choices.after
    reach = box.radius + max(2, board.numbers.reach_cm) * CM
    return [
        board.units[id]
        for id in board.targets_of(choices.unit.side)
        if distance(box, board.boxes[id]) <= reach + board.boxes[id].radius
        and not board.units[id].out_of_fight
    ]


def _driving(choices: Choices) -> Iterator[Order]:
    unit = choices.unit
    yield from (Order("accelerate", mph) for mph in _speeds(speed_in_hand(unit)))
    yield from (Order("brake", mph) for mph in _speeds(braking_in_hand(unit)))
    yield from (Order("turn", degrees=degrees) for degrees in TURNS)
    for side in SIDES:
        yield from (
            Order("drift", side=side),
            Order("u-turn", side=side),
            Order("dodge", side=side),
        )
    yield RAM
    yield from (Order("sideswipe", target=other.id) for other in close_by(choices))


def _starts(unit: Unit, numbers: Numbers) -> Iterator[Order]:
    if unit.profile.legs and unit.posture == "fallen":
        yield from (Order("stand-up", mph) for mph in (0, *_speeds(fastest_stand(unit, numbers))))
        return
    starts = [Order("move-off", mph) for mph in _speeds(fastest_start(unit))]
    starts.append(Order("push" if unit.profile.ridden else "reverse"))
    for start in starts:
        yield start
        yield from (replace(start, manoeuvre="turn", degrees=degrees) for degrees in TURNS)
        for side in SIDES:
            yield replace(start, manoeuvre="drift", side=side)
            yield replace(start, manoeuvre="u-turn", side=side)
        yield replace(start, manoeuvre="turn-about")
    yield Order("abandon")


def _limbs(choices: Choices) -> Iterator[Order]:
    hfv = choices.unit
    if hfv.posture == "crouched":
        yield Order("rise")
        for item in choices.field.state.items:
            yield from (Order("pick-up", item=item.id, mount=mount) for mount in hand_mounts(hfv))
    elif not hfv.speed:
        yield Order("crouch")
    yield from (Order("put-down", mount=thing.mount) for thing in held(hfv))
    for other in close_by(choices):
        yield from (Order("punch", target=other.id, side=side) for side in SIDES)
        yield from (Order("kick", target=other.id), Order("step-on", target=other.id))


def _shots(choices: Choices, order: Order, box: Box) -> Iterator[Order]:
    gunnery = choices.gunnery(box)
    triggers = gunnery.triggers()
    for target in gunnery.targets():
        for index in triggers:
            if not isinstance(gunnery.volley(index, target), str):
                shot = replace(order, mount=choices.unit.weapons[index].mount, target=target.id)
                yield shot
                if target.profile.legs:
                    yield from (replace(shot, aim=each) for each in target.profile.locations())


def _walks(choices: Choices) -> Iterator[Order]:
    field, unit = choices.field, choices.unit
    far, near = walking_allowance(field.ump, False), walking_allowance(field.ump, True)
    for heading in range(0, 360, 45):
        yield from (Order("walk", degrees=heading, cm=cm) for cm in sorted({near, far}))
    yield from _shots(choices, Order("shoot"), choices.box)
    for heading in range(0, 360, 90):
        walk = Order("walk", degrees=heading, cm=near)
        if not why_not_walk(field, unit, walk):
            yield from _shots(choices, walk, end_of(path_of(field, unit, walk)))
