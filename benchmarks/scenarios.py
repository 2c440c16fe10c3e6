"""Every stock scenario against the marks of a good one, as a Markdown table.

    python benchmarks/scenarios.py [SCENARIO...] [-n 400] [--seed 1] [--workers N]

Standard bots play every side. A miss is in bold and marked, and makes the exit status 1.
"""

import argparse
import sys

from hfv import load_scenario, stock_scenarios
from hfv.playtest.mark_tables import measured
from hfv.playtest.run import Playtest
from hfv.playtest.summary import HIGHLIGHTS, has_failures, summarise
from hfv.playtest.tables import warnings
from hfv.playtest.variants import AllowedNames, variants_of
from hfv.playtest.workers import all_cores, local_workers

LEAST_IN_SOME_SCENARIO = 0.3  # of its battles, for each highlight
MAY_FAVOUR_THE_NEWCOMER = "first-steps"
MARKS = {"wins": "Wins", "draws": "Draws", "shots": "Shots", "steering": "Steering gains"}
MISS = "✗"


def fought(name, battles, seed, workers):
    variants = variants_of(load_scenario(name), {}, [], AllowedNames())
    playtest = Playtest(variants, battles, seed, steering=True)
    playtest.run(workers, lambda rows: None)
    summary = summarise(playtest)
    if has_failures(summary) or summary.interrupted:
        sys.exit("\n".join(f"{name}: {line}" for line in warnings(summary)))
    return summary


def marked(text, met):
    return text if met else f"**{text}** {MISS}"


def passes(name, summary, mark):
    """The newcomer plays the first side, and its enemies may win seldom."""
    excused = name == MAY_FAVOUR_THE_NEWCOMER and mark.id == "wins"
    return mark.met or (excused and mark.of != summary.teams[0].name)


def mark_cell(name, summary, id):
    def told(mark):
        figure = measured(mark)
        text = str(figure) if id == "steering" else figure.value
        return marked(f"{mark.of} {text}" if mark.of else text, passes(name, summary, mark))

    return ", ".join(told(mark) for mark in summary.marks if mark.id == id)


def table(summaries):
    """Its rows, the header first."""
    highlights = [id.replace("-", " ").capitalize() for id in HIGHLIGHTS]
    rows = [["Scenario", *MARKS.values(), *highlights, "Second aims met"]]
    rows.append(["-"] * len(rows[0]))
    for name, one in summaries.items():
        marks = [mark_cell(name, one, id) for id in MARKS]
        shares = [f"{one.battles_with[id] / one.battles:.1%}" for id in HIGHLIGHTS]
        aims = "; ".join(f"{aim.side}: {aim.text} {aim.rate.value:.0%}" for aim in one.second_aims)
        rows.append([f"`{name}`", *marks, *shares, aims])
    most = [
        max(one.battles_with[id] / one.battles for one in summaries.values()) for id in HIGHLIGHTS
    ]
    best = [marked(f"{share:.1%}", share >= LEAST_IN_SOME_SCENARIO) for share in most]
    return [*rows, ["Most in any", *[""] * len(MARKS), *best, ""]]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenarios", nargs="*", default=stock_scenarios())
    parser.add_argument("-n", "--battles", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=all_cores())
    asked = parser.parse_args()
    with local_workers(asked.workers) as workers:
        summaries = {
            name: fought(name, asked.battles, asked.seed, workers) for name in asked.scenarios
        }
    text = "\n".join(f"|{'|'.join(row)}|" for row in table(summaries))
    misses = text.count(MISS)
    sys.stdout.reconfigure(encoding="utf-8")
    print(text)
    print(f"\n{asked.battles} battles of each, seed {asked.seed}. Misses ({MISS}): {misses}.")
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
