"""The bots by name."""

from collections.abc import Callable, Mapping, Sequence

from hfv.battle.battle import Bot
from hfv.bots.random import RandomBot
from hfv.bots.standard import StandardBot
from hfv.catalogue.reading import look_up
from hfv.dice.sources import derive_seed

BOTS: dict[str, Callable[[int], Bot]] = {
    "random": RandomBot,
    "standard": lambda seed: StandardBot(),
}


def make_bot(name: str = "standard", seed: int = 0) -> Bot:
    """`seed` is for the bot's own whims. It has nothing to do with the battle's dice."""
    return BOTS[look_up("bot", name, BOTS)](seed)


def bots_for(sides: Sequence[str], chosen: Mapping[str, str], seed: int) -> dict[str, Bot]:
    """A bot for every side, `standard` unless another is chosen."""
    names = {look_up("side", side, sides): name for side, name in chosen.items()}
    return {side: make_bot(names.get(side, "standard"), derive_seed(seed, side)) for side in sides}
