"""Measure the worths of the rating's pool, to paste into hfv/rating/pool.py.

    python playtests/pool.py [EFFORT [WORKERS]]

Each member is rated against the pool as it stands. The worths are then moved, again and again over
the same battles, until each member's rating is its own worth. Changing them changes every rating,
so do it only when the stock rules or the standard bot have changed.
"""

import sys
from math import exp, log

from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import stock_design
from hfv.catalogue.rulebook import stock_rulebook
from hfv.playtest.workers import all_cores, local_workers
from hfv.rating.curve import guess, near
from hfv.rating.pool import WORTHS
from hfv.rating.run import RatingRun

FIRST_SEED = 900_000  # far from any that a report uses
SWEEPS = 40


def main(effort="2", count=None):
    book, bouts = stock_rulebook(), {}
    designs = {name: stock_design(name, book) for name in WORTHS}
    with local_workers(int(count or all_cores())) as workers:
        for seed, (name, design) in enumerate(designs.items(), FIRST_SEED):
            run = RatingRun(design, book, seed, float(effort))
            run.run(workers)
            bouts[name] = run.bouts
            print(f"{name}: {len(run.bouts):,} battles", run.fault, file=sys.stderr)

    cars = [name for name, design in designs.items() if book.chassis[design.chassis].kind == "car"]
    price = sum(check_design(designs[name], book).cost for name in cars)
    worths = dict(WORTHS)
    for _ in range(SWEEPS):
        for name in worths:
            results = [(bout.match.stake(worths), bout.score) for bout in bouts[name]]
            worths[name] = exp(guess(near(results, log(worths[name]))))
        scale = price / sum(worths[name] for name in cars)
        worths = {name: worth * scale for name, worth in worths.items()}
    for name, worth in worths.items():
        print(f'    "{name}": {float(f"{worth:.3g}"):_.0f},')


if __name__ == "__main__":
    main(*sys.argv[1:])
