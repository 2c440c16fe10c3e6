"""The messages of a series of battles. They leave each battle's version alone."""

from typing import Literal

from msgspec import Struct

from hfv.storage.database import Database, now

MESSAGES_KEPT = 200

MessageKind = Literal["text", "arrival", "rematch"]
Role = Literal["owner", "seat", "spectator"]


class Message(Struct, frozen=True):
    number: int
    sent: str
    kind: MessageKind
    role: Role
    side: str | None
    text: str  # empty unless that is its kind


def last_number(db: Database, series: str) -> int:
    return int(db.rows("SELECT max(number) FROM messages WHERE series = ?", series)[0][0] or 0)


def add(
    db: Database, series: str, kind: MessageKind, role: Role, side: str | None, text: str = ""
) -> None:
    with db.transaction() as sql:
        number = last_number(db, series) + 1
        sql.execute(
            "INSERT INTO messages VALUES (?, ?, ?, ?, ?, ?, ?)",
            (series, number, now(), kind, role, side, text),
        )
        sql.execute(
            "DELETE FROM messages WHERE series = ? AND number <= ?",
            (series, number - MESSAGES_KEPT),
        )


def since(db: Database, series: str, number: int = 0) -> list[Message]:
    query = """SELECT number, sent, kind, role, side, text FROM messages
        WHERE series = ? AND number > ? ORDER BY number"""
    return [Message(*row) for row in db.rows(query, series, number)]
