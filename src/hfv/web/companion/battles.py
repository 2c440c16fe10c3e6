"""The routes of the companion's battles."""

from typing import Annotated, get_args

import segno
from fastapi import APIRouter, Query, Request, Response
from msgspec import Meta, Struct, to_builtins
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool

from hfv.battle.plan import GroundKind
from hfv.catalogue.rulebook import Rulebook, with_house_rules, with_options
from hfv.companion import jobs
from hfv.companion.companion import Companion
from hfv.companion.muster import Force, Muster
from hfv.companion.record import Record
from hfv.errors import IllegalOrder, gathering_warnings
from hfv.model.equipment import Name
from hfv.storage import companions as store
from hfv.storage.battles import STALE
from hfv.storage.campaign_battles import FINAL, job_of
from hfv.storage.damage import Damaged
from hfv.storage.database import Conflict, Database
from hfv.storage.designs import design_for
from hfv.web.battles.guests import OWNER_ONLY, Guest
from hfv.web.battles.owner_routes import Started
from hfv.web.campaign.job_bar import job_bar
from hfv.web.campaign.job_battles import before_deleting
from hfv.web.companion.checks import option_choices
from hfv.web.companion.report import CompanionLog, CompanionReport, log_of, report_of
from hfv.web.exchange import Book, Db, Upload, body, documented, reply
from hfv.web.pages import render
from hfv.web.scenarios import find_scenario
from hfv.web.sharing import Shared, SharingState, site_for_guests
from hfv.web.workers import ODDS
from hfv.web.workshop.library import ChosenBook, RuleSetId, rulebook_for

api = APIRouter(prefix="/companion", tags=["companion"])
pages = APIRouter()

Answer = Annotated[str, Meta(max_length=80)]
SideName = Annotated[str, Query(max_length=80)]


class NewCompanion(Muster, frozen=True, kw_only=True):
    """A unit's `design` may also be the id of one kept in the garage."""

    house_rules: Upload | None = None
    rule_set: RuleSetId = ""  # any `house_rules` go on top


class CompanionFromScenario(Struct):
    scenario: Annotated[str, Meta(max_length=80, examples=["first-steps"])]
    name: Name | None = None  # of the battle; by default, the scenario's
    options: Annotated[dict[str, str], Meta(max_length=50)] = {}
    house_rules: Upload | None = None
    rule_set: RuleSetId = ""  # in place of the scenario's own house rules


class Tap(Struct, kw_only=True):
    version: int
    side: Answer = ""  # whose secrets the reply may show; all, if it is left out
    shared: bool = False  # show no side's secrets
    tap_id: Answer = ""  # the sender's own; a tap that is sent again is answered, not applied


class Answers(Tap, kw_only=True):
    answers: Annotated[list[Answer], Meta(min_length=1, max_length=10)]


class HouseRulesRead(Struct):
    options: dict[str, str]  # all of them, as the file leaves them
    warnings: list[str]


class CompanionListing(Struct):
    battles: list[store.Listed]
    damaged: list[Damaged]


class CompanionLink(Struct):
    url: str
    qr: str  # the same as a QR code, in a data: address
    reachable: bool  # whether other devices can open it
    sharing: SharingState | None  # only for the owner


def _address(id: str) -> str:
    return f"/companion/{id}"


@pages.get("/companion")
def muster_page(request: Request, book: Book) -> Response:
    grounds = get_args(GroundKind)
    return render(request, "companion/muster.html", grounds=grounds, options=option_choices(book))


@pages.get("/companion/{id}")
def battle_page(id: str, request: Request, db: Db, seat: Guest) -> Response:
    record = store.load(db, id)[1].record
    return render(
        request,
        "companion/battle.html",
        id=id,
        name=record.name,
        has_scenario=record.scenario is not None,
        job=job_bar(db, id, seat),
    )


def _with_designs(db: Database, force: Force, book: Rulebook) -> Force:
    units = [
        replace(unit, design=design_for(db, unit.design, book, f"{force.name}, unit {number}"))
        if isinstance(unit.design, str)
        else unit
        for number, unit in enumerate(force.units, 1)
    ]
    return replace(force, units=tuple(units))


@api.post("", status_code=201, openapi_extra=documented(takes=NewCompanion, gives=Started))
def start_companion(
    new: Annotated[NewCompanion, body(NewCompanion)], db: Db, book: Book
) -> Response:
    """Start a battle whose models are on a real table."""
    book = rulebook_for(db, new.rule_set) if new.rule_set else book
    if new.house_rules:
        book = with_house_rules(book, new.house_rules.toml(), new.house_rules.name)
    book = with_options(book, new.options)  # the performance chart decides what is legal
    muster = replace(new, sides=tuple(_with_designs(db, force, book) for force in new.sides))
    return _started(db, Companion.start(muster, book))


@api.post(
    "/from-scenario", status_code=201, openapi_extra=documented(CompanionFromScenario, Started)
)
def start_companion_from_scenario(
    new: Annotated[CompanionFromScenario, body(CompanionFromScenario)], db: Db, book: Book
) -> Response:
    """Start a stock scenario by its name, or a kept one by its id, on a real table."""
    scenario = find_scenario(db, new.scenario, book, new.house_rules, new.options, new.rule_set)
    return _started(db, Companion.from_scenario(scenario, new.name))


def _started(db: Database, companion: Companion) -> Response:
    id = store.add(db, store.summary_of(companion), companion.record)
    return reply(Started(id, _address(id)), 201)


@api.post("/house-rules", openapi_extra=documented(takes=Upload, gives=HouseRulesRead))
def read_companion_house_rules(file: Annotated[Upload, body(Upload)], book: ChosenBook) -> Response:
    """Check a house-rules file, and say what options it sets. Nothing is stored."""
    with gathering_warnings() as warnings:
        book = with_house_rules(book, file.toml(), file.name)
    return reply(HouseRulesRead(to_builtins(book.options), warnings))


@api.get("", openapi_extra=documented(gives=CompanionListing))
def list_companions(db: Db) -> Response:
    """Latest first."""
    return reply(CompanionListing(*store.latest_first(db)))


@api.get(
    "/{id}",
    responses={204: {"description": "Still at version `since`"}},
    openapi_extra=documented(gives=CompanionReport),
)
def get_companion(
    id: str, db: Db, since: int = 0, side: SideName = "", shared: bool = False
) -> Response:
    """The record sheets and the question in hand.

    With `side`, other sides keep their secrets. With `shared`, they all do.
    """
    if store.version_of(db, id) == since:
        return Response(status_code=204)
    version, companion = store.load(db, id)
    return reply(report_of(companion, version, None if shared else side))


@api.get("/{id}/log", openapi_extra=documented(gives=CompanionLog))
def get_companion_log(id: str, db: Db, side: SideName = "", shared: bool = False) -> Response:
    """All that has happened, corrections included."""
    return reply(log_of(store.load(db, id, whole=True)[1], None if shared else side))


async def _change(db: Database, id: str, tap: Tap, change: jobs.Change) -> Response:
    side = None if tap.shared else tap.side

    def refuse_if_booked() -> None:
        if job_of(db, id):
            raise IllegalOrder(FINAL)

    def keep(record: Record) -> Response:
        companion = Companion(record)
        report = report_of(companion, tap.version + 1, side)
        store.change(db, id, tap.version, store.summary_of(companion), record)
        return reply(report)

    try:
        version, companion = await run_in_threadpool(store.load, db, id)
        if version != tap.version:
            raise Conflict(STALE)
        if companion.state.result:
            await run_in_threadpool(refuse_if_booked)
        record = await ODDS.run(jobs.changed, companion.record, change, tap.tap_id)
        return await run_in_threadpool(keep, record)
    except Conflict:
        # It may be this very tap that moved the battle on, and its first reply that was lost.
        version, companion = await run_in_threadpool(store.load, db, id)
        if tap.tap_id not in companion.record.tap_ids:
            raise
        return reply(report_of(companion, version, side))


@api.post("/{id}/answers", openapi_extra=documented(takes=Answers, gives=CompanionReport))
async def answer_companion(id: str, tap: Annotated[Answers, body(Answers)], db: Db) -> Response:
    """Answer the prompt with a choice's id or a number. A stale `version` is refused."""
    return await _change(db, id, tap, tap.answers)


@api.post("/{id}/back", openapi_extra=documented(takes=Tap, gives=CompanionReport))
async def take_back_answer(id: str, tap: Annotated[Tap, body(Tap)], db: Db) -> Response:
    """Take back one answer."""
    return await _change(db, id, tap, "back")


@api.post("/{id}/undo", openapi_extra=documented(takes=Tap, gives=CompanionReport))
async def undo_step(id: str, tap: Annotated[Tap, body(Tap)], db: Db) -> Response:
    """Cancel the step in hand, or else take back the last one whole."""
    return await _change(db, id, tap, "undo")


@api.post("/{id}/redo", openapi_extra=documented(takes=Tap, gives=CompanionReport))
async def redo_step(id: str, tap: Annotated[Tap, body(Tap)], db: Db) -> Response:
    """Bring back what was last taken back."""
    return await _change(db, id, tap, "redo")


@api.get("/{id}/link", openapi_extra=documented(gives=CompanionLink))
def get_companion_link(id: str, request: Request, db: Db, seat: Guest, sharing: Shared) -> Response:
    """The secret link that lets another phone into this battle, and into nothing else."""
    site, reachable = site_for_guests(request)
    url = f"{site}{_address(id)}?token={store.token_of(db, id)}"
    qr = segno.make(url).svg_data_uri(scale=6, light="#fff")
    return reply(CompanionLink(url, qr, reachable, None if seat else sharing.state()))


@api.delete("/{id}", status_code=204, dependencies=OWNER_ONLY)
def delete_companion(id: str, db: Db) -> Response:
    """Delete the battle for good."""
    with db.transaction():
        before_deleting(db, id)
        store.delete(db, id)
    return Response(status_code=204)
