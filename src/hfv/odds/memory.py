"""Which of a unit's fields to remember, learned from what goes wrong when they are forgotten.

A forgotten field holds UNKNOWN, which no rule can mistake for a value. So nothing here can make
an answer wrong: to forget too much costs another pass, and to forget too little costs merging.
"""

from collections.abc import Hashable
from typing import Final

from hfv.odds.columns import PAST_HITS, UNKNOWN, Column
from hfv.odds.hints import MILESTONES
from hfv.odds.question import Untraceable
from hfv.odds.states import Packing, Spread, Write
from hfv.odds.trees import Fan

# A stage is the set of milestones that a state has reached, with a bit for each.
_EVERY_STAGE: Final = (1 << len(MILESTONES)) - 1
_PAST_HITS: Final = 1
_PASSING: Final = sum(1 << at for at, each in enumerate(MILESTONES) if not each.lasts)


class Memory:
    def __init__(self, packing: Packing) -> None:
        self.packing = packing
        self._milestones = [[packing.column(name) for name in each.fields] for each in MILESTONES]
        self.watched = sum({column.flag for each in self._milestones for column in each})
        self._dropped = 0
        self._needed: dict[int, int] = {}  # by stage: columns wanted there, and so before it too
        self.anywhere = 0
        self._past_hits = packing.write([(PAST_HITS, True)], {})
        self.remember(self._past_hits[0])
        self.begin_pass()

    def begin_pass(self) -> None:
        self.learned = 0  # the columns found wanting in this pass
        # Those that nothing needs are unknown from the start, so writes to them can be left out.
        self._dropped, self.start, _ = self.packing.forgetting(~self.anywhere)
        self._rethink()

    def _rethink(self) -> None:
        self._ends: dict[tuple[Fan, bool], list[tuple[Hashable, Write, int]]] = {}
        self._writes: dict[tuple[Write, bool], Write] = {}
        self._stages: dict[int, int] = {}
        self._kept: dict[int, int] = {}

    def varying(self) -> int:
        return self.packing.written & ~self._dropped

    def watched_bits(self) -> int:
        return self.packing.bits_of(self.watched)

    def stage_of(self, state: int) -> int:
        state &= self.watched_bits()
        if state not in self._stages:
            stage = 0
            for at, columns in enumerate(self._milestones):
                values = [each.values[state & each.bits] for each in columns]
                if UNKNOWN not in values and MILESTONES[at].reached(*values):
                    flags = sum([each.flag for each in columns])
                    stage |= (not flags & self.packing.written & ~self.kept(stage)) << at
            self._stages[state] = stage
        return self._stages[state]

    def kept(self, stage: int) -> int:
        if stage not in self._kept:
            flags = 0
            for later, needed in self._needed.items():
                flags |= needed if later & stage == stage else 0
            for at, columns in enumerate(self._milestones):
                flags |= sum([each.flag for each in columns]) if stage >> at & 1 else 0
            self._kept[stage] = flags
        return self._kept[stage]

    def remember(self, flags: int, stage: int = _EVERY_STAGE) -> None:
        self._needed[stage] = self._needed.get(stage, 0) | flags
        self.anywhere |= flags
        self._dropped &= ~flags
        self._rethink()

    def learn(self, column: Column, state: int) -> None:
        """This column was wanted, and is unknown in this state."""
        stage = self.stage_of(state)
        # If it is kept at this stage already, then it was lost at another on the way here.
        wider = (stage,) if self.learned & column.flag else (stage, stage | _PASSING, _EVERY_STAGE)
        for each in wider:
            if not self._wanted(column, each):
                self.remember(column.flag, each)
                break
        else:
            if column.opaque and not self.learned:
                raise Untraceable("a rule reads a record that odds do not keep")
        self.learned |= column.flag

    def _wanted(self, column: Column, stage: int) -> bool:
        needs = self._needed.items()
        return any(later & stage == stage and flags & column.flag for later, flags in needs)

    def trim(self, write: Write, last: bool = False) -> Write:
        """The same write, less what is never remembered. After the `last` hit it forgets more."""
        trimmed = self._writes.get((write, last))
        if trimmed is None:
            packing, (flags, put, updates) = self.packing, write
            kept, touched = self.anywhere, flags if updates is None else flags | updates.flags
            if last:
                kept, touched = self.kept(_PAST_HITS), -1
                flags, put = flags | self._past_hits[0], put | self._past_hits[1]
            lost, unknown, _ = packing.forgetting(touched & ~kept & ~self._dropped)
            if updates is not None and updates.flags & ~kept:
                updates = packing.updates(tuple(at for at in updates.pending if at[0].flag & kept))
            put = put & packing.bits_of(kept) | unknown
            trimmed = self._writes[write, last] = flags & kept | lost, put, updates
        return trimmed

    def ends_of(self, fan: Fan, last: bool = False) -> list[tuple[Hashable, Write, int]]:
        """An inner rule's ends, each with its ways. Trimmed, many are the same."""
        ends = self._ends.get((fan, last))
        if ends is None:
            ways: dict[tuple[Hashable, Write], int] = {}
            for (result, ((_, write),)), count in fan.ends.items():
                end = result, self.trim(write, last)
                ways[end] = ways.get(end, 0) + count
            ends = self._ends[fan, last] = [(*end, count) for end, count in ways.items()]
        return ends

    def lapse(self, state: int) -> Write:
        """What forgets all that a state's stage does not need."""
        return self.packing.forgetting(~self.kept(self.stage_of(state)) & ~self._dropped)

    def merge(self, spread: Spread) -> Spread:
        """Merge the states that differ only in what their stage does not need."""
        watched, merged = self.watched_bits(), dict[int, int]()
        masks: dict[int, tuple[int, int]] = {}
        by_stage: dict[int, tuple[int, int]] = {}
        for state, ways in spread.items():
            mask = masks.get(state & watched)
            if mask is None:
                stage = self.stage_of(state)
                if stage not in by_stage:
                    flags, put, _ = self.lapse(state)
                    by_stage[stage] = self.packing.bits_of(~flags), put
                mask = masks[state & watched] = by_stage[stage]
            state = state & mask[0] | mask[1]
            so_far = merged.get(state)
            merged[state] = ways if so_far is None else so_far + ways
        return merged

    def sample(self, spread: Spread, most: int) -> Spread:
        """About so many of the states, with at least one of each stage."""
        states = list(spread)
        some = states[:: len(states) // most + 1]
        some += {self.stage_of(state): state for state in reversed(states)}.values()
        return dict.fromkeys(some, 1)
