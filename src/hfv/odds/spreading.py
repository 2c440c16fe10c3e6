"""What an inner rule makes of a spread of one unit's states."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from math import gcd, inf
from typing import Any, Final

from hfv.odds.columns import START, Column
from hfv.odds.memory import Memory
from hfv.odds.parts import Part
from hfv.odds.question import Effort, Untraceable
from hfv.odds.states import NO_WRITE, Spread, Write, touched_by
from hfv.odds.tracing import Tracer
from hfv.odds.trees import Call, Fan, Fork, InnerRule
from hfv.odds.unknowns import AnyOf, Matters, Results, Unknowns

_A_FEW: Final = 8  # states
_WHILE_LEARNING: Final = 4  # states
_REACHING_A_FAN: Final = 5  # steps

# States that are not yet added up: parts, each with a write still to make, some ways, and what
# those are out of. Adding up is most of the work, so it waits until a rule must look at them.
Pile = list[tuple[Part, Write, int, int]]
Outcomes = dict[Hashable, Pile]  # by result
Summary = list[tuple[Hashable, Write, int, int]]


class TooLarge(Exception):
    """The question is worth a search for what may be forgotten."""


class Spreader:
    """For one unit, in one pass. Once the pass has failed, it follows only a few states."""

    def __init__(
        self,
        tracer: Tracer,
        place: int,
        memory: Memory,
        unknowns: Unknowns,
        effort: Effort,
        foresees: bool,
    ) -> None:
        self.memory = memory
        self.unknowns = unknowns
        self._tracer = tracer
        self._hitting = tracer.hitting
        self._place = place
        self._packing = memory.packing
        self._effort = effort
        self._foresees = foresees
        self.load, self.most_load = 0, inf  # in states sent through hits
        self._hits = 0  # under way
        self._touched = 0  # the columns read or written since a summary was begun
        self._summaries: dict[InnerRule, dict[int, dict[int, Summary]]] = defaultdict(dict)
        self._known: dict[tuple[InnerRule, int, bool], Outcomes] = {}  # by state
        self._tried: set[tuple[object, int]] = set()
        self._before_hit: dict[Call, bool] = {}

    def merged(self, pile: Pile, lapse: bool = False) -> tuple[Part, int, int]:
        """Add a pile up, and leave the sum in it. Returns its part, ways and denominator.

        Forgetting only saves work, so a part that needs no adding up is passed on without it.
        """
        part, write, ways, common = pile[0]
        if len(pile) == 1 and write == NO_WRITE:
            return part, ways, common
        common = max([out_of for _, _, _, out_of in pile])
        owed: dict[tuple[Part, Write], int] = {}
        for part, write, ways, out_of in pile:
            owed[part, write] = owed.get((part, write), 0) + ways * (common // out_of)
        states: Spread = {}
        for (part, write), ways in owed.items():
            self._effort.spend(len(part.states))
            self._packing.pour(part.states, write, ways, states)
        ways = 1
        if lapse:
            states = self._lapsed(states)
            if not self._hits:  # a long chain of hits makes for long integers
                ways = gcd(*states.values())
                states = {state: count // ways for state, count in states.items()}
        part = Part(states)
        pile[:] = [(part, NO_WRITE, ways, common)]
        return part, ways, common

    def _lapsed(self, states: Spread) -> Spread:
        self._effort.spend(len(states))
        states = self.memory.merge(states)
        if self.memory.learned and len(states) > _WHILE_LEARNING:
            return self.memory.sample(states, _WHILE_LEARNING)
        return states

    def written(self, part: Part, write: Write, lapse: bool = False) -> Part:
        if write == NO_WRITE:
            return part
        self._effort.spend(len(part.states))
        states = self._packing.pour(part.states, write, 1, {})
        return Part(self._lapsed(states) if lapse else states)

    def called(self, part: Part, call: Call, last: bool) -> Outcomes:
        """`last` says that no hit follows the caller."""
        inner = call.inner
        last = last and self._foresees and not self._is_before_hit(call)
        if inner.repeated or inner.rule in self._hitting:
            part = self.written(part, self.memory.trim(call.write), inner.repeated)
            return (
                self._hit(inner, part, last)
                if inner.repeated
                else self._work_out(inner, part, last)
            )
        return self._summed_up(inner, self.written(part, self.memory.trim(call.write, last)))

    def _is_before_hit(self, call: Call) -> bool:
        if call not in self._before_hit:
            self._before_hit[call] = not call.branches or any(
                map(self._may_hit, call.branches.values())
            )
        return self._before_hit[call]

    def _may_hit(self, fan: Fan) -> bool:
        for call in fan.calls:
            inner = call.inner
            hits = inner.unit == self._place and (inner.repeated or inner.rule in self._hitting)
            if hits or any(map(self._may_hit, call.branches.values())):
                return True
        return any(self._may_hit(each) for look in fan.looks for each in look.branches.values())

    def guessed(self, part: Part, column: Column) -> Part:
        """The pass has failed for want of this column. It goes on, to learn what else it wants."""
        for state in {self.memory.stage_of(each): each for each in part.states}.values():
            self.memory.learn(column, state)
        return Part(self._packing.pour(part.states, (column.flag, START, None), 1, {}))

    def _hit(self, inner: InnerRule, part: Part, last: bool) -> Outcomes:
        """Many states are quickest sent down a tree together. But one explosion sets off another
        in any order, so the same few states keep taking the same hit, and it pays to remember.
        """
        self._touched = -1
        self.load += len(part.states) + _A_FEW
        if self.load > self.most_load:
            raise TooLarge
        if self.memory.learned:
            stages = {(inner, self.memory.stage_of(each)) for each in part.states}
            if self._hits and stages <= self._tried:
                return {None: [(part, NO_WRITE, 1, 1)]}
            self._tried |= stages if self._hits else set()
        if len(part.states) > _A_FEW or self.memory.learned:
            return self._work_out(inner, part, last)
        pile: Pile = []
        for state, ways in part.states.items():
            if (inner, state, last) not in self._known:
                self._known[inner, state, last] = self._work_out(inner, Part({state: 1}), last)
            pile += _scaled(self._known[inner, state, last].get(None, []), ways, 1)
        return {None: pile} if pile else {}

    def _summed_up(self, inner: InnerRule, part: Part) -> Outcomes:
        """A small rule does the same to all states that agree on the columns that it touches."""
        outcomes: Outcomes = defaultdict(list)
        bits_of, known, waiting = self._packing.bits_of, self._summaries[inner], [part]
        while waiting:
            part = waiting.pop()
            state = next(iter(part.states))
            for touched, summaries in known.items():
                if (summary := summaries.get(state & bits_of(touched))) is not None:
                    break
            else:
                if inner.rule in self._hitting:
                    for result, pile in self._work_out(inner, part, False).items():
                        outcomes[result] += pile
                    continue
                touched, summary = self._summarise(inner, state)
            if len(part.states) > 1:
                pieces = part.split(bits_of(touched), self._effort)
                if len(pieces) > 1:
                    waiting += [some for _, some in pieces]
                    continue
            self._touched |= touched
            for result, write, ways, out_of in summary:
                outcomes[result].append((part, write, ways, out_of))
        return outcomes

    def _summarise(self, inner: InnerRule, state: int) -> tuple[int, Summary]:
        outer, self._touched = self._touched, 0
        ends = [
            (result, self.merged(pile))
            for result, pile in self._work_out(inner, Part({state: 1}), False).items()
        ]
        touched, self._touched = self._touched, outer
        bits = self._packing.bits_of(touched)
        summary: Summary = [
            (
                result,
                NO_WRITE if after == state else (touched, after & bits, None),
                ways * count,
                out_of,
            )
            for result, (part, ways, out_of) in ends
            for after, count in part.states.items()
        ]
        self._summaries[inner].setdefault(touched, {})[state & bits] = summary
        return touched, summary

    def _fan(self, fork: Fork, branch: Any, part: Part) -> Fan:
        return fork.branches.get(branch) or self._tracer.grow(
            fork, branch, {self._place: part.states}
        )

    def _only_returns(self, fan: Fan) -> list[Hashable]:
        """Its one result, if that is certain and nothing is written."""
        if fan.looks or fan.calls or fan.fault:
            return []
        ends = self.memory.ends_of(fan)
        return [ends[0][0]] if len(ends) == 1 and ends[0][1] == NO_WRITE else []

    def _work_out(self, inner: InnerRule, start: Part, last: bool) -> Outcomes:
        effort, memory = self._effort, self.memory
        self._hits += inner.repeated
        outcomes: Outcomes = defaultdict(list)
        # Many paths end in the same explosion. Held back, it is worked out once for them all.
        last_calls: dict[tuple[InnerRule, Hashable], Pile] = defaultdict(list)
        made: dict[tuple[Part, InnerRule, Write, bool], Outcomes] = {}
        waiting = [(self._fan(inner, 0, start), start, 1, 1)]
        while waiting:
            effort.spend(_REACHING_A_FAN)
            fan, part, ways, out_of = waiting.pop()
            if fan.fault and not memory.learned:
                raise Untraceable(fan.fault)
            if fan.ends:
                for result, write, count in memory.ends_of(fan, last):
                    self._touched |= touched_by(write)
                    outcomes[result].append((part, write, ways * count, out_of * fan.out_of))
            for look in fan.looks:
                column = look.column
                self._touched |= column.flag
                looked = part
                if column.flag & ~memory.anywhere and column.flag & memory.varying():
                    # It will be unknown in any later pass, so learn now whether that will do.
                    looked = self.written(part, self._packing.forgetting(column.flag))
                for code, some in looked.split(column.bits, effort):
                    if code != column.unknown:
                        rest = self._fan(look, look.branch(code), some)
                        waiting.append((rest, some, ways, out_of))
                        continue
                    if only := self.unknowns.only_branch(look):
                        waiting.append((self._fan(look, only[0], some), some, ways, out_of))
                        continue
                    more, of = ways * look.ways, out_of * look.out_of
                    for left in self._pass_over(look, None, column, some, more, of, outcomes):
                        waiting.append(
                            (self._fan(look, look.branch(START), left), left, ways, out_of)
                        )
            for call in fan.calls:
                more, of, write = ways * call.ways, out_of * call.out_of, memory.trim(call.write)
                self._touched |= touched_by(write)
                if call.inner.repeated or call.inner.rule in self._hitting:
                    self._hitting.add(inner.rule)
                if call.inner.repeated and (end := self._only_returns(self._fan(call, None, part))):
                    last_calls[call.inner, end[0]].append((part, write, more, of))
                    continue
                key = part, call.inner, write, last and self._is_before_hit(call)
                if key not in made:
                    made[key] = self.called(part, call, last)
                    if call.inner.rule in self._hitting:
                        self._hitting.add(inner.rule)
                for result, pile in made[key].items():
                    if isinstance(result, AnyOf):
                        some, times, scale = self.merged(pile)
                        times, scale = more * times, of * scale
                        for left in self._pass_over(call, *result, some, times, scale, outcomes):
                            waiting += [
                                (self._fan(call, each, left), left, 1, 1) for each in result.results
                            ]
                        continue
                    rest = call.branches.get(result) or self._fan(
                        call, result, self.merged(pile)[0]
                    )
                    if end := self._only_returns(rest):
                        outcomes[end[0]] += _scaled(pile, more, of)
                    else:
                        some, times, scale = self.merged(pile)
                        waiting.append((rest, some, more * times, of * scale))
        for (hit, result), pile in last_calls.items():
            part, ways, out_of = self.merged(pile, lapse=True)
            for after in self._hit(hit, part, last).values():
                outcomes[result] += _scaled(after, ways, out_of)
        self._hits -= inner.repeated
        if inner.repeated:
            for pile in outcomes.values():
                self.merged(pile, lapse=True)
        return outcomes

    def _pass_over(
        self,
        fork: Fork,
        results: Results | None,
        column: Column,
        part: Part,
        ways: int,
        out_of: int,
        outcomes: Outcomes,
    ) -> Iterator[Part]:
        """Finish a rule for states in which a column is unknown. Yields those where it matters."""
        memory, waiting = self.memory, [part]
        while waiting:
            part = waiting.pop()
            state = next(iter(part.states))
            try:
                if column.flag & memory.learned & memory.kept(memory.stage_of(state)):
                    raise Matters
                write, ends, touched, lost = self.unknowns.upshot((fork, results), state)
                pieces = part.split(self._packing.bits_of(touched), self._effort)
                if len(pieces) > 1:
                    waiting += [some for _, some in pieces]
                    continue
                if lost & memory.anywhere and self._is_missed(lost, part, write):
                    raise Matters
            except Matters:
                stages: dict[int, Spread] = defaultdict(dict)
                for each, count in part.states.items():
                    stages[memory.stage_of(each)][each] = count
                yield self.guessed(Part(stages.pop(memory.stage_of(state))), column)
                waiting += map(Part, stages.values())
                continue
            self._touched |= touched | (memory.watched if lost else 0)
            result = next(iter(ends)) if len(ends) == 1 else AnyOf(ends, column)
            outcomes[result].append((part, write, ways, out_of))

    def _is_missed(self, lost: int, part: Part, write: Write) -> bool:
        memory, watched = self.memory, self.memory.watched_bits()
        self._effort.spend(len(part.states))
        after = (self._packing.after(each, write) for each in {at & watched for at in part.states})
        return any(lost & memory.kept(memory.stage_of(each)) for each in after)


def _scaled(pile: Pile, ways: int, out_of: int) -> Pile:
    return [(part, write, count * ways, of * out_of) for part, write, count, of in pile]
