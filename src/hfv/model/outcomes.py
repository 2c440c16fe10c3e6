"""Reading a table. It is apart from `Table`, since a module with a Struct cannot be compiled."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hfv.model.tables import Table


def outcome_on(table: "Table", natural: int, total: int) -> str:
    if table.natural_one and natural == table.dice:
        return table.natural_one
    if table.natural_six and natural == 6 * table.dice:
        return table.natural_six
    outcome = ""
    for highest, outcome in table.rows:  # noqa: B007
        if total <= highest:
            break
    return outcome
