"""A playtest: handing its battles out, and adding up what comes back."""

import secrets
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from hfv.battle.battle import MAX_SEED
from hfv.errors import BadInput
from hfv.playtest.batches import Batch, Row, fight_batch, pack
from hfv.playtest.tally import Tally
from hfv.playtest.variants import Variant
from hfv.playtest.workers import Workers

MAX_BATTLES = 10_000_000
MAX_FAILURES_KEPT = 20
BATCH_SECONDS = 0.3  # long enough to hide the cost of sending it, short enough for a progress bar
LARGEST_BATCH = 500
BATCHES_A_WORKER = 3
MEASURES = ("turns", "falls", "turns_down", "criticals")

Spreads = defaultdict[str, Counter[int]]  # for each measure, how many battles had each value


def _spreads() -> Spreads:
    return defaultdict(Counter)


class Score(Struct):
    """One variant's battles so far. It stays the same size however many there are."""

    tally: Tally = field(default_factory=Tally)
    endings: Counter[tuple[str | None, str]] = field(default_factory=Counter)  # winner, ended by
    activations: int = 0
    spreads: Spreads = field(default_factory=_spreads)
    failed: int = 0
    failures: list[Row] = []
    # Against its baseline, seed by seed.
    winner_pairs: Counter[tuple[str | None, str | None]] = field(default_factory=Counter)
    differences: Spreads = field(default_factory=_spreads)

    def add(self, row: Row, baseline: Row) -> None:
        if row.error:
            self.failed += 1
            if len(self.failures) < MAX_FAILURES_KEPT:
                self.failures.append(row)
            return
        self.endings[row.winner, row.ended_by] += 1
        self.activations += row.activations
        for measure in MEASURES:
            self.spreads[measure][getattr(row, measure)] += 1
        if baseline is not row and not baseline.error:
            self.winner_pairs[baseline.winner, row.winner] += 1
            for measure in MEASURES:
                self.differences[measure][getattr(row, measure) - getattr(baseline, measure)] += 1


class Playtest:
    """Batches are taken in order, so one that is stopped after k battles equals one of k."""

    def __init__(
        self, variants: list[Variant], battles: int, seed: int | None, steering: bool = False
    ) -> None:
        """With `steering`, each side that has an HFV also fights every battle never steering."""
        if not 1 <= battles <= MAX_BATTLES:
            raise BadInput(f"the number of battles must be from 1 to {MAX_BATTLES:,}")
        self.variants = variants
        self.battles = battles  # of each variant
        self.seed = checked_seed(seed)
        self.scores = [Score() for _ in variants]
        self.done = 0
        self.seconds = 0.0
        self.stopped = False
        self.fault = ""  # why the workers could not go on
        self.baselines = _baselines(variants)
        self.steering = steering
        self.unsteered = {  # by the variant's place, and the side that never steers
            (number, side): Score()
            for number, variant in enumerate(variants if steering else [])
            for side in variant.sides_with_an_hfv()
        }

    @property
    def battles_a_seed(self) -> int:
        return len(self.variants) + len(self.unsteered)

    def stop(self) -> None:
        """Safe to call from another thread or a signal handler."""
        self.stopped = True

    def run(self, workers: Workers, on_rows: Callable[[list[list[Row]]], None]) -> None:
        """`on_rows` gets each batch's rows: for each battle, one for each variant."""
        started = time.perf_counter()
        unsteered = [_never_steering(self.variants[at], side) for at, side in self.unsteered]
        packed = pack([*self.variants, *unsteered])
        waiting: deque[Future[Batch]] = deque()
        handed_out, size = 0, 1
        while self.done < self.battles and not self.stopped:
            try:
                while handed_out < self.battles and len(waiting) < BATCHES_A_WORKER * workers.count:
                    # Smaller towards the end, so that the workers finish together.
                    share = max(1, (self.battles - handed_out) // (2 * workers.count))
                    numbers = range(handed_out + 1, handed_out + 1 + min(size, share))
                    waiting.append(workers.executor.submit(fight_batch, packed, self.seed, numbers))
                    handed_out += len(numbers)
                if not arrives(waiting[0]):
                    continue
                batch = waiting.popleft().result()
            except Exception as error:
                if not self.stopped:
                    self.fault = fault_of(error)
                break
            self._take(batch)
            self.seconds = time.perf_counter() - started
            on_rows([rows[: len(self.variants)] for rows in batch.rows])
            fitting = BATCH_SECONDS * len(batch.rows) / max(batch.seconds, 1e-6)
            size = max(1, min(int(fitting), 4 * size, LARGEST_BATCH))

    def _take(self, batch: Batch) -> None:
        for number, score in enumerate(self.scores):
            score.tally.add(batch.tallies[number])
            for rows in batch.rows:
                score.add(rows[number], rows[self.baselines[number]])
        for place, ((number, _), score) in enumerate(self.unsteered.items(), len(self.variants)):
            for rows in batch.rows:
                score.add(rows[place], rows[number])
        self.done += len(batch.rows)


def checked_seed(seed: int | None) -> int:
    if seed is None:
        return secrets.randbelow(1_000_000)  # short enough to read out and type again
    if abs(seed) > MAX_SEED:
        raise BadInput("seed: too long; the limit is 128 bits")
    return seed


def fault_of(error: Exception) -> str:
    return f"the workers stopped ({str(error) or 'the connection to them was lost'})"


def _never_steering(variant: Variant, side: str) -> Variant:
    return replace(variant, bots=variant.bots | {side: "never-steers"})


def arrives(future: Future[Any]) -> bool:
    """Waits only briefly, so that a stop is noticed."""
    wait([future], timeout=0.1)
    return future.done()


def _baselines(variants: list[Variant]) -> list[int]:
    """Each is compared with the first that differs from it only in the last thing varied."""
    groups = [list(variant.changes.values())[:-1] for variant in variants]
    return [groups.index(group) for group in groups]
