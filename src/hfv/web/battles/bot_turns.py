"""Giving the orders of bots, and of people's plans, in the background."""

import asyncio
import logging
import sqlite3
from typing import TYPE_CHECKING

from starlette.concurrency import run_in_threadpool

from hfv.model.plans import Following
from hfv.storage.battles import STALE, Pending
from hfv.storage.database import Conflict, NotFound
from hfv.storage.plans import plans_of
from hfv.web import workers
from hfv.web.battles import jobs, planning, updates
from hfv.web.battles.match import Match

if TYPE_CHECKING:
    from hfv.web.battles.hosting import Host

# Seconds an order. Without it, the battle would be over before a unit could be taken back.
TIME_TO_STEP_IN = 0.15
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
        may_go_on = match.bot_to_act or planning.may_follow_a_plan(match)
        if may_go_on and id not in self.troubles and not self._closing:
            self._due.add(id)
            if id not in self._tasks:
                self._tasks[id] = asyncio.create_task(self._play_bots(id))

    async def _play_bots(self, id: str) -> None:
        try:
            while id in self._due:
                self._due.remove(id)
                try:
                    await self._play_bot(id)
                except (Conflict, NotFound):
                    pass  # an undo, a new plan or a deletion came while the bot thought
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

    async def _play_bot(self, id: str) -> None:
        match, plans = await run_in_threadpool(self._look, id)
        planned = planning.may_follow_a_plan(match) and match.unit_to_plan_for in plans
        if match.bot_to_act or planned:
            players, typed = match.record.progress.players, match.record.progress.dice == "typed"
            orders = await workers.BOTS.run(
                jobs.run_of_orders, match.opening, match.state, players, typed, plans
            )
            if orders:
                after = await self.host.change(lambda: self._carry_out(match, plans, orders))
                if planning.is_all_left_to_bots(after, plans):
                    await asyncio.sleep(TIME_TO_STEP_IN * len(orders))

    def _look(self, id: str) -> tuple[Match, dict[int, Following]]:
        match = self.host.match(id)
        return match, plans_of(self.host.db, match.record)

    def _carry_out(self, match: Match, plans: dict[int, Following], orders: list[Pending]) -> Match:
        db = self.host.db
        with db.transaction():
            if plans_of(db, match.record) != plans:
                raise Conflict(STALE)
            return updates.carry_out_all(db, match, orders)

    async def close(self) -> None:
        self._closing = True
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
