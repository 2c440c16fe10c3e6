"""Counters on the terrain: where they are, and what a move would run into."""

from collections.abc import Iterable, Mapping
from typing import Final

from mypy_extensions import mypyc_attr

from hfv.board.fittings import Fitting, fittings_of
from hfv.board.geometry import (
    MISS,
    TOUCH,
    degrees_apart,
    distance,
    extent,
    face_towards,
    offset,
    overlap,
    sweep,
)
from hfv.board.routes import Leg, Route, end_of
from hfv.board.terrain import Piece, Terrain
from hfv.catalogue.rulebook import Numbers
from hfv.model.box import CM, LANE, SPACE, Box, advanced, box_at, moved, resized, step
from hfv.model.equipment import Armament, Cargo
from hfv.model.events import NOBODY
from hfv.model.profile import Profile
from hfv.model.state import Item, Marker, State
from hfv.model.unit import Unit
from hfv.rules.characteristics import is_vehicle
from hfv.rules.moving.between_legs import are_bike_and_hfv, is_parallel, may_try
from hfv.rules.moving.underfoot import SOFT_SURFACES
from hfv.rules.rams.impacts import Impact, ram_angle

ITEM_SIZE: Final = 2 * CM
# Two vehicles, no longer or wider than a space, cannot meet in one move from further apart.
OUT_OF_REACH: Final = 22 * CM


@mypyc_attr(free_list_len=1)
class Contact:
    """The first thing in the way: a vehicle or a piece of terrain."""

    def __init__(self, share: float, unit: Unit | None, piece: Piece | None) -> None:
        self.share = share  # of the move that is made before they touch
        self.unit = unit
        self.piece = piece


class Outline:
    """A unit in one posture, as a line of sight finds it. Heights are in feet."""

    def __init__(self, unit: Unit, board: "Board") -> None:
        profile, numbers, posture = unit.profile, board.numbers, unit.posture
        self.id = unit.id
        self.posture: str = posture
        self.crouched = posture == "crouched"
        self.legs = profile.legs
        self.hips = float(numbers.upright_hips if posture == "upright" else numbers.crouched_hips)
        if profile.scenery:
            self.height = board.pieces_of[unit.id].height
        elif profile.legs and posture != "fallen":
            feet = numbers.crouched_height if self.crouched else numbers.upright_height
            self.height = float(feet)
        else:
            feet = numbers.pedestrian_height if profile.on_foot else numbers.vehicle_height
            self.height = float(feet)


def counter_for(profile: Profile, x: int, y: int, heading: int, numbers: Numbers) -> Box:
    if profile.on_foot:
        size = numbers.pedestrian_counter_cm * CM
        return box_at(x, y, 0, size, size)
    if profile.legs:
        return box_at(
            x, y, heading, numbers.hfv_counter_length * CM, numbers.hfv_counter_width * CM
        )
    return box_at(x, y, heading, SPACE, 2 * LANE)


class Board:
    def __init__(
        self,
        state: State,
        terrain: Terrain,
        numbers: Numbers,
        allies: Mapping[str, tuple[str, ...]] | None = None,
    ) -> None:
        self.state = state
        self.terrain = terrain
        self.numbers = numbers
        self._allies = allies or {}
        self.units = state.units
        self.boxes = state.boxes
        self.vehicles = [unit for unit in state.units if is_vehicle(unit)]
        self._vehicle_ids = [unit.id for unit in self.vehicles]
        self.pedestrians = [unit for unit in state.units if unit.profile.on_foot]
        self.fighters = self.vehicles + self.pedestrians
        self.fighter_ids = [unit.id for unit in self.fighters]
        self.objects = [unit for unit in state.units if unit.profile.scenery]
        self.pieces_of = {piece.unit: piece for piece in terrain.pieces if piece.unit != NOBODY}
        largest = max(numbers.hfv_counter_length, numbers.hfv_counter_width) * CM
        self._out_of_reach = OUT_OF_REACH + 2 * max(0, largest - SPACE)
        self._has_soft_ground = not terrain.grounds.isdisjoint(SOFT_SURFACES)
        self._markers: tuple[Marker, ...] = ()
        self._marker_boxes: list[Box] = []
        self._enemies: dict[str, list[Unit]] = {}
        self._targets: dict[str, list[int]] = {}
        self._outlines: list[Outline | None] = [None] * len(self.units)
        self._fittings: list[list[Fitting]] = [[]] * len(self.units)

    def outline_of(self, unit: Unit) -> Outline:
        id = unit.id
        outline = self._outlines[id]
        if outline is None or outline.posture != unit.posture:
            outline = self._outlines[id] = Outline(unit, self)
        return outline

    def fittings_of(self, unit: Unit) -> list[Fitting]:
        id = unit.id
        fittings = self._fittings[id] = fittings_of(unit, self.numbers, self._fittings[id])
        return fittings

    def are_friends(self, side: str, other: str) -> bool:
        return side == other or other in self._allies.get(side, ())

    def enemies_of(self, side: str) -> list[Unit]:
        """Those out of the fight too."""
        if side not in self._enemies:
            self._enemies[side] = [
                unit for unit in self.fighters if not self.are_friends(side, unit.side)
            ]
        return self._enemies[side]

    def targets_of(self, side: str) -> list[int]:
        """The ids of enemies and breakable objects, those out of the fight too."""
        if side not in self._targets:
            self._targets[side] = [unit.id for unit in self.enemies_of(side) + self.objects]
        return self._targets[side]

    def markers_near(self, box: Box, reach: int = 0) -> list[Marker]:
        """Those that a counter might touch within `reach` of where it is."""
        markers = self.state.markers
        if markers is not self._markers:
            self._markers, self._marker_boxes = markers, [marker.box for marker in markers]
        near = []
        for place, theirs in enumerate(self._marker_boxes):
            if distance(box, theirs) < box.radius + theirs.radius + reach:
                near.append(markers[place])
        return near

    def put(self, unit: Unit, box: Box) -> None:
        self.boxes[unit.id] = box
        if self._has_soft_ground:
            unit.soft_ground = self.terrain.ground_at(box.x, box.y) in SOFT_SURFACES

    def drop(self, hfv: Unit, thing: Armament | Cargo) -> None:
        """Put something on the table, at its feet."""
        box, state = self.boxes[hfv.id], self.state
        spot = resized(advanced(box, box.half_length - ITEM_SIZE / 2), ITEM_SIZE, ITEM_SIZE)
        state.items += (Item(state.next_id, thing, spot),)
        state.next_id += 1

    def ground_under(self, unit: Unit) -> str:
        box = self.boxes[unit.id]
        return self.terrain.ground_at(box.x, box.y)

    def line_of_travel(self, unit: Unit) -> int:
        heading = self.boxes[unit.id].heading
        return (heading - unit.spun) % 360 if unit.spin else heading

    def is_standing(self, piece: Piece) -> bool:
        return piece.unit == NOBODY or not self.units[piece.unit].gone

    def is_obstacle(self, unit: Unit, piece: Piece) -> bool:
        if piece.stops_legs or (piece.stops_wheels and unit.profile.wheels):
            return self.is_standing(piece)
        # A sliding HFV cannot step over things, but slides clear of one that it fell across.
        sliding = unit.posture == "fallen" and piece.height > 0
        return sliding and self.is_standing(piece) and not overlap(self.boxes[unit.id], piece.box)

    def first_contact(
        self, unit: Unit, leg: Leg, ignoring: tuple[int, ...] = (), manoeuvring: bool = False
    ) -> Contact | None:
        """Pedestrians stop nothing, so they are left out."""
        box, boxes, dx, dy = leg.box, self.boxes, leg.dx, leg.dy
        x, y, far = box.x, box.y, self._out_of_reach
        first = None
        for id in self._vehicle_ids:
            theirs = boxes[id]
            if abs(theirs.x - x) > far or abs(theirs.y - y) > far:
                continue
            other = self.units[id]
            share = MISS if other is unit else sweep(box, dx, dy, theirs)
            if share == MISS or (first is not None and share >= first.share):
                continue
            if other.gone or id in ignoring:
                continue
            if not self._shares_ground(unit, other, leg, manoeuvring):
                first = Contact(share, other, None)
        for piece in self.terrain.near(x, y):
            share = sweep(box, dx, dy, piece.box) if piece.stops_wheels else MISS
            nearer = share != MISS and (first is None or share < first.share)
            if nearer and self.is_obstacle(unit, piece):
                first = Contact(share, None, piece)
        return first

    def _shares_ground(self, unit: Unit, other: Unit, leg: Leg, manoeuvring: bool) -> bool:
        ours, theirs = self.boxes[unit.id], self.boxes[other.id]
        if not unit.profile.ridden or not other.profile.ridden:
            tangled = not manoeuvring and overlap(ours, theirs)
            return tangled and are_bike_and_hfv(unit, other)
        along, across = offset(leg.box, theirs.x, theirs.y)
        if along <= 0 and overlap(ours, theirs):
            return True
        in_line = abs(across) < LANE - TOUCH and not leg.sideways
        crossing = ram_angle(degrees_apart(leg.box.heading, theirs.heading)) == "side-on"
        return other.speed > 0 and not in_line and not crossing

    def goes_between_legs(self, mover: Unit, box: Box, other: Unit) -> bool:
        """Whether the mover, touching `other` from `box`, has a bike go under an HFV."""
        if mover.profile.ridden and other.profile.legs:
            bike, bike_box, hfv, hfv_box = mover, box, other, self.boxes[other.id]
        elif mover.profile.legs and other.profile.ridden:
            bike, bike_box, hfv, hfv_box = other, self.boxes[other.id], mover, box
        else:
            return False
        return (
            may_try(bike, hfv)
            and is_parallel(degrees_apart(bike_box.heading, hfv_box.heading), self.numbers)
            and face_towards(hfv_box, bike_box) in ("front", "rear")
        )

    def obstruction(self, unit: Unit, leg: Leg) -> tuple[Contact | None, bool]:
        """What an advance is sure to ram, and whether a pass between legs comes before it."""
        passed: tuple[int, ...] = ()
        while (contact := self.first_contact(unit, leg, passed)) and contact.unit:
            if not self.goes_between_legs(unit, end_of(leg, contact.share), contact.unit):
                break
            passed += (contact.unit.id,)
        return contact, bool(passed)

    def blocker(self, unit: Unit, route: Route) -> Contact | None:
        """What forbids a manoeuvre."""
        for leg in route.legs:
            if contact := self.first_contact(unit, leg, manoeuvring=True):
                return contact
        return None

    def impact(self, box: Box, heading: int, target: Unit) -> Impact:
        """The facts of a ram by a counter that is touching its target."""
        theirs = self.boxes[target.id]
        across, wide = offset(box, theirs.x, theirs.y)[1], extent(box, theirs)[1]
        shared = min(box.half_width, across + wide) - max(-box.half_width, across - wide)
        return Impact(
            ram_angle(degrees_apart(heading, self.line_of_travel(target))),
            face_towards(box, theirs),
            face_towards(theirs, box),
            shared <= LANE + TOUCH,
            "right" if across >= 0 else "left",
            "right" if offset(theirs, box.x, box.y)[1] >= 0 else "left",
        )

    def overlapping(self, unit: Unit, box: Box, others: Iterable[Unit]) -> list[Unit]:
        return [
            other
            for other in others
            if other is not unit and overlap(box, self.boxes[other.id]) and not other.gone
        ]

    def in_the_way(self, unit: Unit, box: Box) -> str:
        """The name of something that keeps the unit from being put down here, or ""."""
        for other in self.overlapping(unit, box, self.fighters):
            return other.name
        for piece in self.terrain.near(box.x, box.y):
            if self.is_obstacle(unit, piece) and overlap(box, piece.box):
                return piece.name
        return ""

    def is_clear(self, unit: Unit, box: Box) -> bool:
        return not self.in_the_way(unit, box)

    def clear_spot(self, unit: Unit, choices: list[Box]) -> Box:
        """The first choice that is free, or else the nearest free place to the first."""
        for box in choices:
            if self.is_clear(unit, box):
                return box
        ring = 0
        while True:
            ring += 1
            for heading in range(0, 360, 20):
                box = moved(choices[0], *step(heading, ring * ring * CM))
                if self.is_clear(unit, box):
                    return box
