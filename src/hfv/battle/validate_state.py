"""Checking that a state from a file hangs together, before the rules are let loose on it."""

from copy import copy

from msgspec.structs import asdict

from hfv.battle.choices import why_malformed
from hfv.battle.scenario import Scenario
from hfv.model.events import NOBODY
from hfv.model.state import State
from hfv.model.unit import Unit, refigure
from hfv.narration.phrases import MARKERS
from hfv.rules.actions import MOVING_OFF
from hfv.rules.hands import hand_mounts

LARGEST_FIGURE = 1000
SIGNED = ("points", "spin")


def check_sound(state: State, scenario: Scenario) -> None:
    """Raises ValueError, naming the first fault."""
    units = state.units
    fighters = sum(len(side.units) for side in scenario.plan.sides)
    objects = sum(piece.unit != NOBODY for piece in scenario.terrain.pieces)
    if not len(units) == len(state.boxes) == fighters + objects:
        raise ValueError("its units are not those of its scenario")
    for id, unit in enumerate(units):
        if unit.id != id or (unit.profile.scenery) != (id >= fighters):
            raise ValueError(f"units.{id} is not the unit that the scenario has there")
        _check_unit(unit, scenario)
    if not (0 <= state.turn <= scenario.plan.turn_limit and 0 <= state.phase <= 6):
        raise ValueError("its turn or phase is out of range")
    if any(marker.kind not in MARKERS for marker in state.markers):
        raise ValueError("a marker is of no known kind")
    for passage in state.passages:
        ids = passage.unit, passage.hfv
        if not all(0 <= id < fighters for id in ids) or not units[passage.hfv].profile.legs:
            raise ValueError("a pass between legs names the wrong units")
    _check_score(state, scenario, fighters)
    if state.result is None and state.turn == 0:
        _check_opening(state, scenario, fighters)
    elif state.result is None:
        _check_agenda(state, fighters)


def _check_unit(unit: Unit, scenario: Scenario) -> None:
    for name, value in asdict(unit).items():
        least = -LARGEST_FIGURE if name in SIGNED else 0
        most = 120 if name in ("speed", "max_speed") else LARGEST_FIGURE
        if name != "id" and type(value) is int and not least <= value <= most:
            raise ValueError(f"units.{unit.id}.{name} is out of range")
    try:
        refigure(copy(unit))
    except (ArithmeticError, TypeError, AttributeError):
        raise ValueError(f"units.{unit.id}.damage makes no sense") from None
    _check_equipment(unit, scenario)
    if unit.profile.scenery:
        return
    # A hand can pick a weapon up, whether or not its layout lets a design put one there.
    mounts = {*scenario.book.hard_points[unit.design.hard_points], *hand_mounts(unit)}
    if unit.side not in scenario.sides or any(each.mount not in mounts for each in unit.weapons):
        raise ValueError(f"units.{unit.id} has an unknown side or mount")


def _check_equipment(unit: Unit, scenario: Scenario) -> None:
    systems = scenario.book.systems
    for fitted in unit.design.systems:
        if fitted.id not in systems or fitted.effects != systems[fitted.id].effects:
            raise ValueError(f"units.{unit.id} has a system that its rules do not")
    for each in unit.design.plating:
        if not (0 <= each.steel <= LARGEST_FIGURE and 0 <= each.plastic <= LARGEST_FIGURE):
            raise ValueError(f"units.{unit.id}.design.plating is out of range")


def _check_score(state: State, scenario: Scenario, fighters: int) -> None:
    result = state.result
    winners = (result.winner, *result.allies) if result and result.winner is not None else ()
    if {*state.beaten, *winners} - set(scenario.sides):
        raise ValueError("it names a side that its scenario does not have")
    if len(state.scores) not in (0, len(scenario.sides)) or min(state.scores, default=0) < 0:
        raise ValueError("its score is not for the sides of its scenario")
    if not all(0 <= id < fighters for id in state.have_fallen):
        raise ValueError("a fall names the wrong unit")
    due = [arrival.unit for arrival in scenario.victory.arrivals]
    for unit in state.units:
        if unit.gone == "reserve" and (unit.id not in due or unit.speed or not unit.out_of_fight):
            raise ValueError(f"units.{unit.id} cannot be in reserve")


def _check_opening(state: State, scenario: Scenario, fighters: int) -> None:
    if state.phase or state.agenda[0].do != "start-turn":
        raise ValueError("its agenda does not wait for an order")
    for step in state.agenda[1:]:
        known = step.do == "deploy" and 0 <= step.unit < fighters
        if not known or not scenario.side_plans[state.units[step.unit].side].deploy_in:
            raise ValueError("its agenda has a step that makes no sense")


def _check_agenda(state: State, fighters: int) -> None:
    steps = [step.do for step in state.agenda]
    if len(steps) < 2 or steps[0] != "end-phase" or steps[-1] != "act":
        raise ValueError("its agenda does not wait for an order")
    for step in state.agenda[1:]:
        declared = step.do in ("declared", "move-off")
        order = step.order
        bad_order = declared and (
            not order or order.action not in MOVING_OFF or why_malformed(order)
        )
        if (
            bad_order
            or step.do == "deploy"
            or not 0 <= step.unit < fighters
            or not 0 <= step.distance <= 800
        ):
            raise ValueError("its agenda has a step that makes no sense")
