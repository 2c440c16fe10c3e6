"""The battles in play: keeping them open, waking those who watch, and playing the bots."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from threading import Lock
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool

from hfv.battle.battle import Battle
from hfv.storage import battles as store
from hfv.storage.database import Conflict, Database, NotFound
from hfv.web import workers
from hfv.web.battles import jobs, updates
from hfv.web.battles.match import Match

MAX_OPEN = 100
LONGEST_WAIT = 25  # seconds; proxies tend to give up at 30
BETWEEN_TRIES = 3  # seconds, while the database cannot be written to


def address_of(id: str) -> str:
    return f"/battles/{id}"


def keep_battle(db: Database, battle: Battle) -> str:
    """Store a battle that was played elsewhere, and return the address of its page."""
    return address_of(updates.start(db, battle, updates.all_here(battle), "rolled").record.id)


class Host:
    """The database is the truth. This only saves reading a battle's steps at every request."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self.troubles: dict[str, str] = {}
        self._open: dict[str, Match] = {}  # the least lately used is first
        self._open_lock = Lock()
        self._news: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        self._bots: dict[str, asyncio.Task[None]] = {}
        self._bots_due: set[str] = set()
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
        self.troubles.pop(match.record.id, None)
        self.wake(match.record.id)
        self._prompt_bots(match)
        return match

    def wake(self, id: str) -> None:
        if news := self._news.pop(id, None):
            news.set()

    async def watch(self, id: str, seen: int | None) -> Match:
        """The battle, once it has moved on from the version seen, or the wait is up."""
        # Listen before looking, or a change between the two would be missed.
        news = self._news.setdefault(id, asyncio.Event())
        match = await run_in_threadpool(self.match, id)
        self._prompt_bots(match)
        if match.record.version != seen or self._closing:
            return match
        with suppress(TimeoutError):
            await asyncio.wait_for(news.wait(), LONGEST_WAIT)
        return await run_in_threadpool(self.match, id)

    def _prompt_bots(self, match: Match) -> None:
        id = match.record.id
        if match.bot_to_act and id not in self.troubles and not self._closing:
            self._bots_due.add(id)
            if id not in self._bots:
                self._bots[id] = asyncio.create_task(self._play_bots(id))

    async def _play_bots(self, id: str) -> None:
        try:
            while id in self._bots_due:
                self._bots_due.remove(id)
                try:
                    await self._play_bot(await run_in_threadpool(self.match, id))
                except (Conflict, NotFound):
                    pass  # somebody undid, or deleted the battle, while the bot thought
                except sqlite3.OperationalError as error:
                    await self._wait_for_the_disk(id, error)
        except Exception as error:
            logging.getLogger(__name__).exception("a bot has stopped")
            self.troubles[id] = f"the bot has stopped ({error}); undo, or change who plays it"
            self.wake(id)
        finally:
            del self._bots[id]

    async def _wait_for_the_disk(self, id: str, error: Exception) -> None:
        if id not in self.troubles:
            self.troubles[id] = f"the bot's order cannot be stored ({error}); it will keep trying"
            self.wake(id)
        await asyncio.sleep(BETWEEN_TRIES)
        self._bots_due.add(id)

    async def _play_bot(self, match: Match) -> None:
        if match.bot_to_act:
            players, typed = match.record.progress.players, match.record.progress.dice == "typed"
            orders = await workers.BOTS.run(
                jobs.run_of_orders, match.opening, match.state, players, typed
            )
            await self.change(lambda: updates.carry_out_all(self.db, match, orders))

    async def close(self) -> None:
        """Let go of those who wait, so that the server can stop at once."""
        self._closing = True
        for id in list(self._news):
            self.wake(id)
        tasks = list(self._bots.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
