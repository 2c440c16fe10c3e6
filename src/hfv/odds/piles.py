"""Splitting a unit's states by the value of a field, and adding them up again."""

from hfv.odds.effort import Effort
from hfv.odds.states import NO_WRITE, Spread, Write


class Part:
    """Some states of one unit. It keeps each split, since many branches look at the same field."""

    def __init__(self, states: Spread, mixed: int = -1) -> None:
        self.states = states
        self.lapsed = False  # they hold nothing that has ceased to matter
        self.first = next(iter(states))
        self._mixed = 0 if len(states) == 1 else mixed  # they agree on every other bit
        self._splits: dict[int, list[Part]] | None = None

    def agree_on(self, bits: int) -> bool:
        """Whether they are known to, without a split."""
        if self._mixed < 0:
            mixed, first = 0, self.first
            for state in self.states:
                mixed |= state ^ first
            self._mixed = mixed
        return not bits & self._mixed

    def split(self, bits: int, effort: Effort) -> list["Part"]:
        """Into parts that each agree on these bits."""
        if self.agree_on(bits):
            return [self]
        bits &= self._mixed
        if self._splits is None:
            self._splits = {}
        parts = self._splits.get(bits)
        if parts is None:
            effort.spend(len(self.states))
            pieces: dict[int, Spread] = {}
            for state, ways in self.states.items():
                code = state & bits
                piece = pieces.get(code)
                if piece is None:
                    piece = pieces[code] = {}
                piece[state] = ways
            mixed = self._mixed ^ bits
            if len(pieces) == 1:
                self._mixed = mixed
                return [self]
            parts = self._splits[bits] = [Part(some, mixed) for some in pieces.values()]
        return parts

    def after(self, write: Write) -> "Part":
        return Part(pour(self.states, write, 1, {}))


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
    owed: dict[tuple[Part, Write], int] = {}
    for share in pile:
        key = share.part, share.write
        owed[key] = owed.get(key, 0) + share.ways * (common // share.out_of)
    states: Spread = {}
    for (part, write), ways in owed.items():
        effort.spend(len(part.states))
        pour(part.states, write, ways, states)
    return Share(Part(states), NO_WRITE, 1, common)


def pour(spread: Spread, write: Write, times: int, into: Spread) -> Spread:
    """Write to each state, and add its ways, so many times over, to another spread."""
    for state, ways in spread.items():
        state = write.after(state)
        so_far = into.get(state)
        into[state] = ways * times if so_far is None else so_far + ways * times
    return into
