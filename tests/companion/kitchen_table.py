"""Ways to set up a companion's battle and talk to it."""

from hfv.catalogue.reading import convert
from hfv.catalogue.rulebook import stock_rulebook
from hfv.companion.companion import Companion
from hfv.companion.muster import Muster


def at(design, speed=0, **more):
    return {"design": design, "speed": speed, **more}


def table(ours, theirs, ground="pavement", seed=1, book=None, **more):
    """Sides are A and B, and ids run in the order given."""
    sides = [{"name": "A", "units": ours}, {"name": "B", "units": theirs}]
    muster = convert({"ground": ground, "sides": sides, **more}, Muster, "test")
    return Companion.start(muster, book or stock_rulebook(), seed=seed)


def say(game, *answers):
    for answer in answers:
        game.say(str(answer))
    return game


def sheet(game, id):
    return game.state.units[id]


def choice(game, id):
    return next((each for each in game.prompt.choices if each.id == str(id)), None)


def odds(game):
    return [{each.outcome: each.chance for each in outlook.chances} for outlook in game.prompt.odds]


def last_step(game, kind):
    return [event.text for event in game.record.entries[-1].events if event.kind == kind]


def idle_until(game, id, turn, phase=1):
    """Everyone does nothing, and meets nothing, until this unit is to act."""
    while (game.prompt.unit, game.state.turn, game.state.phase) != (id, turn, phase):
        say(game, next(each for each in ("pass", "clear", "level") if choice(game, each)))
    return game
