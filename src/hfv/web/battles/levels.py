"""The bots that the pages offer as opponents. The API takes any bot's name."""

from hfv.bots.roster import BOTS

LEVELS = {"beginner": "Easy", "standard": "Normal", "expert": "Hard"}


def levels() -> dict[str, str]:
    return {bot: name for bot, name in LEVELS.items() if bot in BOTS}
