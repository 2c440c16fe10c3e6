"""Tables of what designs are worth beside their prices, as `hfv design rate --seed 1` gives it.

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
from hfv.rating.forces import KIND_NAMES
from hfv.rating.run import RatingRun
from hfv.rating.verdict import rating_of

HEADER = "Design", "Price", "Worth", "Worth / price"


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


def beside_prices(ratings):
    yield *HEADER, "Good against", "Bad against"
    for name, rating in ratings.items():
        yield f"`{name}`", *figures(rating), those("good", rating), those("bad", rating)


def by_enemy(ratings, kinds):
    yield "Design", "Kind", "Skill", *(f"Against {name}" for name in KIND_NAMES.values())
    for name, rating in ratings.items():
        worths = {each.id: f"${each.worth:,}" for each in rating.worth_against}
        cells = (worths.get(kind, f"${rating.worth:,}\\*") for kind in KIND_NAMES)
        yield f"`{name}`", KIND_NAMES[kinds[name]], str(rating.skill), *cells


def beside_rule_set(ratings, others, book):
    yield *HEADER, f"Price under {rule_set_name(book)}", *HEADER[2:]
    for name, rating in ratings.items():
        yield f"`{name}`", *figures(rating), *figures(others[name])


def tables(names, rule_set, workers, size):
    stock, other = load_rulebook(), load_rulebook(rule_set)
    designs = {name: load_design(name, stock) for name in names or stock_design_names()}
    if not names:
        names = sorted(designs, key=lambda name: [*stock.chassis].index(designs[name].chassis))

    def under(book):
        return {name: rated(designs[name], book, workers, size) for name in names}

    ratings = under(stock)
    if rule_set:
        return [beside_rule_set(ratings, under(other), other)]
    kinds = {name: stock.chassis[design.chassis].kind for name, design in designs.items()}
    return [beside_prices(ratings), by_enemy(ratings, kinds)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("designs", nargs="*")
    parser.add_argument("--with", dest="rule_set")
    parser.add_argument("--size", type=float, default=1, help="a share of the battles")
    asked = parser.parse_args()
    with local_workers(all_cores()) as workers:
        found = tables(asked.designs, asked.rule_set, workers, asked.size)
    print("\n\n".join(map(markdown, found)))


if __name__ == "__main__":
    main()
