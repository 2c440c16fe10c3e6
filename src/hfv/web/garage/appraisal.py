"""What the garage says of a design."""

from fractions import Fraction

from msgspec import Struct

from hfv.catalogue.bill import Performance, load_of
from hfv.catalogue.construction import Verdict, check_design
from hfv.catalogue.designs import Design, build_unit
from hfv.catalogue.die_text import spans
from hfv.catalogue.rulebook import Rulebook
from hfv.model.equipment import Armament
from hfv.model.unit import Unit
from hfv.odds.plain import exact_odds
from hfv.printing.armament import Cover, cover_of, how_carried, to_hit
from hfv.printing.dice_tables import speed_bands, wear_stages
from hfv.rules.characteristics import adverse_control, optimum_control
from hfv.rules.moving.falls import stays_up
from hfv.web.garage.equipment import (
    ArmourZone,
    BillLine,
    SystemOffer,
    armour_of,
    bill_of,
    systems_of,
)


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


class BuiltFigures(Struct, frozen=True, rename="kebab"):
    """A chassis's, with what systems and the performance chart do to them."""

    damage: int
    armour: int
    max_speed: int
    acceleration: int
    braking: int
    handling: int


class Appraisal(Struct, frozen=True):
    verdict: Verdict
    optimum_control: int
    adverse_control: int
    weapons: list[FittedWeapon]  # in the design's order
    falls: list[FallOdds]
    figures: BuiltFigures
    performance: Performance
    bill: list[BillLine]
    armour: list[ArmourZone]
    systems: list[SystemOffer]  # all that the rulebook has


def appraise(design: Design, book: Rulebook) -> Appraisal:
    unit = build_unit(design, book)
    built = unit.design
    return Appraisal(
        check_design(design, book),
        optimum_control(unit),
        adverse_control(unit),
        [_fitted(unit, armament, book) for armament in unit.weapons],
        _falls(unit, book) if unit.profile.legs else [],
        BuiltFigures(
            built.points,
            built.armour,
            built.max_speed,
            built.acceleration,
            built.braking,
            built.handling,
        ),
        load_of(design, book),
        list(bill_of(design, book)),
        armour_of(design, unit, book),
        systems_of(design, book),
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
