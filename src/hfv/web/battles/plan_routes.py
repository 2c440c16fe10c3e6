"""The routes for plotting a unit's route, and handing it to the bot."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Response
from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool

from hfv.autopilot.plotting import Plot, checked_plan
from hfv.errors import BadInput
from hfv.model.plans import PlanOfAction
from hfv.storage import plans
from hfv.storage.battles import Seat
from hfv.web import workers
from hfv.web.battles import jobs, planning, undoing, updates
from hfv.web.battles.guests import Guest, Hosting
from hfv.web.battles.hosting import Host
from hfv.web.battles.match import Match
from hfv.web.battles.replies import LAST_VERSION, Change, reported
from hfv.web.battles.report import BattleReport
from hfv.web.exchange import body, documented, reply

api = APIRouter(prefix="/battles/{id}/plans", tags=["play"])


class ProposedRoute(Struct):
    unit: int
    plan: PlanOfAction


class NewPlan(Change):
    unit: int
    plan: PlanOfAction | None  # None takes the unit back


class Interruption(Change):
    step: Annotated[int, Meta(ge=1, le=LAST_VERSION)]  # the last that the player has seen


def _checked(
    host: Host, id: str, seat: Seat | None, unit: int, plan: PlanOfAction
) -> tuple[Match, PlanOfAction]:
    match = host.match(id)
    planning.check_own(match, match.viewer(seat), unit)
    return match, checked_plan(match.scenario, match.state, unit, plan)


@api.post("/preview", openapi_extra=documented(ProposedRoute, Plot))
async def plot_route(
    id: str, route: Annotated[ProposedRoute, body(ProposedRoute)], host: Hosting, seat: Guest
) -> Response:
    """Each step of a route and its risks, if nobody else were to move. Nothing changes."""
    match, plan = await run_in_threadpool(_checked, host, id, seat, route.unit, route.plan)
    if plan.bot:
        raise BadInput("plan.bot: the bot's orders cannot be told beforehand")
    return reply(await workers.ODDS.run(jobs.plot_of, match.opening, match.state, route.unit, plan))


@api.post("", openapi_extra=documented(NewPlan, BattleReport))
async def set_plan(
    id: str, new: Annotated[NewPlan, body(NewPlan)], host: Hosting, seat: Guest
) -> Response:
    """Give one of your units a route, hand it to the bot, or take it back, in or out of turn.

    If it is to act and `version` is the newest, its first order is given at once.
    Otherwise the version stays as it is, so that the other sides learn nothing.
    """

    async def quietly(make: Callable[[], Match]) -> Response:
        """To wake those who watch, with no order given, would tell them of the plan."""
        before, match = await run_in_threadpool(lambda: (host.match(id), make()))
        if match.record.version != before.record.version:
            await host.change(lambda: match)
        host.bots.troubles.pop(id, None)
        host.bots.prompt(match)
        return await reported(host, match, seat, new.version, new.cover)

    def take_back() -> Match:
        with host.db.transaction():
            match = host.match(id)
            planning.check_own(match, match.viewer(seat), new.unit)
            plans.drop_plans(host.db, id, [new.unit])
        return match

    if new.plan is None:
        return await quietly(take_back)
    seen, plan = await run_in_threadpool(_checked, host, id, seat, new.unit, new.plan)
    acts = seen.unit_to_plan_for == new.unit and not seen.awaited
    following, order = await workers.ODDS.run(
        jobs.start_plan, seen.opening, seen.state, new.unit, plan, acts
    )

    def store() -> Match:
        with host.db.transaction():
            match = host.match(id)
            viewer = match.viewer(seat)
            planning.check_own(match, viewer, new.unit)
            plans.set_plan(host.db, id, new.unit, following)
            if order and match.record.version == seen.record.version == new.version:
                return updates.give_order(host.db, match, viewer, order)
        return match

    return await quietly(store)


@api.post("/stop", openapi_extra=documented(Interruption, BattleReport))
async def stop_plans(
    id: str, stop: Annotated[Interruption, body(Interruption)], host: Hosting, seat: Guest
) -> Response:
    """Go back to the first order that your plans gave after `step`, and be asked for it."""

    def take_back() -> Match:
        with host.db.transaction():
            match = host.match(id)
            return undoing.stop_after(host.db, match, match.viewer(seat), stop.step)

    return await reported(host, await host.change(take_back), seat, stop.version, stop.cover)
