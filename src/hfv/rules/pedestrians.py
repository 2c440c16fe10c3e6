"""People on foot: how far they go, and what a hit does to them."""

from hfv.model.events import Unconscious
from hfv.model.tables import Bonus, table
from hfv.model.unit import Unit
from hfv.rules.condition import remove
from hfv.rules.umpire import Umpire

WOUND_ROLL = table(
    "wound-roll",
    "Wound roll",
    {1: "unhurt", 3: "light-wound", 5: "serious-wound", 6: "grave-wound"},
)


def is_conscious(pedestrian: Unit) -> bool:
    return pedestrian.points > 0 and not pedestrian.gone


def walking_allowance(ump: Umpire, firing: bool) -> int:
    """In centimetres."""
    return ump.numbers.pedestrian_move_and_fire_cm if firing else ump.numbers.pedestrian_move_cm


def wound_roll(ump: Umpire, pedestrian: Unit, *modifiers: Bonus) -> None:
    con, skill = {
        "unhurt": (0, 0),
        "light-wound": (1, 1),
        "serious-wound": (2, ump.numbers.serious_wound_skill_loss),
        "grave-wound": (ump.numbers.grave_wound_con_loss, 0),
    }[ump.roll(WOUND_ROLL, pedestrian, *modifiers)]
    if not con:
        return
    ump.change(pedestrian, "con", "points", pedestrian.points - con)
    ump.change(pedestrian, "wound-roll", "skill", max(0, pedestrian.skill - skill))
    if pedestrian.points < 0:
        remove(ump, pedestrian, "con", "killed")
    elif pedestrian.points == 0:
        ump.report(pedestrian, "con", Unconscious())


def kill(ump: Umpire, pedestrian: Unit, rule: str) -> None:
    ump.change(pedestrian, rule, "points", min(pedestrian.points, -1))
    remove(ump, pedestrian, rule, "killed")
