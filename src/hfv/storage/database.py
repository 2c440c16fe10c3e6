"""Opening the database, and bringing its schema up to date."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from threading import RLock

from hfv.errors import BadInput, HfvError
from hfv.storage.backups import back_up, check_pages
from hfv.storage.upgrades import UPGRADES

FILE_NAME = "hfv.sqlite3"
MIGRATIONS = Path(__file__).parent / "migrations"


class NotFound(HfvError):
    """Nothing is stored under that id."""


class Conflict(HfvError):
    """A change that does not fit what is stored: it is out of date, or there is no more room."""


def new_id() -> str:
    return secrets.token_hex(6)


def new_token() -> str:
    return secrets.token_urlsafe(16)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _why_unusable(error: OSError | sqlite3.DatabaseError) -> str:
    if isinstance(error, OSError | sqlite3.OperationalError):
        cause = getattr(error, "strerror", None) or error
        return f"cannot open it for writing: {cause}; mend that, or choose a folder with --data-dir"
    return (
        f"it is damaged ({error}). Move it to another folder, with any files whose names start "
        "the same. Then put a backup in its place under that name, or start afresh"
    )


class Database:
    """One connection, which threads take turns at."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._lock = RLock()
        try:
            # It holds seeds and tokens, so it is for this user's eyes alone.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite would open a read-only file, and leave read-only files of its own beside it.
            os.close(os.open(self.path, os.O_RDWR | os.O_CREAT, 0o600))
            self._sql = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
            self._sql.row_factory = sqlite3.Row
            self._sql.text_factory = lambda text: text.decode(errors="replace")
            # On macOS an ordinary sync leaves the data in the drive's own cache.
            self._sql.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
            self._check_pages()
            self._migrate()
            self._sql.executescript("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON")
        except (OSError, sqlite3.DatabaseError) as error:
            raise BadInput(f"{self.path}: {_why_unusable(error)}") from None

    def _check_pages(self) -> None:
        if self._sql.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            check_pages(self._sql)
            # Only an index disagrees with its rows. A row with a damaged id can then be deleted.
            self._sql.execute("REINDEX")

    def _migrate(self) -> None:
        scripts = {int(path.name[:3]): path for path in sorted(MIGRATIONS.glob("*.sql"))}
        (schema,) = self._sql.execute("PRAGMA user_version").fetchone()
        if schema > max(scripts):
            raise BadInput(f"{self.path}: a newer hfv has written it; upgrade hfv to open it")
        # Only a write shows that a database is read-only.
        self._sql.executescript(f"BEGIN; PRAGMA user_version = {schema}; ROLLBACK")
        if 0 < schema < max(scripts):
            back_up(self.path, self.path.with_name(f"hfv-before-upgrade-from-{schema}.sqlite3"))
        for number, path in scripts.items():
            if number > schema:
                script = path.read_text(encoding="utf-8")
                with self._sql:
                    self._sql.executescript(f"BEGIN; {script}\n; PRAGMA user_version = {number}")
                    if number in UPGRADES:
                        UPGRADES[number](self._sql)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on the disk by the time it ends. One may be opened inside another."""
        with self._lock:
            if self._sql.in_transaction:
                yield self._sql
            else:
                with self._sql:
                    self._sql.execute("BEGIN IMMEDIATE")
                    yield self._sql

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        """One query needs no transaction of its own."""
        with self._lock:
            return self._sql.execute(query, values).fetchall()

    def owner_token(self) -> str:
        """Made once, so that the owner's link outlasts a restart."""
        with self.transaction() as sql:
            sql.execute("INSERT OR IGNORE INTO settings VALUES ('owner-token', ?)", (new_token(),))
            row = sql.execute("SELECT value FROM settings WHERE name = 'owner-token'").fetchone()
        return str(row["value"])

    def close(self) -> None:
        with self._lock:
            self._sql.close()
