"""States with the ways to them, in a form that compiled code is quick with.

A state soon outgrows a machine word, and then each operation on it makes an object, as does each
look-up in a dict. So where there are many, each is held as two integers, in a table of their own.
"""

from typing import Final

LOW_BITS: Final = 60
LOW: Final = (1 << LOW_BITS) - 1


class Weighted:
    """One state, as its low bits and the rest, and the ways to it."""

    def __init__(self, low: int, high: int, ways: int) -> None:
        self.low = low
        self.high = high
        self.ways = ways
        self.next: Weighted | None = None  # in its slot of a table

    @property
    def state(self) -> int:
        return self.high << LOW_BITS | self.low


def weighted(state: int, ways: int) -> Weighted:
    return Weighted(state & LOW, state >> LOW_BITS, ways)


class StateTable:
    """A hash table with one entry for each state that it has been asked for."""

    def __init__(self, room: int = 0) -> None:
        self.entries: list[Weighted] = []
        self._size = _size_for(room)
        self._slots: list[Weighted | None] = [None] * self._size

    def entry(self, low: int, high: int) -> Weighted:
        """A new one has no ways."""
        slot = _hashed(low, high) % self._size
        entry = self._slots[slot]
        while entry is not None:
            if entry.low == low and entry.high == high:
                return entry
            entry = entry.next
        entry = Weighted(low, high, 0)
        entry.next, self._slots[slot] = self._slots[slot], entry
        self.entries.append(entry)
        if len(self.entries) > self._size:
            self._grow()
        return entry

    def mixed(self) -> int:
        """The bits on which its states differ."""
        first, low, high = self.entries[0], 0, 0
        for each in self.entries:
            low |= each.low ^ first.low
            high |= each.high ^ first.high
        return high << LOW_BITS | low

    def _grow(self) -> None:
        self._size = size = _size_for(2 * len(self.entries))
        slots: list[Weighted | None] = [None] * size
        for entry in self.entries:
            slot = _hashed(entry.low, entry.high) % size
            entry.next, slots[slot] = slots[slot], entry
        self._slots = slots


def _size_for(entries: int) -> int:
    """It is far from a power of two, so that every bit of a state counts."""
    size = 11
    while size < 2 * entries:
        size = 2 * size + 1
    return size


def _hashed(low: int, high: int) -> int:
    """Two primes, small enough that the sum fits a word."""
    return low + high % 536_870_909 * 536_870_879
