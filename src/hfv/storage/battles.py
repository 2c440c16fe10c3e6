"""Battles in the database: a save file taken apart, so that an order adds one row."""

from collections.abc import Iterable, Iterator, Sequence
from sqlite3 import Connection, Row
from typing import Literal

import msgspec
from msgspec import Struct

from hfv.battle.saves import Entry
from hfv.model.goals import Result
from hfv.model.orders import Order
from hfv.storage.damage import Sifted, checked, reading, sift, with_checksum
from hfv.storage.database import Conflict, Database, NotFound, new_id, new_token, now

MAX_BATTLES = 1000
STEPS_AT_A_TIME = 4
STALE = "the battle has moved on since you last saw it, so nothing was changed"

DiceMode = Literal["rolled", "typed"]
NoticeKind = Literal["undo", "redo", "no-undo", "spare-dice"]


class Pending(Struct, frozen=True):
    """An order that waits for typed dice. The opening has no order."""

    order: Order | None
    faces: tuple[int, ...] = ()
    planned: bool = False  # a plan gave it, unasked


class Step(Struct, frozen=True):
    number: int
    version: int
    side: str | None
    entry: Entry
    planned: bool = False


class Undone(Struct, frozen=True):
    """What an undo took back, for a redo."""

    what: str
    by: tuple[str, ...]  # the sides of whoever undid it
    die: bool  # a typed die, and not an order
    steps: tuple[Step, ...]
    pending: Pending | None


class UndoRequest(Struct, frozen=True):
    """An undo that waits for the other players to agree."""

    what: str
    warning: str
    by: tuple[str, ...]
    waiting_for: tuple[str, ...]


class Notice(Struct, frozen=True):
    """What a change did that the log does not show. It stands until a person plays on."""

    kind: NoticeKind
    text: str
    version: int  # that the change made


class Progress(Struct, frozen=True, kw_only=True):
    """Who plays a battle and where it stands, for listing it without opening it."""

    name: str
    players: dict[str, str]
    dice: DiceMode = "rolled"
    step: int = 0
    turn: int = 0
    side_to_act: str | None = None
    result: Result | None = None
    pending: Pending | None = None
    undone: tuple[Undone, ...] = ()  # the latest is last
    undo_request: UndoRequest | None = None
    notice: Notice | None = None
    rule_set: str = ""  # its name; an earlier hfv did not note it


class Record(Struct, frozen=True):
    id: str
    version: int
    updated: str
    progress: Progress


class Seat(Struct, frozen=True):
    token: str
    battle: str
    side: str | None  # None for spectators


def add(db: Database, opening: bytes, progress: Progress, steps: Sequence[Step]) -> Record:
    record = Record(new_id(), 1, now(), progress)
    with db.transaction() as sql:
        if sql.execute("SELECT count(*) FROM battles").fetchone()[0] >= MAX_BATTLES:
            raise Conflict(f"{MAX_BATTLES:,} battles are stored, which is the limit; delete some")
        sql.execute(
            "INSERT INTO battles VALUES (?, ?, ?, ?)",
            (record.id, record.version, record.updated, with_checksum(progress)),
        )
        sql.execute("INSERT INTO openings VALUES (?, ?)", (record.id, with_checksum(opening)))
        _add_steps(sql, record.id, steps)
        sql.executemany(
            "INSERT INTO seats VALUES (?, ?, ?)",
            [(new_token(), record.id, side) for side in (*progress.players, None)],
        )
    return record


def change(db: Database, old: Record, progress: Progress, steps: Sequence[Step] = ()) -> Record:
    """Only one change to a version succeeds. Steps past `progress.step` are dropped."""
    record = Record(old.id, old.version + 1, now(), progress)
    with db.transaction() as sql:
        changed = sql.execute(
            "UPDATE battles SET version = ?, updated = ?, progress = ? "
            "WHERE id = ? AND version = ?",
            (record.version, record.updated, with_checksum(progress), old.id, old.version),
        )
        if not changed.rowcount:
            raise Conflict(STALE)
        sql.execute("DELETE FROM steps WHERE battle = ? AND number > ?", (old.id, progress.step))
        _add_steps(sql, old.id, steps)
    return record


def _add_steps(sql: Connection, id: str, steps: Iterable[Step]) -> None:
    sql.executemany(
        "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)",
        (
            (id, step.number, step.version, step.side, with_checksum(step.entry), step.planned)
            for step in steps
        ),
    )


def delete(db: Database, id: str) -> None:
    with db.transaction() as sql:
        _only(db.rows("SELECT id FROM battles WHERE id = ?", id))
        sql.execute("DELETE FROM battles WHERE id = ?", (id,))


@reading("battle")
def _record(row: Row) -> Record:
    progress = msgspec.json.decode(checked(row["progress"]), type=Progress)
    return Record(row["id"], row["version"], row["updated"], progress)


def _only(rows: list[Row]) -> Row:
    if not rows:
        raise NotFound("there is no such battle; it may have been deleted")
    return rows[0]


def find(db: Database, id: str) -> Record:
    return _record(_only(db.rows("SELECT * FROM battles WHERE id = ?", id)))


def latest_first(db: Database) -> Sifted[Record]:
    rows = db.rows("SELECT * FROM battles ORDER BY updated DESC, rowid DESC")
    return sift(rows, _record, "progress")


@reading("battle")
def opening_of(db: Database, id: str) -> bytes:
    return checked(_only(db.rows("SELECT save FROM openings WHERE battle = ?", id))["save"])


@reading("battle")
def _steps(rows: list[Row]) -> list[Step]:
    decode = msgspec.json.Decoder(Entry).decode
    return [
        Step(
            row["number"],
            row["version"],
            row["side"],
            decode(checked(row["entry"])),
            bool(row["planned"]),
        )
        for row in rows
    ]


def steps_between(db: Database, id: str, first: int, last: int) -> list[Step]:
    query = "SELECT * FROM steps WHERE battle = ? AND number BETWEEN ? AND ? ORDER BY number"
    return _steps(db.rows(query, id, first, last))


def steps_since(db: Database, record: Record, version: int) -> list[Step]:
    """Those made after a version, up to the record's own."""
    query = """SELECT * FROM steps WHERE battle = ? AND version > ? AND version <= ?
        ORDER BY version, number"""
    return _steps(db.rows(query, record.id, version, record.version))


def steps_backwards(db: Database, record: Record) -> Iterator[Step]:
    """From the last, read only as they are wanted."""
    for last in range(record.progress.step, 0, -STEPS_AT_A_TIME):
        yield from reversed(steps_between(db, record.id, last - STEPS_AT_A_TIME + 1, last))


def seats_of(db: Database, id: str) -> list[Seat]:
    return [
        Seat(*row) for row in db.rows("SELECT * FROM seats WHERE battle = ? ORDER BY rowid", id)
    ]


def seat_with(db: Database, token: str) -> Seat | None:
    rows = db.rows("SELECT * FROM seats WHERE token = ?", token)
    return Seat(*rows[0]) if rows else None
