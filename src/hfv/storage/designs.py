"""The designs kept in the garage. Only a legal one gets in."""

from sqlite3 import Row
from typing import Any

import msgspec
from msgspec import Struct

from hfv.catalogue.construction import require_legal
from hfv.catalogue.designs import Design, design_data, parse_design, spelt_out, stock_design
from hfv.catalogue.rulebook import Rulebook
from hfv.storage.damage import Sifted, checked, reading, sift, with_checksum
from hfv.storage.database import Conflict, Database, NotFound, new_id, now

MAX_DESIGNS = 1000
MISSING = "there is no such design; it may have been deleted"
# A stored row may have these beside the keys of the design's file.
RULE_SET_KEY, OPTIONS_KEY = "rule-set", "options"


class MadeUnder(Struct, frozen=True):
    """A copy of the rule set that a design was saved under, which may change or go."""

    id: str
    name: str
    text: str


class Kept(Struct, frozen=True):
    """`data` is as it was stored, so that it can be listed and exported whatever becomes of the
    catalogue."""

    id: str
    version: int
    updated: str
    data: dict[str, Any]
    made_under: MadeUnder | None = None
    options: dict[str, str] = {}  # that were set in the garage, on top of the rule set

    def design(self, book: Rulebook) -> Design:
        return parse_design(self.data, book, self.data["name"])

    def stored(self) -> bytes:
        rules = {RULE_SET_KEY: self.made_under, OPTIONS_KEY: self.options}
        return with_checksum(self.data | {key: value for key, value in rules.items() if value})


def as_data(design: Design) -> dict[str, Any]:
    """The keys of a design file, less the empty ones. It always has `weapons`."""
    data = design_data(design)
    return data | {"weapons": data.get("weapons", [])}


def _legal(design: Design, book: Rulebook, where: str) -> dict[str, Any]:
    design = spelt_out(design, book, where)
    require_legal(design, book, where)
    return as_data(design)


def add(
    db: Database,
    design: Design,
    book: Rulebook,
    where: str = "garage",
    made_under: MadeUnder | None = None,
    options: dict[str, str] | None = None,
) -> Kept:
    kept = Kept(new_id(), 1, now(), _legal(design, book, where), made_under, options or {})
    with db.transaction() as sql:
        if sql.execute("SELECT count(*) FROM designs").fetchone()[0] >= MAX_DESIGNS:
            raise Conflict(f"{MAX_DESIGNS:,} designs are saved, which is the limit; delete some")
        sql.execute(
            "INSERT INTO designs VALUES (?, ?, ?, ?)",
            (kept.id, kept.version, kept.updated, kept.stored()),
        )
    return kept


def change(
    db: Database,
    id: str,
    version: int,
    design: Design,
    book: Rulebook,
    made_under: MadeUnder | None = None,
    options: dict[str, str] | None = None,
) -> Kept:
    """`version` is the one that was edited, so that two tabs cannot overwrite each other."""
    kept = Kept(id, version + 1, now(), _legal(design, book, "garage"), made_under, options or {})
    with db.transaction() as sql:
        if find(db, id).version != version:
            raise Conflict("this design has been changed elsewhere; save yours as a copy")
        sql.execute(
            "UPDATE designs SET version = ?, updated = ?, design = ? WHERE id = ?",
            (kept.version, kept.updated, kept.stored(), id),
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
    made_under = msgspec.convert(data.pop(RULE_SET_KEY, None), MadeUnder | None)
    options = msgspec.convert(data.pop(OPTIONS_KEY, {}), dict[str, str])
    return Kept(row["id"], row["version"], row["updated"], data, made_under, options)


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
