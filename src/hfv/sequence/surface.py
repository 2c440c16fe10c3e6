"""What the sequence of play needs from whatever the battle is fought on."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from hfv.model.equipment import Armament, Cargo
from hfv.model.facts import Shot
from hfv.model.goals import Result, Victory, Zone
from hfv.model.orders import Order
from hfv.model.state import Passage, SequenceState
from hfv.model.unit import Unit
from hfv.rules.rams.impacts import Impact
from hfv.rules.umpire import Umpire

if TYPE_CHECKING:
    from hfv.sequence.move import Move


@mypyc_attr(allow_interpreted_subclasses=True)
class Surface:
    """The board measures each answer. The companion asks a player.

    A surface moves models and markers. It rolls no dice, and decides nothing about what comes next.
    """

    def __init__(
        self,
        ump: Umpire,
        state: SequenceState,
        victory: Victory,
        fighters: list[Unit],
        vehicles: list[Unit],
        pedestrians: list[Unit],
    ) -> None:
        self.ump = ump
        self.state = state
        self.victory = victory
        self.fighters = fighters  # vehicles and then pedestrians, on the table or not
        self.vehicles = vehicles  # those that have left the table may stay listed, at 0 mph
        self.pedestrians = pedestrians
        self.settled = 0  # how many of the umpire's events have been followed up

    # The turn.

    def tie_umpire(self) -> Umpire:
        """Ties in the order of play roll themselves, even while players roll all else."""
        raise NotImplementedError

    def leads(self, tied: list[Unit]) -> list[int]:
        """How far ahead each is; all the same if they head different ways."""
        raise NotImplementedError

    def ground_under(self, unit: Unit) -> str:
        raise NotImplementedError

    def bring_on(self, unit: Unit, edge: str) -> bool:
        """Put a reinforcement on its edge. Returns whether there was room."""
        raise NotImplementedError

    def is_inside(self, unit: Unit, zone: Zone) -> bool:
        raise NotImplementedError

    def is_over(self) -> bool:
        raise NotImplementedError

    def record_result(self, result: Result) -> None:
        raise NotImplementedError

    # Orders.

    def has_a_choice(self, unit: Unit) -> bool:
        """Whether a unit that can act is worth asking for an order."""
        raise NotImplementedError

    def deploy(self, unit: Unit, order: Order) -> None:
        raise NotImplementedError

    def count_activation(self) -> None:
        """An order has been given, or a compulsory move is to be made."""

    def is_way_clear(self, unit: Unit, order: Order) -> bool:
        """Whether a move from rest would meet nothing, as things stand when it is declared."""
        raise NotImplementedError

    def is_spoilt(self, unit: Unit, order: Order, was_clear: bool) -> bool:
        """Whether others have got in the way of a declared move."""
        raise NotImplementedError

    def new_move(self, unit: Unit, order: Order | None = None) -> "Move":
        """With no order, it is a move that nobody chose."""
        raise NotImplementedError

    def action_after_move(self, unit: Unit, order: Order, eventful: bool) -> Order | str:
        """The order with its target, mount and so on, or why it can no longer be carried out.

        `eventful` says whether anything but a plain move has happened since it was given.
        """
        raise NotImplementedError

    # Actions.

    def volley(self, unit: Unit, order: Order, target: Unit) -> list[tuple[int, Shot]] | str:
        """The weapons that bear, by index, each with its shot; or why none does."""
        raise NotImplementedError

    def facing_kicked(self, unit: Unit, target: Unit) -> str:
        raise NotImplementedError

    def is_tail_gated(self, unit: Unit) -> bool:
        raise NotImplementedError

    def put_marker(self, unit: Unit, kind: str, tail_gated: bool) -> None:
        raise NotImplementedError

    def take_item(self, item: int) -> Armament | Cargo:
        raise NotImplementedError

    def put_item(self, hfv: Unit, thing: Armament | Cargo) -> None:
        raise NotImplementedError

    # Walking, and going between legs.

    def legs_on_the_way(self, pedestrian: Unit, order: Order) -> Iterable[Passage]:
        """In the order that a walk meets them."""
        raise NotImplementedError

    def end_walk(self, pedestrian: Unit, order: Order) -> None:
        raise NotImplementedError

    def walks_along(self, passage: Passage, order: Order) -> bool:
        """Whether a walk that has ended beneath an HFV went the way that the HFV faces."""
        raise NotImplementedError

    def is_beneath(self, passage: Passage) -> bool:
        """For a passage whose two units are both on the table."""
        raise NotImplementedError

    def put_back(self, passage: Passage) -> None:
        """Put a bike just outside the edge that it came in by."""
        raise NotImplementedError

    def point_the_same_way(self, passage: Passage) -> bool:
        raise NotImplementedError

    def impact_when_put_back(self, passage: Passage, rammer: Unit, target: Unit) -> Impact:
        raise NotImplementedError
