"""Units' plans in the database. Changing one leaves the battle's version as it was."""

from collections.abc import Iterable

import msgspec

from hfv.model.plans import Following
from hfv.storage.battles import Record
from hfv.storage.damage import checked, reading, with_checksum
from hfv.storage.database import Database

_decode = msgspec.json.Decoder(Following | None).decode


@reading("battle")
def plans_of(db: Database, record: Record) -> dict[int, Following]:
    """By unit, as they stand at the record's step."""
    query = """SELECT unit, following, max(step) FROM plans WHERE battle = ? AND step <= ?
        GROUP BY unit"""
    rows = db.rows(query, record.id, record.progress.step)
    stored = {row["unit"]: _decode(checked(row["following"])) for row in rows}
    return {unit: following for unit, following in stored.items() if following}


def set_plan(db: Database, id: str, unit: int, following: Following) -> None:
    """It stands whatever is undone."""
    with db.transaction():
        drop_plans(db, id, [unit])
        note_progress(db, id, unit, 0, following)


def drop_plans(db: Database, id: str, units: Iterable[int]) -> None:
    with db.transaction() as sql:
        sql.executemany(
            "DELETE FROM plans WHERE battle = ? AND unit = ?", ((id, unit) for unit in units)
        )


def note_progress(db: Database, id: str, unit: int, step: int, after: Following | None) -> None:
    with db.transaction() as sql:
        sql.execute("INSERT INTO plans VALUES (?, ?, ?, ?)", (id, unit, step, with_checksum(after)))


def forget_progress(db: Database, id: str, from_step: int) -> None:
    """What was undone, and can no longer be redone."""
    with db.transaction() as sql:
        sql.execute("DELETE FROM plans WHERE battle = ? AND step >= ?", (id, from_step))
