"""The garage, as a campaign uses it: to buy a machine, or to refit one."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from msgspec import Struct

from hfv.campaign import play
from hfv.campaign.play import Option
from hfv.campaign.refits import RefitQuote, quote_refit
from hfv.campaign.steps import Buy, Refit
from hfv.campaign.team import Id
from hfv.catalogue.designs import Design, spelt_out
from hfv.storage.database import NotFound
from hfv.web.campaign.job_battles import up_to_date
from hfv.web.campaign.team_report import SpareReport, spare_report
from hfv.web.exchange import Db, body, documented, reply
from hfv.web.pages import render

api = APIRouter(prefix="/campaigns/{id}", tags=["campaigns"])
pages = APIRouter(prefix="/campaigns/{id}")


class WantedDesign(Struct):
    design: Design
    machine: Id | None = None  # None for a new one


class GarageQuote(Struct):
    version: int  # of the campaign that it is good for
    cash: int
    option: Option
    quote: RefitQuote
    store: list[SpareReport]  # as it is before the change
    to_store: list[SpareReport]


@pages.get("/garage")
def garage_page(
    id: str, request: Request, db: Db, machine: Annotated[int | None, Query(ge=0)] = None
) -> Response:
    campaign = up_to_date(db, id).campaign
    refitted = next((each for each in campaign.machines if each.id == machine), None)
    if machine is not None and not refitted:
        raise NotFound("the team has no such machine; it may have been scrapped or lost")
    return render(request, "garage/refit.html", id=id, machine=refitted)


@api.post("/quote", openapi_extra=documented(WantedDesign, GarageQuote))
def quote_design(id: str, wanted: Annotated[WantedDesign, body(WantedDesign)], db: Db) -> Response:
    """What it would cost to buy this design, or to refit a machine to it. Nothing changes."""
    stored = up_to_date(db, id)
    campaign, book = stored.campaign, stored.campaign.book
    design = spelt_out(wanted.design, book, "design")
    machine = None if wanted.machine is None else campaign.machine(wanted.machine)
    quote = quote_refit(campaign, machine, design)
    return reply(
        GarageQuote(
            stored.version,
            campaign.cash,
            play.quote(campaign, Refit(machine.id, design) if machine else Buy(design)),
            quote,
            [spare_report(part, book) for part in campaign.store],
            [spare_report(part, book) for part in quote.to_store],
        )
    )
