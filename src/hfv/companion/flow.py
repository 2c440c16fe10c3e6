"""One step at a real table: the sequence of play takes it, and a player gives any order."""

from typing import Final

from hfv.companion import action_choices
from hfv.companion.move import meetings
from hfv.companion.passages import legs_partners
from hfv.companion.prompts import FIRST, MOVE, Choice
from hfv.companion.surface import TableSurface
from hfv.companion.tabletop import Tabletop
from hfv.companion.terms import ask_ground, fates_by_edge
from hfv.model.events import NOBODY, kind_of
from hfv.model.state import Step
from hfv.model.unit import Unit
from hfv.narration.log import words
from hfv.rules import actions, turn
from hfv.rules.goals import result_at_limit
from hfv.rules.moving.underfoot import report_footing
from hfv.rules.pedestrians import walking_allowance
from hfv.sequence import aftermath, agenda

# What to do with the model, after each of these events.
HANDLING: Final = {
    "falls": "Lay the model down where it is, facing the same way",
    "bike-falls": "Lay the model on its side",
    "stands": "Stand the model up where it lies",
    "wrecked": "Mark it as a wreck; it stays on the table",
    **dict.fromkeys(
        ("crashed", "killed", "train", "demolished", "left-table", "escaped", "withdrew"),
        "Take the model off the table",
    ),
}


def take_step(ump: Tabletop) -> None:
    surface, step = TableSurface(ump), ump.state.agenda[-1]
    if step.unit != NOBODY:
        ump.said.append(ump.state.units[step.unit].name)
    if unit := agenda.take_step(surface):
        _take_order(surface, unit)


def start_phase(ump: Tabletop, phase: int) -> None:
    """Afresh, at the referee's word."""
    ump.state.agenda.clear()
    agenda.start_phase(TableSurface(ump), phase)


def reorder_play(ump: Tabletop, changed: list[Unit]) -> None:
    """After a correction to these units' speeds. Once anyone has acted, the order stands."""
    steps = ump.state.agenda
    if not changed or ump.phase == turn.PEDESTRIAN_PHASE or steps[0] != agenda.END_PHASE:
        return
    begun = any(unit.moved or unit.acted for unit in ump.vehicles())
    if begun or any(step.do != "act" for step in steps[1:]):
        ump.remark(None, "order-of-play", "correction", "The order of play stands for this phase")
        return
    for unit in changed:
        turn.start_phase(unit, ump.phase)
    del steps[1:]
    agenda.queue_vehicles(TableSurface(ump))


def settle_correction(ump: Tabletop, at_limit: bool) -> None:
    """The referee may have changed anything, so everyone is looked at.

    `at_limit` says that the last turn has ended, and that play is not to go on.
    """
    surface, state = TableSurface(ump), ump.state
    aftermath.settle(surface)
    aftermath.take_stock(surface, ump.state.units)
    aftermath.check_victory(surface)
    if at_limit and state.ended_by in ("", "turn-limit"):
        winner = result_at_limit(ump.victory, state)[0].winner
        if not state.result or winner != next(iter(state.winners), None):
            aftermath.end_at_turn_limit(surface)


def end_step(ump: Tabletop) -> None:
    state = ump.state
    for event in ump.events[:]:
        if kind_of(event) in HANDLING:
            ump.instruct(state.units[event.unit], event.rule, HANDLING[kind_of(event)])
    if not state.agenda:
        state.agenda.append(agenda.START_TURN)  # the referee may play on past the last turn
    state.dice_rolled = ump.own_dice.rolled


def _take_order(surface: TableSurface, unit: Unit) -> None:
    ump = surface.tabletop
    choice = _ask_action(surface, unit)
    if choice == "out-of-order":
        _let_another_go(surface, unit)
        return
    if choice == "all-pass":
        ump.state.agenda[:] = [step for step in ump.state.agenda if step.do != "act"]
        return
    order = action_choices.ask_order(ump, unit, choice)
    if choice == "legs":
        hfv = ump.ask_which(unit, "Between whose legs?", legs_partners(ump, unit))
        surface.told.append(f"legs:{hfv.id}")
    if order.action in actions.MOVING_OFF and _waiting(surface):
        ump.remark(unit, "order-of-play", "declared", "Waits, as those starting from rest go last")
    agenda.give_order(surface, unit, order)


def _ask_action(surface: TableSurface, unit: Unit) -> str:
    ump, told = surface.tabletop, surface.told
    if actions.may_only_eject(unit, ump.phase):
        state = actions.plight_of(unit)
        detail = f"It is {state} at {unit.speed} mph. The seat would fire before it moves."
        choices = [Choice("pass", "Stay aboard"), *action_choices.actions_of(ump, unit)]
        return ump.ask(unit, f"What does {unit.name} do?", choices, detail)
    due = actions.is_due_to_move(unit, ump.phase)
    while True:
        choices = action_choices.actions_of(ump, unit)
        if any(meeting.startswith("legs:") for meeting in told):
            choices = action_choices.going_between_legs(unit, choices)
        choices = [*_passes(surface, due), *choices, *_preliminaries(surface, unit, due)]
        if unit.profile.on_foot:
            detail = f"It may walk {walking_allowance(ump, firing=True)} cm and fire."
        else:
            how = "moves one space" if due else "does not move"
            detail = f"At {unit.speed} mph it {how} in this phase."
        if unit.side in ump.state.beaten:
            detail += " Its side is running: it makes no attacks, and withdraws by any edge."
        choice = ump.ask(unit, f"What does {unit.name} do?", choices, detail)
        if choice == "ground":
            was_soft, ground = unit.soft_ground, ask_ground(ump, unit, f"What is {unit.name} on?")
            ump.put_on(unit, ground)
            if unit.soft_ground != was_soft:
                report_footing(ump, unit, ground)
        elif choice == "meets":
            ways = meetings(ump, unit, legs=True) if due else action_choices.ways_on_foot(ump)
            told.append(ump.ask(unit, f"What will {unit.name} meet on this move?", ways))
        elif choice == "leaves":
            told.append("edge")
        elif choice == "strides":
            bike = ump.ask_which(unit, "Over which bike?", legs_partners(ump, unit))
            told.append(f"legs:{bike.id}")
        else:
            return choice


def _passes(surface: TableSurface, due: bool) -> list[Choice]:
    choices = [Choice("pass", "Straight on" if due else "Nothing", group=MOVE)]
    moves = [actions.is_due_to_move(other, surface.ump.phase) for other in _waiting(surface)]
    if moves and not due and not any(moves):
        choices.append(Choice("all-pass", "Nobody acts", "for the rest of the phase", group=MOVE))
    return choices


def _preliminaries(surface: TableSurface, unit: Unit, due: bool) -> list[Choice]:
    ump, choices = surface.tabletop, []
    if due:
        choices.append(Choice("meets", "Meets something", "such as a marker", group=FIRST))
        has_a_way_out = set(fates_by_edge(ump, unit).values()) != {"left-table"}
        if has_a_way_out and "edge" not in surface.told:
            choices.append(Choice("leaves", "Leaves the table", "on this move", group=FIRST))
        if unit.profile.legs and legs_partners(ump, unit):
            choices.append(Choice("strides", "Strides over a bike", group=FIRST))
    if unit.profile.on_foot:
        detail = "an HFV's legs, or the table edge"
        choices.append(Choice("meets", "Meets something", detail, group=FIRST))
    else:
        now = f"now {words(ump.state.grounds[unit.id])}"
        choices.append(Choice("ground", "Other ground", now, group=FIRST))
    if _waiting(surface):
        choices.append(Choice("out-of-order", "Another unit goes first", group=FIRST))
    return choices


def _waiting(surface: TableSurface) -> list[Unit]:
    """Those yet to move or act in this phase, after the unit whose step it is."""
    state, phase = surface.state, surface.ump.phase
    units = [state.units[step.unit] for step in reversed(state.agenda[:-1]) if step.do == "act"]
    return [
        unit
        for unit in units
        if actions.is_due_to_move(unit, phase) or agenda.needs_an_order(surface, unit, False)
    ]


def _let_another_go(surface: TableSurface, unit: Unit) -> None:
    ump = surface.tabletop
    other = ump.ask_which(unit, "Which unit goes now?", _waiting(surface))
    ump.state.agenda.remove(Step("act", other.id))
    ump.state.agenda.append(Step("act", other.id))
    ump.remark(other, "order-of-play", "correction", f"Referee: goes before {unit.name}")
