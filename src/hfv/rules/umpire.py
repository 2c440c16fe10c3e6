"""What every rule is handed: the dice, the rulebook, the time, and somewhere to report."""

from collections.abc import Callable
from typing import Any, Final, TypeVar, cast, get_args

from mypy_extensions import mypyc_attr

from hfv.catalogue.rulebook import Rulebook
from hfv.dice.scripted import DieNeeded
from hfv.dice.sources import Dice
from hfv.model.damage import Damage, DamageSource, Mark
from hfv.model.equipment import Armament, Cargo
from hfv.model.events import NO_CAUSE, NOBODY, Change, Enters, Event, Figure, Roll
from hfv.model.outcomes import outcome_on
from hfv.model.tables import Bonus, Table
from hfv.model.unit import Unit

T = TypeVar("T")
FIGURES: Final = frozenset(get_args(Figure))


@mypyc_attr(free_list_len=1)
class Cause:
    """Within its `with` block, one event is the cause of all that is reported after it."""

    def __init__(self, ump: "Umpire", place: int) -> None:
        self.ump = ump
        self.place = place
        self.outer = ump.cause

    def __enter__(self) -> None:
        self.ump.cause = self.place

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.ump.cause = self.outer


def own_modifiers(table: Table, unit: Unit) -> tuple[Bonus, ...]:
    """What its systems and its damage add to a roll. `Umpire.throw` adds these by itself."""
    modifiers = unit.design.modifiers
    # Odds must keep track of whatever is read, so damage is looked at only if it could count.
    if table.modifiable:
        modifiers += unit.modifiers
    if not modifiers:
        return ()
    return tuple([(each.by, each.label) for each in modifiers if each.table == table.id])


@mypyc_attr(allow_interpreted_subclasses=True)
class Umpire:
    def __init__(self, dice: Dice, book: Rulebook, turn: int = 1, phase: int = 1) -> None:
        self.dice = dice
        self.book = book
        self.tables = book.tables
        self.numbers = book.numbers
        self.options = book.options
        self.turn = turn
        self.phase = phase
        self.events: list[Event] = []
        self.cause = NO_CAUSE
        self._cause_of_chain = NO_CAUSE

    # Dice.

    def throw(self, table: Table, unit: Unit, *modifiers: Bonus) -> Roll:
        """Roll, for a rule that needs the face or the total."""
        return self._throw(table, unit, modifiers)

    def roll(self, table: Table, unit: Unit, *modifiers: Bonus) -> str:
        """Roll, for a rule that needs only the outcome. Odds can then group the faces."""
        return self._throw(table, unit, modifiers).outcome

    def _throw(self, table: Table, unit: Unit, modifiers: tuple[Bonus, ...]) -> Roll:
        if own := own_modifiers(table, unit):
            modifiers += own
        faces = self.faces(table, unit, modifiers)
        natural = 0
        for face in faces:
            natural += face
        total = natural
        for amount, _ in modifiers:
            total += amount
        roll = Roll(table, faces, modifiers, total, outcome_on(table, natural, total))
        self.report(unit, table.rule, roll)
        return roll

    def faces(self, table: Table, unit: Unit, modifiers: tuple[Bonus, ...]) -> tuple[int, ...]:
        """The dice of one roll. An umpire who asks a player for them overrides this."""
        faces: tuple[int, ...] = ()
        try:
            faces = (self.dice.d6(table.name),)
            while len(faces) < table.dice:
                faces += (self.dice.d6(table.name),)
        except DieNeeded as need:
            need.unit, need.rule, need.modifiers = unit.name, table.rule, modifiers
            need.dice, need.shown = table.dice, faces
            raise
        return faces

    # Events.

    def report(self, unit: Unit | None, rule: str, event: Event) -> None:
        event.turn = self.turn
        event.phase = self.phase
        event.rule = rule
        event.unit = NOBODY if unit is None else unit.id
        cause = self._cause_of_chain if self.cause == len(self.events) else self.cause
        if cause != NO_CAUSE:
            event.caused_by = cause
        self.events.append(event)

    def chain(self) -> Cause:
        """In a `with` block: the first event that is reported is the cause of the rest."""
        if self.cause != len(self.events):
            self._cause_of_chain = self.cause
        return Cause(self, len(self.events))

    def causing(self, unit: Unit, rule: str, event: Event) -> Cause:
        """In a `with` block: report an event, as the cause of what follows."""
        self.report(unit, rule, event)
        return Cause(self, len(self.events) - 1)

    def on_entering(self, kind: str) -> Cause:
        """In a `with` block: the event of meeting this kind of marker is the cause."""
        for place in range(len(self.events) - 1, -1, -1):
            event = self.events[place]
            if isinstance(event, Enters) and event.kind == kind:
                return Cause(self, place)
        return Cause(self, self.cause)

    # The record sheet.

    def set_speed(self, unit: Unit, rule: str, mph: int) -> None:
        if mph != unit.speed:
            self.report(unit, rule, Change("speed", unit.speed, mph))
            unit.speed = mph

    def mark(self, unit: Unit, rule: str, mark: Mark, source: DamageSource) -> None:
        """All lasting damage is entered here. Given a rule, a figure that changes is reported.

        It is entered even if it changes nothing now, since it may once other damage is repaired.
        """
        field = mark.field
        before = getattr(unit, field)
        after = mark.applied(before)
        setattr(unit, field, after)
        unit.damage += (Damage(source, mark),)
        if rule and after != before and field in FIGURES:
            self.report(unit, rule, Change(cast(Figure, field), before, cast(int, after)))

    def mark_critical(self, unit: Unit, source: DamageSource) -> None:
        unit.damage += (Damage(source),)

    def let_go(self, unit: Unit, thing: Armament | Cargo) -> None:
        unit.dropped += (thing,)

    # Three plain calls of a rule on one unit. Odds trace such a rule apart from its caller, and
    # merge equal states before and after it. Where they stand changes no chance, only the time.

    def once(self, rule: Callable[..., object], unit: Unit, *facts: Any) -> None:
        """For one unit's whole share of something, such as its side of a ram."""
        rule(self, unit, *facts)

    def step(self, rule: Callable[..., T], unit: Unit, *facts: Any) -> T:
        """For a small rule that reads fields which its caller need not. Its result must hash."""
        if len(facts) < 2:  # much quicker, once compiled
            return rule(self, unit, facts[0]) if facts else rule(self, unit)
        return rule(self, unit, *facts)

    def repeat(self, times: int, rule: Callable[..., object], unit: Unit, *facts: Any) -> None:
        for _ in range(times):
            rule(self, unit, *facts)
