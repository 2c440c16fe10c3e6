"""What worker processes do. They are handed a battle's opening and its present state."""

from time import monotonic

from hfv.battle.battle import Battle
from hfv.battle.internals import resume, state_of
from hfv.bots.roster import make_bot
from hfv.dice.sources import derive_seed
from hfv.model.orders import Order
from hfv.model.state import State
from hfv.referee.preview import OrderOdds, order_odds
from hfv.web.battles.match import PEOPLE, read_opening

LONGEST_RUN = 0.05  # seconds, after which those who watch are shown what the bots have done
MOST_IN_A_RUN = 12


def warm_up() -> None:
    """Being called has imported the engine."""


def _choice(battle: Battle, name: str) -> Order:
    """The bot's whims depend on the moment alone, so a restart or an undo does not change them."""
    bot = make_bot(name, derive_seed(battle.seed, f"bot/{state_of(battle).activations}"))
    return bot.choose(battle.view(battle.side_to_act))


def choose(opening: bytes, state: State, name: str) -> Order:
    return _choice(resume(*read_opening(opening), state), name)


def run_of_orders(
    opening: bytes, state: State, players: dict[str, str], typed: bool
) -> list[Order]:
    """The bots' next few orders. Storing and telling them together costs far less than singly."""
    battle, orders, stop = resume(*read_opening(opening), state), [], monotonic() + LONGEST_RUN
    while (side := battle.side_to_act) and players[side] not in PEOPLE:
        orders.append(_choice(battle, players[side]))
        if typed or len(orders) == MOST_IN_A_RUN or monotonic() > stop:
            break
        battle.apply(orders[-1])
    return orders


def odds(opening: bytes, state: State, order: Order) -> OrderOdds:
    battle = resume(*read_opening(opening), state)
    return order_odds(battle.view(battle.side_to_act), order)
