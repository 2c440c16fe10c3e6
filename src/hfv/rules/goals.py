"""How far each side has got with its goal and its second aims, and whether it has won."""

from collections.abc import Sequence

from hfv.model.goals import LASTING, LEAVING, Goal, Reason, Result, SecondAim, Victory
from hfv.model.state import SequenceState
from hfv.model.unit import Unit


def is_lost(unit: Unit) -> bool:
    """Out of the fight, and neither safely away nor still to come."""
    return unit.out_of_fight and unit.gone not in ("escaped", "withdrew", "reserve")


def can_fight(unit: Unit) -> bool:
    """Now, or once it has come on."""
    return not unit.out_of_fight or unit.gone == "reserve"


def is_standing(goal: Goal, state: SequenceState) -> bool:
    side = goal.side
    if side in state.beaten:
        return False
    for unit in state.units:  # noqa: SIM110 - compiled, `any` would not stop early
        if unit.side == side and can_fight(unit):
            return True
    return False


def escaped(goal: Goal, state: SequenceState) -> int:
    return len([unit for unit in state.units if unit.gone == "escaped" and unit.side == goal.side])


def may_yet_escape(goal: Goal, state: SequenceState) -> int:
    """How many more of a side's units could count towards leaving."""
    if goal.side in state.beaten:
        return 0
    units = [state.units[id] for id in goal.convoy] or state.units
    if goal.to == "carry-off":
        units = [unit for unit in units if unit.profile.legs]
    return len([unit for unit in units if unit.side == goal.side and can_fight(unit)])


def demolished(goal: Goal, state: SequenceState) -> int:
    return len([id for id in goal.structures if state.units[id].gone])


def points_of(goal: Goal, victory: Victory, state: SequenceState) -> int:
    """Its whole team's."""
    scores = zip(victory.goals, state.scores, strict=False)
    return sum(points for other, points in scores if goal.is_with(other.side))


def share_lost(goal: Goal, state: SequenceState) -> int:
    """Per cent of its cost that is out of the fight, rounded down. Escaping is no loss."""
    lost = total = 0
    for id, cost in goal.costs:
        unit = state.units[id]
        total += cost
        lost += 0 if can_fight(unit) or unit.gone == "escaped" else cost
    return 100 * lost // max(1, total)


def _has_stopped_them(goal: Goal, victory: Victory, state: SequenceState) -> bool:
    leavers = [each for each in victory.goals if each.to in LEAVING and not goal.is_with(each.side)]
    return all(
        escaped(each, state) + may_yet_escape(each, state) < each.escapes for each in leavers
    )


def _leads_on_points(goal: Goal, victory: Victory, state: SequenceState) -> bool:
    rivals = [each for each in victory.goals if not goal.is_with(each.side)]
    best = max(
        [points_of(each, victory, state) for each in rivals if is_standing(each, state)] + [0]
    )
    return points_of(goal, victory, state) > best


def _is_in_play(goal: Goal, sides_in: list[str], state: SequenceState) -> bool:
    """A side that is out leaves its goal to its allies, but one that is beaten has given it up."""
    return goal.side not in state.beaten and any(map(goal.is_with, sides_in))


def _how_met(goal: Goal, victory: Victory, state: SequenceState) -> Reason | None:
    to = goal.to
    if to == "escape" or to == "carry-off" or to == "escort":
        return to if escaped(goal, state) >= goal.escapes else None
    if to == "destroy":
        return to if demolished(goal, state) == len(goal.structures) else None
    if to == "stop":
        return to if _has_stopped_them(goal, victory, state) else None
    if to == "hold" and 0 < victory.points_to_win <= points_of(goal, victory, state):
        return to if _leads_on_points(goal, victory, state) else None
    return None


def _won_by(goal: Goal, reason: Reason) -> Result:
    return Result(goal.side, reason, goal.allies)


def _are_one_team(goals: list[Goal]) -> bool:
    return bool(goals) and all(goals[0].is_with(each.side) for each in goals)


def result_now(
    victory: Victory, state: SequenceState, last_out: Reason, just_lost: Sequence[str] = ()
) -> Result | None:
    """`last_out` is the reason to give if only one team is left.

    `just_lost` has the side of each unit that this step has put out of the fight.
    """
    standing = [goal for goal in victory.goals if is_standing(goal, state)]
    alone = _won_by(standing[0], last_out) if _are_one_team(standing) else None
    if alone and last_out != "elimination":
        return alone
    met = [(goal, how) for goal in victory.goals if (how := _how_met(goal, victory, state))]
    sides_in = [goal.side for goal in standing]
    for goal, how in met:
        rivals = [each for each, same in met if same == how and not goal.is_with(each.side)]
        # A side's last unit may leave the table, or spend its last shot on a structure.
        spent = [*just_lost] if how == "destroy" else []
        if how in LEAVING or (
            _is_in_play(goal, sides_in + spent, state)
            and not any(_is_in_play(each, sides_in, state) for each in rivals)
        ):
            return _won_by(goal, how)
    return alone if standing else Result(None, "elimination")


def _has_lasted(goal: Goal, sides_in: list[str], state: SequenceState) -> bool:
    if goal.to == "guard":
        return demolished(goal, state) < len(goal.structures)
    return goal.side in sides_in if goal.to == "survive" else goal.to in LASTING


def result_at_limit(victory: Victory, state: SequenceState) -> tuple[Result, str]:
    """With the rule that decided it. Only a team that has a unit fighting on the table can win."""
    sides_in = [
        unit.side for unit in state.units if not unit.out_of_fight and unit.side not in state.beaten
    ]
    goals = [goal for goal in victory.goals if _is_in_play(goal, sides_in, state)]
    lasted = [goal for goal in goals if _has_lasted(goal, sides_in, state)]
    if _are_one_team(lasted):
        return _won_by(lasted[0], "turn-limit"), f"victory-{lasted[0].to}"
    holders = [goal for goal in goals if goal.to == "hold"]
    # A team that holds alone must reach its points, if it has been set any.
    if not (_are_one_team(holders) and victory.points_to_win):
        for goal in holders:
            if _leads_on_points(goal, victory, state):
                return _won_by(goal, "turn-limit"), "victory-hold"
    for goal in goals:
        if goal.side == victory.winner_at_limit:
            return _won_by(goal, "turn-limit"), "turn-limit"
    met = [_aims_met(goal, goals, state) for goal in goals]
    ahead = [goal for goal, count in zip(goals, met, strict=True) if count == max(met) > 0]
    if _are_one_team(ahead):
        return _won_by(ahead[0], "turn-limit"), "second-aims"
    return Result(None, "turn-limit"), "turn-limit"


def _aims_met(goal: Goal, goals: list[Goal], state: SequenceState) -> int:
    """By its whole team."""
    team = [each for each in goals if goal.is_with(each.side)]
    return sum(aim_holds(aim, each, state, None) for each in team for aim in each.aims)


def aim_holds(aim: SecondAim, goal: Goal, state: SequenceState, result: Result | None) -> bool:
    """Whether it is met as things stand."""
    units = state.units
    if aim.kind == "no-fall":
        return not any(units[id].side == goal.side for id in state.have_fallen)
    if aim.kind == "no-losses":
        return not any(unit.side == goal.side and is_lost(unit) for unit in units)
    if aim.kind == "spare":
        target = units[aim.target]
        return target.points >= aim.points and not is_lost(target)
    if aim.kind == "take-out":
        return is_lost(units[aim.target])
    won = result is not None and goal.is_with(result.winner or "")
    return won and state.turn <= aim.turn
