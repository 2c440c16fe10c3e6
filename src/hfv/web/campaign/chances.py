"""Fighting trial battles for the job board, a few at a time, so that all its chances fill in."""

import asyncio
from collections import deque
from collections.abc import Hashable, Sequence
from contextlib import suppress

from msgspec import Struct

from hfv.campaign.jobs.chances import BATTLES, wins
from hfv.campaign.jobs.fielding import scenario_for, warning_for
from hfv.campaign.jobs.job import Entrant, Job
from hfv.catalogue.rulebook import Rulebook
from hfv.web.workers import BOTS, Reused

BATCH = 5  # battles. The bots of a battle in play wait for no more than this.
AT_ONCE = 2
PICKS_KEPT = 20
LONGEST_WAIT = 0.3  # seconds, before a page is told how far they have got


class JobChance(Struct):
    wins: int = 0
    battles: int = 0


class Pick:
    """One force's trials, against each job on offer."""

    def __init__(self, offers: Sequence[Job], force: Sequence[Entrant], book: Rulebook) -> None:
        self._scenarios = {job.id: scenario_for(job, force, book) for job in offers}
        self.warnings = {job.id: text for job in offers if (text := warning_for(job, force, book))}
        self.jobs = {job.id: JobChance() for job in offers}
        self.batches = deque((id, first) for first in range(0, BATTLES, BATCH) for id in self.jobs)
        self.error: Exception | None = None
        self.ended = asyncio.Event()

    @property
    def is_done(self) -> bool:
        return all(each.battles == BATTLES for each in self.jobs.values())

    async def fight_a_batch(self) -> None:
        job, first = self.batches.popleft()
        count = min(BATCH, BATTLES - first)
        try:
            won = await BOTS.run(wins, Reused(self._scenarios[job]), first, count)
        except Exception as error:
            self.error = error
            self.batches.clear()
        else:
            self.jobs[job].wins += won
            self.jobs[job].battles += count
        if self.error or self.is_done:
            self.ended.set()


class Picks:
    """Only the latest pick is worked on. An earlier one goes on from where it was, if asked for."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Pick] = {}  # the least lately asked for is first
        self._latest: Pick | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    def known(self, key: Hashable) -> Pick | None:
        return self._kept.get(key)

    async def follow(self, key: Hashable, new: Pick) -> Pick:
        """The pick of that key, when its trials are over or have had a moment more."""
        pick = self._latest = self._kept[key] = self._kept.pop(key, new)
        if len(self._kept) > PICKS_KEPT:
            del self._kept[next(iter(self._kept))]
        self._tasks = {task for task in self._tasks if not task.done()}
        while len(self._tasks) < AT_ONCE:
            self._tasks.add(asyncio.create_task(self._work()))
        with suppress(TimeoutError):
            await asyncio.wait_for(pick.ended.wait(), LONGEST_WAIT)
        if pick.error:
            self._kept.pop(key, None)
            raise pick.error
        return pick

    async def _work(self) -> None:
        while self._latest and self._latest.batches:
            await self._latest.fight_a_batch()

    def drop(self) -> None:
        self._latest = None

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
