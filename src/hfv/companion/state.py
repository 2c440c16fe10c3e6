"""All that the companion keeps between two steps, and its stored form."""

from copy import copy
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from hfv.battle import snapshot
from hfv.battle.plan import GroundKind
from hfv.battle.snapshot import Data
from hfv.catalogue.rulebook import Rulebook
from hfv.model.equipment import Armament, Cargo
from hfv.model.goals import Reason
from hfv.model.state import SequenceState

EndedBy = Reason | Literal["declared"]


class TableState(SequenceState, kw_only=True):
    grounds: list[GroundKind]  # what each unit stands on
    items: tuple[Armament | Cargo, ...] = ()  # lying on the table
    face_down: tuple[int, ...] = ()  # the scenario's markers that nobody has met yet, by id
    result: str = ""  # in words; empty until the battle is over
    winners: tuple[str, ...] = ()  # a side and its allies; none in a draw
    ended_by: EndedBy | Literal[""] = ""

    def end(self, result: str, winners: tuple[str, ...], ended_by: EndedBy) -> None:
        self.result, self.winners, self.ended_by = result, winners, ended_by

    def reopen(self) -> None:
        self.result, self.winners, self.ended_by = "", (), ""

    def copy(self) -> "TableState":
        units = [copy(unit) for unit in self.units]
        return replace(self, units=units, grounds=self.grounds[:], agenda=self.agenda[:])


def state_data(state: TableState) -> Data:
    rest: Data = msgspec.json.decode(msgspec.json.encode(replace(state, units=[], items=())))
    return rest | {
        "units": {str(unit.id): snapshot.unit_data(unit) for unit in state.units},
        "items": [snapshot.stored_thing(thing) for thing in state.items],
    }


def state_from(data: Data, book: Rulebook) -> TableState:
    state = msgspec.convert(data | {"units": [], "items": []}, TableState)
    units = data["units"]
    state.units = [snapshot.unit_from(units[id], book) for id in sorted(units, key=int)]
    state.items = tuple(
        snapshot.armament_from(thing, book) if "weapon" in thing else msgspec.convert(thing, Cargo)
        for thing in data["items"]
    )
    return state


def patch_between(old: Data, new: Data) -> Data:
    """The merge patch that `snapshot.apply_changes` needs to turn `old` into `new`."""
    patch: dict[str, Any] = snapshot.difference(old, new)
    for key, value in patch.items():
        if isinstance(value, dict) and key in old:
            patch[key] = patch_between(old[key], value)
    return patch
