"""A design's armour, systems and bill, as the garage shows them."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from hfv.catalogue.bill import Item, itemised
from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import Design
from hfv.catalogue.outfitting import armour_for, fitted_systems, most_of, own_armour
from hfv.catalogue.rulebook import Rulebook
from hfv.catalogue.system_text import system_text
from hfv.model.armour import MATERIALS, ArmourPrice, Material, Zone
from hfv.model.systems import Price, System
from hfv.model.unit import Unit
from hfv.rules.damage.armour import armour_at
from hfv.web.changed_figures import changed_figures

SECTIONS = {"chassis": "chassis", "weapon": "weapons", "round": "rounds", "system": "systems"}


class PointPrice(Struct, frozen=True):
    cost: int
    weight: int
    changed: bool  # by the rule set


class ArmourZone(Struct, frozen=True):
    zone: Zone
    own: int  # what it has all round
    steel: int
    plastic: int
    cap: int
    cap_changed: bool
    prices: dict[str, PointPrice]  # by material
    also: list[tuple[str, int]]  # each location of a rule set's that it covers, and its armour


class SystemOffer(Struct, frozen=True):
    id: str
    name: str
    text: str
    source: str
    page: str
    changed: bool
    cost: int
    weight: int
    fitted: int  # how often the design lists it
    most: int  # that it could list as it stands, whatever they weigh
    why_not: str


class BillLine(Struct, frozen=True):
    kind: str
    id: str
    name: str
    detail: str
    cost: int
    weight: int
    mount: str
    fitting: int | None  # the place in the design of the weapon that it belongs to
    zone: Zone | None
    changed: list[str]  # "name", "cost" and "weight", if the rule set has changed them


def armour_of(design: Design, unit: Unit, book: Rulebook) -> list[ArmourZone]:
    changed, own = changed_figures(book), own_armour(design, book)

    def point(price: ArmourPrice, material: Material) -> PointPrice:
        keys = {f"armour.{price.id}.{material}-{figure}" for figure in ("cost", "weight")}
        return PointPrice(price.cost(material), price.weight(material), bool(keys & changed))

    return [
        ArmourZone(
            zone,
            own,
            design.armour_of("steel").get(zone, 0),
            design.armour_of("plastic").get(zone, 0),
            price.cap,
            f"armour.{price.id}.cap" in changed,
            {material: point(price, material) for material in MATERIALS},
            [
                (where, sum(armour_at(unit, where)))
                for where, place in unit.profile.places.items()
                if place.zone == zone and f"locations.{where}" in changed
            ],
        )
        for zone, price in armour_for(book.chassis[design.chassis], book).items()
    ]


def systems_of(design: Design, book: Rulebook) -> list[SystemOffer]:
    return [_offer(system, design, book) for system in book.systems.values()]


def _offer(system: System, design: Design, book: Rulebook) -> SystemOffer:
    """Each is tried on, so that it is refused in the words of the construction rules."""
    others = tuple(id for id in design.systems if id != system.id)
    listed = len(design.systems) - len(others)

    def fitting(number: int) -> int:
        tried = replace(design, systems=others + (system.id,) * number)
        return sum(each.id == system.id for each in fitted_systems(tried, book))

    most, why_not = fitting(most_of(system)), ""
    if most < max(listed, 1):
        before = check_design(replace(design, systems=others), book).problems
        tried = replace(design, systems=others + (system.id,) * max(listed, 1))
        new = [each for each in check_design(tried, book).problems if each not in before]
        why_not = new[0].text
    price = system.price_on(book.chassis[design.chassis]) or Price(0)
    return SystemOffer(
        system.id,
        system.name,
        system_text(system, book),
        system.source,
        system.page,
        f"systems.{system.id}" in changed_figures(book),
        price.cost,
        price.weight,
        listed,
        most,
        why_not,
    )


def bill_of(design: Design, book: Rulebook) -> Iterator[BillLine]:
    fitting = -1
    for item in itemised(design, book):
        fitting += item.kind == "weapon"
        yield BillLine(
            item.kind,
            item.id,
            item.name,
            item.detail,
            item.cost,
            item.weight,
            item.mount,
            fitting if item.mount else None,
            item.zone,
            [
                figure
                for figure in ("name", "cost", "weight")
                if _keys_behind(item, figure, design, fitting, book) & changed_figures(book)
            ],
        )


def _keys_behind(item: Item, figure: str, design: Design, fitting: int, book: Rulebook) -> set[str]:
    """The entries of the rulebook that its name, cost or weight comes from."""
    if figure == "name":
        return {f"{SECTIONS.get(item.kind)}.{item.id}.name"}
    if item.kind == "turret":
        return {f"numbers.turret-{figure}"}
    if item.kind == "double-load":
        weapon = f"weapons.{design.weapons[fitting].weapon}"
        return {f"{weapon}.double-load-{figure}", *[f"{weapon}.reload"] * (figure == "cost")}
    if item.zone:
        price = armour_for(book.chassis[design.chassis], book)[item.zone]
        return {f"armour.{price.id}.{item.id}-{figure}"}
    if item.kind == "system":
        return {f"systems.{item.id}.fits"}
    if item.kind == "round":
        return {f"rounds.{item.id}.weapons"} if figure == "cost" else set()
    return {f"{SECTIONS[item.kind]}.{item.id}.{figure}"}
