"""What to do when a rule looks at a field that has been forgotten.

The rest of the rule is followed for every value that the field can have, and for every fall of
the dice. If all those paths leave the same in the fields that are remembered, then the look did
not matter. That is how a car's hazard rolls, or a hit on a gun that cannot explode, drop out.
"""

from collections.abc import Hashable, Iterable
from typing import Any, Final, NamedTuple

from hfv.odds.columns import Column
from hfv.odds.memory import Memory
from hfv.odds.question import Effort
from hfv.odds.states import Write
from hfv.odds.tracing import Tracer
from hfv.odds.trees import Call, Fan, Fork, InnerRule, Look

_REACHING_A_FAN: Final = 10  # steps
_EVERY_COLUMN: Final = -1

Results = frozenset[Hashable]
# The state that covers every path's end; their results; and the columns that they read or wrote.
Reach = tuple[int, Results, int]


class Matters(Exception):
    """The paths differ in something that is remembered."""


class AnyOf(NamedTuple):
    """The result of an inner rule, where it turns on a forgotten field."""

    results: Results
    column: Column


class Upshot(NamedTuple):
    """What every path does to any state that agrees with one on the `touched` columns."""

    write: Write
    results: Results
    touched: int
    lost: int  # the columns that were known, and on which the paths differ


class Unknowns:
    """For one unit, in one pass."""

    def __init__(self, tracer: Tracer, place: int, memory: Memory, effort: Effort) -> None:
        self._tracer = tracer
        self._place = place
        self._memory = memory
        self._packing = memory.packing
        self._effort = effort
        self._used: dict[tuple[Fork, Results | None, int], Upshot] = {}
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._tried: dict[Column, int] = {}  # the fewest values that a look has been tried with
        self._known: dict[Any, dict[int, dict[int, Reach]]] = {}  # by the touched columns' codes
        self._under_way: dict[tuple[InnerRule, int], bool] = {}  # and whether it was met again

    def upshot(self, fork: Fork, results: Results | None, state: int) -> Upshot:
        """From a look at an unknown, or from a call with any of some results. Raises Matters."""
        after, ends, touched = self._recall((fork, results), state) or self._learn(
            (fork, results), state, self._from_root(fork, results, state)
        )
        key = fork, results, state & self._packing.bits_of(touched)
        if key not in self._used:
            changed = [each for each in self._columns() if (state ^ after) & each.bits]
            flags = sum([each.flag for each in changed])
            lost = sum([each.flag for each in changed if after & each.bits == each.unknown])
            write = flags, after & self._packing.bits_of(flags), None
            self._used[key] = Upshot(write, ends, touched, lost)
        return self._used[key]

    def still_hold(self) -> bool:
        """A field may have gained values since it was tried, so try all again until none does."""
        while any(not at.can_be_listed() or len(at.known) > n for at, n in self._tried.items()):
            used, self._used = self._used, {}
            self._start_afresh()
            for (fork, results, state), old in used.items():
                outside = ~old.touched
                state |= self._memory.start & self._packing.bits_of(outside)
                try:
                    new = self.upshot(fork, results, state)
                except Matters:
                    return False
                if new[:2] != old[:2] or new.touched & outside & self._memory.varying():
                    return False
            self._used = used
        return True

    def _columns(self) -> Iterable[Column]:
        return self._packing.columns.values()

    def _recall(self, key: Any, state: int) -> Reach | None:
        for touched, reaches in self._known.get(key, {}).items():
            bits = self._packing.bits_of(touched)
            if reach := reaches.get(state & bits):
                return state & ~bits | reach[0], reach[1], touched
        return None

    def _learn(self, key: Any, state: int, reach: Reach) -> Reach:
        after, results, touched = reach
        bits = self._packing.bits_of(touched)
        reaches = self._known.setdefault(key, {}).setdefault(touched, {})
        reaches[state & bits] = after & bits, results, touched
        return reach

    def _from_root(self, fork: Fork, results: Results | None, state: int) -> Reach:
        try:
            if results is None:
                assert isinstance(fork, Look)
                return self._look(fork, state)
            return self._join([self._branch(fork, each, state) for each in results])
        except (Matters, RecursionError):
            if any(self._under_way.values()):
                self._known.clear()  # some of it rests on what was assumed of a hit under way
            self._under_way.clear()
            raise Matters from None

    def _join(self, reaches: Iterable[Reach]) -> Reach:
        each = iter(reaches)
        state, results, touched = next(each)
        for other, more, also in each:
            touched |= also
            if not more <= results:
                results |= more
            if other != state:
                flags = sum([at.flag for at in self._columns() if (state ^ other) & at.bits])
                state = self._packing.after(state, self._packing.forgetting(flags))
                if flags & self._memory.kept(self._memory.stage_of(state)):
                    raise Matters
        return state, results, touched

    def _branch(self, fork: Fork, branch: Any, state: int) -> Reach:
        self._effort.spend(_REACHING_A_FAN)
        fan = fork.branches.get(branch) or self._tracer.grow(
            fork, branch, {self._place: {state: 1}}
        )
        if fan.fault:
            raise Matters
        if len(fan.looks) == 1 and not fan.ends and not fan.calls:
            return self._look(fan.looks[0], state)
        return self._join(self._paths(fan, state))

    def _paths(self, fan: Fan, state: int) -> Iterable[Reach]:
        for result, write, _ in self._memory.ends_of(fan):
            yield self._packing.after(state, write), frozenset((result,)), _touched(write)
        for look in fan.looks:
            yield self._look(look, state)
        for call in fan.calls:
            yield self._call(call, state)

    def _look(self, look: Look, state: int) -> Reach:
        column = look.column
        code = state & column.bits
        if code != column.unknown:
            after, results, touched = self._branch(look, look.branch(code), state)
        elif column.can_be_listed():
            after, results, touched = self._join(self._each_value(look, state))
        else:
            raise Matters
        return after, results, touched | column.flag

    def _each_value(self, look: Look, state: int) -> Iterable[Reach]:
        column, seen = look.column, set()
        for count, code in enumerate(column.known, 1):  # which may grow on the way
            branch = look.branch(code)
            if branch not in seen:
                seen.add(branch)
                yield self._branch(look, branch, state)
            if count == len(column.known) and not column.can_be_listed():
                raise Matters
        self._tried.setdefault(column, len(column.known))

    def _call(self, call: Call, state: int) -> Reach:
        write, inner = self._memory.trim(call.write), call.inner
        state = self._packing.after(state, write)
        if inner.repeated:
            state, results, inside = self._hit(inner, state)
        else:
            state, results, inside = self._recall(inner, state) or self._learn(
                inner, state, self._branch(inner, 0, state)
            )
        after, results, touched = self._join(self._branch(call, each, state) for each in results)
        return after, results, touched | inside | _touched(write)

    def _hit(self, inner: InnerRule, state: int) -> Reach:
        """A hit may set off the same hit. That one is assumed to change nothing known, which is
        true, by induction, if the first then changes nothing known.
        """
        state = self._packing.after(state, self._memory.lapse(state))
        unchanged = state, frozenset((None,)), _EVERY_COLUMN
        if (inner, state) in self._under_way:
            self._under_way[inner, state] = True
            return unchanged
        if reach := self._recall(inner, state):
            return reach
        self._under_way[inner, state] = False
        after = self._join([unchanged, self._branch(inner, 0, state)])
        if self._under_way.pop((inner, state)) and after[0] != state:
            self._known.clear()
            if self._packing.after(after[0], self._memory.lapse(after[0])) == state:
                raise Matters
            return self._hit(inner, after[0])
        return self._learn(inner, state, after)


def _touched(write: Write) -> int:
    flags, _, updates = write
    return flags if updates is None else flags | updates.flags
