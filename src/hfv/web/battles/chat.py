"""What the people at a battle say to one another, and how each of them is told it."""

import re
from datetime import UTC, datetime, timedelta
from itertools import takewhile

from fastapi import HTTPException
from msgspec import Struct
from msgspec.structs import asdict

from hfv.errors import BadInput
from hfv.storage import messages
from hfv.storage.database import Database
from hfv.storage.messages import Message, MessageKind
from hfv.storage.series import rematch_of, series_of
from hfv.web.battles.match import Viewer

LONGEST_MESSAGE = 300  # characters
MESSAGES_A_MINUTE = 20
# Control codes, the space of no width, and the marks that turn the text after them round.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069]")


class ChatLine(Message, frozen=True):
    yours: bool  # it came by your link


class Chat(Struct, frozen=True):
    id: str  # the same for a battle and its rematches
    lines: list[ChatLine]
    rematch: str | None  # the id of the newest rematch, if this battle is not it
    longest: int = LONGEST_MESSAGE


def _is_from(viewer: Viewer, message: Message) -> bool:
    return message.role == viewer.role and (viewer.role != "seat" or message.side == viewer.side)


def chat_of(db: Database, id: str, viewer: Viewer, heard: int) -> Chat:
    series = series_of(db, id)
    with db.transaction():  # so that a rematch's line never comes without its id
        new, rematch = messages.since(db, series, heard), rematch_of(db, id)
    lines = [ChatLine(**asdict(each), yours=_is_from(viewer, each)) for each in new]
    return Chat(series, lines, rematch)


def has_news(db: Database, id: str, heard: int) -> bool:
    return messages.last_number(db, series_of(db, id)) > heard


def note(db: Database, id: str, viewer: Viewer, kind: MessageKind, text: str = "") -> None:
    side = viewer.sides[0] if len(viewer.sides) == 1 else None
    messages.add(db, series_of(db, id), kind, viewer.role, side, text)


def say(db: Database, id: str, viewer: Viewer, typed: str) -> None:
    text = " ".join(UNPRINTABLE.sub(" ", typed).split())
    if not text:
        raise BadInput("the message is empty")
    if len(text) > LONGEST_MESSAGE:
        raise BadInput(f"the message has {len(text):,} characters; the limit is {LONGEST_MESSAGE}")
    now = datetime.now(UTC)
    lately = sum(
        now - timedelta(minutes=1) < datetime.fromisoformat(each.sent) <= now
        for each in messages.since(db, series_of(db, id))
        if each.kind == "text" and _is_from(viewer, each)
    )
    if lately >= MESSAGES_A_MINUTE:
        why = f"the limit is {MESSAGES_A_MINUTE} messages a minute; wait a little"
        raise HTTPException(429, why, {"Retry-After": "60"})
    note(db, id, viewer, "text", text)


def arrive(db: Database, id: str, viewer: Viewer) -> None:
    """A player's first visit to each battle is news. A reload is not."""
    said = reversed(messages.since(db, series_of(db, id)))
    since_rematch = takewhile(lambda each: each.kind != "rematch", said)
    if viewer.role == "seat" and not any(_is_from(viewer, each) for each in since_rematch):
        note(db, id, viewer, "arrival")
