"""What every rule is handed: the dice, the rulebook, the time, and somewhere to report."""

from collections.abc import Callable
from typing import Any, TypeVar

from mypy_extensions import mypyc_attr

from hfv.catalogue.rulebook import Rulebook
from hfv.dice.sources import Dice, DieNeeded
from hfv.model.events import NO_CAUSE, NOBODY, Change, Event, Figure, Roll
from hfv.model.tables import Bonus, Table
from hfv.model.unit import Unit

T = TypeVar("T")


class Cause:
    """Within its `with` block, one event is the cause of all that is reported."""

    def __init__(self, ump: "Umpire", place: int) -> None:
        self.ump = ump
        self.place = place
        self.outer = ump.cause

    def __enter__(self) -> None:
        self.ump.cause = self.place

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.ump.cause = self.outer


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
        self.cause = NO_CAUSE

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
        roll = Roll(table, faces, modifiers, total, table.outcome(natural, total))
        self.report(unit, table.rule, roll)
        return roll

    def roll(self, table: Table, unit: Unit, *modifiers: Bonus) -> str:
        """Roll, for a rule that needs only the outcome. Odds can then group the faces."""
        return self.throw(table, unit, *modifiers).outcome

    def report(self, unit: Unit | None, rule: str, event: Event) -> None:
        event.turn, event.phase, event.rule = self.turn, self.phase, rule
        event.unit = NOBODY if unit is None else unit.id
        event.caused_by = self.cause
        self.events.append(event)

    def causing(self, unit: Unit, rule: str, event: Event) -> Cause:
        """Report an event, as the cause of what follows."""
        self.report(unit, rule, event)
        return self.following()

    def following(self) -> Cause:
        """The latest event, such as a roll, is the cause of what follows."""
        return Cause(self, len(self.events) - 1)

    def change(self, unit: Unit, rule: str, figure: Figure, value: int) -> None:
        """Set a figure on the record sheet, and report it if it differs."""
        before = getattr(unit, figure)
        if value != before:
            setattr(unit, figure, value)
            self.report(unit, rule, Change(figure, before, value))

    # The two places at which odds may merge equal states. A rule passed to either must read
    # and change only `unit`, and its other arguments and its result must be hashable.

    def once(self, rule: Callable[..., T], unit: Unit, *facts: Any) -> T:
        return rule(self, unit, *facts)

    def repeat(self, times: int, rule: Callable[..., object], unit: Unit, *facts: Any) -> None:
        for _ in range(times):
            rule(self, unit, *facts)
