"""A unit's condition as one integer, so that equal states are cheap to find and merge."""

from collections.abc import Iterable
from typing import Any, Final

from hfv.model.equipment import Armament
from hfv.odds.columns import PAST_HITS, TOOK_CRITICAL, UNKNOWN, Change, Column, WeaponColumn
from hfv.odds.hints import SELDOM_CHANGE

Spread = dict[int, int]  # the ways to each state of one unit
Key = str | int  # of a column: a field's name, or a weapon's slot
Pending = tuple[tuple[Column, tuple[Change, ...]], ...]


class Updates:
    """Changes that follow from the old values of their columns."""

    def __init__(self, pending: Pending) -> None:
        self.pending = pending
        self.flags = sum(column.flag for column, _ in pending)
        self.known: dict[int, int] = {}

    def flipped(self, old: int) -> int:
        """The bits that they flip, given those of their columns."""
        flipped = self.known.get(old)
        if flipped is None:
            new = 0
            for column, changes in self.pending:
                new |= column.standing_for(column.after(old & column.bits, changes))
            flipped = self.known[old] = old ^ new
        return flipped


# The columns to overwrite, as the sum of their flags; the bits to set in them; and other changes.
Write = tuple[int, int, Updates | None]
NO_WRITE: Final[Write] = (0, 0, None)


def touched_by(write: Write) -> int:
    return write[0] if write[2] is None else write[0] | write[2].flags


def rack_of(weapons: Iterable[tuple[int, Any]]) -> tuple[tuple[int, Any, str], ...]:
    """What the column for `weapons` holds. The rest of each weapon is in its slot's column."""
    return tuple([(slot, each.weapon, each.mount) for slot, each in weapons])


class Packing:
    """How one unit's states are written. A field gets a column when a rule first touches it."""

    def __init__(self, start: dict[str, Any]) -> None:
        self.start = start
        self.fixed: dict[str, Any] = {
            name: self.start[name] for name in SELDOM_CHANGE if name in self.start
        }
        self.columns: dict[Key, Column] = {}
        self.read = self.written = 0  # the flags of the columns that any tree reads, and writes
        self._all_bits = self._all_unknown = 0
        self._owners: list[Column] = []  # of each bit
        self._bits: dict[int, int] = {}  # by flags
        self._updates: dict[Pending, Updates] = {}

    def column(self, key: Key) -> Column:
        if key not in self.columns:
            flag, weapons = 1 << len(self.columns), self.start["weapons"]
            if isinstance(key, int):
                weapon: Armament | None = weapons[min(key, len(weapons) - 1)] if weapons else None
                self.columns[key] = WeaponColumn(flag, weapon, self._new_bit)
            else:
                start = key not in (TOOK_CRITICAL, PAST_HITS) and self.start[key]
                start = rack_of(enumerate(weapons)) if key == "weapons" else start
                self.columns[key] = Column(flag, start, self._new_bit)
        return self.columns[key]

    def _new_bit(self, column: Column) -> int:
        self._owners.append(column)
        bit = self._all_bits + 1
        for flags in self._bits:
            if flags & column.flag:
                self._bits[flags] |= bit
        self._all_bits |= bit
        return bit

    def bits_of(self, flags: int) -> int:
        bits = self._bits.get(flags)
        if bits is None:
            columns = self.columns.values()
            bits = self._bits[flags] = sum([each.bits for each in columns if each.flag & flags])
        return bits

    def flags_of(self, bits: int) -> int:
        flags = 0
        while bits:
            column = self._owners[bits.bit_length() - 1]
            flags, bits = flags | column.flag, bits & ~column.bits
        return flags

    def forgetting(self, flags: int) -> Write:
        flags &= self.written
        return flags, self._all_unknown & self.bits_of(flags), None

    def write(self, values: list[tuple[Key, Any]], changes: dict[Key, tuple[Change, ...]]) -> Write:
        flags = put = 0
        for key, value in values:
            column = self._to_write(key)
            flags, put = flags | column.flag, put | column.code(value)
            column.opaque |= value is UNKNOWN
        if not changes:
            return flags, put, None
        pending = tuple([(self._to_write(key), some) for key, some in changes.items()])
        return flags, put, self.updates(pending)

    def _to_write(self, key: Key) -> Column:
        column = self.columns.get(key) or self.column(key)
        if column.unknown < 0:
            column.unknown = column.code(UNKNOWN)
            self.written |= column.flag
            self._all_unknown |= column.unknown
        return column

    def updates(self, pending: Pending) -> Updates | None:
        if pending and pending not in self._updates:
            self._updates[pending] = Updates(pending)
            for column, changes in pending:
                for change in changes:
                    column.changes.setdefault(change, 0)
        return self._updates.get(pending)

    def merged_soundly(self) -> bool:
        """Whether the weapons that were taken for alike are so."""
        weapons = [each for each in self.columns.values() if isinstance(each, WeaponColumn)]
        wrong = [each for each in weapons if not each.merged_soundly()]
        for updates in self._updates.values() if wrong else ():
            updates.known.clear()
        return not wrong

    def after(self, state: int, write: Write) -> int:
        flags, put, updates = write
        if updates is not None:
            state ^= updates.flipped(state & self.bits_of(updates.flags))
        return state & ~self.bits_of(flags) | put if flags else state

    def pour(self, spread: Spread, write: Write, times: int, into: Spread) -> Spread:
        """Write to each state, and add its ways, so many times over, to another spread."""
        flags, put, updates = write
        keep = self._all_bits - self.bits_of(flags)
        if updates is None:
            for state, ways in spread.items():
                state = state & keep | put
                so_far = into.get(state)
                into[state] = ways * times if so_far is None else so_far + ways * times
        else:
            bits = self.bits_of(updates.flags)
            for state, ways in spread.items():
                state = (state & keep | put) ^ updates.flipped(state & bits)
                so_far = into.get(state)
                into[state] = ways * times if so_far is None else so_far + ways * times
        return into
