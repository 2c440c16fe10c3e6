"""The ghost of an order: where it would end, what it would meet, and its safe speed."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from hfv.battle.activation import hazards_of
from hfv.battle.choices import STARTS, Choices, name_of, start_speed, why_malformed
from hfv.battle.move import Move
from hfv.battle.on_foot import path_of
from hfv.battle.view import without_secrets
from hfv.board.board import Contact
from hfv.board.geometry import MISS, corners, sweep
from hfv.board.routes import Leg, end_of, straight
from hfv.dice.sources import Dice
from hfv.errors import BadInput
from hfv.model.box import SPACE, Box
from hfv.model.orders import Order
from hfv.narration.phrases import MARKERS
from hfv.referee.preview import OrderOdds
from hfv.rules.moving import underfoot
from hfv.rules.moving.driving import change_speed
from hfv.web.battles.available_actions import Polygon, WeaponOffer, in_cm, weapons_from
from hfv.web.battles.match import Match, resume
from hfv.web.battles.scene import Counter, counter_of

How = Literal["ram", "blocked", "between-legs", "pedestrian", "marker", "hazard", "edge", "exit"]
LARGEST_FIGURE = 1000


class Meeting(Struct, frozen=True):
    name: str
    unit: int | None
    how: How


class Preview(Struct):
    why_not: str
    ghost: Counter
    path: list[Polygon]
    hits: list[Meeting]
    speed: int
    safe_speed: int | None
    weapons: list[WeaponOffer]
    odds: OrderOdds | None = None


class _QuietDice(Dice):
    """A three brings no train and no critical, so the move's own hazards are all that is left."""

    def d6(self, reason: str) -> int:
        return 3


def preview_of(match: Match, order: Order) -> Preview:
    """Worked out on a copy without the other sides' secrets, so it cannot give them away."""
    if why := why_malformed(order):
        raise BadInput(f"order: {why}")
    if max(abs(order.mph), abs(order.degrees), abs(order.cm)) > LARGEST_FIGURE:
        raise BadInput(f"order: no speed, angle or distance goes past {LARGEST_FIGURE:,}")
    choices = resume(match.scenario, 0, without_secrets(match.state, match.side_to_act))._choices
    assert choices
    why_not = choices.refusal(order)
    legs, hits = _way_of(choices, order)
    route = choices.route(order)
    end = route.end if route else end_of(legs[-1]) if legs else choices.box
    weapons = weapons_from(choices, end)
    leaving = _leaving(match, choices.unit.id, end)
    speed, safe_speed = choices.unit.speed, None
    if legs and choices.unit.kind != "pedestrian":
        move = Move(choices.field, choices.unit)
        move.legs = legs
        move.dodging = order.side if order.action == "dodge" else None
        hits += _driven_over(match, move)
        speed, safe_speed = _speeds(choices, order, move, any(hit.how == "ram" for hit in hits))
    path = [_ground_covered(leg) for leg in legs]
    return Preview(why_not, counter_of(end), path, hits + leaving, speed, safe_speed, weapons)


def _meeting(contact: Contact, how: How) -> Meeting:
    return Meeting(name_of(contact), contact.unit.id if contact.unit else None, how)


def _way_of(choices: Choices, order: Order) -> tuple[list[Leg], list[Meeting]]:
    board, unit, box = choices.board, choices.unit, choices.box
    if order.action == "walk":
        return [path_of(choices.field, unit, order)], []
    if route := choices.route(order):
        blocker = board.blocker(unit, route)
        return [*route.legs], [_meeting(blocker, "blocked")] if blocker else []
    if not choices.moving and order.action not in STARTS:
        return [], []
    leg = straight(box, box.heading, -SPACE if order.action == "reverse" else SPACE)
    contact, between_legs = board.obstruction(unit, leg)
    hits = []
    if between_legs and (first := board.first_contact(unit, leg)):
        if order.action == "ram" and unit.kind == "bike":
            contact = first
        else:
            hits.append(_meeting(first, "between-legs"))
    if contact:
        hits.append(_meeting(contact, "ram"))
        leg = Leg(box, round(leg.dx * contact.share), round(leg.dy * contact.share))
    return [leg], hits


def _leaving(match: Match, id: int, end: Box) -> list[Meeting]:
    edge = match.scenario.terrain.edge_crossed(end.x, end.y)
    if not edge:
        return []
    field = match.battle()._field
    unit = field.state.units[id]
    field.move(unit, "advance", "advances", end)
    return [Meeting(f"the {edge} edge", None, "exit" if unit.gone == "escaped" else "edge")]


def _driven_over(match: Match, move: Move) -> Iterator[Meeting]:
    board, start = move.board, move.start
    for other in board.pedestrians:
        theirs = board.boxes[other.id]
        if not other.gone and any(sweep(a.box, a.dx, a.dy, theirs) != MISS for a in move.legs):
            yield Meeting(other.name, other.id, "pedestrian")
    for marker in board.state.markers:
        if marker.under == move.unit.id or move._entered(marker.box):
            known = marker.face_up or marker.side == match.side_to_act
            yield Meeting(MARKERS[marker.kind] if known else "a face-down marker", None, "marker")
    for piece in board.terrain.near(start.x, start.y):
        if not piece.stops_wheels and move._entered(piece.box, piece.kind != "railroad"):
            yield Meeting(piece.name, None, "hazard")


def _speeds(choices: Choices, order: Order, move: Move, rams: bool) -> tuple[int, int | None]:
    """The speed that it would have, and the lowest limit of its hazards. This spoils the copy."""
    ump, unit = choices.field.ump, choices.unit
    ump.dice = _QuietDice()
    if order.action == "reverse":
        return 0, None
    hazards = [*hazards_of(choices, order)]
    if order.action in STARTS:
        unit.speed = start_speed(order)
    elif not rams:
        change_speed(ump, unit, {"accelerate": order.mph, "brake": -order.mph}.get(order.action, 0))
    speed = unit.speed
    steady = not hazards and order.action not in (*STARTS, "accelerate") and not unit.braked
    hazards += underfoot.cross(ump, unit, move, steady)
    return speed, min((hazard.limit for hazard in hazards), default=None)


def _ground_covered(leg: Leg) -> Polygon:
    """The box's leading corners at the end of the leg, and its trailing ones at the start."""
    before, after = corners(leg.box), corners(end_of(leg))
    leading = [(x - leg.box.x) * leg.dx + (y - leg.box.y) * leg.dy > 0 for x, y in before]
    return in_cm(after[n] if leads else before[n] for n, leads in enumerate(leading))
