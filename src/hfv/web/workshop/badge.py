"""What a page shows of the rule set that is in force."""

from msgspec import Struct

from hfv.catalogue.house_changes import Change, changed_keys, changes_in, rule_set_name
from hfv.catalogue.rulebook import Rulebook


class RuleSetBadge(Struct, frozen=True):
    """It is whole, since a guest at the table may not ask the library."""

    name: str
    description: str
    author: str
    changes: tuple[Change, ...]
    changed: list[str]  # for marking figures: numbers.falls-on, weapons.chain-gun.cost


def badge_of(book: Rulebook) -> RuleSetBadge | None:
    """None under the stock rules, whatever the options."""
    if not (name := rule_set_name(book)):
        return None
    changed = sorted(changed_keys(book))
    return RuleSetBadge(name, book.description, book.author, changes_in(book), changed)
