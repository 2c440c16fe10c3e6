"""Splitting a unit's states by the value of a field, and adding them up again."""

from hfv.odds.effort import Effort
from hfv.odds.states import NO_WRITE, Mask, Write
from hfv.odds.weighted import LOW, LOW_BITS, StateTable, Weighted, weighted


class Part:
    """Some states of one unit. It keeps each split, since many branches look at the same field."""

    def __init__(self, states: list[Weighted], mixed: int) -> None:
        self.states = states
        self.lapsed = False  # they hold nothing that has ceased to matter
        self.first = states[0].state
        self.mixed = 0 if len(states) == 1 else mixed  # the bits on which they may differ
        self._splits: dict[int, list[Part]] | None = None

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

    def after(self, write: Write) -> "Part":
        if len(self.states) == 1:
            return Part([weighted(write.after(self.first), self.states[0].ways)], 0)
        total = Total()
        total.pour(self, write, 1)
        return total.part()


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


class Total:
    """The ways to each state, as they are added up."""

    def __init__(self) -> None:
        self._table = StateTable()

    def pour(self, part: Part, write: Write, times: int) -> None:
        """Write to each state, and add its ways so many times over."""
        updates = write.updates
        if updates is None:
            self._pour(part, write.mask, write.put, times)
            return
        bits = updates.mask.bits
        for piece in part.split(bits):
            self._pour(piece, write.mask, write.put | updates.flipped(piece.first & bits), times)

    def _pour(self, part: Part, cleared: Mask, flipped: int, times: int) -> None:
        keep_low, keep_high = ~cleared.low, ~cleared.high
        flip_low, flip_high = flipped & LOW, flipped >> LOW_BITS
        table, scales = self._table, times > 1
        for each in part.states:
            so_far = table.entry(each.low & keep_low ^ flip_low, each.high & keep_high ^ flip_high)
            # Ways are long integers, so work that would do nothing is left out.
            ways = each.ways * times if scales else each.ways
            so_far.ways = so_far.ways + ways if so_far.ways else ways

    def part(self) -> Part:
        states = self._table.entries
        first, low, high = states[0], 0, 0
        for each in states:
            low |= each.low ^ first.low
            high |= each.high ^ first.high
        return Part(states, high << LOW_BITS | low)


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


def added_up(pile: Pile, effort: Effort) -> Share:
    """The sum, with no write left to make."""
    if len(pile) == 1:
        only = pile[0]
        if only.write is NO_WRITE:
            return only
        effort.spend(len(only.part.states))
        return Share(only.part.after(only.write), NO_WRITE, only.ways, only.out_of)
    common = 1
    for share in pile:
        common = max(common, share.out_of)
    total = Total()
    owed: dict[tuple[Part, Write], int] = {}
    for share in pile:
        key = share.part, share.write
        owed[key] = owed.get(key, 0) + share.ways * (common // share.out_of)
    for (part, write), ways in owed.items():
        effort.spend(len(part.states))
        total.pour(part, write, ways)
    return Share(total.part(), NO_WRITE, 1, common)
