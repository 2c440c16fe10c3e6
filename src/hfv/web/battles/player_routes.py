"""The routes for playing and watching one battle."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool

from hfv.model.orders import Order
from hfv.storage.battles import STALE, Seat
from hfv.storage.database import Conflict
from hfv.web import workers
from hfv.web.battles import conceding, jobs, undoing, updates
from hfv.web.battles.ghost import Preview, preview_of
from hfv.web.battles.guests import OWNER_ONLY, Guest, Hosting
from hfv.web.battles.hosting import Host
from hfv.web.battles.levels import levels
from hfv.web.battles.match import Match, Viewer
from hfv.web.battles.report import BattleReport, Replay, replay_of, report_of
from hfv.web.battles.scene import Setting, setting_of
from hfv.web.exchange import body, documented, download, reply
from hfv.web.pages import render

api = APIRouter(prefix="/battles/{id}", tags=["play"])
pages = APIRouter()

LAST_VERSION = 2**53
NO_ODDS = ("deploy", "concede")


class Change(Struct, kw_only=True):
    """`version` is the one last seen. If the battle has moved on, the change is refused."""

    version: Annotated[int, Meta(ge=1, le=LAST_VERSION)]
    cover: bool = False  # as when getting the battle


class GivenOrder(Change):
    order: Order


class TypedDice(Change):
    faces: Annotated[list[Annotated[int, Meta(ge=1, le=6)]], Meta(min_length=1, max_length=100)]


class UndoAnswer(Change):
    agree: bool


class Concession(Change):
    side: Annotated[str, Meta(max_length=200)]


class Seating(Struct):
    players: Annotated[dict[str, str], Meta(max_length=8)]


class ProposedOrder(Struct):
    order: Order
    odds: bool = True
    version: int | None = None  # the one that the order is meant for
    cover: bool = False  # as when getting the battle


class Suggestion(Struct):
    order: Order


@pages.get("/battles/{id}")
def battle_page(id: str, request: Request, host: Hosting) -> Response:
    name = host.match(id).scenario.name
    return render(request, "battle.html", battle_id=id, name=name, levels=levels())


async def _reported(
    host: Host, match: Match, seat: Seat | None, since: int, cover: bool = False
) -> Response:
    trouble = host.troubles.get(match.record.id, "")
    return reply(await run_in_threadpool(report_of, host.db, match, seat, since, trouble, cover))


async def _change(
    host: Host, id: str, seat: Seat | None, change: Change, make: Callable[[Match, Viewer], Match]
) -> Response:
    def checked() -> Match:
        match = host.match(id)
        if match.record.version != change.version:
            raise Conflict(STALE)
        return make(match, match.viewer(seat))

    return await _reported(host, await host.change(checked), seat, change.version, change.cover)


@api.get("", openapi_extra=documented(gives=BattleReport))
async def get_battle(
    id: str,
    host: Hosting,
    seat: Guest,
    since: Annotated[int, Query(ge=0, le=LAST_VERSION)] = 0,
    wait: bool = False,
    cover: bool = False,
) -> Response:
    """The battle, with the steps made after the version `since`.

    With `wait`, the reply is held for up to 25 seconds while that version is the newest.
    With `cover`, an owner who plays several sides is told the secrets of none.
    """
    return await _reported(host, await host.watch(id, since if wait else None), seat, since, cover)


@api.get("/setting", openapi_extra=documented(gives=Setting))
def get_setting(id: str, host: Hosting) -> Response:
    """The table, its terrain and the sides' goals."""
    return reply(setting_of(host.match(id).scenario))


@api.post("/orders", openapi_extra=documented(GivenOrder, BattleReport))
async def give_order(
    id: str, given: Annotated[GivenOrder, body(GivenOrder)], host: Hosting, seat: Guest
) -> Response:
    """Give an order. Any bots that are next play after the reply."""
    return await _change(
        host,
        id,
        seat,
        given,
        lambda match, you: updates.give_order(host.db, match, you, given.order),
    )


@api.post("/concede", openapi_extra=documented(Concession, BattleReport))
async def concede(
    id: str, given: Annotated[Concession, body(Concession)], host: Hosting, seat: Guest
) -> Response:
    """Give up for one of your sides, in or out of turn, even if the battle has moved on."""

    def give_up() -> Match:
        # In one transaction, so that a bot's order cannot come between and make it stale.
        with host.db.transaction():
            match = host.match(id)
            return conceding.concede(host.db, match, match.viewer(seat), given.side)

    return await _reported(host, await host.change(give_up), seat, given.version, given.cover)


@api.post("/dice", openapi_extra=documented(TypedDice, BattleReport))
async def type_dice(
    id: str, typed: Annotated[TypedDice, body(TypedDice)], host: Hosting, seat: Guest
) -> Response:
    """Give the face of the awaited die, and perhaps of those after it."""
    return await _change(
        host,
        id,
        seat,
        typed,
        lambda match, you: updates.type_dice(host.db, match, you, typed.faces),
    )


@api.post("/undo", openapi_extra=documented(Change, BattleReport))
async def undo(
    id: str, change: Annotated[Change, body(Change)], host: Hosting, seat: Guest
) -> Response:
    """Take back the last die typed, or else your last order, with the bots' orders after it."""
    return await _change(
        host, id, seat, change, lambda match, you: undoing.undo(host.db, match, you)
    )


@api.post("/redo", openapi_extra=documented(Change, BattleReport))
async def redo(
    id: str, change: Annotated[Change, body(Change)], host: Hosting, seat: Guest
) -> Response:
    """Put back what your last undo took back, with the same dice."""
    return await _change(
        host, id, seat, change, lambda match, you: undoing.redo(host.db, match, you)
    )


@api.post("/undo/ask", openapi_extra=documented(Change, BattleReport))
async def ask_to_undo(
    id: str, change: Annotated[Change, body(Change)], host: Hosting, seat: Guest
) -> Response:
    """With typed dice, ask the other players to allow an undo that you may not make alone."""
    return await _change(
        host, id, seat, change, lambda match, you: undoing.ask_to_undo(host.db, match, you)
    )


@api.post("/undo/answer", openapi_extra=documented(UndoAnswer, BattleReport))
async def answer_request_to_undo(
    id: str, answer: Annotated[UndoAnswer, body(UndoAnswer)], host: Hosting, seat: Guest
) -> Response:
    """Agree to another player's undo, or refuse it. Refusing your own withdraws it."""
    return await _change(
        host,
        id,
        seat,
        answer,
        lambda match, you: undoing.answer_request(host.db, match, you, answer.agree),
    )


@api.put("/players", dependencies=OWNER_ONLY, openapi_extra=documented(Seating, BattleReport))
async def change_players(
    id: str, seating: Annotated[Seating, body(Seating)], host: Hosting
) -> Response:
    """Say who plays some sides from now on: here, remote, or a bot's name."""

    def seat_them() -> Match:
        # In one transaction, so that a bot's order cannot come between and make it stale.
        with host.db.transaction():
            return updates.change_players(host.db, host.match(id), seating.players)

    match = await host.change(seat_them)
    return await _reported(host, match, None, match.record.version)


def _on_turn(host: Host, id: str, seat: Seat | None) -> Match:
    match = host.match(id)
    updates.check_turn(match, match.viewer(seat))
    return match


@api.post("/preview", openapi_extra=documented(ProposedOrder, Preview))
async def preview_order(
    id: str, proposed: Annotated[ProposedOrder, body(ProposedOrder)], host: Hosting, seat: Guest
) -> Response:
    """Where an order would end, what it would meet, and its odds. Nothing changes.

    The reply is an empty 204 if the battle has moved on from `version`.
    """

    def look() -> tuple[Match, Preview | None]:
        match = host.match(id)
        if proposed.version not in (None, match.record.version):
            return match, None
        viewer = match.viewer(seat)
        updates.check_turn(match, viewer)
        if viewer.told_as(proposed.cover) is None:
            match = match.with_markers_disowned()
        return match, preview_of(match, proposed.order)

    match, preview = await run_in_threadpool(look)
    if preview is None:
        return Response(status_code=204)
    if proposed.odds and not preview.why_not and proposed.order.action not in NO_ODDS:
        preview.odds = await workers.ODDS.run(jobs.odds, match.opening, match.state, proposed.order)
    return reply(preview)


@api.get("/suggestion", openapi_extra=documented(gives=Suggestion))
async def suggest_order(id: str, host: Hosting, seat: Guest) -> Response:
    """What the standard bot would do in your place."""
    match = await run_in_threadpool(_on_turn, host, id, seat)
    order = await workers.ODDS.run(jobs.choose, match.opening, match.state, "standard")
    return reply(Suggestion(order))


@api.get("/steps/{number}", openapi_extra=documented(gives=Replay))
def get_step(id: str, number: int, host: Hosting, seat: Guest, cover: bool = False) -> Response:
    """The position after a step. Step 0 is the set-up, and step 1 runs up to the first order."""
    return reply(replay_of(host.db, host.match(id), seat, number, cover))


@api.get("/save")
def export_battle(id: str, host: Hosting, seat: Guest) -> Response:
    """The save file. It holds every secret, so it is the owner's alone until the end."""
    match = host.match(id)
    if not match.may_save(match.viewer(seat)):
        raise updates.NotYours("a save holds secrets, so it is the owner's alone until the end")
    name = f"{match.scenario.name}-turn-{match.state.turn}.json".lower()
    return download(updates.save_of(host.db, match), name, "application/json")
