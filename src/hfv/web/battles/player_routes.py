"""The routes for playing and watching one battle."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse
from msgspec import Meta, Struct

from hfv.model.orders import Order
from hfv.storage.series import battles_with, rematch_of
from hfv.web.battles import conceding, undoing, updates
from hfv.web.battles.guests import OWNER_ONLY, Guest, Hosting
from hfv.web.battles.hosting import address_of
from hfv.web.battles.levels import levels
from hfv.web.battles.match import Match
from hfv.web.battles.replies import LAST_VERSION, Change, make_change, reported
from hfv.web.battles.report import BattleReport, Replay, replay_of
from hfv.web.battles.scene import Setting, setting_of
from hfv.web.campaign.job_bar import job_bar
from hfv.web.exchange import body, documented, download, reply
from hfv.web.pages import render

api = APIRouter(prefix="/battles/{id}", tags=["play"])
pages = APIRouter()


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


@pages.get("/battles/{id}")
def battle_page(id: str, request: Request, host: Hosting, seat: Guest) -> Response:
    # A guest's link leads on to the rematch, once its own battle is over or deleted.
    rematch = rematch_of(host.db, id) if seat else None
    if seat and rematch and (id not in battles_with(host.db, id) or host.match(id).state.result):
        return RedirectResponse(f"{address_of(rematch)}?token={seat.token}", 303)
    name, job = host.match(id).scenario.name, job_bar(host.db, id, seat)
    return render(request, "battle.html", battle_id=id, name=name, levels=levels(), job=job)


@api.get("", openapi_extra=documented(gives=BattleReport))
async def get_battle(
    id: str,
    host: Hosting,
    seat: Guest,
    since: Annotated[int, Query(ge=0, le=LAST_VERSION)] = 0,
    wait: bool = False,
    cover: bool = False,
    heard: Annotated[int | None, Query(ge=0, le=LAST_VERSION)] = None,
) -> Response:
    """The battle, with the steps made after the version `since`.

    With `wait`, the reply is held for up to 25 seconds while that version is the newest.
    With `cover`, an owner who plays several sides is told the secrets of none.
    With `heard`, `chat` has the messages after that number, and a new one ends the wait.
    """
    match = await host.watch(id, since if wait else None, heard)
    return await reported(host, match, seat, since, cover, heard)


@api.get("/setting", openapi_extra=documented(gives=Setting))
def get_setting(id: str, host: Hosting) -> Response:
    """The table, its terrain and the sides' goals."""
    return reply(setting_of(host.match(id).scenario))


@api.post("/orders", openapi_extra=documented(GivenOrder, BattleReport))
async def give_order(
    id: str, given: Annotated[GivenOrder, body(GivenOrder)], host: Hosting, seat: Guest
) -> Response:
    """Give an order. Any bots that are next play after the reply."""
    return await make_change(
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

    return await reported(host, await host.change(give_up), seat, given.version, given.cover)


@api.post("/dice", openapi_extra=documented(TypedDice, BattleReport))
async def type_dice(
    id: str, typed: Annotated[TypedDice, body(TypedDice)], host: Hosting, seat: Guest
) -> Response:
    """Give the face of the awaited die, and perhaps of those after it."""
    return await make_change(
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
    return await make_change(
        host, id, seat, change, lambda match, you: undoing.undo(host.db, match, you)
    )


@api.post("/redo", openapi_extra=documented(Change, BattleReport))
async def redo(
    id: str, change: Annotated[Change, body(Change)], host: Hosting, seat: Guest
) -> Response:
    """Put back what your last undo took back, with the same dice."""
    return await make_change(
        host, id, seat, change, lambda match, you: undoing.redo(host.db, match, you)
    )


@api.post("/undo/ask", openapi_extra=documented(Change, BattleReport))
async def ask_to_undo(
    id: str, change: Annotated[Change, body(Change)], host: Hosting, seat: Guest
) -> Response:
    """With typed dice, ask the other players to allow an undo that you may not make alone."""
    return await make_change(
        host, id, seat, change, lambda match, you: undoing.ask_to_undo(host.db, match, you)
    )


@api.post("/undo/answer", openapi_extra=documented(UndoAnswer, BattleReport))
async def answer_request_to_undo(
    id: str, answer: Annotated[UndoAnswer, body(UndoAnswer)], host: Hosting, seat: Guest
) -> Response:
    """Agree to another player's undo, or refuse it. Refusing your own withdraws it."""
    return await make_change(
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
    return await reported(host, match, None, match.record.version)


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
