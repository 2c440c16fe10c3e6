"""What follows every step: who is caught beneath an HFV, who is out, and who has won."""

from typing import Final

from hfv.model.events import NOBODY, BattleEnds, Concedes, Runs, Scores
from hfv.model.goals import Reason, Result, Zone
from hfv.model.unit import Unit
from hfv.rules.condition import remove
from hfv.rules.goals import (
    can_fight,
    is_standing,
    points_of,
    result_at_limit,
    result_now,
    share_lost,
)
from hfv.rules.hands import drop_from
from hfv.rules.victory import update_standing
from hfv.sequence import passages
from hfv.sequence.surface import Surface

RULES_OF_REASONS: Final = {"concession": "conceding", "rout": "running"}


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
    losses: tuple[str, ...] = ()
    for unit in units:
        if update_standing(surface.ump, unit):
            losses += (unit.side,)
        if unit.posture == "fallen" and unit.profile.legs:
            _note_fall(surface, unit)
        if unit.cargo and unit.out_of_fight and not unit.gone:
            _drop_cargo(surface, unit)
        if unit.dropped:
            for thing in unit.dropped:
                surface.put_item(unit, thing)
            unit.dropped = ()
    if losses:
        check_victory(surface, "elimination", losses)


def _note_fall(surface: Surface, hfv: Unit) -> None:
    if hfv.id not in surface.state.have_fallen:
        surface.state.have_fallen += (hfv.id,)


def _drop_cargo(surface: Surface, unit: Unit) -> None:
    drop_from(surface.ump, unit, "put-down", tuple(each.mount for each in unit.cargo))


def check_victory(
    surface: Surface, last_out: Reason = "elimination", just_lost: tuple[str, ...] = ()
) -> None:
    """The last two are as for `result_now`."""
    if surface.is_over():
        return
    # One collision can finish both sides, so nobody's standing may be out of date.
    state = surface.state
    if state.passages:
        passages.review(surface)
    for unit in surface.fighters:
        if update_standing(surface.ump, unit):
            just_lost += (unit.side,)
    result = result_now(surface.victory, state, last_out, just_lost)
    if result is None and _rout_the_beaten(surface):
        result = result_now(surface.victory, state, "rout")
    if result is not None:
        _end_battle(
            surface, result, RULES_OF_REASONS.get(result.reason, f"victory-{result.reason}")
        )


def _rout_the_beaten(surface: Surface) -> bool:
    """Returns whether any side has just begun to run."""
    state, routed = surface.state, False
    for goal in surface.victory.goals:
        if goal.runs_at and is_standing(goal, state):
            lost = share_lost(goal, state)
            if lost >= goal.runs_at:
                state.beaten += (goal.side,)
                surface.ump.report(None, "running", Runs(goal.side, lost))
                routed = True
    return routed


def concede(surface: Surface, side: str) -> None:
    """If others fight on, the side's units are taken off the table."""
    ump, state = surface.ump, surface.state
    ump.report(None, "conceding", Concedes(side))
    if side not in state.beaten:
        state.beaten += (side,)
    check_victory(surface, "concession")
    if not surface.is_over():
        for unit in surface.fighters:
            if unit.side == side and can_fight(unit):
                _drop_cargo(surface, unit)
                remove(ump, unit, "conceding", "withdrew")


def holders_of(surface: Surface, zone: Zone) -> list[Unit]:
    """The units that count as being in an area, whatever their side."""
    beaten = surface.state.beaten
    return [
        unit
        for unit in surface.fighters
        if not unit.out_of_fight
        and surface.is_inside(unit, zone)
        and unit.posture != "fallen"
        and unit.side not in beaten
    ]


def score_zones(surface: Surface) -> None:
    """As a turn ends."""
    state, goals = surface.state, surface.victory.goals
    for zone in surface.victory.zones:
        inside = [unit.side for unit in holders_of(surface, zone)]
        for number, goal in enumerate(goals):
            alone = bool(inside) and all(goal.is_with(side) for side in inside)
            if alone and goal.to == "hold" and goal.side not in state.beaten:
                scores = list(state.scores) or [0] * len(goals)
                scores[number] += zone.points
                state.scores = tuple(scores)
                total = points_of(goal, surface.victory, state)
                scored = Scores(goal.side, zone.name, zone.points, total)
                surface.ump.report(None, "victory-hold", scored)
                break
    check_victory(surface)


def end_at_turn_limit(surface: Surface) -> None:
    result, rule = result_at_limit(surface.victory, surface.state)
    _end_battle(surface, result, rule)


def _end_battle(surface: Surface, result: Result, rule: str) -> None:
    surface.ump.report(None, rule, BattleEnds(result.winner, result.reason, result.allies))
    surface.record_result(result)
