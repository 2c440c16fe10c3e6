"""Exact odds of a whole cascade, with equal states merged wherever the rules allow it.

Every state of a unit is sent down the rule's tree (see `tracing`) with the ways to reach it.
An inner rule is worked out once for each state that enters it. On any one path through the
outermost rule its units are independent, so each keeps a spread of its own, and the two sides
of a ram add to the work instead of multiplying it. Every denominator is a power of 6.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from math import prod
from time import thread_time
from typing import Any, Final, Generic, NamedTuple, cast

from msgspec.structs import asdict

from hfv.model.unit import Unit
from hfv.odds.focus import EVERYTHING
from hfv.odds.packing import START, Packing, Spread, TooMuchWork
from hfv.odds.question import Answer, Limit, M, Question, R
from hfv.odds.tracing import Call, Die, Look, Node, StandIn, Stop, Tracer

Spreads = dict[int, Spread]  # by place
Outcomes = tuple[dict[Hashable, Spread], int]  # a spread for each result, and what all are out of
Run = Callable[[], tuple[Hashable, Sequence[StandIn]]]

_A_FEW: Final = 2  # states
_A_CROWD: Final = 8

# In steps, roughly as they cost.
_RUNNING_A_RULE: Final = 100
_REACHING_A_STOP: Final = 20
_BETWEEN_LOOKS_AT_THE_CLOCK: Final = 1000


class _LastCall(NamedTuple):
    """A rule has only this call left to make, and will then return this result."""

    call: Call
    result: Hashable


class _Ending(NamedTuple):
    """One way that a rule can return, with its last writes still to be made."""

    result: Hashable
    spreads: Spreads
    stop: Stop
    ways: int
    out_of: int


def merged_odds(question: Question[R, M], limit: Limit) -> Answer[R, M]:
    """Raises TooMuchWork past the limit."""
    return _Merger(question, limit).answer()


class _Merger(Generic[R, M]):
    def __init__(self, question: Question[R, M], limit: Limit) -> None:
        self.question = question
        self.packing_of = cache(
            lambda place: Packing(question.units[place], question.focus.get(place, EVERYTHING))
        )
        self.tracer = Tracer(question.book, question.turn, question.phase, self.packing_of)
        self.inner_rules: dict[Call, tuple[Node, Run, dict[int, Outcomes]]] = {}
        self.under_way: list[Callable[..., Any]] = []
        self.steps = self.next_check = 0
        self.most_steps = limit.steps
        self.deadline = thread_time() + limit.seconds[0] if limit.seconds else None

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self.next_check:
            self.next_check = self.steps + _BETWEEN_LOOKS_AT_THE_CLOCK
            if self.steps > self.most_steps or (self.deadline and thread_time() > self.deadline):
                raise TooMuchWork

    def answer(self) -> Answer[R, M]:
        question, tracer = self.question, self.tracer
        starts = [asdict(unit) for unit in question.units]

        def run() -> tuple[R, list[StandIn]]:
            self.next_check = 0  # a run on a crowded board is slow, so look at the clock
            self.spend(2 * _RUNNING_A_RULE)
            units = [StandIn(tracer, place, known) for place, known in enumerate(starts)]
            result = question.run(tracer, cast(list[Unit], units))
            return result, [units[place] for place in set(question.places(result))]

        @cache
        def measure(place: int, state: int) -> M:
            self.spend(_REACHING_A_STOP)
            return question.measure(question.units[place], self.packing_of(place).unpack(state))

        tallies: dict[int, dict[tuple[Any, M, int], int]] = defaultdict(lambda: defaultdict(int))
        for result, before, stop, ways, out_of in self.endings(Node(()), run, {}):
            spreads = self.written(before, stop)
            for subject, place in enumerate(question.places(cast(R, result))):
                others = (sum(each.values()) for at, each in spreads.items() if at != place)
                share, tally = prod(others, start=ways), tallies[subject]
                for state, count in spreads[place].items():
                    tally[result, measure(place, state), out_of] += share * count
        return Answer([_as_fractions(tally) for tally in tallies.values()])

    def endings(self, root: Node, run: Run, start: Spreads) -> Iterator[_Ending]:
        # Many branches split one spread by one field. Each is kept, so that its id stays its own.
        splits: dict[tuple[int, int], tuple[Spread, list[tuple[int, Spread]]]] = {}
        waiting: list[tuple[Node, Any, Spreads, int, int]] = [(root, 0, start, 1, 1)]
        while waiting:
            node, branch, spreads, ways, out_of = waiting.pop()
            while True:
                if (child := node.branches.get(branch)) is None:
                    self.spend(_RUNNING_A_RULE)
                    child = self.tracer.extend(node, branch, spreads, run)
                node = child
                if isinstance(node, Look):
                    place, bits = node.place, node.column.bits
                    spread = spreads[place]
                    if not bits or len(spread) == 1:
                        branch = next(iter(spread)) & bits
                        continue
                    if (id(spread), bits) not in splits:
                        self.steps += len(spread)
                        splits[id(spread), bits] = spread, _split(spread, bits)
                    (branch, spread), *parts = splits[id(spread), bits][1]
                    if parts:
                        for other, part in parts:
                            waiting.append((node, other, spreads | {place: part}, ways, out_of))
                        spreads = spreads | {place: spread}
                elif isinstance(node, Die):
                    for branch in range(1, node.width):
                        waiting.append((node, branch, spreads, ways, out_of))
                    branch = 0
                else:
                    break

            assert isinstance(node, Stop)
            ways, out_of = ways * node.ways, out_of * node.out_of
            self.spend(_REACHING_A_STOP)
            if node.call is None:
                yield _Ending(node.result, spreads, node, ways, out_of)
                continue
            if self.under_way and (last := self.last_call(node, spreads, run)):
                yield _Ending(last, spreads, node, ways, out_of)
                continue
            place, spreads = node.call[1], self.written(spreads, node)
            by_result, scale = self.after(node.call, spreads[place])
            for result, spread in by_result.items():
                waiting.append((node, result, spreads | {place: spread}, ways, out_of * scale))

    def written(self, spreads: Spreads, stop: Stop) -> Spreads:
        for place, keep, put in stop.writes:
            if ~keep or place not in spreads:
                spread = spreads.get(place) or {START: 1}
                spreads = spreads | {place: self.packing_of(place).pour(spread, keep, put, 1, {})}
                self.steps += len(spread)
        return spreads

    def last_call(self, node: Stop, spreads: Spreads, run: Run) -> _LastCall | None:
        """Many paths end in the same explosion. Held back, it is worked out once for them all."""
        if node.call is None or node.call[0] not in self.tracer.repeated:
            return None
        end = node.branches.get(None) or self.tracer.extend(node, None, spreads, run)
        if not isinstance(end, Stop) or end.call or end.ways != end.out_of:
            return None
        return None if any(~keep for _, keep, _ in end.writes) else _LastCall(node.call, end.result)

    def after(self, call: Call, spread: Spread) -> Outcomes:
        """What an inner rule makes of a spread of states.

        Many states are quickest sent down its tree together. But one explosion sets off another
        in any order, and the same few states keep coming back, so for those it pays to remember.
        """
        rule, place, _ = call
        root, run, known = self.inner_rules.get(call) or self.first_meeting(call)

        def work_out(states: Spread) -> Outcomes:
            self.under_way.append(rule)
            endings = list(self.endings(root, run, {place: states}))
            outcomes = self.with_last_calls_made(self.gathered(endings, place))
            self.under_way.pop()
            return outcomes

        if len(spread) > (_A_CROWD if rule in self.under_way else _A_FEW):
            return work_out(spread)
        parts = []
        for state, ways in spread.items():
            if state not in known:
                known[state] = work_out({state: 1})
            parts.append((ways, known[state]))
        return parts[0][1] if len(parts) == 1 and ways == 1 else self.total(parts)

    def gathered(self, endings: list[_Ending], place: int) -> Outcomes:
        """Endings that do the same to the same states are added up before any state is touched."""
        common = max([ending.out_of for ending in endings])
        spreads = {id(ending.spreads[place]): ending.spreads[place] for ending in endings}
        alike: dict[tuple[Hashable, int, int, int], int] = defaultdict(int)
        for result, each, stop, ways, out_of in endings:
            ((_, keep, put),) = stop.writes
            alike[result, id(each[place]), keep, put] += ways * (common // out_of)
        sums: dict[Hashable, Spread] = {}
        for (result, which, keep, put), ways in alike.items():
            into = sums.setdefault(result, {})
            self.packing_of(place).pour(spreads[which], keep, put, ways, into)
            self.spend(len(spreads[which]))
        return sums, common

    def with_last_calls_made(self, outcomes: Outcomes) -> Outcomes:
        by_result, out_of = outcomes
        lasts = [result for result in by_result if isinstance(result, _LastCall)]
        parts = [(1, outcomes)]
        for last in lasts:
            spreads, scale = self.after(last.call, by_result.pop(last))
            parts += [(1, ({last.result: each}, out_of * scale)) for each in spreads.values()]
        return self.total(parts) if lasts else outcomes

    def first_meeting(self, call: Call) -> tuple[Node, Run, dict[int, Outcomes]]:
        rule, place, facts = call
        tracer, fixed = self.tracer, self.packing_of(place).fixed

        def run() -> tuple[Hashable, list[StandIn]]:
            unit = StandIn(tracer, place, fixed)
            return rule(tracer, unit, *facts), [unit]

        return self.inner_rules.setdefault(call, (Node(()), run, {}))

    def total(self, parts: list[tuple[int, Outcomes]]) -> Outcomes:
        """Add up outcomes, each taken some number of ways, over one denominator."""
        common = max([out_of for _, (_, out_of) in parts])
        sums: dict[Hashable, Spread] = {}
        for ways, (by_result, out_of) in parts:
            ways *= common // out_of
            for result, spread in by_result.items():
                merged = sums.setdefault(result, {})
                so_far = merged.get
                for state, count in spread.items():
                    merged[state] = so_far(state, 0) + ways * count
                self.spend(len(spread))
        return sums, common


def _split(spread: Spread, bits: int) -> list[tuple[int, Spread]]:
    parts: dict[int, Spread] = defaultdict(dict)
    for state, ways in spread.items():
        parts[state & bits][state] = ways
    return list(parts.items())


def _as_fractions(tally: dict[tuple[R, M, int], int]) -> dict[tuple[R, M], Fraction]:
    common = max(out_of for _, _, out_of in tally)
    ways_to: dict[tuple[R, M], int] = defaultdict(int)
    for (result, measure, out_of), ways in tally.items():
        ways_to[result, measure] += ways * (common // out_of)
    return {outcome: Fraction(ways, common) for outcome, ways in ways_to.items()}
