"""Who is asking, for the routes of battles."""

from typing import Annotated

from fastapi import Depends, Request

from hfv.storage.battles import Seat
from hfv.web.battles.hosting import Host
from hfv.web.battles.updates import NotYours


async def _host(request: Request) -> Host:
    host: Host = request.app.state.host
    return host


async def _seat(request: Request) -> Seat | None:
    seat: Seat | None = request.state.seat
    return seat


Hosting = Annotated[Host, Depends(_host)]
Guest = Annotated[Seat | None, Depends(_seat)]  # None for the owner


async def _refuse_guests(seat: Guest) -> None:
    if seat:
        raise NotYours("only the server's owner can do that")


OWNER_ONLY = [Depends(_refuse_guests)]
