"""The chance that a risky move ends in a fall or a wreck, by the time that its skid is over."""

from collections import Counter
from collections.abc import Callable
from copy import copy
from fractions import Fraction
from functools import partial
from typing import Any, Final

from msgspec.structs import astuple

from hfv.battle.internals import own_choices
from hfv.battle.view import View
from hfv.dice.branching import BranchingDice
from hfv.dice.scripted import ScriptedDice
from hfv.model.equipment import Side
from hfv.model.events import Crashes, Event, Falls, RollsOver
from hfv.model.facts import Hit
from hfv.model.orders import PASS, Order
from hfv.model.tables import Bonus, Table
from hfv.model.unit import Unit
from hfv.odds.question import Question
from hfv.referee.preview import order_question
from hfv.rules.moving.control import move_by_itself
from hfv.rules.moving.ground import Arrival
from hfv.rules.turn import start_phase
from hfv.rules.umpire import Umpire
from hfv.sequence.activation import AFTER_THE_MOVE

SPILLS: Final = (Falls, RollsOver, Crashes)


def spill_chance(view: View, order: Order) -> Fraction:
    """That an HFV or a bike falls, or a car rolls over, if the skid meets nothing.

    It is for a legal order that rams nothing, and leaves out any hit on the way, as from a mine.
    """
    # Of all that comes after the move, only ejecting changes how a skid goes.
    harmless = order.action in AFTER_THE_MOVE and order.action != "eject"
    question = order_question(view, PASS if harmless else order)
    choices = own_choices(view)
    assert choices
    actor = choices.unit.id
    known: dict[tuple[Any, ...], Fraction] = {}

    def give(ump: Umpire) -> Unit:
        units = [copy(unit) for unit in question.units]
        question.run(ump, units)
        return units[actor]

    def chance_after(move: Callable[[Umpire], Unit]) -> Fraction:
        dice = BranchingDice()

        def run() -> Fraction:
            try:
                return chance_for(move(_Unscathed(dice, question, actor)))
            except _Spilt:
                return Fraction(1)

        paths = dice.explore(run)
        return sum((each * ways / out_of for each, ways, out_of in paths if each), Fraction())

    def chance_for(unit: Unit) -> Fraction:
        if not unit.out_of_control or not unit.speed:
            return Fraction()
        start_phase(unit, 1)
        unit.spun = 0  # which way it faces would only multiply the cases
        key = astuple(unit)
        if key not in known:
            known[key] = Fraction()  # in case house rules allow a skid that never slows
            known[key] = chance_after(partial(_skid_on, unit))
        return known[key]

    return chance_after(give)


def _skid_on(before: Unit, ump: Umpire) -> Unit:
    unit = copy(before)
    move_by_itself(ump, unit, _EmptyGround())
    return unit


class _Spilt(Exception):
    pass


class _Unscathed(Umpire):
    """Deals no hits, stops at a spill, and takes faces with the same outcome together."""

    def __init__(self, dice: BranchingDice, question: Question[Any, Any], actor: int) -> None:
        super().__init__(dice, question.book, question.turn, question.phase)
        self._branches, self._actor = dice, actor

    def report(self, unit: Unit | None, rule: str, event: Event) -> None:
        if isinstance(event, SPILLS) and unit and unit.id == self._actor:
            raise _Spilt
        super().report(unit, rule, event)

    def roll(self, table: Table, unit: Unit, *modifiers: Bonus) -> str:
        if table.dice > 1:
            return super().roll(table, unit, *modifiers)
        every_face = Umpire(ScriptedDice(range(1, 7)), self.book)
        outcomes = Counter(every_face.roll(table, unit, *modifiers) for _ in range(6))
        return list(outcomes)[self._branches.choose(list(outcomes.values()), 6)]

    def repeat(self, times: int, rule: Callable[..., object], unit: Unit, *facts: Any) -> None:
        if not facts or not isinstance(facts[0], Hit):
            super().repeat(times, rule, unit, *facts)


class _EmptyGround:
    def advance(self) -> Arrival:
        return "clear"

    def shift(self, side: Side) -> bool:
        return True

    def rotate(self, degrees: int) -> bool:
        return True

    def underfoot(self) -> list[str]:
        return []

    def train(self) -> None:
        """It enters no railroad."""
