"""Battles on a real table, in the database."""

from sqlite3 import Row

import msgspec
from msgspec import Struct

from hfv.storage.battles import STALE, Seat
from hfv.storage.database import Conflict, Database, NotFound, new_id, new_token, now

MAX_COMPANIONS = 500


class CompanionSummary(Struct, frozen=True):
    """Enough to list a battle without opening it."""

    name: str
    sides: tuple[str, ...]
    turn: int
    result: str
    units: tuple[tuple[str, ...], ...] = ()  # each side's, by name


class Listed(Struct, frozen=True):
    id: str
    updated: str
    summary: CompanionSummary


def add(db: Database, summary: CompanionSummary, record: bytes) -> str:
    id = new_id()
    with db.transaction() as sql:
        if sql.execute("SELECT count(*) FROM companions").fetchone()[0] >= MAX_COMPANIONS:
            raise Conflict(f"{MAX_COMPANIONS} battles are stored, which is the limit; delete some")
        sql.execute(
            "INSERT INTO companions VALUES (?, ?, 1, ?, ?, ?)",
            (id, new_token(), now(), msgspec.json.encode(summary), record),
        )
    return id


def change(db: Database, id: str, version: int, summary: CompanionSummary, record: bytes) -> int:
    """Only one change to a version succeeds. Returns the new version."""
    with db.transaction() as sql:
        changed = sql.execute(
            """UPDATE companions SET version = version + 1, updated = ?, summary = ?, record = ?
            WHERE id = ? AND version = ?""",
            (now(), msgspec.json.encode(summary), record, id, version),
        )
        if not changed.rowcount:
            raise Conflict(STALE)
    return version + 1


def _row(db: Database, id: str, columns: str) -> Row:
    with db.transaction() as sql:
        found = sql.execute(f"SELECT {columns} FROM companions WHERE id = ?", (id,))
        row: Row | None = found.fetchone()
    if row is None:
        raise NotFound("the companion has no such battle; it may have been deleted")
    return row


def version_of(db: Database, id: str) -> int:
    return int(_row(db, id, "version")[0])


def token_of(db: Database, id: str) -> str:
    return str(_row(db, id, "token")[0])


def load(db: Database, id: str) -> tuple[int, bytes]:
    """Its version and its record."""
    version, record = _row(db, id, "version, record")
    return version, record


def delete(db: Database, id: str) -> None:
    with db.transaction() as sql:
        version_of(db, id)
        sql.execute("DELETE FROM companions WHERE id = ?", (id,))


def latest_first(db: Database) -> list[Listed]:
    with db.transaction() as sql:
        query = "SELECT id, updated, summary FROM companions ORDER BY updated DESC, rowid DESC"
        rows = sql.execute(query).fetchall()
    return [
        Listed(id, when, msgspec.json.decode(data, type=CompanionSummary))
        for id, when, data in rows
    ]


def guest_with(db: Database, token: str) -> Seat | None:
    """A phone that holds a battle's link. It may speak for any side."""
    with db.transaction() as sql:
        row = sql.execute("SELECT id FROM companions WHERE token = ?", (token,)).fetchone()
    return Seat(token, row[0], None) if row else None
