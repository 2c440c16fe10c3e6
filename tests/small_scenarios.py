"""Scenarios whose results follow from their terms, and bots that do as they are told."""

from hfv import Order
from hfv.battle.scenario import parse_scenario
from hfv.catalogue.rulebook import stock_rulebook


def scenario(*sides, **terms):
    plan = {"name": "Small", "turn-limit": 2, "sides": list(sides)}
    plan |= {key.replace("_", "-"): value for key, value in terms.items()}
    return parse_scenario(plan, stock_rulebook(), "small")


def side(name, *units, **terms):
    return {"name": name, "units": list(units), **terms}


def at(x, y, design="standard-hfv", **more):
    """A bare chassis has no weapons."""
    return {"design": design, "at": [x, y], **more}


class Idle:
    def choose(self, view):
        return Order("pass")


class Concedes:
    def choose(self, view):
        return Order("concede")


class Crouches:
    def choose(self, view):
        return Order("pass" if view.why_not(Order("crouch")) else "crouch")


class Fires:
    """At every other order, if it can. It counts both."""

    orders = shots = 0

    def choose(self, view):
        Fires.orders += 1
        shots = [order for order in view.legal_orders() if order.action == "shoot"]
        if shots and Fires.orders % 2:
            Fires.shots += 1
            return shots[0]
        return Order("pass")


def played_by(**bots):
    return {side: f"small_scenarios:{bot}" for side, bot in bots.items()}
