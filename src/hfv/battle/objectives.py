"""Who has won."""

from hfv.battle.plan import Plan
from hfv.model.state import Result, State


def result_now(plan: Plan, state: State) -> Result | None:
    standing = []
    for side in plan.sides:
        units = [unit for unit in state.units if unit.side == side.name]
        escaped = sum(unit.gone == "escaped" for unit in units)
        if side.goal != "eliminate" and escaped >= side.escapes:
            return Result(side.name, side.goal)
        if any(not unit.out_of_fight for unit in units):
            standing.append(side.name)
    if len(standing) > 1:
        return None
    return Result(standing[0] if standing else None, "elimination")


def result_at_turn_limit(plan: Plan) -> Result:
    return Result(None if plan.at_turn_limit == "draw" else plan.at_turn_limit, "turn-limit")
