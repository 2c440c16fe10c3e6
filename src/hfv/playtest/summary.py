"""A playtest's results, as `--json` prints them and as the tables and charts read them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from hfv.playtest.intervals import Estimate, crossing, mean, paired_difference, share
from hfv.playtest.run import MEASURES, Playtest, Score
from hfv.playtest.variants import Change, Variant

Key = TypeVar("Key", str, tuple[str, str], tuple[str, str, str])


class Source(Struct):
    """A weapon, or another cause of damage."""

    attacks: int
    hits: int
    damage: int
    finished: int  # units lost whose last hit was from it


class RuleUse(Struct):
    times: int
    battles: int


class CriticalCount(Struct):
    kind: str
    location: str
    part: str
    times: int


class Failure(Struct):
    battle: int
    seed: int
    error: str


class Difference(Struct):
    """This variant less its baseline, on the same seeds."""

    baseline: int  # its place in `variants`, from 0
    win_rates: dict[str, Estimate]
    per_battle: dict[str, Estimate]


class Results(Struct, kw_only=True):
    """Of one variant. A battle that raised is in `failed`, and in no other figure."""

    variant: str
    changes: dict[str, str]
    wording: list[Change]
    forces: dict[str, dict[str, int]]  # of each side: its units of each design
    bots: dict[str, str]
    costs: dict[str, int]
    battles: int
    wins: dict[str, int]
    draws: int
    hit_turn_limit: int
    activations: int
    win_rates: dict[str, Estimate]
    draw_rate: Estimate
    turn_limit_rate: Estimate
    ended_by: dict[str, int]
    per_battle: dict[str, Estimate]
    lengths: dict[int, int]  # turns, to the battles that took that many
    losses: dict[str, dict[str, int]]
    falls: dict[str, int]
    after_falls: dict[str, int]
    battles_with_a_fall: int
    turns_down: int
    criticals: list[CriticalCount]
    damage: dict[str, Source]
    rules: dict[str, RuleUse]
    failed: int
    failures: list[Failure]
    difference: Difference | None


class BreakEven(Struct):
    """Where the first side wins as often as it loses, along a sweep."""

    of: str
    given: dict[str, str]
    side: str
    at: Estimate | None
    ahead: bool  # with no break-even in the sweep: whether that side wins more than it loses
    costs: dict[str, int]  # of each side, there


class Summary(Results, kw_only=True):
    """The first variant's results stand at the top, so that a plain playtest reads simply."""

    scenario: str
    house_rules: list[str]  # and options, that every variant starts from
    seed: int
    requested: int
    interrupted: bool
    fault: str | None
    variants: list[Results]
    break_even: list[BreakEven]


def summarise(playtest: Playtest) -> Summary:
    each = zip(playtest.variants, playtest.scores, playtest.baselines, strict=True)
    results = [_results(*one) for one in each]
    varied = bool(results[0].changes)
    return Summary(
        **asdict(results[0]),
        scenario=playtest.variants[0].plan.name,
        house_rules=list(playtest.variants[0].house_rules),
        seed=playtest.seed,
        requested=playtest.battles,
        interrupted=playtest.done < playtest.battles,
        fault=playtest.fault or None,
        variants=results if varied else [],
        break_even=[break_even_of(group) for group in groups_of(results) if sweep_of(group)],
    )


def _ranked(counts: Counter[Key]) -> Iterator[tuple[Key, int]]:
    """Commonest first. Ties go by name, not by which worker saw them first."""
    return iter(sorted(counts.items(), key=lambda entry: (-entry[1], entry[0])))


def _results(variant: Variant, score: Score, baseline: int) -> Results:
    tally, battles = score.tally, score.endings.total()
    wins: Counter[str | None] = Counter()
    ended_by: Counter[str] = Counter()
    for (winner, reason), times in score.endings.items():
        wins[winner] += times
        ended_by[reason] += times
    losses: dict[str, dict[str, int]] = {side: {} for side in variant.sides}
    for (side, how), times in _ranked(tally.losses):
        losses[side][how] = times
    sources = {*tally.attacks, *tally.damage, *tally.finished}
    return Results(
        variant=variant.label,
        changes=variant.changes,
        wording=variant.wording,
        forces=variant.designs(),
        bots=variant.bots,
        costs=variant.costs(),
        battles=battles,
        wins={side: wins[side] for side in variant.sides},
        draws=wins[None],
        hit_turn_limit=ended_by["turn-limit"],
        activations=score.activations,
        win_rates={side: share(wins[side], battles) for side in variant.sides},
        draw_rate=share(wins[None], battles),
        turn_limit_rate=share(ended_by["turn-limit"], battles),
        ended_by=dict(_ranked(ended_by)),
        per_battle={measure: mean(score.spreads[measure], least=0) for measure in MEASURES},
        lengths=dict(sorted(score.spreads["turns"].items())),
        losses=losses,
        falls=dict(_ranked(tally.falls)),
        after_falls=dict(_ranked(tally.after_falls)),
        battles_with_a_fall=battles - score.spreads["falls"][0],
        turns_down=sum(turns * times for turns, times in score.spreads["turns_down"].items()),
        criticals=[CriticalCount(*what, times) for what, times in _ranked(tally.criticals)],
        damage={
            name: Source(tally.attacks[name], tally.hits[name], damage, tally.finished[name])
            for name, damage in _ranked(Counter({name: tally.damage[name] for name in sources}))
        },
        rules={
            rule: RuleUse(times, tally.battles_with_rule[rule])
            for rule, times in _ranked(tally.rules)
        },
        failed=score.failed,
        failures=[Failure(row.battle, row.seed, row.error) for row in score.failures],
        difference=_difference(variant, score, baseline) if score.winner_pairs else None,
    )


def _difference(variant: Variant, score: Score, baseline: int) -> Difference:
    pairs = score.winner_pairs

    def change_for(side: str) -> Estimate:
        gained = sum(times for (was, now), times in pairs.items() if now == side != was)
        lost = sum(times for (was, now), times in pairs.items() if was == side != now)
        return paired_difference(gained, lost, pairs.total())

    return Difference(
        baseline,
        {side: change_for(side) for side in variant.sides},
        {measure: mean(score.differences[measure]) for measure in MEASURES},
    )


def groups_of(variants: list[Results]) -> list[list[Results]]:
    """Those that differ only in the last thing varied. Each group's first is its baseline."""
    return [[*group] for _, group in groupby(variants, lambda one: [*one.changes.values()][:-1])]


def sweep_of(group: list[Results]) -> list[tuple[int, Results]]:
    """The variants in rising order of the last thing varied, if that is a number."""
    if len(group) < 2 or not all(one.battles for one in group):
        return []
    values = [list(one.changes.values())[-1] for one in group]
    if not all(re.fullmatch(r"[+-]?[0-9]{1,9}", value) for value in values):
        return []
    return sorted(zip(map(int, values), group, strict=True), key=lambda step: step[0])


def decided_shares(group: list[Results], side: str) -> list[tuple[int, Estimate]]:
    """Along a sweep, a side's share of the battles that were not drawn."""
    return [
        (step, share(one.wins[side], one.battles - one.draws))
        for step, one in sweep_of(group)
        if one.battles > one.draws
    ]


def break_even_of(group: list[Results]) -> BreakEven:
    sweep = sweep_of(group)
    *given, (of, _) = group[0].changes.items()
    side = next(iter(group[0].wins))
    decided = decided_shares(group, side)
    shares = [each for _, each in decided]
    at = crossing([step for step, _ in decided], shares)
    costs = {}
    for (start, first), (end, second) in pairwise(sweep):
        if at and start <= at.value <= end and start < end:
            way = (at.value - start) / (end - start)
            costs = {
                name: round(cost + way * (second.costs[name] - cost))
                for name, cost in first.costs.items()
            }
    return BreakEven(of, dict(given), side, at, any(each.value > 0.5 for each in shares), costs)
