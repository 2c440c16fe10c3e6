"""One entry of the rule index, and a chapter of them."""

from typing import Literal

from msgspec import Struct

from hfv.catalogue.die_text import Rows
from hfv.model.equipment import Source


class Ruling(Struct, frozen=True, forbid_unknown_fields=True):
    """A part of a rule that is ours, kept apart so that nobody takes it for the source's."""

    source: Literal["ruling", "house"]
    text: str


class Rule(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: str
    title: str
    mention: str = ""  # what a sentence calls it, if not its id
    source: Source
    cite: str = ""
    text: str
    rulings: tuple[Ruling, ...] = ()
    table: Rows = ()  # the first row is the header
    aliases: tuple[str, ...] = ()
    lists: str = ""
    meanings: dict[str, str] = {}
    criticals: tuple[str, ...] = ()  # those that it is about

    # The index fills in the rest.
    entries: tuple[str, ...] = ()  # the ids of the chassis or weapons that `lists` found
    changes: tuple[Ruling, ...] = ()  # the last of `rulings`: what house rules did to it
    generated: bool = False  # from its critical alone


class Chapter(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    intro: str
    rules: tuple[Rule, ...]
