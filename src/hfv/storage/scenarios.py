"""The scenarios that a user has uploaded or laid out, kept as the files that they are."""

import msgspec
from msgspec import Struct

from hfv.storage.database import Conflict, Database, NotFound, new_id, now

MAX_SCENARIOS = 200


class Summary(Struct, frozen=True):
    name: str
    description: str
    sides: list[str]


class Files(Struct, frozen=True):
    scenario: bytes
    house_rules: bytes | None = None


def add(db: Database, summary: Summary, files: Files) -> str:
    """Keeping the same files twice gives the first one's id."""
    with db.transaction() as sql:
        values = files.scenario, files.house_rules
        query = "SELECT id FROM scenarios WHERE file = ? AND house_rules IS ?"
        if same := sql.execute(query, values).fetchone():
            return str(same["id"])
        if sql.execute("SELECT count(*) FROM scenarios").fetchone()[0] >= MAX_SCENARIOS:
            raise Conflict(f"{MAX_SCENARIOS} scenarios are kept, which is the limit; delete some")
        id = new_id()
        sql.execute(
            "INSERT INTO scenarios VALUES (?, ?, ?, ?, ?)",
            (id, now(), msgspec.json.encode(summary), *values),
        )
    return id


def summaries(db: Database) -> dict[str, Summary]:
    """By id, the newest first."""
    with db.transaction() as sql:
        rows = sql.execute("SELECT id, summary FROM scenarios ORDER BY rowid DESC").fetchall()
    return {id: msgspec.json.decode(summary, type=Summary) for id, summary in rows}


def files_of(db: Database, id: str) -> Files | None:
    with db.transaction() as sql:
        row = sql.execute("SELECT file, house_rules FROM scenarios WHERE id = ?", (id,)).fetchone()
    return Files(*row) if row else None


def delete(db: Database, id: str) -> None:
    with db.transaction() as sql:
        if not sql.execute("DELETE FROM scenarios WHERE id = ?", (id,)).rowcount:
            raise NotFound("no scenario is kept under that id; stock ones cannot be deleted")
