"""Starting trials, following them and stopping them."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from msgspec import Meta, Struct

from hfv.battle.terms import allies_of
from hfv.catalogue.construction import require_legal
from hfv.catalogue.designs import Design, spelt_out
from hfv.catalogue.rulebook import with_options
from hfv.generator.fair_fights import MOST_DESIGNS
from hfv.generator.trials import check_size
from hfv.web.exchange import Book, Upload, body, documented, reply
from hfv.web.quick import OpenedDraft, ScenarioDraft, as_draft, checked
from hfv.web.scenarios import rulebook_with
from hfv.web.trials import jobs
from hfv.web.trials.runs import Run, Runs, State
from hfv.web.workers import Reused

api = APIRouter(prefix="/trials", tags=["trials"])

Percent = Annotated[int, Meta(ge=1, le=99)]
Seed = Annotated[int, Meta(ge=0, le=2**53 - 1)]  # as much as a page can hold


class DraftToMeasure(Struct):
    draft: ScenarioDraft
    seed: Seed = 0


class DraftToBalance(DraftToMeasure):
    chance: Percent = 50


class FightWanted(Struct):
    """With no `designs`, the first side has one or two stock HFVs."""

    designs: Annotated[list[Design], Meta(max_length=MOST_DESIGNS)] = []
    chance: Percent = 50
    seed: Seed | None = None
    options: dict[str, str] = {}
    house_rules: Upload | None = None


class TeamWins(Struct):
    sides: list[int]  # counting from 0
    wins: int


class MeasuredChances(Struct):
    battles: int
    teams: list[TeamWins]
    draws: int


class TrialResult(Struct):
    draft: OpenedDraft
    chances: MeasuredChances
    far: bool  # over 15 points from the chance asked for
    changes: list[str]  # what balancing did


class TrialRun(Struct):
    id: str
    seed: int
    state: State
    progress: float  # from 0 to 1
    problem: str
    result: TrialResult | None


async def _runs(request: Request) -> Runs:
    runs: Runs = request.app.state.trials
    return runs


Held = Annotated[Runs, Depends(_runs)]


def _result(found: jobs.Found, house_rules: Upload | None) -> TrialResult:
    plan, chances = found.plan, found.chances
    names = [side.name for side in plan.sides]
    teams = {
        tuple(sorted(map(names.index, (side.name, *allies_of(side, plan))))): side.name
        for side in plan.sides
    }
    wins = [TeamWins([*sides], chances.wins[name]) for sides, name in teams.items()]
    measured = MeasuredChances(chances.battles, wins, chances.draws)
    return TrialResult(as_draft(plan, house_rules), measured, found.far, found.changes)


def _told(run: Run, status: int = 200) -> Response:
    state = run.state  # first, since it is the last thing to be set
    result = _result(run.found, run.house_rules) if state == "done" and run.found else None
    return reply(TrialRun(run.id, run.seed, state, run.progress, run.problem, result), status)


@api.post("/measure", status_code=202, openapi_extra=documented(DraftToMeasure, TrialRun))
def measure_draft(
    asked: Annotated[DraftToMeasure, body(DraftToMeasure)], book: Book, runs: Held
) -> Response:
    """Start to measure a draft's chances with standard bots. Earlier trials are dropped."""
    book = rulebook_with(book, asked.draft.house_rules)
    scenario = checked(asked.draft, book)
    check_size(scenario)
    run = Run(asked.seed, asked.draft.house_rules)
    return _told(runs.start(run, jobs.measure_plan, Reused(book), scenario.plan, run.seed), 202)


@api.post("/balance", status_code=202, openapi_extra=documented(DraftToBalance, TrialRun))
def balance_draft(
    asked: Annotated[DraftToBalance, body(DraftToBalance)], book: Book, runs: Held
) -> Response:
    """Start to size the enemies of a draft's first side. Earlier trials are dropped."""
    book = rulebook_with(book, asked.draft.house_rules)
    scenario = checked(asked.draft, book)
    check_size(scenario)
    run = Run(asked.seed, asked.draft.house_rules)
    arguments = Reused(book), scenario.plan, asked.chance, run.seed
    return _told(runs.start(run, jobs.balance_plan, *arguments), 202)


@api.post("/generate", status_code=202, openapi_extra=documented(FightWanted, TrialRun))
def generate_draft(
    asked: Annotated[FightWanted, body(FightWanted)], book: Book, runs: Held
) -> Response:
    """Start to make a scenario, as `hfv generate` does. Earlier trials are dropped."""
    book = rulebook_with(book, asked.house_rules)
    with_options(book, asked.options)
    designs = [spelt_out(design, book, design.name) for design in asked.designs]
    for design in designs:
        require_legal(design, book, design.name)
    run = Run(secrets.randbelow(1_000_000) if asked.seed is None else asked.seed, asked.house_rules)
    arguments = Reused(book), designs, asked.options, asked.chance, run.seed
    return _told(runs.start(run, jobs.generate_plan, *arguments), 202)


@api.get("/{id}", openapi_extra=documented(gives=TrialRun))
def get_trials(id: str, runs: Held) -> Response:
    """How far they have got and, once they are done, what they found."""
    return _told(runs.find(id))


@api.delete("/{id}", status_code=204)
def drop_trials(id: str, runs: Held) -> Response:
    """Stop them, if they are still running."""
    runs.find(id).end("dropped")
    return Response(status_code=204)
