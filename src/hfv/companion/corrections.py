"""The referee's word: setting a figure right, or calling for a roll out of turn."""

from collections.abc import Iterator
from typing import Any, Final, get_args

from hfv.catalogue.designs import build_object
from hfv.companion import contacts, flow
from hfv.companion.move import ask_ground, ask_to_leave
from hfv.companion.prompt_odds import odds_of_clash
from hfv.companion.prompts import REFEREE, Choice
from hfv.companion.tabletop import Tabletop, unit_choice
from hfv.model.equipment import SIDES
from hfv.model.facts import Hazard, Hit
from hfv.model.unit import LOCATIONS, Posture, Unit, criticals_of
from hfv.narration.log import words
from hfv.narration.phrases import FIGURES
from hfv.rules import turn
from hfv.rules.characteristics import is_vehicle
from hfv.rules.condition import settle_if_stopped
from hfv.rules.damage.repairs import faults, repair
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.moving.falls import fall_check
from hfv.rules.moving.hazards import hazard_roll
from hfv.rules.shooting.weapons import refit
from hfv.rules.victory import why_out_of_fight

MAX_UNITS: Final = 60
VEHICLES, WHEELED, HFV = ("hfv", "car", "bike"), ("car", "bike"), ("hfv",)
EVERYONE: Final = (*VEHICLES, "pedestrian", "object")
# Each field of the record sheet: its name, its greatest value, and who has it.
NUMBERS: Final = {
    "points": ("Points left", 999, EVERYONE),
    "speed": ("Speed", 120, VEHICLES),
    **{each: (FIGURES[each], 120, VEHICLES) for each in ("max_speed", "acceleration", "braking")},
    "handling": (FIGURES["handling"], 99, VEHICLES),
    "skill": (FIGURES["skill"], 6, EVERYONE[:-1]),
    "armour": ("Armour", 99, EVERYONE),
    "braked": ("Braking used", 120, VEHICLES),
    "slides": ("Slides left", 6, HFV),
    "left_arm_jam": ("Left arm jammed until turn", flow.LAST_TURN + 1, HFV),
    "right_arm_jam": ("Right arm jammed until turn", flow.LAST_TURN + 1, HFV),
    "engine_dead_since": ("Engine dead since turn", flow.LAST_TURN, VEHICLES),
    "oil_hits": ("Handling lost to oil", 2, VEHICLES),
    "split_tyres": ("Split tyres", 4, WHEELED),
    "top_gear": ("Highest speed factor", 6, ("bike",)),
}
FLAGS: Final = {
    "out_of_control": ("Out of control", VEHICLES),
    "wrecked": ("Wrecked", VEHICLES),
    "exploded": ("Exploded", VEHICLES),
    "no_driver": ("Nobody at the controls", VEHICLES),
    "fuel_leak": ("Leaking fuel", VEHICLES),
    "generator_dead": ("Generator out", VEHICLES),
    "vdu_dead": ("VDU out", VEHICLES),
    "axle_broken": ("Axle broken", WHEELED),
    "tyre_destroyed": ("Tyre destroyed", WHEELED),
    "wheel_lost": ("Wheel lost", ("bike",)),
}
LIMBS: Final = {
    "destroyed_legs": "leg destroyed",
    "locked_arms": "arm locked",
    "broken_hands": "hand wrecked",
}
WEAPON_FLAGS: Final = ("damaged", "jammed", "disabled", "destroyed")


def correct(top: Tabletop) -> None:
    top.given.append(REFEREE)
    top.said.append("Referee")
    battle = "The battle"
    choices = [
        *map(unit_choice, top.state.units),
        Choice("time", "Turn and phase", group=battle),
        Choice("result", "The result", group=battle),
    ]
    if len(top.state.units) < MAX_UNITS:
        choices.append(Choice("object", "Add a breakable object", group=battle))
    answer = top.ask(None, "What needs correcting?", choices)
    if answer == "time":
        _set_time(top)
    elif answer == "result":
        _declare_result(top)
    elif answer == "object":
        _add_object(top)
    else:
        _correct_unit(top, top.state.units[int(answer)])


def _log(top: Tabletop, unit: Unit | None, text: str) -> None:
    top.remark(unit, "", "correction", f"Referee: {text}")


def _set_time(top: Tabletop) -> None:
    near = range(top.turn - 2, top.turn + 3)
    top.turn = top.state.turn = top.ask_number(None, "Which turn?", 1, flow.LAST_TURN, near)
    phases = range(1, turn.LAST_PHASE + 1)
    phase = top.ask_number(None, "Start which phase afresh?", phases[0], phases[-1], phases)
    for unit in top.state.units:
        unit.control_result = ""  # a move that a shunt cut short is not taken up again
    flow.start_phase(top, phase)
    _log(top, None, f"play goes on from the start of turn {top.turn}, phase {phase}")


def _declare_result(top: Tabletop) -> None:
    sides = dict.fromkeys(unit.side for unit in top.state.units if unit.side)
    results = [*(f"{side} wins" for side in sides), "A draw"]
    choices = [Choice(str(number), result) for number, result in enumerate(results)]
    if top.state.result:
        choices.append(Choice("none", "No result yet"))
    answer = top.ask(None, "How does the battle end?", choices)
    top.state.result = "" if answer == "none" else results[int(answer)]
    _log(top, None, top.state.result or "no result yet")


def _add_object(top: Tabletop) -> None:
    units = top.state.units
    number = 1 + sum(unit.kind == "object" for unit in units)
    points = top.ask_number(None, "How many damage points?", 1, 999, (2, 4, 6, 8, 12, 20))
    armour = top.ask_number(None, "What armour?", 0, 99, range(6))
    thing = build_object(top.book, len(units), f"Object {number}", points, armour)
    units.append(thing)
    top.state.grounds.append("open")
    _log(top, thing, f"added, with {points} points and armour {thing.armour}")


def _yes_no(value: object) -> str:
    return "yes" if value else "no"


def _corrections(top: Tabletop, unit: Unit) -> Iterator[Choice]:
    if not unit.gone:
        group = "Out of turn, by the rules"
        yield Choice("hit", "Takes a hit", group=group)
        if is_vehicle(unit):
            yield Choice("hazard", "Hazard roll", group=group)
        if is_vehicle(unit) and any(other.speed for other in top.vehicles(but=unit)):
            yield Choice("rammed", "Is rammed", group=group)
        if unit.kind == "hfv" and unit.posture != "fallen":
            yield Choice("fall-check", "Fall check", group=group)
    for name, (label, _, kinds) in NUMBERS.items():
        if unit.kind in kinds:
            yield Choice(name, label, str(getattr(unit, name)), group="Set a figure")
    for index, each in enumerate(unit.weapons):
        name = each.weapon.name[0].upper() + each.weapon.name[1:]
        yield Choice(f"weapon:{index}", name, words(each.mount), group="Weapons")
    group = "Change a condition"
    if unit.kind in ("hfv", "bike"):
        yield Choice("posture", "Posture", unit.posture, group=group)
    if is_vehicle(unit):
        yield Choice("ground", "Ground", words(top.state.grounds[unit.id]), group=group)
    yield Choice("gone", "On the table", _yes_no(not unit.gone), group=group)
    for name, (label, kinds) in FLAGS.items():
        if unit.kind in kinds:
            yield Choice(name, label, _yes_no(getattr(unit, name)), group=group)
    for name, label in LIMBS.items():
        for side in SIDES if unit.kind == "hfv" else ():
            now = _yes_no(side in getattr(unit, name))
            yield Choice(f"{name}:{side}", f"{side.capitalize()} {label}", now, group=group)
    for index, critical in enumerate(criticals_of(unit)):
        label, where = words(critical.part).capitalize(), words(critical.where)
        yield Choice(f"critical:{index}", label, where, group="Rub out a critical's mark")


def _correct_unit(top: Tabletop, unit: Unit) -> None:
    answer = top.ask(unit, f"What about {unit.name}?", _corrections(top, unit))
    name, _, which = answer.partition(":")
    if name in ("hit", "hazard", "rammed", "fall-check"):
        _log(top, unit, f"out of turn: {top.said[-1].lower()}")
        _call_for(top, unit, name)
        return
    label = top.said[-1]
    if name == "weapon":
        _correct_weapon(top, unit, int(which))
    elif name == "critical":
        repair(unit, [each for each in faults(unit) if each.source.kind == "critical"][int(which)])
        _log(top, unit, f"the mark of the {label.lower()} critical is rubbed out")
    elif name == "ground":
        top.put_on(unit, ask_ground(top, unit, f"What is {unit.name} on?"))
        _log(top, unit, f"ground is now {top.said[-1].lower()}")
    elif name == "gone" and not unit.gone:
        _log(top, unit, "taken off the table")
        ask_to_leave(top, unit)
    else:
        before = getattr(unit, name)
        setattr(unit, name, _ask_value(top, unit, name, which, label))
        change = f"{before} to {getattr(unit, name)}"
        if name not in NUMBERS and name != "posture":
            change = "yes to no" if (which in before if which else before) else "no to yes"
        _log(top, unit, "back on the table" if name == "gone" else f"{label}, {change}")
    if not unit.out_of_control:
        unit.spin = 0
    if is_vehicle(unit) and not unit.gone:
        settle_if_stopped(top, unit)
    if unit.out_of_fight and not why_out_of_fight(top, unit):
        unit.out_of_fight, top.state.result = False, ""
        _log(top, unit, "back in the fight")


def _ask_value(top: Tabletop, unit: Unit, name: str, side: str, label: str) -> Any:
    now = getattr(unit, name)
    if name in NUMBERS:
        most = unit.design.points if name == "points" else NUMBERS[name][1]
        stride = 5 if NUMBERS[name][1] == 120 else 1
        near = (0, *range(now - 4 * stride, now + 5 * stride, stride))
        return top.ask_number(unit, f"{label} (now {now})", 0, most, near)
    if name == "posture":
        postures = [each for each in get_args(Posture) if unit.kind == "hfv" or each != "crouched"]
        return top.ask(unit, "Which posture?", [Choice(each, each.title()) for each in postures])
    if name in LIMBS:
        return tuple(sorted({*now} ^ {side}))
    return None if name == "gone" else not now


def _correct_weapon(top: Tabletop, unit: Unit, index: int) -> None:
    armament = unit.weapons[index]
    weapon, secret = armament.weapon, bool(armament.weapon.lays)
    fired = armament.fired_turn == top.turn
    choices = [
        Choice("fired_turn", "Fired this turn", _yes_no(fired))
        if weapon.laser
        else Choice("shots", "Shots left"),
        *(Choice(each, each.title(), _yes_no(getattr(armament, each))) for each in WEAPON_FLAGS),
    ]
    name = top.ask(unit, f"What about its {weapon.name}?", choices)
    label = top.said[-1].lower()
    if name == "shots":
        most = weapon.shots
        shots = top.ask_number(unit, "How many shots left?", 0, most, range(min(most, 15) + 1))
        refit(unit, index, shots=shots)
        change = "changed" if secret else f"{armament.shots} to {shots}"
        if secret:
            top.said.pop()
    else:
        was = fired if name == "fired_turn" else getattr(armament, name)
        refit(unit, index, **{name: top.turn * (not was) if name == "fired_turn" else not was})
        change = f"{_yes_no(was)} to {_yes_no(not was)}"
    _log(top, unit, f"{weapon.name} ({words(armament.mount)}), {label}, {change}")


def _call_for(top: Tabletop, unit: Unit, what: str) -> None:
    if what == "fall-check":
        fall_check(top, unit, "fall-check")
    elif what == "hazard":
        limit = top.ask_number(unit, "What safety limit?", 0, 120, range(10, 90, 10), "{} mph")
        if unit.speed <= limit:
            _log(top, unit, f"no roll is needed at {unit.speed} mph")
        hazard_roll(top, unit, Hazard("hazard-roll", limit))
    elif what == "rammed":
        moving = [other for other in top.vehicles(but=unit) if other.speed]
        rammer = top.ask_which(unit, f"What rams {unit.name}?", moving)
        contacts.resolve_ram(top, rammer, unit, contacts.ask_impact(top, rammer, unit))
    else:
        hit = _ask_hit(top, unit)
        top.foresee(odds_of_clash(top, take_hits, (unit,), hit))
        take_hits(top, unit, hit)


def _ask_hit(top: Tabletop, unit: Unit) -> Hit:
    damage = top.ask_number(unit, "A hit at what damage?", 0, 40, range(12), "+{}")
    if not is_vehicle(unit):
        return Hit(damage, "front")
    places = ("front", "rear", *SIDES, "roof", "floor")
    wheres = ("anywhere", "legs", *LOCATIONS) if unit.kind == "hfv" else places
    where = top.ask(unit, "Where?", [Choice(each, words(each).capitalize()) for each in wheres])
    return Hit(damage, where, top.ask_whether(unit, "High explosive?", "HE", "Not HE"))
