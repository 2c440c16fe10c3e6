"""Listing, starting, importing, exporting and deleting campaigns."""

import secrets
from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool

from hfv.battle.battle import Battle
from hfv.campaign import file, forces, play
from hfv.campaign.file import KeptBattle
from hfv.campaign.state import Campaign
from hfv.campaign.teams import Team, ready_made_team, ready_made_teams
from hfv.catalogue.rulebook import Rulebook
from hfv.companion.companion import Companion
from hfv.errors import BadInput, HfvError
from hfv.storage import campaign_battles
from hfv.storage import campaigns as store
from hfv.storage.campaign_battles import JobBattle
from hfv.storage.campaigns import ListedCampaign
from hfv.storage.damage import Damaged
from hfv.web.battles.guests import Hosting
from hfv.web.battles.owner_routes import SAVE_BODY, Started
from hfv.web.campaign import job_battles, kept_battles, stored
from hfv.web.campaign.stored import address_of
from hfv.web.campaign.team_report import record_sheet
from hfv.web.exchange import Db, body, documented, download, file_stem, raw_body, reply
from hfv.web.pages import render
from hfv.web.record_sheet import RecordSheet
from hfv.web.workshop.library import ChosenBook, RuleSetId, rulebook_for

api = APIRouter(prefix="/campaigns", tags=["campaigns"])
pages = APIRouter()


class NewCampaign(Struct):
    team: Annotated[str, Meta(max_length=80)] = ""  # a ready-made one, or none to buy your own
    name: Annotated[str, Meta(max_length=400)] = ""  # by default, the team's
    rule_set: RuleSetId = ""
    seed: Annotated[int, Meta(ge=0, le=2**53 - 1)] | None = None


class CampaignListing(Struct):
    campaigns: list[ListedCampaign]
    damaged: list[Damaged]


class ReadyTeam(Struct):
    id: str
    name: str
    character: str
    machines: list[RecordSheet] = []
    cash_left: int = 0
    why_not: str = ""  # a rule set can make it illegal, or too dear


class ReadyTeams(Struct):
    grant: int
    rounds: int
    confidence_needed: int
    teams: list[ReadyTeam]


@pages.get("/campaigns")
def list_page(request: Request) -> Response:
    return render(request, "campaign/list.html")


@api.get("", openapi_extra=documented(gives=CampaignListing))
def list_campaigns(db: Db) -> Response:
    """The latest played first."""
    job_battles.book_every_result(db)
    return reply(CampaignListing(*store.latest_first(db)))


def _new_campaign(seed: int, book: Rulebook, name: str, team: Team | None) -> Campaign:
    designs = [replace(each.design, name=each.name) for each in team.machines] if team else []
    return play.new_campaign(seed, book, name or (team.name if team else "The Trials"), designs)


def _ready_team(team: Team, book: Rulebook) -> ReadyTeam:
    try:
        campaign = _new_campaign(0, book, "", team)
    except HfvError as error:
        return ReadyTeam(team.id, team.name, team.character, why_not=str(error))
    sheets = [record_sheet(forces.sheet_of(campaign, each), book) for each in campaign.machines]
    return ReadyTeam(team.id, team.name, team.character, sheets, campaign.cash)


@api.get("/teams", openapi_extra=documented(gives=ReadyTeams))
def list_teams(book: ChosenBook) -> Response:
    """The ready-made teams. The first suits a newcomer."""
    teams = [_ready_team(team, book) for team in ready_made_teams(book)]
    numbers = book.numbers
    return reply(
        ReadyTeams(numbers.trials_grant, numbers.trials_rounds, numbers.confidence_to_adopt, teams)
    )


@api.post("", status_code=201, openapi_extra=documented(NewCampaign, Started))
def start_campaign(new: Annotated[NewCampaign, body(NewCampaign)], db: Db) -> Response:
    """Start one. It keeps its own copy of the rule set."""
    book = rulebook_for(db, new.rule_set)
    team = ready_made_team(new.team, book, "team") if new.team else None
    seed = secrets.randbits(128) if new.seed is None else new.seed
    id = stored.add(db, _new_campaign(seed, book, new.name.strip(), team))
    return reply(Started(id, address_of(id)), 201)


def _is_for_the_job(battle: Battle | Companion, campaign: Campaign) -> bool:
    _, scenario, seed = job_battles.job_in_hand(campaign)
    its_seed = battle.seed if isinstance(battle, Battle) else battle.record.seed
    its = battle.scenario
    return its is not None and its.plan == scenario.plan and str(its_seed) == str(seed)


def _battle_in_hand(
    campaign: Campaign, battles: Sequence[KeptBattle], source: str
) -> Battle | Companion | None:
    """The replays are opened too, so that a damaged file is refused whole."""
    in_hand = None
    for kept in battles:
        battle = kept_battles.unpacked(kept, source)
        if any(each.job.round == kept.round for each in campaign.past):
            continue
        is_due = campaign.phase == "fighting" and kept.round == campaign.round
        if not (is_due and _is_for_the_job(battle, campaign)):
            raise BadInput(f"{source}: its battle of round {kept.round} is for none of its jobs")
        in_hand = battle
    return in_hand


@api.post(
    "/import", status_code=201, openapi_extra=documented(gives=Started) | {"requestBody": SAVE_BODY}
)
def import_campaign(
    content: Annotated[bytes, Depends(raw_body)],
    db: Db,
    name: Annotated[str, Query(max_length=255, description="For messages.")] = "the file",
) -> Response:
    """Open a campaign's file, sent as the body, as a campaign of its own."""
    campaign, battles = file.decode(content, name)
    in_hand = _battle_in_hand(campaign, battles, name)
    with db.transaction():
        id = stored.add(db, campaign)
        for kept in {each.round: each for each in battles}.values():
            if in_hand and kept.round == campaign.round:
                battle = kept_battles.add(db, in_hand)
                campaign_battles.put(db, JobBattle(id, kept.round, kept.kind, battle))
            else:
                campaign_battles.put(db, JobBattle(id, kept.round, kept.kind, None), kept.content)
    return reply(Started(id, address_of(id)), 201)


@api.get("/{id}/file", response_class=Response)
def export_campaign(id: str, db: Db) -> Response:
    """The campaign's file, with its seed, its replays and any battle in hand."""
    with db.transaction():
        campaign = job_battles.up_to_date(db, id).campaign
        battles = kept_battles.for_the_file(db, id)
    name = f"{file_stem(campaign.name) or 'campaign'}-round-{campaign.round}.json"
    return download(file.encode(campaign, battles), name, "application/json")


@api.delete("/{id}", status_code=204, response_class=Response)
async def delete_campaign(id: str, host: Hosting) -> None:
    """Delete a campaign and its battles."""

    def delete() -> list[JobBattle]:
        with host.db.transaction():
            jobs = campaign_battles.of_campaign(host.db, id)
            for job in jobs:
                kept_battles.delete(host.db, job.kind, job.battle or "")
            store.delete(host.db, id)
        return jobs

    for job in await run_in_threadpool(delete):
        host.wake(job.battle or "")
