"""A playtest's results in words and tables, the same for the terminal, the report and the page."""

from msgspec import Struct

from hfv.catalogue.die_text import capital, words
from hfv.narration.phrases import LOSSES
from hfv.playtest import mark_tables
from hfv.playtest.cells import Cell, Table, number, percent, points
from hfv.playtest.intervals import share
from hfv.playtest.summary import Results, Summary
from hfv.playtest.variants import in_words

CAVEAT = "Bots fought these battles; people will play differently. Brackets hold 95% intervals."
HOUSE_RULES = "House rules and options"
MEASURES = {
    "turns": "Turns",
    "falls": "HFV falls",
    "turns_down": "Turns spent down",
    "criticals": "Criticals",
}
DIFFERENCES = (
    ("battle-differences", "Difference in the average battle", ("turns", "criticals")),
    ("fall-differences", "Difference in falls a battle", ("falls", "turns_down")),
)
ENDINGS = {
    "carry-off": "Cargo carried off",
    "concession": "A side conceded",
    "destroy": "Structures destroyed",
    "elimination": "Elimination",
    "escape": "Escape",
    "escort": "Convoy got through",
    "hold": "Ground held",
    "rout": "A side ran",
    "stop": "Getaway stopped",
    "turn-limit": "Turn limit",
}
FALL_CAUSES = {
    "crit-controls": "Controls critical",
    "crit-hip": "Hip critical",
    "crit-leg-destroyed": "Leg destroyed",
    "crit-leg-frozen": "Leg frozen",
    "hfv-control-test": "Out of control",
    "hfv-ram": "Ram or collision",
    "kick": "Missed kick",
    "target-matrix-hfv": "Another critical",
}
AFTER_FALLS = {
    "cannot-stand": "Could never stand again",
    "left-while-down": "Withdrew or escaped while down",
    "lost-while-down": "Lost while down",
    "still-down": "Still down at the end",
    "stood-up": "Stood up",
}
FATES = {"escaped": "escaped", "reserve": "never came on", "withdrew": "withdrew"}
KINDS = {"hfv": "HFV", "car": "Car", "bike": "Bike"}


class Picture(Struct):
    """A chart, to stand above a table."""

    title: str
    url: str


def headline(summary: Summary, planned: int | None = None) -> str:
    battles = planned or summary.battles + summary.failed
    each = f" of each of {len(summary.variants)} variants" if len(summary.variants) > 1 else ""
    noun = "battle" if battles == 1 else "battles"
    rules = f" under {summary.rule_set}" if summary.rule_set else ""
    return f"{summary.scenario}{rules}: {battles:,} {noun}{each}, seed {summary.seed}"


def line_up(results: Results) -> str:
    def told(side: str) -> str:
        return f"{side} (${results.costs[side]:,}, {words(results.bots[side])} bot)"

    return " against ".join(" and ".join(map(told, team.sides)) for team in results.teams)


def warnings(summary: Summary) -> list[str]:
    """Whatever makes the figures less than was asked for."""
    lines = []
    if summary.interrupted:
        done = summary.battles + summary.failed
        why = f": {summary.fault}" if summary.fault else ""
        each = " of each variant" if len(summary.variants) > 1 else ""
        lines.append(f"Stopped after {done:,} of {summary.requested:,} battles{each}{why}.")
    for results in summary.variants or [summary]:
        within = f" ({variant_name(results)})" if results.variant else ""
        lines += [
            f"Battle {one.battle}{within} failed, with seed {one.seed}: {one.error}"
            for one in results.failures
        ]
        if unlisted := results.failed - len(results.failures):
            lines.append(f"{unlisted:,} more{within} failed; the CSV has them all.")
        for side, unsteered in (results.steering or {}).items():
            if unsteered.failures:
                first = unsteered.failures[0]
                lines.append(
                    f"With {side} never steering, {unsteered.failed:,}{within} failed; "
                    f"the first had seed {first.seed}: {first.error}"
                )
    return lines


def variant_name(results: Results) -> str:
    return in_words(results.wording)


def short_labels(summary: Summary) -> tuple[str, list[str]]:
    """What differs between the variants, and each one's values of it."""
    variants, places = summary.variants, range(len(summary.wording))
    differing = [at for at in places if len({one.wording[at] for one in variants}) > 1] or places
    what = capital(", ".join(summary.wording[at].what for at in differing))
    return what, [", ".join(one.wording[at].value for at in differing) for one in variants]


def _undecided(results: Results) -> list[str]:
    return [f"{rate.value:.1%}" for rate in (results.draw_rate, results.turn_limit_rate)]


def comparison(summary: Summary) -> list[Table]:
    if len(summary.variants) < 2 or not any(one.battles for one in summary.variants):
        return []
    what, labels = short_labels(summary)
    labelled = list(zip(labels, summary.variants, strict=True))
    sides = [f"{team.name} won" for team in summary.teams]
    changed = [(label, one.difference) for label, one in labelled if one.difference]
    last = summary.wording[-1]
    against = f"Compared with the baseline ({last.what}: {last.value}), on the same seeds."
    tables = [
        Table(
            "variants",
            "Variants",
            [what, *sides, "Draws", "Turn limit"],
            [
                [label, *(percent(team.win_rate) for team in one.teams), *_undecided(one)]
                for label, one in labelled
            ],
        ),
        Table(
            "win-differences",
            "Difference in wins, in percentage points",
            [what, *sides],
            [
                [label, *(points(change.win_rates[team.sides[0]]) for team in summary.teams)]
                for label, change in changed
            ],
            f"{against} An interval that takes in 0 may be chance.",
        ),
        mark_tables.of_variants(what, labelled),
    ]
    # Two measures a table, which is what fits across a phone.
    for id, title, measures in DIFFERENCES:
        rows: list[list[Cell]] = [
            [label, *(number(change.per_battle[each], "+z.2f") for each in measures)]
            for label, change in changed
        ]
        tables.append(
            Table(id, title, [what, *(MEASURES[each] for each in measures)], rows, against)
        )
    if any(one.costs != summary.costs for one in summary.variants):
        costs = [[label, *(f"${cost:,}" for cost in one.costs.values())] for label, one in labelled]
        tables.append(Table("costs", "What each side costs", [what, *summary.wins], costs))
    return [table for table in tables if table.rows]


def details(results: Results) -> list[Table]:
    if not results.battles:
        return []
    makers = (
        _outcomes,
        mark_tables.marks,
        mark_tables.steering,
        mark_tables.orders,
        mark_tables.highlights,
        mark_tables.second_aims,
        _endings,
        _averages,
        _losses,
        _fates,
        _falls,
        _after_falls,
        _damage,
        _criticals,
        _rules,
    )
    tables = [make(results) for make in makers]
    return [table for table in tables if table.rows]


def _outcomes(results: Results) -> Table:
    rows: list[list[Cell]] = [
        [f"{team.name} won", f"{team.wins:,}", percent(team.win_rate)] for team in results.teams
    ]
    rows.append(["Draws", f"{results.draws:,}", percent(results.draw_rate)])
    note = (
        f"Of all these, {results.hit_turn_limit:,} reached the turn limit: "
        f"{percent(results.turn_limit_rate)}."
    )
    return Table("outcomes", "Who won", ["Result", "Battles", "Share"], rows, note)


def _shares(counts: dict[str, int], names: dict[str, str]) -> list[list[Cell]]:
    total = sum(counts.values())
    return [
        [names.get(key, key), f"{times:,}", percent(share(times, total))]
        for key, times in counts.items()
    ]


def _endings(results: Results) -> Table:
    rows = _shares(results.ended_by, ENDINGS)
    return Table("endings", "How battles ended", ["Ended by", "Battles", "Share"], rows)


def _averages(results: Results) -> Table:
    rows: list[list[Cell]] = [
        [name, number(results.per_battle[measure])] for measure, name in MEASURES.items()
    ]
    note = f"Battles took from {min(results.lengths)} to {max(results.lengths)} turns."
    return Table("averages", "The average battle", ["Measure", "A battle"], rows, note)


def _losses(results: Results) -> Table:
    rows = [
        [f"{side}: {LOSSES.get(how, how)}", f"{times:,}", f"{times / results.battles:.2f}"]
        for side, losses in results.losses.items()
        for how, times in losses.items()
    ]
    return Table("losses", "How units were lost", ["Loss", "Units", "A battle"], rows)


def _fates(results: Results) -> Table:
    rows = [
        [f"{side}: {FATES[how]}", f"{times:,}", f"{times / results.battles:.2f}"]
        for side, fates in results.fates.items()
        for how, times in fates.items()
    ]
    return Table("fates", "Off the table, but not lost", ["Fate", "Units", "A battle"], rows)


def _falls(results: Results) -> Table:
    often = percent(share(results.battles_with_a_fall, results.battles))
    note = f"An HFV fell in {often} of battles. Wrecks that topple are not counted."
    rows = _shares(results.falls, FALL_CAUSES)
    return Table("falls", "Why HFVs fell", ["Cause", "Falls", "Share"], rows, note)


def _after_falls(results: Results) -> Table:
    each = results.turns_down / max(1, sum(results.falls.values()))
    note = f"A fall kept an HFV down in {each:.1f} turns on average, the first and last included."
    rows = _shares(results.after_falls, AFTER_FALLS)
    return Table("after-falls", "What came of a fall", ["Then", "Falls", "Share"], rows, note)


def _damage(results: Results) -> Table:
    rows = [
        [
            capital(name),
            f"{source.attacks:,}" if source.attacks else "",
            f"{source.hits / source.attacks:.0%}" if source.attacks else "",
            f"{source.damage:,}",
            f"{source.finished:,}",
        ]
        for name, source in results.damage.items()
    ]
    header = ["Source", "Attacks", "Hit", "Points", "Last blows"]
    note = "Points are after armour. A last blow is the last hit on a unit that was lost."
    return Table("damage", "Damage by weapon", header, rows, note)


def _criticals(results: Results) -> Table:
    rows = [
        [
            f"{KINDS.get(each.kind, each.kind)} {words(each.location)}: "
            + (each.name or words(each.part)),
            f"{each.times:,}",
            f"{each.times / results.battles:.2f}",
        ]
        for each in results.criticals
    ]
    return Table("criticals", "Criticals", ["Where and what", "Times", "A battle"], rows)


def _rules(results: Results) -> Table:
    rows = [
        [
            use.title or capital(words(rule)),
            f"{use.times:,}",
            f"{use.battles / results.battles:.1%}",
        ]
        for rule, use in results.rules.items()
    ]
    header = ["Rule", "Times", "Battles"]
    note = "Times are lines of the log that cite the rule."
    return Table("rules", "How often each rule fired", header, rows, note, list(results.rules))
