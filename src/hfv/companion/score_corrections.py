"""The referee's word on how the battle stands: points, who is beaten, and the result."""

from collections.abc import Iterator
from typing import Final

from hfv.companion.prompts import Choice
from hfv.companion.surface import TableSurface
from hfv.companion.tabletop import Tabletop
from hfv.model.goals import Goal
from hfv.narration.goals import listed
from hfv.rules.goals import can_fight
from hfv.sequence import aftermath

MOST_POINTS: Final = 9999


def score_choices(ump: Tabletop, group: str) -> Iterator[Choice]:
    if _holders(ump):
        yield Choice("score", "Points for areas", group=group)
    if ump.state.beaten:
        yield Choice("fights-on", "A beaten side fights on", group=group)
    if not ump.state.result:
        yield Choice("concede", "A side concedes", group=group)
    yield Choice("result", "The result", group=group)


def _holders(ump: Tabletop) -> list[Goal]:
    return [goal for goal in ump.victory.goals if goal.to == "hold"]


def _ask_side(ump: Tabletop, text: str, goals: list[Goal]) -> int:
    """Its place among all the sides."""
    choices = [Choice(str(ump.victory.goals.index(goal)), goal.side) for goal in goals]
    return int(ump.ask(None, text, choices))


def set_score(ump: Tabletop) -> None:
    state, goals = ump.state, ump.victory.goals
    place = _ask_side(ump, "Whose points?", _holders(ump))
    side, scores = goals[place].side, list(state.scores) or [0] * len(goals)
    now = scores[place]
    near = range(now - 4, now + 5)
    scores[place] = ump.ask_number(None, f"Points of {side} (now {now})", 0, MOST_POINTS, near)
    state.scores = tuple(scores)
    ump.log_correction(None, f"points of {side}, {now} to {scores[place]}")
    state.reopen()


def concede(ump: Tabletop) -> None:
    sides = {unit.side for unit in ump.state.units if can_fight(unit)}
    place = _ask_side(
        ump, "Which side concedes?", [g for g in ump.victory.goals if g.side in sides]
    )
    aftermath.concede(TableSurface(ump), ump.victory.goals[place].side)


def fight_on(ump: Tabletop) -> None:
    """One that has still lost enough to run will run again."""
    state = ump.state
    beaten = [goal for goal in ump.victory.goals if goal.side in state.beaten]
    side = ump.victory.goals[_ask_side(ump, "Which side fights on?", beaten)].side
    state.beaten = tuple(each for each in state.beaten if each != side)
    ump.log_correction(None, f"not beaten after all: {side}")
    state.reopen()


def declare_result(ump: Tabletop) -> None:
    state, goals = ump.state, ump.victory.goals
    teams = [tuple(other.side for other in goals if goal.is_with(other.side)) for goal in goals]
    winners = [*dict.fromkeys(teams), ()]
    results = [f"Victory for {listed(team)}" if team else "A draw" for team in winners]
    choices = [Choice(str(number), result) for number, result in enumerate(results)]
    if state.result:
        choices.append(Choice("none", "No result yet"))
    answer = ump.ask(None, "How does the battle end?", choices)
    if answer == "none":
        state.reopen()
    else:
        state.end(results[int(answer)], winners[int(answer)], "declared")
    ump.log_correction(None, state.result or "no result yet")
