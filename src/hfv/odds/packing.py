"""A unit's condition as one integer, so that equal states are cheap to find and merge."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import Any, Final

from msgspec.structs import asdict

from hfv.model.unit import Unit
from hfv.odds.focus import FORGOTTEN, Focus, Lapse

START: Final = 0  # every field at its starting value
_NEVER_CHANGE: Final = frozenset(("id", "name", "side", "kind", "profile", "design", "crew"))

Spread = dict[int, int]  # the ways to each state of one unit
# The columns to overwrite, as the sum of their flags, and the bits to set in them.
Write = tuple[int, int]
NO_WRITE: Final = (0, 0)


class Column:
    """One field's bits. Values are numbered as they turn up, and it gains a bit when they run out.

    So states stay short, and Python is much quicker with short integers.
    """

    __slots__ = ("bits", "blur", "codes", "flag", "spare", "values")

    def __init__(self, flag: int, start: Any, blur: Callable[[Any], Any] | None) -> None:
        self.flag = flag
        self.bits = 0
        self.blur = blur
        self.values = {START: start}
        self.codes = {start: START, blur(start) if blur else start: START}
        self.spare: list[int] = []


class Packing:
    """How one unit's states are written, given what the question forgets."""

    def __init__(self, unit: Unit, focus: Focus) -> None:
        self._unit = unit
        self.focus = focus
        self.columns: dict[str, Column] = {}
        self.fixed: dict[str, Any] = {}
        for name, value in asdict(unit).items():
            if name in _NEVER_CHANGE or name in focus.forgets or name in focus.assumes:
                self.fixed[name] = focus.assumes.get(name, value)
            else:
                self.columns[name] = Column(1 << len(self.columns), value, focus.blurs.get(name))
        self._all_bits = 0
        self._unmeasured = self.flags_of(self.columns.keys() - focus.measured)
        # Each lapse, the columns that it watches, and what it writes for each value of them.
        self._lapses: list[tuple[Lapse, int, dict[int, Write]]] = [
            (lapse, self.flags_of(lapse.watches), {}) for lapse in focus.lapses
        ]
        self._watched = self.flags_of({name for each in focus.lapses for name in each.watches})
        # These two hold until a column gains a bit.
        self._bits: dict[int, int] = {}
        self._lapse_masks: dict[int, tuple[int, int]] = {}

    def flags_of(self, names: Iterable[str]) -> int:
        return sum(self.columns[name].flag for name in names if name in self.columns)

    def bits_of(self, flags: int) -> int:
        if flags not in self._bits:
            columns = self.columns.values()
            self._bits[flags] = sum([each.bits for each in columns if each.flag & flags])
        return self._bits[flags]

    def write(self, values: Iterable[tuple[str, Any]], held: Mapping[str, int]) -> Write:
        """What gives these values to a state that is known to hold some codes."""
        flags = put = 0
        for name, value in values:
            if column := self.columns.get(name):
                code = column.codes.get(value)
                if code is None:
                    code = self._new_code(column, value)
                if code != held.get(name):
                    flags, put = flags | column.flag, put | code
        return flags, put

    def _new_code(self, column: Column, value: Any) -> int:
        kept = column.blur(value) if column.blur else value
        if kept not in column.codes:
            if not column.spare:
                bit = self._all_bits + 1
                self._all_bits |= bit
                self._bits.clear()
                self._lapse_masks.clear()
                column.bits |= bit
                column.spare = [code | bit for code in column.values]
            column.codes[kept] = column.spare.pop()
            column.values[column.codes[kept]] = kept
        return column.codes.setdefault(value, column.codes[kept])

    def pour(self, spread: Spread, write: Write, times: int, into: Spread) -> Spread:
        """Overwrite each state, and add its ways, so many times over, to another spread."""
        flags, put = write
        keep = self._all_bits - self.bits_of(flags)
        for state, ways in spread.items():
            state = state & keep | put
            so_far = into.get(state)
            into[state] = ways * times if so_far is None else so_far + ways * times
        return into

    def without_lapsed(self, spread: Spread) -> Spread:
        """Merge the states that differ only in what has ceased to matter."""
        watched, masks = self.bits_of(self._watched), self._lapse_masks
        merged: Spread = {}
        for state, ways in spread.items():
            keep, put = masks.get(state & watched) or self._lapse_mask(state & watched)
            state = state & keep | put
            so_far = merged.get(state)
            merged[state] = ways if so_far is None else so_far + ways
        return merged

    def _lapse_mask(self, state: int) -> tuple[int, int]:
        """The bits to keep and to set. Where two lapses write one column, the later has its way."""
        flags = put = 0
        for lapse, watched, writes in self._lapses:
            code = state & self.bits_of(watched)
            if code not in writes:
                writes[code] = self._lapse_write(lapse, code)
            more_flags, more = writes[code]
            if more_flags:
                flags, put = flags | more_flags, put & ~self.bits_of(more_flags) | more
        return self._lapse_masks.setdefault(state, (self._all_bits - self.bits_of(flags), put))

    def _lapse_write(self, lapse: Lapse, state: int) -> Write:
        values = lapse.values(*(self._read(state, name) for name in lapse.watches))
        starts = {name: getattr(self._unit, name) for name in values if values[name] is FORGOTTEN}
        return self.write({**values, **starts}.items(), {})

    def _read(self, state: int, name: str) -> Any:
        column = self.columns.get(name)
        return column.values[state & column.bits] if column else self.fixed[name]

    def settled(self, write: Write) -> Write:
        """The same write, and then all that is not measured is forgotten."""
        flags, put = write
        return flags | self._unmeasured, put & ~self.bits_of(self._unmeasured)

    def measurable(self, spread: Spread) -> Spread:
        """Merge the states that differ only in what is not measured."""
        return self.pour(spread, (self._unmeasured, START), 1, {})

    def unpack(self, state: int) -> Unit:
        unit = copy(self._unit)
        for name, column in self.columns.items():
            if column.bits and (code := state & column.bits):
                setattr(unit, name, column.values[code])
        return unit
