"""How a rulebook differs from the stock one: as a house-rules file, and in words."""

from collections.abc import Iterator, Mapping
from typing import Any

import tomli_w
from msgspec import Struct, to_builtins
from msgspec.structs import fields

from hfv.catalogue.die_text import FACES, capital, listed_faces, words
from hfv.catalogue.effect_text import Describer
from hfv.catalogue.reading import PRINTED_KEYS
from hfv.catalogue.rule_index import in_words
from hfv.catalogue.rulebook import Rulebook, stock_rulebook

SET_BY_HFV = ("id", "source", "rule")


def figure_name(key: str) -> str:
    """A key of a chassis or a weapon, or a house number, as it is said."""
    return next((said for said, id in PRINTED_KEYS if id == key), words(key))


def _keys(entry: Struct) -> dict[str, Any]:
    values = {field.encode_name: getattr(entry, field.name) for field in fields(entry)}
    return {
        key: to_builtins(value)
        for key, value in values.items()
        if key not in SET_BY_HFV and value is not None
    }


def _differing(entry: Struct, stock: Struct | None) -> dict[str, Any]:
    before = _keys(stock) if stock else {}
    return {key: value for key, value in _keys(entry).items() if value != before.get(key)}


def _entries(now: Mapping[str, Struct], stock: Mapping[str, Struct]) -> dict[str, dict[str, Any]]:
    changes = {id: _differing(entry, stock.get(id)) for id, entry in now.items()}
    return {id: change for id, change in changes.items() if change}


def house_rules_file(book: Rulebook) -> bytes:
    """One file that gives these rules, however many it took to make them."""
    stock = stock_rulebook()
    data = {
        "name": book.name,
        "description": book.description,
        "options": _differing(book.options, stock.options),
        "numbers": _differing(book.numbers, stock.numbers),
        "chassis": _entries(book.chassis, stock.chassis),
        "weapons": _entries(book.weapons, stock.weapons),
        "criticals": _entries(book.criticals, stock.criticals),
        "tables": {
            id: [table.outcome(face, face) for face in FACES]
            for id, table in book.tables.items()
            if table.changed
        },
    }
    return tomli_w.dumps({key: value for key, value in data.items() if value}).encode()


def options_in_words(book: Rulebook) -> list[str]:
    """A line for each option that is not at its usual reading."""
    return [capital(line) for line in _figures(book.options, stock_rulebook().options)]


def house_rules_in_words(book: Rulebook) -> list[str]:
    """A line for each thing that they change, apart from options."""
    stock = stock_rulebook()
    lines = [": ".join(filter(None, (book.name, book.description)))]
    lines += _figures(book.numbers, stock.numbers)
    for section in "chassis", "weapons":
        now, before = getattr(book, section), getattr(stock, section)
        for id in _entries(now, before):
            how = "; ".join(_figures(now[id], before[id], " ")) if id in before else "new"
            lines.append(f"{now[id].name}: {how}")
    for id in _entries(book.criticals, stock.criticals):
        effects = in_words(Describer(book).critical(id), book)
        lines.append(f"{book.criticals[id].name} (a critical): {effects}")
    for table in book.tables.values():
        if table.changed:
            lines.append(f"{table.name} (a table): {listed_faces(table)}")
    return [capital(line) for line in lines if line]


def _figures(entry: Struct, stock: Struct, link: str = ": ") -> Iterator[str]:
    before = _keys(stock)
    for key, value in _differing(entry, stock).items():
        now, usual = ("$" * key.endswith("cost") + _said(each) for each in (value, before.get(key)))
        yield f"{figure_name(key)}{link}{now} (usually {usual})"


def _said(value: object) -> str:
    if isinstance(value, list | tuple):
        return "/".join(map(_said, value)) or "none"
    if value is None or isinstance(value, bool):
        return "yes" if value else "no"
    return words(value) if isinstance(value, str) else f"{value:,}"
