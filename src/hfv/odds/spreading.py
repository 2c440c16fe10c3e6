"""What an inner rule makes of a spread of one unit's states."""

from collections import defaultdict
from collections.abc import Hashable
from math import gcd
from typing import Any, Final, TypeVar, cast

from hfv.odds import hints
from hfv.odds.columns import START, Column
from hfv.odds.effort import DEEPEST, ENDLESS, Effort
from hfv.odds.memory import Memory
from hfv.odds.piles import Part, Pile, Share, added_up, just, scaled
from hfv.odds.question import Untraceable
from hfv.odds.recall import Recall
from hfv.odds.states import EVERY_COLUMN, NO_WRITE, Mask, Write
from hfv.odds.tracing import Tracer
from hfv.odds.trees import Call, End, Fan, Fork, InnerRule, Look
from hfv.odds.unknowns import AnyOf, Matters, Start, Unknowns
from hfv.odds.weighted import Weighted

K = TypeVar("K")

_A_FEW: Final = 8  # states
_WHILE_LEARNING: Final = 4  # states
_REACHING_A_FAN: Final = 5  # steps

Outcomes = dict[Hashable, Pile]  # by result


class TooLarge(Exception):
    """The question is worth starting again, to forget more."""

    def __init__(self, size: hints.Size) -> None:
        super().__init__()
        self.size: hints.Size = size


def _pile_for(piles: dict[K, Pile], key: K) -> Pile:
    pile = piles.get(key)
    if pile is None:
        pile = piles[key] = []
    return pile


class _Progress:
    """States on their way through one rule. `last` says that no hit follows it."""

    def __init__(self, last: bool) -> None:
        self.last = last
        self.waiting: list[tuple[Fan, Share]] = []
        self.outcomes: Outcomes = {}
        # Many paths lead to the same explosion. Held back, it is worked out once for them all.
        self.held: dict[Call, Pile] = {}


class _Summary:
    """What a rule does, short of any hit, to all states that agree on the columns it touches."""

    def __init__(self, touched: Mask, ends: list[End], held: list[End]) -> None:
        self.touched = touched
        self.ends = ends
        self.held = held  # each has its call for a result


class Spreader:
    """For one unit, in one pass. Once the pass has failed, it follows only a few states."""

    def __init__(
        self, tracer: Tracer, unknowns: Unknowns, effort: Effort, size: hints.Size, foresees: bool
    ) -> None:
        self.unknowns = unknowns
        self.memory: Memory = unknowns.memory
        self._tracer = tracer
        self._hitting = tracer.hitting
        self._place = unknowns.place
        self._packing = self.memory.packing
        self._effort = effort
        self._size: hints.Size = size
        self._foresees = foresees
        self._hits = self._depth = 0  # the hits under way, and all the rules
        self._states_hit = 0
        self._touched = 0  # the columns read or written since a summary was begun
        self._summaries: tuple[dict[InnerRule, Recall[_Summary]], ...] = {}, {}  # by `last`
        self._known_hits: dict[tuple[InnerRule, int, bool], Pile] = {}  # by state
        self._tried: set[tuple[InnerRule, int]] = set()  # by stage
        self._before_hit: dict[Call, bool] = {}

    def called(self, call: Call, pile: Pile, last: bool) -> Outcomes:
        """For states that the call's write is made to. `last` says that no hit follows it."""
        self._depth += 1
        if self._depth > DEEPEST:
            raise Untraceable(ENDLESS)
        if call.inner.repeated:
            self._touched = EVERY_COLUMN
            total = self._lapsed(pile)
            after = scaled(self._hit(call.inner, total.part, last), total.ways, total.out_of)
            outcomes: Outcomes = {None: after} if after else {}
        else:
            outcomes = self._work_out(call.inner, pile, last)
        self._depth -= 1
        return outcomes

    def is_last(self, call: Call) -> bool:
        """No hit has been seen to follow it. To be wrong about that costs only a pass."""
        if self._foresees and call not in self._before_hit:
            fans = call.branches.values()
            self._before_hit[call] = not fans or any(map(self._may_hit, fans))
        return self._foresees and not self._before_hit[call]

    def guessed(self, part: Part, column: Column) -> Part:
        """The pass has failed for want of this column. It goes on, to learn what else it wants."""
        stage_of = self.memory.stage_of
        for state in {stage_of(each.state): each.state for each in part.states}.values():
            self.memory.learn(column, state)
        return part.after(self._packing.write(column.flag, START))

    def _may_hit(self, fan: Fan) -> bool:
        for call in fan.calls:
            if call.inner.unit == self._place and call.inner.rule in self._hitting:
                return True
            if any(map(self._may_hit, call.branches.values())):
                return True
        return any(self._may_hit(each) for look in fan.looks for each in look.branches.values())

    def _lapsed(self, pile: Pile) -> Share:
        """Add a pile up, and forget what has ceased to matter."""
        only = pile[0]
        if len(pile) == 1 and only.part.lapsed and only.write is NO_WRITE:
            return only
        if self._size == "small" and not self.memory.learned:
            return added_up(pile, self._effort)
        total = added_up(pile, self._effort, self.memory.lapses())
        part, ways = total.part, total.ways
        if self.memory.learned and len(part.states) > _WHILE_LEARNING:
            part = self.memory.sample(part, _WHILE_LEARNING)
        if not self._hits:  # a long chain of hits makes for long integers
            factor = gcd(*[each.ways for each in part.states])
            ways *= factor
            for each in part.states:
                each.ways //= factor
        part.lapsed = True
        return Share(part, NO_WRITE, ways, total.out_of)

    def _hit(self, inner: InnerRule, part: Part, last: bool) -> Pile:
        """Many states are quickest sent down a tree together. But one explosion sets off another
        in any order, so the same few states keep taking the same hit, and it pays to remember.
        """
        if self.memory.learned and self._hits:
            stages = {(inner, self.memory.stage_of(each.state)) for each in part.states}
            if stages <= self._tried:
                return [Share(part, NO_WRITE, 1, 1)]
            self._tried |= stages
        if len(part.states) > _A_FEW or self.memory.learned:
            return self._hit_together(inner, part, last)
        pile: Pile = []
        for each in part.states:
            key = inner, each.state, last
            if key not in self._known_hits:
                self._known_hits[key] = self._hit_together(inner, just(each.state), last)
            pile += scaled(self._known_hits[key], each.ways, 1)
        return pile

    def _hit_together(self, inner: InnerRule, part: Part, last: bool) -> Pile:
        self._hits += 1
        self._states_hit += len(part.states) + _A_FEW
        in_a_row = self._tracer.hits_in_a_row
        size = hints.size_needed(self._size, self._states_hit, self._hits, in_a_row)
        if size != self._size:
            raise TooLarge(size)
        progress = _Progress(last)
        self._send(inner, 0, Share(part, NO_WRITE, 1, 1), progress)
        pile = self._finish(progress).get(None)
        self._hits -= 1
        return [self._lapsed(pile)] if pile else []

    def _work_out(self, inner: InnerRule, pile: Pile, last: bool) -> Outcomes:
        total = added_up(pile, self._effort)
        hits = inner.rule in self._hitting
        progress = _Progress(last and hits)
        if hits and len(total.part.states) > _A_FEW:
            self._send(inner, 0, total, progress)
        else:
            self._sum_up(inner, total, progress)
        return self._finish(progress)

    def _sum_up(self, inner: InnerRule, total: Share, progress: _Progress) -> None:
        known = self._summaries[progress.last].get(inner)
        if known is None:
            known = self._summaries[progress.last][inner] = Recall()
        parts, ways, out_of = [total.part], total.ways, total.out_of
        while parts:
            part = parts.pop()
            summary = known.find(part.first)
            if summary is None:
                summary = self._summarise(inner, part.first, progress.last)
                known.keep(part.first, summary.touched, summary)
            if part.mixed & summary.touched.bits:
                parts += part.split(summary.touched.bits, self._effort)
                continue
            self._touched |= summary.touched.flags
            for end in summary.ends:
                share = Share(part, end.write, ways * end.ways, out_of * end.out_of)
                _pile_for(progress.outcomes, end.result).append(share)
            for end in summary.held:
                share = Share(part, end.write, ways * end.ways, out_of * end.out_of)
                _pile_for(progress.held, cast(Call, end.result)).append(share)

    def _summarise(self, inner: InnerRule, state: int, last: bool) -> _Summary:
        outer, self._touched = self._touched, 0
        progress = _Progress(last)
        self._send(inner, 0, Share(just(state), NO_WRITE, 1, 1), progress)
        self._walk(progress)
        touched, self._touched = self._packing.mask(self._touched), outer
        ends = self._as_ends(progress.outcomes, state, touched, last)
        return _Summary(touched, ends, self._as_ends(progress.held, state, touched, False))

    def _as_ends(self, piles: dict[Any, Pile], state: int, touched: Mask, last: bool) -> list[End]:
        """The piles that one state led to, as writes that any like it can be given."""
        ends = []
        for key, pile in piles.items():
            total = added_up(pile, self._effort)
            for each in total.part.states:
                write, after = NO_WRITE, each.state
                if (after ^ state) & touched.bits:
                    write = self._packing.write(touched.flags, after & touched.bits)
                write = self.memory.trim(write, last) if last else write
                ends.append(End(key, write, total.ways * each.ways, total.out_of))
        return ends

    def _fan(self, fork: Fork, branch: Any, part: Part) -> Fan:
        return fork.branches.get(branch) or self._tracer.grow(fork, branch, part.first)

    def _send(self, fork: Fork, branch: Any, share: Share, progress: _Progress) -> None:
        """For a share with no write left to make."""
        progress.waiting.append((self._fan(fork, branch, share.part), share))

    def _only_end(self, fan: Fan) -> End | None:
        """If its result is certain, and nothing is written."""
        if fan.looks or fan.calls or fan.fault:
            return None
        ends = self.memory.ends_of(fan, False)
        return ends.ends[0] if len(ends.ends) == 1 and not ends.touched else None

    def _finish(self, progress: _Progress) -> Outcomes:
        self._walk(progress)
        while progress.held:
            calls: dict[object, tuple[Call, Pile]] = {}
            for call, pile in progress.held.items():
                key: object = call
                if not call.inner.answers:
                    end = self._only_end(self._fan(call, None, pile[0].part))
                    key = call if end is None else (call.inner, end.result)
                calls.setdefault(key, (call, []))[1].extend(pile)
            progress.held.clear()
            for call, pile in calls.values():
                last = progress.last and self.is_last(call)
                self._resume(call, self.called(call, pile, last), progress)
            self._walk(progress)
        return progress.outcomes

    def _walk(self, progress: _Progress) -> None:
        """Take every waiting state to the end of the rule, or to a call that may cause a hit."""
        memory, waiting, last = self.memory, progress.waiting, progress.last
        while waiting:
            self._effort.spend(_REACHING_A_FAN)
            fan, share = waiting.pop()
            part, ways, out_of = share.part, share.ways, share.out_of
            if fan.fault and not memory.learned:
                raise Untraceable(fan.fault)
            if fan.ends:
                ends = memory.ends_of(fan, last)
                self._touched |= ends.touched
                for end in ends.ends:
                    ended = Share(part, end.write, ways * end.ways, out_of * end.out_of)
                    _pile_for(progress.outcomes, end.result).append(ended)
            for look in fan.looks:
                self._look(look, share, progress)
            for call in fan.calls:
                before = Share(
                    part, memory.trim(call.write), ways * call.ways, out_of * call.out_of
                )
                self._touched |= before.write.touched
                if call.inner.rule in self._hitting:
                    _pile_for(progress.held, call).append(before)
                    continue
                if last and self.is_last(call):
                    before.write = memory.trim(call.write, last)
                self._resume(call, self.called(call, [before], False), progress)

    def _look(self, look: Look, share: Share, progress: _Progress) -> None:
        column, memory, part = look.column, self.memory, share.part
        self._touched |= column.flag
        if not column.flag & memory.anywhere and column.flag & memory.varying():
            # It will be unknown in any later pass, so learn now whether that will do.
            part = part.after(self._packing.forgetting(column.flag))
        for some in part.split(column.bits, self._effort):
            code = some.first & column.bits
            if some is not share.part:
                share = Share(some, NO_WRITE, share.ways, share.out_of)
            if code != column.unknown:
                self._send(look, look.branch(code), share, progress)
            elif only := self.unknowns.only_branch(look):
                self._send(look, only[0], share, progress)
            else:
                reached = Share(some, NO_WRITE, share.ways * look.ways, share.out_of * look.out_of)
                for left in self._pass_over((look, None), column, reached, progress.outcomes):
                    guess = Share(left, NO_WRITE, share.ways, share.out_of)
                    self._send(look, look.branch(START), guess, progress)

    def _resume(self, call: Call, outcomes: Outcomes, progress: _Progress) -> None:
        for result, pile in outcomes.items():
            rest = call.branches.get(result)
            if rest and (end := self._only_end(rest)):
                _pile_for(progress.outcomes, end.result).extend(pile)
                continue
            total = added_up(pile, self._effort)
            if not isinstance(result, AnyOf):
                self._send(call, result, total, progress)
                continue
            start, column = (call, result.results), result.column
            for left in self._pass_over(start, column, total, progress.outcomes):
                for each in result.results:
                    self._send(call, each, Share(left, NO_WRITE, 1, 1), progress)

    def _pass_over(
        self, start: Start, column: Column, share: Share, outcomes: Outcomes
    ) -> list[Part]:
        """Finish a rule for states in which a column is unknown. Returns those where it matters."""
        memory, parts, left = self.memory, [share.part], []
        while parts:
            part = parts.pop()
            state = part.first
            try:
                if memory.learned & column.flag & memory.kept(memory.stage_of(state)):
                    raise Matters
                write, ends, touched, lost = self.unknowns.upshot(start, state)
                pieces = part.split(self._packing.bits_of(touched), self._effort)
                if len(pieces) > 1:
                    parts += pieces
                    continue
                if lost & memory.anywhere:
                    touched |= memory.watched.flags
                    self._check_not_missed(lost, part, write)
            except Matters:
                stages: dict[int, list[Weighted]] = defaultdict(list)
                for each in part.states:
                    stages[memory.stage_of(each.state)].append(each)
                left.append(
                    self.guessed(Part(stages.pop(memory.stage_of(state)), part.mixed), column)
                )
                parts += [Part(some, part.mixed) for some in stages.values()]
                continue
            self._touched |= touched
            result = next(iter(ends)) if len(ends) == 1 else AnyOf(ends, column)
            _pile_for(outcomes, result).append(Share(part, write, share.ways, share.out_of))
        return left

    def _check_not_missed(self, lost: int, part: Part, write: Write) -> None:
        memory, watched = self.memory, self.memory.watched.bits
        self._effort.spend(len(part.states))
        for state in {each.state & watched for each in part.states}:
            if lost & memory.kept(memory.stage_of(write.after(state))):
                raise Matters
