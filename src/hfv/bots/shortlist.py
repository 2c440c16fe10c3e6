"""The dozen or so legal orders that are different enough to be worth thinking about."""

from typing import Final

from hfv.battle.choices import Choices
from hfv.battle.legal_orders import legal_orders
from hfv.model.orders import Order
from hfv.rules.moving.driving import sharpest_safe_turn, turns_as_on_pavement

MOST_SHOTS: Final = 5
NEVER: Final = ("dummy", "lock-on", "switch-off", "put-down", "abandon", "dodge", "drift")


def shortlist(choices: Choices) -> list[Order]:
    by_action: dict[str, list[Order]] = {}
    for order in legal_orders(choices):
        if order.action not in NEVER:
            by_action.setdefault(order.action, []).append(order)
    return [each for orders in by_action.values() for each in _pick(choices, orders)]


def _pick(choices: Choices, orders: list[Order]) -> list[Order]:
    """From the orders of one action."""
    action = orders[0].action
    if action == "shoot":
        return _shots(choices, orders)
    if action == "turn":
        paved = turns_as_on_pavement(choices.unit, choices.board.ground_under(choices.unit))
        safe = sharpest_safe_turn(choices.unit.speed, paved)
        sharpest = max(15, safe // 15 * 15)
        return [order for order in orders if abs(order.degrees) in (min(30, sharpest), sharpest)]
    if action == "move-off":
        fastest = [order for order in orders if order.mph == orders[-1].mph and not order.side]
        return [order for order in fastest if abs(order.degrees) in (0, 45, 90)]
    if action == "walk":
        far = max(order.cm for order in orders)
        runs = [order for order in orders if order.cm == far and not order.mount]
        firing = [order for order in orders if order.mount and not order.aim]
        return runs + firing[:4]
    if action in ("accelerate", "brake", "stand-up"):
        return orders[-1:]
    return orders[:2] if action in ("u-turn", "kick", "lay") else orders[:1]


def _shots(choices: Choices, orders: list[Order]) -> list[Order]:
    """Nearest targets first. At an HFV, also for the body and for a leg that is still whole."""
    units = choices.board.units
    plain = [order for order in orders if not order.aim and units[order.target or 0].side]
    picked = plain[:MOST_SHOTS]
    for shot in picked[:2]:
        leg = "right-leg" if "left" in units[shot.target or 0].destroyed_legs else "left-leg"
        picked += [
            order
            for order in orders
            if (order.mount, order.target) == (shot.mount, shot.target)
            and order.aim in ("body", leg)
        ]
    return picked
