"""Short ways to drive one car about and to read what happened.

A Renegade has 18 points, armour 3, maximum 100, acceleration 20, braking 30 and handling 4.
With skill 3, its optimum control is 4 and its adverse control 3. Heading 0 takes y down.
"""

from harness import arena, place, seen, unit

from hfv.model.events import MeetsHazard
from hfv.model.orders import Order
from hfv.narration.log import LogEntry
from hfv.rules.shooting.weapons import refit

GUN = {"hood": "machine-gun-6mm"}


def car(speed=0, weapons=None, **figures):
    return unit("renegade", weapons, speed=speed, **figures)


def with_weapon(made, index=0, **state):
    """The unit, with one weapon already damaged, jammed, short of shots or the like."""
    refit(made, index, **state)
    return made


def road(speed, *others, design="renegade", weapons=None, figures=None, **plan):
    """Unit 0 at (100, 100) heading north, and its enemies.

    The last of those is parked far off. It is asked for an order in every phase 1, so an order
    of unit 0's in that phase uses no dice but its own.
    """
    ours = place(design, 100, 100, speed=speed, weapons=weapons, **(figures or {}))
    return arena([ours], [*others, place("renegade", 390, 390)], **plan)


def at(kind, x, y, **more):
    """A marker or a piece of terrain."""
    return {"kind": kind, "at": [x, y], **more}


def wall(x, y, **more):
    """24 cm from east to west, 1 cm thick and 4 ft high unless `more` says otherwise."""
    return at("wall", x, y, heading=90, **more)


def spot(battle, id=0):
    view = seen(battle, id)
    return view.x, view.y, view.heading


def refusal(battle, action, **fields):
    return battle.why_not(Order(action, **fields))


def limits(events):
    """The safety limit of each hazard roll, from a battle's events or an umpire's."""
    return [
        event.limit if isinstance(event, MeetsHazard) else event.facts["limit"]
        for event in events
        if isinstance(event, MeetsHazard)
        or (isinstance(event, LogEntry) and event.kind == "hazard")
    ]


def movers(events):
    return [event.unit_id for event in events if event.kind == "move"]
