"""What worker processes do. They are handed a battle's opening and its present state."""

from time import monotonic

from hfv.autopilot.following import after_order, choices_known, next_order
from hfv.autopilot.plotting import Plot, plot, starting
from hfv.battle.battle import Battle
from hfv.battle.internals import resume, state_of
from hfv.bots.roster import make_bot
from hfv.dice.sources import derive_seed
from hfv.model.orders import Order
from hfv.model.plans import Following, PlanOfAction
from hfv.model.state import State
from hfv.storage.battles import Pending
from hfv.web.battles.match import PEOPLE, read_opening

LONGEST_RUN = 0.05  # seconds, after which those who watch are shown what the bots have done
MOST_IN_A_RUN = 12
STAND_IN = "standard"  # the bot that a person's unit is handed to


def warm_up() -> None:
    """Being called has imported the engine."""


def _choice(battle: Battle, name: str) -> Order:
    """The bot's whims depend on the moment alone, so a restart or an undo does not change them."""
    bot = make_bot(name, derive_seed(battle.seed, f"bot/{state_of(battle).activations}"))
    return bot.choose(battle.view(battle.side_to_act))


def choose(opening: bytes, state: State, name: str) -> Order:
    return _choice(resume(*read_opening(opening), state), name)


def run_of_orders(
    opening: bytes, state: State, players: dict[str, str], typed: bool, plans: dict[int, Following]
) -> list[Pending]:
    """The next few orders that bots and plans give. Storing and telling them together is cheap."""
    battle, orders, stop = resume(*read_opening(opening), state), [], monotonic() + LONGEST_RUN
    plans = dict(plans)
    while side := battle.side_to_act:
        planned = players[side] in PEOPLE
        order = _planned(battle, plans) if planned else _choice(battle, players[side])
        if order is None:
            break
        orders.append(Pending(order, planned=planned))
        if typed or len(orders) == MOST_IN_A_RUN or monotonic() > stop:
            break
        battle.apply(order)
    return orders


def _planned(battle: Battle, plans: dict[int, Following]) -> Order | None:
    """None if the player must be asked. The unit's plan is moved on."""
    state = state_of(battle)
    unit = state.agenda[-1].unit
    following = plans.pop(unit, None) if state.turn else None
    if following is None:
        return None
    if following.plan.bot:
        plans[unit] = following
        return _choice(battle, STAND_IN)
    choices = choices_known(battle.scenario, state)
    planned = next_order(choices, following)
    if planned.reasons:
        return None
    if after := after_order(choices, following, planned.order):
        plans[unit] = after
    return planned.order


def plot_of(opening: bytes, state: State, unit: int, plan: PlanOfAction) -> Plot:
    return plot(read_opening(opening)[0], state, unit, plan)


def start_plan(
    opening: bytes, state: State, unit: int, plan: PlanOfAction, acts: bool
) -> tuple[Following, Order | None]:
    """With its first order, if the unit `acts` now."""
    scenario = read_opening(opening)[0]
    following = starting(scenario, state, unit, plan)
    if not acts:
        return following, None
    if plan.bot:
        return following, choose(opening, state, STAND_IN)
    return following, next_order(choices_known(scenario, state), following).order
