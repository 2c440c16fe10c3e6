"""The lab's page and its API."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from io import StringIO
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import Meta, Struct

from hfv.battle.battle import Battle
from hfv.battle.scenario import stock_scenarios
from hfv.catalogue.reading import look_up
from hfv.playtest import tables, worker_jobs
from hfv.playtest.batches import Row
from hfv.playtest.rows import RowWriter
from hfv.playtest.summary import Summary
from hfv.playtest.tables import Figure, Picture, Table
from hfv.playtest.variants import MAX_VARIANTS
from hfv.storage.database import Conflict, NotFound
from hfv.storage.scenarios import summaries
from hfv.web.battles.hosting import keep_battle
from hfv.web.exchange import Book, Db, body, documented, download, reply
from hfv.web.lab.requests import (
    NewPlaytest,
    PlaytestChoices,
    PlaytestScenario,
    choices_for,
    playtest_for,
)
from hfv.web.lab.runs import MAX_BATTLES, Run, Runs
from hfv.web.pages import render
from hfv.web.workers import Workers

ROWS_A_PAGE = 10
WORKER = Workers(1)
ORDERS = {
    "number": lambda row: row.battle,
    "longest": lambda row: -row.turns,
    "shortest": lambda row: row.turns,
    "falls": lambda row: -row.falls,
}


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    runs = app.state.playtests = Runs()
    yield
    for run in runs.latest_first():
        run.cancel()
    WORKER.close()


api = APIRouter(prefix="/playtests", tags=["lab"], lifespan=_lifespan)
pages = APIRouter()


async def _runs(request: Request) -> Runs:
    runs: Runs = request.app.state.playtests
    return runs


async def _run(id: str, request: Request) -> Run:
    return (await _runs(request)).find(id)


AllRuns = Annotated[Runs, Depends(_runs)]
OneRun = Annotated[Run, Depends(_run)]
VariantNumber = Annotated[int, Query(ge=0, lt=MAX_VARIANTS, description="Its place, from 0.")]


class PlaytestProgress(Struct):
    """`done` and `total` count the battles of all variants."""

    id: str
    title: str
    running: bool
    done: int
    total: int
    seconds: float
    command: str


class PlaytestList(Struct):
    playtests: list[PlaytestProgress]


class PageTable(Struct, kw_only=True):
    """`figures` holds each of `rows` after its name, with the intervals apart."""

    id: str
    title: str
    header: list[str]
    rows: list[list[str]]
    note: str
    figures: list[list[Figure]]


class PlaytestPage(Struct):
    """The results so far, in words. `tables` are of the variant asked for."""

    progress: PlaytestProgress
    caveat: str
    warnings: list[str]
    break_even: list[str]
    comparison: list[PageTable]
    variants: list[str]
    sides: list[str]
    line_up: str
    tables: list[PageTable]


class PlaytestRows(Struct):
    matching: int
    rows: list[Row]


class BattleToWatch(Struct):
    seed: Annotated[int, Meta(ge=-(2**53), le=2**53)]
    variant: Annotated[int, Meta(ge=0, lt=MAX_VARIANTS)] = 0


class WatchAt(Struct):
    url: str


def _progress(run: Run) -> PlaytestProgress:
    playtest, running = run.playtest, run.running
    each = len(playtest.variants)
    title = tables.headline(run.summary, playtest.battles if running else None)
    done, total = playtest.done * each, playtest.battles * each
    return PlaytestProgress(run.id, title, running, done, total, playtest.seconds, run.command)


def _for_page(table: Table) -> PageTable:
    return PageTable(
        id=table.id,
        title=table.title,
        header=table.header,
        rows=[[*map(str, row)] for row in table.rows],
        note=table.note,
        figures=[[*map(tables.as_figure, row[1:])] for row in table.rows],
    )


def _checked(run: Run, variant: int) -> int:
    if variant >= len(run.playtest.variants):
        raise NotFound(f"this playtest has no variant {variant}; they count from 0")
    return variant


def _finished(run: Run) -> Summary:
    if run.running:
        raise Conflict("the playtest is still running; wait for it, or cancel it")
    return run.summary


@pages.get("/lab")
def page(request: Request, db: Db) -> Response:
    names = {name: name.replace("-", " ").title() for name in stock_scenarios()}
    names |= {id: kept.name for id, kept in summaries(db).items()}
    return render(request, "lab/index.html", scenarios=names, most=MAX_BATTLES)


@api.post("/choices", openapi_extra=documented(PlaytestScenario, PlaytestChoices))
def playtest_choices(
    asked: Annotated[PlaytestScenario, body(PlaytestScenario)], db: Db, book: Book
) -> Response:
    """What a playtest of a scenario can vary."""
    return reply(choices_for(asked, db, book))


@api.post("", status_code=201, openapi_extra=documented(NewPlaytest, PlaytestProgress))
def start_playtest(
    asked: Annotated[NewPlaytest, body(NewPlaytest)], db: Db, book: Book, runs: AllRuns
) -> Response:
    """Start a playtest. One runs at a time."""
    return reply(_progress(runs.start(*playtest_for(asked, db, book))), 201)


@api.get("", openapi_extra=documented(gives=PlaytestList))
def list_playtests(runs: AllRuns) -> Response:
    """Those since the server started, the latest first."""
    return reply(PlaytestList([_progress(run) for run in runs.latest_first()]))


@api.get("/{id}", openapi_extra=documented(gives=PlaytestPage))
def read_playtest(run: OneRun, variant: VariantNumber = 0) -> Response:
    """Its progress, and its results so far as tables."""
    progress, summary = _progress(run), run.summary
    results = (summary.variants or [summary])[_checked(run, variant)]
    return reply(
        PlaytestPage(
            progress,
            tables.CAVEAT,
            [] if progress.running else tables.warnings(summary),
            [tables.break_even_text(point) for point in summary.break_even],
            [*map(_for_page, tables.comparison(summary))],
            [each.variant for each in summary.variants],
            list(summary.wins),
            tables.line_up(results),
            [*map(_for_page, tables.details(results))],
        )
    )


@api.post("/{id}/cancel", openapi_extra=documented(gives=PlaytestProgress))
def cancel_playtest(run: OneRun) -> Response:
    """Stop it, and keep the battles that are finished."""
    run.cancel()
    return reply(_progress(run))


@api.get("/{id}/results", openapi_extra=documented(gives=Summary))
def playtest_results(run: OneRun) -> Response:
    """What `hfv playtest --json` prints."""
    return reply(_finished(run))


@api.get("/{id}/charts", openapi_extra=documented(gives=dict[str, Picture]))
async def playtest_charts(run: OneRun, variant: VariantNumber = 0) -> Response:
    """The comparison's chart and one variant's, by the id of the table that each goes with."""
    summary = _finished(run)
    charts: dict[str, Picture] = {}
    for which in None, _checked(run, variant):
        charts |= await WORKER.run(worker_jobs.dark_pictures, summary, which)
    return reply(charts)


@api.get("/{id}/report", response_class=Response)
async def playtest_report(run: OneRun) -> Response:
    """One HTML page with every table and chart."""
    summary = _finished(run)
    report = await WORKER.run(worker_jobs.report, summary, run.command)
    return download(report, f"playtest-{summary.scenario}-{summary.seed}.html", "text/html")


@api.get("/{id}/csv", response_class=Response)
def playtest_csv(run: OneRun) -> Response:
    """A row for each battle."""
    summary, text = _finished(run), StringIO()
    RowWriter(text, run.playtest.variants).write(run.rows)
    return download(text.getvalue(), f"playtest-{summary.scenario}-{summary.seed}.csv", "text/csv")


@api.get("/{id}/battles", openapi_extra=documented(gives=PlaytestRows))
def playtest_battles(
    run: OneRun,
    variant: VariantNumber = 0,
    winner: Annotated[str, Query(max_length=80, description="A side, or draw.")] = "",
    order: Literal["number", "longest", "shortest", "falls"] = "number",
    skip: Annotated[int, Query(ge=0, le=MAX_BATTLES)] = 0,
) -> Response:
    """Ten of its battles."""
    sides = run.playtest.variants[_checked(run, variant)].sides
    rows = [each[variant] for each in run.rows[:]]
    if winner:
        wanted = look_up("side", winner, [*sides, "draw"])
        rows = [row for row in rows if (row.winner or "draw") == wanted and not row.error]
    rows.sort(key=ORDERS[order])
    return reply(PlaytestRows(len(rows), rows[skip : skip + ROWS_A_PAGE]))


@api.post("/{id}/watch", status_code=201, openapi_extra=documented(BattleToWatch, WatchAt))
async def watch_playtest_battle(
    run: OneRun, asked: Annotated[BattleToWatch, body(BattleToWatch)], db: Db
) -> Response:
    """Fight the battle with this seed again, and keep it for the table."""
    variant = run.playtest.variants[_checked(run, asked.variant)]
    saved = await WORKER.run(worker_jobs.saved_battle, variant, asked.seed)
    url = await run_in_threadpool(lambda: keep_battle(db, Battle.from_bytes(saved)))
    return reply(WatchAt(url), 201)
