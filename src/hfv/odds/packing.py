"""A unit's condition as one integer, so that equal states are cheap to find and merge."""

from copy import copy
from typing import Any, Final

from msgspec.structs import asdict

from hfv.model.unit import Unit
from hfv.odds.focus import Focus

START: Final = 0  # every field at its starting value
_NEVER_CHANGE: Final = frozenset(
    ("id", "name", "side", "kind", "chassis", "hard_points", "armour", "full_points", "increments")
)


class TooMuchWork(Exception):
    """Exact odds would go past the work limit."""


class Column:
    """The bits that one field takes up. Its values are numbered as they turn up."""

    __slots__ = ("blur", "codes", "mask", "step", "values")

    def __init__(self, start: Any, shift: int, focus: Focus, name: str) -> None:
        width = 1 if isinstance(start, bool) else 11 if isinstance(start, int) else 17
        self.step = 1 << shift
        self.mask = (self.step << width) - self.step
        self.blur = focus.blurs.get(name)
        self.values = {START: start}
        self.codes = {start: START, self.blur(start) if self.blur else start: START}

    def code_for(self, value: Any) -> int:
        code = self.codes.get(value)
        if code is None:
            kept = self.blur(value) if self.blur else value
            code = self.codes[value] = self.codes.setdefault(kept, len(self.values) * self.step)
            if code > self.mask:
                raise TooMuchWork
            self.values.setdefault(code, kept)
        return code


class Packing:
    """How one unit's states are written, given what the question forgets."""

    def __init__(self, unit: Unit, focus: Focus) -> None:
        self._unit = unit
        self.columns: dict[str, Column] = {}
        self.fixed: dict[str, Any] = {}
        shift = 0
        for name, value in asdict(unit).items():
            if name in _NEVER_CHANGE or name in focus.forgets:
                self.fixed[name] = value
            else:
                column = self.columns[name] = Column(value, shift, focus, name)
                shift = column.mask.bit_length()
        # A state is down if `state & posture == down`, and then keeps only these bits.
        self.posture, self.down, self.kept_once_down = 0, -1, -1
        if focus.forgets_once_down:
            posture = self.columns["posture"]
            self.posture, self.down = posture.mask, posture.code_for("fallen")
            forgotten = focus.forgets_once_down & self.columns.keys()
            self.kept_once_down = ~sum(self.columns[name].mask for name in forgotten)

    def overwriting(self, values: dict[str, Any]) -> tuple[int, int]:
        """The bits to keep and the bits to set, to give a state these values."""
        cleared = put = 0
        for name in values.keys() - self.fixed.keys():
            column = self.columns[name]
            cleared |= column.mask
            put |= column.code_for(values[name])
        return ~cleared, put

    def overwrite(self, spread: dict[int, int], keep: int, put: int) -> dict[int, int]:
        posture, down, kept_once_down = self.posture, self.down, self.kept_once_down
        merged: dict[int, int] = {}
        for state, ways in spread.items():
            state = state & keep | put
            if state & posture == down:
                state &= kept_once_down
            merged[state] = merged.get(state, 0) + ways
        return merged

    def unpack(self, state: int) -> Unit:
        unit = copy(self._unit)
        for name, column in self.columns.items():
            if code := state & column.mask:
                setattr(unit, name, column.values[code])
        return unit
