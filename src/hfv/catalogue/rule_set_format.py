"""The shape of a rule-set file, and its limits."""

from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct, to_builtins

from hfv.catalogue.numbers import known_numbers
from hfv.catalogue.reading import MAX_NESTING, check_format, check_kind, convert, slug
from hfv.catalogue.rulebook import Options
from hfv.errors import BadInput, Where, within

FORMAT: Final = 1
NONE: Final = "none"  # in place of a value, it takes the key out

MOST_ENTRIES: Final = 500  # chassis, and weapons
MOST_OTHERS: Final = 100  # criticals, tables, systems, rounds and layouts, each
MOST_LOCATIONS: Final = 6  # that are added
MOST_MOUNTS: Final = 12  # that are added
# With the stock mounts these make four weapons in a place. Dice cannot pick evenly among five.
MOST_MOUNTS_AT_A_LOCATION: Final = 3
MOST_MOUNTS_ON_AN_ARM: Final = 2
MOST_EFFECTS: Final = 12  # of a weapon and its round together, as of anything alone
# These bound the work of one shot, in play and in exact odds.
DEEPEST_ROLLS: Final = 6  # tables that one critical, weapon or round may go through
MOST_HITS_OF_A_WEAPON: Final = 3  # `hit` effects, on a weapon or a round
MOST_HITS_OF_CRITICALS: Final = 24  # in all, with the stock ones

Entries = dict[str, dict[str, Any]]
Many = Annotated[Entries, Meta(max_length=MOST_ENTRIES)]
Some = Annotated[Entries, Meta(max_length=MOST_OTHERS)]


class RuleSet(Struct, frozen=True, rename="kebab"):
    """Its entries are partial, so they are checked once merged."""

    format: Literal[1] = 1
    name: Annotated[str, Meta(max_length=80)] = ""
    description: Annotated[str, Meta(max_length=2000)] = ""
    author: Annotated[str, Meta(max_length=80)] = ""
    options: dict[str, Any] = {}
    numbers: dict[str, Any] = {}
    locations: Annotated[Entries, Meta(max_length=MOST_LOCATIONS)] = {}
    tables: Annotated[dict[str, Any], Meta(max_length=MOST_OTHERS)] = {}
    criticals: Some = {}
    mounts: Annotated[Entries, Meta(max_length=MOST_MOUNTS)] = {}
    hard_points: Some = {}
    chassis: Many = {}
    weapons: Many = {}
    rounds: Some = {}
    systems: Some = {}
    armour: Some = {}


def read_rule_set(data: dict[str, Any], source: str) -> RuleSet:
    check_format(data, FORMAT, source)
    check_kind(data, "house rules", source)
    for key in map(slug, data):
        for section, keys in (("numbers", known_numbers()), ("options", to_builtins(Options()))):
            if key in keys:
                raise BadInput.at(within(source, key), f"put the line [{section}] above it")
    return convert(without_nulls(data, source), RuleSet, source)


def without_nulls(data: Any, source: Where = "", depth: int = 0) -> Any:
    """JSON can leave a key empty, and TOML can only leave it out."""
    if depth > MAX_NESTING:
        raise BadInput.at(source, f"nested too deeply; the limit is {MAX_NESTING} levels")
    if isinstance(data, dict):
        given = ((key, value) for key, value in data.items() if value is not None)
        return {key: without_nulls(value, source, depth + 1) for key, value in given}
    if isinstance(data, list | tuple):
        return [without_nulls(each, source, depth + 1) for each in data]
    return data


def is_none(value: object) -> bool:
    return isinstance(value, str) and slug(value) == NONE
