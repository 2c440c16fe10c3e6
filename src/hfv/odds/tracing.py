"""Watching a rule run, to learn the tree of dice and look-ups that decides what it does.

A rule is run on stand-ins for its units, which report each field the first time that it is read.
Any other state that agrees on those fields would take the same path, so the rule need not be run
again for it. A run stops at `Umpire.once`: the inner rule has a tree of its own.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, TypeVar, cast

from hfv.catalogue.rulebook import Rulebook
from hfv.dice.branching import FAIR
from hfv.dice.sources import Dice
from hfv.model.events import Roll
from hfv.model.tables import Bonus, Table
from hfv.model.unit import Unit
from hfv.odds.packing import Column, Packing, Spread
from hfv.rules.umpire import Umpire

T = TypeVar("T")

# A rule, the place of its unit in the question's list, and its other arguments.
Call = tuple[Callable[..., Any], int, tuple[Any, ...]]


class Node:
    __slots__ = ("branches", "trail")

    def __init__(self, trail: Sequence[Any]) -> None:
        self.trail = tuple(trail)  # the branch taken at each node on the way here
        self.branches: dict[Any, Node] = {}


class Look(Node):
    """It branches by the value of one field of one unit."""

    __slots__ = ("column", "place")

    def __init__(self, trail: Sequence[Any], place: int, column: Column) -> None:
        Node.__init__(self, trail)
        self.place = place
        self.column = column


class Die(Node):
    __slots__ = ("width",)

    def __init__(self, trail: Sequence[Any], width: int) -> None:
        Node.__init__(self, trail)
        self.width = width


class Stop(Node):
    """The end of a run: a call to an inner rule, which branches by its result, or the return."""

    __slots__ = ("call", "out_of", "result", "ways", "writes")

    def __init__(self, tracer: "Tracer", call: Call | None, result: Hashable = None) -> None:
        Node.__init__(self, tracer.trail)
        self.ways, self.out_of = tracer.ways, tracer.out_of  # of the dice since the last stop
        self.call = call
        self.result = result
        self.writes: list[tuple[int, int, int]] = []  # place, bits to keep, bits to set


class StandIn:
    """Holds the fields of a unit that are known on this path, and asks for any other."""

    __slots__ = ("__dict__", "_looked_up", "_place", "_tracer")

    def __init__(self, tracer: "Tracer", place: int, known: dict[str, Any]) -> None:
        self._tracer = tracer
        self._place = place
        self._know_only(known)

    def _know_only(self, known: dict[str, Any]) -> None:
        self.__dict__ = known.copy()
        self._looked_up = known.copy()

    def _changes(self) -> list[tuple[str, Any]]:
        was = self._looked_up.get
        return [(name, now) for name, now in self.__dict__.items() if was(name, self) is not now]

    def __getattr__(self, name: str) -> Any:
        value = self._tracer.look(self._place, name)
        self.__dict__[name] = self._looked_up[name] = value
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
    """Follows a known trail through a rule, then adds the nodes beyond it up to the next stop."""

    def __init__(
        self, book: Rulebook, turn: int, phase: int, packing_of: Callable[[int], Packing]
    ) -> None:
        super().__init__(self, book, turn, phase)
        self._packing_of = packing_of
        self.trail: list[Any] = []
        self.ways = self.out_of = 1
        self.repeated: set[Callable[..., object]] = set()  # rules whose results nobody reads

    def extend(
        self,
        node: Node,
        branch: Any,
        examples: dict[int, Spread],
        run: Callable[[], tuple[Hashable, Sequence[StandIn]]],
    ) -> Node:
        """Grow a missing branch. `run` returns the rule's result and the units to write back.

        New look-ups are answered from the first state of each unit in `examples`.
        """
        self.trail = [*node.trail, branch]
        self._at, self._known = 1, len(self.trail)  # the first branch is the root's
        self._tip, self._examples = node, examples
        self.ways = self.out_of = 1
        self.events = []
        try:
            result, units = run()
            self._stop(Stop(self, None, result), units)
        except _ReachedCall:
            pass
        return node.branches[branch]

    def _stop(self, stop: Stop, units: Sequence[StandIn]) -> None:
        for unit in units:
            packing = self._packing_of(unit._place)
            stop.writes.append((unit._place, *packing.overwriting(unit._changes())))
        self._add(stop)

    def _add(self, node: Node) -> None:
        self._tip.branches[self.trail[-1]] = node
        self._tip = node

    def look(self, place: int, name: str) -> Any:
        column = self._packing_of(place).columns[name]
        at, self._at = self._at, self._at + 1
        if at >= self._known:
            self._add(Look(self.trail, place, column))
            self.trail.append(next(iter(self._examples[place])) & column.bits)
        return column.values[self.trail[at]]

    def _choose(self, ways: Sequence[int], out_of: int) -> int:
        if len(ways) == 1:
            return 0
        at, self._at = self._at, self._at + 1
        if at >= self._known:
            self._add(Die(self.trail, len(ways)))
            self.trail.append(0)
        branch: int = self.trail[at]
        self.ways *= ways[branch]
        self.out_of *= out_of
        return branch

    def d6(self, reason: str) -> int:
        return self._choose(FAIR, 6) + 1

    def roll(self, table: Table, unit: Unit, *modifiers: Bonus) -> str:
        modifier = 0
        for amount, _ in modifiers:
            modifier += amount
        ways, examples = _grouped(table, modifier)
        faces, total, outcome = examples[self._choose(ways, 6**table.dice)]
        self.events.append(
            Roll(
                self.turn, self.phase, unit.id, table.rule, table, faces, modifiers, total, outcome
            )
        )
        return outcome

    def once(self, rule: Callable[..., T], unit: Unit, *facts: Any) -> T:
        stand_in = cast(StandIn, unit)
        packing = self._packing_of(stand_in._place)
        # Whoever counts events must see that something may have happened.
        self.note(unit, "", "merged")
        if not packing.columns:
            return cast(T, None)
        if self._at >= self._known:
            self._stop(Stop(self, (rule, stand_in._place, facts)), [stand_in])
            raise _ReachedCall
        stand_in._know_only(packing.fixed)
        self.ways = self.out_of = 1
        self._at += 1
        return cast(T, self.trail[self._at - 1])

    def repeat(self, times: int, rule: Callable[..., object], unit: Unit, *facts: Any) -> None:
        self.repeated.add(rule)
        for _ in range(times):
            self.once(rule, unit, *facts)
