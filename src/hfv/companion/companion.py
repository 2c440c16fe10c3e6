"""The companion: a battle that always stands at one question."""

import secrets
from collections.abc import Sequence
from typing import Any, Final

import msgspec

from hfv.battle import snapshot
from hfv.battle.plan import Plan
from hfv.battle.scenario import Scenario
from hfv.battle.scoreboard import SideScore, score_with
from hfv.catalogue.rulebook import Rulebook, stored_rulebook, with_options
from hfv.companion import corrections, flow, record
from hfv.companion.migrations import name_the_winners, upgraded
from hfv.companion.muster import Muster, first_state, first_state_of
from hfv.companion.prompts import REFEREE, Prompt, Unanswered
from hfv.companion.record import Entry, Record, StoredScenario, Undone
from hfv.companion.state import TableState, patch_between, state_data, state_from
from hfv.companion.tabletop import Tabletop
from hfv.companion.taken_back import tell_answer, tell_step
from hfv.errors import IllegalOrder, unknown
from hfv.model.goals import Result
from hfv.narration.log import LogEntry

MAX_STEPS: Final = 5000
MAX_ANSWERS: Final = 1000  # in one step


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


class Companion:
    """Each answer runs the step in hand again from its start, so no step is ever half done."""

    def __init__(self, stored: Record) -> None:
        self.record = stored = upgraded(stored)
        self.book = stored_rulebook(stored.rules)
        self.scenario: Scenario | None = None
        if stored.scenario:
            plan = msgspec.convert(stored.scenario.plan, Plan)
            start = snapshot.restore(stored.scenario.start, self.book)
            self.scenario = Scenario(plan, self.book, stored.name, start)
        self.state = self._stored_state()

    def _stored_state(self) -> TableState:
        state = state_from(self.record.state, self.book)
        name_the_winners(state)
        return state

    @classmethod
    def start(cls, muster: Muster, book: Rulebook, seed: int | None = None) -> "Companion":
        book = with_options(book, muster.options)
        return cls.from_state(muster.name, first_state(muster, book), book, seed)

    @classmethod
    def from_scenario(
        cls, scenario: Scenario, name: str | None = None, seed: int | None = None
    ) -> "Companion":
        stored = StoredScenario(_plain(scenario.plan), snapshot.changes(None, scenario.start))
        state = first_state_of(scenario)
        return cls.from_state(name or scenario.name, state, scenario.book, seed, stored)

    @classmethod
    def from_state(
        cls,
        name: str,
        state: TableState,
        book: Rulebook,
        seed: int | None = None,
        scenario: StoredScenario | None = None,
    ) -> "Companion":
        companion = cls(
            Record(
                format=record.FORMAT,
                name=name,
                seed=str(secrets.randbits(128) if seed is None else seed),
                rules=_plain(book),
                scenario=scenario,
                state=state_data(state),
                entries=[],
                answers=[],
                prompt=Prompt(kind="over", text=""),
            )
        )
        companion._play([])
        return companion

    @classmethod
    def from_bytes(cls, content: bytes) -> "Companion":
        return cls(record.decode(content))

    def to_bytes(self) -> bytes:
        return msgspec.json.encode(self.record)

    @property
    def prompt(self) -> Prompt:
        return self.record.prompt

    @property
    def events(self) -> list[LogEntry]:
        """The log of finished steps, secrets included."""
        return [event for entry in self.record.entries for event in entry.events]

    @property
    def result(self) -> Result | None:
        """None until the battle is over. A declared result counts as the losers' concession."""
        state = self.state
        if not state.ended_by:
            return None
        reason = "concession" if state.ended_by == "declared" else state.ended_by
        return Result(next(iter(state.winners), None), reason, state.winners[1:])

    @property
    def score(self) -> list[SideScore]:
        """How each side stands with its goal. There is none without a scenario."""
        return score_with(self.scenario, self.state, self.result) if self.scenario else []

    @property
    def can_undo(self) -> bool:
        return bool(self.record.answers) or any(entry.answers for entry in self.record.entries)

    def say(self, typed: str) -> None:
        """Answer the prompt. Between two steps, "referee" starts a correction."""
        self._answer(typed.strip().casefold())
        self.record.undone = []

    def _answer(self, answer: str) -> None:
        so_far = self.record.answers
        steps = self.record.earlier + len(self.record.entries)
        if steps >= MAX_STEPS or len(so_far) >= MAX_ANSWERS:
            raise IllegalOrder(
                f"a battle may have {MAX_STEPS:,} steps of {MAX_ANSWERS:,} taps, and no more"
            )
        if not (self.prompt.takes(answer) or (answer == REFEREE and not so_far)):
            raise IllegalOrder(self._refusal(answer))
        self._play([*so_far, answer])

    def _refusal(self, answer: str) -> str:
        prompt = self.prompt
        if answer == REFEREE:
            return "finish this step or cancel it first; then the referee can correct any figure"
        if prompt.kind == "over":
            return "the battle is over"
        if prompt.kind == "number":
            return f"it must be a whole number from {prompt.least} to {prompt.most}"
        if prompt.secret_of:
            return "that is not one of the choices"
        whys = {choice.id: choice.why_not for choice in prompt.choices}
        return whys.get(answer) or unknown("answer", answer, whys)

    def back(self) -> None:
        """Take back one answer, opening the last step again if need be."""
        *kept, last = self._take_back().answers
        self._play(kept)
        self.record.undone.append(Undone((last,), tell_answer(self.prompt, last)))

    def undo(self) -> None:
        """Cancel the step in hand, or else take back the last. The app's dice stay the same."""
        self.record.undone.append(self._take_back())
        self._play([])

    def redo(self) -> None:
        """Give again the answers that were last taken back. Any new answer forgets them all."""
        if not self.record.undone:
            raise IllegalOrder("there is nothing to redo")
        *earlier, last = self.record.undone[-1].answers
        # The last is given apart, as it was before, so that the same news is shown.
        if earlier:
            self._play([*self.record.answers, *earlier])
        self._answer(last)
        self.record.undone.pop()

    def _take_back(self) -> Undone:
        if not self.can_undo:
            raise IllegalOrder("there is nothing to undo")
        if self.record.answers:
            said, events = self.prompt.said, self.prompt.events
            return Undone(tuple(self.record.answers), tell_step(said, events))
        answers: tuple[str, ...] = ()
        while not answers:
            entry = self.record.entries.pop()
            snapshot.apply_changes(self.record.state, entry.undo)
            answers = entry.answers
        self.state = self._stored_state()
        return Undone(answers, tell_step(entry.said, entry.events))

    def _play(self, answers: Sequence[str]) -> None:
        """Run a step with these answers, and then every step that needs none."""
        state, finished = self.state, []
        waiting: list[str] = []
        while answers or not state.result:
            ump = Tabletop(state.copy(), self.book, int(self.record.seed), answers, self.scenario)
            try:
                if REFEREE in answers[:1]:
                    corrections.correct(ump)
                else:
                    flow.take_step(ump)
                flow.end_step(ump)
            except Unanswered as stop:
                prompt, waiting = stop.prompt, ump.given
                break
            finished.append(ump)
            state, answers = ump.state, []
        else:
            prompt = Prompt(kind="over", text=state.result)

        if finished:
            data = state_data(state)
            events = tuple(event for ump in finished for event in ump.told())
            said = finished[0].said if finished[0].given else []
            undo = patch_between(data, self.record.state)
            given = tuple(finished[0].given)
            shown = len(self.prompt.events) if given else 0
            self.record.entries.append(Entry(given, tuple(said), events, shown, undo))
            self.state, self.record.state = state, data
        self.record.answers, self.record.prompt = waiting, prompt
