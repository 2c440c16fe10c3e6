"""What every rule is handed: the dice, the rulebook, the time, and somewhere to report."""

from collections.abc import Callable
from typing import Any, TypeVar

from mypy_extensions import mypyc_attr

from hfv.catalogue.rulebook import Rulebook
from hfv.dice.sources import Dice, DieNeeded
from hfv.model.events import Change, Event, Figure, Note, Roll
from hfv.model.tables import Bonus, Table
from hfv.model.unit import Unit

T = TypeVar("T")


@mypyc_attr(allow_interpreted_subclasses=True)
class Umpire:
    def __init__(self, dice: Dice, book: Rulebook, turn: int = 1, phase: int = 1) -> None:
        self.dice = dice
        self.book = book
        self.numbers = book.numbers
        self.options = book.options
        self.turn = turn
        self.phase = phase
        self.events: list[Event] = []

    def throw(self, table: Table, unit: Unit, *modifiers: Bonus) -> Roll:
        """Roll, for a rule that needs the face or the total."""
        try:
            natural = self.dice.d6(table.name)
            faces: tuple[int, ...] = (natural,)
            while len(faces) < table.dice:
                faces += (self.dice.d6(table.name),)
                natural += faces[-1]
        except DieNeeded as need:
            need.unit, need.rule, need.modifiers = unit.name, table.rule, modifiers
            raise
        total = natural
        for amount, _ in modifiers:
            total += amount
        outcome = table.outcome(natural, total)
        roll = Roll(
            self.turn, self.phase, unit.id, table.rule, table, faces, modifiers, total, outcome
        )
        self.events.append(roll)
        return roll

    def roll(self, table: Table, unit: Unit, *modifiers: Bonus) -> str:
        """Roll, for a rule that needs only the outcome. Odds can then group the faces."""
        return self.throw(table, unit, *modifiers).outcome

    def note(self, unit: Unit, rule: str, what: str, **facts: Any) -> None:
        self.events.append(Note(self.turn, self.phase, unit.id, rule, what, facts))

    def change(self, unit: Unit, rule: str, figure: Figure, value: int) -> None:
        """Set a figure on the record sheet, and report it if it differs."""
        before = getattr(unit, figure)
        if value != before:
            setattr(unit, figure, value)
            self.events.append(Change(self.turn, self.phase, unit.id, rule, figure, before, value))

    # The two places at which odds may merge equal states. A rule passed to either must read
    # and change only `unit`, and its other arguments and its result must be hashable.

    def once(self, rule: Callable[..., T], unit: Unit, *facts: Any) -> T:
        return rule(self, unit, *facts)

    def repeat(self, times: int, rule: Callable[..., object], unit: Unit, *facts: Any) -> None:
        for _ in range(times):
            rule(self, unit, *facts)
