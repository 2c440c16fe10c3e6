"""Run the commands that docs/playtest.md prints, and write their figures back into it.

    python playtests/findings.py              the real thing
    python playtests/findings.py 0.1          a tenth of the battles, printed and not written
    python playtests/findings.py 0.1 brawl    only the commands that hold this word
    python playtests/findings.py 1 worths     the same in full, and written

A block of the page is `<!-- KIND -->`, its commands, a table, and `<!-- end -->`. KIND names one
of the functions in TABLES, which makes the table from what the commands print with --json. Or it is
`script`, for a script in this folder that prints its own table.
"""

import re
import shlex
import subprocess
import sys
from functools import cache
from pathlib import Path

import msgspec
from markdown_table import markdown

from hfv.playtest.intervals import share
from hfv.playtest.rule_trial import TrialSummary
from hfv.playtest.rule_trial_words import answer
from hfv.playtest.summary import HIGHLIGHTS, Summary
from hfv.playtest.tables import AFTER_FALLS, FALL_CAUSES, number, percent, points, short_labels

HERE = Path(__file__).parent
PAGE = HERE.parent / "docs" / "playtest.md"
OPTIONS = {"stand-roll", "arm-jam", "fall-speed", "shunt-hits"}
TACTICS = ("aimed-shot", "crouching", "punch-or-kick", "ram")
BLOCK = re.compile(r"<!-- ([a-z-]+) -->\n```sh\n(.*?)```\n.*?<!-- end -->", re.DOTALL)


def commands_in(text):
    return [shlex.split(line) for line in text.replace("\\\n", " ").splitlines()]


@cache
def run(words, size):
    words = list(words)
    count = words.index("-n") + 1
    words[count] = str(max(2, round(int(words[count]) * size)))
    print(shlex.join(words), file=sys.stderr)
    command = [sys.executable, "-m", *words, "--json"]
    printed = subprocess.run(command, cwd=HERE, stdout=subprocess.PIPE, check=True).stdout
    return msgspec.json.decode(printed, type=TrialSummary if words[1] == "compare" else Summary)


def plain(label):
    return re.sub(r"designs/|\.toml", "", label)


def each_variant(summaries):
    """With its label, and the side that is varied, or else the first."""
    several = len({summary.scenario for summary in summaries}) > 1
    for summary in summaries:
        owners = [name.rpartition(".")[0] for name in reversed(summary.changes)]
        side = next(name for name in (*owners, *summary.wins) if name in summary.wins)
        for label, results in zip(short_labels(summary)[1], summary.variants, strict=True):
            name = plain(label)
            if results.changes.keys() & OPTIONS:
                name = f"`{results.variant}`"
            yield f"{summary.scenario}, {name}" if several else name, side, results


def wins_of(side, results):
    change = points(results.difference.win_rates[side]) if results.difference else ""
    return [percent(results.win_rates[side]), change]


def wins(summaries):
    yield "Variant", "Side", "It wins", "Difference", "Draws", "HFV falls a battle"
    for label, side, results in each_variant(summaries):
        draws, falls = f"{results.draw_rate.value:.0%}", number(results.per_battle["falls"])
        yield label, side, *wins_of(side, results), draws, falls


def standing(summaries):
    yield "Variant", "The HFV wins", "Difference", "Falls after which it can never stand"
    for label, side, results in each_variant(summaries):
        final = share(results.after_falls.get("cannot-stand", 0), sum(results.falls.values()))
        yield label, *wins_of(side, results), percent(final)


def weapons(summaries):
    """One column for each command, which all vary the same designs."""
    yield "Its one weapon", "Its cost", *(f"Wins in {each.scenario}" for each in summaries)
    for row in zip(*(each_variant([summary]) for summary in summaries), strict=True):
        label, side, first = row[0]
        rates = (percent(results.win_rates[side]) for _, side, results in row)
        yield label, f"${first.costs[side]:,}", *rates


def break_even(summaries):
    yield "HFV", "Its cost", "Against", "Breaks even at", "Their cost", "Worth / price"
    for summary in summaries:
        for point in summary.break_even:
            hfv, foe = (plain(value) for value in point.given.values())
            if point.at is None:
                yield hfv, "", foe, "more than the sweep" if point.ahead else "fewer", "", ""
                continue
            ours, theirs = point.costs.values()
            at = number(point.at, ".1f")
            yield hfv, f"${ours:,}", foe, at, f"${round(theirs, -3):,}", f"{theirs / ours:.2f}"


def falls(summaries):
    yield "", *(summary.scenario for summary in summaries)
    yield "Falls a battle", *(number(each.per_battle["falls"]) for each in summaries)
    often = (share(each.battles_with_a_fall, each.battles) for each in summaries)
    yield "Battles with a fall", *map(percent, often)
    for heading, names, key in (
        ("Cause", FALL_CAUSES, "falls"),
        ("Then", AFTER_FALLS, "after_falls"),
    ):
        for what, name in names.items():
            counts = [getattr(each, key) for each in summaries]
            shares = (share(each.get(what, 0), sum(each.values())) for each in counts)
            yield f"{heading}: {name.lower()}", *map(percent, shares)


def tactics(summaries):
    """How often each of the HFV's own moves is seen."""
    yield "Variant", "Side", "It wins", "Difference", *(HIGHLIGHTS[each] for each in TACTICS)
    for label, side, results in each_variant(summaries):
        seen = (f"{results.battles_with[each] / results.battles:.0%}" for each in TACTICS)
        yield label, side, *wins_of(side, results), *seen


def rule_sets(summaries):
    yield "Rule set", "What it does"
    for summary in summaries:
        yield summary.rule_set, answer(summary)


TABLES = {
    "rule-sets": rule_sets,
    "tactics": tactics,
    "wins": wins,
    "standing": standing,
    "weapons": weapons,
    "break-even": break_even,
    "falls": falls,
}


def printed_by(words, size):
    print(shlex.join(words), file=sys.stderr)
    command = [sys.executable, *words[1:], "--size", size]
    done = subprocess.run(command, cwd=HERE, stdout=subprocess.PIPE, check=True, encoding="utf-8")
    return done.stdout.strip()


def main(size="1", word=""):
    def refreshed(block):
        kind, commands = block.groups()
        if word not in commands:
            return block[0]
        if kind == "script":
            table = "\n\n".join(printed_by(words, size) for words in commands_in(commands))
        else:
            summaries = [run(tuple(words), float(size)) for words in commands_in(commands)]
            table = markdown(TABLES[kind](summaries))
        print(table, end="\n\n", flush=True)
        return f"<!-- {kind} -->\n```sh\n{commands}```\n\n{table}\n\n<!-- end -->"

    page = BLOCK.sub(refreshed, PAGE.read_text(encoding="utf-8"))
    if float(size) == 1:
        PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
