"""Bots fighting to the end of a battle that keeps no record. It is apart, to be compiled."""

from hfv.battle.choices import Choices
from hfv.battle.surface import BoardSurface
from hfv.battle.view import Bot, View
from hfv.errors import IllegalOrder
from hfv.model.events import Event
from hfv.model.orders import Order
from hfv.model.unit import Unit

# Each order with its unit; and the raw events before the first, then those of each.
Played = tuple[list[tuple[Unit, Order]], list[list[Event]]]


class Insider:
    """A bot of our own, which needs no `View` made for it."""

    def order_for(self, choices: Choices) -> Order:
        raise NotImplementedError


def illegal_order(unit: Unit, order: object, why: str) -> IllegalOrder:
    return IllegalOrder(f"{unit.name} cannot {getattr(order, 'action', 'do that')}: {why}")


def play_to_the_end(surface: BoardSurface, choices: Choices | None, bots: dict[str, Bot]) -> Played:
    given: list[tuple[Unit, Order]] = []
    events = [surface.ump.events]
    while choices is not None:
        unit = choices.unit
        bot = bots[unit.side]
        if isinstance(bot, Insider):
            order = bot.order_for(choices)
        else:
            order = bot.choose(View(surface.field, choices, unit.side))
        if why := choices.refusal(order):
            raise illegal_order(unit, order, why)
        choices = surface.play(order)
        given.append((unit, order))
        events.append(surface.ump.events)
    return given, events
