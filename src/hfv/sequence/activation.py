"""Carrying out one unit's activation: the move first, then the action."""

from typing import Final

from hfv.model.events import ActionLost, FollowsUp, HoldsFire, Moved
from hfv.model.facts import Hazard, Shot
from hfv.model.orders import Order
from hfv.model.unit import Unit
from hfv.rules import actions, hands
from hfv.rules.condition import set_speed
from hfv.rules.ejecting import eject, why_not_eject
from hfv.rules.moving import control, driving
from hfv.rules.moving.falls import stand_up
from hfv.rules.shooting import close_combat, passives
from hfv.rules.shooting.firing import fire
from hfv.rules.shooting.weapons import fired_with, why_unusable
from hfv.rules.umpire import Umpire
from hfv.sequence import passages
from hfv.sequence.orders import STARTS, manoeuvre_of, start_speed, weapon_on
from hfv.sequence.surface import Surface

AFTER_THE_MOVE: Final = (
    actions.LAYING | actions.CLOSE_COMBAT | {"shoot", "sideswipe", "put-down", "eject"}
)


def carry_out(surface: Surface, unit: Unit, order: Order) -> None:
    """The order must be legal."""
    ump, action = surface.ump, order.action
    if action == "deploy":
        surface.deploy(unit, order)
        return
    before = len(ump.events)
    moves = actions.is_due_to_move(unit, ump.phase) or action in STARTS
    acts = True
    if action == "walk":
        _walk(surface, unit, order)
        acts = order.mount is not None
    elif moves:
        acts = _drive(surface, unit, order) and action in AFTER_THE_MOVE

    if action != "pass":
        if acts:
            _act_if_able(surface, unit, order, _is_eventful(ump, before))
        unit.acted = True
    if moves:
        _fire_locked_layers(surface, unit)


def _walk(surface: Surface, pedestrian: Unit, order: Order) -> None:
    for passage in surface.legs_on_the_way(pedestrian, order):
        if not passages.enter(surface, passage):
            return
    surface.end_walk(pedestrian, order)
    passages.note_walk(surface, pedestrian, order)


def _drive(surface: Surface, unit: Unit, order: Order) -> bool:
    """Returns whether the move went as ordered."""
    ump, action, manoeuvre = surface.ump, order.action, manoeuvre_of(order)
    unit.moved = True
    starting = action in STARTS
    if starting:
        actions.move_off(ump, unit, "bike-push" if action == "push" else action, start_speed(order))
    move = surface.new_move(unit, order)
    if move.is_stopped_from_beneath():
        if action in ("reverse", "push"):
            set_speed(ump, unit, "reverse", 0)
        return False
    if manoeuvre == "u-turn" and move.fails_u_turn():
        _move_by_itself(surface, unit)
        return False

    hazards = _hazards_of(surface, unit, order, manoeuvre or action)
    clear = True
    if manoeuvre:
        move.manoeuvre(order, "bike-actions" if manoeuvre == "turn-about" else manoeuvre)
    else:
        clear = move.advance() == "clear"

    if action == "reverse":
        driving.end_reverse(ump, unit, move)
    else:
        change = 0
        if clear and action in ("accelerate", "brake"):
            change = order.mph if action == "accelerate" else -order.mph
        move.end(None if starting else change, hazards)
    if action == "push":
        unit.busy_turn = ump.turn
        set_speed(ump, unit, "bike-push", 0)
    move.finish()
    return clear


def _hazards_of(surface: Surface, unit: Unit, order: Order, steering: str) -> tuple[Hazard, ...]:
    match steering:
        case "turn":
            paved = driving.turns_as_on_pavement(unit, surface.ground_under(unit))
            return (driving.turn_hazard(order.degrees, paved),)
        case "drift":
            return (driving.DRIFT,)
        case "u-turn":
            return (driving.U_TURN,)
        case "dodge":
            return (driving.DODGE,)
    return ()


def _move_by_itself(surface: Surface, unit: Unit) -> None:
    move = surface.new_move(unit)
    control.move_by_itself(surface.ump, unit, move)
    move.finish()


def move_unbidden(surface: Surface, unit: Unit) -> None:
    """The compulsory move of a unit that has no say in it."""
    unit.moved = True
    if control.moves_by_itself(unit):
        _move_by_itself(surface, unit)
        unit.acted = True
    else:
        move = surface.new_move(unit)
        move.advance()
        move.end(0, ())
        move.finish()
    _fire_locked_layers(surface, unit)


def eject_or_ride_on(surface: Surface, unit: Unit, order: Order) -> None:
    """For a unit that may only eject. The seat fires first, and then the move is made for it."""
    if order.action == "eject":
        eject(surface.ump, unit)
        unit.acted = True
    move_unbidden(surface, unit)


def complete_move(surface: Surface, unit: Unit, distance: int) -> None:
    """A rammer follows up its shunt, unless it has since been stopped or floored."""
    ump = surface.ump
    move = surface.new_move(unit)
    move.distance, move.following_up = distance, True
    able = unit.speed > 0 and unit.posture != "fallen"
    if able:
        ump.report(unit, "shunt-follow-up", FollowsUp())
    arrival = move.advance() if able else "collided"
    if not unit.control_result:
        if able:
            driving.end_part_move(ump, unit, move)
    elif arrival != "shunted":
        control.finish_by_itself(ump, unit, move, arrival)
    move.finish()


def _is_eventful(ump: Umpire, since: int) -> bool:
    more = len(ump.events) - since
    return more > 1 or (more == 1 and not isinstance(ump.events[-1], Moved))


def _act_if_able(surface: Surface, unit: Unit, order: Order, eventful: bool) -> None:
    """What the move ran into may have cost the action, or its target."""
    why = ""
    if order.action == "eject":
        why = why_not_eject(unit)
    elif eventful:
        down = "it is down" if unit.posture == "fallen" else ""
        why = actions.why_no_action(surface.ump, unit) or down
    action = why or surface.action_after_move(unit, order, eventful)
    if isinstance(action, str):
        if not unit.gone:
            surface.ump.report(unit, "activation", ActionLost(action))
    elif action.target is None:
        _act(surface, unit, action)
    else:
        _attack(surface, unit, action, surface.state.units[action.target])


def _act(surface: Surface, unit: Unit, order: Order) -> None:
    ump = surface.ump
    match order.action:
        case "stand-up":
            stand_up(ump, unit, order.mph)
        case "abandon":
            actions.abandon(ump, unit)
        case "eject":
            eject(ump, unit)
        case "crouch":
            actions.crouch(ump, unit)
        case "rise":
            actions.rise(ump, unit)
        case "pick-up":
            assert order.item is not None
            hands.pick_up(ump, unit, surface.take_item(order.item), str(order.mount))
        case "put-down":
            hands.drop_from(ump, unit, "put-down", (str(order.mount),))
        case action:
            index = weapon_on(unit, order.mount)
            assert index is not None
            if action in ("lay", "dummy"):
                _lay(surface, unit, index, action == "dummy")
            else:
                passives.latch(ump, unit, index, action == "lock-on")


def _attack(surface: Surface, unit: Unit, order: Order, target: Unit) -> None:
    ump = surface.ump
    if order.action == "punch":
        close_combat.punch(ump, unit, order.side or "right", target)
    elif order.action == "kick":
        close_combat.kick(ump, unit, target, surface.facing_kicked(unit, target))
    elif order.action == "step-on":
        close_combat.step_on(ump, unit, target)
    elif order.action == "sideswipe":
        surface.new_move(unit).sideswipe(target)
    else:
        volley = surface.volley(unit, order, target)
        if isinstance(volley, str):
            ump.report(unit, "activation", ActionLost(volley))
        else:
            _note_silent_weapons(ump, unit, [index for index, _ in volley])
            fire_volley(ump, unit, target, volley)


def _note_silent_weapons(ump: Umpire, firer: Unit, firing: list[int]) -> None:
    """Those that are linked to one that fires."""
    for index in fired_with(firer, firing[0]):
        if index not in firing:
            armament = firer.weapons[index]
            why = why_unusable(firer, armament, ump.turn) or "it cannot bear"
            ump.report(firer, "linking", HoldsFire(armament.weapon.name, armament.mount, why))


def fire_volley(ump: Umpire, firer: Unit, target: Unit, volley: list[tuple[int, Shot]]) -> bool:
    """Returns whether any of the weapons made its hit roll."""
    hit = False
    for index, shot in volley:
        hit = fire(ump, firer, index, target, shot) or hit
    return hit


def _lay(surface: Surface, unit: Unit, index: int, dummy: bool) -> None:
    smoke = unit.weapons[index].weapon.lays == "smoke" and not dummy
    tail_gated = not smoke and surface.is_tail_gated(unit)
    kind = passives.lay(surface.ump, unit, index, dummy, tail_gated)
    if kind is not None:
        surface.put_marker(unit, kind, tail_gated)


def _fire_locked_layers(surface: Surface, unit: Unit) -> None:
    if any(each.locked_on for each in unit.weapons) and not unit.gone:
        for index in passives.locked_layers(surface.ump, unit):
            _lay(surface, unit, index, dummy=False)
