"""Playing one campaign: its steps, its battles and the chances of its jobs."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from typing import Annotated

import msgspec
from fastapi import APIRouter, Depends, Request, Response
from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool

from hfv.campaign import forces, sponsor
from hfv.campaign.state import Refused
from hfv.campaign.steps import PlayerStep, StartJob
from hfv.campaign.team import Seat
from hfv.storage import campaign_battles
from hfv.storage import campaigns as store
from hfv.storage.campaign_battles import JobBattle
from hfv.storage.database import Conflict, Database, NotFound
from hfv.web.battles.guests import Hosting
from hfv.web.battles.levels import levels
from hfv.web.battles.owner_routes import Started
from hfv.web.battles.replies import LAST_VERSION
from hfv.web.campaign import job_battles, kept_battles
from hfv.web.campaign.chances import JobChance, Pick, Picks
from hfv.web.campaign.job_battles import Way, up_to_date
from hfv.web.campaign.report import CampaignReport, report_of
from hfv.web.campaign.stored import Stored, load, take_step
from hfv.web.exchange import Db, body, documented, reply
from hfv.web.pages import render

api = APIRouter(prefix="/campaigns/{id}", tags=["campaigns"])
pages = APIRouter(prefix="/campaigns/{id}")

Version = Annotated[int, Meta(ge=1, le=LAST_VERSION)]


class CampaignStep(Struct):
    """`version` is the one last seen. If the campaign has moved on, the step is refused."""

    version: Version
    step: PlayerStep


class JobOrders(Way, kw_only=True):
    version: Version
    step: StartJob | None = None  # without it, the job in hand is set up again


class PickedForce(Struct):
    force: Annotated[tuple[Seat, ...], Meta(max_length=50)]


class JobChances(Struct):
    jobs: dict[str, JobChance] = {}  # by the job's id
    warnings: dict[str, str] = {}  # likewise
    warning: str = ""  # about the force, whatever the job
    done: bool = True
    why_not: str = ""  # this force cannot be sent


async def _picks(request: Request) -> Picks:
    picks: Picks = request.app.state.picks
    return picks


Picking = Annotated[Picks, Depends(_picks)]


@pages.get("")
def campaign_page(id: str, request: Request, db: Db) -> Response:
    name = load(db, id).campaign.name
    return render(request, "campaign/campaign.html", campaign_id=id, name=name, levels=levels())


def _report(db: Database, stored: Stored) -> CampaignReport:
    battle = job_battles.battle_in_hand(db, stored)
    return report_of(stored.id, stored.version, stored.campaign, battle)


@api.get("", openapi_extra=documented(gives=CampaignReport))
async def get_campaign(id: str, host: Hosting) -> Response:
    """The campaign as it stands. A battle that is over has been booked."""
    report = await run_in_threadpool(lambda: _report(host.db, up_to_date(host.db, id)))
    if report.battle and report.battle.kind == "table":
        # Bots would otherwise wait until somebody looked at the table.
        with suppress(NotFound):
            host.bots.prompt(await run_in_threadpool(host.match, report.battle.id))
    return reply(report)


def _once(
    db: Database, id: str, request: CampaignStep | JobOrders, do: Callable[[Stored, str], Stored]
) -> Stored:
    """A request that is sent again, because its reply was lost, is answered and not applied."""
    digest = sha256(msgspec.json.encode(request)).hexdigest()
    stored = up_to_date(db, id)
    if stored.request == digest:
        return stored
    if stored.version != request.version:
        raise Conflict(store.STALE)
    return do(stored, digest)


@api.post("/steps", openapi_extra=documented(CampaignStep, CampaignReport))
def take_campaign_step(
    id: str, asked: Annotated[CampaignStep, body(CampaignStep)], db: Db
) -> Response:
    """Take a step. The same request twice is applied once."""
    with db.transaction():
        stored = _once(db, id, asked, lambda now, digest: take_step(db, now, asked.step, digest))
    return reply(_report(db, stored))


@api.post("/battle", openapi_extra=documented(JobOrders, Started))
async def fight_job(
    id: str, orders: Annotated[JobOrders, body(JobOrders)], db: Db, picks: Picking
) -> Response:
    """Take a job and set up its battle, whose dice are the same however often that is done."""

    def set_up(stored: Stored, digest: str) -> Stored:
        after = take_step(db, stored, orders.step, digest)
        job_battles.set_up(db, after if orders.step else stored, orders)
        return after

    def start() -> JobBattle:
        with db.transaction():
            job = campaign_battles.of_round(db, id, _once(db, id, orders, set_up).campaign.round)
        assert job
        return job

    job = await run_in_threadpool(start)
    picks.drop()
    # Bots are left to start when the table is opened, so that it is watched from the first move.
    return reply(Started(job.battle or "", kept_battles.address_of(job)))


@api.post("/chances", openapi_extra=documented(PickedForce, JobChances))
async def get_chances(
    id: str, picked: Annotated[PickedForce, body(PickedForce)], db: Db, picks: Picking
) -> Response:
    """How often bots win each job on offer with this force. Ask again until it is `done`.

    Work on any other force stops.
    """

    def prepare() -> tuple[tuple[str, bytes], Pick, str]:
        campaign = up_to_date(db, id).campaign
        if why_not := forces.why_not_send(campaign, picked.force):
            raise Refused(why_not)
        force, book = forces.force_of(campaign, picked.force), campaign.book
        key = id, msgspec.json.encode([force, campaign.offers])
        pick = picks.known(key) or Pick(campaign.offers, force, book)
        return key, pick, sponsor.warning_for(campaign, picked.force)

    try:
        key, pick, warning = await run_in_threadpool(prepare)
    except Refused as refusal:
        picks.drop()
        return reply(JobChances(why_not=str(refusal)))
    pick = await picks.follow(key, pick)
    return reply(JobChances(pick.jobs, pick.warnings, warning, pick.is_done))
