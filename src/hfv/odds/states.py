"""A unit's condition as one integer, so that equal states are cheap to find and merge."""

from collections.abc import Iterable
from typing import Any, Final

from hfv.model.equipment import Armament
from hfv.odds.columns import PAST_HITS, TOOK_CRITICAL, UNKNOWN, Change, Column, WeaponColumn
from hfv.odds.hints import seldom_change
from hfv.odds.weighted import LOW, LOW_BITS

Key = str | int  # of a column: a field's name, or a weapon's slot
Pending = tuple[tuple[Column, tuple[Change, ...]], ...]

EVERY_COLUMN: Final = -1  # as flags


class Mask:
    """Some columns, as the sum of their flags, and their bits. It gains a bit when they do."""

    def __init__(self, flags: int, bits: int) -> None:
        self.flags = flags
        self.bits = self.low = self.high = 0
        self.gain(bits)

    def gain(self, bits: int) -> None:
        self.bits |= bits
        self.low, self.high = self.bits & LOW, self.bits >> LOW_BITS


class Updates:
    """Changes that follow from the old values of their columns."""

    def __init__(self, pending: Pending, mask: Mask) -> None:
        self.pending = pending
        self.mask = mask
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


class Write:
    """Columns to overwrite, the bits to put in them, and other changes.

    Equal writes are one object, which `Packing.write` makes.
    """

    def __init__(self, mask: Mask, put: int, updates: Updates | None) -> None:
        self.mask = mask
        self.put = put
        self.put_low, self.put_high = put & LOW, put >> LOW_BITS
        self.updates = updates
        self.touched = mask.flags if updates is None else mask.flags | updates.mask.flags

    def after(self, state: int) -> int:
        if self.updates is not None:
            state ^= self.updates.flipped(state & self.updates.mask.bits)
        return state ^ (state & self.mask.bits) | self.put if self.mask.flags else state


NO_WRITE: Final = Write(Mask(0, 0), 0, None)


def rack_of(weapons: Iterable[tuple[int, Any]]) -> tuple[tuple[int, Any, str], ...]:
    """What the column for `weapons` holds. The rest of each weapon is in its slot's column."""
    return tuple([(slot, each.weapon, each.mount) for slot, each in weapons])


class Packing:
    """How one unit's states are written. A field gets a column when a rule first touches it."""

    def __init__(self, start: dict[str, Any]) -> None:
        self.start = start
        self.fixed: dict[str, Any] = {
            name: self.start[name] for name in seldom_change(start["profile"]) if name in self.start
        }
        self.columns: dict[Key, Column] = {}
        self.read = self.written = 0  # the flags of the columns that any tree reads, and writes
        self._all_bits = self._all_unknown = 0
        self._owners: list[Column] = []  # of each bit
        self._masks: dict[int, Mask] = {}  # by flags
        self._writes: dict[object, Write] = {(0, 0, None): NO_WRITE}
        self._forgettings: dict[int, Write] = {}  # by flags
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
        for mask in self._masks.values():
            if mask.flags & column.flag:
                mask.gain(bit)
        self._all_bits |= bit
        return bit

    def mask(self, flags: int) -> Mask:
        mask = self._masks.get(flags)
        if mask is None:
            bits = 0
            for column in self.columns.values():
                if column.flag & flags:
                    bits |= column.bits
            mask = self._masks[flags] = Mask(flags, bits)
        return mask

    def bits_of(self, flags: int) -> int:
        return self.mask(flags).bits

    def flags_of(self, bits: int) -> int:
        flags = 0
        while bits:
            column = self._owners[bits.bit_length() - 1]
            flags, bits = flags | column.flag, bits & ~column.bits
        return flags

    def unknown(self, flags: int) -> int:
        """The bits that show these columns to be forgotten."""
        return self._all_unknown & self.bits_of(flags)

    def forgetting(self, flags: int) -> Write:
        flags &= self.written
        write = self._forgettings.get(flags)
        if write is None:
            write = self._forgettings[flags] = self.write(flags, self.unknown(flags))
        return write

    def write(self, flags: int, put: int, updates: Updates | None = None) -> Write:
        key: object = flags, put, updates
        write = self._writes.get(key)
        if write is None:
            write = self._writes[key] = Write(self.mask(flags), put, updates)
        return write

    def write_of(
        self, values: list[tuple[Key, Any]], changes: list[tuple[Key, tuple[Change, ...]]]
    ) -> Write:
        flags = put = 0
        for key, value in values:
            column = self._to_write(key)
            flags, put = flags | column.flag, put | column.code(value)
            column.opaque |= value is UNKNOWN
        if not changes:
            return self.write(flags, put)
        pending = tuple([(self._to_write(key), some) for key, some in changes])
        return self.write(flags, put, self.updates(pending))

    def _to_write(self, key: Key) -> Column:
        column = self.columns.get(key) or self.column(key)
        if column.unknown < 0:
            column.unknown = column.code(UNKNOWN)
            self.written |= column.flag
            self._all_unknown |= column.unknown
        return column

    def updates(self, pending: Pending) -> Updates | None:
        updates = self._updates.get(pending)
        if pending and updates is None:
            flags = 0
            for column, changes in pending:
                flags |= column.flag
                for change in changes:
                    column.changes.setdefault(change, 0)
            updates = self._updates[pending] = Updates(pending, self.mask(flags))
        return updates

    def merged_soundly(self) -> bool:
        """Whether the weapons that were taken for alike are so."""
        weapons = [each for each in self.columns.values() if isinstance(each, WeaponColumn)]
        wrong = [each for each in weapons if not each.merged_soundly()]
        for updates in self._updates.values() if wrong else ():
            updates.known.clear()
        return not wrong
