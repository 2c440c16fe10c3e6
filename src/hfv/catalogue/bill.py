"""What each part of a design costs and weighs, and how an HFV bears the load."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from hfv.catalogue.die_text import words
from hfv.catalogue.outfitting import (
    armour_for,
    fitted_systems,
    is_turret,
    may_double_load,
    round_in,
)
from hfv.catalogue.rulebook import Rulebook
from hfv.model.armour import MATERIALS, Zone
from hfv.model.design import Design, Fitting
from hfv.model.equipment import Chassis

LoadBand = Literal["light", "normal", "over"]


class Item(Struct, frozen=True):
    """One line of the bill."""

    kind: Literal["chassis", "turret", "weapon", "round", "double-load", "armour", "system"]
    id: str  # of the catalogue's entry; for armour, the material
    name: str
    detail: str  # such as "+2 on the legs"
    cost: int
    weight: int
    mount: str = ""  # of a weapon, and of what it is loaded with
    zone: Zone | None = None  # of armour


class Performance(Struct, frozen=True):
    """A row of the performance chart: what a load adds to an HFV's figures."""

    band: LoadBand = "normal"
    max_speed: int = 0
    acceleration: int = 0
    handling: int = 0


def itemised(design: Design, book: Rulebook) -> list[Item]:
    """The chassis, each weapon with its load, the armour and the systems.

    Equipment that does not fit has no price, and so no line.
    """
    chassis, numbers = book.chassis[design.chassis], book.numbers
    items = [Item("chassis", chassis.id, chassis.name, "", chassis.cost, 0)]
    if any(is_turret(fitting.mount, book) for fitting in design.weapons):
        items += [
            Item("turret", "turret", "turret", "", numbers.turret_cost, numbers.turret_weight)
        ]
    for fitting in design.weapons:
        items += weapon_items(fitting, book)
    if design.equipped:
        items += _armour_items(design, chassis, book)
        items += _system_items(design, chassis, book)
    return items


def weapon_items(fitting: Fitting, book: Rulebook) -> Iterator[Item]:
    """The weapon, then whatever its load adds."""
    weapon, round, mount = book.weapons[fitting.weapon], round_in(fitting, book), fitting.mount
    yield Item("weapon", weapon.id, weapon.name, "", weapon.cost, weapon.weight, mount)
    shots = weapon.shots
    if fitting.double_load and may_double_load(weapon):
        shots *= 2
        # With special rounds, the second load is among those bought by the shot.
        cost = weapon.double_load_cost + (0 if round else weapon.reload)
        detail, weight = f"{shots} shots", weapon.double_load_weight
        yield Item("double-load", "double-load", "double load", detail, cost, weight, mount)
    if round:
        each = round.weapons[weapon.id].cost
        yield Item("round", round.id, round.name, f"{shots} at ${each:,}", shots * each, 0, mount)


def _armour_items(design: Design, chassis: Chassis, book: Rulebook) -> Iterator[Item]:
    for zone, price in armour_for(chassis, book).items():
        for material in MATERIALS:
            if points := design.armour_of(material).get(zone):
                cost, weight = points * price.cost(material), points * price.weight(material)
                detail = f"+{points} on the {words(zone)}"
                yield Item(
                    "armour", material, f"{material} armour", detail, cost, weight, zone=zone
                )


def _system_items(design: Design, chassis: Chassis, book: Rulebook) -> Iterator[Item]:
    for system in fitted_systems(design, book):
        price = book.systems[system.id].price_on(chassis)
        assert price
        detail = f"{system.arm} arm" if system.arm else ""
        yield Item("system", system.id, system.name, detail, price.cost, price.weight)


def _is_charted(chassis: Chassis, book: Rulebook) -> bool:
    return book.options.performance_chart == "on" and book.profile_of(chassis.id).legs


def most_carried(chassis: Chassis, book: Rulebook) -> int:
    if _is_charted(chassis, book):
        return chassis.payload * book.numbers.overload_percent // 100
    return chassis.payload


def load_of(design: Design, book: Rulebook) -> Performance:
    chassis, numbers = book.chassis[design.chassis], book.numbers
    if not _is_charted(chassis, book):
        return Performance()
    weight = sum(item.weight for item in itemised(design, book))
    if weight > chassis.payload:
        losses = numbers.overload_speed, numbers.overload_acceleration, numbers.overload_handling
        return Performance("over", *(-loss for loss in losses))
    if 100 * weight <= numbers.light_load_percent * chassis.payload:
        return Performance("light", numbers.light_load_speed, numbers.light_load_acceleration)
    return Performance()
