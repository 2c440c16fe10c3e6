"""Splitting a unit's states by the value of a field, and adding them up again."""

from collections.abc import Callable

from hfv.odds.effort import Effort
from hfv.odds.states import NO_WRITE, Mask, Write
from hfv.odds.weighted import LOW, LOW_BITS, StateTable, Weighted, weighted


class Part:
    """Some states of one unit. It keeps what is made of it, since many branches make the same."""

    def __init__(self, states: list[Weighted], mixed: int) -> None:
        self.states = states
        self.lapsed = False  # they hold nothing that has ceased to matter
        self.first = states[0].state
        self.mixed = 0 if len(states) == 1 else mixed  # the bits on which they may differ
        self._splits: dict[int, list[Part]] | None = None
        self._written: dict[Write, Part] | None = None

    def ways(self) -> int:
        return sum([each.ways for each in self.states])

    def split(self, bits: int, effort: Effort | None = None) -> list["Part"]:
        """Into parts that each agree on these bits. The work counts as `effort`, if given."""
        bits &= self.mixed
        if not bits:
            return [self]
        if self._splits is None:
            self._splits = {}
        parts = self._splits.get(bits)
        if parts is None:
            if effort is not None:
                effort.spend(len(self.states))
            pieces = _grouped(self.states, bits)
            mixed = self.mixed ^ bits
            if len(pieces) == 1:
                self.mixed = mixed
                return [self]
            parts = self._splits[bits] = [Part(some, mixed) for some in pieces]
        return parts

    def after(self, write: Write, effort: Effort | None = None) -> "Part":
        if len(self.states) == 1:
            return Part([weighted(write.after(self.first), self.states[0].ways)], 0)
        if self._written is None:
            self._written = {}
        part = self._written.get(write)
        if part is None:
            part = self._written[write] = _sum([Share(self, write, 1, 1)], 1, effort, None)
        return part


def _grouped(states: list[Weighted], bits: int) -> list[list[Weighted]]:
    low, high = bits & LOW, bits >> LOW_BITS
    groups: list[list[Weighted]] = []
    numbers = StateTable()  # in place of ways, each entry has its group's number, from 1
    for each in states:
        number = numbers.entry(each.low & low, each.high & high)
        if not number.ways:
            groups.append([])
            number.ways = len(groups)
        groups[number.ways - 1].append(each)
    return groups


def just(state: int) -> Part:
    return Part([weighted(state, 1)], 0)


class Lapses:
    """What to forget of each state, which turns on its `watched` columns alone."""

    def __init__(self, watched: Mask, lapse: Callable[[int], Write]) -> None:
        self._watched = watched
        self._lapse = lapse
        self._numbers = StateTable()  # as in `_grouped`
        self._writes: list[Write] = []

    def of(self, low: int, high: int) -> Write:
        number = self._numbers.entry(low & self._watched.low, high & self._watched.high)
        if not number.ways:
            self._writes.append(self._lapse(number.state))
            number.ways = len(self._writes)
        return self._writes[number.ways - 1]


class Share:
    """A part, with a write still to make, some ways, and what those are out of."""

    def __init__(self, part: Part, write: Write, ways: int, out_of: int) -> None:
        self.part = part
        self.write = write
        self.ways = ways
        self.out_of = out_of


# States that are not yet added up. That is most of the work, so it waits until a rule must look.
Pile = list[Share]


def scaled(pile: Pile, ways: int, out_of: int) -> Pile:
    return [Share(each.part, each.write, each.ways * ways, each.out_of * out_of) for each in pile]


def added_up(pile: Pile, effort: Effort, lapses: Lapses | None = None) -> Share:
    """The sum, with no write left to make."""
    if len(pile) == 1 and lapses is None:
        only = pile[0]
        if only.write is NO_WRITE:
            return only
        return Share(only.part.after(only.write, effort), NO_WRITE, only.ways, only.out_of)
    common = 1
    for share in pile:
        common = max(common, share.out_of)
    return Share(_sum(pile, common, effort, lapses), NO_WRITE, 1, common)


def _sum(pile: Pile, out_of: int, effort: Effort | None, lapses: Lapses | None) -> Part:
    """Writes that come to the same for a part are made once: they clear some bits and flip some."""
    owed: dict[tuple[Part, Mask, int], int] = {}
    most = 0
    for share in pile:
        part, write, ways = share.part, share.write, share.ways * (out_of // share.out_of)
        most = max(most, len(part.states))
        if write.updates is None:
            key = part, write.mask, write.put
            owed[key] = owed.get(key, 0) + ways
            continue
        bits = write.updates.mask.bits
        for piece in part.split(bits):
            key = piece, write.mask, write.put | write.updates.flipped(piece.first & bits)
            owed[key] = owed.get(key, 0) + ways
    table = StateTable(most)
    for (part, cleared, flipped), ways in owed.items():
        if effort is not None:
            effort.spend(len(part.states))
        _pour(part, cleared, flipped, ways, lapses, table)
    return Part(table.entries, table.mixed())


def _pour(
    part: Part, cleared: Mask, flipped: int, times: int, lapses: Lapses | None, table: StateTable
) -> None:
    flip_low, flip_high, scales = flipped & LOW, flipped >> LOW_BITS, times > 1
    for each in part.states:
        low = each.low & ~cleared.low ^ flip_low
        high = each.high & ~cleared.high ^ flip_high
        if lapses is not None:
            lapse = lapses.of(low, high)
            low = low & ~lapse.mask.low | lapse.put_low
            high = high & ~lapse.mask.high | lapse.put_high
        so_far = table.entry(low, high)
        # Ways are long integers, so work that would do nothing is left out.
        ways = each.ways * times if scales else each.ways
        so_far.ways = so_far.ways + ways if so_far.ways else ways
