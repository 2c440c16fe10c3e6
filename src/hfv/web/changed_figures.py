"""Which figures a page marks as a rule set's."""

from functools import lru_cache

from hfv.catalogue.house_changes import changes_in
from hfv.catalogue.rulebook import Rulebook


@lru_cache(maxsize=32)
def changed_figures(book: Rulebook) -> frozenset[str]:
    """As `changed_keys`, but a new entry has only its name marked, and not every figure."""
    keys = set()
    for change in changes_in(book):
        entry = f"{change.section}.{change.id}"
        figures = ["name"] if change.new else [figure.key for figure in change.figures]
        keys |= {entry, *(f"{entry}.{figure}" for figure in figures)}
    return frozenset(keys)
