"""Answering a request with the battle as it now stands."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Response
from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool

from hfv.storage.battles import STALE, Seat
from hfv.storage.database import Conflict
from hfv.web.battles.chat import chat_of
from hfv.web.battles.hosting import Host
from hfv.web.battles.match import Match, Viewer
from hfv.web.battles.report import BattleReport, report_of
from hfv.web.exchange import reply

LAST_VERSION = 2**53


class Change(Struct, kw_only=True):
    """`version` is the one last seen. If the battle has moved on, the change is refused."""

    version: Annotated[int, Meta(ge=1, le=LAST_VERSION)]
    cover: bool = False  # as when getting the battle


async def reported(
    host: Host,
    match: Match,
    seat: Seat | None,
    since: int,
    cover: bool = False,
    heard: int | None = None,
) -> Response:
    id = match.record.id
    trouble = host.bots.troubles.get(id, "")

    def told() -> BattleReport:
        report = report_of(host.db, match, seat, since, trouble, cover)
        if heard is None:
            return report
        return replace(report, chat=chat_of(host.db, id, report.you, heard))

    return reply(await run_in_threadpool(told))


async def make_change(
    host: Host, id: str, seat: Seat | None, change: Change, make: Callable[[Match, Viewer], Match]
) -> Response:
    def checked() -> Match:
        match = host.match(id)
        if match.record.version != change.version:
            raise Conflict(STALE)
        return make(match, match.viewer(seat))

    return await reported(host, await host.change(checked), seat, change.version, change.cover)
