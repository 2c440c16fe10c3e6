"""How a weapon is described on a record sheet and in the garage."""

from typing import Literal

from msgspec import Struct

from hfv.catalogue.rulebook import Numbers, Rulebook
from hfv.dice.sources import Dice
from hfv.model.equipment import Armament, Weapon
from hfv.model.facts import Shot
from hfv.model.systems import TO_HIT
from hfv.model.unit import AsBuilt, Unit, new_unit
from hfv.printing.marks import entry_mark, mark
from hfv.rules.hands import is_held
from hfv.rules.shooting.firing import hit_modifiers
from hfv.rules.shooting.weapons import arc_of, mount_of
from hfv.rules.umpire import Umpire


class Cover(Struct, frozen=True):
    """The ground that a weapon covers, in degrees clockwise from dead ahead."""

    shape: Literal["arc", "corridor", "trail"]
    start: float
    end: float
    text: str


class WeaponFigures(Struct, frozen=True):
    """As they are printed, each with its mark if a rule set has changed it."""

    damage: str
    to_hit: str
    range: str
    shots: str


def cover_of(unit: Unit, armament: Armament, numbers: Numbers) -> Cover:
    if armament.weapon.lays:
        return Cover("trail", 180, 180, "laid behind")
    mount = mount_of(unit, armament)
    if mount.arc == "all-round":
        return Cover("arc", -180, 180, "faces any way")
    if mount.arc == "turret":
        return Cover("arc", -180, 180, "all round")
    if mount.arc == "corridor":
        return Cover("corridor", 0, 0, "corridor ahead")
    start, end = arc_of(mount, armament, numbers)
    if armament.rear or start == -end:
        return Cover("arc", start, end, f"{end - start:g}° {'rear' if armament.rear else 'front'}")
    return Cover("arc", start, end, f"{-start:g}° left to {end:g}° right")


def to_hit(unit: Unit, armament: Armament, book: Rulebook) -> int:
    """What it always adds to the die: its accuracy, and any bonus for its mount or a system."""
    parked = new_unit(book.profiles["car"], AsBuilt())  # a target that brings no modifier
    modifiers = hit_modifiers(Umpire(Dice(), book), unit, armament, parked, Shot(1))
    always = (each.by for each in unit.design.modifiers if each.table == TO_HIT)
    return sum(amount for amount, _ in modifiers) + sum(always)


def marked_figures(unit: Unit, armament: Armament, book: Rulebook) -> WeaponFigures:
    weapon = armament.weapon

    def marked(*figures: str) -> str:
        return entry_mark(book, "weapons", weapon.id, *figures)

    shots = ("1/turn" if weapon.laser else str(weapon.shots)) + marked("shots", "laser")
    if weapon.lays:
        return WeaponFigures("", "", "", shots)
    damage = " ".join([f"{weapon.damage:+}", *qualities(weapon)])
    if armament.ammunition:
        damage += mark(book, f"rounds.{armament.ammunition}")
    else:
        damage += marked("damage", "he", "armour-piercing", "guided")
    aiming = (each for each in unit.design.systems if any(e.modify == TO_HIT for e in each.effects))
    aided = marked("accuracy") or mark(book, *(f"systems.{each.id}.effects" for each in aiming))
    accuracy = f"{to_hit(unit, armament, book):+}{aided}"
    return WeaponFigures(damage, accuracy, f"{weapon.range}{marked('range')}", shots)


def qualities(weapon: Weapon) -> list[str]:
    notes = {"HE": weapon.he, "AP": weapon.armour_piercing, "guided": weapon.guided}
    return [note for note, applies in notes.items() if applies]


def how_carried(unit: Unit, armament: Armament) -> str:
    if not mount_of(unit, armament).hands:
        return ""
    return "held" if is_held(unit, armament) else "built on"
