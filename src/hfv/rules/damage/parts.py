"""The parts that a critical can put out of use."""

from typing import Final

from hfv.model.damage import Include, SetTo
from hfv.model.effects import Part
from hfv.model.equipment import Side
from hfv.model.events import ArmLocked, GeneratorOut, HandBroken, LegDestroyed, VduOut
from hfv.model.facts import Strike
from hfv.model.unit import Unit
from hfv.rules.condition import disable_engine, lose_driver
from hfv.rules.damage.locations import left_or_right
from hfv.rules.hands import drop_from, held_by
from hfv.rules.umpire import Umpire

# The field of the record sheet that shows each to be gone.
FIELDS: Final[dict[Part, str]] = {
    "arm": "locked_arms",
    "hand": "broken_hands",
    "leg": "destroyed_legs",
    "engine": "engine_dead_since",
    "generator": "generator_dead",
    "vdu": "vdu_dead",
    "fuel-tank": "fuel_exploded",
    "axle": "axle_broken",
    "tyre": "tyre_destroyed",
    "driver": "no_driver",
}
LIMB_EVENTS: Final = {"arm": ArmLocked, "hand": HandBroken, "leg": LegDestroyed}
EVENTS: Final = {"generator": GeneratorOut, "vdu": VduOut}


def is_gone(unit: Unit, part: Part) -> bool:
    return bool(getattr(unit, FIELDS[part]))


def side_struck(ump: Umpire, unit: Unit, strike: Strike) -> Side:
    place = unit.profile.places.get(strike.source.where)
    return place.side if place and place.side else left_or_right(ump, unit, strike.rule)


def disable(ump: Umpire, unit: Unit, part: Part, strike: Strike) -> None:
    if part == "engine":
        disable_engine(ump, unit, strike.source)
    elif part == "driver":
        lose_driver(ump, unit, strike.source)
    elif part not in LIMB_EVENTS:
        ump.mark(unit, "", SetTo(FIELDS[part]), strike.source)
        if part in EVENTS:
            ump.report(unit, strike.rule, EVENTS[part]())
    elif unit.profile.legs:
        side = side_struck(ump, unit, strike)
        ump.mark(unit, "", Include(FIELDS[part], side), strike.source)
        ump.report(unit, strike.rule, LIMB_EVENTS[part](side))
        if part == "hand":
            drop_from(ump, unit, strike.rule, tuple(each.mount for each in held_by(unit, side)))
