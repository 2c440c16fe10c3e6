"""A new scenario that its first side wins about as often as was asked."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from hfv.battle.flaws import flaws_of
from hfv.battle.plan import Plan
from hfv.battle.scenario import Scenario
from hfv.catalogue.construction import require_legal
from hfv.catalogue.designs import Design
from hfv.catalogue.rulebook import Rulebook, with_options
from hfv.dice.sources import derive_seed
from hfv.errors import BadInput
from hfv.generator.enemies import HFVS, any_design
from hfv.generator.ladder import cost_of, rungs_up_to
from hfv.generator.maps import scenario_of
from hfv.generator.missions import MISSIONS, Mission
from hfv.generator.search import Tried, best_of, search
from hfv.generator.trials import Chances, Progress, Trials, check_chance
from hfv.model.goals import GoalKind

MOST_DESIGNS = 6
PAIRS = 0.25  # of the sides that the seed picks have two HFVs
FAR = 0.15  # from the chance asked for: a miss


class FairFight(Struct):
    scenario: Scenario
    chances: Chances  # measured afresh, after the tuning
    wanted: float

    @property
    def chance(self) -> float:
        return self.chances.of(self.scenario.sides[0])

    @property
    def is_far(self) -> bool:
        return abs(self.chance - self.wanted) > FAR


def generate(
    seed: int,
    book: Rulebook,
    designs: Sequence[Design] = (),
    percent: int = 50,
    *,
    options: Mapping[str, str] | None = None,
    goals: Sequence[GoalKind] = tuple(MISSIONS),
    progress: Progress | None = None,
) -> FairFight:
    """The first side has the `designs`, or else one or two stock HFVs.

    It tries the `goals` in the seed's order until one can be balanced, or its trials are spent.
    `options` are written into the scenario.
    """
    check_chance(percent)
    if len(designs) > MOST_DESIGNS:
        raise BadInput(f"{len(designs)} designs; the limit is {MOST_DESIGNS}")
    for design in designs:
        require_legal(design, book, design.name)
    book = with_options(book, options or {})
    dice, trials = Random(derive_seed(seed, "mission")), Trials(seed, progress)
    order = dice.sample(goals, len(goals))
    designs = designs or [any_design(HFVS, dice, book) for _ in range(1 + (dice.random() < PAIRS))]
    found: list[Tried] = []
    for goal in order:
        plan = MISSIONS[goal](Mission(designs, dice, book))
        if flaws_of(scenario_of(plan, book)):  # such as cargo, and no hand to lift it
            continue
        rungs = rungs_up_to(plan, book)
        first = _even_rung(rungs, book)
        if best := search(rungs, first, percent / 100, book, trials, shun_draws=True):
            found.append(best)
            if trials.are_spent or (best.is_near and not best.spare_draws):
                break
    if not found:
        raise BadInput("those designs cannot meet any of the goals")
    scenario = best_of(found).scenario
    chances = trials.measure(scenario)
    written = replace(scenario.plan, options=dict(options or {}))
    return FairFight(scenario_of(written, book), chances, percent / 100)


def _even_rung(rungs: Sequence[Plan], book: Rulebook) -> int:
    """The first at which the enemy costs as much as the first side."""
    ours = cost_of(rungs[0].sides[0].units, book)
    even = (n for n, plan in enumerate(rungs) if cost_of(plan.sides[1].units, book) >= ours)
    return next(even, len(rungs) - 1)
