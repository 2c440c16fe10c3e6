"""The scenarios that a user has uploaded or laid out, kept as the files that they are."""

from sqlite3 import Row

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from hfv.storage.damage import Sifted, checked, reading, sift, with_checksum
from hfv.storage.database import Conflict, Database, NotFound, new_id, now

MAX_SCENARIOS = 200


class Summary(Struct, frozen=True):
    name: str
    description: str
    sides: list[str]
    rule_set: str = ""  # the name of its house rules; an earlier hfv did not note it


class Files(Struct, frozen=True):
    scenario: bytes
    house_rules: bytes | None = None


class Kept(Summary, frozen=True, kw_only=True):
    id: str
    updated: str
    has_house_rules: bool
    version: int = 1  # rises with every change. It is stored with the summary, from the second on.


_KEPT = "SELECT id, updated, summary, house_rules IS NOT NULL FROM scenarios"


@reading("scenario")
def _kept(row: Row) -> Kept:
    id, updated, summary, house_rules = row
    columns = {"id": id, "updated": updated, "has_house_rules": bool(house_rules)}
    return msgspec.convert(msgspec.json.decode(checked(summary)) | columns, Kept)


def find(db: Database, id: str) -> Kept | None:
    return next(map(_kept, db.rows(f"{_KEPT} WHERE id = ?", id)), None)


def find_same(db: Database, files: Files) -> Kept | None:
    query = f"{_KEPT} WHERE file = ? AND house_rules IS ?"
    rows = db.rows(query, files.scenario, files.house_rules)
    return next(iter(sift(rows, _kept, "summary").sound), None)


def add(db: Database, summary: Summary, files: Files) -> str:
    """Keeping the same files twice gives the first one's id."""
    with db.transaction() as sql:
        if same := find_same(db, files):
            return same.id
        if sql.execute("SELECT count(*) FROM scenarios").fetchone()[0] >= MAX_SCENARIOS:
            raise Conflict(f"{MAX_SCENARIOS} scenarios are saved, which is the limit; delete some")
        id = new_id()
        sql.execute(
            "INSERT INTO scenarios VALUES (?, ?, ?, ?, ?)",
            (id, now(), with_checksum(summary), files.scenario, files.house_rules),
        )
    return id


def change(db: Database, id: str, version: int, summary: Summary, files: Files) -> None:
    """`version` is the one that was edited, so that two tabs cannot overwrite each other."""
    with db.transaction() as sql:
        if not (kept := find(db, id)):
            raise NotFound("you have no such scenario; stock ones cannot be replaced")
        if kept.version != version:
            raise Conflict("this scenario has been changed elsewhere; save yours as a copy")
        stored = with_checksum(asdict(summary) | {"version": version + 1})
        sql.execute(
            "UPDATE scenarios SET updated = ?, summary = ?, file = ?, house_rules = ? WHERE id = ?",
            (now(), stored, files.scenario, files.house_rules, id),
        )


def summaries(db: Database) -> Sifted[Kept]:
    """The last saved first."""
    return sift(db.rows(f"{_KEPT} ORDER BY updated DESC, rowid DESC"), _kept, "summary")


def files_of(db: Database, id: str) -> Files | None:
    query = "SELECT CAST(file AS BLOB), CAST(house_rules AS BLOB) FROM scenarios WHERE id = ?"
    with db.transaction() as sql:
        row = sql.execute(query, (id,)).fetchone()
    return Files(*row) if row else None


def delete(db: Database, id: str) -> None:
    with db.transaction() as sql:
        if not sql.execute("DELETE FROM scenarios WHERE id = ?", (id,)).rowcount:
            raise NotFound("you have no such scenario; stock ones cannot be deleted")
