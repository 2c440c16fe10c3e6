"""What a phone shows above the question: the upshot so far, and what to do with the models."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from msgspec import Struct

from hfv.model.events import Change
from hfv.model.unit import Unit
from hfv.narration.log import LogEntry, tell

MOST_NOTES: Final = 5
MINOR: Final = {"fires", "aims", "enters", "hazard", "no-damage", "increment", "wasted"}


class Line(Struct):
    unit: str | None
    text: str
    model: bool = False  # it says what to do with a model


def _line(event: LogEntry) -> Line:
    return Line(event.unit, event.text, event.kind == "model")


def _purpose(roll: LogEntry) -> str:
    return str(roll.facts.get("purpose", ""))  # a log stored in format 1 has none


def _last_roll(events: Sequence[LogEntry]) -> int:
    """Its place, or -1. Ties in the order of play roll themselves, and do not count."""
    rolls = (at for at, e in enumerate(events) if e.kind == "roll" and _purpose(e) != "tie")
    return max(rolls, default=-1)


def _is_note(event: LogEntry) -> bool:
    if event.kind == "roll":
        return _purpose(event) == "critical"
    return event.kind not in ("model", "change", *MINOR)


def news_of_a_die(events: Sequence[LogEntry], shown: int) -> list[Line]:
    """In mid-step: the last die and what came of it, and instructions after the first `shown`."""
    last = _last_roll(events)
    return [
        _line(event)
        for at, event in enumerate(events)
        if at == last
        or (at > last and (event.kind == "change" or _is_note(event)))
        or (at >= shown and event.kind == "model")
    ]


def news_of_a_step(events: Sequence[LogEntry], shown: int, units: Sequence[Unit]) -> list[Line]:
    """However many dice it took, each unit's losses are added up in one line.

    The first `shown` events have been seen, and no model must be moved twice.
    """
    notes = [at for at, each in enumerate(events) if _is_note(each) and not _is_moot(each, units)]
    told = sorted({*notes[-MOST_NOTES:], _last_roll(events)} - {-1})
    lines = [*(_line(events[at]) for at in told), *_net_changes(events, units)]
    names = [line.unit for line in lines]
    lines.sort(key=lambda line: (line.unit is None, names.index(line.unit)))
    return [*lines, *(_line(event) for event in events[shown:] if event.kind == "model")]


def points_lost(events: Sequence[LogEntry]) -> str:
    """Such as "Points lost: Renegade 9, Picket 10", or nothing."""
    lost: Counter[str | None] = Counter()
    for event in events:
        if event.kind == "change" and event.facts["figure"] == "points":
            lost[event.unit] += event.facts["before"] - event.facts["after"]
    listed = ", ".join(f"{unit} {points}" for unit, points in lost.items())
    return listed and f"Points lost: {listed}"


def _is_moot(event: LogEntry, units: Sequence[Unit]) -> bool:
    """Nobody needs to hear of a wreck's brakes."""
    if event.unit_id is None or not (units[event.unit_id].wrecked or units[event.unit_id].gone):
        return False
    if event.kind == "change":
        return event.facts["figure"] not in ("points", "speed")
    return event.kind in ("roll", "wrecked", "engine-disabled", "loses-control")


def _net_changes(events: Sequence[LogEntry], units: Sequence[Unit]) -> Iterator[Line]:
    changes: dict[int, dict[str, list[LogEntry]]] = {}
    for event in events:
        if event.kind == "change" and event.unit_id is not None and not _is_moot(event, units):
            figures = changes.setdefault(event.unit_id, {})
            figures.setdefault(event.facts["figure"], []).append(event)
    for id, figures in changes.items():
        yield Line(units[id].name, ". ".join(_in_all(run, id, units) for run in figures.values()))


def _in_all(run: Sequence[LogEntry], id: int, units: Sequence[Unit]) -> str:
    first, last = run[0].facts, run[-1].facts
    if len(run) == 1:
        return run[0].text
    return tell(Change(first["figure"], first["before"], last["after"], unit=id), units).text
