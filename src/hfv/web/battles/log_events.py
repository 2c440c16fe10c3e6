"""The log as one side is told it."""

from collections.abc import Sequence

from msgspec import Struct

from hfv.model.unit import Unit
from hfv.narration.happenings import happenings_in
from hfv.narration.log import LogEntry, as_seen_by
from hfv.narration.plain_lines import PlainLine, plain_line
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
    opens: bool  # it is the first event of a thing that happened
    # That thing's plain line, if this event changes it. It tells nothing of later events, so a
    # page can show it as the event is acted out.
    line: PlainLine | None


FROM_THE_ENTRY = [name for name in LogEvent.__struct_fields__ if name in LogEntry.__struct_fields__]


def told(events: Sequence[LogEntry], side: str | None, units: Sequence[Unit]) -> list[LogEvent]:
    log = []
    for happening in happenings_in(as_seen_by(events, side)):
        before = None
        for number, entry in enumerate(happening, 1):
            line = plain_line(happening[:number], units)
            fields = {name: getattr(entry, name) for name in FROM_THE_ENTRY}
            log.append(LogEvent(**fields, opens=number == 1, line=None if line == before else line))
            before = line
    return log
