"""The lab's page and its API."""

from io import StringIO
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from msgspec import Meta, Struct

from hfv.battle.battle import Battle
from hfv.catalogue.reading import look_up
from hfv.errors import gathering_warnings
from hfv.playtest import tables, worker_jobs
from hfv.playtest.answers import answers
from hfv.playtest.batches import Row
from hfv.playtest.rows import RowWriter
from hfv.playtest.summary import Summary
from hfv.playtest.tables import Picture
from hfv.playtest.variants import MAX_VARIANTS
from hfv.storage import rule_sets
from hfv.storage.database import Conflict, NotFound
from hfv.web.battles.hosting import keep_battle
from hfv.web.exchange import Book, Db, body, documented, download, reply
from hfv.web.lab.choices import PlaytestChoices, choices_for
from hfv.web.lab.jobs import AllJobs
from hfv.web.lab.own_designs import own_designs
from hfv.web.lab.page_tables import PageTable, for_page
from hfv.web.lab.requests import MAX_BATTLES, NewPlaytest, PlaytestScenario, Seed, scenario_for
from hfv.web.lab.runs import Run
from hfv.web.lab.starting import playtest_for
from hfv.web.pages import render
from hfv.web.workers import Workers
from hfv.web.workshop.library import stock_rule_sets

ROWS_A_PAGE = 10
WORKER = Workers(1)
ORDERS = {
    "number": lambda row: row.battle,
    "longest": lambda row: -row.turns,
    "shortest": lambda row: row.turns,
    "falls": lambda row: -row.falls,
}


api = APIRouter(prefix="/playtests", tags=["lab"])
pages = APIRouter()


async def _run(id: str, jobs: AllJobs) -> Run:
    return jobs.find(Run, id)


OneRun = Annotated[Run, Depends(_run)]
VariantNumber = Annotated[int, Query(ge=0, lt=MAX_VARIANTS, description="Its place, from 0.")]


class PlaytestProgress(Struct):
    """`done` and `total` count the battles of all variants, and those that test steering."""

    id: str
    title: str
    running: bool
    done: int
    total: int
    seconds: float
    command: str
    files: list[str]  # that the command needs, and that only the server has


class PlaytestList(Struct):
    playtests: list[PlaytestProgress]


class PlaytestPage(Struct):
    """The results so far, in words. `tables` are of the variant asked for."""

    progress: PlaytestProgress
    caveat: str
    warnings: list[str]
    answers: list[str]
    break_even: list[str]  # those of the answers that are about numbers
    house_rules: list[str]
    comparison: list[PageTable]
    variants: list[str]
    sides: list[str]
    line_up: str
    tables: list[PageTable]


class PlaytestRows(Struct):
    matching: int
    rows: list[Row]


class BattleToWatch(Struct):
    seed: Seed
    variant: Annotated[int, Meta(ge=0, lt=MAX_VARIANTS)] = 0


class WatchAt(Struct):
    url: str


def _progress(run: Run) -> PlaytestProgress:
    playtest, running = run.playtest, run.running
    each = playtest.battles_a_seed
    title = tables.headline(run.summary, playtest.battles if running else None)
    done, total = playtest.done * each, playtest.battles * each
    command, files = run.repeat.command, list(run.repeat.files)
    return PlaytestProgress(run.id, title, running, done, total, playtest.seconds, command, files)


def _checked(run: Run, variant: int) -> int:
    if variant >= len(run.playtest.variants):
        raise NotFound(f"this playtest has no variant {variant}; they count from 0")
    return variant


def _finished(run: Run) -> Summary:
    if run.running:
        raise Conflict("the playtest is still running; wait for it, or cancel it")
    return run.summary


@pages.get("/lab")
def page(request: Request) -> Response:
    if "rule_set" in request.query_params:
        return RedirectResponse(f"/lab/rule-sets?{request.url.query}")
    return render(request, "lab/index.html", most=MAX_BATTLES)


@api.post("/choices", openapi_extra=documented(PlaytestScenario, PlaytestChoices))
def playtest_choices(
    asked: Annotated[PlaytestScenario, body(PlaytestScenario)], db: Db, book: Book
) -> Response:
    """What a playtest of a scenario can vary."""
    with gathering_warnings() as warnings:
        scenario = scenario_for(asked, db, book)
    names = {each.id: each.file.name for each in rule_sets.latest_first(db).sound}
    names |= {id: each.name for id, each in stock_rule_sets().items()}
    return reply(choices_for(scenario, own_designs(db, scenario.book), names, warnings))


@api.post("", status_code=201, openapi_extra=documented(NewPlaytest, PlaytestProgress))
def start_playtest(
    asked: Annotated[NewPlaytest, body(NewPlaytest)], db: Db, book: Book, jobs: AllJobs
) -> Response:
    """Start a playtest. One runs at a time."""
    return reply(_progress(jobs.start(Run(*playtest_for(asked, db, book)))), 201)


@api.get("", openapi_extra=documented(gives=PlaytestList))
def list_playtests(jobs: AllJobs) -> Response:
    """Those since the server started, the latest first."""
    return reply(PlaytestList([_progress(run) for run in jobs.of(Run)]))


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
            answers(summary),
            answers(summary, only_sweeps=True),
            summary.house_rules,
            [*map(for_page, tables.comparison(summary))],
            [tables.variant_name(each) for each in summary.variants],
            list(summary.wins),
            tables.line_up(results),
            [*map(for_page, tables.details(results))],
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
    report = await WORKER.run(worker_jobs.report, summary, run.repeat.command, run.repeat.files)
    return download(report, f"playtest-{summary.scenario}-{summary.seed}.html", "text/html")


@api.get("/{id}/files/{name}", response_class=Response)
def playtest_file(run: OneRun, name: str) -> Response:
    """A scenario, house rules or design that its command needs."""
    if name not in run.repeat.files:
        raise NotFound("this playtest needs no such file")
    return download(run.repeat.files[name], name, "application/toml")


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
        rows = [
            row for row in rows if wanted in (row.winner or "draw", *row.allies) and not row.error
        ]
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
