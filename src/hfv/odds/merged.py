"""Exact odds of a whole cascade, with equal states merged wherever the rules allow it.

Every state of a unit is sent down the rule's tree (see `tracing`) with the ways to reach it. On
any one path through the outermost rule its units are independent, so each keeps a spread of its
own, and the two sides of a ram add to the work instead of multiplying it. What an inner rule does
to one spread is left to `spreading`. Every denominator is a power of 6.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from fractions import Fraction
from functools import cache
from math import prod
from typing import Any, Final, cast

from msgspec.structs import asdict

from hfv.model.unit import Unit
from hfv.odds.packing import START
from hfv.odds.parts import Part
from hfv.odds.question import Answer, Effort, Limit, M, Question, R
from hfv.odds.spreading import Spreader
from hfv.odds.tracing import StandIn, Tracer
from hfv.odds.trees import End, Fork, Run

Parts = dict[int, Part]  # by place

# In steps, roughly as they cost.
_RUNNING_THE_OUTERMOST_RULE: Final = 200
_REACHING_A_FAN: Final = 10
_MEASURING: Final = 20


def merged_odds(question: Question[R, M], limit: Limit) -> Answer[R, M]:
    """Raises TooMuchWork past the limit."""
    effort = Effort(limit)
    with closing(Tracer(question, effort)) as tracer:
        return _answer(question, tracer, effort)


def _answer(question: Question[R, M], tracer: Tracer, effort: Effort) -> Answer[R, M]:
    spreader = Spreader(tracer, effort)
    starts = [asdict(unit) for unit in question.units]

    def run() -> tuple[R, list[StandIn]]:
        effort.spend(_RUNNING_THE_OUTERMOST_RULE)
        effort.check()  # a run on a crowded board is slow
        units = [StandIn(tracer, place, known) for place, known in enumerate(starts)]
        result = question.run(tracer, cast(list[Unit], units))
        return result, [units[place] for place in set(question.places(result))]

    @cache
    def measure(place: int, state: int) -> M:
        effort.spend(_MEASURING)
        return question.measure(question.units[place], tracer.packing_of(place).unpack(state))

    tallies: dict[int, dict[tuple[Any, M, int], int]] = defaultdict(lambda: defaultdict(int))
    for (result, writes), parts, ways, out_of in _endings(run, tracer, spreader, effort):
        for place, write in writes:
            parts = parts | {place: spreader.written(_part(parts, place), place, write)}
        for subject, place in enumerate(question.places(cast(R, result))):
            others = (sum(each.states.values()) for at, each in parts.items() if at != place)
            share, tally = prod(others, start=ways), tallies[subject]
            effort.spend(len(parts[place].states))
            for state, count in tracer.packing_of(place).measurable(parts[place].states).items():
                tally[result, measure(place, state), out_of] += share * count
    return Answer([_as_fractions(tally) for tally in tallies.values()])


def _part(parts: Parts, place: int) -> Part:
    return parts.get(place) or Part({START: 1})


def _endings(
    run: Run, tracer: Tracer, spreader: Spreader, effort: Effort
) -> Iterator[tuple[End, Parts, int, int]]:
    """Each way that the outermost rule returns, the states that get there, and its dice's ways."""
    waiting: list[tuple[Fork, Any, Parts, int, int]] = [(Fork(run), 0, {}, 1, 1)]
    while waiting:
        effort.spend(_REACHING_A_FAN)
        fork, branch, parts, ways, out_of = waiting.pop()
        fan = fork.branches.get(branch) or tracer.grow(
            fork, branch, {place: part.states for place, part in parts.items()}
        )
        for end, count in fan.ends.items():
            yield end, parts, ways * count, out_of * fan.out_of
        for look in fan.looks:
            for code, some in parts[look.place].split(look.column.bits, effort):
                waiting.append((look, code, parts | {look.place: some}, ways, out_of))
        for call in fan.calls:
            place = call.inner.place
            for result, pile in spreader.called(_part(parts, place), call).items():
                some, times, scale = spreader.merged(pile, place, lapse=True)
                more, of = ways * call.ways * times, out_of * call.out_of * scale
                waiting.append((call, result, parts | {place: some}, more, of))


def _as_fractions(tally: dict[tuple[R, M, int], int]) -> dict[tuple[R, M], Fraction]:
    common = max(out_of for _, _, out_of in tally)
    ways_to: dict[tuple[R, M], int] = defaultdict(int)
    for (result, measure, out_of), ways in tally.items():
        ways_to[result, measure] += ways * (common // out_of)
    return {outcome: Fraction(ways, common) for outcome, ways in ways_to.items()}
