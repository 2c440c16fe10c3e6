"""What one phone is sent. It never holds the seed."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hfv.battle.scoreboard import SideScore
from hfv.battle.view import describe
from hfv.catalogue.reading import look_up
from hfv.companion.companion import Companion
from hfv.companion.prompts import FIRST, GOES_OVER, LAST_RESORT, MOVE, SCENERY, Prompt
from hfv.companion.state import EndedBy
from hfv.model.goals import Arrival
from hfv.model.unit import Unit
from hfv.narration.log import LogEntry, as_seen_by
from hfv.rules.actions import is_due_to_move
from hfv.storage.companions import summary_of
from hfv.web.companion.step_summary import Line, news_of_a_die, news_of_a_step, points_lost
from hfv.web.record_sheet import RecordSheet, sheet_fields
from hfv.web.workshop.badge import RuleSetBadge, badge_of

EVERY_SIDE = ""
GroupStyles = dict[str, Literal["lesser", "tight"]]
GROUP_STYLES: GroupStyles = {
    FIRST: "lesser",
    LAST_RESORT: "lesser",
    SCENERY: "lesser",
    MOVE: "tight",
    GOES_OVER: "tight",
}


class Waiting(Struct):
    unit: int
    moves: bool


class LastStep(Struct):
    said: Sequence[str]
    events: Sequence[LogEntry]


class UnitSheet(RecordSheet, frozen=True):
    arrival: Arrival | None  # while it is in reserve, and may yet come on
    convoy: bool


class CompanionResult(Struct):
    winners: Sequence[str]  # a side and its allies; none in a draw
    ended_by: EndedBy


class CompanionReport(Struct):
    name: str
    version: int
    turn: int
    phase: int  # 0 while pedestrians act
    turn_ending: bool  # all have acted, and the question is about the end of the turn
    sides: Sequence[str]
    units: list[UnitSheet]  # in order of id; they have no places
    order: list[Waiting]  # of those yet to act in this phase
    prompt: Prompt
    last: LastStep
    news: list[Line]
    mid_step: bool  # some answers are in, and the record sheets do not yet show them
    can_undo: bool
    group_styles: GroupStyles  # how to draw the groups of choices that are not drawn as usual
    taken_back: str  # what a redo would bring back; empty if there is nothing to redo
    losses: str  # the points that each unit lost in the last step, in a line
    score: list[SideScore]  # empty unless it began from a scenario
    turn_limit: int | None
    result: CompanionResult | None
    rule_set: RuleSetBadge | None  # as it was when the battle began


class CompanionLog(Struct):
    events: list[LogEntry]


def side_named(companion: Companion, typed: str | None) -> str | None:
    return look_up("side", typed, summary_of(companion).sides) if typed else typed


def _seen(events: Sequence[LogEntry], side: str | None) -> list[LogEntry]:
    return list(events) if side == EVERY_SIDE else as_seen_by(events, side)


def log_of(companion: Companion, side: str | None) -> CompanionLog:
    return CompanionLog(
        _seen([*companion.events, *companion.prompt.events], side_named(companion, side))
    )


def _last_step(companion: Companion, side: str | None) -> LastStep:
    if not companion.record.entries:
        return LastStep((), ())
    entry = companion.record.entries[-1]
    return LastStep(entry.said, _seen(entry.events, side))


def _news(companion: Companion, side: str | None) -> list[Line]:
    def seen(events: Sequence[LogEntry]) -> list[LogEntry]:
        # A phone that is no side's own is passed round, and the next player reads this first.
        return as_seen_by(events, side or None)

    record, prompt = companion.record, companion.prompt
    if record.answers or not record.entries:
        return news_of_a_die(seen(prompt.events), len(seen(prompt.events[: prompt.shown])))
    entry = record.entries[-1]
    shown = len(seen(entry.events[: entry.shown]))
    return news_of_a_step(seen([*entry.events, *prompt.events]), shown, companion.state.units)


def _prompt(prompt: Prompt, side: str | None) -> Prompt:
    """A shared phone is sent a secret question, since its owner must answer it there."""
    shown = len(_seen(prompt.events[: prompt.shown], side))
    prompt = replace(prompt, events=tuple(_seen(prompt.events, side)), shown=shown)
    if side and prompt.secret_of not in (None, side):
        text = f"Waiting for a secret choice by {prompt.secret_of}"
        return replace(prompt, kind="choice", text=text, choices=())
    return prompt


def _sheet(companion: Companion, unit: Unit, side: str | None) -> UnitSheet:
    state, scenario = companion.state, companion.scenario
    seen = describe(unit, state.turn, own=side in (EVERY_SIDE, unit.side))
    arrival, convoy = None, False
    if scenario and unit.side:
        convoy = unit.id in scenario.victory.goal_of(unit.side).convoy
        if unit.gone == "reserve" and not state.result and unit.side not in state.beaten:
            arrival = next(each for each in scenario.victory.arrivals if each.unit == unit.id)
    return UnitSheet(**sheet_fields(seen, unit, companion.book), arrival=arrival, convoy=convoy)


def report_of(companion: Companion, version: int, side: str | None) -> CompanionReport:
    """`side` is whose secrets it shows: one side's, EVERY_SIDE's, or with None, nobody's."""
    state, side = companion.state, side_named(companion, side)
    prompt, undone = _prompt(companion.prompt, side), companion.record.undone
    last = _last_step(companion, side)
    order = [
        Waiting(unit.id, step.do != "act" or is_due_to_move(unit, state.phase))
        for step in reversed(state.agenda)
        if step.unit >= 0 and not (unit := state.units[step.unit]).gone
    ]
    # A question about a new turn or phase comes before the state has moved on to it.
    turn, phase = state.turn, state.phase
    if prompt.kind != "over" and state.agenda[-1].do == "start-turn":
        turn, phase = turn + 1, 0
    elif prompt.kind != "over" and state.agenda[-1].do == "start-phase":
        phase += 1
    return CompanionReport(
        companion.record.name,
        version,
        max(1, turn),
        phase,
        prompt.kind != "over" and state.agenda[-1].do == "end-phase",
        summary_of(companion).sides,
        [_sheet(companion, unit, side) for unit in state.units],
        order,
        prompt,
        last,
        _news(companion, side),
        bool(companion.record.answers),
        companion.can_undo,
        GROUP_STYLES,
        undone[-1].text if undone else "",
        points_lost(last.events),
        companion.score,
        companion.scenario.plan.turn_limit if companion.scenario else None,
        CompanionResult(state.winners, state.ended_by) if state.ended_by else None,
        badge_of(companion.book),
    )
