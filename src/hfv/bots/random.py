"""A bot with no plan at all."""

from random import Random

from hfv.battle.view import View
from hfv.model.orders import Order


class RandomBot:
    """Picks an action, then one of its orders, so that a dozen turns do not crowd out one kick."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def choose(self, view: View) -> Order:
        orders = view.legal_orders()
        action = self._random.choice(sorted({order.action for order in orders}))
        return self._random.choice([order for order in orders if order.action == action])
