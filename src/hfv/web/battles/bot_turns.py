"""Giving the bots' orders in the background, whenever one is to act."""

import asyncio
import logging
import sqlite3
from typing import TYPE_CHECKING

from starlette.concurrency import run_in_threadpool

from hfv.storage.database import Conflict, NotFound
from hfv.web import workers
from hfv.web.battles import jobs, updates
from hfv.web.battles.match import Match

if TYPE_CHECKING:
    from hfv.web.battles.hosting import Host

BETWEEN_TRIES = 3  # seconds, while the database cannot be written to


class BotTurns:
    def __init__(self, host: "Host") -> None:
        self.host = host
        self.troubles: dict[str, str] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._due: set[str] = set()
        self._closing = False

    def prompt(self, match: Match) -> None:
        id = match.record.id
        if match.bot_to_act and id not in self.troubles and not self._closing:
            self._due.add(id)
            if id not in self._tasks:
                self._tasks[id] = asyncio.create_task(self._play_bots(id))

    async def _play_bots(self, id: str) -> None:
        try:
            while id in self._due:
                self._due.remove(id)
                try:
                    await self._play_bot(await run_in_threadpool(self.host.match, id))
                except (Conflict, NotFound):
                    pass  # somebody undid, or deleted the battle, while the bot thought
                except sqlite3.OperationalError as error:
                    await self._wait_for_the_disk(id, error)
        except Exception as error:
            logging.getLogger(__name__).exception("a bot has stopped")
            self.troubles[id] = f"the bot has stopped ({error}); undo, or change who plays it"
            self.host.wake(id)
        finally:
            del self._tasks[id]

    async def _wait_for_the_disk(self, id: str, error: Exception) -> None:
        if id not in self.troubles:
            self.troubles[id] = f"the bot's order cannot be stored ({error}); it will keep trying"
            self.host.wake(id)
        await asyncio.sleep(BETWEEN_TRIES)
        self._due.add(id)

    async def _play_bot(self, match: Match) -> None:
        if match.bot_to_act:
            players, typed = match.record.progress.players, match.record.progress.dice == "typed"
            orders = await workers.BOTS.run(
                jobs.run_of_orders, match.opening, match.state, players, typed
            )
            await self.host.change(lambda: updates.carry_out_all(self.host.db, match, orders))

    async def close(self) -> None:
        self._closing = True
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
