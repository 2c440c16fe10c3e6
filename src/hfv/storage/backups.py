"""Copying the database, even while a server writes to it."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from hfv.errors import BadInput


def check_pages(sql: sqlite3.Connection) -> None:
    if sql.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise sqlite3.DatabaseError("some of its pages are malformed")


def usual_name() -> str:
    return f"hfv-backup-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}.sqlite3"


def back_up(database: Path, copy: Path) -> None:
    """The copy is one file, as the database stood at one moment. It is complete or not there."""
    try:
        with TemporaryDirectory(dir=copy.parent, prefix=".hfv-") as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)  # it holds seeds and tokens
            with closing(sqlite3.connect(database)) as old, closing(sqlite3.connect(draft)) as new:
                old.backup(new)
                check_pages(new)
                new.execute("PRAGMA journal_mode = DELETE")
            draft.replace(copy)
    except (OSError, sqlite3.DatabaseError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput(f"cannot copy {database} to {copy}: {cause}") from None
