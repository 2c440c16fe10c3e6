"""Rule sets and designs to print."""

import tomllib
from functools import cache

from hfv.catalogue import rule_set_format as limits
from hfv.catalogue.designs import parse_design
from hfv.catalogue.numbers import known_numbers
from hfv.catalogue.rulebook import stock_rulebook, with_house_rules

HEADS = """
name = "Heads Will Roll"
author = "Sam Ortega"
description = "Walkers are too sure of their feet."
options.performance-chart = "on"
numbers = { falls-on = 3, kick-damage = 6, shoulder-arc = 120 }
locations.head.armour-by = -2
mounts.chin = { location = "head", arc = 180 }
hard-points.hfv.left-leg = "medium"
armour.hfv-legs.steel-cost = 4000

[tables]
hfv-head = ["blinded", "blinded", "blinded", "blinded", "controls", "pilot"]
hfv-leg = ["weapon", "weapon", "leg-frozen", "hip", "hip", "leg-destroyed"]
hfv-arm = { "2-6" = "weapon", "7-11" = "arm-jam", "12" = "arm-locked" }

[tables.hit-location]
2-4 = "left-leg"
5 = "left-arm"
6-7 = "body"
8 = "right-arm"
9-11 = "right-leg"
12 = "head"

[criticals.blinded]
name = "Sensors blinded"
effects = [{ modify = "hit-roll", by = -1 }]

[chassis]
standard-hfv = { max-speed = 45, cost = 235000 }

[chassis.scout-hfv]
based-on = "light-hfv"
name = "Scout HFV"
cost = 170000
hard-points = { based-on = "hfv", chin = "medium" }

[weapons]
chain-gun = { cost = 20000, range = 20 }
flamer = { based-on = "machine-gun-6mm", damage = 2, range = 3, effects = [{ check = "fall" }] }

[rounds.glue]
name = "glue shells"
weapons.autocannon-15mm = { damage = 1, cost = 400 }
effects = [{ change = "speed", divide = 2 }]

[systems.spurs]
name = "spurs"
fits.hfv = { cost = 3000, weight = 20 }
effects = [{ change = "kick-damage", by = 2 }]
"""
EMBER = """
name = "Ember"
chassis = "scout-hfv"
systems = ["spurs"]
plastic-armour = { body = 2 }
weapons = [
    { mount = "chin", weapon = "flamer" },
    { mount = "left-arm", weapon = "autocannon-15mm", ammunition = "glue" },
]
"""


def rules(**data):
    return with_house_rules(stock_rulebook(), data, "house.toml")


@cache
def heads():
    return rules(**tomllib.loads(HEADS))


def ember():
    return parse_design(tomllib.loads(EMBER), heads(), "ember.toml")


def long_name(number):
    return f"{number} {'W' * 80}"[:80] if number % 2 else f"{number} {'<b>Ζεύς {nb} `x` ' * 5}"[:80]


def at_its_limits(count):
    """Every limit on one entry, and `count` entries of each kind."""
    some = range(count)
    places = [f"place-{n}-{'w' * 16}" for n in range(limits.MOST_LOCATIONS)]
    mounts = {
        f"mount-{n}": {"location": places[n % len(places)], "bonus": 6, "rear": "heavy"}
        for n in range(limits.MOST_MOUNTS)
    }
    effects = [{"change": "armour", "by": -1}, {"check": "fall"}, {"hazard": 30}] * 4
    column = [f"c{n % count}" for n in range(11)]
    huge = {"cost": 100_000_000}
    return rules(
        name=long_name(1),
        author=long_name(3),
        description=("word " * 300 + "W" * 500),
        options={"stand-roll": "add", "arm-jam": "this-turn", "fall-speed": "head-on"}
        | {"shunt-hits": "one", "performance-chart": "on"},
        numbers={
            key: each.most if each.most != each.stock else each.least
            for key, each in known_numbers().items()
            if key != "hit-location"
        },
        locations={place: {"armour-by": -1} for place in places},
        tables={f"hfv-{place}": column for place in places}
        | {"hit-location": [*places, "body", "left-arm", "right-arm", "left-leg", "right-leg"]}
        | {"hfv-body": ["innards", "c0"] * 5 + ["innards"], "hfv-innards": column},
        criticals={f"c{n}": {"name": long_name(n), "effects": effects} for n in some},
        mounts=mounts,
        chassis={
            f"giant-{n}": {"based-on": "heavy-hfv", "name": long_name(n + 1000), "damage": 999}
            | {"increments": list(range(90, 901, 90)), "payload": 100_000_000, **huge}
            | {"hard-points": {"based-on": "hfv"} | dict.fromkeys(mounts, "massive")}
            for n in some
        },
        weapons={
            f"gun-{n}": {
                "based-on": "chain-gun",
                "name": long_name(n + 2001),
                "effects": effects[:6],
            }
            | {"he": True, "armour-piercing": True, "shots": 99, **huge}
            for n in some
        },
        rounds={
            f"round-{n}": {"name": long_name(n + 3000), "effects": effects[:6]}
            | {"weapons": {f"gun-{m}": {"damage": 40, **huge} for m in some[:50]}}
            for n in some
        },
        systems={
            f"system-{n}": {"name": long_name(n + 4001)}
            | {"fits": {f"giant-{m}": {"weight": 9, **huge} for m in some[:50]}}
            | {"effects": [{"change": "kick-damage", "by": 1}] * 12}
            for n in some
        },
    )


def laden_giant(book):
    mounts = [mount for mount in book.hard_points["giant-0"] if mount != "both-hands"]
    gun = {"weapon": "gun-0", "ammunition": "round-0", "double-load": True}
    data = {"name": long_name(5), "description": "word " * 400, "chassis": "giant-0"}
    data |= {"systems": ["system-0"], "weapons": [gun | {"mount": mount} for mount in mounts]}
    return parse_design(data, book, "giant.toml")
