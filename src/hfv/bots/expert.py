"""A bot that tries out its likeliest orders in imagined futures, and gives the best."""

from random import Random
from typing import Final

from hfv.battle.choices import Choices
from hfv.battle.internals import own_choices
from hfv.battle.view import View
from hfv.bots.lookahead import Lookahead
from hfv.bots.shortlist import shortlist
from hfv.bots.standard import standard_order
from hfv.model.orders import Order

POSITIONS: Final = 1500  # the budget for one choice. It is not time, so that a seed repeats.
DEPTH: Final = 12  # orders in a future, which then runs to the end of that turn
MARGIN: Final = 0.01  # by which an order must beat the standard bot's


class ExpertBot:
    def __init__(self, seed: int) -> None:
        self._seed = seed

    def choose(self, view: View) -> Order:
        choices = own_choices(view)
        assert choices, "it is not this side's turn to act"
        if choices.deploying or choices.only_eject:
            return standard_order(choices)
        random = Random(f"{self._seed}/{view.turn}/{view.phase}/{choices.unit.id}")
        return _best(choices, Lookahead(choices, random, DEPTH))


def _best(choices: Choices, ahead: Lookahead) -> Order:
    """Round by round, the worse half drop out, and those left are given more futures."""
    usual = standard_order(choices)
    totals = dict.fromkeys([usual, *shortlist(choices)], 0.0)
    futures = 0
    while len(totals) > 1 and ahead.positions < POSITIONS:
        for order in totals:
            totals[order] += ahead.worth(order, futures) + (MARGIN if order == usual else 0)
        futures += 1
        if futures % 3 == 0:
            ranked = sorted(totals, key=totals.__getitem__, reverse=True)
            kept = {usual, *ranked[: max(2, len(ranked) // 2)]}
            totals = {order: total for order, total in totals.items() if order in kept}
    return max(totals, key=totals.__getitem__)
