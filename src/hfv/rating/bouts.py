"""What a worker does: match some copies of a design with a force from the pool, and fight."""

import pickle
from collections.abc import Mapping
from functools import lru_cache
from itertools import cycle, islice
from math import exp, log
from random import Random

from msgspec import Struct

from hfv.catalogue.designs import Design
from hfv.catalogue.rulebook import Rulebook
from hfv.dice.sources import derive_seed
from hfv.playtest.batches import FIGHTING
from hfv.rating.arena import GOALS, OURS, Arena, Goal, maps_from
from hfv.rating.pool import GROUPS, WORTHS, pool_under

MAP_SEEDS = range(1, 11)
MOST_UNITS = 12  # on a side
SIZES = (1, 1, 1, 2, 2, 3)  # of the smaller side
SPREAD = 0.3  # in logs, about the worth aimed at, so that the bouts show how much numbers tell
NEAR = 0.2  # in logs: how far whole units may leave a bout from where it was meant to be
DRAWS = 30  # of a force, before the nearest has to serve
# The least and the most that a design can be matched at.
LEAST, MOST = min(WORTHS.values()) / MOST_UNITS, max(WORTHS.values()) * MOST_UNITS


class Match(Struct, frozen=True):
    copies: int
    group: str
    enemies: tuple[str, ...]

    def stake(self, worths: Mapping[str, float] = WORTHS) -> float:
        """The log of what one copy must be worth for the match to be even."""
        return log(sum(worths[name] for name in self.enemies) / self.copies)


class Bout(Struct, frozen=True):
    match: Match
    goal: Goal
    score: float  # 1 for a win, and half for a draw
    activations: int


def _any_match(worth: float, dice: Random) -> Match:
    (id,) = dice.choices([*GROUPS], [group.weight for group in GROUPS.values()])
    kinds = dice.choices(GROUPS[id].members, k=3 if id == "mixed" else dice.randint(1, 2))
    each, size = sum(WORTHS[name] for name in kinds) / len(kinds), dice.choice(SIZES)
    count = min(MOST_UNITS, round(size * max(1, worth / each)))
    enemies = tuple(islice(cycle(kinds), count))
    copies = round(sum(WORTHS[name] for name in enemies) / worth)
    if id == "mixed":  # it may be nothing of the kind
        alike = (id for id, group in GROUPS.items() if {*enemies} <= {*group.members})
        id = next(alike)
    return Match(max(1, min(MOST_UNITS, copies)), id, enemies)


def match_for(aim: float, dice: Random) -> Match:
    """One that is about even if a copy's worth has this log.

    Enemies that are far too weak or too strong for that are seldom met, or never.
    """
    aim += dice.uniform(-SPREAD, SPREAD)
    drawn = []
    for _ in range(DRAWS):
        drawn.append(_any_match(exp(aim), dice))
        if abs(drawn[-1].stake() - aim) <= NEAR:
            break
    return min(drawn, key=lambda match: abs(match.stake() - aim))


def pack(design: Design, book: Rulebook) -> bytes:
    return pickle.dumps((design, book))


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> tuple[Design, dict[str, Design], Arena]:
    design, book = pickle.loads(packed)
    book, pool = pool_under(book)
    return design, pool, Arena(book, maps_from(MAP_SEEDS))


def fight_bouts(packed: bytes, seed: int, numbers: range, aim: float) -> list[Bout]:
    FIGHTING.set()
    try:
        return [_bout(packed, seed, number, aim) for number in numbers]
    finally:
        FIGHTING.clear()


def _bout(packed: bytes, seed: int, number: int, aim: float) -> Bout:
    design, pool, arena = _unpacked(packed)
    match = match_for(aim, Random(derive_seed(seed, f"match {number}")))
    goal = GOALS[number % len(GOALS)]
    enemies = [pool[name] for name in match.enemies]
    battle = arena.fight(
        [design] * match.copies, enemies, goal, derive_seed(seed, f"bout {number}")
    )
    score = 0.5 if battle.winner is None else float(battle.winner == OURS)
    return Bout(match, goal, score, battle.activations)
