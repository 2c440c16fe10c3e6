"""What worker processes do. They are handed a battle's opening and its present state."""

from hfv.bots.roster import make_bot
from hfv.dice.sources import derive_seed
from hfv.model.orders import Order
from hfv.model.state import State
from hfv.referee.preview import OrderOdds, order_odds
from hfv.web.battles.match import read_opening, resume


def warm_up() -> None:
    """Being called has imported the engine."""


def choose(opening: bytes, state: State, name: str) -> Order:
    """The bot's whims depend on the moment alone, so a restart or an undo does not change them."""
    battle = resume(*read_opening(opening), state)
    bot = make_bot(name, derive_seed(battle.seed, f"bot/{state.activations}"))
    return bot.choose(battle.view(battle.side_to_act))


def odds(opening: bytes, state: State, order: Order) -> OrderOdds:
    battle = resume(*read_opening(opening), state)
    return order_odds(battle.view(battle.side_to_act), order)
