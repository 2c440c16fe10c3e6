"""The save file: a battle's scenario, numbers, and every order with what came of it.

A save opens, replays and undoes from what it holds. It never runs the rules again, so a
correction to them or a change to the catalogue cannot alter it.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hfv.battle import snapshot
from hfv.battle.labels import labelled_text
from hfv.battle.migrations import UnitUpgrader, upgraded_log
from hfv.battle.plan import Plan
from hfv.battle.scenario import Scenario
from hfv.battle.validate_state import check_sound
from hfv.catalogue.reading import convert
from hfv.catalogue.rulebook import stored_rulebook
from hfv.errors import BadInput
from hfv.model.orders import Order
from hfv.model.state import State
from hfv.narration.log import LogEntry

FORMAT = 2
KIND = "hfv-battle"
DAMAGE = (ValueError, msgspec.MsgspecError, TypeError, AttributeError, RecursionError, LookupError)
# Room for the most units, acting in every phase of the most turns.
MAX_SAVE_BYTES = 1_000_000_000
SAVE_LIMIT = f"{MAX_SAVE_BYTES // 1_000_000:,} MB"


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """One order and all that followed, up to the next. The opening has no order."""

    order: Order | None
    dice: tuple[int, ...]
    events: tuple[LogEntry, ...]
    changes: dict[str, Any]


class Save(Struct, frozen=True, forbid_unknown_fields=True):
    kind: str
    format: int
    seed: str  # as text, since it can be too long for a JSON number
    scenario: dict[str, Any]
    rules: dict[str, Any]
    start: dict[str, Any]
    entries: list[Entry]


def encode(scenario: Scenario, seed: int, entries: Sequence[Entry]) -> bytes:
    plan, rules = msgspec.to_builtins(scenario.plan), msgspec.to_builtins(scenario.book)
    start = snapshot.changes(None, scenario.start)
    return msgspec.json.encode(Save(KIND, FORMAT, str(seed), plan, rules, start, list(entries)))


def decode(content: bytes, source: str) -> tuple[Scenario, int, list[Entry], State]:
    """The scenario, seed, entries and present state."""
    with _reading(source):
        save = _upgraded(_read(content, source))
        book = stored_rulebook(save.rules)
        start = snapshot.restore(save.start, book)
        scenario = Scenario(convert(save.scenario, Plan, source, "scenario"), book, source, start)
        check_sound(start, scenario)
        return scenario, int(save.seed), save.entries, state_after(scenario, save.entries)


def upgraded_apart(opening: bytes, entries: list[Entry], source: str) -> tuple[bytes, list[Entry]]:
    """A save whose entries are kept apart from it, in the newest format."""
    with _reading(source):
        save = _upgraded(replace(_read(opening, source), entries=entries))
        return msgspec.json.encode(replace(save, entries=[])), save.entries


@contextmanager
def _reading(source: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        # The detail is of no use to a player, who cannot mend it. A program has it as the cause.
        raise BadInput(f"{source}: the save is damaged, and cannot be opened") from error


def _read(content: bytes, source: str) -> Save:
    return _typed(labelled_text(content, source, KIND, FORMAT, MAX_SAVE_BYTES), source)


def _upgraded(save: Save) -> Save:
    if save.format == FORMAT:
        return save
    book = stored_rulebook(save.rules)
    units = UnitUpgrader(book)
    start = units.upgraded(save.start)
    entries = [
        replace(each, events=upgraded_log(each.events, book), changes=units.upgraded(each.changes))
        for each in save.entries
    ]
    rules = msgspec.to_builtins(book)
    return replace(save, format=FORMAT, rules=rules, start=start, entries=entries)


def _typed(text: str, source: str) -> Save:
    try:
        return msgspec.json.decode(text, type=Save)
    except msgspec.ValidationError:
        # The slow reader names the key at fault, and the nearest valid one.
        convert(msgspec.json.decode(text), Save, source)
        raise


def state_after(scenario: Scenario, entries: Sequence[Entry]) -> State:
    data: dict[str, Any] = {}
    snapshot.apply_changes(data, snapshot.changes(None, scenario.start))
    for entry in entries:
        snapshot.apply_changes(data, entry.changes)
    state = snapshot.restore(data, scenario.book)
    check_sound(state, scenario)
    return state
