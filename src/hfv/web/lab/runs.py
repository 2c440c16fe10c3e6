"""The playtests that the server is running, or still holds in memory."""

import time
from threading import Lock, Thread

from hfv.playtest.batches import Row
from hfv.playtest.run import Playtest
from hfv.playtest.summary import Summary, summarise
from hfv.playtest.workers import all_cores, local_workers
from hfv.storage.database import Conflict, NotFound, new_id
from hfv.web.lab.repeating import Repeat

RUNS_KEPT = 10
REFRESH_SECONDS = 1


class Run:
    """A thread that only waits and adds up. The battles are fought in low-priority processes."""

    def __init__(self, playtest: Playtest, repeat: Repeat) -> None:
        self.id = new_id()
        self.playtest = playtest
        self.repeat = repeat
        self.rows: list[list[Row]] = []
        self.summary: Summary = summarise(playtest)
        self.running = True
        self._refreshed = 0.0
        self.thread = Thread(target=self._run, daemon=True)

    def _run(self) -> None:
        playtest = self.playtest
        try:
            with local_workers(min(all_cores(), playtest.battles), background=True) as workers:
                playtest.run(workers, self._take)
        except OSError as error:
            playtest.fault = f"the workers could not start ({error.strerror or error})"
        finally:
            self.summary = summarise(playtest)
            self.running = False

    def _take(self, rows: list[list[Row]]) -> None:
        self.rows += rows
        if time.monotonic() > self._refreshed + REFRESH_SECONDS:
            self.summary, self._refreshed = summarise(self.playtest), time.monotonic()

    def cancel(self) -> None:
        self.playtest.stop()
        self.thread.join()


class Runs:
    """One at a time, as each takes every core."""

    def __init__(self) -> None:
        self._runs: list[Run] = []
        self._lock = Lock()

    def start(self, playtest: Playtest, repeat: Repeat) -> Run:
        with self._lock:
            if any(run.running for run in self._runs):
                raise Conflict("another playtest is running; wait for it, or cancel it")
            run = Run(playtest, repeat)
            run.thread.start()
            self._runs = [run, *self._runs[: RUNS_KEPT - 1]]
        return run

    def latest_first(self) -> list[Run]:
        return self._runs

    def find(self, id: str) -> Run:
        for run in self._runs:
            if run.id == id:
                return run
        raise NotFound(
            f"there is no such playtest; the latest {RUNS_KEPT} are kept, until the server stops"
        )
