"""Measuring a unit's states when the dice are done."""

from typing import Any, Generic, cast

from hfv.model.unit import Unit, criticals_of
from hfv.odds.columns import START, TOOK_CRITICAL, UNKNOWN, WHOLE, WeaponColumn
from hfv.odds.effort import Effort
from hfv.odds.memory import Memory
from hfv.odds.piles import Part
from hfv.odds.question import M, Question
from hfv.odds.states import Key

_MEASURING = 20  # steps


class Measurer(Generic[M]):
    """It learns which columns the question's `measure` reads, and has them remembered."""

    def __init__(self, question: Question[Any, M], place: int, memory: Memory) -> None:
        self._measure = question.measure
        self._before = question.units[place]
        self._memory = memory
        self._read = 0  # flags
        self._known: dict[int, M] = {}
        self._measured(START)
        memory.remember(self._read)

    def tally(self, part: Part, effort: Effort) -> list[tuple[M, int]]:
        packing, read = self._memory.packing, self._read
        effort.spend(len(part.states))
        alike = part.after(packing.write(~read, START)).states
        effort.spend(_MEASURING * sum([each.state not in self._known for each in alike]))
        tally = [(self._measured(each.state), each.ways) for each in alike]
        if self._read == read:
            return tally
        self._known.clear()
        return self.tally(part, effort)

    def _measured(self, state: int) -> M:
        if state in self._known:
            return self._known[state]
        measure = self._measure(self._before, cast(Unit, _After(self, state)))
        return measure if self._memory.learned else self._known.setdefault(state, measure)

    def value(self, state: int, key: Key) -> Any:
        column = self._memory.packing.column(key)
        self._read |= column.flag
        if isinstance(column, WeaponColumn):
            column.views.add(WHOLE)
        value = column.values[state & column.bits]
        if value is UNKNOWN:
            self._memory.learn(column, state)
            self._memory.remember(column.flag)
            value = column.values[START]
        return tuple(self.value(state, each[0]) for each in value) if key == "weapons" else value


class _After:
    def __init__(self, measurer: Measurer[Any], state: int) -> None:
        self._measurer = measurer
        self._state = state

    def __getattr__(self, name: str) -> Any:
        return self._measurer.value(self._state, name)


def took_critical(before: Unit, after: Unit) -> bool:
    """For a `measure`. It is all that exact odds keep of the damage record."""
    if isinstance(after, _After):
        return bool(getattr(after, TOOK_CRITICAL))
    return len(criticals_of(after)) > len(criticals_of(before))
