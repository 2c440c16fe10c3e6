"""Where a route leads from here: which way to head, and how fast."""

from functools import lru_cache
from itertools import pairwise
from math import hypot
from threading import Lock

from hfv.battle.choices import Choices
from hfv.battle.scenario import Scenario
from hfv.board.geometry import Point
from hfv.bots.pathfinding import Grid
from hfv.model.box import CM, SPACE, advanced, moved
from hfv.model.plans import Place, PlanOfAction
from hfv.model.state import Marker
from hfv.model.unit import Unit
from hfv.rules.characteristics import braking, speed_factor, top_speed

NEAR_ENOUGH = 6 * CM  # a vehicle moves by whole spaces
NEAR_ENOUGH_ON_FOOT = 2 * CM
NEAR_ENOUGH_AT_REST = 11 * CM  # to move off and stop again takes two spaces
CRUISING, BRISK = 40, 60  # mph, where the player has named none
MOST_GRIDS_KEPT = 12

_searching = Lock()  # a grid searches as it is asked, and threads share it


@lru_cache(maxsize=8)
def _grids_of(scenario: Scenario) -> dict[object, Grid]:
    return {}


def way_to(choices: Choices, x: int, y: int, quarry: Unit | None) -> Point:
    """Round the terrain, whatever is parked, and every marker, since any may be live."""
    board, unit = choices.board, choices.unit
    parked = (
        Marker(each.id, "", board.boxes[each.id], "", True)
        for each in board.vehicles
        if not each.speed and not each.gone and each is not unit and each is not quarry
    )
    markers = (*(each for each in board.state.markers if each.kind != "smoke"), *parked)
    key = unit.kind, tuple(each.gone for each in board.objects), tuple(each.box for each in markers)
    with _searching:
        grids = _grids_of(choices.field.scenario)
        if key not in grids:
            if len(grids) >= MOST_GRIDS_KEPT:
                grids.clear()
            grids[key] = Grid(board, unit, markers)
        grid, box = grids[key], choices.box
        aim = grid.towards(box, x, y)
        # To head for a corner that is less than a move away would make it weave.
        if unit.profile.vehicle and hypot(aim[0] - box.x, aim[1] - box.y) < 2 * SPACE:
            aim = grid.towards(moved(box, round(aim[0]) - box.x, round(aim[1]) - box.y), x, y)
        return aim


def distance_to(choices: Choices, place: Place) -> float:
    return hypot(place[0] * CM - choices.box.x, place[1] * CM - choices.box.y)


def is_off_the_table(choices: Choices, place: Place) -> bool:
    return bool(choices.board.terrain.edge_crossed(place[0] * CM, place[1] * CM))


def points_passed(choices: Choices, plan: PlanOfAction, before: int) -> int:
    unit = choices.unit
    for number in range(before, len(plan.points)):
        place, last = plan.points[number], number == len(plan.points) - 1
        if unit.profile.on_foot:
            near = NEAR_ENOUGH_ON_FOOT
        elif last and plan.stop and not unit.speed:
            near = NEAR_ENOUGH_AT_REST
        else:
            near = NEAR_ENOUGH if last else SPACE
        if distance_to(choices, place) > near or is_off_the_table(choices, place):
            return number
    return len(plan.points)


def ahead_of(choices: Choices, quarry: Unit) -> tuple[int, int]:
    """Where it will be by the time that a turn made now can be followed by a shot."""
    moves = speed_factor(quarry.speed) / max(1, speed_factor(choices.unit.speed))
    box = advanced(choices.board.boxes[quarry.id], moves * SPACE)
    return box.x, box.y


def usual_speed(unit: Unit, plan: PlanOfAction) -> int:
    if plan.holds_speed:
        return unit.speed
    if plan.target is not None:
        mph = max(unit.speed, BRISK)
    else:
        mph = min(unit.speed, BRISK) if speed_factor(unit.speed) > 1 else CRUISING
    return min(mph, top_speed(unit))


def speed_to_stop_at(choices: Choices, places: tuple[Place, ...]) -> int:
    """The fastest that it may end this move, to stop at the last of them."""
    length = distance_to(choices, places[0]) + sum(
        hypot(x - from_x, y - from_y) * CM for (from_x, from_y), (x, y) in pairwise(places)
    )
    return braking(choices.unit) * max(0, round(length / SPACE) - 1)
