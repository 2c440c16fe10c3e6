"""The flow of a turn at a real table, one entry of the agenda at a time."""

from collections.abc import Sequence
from typing import Final

from hfv.companion import activation, crossings
from hfv.companion.move import Move
from hfv.companion.prompts import Choice
from hfv.companion.tabletop import Tabletop, unit_choice
from hfv.model.events import BattleEnds, kind_of
from hfv.model.state import Step
from hfv.model.unit import Unit
from hfv.rules import actions, turn
from hfv.rules.damage.leaks_and_tyres import leak_fuel
from hfv.rules.hands import drop_from, name_of
from hfv.rules.moving.underfoot import off_road_damage
from hfv.rules.victory import update_standing

LAST_TURN: Final = 200
# What to do with the model, after each of these notes from the rules.
HANDLING: Final = {
    "falls": "Lay the model down where it is, facing the same way",
    "bike-falls": "Lay the model on its side",
    "stands": "Stand the model up where it lies",
    "wrecked": "Mark it as a wreck; it stays on the table",
    **dict.fromkeys(
        ("crashed", "killed", "train", "demolished", "left-table", "escaped"),
        "Take the model off the table",
    ),
}


def take_step(top: Tabletop) -> None:
    step = top.state.agenda.pop()
    match step.do:
        case "start-turn":
            _start_turn(top)
        case "start-phase":
            start_phase(top, top.phase + 1)
        case "end-phase":
            _end_phase(top)
        case "declared":
            _queue_moving_off(top, step)
        case "move-off":
            _move_off(top, step)
        case "complete-move":
            activation.complete_move(top, top.state.units[step.unit])
        case _:
            unit = top.state.units[step.unit]
            if activation.has_a_choice(top, unit):
                activation.activate(top, unit)
            elif actions.is_due_to_move(unit, top.phase):
                activation.move_unbidden(top, unit)


def _enter_phase(top: Tabletop, phase: int) -> None:
    top.phase = top.state.phase = phase
    for unit in top.state.units:
        turn.start_phase(unit, phase)
    top.state.agenda[:] = [Step("end-phase")]


def _queue(top: Tabletop, units: list[Unit]) -> None:
    top.state.agenda += [Step("act", unit.id) for unit in reversed(units)]


def _start_turn(top: Tabletop) -> None:
    top.turn = top.state.turn = top.turn + 1
    _enter_phase(top, turn.PEDESTRIAN_PHASE)
    for unit in top.vehicles():
        off_road_damage(top, unit, top.state.grounds[unit.id])
    able = [unit for unit in top.pedestrians() if not unit.out_of_fight]
    _queue(top, turn.order_of_pedestrians(top.tie_umpire(), able))


def start_phase(top: Tabletop, phase: int) -> None:
    _enter_phase(top, phase)
    if phase == 1:
        crossings.make_due_rolls(top)

    def leads(tied: Sequence[Unit]) -> list[int]:
        ranks = dict.fromkeys((unit.id for unit in tied), 0)
        level = Choice("level", "None: roll off", "they are level, or head different ways")
        while len(behind := [unit for unit in tied if not ranks[unit.id]]) > 1:
            text = f"A tie at {tied[0].speed} mph. Which is ahead?"
            ahead = top.ask(None, text, (level, *map(unit_choice, behind)))
            if ahead == level.id:
                break
            ranks[int(ahead)] = len(behind)
        return list(ranks.values())

    active = [unit for unit in top.vehicles() if unit.speed or not actions.why_no_action(top, unit)]
    _queue(top, turn.order_of_play(top.tie_umpire(), active, leads))


def _queue_moving_off(top: Tabletop, first: Step) -> None:
    agenda = top.state.agenda
    orders = {step.unit: step.order for step in (*agenda, first) if step.do == "declared"}
    agenda[:] = [step for step in agenda if step.do != "declared"]
    units = [top.state.units[id] for id in sorted(orders)]
    for unit in reversed(turn.order_of_moving_off(top.tie_umpire(), units)):
        agenda.append(Step("move-off", unit.id, orders[unit.id]))


def _move_off(top: Tabletop, step: Step) -> None:
    """If others have spoilt the declared move, the unit chooses again."""
    unit, order = top.state.units[step.unit], step.order
    assert order
    if actions.why_no_action(top, unit) or actions.why_not(top, unit, order):
        top.state.agenda.append(Step("act", unit.id))
    else:
        top.said.append(unit.name)
        activation.carry_out(top, unit, order, Move(top, unit))


def _end_phase(top: Tabletop) -> None:
    if turn.turn_goes_on(top.vehicles(), top.phase):
        top.state.agenda.append(Step("start-phase"))
        return
    for unit in top.vehicles():
        if unit.fuel_leak:
            leak_fuel(top, unit)
    top.state.agenda.append(Step("start-turn"))
    if top.turn >= LAST_TURN:
        _finish(top, None, "turn-limit")


def settle(top: Tabletop) -> None:
    """Follow up a step: who is caught beneath an HFV, who is out, and whether anyone has won."""
    state = top.state
    crossings.review(top)
    for unit in state.units:
        update_standing(top, unit)
        if unit.out_of_fight and not unit.gone:
            drop_from(top, unit, "put-down", tuple(each.mount for each in unit.cargo))
        for thing in unit.dropped:
            top.instruct(unit, "pick-up", f"Put a marker for the {name_of(thing)} at its feet")
        state.items += unit.dropped
        unit.dropped = ()
    for note in top.events[:]:
        if kind_of(note) in HANDLING:
            top.instruct(state.units[note.unit], note.rule, HANDLING[kind_of(note)])
    standing = {unit.side for unit in state.units if unit.side and not unit.out_of_fight}
    if len(standing) < 2 and not state.result:
        _finish(top, min(standing, default=None), "elimination")
    state.dice_rolled = top.own_dice.rolled


def _finish(top: Tabletop, winner: str | None, reason: str) -> None:
    rule = "victory-elimination" if reason == "elimination" else reason
    top.report(None, rule, BattleEnds(winner, reason))
    top.state.result = top.told()[-1].text
