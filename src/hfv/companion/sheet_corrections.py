"""The referee sets a unit's record sheet right. Lasting changes go on its damage record."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, NamedTuple, cast, get_args

from msgspec.structs import replace

from hfv.companion.prompts import Choice
from hfv.companion.tabletop import Tabletop
from hfv.model.damage import DamageSource, Include, RollModifier, SetTo, weapon_fault
from hfv.model.effects import WeaponState
from hfv.model.equipment import SIDES
from hfv.model.events import Change, Figure
from hfv.model.unit import FOLLOW_FROM_DAMAGE, TOP_SPEED, Posture, Unit
from hfv.narration.faults import FIELD_NAMES, name_fault
from hfv.narration.log import words
from hfv.narration.phrases import FIGURES
from hfv.rules.condition import remove
from hfv.rules.damage import repairs
from hfv.rules.damage.effects import mark_of
from hfv.rules.damage.taking_hits import become_terminal, lose_points
from hfv.rules.shooting.weapons import refit

LATEST_TURN: Final = 201  # that a jam can last to


class Field(NamedTuple):
    trait: str  # of the profiles that have it; empty for all
    most: int | None = None  # None if it is yes or no


FIELDS: Final = {
    "points": Field("", 999),
    "speed": Field("vehicle", TOP_SPEED),
    "max_speed": Field("vehicle", TOP_SPEED),
    "acceleration": Field("vehicle", TOP_SPEED),
    "braking": Field("vehicle", TOP_SPEED),
    "handling": Field("vehicle", 99),
    "skill": Field("mounts", 6),
    "armour": Field("", 99),
    "braked": Field("vehicle", TOP_SPEED),
    "slides": Field("legs", 6),
    "left_arm_jam": Field("legs", LATEST_TURN),
    "right_arm_jam": Field("legs", LATEST_TURN),
    "engine_dead_since": Field("vehicle", LATEST_TURN - 1),
    "oil_hits": Field("vehicle", 2),
    "split_tyres": Field("wheels", 4),
    "top_gear": Field("ridden", 6),
    "out_of_control": Field("vehicle"),
    "wrecked": Field("vehicle"),
    "exploded": Field("vehicle"),
    "no_driver": Field("vehicle"),
    "fuel_leak": Field("vehicle"),
    "generator_dead": Field("vehicle"),
    "vdu_dead": Field("vehicle"),
    "axle_broken": Field("wheels"),
    "tyre_destroyed": Field("wheels"),
    "wheel_lost": Field("ridden"),
}
LABELS: Final = FIELD_NAMES | {
    "speed": "Speed",
    "braked": "Braking used",
    "slides": "Slides left",
    "out_of_control": "Out of control",
}
# An HFV's conditions, and the critical whose caps and modifiers come with each.
LAMENESS: Final = {"hip_damaged": "hip", "leg_frozen": "leg-frozen"}
LIMBS: Final = {
    "destroyed_legs": "leg-destroyed",
    "locked_arms": "arm-locked",
    "broken_hands": "hand",
}
CONDITION: Final = "Change a condition"


def yes_no(value: object) -> str:
    return "yes" if value else "no"


def _by_referee(field: str) -> DamageSource:
    return DamageSource("referee", part=field)


def _fields_of(unit: Unit) -> dict[str, Field]:
    return {n: f for n, f in FIELDS.items() if not f.trait or getattr(unit.profile, f.trait)}


def repair_choices(ump: Tabletop, unit: Unit) -> Iterator[Choice]:
    """A critical's id counts the criticals alone."""
    for id, fault in _faults_by_id(unit).items():
        yield Choice(id, *name_fault(fault.source, ump.book), group="Repair")


def _faults_by_id(unit: Unit) -> dict[str, repairs.Fault]:
    faults = repairs.faults(unit)
    criticals = [each for each in faults if each.source.kind == "critical"]
    others = [each for each in faults if each.source.kind != "critical"]
    return {
        f"{name}:{number}": fault
        for name, some in (("critical", criticals), ("fault", others))
        for number, fault in enumerate(some)
    }


def figure_choices(unit: Unit) -> Iterator[Choice]:
    for name, field in _fields_of(unit).items():
        if field.most:
            yield Choice(name, LABELS[name], str(getattr(unit, name)), group="Set a figure")
    for index, each in enumerate(unit.weapons):
        name = each.weapon.name[0].upper() + each.weapon.name[1:]
        yield Choice(f"weapon:{index}", name, words(each.mount), group="Weapons")


def condition_choices(ump: Tabletop, unit: Unit) -> Iterator[Choice]:
    if unit.profile.legs or unit.profile.ridden:
        yield Choice("posture", "Posture", unit.posture, group=CONDITION)
    for name, field in _fields_of(unit).items():
        if not field.most:
            yield Choice(name, LABELS[name], yes_no(getattr(unit, name)), group=CONDITION)
    if unit.profile.legs:
        for name in (each for each in LAMENESS if _modifiers(ump, each)):
            yield Choice(name, LABELS[name], yes_no(_is_lame(ump, unit, name)), group=CONDITION)
        for name in LIMBS:
            for side in SIDES:
                label, now = f"{side.capitalize()} {LABELS[name].lower()}", getattr(unit, name)
                yield Choice(f"{name}:{side}", label, yes_no(side in now), group=CONDITION)


def correct_sheet(ump: Tabletop, unit: Unit, answer: str) -> None:
    """For any of the choices above."""
    name, _, which = answer.partition(":")
    label = ump.said[-1]
    if name in ("critical", "fault"):
        ump.log_correction(unit, f"repaired: {label.lower()}")
        with _telling_what_returns(ump, unit):
            repairs.repair(unit, _faults_by_id(unit)[answer])
    elif name == "weapon":
        _correct_weapon(ump, unit, int(which))
    elif name == "posture":
        postures = [each for each in get_args(Posture) if unit.profile.legs or each != "crouched"]
        posture = ump.ask(unit, "Which posture?", [Choice(each, each.title()) for each in postures])
        ump.log_correction(unit, f"{label}, {unit.posture} to {posture}")
        unit.posture = cast(Posture, posture)
    elif name in FIELDS and FIELDS[name].most:
        _correct_figure(ump, unit, name)
    else:
        was = _switch(ump, unit, name, which)
        ump.log_correction(unit, f"{label}, {yes_no(was)} to {yes_no(not was)}")


@contextmanager
def _telling_what_returns(ump: Tabletop, unit: Unit) -> Iterator[None]:
    before = {figure: getattr(unit, figure) for figure in FIGURES}
    yield
    for figure, old in before.items():
        if (new := getattr(unit, figure)) != old:
            ump.report(unit, "repairs", Change(cast(Figure, figure), old, new))


def _correct_figure(ump: Tabletop, unit: Unit, name: str) -> None:
    now = getattr(unit, name)
    most = unit.design.points if name == "points" else FIELDS[name].most or 0
    stride = 5 if FIELDS[name].most == TOP_SPEED else 1
    near = (0, *range(now - 4 * stride, now + 5 * stride, stride))
    value = ump.ask_number(unit, f"{LABELS[name]} (now {now})", 0, most, near)
    ump.log_correction(unit, f"{LABELS[name]}, {now} to {value}")
    if name != "points":
        _set(ump, unit, name, value)
    elif value > now:
        with _telling_what_returns(ump, unit):
            repairs.repair_points(unit, value - now)
    else:
        lose_points(ump, unit, now - value)
        if not value and unit.profile.vehicle:
            become_terminal(ump, unit)
        elif not value and unit.profile.scenery:
            remove(ump, unit, "breakable", "demolished")


def _set(ump: Tabletop, unit: Unit, name: str, value: int) -> None:
    if name in FOLLOW_FROM_DAMAGE:
        ump.mark(unit, "", SetTo(name, value), _by_referee(name))
    else:
        setattr(unit, name, value)


def _switch(ump: Tabletop, unit: Unit, name: str, side: str) -> bool:
    """From yes to no, or from no to yes. Returns what it was."""
    if name in LAMENESS:
        was = _is_lame(ump, unit, name)
        for modifier in _modifiers(ump, name):
            ump.mark(unit, "", replace(modifier, present=not was), _by_referee(name))
    elif name not in LIMBS:
        was = bool(getattr(unit, name))
        _set(ump, unit, name, not was)
        if name == "wrecked" and was:
            repairs.bring_back_rider(unit)
    elif was := side in getattr(unit, name):
        repairs.repair_mark(unit, Include(name, side))
    else:
        source = DamageSource("referee", side, name)
        ump.mark(unit, "", Include(name, side), source)
        for effect in ump.book.criticals[LIMBS[name]].effects:
            if effect.cap or effect.modify:
                ump.mark(unit, "", mark_of(effect), source)
    return was


def _modifiers(ump: Tabletop, lameness: str) -> list[RollModifier]:
    marks = [
        mark_of(each) for each in ump.book.criticals[LAMENESS[lameness]].effects if each.modify
    ]
    return [mark for mark in marks if isinstance(mark, RollModifier)]


def _is_lame(ump: Tabletop, hfv: Unit, lameness: str) -> bool:
    return any(modifier in hfv.modifiers for modifier in _modifiers(ump, lameness))


def _correct_weapon(ump: Tabletop, unit: Unit, index: int) -> None:
    armament = unit.weapons[index]
    weapon, secret = armament.weapon, bool(armament.weapon.lays)
    fired = armament.fired_turn == ump.turn
    choices = [
        Choice("fired_turn", "Fired this turn", yes_no(fired))
        if weapon.laser
        else Choice("shots", "Shots left"),
        *(Choice(s, s.title(), yes_no(getattr(armament, s))) for s in get_args(WeaponState)),
    ]
    name = ump.ask(unit, f"What about its {weapon.name}?", choices)
    label = ump.said[-1].lower()
    if name == "shots":
        most = weapon.shots
        usual = range(min(most, 15) + 1)
        shots = ump.ask_number(unit, "How many shots left?", 0, most, usual, secret=secret)
        refit(unit, index, shots=shots)
        change = "changed" if secret else f"{armament.shots} to {shots}"
    else:
        was = fired if name == "fired_turn" else getattr(armament, name)
        if name == "fired_turn":
            refit(unit, index, fired_turn=0 if was else ump.turn)
        else:
            fault = weapon_fault(unit.weapons, index, cast(WeaponState, name), not was)
            ump.mark(unit, "", fault, _by_referee("weapons"))
        change = f"{yes_no(was)} to {yes_no(not was)}"
    ump.log_correction(unit, f"{weapon.name} ({words(armament.mount)}), {label}, {change}")
