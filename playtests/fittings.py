"""Is each of an HFV's fittings worth taking in some design, and none in every design?

    python playtests/fittings.py [ITEM...] [--designs NAME...] [--with RULE-SET]

Each design fights a rating's battles as it is, and again on the same seeds with one item added. If
the item does not fit, it gives up the cheapest weapon that makes room. A cell is the change in
worth, in thousands of dollars, with its 95% margin. It is bold if the design's worth for each
dollar of its price rises, and starred if luck could not explain that.
"""

import argparse
from math import exp, log, sqrt
from statistics import fmean, stdev

from markdown_table import markdown
from msgspec.structs import replace
from worths import rated

from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import stock_design
from hfv.catalogue.rulebook import load_rulebook
from hfv.model.design import ExtraArmour
from hfv.playtest.workers import all_cores, local_workers
from hfv.rating.bouts import fight_bouts, pack
from hfv.rating.curve import fit

BATTLES = 1500
SEED = 2
SYSTEMS = (
    *("gyro-stabiliser", "fire-computer", "leg-guards", "righting-jacks", "piston-fist"),
    *("passenger-cage", "ejector-seat"),
)
ITEMS = {id: {"systems": (id,)} for id in SYSTEMS} | {
    f"{material}-{zone}": {f"{material}_armour": ExtraArmour(**{zone: 2})}
    for material, zones in (("steel", ("body", "arms", "legs")), ("plastic", ("body",)))
    for zone in zones
}
# A brawler with a poor pilot, an all-rounder, an ace, and one with no payload to spare.
HOSTS = {"cadet": 2, "picket": 3, "prizefighter": 5, "bombard": 3}  # with their skills


def without(design, gone):
    kept = (each for each in design.weapons if each is not gone)
    unlinked = (replace(each, link="") if each.link == gone.link else each for each in kept)
    return replace(design, weapons=tuple(unlinked))


def fitted(design, item, book):
    """None if it cannot be done."""
    design = replace(design, **ITEMS[item])
    guns = sorted(design.weapons, key=lambda each: book.weapons[each.weapon].cost)
    ways = [design, *(without(design, gun) for gun in guns)]
    return next((each for each in ways if check_design(each, book).valid), None)


def column(host, items, book, workers, size):
    aim = log(rated(host, book, workers, size / 4).worth)
    numbers = range(max(20, round(BATTLES * size)))

    def start(design):
        submit = workers.executor.submit
        return design and submit(fight_bouts, pack(design, book), SEED, numbers, aim)

    designs = [fitted(host, item, book) for item in items]
    first, *jobs = map(start, [host, *designs])
    before = first.result()
    curve = fit([(bout.match.stake(), bout.score) for bout in before], aim)
    chances = [curve.chance_at(bout.match.stake()) for bout in before]
    # The share of wins that is gained for each unit in the log of its worth.
    steepness = curve.slope * fmean(each * (1 - each) for each in chances)
    worth, price = exp(curve.even), check_design(host, book).cost
    yield f"{host.name}, skill {host.skill}"
    for design, job in zip(designs, jobs, strict=True):
        if not design:
            yield "does not fit"
            continue
        changes = [now.score - was.score for now, was in zip(job.result(), before, strict=True)]
        gain, margin = fmean(changes) / steepness, 1.96 * stdev(changes) / sqrt(len(changes))
        margin /= steepness
        needed = log(check_design(design, book).cost / price)
        cell = f"{worth * (exp(gain) - 1) / 1000:+z.0f} ±{worth * exp(gain) * margin / 1000:.0f}"
        if gain > needed:
            cell = f"**{cell}**" + " ★" * (gain - margin > needed)
        yield cell + " (a gun less)" * (len(design.weapons) < len(host.weapons))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("items", nargs="*", default=[*ITEMS], help=", ".join(ITEMS))
    parser.add_argument("--designs", nargs="+", choices=HOSTS, default=[*HOSTS])
    parser.add_argument("--with", dest="rule_set")
    parser.add_argument("--size", type=float, default=1, help="a share of the battles")
    asked = parser.parse_args()
    book = load_rulebook(asked.rule_set)
    bare = stock_design("standard-hfv", book)
    costs = (check_design(fitted(bare, item, book), book).cost for item in asked.items)
    columns = [
        ["Item", *(f"`{item}`" for item in asked.items)],
        ["Price", *(f"{(cost - check_design(bare, book).cost) / 1000:g}" for cost in costs)],
    ]
    with local_workers(all_cores()) as workers:
        for name in asked.designs:
            host = replace(stock_design(name, book), skill=HOSTS[name])
            columns.append([*column(host, asked.items, book, workers, asked.size)])
    print(markdown(zip(*columns, strict=True)))


if __name__ == "__main__":
    main()
