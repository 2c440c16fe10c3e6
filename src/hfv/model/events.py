"""What the rules report as they run. `narration` turns these into sentences."""

from typing import Any, Literal

from msgspec import Struct

from hfv.model.box import Box
from hfv.model.tables import Bonus, Table

NOBODY = -1

Figure = Literal["points", "speed", "max_speed", "acceleration", "braking", "handling", "skill"]


class Event(Struct, gc=False):
    turn: int
    phase: int  # 0 is the pedestrians' phase
    unit: int
    rule: str


class Roll(Event):
    table: Table
    faces: tuple[int, ...]
    modifiers: tuple[Bonus, ...]
    total: int
    outcome: str


class Change(Event):
    figure: Figure
    before: int
    after: int


class Moved(Event):
    how: str
    start: Box
    end: Box


class Note(Event):
    """Anything else. `what` picks the sentence, and `facts` fills it in."""

    what: str
    facts: dict[str, Any]
