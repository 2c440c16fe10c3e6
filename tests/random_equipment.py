"""Stock designs with equipment chosen at random, and a rule set that changes much."""

from functools import cache

from msgspec.structs import replace

from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import design_data, stock_design
from hfv.catalogue.outfitting import armour_for, rounds_for, systems_for
from hfv.catalogue.rulebook import stock_rulebook, with_house_rules

HEAD_AND_FLAMER = {
    "name": "Head and flamer",
    "numbers": {
        "falls-on": 6,
        "fall-check-dice": 2,
        "fall-hits": 2,
        "standing-speed-factor": 2,
        "step-over-height": 8,
        "hfv-counter-length": 10,
        "hfv-counter-width": 6,
        "soft-ground-handling-loss": 2,
        "pedestrian-through-dice": 2,
        "pedestrian-always-saves": 12,
        "overtaking-roll-turns": 2,
    },
    "locations": {"head": {"armour-by": -1}},
    "tables": {
        "hit-location": {
            "2-4": "left-leg",
            "5": "right-leg",
            "6-8": "body",
            "9": "left-arm",
            "10-11": "right-arm",
            "12": "head",
        },
        "hfv-head": {"2-8": "blinded", "9-11": "controls", "12": "pilot"},
    },
    "criticals": {
        "blinded": {"name": "Sensors blinded", "effects": [{"modify": "hit-roll", "by": -1}]}
    },
    "weapons": {
        "flamer": {
            "name": "flamer",
            "class": "light",
            "damage": 3,
            "accuracy": 2,
            "range": 8,
            "shots": 10,
            "weight": 50,
            "cost": 5000,
            "effects": [{"check": "fall"}],
        }
    },
}


@cache
def head_and_flamer():
    return with_house_rules(stock_rulebook(), HEAD_AND_FLAMER, "test")


def equipped(name, book, random):
    """The design's file, with as many of a few random additions as leave it legal."""
    design = stock_design(name, book)
    for addition in [_flamer, _system, _system, _system, _armour, _armour, _load]:
        changed = addition(design, book, random)
        if changed and check_design(changed, book).valid:
            design = changed
    return design_data(design)


def _system(design, book, random):
    fitting = [system.id for system, _ in systems_for(book.chassis[design.chassis], book)]
    return fitting and replace(design, systems=(*design.systems, random.choice(fitting)))


def _armour(design, book, random):
    zones = list(armour_for(book.chassis[design.chassis], book))
    key = random.choice(["steel_armour", "plastic_armour"])
    points = {random.choice(zones): random.randint(1, 2)} if zones else {}
    return replace(design, **{key: replace(getattr(design, key), **points)})


def _with_one_weapon(design, random, changes_for):
    if not design.weapons:
        return None
    chosen = random.choice(design.weapons)
    changed = replace(chosen, **changes_for(chosen))
    return replace(design, weapons=tuple(changed if e is chosen else e for e in design.weapons))


def _load(design, book, random):
    def load(fitting):
        rounds = ["", *(each.id for each in rounds_for(book.weapons[fitting.weapon], book))]
        return {"ammunition": random.choice(rounds), "double_load": random.random() < 0.3}

    return _with_one_weapon(design, random, load)


def _flamer(design, book, random):
    flamer = {"weapon": "flamer", "ammunition": "", "double_load": False}
    return "flamer" in book.weapons and _with_one_weapon(design, random, lambda _: flamer)
