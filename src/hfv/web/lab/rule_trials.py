"""Comparing two rule sets across the stock scenarios: the page and its API."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct

from hfv.playtest import rule_trial_words as words
from hfv.playtest.commands import quoted
from hfv.playtest.lab_results import trial_result
from hfv.playtest.rule_trial import RuleTrial, TrialSummary, summarise_trial
from hfv.playtest.tables import CAVEAT
from hfv.playtest.workers import Workers
from hfv.printing.lab_result import LabResult
from hfv.storage.database import NotFound
from hfv.web.exchange import Db, body, documented, download, reply
from hfv.web.lab.jobs import AllJobs, Job
from hfv.web.lab.page_tables import PageTable, for_page
from hfv.web.lab.repeating import Repeat, rule_set_argument
from hfv.web.lab.requests import Seed
from hfv.web.lab.routes import PlaytestProgress
from hfv.web.pages import render
from hfv.web.workshop.library import RuleSetId, rulebook_for

MAX_BATTLES = 2000  # of each scenario under each

api = APIRouter(prefix="/comparisons", tags=["lab"])
pages = APIRouter()


class TrialJob(Job):
    noun = "comparison of rule sets"

    def __init__(self, trial: RuleTrial, repeat: Repeat) -> None:
        super().__init__(trial, trial.battles)
        self.trial, self.repeat = trial, repeat
        self.summary = summarise_trial(trial)

    def fight(self, workers: Workers) -> None:
        self.trial.run(workers, lambda rows: None)

    def sum_up(self) -> None:
        self.summary = summarise_trial(self.trial)

    def lab_result(self) -> LabResult | None:
        return trial_result(self.summary) if self.summary.wins else None


class NewComparison(Struct):
    """An empty id is the stock rules. `battles` are of each scenario under each rule set."""

    rule_set: RuleSetId
    against: RuleSetId = ""
    battles: Annotated[int, Meta(ge=1, le=MAX_BATTLES)] = 200
    seed: Seed | None = None


class ComparisonPage(Struct):
    """There is no answer and no table until it is over."""

    progress: PlaytestProgress
    answer: str
    warnings: list[str]
    caveat: str
    tables: list[PageTable]
    summary: TrialSummary  # as `hfv compare --json` prints it


class ComparisonList(Struct):
    comparisons: list[PlaytestProgress]


def _progress(job: TrialJob) -> PlaytestProgress:
    trial, running = job.trial, job.running
    title = words.headline(job.summary, trial.battles if running else None)
    done, total = trial.done * trial.battles_a_seed, trial.battles * trial.battles_a_seed
    command, files = job.repeat.command, list(job.repeat.files)
    return PlaytestProgress(job.id, title, running, done, total, trial.seconds, command, files)


@pages.get("/lab/rule-sets")
def page(request: Request) -> Response:
    return render(request, "lab/rule_sets.html", most=MAX_BATTLES)


@api.post("", status_code=201, openapi_extra=documented(NewComparison, PlaytestProgress))
def start_comparison(
    asked: Annotated[NewComparison, body(NewComparison)], db: Db, jobs: AllJobs
) -> Response:
    """Fight every stock scenario under two rule sets. It cannot run beside a playtest."""
    ids, files = (asked.rule_set, asked.against), dict[str, bytes]()
    book, against = (rulebook_for(db, id) for id in ids)
    trial = RuleTrial(book, against, asked.battles, asked.seed)
    name, other = (rule_set_argument(db, id, files) if id else "stock" for id in ids)
    flags = ["--against", other, "-n", str(trial.battles), "--seed", str(trial.seed)]
    repeat = Repeat(quoted(["hfv", "compare", name, *flags]), files)
    return reply(_progress(jobs.start(TrialJob(trial, repeat))), 201)


@api.get("", openapi_extra=documented(gives=ComparisonList))
def list_comparisons(jobs: AllJobs) -> Response:
    """Those since the server started, the latest first."""
    return reply(ComparisonList([_progress(job) for job in jobs.of(TrialJob)]))


@api.get("/{id}", openapi_extra=documented(gives=ComparisonPage))
def read_comparison(id: str, jobs: AllJobs) -> Response:
    """Its progress and, once it is over, what it found."""
    job = jobs.find(TrialJob, id)
    progress, summary = _progress(job), job.summary
    if progress.running:
        return reply(ComparisonPage(progress, "", [], CAVEAT, [], summary))
    answer, warnings = words.answer(summary), words.warnings(summary)
    tables = [*map(for_page, words.tables(summary))]
    return reply(ComparisonPage(progress, answer, warnings, CAVEAT, tables, summary))


@api.post("/{id}/cancel", openapi_extra=documented(gives=PlaytestProgress))
def cancel_comparison(id: str, jobs: AllJobs) -> Response:
    """Stop it, and keep the battles that are finished."""
    job = jobs.find(TrialJob, id)
    job.cancel()
    return reply(_progress(job))


@api.get("/{id}/files/{name}", response_class=Response)
def comparison_file(id: str, name: str, jobs: AllJobs) -> Response:
    """A rule set that its command needs."""
    files = jobs.find(TrialJob, id).repeat.files
    if name not in files:
        raise NotFound("this comparison needs no such file")
    return download(files[name], name, "application/toml")
