"""Rating a design for the garage: starting, following and stopping it."""

from typing import Annotated, Literal

from fastapi import APIRouter, Response
from msgspec import Struct

from hfv.catalogue.designs import Design, spelt_out
from hfv.playtest.workers import Workers
from hfv.printing.lab_result import LabResult
from hfv.rating import words
from hfv.rating.run import MOST_WORKERS, RatingRun
from hfv.rating.verdict import Rating, rating_of
from hfv.web.exchange import Db, body, documented, reply
from hfv.web.garage.rule_sets import Switch, garage_book
from hfv.web.lab.jobs import AllJobs, Job
from hfv.web.lab.requests import Seed
from hfv.web.workshop.library import RuleSetId

api = APIRouter(prefix="/ratings", tags=["lab"])


class RatingJob(Job):
    noun, brief = "rating", True

    def __init__(self, run: RatingRun) -> None:
        super().__init__(run, MOST_WORKERS)
        self.run = run
        self.rating: Rating | None = None

    def fight(self, workers: Workers) -> None:
        self.run.run(workers)

    def sum_up(self) -> None:
        if self.run.progress == 1:
            self.rating = rating_of(self.run)

    def lab_result(self) -> LabResult | None:
        return words.lab_result(self.rating) if self.rating else None


class NewRating(Struct):
    """The design need not be saved."""

    design: Design
    rule_set: RuleSetId = ""
    performance_chart: Switch | None = None  # without it, as the rule set has it
    seed: Seed | None = None


class RatingPage(Struct):
    id: str
    state: Literal["running", "done", "stopped", "failed"]
    progress: float  # from 0 to 1
    battles: int
    problem: str
    rating: Rating | None  # as `hfv design rate --json` prints it
    worth: str  # these three are in words
    price: str
    form: list[str]
    caveat: str
    adding_up: list[str]  # the steps to a fair fight


def _told(job: RatingJob, status: int = 200) -> Response:
    running, run = job.running, job.run  # first, since it is the last thing to be set
    rating = None if running else job.rating
    page = RatingPage(
        job.id,
        "running" if running else "done" if rating else "failed" if run.fault else "stopped",
        run.progress,
        len(run.bouts),
        run.fault,
        rating,
        words.worth_sentence(rating) if rating else "",
        words.price_sentence(rating) if rating else "",
        words.form_sentences(rating) if rating else [],
        words.CAVEAT,
        words.ADDING_UP,
    )
    return reply(page, status)


@api.post("", status_code=202, openapi_extra=documented(NewRating, RatingPage))
def start_rating(asked: Annotated[NewRating, body(NewRating)], db: Db, jobs: AllJobs) -> Response:
    """Start to find what a design is worth. A rating that is still running is stopped."""
    book = garage_book(db, asked.rule_set, asked.performance_chart)
    run = RatingRun(spelt_out(asked.design, book, "design"), book, asked.seed)
    return _told(jobs.start(RatingJob(run)), 202)


@api.get("/{id}", openapi_extra=documented(gives=RatingPage))
def read_rating(id: str, jobs: AllJobs) -> Response:
    """How far it has got and, once it is done, what it found."""
    return _told(jobs.find(RatingJob, id))


@api.post("/{id}/cancel", openapi_extra=documented(gives=RatingPage))
def cancel_rating(id: str, jobs: AllJobs) -> Response:
    """Stop it, if it is still running."""
    job = jobs.find(RatingJob, id)
    job.cancel()
    return _told(job)
