"""What is remembered of the lessons: each one's battle, and which have been finished."""

from hfv.storage.database import Database

# Rows of the settings table, named by these and a lesson's id.
BATTLE, FINISHED = "lesson-battle/", "lesson-finished/"


def _remember(db: Database, name: str, value: str) -> None:
    with db.transaction() as sql:
        sql.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))


def battles(db: Database) -> dict[str, str]:
    """Each lesson's battle, unless it has been deleted."""
    query = "SELECT name, value FROM settings JOIN battles ON id = value WHERE name LIKE ?"
    return {name.removeprefix(BATTLE): battle for name, battle in db.rows(query, f"{BATTLE}%")}


def set_battle(db: Database, lesson: str, battle: str) -> None:
    _remember(db, BATTLE + lesson, battle)


def finished(db: Database) -> set[str]:
    rows = db.rows("SELECT name FROM settings WHERE name LIKE ?", f"{FINISHED}%")
    return {name.removeprefix(FINISHED) for (name,) in rows}


def set_finished(db: Database, lesson: str) -> None:
    _remember(db, FINISHED + lesson, "yes")
