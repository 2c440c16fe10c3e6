"""A unit's view with what its record sheet needs of the rulebook."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from hfv.battle.view import UnitView, WeaponView
from hfv.catalogue.equipment_text import hit_effects_in_words
from hfv.catalogue.house_criticals import named_criticals
from hfv.catalogue.rulebook import Rulebook
from hfv.catalogue.system_text import system_text
from hfv.model.equipment import Weapon
from hfv.model.unit import Unit
from hfv.rules.damage.armour import armour_at
from hfv.web.changed_figures import changed_figures

CHASSIS_FIGURES = ("name", "damage", "armour", "max-speed", "acceleration", "braking", "handling")
WEAPON_FIGURES = (
    "name",
    "damage",
    "he",
    "armour-piercing",
    "accuracy",
    "range",
    "shots",
    "effects",
)


class WeaponCarried(WeaponView, frozen=True):
    """With its figures as it is loaded."""

    range: int
    damage: int
    accuracy: int
    he: bool
    armour_piercing: bool
    laser: bool
    guided: bool
    lays: str | None
    full_shots: int
    round: str  # the name of its special round
    effects: str  # of a hit, in words
    changed: tuple[str, ...]  # those of WEAPON_FIGURES that the rule set has changed


class PlaceArmour(Struct, frozen=True):
    place: str  # an HFV's location, or a zone such as "sides"
    zone: str  # whose extra armour covers it
    steel: int  # with the chassis's own
    plastic: int
    added: bool  # by the rule set


class SystemCarried(Struct, frozen=True):
    name: str
    text: str
    arm: str | None  # whose hand it replaces
    changed: bool


class RecordSheet(UnitView, frozen=True):
    weapons: tuple[WeaponCarried, ...]
    chassis_name: str
    critical_names: dict[str, str]  # by id, of those of its criticals that the rule set has named
    places: tuple[PlaceArmour, ...]  # every location of an HFV; facings only if any has extra
    equipment: tuple[SystemCarried, ...]  # its `systems`
    changed: tuple[str, ...]  # those of CHASSIS_FIGURES that the rule set has changed


def sheet_fields(seen: UnitView, unit: Unit, book: Rulebook) -> dict[str, Any]:
    """Those of a RecordSheet, from which to make a struct that extends it."""
    chassis, changed = book.chassis.get(unit.design.chassis), changed_figures(book)
    named = named_criticals(book) if seen.criticals else {}
    return asdict(seen) | {
        "weapons": tuple(
            _carried(each, armament.weapon, book)
            for each, armament in zip(seen.weapons, unit.weapons, strict=True)
        ),
        "chassis_name": chassis.name if chassis else "",
        "critical_names": {part: named[part] for _, part in seen.criticals if part in named},
        "places": _places(unit, changed),
        "equipment": tuple(
            SystemCarried(
                each.name, system_text(each, book), each.arm, f"systems.{each.id}" in changed
            )
            for each in unit.design.systems
        ),
        "changed": _among(CHASSIS_FIGURES, f"chassis.{unit.design.chassis}", changed),
    }


def _among(figures: tuple[str, ...], entry: str, changed: frozenset[str]) -> tuple[str, ...]:
    return tuple(each for each in figures if f"{entry}.{each}" in changed) if changed else ()


def _carried(seen: WeaponView, weapon: Weapon, book: Rulebook) -> WeaponCarried:
    changed = changed_figures(book)
    figures = _among(WEAPON_FIGURES, f"weapons.{weapon.id}", changed)
    round = book.rounds.get(seen.ammunition)
    if round and f"rounds.{round.id}" in changed:
        figures = tuple(dict.fromkeys((*figures, "damage")))
    return WeaponCarried(
        **asdict(seen),
        range=weapon.range,
        damage=weapon.damage,
        accuracy=weapon.accuracy,
        he=weapon.he,
        armour_piercing=weapon.armour_piercing,
        laser=weapon.laser,
        guided=weapon.guided,
        lays=weapon.lays,
        full_shots=weapon.shots,
        round=round.name if round else "",
        effects=hit_effects_in_words(weapon.effects, book) if weapon.effects else "",
        changed=figures,
    )


def _places(unit: Unit, changed: frozenset[str]) -> tuple[PlaceArmour, ...]:
    profile = unit.profile
    if profile.legs:
        places = {where: where for where in profile.locations()}
    elif unit.design.plating:
        places = {place.zone: where for where, place in profile.places.items()}
    else:
        return ()
    return tuple(
        PlaceArmour(
            name,
            profile.places[where].zone,
            *armour_at(unit, where),
            f"locations.{where}" in changed,
        )
        for name, where in places.items()
    )
