"""A unit's condition as one integer, so that equal states are cheap to find and merge."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any, Final

from msgspec.structs import asdict

from hfv.model.unit import Unit
from hfv.odds.focus import Focus, Lapse

START: Final = 0  # every field at its starting value
_NEVER_CHANGE: Final = frozenset(
    ("id", "name", "side", "kind", "chassis", "hard_points", "armour", "full_points", "increments")
)

Spread = dict[int, int]  # the ways to each state of one unit


class TooMuchWork(Exception):
    """Exact odds would go past the work limit."""


class Column:
    """One field's bits: none until something writes to it. Values are numbered as they turn up."""

    __slots__ = ("bits", "blur", "codes", "values")

    def __init__(self, start: Any, blur: Callable[[Any], Any] | None) -> None:
        self.bits = 0
        self.blur = blur
        self.values = {START: start}
        self.codes = {start: START, blur(start) if blur else start: START}

    def code_for(self, value: Any) -> int:
        code = self.codes.get(value)
        if code is None:
            kept = self.blur(value) if self.blur else value
            unused = len(self.values) * (self.bits & -self.bits)
            code = self.codes[value] = self.codes.setdefault(kept, unused)
            if code > self.bits:
                raise TooMuchWork
            self.values.setdefault(code, kept)
        return code


class Packing:
    """How one unit's states are written, given what the question forgets."""

    def __init__(self, unit: Unit, focus: Focus) -> None:
        self._unit = unit
        self._width = 0
        self.columns: dict[str, Column] = {}
        self.fixed: dict[str, Any] = {}
        for name, value in asdict(unit).items():
            if name in _NEVER_CHANGE or name in focus.forgets:
                self.fixed[name] = value
            else:
                self.columns[name] = Column(value, focus.blurs.get(name))
        self._lapses = [self._lapse(each) for each in focus.lapses if each.field in self.columns]

    def _lapse(self, lapse: Lapse) -> tuple[int, int, int, int]:
        """A state whose first bits hold the second is overwritten by the other two."""
        keep, code = self.overwriting([(lapse.field, lapse.value)])
        starts = {name: getattr(self._unit, name) for name in sorted(lapse.forgets)}
        return ~keep, code, *self.overwriting({**starts, **lapse.assumes}.items())

    def overwriting(self, values: Iterable[tuple[str, Any]]) -> tuple[int, int]:
        """The bits to keep and the bits to set, to give a state these values."""
        cleared = put = 0
        for name, value in values:
            if column := self.columns.get(name):
                if not column.bits:
                    width = 1 if isinstance(value, bool) else 10 if isinstance(value, int) else 16
                    column.bits = ((1 << width) - 1) << self._width
                    self._width += width
                cleared |= column.bits
                put |= column.code_for(value)
        return ~cleared, put

    def pour(self, spread: Spread, keep: int, put: int, times: int, into: Spread) -> Spread:
        """Overwrite each state, and add its ways, so many times over, to another spread."""
        lapses = [each for each in self._lapses if ~keep & (each[0] | ~each[2])]
        triggers = sum({bits for bits, _, _, _ in lapses})
        from_the_start = any(code == START for _, code, _, _ in lapses)
        for state, ways in spread.items():
            state = state & keep | put
            if from_the_start or state & triggers:
                for bits, code, kept, assumed in lapses:
                    if state & bits == code:
                        state = state & kept | assumed
            into[state] = into.get(state, 0) + ways * times
        return into

    def unpack(self, state: int) -> Unit:
        unit = copy(self._unit)
        for name, column in self.columns.items():
            if column.bits and (code := state & column.bits):
                setattr(unit, name, column.values[code])
        return unit
