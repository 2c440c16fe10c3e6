"""Battles on a real table, in the database. A tap rewrites the state and the last few steps."""

from contextlib import closing
from sqlite3 import Connection, Row

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hfv.catalogue.house_changes import rule_set_name
from hfv.companion.companion import Companion
from hfv.companion.record import Entry, Record, decode
from hfv.storage.battles import STALE, Seat
from hfv.storage.damage import Sifted, checked, reading, sift, with_checksum
from hfv.storage.database import Conflict, Database, NotFound, new_id, new_token, now

MAX_COMPANIONS = 500


class CompanionSummary(Struct, frozen=True):
    """Enough to list a battle without opening it."""

    name: str
    sides: tuple[str, ...]
    turn: int
    result: str
    units: tuple[tuple[str, ...], ...] = ()  # each side's, by name
    rule_set: str = ""  # its name


class Listed(Struct, frozen=True):
    id: str
    updated: str
    summary: CompanionSummary


def summary_of(companion: Companion) -> CompanionSummary:
    state = companion.state
    sides = tuple(dict.fromkeys(unit.side for unit in state.units if unit.side))
    units = tuple(tuple(unit.name for unit in state.units if unit.side == side) for side in sides)
    name, rule_set = companion.record.name, rule_set_name(companion.book)
    return CompanionSummary(name, sides, max(1, state.turn), state.result, units, rule_set)


def add(db: Database, summary: CompanionSummary, record: Record) -> str:
    id = new_id()
    with db.transaction() as sql:
        if sql.execute("SELECT count(*) FROM companions").fetchone()[0] >= MAX_COMPANIONS:
            raise Conflict(f"{MAX_COMPANIONS} battles are stored, which is the limit; delete some")
        sql.execute(
            "INSERT INTO companions VALUES (?, ?, 1, ?, ?, ?)",
            (id, new_token(), now(), with_checksum(summary), _without_entries(record)),
        )
        _put_entries(sql, id, record)
    return id


def change(db: Database, id: str, version: int, summary: CompanionSummary, record: Record) -> int:
    """Only one change to a version succeeds. Returns the new version."""
    with db.transaction() as sql:
        changed = sql.execute(
            """UPDATE companions SET version = version + 1, updated = ?, summary = ?, record = ?
            WHERE id = ? AND version = ?""",
            (now(), with_checksum(summary), _without_entries(record), id, version),
        )
        if not changed.rowcount:
            raise Conflict(STALE)
        _put_entries(sql, id, record)
    return version + 1


def _without_entries(record: Record) -> bytes:
    earlier = record.earlier + len(record.entries)
    return with_checksum(replace(record, entries=[], earlier=earlier))


def _put_entries(sql: Connection, id: str, record: Record) -> None:
    sql.execute(
        "DELETE FROM companion_steps WHERE battle = ? AND number >= ?", (id, record.earlier)
    )
    sql.executemany(
        "INSERT INTO companion_steps VALUES (?, ?, ?)",
        (
            (id, number, with_checksum(entry))
            for number, entry in enumerate(record.entries, record.earlier)
        ),
    )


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


@reading("battle")
def load(db: Database, id: str, whole: bool = False) -> tuple[int, Companion]:
    """Its version, and the battle. Unless `whole`, it has only the entries that one tap needs:
    the last step that a player took, and the one before to stand at if that is undone.
    """
    query = "SELECT entry FROM companion_steps WHERE battle = ? ORDER BY number DESC"
    entries: list[Entry] = []
    with db.transaction() as sql, closing(sql.execute(query, (id,))) as rows:
        version, content = _row(db, id, "version, record")
        for (entry,) in rows:
            entries.append(msgspec.json.decode(checked(entry), type=Entry))
            if not whole and sum(bool(each.answers) for each in entries) == 2:
                break
    record = decode(checked(content))
    record.entries += reversed(entries)
    record.earlier -= len(entries)
    return version, Companion(record)


def delete(db: Database, id: str) -> None:
    with db.transaction() as sql:
        version_of(db, id)
        sql.execute("DELETE FROM companions WHERE id = ?", (id,))


@reading("battle")
def _listed(row: Row) -> Listed:
    summary = msgspec.json.decode(checked(row["summary"]), type=CompanionSummary)
    return Listed(row["id"], row["updated"], summary)


def latest_first(db: Database) -> Sifted[Listed]:
    rows = db.rows("SELECT id, updated, summary FROM companions ORDER BY updated DESC, rowid DESC")
    return sift(rows, _listed, "summary")


def guest_with(db: Database, token: str) -> Seat | None:
    """A phone that holds a battle's link. It may speak for any side."""
    with db.transaction() as sql:
        row = sql.execute("SELECT id FROM companions WHERE token = ?", (token,)).fetchone()
    return Seat(token, row[0], None) if row else None
