"""Handing jobs to the worker. One runs at a time, and a new one drops the one before."""

import multiprocessing
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from threading import Lock, Thread
from time import monotonic
from typing import Any, Literal

from hfv.storage.database import NotFound, new_id
from hfv.web.exchange import Upload
from hfv.web.trials.jobs import Found
from hfv.web.trials.worker import serve

RUNS_KEPT = 20
MOST_SECONDS = 120
SECONDS_TO_STOP = 1  # after which a worker that is deep in one battle is ended

State = Literal["running", "done", "dropped", "failed"]


class Run:
    def __init__(self, seed: int, house_rules: Upload | None) -> None:
        self.id = new_id()
        self.seed = seed
        self.house_rules = house_rules
        self.state: State = "running"
        self.progress = 0.0
        self.found: Found | None = None
        self.problem = ""

    def end(self, state: State, answer: Any = None) -> None:
        if self.state == "running":
            self.found, self.problem = (None, answer) if state == "failed" else (answer, "")
            self.state = state


class Runs:
    """A thread for each run only waits. The worker is started when it is first needed."""

    def __init__(self) -> None:
        self._runs: list[Run] = []
        self._listing, self._working = Lock(), Lock()
        self._worker: tuple[BaseProcess, Connection] | None = None

    def start(self, run: Run, job: Callable[..., Found], *arguments: Any) -> Run:
        with self._listing:
            self._drop_all()
            self._runs = [run, *self._runs[: RUNS_KEPT - 1]]
        Thread(target=self._see_through, args=(run, (job, *arguments)), daemon=True).start()
        return run

    def find(self, id: str) -> Run:
        for run in self._runs:
            if run.id == id:
                return run
        raise NotFound(
            f"there are no such trials; the latest {RUNS_KEPT} are kept, until the server stops"
        )

    def close(self) -> None:
        self._drop_all()
        with self._working:
            self._end_worker()

    def _drop_all(self) -> None:
        for run in self._runs:
            run.end("dropped")

    def _see_through(self, run: Run, job: tuple[Any, ...]) -> None:
        with self._working:
            try:
                if run.state == "running" and not self._follow(run, job):
                    self._end_worker()
            except (EOFError, OSError):
                run.end("failed", "the process that fights the trial battles stopped; try again")
                self._end_worker()

    def _follow(self, run: Run, job: tuple[Any, ...]) -> bool:
        """Whether the worker is free again."""
        pipe = self._pipe()
        pipe.send(job)
        deadline, stopping = monotonic() + MOST_SECONDS, False
        while monotonic() < deadline:
            if run.state == "dropped" and not stopping:
                pipe.send(None)
                deadline, stopping = monotonic() + SECONDS_TO_STOP, True
            if pipe.poll(0.05):
                if not isinstance(message := pipe.recv(), float):
                    run.end(*message)
                    return True
                run.progress = message
        too_long = f"the trial battles took over {MOST_SECONDS} seconds; playtest it in the lab"
        run.end("failed", too_long)
        return False

    def _pipe(self) -> Connection:
        if not (self._worker and self._worker[0].is_alive()):
            self._end_worker()
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=serve, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            self._worker = process, ours
        return self._worker[1]

    def _end_worker(self) -> None:
        if self._worker:
            (process, pipe), self._worker = self._worker, None
            process.kill()
            process.join()
            pipe.close()
