"""What an inner rule makes of a spread of one unit's states."""

from collections import defaultdict
from collections.abc import Hashable
from math import gcd
from typing import Any, Final

from hfv.odds.packing import NO_WRITE, Spread, Write
from hfv.odds.parts import Part
from hfv.odds.question import Effort
from hfv.odds.tracing import Tracer
from hfv.odds.trees import Call, Fan, Fork, InnerRule

_A_FEW: Final = 8  # states
_REACHING_A_FAN: Final = 5  # steps

# States that are not yet added up: parts, each with a write still to make, some ways, and what
# those are out of. Adding up is most of the work, so it waits until a rule must look at them.
Pile = list[tuple[Part, Write, int, int]]
Outcomes = dict[Hashable, Pile]  # by result


class Spreader:
    def __init__(self, tracer: Tracer, effort: Effort) -> None:
        self._tracer = tracer
        self._effort = effort
        self._depth = 0  # of the inner rules under way
        self._known: dict[tuple[InnerRule, int], Outcomes] = {}  # by state

    def merged(self, pile: Pile, place: int, lapse: bool = False) -> tuple[Part, int, int]:
        """Add a pile up, and leave the sum in it. Returns its part, ways and denominator.

        Lapses only save work, so a part that needs no adding up is passed on without them.
        """
        part, write, ways, common = pile[0]
        if len(pile) == 1 and write == NO_WRITE:
            return part, ways, common
        common = max([out_of for _, _, _, out_of in pile])
        owed: dict[tuple[Part, Write], int] = {}
        for part, write, ways, out_of in pile:
            owed[part, write] = owed.get((part, write), 0) + ways * (common // out_of)
        packing = self._tracer.packing_of(place)
        states: Spread = {}
        for (part, write), ways in owed.items():
            self._effort.spend(len(part.states))
            packing.pour(part.states, write, ways, states)
        ways = 1
        if lapse:
            self._effort.spend(len(states))
            states = packing.without_lapsed(states)
            if self._depth <= 1:  # a long chain of hits makes for long integers
                ways = gcd(*states.values())
                states = {state: count // ways for state, count in states.items()}
        part = Part(states)
        pile[:] = [(part, NO_WRITE, ways, common)]
        return part, ways, common

    def written(self, part: Part, place: int, write: Write, lapse: bool = False) -> Part:
        if write == NO_WRITE:
            return part
        self._effort.spend(len(part.states))
        packing = self._tracer.packing_of(place)
        states = packing.pour(part.states, write, 1, {})
        return Part(packing.without_lapsed(states) if lapse else states)

    def called(self, part: Part, call: Call) -> Outcomes:
        inner = call.inner
        repeated = inner.rule in self._tracer.repeated
        return self._after(inner, self.written(part, inner.place, call.write, repeated))

    def _after(self, inner: InnerRule, part: Part) -> Outcomes:
        """Many states are quickest sent down a tree together. But one explosion sets off another
        in any order, so the same few states keep taking the same hit, and it pays to remember.
        """
        if inner.rule not in self._tracer.repeated or len(part.states) > _A_FEW:
            return self._work_out(inner, part)
        outcomes: Outcomes = defaultdict(list)
        for state, ways in part.states.items():
            if (inner, state) not in self._known:
                self._known[inner, state] = self._work_out(inner, Part({state: 1}))
            for result, pile in self._known[inner, state].items():
                self.merged(pile, inner.place)
                outcomes[result] += _scaled(pile, ways, 1)
        return outcomes

    def _fan(self, fork: Fork, branch: Any, place: int, part: Part) -> Fan:
        return fork.branches.get(branch) or self._tracer.grow(fork, branch, {place: part.states})

    def _work_out(self, inner: InnerRule, start: Part) -> Outcomes:
        place, effort = inner.place, self._effort
        self._depth += 1
        outcomes: Outcomes = defaultdict(list)
        # Many paths end in the same explosion. Held back, it is worked out once for them all.
        last_calls: dict[tuple[InnerRule, Hashable], Pile] = defaultdict(list)
        made: dict[tuple[Part, InnerRule, Write], Outcomes] = {}
        waiting = [(self._fan(inner, 0, place, start), start, 1, 1)]
        while waiting:
            effort.spend(_REACHING_A_FAN)
            fan, part, ways, out_of = waiting.pop()
            for (result, writes), count in fan.ends.items():
                outcomes[result].append((part, writes[0][1], ways * count, out_of * fan.out_of))
            for look in fan.looks:
                for code, some in part.split(look.column.bits, effort):
                    waiting.append((self._fan(look, code, place, some), some, ways, out_of))
            for call in fan.calls:
                more, of = ways * call.ways, out_of * call.out_of
                if call.inner.rule in self._tracer.repeated and (
                    end := self._fan(call, None, place, part).only_returns
                ):
                    last_calls[call.inner, end[0]].append((part, call.write, more, of))
                    continue
                key = part, call.inner, call.write
                if key not in made:
                    made[key] = self.called(part, call)
                for result, pile in made[key].items():
                    rest = call.branches.get(result) or self._fan(
                        call, result, place, self.merged(pile, place)[0]
                    )
                    if rest.only_returns:
                        outcomes[rest.only_returns[0]] += _scaled(pile, more, of)
                    else:
                        some, times, scale = self.merged(pile, place)
                        waiting.append((rest, some, more * times, of * scale))
        for (last, result), pile in last_calls.items():
            part, ways, out_of = self.merged(pile, place, lapse=True)
            for after in self._after(last, part).values():
                outcomes[result] += _scaled(after, ways, out_of)
        self._depth -= 1
        if inner.rule in self._tracer.repeated:
            for pile in outcomes.values():
                self._close(pile, place)
        return outcomes

    def _close(self, pile: Pile, place: int) -> None:
        """Add up the states at the end of a hit, less all that has ceased to matter."""
        packing = self._tracer.packing_of(place)
        if packing.focus.settles:
            pile[:] = [(part, packing.settled(write), ways, of) for part, write, ways, of in pile]
        self.merged(pile, place, lapse=not packing.focus.settles)


def _scaled(pile: Pile, ways: int, out_of: int) -> Pile:
    return [(part, write, count * ways, of * out_of) for part, write, count, of in pile]
