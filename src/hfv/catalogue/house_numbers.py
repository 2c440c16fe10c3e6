"""A rule set's numbers: checking them, and writing some into the tables and the criticals."""

from collections.abc import Container, Mapping
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from hfv.catalogue.numbers import InEffect, Numbers, known_numbers
from hfv.catalogue.reading import convert
from hfv.errors import BadInput, Where, within
from hfv.model.effects import Critical, Effect
from hfv.model.tables import Table


def merged_numbers(before: Numbers, changes: Mapping[str, Any], source: Where) -> Numbers:
    plain = to_builtins(before)
    numbers = convert(plain | dict(changes), Numbers, source, "numbers")
    check_bounds(numbers, source)
    return numbers


def check_bounds(numbers: Numbers, source: Where) -> None:
    for key, number in known_numbers().items():
        value = number.value_in(numbers)
        if isinstance(value, int) and not number.least <= value <= number.most:
            bound = f"{number.least} or more" if value < number.least else f"{number.most} or less"
            raise BadInput.at(within(source, "numbers", key), f"expected a whole number of {bound}")


def tables_under(numbers: Numbers, tables: Mapping[str, Table]) -> dict[str, Table]:
    """The tables, with the rows that follow from the numbers."""
    under = dict(tables)
    under["hit-location"] = tables["hit-location"].with_entries(numbers.hit_location)
    for number in known_numbers().values():
        if number.row and isinstance(value := number.value_in(numbers), int):
            table = under[number.row.table]
            under[table.id] = _starting_at(table, number.row.outcome, value)
    return under


def _starting_at(table: Table, outcome: str, total: int) -> Table:
    """The last row starts at this total. Those that it covers stay, and no total gives them."""
    rows = [(min(top, total - 1), each) for top, each in table.rows if each != outcome]
    rows[-1] = (total - 1, rows[-1][1])
    return replace(table, rows=(*rows, (total, outcome)))


def criticals_under(
    numbers: Numbers, keys: Container[str], criticals: Mapping[str, Critical]
) -> dict[str, Critical]:
    """The criticals, with these of the numbers written into their effects."""
    under = dict(criticals)
    for number in (each for key, each in known_numbers().items() if key in keys):
        if (at := number.effect) and isinstance(value := number.value_in(numbers), int):
            critical = under[at.critical]
            effects = tuple(_written_in(each, at, value) for each in critical.effects)
            under[critical.id] = replace(critical, effects=effects)
    return under


def _written_in(effect: Effect, at: InEffect, value: int) -> Effect:
    if any(getattr(effect, verb) != what for verb, what in at.which.items()):
        return effect
    return replace(effect, **{at.key.replace("-", "_"): -value if at.negated else value})
