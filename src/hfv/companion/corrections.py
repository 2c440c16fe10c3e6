"""The referee's word: setting a figure right, or calling for a roll out of turn."""

from collections.abc import Iterator
from typing import Final, cast

from hfv.catalogue.designs import build_object
from hfv.companion import contacts, flow, score_corrections
from hfv.companion.prompt_odds import odds_of_clash
from hfv.companion.prompts import REFEREE, Choice
from hfv.companion.sheet_corrections import (
    CONDITION,
    condition_choices,
    correct_sheet,
    figure_choices,
    repair_choices,
    yes_no,
)
from hfv.companion.tabletop import LAST_TURN, Tabletop
from hfv.companion.terms import ask_any_fate, ask_ground
from hfv.model.causes import HitCause
from hfv.model.equipment import SIDES
from hfv.model.facts import Hazard, Hit
from hfv.model.unit import Unit
from hfv.narration.log import words
from hfv.rules import turn
from hfv.rules.characteristics import is_vehicle
from hfv.rules.condition import check_handling, leave_table, settle_if_stopped
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.ejecting import eject, has_seat
from hfv.rules.moving.falls import fall_check
from hfv.rules.moving.hazards import hazard_roll
from hfv.rules.victory import why_out_of_fight

MAX_UNITS: Final = 60
MAX_ADDED: Final = 20  # objects, in a scenario of any size
HITS: Final = (
    Choice("no", "An ordinary hit"),
    Choice("yes", "High explosive"),
    Choice("piercing", "Armour-piercing"),
    Choice("both", "High explosive and armour-piercing"),
)
CAUSES: Final[dict[HitCause, str]] = {
    "shot": "A shot",
    "punch": "A punch",
    "kick": "A kick",
    "ram": "A collision",
    "mine": "A mine",
    "fall": "A fall",
    "crash": "A crash",
    "roll": "Rolling over",
    "explosion": "An explosion",
    "ground": "The ground",
    "other": "Something else",
}


def correct(ump: Tabletop) -> None:
    ump.given.append(REFEREE)
    ump.said.append("Referee")
    ump.turn = max(1, ump.turn)  # the first turn may still be waiting for a die or an answer
    at_limit = ump.state.ended_by == "turn-limit"
    battle = "The battle"
    choices = [
        *map(ump.choice_of, ump.state.units),
        Choice("time", "Turn and phase", group=battle),
        *score_corrections.score_choices(ump, battle),
    ]
    most = len(ump.scenario.start.units) + MAX_ADDED if ump.scenario else MAX_UNITS
    if len(ump.state.units) < most:
        choices.append(Choice("object", "Add a breakable object", group=battle))
    answer = ump.ask(None, "What needs correcting?", choices)
    of_the_battle = {
        "time": _set_time,
        "object": _add_object,
        "score": score_corrections.set_score,
        "concede": score_corrections.concede,
        "fights-on": score_corrections.fight_on,
        "result": score_corrections.declare_result,
    }
    if answer in of_the_battle:
        of_the_battle[answer](ump)
    else:
        speeds = [(unit, unit.speed) for unit in ump.vehicles()]
        _correct_unit(ump, ump.state.units[int(answer)])
        flow.reorder_play(ump, [unit for unit, mph in speeds if unit.speed != mph])
    flow.settle_correction(ump, at_limit and answer not in ("time", "result"))


def _set_time(ump: Tabletop) -> None:
    near = range(ump.turn - 2, ump.turn + 3)
    ump.turn = ump.state.turn = ump.ask_number(None, "Which turn?", 1, LAST_TURN, near)
    phases = range(1, turn.LAST_PHASE + 1)
    phase = ump.ask_number(None, "Start which phase afresh?", phases[0], phases[-1], phases)
    for unit in ump.state.units:
        unit.control_result = ""  # a move that a shunt cut short is not taken up again
    flow.start_phase(ump, phase)
    if ump.state.ended_by == "turn-limit":
        ump.state.reopen()
    ump.log_correction(None, f"play goes on from the start of turn {ump.turn}, phase {phase}")


def _add_object(ump: Tabletop) -> None:
    units = ump.state.units
    number = 1 + sum(unit.profile.scenery for unit in units)
    points = ump.ask_number(None, "How many damage points?", 1, 999, (2, 4, 6, 8, 12, 20))
    armour = ump.ask_number(None, "What armour?", 0, 99, range(6))
    thing = build_object(ump.book, len(units), f"Object {number}", points, armour)
    units.append(thing)
    ump.state.grounds.append("open")
    ump.log_correction(thing, f"added, with {points} points and armour {thing.armour}")


def _corrections(ump: Tabletop, unit: Unit) -> Iterator[Choice]:
    if not unit.gone:
        group = "Out of turn, by the rules"
        yield Choice("hit", "Takes a hit", group=group)
        if is_vehicle(unit):
            yield Choice("hazard", "Hazard roll", group=group)
        if is_vehicle(unit) and any(other.speed for other in ump.vehicles(but=unit)):
            yield Choice("rammed", "Is rammed", group=group)
        if unit.profile.legs and unit.posture != "fallen":
            yield Choice("fall-check", "Fall check", group=group)
        if has_seat(unit) and not unit.no_driver:
            yield Choice("eject", "Ejects", group=group)
    yield from repair_choices(ump, unit)
    yield from figure_choices(unit)
    if is_vehicle(unit):
        yield Choice("ground", "Ground", words(ump.state.grounds[unit.id]), group=CONDITION)
    yield Choice("gone", "On the table", yes_no(not unit.gone), group=CONDITION)
    if unit.profile.legs and unit.posture != "fallen" and _minds_falls(ump, unit):
        has_fallen = yes_no(unit.id in ump.state.have_fallen)
        yield Choice("has-fallen", "Has fallen in this battle", has_fallen, group=CONDITION)
    yield from condition_choices(ump, unit)


def _minds_falls(ump: Tabletop, unit: Unit) -> bool:
    return any(aim.kind == "no-fall" for aim in ump.victory.goal_of(unit.side).aims)


def _take_off(ump: Tabletop, unit: Unit) -> None:
    ump.log_correction(unit, "taken off the table")
    fate = ask_any_fate(ump, unit)
    if fate == "reserve":
        unit.gone, unit.out_of_fight, unit.speed = fate, True, 0
        ump.log_correction(unit, "it has yet to come on")
    else:
        leave_table(ump, unit, fate)


def _put_on(ump: Tabletop, unit: Unit) -> None:
    arrivals = [each for each in ump.victory.arrivals if each.unit == unit.id]
    early, unit.gone = unit.gone == "reserve", None
    ump.log_correction(unit, "comes on now" if early else "back on the table")
    if early:
        unit.out_of_fight = False
        ump.set_speed(unit, "reinforcements", arrivals[0].mph)


def _correct_unit(ump: Tabletop, unit: Unit) -> None:
    answer = ump.ask(unit, f"What about {unit.name}?", _corrections(ump, unit))
    if answer in ("hit", "hazard", "rammed", "fall-check", "eject"):
        ump.log_correction(unit, f"out of turn: {ump.said[-1].lower()}")
        _call_for(ump, unit, answer)
        return
    if answer == "ground":
        ump.put_on(unit, ask_ground(ump, unit, f"What is {unit.name} on?"))
        ump.log_correction(unit, f"ground is now {ump.said[-1].lower()}")
    elif answer == "gone" and not unit.gone:
        _take_off(ump, unit)
    elif answer == "gone":
        _put_on(ump, unit)
    elif answer == "has-fallen":
        fallen = set(ump.state.have_fallen) ^ {unit.id}
        ump.state.have_fallen = tuple(sorted(fallen))
        ump.log_correction(unit, "has fallen" if unit.id in fallen else "has never fallen")
    else:
        correct_sheet(ump, unit, answer)
    if not unit.out_of_control:
        unit.spin = 0
    if is_vehicle(unit) and not unit.gone:
        check_handling(ump, unit)
        settle_if_stopped(ump, unit)
    if unit.out_of_fight and not why_out_of_fight(ump, unit):
        unit.out_of_fight = False
        ump.state.reopen()
        ump.log_correction(unit, "back in the fight")


def _call_for(ump: Tabletop, unit: Unit, what: str) -> None:
    if what == "fall-check":
        fall_check(ump, unit, "fall-check")
    elif what == "eject":
        eject(ump, unit)
    elif what == "hazard":
        limit = ump.ask_number(unit, "What safety limit?", 0, 120, range(10, 90, 10), "{} mph")
        if unit.speed <= limit:
            ump.log_correction(unit, f"no roll is needed at {unit.speed} mph")
        hazard_roll(ump, unit, Hazard("hazard-roll", limit))
    elif what == "rammed":
        moving = [other for other in ump.vehicles(but=unit) if other.speed]
        rammer = ump.ask_which(unit, f"What rams {unit.name}?", moving)
        contacts.resolve_ram(ump, rammer, unit, contacts.ask_impact(ump, rammer, unit))
    else:
        hit = _ask_hit(ump, unit)
        ump.show_odds(odds_of_clash(ump, take_hits, (unit,), hit))
        take_hits(ump, unit, hit)


def _ask_hit(ump: Tabletop, unit: Unit) -> Hit:
    damage = ump.ask_number(unit, "A hit at what damage?", 0, 40, range(12), "+{}")
    where = "front"
    if is_vehicle(unit):
        facings = ("front", "rear", *SIDES, "roof", "floor")
        wheres = ("anywhere", "legs", *unit.profile.locations()) if unit.profile.legs else facings
        where = ump.ask(unit, "Where?", [Choice(each, words(each).capitalize()) for each in wheres])
    elif not unit.armour:
        return Hit(damage, where)
    kind = ump.ask(unit, "What kind of hit?", HITS if is_vehicle(unit) else HITS[::2])
    he, piercing = kind in ("yes", "both"), kind in ("piercing", "both")
    return Hit(damage, where, he, piercing, _ask_cause(ump, unit))


def _ask_cause(ump: Tabletop, unit: Unit) -> HitCause:
    """Only the causes that its systems tell apart are offered."""
    systems = unit.design.systems
    minded = {cause for each in systems for effect in each.effects for cause in effect.causes}
    if not minded:
        return "other"
    choices = [Choice(id, label) for id, label in CAUSES.items() if id in {*minded, "other"}]
    return cast(HitCause, ump.ask(unit, "What did it?", choices))
