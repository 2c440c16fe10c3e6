"""Names for recruits, and those that players give."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import Final

from msgspec.structs import replace

from hfv.campaign.state import Campaign, Refused
from hfv.campaign.steps import Rename
from hfv.dice.sources import derive_seed

LONGEST_NAME: Final = 40
# Control characters, marks that turn the direction of the text, and halves of a surrogate pair.
UNPRINTABLE: Final = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# The two lists differ in length, so that a first name comes round again with another surname.
FIRST_NAMES: Final = (
    *("Ada", "Bram", "Cass", "Dex", "Edie", "Femi", "Gus", "Hana", "Ike", "Juno", "Kit", "Lola"),
    *("Milo", "Nell", "Otis", "Pia", "Quinn", "Rosa", "Saul", "Tess", "Uri", "Vera", "Wes", "Xan"),
    *("Yuki", "Zeb", "Alma", "Boyd", "Cleo", "Dov", "Etta", "Finn", "Greta", "Hugo", "Inez", "Jem"),
)
SURNAMES: Final = (
    *("Abara", "Brandt", "Calloway", "Duarte", "Eklund", "Farrow", "Galvez", "Hale", "Ito"),
    *("Jessop", "Kovacs", "Lindqvist", "Marsh", "Nakamura", "Okafor", "Pruitt", "Quill", "Reyes"),
    *("Sokolov", "Tran", "Underhill", "Vance", "Whitlock", "Yates", "Zielinski", "Archer", "Boone"),
    *("Castell", "Drummond", "Esposito", "Flint", "Grady", "Haddad", "Iversen", "Joshi", "Keane"),
    "Loomis",
)


def recruit_name(seed: int, first: int, last: int) -> str:
    """From these places in the campaign's own shuffle of the lists."""
    firsts, lasts = _shuffled(seed, FIRST_NAMES), _shuffled(seed, SURNAMES)
    return f"{firsts[first % len(firsts)]} {lasts[last % len(lasts)]}"


@lru_cache(maxsize=16)
def _shuffled(seed: int, names: tuple[str, ...]) -> list[str]:
    return sorted(names, key=lambda name: derive_seed(seed, f"name {name}"))


def is_printable(name: str) -> bool:
    """Unlike `str.isprintable`, it allows the joiners that emoji and some scripts need."""
    return bool(name.strip()) and not UNPRINTABLE.search(name)


def checked_name(typed: str, taken: Iterable[str] = ()) -> str:
    name = " ".join(typed.split())
    if not name:
        raise Refused("A name cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise Refused(f"A name can have at most {LONGEST_NAME} characters.")
    if not is_printable(name):
        raise Refused("A name can have only characters that print.")
    if name.casefold() in {each.casefold() for each in taken}:
        raise Refused(f"The name {name} is taken.")
    return name


def unused_name(wanted: str, taken: Iterable[str]) -> str:
    """Cut to length, and with a number after it if another has it."""
    name = checked_name(" ".join(wanted.split())[:LONGEST_NAME])
    used = {each.casefold() for each in taken}
    numbered = (f"{name[: LONGEST_NAME - 4].rstrip()} {number}" for number in count(2))
    while name.casefold() in used:
        name = next(numbered)
    return name


def rename(campaign: Campaign, step: Rename) -> Campaign:
    if step.what == "campaign":
        return replace(campaign, name=checked_name(step.name))
    if campaign.phase == "fighting":  # the battle has the old name, and may be made again
        raise Refused("Names can be changed when the job is over.")
    if step.what == "pilot":
        name = checked_name(
            step.name, (each.name for each in campaign.pilots if each.id != step.id)
        )
        return campaign.with_pilot(replace(campaign.pilot(step.id), name=name))
    name = checked_name(step.name, (each.name for each in campaign.machines if each.id != step.id))
    return campaign.with_machine(campaign.machine(step.id).named(name))
