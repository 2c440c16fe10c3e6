"""Putting the server together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from hfv.catalogue.rulebook import stock_rulebook
from hfv.storage.database import Database
from hfv.web import (
    backups,
    companion,
    garage,
    lab,
    lessons,
    manual,
    prints,
    quick,
    reference,
    scenarios,
    sharing,
    supplements,
)
from hfv.web.battles import (
    chat_routes,
    debrief_routes,
    owner_routes,
    plan_routes,
    player_routes,
    preview_routes,
)
from hfv.web.battles.hosting import Host
from hfv.web.campaign import routes as campaigns
from hfv.web.campaign.chances import Picks
from hfv.web.exchange import fill_in_schemas
from hfv.web.gate import Gate
from hfv.web.refusals import handle_errors
from hfv.web.settings import API, Settings
from hfv.web.trials import routes as trials
from hfv.web.trials.runs import Runs
from hfv.web.workshop import editor_routes as workshop
from hfv.web.workshop import routes as rule_sets

# Python takes these from the Windows registry, where an editor may have left them as plain text.
STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    await app.state.sharing.close("home", "tunnel")
    await app.state.host.close()
    await app.state.picks.close()
    app.state.trials.close()
    app.state.db.close()


def create_app(settings: Settings) -> FastAPI:
    app = FastAPI(
        title="hfv",
        version="1",
        description="Humanoid Fighting Vehicles for Dark Future. An unofficial fan work.",
        openapi_url=f"{API}/openapi.json",
        docs_url=None,  # FastAPI's own pages need the internet, so `reference` stands in
        redoc_url=None,
        lifespan=_lifespan,
    )
    app.state.settings = settings
    app.state.book = stock_rulebook()
    app.state.db = Database(settings.data_dir)
    app.state.host = Host(app.state.db)
    app.state.trials = Runs()
    app.state.picks = Picks()
    app.state.sharing = sharing.Sharing(app, settings)
    # First, since a page asks for many files and routes are tried in order.
    for ending, media_type in STATIC_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    for routes in (trials, owner_routes, preview_routes, plan_routes, debrief_routes, chat_routes):
        app.include_router(routes.api, prefix=API)
    for routes in (backups, prints, lessons, sharing, rule_sets, supplements):
        app.include_router(routes.api, prefix=API)
    areas = (player_routes, scenarios, quick, manual, garage, companion, lab, workshop, campaigns)
    for area in areas:
        app.include_router(area.api, prefix=API)
        app.include_router(area.pages, include_in_schema=False)
    app.include_router(reference.pages, include_in_schema=False)
    app.add_middleware(Gate, settings=settings, db=app.state.db)
    handle_errors(app)
    outline = app.openapi
    app.openapi = cache(lambda: fill_in_schemas(outline()))  # type: ignore[method-assign]
    return app
