"""A dry run of an order: the sequence of play makes its move, and nothing goes wrong on it.

Whatever would be left to the dice is noted instead. The run spoils its field, so give it a copy.
"""

from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import Struct

from hfv.battle.choices import name_of
from hfv.battle.field import Field
from hfv.battle.move import BoardMove
from hfv.battle.placing import deployed
from hfv.battle.surface import BoardSurface
from hfv.battle.walking import path_of
from hfv.board.routes import Leg, end_of
from hfv.board.terrain import Piece
from hfv.dice.sources import Dice
from hfv.model.box import Box
from hfv.model.events import StepsOver
from hfv.model.facts import Hazard
from hfv.model.goals import Edge
from hfv.model.orders import Order
from hfv.model.state import Marker, Passage
from hfv.model.unit import Unit
from hfv.narration.phrases import MARKERS
from hfv.rules.moving.driving import hazards_on_ending
from hfv.rules.rams.impacts import Aftermath
from hfv.sequence.activation import carry_out
from hfv.sequence.move import Move, Obstacle

How = Literal[
    "ram", "blocked", "between-legs", "pedestrian", "marker", "hazard", "edge", "exit", "home"
]
LEAVING: dict[str, How] = {"escaped": "exit", "withdrew": "home"}


class Meeting(Struct, frozen=True):
    name: str
    unit: int | None
    how: How


class DryRun(Struct):
    end: Box
    legs: list[Leg]
    meetings: list[Meeting]  # in the order met
    speed: int  # before any damage
    safe_speed: int | None = None  # the lowest limit of its hazards
    steps_over: tuple[str, ...] = ()  # the names of low things


def dry_run(field: Field, unit: Unit, order: Order) -> DryRun:
    """The order must be well formed, but need not be legal."""
    field.ump.dice = _QuietDice()
    run = DryRun(field.board.boxes[unit.id], [], [], unit.speed)
    surface, before = DrySurface(field, run), len(field.ump.events)
    fates = {edge: field.fate_beyond(unit, edge) for edge in get_args(Edge)}  # while it is unhurt
    if order.action != "concede":
        carry_out(surface, surface.measure(unit).unit, order)
    events = field.ump.events[before:]
    run.steps_over = tuple(each.obstacle for each in events if isinstance(each, StepsOver))
    if edge := field.board.terrain.edge_crossed(run.end.x, run.end.y):
        how = LEAVING.get(fates[edge], "edge")
        run.meetings.append(Meeting(f"the {edge} edge", None, how))
    return run


class _QuietDice(Dice):
    """A three brings no train and no critical, so the move's own hazards are all that is left."""

    def d6(self, reason: str) -> int:
        return 3


class DrySurface(BoardSurface):
    def __init__(self, field: Field, run: DryRun) -> None:
        super().__init__(field)
        self.run = run

    def new_move(self, unit: Unit, order: Order | None = None) -> Move:
        return DryMove(self, unit, order)

    def deploy(self, unit: Unit, order: Order) -> None:
        self.run.end = deployed(self.field, unit, order)

    def action_after_move(self, unit: Unit, order: Order, eventful: bool) -> Order | str:
        return "only the move is tried"

    def legs_on_the_way(self, pedestrian: Unit, order: Order) -> Iterable[Passage]:
        return ()

    def end_walk(self, pedestrian: Unit, order: Order) -> None:
        leg = path_of(self.field, pedestrian, order)
        self.run.legs, self.run.end = [leg], end_of(leg)


class DryMove(BoardMove):
    def __init__(self, surface: DrySurface, unit: Unit, order: Order | None) -> None:
        route = surface.choices.route(order) if order else None
        super().__init__(surface, surface.field, unit, order, route)
        self.run = surface.run
        self.run.legs = self.legs

    def _note(self, name: str, unit: Unit | None, how: How) -> None:
        self.run.meetings.append(Meeting(name, unit.id if unit else None, how))

    def is_stopped_from_beneath(self) -> bool:
        return False

    def fails_u_turn(self) -> bool:
        return False

    def put(self, rule: str, how: str, end: Box) -> None:
        # It stays in play past the table's edge, so that its speed can still be told.
        self.field.place(self.unit, rule, how, end)
        self.run.end = end

    def manoeuvre(self, order: Order, rule: str) -> None:
        assert self.route
        if blocker := self.board.blocker(self.unit, self.route):
            self._note(name_of(blocker), blocker.unit, "blocked")
        super().manoeuvre(order, rule)

    def gets_through(self, other: Unit) -> bool:
        if self.passage_with(other) is None:
            return False
        self._note(other.name, other, "between-legs")
        return True

    def hit(self, obstacle: Obstacle) -> None:
        self._note(obstacle.name, None, "ram")

    def ram(self, other: Unit) -> Aftermath:
        self._note(other.name, other, "ram")
        return "stops"

    def meet_pedestrian(self, pedestrian: Unit) -> None:
        if all(each.unit != pedestrian.id for each in self.run.meetings):
            self._note(pedestrian.name, pedestrian, "pedestrian")

    def enter_marker(self, marker: Marker) -> None:
        known = marker.face_up or marker.side == self.unit.side
        self._note(MARKERS[marker.kind] if known else "a face-down marker", None, "marker")

    def enter_piece(self, piece: Piece) -> None:
        self._note(piece.name, None, "hazard")

    def markers_entered(self) -> list[str]:
        # The speed has been changed by now, and nothing has yet done damage.
        self.run.speed = 0 if self.backwards else self.unit.speed
        return super().markers_entered()

    def end(self, change: int | None, hazards: tuple[Hazard, ...]) -> None:
        met = hazards_on_ending(self.ump, self.unit, self, change, straight=not hazards)
        self.run.safe_speed = min((each.limit for each in (*hazards, *met)), default=None)
