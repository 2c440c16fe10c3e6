"""Putting a unit on the table after it is set: deploying in a zone, and coming on by an edge."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Final

from hfv.battle.field import Field
from hfv.battle.plan import Point
from hfv.battle.scenario import Scenario
from hfv.board.board import counter_for
from hfv.dice.sources import Dice
from hfv.model.box import CM, SPACE, Box, moved, step
from hfv.model.orders import Order
from hfv.model.state import Step
from hfv.model.unit import Unit
from hfv.rules.umpire import Umpire
from hfv.rules.victory import why_out_of_fight

LISTED_PLACES: Final = 4  # along each side of a zone


def deployment_steps(scenario: Scenario) -> list[Step]:
    """For the agenda. The sides that have a zone take turns, a unit at a time."""
    ump = Umpire(Dice(), scenario.book)
    able = [unit for unit in scenario.start.units if not why_out_of_fight(ump, unit)]
    sides = [
        [unit.id for unit in able if unit.side == side.name]
        for side in scenario.plan.sides
        if side.deploy_in
    ]
    ids = [id for row in zip_longest(*sides) for id in row if id is not None]
    return [Step("deploy", id) for id in reversed(ids)]


def _zone_of(field: Field, unit: Unit) -> tuple[Point, Point]:
    """Its north-west and south-east corners."""
    zone = field.scenario.side_plans[unit.side].deploy_in
    assert zone
    (x0, y0), (x1, y1) = zone
    return (min(x0, x1), min(y0, y1)), (max(x0, x1), max(y0, y1))


def deployed(field: Field, unit: Unit, order: Order) -> Box:
    return counter_for(unit.profile, order.x * CM, order.y * CM, order.degrees, field.board.numbers)


def why_not_deploy(field: Field, unit: Unit, order: Order) -> str:
    if order.action == "pass":
        return ""
    if order.action != "deploy":
        return "the battle has not begun: deploy it, or pass to leave it where it is"
    (x0, y0), (x1, y1) = _zone_of(field, unit)
    if not (x0 <= order.x <= x1 and y0 <= order.y <= y1):
        return f"its centre must be in its side's zone, from ({x0:g}, {y0:g}) to ({x1:g}, {y1:g})"
    if not -360 <= order.degrees <= 360:
        return "a heading is 0 to 359 degrees"
    box = deployed(field, unit, order)
    if field.board.terrain.edge_crossed(box.x, box.y):
        return "that is off the table"
    name = field.board.in_the_way(unit, box)
    return f"{name} is in the way" if name else ""


def deployments(field: Field, unit: Unit) -> Iterator[Order]:
    """A few places across its zone, facing as it does now."""
    (x0, y0), (x1, y1) = _zone_of(field, unit)
    shares = [(place + 0.5) / LISTED_PLACES for place in range(LISTED_PLACES)]
    places = [
        (round(x0 + (x1 - x0) * a), round(y0 + (y1 - y0) * b)) for a in shares for b in shares
    ]
    for x, y in dict.fromkeys(places):
        yield Order("deploy", degrees=field.state.boxes[unit.id].heading, x=x, y=y)


def way_on(field: Field, unit: Unit, edge: str) -> Box | None:
    """The free place on its edge that is nearest to its own, if there is any."""
    board, wanted = field.board, field.state.boxes[unit.id]
    along = 0 if edge in ("west", "east") else 90
    for distance in range(0, max(board.terrain.width, board.terrain.depth), SPACE // 2):
        for way in (distance, -distance):
            box = moved(wanted, *step(along, way))
            if not board.terrain.edge_crossed(box.x, box.y) and board.is_clear(unit, box):
                return box
    return None
