"""The facts of an event that pages read, for the API's document and the types made from it."""

from typing import Annotated, Any

from msgspec import Struct, field

from hfv.web.exchange import shaped_like

Place = tuple[float, float, int]  # x, y and heading


class EventFacts(Struct, omit_defaults=True):
    """Which of these an event has depends on its kind, and it may have others."""

    # A move
    start: Place | None = field(name="from", default=None)
    to: Place | None = None
    how: str = ""
    # A change
    figure: str = ""
    before: int = 0
    after: int = 0
    # A roll
    purpose: str = ""
    outcome: str = ""
    outcome_name: str = ""  # if it is a critical that the rule set has named
    # A shot or a blow
    target: int | None = None
    mount: str = ""
    weapon: str = ""
    aim: str | None = None
    # An explosion or a further hit
    where: str = ""
    # Scoring, running or conceding
    side: str = ""
    zone: str = ""
    points: int = 0
    # The result
    winner: str | None = None
    explanation: str = ""


Facts = Annotated[dict[str, Any], shaped_like(EventFacts)]
