"""One step of a lesson: whether it is done, and what order it advises."""

from collections.abc import Iterable, Sequence
from math import hypot

from msgspec.structs import replace

from hfv.battle.battle import Battle
from hfv.battle.internals import board_of, state_of
from hfv.battle.plan import Point
from hfv.board.geometry import bearing
from hfv.board.gunnery import Gunnery
from hfv.model.box import CM
from hfv.model.orders import Order
from hfv.model.unit import Unit
from hfv.narration.log import LogEntry
from hfv.rules.moving.driving import SHARPEST_TURN
from hfv.web.lessons.course import Advice, Step, Until

LEARNER = 0  # the unit's id
NUDGE = 15  # degrees that a steering button turns by
NEAR = 28  # cm; a tap on a nearer ring may be taken as steering
FALLBACKS = (Advice(action="stand-up"), Advice(action="pass"))


def _named(battle: Battle, name: str) -> Unit:
    return next(unit for unit in state_of(battle).units if unit.name == name)


def place_of(step: Step, battle: Battle) -> Point | None:
    if not isinstance(step.place, str):
        return step.place
    box = state_of(battle).boxes[_named(battle, step.place).id]
    return box.x / CM, box.y / CM


def _is_within(reach: float | None, step: Step, battle: Battle) -> bool:
    place, box = place_of(step, battle), state_of(battle).boxes[LEARNER]
    if reach is None or place is None:
        return True
    return hypot(box.x / CM - place[0], box.y / CM - place[1]) <= reach


def wants_a_route(step: Step, battle: Battle) -> bool:
    return step.route and not _is_within(NEAR, step, battle)


def _has_shot(battle: Battle, firer: Unit, target: Unit) -> bool:
    board = board_of(battle)
    gunnery = Gunnery(board, firer, board.boxes[firer.id], battle.turn)
    return any(not isinstance(gunnery.volley(index, target), str) for index in gunnery.ready)


def _happened(until: Until, battle: Battle, events: Iterable[LogEntry]) -> bool:
    whose = _named(battle, until.unit).id if until.unit else LEARNER
    return any(
        (event.kind, event.unit_id) == (until.event, whose)
        and until.facts.items() <= event.facts.items()
        for event in events
    )


def is_done(step: Step, battle: Battle, events: Sequence[LogEntry]) -> bool:
    """`events` are those of the order that has just been carried out."""
    until, units = step.until, state_of(battle).units
    learner = units[LEARNER]
    enemies = [each for each in units if each.side not in ("", learner.side) and not each.gone]
    return (
        (not until.event or _happened(until, battle, events))
        and (not until.speed or until.speed[0] <= learner.speed <= until.speed[1])
        and _is_within(until.within, step, battle)
        and (not until.in_sights or any(_has_shot(battle, learner, each) for each in enemies))
        and not (until.hidden and any(_has_shot(battle, each, learner) for each in enemies))
        and (not until.won or battle.winner == learner.side)
    )


def _degrees_towards(place: Point | None, battle: Battle) -> int:
    if place is None:
        return 0
    degrees = bearing(state_of(battle).boxes[LEARNER], place[0] * CM, place[1] * CM)
    return max(-SHARPEST_TURN, min(SHARPEST_TURN, round(degrees / NUDGE) * NUDGE))


def _order_for(advice: Advice, step: Step, battle: Battle, legal: list[Order]) -> Order | None:
    target = _named(battle, advice.target).id if advice.target else None
    alike = [
        order
        for order in legal
        if (order.action, order.target, order.aim) == (advice.action, target, advice.aim)
        and not order.manoeuvre
    ]
    if not alike or not _is_within(advice.within, step, battle):
        return None
    order = max(alike, key=lambda each: each.mph)
    if advice.mph is not None:
        order = replace(order, mph=advice.mph)
    degrees = _degrees_towards(place_of(step, battle), battle)
    if advice.action == "turn":
        order = replace(order, degrees=degrees)
    elif advice.action == "move-off" and degrees:
        order = replace(order, degrees=degrees, manoeuvre="turn")
    return None if (order.action == "turn" and not degrees) or battle.why_not(order) else order


def advised_order(step: Step, battle: Battle) -> Order | None:
    """For the learner, who is to act. There is none if even the way ahead is blocked."""
    legal = battle.legal_orders()
    orders = (_order_for(advice, step, battle, legal) for advice in (*step.advice, *FALLBACKS))
    return next(filter(None, orders), None)
