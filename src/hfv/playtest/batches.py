"""What a worker does: fight some of a playtest's battles, in every variant."""

import pickle
import threading
import time
from functools import lru_cache

from msgspec import Struct

from hfv.battle.battle import Battle
from hfv.battle.internals import play_out, state_of
from hfv.battle.scenario import Scenario
from hfv.bots.roster import bots_for
from hfv.dice.sources import derive_seed
from hfv.errors import HfvError
from hfv.playtest.scorer import Scorer
from hfv.playtest.tally import Tally
from hfv.playtest.variants import Variant

FIGHTING = threading.Event()  # set in a worker while it is at a batch


class Row(Struct, frozen=True, gc=False):
    """One battle. If it raised, only its number, its seed and the error mean anything."""

    battle: int
    seed: int
    winner: str | None = None
    ended_by: str = ""
    turns: int = 0
    activations: int = 0
    falls: int = 0
    turns_down: int = 0
    criticals: int = 0
    lost: tuple[int, ...] = ()  # units, for each side
    error: str = ""
    allies: tuple[str, ...] = ()  # the winner's, who share the victory
    hfv_orders: int = 0
    hfv_shots: int = 0
    escaped: tuple[int, ...] = ()  # these three are for each side
    withdrew: tuple[int, ...] = ()
    aims_met: tuple[int, ...] = ()


class Batch(Struct):
    rows: list[list[Row]]  # for each battle, a row for each variant
    tallies: list[Tally]  # for each variant
    seconds: float


def battle_seed(seed: int, number: int) -> int:
    """It depends on nothing else, so neither do the results."""
    return derive_seed(seed, f"battle {number}")


def fight_batch(packed_variants: bytes, seed: int, numbers: range) -> Batch:
    started = time.perf_counter()
    FIGHTING.set()
    variants = _unpacked(packed_variants)
    tallies = [Tally() for _ in variants]
    rows = [
        [
            _fight(scenario, bots, number, battle_seed(seed, number), tally)
            for (scenario, bots), tally in zip(variants, tallies, strict=True)
        ]
        for number in numbers
    ]
    FIGHTING.clear()
    return Batch(rows, tallies, time.perf_counter() - started)


def pack(variants: list[Variant]) -> bytes:
    return pickle.dumps(variants)


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> list[tuple[Scenario, dict[str, str]]]:
    """Kept between batches, as the bots remember their odds for each rulebook."""
    return [(variant.scenario(), variant.bots) for variant in pickle.loads(packed)]


def _fight(scenario: Scenario, bots: dict[str, str], number: int, seed: int, tally: Tally) -> Row:
    sides = scenario.sides
    try:
        battle = Battle(scenario, seed, record=False)
        orders, events = play_out(battle, bots_for(sides, bots, seed))
    except (Exception, SystemExit) as error:
        kind = "" if isinstance(error, HfvError) else f"{type(error).__name__}: "
        return Row(number, seed, error=f"{kind}{error}"[:300])
    state = state_of(battle)
    scorer = Scorer(tally, state.units)
    scorer.read(events, battle.turn)
    scorer.read_orders(orders)
    scorer.read_ending(state, scenario.victory)
    return Row(
        number,
        seed,
        battle.winner,
        str(battle.ended_by),
        battle.turn,
        battle.activations,
        scorer.falls,
        scorer.turns_down,
        scorer.criticals,
        tuple(scorer.lost[side] for side in sides),
        allies=tuple(battle.winners[1:]),
        hfv_orders=scorer.hfv_orders,
        hfv_shots=scorer.hfv_shots,
        escaped=tuple(scorer.fates[side, "escaped"] for side in sides),
        withdrew=tuple(scorer.fates[side, "withdrew"] for side in sides),
        aims_met=tuple(scorer.aims_met[side] for side in sides),
    )


def reopen(variant: Variant, seed: int) -> Battle:
    """The same battle again, this time with its record."""
    battle = Battle(variant.scenario(), seed)
    battle.play(bots_for(variant.sides, variant.bots, seed))
    return battle
