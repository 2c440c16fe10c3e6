"""Finding the rung of a ladder at which the first side wins about as often as was asked."""

from collections.abc import Sequence
from contextlib import suppress
from math import sqrt

from msgspec import Struct, field

from hfv.battle.flaws import flaws_of
from hfv.battle.plan import Plan
from hfv.battle.scenario import Scenario
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput
from hfv.generator.estimates import Estimate, estimates, log_odds
from hfv.generator.maps import scenario_of
from hfv.generator.trials import Chances, Trials

BATCH = 6  # battles between one choice of a rung and the next
NEAR = 0.11  # to the chance asked for
SURE = 0.93  # that a rung is near, to settle for it
HOPELESS = 0.3  # the same, to give the ladder up
LEAST_BATTLES = 54  # on a rung, to settle for it; its neighbours may be less like it than they seem
FEW_BATTLES = 24  # enough to judge its draws
MOST_BATTLES = 132
CAUTION = 0.5  # how far a rung that is well known is preferred to one that may be nearer
MOST_DRAWS = 0.2


class Tried(Struct):
    scenario: Scenario
    chances: Chances = field(default_factory=Chances)
    hope: float = 0  # the chance that it is near
    gap: float = 1  # how far out it seems to be

    @property
    def record(self) -> tuple[int, int]:
        return self.chances.wins[self.scenario.sides[0]], self.chances.battles

    @property
    def spare_draws(self) -> float:
        return max(0, self.chances.draws / self.chances.battles - MOST_DRAWS)

    @property
    def is_near(self) -> bool:
        return self.hope >= SURE and self.chances.battles >= LEAST_BATTLES


def best_of(tried: Sequence[Tried]) -> Tried:
    return max(tried, key=lambda each: each.hope - each.gap - 2 * each.spare_draws)


def _playable(plan: Plan, book: Rulebook) -> Scenario | None:
    with suppress(BadInput):
        scenario = scenario_of(plan, book)
        return None if flaws_of(scenario) else scenario
    return None


def _remoteness(estimate: Estimate, wanted: float) -> float:
    return abs(estimate.mean - log_odds(wanted)) + CAUTION * sqrt(estimate.variance)


def search(
    rungs: Sequence[Plan],
    first: int,
    wanted: float,
    book: Rulebook,
    trials: Trials,
    *,
    shun_draws: bool = False,
) -> Tried | None:
    """The best rung found, setting out from the `first`. None if none can be played.

    With `shun_draws`, it soon gives up a ladder whose battles are often drawn.
    """
    tried: dict[int, Tried] = {}
    places = list(range(len(rungs)))
    remoteness = [float(abs(place - first)) for place in places]
    while places and not (tried and trials.are_spent):
        place = min(places, key=remoteness.__getitem__)
        if place not in tried:
            if not (scenario := _playable(rungs[place], book)):
                places.remove(place)  # its enemy is too battered for its goal
                continue
            tried[place] = Tried(scenario)
            trials.count_new_scenario()
        rung = tried[place]
        if rung.chances.battles >= 2 * BATCH and rung.hope < HOPELESS:
            break
        for _ in range(BATCH):
            trials.tune(rung.scenario, rung.chances)
        records = [tried[n].record if n in tried else (0, 0) for n in range(len(rungs))]
        found = estimates(records, wanted)
        remoteness = [_remoteness(estimate, wanted) for estimate in found]
        for number, each in tried.items():
            each.hope = found[number].chance_within(wanted - NEAR, wanted + NEAR)
            each.gap = abs(found[number].chance - wanted)
        if rung.is_near:
            return rung
        drawn = shun_draws and rung.chances.battles >= FEW_BATTLES and rung.spare_draws
        if drawn or rung.chances.battles >= MOST_BATTLES:
            break
    return best_of([*tried.values()]) if tried else None
