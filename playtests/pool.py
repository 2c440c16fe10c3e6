"""Measure the worths of the rating's pool, to paste into hfv/rating/pool.py.

    python playtests/pool.py [EFFORT [WORKERS]]

Each member is rated against the pool as it stands. The worths are then moved, again and again over
the same battles, until each member's rating is its own worth. Changing them changes every rating,
so do it only when the stock rules or the standard bot have changed.
"""

import sys
from itertools import combinations_with_replacement
from math import exp, log
from statistics import geometric_mean

from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import stock_design
from hfv.catalogue.rulebook import stock_rulebook
from hfv.playtest.workers import all_cores, local_workers
from hfv.rating.curve import WINDOW, guess, near
from hfv.rating.forces import KIND_NAMES, Worths
from hfv.rating.match_ups import match_ups
from hfv.rating.pool import WORTHS, pool_worths
from hfv.rating.run import RatingRun

FIRST_SEED = 900_000  # far from any that a report uses
SWEEPS = 40
SWEEPS_BY_KIND = 12


def overall_worths(bouts, prices):
    """`prices` are those of the cars."""
    worths = dict(WORTHS)
    for _ in range(SWEEPS):
        for name in worths:
            results = [(bout.match.stake(worths), bout.score) for bout in bouts[name]]
            worths[name] = exp(guess(near(results, log(worths[name]))))
        scale = sum(prices.values()) / sum(worths[name] for name in prices)
        worths = {name: worth * scale for name, worth in worths.items()}
    return worths


def worths_by_kind(bouts, overall):
    pool = {name: Worths(unit.kind, overall[name], {}) for name, unit in pool_worths().items()}
    for _ in range(SWEEPS_BY_KIND):
        for name, unit in pool.items():
            even = log(unit.overall)
            close = [each for each in bouts[name] if abs(each.match.stake(overall) - even) < WINDOW]
            for kind, (curve, _) in match_ups(close, unit.kind, even, pool).items():
                unit.against[kind] = exp(curve.even)
        keep_to_the_dollar(pool.values())
    return pool


def keep_to_the_dollar(pool):
    """Battles fix only how two kinds compare, so their worths against each other could drift."""
    for kinds in combinations_with_replacement(KIND_NAMES, 2):
        sides = [
            ([unit for unit in pool if unit.kind == ours and theirs in unit.against], theirs)
            for ours, theirs in {kinds, kinds[::-1]}
        ]
        gains = [
            geometric_mean(unit.against[enemy] / unit.overall for unit in units)
            for units, enemy in sides
            if units
        ]
        for units, enemy in sides:
            for unit in units:
                unit.against[enemy] /= geometric_mean(gains)


def typed(worth):
    return f"{float(f'{worth:.3g}'):_.0f}"


def main(effort="2", count=None):
    book, bouts = stock_rulebook(), {}
    designs = {name: stock_design(name, book) for name in WORTHS}
    with local_workers(int(count or all_cores())) as workers:
        for seed, (name, design) in enumerate(designs.items(), FIRST_SEED):
            run = RatingRun(design, book, seed, float(effort))
            run.run(workers)
            bouts[name] = run.bouts
            print(f"{name}: {len(run.bouts):,} battles", run.fault, file=sys.stderr)

    cars = [name for name, unit in pool_worths().items() if unit.kind == "car"]
    overall = overall_worths(bouts, {name: check_design(designs[name], book).cost for name in cars})
    print("WORTHS")
    for name, worth in overall.items():
        print(f'    "{name}": {typed(worth)},')
    print("AGAINST")
    for name, unit in worths_by_kind(bouts, overall).items():
        worths = (typed(unit.against.get(kind, unit.overall)) for kind in KIND_NAMES)
        print(f'    "{name}": ({", ".join(worths)}),')


if __name__ == "__main__":
    main(*sys.argv[1:])
