"""A battle and its rematches, which share their links and their messages."""

from hfv.storage import battles
from hfv.storage.battles import Seat
from hfv.storage.database import Database


def series_of(db: Database, id: str) -> str:
    """A series goes by the id of its first battle, which may have been deleted."""
    rows = db.rows("SELECT series FROM rematches WHERE battle = ?", id)
    return str(rows[0]["series"]) if rows else id


def battles_with(db: Database, id: str) -> list[str]:
    """The stored battles of this one's series, oldest first."""
    query = """SELECT id, 0 AS number FROM battles WHERE id = ?
        UNION ALL SELECT id, number FROM rematches JOIN battles ON id = battle WHERE series = ?
        ORDER BY number"""
    series = series_of(db, id)
    return [row["id"] for row in db.rows(query, series, series)]


def rematch_of(db: Database, id: str) -> str | None:
    """The newest battle of the series, unless that is this one."""
    return next((each for each in battles_with(db, id)[-1:] if each != id), None)


def add_rematch(db: Database, earlier: str, id: str) -> None:
    with db.transaction() as sql:
        sql.execute(
            "INSERT INTO rematches SELECT :id, :series, count(*) + 1 FROM rematches "
            "WHERE series = :series",
            {"id": id, "series": series_of(db, earlier)},
        )
        sql.execute("DELETE FROM seats WHERE battle = ?", (id,))


def seats_of(db: Database, id: str) -> list[Seat]:
    return [seat for each in battles_with(db, id)[:1] for seat in battles.seats_of(db, each)]


def opens(db: Database, seat: Seat, id: str) -> bool:
    return id == seat.battle or series_of(db, id) == series_of(db, seat.battle)


def delete_battle(db: Database, id: str) -> None:
    """The links and messages go with the last battle of a series."""
    with db.transaction() as sql:
        series = series_of(db, id)
        if others := [each for each in battles_with(db, id) if each != id]:
            sql.execute("UPDATE seats SET battle = ? WHERE battle = ?", (others[0], id))
        else:
            sql.execute("DELETE FROM rematches WHERE series = ?", (series,))
            sql.execute("DELETE FROM messages WHERE series = ?", (series,))
        battles.delete(db, id)
