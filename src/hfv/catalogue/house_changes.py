"""How a rulebook differs from the stock one: each figure, with its stock value, and in words."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, Final, Literal

from msgspec import Struct

from hfv.catalogue.die_text import capital, listed_faces, title_of, words
from hfv.catalogue.effect_text import Describer
from hfv.catalogue.equipment_text import hit_effects_in_words, system_in_words
from hfv.catalogue.house_locations import added_locations
from hfv.catalogue.house_mounts import added_mounts
from hfv.catalogue.numbers import criticals_under, known_numbers
from hfv.catalogue.reading import PRINTED_KEYS
from hfv.catalogue.rule_index import in_words, rule_index
from hfv.catalogue.rule_set_format import NONE
from hfv.catalogue.rule_set_writing import changed_tables, keys_of, rule_set_data, rule_set_toml
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.catalogue.system_text import fit_name
from hfv.model.bounds import Source
from hfv.model.effects import Critical
from hfv.model.systems import System
from hfv.model.tables import Table

Section = Literal[
    "options", "numbers", "locations", "tables", "criticals", "mounts", "hard-points",
    "chassis", "weapons", "rounds", "systems", "armour",
]  # fmt: skip

UNNAMED: Final = "House rules"
LABELS: Final = {
    "armour-by": "armour added",
    "armour-piercing": "armour-piercing",
    "as-old-damage": "as old damage, counts as",
    "bonus": "to hit",
    "cap": "most armour in all",
    "low": "as low as the legs",
    "once": "only once",
    "rear": "largest class to the rear",
    "reload": "cost of a reload",
    "replaces-hand": "replaces a hand",
    "wasted-if": "wasted without the",
}
KINDS: Final[dict[Section, str]] = {
    "locations": "a hit location",
    "tables": "a table",
    "criticals": "a critical",
    "mounts": "a mount",
    "hard-points": "hard points",
    "armour": "armour",
}


class Figure(Struct, frozen=True):
    """One key of something that differs."""

    key: str
    label: str
    stock: Any  # None if the thing is new
    value: Any
    stock_words: str
    words: str


class Change(Struct, frozen=True):
    section: Section
    id: str
    name: str
    new: bool
    words: str  # one line, without the name
    figures: tuple[Figure, ...]  # all of a new thing's; otherwise those that differ
    group: str = ""  # of a number
    source: Source = "house"  # of the stock thing

    @property
    def line(self) -> str:
        kind = f" ({KINDS[self.section]})" if self.section in KINDS else ""
        return f"{capital(self.name)}{kind}: {self.words}"


@lru_cache(maxsize=16)
def changes_in(book: Rulebook) -> tuple[Change, ...]:
    """In the order of `Section`."""
    stock = stock_rulebook()
    if book is stock:
        return ()
    # A critical that only follows its numbers is told once, as those numbers.
    criticals = criticals_under(book.numbers, known_numbers(), stock.criticals)
    return (
        *_options(book),
        *_numbers(book),
        *_entries("locations", added_locations(book), {}, book),
        *(_table(book.tables[id], book) for id in changed_tables(book)),
        *_entries("criticals", book.criticals, criticals, book),
        *_entries("mounts", added_mounts(book), {}, book),
        *_layouts(book),
        *_entries("chassis", book.chassis, stock.chassis, book),
        *_entries("weapons", book.weapons, stock.weapons, book),
        *_entries("rounds", book.rounds, stock.rounds, book),
        *_entries("systems", book.systems, stock.systems, book),
        *_entries("armour", book.armour, stock.armour, book),
    )


@lru_cache(maxsize=16)
def changed_keys(book: Rulebook) -> frozenset[str]:
    """Such as "numbers.falls-on", "weapons.chain-gun" and "weapons.chain-gun.cost"."""
    keys = set()
    for change in changes_in(book):
        keys.add(key := f"{change.section}.{change.id}")
        if change.section not in ("options", "numbers", "tables"):
            keys |= {f"{key}.{figure.key}" for figure in change.figures}
    if "tables.hit-location" in keys:
        keys.add("numbers.hit-location")
    return frozenset(keys)


def rule_set_name(book: Rulebook) -> str:
    """Nothing for the stock rules, whatever their options."""
    return book.name or UNNAMED * any(each.section != "options" for each in changes_in(book))


def house_rules_file(book: Rulebook) -> bytes:
    """One file that gives these rules, however many it took to make them."""
    return rule_set_toml(rule_set_data(book)).encode()


def options_in_words(book: Rulebook) -> list[str]:
    """A line for each option that is not at its usual reading."""
    return [each.line for each in changes_in(book) if each.section == "options"]


def house_rules_in_words(book: Rulebook) -> list[str]:
    """Their name, and a line for each thing that they change, apart from options."""
    title = capital(": ".join(filter(None, (book.name, book.description))))
    lines = [each.line for each in changes_in(book) if each.section != "options"]
    return [title] * bool(title) + lines


def figure_name(key: str) -> str:
    """A key of a chassis or a weapon, or a house number, as it is said."""
    return next((said for said, id in PRINTED_KEYS if id == key), words(key))


def _usually(figure: Figure) -> str:
    return f"{figure.words} (usually {figure.stock_words})"


def _options(book: Rulebook) -> Iterator[Change]:
    stock = keys_of(stock_rulebook().options)
    for key, value in keys_of(book.options).items():
        if value != stock[key]:
            name = capital(words(key))
            figure = Figure(key, name, stock[key], value, words(stock[key]), words(value))
            yield Change("options", key, name, False, _usually(figure), (figure,), source="ruling")


def _numbers(book: Rulebook) -> Iterator[Change]:
    for key, number in known_numbers().items():
        value, stock, name = number.value_in(book.numbers), number.stock, number.label
        if value != stock and key != "hit-location":
            figure = Figure(key, name, stock, value, number.said(stock), number.said(value))
            said = _usually(figure)
            yield Change("numbers", key, name, False, said, (figure,), number.group, number.source)


def _table(table: Table, book: Rulebook) -> Change:
    def said(table: Table) -> str:
        return f"{table.dice_name()}: " * (table.dice > 1) + listed_faces(table, entry)

    def entry(id: str) -> str:
        critical = book.criticals.get(table.critical_for(id)) if table.purpose != "save" else None
        return critical.name.lower() if critical and id not in table.again else words(id)

    stock = stock_rulebook().tables.get(table.id)
    before, before_words = (stock.entries(), said(stock)) if stock else (None, "")
    figure = Figure("entries", "Entries", before, table.entries(), before_words, said(table))
    source: Source = "house"
    if stock and table.id not in ("hit-location", "which-leg"):
        source = "article" if table.rule == "target-matrix-hfv" else "book"
    name = table_name(table, book)
    return Change("tables", table.id, name, not stock, figure.words, (figure,), source=source)


def table_name(table: Table, book: Rulebook) -> str:
    """Its id, where several tables share a name such as "Front critical"."""
    shared = sum(each.name == table.name for each in book.tables.values()) > 1
    return title_of(table.id) if shared else table.name


def _layouts(book: Rulebook) -> Iterator[Change]:
    for id, layout in book.hard_points.items():
        stock = stock_rulebook().hard_points.get(id)
        if layout == stock:
            continue
        figures = []
        for mount in {**(stock or {}), **layout}:
            size, usual = layout.get(mount, NONE), (stock or {}).get(mount, NONE)
            if size != usual:
                before = (None, "") if stock is None else (usual, words(usual))
                name = capital(words(mount))
                figures.append(Figure(mount, name, before[0], size, before[1], words(size)))
        yield Change("hard-points", id, title_of(id), not stock, _line(figures), tuple(figures))


def _entries(
    section: Section, now: Mapping[str, Any], stock: Mapping[str, Any], book: Rulebook
) -> Iterator[Change]:
    for id, entry in now.items():
        before = stock.get(id)
        if entry == before:
            continue
        usual = keys_of(before) if before else {}
        figures = [
            Figure(
                key,
                capital(LABELS.get(key, figure_name(key))),
                usual.get(key),
                value,
                _said(before, key, usual[key], stock_rulebook()) if before else "",
                _said(entry, key, value, book),
            )
            for key, value in keys_of(entry).items()
            if not before or value != usual[key]
        ]
        if figures:
            name = getattr(entry, "name", capital(words(id)))
            said = _line([each for each in figures if before or _is_worth_saying(each)])
            if section == "criticals":
                said = in_words(Describer(book).critical(id), book)
            elif not before:
                said = f"new; {said}"
            source = _source_of(before)
            yield Change(section, id, name, not before, said, tuple(figures), source=source)


def _source_of(stock: Any) -> Source:
    if isinstance(stock, Critical):
        rule = rule_index(stock_rulebook()).get(stock.rule)
        return rule.source if rule else "book"
    return stock.source if stock else "house"


def _is_worth_saying(figure: Figure) -> bool:
    return bool(figure.value) and figure.value != NONE and figure.key not in ("name", "page")


def _line(figures: list[Figure]) -> str:
    def said(figure: Figure) -> str:
        label = figure.label[0].lower() + figure.label[1:]
        if figure.value is True and not figure.stock_words:
            return label
        link = ": " if figure.key in ("effects", "fits", "weapons") else " "
        return label + link + (_usually(figure) if figure.stock_words else figure.words)

    return "; ".join(map(said, figures)) or "no mounts"


def _said(entry: Any, key: str, value: Any, book: Rulebook) -> str:
    if key == "effects":
        if isinstance(entry, System):
            return system_in_words(entry, book)
        return hit_effects_in_words(entry.effects, book) or "none"
    if key == "fits":
        prices = entry.fits.items()
        return ", ".join(
            f"{fit_name(id, book)} ${p.cost:,}, weight {p.weight:,}" for id, p in prices
        )
    if key == "weapons":
        loads = ((book.weapons[id].name, load) for id, load in entry.weapons.items())
        return ", ".join(f"{name} {each.damage:+} at ${each.cost:,} a shot" for name, each in loads)
    if value is None or isinstance(value, bool):
        return "none" if value is None else "yes" if value else "no"
    if isinstance(value, list):
        return "/".join(map(str, value)) or "none"
    if isinstance(value, str):
        return (value if key in ("name", "page") else words(value).replace("hfv", "HFV")) or "none"
    if key.endswith("cost") or key == "reload":
        return f"${value:,}"
    signed = key in ("accuracy", "bonus", "armour-by") or (key == "damage" and hasattr(entry, "he"))
    return f"{value:+}" if signed else f"{value:,}" + {"max-speed": " mph", "arc": "°"}.get(key, "")
