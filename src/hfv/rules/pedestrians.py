"""People on foot: how far they go, and what a hit does to them."""

from hfv.model.damage import HIGHEST_FIGURE, POINTS, Adjust, other
from hfv.model.events import Unconscious
from hfv.model.tables import Bonus
from hfv.model.unit import Unit
from hfv.rules.condition import remove
from hfv.rules.umpire import Umpire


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
    }[ump.roll(ump.tables["wound-roll"], pedestrian, *modifiers)]
    if not con:
        return
    _lose_con(ump, pedestrian, "con", con)
    if skill:
        ump.mark(pedestrian, "wound-roll", Adjust("skill", -skill), other("wound-roll"))
    if pedestrian.points < 0:
        remove(ump, pedestrian, "con", "killed")
    elif pedestrian.points == 0:
        ump.report(pedestrian, "con", Unconscious())


def _lose_con(ump: Umpire, pedestrian: Unit, rule: str, con: int) -> None:
    ump.mark(pedestrian, rule, Adjust("points", -con, floor=-HIGHEST_FIGURE), POINTS)


def kill(ump: Umpire, pedestrian: Unit, rule: str) -> None:
    if pedestrian.points >= 0:
        _lose_con(ump, pedestrian, rule, pedestrian.points + 1)
    remove(ump, pedestrian, rule, "killed")
