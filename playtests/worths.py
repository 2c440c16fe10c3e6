"""A table of what designs are worth beside their prices, as `hfv design rate --seed 1` gives it.

python playtests/worths.py                         every stock design
python playtests/worths.py picket mine.toml        only these
python playtests/worths.py rifleman --with FILE    with that rule set and without
"""

import argparse

from markdown_table import markdown

from hfv.catalogue.designs import load_design, stock_design_names
from hfv.catalogue.house_changes import rule_set_name
from hfv.catalogue.rulebook import load_rulebook
from hfv.playtest.workers import all_cores, local_workers
from hfv.rating.run import RatingRun
from hfv.rating.verdict import rating_of


def rated(design, book, workers, size):
    run = RatingRun(design, book, 1, size)
    run.run(workers)
    if run.fault:
        raise SystemExit(run.fault)
    return rating_of(run)


def figures(rating):
    worth = f"${rating.worth:,} ({rating.low:,} to {rating.high:,})"
    return f"${rating.cost:,}", worth, f"{rating.worth / rating.cost:.2f}"


def those(verdict, rating):
    return ", ".join(each.name for each in rating.against if each.verdict == verdict)


def rows(names, rule_set, workers, size):
    stock, other = load_rulebook(), load_rulebook(rule_set)
    designs = {name: load_design(name, stock) for name in names or stock_design_names()}
    if not names:
        names = sorted(designs, key=lambda name: [*stock.chassis].index(designs[name].chassis))
    header = "Design", "Price", "Worth", "Worth / price"
    if rule_set:
        yield *header, f"Price under {rule_set_name(other)}", *header[2:]
    else:
        yield *header, "Good against", "Bad against"
    for name in names:
        rating = rated(designs[name], stock, workers, size)
        if rule_set:
            more = figures(rated(designs[name], other, workers, size))
        else:
            more = those("good", rating), those("bad", rating)
        yield f"`{name}`", *figures(rating), *more


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("designs", nargs="*")
    parser.add_argument("--with", dest="rule_set")
    parser.add_argument("--size", type=float, default=1, help="a share of the battles")
    asked = parser.parse_args()
    with local_workers(all_cores()) as workers:
        print(markdown(rows(asked.designs, asked.rule_set, workers, asked.size)))


if __name__ == "__main__":
    main()
