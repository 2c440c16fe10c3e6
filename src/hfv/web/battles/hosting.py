"""The battles in play: keeping them open, and waking those who watch."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from threading import Lock
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool

from hfv.battle.battle import Battle
from hfv.storage import battles as store
from hfv.storage import series
from hfv.storage.database import Database
from hfv.web.battles import chat, updates
from hfv.web.battles.bot_turns import BotTurns
from hfv.web.battles.match import Match

MAX_OPEN = 100
LONGEST_WAIT = 25  # seconds; proxies tend to give up at 30


def address_of(id: str) -> str:
    return f"/battles/{id}"


def keep_battle(db: Database, battle: Battle) -> str:
    """Store a battle that was played elsewhere, and return the address of its page."""
    return address_of(updates.start(db, battle, updates.all_here(battle), "rolled").record.id)


class Host:
    """The database is the truth. This only saves reading a battle's steps at every request."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self.bots = BotTurns(self)
        self._open: dict[str, Match] = {}  # the least lately used is first
        self._open_lock = Lock()
        self._news: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        self._closing = False

    def match(self, id: str) -> Match:
        version = store.find(self.db, id).version
        match = self._open.get(id)
        if match is None or match.record.version < version:
            match = updates.reopen(self.db, id)
        return self._kept_open(match)

    def _kept_open(self, match: Match) -> Match:
        with self._open_lock:
            known = self._open.pop(match.record.id, match)
            # One that was read from the disk has none of the latest steps' scores.
            self._open[match.record.id] = max(
                match, known, key=lambda each: (each.record.version, len(each.scores))
            )
            if len(self._open) > MAX_OPEN:
                del self._open[next(iter(self._open))]
        return match

    async def change(self, make: Callable[[], Match]) -> Match:
        """Make a change in a thread, and tell everybody."""
        match = self._kept_open(await run_in_threadpool(make))
        self.bots.troubles.pop(match.record.id, None)
        self.wake(match.record.id)
        self.bots.prompt(match)
        return match

    def wake(self, id: str) -> None:
        if news := self._news.pop(id, None):
            news.set()

    async def wake_series(self, id: str) -> None:
        """A message is also news to those who are still looking at the battle before."""
        for each in await run_in_threadpool(series.battles_with, self.db, id):
            self.wake(each)

    async def watch(self, id: str, seen: int | None, heard: int | None = None) -> Match:
        """The battle, once there is a newer version or message, or the wait is up."""
        # Listen before looking, or a change between the two would be missed.
        news = self._news.setdefault(id, asyncio.Event())
        match = await run_in_threadpool(self.match, id)
        self.bots.prompt(match)
        if match.record.version != seen or self._closing:
            return match
        if heard is not None and await run_in_threadpool(chat.has_news, self.db, id, heard):
            return match
        with suppress(TimeoutError):
            await asyncio.wait_for(news.wait(), LONGEST_WAIT)
        return await run_in_threadpool(self.match, id)

    async def close(self) -> None:
        """Let go of those who wait, so that the server can stop at once."""
        self._closing = True
        for id in list(self._news):
            self.wake(id)
        await self.bots.close()
