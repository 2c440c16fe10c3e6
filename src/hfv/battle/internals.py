"""What hfv's own upper layers may know of a `Battle` or a `View`. None of it is public API.

Whatever is handed out here is the battle's own, secrets included: copy it before changing it.
"""

from hfv.battle.battle import Battle, Bot
from hfv.battle.choices import Choices
from hfv.battle.saves import Entry
from hfv.battle.scenario import Scenario
from hfv.battle.view import View
from hfv.board.board import Board
from hfv.model.events import Event
from hfv.model.orders import Order
from hfv.model.state import State
from hfv.model.unit import Unit


def state_of(battle: Battle) -> State:
    return battle._field.state


def board_of(battle: Battle) -> Board:
    return battle._field.board


def choices_of(battle: Battle) -> Choices | None:
    """Of the unit that needs an order, if one does."""
    return battle._choices


def entries_of(battle: Battle) -> list[Entry]:
    """What a save would hold of each order."""
    return battle._entries


class Insider:
    """A bot of our own, which needs no `View` made for it."""

    def order_for(self, choices: Choices) -> Order:
        raise NotImplementedError


def play_out(
    battle: Battle, bots: dict[str, Bot]
) -> tuple[list[tuple[Unit, Order]], list[list[Event]]]:
    """`Battle.play` at its quickest, for a battle with no record and a bot for every side.

    Returns each order with its unit; and the raw events before the first, then those of each.
    """
    assert not battle._record
    field, surface, choices = battle._field, battle._surface, battle._choices
    given: list[tuple[Unit, Order]] = []
    events = [field.ump.events]
    while choices is not None:
        unit = choices.unit
        bot = bots[unit.side]
        if isinstance(bot, Insider):
            order = bot.order_for(choices)
        else:
            order = bot.choose(View(field, choices, unit.side))
        if choices.refusal(order):
            battle._choices = choices
            battle.apply(order)  # which raises, and says why
        choices = surface.play(order)
        given.append((unit, order))
        events.append(field.ump.events)
    battle._choices = None
    field.state.dice_rolled = battle._dice.rolled
    return given, events


def resume(
    scenario: Scenario, seed: int, state: State, entries: list[Entry] | None = None
) -> Battle:
    """A battle that plays on from a copy of the state. `entries` are those that led to it."""
    return Battle._rebuilt(scenario, seed, entries or [], state.copy(), True)


def own_choices(view: View) -> Choices | None:
    """Of the unit that needs an order, if it is on the view's side."""
    choices = view._choices
    return choices if choices is not None and choices.unit.side == view.side else None
