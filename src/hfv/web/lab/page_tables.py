"""Tables of results, as the pages take them."""

from msgspec import Struct

from hfv.playtest.cells import Figure, Table, as_figure


class PageTable(Struct, kw_only=True):
    """`figures` holds each of `rows` after its name, with the intervals apart."""

    id: str
    title: str
    header: list[str]
    rows: list[list[str]]
    note: str
    figures: list[list[Figure]]
    rules: list[str]  # the id of each row's rule, if its rows are rules


def for_page(table: Table) -> PageTable:
    return PageTable(
        id=table.id,
        title=table.title,
        header=table.header,
        rows=[[*map(str, row)] for row in table.rows],
        note=table.note,
        rules=table.rules,
        figures=[[*map(as_figure, row[1:])] for row in table.rows],
    )
