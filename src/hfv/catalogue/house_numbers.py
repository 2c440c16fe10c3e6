"""The numbers of a rule set, and the tables, criticals and profile that follow them."""

import msgspec
from msgspec import to_builtins
from msgspec.structs import replace

from hfv.catalogue.house_locations import with_hfv
from hfv.catalogue.numbers import Numbers, Row, bounded_numbers, criticals_under, known_numbers
from hfv.catalogue.reading import convert
from hfv.catalogue.rule_set_format import RuleSet
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.errors import BadInput, within


def with_numbers(book: Rulebook, rules: RuleSet, source: str) -> Rulebook:
    """All but hit-location, which is read with the tables."""
    changes = {key: value for key, value in rules.numbers.items() if key != "hit-location"}
    checked = convert(to_builtins(book.numbers) | changes, bounded_numbers(), source, "numbers")
    numbers = msgspec.convert(to_builtins(checked), Numbers)
    if numbers.pedestrian_always_fails >= numbers.pedestrian_always_saves:
        key = "pedestrian-always-" + ("fails" if "pedestrian-always-fails" in changes else "saves")
        cause = "pedestrian-always-fails must be below pedestrian-always-saves"
        raise BadInput.at(within(source, "numbers", key), cause)
    tables, hfv = dict(book.tables), book.profiles["hfv"]
    for key, number in known_numbers().items():
        if key in changes and isinstance(value := number.value_in(numbers), int):
            if row := number.row:
                tables[row.table] = replace(tables[row.table], rows=_rows(row, value))
            if number.dice:
                tables[number.dice] = replace(tables[number.dice], dice=value)
            if number.profile:
                hfv = replace(hfv, **{number.profile: value})
    criticals = criticals_under(numbers, changes, book.criticals)
    return with_hfv(replace(book, numbers=numbers, tables=tables, criticals=criticals), hfv)


def _rows(last: Row, total: int) -> tuple[tuple[int, str], ...]:
    """The last row starts at this total. The one before grows or shrinks to meet it."""
    *stock, _ = stock_rulebook().tables[last.table].rows
    rows = [row for row in stock[:-1] if row[0] < total - 1]
    return (*rows, (total - 1, stock[len(rows)][1]), (total, last.outcome))
