"""The whole of a battle at one moment."""

from copy import copy
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hfv.model.box import Box
from hfv.model.equipment import Armament, Cargo
from hfv.model.events import NOBODY
from hfv.model.goals import Result
from hfv.model.orders import Order
from hfv.model.unit import Unit


class Marker(Struct, frozen=True):
    """A passive or a dummy on the table."""

    id: int
    kind: str
    box: Box
    side: str
    face_up: bool
    under: int = NOBODY  # the tail-gater that it will hit after its next move


class Item(Struct, frozen=True):
    """Cargo or a dropped weapon, lying on the table."""

    id: int
    thing: Armament | Cargo
    box: Box


class Passage(Struct, frozen=True):
    """A bike or pedestrian going between an HFV's legs."""

    unit: int
    hfv: int
    by_front: bool  # the edge of the HFV that it came in by
    same_way: bool  # as the rolls count it: a stationary bike is oncoming
    rolled_turn: int = 0
    # What players have said. The board measures these afresh, and leaves them unset.
    parallel: bool = False  # they point the same way
    beneath: bool = True  # one that is through is remembered while its roll is good


class Step(Struct, frozen=True, gc=False):
    """One entry on the agenda."""

    do: Literal[
        "deploy",
        "start-turn",
        "start-phase",
        "act",
        "declared",
        "move-off",
        "complete-move",
        "end-phase",
    ]
    unit: int = NOBODY
    order: Order | None = None  # a move-off that has been declared and waits its turn
    clear: bool = False  # whether its way was clear when it was declared
    distance: int = 0  # what a shunt left of the rammer's move


class SequenceState(Struct, kw_only=True):
    """What the sequence of play works on, with or without a board."""

    units: list[Unit]  # in order of id; breakable objects come last
    passages: tuple[Passage, ...] = ()
    agenda: list[Step]  # the next step is the last
    turn: int = 0
    phase: int = 0
    dice_rolled: int = 0  # from the seed
    scores: tuple[int, ...] = ()  # for each side; empty until one scores
    beaten: tuple[str, ...] = ()  # the sides that have conceded, or are running
    have_fallen: tuple[int, ...] = ()  # the HFVs that have been down at some time


class State(SequenceState, kw_only=True):
    boxes: list[Box]  # where each unit stands
    markers: tuple[Marker, ...] = ()
    items: tuple[Item, ...] = ()
    next_id: int = 0  # for markers and items
    activations: int = 0
    result: Result | None = None

    def copy(self) -> "State":
        units = [copy(unit) for unit in self.units]
        return replace(self, units=units, boxes=self.boxes[:], agenda=self.agenda[:])
