"""Where on its target a hit lands."""

from typing import Final

from hfv.model.equipment import Side
from hfv.model.tables import under_rule
from hfv.model.unit import Unit
from hfv.rules.umpire import Umpire

# Each is also the id of the table that settles it, for each critical, into one facing.
OBLIQUE: Final = ("front-left", "front-right", "rear-left", "rear-right")
# A car or bike is hit on one of these.
FACINGS: Final = ("front", "rear", "left", "right", "side", "roof", "floor", *OBLIQUE)


def locate(ump: Umpire, hfv: Unit, where: str) -> str:
    """Turn "anywhere" or "legs" into one of an HFV's locations."""
    if where == "anywhere":
        return ump.roll(ump.tables["hit-location"], hfv)
    if where == "legs":
        return ump.roll(ump.tables["which-leg"], hfv)
    return where


def facings_open(ump: Umpire, where: str) -> list[str]:
    """Those that a corner, or the tumble of a crash, may be settled into. None for any other."""
    if where == "tumbling":
        return ump.tables["crash-facing"].outcomes()
    return ump.tables[where].outcomes() if where in OBLIQUE else []


def facing_struck(ump: Umpire, unit: Unit, where: str) -> str:
    """Settle a corner, or the tumble of a crash, into one facing."""
    if where == "tumbling":
        where = ump.roll(ump.tables["crash-facing"], unit)
    elif where in OBLIQUE:
        where = ump.roll(ump.tables[where], unit)
    # A bike that is crashing or rolling has no near side, so its gun is rolled for.
    down = unit.profile.ridden and unit.posture == "fallen"
    return "side" if down and unit.profile.places[where].side else where


def left_or_right(ump: Umpire, unit: Unit, rule: str) -> Side:
    table = under_rule(ump.tables["left-or-right"], rule)
    return "left" if ump.roll(table, unit) == "left" else "right"
