"""The user's rule sets, kept as the files that they are.

Nothing else that is stored depends on one: a battle, a scenario or a design keeps its own copy.
"""

from sqlite3 import Row

import msgspec
from msgspec import Struct

from hfv.storage.damage import Sifted, checked, reading, sift, with_checksum
from hfv.storage.database import Conflict, Database, NotFound, new_id, now

MAX_RULE_SETS = 200
MISSING = "there is no such rule set; it may have been deleted"


class RuleSetFile(Struct, frozen=True):
    """The name and description repeat the file's, so that a list need not read it."""

    name: str
    description: str
    text: str  # TOML, which carries its own format number
    from_forms: bool = False  # the workshop wrote it, so its forms can show it as it is


class Kept(Struct, frozen=True):
    id: str
    version: int
    updated: str
    file: RuleSetFile


@reading("rule set")
def _kept(row: Row) -> Kept:
    file = msgspec.json.decode(checked(row["rule_set"]), type=RuleSetFile)
    return Kept(row["id"], row["version"], row["updated"], file)


def find(db: Database, id: str) -> Kept:
    rows = db.rows("SELECT * FROM rule_sets WHERE id = ?", id)
    if not rows:
        raise NotFound(MISSING)
    return _kept(rows[0])


def latest_first(db: Database) -> Sifted[Kept]:
    rows = db.rows("SELECT * FROM rule_sets ORDER BY updated DESC, rowid DESC")
    return sift(rows, _kept, "rule_set")


def add(db: Database, file: RuleSetFile) -> Kept:
    kept = Kept(new_id(), 1, now(), file)
    with db.transaction() as sql:
        if sql.execute("SELECT count(*) FROM rule_sets").fetchone()[0] >= MAX_RULE_SETS:
            raise Conflict(f"{MAX_RULE_SETS} rule sets are saved, which is the limit; delete some")
        sql.execute(
            "INSERT INTO rule_sets VALUES (?, ?, ?, ?)",
            (kept.id, kept.version, kept.updated, with_checksum(file)),
        )
    return kept


def change(db: Database, id: str, version: int, file: RuleSetFile) -> Kept:
    """`version` is the one that was edited, so that two tabs cannot overwrite each other."""
    kept = Kept(id, version + 1, now(), file)
    with db.transaction() as sql:
        if find(db, id).version != version:
            raise Conflict("this rule set has been changed elsewhere; save yours as a copy")
        sql.execute(
            "UPDATE rule_sets SET version = ?, updated = ?, rule_set = ? WHERE id = ?",
            (kept.version, kept.updated, with_checksum(file), id),
        )
    return kept


def delete(db: Database, id: str) -> None:
    with db.transaction() as sql:
        if not sql.execute("DELETE FROM rule_sets WHERE id = ?", (id,)).rowcount:
            raise NotFound(MISSING)
