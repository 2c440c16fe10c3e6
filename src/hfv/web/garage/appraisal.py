"""What the garage says of a design, and what there is to build one from."""

from fractions import Fraction
from typing import get_args

import msgspec
from msgspec import Struct

from hfv.catalogue.construction import FITS, Verdict, check_design, may_face_rear
from hfv.catalogue.designs import Design, build_unit
from hfv.catalogue.die_text import spans
from hfv.catalogue.rulebook import Options, Rulebook
from hfv.model.equipment import Armament, Chassis, Weapon, WeaponClass
from hfv.model.profile import Profile
from hfv.model.unit import Unit
from hfv.odds.plain import exact_odds
from hfv.printing.armament import Cover, cover_of, how_carried, to_hit
from hfv.printing.dice_tables import speed_bands, wear_stages
from hfv.rules.characteristics import adverse_control, optimum_control
from hfv.rules.moving.falls import stays_up


class FittedWeapon(Struct, frozen=True):
    mount: str
    weapon: str
    name: str
    range: int
    to_hit: int
    carried: str  # in a hand: "held" or "built on"
    cover: Cover


class FallOdds(Struct, frozen=True):
    """The chance of failing a fall check: unhurt, then after each damage increment."""

    mph: str
    chances: list[Fraction]


class Appraisal(Struct, frozen=True):
    verdict: Verdict
    optimum_control: int
    adverse_control: int
    weapons: list[FittedWeapon]  # in the design's order
    falls: list[FallOdds]


def appraise(design: Design, book: Rulebook) -> Appraisal:
    unit = build_unit(design, book)
    return Appraisal(
        check_design(design, book),
        optimum_control(unit),
        adverse_control(unit),
        [_fitted(unit, armament, book) for armament in unit.weapons],
        _falls(unit, book) if unit.profile.legs else [],
    )


def _fitted(unit: Unit, armament: Armament, book: Rulebook) -> FittedWeapon:
    return FittedWeapon(
        armament.mount,
        armament.weapon.id,
        armament.weapon.name,
        armament.weapon.range,
        to_hit(unit, armament, book),
        how_carried(unit, armament),
        cover_of(unit, armament, book.numbers),
    )


def _falls(hfv: Unit, book: Rulebook) -> list[FallOdds]:
    def chance(worn: Unit, mph: int) -> Fraction:
        return exact_odds(book, lambda ump: stays_up(ump, worn, mph)).get(False, Fraction())

    stages = wear_stages(hfv, book)
    return [
        FallOdds(spans(band), [chance(worn, band[0]) for worn in stages])
        for band in speed_bands(hfv.max_speed)
    ]


class Mount(Struct, frozen=True):
    name: str
    takes: list[str]  # the weapons of a class that fits
    reverses: list[str]  # those of them that may face the rear
    opposite: str | None  # its twin on the other side


class GarageCatalogue(Struct, frozen=True):
    chassis: dict[str, Chassis]
    weapons: dict[str, Weapon]
    mounts: dict[str, list[Mount]]  # by a chassis's hard-points
    options: dict[str, list[str]]  # the values of each, the default first


def catalogue_of(book: Rulebook) -> GarageCatalogue:
    def mount(profile: Profile, name: str, largest: WeaponClass) -> Mount:
        takes = [weapon for weapon in book.weapons.values() if weapon.size in FITS[largest]]
        reverses = [weapon.id for weapon in takes if may_face_rear(profile.mounts[name], weapon)]
        return Mount(name, [weapon.id for weapon in takes], reverses, profile.opposite(name))

    mounts = {
        layout: [mount(book.profile_with(layout), *each) for each in classes.items()]
        for layout, classes in book.hard_points.items()
    }
    options = {
        field.encode_name: list(get_args(field.type)) for field in msgspec.structs.fields(Options)
    }
    return GarageCatalogue(book.chassis, book.weapons, mounts, options)
