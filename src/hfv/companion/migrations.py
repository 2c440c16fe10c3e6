"""Bringing a companion's battle of an earlier format up to date."""

import msgspec
from msgspec.structs import replace

from hfv.battle.migrations import UnitUpgrader, upgraded_log
from hfv.battle.snapshot import Data, apply_changes
from hfv.catalogue.rulebook import stored_rulebook
from hfv.companion.record import FORMAT, Record
from hfv.companion.state import TableState


def upgraded(record: Record) -> Record:
    if record.format == 1:
        record = _in_format_2(record)
    # Format 3 only adds keys that have defaults.
    return record if record.format == FORMAT else replace(record, format=FORMAT)


def name_the_winners(state: TableState) -> None:
    """Before format 3 a result was only a sentence, and an undo may bring such a state back."""
    if not state.result or state.ended_by:
        return
    sides = dict.fromkeys(unit.side for unit in state.units if unit.side)
    verdicts = {f"Victory for {side}": (side,) for side in sides} | {"A draw": ()}
    if state.result in verdicts:
        state.end(state.result, verdicts[state.result], "declared")
        return
    verdict, _, why = state.result.rpartition(": ")
    at_limit = why == "the last turn is over"
    state.end(state.result, verdicts.get(verdict, ()), "turn-limit" if at_limit else "elimination")


def _in_format_2(record: Record) -> Record:
    book = stored_rulebook(record.rules)
    units = UnitUpgrader(book)
    units.first = _as_they_started(record)
    # A record holds the latest state and the way back, so it is followed from last to first.
    state = with_passages(units.upgraded(record.state))
    entries = [
        replace(
            entry,
            events=upgraded_log(entry.events, book),
            undo=with_passages(units.upgraded(entry.undo)),
        )
        for entry in reversed(record.entries)
    ]
    return replace(
        record,
        format=2,
        rules=msgspec.json.decode(msgspec.json.encode(book)),
        state=state,
        entries=entries[::-1],
        prompt=replace(record.prompt, events=upgraded_log(record.prompt.events, book)),
    )


def _as_they_started(record: Record) -> Data:
    units: Data = {}
    first: Data = {}
    for patch in (record.state, *(entry.undo for entry in reversed(record.entries))):
        apply_changes(units, patch.get("units", {}))
        first |= units  # an object that the referee added stays as it was then
    return first


def with_passages(state: Data) -> Data:
    """Format 1 had `crossings`. An undo patch converts as a state does."""
    if "crossings" not in state:
        return state
    rest = {key: value for key, value in state.items() if key != "crossings"}
    return rest | {"passages": [_passage(each) for each in state["crossings"]]}


def _passage(crossing: Data) -> Data:
    # The HFV's front met it if they were face to face, or if the HFV came up behind it.
    by_front = crossing["overtaken"] or not crossing["parallel"]
    kept = {key: value for key, value in crossing.items() if key != "overtaken"}
    return kept | {"by_front": by_front}
