"""A rating under way: rounds of bouts, each aimed at what those before it make the design worth.

Work is counted and never timed, and a round waits for the one before, so a seed gives the same
answer on any machine and any number of workers.
"""

from math import log

from hfv.catalogue.construction import require_legal
from hfv.catalogue.designs import Design
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import HfvError
from hfv.generator.trials import Progress
from hfv.playtest.run import arrives, checked_seed, fault_of
from hfv.playtest.workers import Workers
from hfv.rating import curve
from hfv.rating.bouts import LEAST, MOST, Bout, fight_bouts, pack

FIRST_AIM = 70_000  # not its price, so that changing only a price cannot change a worth
SCOUTING_ROUNDS = 5
SCOUTING_BOUTS = 10  # in each of those
ROUND_BOUTS = 60
JOB_BOUTS = 5
MOST_WORKERS = ROUND_BOUTS // JOB_BOUTS
WORK = 140_000  # activations
SETTING_UP = 25  # what it costs to begin a bout, in activations


class RatingRun:
    def __init__(self, design: Design, book: Rulebook, seed: int | None, effort: float = 1) -> None:
        """Four times the `effort` halves the interval."""
        require_legal(design, book, design.name)
        self.design, self.book = design, book
        self.seed = checked_seed(seed)
        self.bouts: list[Bout] = []
        self.aim = log(FIRST_AIM)
        self.stopped = False
        self.fault = ""  # why the workers could not go on
        self._work, self._allowed = 0, WORK * effort

    @property
    def progress(self) -> float:
        return min(1, self._work / self._allowed)

    @property
    def is_over(self) -> bool:
        return self.stopped or self.progress == 1

    def stop(self) -> None:
        """Safe to call from another thread or a signal handler."""
        self.stopped = True

    def run(self, workers: Workers, on_progress: Progress = lambda share: None) -> None:
        packed, rounds = pack(self.design, self.book), 0
        try:
            while not self.is_over:
                rounds += 1
                size = SCOUTING_BOUTS if rounds <= SCOUTING_ROUNDS else ROUND_BOUTS
                self._round(workers, packed, size, on_progress)
        except HfvError as error:
            self.fault = f"a trial battle could not be fought under these rules ({error.cause})"
        except Exception as error:
            self.fault = "" if self.stopped else fault_of(error)

    def _round(self, workers: Workers, packed: bytes, size: int, on_progress: Progress) -> None:
        firsts = range(len(self.bouts), len(self.bouts) + size, JOB_BOUTS)
        submit = workers.executor.submit
        jobs = [
            submit(fight_bouts, packed, self.seed, range(first, first + JOB_BOUTS), self.aim)
            for first in firsts
        ]
        for job in jobs:
            while not (self.is_over or arrives(job)):
                pass
            if self.is_over:
                job.cancel()
                continue
            self.bouts += job.result()
            self._work += sum(SETTING_UP + bout.activations for bout in job.result())
            on_progress(self.progress)
        if self.bouts:
            results = [(bout.match.stake(), bout.score) for bout in self.bouts]
            self.aim = curve.guess(curve.near(results, self.aim))
            self.aim = max(log(LEAST), min(log(MOST), self.aim))
