"""A companion's battle as it is stored. It opens from what it holds, and runs no rule to do so."""

from typing import Any

import msgspec
from msgspec import Struct

from hfv.catalogue.reading import check_format
from hfv.companion.prompts import Prompt
from hfv.narration.log import LogEntry

FORMAT = 3  # it adds the scenario, and the winners
TAPS_REMEMBERED = 50


class Entry(Struct, frozen=True):
    """One step and all that followed by itself. The opening has no answers."""

    answers: tuple[str, ...]
    said: tuple[str, ...]
    events: tuple[LogEntry, ...]
    shown: int  # how many of the events were on show before the last answer
    undo: dict[str, Any]  # a merge patch, from the state after it to the state before


class Undone(Struct, frozen=True):
    """What one Back, Cancel or Undo took back."""

    answers: tuple[str, ...]
    text: str  # says what they were, and gives away no secret


class StoredScenario(Struct, frozen=True):
    """As a save holds it."""

    plan: dict[str, Any]
    start: dict[str, Any]


class Record(Struct, kw_only=True):
    format: int
    name: str
    seed: str  # as text, since it is too long for a JSON number
    rules: dict[str, Any]
    scenario: StoredScenario | None = None  # None if the players listed the units themselves
    state: dict[str, Any]
    entries: list[Entry]
    earlier: int = 0  # how many entries come before these, and have been left in the database
    answers: list[str]  # of the step in hand, which has not yet changed `state`
    prompt: Prompt
    undone: list[Undone] = []  # the last is the next to redo
    tap_ids: list[str] = []  # of the latest taps, so that one that is sent again is known


class _Label(Struct):
    format: int


def decode(content: bytes) -> Record:
    check_format({"format": msgspec.json.decode(content, type=_Label).format}, FORMAT, "battle")
    return msgspec.json.decode(content, type=Record)
