"""Do forces of equal worth each win 35 to 65% of battles, in at least 8 pairings of 10?

    python benchmarks/equal_worth.py [--draw N] [--ratings FILE] [--by overall|price] [--one-map]

The pairings follow from the draw's number and the ratings, before any of their battles is fought:

- Any armed stock HFV, car or bike may be drawn, as `hfv design rate --seed 1` rates it.
- The pairings take each of KINDS in turn. A force is 1 to 8 units, each drawn from its kind.
  "Several" are 3 or more, and a mixed force has at least two of HFVs, cars and bikes.
- Both forces are drawn afresh until their worths are within 3%, and they have no design in common.
  A force's worth is its worth against the other, as rating/forces.py adds it up. `--by overall` is
  the plain sum of overall worths, and `--by price` that of prices.

They fight on ten maps that no rating uses, at the rating's goals, from either end. A draw is a win
for neither. The battles to the death are also judged by themselves. With `--one-map` each
pairing keeps to one of the ten, as players do.
"""

import argparse
import json
import time
from functools import partial
from pathlib import Path
from random import Random

from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import stock_design, stock_design_names
from hfv.catalogue.rulebook import stock_rulebook
from hfv.dice.sources import derive_seed
from hfv.playtest.workers import all_cores, local_workers
from hfv.rating.arena import GOALS, OURS, THEIRS, Arena, maps_from
from hfv.rating.forces import Worths, force_worth, main_kind
from hfv.rating.run import RatingRun
from hfv.rating.verdict import rating_of

KINDS = (
    ("hfv", "hfv"),
    ("hfv", "car"),
    ("one hfv", "several car"),
    ("hfv", "bike"),
    ("car", "car"),
    ("car", "bike"),
    ("one car", "several bike"),
    ("mixed", "hfv"),
    ("mixed", "car"),
    ("mixed", "mixed"),
)
MOST_UNITS = 8
WITHIN = 1.03
LEAST, MOST = 0.35, 0.65
TARGET = 0.8
BOOK = stock_rulebook()


def kind_of(name):
    return BOOK.chassis[stock_design(name, BOOK).chassis].kind


def candidates():
    def is_armed(name):
        return any(not BOOK.weapons[each.weapon].lays for each in stock_design(name, BOOK).weapons)

    kinds = {name: kind_of(name) for name in sorted(stock_design_names()) if is_armed(name)}
    return {name: kind for name, kind in kinds.items() if kind in ("hfv", "car", "bike")}


def rated(names, workers, path):
    """With a `path`, the ratings are kept there for the next draw."""
    known = json.loads(path.read_text()) if path and path.exists() else {}
    for name in names:
        if name not in known:
            started, run = time.perf_counter(), RatingRun(stock_design(name, BOOK), BOOK, 1)
            run.run(workers)
            rating = rating_of(run)
            known[name] = rating.worth, {each.id: each.worth for each in rating.worth_against}
            print(
                f"{name}: ${rating.worth:,}, in {time.perf_counter() - started:.1f} s", flush=True
            )
            if path:
                path.write_text(json.dumps(known, indent=1))
    return {name: Worths(kind_of(name), *known[name]) for name in names}


def against_each_other(worths, forces):
    ours, theirs = ([worths[name] for name in force] for force in forces)
    return force_worth(ours, main_kind(theirs)), force_worth(theirs, main_kind(ours))


def plain_sums(amounts, forces):
    return [sum(amounts[name] for name in force) for force in forces]


def measure_by(what, names, workers, path):
    """A function from two forces to their two totals."""
    if what == "price":
        prices = {name: check_design(stock_design(name, BOOK), BOOK).cost for name in names}
        return partial(plain_sums, prices)
    worths = rated(names, workers, path)
    if what == "overall":
        return partial(plain_sums, {name: each.overall for name, each in worths.items()})
    return partial(against_each_other, worths)


def any_force(wanted, kinds, dice):
    size, _, kind = wanted.rpartition(" ")
    least, most = {"one": (1, 1), "several": (3, MOST_UNITS), "": (1, MOST_UNITS)}[size]
    while True:
        count = dice.randint(least, most)
        sorts = dice.choices(("hfv", "car", "bike"), k=count) if kind == "mixed" else [kind] * count
        if kind != "mixed" or len(set(sorts)) > 1:
            return sorted(dice.choice([n for n in kinds if kinds[n] == sort]) for sort in sorts)


def pairings(count, kinds, measure, dice):
    for number in range(count):
        while True:
            forces = [any_force(each, kinds, dice) for each in KINDS[number % len(KINDS)]]
            low, high = sorted(measure(forces))
            if high <= WITHIN * low and not set(forces[0]) & set(forces[1]):
                yield forces
                break


def fight(forces, number, draw, battles, one_map):
    """The shares that each force won: of all the battles, and of those to the death."""
    maps = maps_from(range(1000 + 10 * draw, 1010 + 10 * draw))
    arena = Arena(BOOK, [maps[number // len(KINDS) % len(maps)]] if one_map else maps)
    ours, theirs = ([stock_design(name, BOOK) for name in force] for force in forces)
    ended = []
    for battle in range(battles):
        goal, seed = GOALS[battle % len(GOALS)], derive_seed(draw, f"{number} {battle}")
        ended.append((goal, arena.fight(ours, theirs, goal, seed).winner))
    to_the_death = [each for each in ended if each[0] == "eliminate"]
    return [
        [sum(winner == side for _, winner in some) / len(some) for side in (OURS, THEIRS)]
        for some in (ended, to_the_death)
    ]


def told(force):
    return ", ".join(f"{force.count(name)} {name}" for name in dict.fromkeys(force))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--draw", type=int, default=1)
    parser.add_argument("--pairings", type=int, default=400)
    parser.add_argument("--battles", type=int, default=400, help="of each pairing")
    parser.add_argument("--ratings", type=Path, help="a file to keep the ratings in")
    parser.add_argument(
        "--by", choices=("worth", "overall", "price"), default="worth", help="what is equal"
    )
    parser.add_argument("--one-map", action="store_true")
    parser.add_argument("--workers", type=int, default=all_cores())
    asked, kinds = parser.parse_args(), candidates()
    with local_workers(asked.workers) as workers:
        measure = measure_by(asked.by, kinds, workers, asked.ratings)
        drawn = list(pairings(asked.pairings, kinds, measure, Random(asked.draw)))
        jobs = [
            workers.executor.submit(fight, forces, number, asked.draw, asked.battles, asked.one_map)
            for number, forces in enumerate(drawn)
        ]
        print("\n|Force|Against|Wins|To the death|\n|-|-|-|-|")
        fair = []
        for forces, job in zip(drawn, jobs, strict=True):
            fair.append([all(LEAST <= each <= MOST for each in won) for won in job.result()])
            cells = (
                f"{ours:.0%} to {theirs:.0%}{'' if met else ' (missed)'}"
                for (ours, theirs), met in zip(job.result(), fair[-1], strict=True)
            )
            print(f"|{'|'.join([*map(told, forces), *cells])}|", flush=True)
    for at, which in enumerate(("At all goals", "To the death")):
        met = sum(each[at] for each in fair)
        verdict = "met" if met >= TARGET * len(fair) else "MISSED"
        print(f"\n{which}: {met} of {len(fair)} pairings are fair; 8 in 10 is {verdict}.")


if __name__ == "__main__":
    main()
