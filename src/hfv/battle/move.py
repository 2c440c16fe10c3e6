"""One vehicle's move across the board: moving its counter, and measuring what that meets."""

from collections.abc import Iterable
from typing import Final

from msgspec.structs import replace
from mypy_extensions import mypyc_attr

from hfv.battle.field import Field
from hfv.board.board import Contact
from hfv.board.geometry import MISS, degrees_apart, extent, face_towards, offset, overlap, sweep
from hfv.board.routes import Leg, Route, one_lane, sidestep, straight
from hfv.board.terrain import Piece
from hfv.model.box import SPACE, Box, box_at, moved, shifted, turned
from hfv.model.equipment import Side
from hfv.model.events import NOBODY, StepsOver
from hfv.model.orders import Order
from hfv.model.state import Marker, Passage
from hfv.model.unit import Unit
from hfv.rules.moving.underfoot import USED_UP
from hfv.rules.rams.impacts import Impact
from hfv.rules.rams.sideswipes import Brush
from hfv.sequence.move import Move, Obstacle
from hfv.sequence.surface import Surface

# No move touches a pedestrian whose centre starts further off than this.
MOVE_REACH: Final = 3 * SPACE
# What the log calls an advance under each rule.
ADVANCES: Final = {"advance": "advances", "reverse": "reverses", "fall-skid": "slides"}


@mypyc_attr(allow_interpreted_subclasses=True)
class BoardMove(Move):
    def __init__(
        self, surface: Surface, field: Field, unit: Unit, order: Order | None, route: Route | None
    ) -> None:
        """`route` is that of the order's manoeuvre, if it has one."""
        super().__init__(surface, unit, order)
        self.field = field
        self.board = field.board
        self.route = route
        self.start = field.board.boxes[unit.id]
        self.legs: list[Leg] = []
        self._heading = 0  # of the advance
        self._passed: tuple[int, ...] = ()  # those whose counters it may go through
        self._railroads: tuple[Piece, ...] = ()

    @property
    def box(self) -> Box:
        return self.board.boxes[self.unit.id]

    # Moving the counter.

    def go_until_contact(self, rule: str) -> Unit | Obstacle | None:
        if not self.legs:
            self._heading = self.board.line_of_travel(self.unit) + (180 if self.backwards else 0)
        leg = straight(self.box, self._heading, self.distance)
        contact = self.board.first_contact(self.unit, leg, self._passed)
        if contact is None:
            self._slide(leg, rule, ADVANCES[rule])
            return None
        share = contact.share
        leg = Leg(leg.box, round(leg.dx * share), round(leg.dy * share))
        self._slide(leg, rule, ADVANCES[rule])
        self.distance = round(self.distance * (1 - share))
        return self._touched(contact)

    def manoeuvre(self, order: Order, rule: str) -> None:
        assert self.route is not None
        self._follow(self.route, rule)

    def slew_if_free(self, side: Side) -> Unit | Obstacle | None:
        leg = sidestep(self.box, self.board.line_of_travel(self.unit), side)
        if contact := self.board.first_contact(self.unit, leg):
            return self._touched(contact)
        self._slide(leg, "skid", f"slews-{side}")
        return None

    def spin_if_free(self, degrees: int) -> Unit | Obstacle | None:
        box, board = self.box, self.board
        end = turned(box, degrees)
        circle = box_at(box.x, box.y, board.line_of_travel(self.unit), SPACE, SPACE)
        route = Route((Leg(circle), Leg(end)), end)
        if contact := board.blocker(self.unit, route):
            return self._touched(contact)
        self._follow(route, "spin")
        return None

    def put(self, rule: str, how: str, end: Box) -> None:
        if self.field.place(self.unit, rule, how, end):
            self.take_as_cause()
            self.field.check_edge(self.unit)

    def _slide(self, leg: Leg, rule: str, how: str) -> None:
        self.put(rule, how, moved(leg.box, leg.dx, leg.dy))
        self._cover(leg)

    def _follow(self, route: Route, rule: str) -> None:
        self.put(rule, rule, route.end)
        for leg in route.legs:
            self._cover(leg)

    def _cover(self, leg: Leg) -> None:
        self.legs.append(leg)
        for pedestrian in self.board.pedestrians:
            theirs = self.board.boxes[pedestrian.id]
            if pedestrian.gone or self.unit.gone or not _within_a_move(leg.box, theirs):
                continue
            if sweep(leg.box, leg.dx, leg.dy, theirs) != MISS:
                self.meet_pedestrian(pedestrian)

    # Collisions.

    def _touched(self, contact: Contact) -> Unit | Obstacle:
        if contact.unit is not None:
            return contact.unit
        assert contact.piece
        return Obstacle(contact.piece.name, face_towards(self.box, contact.piece.box))

    def passage_with(self, other: Unit) -> Passage | None:
        unit, boxes = self.unit, self.board.boxes
        rides = unit.profile.ridden
        # A rider who declares a ram does not try the legs.
        ramming = rides and self.order is not None and self.order.action == "ram"
        if ramming or not self.board.goes_between_legs(unit, self.box, other):
            return None
        bike, hfv = (unit, other) if rides else (other, unit)
        by_front = face_towards(boxes[hfv.id], boxes[bike.id]) == "front"
        same_way = bike.speed > 0 and degrees_apart(self._heading, boxes[other.id].heading) < 90
        return Passage(bike.id, hfv.id, by_front, same_way)

    def pass_through(self, other: Unit) -> None:
        self._passed += (other.id,)

    def impact_on(self, other: Unit) -> Impact:
        return self.board.impact(self.box, self._heading, other)

    def brush_with(self, other: Unit) -> Brush:
        board, theirs = self.board, self.board.boxes[other.id]
        apart = degrees_apart(board.line_of_travel(self.unit), board.line_of_travel(other))
        return Brush(apart < 90, face_towards(self.box, theirs), face_towards(theirs, self.box))

    def face_against(self, other: Unit) -> str:
        return face_towards(self.box, self.board.boxes[other.id])

    def brush_aside(self, bike: Unit, car: Unit) -> None:
        """Counters cannot share a lane as models can, so the bike gives way if it has room."""
        ours = self.board.boxes[bike.id]
        aside = _either_side(self.board.boxes[car.id], ours)[0]
        leg = Leg(ours, aside.x - ours.x, aside.y - ours.y, sideways=True)
        if not self.board.first_contact(bike, leg, (car.id,)) and self.board.is_clear(bike, aside):
            self.field.move(bike, "bike-car-sideswipe", "brushed-aside", aside)

    # Pedestrians.

    def started_over(self, pedestrian: Unit) -> bool:
        return overlap(self.start, self.board.boxes[pedestrian.id])

    def meets_side_on(self, pedestrian: Unit) -> bool:
        return self.legs[-1].sideways

    def throw_clear(self, pedestrian: Unit) -> None:
        beside = _either_side(self.box, self.board.boxes[pedestrian.id])
        spot = self.board.clear_spot(pedestrian, beside)
        self.field.move(pedestrian, "run-over", "thrown-clear", spot)

    # What it went over.

    def _has_entered(self, box: Box, can_dodge: bool = True) -> bool:
        """Entering triggers a thing; leaving it, or going on across it, does not."""
        order = self.order
        lane = order.side if can_dodge and order is not None and order.action == "dodge" else None
        for leg in self.legs:
            zone = one_lane(leg.box, lane) if lane else leg.box
            if sweep(zone, leg.dx, leg.dy, box) != MISS:
                return not overlap(self.start, box)
        return False

    def markers_entered(self) -> list[str]:
        kinds = []
        for marker in self.board.markers_near(self.start, 2 * SPACE):
            if marker.under == self.unit.id or self._has_entered(marker.box):
                kinds.append(marker.kind)
                self.enter_marker(marker)
        for piece in self.board.terrain.near(self.start.x, self.start.y):
            if piece.stops_wheels:
                if self._has_stepped_over(piece):
                    self.ump.report(self.unit, "step-over", StepsOver(piece.name))
            elif self._has_entered(piece.box, piece.kind != "railroad"):
                kinds.append(piece.kind)
                self.enter_piece(piece)
        return kinds

    def _has_stepped_over(self, piece: Piece) -> bool:
        striding = self.unit.profile.legs and self.unit.posture == "upright"
        low = not piece.stops_legs and self.board.is_standing(piece)
        return striding and low and self._has_entered(piece.box)

    def enter_marker(self, marker: Marker) -> None:
        state = self.field.state
        state.markers = tuple(
            replace(each, face_up=True, under=NOBODY) if each is marker else each
            for each in state.markers
            if each is not marker or each.kind not in USED_UP
        )

    def enter_piece(self, piece: Piece) -> None:
        if piece.kind == "railroad":
            self._railroads += (piece,)

    def bikes_alongside(self) -> list[tuple[Unit, bool]]:
        board, box = self.board, self.box
        return [
            (other, degrees_apart(box.heading, board.boxes[other.id].heading) < 90)
            for other in board.overlapping(self.unit, box, board.vehicles)
            if other.profile.ridden and other.speed
        ]

    def on_the_railroad(self) -> Iterable[Unit]:
        victims = []
        for unit in self.board.fighters:
            box = self.board.boxes[unit.id]
            on_line = unit is self.unit or any(overlap(box, rail.box) for rail in self._railroads)
            if on_line and not unit.gone:
                victims.append(unit)
        return victims


def _within_a_move(box: Box, other: Box) -> bool:
    return abs(other.x - box.x) < MOVE_REACH and abs(other.y - box.y) < MOVE_REACH


def _either_side(path: Box, box: Box) -> list[Box]:
    """`box` moved just clear of a counter's path: the nearer side first."""
    across = offset(path, box.x, box.y)[1]
    clear = path.half_width + extent(path, box)[1] + 1
    edges = [shifted(path, way * clear - across) for way in ((1, -1) if across >= 0 else (-1, 1))]
    return [moved(box, edge.x - path.x, edge.y - path.y) for edge in edges]
