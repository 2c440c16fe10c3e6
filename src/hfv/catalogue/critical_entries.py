"""Which criticals a kind of unit can suffer, and which rule explains each."""

import re
from collections.abc import Iterator, Mapping

from hfv.catalogue.rulebook import Rulebook
from hfv.model.effects import Critical
from hfv.model.profile import Profile


def parts_of(book: Rulebook, profile: Profile) -> list[str]:
    """All that its target matrix can give."""
    parts = (part for place in profile.places.values() for part in book.parts_in(place.table))
    return list(dict.fromkeys(parts))


def criticals_on(book: Rulebook, profile: Profile) -> list[Critical]:
    """Its parts, and whatever their tables lead to."""
    found: dict[str, Critical] = {}
    waiting = parts_of(book, profile) + _results(book, "road-damage") * profile.ridden
    for id in waiting:  # which grows
        critical = book.criticals[profile.instead.get(id, id)]
        if critical.id not in found:
            found[critical.id] = critical
            for table in filter(None, (effect.roll for effect in critical.effects)):
                waiting += _results(book, table)
    return list(found.values())


def _results(book: Rulebook, id: str) -> list[str]:
    table = book.tables[id]
    return [table.critical_for(outcome) for outcome in table.outcomes()]


def left_to_road_damage(book: Rulebook) -> set[str]:
    """Its results borrow their entries from the injury table, unless house rules change that."""
    return {*_results(book, "road-damage")} - {*_results(book, "injury")}


def needing_entries(book: Rulebook, written: Mapping[str, str]) -> Iterator[Critical]:
    """Those that no rule is written about, and that a line in a part's table would not do for.

    `written` gives the rule that is written about each critical.
    """
    parts = {part for profile in book.profiles.values() for part in parts_of(book, profile)}
    parts |= left_to_road_damage(book)
    for id, critical in book.criticals.items():
        wanted = critical.source == "house" or (id in parts and critical.effects)
        own_rule = critical.rule == f"crit-{id}" and critical.rule not in written.values()
        if id not in written and (wanted or own_rule):
            yield critical


def entry_id(critical: Critical, taken: set[str]) -> str:
    id = "crit-" + re.sub(r"[^\w-]", "-", critical.id)
    while id in taken:
        id += "-house"
    return id
