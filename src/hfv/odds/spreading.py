"""What an inner rule makes of a spread of one unit's states."""

from collections import defaultdict
from collections.abc import Hashable
from math import gcd
from typing import Any, Final, NamedTuple

from hfv.odds import hints
from hfv.odds.columns import START, Column
from hfv.odds.effort import DEEPEST, ENDLESS, Effort
from hfv.odds.memory import Memory
from hfv.odds.piles import Part, Pile, added_up, scaled
from hfv.odds.question import Untraceable
from hfv.odds.states import NO_WRITE, Spread, Write, touched_by
from hfv.odds.tracing import Tracer
from hfv.odds.trees import Call, Fan, Fork, InnerRule, Look
from hfv.odds.unknowns import AnyOf, Matters, Start, Unknowns

_A_FEW: Final = 8  # states
_WHILE_LEARNING: Final = 4  # states
_REACHING_A_FAN: Final = 5  # steps

Outcomes = dict[Hashable, Pile]  # by result
Waiting = list[tuple[Fan, Part, int, int]]  # with the ways to get there, and what those are out of


class TooLarge(Exception):
    """The question is worth a search for what may be forgotten."""


class _Progress:
    """States on their way through one rule. `last` says that no hit follows it."""

    def __init__(self, last: bool) -> None:
        self.last = last
        self.waiting: Waiting = []
        self.outcomes: Outcomes = defaultdict(list)
        # Many paths lead to the same explosion. Held back, it is worked out once for them all.
        self.held: dict[Call, Pile] = defaultdict(list)


class _Summary(NamedTuple):
    """What a rule does, short of any hit, to all states that agree on the columns it touches."""

    ends: list[tuple[Hashable, Write, int, int]]
    held: list[tuple[Call, Write, int, int]]


class Spreader:
    """For one unit, in one pass. Once the pass has failed, it follows only a few states."""

    def __init__(
        self, tracer: Tracer, unknowns: Unknowns, effort: Effort, small: bool, foresees: bool
    ) -> None:
        self.unknowns = unknowns
        self.memory: Memory = unknowns.memory
        self._tracer = tracer
        self._hitting = tracer.hitting
        self._place = unknowns.place
        self._packing = self.memory.packing
        self._effort = effort
        self._small = small
        self._foresees = foresees
        self._hits = self._depth = 0  # the hits under way, and all the rules
        self._states_hit = 0
        self._touched = 0  # the columns read or written since a summary was begun
        self._summaries: dict[tuple[InnerRule, bool], dict[int, dict[int, _Summary]]] = {}
        self._known_hits: dict[tuple[InnerRule, int, bool], Pile] = {}  # by state
        self._tried: set[tuple[InnerRule, int]] = set()  # by stage
        self._before_hit: dict[Call, bool] = {}

    def called(self, call: Call, pile: Pile, last: bool) -> Outcomes:
        """For states that the call's write is made to. `last` says that no hit follows it."""
        self._depth += 1
        if self._depth > DEEPEST:
            raise Untraceable(ENDLESS)
        if call.inner.repeated:
            self._touched = -1
            part, ways, out_of = self._lapsed(pile)
            after = scaled(self._hit(call.inner, part, last), ways, out_of)
            outcomes: Outcomes = {None: after} if after else {}
        else:
            outcomes = self._work_out(call.inner, pile, last)
        self._depth -= 1
        return outcomes

    def added_up(self, pile: Pile) -> tuple[Part, int, int]:
        return added_up(pile, self._packing, self._effort)

    def is_last(self, call: Call) -> bool:
        """No hit has been seen to follow it. To be wrong about that costs only a pass."""
        if self._foresees and call not in self._before_hit:
            fans = call.branches.values()
            self._before_hit[call] = not fans or any(map(self._may_hit, fans))
        return self._foresees and not self._before_hit[call]

    def guessed(self, part: Part, column: Column) -> Part:
        """The pass has failed for want of this column. It goes on, to learn what else it wants."""
        for state in {self.memory.stage_of(each): each for each in part.states}.values():
            self.memory.learn(column, state)
        return Part(self._packing.pour(part.states, (column.flag, START, None), 1, {}))

    def _may_hit(self, fan: Fan) -> bool:
        for call in fan.calls:
            if call.inner.unit == self._place and call.inner.rule in self._hitting:
                return True
            if any(map(self._may_hit, call.branches.values())):
                return True
        return any(self._may_hit(each) for look in fan.looks for each in look.branches.values())

    def _lapsed(self, pile: Pile) -> tuple[Part, int, int]:
        """Add a pile up, and forget what has ceased to matter."""
        part, ways, out_of = self.added_up(pile)
        if part.lapsed or (self._small and not self.memory.learned):
            return part, ways, out_of
        self._effort.spend(len(part.states))
        states = self.memory.merge(part.states)
        if self.memory.learned and len(states) > _WHILE_LEARNING:
            states = self.memory.sample(states, _WHILE_LEARNING)
        if not self._hits:  # a long chain of hits makes for long integers
            factor = gcd(*states.values())
            states, ways = {at: count // factor for at, count in states.items()}, ways * factor
        part = Part(states)
        part.lapsed = True
        return part, ways, out_of

    def _hit(self, inner: InnerRule, part: Part, last: bool) -> Pile:
        """Many states are quickest sent down a tree together. But one explosion sets off another
        in any order, so the same few states keep taking the same hit, and it pays to remember.
        """
        if self.memory.learned and self._hits:
            stages = {(inner, self.memory.stage_of(each)) for each in part.states}
            if stages <= self._tried:
                return [(part, NO_WRITE, 1, 1)]
            self._tried |= stages
        if len(part.states) > _A_FEW or self.memory.learned:
            return self._hit_together(inner, part, last)
        pile: Pile = []
        for state, ways in part.states.items():
            key = inner, state, last
            if key not in self._known_hits:
                self._known_hits[key] = self._hit_together(inner, Part({state: 1}), last)
            pile += scaled(self._known_hits[key], ways, 1)
        return pile

    def _hit_together(self, inner: InnerRule, part: Part, last: bool) -> Pile:
        self._hits += 1
        self._states_hit += len(part.states) + _A_FEW
        size = self._states_hit, self._hits, self._tracer.hits_in_a_row
        if self._small and not hints.is_small(*size):
            raise TooLarge
        progress = _Progress(last)
        progress.waiting.append((self._fan(inner, 0, part), part, 1, 1))
        pile = self._finish(progress).get(None)
        self._hits -= 1
        if not pile:
            return []
        part, ways, out_of = self._lapsed(pile)
        return [(part, NO_WRITE, ways, out_of)]

    def _work_out(self, inner: InnerRule, pile: Pile, last: bool) -> Outcomes:
        part, ways, out_of = self.added_up(pile)
        hits = inner.rule in self._hitting
        progress = _Progress(last and hits)
        if hits and len(part.states) > _A_FEW:
            progress.waiting.append((self._fan(inner, 0, part), part, ways, out_of))
        else:
            self._sum_up(inner, part, ways, out_of, progress)
        return self._finish(progress)

    def _sum_up(
        self, inner: InnerRule, part: Part, ways: int, out_of: int, progress: _Progress
    ) -> None:
        bits_of, parts = self._packing.bits_of, [part]
        known = self._summaries.setdefault((inner, progress.last), {})
        while parts:
            part = parts.pop()
            state = part.first
            for touched, summaries in known.items():
                if summary := summaries.get(state & bits_of(touched)):
                    break
            else:
                touched, summary = self._summarise(inner, state, progress.last)
                known.setdefault(touched, {})[state & bits_of(touched)] = summary
            if len(part.states) > 1:
                pieces = part.split(bits_of(touched), self._effort)
                if len(pieces) > 1:
                    parts += [some for _, some in pieces]
                    continue
            self._touched |= touched
            for result, write, count, of in summary.ends:
                progress.outcomes[result].append((part, write, ways * count, out_of * of))
            for call, write, count, of in summary.held:
                progress.held[call].append((part, write, ways * count, out_of * of))

    def _summarise(self, inner: InnerRule, state: int, last: bool) -> tuple[int, _Summary]:
        outer, self._touched = self._touched, 0
        part, progress = Part({state: 1}), _Progress(last)
        progress.waiting.append((self._fan(inner, 0, part), part, 1, 1))
        self._walk(progress)
        touched, self._touched = self._touched, outer

        def as_writes(piles: dict[Any, Pile], last: bool) -> list[tuple[Any, Write, int, int]]:
            writes = []
            for key, pile in piles.items():
                part, ways, out_of = self.added_up(pile)
                bits = self._packing.bits_of(touched)
                for after, count in part.states.items():
                    write = (touched, after & bits, None) if (after ^ state) & bits else NO_WRITE
                    write = self.memory.trim(write, last) if last else write
                    writes.append((key, write, ways * count, out_of))
            return writes

        return touched, _Summary(
            as_writes(progress.outcomes, last), as_writes(progress.held, False)
        )

    def _fan(self, fork: Fork, branch: Any, part: Part) -> Fan:
        return fork.branches.get(branch) or self._tracer.grow(
            fork, branch, {self._place: part.states}
        )

    def _only_returns(self, fan: Fan) -> list[Hashable]:
        """Its one result, if that is certain and nothing is written."""
        if fan.looks or fan.calls or fan.fault:
            return []
        ends, touched = self.memory.ends_of(fan, False)
        return [ends[0][0]] if len(ends) == 1 and not touched else []

    def _finish(self, progress: _Progress) -> Outcomes:
        self._walk(progress)
        while progress.held:
            calls: dict[object, tuple[Call, Pile]] = {}
            for call, pile in progress.held.items():
                key: object = call
                if not call.inner.answers:
                    end = self._only_returns(self._fan(call, None, pile[0][0]))
                    key = (call.inner, *end) if end else call
                calls.setdefault(key, (call, []))[1].extend(pile)
            progress.held.clear()
            for call, pile in calls.values():
                last = progress.last and self.is_last(call)
                self._resume(call, self.called(call, pile, last), progress)
            self._walk(progress)
        return progress.outcomes

    def _walk(self, progress: _Progress) -> None:
        """Take every waiting state to the end of the rule, or to a call that may cause a hit."""
        memory, waiting, last = self.memory, progress.waiting, progress.last
        while waiting:
            self._effort.spend(_REACHING_A_FAN)
            fan, part, ways, out_of = waiting.pop()
            if fan.fault and not memory.learned:
                raise Untraceable(fan.fault)
            if fan.ends:
                ends, touched = memory.ends_of(fan, last)
                self._touched |= touched
                for result, write, count in ends:
                    progress.outcomes[result].append(
                        (part, write, ways * count, out_of * fan.out_of)
                    )
            for look in fan.looks:
                self._look(look, part, ways, out_of, progress)
            for call in fan.calls:
                write, more, of = memory.trim(call.write), ways * call.ways, out_of * call.out_of
                self._touched |= touched_by(write)
                if call.inner.rule in self._hitting:
                    progress.held[call].append((part, write, more, of))
                    continue
                if last and self.is_last(call):
                    write = memory.trim(call.write, last)
                self._resume(call, self.called(call, [(part, write, more, of)], False), progress)

    def _look(self, look: Look, part: Part, ways: int, out_of: int, progress: _Progress) -> None:
        column, memory = look.column, self.memory
        self._touched |= column.flag
        if not column.flag & memory.anywhere and column.flag & memory.varying():
            # It will be unknown in any later pass, so learn now whether that will do.
            part = Part(
                self._packing.pour(part.states, self._packing.forgetting(column.flag), 1, {})
            )
        for code, some in part.split(column.bits, self._effort):
            if code != column.unknown:
                rest = [(look.branch(code), some)]
            elif only := self.unknowns.only_branch(look):
                rest = [(only[0], some)]
            else:
                more, of = ways * look.ways, out_of * look.out_of
                left = self._pass_over((look, None), column, some, more, of, progress.outcomes)
                rest = [(look.branch(START), each) for each in left]
            for branch, each in rest:
                progress.waiting.append((self._fan(look, branch, each), each, ways, out_of))

    def _resume(self, call: Call, outcomes: Outcomes, progress: _Progress) -> None:
        for result, pile in outcomes.items():
            rest = call.branches.get(result)
            if rest and (end := self._only_returns(rest)):
                progress.outcomes[end[0]] += pile
                continue
            part, ways, out_of = self.added_up(pile)
            if not isinstance(result, AnyOf):
                progress.waiting.append((self._fan(call, result, part), part, ways, out_of))
                continue
            start, column = (call, result.results), result.column
            for left in self._pass_over(start, column, part, ways, out_of, progress.outcomes):
                progress.waiting += [(self._fan(call, at, left), left, 1, 1) for at in start[1]]

    def _pass_over(
        self, start: Start, column: Column, part: Part, ways: int, out_of: int, outcomes: Outcomes
    ) -> list[Part]:
        """Finish a rule for states in which a column is unknown. Returns those where it matters."""
        memory, parts, left = self.memory, [part], []
        while parts:
            part = parts.pop()
            state = part.first
            try:
                if memory.learned & column.flag & memory.kept(memory.stage_of(state)):
                    raise Matters
                write, ends, touched, lost = self.unknowns.upshot(start, state)
                pieces = part.split(self._packing.bits_of(touched), self._effort)
                if len(pieces) > 1:
                    parts += [some for _, some in pieces]
                    continue
                if lost & memory.anywhere:
                    touched |= memory.watched
                    self._check_not_missed(lost, part, write)
            except Matters:
                stages: dict[int, Spread] = defaultdict(dict)
                for each, count in part.states.items():
                    stages[memory.stage_of(each)][each] = count
                left.append(self.guessed(Part(stages.pop(memory.stage_of(state))), column))
                parts += map(Part, stages.values())
                continue
            self._touched |= touched
            result = next(iter(ends)) if len(ends) == 1 else AnyOf(ends, column)
            outcomes[result].append((part, write, ways, out_of))
        return left

    def _check_not_missed(self, lost: int, part: Part, write: Write) -> None:
        memory, watched = self.memory, self.memory.watched_bits()
        self._effort.spend(len(part.states))
        for state in {each & watched for each in part.states}:
            if lost & memory.kept(memory.stage_of(self._packing.after(state, write))):
                raise Matters
