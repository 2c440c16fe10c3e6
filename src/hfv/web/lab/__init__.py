"""The playtest lab as pages, and the garage's ratings, which share its workers."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI

from hfv.web.lab import ratings, results, routes, rule_trials
from hfv.web.lab.jobs import Jobs

__all__ = ["api", "pages"]


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    jobs = app.state.lab_jobs = Jobs()
    yield
    for job in jobs.latest_first:
        job.cancel()
    routes.WORKER.close()


api, pages = APIRouter(lifespan=_lifespan), APIRouter()
for part in routes, rule_trials, ratings, results:
    api.include_router(part.api)
for part in routes, rule_trials:
    pages.include_router(part.pages)
