"""Humanoid Fighting Vehicles for Dark Future: an unofficial fan work.

The names listed here are the public API; docs/api.md describes it. Everything else may change.
They load on first use, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hfv.battle.battle import Battle as Battle
    from hfv.battle.scenario import Scenario as Scenario
    from hfv.battle.scenario import load_scenario as load_scenario
    from hfv.battle.scenario import stock_scenarios as stock_scenarios
    from hfv.battle.view import Bot as Bot
    from hfv.battle.view import View as View
    from hfv.bots.roster import make_bot as make_bot
    from hfv.dice.scripted import DieNeeded as DieNeeded
    from hfv.errors import BadInput as BadInput
    from hfv.errors import HfvError as HfvError
    from hfv.errors import IllegalDesign as IllegalDesign
    from hfv.errors import IllegalOrder as IllegalOrder
    from hfv.model.orders import Order as Order
    from hfv.narration.log import LogEntry
    from hfv.referee.api import check_odds as check_odds
    from hfv.referee.api import odds_table as odds_table
    from hfv.referee.api import roll_check as roll_check
    from hfv.referee.preview import order_odds as order_odds

    Event = LogEntry

_HOMES = {
    "BadInput": "errors",
    "Battle": "battle.battle",
    "Bot": "battle.view",
    "DieNeeded": "dice.scripted",
    "Event": "narration.log",
    "HfvError": "errors",
    "IllegalDesign": "errors",
    "IllegalOrder": "errors",
    "Order": "model.orders",
    "Scenario": "battle.scenario",
    "View": "battle.view",
    "check_odds": "referee.api",
    "load_scenario": "battle.scenario",
    "make_bot": "bots.roster",
    "odds_table": "referee.api",
    "order_odds": "referee.preview",
    "roll_check": "referee.api",
    "stock_scenarios": "battle.scenario",
}
_INNER_NAMES = {"Event": "LogEntry"}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'hfv' has no attribute {name!r}")
    home = import_module(f"hfv.{_HOMES[name]}")
    value = globals()[name] = getattr(home, _INNER_NAMES.get(name, name))
    return value


def __dir__() -> list[str]:
    return __all__
