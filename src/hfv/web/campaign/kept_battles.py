"""A campaign's battles of both kinds, and the compressed copies that are its replays."""

import zlib
from contextlib import suppress

from msgspec.structs import replace

from hfv.battle.battle import Battle
from hfv.battle.saves import DAMAGE
from hfv.campaign.file import KeptBattle
from hfv.campaign.jobs.job import TEAM
from hfv.companion.companion import Companion
from hfv.errors import BadInput
from hfv.storage import battles, campaign_battles, companions, series
from hfv.storage.campaign_battles import BattleKind, JobBattle
from hfv.storage.damage import Unreadable
from hfv.storage.database import Database, NotFound
from hfv.web.battles import updates
from hfv.web.battles.match import HERE

MOST_UNPACKED = 50_000_000  # bytes, of one battle


def address_of(job: JobBattle) -> str:
    return f"/{'battles' if job.kind == 'table' else 'companion'}/{job.battle}"


def is_over(db: Database, job: JobBattle) -> bool:
    if job.kind == "table":
        return battles.find(db, job.battle or "").progress.result is not None
    return bool(companions.load(db, job.battle or "")[1].state.result)


def read(db: Database, job: JobBattle) -> Battle | Companion:
    """With its whole log."""
    if job.kind == "table":
        return updates.whole_battle(db, updates.reopen(db, job.battle or ""))
    return companions.load(db, job.battle or "", whole=True)[1]


def add(db: Database, battle: Battle | Companion) -> str:
    if isinstance(battle, Companion):
        return companions.add(db, companions.summary_of(battle), battle.record)
    players = {side: HERE if side == TEAM else "standard" for side in battle.scenario.sides}
    return updates.start(db, battle, players, "rolled").record.id


def delete(db: Database, kind: BattleKind, id: str) -> None:
    with suppress(NotFound):
        (series.delete_battle if kind == "table" else companions.delete)(db, id)


def packed(battle: Battle | Companion) -> bytes:
    return zlib.compress(battle.to_bytes())


def unpacked(kept: KeptBattle, source: str) -> Battle | Companion:
    where = f"{source}, the battle of round {kept.round}"
    try:
        stream = zlib.decompressobj()
        content = stream.decompress(kept.content, MOST_UNPACKED)
        if stream.unconsumed_tail:
            raise BadInput(f"{where}: it is over the limit of {MOST_UNPACKED // 1_000_000} MB")
        if not stream.eof:
            raise zlib.error("cut short")
        if kept.kind == "table":
            return Battle.from_bytes(content, where)
        return Companion.from_bytes(content)
    except (zlib.error, *DAMAGE) as error:
        raise BadInput(f"{where}: it is damaged, and cannot be opened") from error


def for_the_file(db: Database, campaign: str) -> list[KeptBattle]:
    """The replays, and the battle in hand as it stands."""
    kept = []
    for job in campaign_battles.of_campaign(db, campaign):
        with suppress(NotFound, Unreadable):
            content = campaign_battles.copy_of(db, job) or packed(read(db, job))
            kept.append(KeptBattle(round=job.round, kind=job.kind, content=content))
    return kept


def replay_of(db: Database, campaign: str, round: int) -> JobBattle:
    """One that was deleted, damaged or imported is put back from its copy."""
    with db.transaction():
        job = campaign_battles.of_round(db, campaign, round)
        copy = campaign_battles.copy_of(db, job) if job else None
        if not job or not copy:
            raise NotFound(f"this campaign has no replay of round {round}")
        with suppress(NotFound, Unreadable):
            read(db, job)
            return job
        battle = unpacked(KeptBattle(round=round, kind=job.kind, content=copy), "this campaign")
        job = replace(job, battle=add(db, battle))
        campaign_battles.put(db, job, copy)
        return job
