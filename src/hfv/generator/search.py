"""Finding the rung of a ladder at which the first side wins about as often as was asked."""

from collections.abc import Sequence
from contextlib import suppress
from math import sqrt

from msgspec import Struct

from hfv.battle.flaws import flaws_of
from hfv.battle.plan import Plan
from hfv.battle.scenario import Scenario
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput
from hfv.generator.maps import scenario_of
from hfv.generator.trials import Chances, Trials

BATCH = 8  # battles between one look at a rung's results and the next
ENOUGH = 96  # battles, to settle for a rung
NEAR = 0.06  # how far from the chance asked for those may be
SURE = 2.0  # standard errors, to leave a rung sooner
FIRST_STRIDE = 4  # rungs
USUAL_DRAWS = 0.15  # more than this share counts against a rung


class Tried(Struct):
    scenario: Scenario
    wanted: float
    chances: Chances

    @property
    def excess(self) -> float:
        return self.chances.of(self.scenario.sides[0]) - self.wanted

    @property
    def error(self) -> float:
        return sqrt(max(0.1, self.wanted * (1 - self.wanted)) / self.chances.battles)

    @property
    def is_near(self) -> bool:
        return self.chances.battles >= ENOUGH and abs(self.excess) <= NEAR

    @property
    def spare_draws(self) -> float:
        return max(0, self.chances.draws / self.chances.battles - USUAL_DRAWS)

    @property
    def badness(self) -> float:
        """How far out it may well be. Few battles count against it, and so do many draws."""
        return abs(self.excess) + 2 * self.error + self.spare_draws / 2


def best_of(tried: Sequence[Tried]) -> Tried:
    return min(tried, key=lambda each: each.badness)


def _playable(plan: Plan, book: Rulebook) -> Scenario | None:
    with suppress(BadInput):
        scenario = scenario_of(plan, book)
        return None if flaws_of(scenario) else scenario
    return None


def _try(tried: Tried, trials: Trials, sure: float) -> None:
    """Until it is plainly too easy or too hard, or has been fought enough."""
    chances = tried.chances
    while chances.battles < ENOUGH and not (chances.battles and trials.are_spent):
        trials.tune(tried.scenario, chances)
        if chances.battles % BATCH == 0 and abs(tried.excess) > max(NEAR, sure * tried.error):
            return


def search(
    rungs: Sequence[Plan], first: int, wanted: float, book: Rulebook, trials: Trials
) -> Tried | None:
    """The best rung found, setting out from the `first`. None if none can be played."""
    tried: list[Tried] = []
    too_easy, too_hard = -1, len(rungs)
    place, stride = first, FIRST_STRIDE
    while too_hard - too_easy > 1 and not (tried and trials.are_spent):
        if scenario := _playable(rungs[place], book):
            tried.append(Tried(scenario, wanted, Chances()))
            _try(tried[-1], trials, SURE)
            if tried[-1].is_near:
                return tried[-1]
        # A rung that cannot be played has an enemy too battered for its goal.
        if scenario is None or tried[-1].excess > 0:
            too_easy, place = place, min(place + stride, len(rungs) - 1)
        else:
            too_hard, place = place, max(place - stride, 0)
        stride *= 2
        if too_easy >= 0 and too_hard < len(rungs):
            place = (too_easy + too_hard) // 2
    # One of the nearest may have been left after a run of luck.
    for each in sorted(tried, key=lambda each: abs(each.excess))[:2]:
        if abs(each.excess) < NEAR + SURE * each.error:
            _try(each, trials, SURE + 1)
            if each.is_near:
                return each
    return best_of(tried) if tried else None
