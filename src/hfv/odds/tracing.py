"""Watching a rule run, to learn the tree of dice and look-ups that decides what it does.

A rule is run on stand-ins for its units, which report each field the first time that it is read.
Any other state that agrees on those fields would take the same path, so the rule need not be run
again for it. A run stops at `Umpire.once`: the inner rule has a tree of its own.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache
from itertools import islice, product
from typing import Any, Final, TypeVar, cast

from hfv.dice.branching import FAIR
from hfv.dice.sources import Dice
from hfv.model.events import Event, Roll
from hfv.model.tables import Bonus, Table
from hfv.model.unit import Unit
from hfv.odds.focus import EVERYTHING
from hfv.odds.packing import NO_WRITE, Packing, Spread, Write
from hfv.odds.question import Effort, Question
from hfv.odds.trees import Call, Fan, Fork, InnerRule, Look
from hfv.rules.umpire import Umpire, own_modifiers

T = TypeVar("T")

_RUNNING_A_RULE: Final = 100  # steps


class StandIn:
    """Holds the fields of a unit that are known on this path, and asks for any other."""

    __slots__ = ("__dict__", "_codes", "_fixed", "_place", "_tracer", "_untouched")

    def __init__(self, tracer: "Tracer", place: int, start: dict[str, Any] | None = None) -> None:
        self._tracer = tracer
        self._place = place
        self._know_only(start)

    def _know_only(self, start: dict[str, Any] | None = None) -> None:
        """Every field as it starts, or else only those that are fixed."""
        self._untouched = start or self._tracer.packing_of(self._place).fixed
        self.__dict__ = self._untouched.copy()
        self._fixed = 0 if start else len(self._untouched)  # these come first, and are not kept
        self._codes: dict[str, int] = {}  # of the fields that were looked up

    def _changes(self) -> list[tuple[str, Any]]:
        was, fields = self._untouched.get, islice(self.__dict__.items(), self._fixed, None)
        return [(name, now) for name, now in fields if was(name, self) is not now]

    def __getattr__(self, name: str) -> Any:
        value, self._codes[name] = self._tracer.look(self._place, name)
        self.__dict__[name] = value
        return value


class _ReachedCall(Exception):
    pass


@lru_cache(maxsize=4096)
def _grouped(table: Table, modifier: int) -> tuple[list[int], list[tuple[Any, int, str]]]:
    """The ways to each outcome of a table; and for each, faces and a total that give it."""
    ways: Counter[str] = Counter()
    examples = {}
    for faces in product(range(1, 7), repeat=table.dice):
        total = sum(faces) + modifier
        outcome = table.outcome(sum(faces), total)
        ways[outcome] += 1
        examples[outcome] = faces, total, outcome
    return list(ways.values()), list(examples.values())


class Tracer(Umpire, Dice):
    """Follows a known trail through a rule, then maps all that the dice can do beyond it."""

    def __init__(self, question: Question[Any, Any], effort: Effort) -> None:
        super().__init__(self, question.book, question.turn, question.phase)
        self.packing_of = cache(
            lambda place: Packing(question.units[place], question.focus.get(place, EVERYTHING))
        )
        self.repeated: set[Callable[..., object]] = set()  # rules whose results nobody reads
        self._effort = effort
        self._inner_rules: dict[Hashable, InnerRule] = {}

    def close(self) -> None:
        """The trees lead back to each other. Left to the garbage collector, they would pile up
        and stall some later question.
        """
        for inner in self._inner_rules.values():
            inner.branches.clear()
        vars(self).clear()

    def grow(self, fork: Fork, branch: Any, examples: dict[int, Spread]) -> Fan:
        """Add a missing branch. Look-ups are answered from each unit's first example."""
        grown = fork.branches[branch] = Fan()
        self._run, self._examples = fork.run, examples
        self._untried = [(grown, [*fork.trail, branch])]
        while self._untried:
            self._effort.spend(_RUNNING_A_RULE)
            self._fan, self._trail = self._untried.pop()
            self._at, self._known = 1, len(self._trail)  # the first branch is the start's
            self._ways = self._out_of = 1
            self.events = []
            try:
                result, units = fork.run()
            except _ReachedCall:
                continue
            writes = tuple([(unit._place, self._write_of(unit)) for unit in units])
            self._fan.add_end((result, writes), self._ways, self._out_of)
        if len(grown.ends) == 1 and not grown.looks and not grown.calls:
            (end,) = grown.ends
            if all(write == NO_WRITE for _, write in end[1]):
                grown.only_returns = end
        return grown

    def _write_of(self, unit: StandIn) -> Write:
        return self.packing_of(unit._place).write(unit._changes(), unit._codes)

    def look(self, place: int, name: str) -> tuple[Any, int]:
        column = self.packing_of(place).columns[name]
        at, self._at = self._at, self._at + 1
        if at >= self._known:
            look = Look(self._run, tuple(self._trail), place, column)
            code = next(iter(self._examples[place])) & column.bits
            self._fan.looks.append(look)
            self._fan = look.branches[code] = Fan()
            self._trail.append(code)
        return column.values[self._trail[at]], self._trail[at]

    def _choose(self, ways: Sequence[int], out_of: int) -> int:
        if len(ways) == 1:
            return 0
        at, self._at = self._at, self._at + 1
        if at >= self._known:
            self._untried += [(self._fan, [*self._trail, other]) for other in range(1, len(ways))]
            self._trail.append(0)
        branch: int = self._trail[at]
        self._ways *= ways[branch]
        self._out_of *= out_of
        return branch

    def d6(self, reason: str) -> int:
        return self._choose(FAIR, 6) + 1

    def roll(self, table: Table, unit: Unit, *modifiers: Bonus) -> str:
        modifiers += own_modifiers(table, unit)
        modifier = 0
        for amount, _ in modifiers:
            modifier += amount
        ways, examples = _grouped(table, modifier)
        faces, total, outcome = examples[self._choose(ways, 6**table.dice)]
        self.report(unit, table.rule, Roll(table, faces, modifiers, total, outcome))
        return outcome

    def once(self, rule: Callable[..., T], unit: Unit, *facts: Any) -> T:
        stand_in = cast(StandIn, unit)
        packing = self.packing_of(stand_in._place)
        # Whoever counts events must see that something may have happened.
        self.report(unit, "", Event())
        if not packing.columns or rule in packing.focus.skips:
            return cast(T, None)
        if self._at >= self._known:
            inner, write = self._inner_rule(rule, stand_in._place, facts), self._write_of(stand_in)
            call = Call(self._run, tuple(self._trail), inner, write, self._ways, self._out_of)
            self._fan.calls.append(call)
            raise _ReachedCall
        stand_in._know_only()
        self._ways = self._out_of = 1
        self._at += 1
        return cast(T, self._trail[self._at - 1])

    def _inner_rule(
        self, rule: Callable[..., Any], place: int, facts: tuple[Any, ...]
    ) -> InnerRule:
        def run() -> tuple[Hashable, list[StandIn]]:
            unit = StandIn(self, place)
            return rule(self, unit, *facts), [unit]

        key = rule, place, facts
        if key not in self._inner_rules:
            self._inner_rules[key] = InnerRule(run, rule, place)
        return self._inner_rules[key]

    def repeat(self, times: int, rule: Callable[..., object], unit: Unit, *facts: Any) -> None:
        self.repeated.add(rule)
        for _ in range(times):
            self.once(rule, unit, *facts)
