"""Which of a unit's fields to remember, learned from what goes wrong when they are forgotten.

A forgotten field holds UNKNOWN, which no rule can mistake for a value. So nothing here can make
an answer wrong: to forget too much costs another pass, and to forget too little costs merging.
"""

from collections.abc import Iterable
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import Final

from hfv.odds import hints
from hfv.odds.columns import PAST_HITS, UNKNOWN, Column
from hfv.odds.piles import Lapses, Part
from hfv.odds.question import Untraceable
from hfv.odds.states import Key, Packing, Write
from hfv.odds.trees import End, Fan, merged_ends
from hfv.odds.weighted import weighted

# A stage has one bit for being past all hits, and one for each milestone up to the last reached.
_PAST_HITS: Final = 1
_UP_TO: Final = tuple((2 << count) - 2 for count in range(len(hints.MILESTONES) + 1))
_EVERY_STAGE: Final = _UP_TO[-1] | _PAST_HITS


class Ends:
    """A fan's ends, trimmed and merged, and the columns that they write."""

    def __init__(self, ends: list[End], touched: int) -> None:
        self.ends = ends
        self.touched = touched


class Memory:
    def __init__(self, packing: Packing) -> None:
        self.packing = packing
        self._milestones = [
            [packing.column(name) for name in each.fields] for each in hints.MILESTONES
        ]
        self._past_hits = packing.write_of([(PAST_HITS, True)], [])
        self._marks = [sum([each.flag for each in columns]) for columns in self._milestones]
        self.watched = packing.mask(reduce(or_, self._marks, self._past_hits.touched))
        self._needed = {
            _EVERY_STAGE: self._past_hits.touched
        }  # wanted at a stage, and so before it
        self.anywhere = self._past_hits.touched
        self._stages: dict[int, int] = {}
        self.begin_pass()

    def remember_the_usual(self, size: hints.Size) -> None:
        slots = range(len(self.packing.start["weapons"]))
        keys = hints.CHEAP_TO_KEEP if size == "large" else (*hints.OFTEN_READ, *slots)
        self.remember(self._flags_of(keys), _EVERY_STAGE if size == "small" else _UP_TO[-2])
        if size == "medium":
            self.packing.write_of(list(hints.OFTEN_WRITTEN), [])

    def remember_the_untried(self) -> None:
        """What one pass did not meet is rare. To keep it costs little, and may save a pass."""
        likely = self._flags_of(hints.OFTEN_READ) | self.packing.read
        met = set(self._stages.values())
        for before, stage in pairwise(_UP_TO[:-1]):
            if stage not in met:
                self.remember(self.kept(before), stage)
        self.remember(likely & ~self.packing.written, _UP_TO[-2])

    def _flags_of(self, keys: Iterable[Key]) -> int:
        return sum([self.packing.column(key).flag for key in keys])

    def begin_pass(self) -> None:
        self.learned = 0  # the columns found wanting in this pass
        # Those that nothing needs are unknown from the start, so writes to them can be left out.
        self._dropped = self.packing.written & ~self.anywhere
        self.start = self.packing.unknown(self._dropped)
        self._rethink()

    def _rethink(self) -> None:
        self._ends: tuple[dict[Fan, Ends], ...] = {}, {}
        self._writes: tuple[dict[Write, Write], ...] = {}, {}  # both by `last`
        self._blurred: dict[Write, Write] = {}
        self._kept: dict[int, int] = {}

    def varying(self) -> int:
        return self.packing.written & ~self._dropped

    def stage_of(self, state: int) -> int:
        state &= self.watched.bits
        stage = self._stages.get(state)
        if stage is None:
            stage, profile = 0, self.packing.start["profile"]
            for count, columns in enumerate(self._milestones, 1):
                values = [each.values[state & each.bits] for each in columns]
                values = [None if each is UNKNOWN else each for each in values]
                if hints.MILESTONES[count - 1].reached(profile, *values):
                    stage = _UP_TO[count]
            stage = self._stages[state] = stage | (state & self._past_hits.put != 0)
        return stage

    def kept(self, stage: int) -> int:
        flags = self._kept.get(stage)
        if flags is None:
            flags = self._marks[stage.bit_length() - 2] & self.anywhere if stage > 1 else 0
            flags = self._kept[stage] = flags | self._needed_from(stage)
        return flags

    def _needed_from(self, stage: int) -> int:
        return reduce(or_, (at for later, at in self._needed.items() if later & stage == stage))

    def remember(self, flags: int, stage: int = _EVERY_STAGE) -> None:
        self._needed[stage] = self._needed.get(stage, 0) | flags
        self.anywhere |= flags
        self._dropped &= ~flags
        self._rethink()

    def learn(self, column: Column, state: int) -> None:
        """This column was wanted, and is unknown in this state."""
        stage = self.stage_of(state)
        # If it is kept at this stage already, then it was lost at another on the way here.
        later = () if self.learned & column.flag else (*_UP_TO, _EVERY_STAGE)
        for each in (0, *later):
            if not column.flag & self._needed_from(stage | each):
                self.remember(column.flag, stage | each)
                break
        else:
            if not self.learned:
                raise Untraceable("a rule reads a record that odds do not keep")
        self.learned |= column.flag

    def trim(self, write: Write, last: bool = False) -> Write:
        """The same write, less what is never remembered. After the `last` hit it forgets more."""
        trimmed = self._writes[last].get(write)
        if trimmed is None:
            if last:
                kept = self.kept(_PAST_HITS)
                some, mark = self._keeping(write, kept, ~kept & ~self._dropped), self._past_hits
                flags, put = some.mask.flags | mark.mask.flags, some.put | mark.put
                trimmed = self.packing.write(flags, put, some.updates)
            else:
                lost = write.touched & ~self.anywhere & ~self._dropped
                trimmed = self._keeping(write, self.anywhere, lost)
            self._writes[last][write] = trimmed
        return trimmed

    def blur(self, write: Write) -> Write:
        """What is never remembered comes out unknown, whether or not this pass has dropped it."""
        blurred = self._blurred.get(write)
        if blurred is None:
            lost = write.touched & ~self.anywhere
            blurred = self._blurred[write] = self._keeping(write, self.anywhere, lost)
        return blurred

    def _keeping(self, write: Write, kept: int, lost: int) -> Write:
        """It writes only the `kept` columns, and forgets the `lost`."""
        packing, updates = self.packing, write.updates
        lost &= packing.written
        if not lost and not write.touched & ~kept:
            return write
        if updates is not None and updates.mask.flags & ~kept:
            updates = packing.updates(tuple([at for at in updates.pending if at[0].flag & kept]))
        put = write.put & packing.bits_of(kept) | packing.unknown(lost)
        return packing.write(write.mask.flags & kept | lost, put, updates)

    def ends_of(self, fan: Fan, last: bool) -> Ends:
        """Trimmed, many of an inner rule's ends are the same."""
        ends = self._ends[last].get(fan)
        if ends is None:
            trimmed, touched = [], 0
            for end in fan.ends:
                touched |= self.trim(end.write).touched
                trimmed.append(End(end.result, self.trim(end.write, last), end.ways, end.out_of))
            ends = self._ends[last][fan] = Ends(merged_ends(trimmed), touched)
        return ends

    def lapse(self, state: int) -> Write:
        """What forgets all that a state's stage does not need."""
        return self.packing.forgetting(~self.kept(self.stage_of(state)) & ~self._dropped)

    def lapses(self) -> Lapses:
        """For a sum that merges the states which differ only in what their stage does not need."""
        return Lapses(self.watched, self.lapse)

    def sample(self, part: Part, most: int) -> Part:
        """About so many of the states, with at least one of each stage."""
        states = [each.state for each in part.states]
        some = states[:: len(states) // most + 1]
        some += {self.stage_of(state): state for state in reversed(states)}.values()
        return Part([weighted(state, 1) for state in dict.fromkeys(some)], part.mixed)
