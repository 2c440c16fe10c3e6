"""A stored battle at one version, and who may do what in it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal

from msgspec import MsgspecError, Struct
from msgspec.structs import replace

from hfv.battle import saves
from hfv.battle.battle import Battle
from hfv.battle.internals import resume, state_of
from hfv.battle.scenario import Scenario
from hfv.dice.scripted import DieNeeded
from hfv.errors import BadInput, IllegalOrder
from hfv.model.state import State
from hfv.storage.battles import Notice, NoticeKind, Pending, Record, Seat, Step
from hfv.web.battles.score import Score, score_at

HERE = "here"
REMOTE = "remote"
PEOPLE = (HERE, REMOTE)
SCORES_KEPT = 48


class Viewer(Struct, frozen=True):
    role: Literal["owner", "seat", "spectator"]
    sides: list[str]  # those that it gives orders for
    side: str | None  # whose secrets it sees

    def told_as(self, cover: bool) -> str | None:
        """With `cover`, a page that several sides share is told nobody's secrets."""
        return None if cover and len(self.sides) > 1 else self.side


@lru_cache(maxsize=32)
def read_opening(opening: bytes) -> tuple[Scenario, int]:
    return saves.decode(opening, "the stored battle")[:2]


@contextmanager
def reading_steps() -> Iterator[None]:
    """An imported save is known to start and end soundly, but not to be sound in between."""
    try:
        yield
    except (ValueError, MsgspecError, TypeError, AttributeError, LookupError) as error:
        raise BadInput("the save is damaged part of the way through") from error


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
    # After each of the latest steps, by the version that it made, for pages to act them out.
    scores: dict[int, Score] = field(default_factory=dict)

    def battle(self) -> Battle:
        return resume(self.scenario, self.seed, self.state)

    def with_score_noted(self) -> "Match":
        now = self.record.version, score_at(self.scenario, self.state)
        scores = dict([*self.scores.items(), now][-SCORES_KEPT:])
        return Match(self.record, self.opening, self.scenario, self.seed, self.state, scores)

    @cached_property
    def _halfway(self) -> tuple[DieNeeded | None, State]:
        if pending := self.record.progress.pending:
            battle = self.battle()
            # A battle that runs out of dice goes back to a copy, and leaves this one as it got.
            reached = state_of(battle)
            # If the rules have been corrected since, the order is given afresh.
            with suppress(BadInput, IllegalOrder):
                if need := attempt(battle, pending, typed=True):
                    return need, reached
        return None, self.state

    @property
    def awaited(self) -> DieNeeded | None:
        return self._halfway[0]

    @property
    def reached(self) -> State:
        """As far as the players have seen, which is into an order while a die is awaited."""
        return self._halfway[1]

    @property
    def side_to_act(self) -> str | None:
        return self.record.progress.side_to_act

    @property
    def player_to_act(self) -> str | None:
        return self.record.progress.players.get(self.side_to_act or "")

    @property
    def bot_to_act(self) -> str | None:
        held_up = self.awaited or self.record.progress.undo_request
        return None if self.player_to_act in PEOPLE or held_up else self.player_to_act

    @property
    def unit_to_plan_for(self) -> int | None:
        """The one to act, if it is a person's. No plan deploys a unit."""
        in_play = self.player_to_act in PEOPLE and self.state.turn > 0
        return self.state.agenda[-1].unit if in_play else None

    def notice(self, kind: NoticeKind, text: str) -> Notice:
        """For the change that is about to be made."""
        return Notice(kind, text, self.record.version + 1)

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

    def other_people(self, viewer: Viewer) -> list[str]:
        """The sides that people play at other pages."""
        players = self.record.progress.players
        return [side for side in players if players[side] in PEOPLE and side not in viewer.sides]

    def rolls_for(self, viewer: Viewer, side: str | None) -> bool:
        """Whoever gave the order types its dice. Any player may roll for a bot, or the opening."""
        if self.record.progress.players.get(side or "") in PEOPLE:
            return side in viewer.sides
        return viewer.role != "spectator"

    def may_roll(self, viewer: Viewer) -> bool:
        return self.rolls_for(viewer, self.side_to_act)

    def has_secrets_from(self, side: str | None) -> bool:
        """Whether there may be any. The answer itself rests on nothing hidden."""
        markers, units = self.state.markers, self.state.units
        return any(not each.face_up and each.side != side for each in markers) or any(
            each.weapon.lays for unit in units if unit.side != side for each in unit.weapons
        )

    def with_markers_disowned(self) -> "Match":
        """To forecast in, so that even the mover's own face-down markers are unknown."""
        state = self.state.copy()
        state.markers = tuple(replace(marker, side="") for marker in state.markers)
        return Match(self.record, self.opening, self.scenario, self.seed, state)

    def may_save(self, viewer: Viewer) -> bool:
        """A save holds the seed and every secret."""
        return viewer.role == "owner" or self.state.result is not None
