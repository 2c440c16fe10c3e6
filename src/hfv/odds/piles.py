"""Splitting a unit's states by the value of a field, and adding them up again."""

from hfv.odds.effort import Effort
from hfv.odds.states import NO_WRITE, Write


class Weighted:
    """One state, and the ways to it."""

    def __init__(self, state: int, ways: int) -> None:
        self.state = state
        self.ways = ways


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
            pieces: dict[int, list[Weighted]] = {}
            for each in self.states:
                code = each.state & bits
                piece = pieces.get(code)
                if piece is None:
                    piece = pieces[code] = []
                piece.append(each)
            mixed = self.mixed ^ bits
            if len(pieces) == 1:
                self.mixed = mixed
                return [self]
            parts = self._splits[bits] = [Part(some, mixed) for some in pieces.values()]
        return parts

    def after(self, write: Write) -> "Part":
        if len(self.states) == 1:
            return Part([Weighted(write.after(self.first), self.states[0].ways)], 0)
        total = Total()
        total.pour(self, write, 1)
        return total.part()


def just(state: int) -> Part:
    return Part([Weighted(state, 1)], 0)


class Total:
    """The ways to each state, as they are added up."""

    def __init__(self) -> None:
        self._states: dict[int, Weighted] = {}
        self._first = self._mixed = 0

    def pour(self, part: Part, write: Write, times: int) -> None:
        """Write to each state, and add its ways so many times over."""
        if write.updates is None or len(part.states) == 1:
            self._pour_alike(part, write, times)
        else:
            for piece in part.split(write.updates.mask.bits):
                self._pour_alike(piece, write, times)

    def _pour_alike(self, part: Part, write: Write, times: int) -> None:
        """For states that agree on all that the write updates.

        Once they are made level in the bits that it overwrites, it flips the same bits in each.
        Work on long integers is slow, so any that would do nothing is left out.
        """
        states, first = self._states, write.after(part.first)
        if not states:
            self._first = first
        level = part.mixed & write.mask.bits
        flip = (part.first | level) ^ first
        self._mixed |= (part.mixed ^ level) | (first ^ self._first)
        for each in part.states:
            state = each.state | level if level else each.state
            state = state ^ flip if flip else state
            ways = each.ways * times if times > 1 else each.ways
            so_far = states.get(state)
            if so_far is None:
                states[state] = Weighted(state, ways)
            else:
                so_far.ways += ways

    def part(self) -> Part:
        return Part(list(self._states.values()), self._mixed)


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
