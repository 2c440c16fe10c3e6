"""Battles that the server fights in the background, and holds in memory once they are over."""

from abc import ABC, abstractmethod
from threading import Lock, Thread
from typing import Annotated, ClassVar, Protocol, TypeVar

from fastapi import Depends, Request

from hfv.playtest.workers import Workers, all_cores, local_workers
from hfv.printing.lab_result import LabResult
from hfv.storage.database import Conflict, NotFound, new_id

KEPT = 10  # of each kind


class Stoppable(Protocol):
    fault: str

    def stop(self) -> None: ...


class Job(ABC):
    """A thread that only waits and adds up. The battles are fought in low-priority processes."""

    noun: ClassVar[str]
    brief: ClassVar[bool] = False  # it never waits for a long one, and the next of its kind ends it

    def __init__(self, work: Stoppable, most_workers: int) -> None:
        self.id = new_id()
        self.running = True
        self._work, self._workers = work, min(all_cores(), most_workers)
        self.thread = Thread(target=self._run, daemon=True)

    @abstractmethod
    def fight(self, workers: Workers) -> None: ...

    @abstractmethod
    def sum_up(self) -> None: ...

    @abstractmethod
    def lab_result(self) -> LabResult | None:
        """Once it is over. None if it found nothing."""

    def _run(self) -> None:
        try:
            with local_workers(self._workers, background=True) as workers:
                self.fight(workers)
        except OSError as error:
            self._work.fault = f"the workers could not start ({error.strerror or error})"
        finally:
            try:
                self.sum_up()
            finally:
                self.running = False

    def cancel(self) -> None:
        self._work.stop()
        self.thread.join()


Kind = TypeVar("Kind", bound=Job)


class Jobs:
    """One long one at a time, as each takes every core."""

    def __init__(self) -> None:
        self.latest_first: list[Job] = []
        self._lock = Lock()

    def start(self, job: Kind) -> Kind:
        with self._lock:
            for other in self.latest_first:
                if other.running and other.brief and job.brief:
                    other.cancel()
                elif other.running and not (other.brief or job.brief):
                    raise Conflict(f"another {other.noun} is running; wait for it, or cancel it")
            job.thread.start()
            old = self.of(type(job))[KEPT - 1 :]
            self.latest_first = [job, *(each for each in self.latest_first if each not in old)]
        return job

    def of(self, kind: type[Kind]) -> list[Kind]:
        return [job for job in self.latest_first if isinstance(job, kind)]

    def find(self, kind: type[Kind], id: str) -> Kind:
        for job in self.of(kind):
            if job.id == id:
                return job
        raise NotFound(
            f"there is no such {kind.noun}; the latest {KEPT} are kept, until the server stops"
        )


async def _jobs(request: Request) -> Jobs:
    jobs: Jobs = request.app.state.lab_jobs
    return jobs


AllJobs = Annotated[Jobs, Depends(_jobs)]
