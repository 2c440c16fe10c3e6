"""The hit locations that a rule set adds to HFVs."""

import re
from typing import Final, Literal, get_args

import msgspec
from msgspec import Struct, to_builtins
from msgspec.structs import replace

from hfv.catalogue.die_text import capital, words
from hfv.catalogue.reading import convert
from hfv.catalogue.rule_set_format import MOST_LOCATIONS, RuleSet
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.errors import BadInput, Where, within
from hfv.model.armour import Zone
from hfv.model.bounds import Modifier
from hfv.model.equipment import Side
from hfv.model.profile import Place, Profile
from hfv.model.tables import Table

# What the rules call a hit whose place is still to be rolled, and other words of theirs.
RESERVED: Final = ("anywhere", "tumbling", "none", "based-on", "aimed", *get_args(Zone))


class Location(Struct, frozen=True, rename="kebab"):
    """As a rule set writes it."""

    armour: Literal["body", "arms", "legs"] = "body"
    armour_by: Modifier = 0
    low: bool = False
    side: Side | None = None


def added_locations(book: Rulebook) -> dict[str, Location]:
    stock = stock_rulebook().profiles["hfv"].places
    return {
        id: msgspec.convert(to_builtins(place), Location)
        for id, place in book.profiles["hfv"].places.items()
        if id not in stock
    }


def with_hfv(book: Rulebook, profile: Profile) -> Rulebook:
    return replace(book, profiles=book.profiles | {"hfv": profile})


def with_locations(book: Rulebook, rules: RuleSet, source: str) -> Rulebook:
    """The table of each is left empty, for `with_tables` to fill."""
    if not rules.locations:
        return book
    added, places, tables = added_locations(book), {}, {}
    for id, change in rules.locations.items():
        where, table = within(source, "locations", id), f"hfv-{id}"
        if id not in added:
            if id in book.profiles["hfv"].places:
                raise BadInput.at(
                    where, "every HFV has it already; change its table under [tables]"
                )
            check_new_name(id, where, taken=table in book.tables)
            if table not in rules.tables:
                cause = f"it needs criticals of its own; list them as {table} under [tables]"
                raise BadInput.at(where, cause)
            name = f"{capital(words(id))} critical"
            tables[table] = Table(id=table, name=name, rule="target-matrix-hfv", purpose="critical")
        location = convert(to_builtins(added.get(id, Location())) | change, Location, where)
        places[id] = Place(
            column=id,
            table=table,
            bracket=id,
            side=location.side,
            armour=location.armour,
            armour_by=location.armour_by,
            low=location.low,
        )
    if len(added | places) > MOST_LOCATIONS:
        raise BadInput.at(within(source, "locations"), f"the limit is {MOST_LOCATIONS} in all")
    profile = book.profiles["hfv"]
    book = replace(book, tables=book.tables | tables)
    return with_hfv(book, replace(profile, places=profile.places | places))


def check_new_name(id: str, where: Where, taken: bool = False) -> None:
    """Of a location or a mount. Its id is also what it is called."""
    if not re.fullmatch(r"[^\W\d][\w-]{0,23}", id):
        cause = "a name here starts with a letter, and has up to 24 letters, digits and hyphens"
        raise BadInput.at(where, cause)
    for profile in stock_rulebook().profiles.values():
        columns = (place.column for place in profile.places.values())
        taken |= id in (*RESERVED, *profile.places, *columns, *profile.mounts, *profile.pairs)
    if taken or re.match("(front|rear)-(left|right)$", id):
        raise BadInput.at(where, f"the rules use the word {id!r} already; choose another")
