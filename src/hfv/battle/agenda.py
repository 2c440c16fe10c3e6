"""The flow of a turn: working through the agenda until an order is needed or the battle ends."""

from typing import Final

from hfv.battle import passages
from hfv.battle.activation import carry_out, complete_move, move_unbidden
from hfv.battle.choices import STARTS, Choices
from hfv.battle.field import Field
from hfv.battle.menu import has_a_choice
from hfv.battle.objectives import result_at_turn_limit, result_now
from hfv.board.board import ITEM_SIZE
from hfv.board.geometry import TOUCH, degrees_apart, offset
from hfv.model.box import advanced, resized
from hfv.model.events import NOBODY, BattleEnds
from hfv.model.orders import Order
from hfv.model.state import Item, Result, Step
from hfv.model.unit import Unit
from hfv.rules import turn
from hfv.rules.actions import MOVING_OFF, is_due_to_move, why_no_action
from hfv.rules.damage.leaks_and_tyres import leak_fuel
from hfv.rules.hands import drop_from
from hfv.rules.moving.control import moves_by_itself
from hfv.rules.moving.underfoot import off_road_damage
from hfv.rules.victory import update_standing

START_TURN: Final = Step("start-turn")
START_PHASE: Final = Step("start-phase")
END_PHASE: Final = Step("end-phase")


def give_order(choices: Choices, order: Order) -> None:
    """Resolve a legal order for the unit at the top of the agenda."""
    field, state = choices.field, choices.field.state
    state.agenda.pop()
    state.activations += 1
    if order.action in MOVING_OFF:
        # Those moving off go last in the phase, so the order waits just above its end.
        state.agenda.insert(1, Step("declared", choices.unit.id, order, _is_clear(choices, order)))
    else:
        carry_out(choices, order)
        settle(field)


def _is_clear(choices: Choices, order: Order) -> bool:
    straight = order.action in STARTS and not order.manoeuvre
    return not straight or choices.start_contact(order) is None


def run(field: Field) -> Choices | None:
    """Play on by itself. Returns the choices of the unit that needs an order, if one does."""
    state = field.state
    while state.result is None:
        step = state.agenda[-1]
        if step.do == "act":
            unit = state.units[step.unit]
            due = is_due_to_move(unit, state.phase)
            if not (due and moves_by_itself(unit)) and not why_no_action(field.ump, unit):
                choices = Choices(field, unit)
                if has_a_choice(choices):
                    return choices
            state.agenda.pop()
            if not due:
                continue
            state.activations += 1
            move_unbidden(field, unit)
        else:
            _take_step(field, state.agenda.pop())
        settle(field)
    return None


def _take_step(field: Field, step: Step) -> None:
    match step.do:
        case "start-phase":
            _start_phase(field)
        case "end-phase":
            _end_phase(field)
        case "start-turn":
            _start_turn(field)
        case "declared":
            _queue_moving_off(field, step)
        case "move-off":
            _move_off(field, step)
        case _:
            complete_move(field, field.state.units[step.unit], step.distance)


def _enter_phase(field: Field, phase: int) -> None:
    field.ump.phase = field.state.phase = phase
    for unit in field.board.fighters:
        turn.start_phase(unit, phase)
    field.state.agenda.append(END_PHASE)


def _queue(field: Field, units: list[Unit]) -> None:
    agenda = field.state.agenda
    for unit in reversed(units):
        agenda.append(Step("act", unit.id))


def _start_turn(field: Field) -> None:
    ump, board = field.ump, field.board
    ump.turn = field.state.turn = field.state.turn + 1
    _enter_phase(field, turn.PEDESTRIAN_PHASE)
    for unit in board.vehicles:
        if unit.speed and unit.kind != "hfv":
            off_road_damage(ump, unit, board.ground_under(unit))
    if able := [unit for unit in board.pedestrians if not unit.out_of_fight]:
        _queue(field, turn.order_of_pedestrians(field.tie_umpire(), able))
    # A laser's last shot may have lapsed with the old turn.
    _take_stock(field, board.vehicles)


def _start_phase(field: Field) -> None:
    ump, board = field.ump, field.board
    _enter_phase(field, field.state.phase + 1)
    if ump.phase == 1:
        passages.make_due_rolls(field)

    def leads(tied: list[Unit]) -> list[int]:
        boxes = [board.boxes[unit.id] for unit in tied]
        if any(degrees_apart(box.heading, boxes[0].heading) >= 45 for box in boxes):
            return [0] * len(tied)
        return [round(offset(boxes[0], box.x, box.y)[0] / (10 * TOUCH)) for box in boxes]

    active = [unit for unit in board.vehicles if unit.speed or not why_no_action(ump, unit)]
    _queue(field, turn.order_of_play(field.tie_umpire(), active, leads))


def _queue_moving_off(field: Field, first: Step) -> None:
    state = field.state
    declared = {step.unit: step for step in (*state.agenda, first) if step.do == "declared"}
    state.agenda[:] = [step for step in state.agenda if step.do != "declared"]
    order = turn.order_of_moving_off(
        field.tie_umpire(), [state.units[id] for id in sorted(declared)]
    )
    for unit in reversed(order):
        step = declared[unit.id]
        state.agenda.append(Step("move-off", unit.id, step.order, step.clear))


def _move_off(field: Field, step: Step) -> None:
    """If others have spoilt the declared move, the unit chooses again."""
    unit, order = field.state.units[step.unit], step.order
    assert order
    choices = Choices(field, unit)
    spoilt = why_no_action(field.ump, unit) or choices.why_not(order)
    if spoilt or (step.clear and not _is_clear(choices, order)):
        field.state.agenda.append(Step("act", unit.id))
    else:
        carry_out(choices, order)


def _end_phase(field: Field) -> None:
    state, plan = field.state, field.scenario.plan
    if turn.turn_goes_on(field.board.vehicles, state.phase):
        state.agenda.append(START_PHASE)
        return
    for unit in field.board.vehicles:
        if unit.fuel_leak and not unit.gone:
            leak_fuel(field.ump, unit)
    settle(field)
    if state.turn < plan.turn_limit:
        state.agenda.append(START_TURN)
    elif state.result is None:
        _finish(field, result_at_turn_limit(plan))


def settle(field: Field) -> None:
    """Follow up what has just happened, for each unit that it happened to."""
    events, units = field.ump.events, field.state.units
    while field.settled < len(events):
        touched: list[int] = []
        latest = NOBODY
        for place in range(field.settled, len(events)):
            id = events[place].unit
            if id != latest and id != NOBODY and id not in touched:
                touched.append(id)
            latest = id
        if len(touched) > 1:
            touched.sort()
        field.settled = len(events)
        if field.state.passages:
            passages.review(field)
        _take_stock(field, [units[id] for id in touched])


def _take_stock(field: Field, units: list[Unit]) -> None:
    losses = False
    for unit in units:
        losses = update_standing(field.ump, unit) or losses
        if unit.cargo and unit.out_of_fight and not unit.gone:
            drop_from(field.ump, unit, "put-down", tuple(each.mount for each in unit.cargo))
        if unit.dropped:
            _put_on_table(field, unit)
    if losses and field.state.result is None:
        _check_victory(field)


def _check_victory(field: Field) -> None:
    # One collision can finish both sides, so nobody's standing may be out of date.
    if field.state.passages:
        passages.review(field)
    for unit in field.board.fighters:
        update_standing(field.ump, unit)
    if result := result_now(field.scenario.plan, field.state):
        _finish(field, result)


def _put_on_table(field: Field, hfv: Unit) -> None:
    box = field.state.boxes[hfv.id]
    at_its_feet = resized(advanced(box, box.half_length - ITEM_SIZE / 2), ITEM_SIZE, ITEM_SIZE)
    field.state.items += tuple(Item(field.new_id(), thing, at_its_feet) for thing in hfv.dropped)
    hfv.dropped = ()


def _finish(field: Field, result: Result) -> None:
    state = field.state
    state.result = result
    rule = "turn-limit" if result.reason == "turn-limit" else f"victory-{result.reason}"
    field.ump.report(None, rule, BattleEnds(result.winner, result.reason))
