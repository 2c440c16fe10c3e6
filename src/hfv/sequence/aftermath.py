"""What follows every step: who is caught beneath an HFV, who is out, and who has won."""

from hfv.model.events import NOBODY, BattleEnds
from hfv.model.state import Result, Victory
from hfv.model.unit import Unit
from hfv.rules.hands import drop_from
from hfv.rules.victory import update_standing
from hfv.sequence import passages
from hfv.sequence.surface import Surface


def settle(surface: Surface) -> None:
    """Follow up what has just happened, for each unit that it happened to."""
    events, state = surface.ump.events, surface.state
    while surface.settled < len(events):
        touched: list[int] = []
        latest = NOBODY
        for place in range(surface.settled, len(events)):
            id = events[place].unit
            if id != latest and id != NOBODY and id not in touched:
                touched.append(id)
            latest = id
        if len(touched) > 1:
            touched.sort()
        surface.settled = len(events)
        if state.passages:
            passages.review(surface)
        units = state.units
        take_stock(surface, [units[id] for id in touched])


def take_stock(surface: Surface, units: list[Unit]) -> None:
    losses = False
    for unit in units:
        losses = update_standing(surface.ump, unit) or losses
        if unit.cargo and unit.out_of_fight and not unit.gone:
            drop_from(surface.ump, unit, "put-down", tuple(each.mount for each in unit.cargo))
        if unit.dropped:
            for thing in unit.dropped:
                surface.put_item(unit, thing)
            unit.dropped = ()
    if losses:
        check_victory(surface)


def check_victory(surface: Surface) -> None:
    if surface.is_over():
        return
    # One collision can finish both sides, so nobody's standing may be out of date.
    if surface.state.passages:
        passages.review(surface)
    for unit in surface.fighters:
        update_standing(surface.ump, unit)
    if result := _result_now(surface.victory, surface.fighters):
        _end_battle(surface, result)


def _result_now(victory: Victory, fighters: list[Unit]) -> Result | None:
    standing = []
    for goal in victory.goals:
        units = [unit for unit in fighters if unit.side == goal.side]
        escaped = sum(unit.gone == "escaped" for unit in units)
        if goal.to != "eliminate" and escaped >= goal.escapes:
            return Result(goal.side, goal.to)
        if any(not unit.out_of_fight for unit in units):
            standing.append(goal.side)
    if len(standing) > 1:
        return None
    return Result(standing[0] if standing else None, "elimination")


def end_at_turn_limit(surface: Surface) -> None:
    """A side has held out only if it is still in the fight."""
    side = surface.victory.winner_at_limit
    held_out = any(unit.side == side and not unit.out_of_fight for unit in surface.fighters)
    _end_battle(surface, Result(side if held_out else None, "turn-limit"))


def _end_battle(surface: Surface, result: Result) -> None:
    rule = "turn-limit" if result.reason == "turn-limit" else f"victory-{result.reason}"
    surface.ump.report(None, rule, BattleEnds(result.winner, result.reason))
    surface.record_result(result)
