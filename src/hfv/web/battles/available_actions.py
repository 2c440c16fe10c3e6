"""What the unit that is to act may do, and why it may not do the rest."""

from collections.abc import Iterable
from copy import copy
from fractions import Fraction
from math import prod

from msgspec import Struct

from hfv.battle.choices import FIELDS, Choices
from hfv.battle.legal_orders import legal_orders
from hfv.board.geometry import corners, distance
from hfv.board.gunnery import Gunnery
from hfv.model.box import CM, SPACE, Box, advanced, resized, step
from hfv.model.equipment import Armament
from hfv.model.facts import Shot
from hfv.model.orders import PASS, Order
from hfv.model.tables import Bonus
from hfv.model.unit import Unit
from hfv.odds.plain import exact_odds
from hfv.rules import actions
from hfv.rules.characteristics import speed_in_hand
from hfv.rules.ejecting import has_seat
from hfv.rules.hands import hand_mounts, held
from hfv.rules.moving.driving import (
    SHARPEST_TURN,
    braking_in_hand,
    sharpest_safe_turn,
    turns_as_on_pavement,
)
from hfv.rules.moving.falls import fastest_stand
from hfv.rules.pedestrians import walking_allowance
from hfv.rules.shooting.firing import hit_modifiers, hit_roll
from hfv.rules.shooting.weapons import arc_of, mount_of, responds, why_unusable
from hfv.rules.umpire import Umpire

Polygon = list[tuple[float, float]]
ARC_STEP = 5  # degrees

# The rule that explains an action, where that is not the action's own name.
RULES = {
    "pass": "activation",
    "dodge": "bike-dodge",
    "push": "bike-push",
    "abandon": "bike-push",
    "walk": "pedestrian-phase",
    "ram": "free-ram",
    "sideswipe": "ram-sideswipe-neck",
    "shoot": "shoot-action",
    "lay": "passive-lay",
    "switch-off": "lock-on",
    "deploy": "deployment",
}


class ActionOffer(Struct, frozen=True):
    action: str
    rule: str
    why_not: str
    mph: tuple[int, int] | None
    cm: tuple[int, int] | None


class Target(Struct, frozen=True):
    unit: int
    range: int
    why_not: str
    chance: Fraction | None = None  # that this weapon hits
    volley_chance: Fraction | None = None  # that it or a weapon fired with it hits
    modifiers: tuple[Bonus, ...] = ()  # to this weapon's hit roll


class WeaponOffer(Struct, frozen=True):
    mount: str
    name: str
    range: int
    arc: Polygon
    why_not: str
    targets: list[Target]


class Offer(Struct, frozen=True):
    unit: int
    moving: bool
    orders: list[Order]
    actions: list[ActionOffer]
    sharpest_turn: int
    safe_turn: int
    weapons: list[WeaponOffer]
    deploying: bool
    allies: tuple[str, ...]
    to_destroy: list[int]  # what its side's goal and second aims would have it attack
    only_eject: bool  # or pass, since its move is about to be made for it


def offer_of(choices: Choices) -> Offer:
    unit, orders = choices.unit, legal_orders(choices)
    goal = choices.field.scenario.victory.goal_of(unit.side)
    allowed = {order.action for order in orders}
    if choices.deploying:
        allowed.add("deploy")  # only a few places are listed, and they may all be taken
    return Offer(
        unit.id,
        choices.moving,
        orders,
        [_action(choices, action, action in allowed) for action in _actions_of(choices)],
        SHARPEST_TURN,
        sharpest_safe_turn(
            unit.speed, turns_as_on_pavement(unit, choices.board.ground_under(unit))
        ),
        weapons_from(choices, choices.after),
        choices.deploying,
        goal.allies,
        [
            *(goal.structures if goal.to == "destroy" else ()),
            *(aim.target for aim in goal.aims if aim.kind == "take-out"),
        ],
        choices.only_eject,
    )


def _actions_of(choices: Choices) -> list[str]:
    unit = choices.unit
    if choices.deploying:
        return ["pass", "deploy"]
    if unit.profile.on_foot:
        return ["pass", "walk", "shoot"]
    never = {"walk", "deploy", "concede"}
    never |= set() if unit.profile.legs else actions.HFV_ONLY
    never |= {"reverse"} if unit.profile.ridden else actions.BIKE_ONLY
    never |= set() if any(each.weapon.lays for each in unit.weapons) else actions.LAYING
    never |= set() if has_seat(unit) else {"eject"}
    return [action for action in FIELDS if action not in never]


def _action(choices: Choices, action: str, allowed: bool) -> ActionOffer:
    unit = choices.unit
    speeds = {
        "accelerate": (1, speed_in_hand(unit)),
        "brake": (1, braking_in_hand(unit)),
        "move-off": (1, actions.fastest_start(unit)),
    }
    standing = 0, fastest_stand(unit, choices.board.numbers)
    mph = standing if action == "stand-up" else speeds.get(action)
    cm = (0, walking_allowance(choices.field.ump, False)) if action == "walk" else None
    why = "" if allowed else _why_not(choices, action)
    return ActionOffer(action, RULES.get(action, action), why, None if why else mph, cm)


def _others(choices: Choices) -> list[Unit]:
    """All that might be attacked, nearest first."""
    board = choices.board
    others = board.enemies_of(choices.unit.side) + board.objects
    return sorted(
        (other for other in others if not other.gone and not other.out_of_fight),
        key=lambda other: distance(choices.after, board.boxes[other.id]),
    )


def _why_not(choices: Choices, action: str) -> str:
    """The engine's own refusal of the likeliest order of this kind."""
    unit, state = choices.unit, choices.field.state
    passive = action in actions.LAYING
    mounts = [each.mount for each in unit.weapons if bool(each.weapon.lays) == passive]
    if action == "shoot":
        mounts = [unit.weapons[index].mount for index in choices.gunnery().ready] or mounts
        if not mounts:
            return "it has no weapon"
    elif not passive:
        mounts = (
            [thing.mount for thing in held(unit) if action == "put-down"]
            or hand_mounts(unit)
            or [""]
        )
    others = _others(choices)
    enemies = [other for other in others if not other.profile.scenery] or others
    items = sorted(state.items, key=lambda item: distance(choices.box, item.box))
    likeliest = {
        "mph": 1,
        "side": "right",
        "mount": mounts[0] if action != "walk" else None,
        "target": enemies[0].id if enemies and action != "walk" else None,
        "item": items[0].id if items else None,
        "degrees": 1,
    }
    taken = set(FIELDS[action]) - ({"side", "degrees"} if "manoeuvre" in FIELDS[action] else set())
    fields = {name: value for name, value in likeliest.items() if name in taken}
    return choices.why_not(Order(action, **fields))  # type: ignore[arg-type]


def weapons_from(choices: Choices, box: Box, order: Order = PASS) -> list[WeaponOffer]:
    """Each weapon's shots from a spot. Those at the order's target are aimed as the order is."""
    unit, others = choices.unit, _others(choices)
    gunnery = choices.gunnery(box)
    return [
        WeaponOffer(
            armament.mount,
            armament.weapon.name,
            armament.weapon.range,
            in_cm(field_of_fire(gunnery, armament)),
            why_unusable(unit, armament, gunnery.turn),
            [
                _target(
                    choices, gunnery, index, other, order.aim if other.id == order.target else None
                )
                for other in others
            ],
        )
        for index, armament in enumerate(unit.weapons)
        if not armament.weapon.lays
    ]


def _target(choices: Choices, gunnery: Gunnery, index: int, other: Unit, aim: str | None) -> Target:
    unit = choices.unit
    volley, spaces = gunnery.volley(index, other, aim), gunnery.range_to(other)
    if isinstance(volley, str):
        return Target(other.id, spaces, volley)
    shots = {each: shot for each, shot in volley if spaces <= unit.weapons[each].weapon.range}
    if index not in shots:
        return Target(other.id, spaces, "only the weapon linked to it can hit this")
    chances = {each: _hit_chance(choices, each, other, shot) for each, shot in shots.items()}
    all_miss = prod((1 - chance for chance in chances.values()), start=Fraction(1))
    modifiers = hit_modifiers(choices.field.ump, unit, unit.weapons[index], other, shots[index])
    felt = tuple((amount, name) for amount, name in modifiers if amount)
    return Target(other.id, spaces, "", chances[index], 1 - all_miss, felt)


def _hit_chance(choices: Choices, index: int, target: Unit, shot: Shot) -> Fraction:
    def hits(ump: Umpire) -> bool:
        firer = copy(choices.unit)
        works = responds(ump, firer, index)
        return works and hit_roll(ump, firer, firer.weapons[index], target, shot)

    return exact_odds(choices.field.scenario.book, hits).get(True, Fraction(0))


def in_cm(points: Iterable[tuple[float, float]]) -> Polygon:
    return [(round(x / CM, 1), round(y / CM, 1)) for x, y in points]


def field_of_fire(gunnery: Gunnery, armament: Armament) -> Iterable[tuple[float, float]]:
    box, reach = gunnery.box, armament.weapon.range * SPACE
    mount = mount_of(gunnery.firer, armament)
    if mount.arc == "corridor":
        corridor = resized(box, reach, 2 * box.half_width)
        return corners(advanced(corridor, box.half_length + reach / 2))
    first, last = 0, 360
    if mount.arc not in ("turret", "all-round"):
        first, last = map(round, arc_of(mount, armament, gunnery.board.numbers))
    bearings = [*range(first, last, ARC_STEP), last]
    rim = [step(box.heading + bearing, reach + box.half_length) for bearing in bearings]
    return [(box.x + dx, box.y + dy) for dx, dy in (rim if last - first >= 360 else [(0, 0), *rim])]
