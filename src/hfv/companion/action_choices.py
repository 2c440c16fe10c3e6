"""What the unit that is to act may say, and the details of a move that it chooses."""

from collections.abc import Iterator
from typing import Final, cast

from msgspec.structs import replace

from hfv.companion import attacks
from hfv.companion.hand_actions import things_to_pick_up
from hfv.companion.passages import legs_partners, passages_of
from hfv.companion.prompt_odds import chance_of_no_trouble, chance_to_eject, chance_to_stand
from hfv.companion.prompts import FIGHT, LAST_RESORT, MOVE, Choice
from hfv.companion.tabletop import Tabletop
from hfv.model.equipment import SIDES, Side
from hfv.model.orders import Action, Manoeuvre, Order
from hfv.model.unit import Unit
from hfv.narration.log import words
from hfv.rules import actions
from hfv.rules.characteristics import speed_factor, speed_in_hand
from hfv.rules.ejecting import why_not_eject
from hfv.rules.hands import held
from hfv.rules.moving import driving
from hfv.rules.moving.falls import fastest_stand
from hfv.rules.pedestrians import walking_allowance
from hfv.rules.shooting.weapons import fired_with, why_unusable

STEERING: Final = ("turn", "drift", "u-turn", "dodge")
# For each action, the gentlest order of its kind: if that is refused, they all are.
_GENTLEST: Final = {
    "Accelerate": Order("accelerate", 1),
    "Brake": Order("brake", 1),
    "Turn": Order("turn", degrees=1),
    "Drift": Order("drift", side="left"),
    "U-turn": Order("u-turn", side="left"),
    "Dodge": Order("dodge", side="left"),
    "Ram": Order("ram"),
    "Move off": Order("move-off", 1),
    "Reverse": Order("reverse"),
    "Push": Order("push"),
    "Abandon": Order("abandon"),
    "Crouch": Order("crouch"),
    "Rise": Order("rise"),
    "Pick up": Order("pick-up"),
}


def actions_of(ump: Tabletop, unit: Unit) -> list[Choice]:
    """Everything but doing nothing."""
    seat = [] if why_not_eject(unit) else [Choice("eject", "Eject", chance_to_eject(ump, unit))]
    if actions.may_only_eject(unit, ump.phase):
        return seat
    if unit.profile.ridden and passages_of(ump, unit):
        seat = []
    return [*_actions_at_the_controls(ump, unit), *(replace(e, group=LAST_RESORT) for e in seat)]


def _actions_at_the_controls(ump: Tabletop, unit: Unit) -> list[Choice]:
    if unit.profile.on_foot:
        return [*_on_foot(ump, unit), *_shots(ump, unit)]
    if unit.profile.legs and unit.posture == "fallen":
        why = actions.why_not(ump, unit, Order("stand-up"))
        return [
            Choice("stand-up", "Stand up", "" if why else chance_to_stand(ump, unit), why, MOVE)
        ]
    units = ump.state.units
    entangled = [units[each.unit] for each in passages_of(ump, unit)]
    barred = {"crouch"} if entangled else set()
    barred |= set(STEERING) if any(each.profile.ridden for each in entangled) else set()
    barred |= set() if things_to_pick_up(ump) else {"pick-up"}
    choices = [
        Choice(order.action, label, group=MOVE)
        for label, order in _GENTLEST.items()
        if order.action not in barred and not actions.why_not(ump, unit, order)
    ]
    if unit.profile.ridden and entangled:
        return [choice for choice in choices if choice.id in ("ram", "move-off")]
    due = actions.is_due_to_move(unit, ump.phase)
    if due and unit.profile.ridden and legs_partners(ump, unit):
        choices.append(Choice("legs", "Between the legs", group=MOVE))
    if any(not actions.why_not(ump, unit, Order("put-down", mount=t.mount)) for t in held(unit)):
        choices.append(Choice("put-down", "Put down", group=MOVE))
    if unit.posture == "fallen":
        return choices
    return [*choices, *_shots(ump, unit), *_blows(ump, unit, due)]


def going_between_legs(unit: Unit, choices: list[Choice]) -> list[Choice]:
    """Those that are left on such a move. For the bike it is a plain one."""
    return [] if unit.profile.ridden else [each for each in choices if each.id not in STEERING]


def ways_on_foot(ump: Tabletop) -> Iterator[Choice]:
    """What a walk can meet."""
    for hfv in ump.vehicles():
        if hfv.profile.legs and hfv.posture == "upright":
            yield Choice(str(hfv.id), f"Between the legs of {hfv.name}")
    yield Choice("edge", "Off the table")


def _on_foot(ump: Tabletop, unit: Unit) -> Iterator[Choice]:
    yield Choice("walk", "Walk", f"up to {walking_allowance(ump, firing=False)} cm", group=MOVE)


def _shots(ump: Tabletop, unit: Unit) -> Iterator[Choice]:
    if not ump.enemies_of(unit):
        return
    for index, armament in enumerate(unit.weapons):
        mates = fired_with(unit, index)
        if armament.weapon.lays or index != mates[0]:
            continue
        ready = attacks.volley_of(ump, unit, index)
        guns = [unit.weapons[each] for each in ready or mates]
        name = " and ".join(dict.fromkeys(gun.weapon.name for gun in guns))
        mounts = " and ".join(dict.fromkeys(words(gun.mount) for gun in guns))
        mounts += ", rear" if armament.rear else ""
        rounds = dict.fromkeys(gun.ammunition for gun in guns if gun.ammunition)
        mounts += "".join(f", {ump.book.rounds[id].name.lower()}" for id in rounds)
        left = "" if guns[0].weapon.laser else f", {guns[0].shots} left"
        why = "" if ready else why_unusable(unit, armament, ump.turn)
        yield Choice(f"shoot:{armament.mount}", f"Fire {name}", mounts + left, why, FIGHT)


def _blows(ump: Tabletop, unit: Unit, due: bool) -> Iterator[Choice]:
    if attacks.may_use_a_layer(ump, unit, due):
        yield Choice("marker", "Use a layer", "a passive or a dummy", group=FIGHT)
    reach = f"within {ump.numbers.reach_cm} cm, not behind"
    blows: dict[Action, str] = {"punch": reach, "kick": reach, "step-on": reach}
    blows["sideswipe"] = "ends its move alongside"
    for action, detail in blows.items():
        if not actions.why_not(ump, unit, Order(action)) and any(
            not attacks.why_not_strike(ump, unit, action, each) for each in ump.enemies_of(unit)
        ):
            yield Choice(action, words(action).capitalize(), detail, group=FIGHT)


def ask_order(ump: Tabletop, unit: Unit, choice: str) -> Order:
    """The rest of an order, as far as it must be declared before the model moves."""
    name, _, mount = choice.partition(":")
    order = Order(cast(Action, {"legs": "pass", "marker": "lay"}.get(name, name)))
    match name:
        case "shoot":
            # A pedestrian may walk a little before it fires.
            return Order("walk" if unit.profile.on_foot else "shoot", mount=mount)
        case "accelerate":
            return replace(order, mph=_ask_mph(ump, unit, "Gain how much?", speed_in_hand(unit)))
        case "brake":
            most = driving.braking_in_hand(unit)
            return replace(order, mph=_ask_mph(ump, unit, "Shed how much?", most, way=-1))
        case "stand-up":
            text = "If it gets up, at what speed does it go on?"
            most = fastest_stand(unit, ump.numbers)
            return replace(order, mph=_ask_mph(ump, unit, text, most, least=0))
        case "move-off":
            mph = _ask_mph(ump, unit, "Move off at what speed?", actions.fastest_start(unit))
            return _ask_start(ump, unit, replace(order, mph=mph))
        case "reverse" | "push":
            return _ask_start(ump, unit, order)
    return _ask_steering(ump, unit, order, name)


def _ask_mph(ump: Tabletop, unit: Unit, text: str, most: int, least: int = 1, way: int = 1) -> int:
    def hint(mph: int) -> str:
        after = unit.speed + way * mph
        return f"{f'to {after}, ' if unit.speed else ''}speed factor {speed_factor(after)}"

    return ump.ask_number(unit, text, least, most, (*range(0, most, 5), most), "{} mph", hint)


def _ask_start(ump: Tabletop, unit: Unit, order: Order) -> Order:
    choices = [Choice("straight", "Straight")]
    if not any(ump.state.units[each.unit].profile.ridden for each in passages_of(ump, unit)):
        manoeuvres: tuple[Manoeuvre, ...] = ("turn", "drift", "u-turn", "turn-about")
        choices += [
            Choice(each, label)
            for each, label in zip(
                manoeuvres, ("Turn", "Drift", "U-turn", "Turn about"), strict=True
            )
            if not actions.why_not(
                ump, unit, replace(order, manoeuvre=each, degrees=1, side="left")
            )
        ]
    manoeuvre = ump.ask(unit, "Which way?", choices)
    if manoeuvre == "straight":
        return order
    return _ask_steering(ump, unit, replace(order, manoeuvre=cast(Manoeuvre, manoeuvre)), manoeuvre)


def _ask_steering(ump: Tabletop, unit: Unit, order: Order, manoeuvre: str) -> Order:
    if manoeuvre == "turn":
        mph = order.mph or unit.speed
        paved = driving.turns_as_on_pavement(unit, ump.state.grounds[unit.id])

        def hint(degrees: int) -> str:
            return chance_of_no_trouble(ump, unit, mph, driving.turn_hazard(degrees, paved))

        safe = driving.sharpest_safe_turn(mph, paved)
        most = driving.SHARPEST_TURN
        usual = (*range(15, most + 1, 15), safe)
        return replace(
            order, degrees=ump.ask_number(unit, "How sharp?", 1, most, usual, "{}°", hint)
        )
    if manoeuvre in STEERING:
        sides = [Choice(side, side.capitalize()) for side in SIDES]
        detail = "Not in front of a vehicle that has yet to move." if manoeuvre == "drift" else ""
        return replace(order, side=cast(Side, ump.ask(unit, "To which side?", sides, detail)))
    return order
