"""The log as one side is told it."""

from collections.abc import Sequence

from msgspec import Struct

from hfv.narration.log import LogEntry, as_seen_by
from hfv.web.event_facts import Facts


class LogEvent(Struct, frozen=True):
    turn: int | None
    phase: int | None
    unit: str | None
    unit_id: int | None
    rule: str
    dice: tuple[int, ...]
    text: str
    kind: str
    facts: Facts
    cause: int


def told(events: Sequence[LogEntry], side: str | None) -> list[LogEvent]:
    return [
        LogEvent(*(getattr(event, name) for name in LogEvent.__struct_fields__))
        for event in as_seen_by(events, side)
    ]
