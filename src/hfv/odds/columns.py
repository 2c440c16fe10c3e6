"""One field of one unit: every value that the rules are seen to give it, each with a code."""

from collections.abc import Callable, Iterator
from typing import Any, Final, Protocol

START: Final = 0  # the code of a field's starting value
UNKNOWN: Final = object()  # the value of a field that has been forgotten
# Two columns that stand for no field, and start as False.
TOOK_CRITICAL: Final = "took_critical"
PAST_HITS: Final = "past_hits"  # as far as the trees show, no more hits are coming
WHOLE: Final = ""  # as a view of a weapon: all of it
_MOST_VALUES: Final = 150  # that are worth trying one by one


class Change(Protocol):
    def applied(self, old: Any) -> Any: ...


class Column:
    """Values are numbered as they turn up, and it gains a bit when the numbers run out. So states
    stay short, and Python is much quicker with short integers.
    """

    def __init__(self, flag: int, start: Any, new_bit: Callable[["Column"], int]) -> None:
        self.flag = flag
        self.bits = 0
        self.values = {START: start}
        self.unknown = -1  # the code for UNKNOWN, once a rule has written to it
        self.opaque = False  # it has been given a value that was not followed
        self.changes: dict[Change, int] = {}  # each with how many of `known` it has been tried on
        self.known = [START]
        self._listed = 1, 0  # so many values have been tried with so many changes
        self._codes = {start: START}
        self._spare: list[int] = []
        self._new_bit = new_bit

    def code(self, value: Any) -> int:
        code = self._codes.get(value)
        if code is None:
            if not self._spare:
                bit = self._new_bit(self)
                self.bits |= bit
                self._spare = [each | bit for each in self.values]
            code = self._codes[value] = self._spare.pop()
            self.values[code] = value
            if value is not UNKNOWN:
                self.known.append(code)
        return code

    def after(self, code: int, changes: tuple[Change, ...]) -> int:
        value = self.values[code]
        if value is UNKNOWN:
            return code
        for change in changes:
            value = change.applied(value)
        return self.code(value)

    def standing_for(self, code: int) -> int:
        return code

    def can_be_listed(self) -> bool:
        """Make `known` all that any run of the writes seen so far can give, if that is few."""
        while not self.opaque and len(self.known) <= _MOST_VALUES:
            size = len(self.known)
            if self._listed == (size, len(self.changes)):
                return True
            for change, tried in self.changes.items():
                for code in self.known[tried:size]:
                    self.after(code, (change,))
                self.changes[change] = size
            self._listed = size, len(self.changes)
        return False


class WeaponColumn(Column):
    """Rules look at one attribute of a weapon at a time. Of values that agree on every such view,
    one stands for all.
    """

    def __init__(self, flag: int, start: Any, new_bit: Callable[["Column"], int]) -> None:
        super().__init__(flag, start, new_bit)
        self.views: set[str] = set()
        self._merged: set[tuple[int, int]] = set()  # a code, and one that has stood for it
        self._shown: dict[str, tuple[int, list[Any]]] = {}  # by view, with how many were known

    def shown(self, view: str) -> list[Any]:
        """All that this view shows of the values known, each once. It only ever grows."""
        count, shown = self._shown.get(view) or (0, [])
        if count < len(self.known):
            for code in self.known[count:]:
                if (each := getattr(self.values[code], view)) not in shown:
                    shown.append(each)
            self._shown[view] = len(self.known), shown
        return shown

    def _looks(self, code: int) -> object:
        weapon = self.values[code]
        return code if WHOLE in self.views else [getattr(weapon, each) for each in self.views]

    def _first_alike(self, code: int) -> int:
        looks = self._looks(code)
        return next(each for each in self.known if self._looks(each) == looks)

    def standing_for(self, code: int) -> int:
        first = code if code == self.unknown else self._first_alike(code)
        if first != code:
            self._merged.add((code, first))
        return first

    def merged_soundly(self) -> bool:
        """No view and no change tells merged values apart. If one does, it starts afresh."""
        if self._merged and not (self.can_be_listed() and all(self._stay_alike())):
            self.views.add(WHOLE)
        sound = all(self._looks(code) == self._looks(first) for code, first in self._merged)
        if not sound:
            self._merged.clear()
        return sound

    def _stay_alike(self) -> Iterator[bool]:
        looks = {code: repr(self._looks(code)) for code in self.known}
        for change in self.changes:
            becomes: dict[str, str] = {}
            for code, before in looks.items():
                after = looks[self.after(code, (change,))]
                yield becomes.setdefault(before, after) == after
