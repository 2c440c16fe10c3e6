"""The flow of a turn, one step of the agenda at a time."""

from typing import Final

from hfv.model.events import Arrives
from hfv.model.orders import PASS, Order
from hfv.model.state import Step
from hfv.model.unit import Unit
from hfv.rules import actions, turn
from hfv.rules.condition import leave_bike
from hfv.rules.damage.leaks_and_tyres import leak_fuel
from hfv.rules.moving.control import moves_by_itself
from hfv.rules.moving.underfoot import off_road_damage
from hfv.sequence import passages
from hfv.sequence.activation import carry_out, complete_move, eject_or_ride_on, move_unbidden
from hfv.sequence.aftermath import concede, end_at_turn_limit, score_zones, settle, take_stock
from hfv.sequence.orders import start_speed
from hfv.sequence.surface import Surface

START_TURN: Final = Step("start-turn")
START_PHASE: Final = Step("start-phase")
END_PHASE: Final = Step("end-phase")


def take_step(surface: Surface) -> Unit | None:
    """Take the next step, unless it needs an order. Then it stays, and its unit is returned."""
    state = surface.state
    agenda = state.agenda
    step = agenda[-1]
    if step.do == "act":
        unit = state.units[step.unit]
        due = actions.is_due_to_move(unit, surface.ump.phase)
        if needs_an_order(surface, unit, due):
            return unit
        agenda.pop()
        if not due:
            return None
        surface.count_activation()
        move_unbidden(surface, unit)
    elif step.do == "deploy":
        unit = state.units[step.unit]
        if not unit.gone and surface.has_a_choice(unit):
            return unit
        agenda.pop()
    else:
        _take_routine_step(surface, agenda.pop())
    settle(surface)
    return None


def needs_an_order(surface: Surface, unit: Unit, due_to_move: bool) -> bool:
    if due_to_move and moves_by_itself(unit):
        if not actions.may_only_eject(unit, surface.ump.phase):
            return False
    elif actions.why_no_action(surface.ump, unit):
        return False
    return surface.has_a_choice(unit)


def give_order(surface: Surface, unit: Unit, order: Order) -> None:
    """Resolve a legal order for the unit that `take_step` returned."""
    agenda = surface.state.agenda
    agenda.pop()
    surface.count_activation()
    if order.action in actions.MOVING_OFF:
        # Those moving off go last in the phase, so the order waits just above its end.
        agenda.insert(1, Step("declared", unit.id, order, surface.is_way_clear(unit, order)))
        return
    if order.action == "concede":
        concede(surface, unit.side)
    elif actions.may_only_eject(unit, surface.ump.phase):
        eject_or_ride_on(surface, unit, order)
    else:
        carry_out(surface, unit, order)
    settle(surface)


def _take_routine_step(surface: Surface, step: Step) -> None:
    match step.do:
        case "start-phase":
            start_phase(surface, surface.ump.phase + 1)
        case "end-phase":
            _end_phase(surface)
        case "start-turn":
            _start_turn(surface)
        case "declared":
            _queue_moving_off(surface, step)
        case "move-off":
            _move_off(surface, step)
        case _:
            complete_move(surface, surface.state.units[step.unit], step.distance)


def _enter_phase(surface: Surface, phase: int) -> None:
    surface.ump.phase = surface.state.phase = phase
    for unit in surface.fighters:
        turn.start_phase(unit, phase)
    surface.state.agenda.append(END_PHASE)


def _queue(surface: Surface, units: list[Unit]) -> None:
    agenda = surface.state.agenda
    for unit in reversed(units):
        agenda.append(Step("act", unit.id))


def _start_turn(surface: Surface) -> None:
    ump = surface.ump
    ump.turn = surface.state.turn = ump.turn + 1
    _enter_phase(surface, turn.PEDESTRIAN_PHASE)
    _bring_on_reinforcements(surface)
    for unit in surface.vehicles:
        if unit.speed and not unit.profile.legs:
            off_road_damage(ump, unit, surface.ground_under(unit))
        elif unit.wrecked and unit.profile.ridden:
            leave_bike(ump, unit)
    passages.halt_pedestrians(surface)
    if able := [unit for unit in surface.pedestrians if not unit.out_of_fight]:
        _queue(surface, turn.order_of_pedestrians(surface.tie_umpire(), able))
    # A laser's last shot may have lapsed with the old turn, and anyone may start out of the fight.
    take_stock(surface, surface.vehicles if ump.turn > 1 else surface.fighters)


def _bring_on_reinforcements(surface: Surface) -> None:
    """One that finds its edge full tries again next turn."""
    ump, state = surface.ump, surface.state
    for arrival in surface.victory.arrivals:
        unit = state.units[arrival.unit]
        due = unit.gone == "reserve" and arrival.turn <= ump.turn and unit.side not in state.beaten
        if due and surface.bring_on(unit, arrival.edge):
            unit.gone, unit.out_of_fight = None, False
            ump.report(unit, "reinforcements", Arrives(arrival.edge))
            ump.set_speed(unit, "reinforcements", arrival.mph)


def start_phase(surface: Surface, phase: int) -> None:
    """The agenda must be empty."""
    _enter_phase(surface, phase)
    numbers = surface.ump.numbers
    if phase == 1 or (surface.state.passages and phase == numbers.overtaking_roll_phase):
        passages.make_due_rolls(surface)
    if phase > 1 and numbers.standing_speed_factor > 1:
        turn.hold_those_who_stood(surface.vehicles, surface.ump.turn)
    queue_vehicles(surface)


def queue_vehicles(surface: Surface) -> None:
    """Settle the phase's order of play."""
    ump = surface.ump
    active = [
        unit for unit in surface.vehicles if unit.speed or not actions.why_no_action(ump, unit)
    ]
    _queue(surface, turn.order_of_play(surface.tie_umpire(), active, surface.leads))


def _queue_moving_off(surface: Surface, first: Step) -> None:
    state = surface.state
    declared = {step.unit: step for step in (*state.agenda, first) if step.do == "declared"}
    state.agenda[:] = [step for step in state.agenda if step.do != "declared"]
    units = [state.units[id] for id in sorted(declared)]
    speeds = [start_speed(declared[unit.id].order or PASS) for unit in units]
    for unit in reversed(turn.order_of_moving_off(surface.tie_umpire(), units, speeds)):
        step = declared[unit.id]
        state.agenda.append(Step("move-off", unit.id, step.order, step.clear))


def _move_off(surface: Surface, step: Step) -> None:
    """If others have spoilt the declared move, the unit chooses again."""
    ump, unit, order = surface.ump, surface.state.units[step.unit], step.order
    assert order
    barred = actions.why_no_action(ump, unit) or actions.why_not(ump, unit, order)
    if barred or surface.is_spoilt(unit, order, step.clear):
        surface.state.agenda.append(Step("act", unit.id))
    else:
        carry_out(surface, unit, order)


def _end_phase(surface: Surface) -> None:
    ump = surface.ump
    if turn.turn_goes_on(surface.vehicles, ump.phase):
        surface.state.agenda.append(START_PHASE)
        return
    for unit in surface.vehicles:
        if unit.fuel_leak and not unit.gone:
            leak_fuel(ump, unit)
    settle(surface)
    if surface.victory.zones and not surface.is_over():
        score_zones(surface)
    if ump.turn < surface.victory.turn_limit:
        surface.state.agenda.append(START_TURN)
    elif not surface.is_over():
        end_at_turn_limit(surface)
