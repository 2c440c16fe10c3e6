"""Where everything on the set-up map goes, for somebody with a tape measure and no protractor."""

from collections.abc import Iterable, Iterator
from typing import Final

from hfv.battle.deployment import USUAL_DITCH_FEET
from hfv.battle.scenario import Scenario
from hfv.board.geometry import corners
from hfv.board.terrain import Piece, Terrain
from hfv.catalogue.die_text import capital
from hfv.model.box import CM, Box
from hfv.model.equipment import Cargo
from hfv.model.events import NOBODY
from hfv.narration.log import words
from hfv.printing.forms import section, table
from hfv.printing.paper import Paper
from hfv.printing.secret_keepers import keeper_of
from hfv.rules.hands import name_of

COMPASS: Final = {0: "north", 90: "east", 180: "south", 270: "west"}
NO_BREAK: Final = "\N{NO-BREAK SPACE}"

Row = tuple[str, ...]


def draw_measurements(paper: Paper, scenario: Scenario) -> None:
    def listing(title: str, advice: str, columns: dict[str, float], rows: Iterable[Row]) -> None:
        if rows := list(rows):
            section(paper, title, advice, min(6 + 6 * len(rows), 45))  # keeps a short list whole
            table(paper, columns, rows)

    listing(
        "Ground",
        "Join the corners in order. A later area lies on top of an earlier one.",
        {"Map": 13, "Ground": 24, "Corners": 153},
        (
            (f"A{number}", capital(words(area.ground)), _points(area.points))
            for number, area in enumerate(scenario.terrain.areas, 1)
        ),
    )
    listing(
        "Terrain",
        "",
        {"Map": 13, "What": 37, "Size": 17, "Centre": 21, "Where it lies": 60, "In play": 42},
        (
            (f"T{number}", _called(piece), *_placing(piece.box), _in_play(number, scenario))
            for number, piece in enumerate(scenario.terrain.pieces, 1)
        ),
    )
    listing(
        "Zones and edges",
        "",
        {"Map": 13, "What": 76, "Where": 101},
        _zones_and_edges(scenario),
    )
    listing(
        "Markers and cargo",
        "Face-down markers are on a secret page, which their owner prints apart and lays unseen."
        * any(not marker.face_up for marker in scenario.start.markers),
        {"Map": 13, "What": 37, "Size": 17, "Centre": 21, "Where it lies": 60, "Notes": 42},
        _markers_and_items(scenario),
    )
    listing(
        "Units",
        "Put the counter's centre on its spot. For an angle, point it at the spot on the edge.",
        {
            "Map": 13,
            "Unit": 35,
            "Side": 30,
            "Centre": 22,
            "Facing": 43,
            "Speed": 15,
            "Comes on": 32,
        },
        _units(scenario),
    )


def _cm(length: float) -> str:
    return f"{round(length / CM, 1) + 0:g}"  # adding 0 turns -0 into 0


def _points(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"({_cm(x)},{NO_BREAK}{_cm(y)})" for x, y in points)


def _centre(box: Box) -> str:
    return _points([(box.x, box.y)])


def _spans(points: Iterable[tuple[float, float]]) -> str:
    xs, ys = zip(*points, strict=True)
    return f"{_cm(min(xs))} to {_cm(max(xs))} east, {_cm(min(ys))} to {_cm(max(ys))} south"


def _placing(box: Box) -> Row:
    """Its size, its centre, and where its sides or corners are."""
    size = f"{_cm(2 * box.half_length)} \N{MULTIPLICATION SIGN} {_cm(2 * box.half_width)}"
    if box.heading in COMPASS:
        return size, _centre(box), _spans(corners(box))
    return size, _centre(box), f"Corners {_points(corners(box))}"


def _facing(box: Box, terrain: Terrain) -> str:
    if box.heading in COMPASS:
        return capital(COMPASS[box.heading])
    to_edge = min(
        ((terrain.width if box.ahead_x > 0 else 0) - box.x) / box.ahead_x,
        ((terrain.depth if box.ahead_y > 0 else 0) - box.y) / box.ahead_y,
    )
    reach = max(to_edge, box.half_length)  # it may stand on the very edge
    spot = box.x + box.ahead_x * reach, box.y + box.ahead_y * reach
    return f"{box.heading}°, towards {_points([spot])}"


def _called(piece: Piece) -> str:
    kind = words(piece.kind)
    return capital(kind if piece.name == f"the {kind}" else f"{piece.name} ({kind})")


def _in_play(number: int, scenario: Scenario) -> str:
    piece, written = scenario.terrain.pieces[number - 1], scenario.plan.terrain[number - 1]
    across = written.across_ft or USUAL_DITCH_FEET
    if not piece.stops_wheels:
        return "A hazard"
    size = f"{piece.height:g} ft high" if piece.height else f"{across:g} ft across"
    notes = [size, "stops HFVs too" if piece.stops_legs else "HFVs step over"]
    if piece.unit != NOBODY:
        sheet = scenario.start.units[piece.unit]
        notes.append(f"{sheet.points} points, armour {sheet.armour}")
    return "; ".join(notes)


def _zones_and_edges(scenario: Scenario) -> Iterator[Row]:
    for number, zone in enumerate(scenario.victory.zones, 1):
        worth = f"{zone.points} point{'s' * (zone.points != 1)} a turn"
        circle = f"A circle of radius {_cm(zone.radius)} round {_points([(zone.x, zone.y)])}"
        yield f"Z{number}", f"{capital(zone.name)}, to hold for {worth}", circle
    sides = scenario.plan.sides
    deploying = [(side.name, side.deploy_in) for side in sides if side.deploy_in]
    for number, (name, ends) in enumerate(deploying, 1):
        where = _spans((x * CM, y * CM) for x, y in ends)
        yield f"D{number}", f"{name}: zone, if you deploy your own units", where
    for side in sides:
        if side.exit:
            yield "", f"{side.name}: way out", f"The whole {side.exit} edge"
        if side.home:
            yield "", f"{side.name}: home, to withdraw by", f"The whole {side.home} edge"


def _markers_and_items(scenario: Scenario) -> Iterator[Row]:
    for number, marker in enumerate(scenario.start.markers, 1):
        what = capital(words(marker.kind)) if marker.face_up else "Face-down marker"
        note = "Face up" if marker.face_up else f"Laid by {keeper_of(marker, scenario)}"
        yield f"M{number}", what, *_placing(marker.box), note
    for number, item in enumerate(scenario.start.items, 1):
        note = "A dropped weapon"
        if isinstance(item.thing, Cargo):
            note = f"Cargo; takes {'both hands' if item.thing.hands == 2 else 'one hand'}"
        yield f"C{number}", capital(name_of(item.thing)), *_placing(item.box), note


def _units(scenario: Scenario) -> Iterator[Row]:
    state = scenario.start
    arrivals = {each.unit: each for each in scenario.victory.arrivals}
    for unit in (each for each in state.units if each.side):
        box, arrival = state.boxes[unit.id], arrivals.get(unit.id)
        yield (
            f"U{unit.id + 1}",
            unit.name,
            unit.side,
            _centre(box),
            _facing(box, scenario.terrain),
            "" if unit.profile.on_foot else f"{arrival.mph if arrival else unit.speed} mph",
            f"Turn {arrival.turn}, {arrival.edge} edge" if arrival else "At the start",
        )
