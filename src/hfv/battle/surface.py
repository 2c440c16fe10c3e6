"""The board as a `Surface`: it measures whatever the sequence of play asks."""

from collections.abc import Iterable

from msgspec.structs import replace
from mypy_extensions import mypyc_attr

from hfv.battle import passages, placing, walking
from hfv.battle.choices import Choices
from hfv.battle.field import Field
from hfv.battle.legal_orders import has_a_choice
from hfv.battle.move import BoardMove
from hfv.board.geometry import TOUCH, degrees_apart, face_towards, is_within, offset
from hfv.board.routes import behind, end_of
from hfv.model.equipment import Armament, Cargo
from hfv.model.events import NOBODY
from hfv.model.facts import Shot
from hfv.model.goals import Result, Zone
from hfv.model.orders import Order
from hfv.model.state import Marker, Passage
from hfv.model.unit import Unit
from hfv.rules.rams.impacts import Impact
from hfv.rules.umpire import Umpire
from hfv.sequence import agenda
from hfv.sequence.move import Move
from hfv.sequence.orders import STARTS, weapon_on
from hfv.sequence.surface import Surface


@mypyc_attr(allow_interpreted_subclasses=True)
class BoardSurface(Surface):
    def __init__(self, field: Field) -> None:
        board, victory = field.board, field.scenario.victory
        super().__init__(
            field.ump, field.state, victory, board.fighters, board.vehicles, board.pedestrians
        )
        self.field = field
        self.board = board
        self._choices: Choices | None = None

    def measure(self, unit: Unit) -> Choices:
        """Before a unit's order, which then uses the same measurements."""
        choices = self._choices = Choices(self.field, unit)
        return choices

    @property
    def choices(self) -> Choices:
        """Of the unit that was last measured."""
        assert self._choices is not None
        return self._choices

    def play(self, order: Order | None) -> Choices | None:
        """Start a new list of events, give the awaited order if there is one, and play on."""
        self.ump.events, self.settled = [], 0
        if order is not None:
            agenda.give_order(self, self.choices.unit, order)
        return self.play_on()

    def play_on(self) -> Choices | None:
        """Until an order is needed, or the end. Returns the choices of the unit that needs it."""
        state = self.field.state
        while state.result is None:
            if agenda.take_step(self) is not None:
                return self._choices
        return None

    # The turn.

    def tie_umpire(self) -> Umpire:
        return self.field.tie_umpire()

    def leads(self, tied: list[Unit]) -> list[int]:
        boxes = [self.board.boxes[unit.id] for unit in tied]
        if any(degrees_apart(box.heading, boxes[0].heading) >= 45 for box in boxes):
            return [0] * len(tied)
        return [round(offset(boxes[0], box.x, box.y)[0] / (10 * TOUCH)) for box in boxes]

    def ground_under(self, unit: Unit) -> str:
        return self.board.ground_under(unit)

    def bring_on(self, unit: Unit, edge: str) -> bool:
        box = placing.way_on(self.field, unit, edge)
        if box is not None:
            self.board.put(unit, box)
        return box is not None

    def is_inside(self, unit: Unit, zone: Zone) -> bool:
        return is_within(self.board.boxes[unit.id], zone.x, zone.y, zone.radius)

    def is_over(self) -> bool:
        return self.field.state.result is not None

    def record_result(self, result: Result) -> None:
        self.field.state.result = result

    # Orders.

    def has_a_choice(self, unit: Unit) -> bool:
        return has_a_choice(self.measure(unit))

    def deploy(self, unit: Unit, order: Order) -> None:
        self.field.place(unit, "deployment", "deploys", placing.deployed(self.field, unit, order))

    def count_activation(self) -> None:
        self.field.state.activations += 1

    def is_way_clear(self, unit: Unit, order: Order) -> bool:
        straight = order.action in STARTS and not order.manoeuvre
        return not straight or self.choices.start_contact(order) is None

    def is_spoilt(self, unit: Unit, order: Order, was_clear: bool) -> bool:
        if self.measure(unit).why_not(order):
            return True
        return was_clear and not self.is_way_clear(unit, order)

    def new_move(self, unit: Unit, order: Order | None = None) -> Move:
        route = None if order is None else self.choices.route(order)
        return BoardMove(self, self.field, unit, order, route)

    def action_after_move(self, unit: Unit, order: Order, eventful: bool) -> Order | str:
        if not eventful:
            return order
        self.choices.forget_gunnery()
        action = order
        if order.action == "walk":
            action = Order("shoot", mount=order.mount, target=order.target, aim=order.aim)
        return self.choices.why_not_from(self.board.boxes[unit.id], action) or order

    # Actions.

    def volley(self, unit: Unit, order: Order, target: Unit) -> list[tuple[int, Shot]] | str:
        index = weapon_on(unit, order.mount)
        assert index is not None
        return self.choices.gunnery(self.board.boxes[unit.id]).volley(index, target, order.aim)

    def facing_kicked(self, unit: Unit, target: Unit) -> str:
        return face_towards(self.board.boxes[target.id], self.board.boxes[unit.id])

    def _tail_gater(self, unit: Unit) -> int:
        board = self.board
        for other in board.overlapping(unit, behind(board.boxes[unit.id]), board.vehicles):
            if not other.wrecked:
                return other.id
        return NOBODY

    def is_tail_gated(self, unit: Unit) -> bool:
        return self._tail_gater(unit) != NOBODY

    def put_marker(self, unit: Unit, kind: str, tail_gated: bool) -> None:
        field, box = self.field, behind(self.board.boxes[unit.id])
        under = self._tail_gater(unit) if tail_gated else NOBODY
        field.state.markers += (
            Marker(field.new_id(), kind, box, unit.side, kind == "smoke", under),
        )

    def take_item(self, item: int) -> Armament | Cargo:
        state = self.field.state
        taken = next(each for each in state.items if each.id == item)
        state.items = tuple(each for each in state.items if each is not taken)
        return taken.thing

    def put_item(self, hfv: Unit, thing: Armament | Cargo) -> None:
        self.board.drop(hfv, thing)

    # Walking, and going between legs.

    def legs_on_the_way(self, pedestrian: Unit, order: Order) -> Iterable[Passage]:
        return walking.legs_on_the_way(self.field, pedestrian, order)

    def end_walk(self, pedestrian: Unit, order: Order) -> None:
        end = end_of(walking.path_of(self.field, pedestrian, order))
        self.field.move(pedestrian, "pedestrian-phase", "walks", end)

    def walks_along(self, passage: Passage, order: Order) -> bool:
        heading = self.board.boxes[passage.hfv].heading
        return order.cm > 0 and degrees_apart(order.degrees, heading) < 90

    def is_beneath(self, passage: Passage) -> bool:
        return passages.is_beneath(self.field, passage)

    def put_back(self, passage: Passage) -> None:
        passages.put_back(self.field, passage)

    def point_the_same_way(self, passage: Passage) -> bool:
        boxes = self.board.boxes
        return degrees_apart(boxes[passage.unit].heading, boxes[passage.hfv].heading) < 45

    def impact_when_put_back(self, passage: Passage, rammer: Unit, target: Unit) -> Impact:
        box = self.board.boxes[rammer.id]
        return replace(self.board.impact(box, box.heading, target), glancing=False)
