"""What is wrong with a machine: where it is, what it does, and the price of mending it."""

from collections.abc import Iterator
from copy import copy
from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from hfv.battle.wear import worn_unit
from hfv.campaign.facts import RepairKind
from hfv.campaign.refits import load_price, with_weapons
from hfv.campaign.store import is_gone, weapon_faults
from hfv.campaign.team import Machine
from hfv.catalogue.die_text import capital, words
from hfv.catalogue.rulebook import Rulebook
from hfv.model.damage import DamageSource, WeaponFault
from hfv.model.design import Design
from hfv.model.unit import Unit
from hfv.model.wear import Wear
from hfv.narration.conditions import conditions
from hfv.narration.faults import name_fault
from hfv.rules import characteristics
from hfv.rules.characteristics import is_immobile
from hfv.rules.damage import repairs
from hfv.rules.shooting.weapons import why_broken

# The most needed first. A machine cannot fight until all that is "vital" is done.
Need = Literal["vital", "serious", "minor"]

# The number that prices each of an HFV's criticals.
HFV_PRICES: Final = {
    **dict.fromkeys(("foot", "hand", "controls", "leg-frozen", "fuel"), "repair_hfv_part"),
    **dict.fromkeys(("hip", "arm-locked"), "repair_hfv_joint"),
    "engine": "repair_hfv_engine",
    "leg-destroyed": "repair_hfv_leg",
}
FIGURES: Final = (
    ("top speed", characteristics.top_speed, " mph"),
    ("acceleration", characteristics.acceleration, ""),
    ("braking", characteristics.braking, ""),
    ("handling", characteristics.handling, ""),
    ("armour", lambda unit: unit.armour, ""),
)
RELOAD_ROUNDING: Final = 25  # dollars
WEAPON_FAULTS: Final = {"damaged": "-2 to hit, and it may not fire", "link cut": "it cannot fire"}


class Defect(Struct, frozen=True, kw_only=True):
    kind: RepairKind
    which: int = 0  # as the step `Repair` has it
    name: str
    where: str = ""  # the id of a location or a facing, if it has one
    mount: str = ""  # for a weapon
    effect: str
    need: Need
    price: int = 0  # for each of the points or criticals, if it has any; before overtime
    points: int = 0  # these two count against the workshop's limit
    criticals: int = 0


def lasting(design: Design, wear: Wear, book: Rulebook) -> Wear:
    """A machine's wear as it comes home. Jams clear, and a critical that left no mark is gone.

    A weapon's faults are kept with the weapon alone, so that they follow it in a refit.
    """
    unit = worn_unit(design, wear, book)
    lines = enumerate(unit.damage)
    repairs.rub_out(unit, [place for place, line in lines if isinstance(line.mark, WeaponFault)])
    harmless = (
        fault
        for fault in repairs.faults(unit)
        if not any(unit.damage[at].mark for at in fault.lines)
    )
    repairs.rub_out(unit, [place for fault in harmless for place in fault.lines])
    weapons = (replace(each, jammed=False) for each in wear.weapons)
    return with_weapons(Wear(damage=unit.damage), weapons)


@lru_cache(maxsize=256)
def defects_of(machine: Machine, book: Rulebook) -> tuple[Defect, ...]:
    """One that is left behind or wrecked has that alone, until it is put right."""
    numbers, chassis = book.numbers, book.chassis[machine.design.chassis]
    if machine.left_behind:
        price = numbers.recovery_hfv if chassis.kind == "hfv" else numbers.recovery_vehicle
        effect = "Lost for good, unless it is recovered before this round is played"
        if machine.wrecked:
            effect += f". It is a wreck, and ${rebuild_price(machine, book):,} more to rebuild"
        return (
            Defect(kind="recover", name="Left behind", effect=effect, need="vital", price=price),
        )
    if machine.wrecked:
        price = rebuild_price(machine, book)
        rounds = book.numbers.rebuild_rounds
        time = "this round" if rounds == 1 else f"{rounds} rounds"
        effect = f"It cannot fight. Rebuilding takes {time}, and mends all but its weapons"
        return (Defect(kind="rebuild", name="Wrecked", effect=effect, need="vital", price=price),)
    unit = worn_unit(machine.design, machine.wear, book)
    return (*_criticals(unit, book), *_weapons(machine, unit, book), *_points(unit, book))


def rebuild_price(machine: Machine, book: Rulebook) -> int:
    return book.chassis[machine.design.chassis].cost * book.numbers.rebuild_percent // 100


def _critical_price(unit: Unit, part: str, book: Rulebook) -> int:
    hfv_price = HFV_PRICES.get(part, "repair_hfv_other")
    price: int = getattr(
        book.numbers, hfv_price if unit.profile.legs else "repair_vehicle_critical"
    )
    return price


def critical_name(source: DamageSource, book: Rulebook) -> str:
    """Such as "Hip (left leg)"."""
    name, detail = name_fault(source, book)
    return f"{name} ({detail})" if detail else name


def _criticals(unit: Unit, book: Rulebook) -> Iterator[Defect]:
    sound = copy(unit)
    repairs.rub_out(sound, range(len(unit.damage)))
    for place, fault in enumerate(repairs.faults(unit)):
        mended, alone = copy(unit), copy(unit)
        repairs.repair(mended, fault)
        repairs.rub_out(alone, set(range(len(unit.damage))) - set(fault.lines))
        # Other damage may hide what it does, as a second hit on a dead engine is hidden.
        harm = _harm(unit, mended, book) or _harm(alone, sound, book)
        vital = is_immobile(unit) and (is_immobile(alone) or not is_immobile(mended))
        source = fault.source
        yield Defect(
            kind="critical",
            which=place,
            name=critical_name(source, book),
            where=source.where if source.where in unit.profile.places else "",
            effect=capital(harm or "no effect on its figures"),
            need="vital" if vital else "serious" if harm else "minor",
            price=_critical_price(unit, source.part if source.kind == "critical" else "", book),
            criticals=1,
        )


def _harm(broken: Unit, mended: Unit, book: Rulebook) -> str:
    """How the first is worse than the second."""
    said = ["it cannot move"] if is_immobile(broken) and not is_immobile(mended) else []
    told_by_modifier = {each.condition for each in broken.modifiers}
    sound = {*conditions(mended, 0), *told_by_modifier, "wrecked"}
    said += [each for each in conditions(broken, 0) if each not in sound]
    said += [
        f"the {now.weapon.name} cannot be used"
        for now, after in zip(broken.weapons, mended.weapons, strict=True)
        if why_broken(broken, now, 1) and not why_broken(mended, after, 1) and not broken.wrecked
    ]
    for name, figure, unit in FIGURES:
        if change := figure(broken) - figure(mended):
            said.append(f"{name} {change:+}{unit}")
    for each in broken.modifiers:
        if each not in mended.modifiers:
            said.append(f"{each.by:+} on each {book.tables[each.table].name.lower()}")
    return ", ".join(said)


def _points(unit: Unit, book: Rulebook) -> Iterator[Defect]:
    if lost := unit.design.points - unit.points:
        mended = copy(unit)
        repairs.repair_points(mended, lost)
        harm, left = _harm(unit, mended, book), f"{unit.points} of {unit.design.points} left"
        vital = is_immobile(unit) and not is_immobile(mended)
        yield Defect(
            kind="points",
            which=lost,
            name=points_name(lost),
            effect=f"{left}: {harm}" if harm else left,
            need="vital" if vital else "serious" if harm else "minor",
            price=book.numbers.repair_hfv_point if unit.profile.legs else book.numbers.repair_point,
            points=lost,
        )


def points_name(points: int) -> str:
    return "1 point" if points == 1 else f"{points} points"


def points_to_next_increment(machine: Machine, book: Rulebook) -> int:
    """The fewest whose repair wins an increment back, or 0 if none is lost."""
    unit = worn_unit(machine.design, machine.wear, book)
    lost = (level - unit.points for level in unit.design.increments if level > unit.points)
    return min(lost, default=0)


def _weapons(machine: Machine, unit: Unit, book: Rulebook) -> Iterator[Defect]:
    for place, fitting in enumerate(machine.design.weapons):
        wear, weapon = machine.wear.of_weapon(place), book.weapons[fitting.weapon]
        base = Defect(
            kind="replace",
            which=place,
            name=f"{capital(weapon.name)} ({words(fitting.mount)})",
            where=_location_of(fitting.mount, unit),
            mount=fitting.mount,
            effect="Dropped, and lost" if wear.lost else "Destroyed",
            need="serious",
        )
        if is_gone(wear):
            yield base  # its price depends on what the store has
            continue
        if faults := weapon_faults(wear):
            effect = "; ".join(f"{fault}: {WEAPON_FAULTS[fault]}" for fault in faults)
            price = _critical_price(unit, "weapon", book)
            yield replace(
                base, kind="weapon", effect=capital(effect), price=price, criticals=len(faults)
            )
        if wear.spent and weapon.shots:
            full = weapon.shots * (2 if fitting.double_load else 1)
            yield replace(
                base,
                kind="reload",
                effect=f"{full - wear.spent} of {full} shots left",
                need="serious" if 2 * wear.spent >= full else "minor",
                price=_rounded_up(Fraction(load_price(fitting, book) * wear.spent, weapon.shots)),
            )


def _rounded_up(price: Fraction) -> int:
    return ceil(price / RELOAD_ROUNDING) * RELOAD_ROUNDING


def _location_of(mount: str, unit: Unit) -> str:
    """The part of an HFV that carries it."""
    if not unit.profile.legs:
        return ""
    own = unit.profile.mounts[mount]
    arm = f"{own.arms[-1]}-arm" if own.arms else ""
    return own.location or arm or (mount if mount in unit.profile.places else "body")
