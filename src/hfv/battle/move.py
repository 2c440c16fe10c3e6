"""One vehicle's move across the board, and everything that it meets on the way."""

from typing import Final

from msgspec.structs import replace

from hfv.battle import passages
from hfv.battle.field import Field
from hfv.board.board import Contact
from hfv.board.geometry import MISS, degrees_apart, extent, face_towards, offset, overlap, sweep
from hfv.board.routes import Leg, Route, one_lane, sidestep, straight
from hfv.board.terrain import Piece
from hfv.model.box import SPACE, Box, box_at, moved, shifted, turned
from hfv.model.equipment import Side
from hfv.model.events import NOBODY, Enters
from hfv.model.state import Marker, Step
from hfv.model.unit import Unit
from hfv.rules.actions import is_due_to_move
from hfv.rules.moving.between_legs import pedestrian_through
from hfv.rules.moving.ground import Arrival
from hfv.rules.moving.underfoot import USED_UP, hit_by_train
from hfv.rules.pedestrians import kill
from hfv.rules.rams.bike_rams import is_glancing
from hfv.rules.rams.impacts import Aftermath
from hfv.rules.rams.ramming import hit_obstacle, ram, run_over
from hfv.rules.rams.sideswipes import Brush, scrape, sideswipe

# No move touches a pedestrian whose centre starts further off than this.
MOVE_REACH: Final = 3 * SPACE


class Move:
    """The board's `Ground`."""

    def __init__(self, field: Field, unit: Unit, distance: int = SPACE) -> None:
        self.field = field
        self.board = field.board
        self.unit = unit
        self.start = field.state.boxes[unit.id]
        self.distance = distance
        self.backwards = False
        self.ramming = False  # a rider who declares a ram does not try the legs
        self.dodging: Side | None = None
        self.legs: list[Leg] = []
        self.bikes_met: list[tuple[Unit, str]] = []
        self._pedestrians_met: list[int] = []
        self._railroads: list[Piece] = []

    @property
    def box(self) -> Box:
        return self.board.boxes[self.unit.id]

    def advance(self) -> Arrival:
        unit, board = self.unit, self.board
        heading = board.line_of_travel(unit) + (180 if self.backwards else 0)
        rule, how = ("reverse", "reverses") if self.backwards else ("advance", "advances")
        if unit.posture == "fallen":
            rule, how = "fall-skid", "slides"
        arrival: Arrival = "clear"
        passed: tuple[int, ...] = ()
        struck: Unit | None = None
        while True:
            leg = straight(self.box, heading, self.distance)
            contact = board.first_contact(unit, leg, passed)
            self._slide(leg, contact, rule, how)
            if contact is None or unit.gone:
                return arrival
            self.distance = round(self.distance * (1 - contact.share))
            other = contact.unit
            if other is None:
                assert contact.piece
                facing = face_towards(self.box, contact.piece.box)
                hit_obstacle(self.field.ump, unit, contact.piece.name, facing)
                return "collided"
            if other is struck:
                return "collided"
            if self._gets_through(other, heading):
                passed += (other.id,)
                continue
            arrival, struck = "collided", other
            aftermath = self._ram(other, heading)
            if aftermath == "follows" and self._queue_follow_up(other):
                return "shunted"
            if aftermath != "carries-on" or _is_floored(unit):
                return "collided"

    def follow(self, route: Route, rule: str) -> None:
        """A manoeuvre, whose zone is known to be free."""
        self.field.move(self.unit, rule, rule, route.end)
        for leg in route.legs:
            self._cover(leg)

    def shift(self, side: Side) -> bool:
        leg = sidestep(self.box, self.board.line_of_travel(self.unit), side)
        contact = self.board.first_contact(self.unit, leg)
        if contact is None:
            self._slide(leg, None, "skid", f"slews-{side}")
        else:
            self.brush(contact)
        return contact is None and not self.unit.gone

    def rotate(self, degrees: int) -> bool:
        box, board = self.box, self.board
        end = turned(box, degrees)
        circle = box_at(box.x, box.y, board.line_of_travel(self.unit), SPACE, SPACE)
        contact = board.blocker(self.unit, Route((Leg(circle), Leg(end)), end))
        if contact is None:
            self.follow(Route((Leg(circle), Leg(end)), end), "spin")
        else:
            self.brush(contact)
        return contact is None

    def brush(self, contact: Contact) -> None:
        """A sideswipe with whatever is alongside."""
        ump, unit, other = self.field.ump, self.unit, contact.unit
        if other is None:
            assert contact.piece
            scrape(ump, unit, contact.piece.name, face_towards(self.box, contact.piece.box))
            return
        theirs = self.board.boxes[other.id]
        facing = face_towards(self.box, theirs)
        if not other.speed and (other.wrecked or other.posture == "fallen"):
            scrape(ump, unit, other.name, facing)
            return
        apart = degrees_apart(self.board.line_of_travel(unit), self.board.line_of_travel(other))
        sideswipe(ump, unit, other, Brush(apart < 90, facing, face_towards(theirs, self.box)))

    def _slide(self, leg: Leg, contact: Contact | None, rule: str, how: str) -> None:
        if contact is not None:
            share = contact.share
            leg = Leg(leg.box, round(leg.dx * share), round(leg.dy * share), leg.sideways)
        self.field.move(self.unit, rule, how, moved(leg.box, leg.dx, leg.dy))
        self._cover(leg)

    def _cover(self, leg: Leg) -> None:
        self.legs.append(leg)
        for pedestrian in self.board.pedestrians:
            theirs = self.board.boxes[pedestrian.id]
            if pedestrian.gone or self.unit.gone or not _within_a_move(leg.box, theirs):
                continue
            if sweep(leg.box, leg.dx, leg.dy, theirs) != MISS:
                self._meet_pedestrian(pedestrian, leg)

    def _meet_pedestrian(self, pedestrian: Unit, leg: Leg) -> None:
        field, unit, theirs = self.field, self.unit, self.board.boxes[pedestrian.id]
        striding = unit.kind == "hfv" and unit.posture == "upright"
        if pedestrian.id not in self._pedestrians_met:
            self._pedestrians_met.append(pedestrian.id)
            if unit.kind != "hfv":
                run_over(field.ump, unit, pedestrian)
            elif not striding:
                pedestrian_through(field.ump, pedestrian, unit.speed)
            elif overlap(self.start, theirs):
                return
            elif leg.sideways:
                kill(field.ump, pedestrian, "between-legs")
            else:
                passages.enter(field, pedestrian, unit, not self.backwards, same_way=False)
        if not striding and not pedestrian.gone:
            spot = self.board.clear_spot(pedestrian, _either_side(self.box, theirs))
            field.move(pedestrian, "run-over", "thrown-clear", spot)

    def _gets_through(self, other: Unit, heading: int) -> bool:
        tries = not self.ramming and self.board.goes_between_legs(self.unit, self.box, other)
        return tries and passages.bike_enters(self.field, self.unit, other, heading)

    def _ram(self, other: Unit, heading: int) -> Aftermath:
        impact = self.board.impact(self.box, heading, other)
        glancing = is_glancing(self.unit, other, impact)
        aftermath = ram(self.field.ump, self.unit, other, impact)
        if glancing and aftermath == "carries-on":
            self._brush_bike_aside(other)
        return aftermath

    def _brush_bike_aside(self, other: Unit) -> None:
        """Counters cannot share a lane as models can, so the bike gives way if it has room."""
        bike, car = (self.unit, other) if self.unit.kind == "bike" else (other, self.unit)
        if bike.gone or car.gone:
            return
        ours = self.board.boxes[bike.id]
        aside = _either_side(self.board.boxes[car.id], ours)[0]
        leg = Leg(ours, aside.x - ours.x, aside.y - ours.y, sideways=True)
        if not self.board.first_contact(bike, leg, (car.id,)) and self.board.is_clear(bike, aside):
            self.field.move(bike, "bike-car-sideswipe", "brushed-aside", aside)

    def _queue_follow_up(self, target: Unit) -> bool:
        """After a shunt the target moves next, and then the rammer completes its move."""
        state = self.field.state
        if not is_due_to_move(target, state.phase) or self.backwards:
            return False
        state.agenda[:] = [step for step in state.agenda if step.unit != target.id]
        state.agenda.append(Step("complete-move", self.unit.id, distance=self.distance))
        state.agenda.append(Step("act", target.id))
        return True

    def _entered(self, box: Box, can_dodge: bool = True) -> bool:
        """Entering triggers a thing; leaving it, or going on across it, does not."""
        for leg in self.legs:
            zone = one_lane(leg.box, self.dodging) if self.dodging and can_dodge else leg.box
            if sweep(zone, leg.dx, leg.dy, box) != MISS:
                return not overlap(self.start, box)
        return False

    def underfoot(self) -> list[str]:
        field, unit, start = self.field, self.unit, self.start
        kinds = []
        for marker in self.board.markers_near(start, 2 * SPACE):
            if marker.under == unit.id or self._entered(marker.box):
                kinds.append(marker.kind)
                self._reveal(marker)
        for piece in self.board.terrain.near(start.x, start.y):
            if not piece.stops_wheels and self._entered(piece.box, piece.kind != "railroad"):
                kinds.append(piece.kind)
                field.ump.report(unit, piece.kind, Enters(kind=piece.kind))
                if piece.kind == "railroad":
                    self._railroads.append(piece)
        if unit.kind == "bike":
            for other in self.board.overlapping(unit, self.box, self.board.vehicles):
                if other.kind == "bike" and other.speed:
                    apart = degrees_apart(self.box.heading, self.board.boxes[other.id].heading)
                    kinds.append("bike-alongside" if apart < 90 else "bike-oncoming")
                    self.bikes_met.append((other, kinds[-1]))
        return kinds

    def _reveal(self, marker: Marker) -> None:
        state = self.field.state
        rule = "dummy" if marker.kind == "dummy" else "passive-hit"
        self.field.ump.report(self.unit, rule, Enters(kind=marker.kind))
        state.markers = tuple(
            replace(each, face_up=True, under=NOBODY) if each is marker else each
            for each in state.markers
            if each is not marker or each.kind not in USED_UP
        )

    def train(self) -> None:
        for unit in self.board.fighters:
            box = self.board.boxes[unit.id]
            on_line = unit is self.unit or any(overlap(box, rail.box) for rail in self._railroads)
            if on_line and not unit.gone:
                hit_by_train(self.field.ump, unit)


def _is_floored(unit: Unit) -> bool:
    return unit.gone is not None or unit.posture == "fallen"


def _within_a_move(box: Box, other: Box) -> bool:
    return abs(other.x - box.x) < MOVE_REACH and abs(other.y - box.y) < MOVE_REACH


def _either_side(path: Box, box: Box) -> list[Box]:
    """`box` moved just clear of a counter's path: the nearer side first."""
    across = offset(path, box.x, box.y)[1]
    clear = path.half_width + extent(path, box)[1] + 1
    edges = [shifted(path, way * clear - across) for way in ((1, -1) if across >= 0 else (-1, 1))]
    return [moved(box, edge.x - path.x, edge.y - path.y) for edge in edges]
