"""The score: how each side stands with its goal. It holds no secrets."""

from typing import Literal

from msgspec import Struct

from hfv.battle.scenario import Scenario
from hfv.model.goals import LEAVING, Goal, GoalKind, Result, SecondAim
from hfv.model.state import SequenceState, State
from hfv.narration.goals import tell_aim, tell_goal
from hfv.rules import goals


class AimView(Struct, frozen=True):
    text: str
    status: Literal["open", "met", "failed"]


class SideScore(Struct, frozen=True):
    side: str
    allies: tuple[str, ...]
    goal: GoalKind
    goal_text: str
    done: int
    needed: int  # 0 where there is no set number of points
    progress_text: str  # such as "3 of 8 points"
    aims: tuple[AimView, ...]
    beaten: bool  # it has conceded, or is running
    runs_at: int  # per cent of its cost; 0 if it never runs
    share_lost: int  # the same, for a side that may run


def score_of(scenario: Scenario, state: State) -> list[SideScore]:
    return score_with(scenario, state, state.result)


def score_with(scenario: Scenario, state: SequenceState, result: Result | None) -> list[SideScore]:
    """On the board or off it."""
    return [_side_score(goal, scenario, state, result) for goal in scenario.victory.goals]


def _side_score(
    goal: Goal, scenario: Scenario, state: SequenceState, result: Result | None
) -> SideScore:
    done, needed, what = _progress(goal, scenario, state, result)
    return SideScore(
        goal.side,
        goal.allies,
        goal.to,
        tell_goal(goal, scenario.victory, state.units, goal.exit),
        done,
        needed,
        f"{done} of {needed} {what}" if needed else f"{done} {what}",
        tuple(
            AimView(tell_aim(aim, state.units), _status(aim, goal, state, result))
            for aim in goal.aims
        ),
        goal.side in state.beaten,
        goal.runs_at,
        goals.share_lost(goal, state),
    )


def _progress(
    goal: Goal, scenario: Scenario, state: SequenceState, result: Result | None
) -> tuple[int, int, str]:
    victory = scenario.victory
    enemies = [each for each in victory.goals if not goal.is_with(each.side)]
    if goal.to in LEAVING:
        return goals.escaped(goal, state), goal.escapes, "away"
    if goal.to == "hold":
        return goals.points_of(goal, victory, state), victory.points_to_win, "points"
    if goal.to == "destroy":
        structures = [state.units[id] for id in goal.structures]
        full = sum(each.design.points for each in structures)
        return full - sum(0 if each.gone else each.points for each in structures), full, "damage"
    if goal.to == "stop":
        leavers = [each for each in enemies if each.to in LEAVING]
        needed = sum(_to_stop(each, scenario.start) for each in leavers)
        return needed - sum(_to_stop(each, state) for each in leavers), needed, "stopped"
    if goal.to in ("guard", "survive"):
        at_limit = result is not None and result.reason == "turn-limit"
        return max(0, state.turn - (not at_limit)), victory.turn_limit, "turns"
    theirs = [unit for unit in state.units if unit.side and not goal.is_with(unit.side)]
    out = [unit for unit in theirs if not goals.can_fight(unit) and unit.gone != "escaped"]
    return len(out), len(theirs), "out"


def _to_stop(leaver: Goal, state: SequenceState) -> int:
    """How many more of its units must be lost for its goal to be out of reach."""
    hopes = goals.escaped(leaver, state) + goals.may_yet_escape(leaver, state)
    return max(0, hopes - leaver.escapes + 1)


def _status(
    aim: SecondAim, goal: Goal, state: SequenceState, result: Result | None
) -> Literal["open", "met", "failed"]:
    holds = goals.aim_holds(aim, goal, state, result)
    if result is not None:
        return "met" if holds else "failed"
    if aim.kind == "take-out":
        got_away = state.units[aim.target].gone in ("escaped", "withdrew")
        return "met" if holds else "failed" if got_away else "open"
    if aim.kind == "win-by":
        return "open" if state.turn <= aim.turn else "failed"
    return "open" if holds else "failed"
