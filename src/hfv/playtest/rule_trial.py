"""Two rule sets, on the same seeds in every stock scenario, and how their battles differ."""

from collections import Counter
from math import sqrt
from statistics import NormalDist

import msgspec
from msgspec import Struct

from hfv.battle.plan import Plan
from hfv.battle.scenario import load_scenario, parse_scenario, stock_scenarios
from hfv.catalogue.die_text import capital
from hfv.catalogue.house_changes import changes_in, rule_set_name
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput, HfvError, gathering_warnings
from hfv.playtest import forces
from hfv.playtest.intervals import TAIL, Estimate, mean, paired_difference
from hfv.playtest.run import MEASURES, Playtest, Score
from hfv.playtest.variants import Variant

STOCK = "the stock rules"
OVERALL = ("hfv-wins", "falls", "turns", "criticals", "draws")


class Shift(Struct, kw_only=True):
    """One figure under each rule set. The interval of `change` allows for no other figure."""

    id: str  # one of OVERALL, or "wins"
    scenario: str = ""  # these two are for "wins"
    side: str = ""
    before: float
    after: float
    change: Estimate
    clear: bool  # luck would hardly give it, even among all these figures


class TrialSummary(Struct, kw_only=True):
    rule_set: str
    against: str
    changes: list[str]  # these two are in words, from the stock rules
    against_changes: list[str]
    seed: int
    requested: int  # battles of each scenario under each rule set
    battles: int  # the same, as fought
    scenarios: int
    left_out: dict[str, str]  # the scenarios that one of them cannot play, and why
    untried: list[str]  # what either adds or changes, and no unit in those scenarios has
    failed: int
    interrupted: bool
    fault: str | None
    identical: bool  # no battle's winner, length, falls or criticals changed
    overall: list[Shift]
    wins: list[Shift]


class RuleTrial(Playtest):
    """Its variants are in pairs: a scenario under `against`, and then under `book`."""

    def __init__(self, book: Rulebook, against: Rulebook, battles: int, seed: int | None) -> None:
        self.books = against, book
        self.left_out: dict[str, str] = {}
        variants = []
        for name in stock_scenarios():
            stock = load_scenario(name)
            try:
                variants += [_variant(stock.plan, each, at) for at, each in enumerate(self.books)]
            except HfvError as error:
                self.left_out[stock.name] = " ".join(error.cause.split())
        if not variants:
            name, why = next(iter(self.left_out.items()))
            raise BadInput(f"no stock scenario suits both rule sets; in {name}, {why}")
        super().__init__(variants, battles, seed)


def _variant(plan: Plan, book: Rulebook, place: int) -> Variant:
    """A change of prices does not put a side over its budget, nor one of speeds over its limit."""
    plan = forces.within_top_speeds(forces.without_budgets(plan), book)
    with gathering_warnings():  # they would be about our scenario, and not the user's file
        scenario = parse_scenario(msgspec.to_builtins(plan), book, plan.name)
    bots = dict.fromkeys(scenario.sides, "standard")
    return Variant(scenario.plan, scenario.book, bots, {"scenario": plan.name, "rules": str(place)})


class _Pairs(Struct):
    """Of battles on the same seeds: a figure's total before, and a count of its changes."""

    before: float = 0
    changes: Counter[int] = msgspec.field(default_factory=Counter)

    def add_endings(self, score: Score, winners: list[str | None]) -> "_Pairs":
        for (was, now), times in score.winner_pairs.items():
            self.before += times * (was in winners)
            self.changes[(now in winners) - (was in winners)] += times
        return self

    def shift(self, id: str, figures: int, scenario: str = "", side: str = "") -> Shift:
        """It is clear by a sign-flip test, at 5% shared among all the figures (Bonferroni)."""
        pairs = self.changes.total()
        if id in MEASURES:
            change = mean(self.changes)
        else:
            change = paired_difference(self.changes[1], self.changes[-1], pairs)
        total = sum(by * times for by, times in self.changes.items())
        spread = sqrt(sum(by * by * times for by, times in self.changes.items()))
        return Shift(
            id=id,
            scenario=scenario,
            side=side,
            before=round(self.before / pairs, 5),
            after=round((self.before + total) / pairs, 5),
            change=change,
            clear=abs(total) > NormalDist().inv_cdf(1 - TAIL / figures) * spread,
        )


def _names(trial: RuleTrial) -> list[str]:
    names = [
        rule_set_name(book) or ("House options" if changes_in(book) else STOCK)
        for book in trial.books
    ]
    if names[0] == names[1] != STOCK:
        return [f"{names[0]} (before)", f"{names[1]} (after)"]
    return names


def _untried(trial: RuleTrial) -> list[str]:
    sides = (side for variant in trial.variants for side in variant.plan.sides)
    designs = {forces.design_of(unit) for side in sides for unit in side.units}
    fittings = [fitting for design in designs for fitting in design.weapons]
    used = {
        "chassis": {design.chassis for design in designs},
        "weapons": {each.weapon for each in fittings},
        "rounds": {each.ammunition for each in fittings},
        "systems": {id for design in designs for id in design.systems},
    }
    changes = (change for book in trial.books for change in changes_in(book))
    idle = (each for each in changes if each.section in used and each.id not in used[each.section])
    return list(dict.fromkeys(each.name for each in idle))


def summarise_trial(trial: RuleTrial) -> TrialSummary:
    overall = {id: _Pairs() for id in OVERALL}
    wins: dict[tuple[str, str], _Pairs] = {}
    pairs = zip(trial.variants[::2], trial.scores[::2], trial.scores[1::2], strict=True)
    for variant, before, after in pairs:
        if not after.winner_pairs:
            continue
        teams, walkers = variant.teams(), variant.sides_with_an_hfv()
        # With two, one's gain is the other's loss.
        for name, sides in list(teams.items())[: 1 if len(teams) == 2 else None]:
            wins[variant.plan.name, name] = _Pairs().add_endings(after, [*sides])
        walking = [sides for sides in teams.values() if {*sides} & {*walkers}]
        if len(walking) == 1:
            overall["hfv-wins"].add_endings(after, [*walking[0]])
        overall["draws"].add_endings(after, [None])
        for id in overall.keys() & MEASURES:
            overall[id].before += mean(before.spreads[id]).value * after.differences[id].total()
            overall[id].changes += after.differences[id]

    figures, (against, name) = len(overall) + len(wins), _names(trial)
    told = [[capital(change.line) for change in changes_in(book)] for book in trial.books]
    changed = any(by for each in (*overall.values(), *wins.values()) for by in each.changes)
    return TrialSummary(
        rule_set=name,
        against=against,
        changes=told[1],
        against_changes=told[0],
        seed=trial.seed,
        requested=trial.battles,
        battles=trial.done,
        scenarios=len(trial.variants) // 2,
        left_out=trial.left_out,
        untried=_untried(trial),
        failed=sum(score.failed for score in trial.scores),
        interrupted=trial.done < trial.battles,
        fault=trial.fault or None,
        identical=not changed,
        overall=[each.shift(id, figures) for id, each in overall.items() if each.changes],
        wins=[each.shift("wins", figures, *whose) for whose, each in wins.items()],
    )
