"""The lessons' sparring partner. It does so little that a lesson can count on it."""

from hfv.battle.view import View
from hfv.model.orders import PASS, Order


class DrillBot:
    """Holds its course and speed, and fires whenever it has a shot."""

    def choose(self, view: View) -> Order:
        orders = view.legal_orders()
        shots = (order for order in orders if order.action == "shoot")
        return next(shots, PASS if PASS in orders else orders[0])
