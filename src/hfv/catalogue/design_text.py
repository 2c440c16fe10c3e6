"""A design in a few lines of plain text, for `hfv design check`."""

from collections.abc import Iterator

from hfv.catalogue.bill import Item, itemised, load_of, weapon_items
from hfv.catalogue.construction import Verdict
from hfv.catalogue.designs import armament_of, build_unit
from hfv.catalogue.die_text import listed, words
from hfv.catalogue.outfitting import armour_for
from hfv.catalogue.rulebook import Rulebook
from hfv.catalogue.system_text import system_text
from hfv.model.armour import extra_on
from hfv.model.design import Design, Fitting
from hfv.model.unit import AsBuilt

FIGURES = {
    "max_speed": "maximum speed",
    "acceleration": "acceleration",
    "braking": "braking",
    "handling": "handling",
}
BANDS = {"light": "It is lightly loaded. ", "normal": "", "over": "It is overloaded. "}


def design_lines(design: Design, verdict: Verdict, book: Rulebook) -> Iterator[str]:
    built, items = build_unit(design, book).design, itemised(design, book)
    yield f"{design.name}: {book.chassis[design.chassis].name}, skill {design.skill}"
    for fitting in design.weapons:
        yield from _weapon_lines(fitting, book)
    for item in (each for each in items if each.kind == "armour"):
        yield f"  {item.name}: {item.detail} {_price(item)}"
    fitted = (each for each in items if each.kind == "system")
    for item, system in zip(fitted, built.systems, strict=True):
        yield f"  {item.name} {_price(item)}: {system_text(system, book)}"
    if built.plating:
        yield f"Armour: {', '.join(_armour(built, book))}."
    yield f"Cost ${verdict.cost:,}. Load {verdict.weight:,} of {verdict.payload:,}."
    if changed := _changed_figures(built, book):
        yield f"{BANDS[load_of(design, book).band]}It has {listed(changed)}."
    yield from verdict.advice


def _price(item: Item) -> str:
    return f"(${item.cost:,}{f', weight {item.weight:,}' if item.weight else ''})"


def _weapon_lines(fitting: Fitting, book: Rulebook) -> Iterator[str]:
    weapon = armament_of(fitting, book).weapon
    extras = [", facing the rear"] * (fitting.facing == "rear")
    extras += [f", linked as '{words(fitting.link)}'"] * bool(fitting.link)
    yield f"  {words(fitting.mount)}: {weapon.name}{''.join(extras)}"
    for item in weapon_items(fitting, book):
        if item.kind == "double-load":
            yield f"    {item.name}: {item.detail} {_price(item)}"
        elif item.kind == "round":
            damage = f"{weapon.damage:+}{' armour-piercing' * weapon.armour_piercing} damage"
            yield f"    {item.name}: {damage}, {item.detail} {_price(item)}"


def _armour(built: AsBuilt, book: Rulebook) -> Iterator[str]:
    for zone in armour_for(book.chassis[built.chassis], book):
        steel, plastic = extra_on(built.plating, zone)
        yield f"{zone} {built.armour + steel + plastic}" + f" ({plastic} plastic)" * bool(plastic)


def _changed_figures(built: AsBuilt, book: Rulebook) -> list[str]:
    chassis = book.chassis[built.chassis]
    return [
        f"{name} {getattr(built, field)} (from {getattr(chassis, field)})"
        for field, name in FIGURES.items()
        if getattr(built, field) != getattr(chassis, field)
    ]
