"""Where on its target a hit lands."""

from functools import cache

from hfv.model.equipment import Side
from hfv.model.tables import Table, odd_even, table
from hfv.model.unit import Location, Unit
from hfv.rules.umpire import Umpire

WHICH_LEG = odd_even("hit-location", "Which leg", "left-leg", "right-leg")
CRASH_FACING = table("crash", "Facing", {2: "roof", 3: "left", 4: "right", 6: "front"})
OBLIQUE = {
    f"{end}-{side}": odd_even("target-facing", "Facing", side, end)
    for end in ("front", "rear")
    for side in ("left", "right")
}
# A car or bike is hit on one of these. A corner is settled by a die for each critical.
FACINGS = ("front", "rear", "left", "right", "side", "roof", "floor", *OBLIQUE)


@cache
def location_table(locations: tuple[Location, ...]) -> Table:
    return table("hit-location", "Hit location", dict(enumerate(locations, 1)))


def locate(ump: Umpire, hfv: Unit, where: str) -> str:
    """Turn "anywhere" or "legs" into one of an HFV's five locations."""
    if where == "anywhere":
        return ump.roll(location_table(ump.numbers.hit_location), hfv)
    if where == "legs":
        return ump.roll(WHICH_LEG, hfv)
    return where


def facing_struck(ump: Umpire, unit: Unit, where: str) -> str:
    """Settle a corner, or the tumble of a crash, into one facing."""
    if where == "tumbling":
        where = ump.roll(CRASH_FACING, unit)
    elif where in OBLIQUE:
        where = ump.roll(OBLIQUE[where], unit)
    # A bike that is crashing or rolling has no near side, so its gun is rolled for.
    down = unit.kind == "bike" and unit.posture == "fallen"
    return "side" if down and where in ("left", "right") else where


@cache
def _side_table(rule: str) -> Table:
    return odd_even(rule, "Left or right", "left", "right")


def left_or_right(ump: Umpire, unit: Unit, rule: str) -> Side:
    return "left" if ump.roll(_side_table(rule), unit) == "left" else "right"


def side_of(name: str) -> Side:
    """The side of a mount or location such as left-arm."""
    return "left" if name.startswith("left") else "right"


def from_below(unit: Unit) -> str:
    return "legs" if unit.kind == "hfv" else "floor"
