"""The routes for weighing an order before it is given, and for sizing up a unit."""

from typing import Annotated

from fastapi import APIRouter, Response
from msgspec import Struct
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool

from hfv.model.orders import Order
from hfv.storage.battles import Seat
from hfv.web import workers
from hfv.web.battles import jobs, updates
from hfv.web.battles.ghost import Preview, odds_of, preview_of
from hfv.web.battles.guests import Guest, Hosting
from hfv.web.battles.hosting import Host
from hfv.web.battles.match import Match
from hfv.web.battles.reach import Reach, reach_of
from hfv.web.exchange import body, documented, reply

api = APIRouter(prefix="/battles/{id}", tags=["play"])

NO_ODDS = ("deploy", "concede")
GHOSTS_KEPT = 100

_ghosts: dict[tuple[str, int, bool, Order], Preview] = {}


class ProposedOrder(Struct):
    order: Order
    odds: bool = True
    version: int | None = None  # the one that the order is meant for
    cover: bool = False  # as when getting the battle


class Suggestion(Struct):
    order: Order


def _on_turn(host: Host, id: str, seat: Seat | None) -> Match:
    match = host.match(id)
    updates.check_turn(match, match.viewer(seat))
    return match


@api.post("/preview", openapi_extra=documented(ProposedOrder, Preview))
async def preview_order(
    id: str, proposed: Annotated[ProposedOrder, body(ProposedOrder)], host: Hosting, seat: Guest
) -> Response:
    """Where an order would end, what it would meet, its odds and the danger there.

    Nothing changes. The reply is an empty 204 if the battle has moved on from `version`.
    """

    def look() -> tuple[Match, Preview | None]:
        match = host.match(id)
        if proposed.version not in (None, match.record.version):
            return match, None
        viewer = match.viewer(seat)
        updates.check_turn(match, viewer)
        covered = viewer.told_as(proposed.cover) is None
        key = id, match.record.version, covered, proposed.order
        if covered:
            match = match.with_markers_disowned()
        # A page asks for the ghost first, and then for the same order with its odds.
        preview = _ghosts.pop(key, None) or preview_of(match, proposed.order)
        if not proposed.odds:
            if len(_ghosts) >= GHOSTS_KEPT:
                _ghosts.clear()
            _ghosts[key] = preview
        return match, replace(preview)

    match, preview = await run_in_threadpool(look)
    if preview is None:
        return Response(status_code=204)
    if proposed.odds and not preview.why_not and proposed.order.action not in NO_ODDS:
        asked = match.opening, match.state, proposed.order
        preview.odds, preview.spill = await workers.ODDS.run(odds_of, *asked)
    return reply(preview)


@api.get("/units/{unit}/reach", openapi_extra=documented(gives=Reach))
def get_reach(id: str, unit: int, host: Hosting, against: int | None = None) -> Response:
    """A unit's next move and fields of fire, and where the unit `against` would be in cover.

    It is the same for every viewer, and rests on nobody's secrets.
    """
    match = host.match(id)
    return reply(reach_of(match.scenario, match.state, unit, against))


@api.get("/suggestion", openapi_extra=documented(gives=Suggestion))
async def suggest_order(id: str, host: Hosting, seat: Guest) -> Response:
    """What the standard bot would do in your place."""
    match = await run_in_threadpool(_on_turn, host, id, seat)
    order = await workers.ODDS.run(jobs.choose, match.opening, match.state, "standard")
    return reply(Suggestion(order))
