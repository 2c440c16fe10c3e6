"""A scenario's table from above, to scale. `measurements` lists what its labels stand for."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import ceil
from typing import Final

from hfv.art.template import SideLook
from hfv.battle.scenario import Scenario
from hfv.board.geometry import corners, in_polygon, is_within
from hfv.board.terrain import Area, Piece
from hfv.model.box import CM, SPACE, Box
from hfv.model.goals import Edge
from hfv.narration.log import words
from hfv.printing.forms import paragraph
from hfv.printing.map_labels import Labels
from hfv.printing.measurements import draw_measurements
from hfv.printing.paper import BLACK, GREY, WHITE, WIDTH, Paper, Point, paler, towards
from hfv.printing.pictures import draw_emblem, draw_unit

RULER: Final = 9  # the room for the numbers, on the west and north
DEEPEST: Final = 140
STRIP: Final = 2.8  # along an edge that a side leaves by
LONGEST_NAME: Final = 16
MOST_AREAS_LABELLED: Final = 60  # finding a spot for each takes longer the more there are
# Pale, and of five different greys.
GROUNDS: Final = {
    "open": "#fffdf6",
    "soft-sand": "#fdf0be",
    "rough": "#ecd9b8",
    "pavement": "#cfd1d6",
    "bog": "#a9c79d",
}
FLAT_PIECES: Final = {
    "ditch": "#8a6f4a",
    "sand": "#f3dc8c",
    "debris": "#c9b6a4",
    "railroad": "#bdb7a8",
}
HIGH: Final = "#6b625a"
OUTWARDS: Final[dict[Edge, int]] = {"north": 0, "east": 90, "south": 180, "west": 270}


def draw_setup(paper: Paper, scenario: Scenario, looks: Mapping[str, SideLook]) -> None:
    plan = scenario.plan
    paper.new_page("Set-up")
    paper.fit(0, 0, WIDTH, 10, plan.name, 20, bold=True)
    paper.y = 11
    paragraph(paper, plan.description, 9)
    paper.y += 1.5
    size = f"{plan.table.width:g} cm from west to east, and {plan.table.depth:g} cm deep"
    paragraph(paper, f"The table is {size}. Ground: {words(plan.table.ground)}.", 9, bold=True)
    advice = (
        "Measure in centimetres from the north-west corner: (30, 10) is 30 east and 10 south. "
        "On the map, dark terrain stops every vehicle. An HFV steps over what is white or hatched."
    )
    paragraph(paper, advice, 8)
    left_out = _Map(paper, scenario, looks).draw()
    if left_out:
        paragraph(
            paper, f"Labels that found no room on the map: {left_out}. All is listed below.", 8
        )
    draw_measurements(paper, scenario)


class _Map:
    def __init__(self, paper: Paper, scenario: Scenario, looks: Mapping[str, SideLook]) -> None:
        self.paper, self.scenario, self.looks = paper, scenario, looks
        self.terrain = terrain = scenario.terrain
        # Millimetres to the board's unit.
        self.scale = min((WIDTH - RULER - 4) / terrain.width, DEEPEST / terrain.depth)
        self.width, self.depth = terrain.width * self.scale, terrain.depth * self.scale
        paper.make_room(self.depth + RULER + 3)
        self.left, self.top = RULER + (WIDTH - RULER - 4 - self.width) / 2, paper.y + RULER
        self.frame = self.left, self.top, self.width, self.depth
        self.labels = Labels(paper, self.frame)

    def at(self, x: float, y: float) -> Point:
        return self.left + x * self.scale, self.top + y * self.scale

    def outline(self, box: Box) -> list[Point]:
        return [self.at(*corner) for corner in corners(box)]

    def _is_narrow(self, box: Box) -> bool:
        """Too narrow to be written on."""
        return min(box.half_width, box.half_length) * self.scale < 2.6

    def _keep_clear(self, box: Box) -> None:
        reach, long = sorted((box.half_width * self.scale, box.half_length * self.scale))
        along = box.heading + 90 * (box.half_width > box.half_length)
        steps = min(ceil(long - reach), WIDTH)
        for step in range(-steps, steps + 1):
            spot = towards(self.at(box.x, box.y), along, step)
            self.labels.keep_clear(spot, reach * 0.7)

    def draw(self) -> int:
        """Returns how many labels were left out."""
        paper, state = self.paper, self.scenario.start
        for unit, box in zip(state.units, state.boxes, strict=True):
            if unit.side:
                self.labels.keep_clear(self.at(box.x, box.y), box.half_length * self.scale)
        small = [piece.box for piece in self.terrain.pieces if self._is_narrow(piece.box)]
        for box in (*small, *(marker.box for marker in state.markers)):
            self._keep_clear(box)
        with paper.only_inside(*self.frame):
            self._ground()
            self._grid()
            self._edges()
            self._zones()
            for piece in self.terrain.pieces:
                self._piece(piece)
            self._markers_and_items()
            self._units()
        self._label_terrain()
        self.labels.draw()
        paper.box(*self.frame, 0.5)
        self._rulers()
        paper.y = self.top + self.depth + 2
        return self.labels.left_out

    def _ground(self) -> None:
        self.paper.box(*self.frame, 0, GROUNDS[self.terrain.ground])
        for area in self.terrain.areas:
            points = [self.at(*point) for point in area.points]
            self.paper.shape(points, 0.25, GROUNDS[area.ground], 90)

    def _marks(self, length: int) -> range:
        """Round numbers of centimetres, far enough apart to be written."""
        step = next(cm for cm in (2, 5, 10, 20, 50, 100, 200) if cm * CM * self.scale >= 7)
        return range(0, length + 1, step * CM)

    def _grid(self) -> None:
        width, depth = self.terrain.width, self.terrain.depth
        for x in self._marks(width):
            self.paper.line(self.at(x, 0), self.at(x, depth), 0.08, GREY)
        for y in self._marks(depth):
            self.paper.line(self.at(0, y), self.at(width, y), 0.08, GREY)

    def _rulers(self) -> None:
        paper = self.paper
        paper.text(self.left + self.width / 2, self.top - 5.2, "NORTH", 7, True, "centre")
        for mark in self._marks(self.terrain.width):
            x, y = self.at(mark, 0)
            paper.line((x, y), (x, y - 1.2))
            paper.text(x, y - 1.8, str(mark // CM), 6.5, align="centre")
        for mark in self._marks(self.terrain.depth):
            x, y = self.at(0, mark)
            paper.line((x, y), (x - 1.2, y))
            paper.text(x - 1.8, y + 0.8, str(mark // CM), 6.5, align="right")

    def _edges(self) -> None:
        """A strip of a side's emblems along its home, and with arrows along its way out."""
        rows = dict.fromkeys(OUTWARDS, 0)
        for side in self.scenario.plan.sides:
            for edge, what in ((side.exit, "way out"), (side.home, "home")):
                if edge:
                    self._strip(edge, rows[edge], side.name, what)
                    rows[edge] += 1

    def _strip(self, edge: Edge, row: int, side: str, what: str) -> None:
        paper, look, out = self.paper, self.looks[side], OUTWARDS[edge]
        along, across = (self.depth, self.width) if out % 180 else (self.width, self.depth)
        centre = self.left + self.width / 2, self.top + self.depth / 2
        middle = towards(centre, out, across / 2 - (row + 0.5) * STRIP)
        width, height = (STRIP, along) if out % 180 else (along, STRIP)
        corner = middle[0] - width / 2, middle[1] - height / 2
        paper.box(*corner, width, height, 0.1, paler(look.paint, 0.6))
        stations = max(2, round(along / 8))
        for station in range(stations):
            spot = towards(middle, out + 90, along * ((station + 0.5) / stations - 0.5))
            if station % 2 and what == "way out":
                tip = towards(spot, out, 0.9)
                for barb in (135, 180, 225):
                    paper.line(tip, towards(tip, out + barb, 1.9 if barb == 180 else 1.4), 0.35)
            else:
                draw_emblem(paper, look, spot, 1.9)
        spot = towards(middle, out + 90, along * 0.3)
        self.labels.add(f"{_short(side)}: {what}", spot, STRIP / 2)

    def _zones(self) -> None:
        paper = self.paper
        deploying = [side for side in self.scenario.plan.sides if side.deploy_in]
        for number, side in enumerate(deploying, 1):
            assert side.deploy_in
            xs, ys = (sorted(cm * CM for cm in pair) for pair in zip(*side.deploy_in, strict=True))
            points = [self.at(xs[i], ys[j]) for i, j in ((0, 0), (1, 0), (1, 1), (0, 1))]
            paper.shape(points, 0.45, ink=self.looks[side.name].shade, dashed=True)
            x, y = max(points[0][0], self.left) + 2.4, max(points[0][1], self.top) + 2.4
            draw_emblem(paper, self.looks[side.name], (x, y), 2.6)
            self.labels.keep_clear((x, y), 1.3)
            self.labels.add(f"D{number}", (x + 5.5, y))
        for number, zone in enumerate(self.scenario.victory.zones, 1):
            centre, radius = self.at(zone.x, zone.y), zone.radius * self.scale
            paper.shape([towards(centre, angle, radius) for angle in range(0, 360, 5)], 0.6)
            paper.cross(centre, 1.5)
            self.labels.keep_clear(centre, 1.5)
            self.labels.add(f"Z{number} {_short(zone.name)}", towards(centre, 0, radius))

    def _piece(self, piece: Piece) -> None:
        points = self.outline(piece.box)
        low = piece.stops_wheels and not piece.stops_legs
        fill = HIGH if piece.stops_legs else FLAT_PIECES.get(piece.kind, WHITE)
        self.paper.shape(points, 0.2, fill)
        if low and piece.box.half_width * self.scale > 0.75:  # or hatching would look solid
            front_right, rear_right, rear_left, front_left = points
            rungs = min(150, max(2, round(piece.box.half_length * self.scale * 2)))
            for rung in range(rungs):
                start = _between(front_left, rear_left, rung / rungs)
                self.paper.line(start, _between(front_right, rear_right, (rung + 1) / rungs), 0.15)
        elif piece.kind == "railroad":
            for share in (0.3, 0.7):
                ends = _between(points[0], points[3], share), _between(points[1], points[2], share)
                self.paper.line(*ends, 0.25)

    def _markers_and_items(self) -> None:
        state = self.scenario.start
        for number, marker in enumerate(state.markers, 1):
            box = marker.box
            self.paper.shape(self.outline(box), 0.3, WHITE if marker.face_up else "#f0c02f")
            x, y = self.at(box.x, box.y)
            if not marker.face_up and box.half_width * self.scale > 1:
                self.paper.shape(
                    [towards((x, y), angle, 0.6) for angle in range(0, 360, 30)], 0, BLACK
                )
            self.labels.add(f"M{number}", (x, y), box.half_width * self.scale + 0.6)
        for number, item in enumerate(state.items, 1):
            centre = self.at(item.box.x, item.box.y)
            self.paper.shape(
                [towards(centre, way, 1.5) for way in (0, 90, 180, 270)], 0.3, "#f5b52e"
            )
            self.labels.keep_clear(centre, 1.5)
            self.labels.add(f"C{number}", centre, 1.5)

    def _units(self) -> None:
        paper, state = self.paper, self.scenario.start
        turns = {each.unit: each.turn for each in self.scenario.victory.arrivals}
        for unit in (each for each in state.units if each.side):
            box, look = state.boxes[unit.id], self.looks[unit.side]
            centre, reach = self.at(box.x, box.y), box.half_length * self.scale
            label = f"U{unit.id + 1} {_short(unit.name)}"
            if unit.id in turns:
                paper.shape(self.outline(box), 0.3, paler(look.paint, 0.35), dashed=True)
                draw_emblem(paper, look, centre, min(2.4, reach))
                label += f", turn {turns[unit.id]}"
            else:
                paper.shape(self.outline(box), 0.25, WHITE)
                # An HFV's picture is a space across, whatever a rule set makes of its counter.
                size = 2 * min(box.half_width, box.half_length) / SPACE if unit.profile.legs else 1
                draw_unit(paper, unit, look, centre, size * CM * self.scale, box.heading)
            paper.arrowhead(towards(centre, box.heading, reach + 1.7), box.heading, 1.9)
            self.labels.keep_clear(towards(centre, box.heading, reach + 0.8), 0.8)
            self.labels.add(label, centre, reach + 0.6)

    def _label_terrain(self) -> None:
        for number, piece in enumerate(self.terrain.pieces, 1):
            box = piece.box
            reach = min(box.half_width, box.half_length) * self.scale + 0.3
            self.labels.add(f"T{number}", self.at(box.x, box.y), reach * self._is_narrow(box))
        self.labels.left_out += len(self.terrain.areas[MOST_AREAS_LABELLED:])
        for number, area in enumerate(self.terrain.areas[:MOST_AREAS_LABELLED], 1):
            text = f"A{number} {words(area.ground)}"
            spots = [self.at(*spot) for spot in _spots_in(area) if self._shows(area, *spot)]
            if not any(self.labels.add_on(text, spot) for spot in spots):
                self.labels.add(text, spots[0] if spots else self.at(*area.points[0]))

    def _shows(self, area: Area, x: float, y: float) -> bool:
        terrain = self.terrain
        if terrain.edge_crossed(x, y) or not in_polygon(x, y, area.points):
            return False
        return terrain.ground_at(round(x), round(y)) == area.ground and not any(
            is_within(piece.box, round(x), round(y), round(4 / self.scale))
            for piece in terrain.near(round(x), round(y))
        )


def _short(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _spots_in(area: Area) -> Iterator[Point]:
    """Likely places for its label. The middle of a bent road is not on the road."""
    points = area.points
    middle = sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
    yield middle
    sides = [_between(start, end, 0.5) for start, end in pairwise([*points, points[0]])][:12]
    for share in (0.5, 0.25, 0.75):
        yield from (_between(side, middle, share) for side in sides)
    yield from (_between(start, end, 0.5) for start, end in pairwise(sides))
