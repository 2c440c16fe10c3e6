"""The routes for sending messages. They are received with the battle, by its `heard`."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Response
from msgspec import Struct
from starlette.concurrency import run_in_threadpool

from hfv.storage.battles import Seat
from hfv.web.battles import chat
from hfv.web.battles.guests import Guest, Hosting
from hfv.web.battles.hosting import Host
from hfv.web.battles.match import Viewer
from hfv.web.exchange import body, documented

api = APIRouter(prefix="/battles/{id}", tags=["play"])


class NewMessage(Struct):
    text: str


async def _spoken(
    host: Host, id: str, seat: Seat | None, speak: Callable[[Viewer], None]
) -> Response:
    def store() -> None:
        # In one transaction, so that messages sent together cannot slip past the limit.
        with host.db.transaction():
            speak(host.match(id).viewer(seat))

    await run_in_threadpool(store)
    await host.wake_series(id)
    return Response(status_code=204)


@api.post("/messages", status_code=204, openapi_extra=documented(takes=NewMessage))
async def send_message(
    id: str, new: Annotated[NewMessage, body(NewMessage)], host: Hosting, seat: Guest
) -> Response:
    """Say something to everybody at this battle. The battle's version stays as it is."""
    return await _spoken(host, id, seat, lambda you: chat.say(host.db, id, you, new.text))


@api.post("/arrival", status_code=204)
async def announce_arrival(id: str, host: Hosting, seat: Guest) -> Response:
    """Tell the others that a remote player has opened the link. It counts once in a battle."""
    return await _spoken(host, id, seat, lambda you: chat.arrive(host.db, id, you))
