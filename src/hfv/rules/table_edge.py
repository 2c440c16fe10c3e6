"""What becomes of a unit that leaves the table."""

from hfv.model.goals import Goal
from hfv.model.state import SequenceState
from hfv.model.unit import Fate, Unit


def fate_beyond(unit: Unit, edge: str, goal: Goal, state: SequenceState) -> Fate:
    """`goal` is that of the unit's side."""
    if unit.out_of_fight or unit.wrecked or unit.no_driver:
        return "left-table"
    if unit.side in state.beaten or edge == goal.home:
        return "withdrew"
    if edge != goal.exit:
        return "left-table"
    if goal.to == "escort":
        return "escaped" if unit.id in goal.convoy else "withdrew"
    return "escaped" if goal.to == "escape" or unit.cargo else "left-table"
