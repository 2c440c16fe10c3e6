"""Exact odds of a whole cascade, with equal states merged wherever the rules allow it.

Every state of a unit is sent down the rule's tree (see `tracing`) with the ways to reach it. On
any one path through the outermost rule its units are independent, so each keeps a spread of its
own, and the two sides of a ram add to the work instead of multiplying it. What an inner rule does
to one spread is left to `spreading`. Every denominator is a power of 6.

The first pass forgets all but what is measured. A pass that finds a use for something forgotten
is thrown away, and the next remembers it. Only a pass in which nothing went wrong is an answer.
"""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from fractions import Fraction
from math import prod
from typing import Any, Final, Generic, cast

from hfv.odds.columns import START
from hfv.odds.measuring import Measurer
from hfv.odds.memory import Memory
from hfv.odds.parts import Part
from hfv.odds.question import Answer, Effort, Limit, M, Question, R, Untraceable
from hfv.odds.spreading import Spreader, TooLarge
from hfv.odds.stand_ins import Retrace
from hfv.odds.tracing import Tracer
from hfv.odds.trees import End, Fork
from hfv.odds.unknowns import AnyOf, Unknowns

Parts = dict[int, Part]  # by place
Tally = dict[tuple[R, M, int], int]  # ways, by result, measure and what they are out of

_REACHING_A_FAN: Final = 10  # steps


def merged_odds(question: Question[R, M], limit: Limit) -> Answer[R, M]:
    """Raises TooMuchWork past the limit, and Untraceable for a rule that cannot be followed."""
    effort = Effort(limit)
    with closing(Tracer(question, effort)) as tracer:
        try:
            with suppress(TooLarge):
                return _Solver(question, tracer, effort, small=True).answer()
            return _Solver(question, tracer, effort, small=False).answer()
        except RecursionError:
            raise Untraceable("the rules may set each other off without end") from None


class _Solver(Generic[R, M]):
    def __init__(self, question: Question[R, M], tracer: Tracer, effort: Effort, small: bool) -> None:
        self._small = small
        self._question = question
        self._tracer = tracer
        self._effort = effort
        self._passes = 0
        self._memories: dict[int, Memory] = {}
        self._unknowns: dict[int, Unknowns] = {}
        self._measurers: dict[int, Measurer[M]] = {}
        self._spreaders: dict[int, Spreader] = {}

    def answer(self) -> Answer[R, M]:
        while True:
            self._spreaders = {}
            self._passes += 1
            with suppress(Retrace):
                tallies = self._one_pass()
                if self._went_right():
                    self._tracer.check_nothing_was_missed()
                    return Answer([_as_fractions(tally) for tally in tallies])

    def _learned(self) -> bool:
        return any(each.memory.learned for each in self._spreaders.values())

    def _went_right(self) -> bool:
        spreaders = self._spreaders.values()
        right = not self._learned() and all(each.unknowns.still_hold() for each in spreaders)
        for each in spreaders:
            right &= each.memory.packing.merged_soundly()
        return right

    def _spreader(self, place: int) -> Spreader:
        if place not in self._spreaders:
            question = self._question
            if place not in self._memories:
                memory = self._memories[place] = Memory(self._tracer.packing_of(place))
                self._unknowns[place] = Unknowns(self._tracer, place, memory, self._effort)
                if question.subjects or place == len(question.units) - 1:
                    self._measurers[place] = Measurer(question, place, memory)
                if self._small and self._tracer.is_called(place):
                    memory.remember_the_usual()
            memory = self._memories[place]
            memory.begin_pass()
            self._unknowns[place].begin_pass()
            if place in self._measurers:
                self._measurers[place].begin_pass()
            self._spreaders[place] = Spreader(
                self._tracer, place, memory, self._unknowns[place], self._effort, not self._small and self._passes > 1
            )
            if self._small:
                self._spreaders[place].most_load = int(os.environ.get("ML", 600))
        return self._spreaders[place]

    def _part(self, parts: Parts, place: int) -> Part:
        return parts.get(place) or Part({self._spreader(place).memory.start: 1})

    def _one_pass(self) -> list[Tally[R, M]]:
        tallies: dict[int, Tally[R, M]] = defaultdict(lambda: defaultdict(int))
        for (end, writes), parts, ways, out_of in self._endings():
            result = cast(R, end)
            for place, write in writes:
                spreader = self._spreader(place)
                parts = parts | {
                    place: spreader.written(self._part(parts, place), spreader.memory.trim(write))
                }
            for subject, place in enumerate(self._question.places(result)):
                others = (sum(each.states.values()) for at, each in parts.items() if at != place)
                share, tally = prod(others, start=ways), tallies[subject]
                for measure, count in self._measurers[place].tally(
                    parts[place].states, self._effort
                ):
                    tally[result, measure, out_of] += share * count
        return list(tallies.values())

    def _endings(self) -> Iterator[tuple[End, Parts, int, int]]:
        """Each way that the outermost rule returns, the states that get there, and their ways."""
        tracer, effort = self._tracer, self._effort
        waiting: list[tuple[Fork, Any, Parts, int, int]] = [(tracer.root, 0, {}, 1, 1)]
        while waiting:
            effort.spend(_REACHING_A_FAN)
            fork, branch, parts, ways, out_of = waiting.pop()
            fan = fork.branches.get(branch) or tracer.grow(
                fork, branch, {place: part.states for place, part in parts.items()}
            )
            if fan.fault and not self._learned():
                raise Untraceable(fan.fault)
            for end, count in fan.ends.items():
                yield end, parts, ways * count, out_of * fan.out_of
            for look in fan.looks:
                for code, some in parts[look.unit].split(look.column.bits, effort):
                    if code != look.column.unknown:
                        branch = look.branch(code)
                    elif only := self._unknowns[look.unit].only_branch(look):
                        (branch,) = only
                    else:
                        branch = look.branch(START)
                        some = self._spreader(look.unit).guessed(some, look.column)
                    waiting.append((look, branch, parts | {look.unit: some}, ways, out_of))
            for call in fan.calls:
                place = call.inner.unit
                spreader = self._spreader(place)
                for result, pile in spreader.called(self._part(parts, place), call, True).items():
                    some, times, scale = spreader.merged(pile)
                    if isinstance(result, AnyOf):
                        some = spreader.guessed(some, result.column)
                        result = next(iter(result.results))
                    more, of = ways * call.ways * times, out_of * call.out_of * scale
                    waiting.append((call, result, parts | {place: some}, more, of))


def _as_fractions(tally: Tally[R, M]) -> dict[tuple[R, M], Fraction]:
    common = max(out_of for _, _, out_of in tally)
    ways_to: dict[tuple[R, M], int] = defaultdict(int)
    for (result, measure, out_of), ways in tally.items():
        ways_to[result, measure] += ways * (common // out_of)
    return {outcome: Fraction(ways, common) for outcome, ways in ways_to.items()}
