"""One unit's activation at a real table: what it does, then its move, then its action."""

from typing import Final

from hfv.battle.activation import AFTER_THE_MOVE
from hfv.battle.choices import STARTS, manoeuvre_of, start_speed
from hfv.companion import attacks, crossings, menu
from hfv.companion.menu import FIRST, MOVE
from hfv.companion.move import (
    A_LANE,
    A_SPACE,
    STRIKES,
    Move,
    ask_ground,
    ask_to_leave,
    legs_partners,
)
from hfv.companion.prompts import Choice
from hfv.companion.tabletop import Tabletop
from hfv.model.equipment import Armament, Cargo
from hfv.model.events import ActionLost, TooFastToTurn
from hfv.model.orders import Order
from hfv.model.state import Step
from hfv.model.unit import Unit
from hfv.narration.log import words
from hfv.rules import actions, hands
from hfv.rules.condition import lose_control, set_speed
from hfv.rules.moving import control, driving
from hfv.rules.moving.falls import stand_up
from hfv.rules.pedestrians import walking_allowance

HAZARDS: Final = {"drift": driving.DRIFT, "u-turn": driving.U_TURN, "dodge": driving.DODGE}
NEED_NO_FACTS: Final = {"abandon": actions.abandon, "crouch": actions.crouch, "rise": actions.rise}


def has_a_choice(top: Tabletop, unit: Unit) -> bool:
    due = actions.is_due_to_move(unit, top.phase)
    if (due and control.moves_by_itself(unit)) or actions.why_no_action(top, unit):
        return False
    return due or any(not choice.why_not for choice in menu.actions_of(top, unit))


def activate(top: Tabletop, unit: Unit) -> None:
    """For a unit that has a choice."""
    top.said.append(unit.name)
    move = Move(top, unit, asks=False)
    choice = _ask_action(top, unit, move)
    if choice == "out-of-order":
        _let_another_go(top, unit)
        return
    if choice == "all-pass":
        top.state.agenda[:] = [step for step in top.state.agenda if step.do != "act"]
        return
    order = menu.ask_order(top, unit, choice)
    if choice == "legs":
        hfv = top.ask_which(unit, "Between whose legs?", legs_partners(top, unit))
        move.told.append(f"legs:{hfv.id}")
    if order.action in actions.MOVING_OFF:
        # Those moving off go last in the phase, so the order waits just above its end.
        top.state.agenda.insert(1, Step("declared", unit.id, order))
        if _waiting(top):
            why = "Waits, as those starting from rest go last"
            top.remark(unit, "order-of-play", "declared", why)
    else:
        carry_out(top, unit, order, move)


def _ask_action(top: Tabletop, unit: Unit, move: Move) -> str:
    due = actions.is_due_to_move(unit, top.phase)
    while True:
        choices = menu.actions_of(top, unit)
        if any(meeting.startswith("legs:") for meeting in move.told):
            choices = [each for each in choices if each.id not in menu.MANOEUVRES]
        choices = [*_passes(top, due), *choices, *_preliminaries(top, unit, due)]
        if unit.kind == "pedestrian":
            detail = f"It may walk {walking_allowance(top, firing=True)} cm and fire."
        else:
            how = "moves one space" if due else "does not move"
            detail = f"At {unit.speed} mph it {how} in this phase."
        choice = top.ask(unit, f"What does {unit.name} do?", choices, detail)
        if choice == "ground":
            top.put_on(unit, ask_ground(top, unit, f"What is {unit.name} on?"))
        elif choice == "meets":
            text = f"What will {unit.name} meet on this move?"
            move.told.append(top.ask(unit, text, move.meetings(collisions=False)))
        elif choice == "strides":
            bike = top.ask_which(unit, "Over which bike?", legs_partners(top, unit))
            move.told.append(f"legs:{bike.id}")
        else:
            return choice


def _passes(top: Tabletop, due: bool) -> list[Choice]:
    choices = [Choice("pass", "Straight on" if due else "Nothing", group=MOVE)]
    moves = [actions.is_due_to_move(other, top.phase) for other in _waiting(top)]
    if moves and not due and not any(moves):
        choices.append(Choice("all-pass", "Nobody acts", "for the rest of the phase", group=MOVE))
    return choices


def _preliminaries(top: Tabletop, unit: Unit, due: bool) -> list[Choice]:
    choices = []
    if due:
        choices.append(Choice("meets", "Meets something", "such as a marker", group=FIRST))
        if unit.kind == "hfv" and legs_partners(top, unit):
            choices.append(Choice("strides", "Strides over a bike", group=FIRST))
    if unit.kind != "pedestrian":
        now = f"now {words(top.state.grounds[unit.id])}"
        choices.append(Choice("ground", "Other ground", now, group=FIRST))
    if _waiting(top):
        choices.append(Choice("out-of-order", "Another unit goes first", group=FIRST))
    return choices


def _waiting(top: Tabletop) -> list[Unit]:
    units = [top.state.units[step.unit] for step in reversed(top.state.agenda) if step.do == "act"]
    return [
        unit for unit in units if actions.is_due_to_move(unit, top.phase) or has_a_choice(top, unit)
    ]


def _let_another_go(top: Tabletop, unit: Unit) -> None:
    other = top.ask_which(unit, "Which unit goes now?", _waiting(top))
    top.state.agenda.remove(Step("act", other.id))
    top.state.agenda += [Step("act", unit.id), Step("act", other.id)]
    top.remark(other, "order-of-play", "correction", f"Referee: goes before {unit.name}")


def carry_out(top: Tabletop, unit: Unit, order: Order, move: Move) -> None:
    action = order.action
    due = actions.is_due_to_move(unit, top.phase)
    moves = due or action in STARTS
    acts = True
    if unit.kind == "pedestrian" and action != "pass":
        _walk(top, unit, firing=action == "shoot")
    elif moves:
        acts = _drive(top, unit, order, move) and action in AFTER_THE_MOVE
    if acts and action not in ("pass", "walk"):
        down = "it is down" if moves and unit.posture == "fallen" else ""
        if not (why := actions.why_no_action(top, unit) or down):
            _act(top, unit, order, due)
        elif not unit.gone:
            top.report(unit, "activation", ActionLost(why))
    if action != "pass":
        unit.acted = True
    if moves:
        attacks.fire_locked_layers(top, unit)


def _walk(top: Tabletop, unit: Unit, firing: bool) -> None:
    most = walking_allowance(top, firing)
    top.instruct(unit, "pedestrian-phase", f"Move it up to {most} cm, any way")
    if not firing:
        ways = [Choice("clear", "Over open ground")]
        ways += [
            Choice(str(hfv.id), f"Between the legs of {hfv.name}")
            for hfv in top.vehicles()
            if hfv.kind == "hfv" and hfv.posture == "upright"
        ]
        way = top.ask(unit, f"Where does {unit.name} go?", [*ways, Choice("edge", "Off the table")])
        if way == "edge":
            ask_to_leave(top, unit)
        elif way != "clear":
            crossings.enter(top, crossings.ask_crossing(top, unit, top.state.units[int(way)]))
    crossings.ask_who_is_through(top, unit)


def _drive(top: Tabletop, unit: Unit, order: Order, move: Move) -> bool:
    """Returns whether the move went as ordered."""
    action, manoeuvre = order.action, manoeuvre_of(order)
    unit.moved = True
    if action in STARTS:
        actions.move_off(top, unit, "bike-push" if action == "push" else action, start_speed(order))
    crossings.make_due_rolls(top)
    clear = unit.speed > 0 and not control.moves_by_itself(unit)
    if clear and manoeuvre == "u-turn" and unit.speed > driving.FASTEST_U_TURN:
        top.report(unit, "u-turn", TooFastToTurn())
        lose_control(top, unit, "u-turn")
        move = Move(top, unit)
        control.move_by_itself(top, unit, move)
        clear = False
    elif clear:
        clear = _make_move(top, unit, order, move)
    if action in ("reverse", "push"):
        set_speed(top, unit, "bike-push" if action == "push" else action, 0)
    if action == "push":
        unit.busy_turn = top.turn
    move.finish()
    return clear


def _make_move(top: Tabletop, unit: Unit, order: Order, move: Move) -> bool:
    action, manoeuvre = order.action, manoeuvre_of(order)
    move.backwards, move.chosen = action == "reverse", True
    hazard = HAZARDS.get(manoeuvre or action)
    if manoeuvre == "turn":
        hazard = menu.turn_hazard(top, unit, order.degrees)
    clear = True
    if manoeuvre:
        move.follow("bike-actions" if manoeuvre == "turn-about" else manoeuvre, _how_to(order))
    else:
        move.told += [STRIKES] if action == "ram" else []
        clear = move.advance() == "clear"
    if action == "dodge":
        top.instruct(unit, "bike-dodge", f"It rides in the {order.side} lane of its counter")
    if action == "reverse":
        driving.end_reverse(top, unit, move)
    else:
        change = {"accelerate": order.mph, "brake": -order.mph}.get(action, 0) if clear else 0
        hazards = (hazard,) if hazard else ()
        driving.end_move(top, unit, move, None if action in STARTS else change, hazards, not hazard)
    return clear


def _how_to(order: Order) -> str:
    way = "back" if order.action == "reverse" else "ahead"
    return {
        "turn": f"Turn it {order.degrees}° on its centre, then move it {A_SPACE} {way}",
        "turn-about": f"Turn it about, then move it {A_SPACE} ahead",
        "drift": f"Move it {A_SPACE} {way}, then {A_LANE} to its {order.side}",
        "u-turn": f"Turn it about, and put it four lanes (8 cm) {order.side} of where it started",
    }[str(manoeuvre_of(order))]


def move_unbidden(top: Tabletop, unit: Unit) -> None:
    """The compulsory move of a unit that has no say in it."""
    top.said.append(unit.name)
    unit.moved = True
    move = Move(top, unit)
    if control.moves_by_itself(unit):
        control.move_by_itself(top, unit, move)
        unit.acted = True
    else:
        move.advance()
        driving.end_move(top, unit, move)
    move.finish()
    attacks.fire_locked_layers(top, unit)


def complete_move(top: Tabletop, unit: Unit) -> None:
    """A rammer follows up its shunt, unless it has since been stopped or floored."""
    top.said.append(unit.name)
    move = Move(top, unit)
    move.following_up = unit.speed > 0 and unit.posture != "fallen"
    arrival = move.advance() if move.following_up else "collided"
    if unit.control_result and arrival != "shunted":
        control.finish_by_itself(top, unit, move, arrival)
    elif move.following_up and not unit.control_result:
        driving.end_part_move(top, unit, move)
    move.finish()


def _act(top: Tabletop, unit: Unit, order: Order, moved: bool) -> None:
    match order.action:
        case "shoot":
            mounts = [armament.mount for armament in unit.weapons]
            if order.mount in mounts:
                attacks.shoot(top, unit, mounts.index(order.mount))
            else:
                top.report(unit, "activation", ActionLost(why="it has dropped that weapon"))
        case "lay":
            attacks.use_layer(top, unit, moved)
        case "stand-up":
            stand_up(top, unit, order.mph)
        case action if action in NEED_NO_FACTS:
            NEED_NO_FACTS[action](top, unit)
        case "pick-up":
            _pick_up(top, unit)
        case "put-down":
            _put_down(top, unit)
        case action:
            attacks.strike(top, unit, action)


def _pick_up(top: Tabletop, hfv: Unit) -> None:
    lying = top.state.items
    things: list[Armament | Cargo] = [*lying, Cargo("light cargo"), Cargo("heavy cargo", hands=2)]

    def whys(thing: Armament | Cargo) -> dict[str, str]:
        return {
            each: hands.why_not_hold(hfv, thing, each, top.turn) for each in hands.hand_mounts(hfv)
        }

    choices = [
        Choice(
            str(index),
            hands.name_of(thing).capitalize(),
            "dropped earlier" if index < len(lying) else "from the scenario",
            whys(thing)["both-hands"] if all(whys(thing).values()) else "",
        )
        for index, thing in enumerate(things)
    ]
    detail = f"It must lie within {top.numbers.reach_cm} cm."
    answer = top.ask(hfv, "What does it pick up?", [*choices, Choice("none", "Nothing")], detail)
    if answer != "none":
        index = int(answer)
        free = [
            Choice(m, words(m).capitalize()) for m, why in whys(things[index]).items() if not why
        ]
        hands.pick_up(top, hfv, things[index], top.ask(hfv, "With which hand?", free))
        top.state.items = (*lying[:index], *lying[index + 1 :])


def _put_down(top: Tabletop, hfv: Unit) -> None:
    choices = [
        Choice(thing.mount, hands.name_of(thing).capitalize(), words(thing.mount))
        for thing in hands.held(hfv)
        if not actions.why_not(top, hfv, Order("put-down", mount=thing.mount))
    ]
    if choices:
        hands.drop_from(top, hfv, "put-down", (top.ask(hfv, "What does it put down?", choices),))
