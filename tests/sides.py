"""Small battles between any sides, for the goals. Ids run in the order given, and then terrain."""

from harness import do

from hfv import Battle
from hfv.battle.scenario import parse_scenario
from hfv.catalogue.rulebook import stock_rulebook

SAFE = {"kind": "crate", "name": "the safe", "at": [100, 70], "damage": 2}
YARD = {"name": "the yard", "at": [200, 200], "radius": 20}
# With the next move, each is off that edge.
BY_EDGES = {"north": (4, 0), "south": (396, 180), "west": (4, 270), "east": (396, 90)}


def parked(x, y, design="renegade", **keys):
    return {"design": design, "at": [x, y]} | {
        key.replace("_", "-"): value for key, value in keys.items()
    }


def leaving(edge, along=300, design="renegade", speed=10, **keys):
    across, heading = BY_EDGES[edge]
    x, y = (along, across) if edge in ("north", "south") else (across, along)
    return parked(x, y, design, heading=heading, speed=speed, **keys)


def gunner():
    """The first to act, with whatever is at (100, 70) in its fire corridor."""
    return parked(100, 100, "stock-basic", speed=20)


def side(name, *units, **keys):
    return {"name": name, "units": list(units), **keys}


def scenario_of(*sides, **plan):
    """On a paved table 400 cm square."""
    table = {"width": 400, "depth": 400, "ground": "pavement"}
    data = {"name": "Test", "table": table, "sides": list(sides), **plan}
    return parse_scenario(data, stock_rulebook(), "test")


def battle_of(*sides, deploy=False, **plan):
    return Battle(scenario_of(*sides, **plan), 1, deploy=deploy)


def idle(battle, turn=None):
    """Everyone passes, with no dice, until that turn begins or the battle ends."""
    while not battle.over and battle.turn != turn:
        do(battle, "pass")
    return battle


def wait_for(battle, name):
    while battle.side_to_act != name:
        do(battle, "pass")
    return battle


def ending(battle):
    """The winners, and the rule that says so."""
    return (battle.winners, battle.events[-1].rule) if battle.over else None


def score(battle, name):
    return next(each for each in battle.view().score if each.side == name)
