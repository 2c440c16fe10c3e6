"""A stored battle at one version, and who may do what in it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from msgspec import MsgspecError, Struct

from hfv.battle import saves
from hfv.battle.battle import Battle
from hfv.battle.internals import resume
from hfv.battle.scenario import Scenario
from hfv.dice.scripted import DieNeeded
from hfv.errors import BadInput, IllegalOrder
from hfv.model.state import State
from hfv.storage.battles import Pending, Record, Seat, Step

HERE = "here"
REMOTE = "remote"
PEOPLE = (HERE, REMOTE)


class Viewer(Struct, frozen=True):
    role: Literal["owner", "seat", "spectator"]
    sides: list[str]  # those that it gives orders for
    side: str | None  # whose secrets it sees


@lru_cache(maxsize=32)
def read_opening(opening: bytes) -> tuple[Scenario, int]:
    return saves.decode(opening, "the stored battle")[:2]


@contextmanager
def reading_steps() -> Iterator[None]:
    """An imported save is known to start and end soundly, but not to be sound in between."""
    try:
        yield
    except (ValueError, MsgspecError, TypeError, AttributeError, LookupError) as error:
        raise BadInput(f"the save is damaged part of the way through: {error}") from None


def state_after(scenario: Scenario, steps: Sequence[Step]) -> State:
    with reading_steps():
        return saves.state_after(scenario, [step.entry for step in steps])


def attempt(battle: Battle, pending: Pending, typed: bool) -> DieNeeded | None:
    """Play an order, or the opening. If another die must be typed, the battle is unchanged."""
    faces = pending.faces if typed else None
    try:
        if pending.order is None:
            battle.begin(faces)
        else:
            battle.apply(pending.order, faces)
    except DieNeeded as need:
        return need.with_traceback(None)
    return None


@dataclass(frozen=True)
class Match:
    """Never changed, so any thread may read it. A change makes a new one."""

    record: Record
    opening: bytes
    scenario: Scenario
    seed: int
    state: State

    def battle(self) -> Battle:
        return resume(self.scenario, self.seed, self.state)

    @cached_property
    def awaited(self) -> DieNeeded | None:
        pending = self.record.progress.pending
        try:
            return attempt(self.battle(), pending, typed=True) if pending else None
        except (BadInput, IllegalOrder):
            return None  # the rules have been corrected since, so the order is given afresh

    @property
    def side_to_act(self) -> str | None:
        return self.record.progress.side_to_act

    @property
    def player_to_act(self) -> str | None:
        return self.record.progress.players.get(self.side_to_act or "")

    @property
    def bot_to_act(self) -> str | None:
        return None if self.player_to_act in PEOPLE or self.awaited else self.player_to_act

    def viewer(self, seat: Seat | None) -> Viewer:
        """A seat is only a spectator's while its side is played here, or by a bot."""
        players = self.record.progress.players
        if seat is None:
            sides = [side for side, player in players.items() if player == HERE]
            if len(sides) == 1:
                return Viewer("owner", sides, sides[0])
            return Viewer("owner", sides, self.side_to_act if self.side_to_act in sides else None)
        if seat.side is not None and players[seat.side] == REMOTE:
            return Viewer("seat", [seat.side], seat.side)
        return Viewer("spectator", [], None)

    def may_roll(self, viewer: Viewer) -> bool:
        """Whoever gave the order types its dice. Any player may roll for a bot, or the opening."""
        if self.player_to_act in PEOPLE:
            return self.side_to_act in viewer.sides
        return viewer.role != "spectator"

    def may_save(self, viewer: Viewer) -> bool:
        """A save holds the seed and every secret."""
        return viewer.role == "owner" or self.state.result is not None
