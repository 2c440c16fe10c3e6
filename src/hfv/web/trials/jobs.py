"""What the worker can be asked to do."""

from collections.abc import Sequence

from msgspec import Struct

from hfv.battle.plan import Plan
from hfv.catalogue.designs import Design
from hfv.catalogue.rulebook import Rulebook
from hfv.generator.balancing import balance, changes_between
from hfv.generator.fair_fights import generate
from hfv.generator.maps import scenario_of
from hfv.generator.trials import Chances, Progress, Trials


class Found(Struct):
    plan: Plan
    chances: Chances
    far: bool = False  # from the chance that was asked for
    changes: list[str] = []


def measure_plan(book: Rulebook, plan: Plan, seed: int, progress: Progress) -> Found:
    return Found(plan, Trials(seed, progress).measure(scenario_of(plan, book)))


def balance_plan(book: Rulebook, plan: Plan, percent: int, seed: int, progress: Progress) -> Found:
    before = scenario_of(plan, book)
    made = balance(before, percent, seed, progress)
    changes = changes_between(before, made.scenario)
    return Found(made.scenario.plan, made.chances, made.is_far, changes)


def generate_plan(
    book: Rulebook,
    designs: Sequence[Design],
    options: dict[str, str],
    percent: int,
    seed: int,
    progress: Progress,
) -> Found:
    made = generate(seed, book, designs, percent, options=options, progress=progress)
    return Found(made.scenario.plan, made.chances, made.is_far)
