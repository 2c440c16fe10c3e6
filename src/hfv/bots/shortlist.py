"""The dozen or so legal orders that are different enough to be worth thinking about."""

from typing import Final

from hfv.battle.choices import Choices
from hfv.battle.legal_orders import legal_orders
from hfv.bots.chances import chances_under
from hfv.model.orders import Order
from hfv.rules.moving.driving import sharpest_safe_turn, turns_as_on_pavement
from hfv.rules.shooting.close_combat import punch_damage

MOST_SHOTS: Final = 5
NEVER: Final = ("dummy", "lock-on", "switch-off", "put-down", "abandon", "dodge", "drift", "eject")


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
    if action == "punch" and choices.unit.design.systems:
        unit, numbers = choices.unit, choices.board.numbers
        return [max(orders, key=lambda order: punch_damage(unit, order.side or "left", numbers))]
    if action in ("accelerate", "brake", "stand-up"):
        return orders[-1:]
    return orders[:2] if action in ("u-turn", "kick", "lay") else orders[:1]


def _shots(choices: Choices, orders: list[Order]) -> list[Order]:
    """Nearest targets first. At an HFV, also for its body, a whole leg and any weak place."""
    units = choices.board.units
    plain = [order for order in orders if not order.aim and units[order.target or 0].side]
    picked = plain[:MOST_SHOTS]
    for shot in picked[:2]:
        aims = _aims(choices, shot)
        picked += [
            order
            for order in orders
            if (order.mount, order.target) == (shot.mount, shot.target) and order.aim in aims
        ]
    return picked


def _aims(choices: Choices, shot: Order) -> list[str]:
    target, chances = choices.board.units[shot.target or 0], chances_under(choices.field.ump.book)
    aims = ["body", "right-leg" if "left" in target.destroyed_legs else "left-leg"]
    if target.profile.legs and not chances.is_even(target):
        weapon = next(each.weapon for each in choices.unit.weapons if each.mount == shot.mount)
        aims += chances.by_place.weak_places(weapon, target, False)
    return aims
