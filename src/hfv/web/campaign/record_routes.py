"""A campaign's history, its replays, and what it prints."""

from typing import Annotated

from fastapi import APIRouter, Path, Response
from fastapi.responses import RedirectResponse
from msgspec import Struct

from hfv.campaign.history.rounds import Chapter, chapters
from hfv.campaign.history.stories import Story, stories
from hfv.campaign.history.verdict import FinalWord, verdict_on
from hfv.printing.print_options import Ink, PaperSize
from hfv.storage import campaign_battles
from hfv.web.campaign import kept_battles
from hfv.web.campaign.job_battles import job_in_hand, up_to_date
from hfv.web.campaign.stored import load, replay_address
from hfv.web.exchange import Db, body, documented, reply
from hfv.web.prints import KitChoices, KitRequest, kit_choices, kit_pdf, one_at_a_time, pdf_of

api = APIRouter(prefix="/campaigns/{id}", tags=["campaigns"])
pages = APIRouter(prefix="/campaigns/{id}")


class CampaignHistory(Struct):
    chapters: list[Chapter]
    stories: list[Story]
    verdict: FinalWord | None
    replays: dict[int, str]  # their addresses, by round. A job fought on the command line has none.


class SheetsRequest(Struct):
    paper: PaperSize = "a4"
    ink: Ink = "grey"


@api.get("/history", openapi_extra=documented(gives=CampaignHistory))
def get_history(id: str, db: Db) -> Response:
    """Each round, the story of each pilot and machine, and the verdict."""
    campaign = up_to_date(db, id).campaign
    replays = {round: replay_address(id, round) for round in campaign_battles.booked_rounds(db, id)}
    return reply(
        CampaignHistory(chapters(campaign), stories(campaign), verdict_on(campaign), replays)
    )


@pages.get("/replays/{round}")
def replay_page(id: str, round: Annotated[int, Path(ge=1, le=99)], db: Db) -> Response:
    up_to_date(db, id)
    job = kept_battles.replay_of(db, id, round)
    start = "#from-the-start" if job.kind == "table" else "#log"
    return RedirectResponse(kept_battles.address_of(job) + start, 303)


@api.post("/sheets", openapi_extra=documented(SheetsRequest), response_class=Response)
def print_sheets(
    id: str, request: Annotated[SheetsRequest, body(SheetsRequest)], db: Db
) -> Response:
    """A PDF of the team's record sheets, with their damage."""
    from hfv.campaign.prints import record_sheets  # which would add 0.4 s to the server's start

    campaign = up_to_date(db, id).campaign
    with one_at_a_time():
        return pdf_of(record_sheets(campaign, request.paper, request.ink), campaign.name)


@api.get("/print", openapi_extra=documented(gives=KitChoices))
def job_kit_choices(id: str, db: Db) -> Response:
    """Who has a secret page, in the job in hand."""
    return reply(kit_choices(job_in_hand(load(db, id).campaign)[1]))


@api.post("/print", openapi_extra=documented(KitRequest), response_class=Response)
def print_job(id: str, request: Annotated[KitRequest, body(KitRequest)], db: Db) -> Response:
    """The kit for the job in hand."""
    return kit_pdf(job_in_hand(load(db, id).campaign)[1], request)
