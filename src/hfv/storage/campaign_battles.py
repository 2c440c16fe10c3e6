"""Which battle was fought for which round of a campaign, and a copy of each that is booked."""

from typing import Literal

from msgspec import Struct

from hfv.storage.database import Database

BattleKind = Literal["table", "companion"]
FINAL = "this battle's result is in a campaign's books, so it can no longer be changed"


class JobBattle(Struct, frozen=True):
    campaign: str
    round: int
    kind: BattleKind
    battle: str | None  # it may have been deleted


def _where(db: Database, condition: str, *values: object) -> list[JobBattle]:
    query = f"SELECT campaign, round, kind, battle FROM campaign_battles WHERE {condition}"
    return [JobBattle(*row) for row in db.rows(f"{query} ORDER BY round", *values)]


def of_campaign(db: Database, campaign: str) -> list[JobBattle]:
    return _where(db, "campaign = ?", campaign)


def of_round(db: Database, campaign: str, round: int) -> JobBattle | None:
    return next(iter(_where(db, "campaign = ? AND round = ?", campaign, round)), None)


def job_of(db: Database, battle: str) -> JobBattle | None:
    """None unless that battle, on the table or in the companion, is a campaign's."""
    return next(iter(_where(db, "battle = ?", battle)), None)


def unbooked(db: Database) -> list[JobBattle]:
    return _where(db, "copy IS NULL")


def put(db: Database, job: JobBattle, copy: bytes | None = None) -> None:
    with db.transaction() as sql:
        sql.execute(
            "INSERT OR REPLACE INTO campaign_battles VALUES (?, ?, ?, ?, ?)",
            (job.campaign, job.round, job.kind, job.battle, copy),
        )


def copy_of(db: Database, job: JobBattle) -> bytes | None:
    query = "SELECT copy FROM campaign_battles WHERE campaign = ? AND round = ?"
    return next((row["copy"] for row in db.rows(query, job.campaign, job.round)), None)


def booked_rounds(db: Database, campaign: str) -> list[int]:
    return [job.round for job in _where(db, "campaign = ? AND copy IS NOT NULL", campaign)]


def release(db: Database, campaign: str) -> None:
    """Its battle in hand, if it has one, becomes an ordinary battle."""
    with db.transaction() as sql:
        sql.execute("DELETE FROM campaign_battles WHERE campaign = ? AND copy IS NULL", (campaign,))
