"""Campaigns in the database. A step rewrites the whole of one."""

from sqlite3 import Row

import msgspec
from msgspec import Struct

from hfv.storage.damage import Sifted, checked, reading, sift, with_checksum
from hfv.storage.database import Conflict, Database, NotFound, new_id, now

MAX_CAMPAIGNS = 100
STALE = "the campaign has moved on since you last saw it, so nothing was changed"


class CampaignSummary(Struct, frozen=True):
    """Enough to list a campaign without opening it."""

    name: str
    phase: str
    round: int
    rounds: int
    cash: int
    confidence: int
    verdict: str | None
    rule_set: str  # its name, or empty


class ListedCampaign(Struct, frozen=True):
    id: str
    updated: str
    summary: CampaignSummary


class Kept(Struct, frozen=True):
    version: int
    request: str  # that made this version
    file: bytes


def add(db: Database, summary: CampaignSummary, file: bytes) -> str:
    id = new_id()
    with db.transaction() as sql:
        if sql.execute("SELECT count(*) FROM campaigns").fetchone()[0] >= MAX_CAMPAIGNS:
            raise Conflict(f"{MAX_CAMPAIGNS} campaigns are stored, which is the limit; delete some")
        sql.execute(
            "INSERT INTO campaigns VALUES (?, 1, ?, '', ?, ?)",
            (id, now(), with_checksum(summary), with_checksum(file)),
        )
    return id


def change(
    db: Database, id: str, version: int, request: str, summary: CampaignSummary, file: bytes
) -> int:
    """Only one change to a version succeeds. Returns the new version."""
    with db.transaction() as sql:
        changed = sql.execute(
            """UPDATE campaigns SET version = version + 1, updated = ?, request = ?, summary = ?,
            file = ? WHERE id = ? AND version = ?""",
            (now(), request, with_checksum(summary), with_checksum(file), id, version),
        )
        if not changed.rowcount:
            raise Conflict(STALE)
    return version + 1


def _row(db: Database, id: str, columns: str) -> Row:
    for row in db.rows(f"SELECT {columns} FROM campaigns WHERE id = ?", id):
        return row
    raise NotFound("there is no such campaign; it may have been deleted")


@reading("campaign")
def load(db: Database, id: str) -> Kept:
    version, request, file = _row(db, id, "version, request, file")
    return Kept(version, request, checked(file))


@reading("campaign")
def _listed(row: Row) -> ListedCampaign:
    summary = msgspec.json.decode(checked(row["summary"]), type=CampaignSummary)
    return ListedCampaign(row["id"], row["updated"], summary)


def latest_first(db: Database) -> Sifted[ListedCampaign]:
    rows = db.rows("SELECT id, updated, summary FROM campaigns ORDER BY updated DESC, rowid DESC")
    return sift(rows, _listed, "summary")


def delete(db: Database, id: str) -> None:
    with db.transaction() as sql:
        _row(db, id, "id")
        sql.execute("DELETE FROM campaigns WHERE id = ?", (id,))
