"""Exact odds of a whole cascade, with equal states merged wherever the rules allow it.

Every state of a unit is sent down the rule's tree (see `tracing`) with the ways to reach it. On
any one path through the outermost rule its units are independent, so each keeps a spread of its
own, and the two sides of a ram add to the work instead of multiplying it. What an inner rule does
to one spread is left to `spreading`. Every denominator is a power of 6.

The first pass forgets all but what is measured. A pass that finds a use for something forgotten
is thrown away, and the next remembers it. Only a pass in which nothing went wrong is an answer.
"""

import gc
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from fractions import Fraction
from math import prod
from typing import Any, Final, Generic, cast

from hfv.odds.columns import START
from hfv.odds.effort import ENDLESS, Effort
from hfv.odds.hints import Size
from hfv.odds.measuring import Measurer
from hfv.odds.memory import Memory
from hfv.odds.piles import Part, Pile, Share, added_up, just
from hfv.odds.question import Answer, Limit, M, Question, R, Retrace, Untraceable
from hfv.odds.spreading import Spreader, TooLarge
from hfv.odds.states import Write
from hfv.odds.tracing import Tracer
from hfv.odds.trees import Call, End, Fork, Look, merged_ends
from hfv.odds.unknowns import AnyOf, Unknowns

Parts = dict[int, Part]  # by place
Writes = tuple[tuple[int, Write], ...]  # likewise
Tally = dict[tuple[R, M, int], int]  # ways, by result, measure and what they are out of

_REACHING_A_FAN: Final = 10  # steps


def merged_odds(question: Question[R, M], limit: Limit) -> Answer[R, M]:
    """Raises TooMuchWork past the limit, and Untraceable for a rule that cannot be followed."""
    effort = Effort(limit)
    with _without_collections(), closing(Tracer(question, effort)) as tracer:
        size: Size = "small"
        while True:
            try:
                return _Solver(question, tracer, effort, size).answer()
            except TooLarge as error:
                size = error.size
            except RecursionError:
                raise Untraceable(ENDLESS) from None


@contextmanager
def _without_collections() -> Iterator[None]:
    """The trees are all in use until the answer, so the collector would search them in vain."""
    if not gc.isenabled():  # whoever stopped it, perhaps another thread, will start it again
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class _Solver(Generic[R, M]):
    """Any but a large one may raise TooLarge."""

    def __init__(
        self, question: Question[R, M], tracer: Tracer, effort: Effort, size: Size
    ) -> None:
        self._question = question
        self._tracer = tracer
        self._effort = effort
        self._size: Size = size
        self._passes = 0
        self._unknowns: dict[int, Unknowns] = {}  # these three are by place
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
        unknowns = [each.unknowns for each in self._spreaders.values()]
        right = not self._learned() and all(each.still_hold() for each in unknowns)
        for each in unknowns:
            if not each.memory.packing.merged_soundly():
                each.start_afresh()
                right = False
        return right

    def _spreader(self, place: int) -> Spreader:
        if place not in self._spreaders:
            unknowns = self._unknowns.get(place) or self._take_up(place)
            if self._passes == 2 and self._tracer.is_called(place):
                unknowns.memory.remember_the_untried()
            unknowns.memory.begin_pass()
            unknowns.begin_pass()
            foresees = self._size == "large" and self._passes > 1  # once the trees have grown
            spreader = Spreader(self._tracer, unknowns, self._effort, self._size, foresees)
            self._spreaders[place] = spreader
        return self._spreaders[place]

    def _take_up(self, place: int) -> Unknowns:
        question, memory = self._question, Memory(self._tracer.packing_of(place))
        if question.subjects or place == len(question.units) - 1:
            self._measurers[place] = Measurer(question, place, memory)
        if self._tracer.is_called(place):
            memory.remember_the_usual(self._size)
        return self._unknowns.setdefault(place, Unknowns(self._tracer, place, memory, self._effort))

    def _pile(self, parts: Parts, place: int, write: Write) -> Pile:
        memory = self._spreader(place).memory
        return [Share(parts.get(place) or just(memory.start), memory.trim(write), 1, 1)]

    def _one_pass(self) -> list[Tally[R, M]]:
        tallies: dict[int, Tally[R, M]] = defaultdict(lambda: defaultdict(int))
        for end, parts, ways, out_of in self._endings():
            result, writes = cast("tuple[R, Writes]", end.result)
            for place, write in writes:
                pile = self._pile(parts, place, write)
                parts = parts | {place: added_up(pile, self._effort).part}
            for subject, place in enumerate(self._question.places(result)):
                others = (each.ways() for at, each in parts.items() if at != place)
                share, tally = prod(others, start=ways), tallies[subject]
                measures = self._measurers[place].tally(parts[place], self._effort)
                for measure, count in measures:
                    tally[result, measure, out_of] += share * count
        return list(tallies.values())

    def _endings(self) -> Iterator[tuple[End, Parts, int, int]]:
        """Each way that the outermost rule returns, the states that get there, and their ways."""
        waiting: list[tuple[Fork, Any, Parts, int, int]] = [(self._tracer.root, 0, {}, 1, 1)]
        while waiting:
            self._effort.spend(_REACHING_A_FAN)
            fork, branch, parts, ways, out_of = waiting.pop()
            fan = fork.branches.get(branch) or self._tracer.grow_outermost(
                fork, branch, {place: part.first for place, part in parts.items()}
            )
            if fan.fault and not self._learned():
                raise Untraceable(fan.fault)
            for end in merged_ends(list(fan.ends)):
                yield end, parts, ways * end.ways, out_of * end.out_of
            for look in fan.looks:
                for branch, some in self._branches(look, parts[look.unit]):
                    waiting.append((look, branch, parts | {look.unit: some}, ways, out_of))
            for call in fan.calls:
                for result, some, times, scale in self._results(call, parts):
                    more, of = ways * call.ways * times, out_of * call.out_of * scale
                    waiting.append((call, result, parts | {call.inner.unit: some}, more, of))

    def _branches(self, look: Look, part: Part) -> Iterator[tuple[Any, Part]]:
        """What the outermost rule looks at must be known, since it may bear on another unit."""
        spreader = self._spreader(look.unit)
        for some in part.split(look.column.bits, self._effort):
            code = some.first & look.column.bits
            if code != look.column.unknown:
                yield look.branch(code), some
            elif only := spreader.unknowns.only_branch(look):
                yield only[0], some
            else:
                yield look.branch(START), spreader.guessed(some, look.column)

    def _results(self, call: Call, parts: Parts) -> Iterator[tuple[Any, Part, int, int]]:
        spreader = self._spreader(call.inner.unit)
        start = self._pile(parts, call.inner.unit, call.write)
        for result, pile in spreader.called(call, start, spreader.is_last(call)).items():
            total = added_up(pile, self._effort)
            part = total.part
            if isinstance(result, AnyOf):
                part, result = spreader.guessed(part, result.column), next(iter(result.results))
            yield result, part, total.ways, total.out_of


def _as_fractions(tally: Tally[R, M]) -> dict[tuple[R, M], Fraction]:
    common = max(out_of for _, _, out_of in tally)
    ways_to: dict[tuple[R, M], int] = defaultdict(int)
    for (result, measure, out_of), ways in tally.items():
        ways_to[result, measure] += ways * (common // out_of)
    return {outcome: Fraction(ways, common) for outcome, ways in ways_to.items()}
