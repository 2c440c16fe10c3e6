"""What to do when a rule looks at a field that has been forgotten.

The rest of the rule is followed for every value that the field can have, and for every fall of
the dice. If all those paths leave the same in the fields that are remembered, then the look did
not matter. That is how a car's hazard rolls, or a hit on a gun that cannot explode, drop out.
"""

from collections.abc import Hashable
from typing import Any, Final, NamedTuple, cast

from hfv.odds.columns import Column
from hfv.odds.effort import DEEPEST, Effort
from hfv.odds.memory import Memory
from hfv.odds.recall import Recall
from hfv.odds.states import EVERY_COLUMN, NO_WRITE, Mask, Write
from hfv.odds.tracing import Tracer
from hfv.odds.trees import Call, Fan, Fork, InnerRule, Look

_REACHING_A_FAN: Final = 10  # steps
# Added to one rule's tree for values that no state may have. Past this, to remember is cheaper.
_MOST_BRANCHES: Final = 400

Results = frozenset[Hashable]
Start = tuple[Fork, Results | None]  # a look, or a call that gave any of some results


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


class _Ends:
    """The ends of some paths: one state that covers them all, and what they read or wrote."""

    def __init__(self) -> None:
        self.state = -1
        self.results: list[Hashable] = []
        self.touched = 0


class _Reach:
    """The same ends, for any state that agrees with theirs on the `touched` columns."""

    def __init__(self, ends: _Ends, touched: Mask) -> None:
        self.results = ends.results
        self.touched = touched
        self._put = ends.state & touched.bits

    def after(self, state: int) -> int:
        return state ^ (state & self.touched.bits) | self._put


class _Choices:
    """The branches of a look that are worth following. Most values just return, and alike."""

    def __init__(self) -> None:
        self.sifted = 0  # of the look's known branches
        self.branches: list[Any] = []
        self._returned: list[Hashable] = []

    def sift(self, branch: Any, fan: Fan) -> None:
        self.sifted += 1
        if len(fan.ends) == 1 and not (fan.looks or fan.calls or fan.fault):
            end = fan.ends[0]
            if end.write is NO_WRITE:
                if end.result in self._returned:
                    return
                self._returned.append(end.result)
        self.branches.append(branch)


class Unknowns:
    """For one unit. What it works out holds from pass to pass, while its columns stay the same."""

    def __init__(self, tracer: Tracer, place: int, memory: Memory, effort: Effort) -> None:
        self._tracer = tracer
        self.place = place
        self.memory = memory
        self._packing = memory.packing
        self._effort = effort
        self._kept = 0  # the columns that were remembered when `_known` was last looked over
        self._tried: dict[Column, int] = {}  # the fewest values that a look has been tried with
        self._known: dict[Start | InnerRule, Recall[_Reach]] = {}
        self._under_way: dict[tuple[InnerRule, int], bool] = {}  # and whether it was met again
        self._used: dict[tuple[Start, int], tuple[Upshot, int]] = {}  # in this pass
        self._growth: dict[Fork, int] = {}  # by the start of the tree
        self._depth = 0
        self._agreed: set[Look] = set()
        self._choices: dict[Look, _Choices] = {}

    def start_afresh(self) -> None:
        self._known.clear()

    def begin_pass(self) -> None:
        self._used, self._agreed = {}, set()
        self._discard(self._grown())

    def upshot(self, start: Start, state: int) -> Upshot:
        """Raises Matters."""
        if self._kept != self.memory.anywhere:
            self._discard((self._kept ^ self.memory.anywhere) & self._packing.written)
            self._kept = self.memory.anywhere
        self._depth = 0
        try:
            reach = self._reach(start, state)
        except (Matters, RecursionError):
            if any(self._under_way.values()):
                self._discard(0)  # some of it rests on what was assumed of a hit under way
            self._under_way.clear()
            raise Matters from None
        packing = self._packing
        key = start, state & reach.touched.bits
        if key not in self._used:
            after = reach.after(state)
            flags = packing.flags_of(state ^ after)
            lost = flags & ~packing.flags_of(after ^ packing.unknown(flags))
            write = packing.write(flags, after & packing.bits_of(flags))
            upshot = Upshot(write, frozenset(reach.results), reach.touched.flags, lost)
            self._used[key] = upshot, state
        return self._used[key][0]

    def only_branch(self, look: Look) -> list[Any]:
        """The branch that every value takes, if they all take one."""
        if look.view is None or not look.column.can_be_listed():
            return []
        branches = look.known_branches()
        if len(branches) == 1:
            self._agreed.add(look)
        return list(branches) if len(branches) == 1 else []

    def still_hold(self) -> bool:
        """A field may have gained values since it was tried, so try again until none does."""
        while grown := self._grown():
            self._discard(grown)
            used, self._used = self._used, {}
            for (start, _), (old, state) in used.items():
                try:
                    new = self.upshot(start, state) if old.touched & grown else old
                except Matters:
                    return False
                if new[:2] != old[:2] or new.touched & ~old.touched & self.memory.varying():
                    return False
                used[start, _] = new, state
            self._used = used
        return all(map(self.only_branch, list(self._agreed)))

    def _grown(self) -> int:
        tried = self._tried
        grown = [
            at for at, count in tried.items() if not at.can_be_listed() or len(at.known) > count
        ]
        return sum([at.flag for at in grown if tried.pop(at)])

    def _discard(self, flags: int) -> None:
        """All that touched these columns, and all that followed a hit."""
        for known in self._known.values():
            known.discard(flags)

    def _reach(self, start: Start | InnerRule, state: int) -> _Reach:
        known = self._known.get(start)
        if known is None:
            known = self._known[start] = Recall()
        reach = known.find(state)
        if reach is not None:
            return reach
        ends = _Ends()
        if isinstance(start, InnerRule):
            self._branch(start, 0, state, ends)
        elif start[1] is None:
            self._look(cast(Look, start[0]), state, ends)
        else:
            for each in start[1]:
                self._branch(start[0], each, state, ends)
        reach = _Reach(ends, self._packing.mask(ends.touched))
        known.keep(state, reach.touched, reach)
        return reach

    def _covering(self, one: int, other: int) -> int:
        packing, memory = self._packing, self.memory
        flags = packing.flags_of(one ^ other)
        state = packing.forgetting(flags).after(one)
        if flags & memory.anywhere and flags & memory.kept(memory.stage_of(state)):
            raise Matters
        return state

    def _written(self, state: int, write: Write, ends: _Ends) -> int:
        if write is NO_WRITE:
            return state
        ends.touched |= write.touched
        return self.memory.blur(write).after(state)

    def _branch(self, fork: Fork, branch: Any, state: int, ends: _Ends) -> None:
        self._effort.spend(_REACHING_A_FAN)
        fan = fork.branches.get(branch) or self._grow(fork, branch, state)
        self._depth += 1
        if fan.fault or self._depth > DEEPEST:
            raise Matters
        for end in fan.ends:
            after = self._written(state, end.write, ends)
            if end.result not in ends.results:
                ends.results.append(end.result)
            if after != ends.state:
                ends.state = after if ends.state < 0 else self._covering(ends.state, after)
        for look in fan.looks:
            self._look(look, state, ends)
        for call in fan.calls:
            self._call(call, state, ends)
        self._depth -= 1

    def _grow(self, fork: Fork, branch: Any, state: int) -> Fan:
        tree = fork.within or fork
        growth = self._growth[tree] = self._growth.get(tree, 0) + 1
        if growth > _MOST_BRANCHES:
            raise Matters
        return self._tracer.grow(fork, branch, state)

    def _look(self, look: Look, state: int, ends: _Ends) -> None:
        column = look.column
        ends.touched |= column.flag
        code = state & column.bits
        if code != column.unknown:
            self._branch(look, look.branch(code), state, ends)
            return
        choices = self._choices.get(look)
        if choices is None:
            choices = self._choices[look] = _Choices()
        followed = 0
        while column.can_be_listed():  # more values may turn up on the way
            branches = look.known_branches()
            if followed == len(choices.branches) and choices.sifted == len(branches):
                self._tried.setdefault(column, len(column.known))
                return
            while followed < len(choices.branches) or choices.sifted < len(branches):
                if followed < len(choices.branches):
                    self._branch(look, choices.branches[followed], state, ends)
                    followed += 1
                else:
                    new = branches[choices.sifted]
                    choices.sift(new, look.branches.get(new) or self._grow(look, new, state))
        raise Matters

    def _call(self, call: Call, state: int, ends: _Ends) -> None:
        state = self._written(state, call.write, ends)
        if call.inner.repeated:
            state, ends.touched = self._hit(call.inner, state), EVERY_COLUMN
            self._branch(call, None, state, ends)
            return
        reach = self._reach(call.inner, state)
        state = reach.after(state)
        ends.touched |= reach.touched.flags
        for each in reach.results:
            self._branch(call, each, state, ends)

    def _hit(self, inner: InnerRule, state: int) -> int:
        """A hit may set off the same hit. That one is assumed to change nothing known, which is
        true, by induction, if the first then changes nothing known.
        """
        state = self.memory.lapse(state).after(state)
        if (inner, state) in self._under_way:
            self._under_way[inner, state] = True
            return state
        self._under_way[inner, state] = False
        after = self._covering(state, self._reach(inner, state).after(state))
        if self._under_way.pop((inner, state)) and after != state:
            self._discard(0)
            return self._hit(inner, after)
        return after
