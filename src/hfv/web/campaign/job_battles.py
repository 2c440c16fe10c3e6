"""Setting up the battle for a job, and booking its result.

A finished battle is locked by its own last step, and is booked when its campaign is next read. So
a server that is killed between the two loses nothing, and cannot book it twice.
"""

import logging
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hfv.battle.battle import Battle
from hfv.battle.saves import DAMAGE
from hfv.battle.scenario import Scenario
from hfv.campaign import forces
from hfv.campaign.jobs import fielding
from hfv.campaign.jobs.fighting import CREW
from hfv.campaign.jobs.job import TEAM, Job
from hfv.campaign.jobs.reading import result_of
from hfv.campaign.state import Campaign
from hfv.campaign.steps import ReportResult
from hfv.companion.companion import Companion
from hfv.errors import HfvError
from hfv.storage import battles, campaign_battles, companions
from hfv.storage.battles import DiceMode
from hfv.storage.campaign_battles import JobBattle
from hfv.storage.damage import Unreadable
from hfv.storage.database import Conflict, Database, NotFound
from hfv.web.battles import updates
from hfv.web.battles.match import HERE
from hfv.web.campaign import kept_battles
from hfv.web.campaign.stored import Stored, load, take_step

BEGUN = "the job's battle has begun, so it must be fought out or conceded"
SPOILT = "The job's battle is damaged. It can be set up again, with the same dice."


class Way(Struct, kw_only=True):
    """How a job is fought. With "watch", a bot plays the team."""

    way: Literal["table", "companion", "watch"] = "table"
    enemy: Annotated[str, Meta(max_length=80)] = "standard"  # here, remote, or a bot's name
    dice: DiceMode = "rolled"
    deploy: bool = False


class BattleInHand(Struct, frozen=True):
    """Without a `url`, it is deleted or damaged, and must be set up again."""

    kind: campaign_battles.BattleKind | None = None
    id: str = ""
    url: str = ""
    why_not_change: str = ""  # the way of fighting it
    players: dict[str, str] = {}  # on the table
    problem: str = ""  # why there is no `url`, unless it was deleted


def job_in_hand(campaign: Campaign) -> tuple[Job, Scenario, int]:
    """With its scenario and its seed, which are the same however often they are asked for."""
    if not campaign.job or campaign.phase != "fighting":
        raise Conflict("the team is not out on a job")
    force = forces.force_of(campaign, campaign.force)
    scenario = fielding.scenario_for(campaign.job, force, campaign.book)
    return campaign.job, scenario, fielding.battle_seed(campaign.seed, campaign.job)


def _has_begun(db: Database, kind: campaign_battles.BattleKind, id: str) -> bool:
    """What was undone counts, since its dice have been seen."""
    if kind == "companion":
        companion = companions.load(db, id)[1]
        return companion.can_undo or bool(companion.record.undone)
    progress = updates.reopen(db, id).record.progress
    if progress.undone or (progress.pending and progress.pending.faces):
        return True
    steps = battles.steps_between(db, id, 1, progress.step)
    return any(
        step.side == TEAM and step.entry.order and step.entry.order.action != "deploy"
        for step in steps
    )


def battle_in_hand(db: Database, stored: Stored) -> BattleInHand | None:
    """For a campaign that is up to date."""
    if stored.campaign.phase != "fighting":
        return None
    job = campaign_battles.of_round(db, stored.id, stored.campaign.round)
    if not job or not job.battle:
        return BattleInHand()
    if stored.unbookable:
        return BattleInHand(problem=stored.unbookable)
    try:
        why_not = BEGUN if _has_begun(db, job.kind, job.battle) else ""
        players = battles.find(db, job.battle).progress.players if job.kind == "table" else {}
    except NotFound:
        return BattleInHand()
    except Unreadable:
        return BattleInHand(problem=SPOILT)
    return BattleInHand(job.kind, job.battle, kept_battles.address_of(job), why_not, players)


def set_up(db: Database, stored: Stored, way: Way) -> JobBattle:
    """In place of one that has not begun. A damaged one is left alone."""
    job, scenario, seed = job_in_hand(stored.campaign)
    with db.transaction():
        earlier = battle_in_hand(db, stored)
        if earlier and earlier.why_not_change:
            raise Conflict(earlier.why_not_change)
        if earlier and earlier.kind:
            kept_battles.delete(db, earlier.kind, earlier.id)
        if way.way == "companion":
            id = kept_battles.add(db, Companion.from_scenario(scenario, seed=seed))
        else:
            players = dict.fromkeys(scenario.sides, CREW if way.way == "watch" else HERE)
            players = updates.seated(players, {job.enemy.side.name: way.enemy})
            battle = Battle(scenario, seed, begin=False, deploy=way.deploy)
            id = updates.start(db, battle, players, way.dice).record.id
        kind: campaign_battles.BattleKind = "companion" if way.way == "companion" else "table"
        made = JobBattle(stored.id, job.round, kind, id)
        campaign_battles.put(db, made)
    return made


def up_to_date(db: Database, id: str) -> Stored:
    """The campaign, with the result of its battle booked if that is over."""
    with db.transaction():
        stored = load(db, id)
        job = stored.campaign.job
        fought = campaign_battles.of_round(db, id, stored.campaign.round)
        if not job or not fought or stored.campaign.phase != "fighting":
            return stored
        try:
            if not kept_battles.is_over(db, fought):
                return stored
            battle = kept_battles.read(db, fought)
        except (NotFound, Unreadable):
            return stored
        try:
            booked = take_step(db, stored, ReportResult(job.id, result_of(job, battle)))
        except (HfvError, *DAMAGE) as error:
            # A referee can write anything on a record sheet, and that must not shut the campaign.
            logging.getLogger(__name__).exception("a battle's result cannot be booked")
            return replace(stored, unbookable=f"The battle's result cannot be booked: {error}")
        campaign_battles.put(db, fought, kept_battles.packed(battle))
        return booked


def book_every_result(db: Database) -> None:
    for job in campaign_battles.unbooked(db):
        with suppress(NotFound, Unreadable):
            if kept_battles.is_over(db, job):
                up_to_date(db, job.campaign)


def before_deleting(db: Database, battle: str) -> None:
    """A campaign's battle may go once it is booked, or has not begun, or is damaged."""
    if job := campaign_battles.job_of(db, battle):
        with suppress(Unreadable):
            stored = up_to_date(db, job.campaign)
            in_hand = battle_in_hand(db, stored)
            if in_hand and in_hand.id == battle and in_hand.why_not_change:
                raise Conflict(
                    f"the campaign {stored.campaign.name} is waiting for this battle's result; "
                    "fight it out or concede it first"
                )
