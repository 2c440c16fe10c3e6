"""The steps of a migration that SQL cannot make. Each runs in its script's transaction."""

from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection
from typing import Final

import msgspec

from hfv.battle import saves
from hfv.errors import BadInput


def battles_to_format_2(sql: Connection) -> None:
    """A battle's steps carry no format of their own, so they change along with its opening.

    A companion's record is whole, and is brought up to date whenever it is opened.
    """
    for (id,) in sql.execute("SELECT battle FROM openings").fetchall():
        (opening,) = sql.execute("SELECT save FROM openings WHERE battle = ?", (id,)).fetchone()
        query = "SELECT number, entry FROM steps WHERE battle = ? ORDER BY number"
        steps = sql.execute(query, (id,)).fetchall()
        # One that could not be opened before is left as it is, and must not shut out the rest.
        with suppress(BadInput, msgspec.MsgspecError):
            entries = [msgspec.json.decode(entry, type=saves.Entry) for _, entry in steps]
            opening, entries = saves.upgraded_apart(opening, entries, "the stored battle")
            sql.execute("UPDATE openings SET save = ? WHERE battle = ?", (opening, id))
            sql.executemany(
                "UPDATE steps SET entry = ? WHERE battle = ? AND number = ?",
                [
                    (msgspec.json.encode(entry), id, number)
                    for (number, _), entry in zip(steps, entries, strict=True)
                ],
            )


UPGRADES: Final[dict[int, Callable[[Connection], None]]] = {4: battles_to_format_2}
