"""Carrying out one unit's activation: the move first, then the action."""

from typing import Final

from hfv.battle import on_foot, passages
from hfv.battle.choices import STARTS, Choices, manoeuvre_of, start_speed
from hfv.battle.field import Field
from hfv.battle.move import Move
from hfv.board.board import Contact
from hfv.board.geometry import face_towards
from hfv.board.routes import behind
from hfv.model.events import NOBODY, ActionLost, FollowsUp, Moved, TooFastToTurn
from hfv.model.facts import Hazard
from hfv.model.orders import Order
from hfv.model.state import Marker
from hfv.model.unit import Unit
from hfv.rules import actions, hands
from hfv.rules.condition import lose_control, set_speed
from hfv.rules.moving import control, driving
from hfv.rules.moving.falls import stand_up
from hfv.rules.moving.hazards import hazard_roll
from hfv.rules.moving.underfoot import BIKE_OVERLAPS
from hfv.rules.shooting import close_combat, passives
from hfv.rules.shooting.firing import fire

AFTER_THE_MOVE: Final = actions.LAYING | actions.CLOSE_COMBAT | {"shoot", "sideswipe", "put-down"}


def carry_out(choices: Choices, order: Order) -> None:
    """The order must be legal."""
    field, unit, action = choices.field, choices.unit, order.action
    ump = field.ump
    before = len(ump.events)
    moves = choices.moving or action in STARTS
    acts = True
    if action == "walk":
        on_foot.walk(field, unit, order)
        acts = order.mount is not None
    elif moves:
        acts = _drive(choices, order) and action in AFTER_THE_MOVE

    if acts and action != "pass" and _can_still_act(choices, order, before):
        _act(choices, order)
    if action != "pass":
        unit.acted = True
    if moves:
        _fire_locked_layers(field, unit)


def _can_still_act(choices: Choices, order: Order, before: int) -> bool:
    """What the move ran into may have cost the action, or its target."""
    field, unit = choices.field, choices.unit
    events = field.ump.events
    if len(events) == before or (len(events) == before + 1 and isinstance(events[-1], Moved)):
        return True
    why = actions.why_no_action(field.ump, unit) or (
        "it is down" if unit.posture == "fallen" else ""
    )
    if not why:
        choices.forget_gunnery()
        firing = Order("shoot", mount=order.mount, target=order.target, aim=order.aim)
        why = choices.why_not_from(
            field.state.boxes[unit.id], firing if order.action == "walk" else order
        )
    if why and not unit.gone:
        field.ump.report(unit, "activation", ActionLost(why))
    return not why


def _drive(choices: Choices, order: Order) -> bool:
    """Returns whether the move went as ordered."""
    field, unit, action = choices.field, choices.unit, order.action
    ump = field.ump
    unit.moved = True
    starting = action in STARTS
    if starting:
        actions.move_off(ump, unit, "bike-push" if action == "push" else action, start_speed(order))
    if field.state.passages and not _clear_to_move(field, unit):
        if action in ("reverse", "push"):
            set_speed(ump, unit, "reverse", 0)
        return False

    manoeuvre = manoeuvre_of(order)
    if manoeuvre == "u-turn" and unit.speed > driving.FASTEST_U_TURN:
        ump.report(unit, "u-turn", TooFastToTurn())
        lose_control(ump, unit, "u-turn")
        _move_by_itself(field, unit)
        return False

    move = Move(field, unit)
    move.backwards = action == "reverse"
    move.ramming = action == "ram" and unit.kind == "bike"
    hazards = hazards_of(choices, order)
    clear = True
    if route := choices.route(order):
        move.follow(route, "bike-actions" if manoeuvre == "turn-about" else str(manoeuvre))
    else:
        move.dodging = order.side if action == "dodge" else None
        clear = move.advance() == "clear"

    if action == "reverse":
        driving.end_reverse(ump, unit, move)
    else:
        change = 0
        if clear and action in ("accelerate", "brake"):
            change = order.mph if action == "accelerate" else -order.mph
        driving.end_move(ump, unit, move, None if starting else change, hazards, not hazards)
    if action == "push":
        unit.busy_turn = ump.turn
        set_speed(ump, unit, "bike-push", 0)
    _unsettle_other_bikes(move)
    return clear


def _clear_to_move(field: Field, unit: Unit) -> bool:
    """Something beneath an HFV that has just got going rolls first, and may stop it."""
    passages.make_due_rolls(field)
    return unit.speed > 0 and not control.moves_by_itself(unit)


def hazards_of(choices: Choices, order: Order) -> tuple[Hazard, ...]:
    match manoeuvre_of(order) or order.action:
        case "turn":
            paved = choices.board.ground_under(choices.unit) == "pavement"
            return (driving.turn_hazard(order.degrees, paved),)
        case "drift":
            return (driving.DRIFT,)
        case "u-turn":
            return (driving.U_TURN,)
        case "dodge":
            return (driving.DODGE,)
    return ()


def _unsettle_other_bikes(move: Move) -> None:
    for bike, kind in move.bikes_met:
        hazard_roll(move.field.ump, bike, BIKE_OVERLAPS[kind])


def _move_by_itself(field: Field, unit: Unit) -> None:
    move = Move(field, unit)
    control.move_by_itself(field.ump, unit, move)
    _unsettle_other_bikes(move)


def move_unbidden(field: Field, unit: Unit) -> None:
    """The compulsory move of a unit that has no say in it."""
    unit.moved = True
    if control.moves_by_itself(unit):
        _move_by_itself(field, unit)
        unit.acted = True
    else:
        move = Move(field, unit)
        move.advance()
        driving.end_move(field.ump, unit, move)
        _unsettle_other_bikes(move)
    _fire_locked_layers(field, unit)


def complete_move(field: Field, unit: Unit, distance: int) -> None:
    """A rammer follows up its shunt, unless it has since been stopped or floored."""
    move = Move(field, unit, distance)
    able = unit.speed > 0 and unit.posture != "fallen"
    if able:
        field.ump.report(unit, "shunt-follow-up", FollowsUp())
    arrival = move.advance() if able else "collided"
    if not unit.control_result:
        if able:
            driving.end_part_move(field.ump, unit, move)
    elif arrival != "shunted":
        control.finish_by_itself(field.ump, unit, move, arrival)
    _unsettle_other_bikes(move)


def _act(choices: Choices, order: Order) -> None:
    field, unit = choices.field, choices.unit
    ump, state = field.ump, field.state
    if order.target is not None:
        _attack(choices, order, state.units[order.target])
        return
    match order.action:
        case "stand-up":
            stand_up(ump, unit, order.mph)
        case "abandon":
            actions.abandon(ump, unit)
        case "crouch":
            actions.crouch(ump, unit)
        case "rise":
            actions.rise(ump, unit)
        case "pick-up":
            item = next(item for item in state.items if item.id == order.item)
            state.items = tuple(each for each in state.items if each is not item)
            hands.pick_up(ump, unit, item.thing, str(order.mount))
        case "put-down":
            hands.drop_from(ump, unit, "put-down", (str(order.mount),))
        case action:
            index = choices.weapon_on(order.mount)
            assert index is not None
            if action in ("lay", "dummy"):
                _lay(field, unit, index, action == "dummy")
            else:
                passives.latch(ump, unit, index, action == "lock-on")


def _attack(choices: Choices, order: Order, target: Unit) -> None:
    field, unit = choices.field, choices.unit
    ump, boxes = field.ump, field.state.boxes
    if order.action == "punch":
        close_combat.punch(ump, unit, order.side or "right", target)
    elif order.action == "kick":
        close_combat.kick(ump, unit, target, face_towards(boxes[target.id], boxes[unit.id]))
    elif order.action == "step-on":
        close_combat.step_on(ump, unit, target)
    elif order.action == "sideswipe":
        Move(field, unit).brush(Contact(0, target, None))
    else:
        index = choices.weapon_on(order.mount)
        assert index is not None
        volley = choices.gunnery(boxes[unit.id]).volley(index, target, order.aim)
        if isinstance(volley, str):
            ump.report(unit, "activation", ActionLost(why=volley))
            return
        for each, shot in volley:
            fire(ump, unit, each, target, shot)


def _lay(field: Field, unit: Unit, index: int, dummy: bool) -> None:
    board = field.board
    box = behind(board.boxes[unit.id])
    tail_gaters = [
        other for other in board.overlapping(unit, box, board.vehicles) if not other.wrecked
    ]
    kind = passives.lay(field.ump, unit, index, dummy, bool(tail_gaters))
    if kind is not None:
        smoke = kind == "smoke"
        under = tail_gaters[0].id if tail_gaters and not smoke else NOBODY
        field.state.markers += (Marker(field.new_id(), kind, box, unit.side, smoke, under),)


def _fire_locked_layers(field: Field, unit: Unit) -> None:
    if unit.kind != "hfv" and not unit.gone and any(each.locked_on for each in unit.weapons):
        for index in passives.locked_layers(field.ump, unit):
            _lay(field, unit, index, dummy=False)
