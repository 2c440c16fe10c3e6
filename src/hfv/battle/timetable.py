"""Who acts next, and when each unit that has lost its orders will have them again."""

from typing import Final, Literal

from msgspec import Struct

from hfv.battle.rehearsal import Rehearsal
from hfv.battle.scenario import Scenario
from hfv.model.state import State
from hfv.model.unit import Unit
from hfv.rules.characteristics import is_helpless, speed_factor

MOST_LISTED: Final = 12
LONGEST_WAIT: Final = 8  # turns; no slide lasts longer

Why = Literal["skidding", "spinning", "helpless", "losing-a-wheel", "sliding", "down", "getting-up"]


class Upcoming(Struct, frozen=True):
    """A unit's next activation in which it moves or has a choice."""

    unit: int
    turn: int
    phase: int  # 0 for those on foot
    moves: bool
    phases: int  # it moves in phases 1 to this, at the speed that it will then have
    tied: bool  # dice will settle its place in that phase


class Sidelined(Struct, frozen=True):
    """A unit that is still in the fight, and gets no orders for now."""

    unit: int
    why: Why
    slides: int  # spaces
    # Out of control, its next move; otherwise its next order. None if the battle ends first.
    turn: int | None
    phase: int | None


class Timetable(Struct, frozen=True):
    """As things stand: a change of speed or a collision alters it."""

    upcoming: list[Upcoming]  # each unit once, soonest first
    more: int  # units that are left out, in a crowd
    sidelined: list[Sidelined]


def timetable_of(scenario: Scenario, state: State) -> Timetable:
    if state.result or not state.turn:
        return Timetable([], 0, [])
    fighting = {unit.id for unit in state.units if unit.side and not unit.out_of_fight}
    upcoming = _upcoming(scenario, state, fighting)
    more = len(fighting) - len(upcoming) if len(upcoming) == MOST_LISTED else 0
    return Timetable(upcoming, max(0, more), _sidelined(scenario, state, fighting))


def _upcoming(scenario: Scenario, state: State, fighting: set[int]) -> list[Upcoming]:
    rehearsal, listed = Rehearsal(scenario, state, None), dict[int, Upcoming]()
    then = rehearsal.state
    for activation in rehearsal.activations():
        unit = activation.choices.unit
        if then.turn > state.turn + 1:
            break
        # The one that is being asked may have only a secret choice, such as to switch off a layer.
        acts = activation.asked or activation.moves or not listed
        if unit.id in listed or unit.out_of_fight or not acts:
            continue
        declared = activation.declared
        listed[unit.id] = Upcoming(
            unit.id,
            then.turn,
            then.phase,
            activation.moves,
            speed_factor(declared.mph if declared else unit.speed),
            (then.turn, then.phase, unit.id) in rehearsal.ties.rolled,
        )
        if len(listed) == MOST_LISTED or fighting <= listed.keys():
            break
    return list(listed.values())


def _why(unit: Unit, turn: int) -> Why | None:
    if unit.posture == "fallen":
        return "sliding" if unit.speed else "down"
    if unit.wheel_lost:
        return "losing-a-wheel"
    if unit.out_of_control:
        return "spinning" if unit.spin else "helpless" if is_helpless(unit) else "skidding"
    return "getting-up" if unit.busy_turn == turn and unit.profile.legs else None


def _sidelined(scenario: Scenario, state: State, fighting: set[int]) -> list[Sidelined]:
    reasons = {id: why for id in sorted(fighting) if (why := _why(state.units[id], state.turn))}
    # One that is being asked to stand has its orders, and one that has been told to is on its way.
    for step in (state.agenda[-1], *(each for each in state.agenda if each.order)):
        reasons.pop(step.unit, None)
    when: dict[int, tuple[int, int]] = {}
    if reasons:
        rehearsal = Rehearsal(scenario, state, None)
        then = rehearsal.state
        for choices, asked, _ in rehearsal.activations(only=reasons):
            unit = choices.unit
            if asked or (choices.moving and (unit.out_of_control or unit.wheel_lost)):
                when.setdefault(unit.id, (then.turn, then.phase))
            if len(when) == len(reasons) or then.turn > state.turn + LONGEST_WAIT:
                break
    return [
        Sidelined(id, why, state.units[id].slides, *when.get(id, (None, None)))
        for id, why in reasons.items()
    ]
