"""A playtest's results, as `--json` prints them and as the tables and charts read them."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from hfv.catalogue.rule_index import rule_index
from hfv.catalogue.rulebook import Rulebook
from hfv.playtest.intervals import Estimate, crossing, mean, paired_difference, share
from hfv.playtest.marks import STEERING_HINT, Mark, marks_of
from hfv.playtest.run import MEASURES, Playtest, Score
from hfv.playtest.variants import MAX_VARIANTS, Change, Variant

Key = TypeVar("Key", str, tuple[str, str], tuple[str, str, str])
HIGHLIGHTS = {
    "fall": "An HFV falls",
    "standing-up": "An HFV stands up",
    "stepping-over": "An HFV steps over something",
    "between-legs": "Someone passes between the legs",
    "punch-or-kick": "A punch or kick",
    "crouching": "An HFV crouches",
    "aimed-shot": "An aimed shot",
    "ram": "A ram with an HFV",
}


class Source(Struct):
    """A weapon, or another cause of damage."""

    attacks: int
    hits: int
    damage: int
    finished: int  # units lost whose last hit was from it


class RuleUse(Struct):
    times: int
    battles: int
    title: str  # in the variant's own rulebook


class CriticalCount(Struct):
    kind: str
    location: str
    part: str
    times: int
    name: str = ""  # if a rule set has given it one


class Failure(Struct):
    battle: int
    seed: int
    error: str


class Team(Struct):
    """Sides that win together. One with no allies is a team of one."""

    name: str
    sides: list[str]
    wins: int
    win_rate: Estimate


class HfvOrders(Struct):
    orders: int
    shots: int
    shot_share: float | None  # None if there were no orders


class AimMet(Struct):
    side: str
    text: str
    met: int
    rate: Estimate


class Steering(Struct):
    """How a side fared on the same seeds when it never steered."""

    battles: int
    wins: int
    win_rate: Estimate
    gain: Estimate | None  # its usual rate less that one; None until a seed is fought both ways
    failed: int
    failures: list[Failure]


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
    wins: dict[str, int]  # a team's win goes to one of its sides, so that they add up
    teams: list[Team]
    draws: int
    hit_turn_limit: int
    activations: int
    win_rates: dict[str, Estimate]  # each side's whole team's
    draw_rate: Estimate
    turn_limit_rate: Estimate
    ended_by: dict[str, int]
    per_battle: dict[str, Estimate]
    lengths: dict[int, int]  # turns, to the battles that took that many
    losses: dict[str, dict[str, int]]
    fates: dict[str, dict[str, int]]  # of units that ended off the table, but not lost
    falls: dict[str, int]
    after_falls: dict[str, int]
    battles_with_a_fall: int
    turns_down: int
    criticals: list[CriticalCount]
    damage: dict[str, Source]
    rules: dict[str, RuleUse]
    hfv_orders: HfvOrders
    hfv_orders_by_side: dict[str, HfvOrders]
    battles_with: dict[str, int]  # by highlight
    second_aims: list[AimMet]
    steering: dict[str, Steering] | None  # None unless it was asked for
    marks: list[Mark]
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
    rule_set: str = ""  # the name of the one that every variant starts from
    house_rules: list[str]  # and options, that every variant starts from
    seed: int
    requested: int
    interrupted: bool
    fault: str | None
    variants: list[Results]
    break_even: list[BreakEven]
    steering_hint: str | None


def summarise(playtest: Playtest) -> Summary:
    results = [_results(playtest, number) for number in range(len(playtest.variants))]
    varied = bool(results[0].changes)
    return Summary(
        **asdict(results[0]),
        scenario=playtest.variants[0].plan.name,
        rule_set=playtest.variants[0].rule_set,
        house_rules=list(playtest.variants[0].house_rules),
        seed=playtest.seed,
        requested=playtest.battles,
        interrupted=playtest.done < playtest.battles,
        fault=playtest.fault or None,
        variants=results if varied else [],
        break_even=[break_even_of(group) for group in groups_of(results) if sweep_of(group)],
        steering_hint=None if playtest.steering else STEERING_HINT,
    )


def _ranked(counts: Counter[Key]) -> Iterator[tuple[Key, int]]:
    """Commonest first. Ties go by name, not by which worker saw them first."""
    return iter(sorted(counts.items(), key=lambda entry: (-entry[1], entry[0])))


def _by_side(counts: Counter[tuple[str, str]], sides: list[str]) -> dict[str, dict[str, int]]:
    found: dict[str, dict[str, int]] = {side: {} for side in sides}
    for (side, how), times in _ranked(counts):
        found[side][how] = times
    return found


def _failures(score: Score) -> list[Failure]:
    return [Failure(row.battle, row.seed, row.error) for row in score.failures]


def _wins_of(sides: list[str], score: Score) -> int:
    return sum(times for (winner, _), times in score.endings.items() if winner in sides)


def _hfv_orders(orders: int, shots: int) -> HfvOrders:
    return HfvOrders(orders, shots, round(shots / orders, 5) if orders else None)


def _steering(team: list[str], score: Score) -> Steering:
    battles, wins, pairs = score.endings.total(), _wins_of(team, score), score.winner_pairs
    better, worse = _changed_results(team, score)
    gain = paired_difference(worse, better, pairs.total()) if pairs else None
    return Steering(battles, wins, share(wins, battles), gain, score.failed, _failures(score))


@lru_cache(maxsize=MAX_VARIANTS)  # the lab sums up again and again as it runs
def _rule_titles(book: Rulebook) -> dict[str, str]:
    return {id: rule.title for id, rule in rule_index(book).items()}


def _results(playtest: Playtest, number: int) -> Results:
    variant, score = playtest.variants[number], playtest.scores[number]
    tally, battles = score.tally, score.endings.total()
    wins: Counter[str | None] = Counter()
    ended_by: Counter[str] = Counter()
    for (winner, reason), times in score.endings.items():
        wins[winner] += times
        ended_by[reason] += times
    teams = [
        Team(name, sides, _wins_of(sides, score), share(_wins_of(sides, score), battles))
        for name, sides in variant.teams().items()
    ]
    team_of = {side: team for team in teams for side in team.sides}
    walkers = variant.sides_with_an_hfv()
    steering = {
        side: _steering(team_of[side].sides, playtest.unsteered[number, side])
        for side in walkers
        if playtest.steering
    }
    gains = {side: steering[side].gain if steering else None for side in walkers}
    orders = _hfv_orders(tally.hfv_orders.total(), tally.hfv_shots.total())
    draw_rate, rates = share(wins[None], battles), {team.name: team.win_rate for team in teams}
    sources = {*tally.attacks, *tally.damage, *tally.finished}
    titles = _rule_titles(variant.book)
    names = {id: name for each in variant.book.tables.values() for id, name in each.names.items()}
    return Results(
        variant=variant.label,
        changes=variant.changes,
        wording=variant.wording,
        forces=variant.designs(),
        bots=variant.bots,
        costs=variant.costs(),
        battles=battles,
        wins={side: wins[side] for side in variant.sides},
        teams=teams,
        draws=wins[None],
        hit_turn_limit=ended_by["turn-limit"],
        activations=score.activations,
        win_rates={side: team_of[side].win_rate for side in variant.sides},
        draw_rate=draw_rate,
        turn_limit_rate=share(ended_by["turn-limit"], battles),
        ended_by=dict(_ranked(ended_by)),
        per_battle={measure: mean(score.spreads[measure], least=0) for measure in MEASURES},
        lengths=dict(sorted(score.spreads["turns"].items())),
        losses=_by_side(tally.losses, variant.sides),
        fates=_by_side(tally.fates, variant.sides),
        falls=dict(_ranked(tally.falls)),
        after_falls=dict(_ranked(tally.after_falls)),
        battles_with_a_fall=battles - score.spreads["falls"][0],
        turns_down=sum(turns * times for turns, times in score.spreads["turns_down"].items()),
        criticals=[
            CriticalCount(*what, times, names.get(what[2], ""))
            for what, times in _ranked(tally.criticals)
        ],
        damage={
            name: Source(tally.attacks[name], tally.hits[name], damage, tally.finished[name])
            for name, damage in _ranked(Counter({name: tally.damage[name] for name in sources}))
        },
        rules={
            rule: RuleUse(times, tally.battles_with_rule[rule], titles.get(rule, ""))
            for rule, times in _ranked(tally.rules)
        },
        hfv_orders=orders,
        hfv_orders_by_side={
            side: _hfv_orders(tally.hfv_orders[side], tally.hfv_shots[side]) for side in walkers
        },
        battles_with={id: tally.battles_with[id] for id in HIGHLIGHTS},
        second_aims=[
            AimMet(side, text, tally.aims_met[side, at], share(tally.aims_met[side, at], battles))
            for side, aims in variant.second_aims().items()
            for at, text in enumerate(aims)
        ],
        steering=steering if playtest.steering else None,
        marks=marks_of(gains, orders.shot_share, draw_rate, rates) if battles else [],
        failed=score.failed,
        failures=_failures(score),
        difference=_difference(variant, score, playtest.baselines[number]),
    )


def _changed_results(team: list[str], score: Score) -> tuple[int, int]:
    """The seeds on which a team won only in this variant, and only in its baseline."""
    pairs = score.winner_pairs.items()
    return (
        sum(times for (was, now), times in pairs if now in team and was not in team),
        sum(times for (was, now), times in pairs if was in team and now not in team),
    )


def _difference(variant: Variant, score: Score, baseline: int) -> Difference | None:
    if not score.winner_pairs:
        return None
    changes = {
        side: paired_difference(*_changed_results(team, score), score.winner_pairs.total())
        for team in variant.teams().values()
        for side in team
    }
    return Difference(
        baseline,
        {side: changes[side] for side in variant.sides},
        {measure: mean(score.differences[measure]) for measure in MEASURES},
    )


def team_with(results: Results, side: str) -> Team:
    return next(team for team in results.teams if side in team.sides)


def has_failures(summary: Summary) -> bool:
    return any(
        one.failed or any(each.failed for each in (one.steering or {}).values())
        for one in summary.variants or [summary]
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
        (step, share(team_with(one, side).wins, one.battles - one.draws))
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
