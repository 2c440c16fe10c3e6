"""Which tables a rule set can change, and what it may put in each."""

from typing import Final

from hfv.catalogue.house_criticals import LEAD_TO_CRITICALS
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.model.tables import Table

SAVE_ENTRIES: Final = ("holds", "fails")


def changeable_tables(book: Rulebook) -> dict[str, list[str]]:
    """Each with the entries that it may have."""
    choices = {id: entries_for(table, book) for id, table in book.tables.items()}
    return {id: entries for id, entries in choices.items() if entries}


def entries_for(table: Table, book: Rulebook) -> list[str]:
    """None, if it cannot be changed."""
    hfv, stock = book.profiles["hfv"], stock_rulebook().tables
    if table.id == "hit-location":
        return list(hfv.places)
    if table.id == "which-leg":
        return [where for where in hfv.places if hfv.is_low(where)]
    if table.id == "hfv-body-mounts":
        added = [id for id, mount in hfv.mounts.items() if mount.location == "body"]
        return stock[table.id].outcomes() + added
    if table.purpose == "save" and table.id not in stock:
        return list(SAVE_ENTRIES)
    # A table that is read by a modified total has more rows than faces.
    if table.purpose in LEAD_TO_CRITICALS and not table.plus_damage and not table.figures:
        return list(dict.fromkeys([*book.criticals, *table.again, *table.criticals]))
    return []
