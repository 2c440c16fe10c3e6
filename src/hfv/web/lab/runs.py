"""A playtest that the server is running, or still holds in memory."""

import time

from hfv.playtest.batches import Row
from hfv.playtest.lab_results import playtest_result
from hfv.playtest.run import Playtest
from hfv.playtest.summary import Summary, summarise
from hfv.playtest.workers import Workers
from hfv.printing.lab_result import LabResult
from hfv.web.lab.jobs import Job
from hfv.web.lab.repeating import Repeat

REFRESH_SECONDS = 1


class Run(Job):
    noun = "playtest"

    def __init__(self, playtest: Playtest, repeat: Repeat) -> None:
        super().__init__(playtest, playtest.battles)
        self.playtest = playtest
        self.repeat = repeat
        self.rows: list[list[Row]] = []
        self.summary: Summary = summarise(playtest)
        self._refreshed = 0.0

    def fight(self, workers: Workers) -> None:
        self.playtest.run(workers, self._take)

    def sum_up(self) -> None:
        self.summary, self._refreshed = summarise(self.playtest), time.monotonic()

    def lab_result(self) -> LabResult | None:
        return playtest_result(self.summary) if self.summary.battles else None

    def _take(self, rows: list[list[Row]]) -> None:
        self.rows += rows
        if time.monotonic() > self._refreshed + REFRESH_SECONDS:
            self.sum_up()
