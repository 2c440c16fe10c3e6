"""The designs kept in the garage. Only a legal one gets in."""

from sqlite3 import Row
from typing import Any

import msgspec
from msgspec import Struct

from hfv.catalogue.construction import require_legal
from hfv.catalogue.designs import Design, parse_design, spelt_out, stock_design
from hfv.catalogue.rulebook import Rulebook
from hfv.storage.damage import Sifted, checked, reading, sift, with_checksum
from hfv.storage.database import Conflict, Database, NotFound, new_id, now

MAX_DESIGNS = 1000
MISSING = "there is no such design; it may have been deleted"


class Kept(Struct, frozen=True):
    """`data` is as it was stored, so that it can be listed and exported whatever becomes of the
    catalogue."""

    id: str
    version: int
    updated: str
    data: dict[str, Any]

    def design(self, book: Rulebook) -> Design:
        return parse_design(self.data, book, self.data["name"])


def as_data(design: Design) -> dict[str, Any]:
    """The keys of a design file, less the empty ones."""
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(design))
    return {key: value for key, value in data.items() if value not in (None, "")}


def _legal(design: Design, book: Rulebook, where: str) -> dict[str, Any]:
    design = spelt_out(design, book, where)
    require_legal(design, book, where)
    return as_data(design)


def add(db: Database, design: Design, book: Rulebook, where: str = "garage") -> Kept:
    kept = Kept(new_id(), 1, now(), _legal(design, book, where))
    with db.transaction() as sql:
        if sql.execute("SELECT count(*) FROM designs").fetchone()[0] >= MAX_DESIGNS:
            raise Conflict(f"{MAX_DESIGNS:,} designs are saved, which is the limit; delete some")
        sql.execute(
            "INSERT INTO designs VALUES (?, ?, ?, ?)",
            (kept.id, kept.version, kept.updated, with_checksum(kept.data)),
        )
    return kept


def change(db: Database, id: str, version: int, design: Design, book: Rulebook) -> Kept:
    """`version` is the one that was edited, so that two tabs cannot overwrite each other."""
    kept = Kept(id, version + 1, now(), _legal(design, book, "garage"))
    with db.transaction() as sql:
        if find(db, id).version != version:
            raise Conflict("this design has been changed elsewhere; save yours as a copy")
        sql.execute(
            "UPDATE designs SET version = ?, updated = ?, design = ? WHERE id = ?",
            (kept.version, kept.updated, with_checksum(kept.data), id),
        )
    return kept


def delete(db: Database, id: str) -> None:
    with db.transaction() as sql:
        if not sql.execute("DELETE FROM designs WHERE id = ?", (id,)).rowcount:
            raise NotFound(MISSING)


class _Label(Struct):
    """What a list needs of a design."""

    name: str
    chassis: str
    description: str = ""


@reading("design")
def _kept(row: Row) -> Kept:
    data = msgspec.json.decode(checked(row["design"]))
    msgspec.convert(data, _Label)
    return Kept(row["id"], row["version"], row["updated"], data)


def find(db: Database, id: str) -> Kept:
    with db.transaction() as sql:
        row = sql.execute("SELECT * FROM designs WHERE id = ?", (id,)).fetchone()
    if row is None:
        raise NotFound(MISSING)
    return _kept(row)


def latest_first(db: Database) -> Sifted[Kept]:
    with db.transaction() as sql:
        rows = sql.execute("SELECT * FROM designs ORDER BY updated DESC, rowid DESC").fetchall()
    return sift(rows, _kept, "design")


def design_for(db: Database, name: str, book: Rulebook, where: str = "") -> Design:
    """A kept design by its id, or a stock design or chassis by its name. Never a file."""
    try:
        return find(db, name).design(book)
    except NotFound:
        return stock_design(name, book, where)
