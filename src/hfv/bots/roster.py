"""The bots by name."""

import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from pkgutil import resolve_name
from traceback import extract_tb

from hfv.battle.view import Bot, View
from hfv.bots.careful import CarefulBot
from hfv.bots.drill import DrillBot
from hfv.bots.expert import ExpertBot
from hfv.bots.habits import HABITS, with_habit
from hfv.bots.random import RandomBot
from hfv.bots.standard import StandardBot
from hfv.bots.style import BEGINNER
from hfv.catalogue.reading import look_up
from hfv.dice.sources import derive_seed
from hfv.errors import BadInput, IllegalOrder
from hfv.model.orders import Order

BOTS: dict[str, Callable[[int], Bot]] = {
    "random": RandomBot,
    "drill": lambda seed: DrillBot(),
    "beginner": lambda seed: StandardBot(BEGINNER),
    "standard": lambda seed: StandardBot(),
    "careful": lambda seed: CarefulBot(),
    "expert": ExpertBot,
    **{name: with_habit(name) for name in HABITS},
}


def make_bot(name: str = "standard", seed: int = 0) -> Bot:
    """`seed` is for the bot's own whims. It has nothing to do with the battle's dice."""
    return BOTS[look_up("bot", name, BOTS)](seed)


def bots_for(sides: Sequence[str], chosen: Mapping[str, str], seed: int) -> dict[str, Bot]:
    """A bot for every side, `standard` unless another is chosen.

    A name such as module:Class runs the user's own code, so it must never come from a request.
    """
    names = {look_up("side", side, sides): name for side, name in chosen.items()}
    bots = {}
    for side in sides:
        name = names.get(side, "standard")
        bots[side] = _UsersBot(name) if ":" in name else make_bot(name, derive_seed(seed, side))
    return bots


class _UsersBot:
    """Somebody's own bot, whose faults are reported as its own and not as ours."""

    def __init__(self, name: str) -> None:
        self._name = name
        if ".py:" in name:
            example = f"{Path(name.partition(':')[0]).stem}:{name.rpartition(':')[2]}"
            raise BadInput(
                f"{name}: name the module and not its file; in its folder, write {example}"
            )
        # A script's own folder is on the path, but a command's working folder is not.
        if "" not in sys.path:
            sys.path.append("")
        try:
            self._bot: Bot = resolve_name(name)()
        except Exception as error:
            raise BadInput(f"cannot make the bot {name}: {type(error).__name__}: {error}") from None
        if not callable(getattr(self._bot, "choose", None)):
            raise BadInput(
                f"the bot {name} needs a method choose(self, view) that returns an Order"
            )

    def choose(self, view: View) -> Order:
        try:
            order = self._bot.choose(view)
        except Exception as error:
            line = extract_tb(error.__traceback__)[-1]
            raise BadInput(
                f"the bot {self._name} raised {type(error).__name__}: {error} "
                f"({Path(line.filename).name}, line {line.lineno})"
            ) from error
        if why := view.why_not(order):
            raise IllegalOrder(f"the bot {self._name} gave an illegal order, {order!r}: {why}")
        return order
