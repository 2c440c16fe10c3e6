"""What has been worked out for one state, kept for all that agree on the columns it touched."""

from typing import Generic, TypeVar

from hfv.odds.states import EVERY_COLUMN, Mask

T = TypeVar("T")


class Recall(Generic[T]):
    def __init__(self) -> None:
        self._masks: list[Mask] = []
        self._tables: list[dict[int, T]] = []  # one for each mask, by the codes in its columns

    def find(self, state: int) -> T | None:
        for at, mask in enumerate(self._masks):
            found = self._tables[at].get(state & mask.bits)
            if found is not None:
                return found
        return None

    def keep(self, state: int, touched: Mask, found: T) -> None:
        if touched not in self._masks:
            self._masks.append(touched)
            self._tables.append({})
        self._tables[self._masks.index(touched)][state & touched.bits] = found

    def discard(self, flags: int) -> None:
        """All that touched any of these columns, or all columns."""
        for at in reversed(range(len(self._masks))):
            touched = self._masks[at].flags
            if touched & flags or touched == EVERY_COLUMN:
                del self._masks[at], self._tables[at]
