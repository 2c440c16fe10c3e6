"""Watching a rule run, to learn the tree of dice and look-ups that decides what it does.

A rule is run on stand-ins for its units, which report each field the first time that it is read.
Any other state that agrees on those fields would take the same path, so the rule need not be run
again for it. A run does not enter `Umpire.once`: the inner rule has a tree of its own.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from itertools import product
from typing import Any, Final, NoReturn, TypeVar, cast

from msgspec.structs import asdict

from hfv.dice.sources import Dice
from hfv.model.damage import DamageSource, Mark
from hfv.model.events import Event, Roll
from hfv.model.tables import Bonus, Table
from hfv.model.unit import Unit
from hfv.odds.columns import START, TOOK_CRITICAL, WeaponColumn
from hfv.odds.effort import Effort
from hfv.odds.hidden_events import UNSEEN, HiddenEvents, NoLog, PartialLog
from hfv.odds.notes import Notes, notes_on
from hfv.odds.question import Paused, Question, Retrace, Untraceable
from hfv.odds.sealed import is_sealed
from hfv.odds.states import NO_WRITE, Key, Packing
from hfv.odds.trees import Call, End, Fan, Fork, InnerRule, Look, Rule
from hfv.rules.umpire import Cause, Umpire, own_modifiers

T = TypeVar("T")

# In steps, roughly as they cost.
_RUNNING_A_RULE: Final = 100
_RUNNING_THE_OUTERMOST_RULE: Final = 300
_MOST_GUESSES: Final = 16  # for one new branch, since a wrong one could loop for ever
_FACES: Final = [1] * 6  # the ways to each


@lru_cache(maxsize=4096)
def _grouped(table: Table, modifier: int) -> tuple[list[int], int, list[str]]:
    """The ways to each outcome of a table, what they are out of, and those outcomes."""
    naturals = map(sum, product(range(1, 7), repeat=table.dice))
    ways = Counter(table.outcome(natural, natural + modifier) for natural in naturals)
    return list(ways.values()), ways.total(), list(ways)


def reported(
    ump: Umpire, kinds: tuple[type[Event], ...], outcomes: tuple[str, ...] = ()
) -> list[Event]:
    """The events of these kinds, and the rolls with these outcomes, for a question's `run`.

    If an inner rule turns out to report one, the answer is an estimate.
    """
    if isinstance(ump, Tracer):
        ump.watch(kinds, outcomes)
    return [
        each
        for each in list.__iter__(ump.events)
        if isinstance(each, kinds) or (isinstance(each, Roll) and each.outcome in outcomes)
    ]


def _partial(unit: Unit) -> Notes | None:
    """The notes on a stand-in, unless it is known whole."""
    notes = notes_on(unit)
    return None if notes is None or notes.whole else notes


class _TracedDice(Dice):
    def __init__(self, tracer: "Tracer") -> None:
        self._tracer = tracer

    def d6(self, reason: str) -> int:
        return self._tracer.choose(_FACES, 6) + 1


class Tracer(Umpire):
    """Follows a known trail through a rule, then maps all that the dice can do beyond it."""

    def __init__(self, question: Question[Any, Any], effort: Effort) -> None:
        super().__init__(Dice(), question.book, question.turn, question.phase)
        self.dice = _TracedDice(self)
        self.root = Fork(None, [])
        self._question = question
        self._effort = effort
        self._starts = [asdict(unit) for unit in question.units]
        self._notes = [Notes(self, place) for place in range(len(question.units))]
        self._packings: dict[int, Packing] = {}
        self._inner_rules: dict[Hashable, InnerRule | None] = {}
        self._callers: dict[Rule, set[Rule]] = defaultdict(set)
        self.hitting: set[Rule] = set()  # rules that have been seen to cause a hit
        self._silent: set[Rule] = set()  # and those that have been seen to return None
        self.hits_in_a_row = 0  # the most that have been called for
        self._place: int | None = None  # of the unit whose inner rule is being traced
        # Inner rules are not run on a unit that is not measured, unless it is read afterwards.
        self._ignored = set(range(len(self._notes) - 1) if question.subjects is None else ())
        self._hidden = HiddenEvents()
        self._no_log = NoLog()

        # The run in hand.
        self._inner: InnerRule | None = None
        self._examples = [START] * len(self._notes)  # a state of each unit
        self._untried: list[tuple[Fan, list[Any]]] = []
        self._fan = Fan()
        self._trail: list[Any] = []
        self._at = self._known = self._branch_at = 0  # places in the trail
        self._guesses = 0
        self._past_examples = False  # an inner rule may have changed them
        self._ways = self._out_of = 1

    def close(self) -> None:
        """The trees lead back to each other. Left to the garbage collector, they would pile up
        and stall some later question.
        """
        self._drop_trees()
        self.root.branches.clear()
        self._packings.clear()
        self._fan, self._inner = Fan(), None

    def _drop_trees(self) -> None:
        for inner in filter(None, self._inner_rules.values()):
            inner.branches.clear()
        self._inner_rules.clear()

    def packing_of(self, place: int) -> Packing:
        packing = self._packings.get(place)
        return packing or self._packings.setdefault(place, Packing(self._starts[place]))

    def is_called(self, place: int) -> bool:
        return any(inner and inner.unit == place for inner in self._inner_rules.values())

    def unfix(self, place: int, name: str) -> NoReturn:
        del self.packing_of(place).fixed[name]
        self._drop_trees()
        self._retrace()

    def _follow(self, places: Iterable[int]) -> NoReturn:
        self._ignored = self._ignored.difference(places)
        self._retrace()

    def _retrace(self) -> NoReturn:
        self.root = Fork(None, [])
        raise Retrace

    def watch(self, kinds: tuple[type[Event], ...], outcomes: tuple[str, ...]) -> None:
        self._hidden.wanted.update(kinds, outcomes)
        if self._ignored:
            self._follow(self._ignored)

    def check_nothing_was_missed(self) -> None:
        if self._place is not None:
            self._turn_to(None)
        self._hidden.check_none_was_wanted()

    def _turn_to(self, place: int | None) -> None:
        """While an inner rule runs, every other unit is blank, so that to touch one shows."""
        for notes in self._notes:
            if self._place is not None and self._place != notes.place and not notes.is_blank():
                raise Untraceable("an inner rule changes a unit that it was not given")
            notes.know({})
        self._place = place

    def grow(self, fork: Fork, branch: Any, example: int) -> Fan:
        """Add a missing branch to an inner rule's tree. Look-ups are answered from a state."""
        inner = fork if isinstance(fork, InnerRule) else fork.within
        assert inner is not None
        self._examples[inner.unit] = example
        return self._grow(inner, fork, branch)

    def grow_outermost(self, fork: Fork, branch: Any, examples: dict[int, int]) -> Fan:
        """The result at each end is the rule's own, with the write to each unit by its place."""
        self._examples = [examples.get(place, START) for place in range(len(self._notes))]
        return self._grow(None, fork, branch)

    def _grow(self, inner: InnerRule | None, fork: Fork, branch: Any) -> Fan:
        place = None if inner is None else inner.unit
        if place != self._place:
            self._turn_to(place)
        self._inner = inner
        self._untried.clear()
        grown, trail = Fan(), fork.trail_to(branch)
        self._branch_at, self._guesses = len(trail) - 1, 0
        self._run(grown, trail)
        while self._untried:
            fan, trail = self._untried.pop()
            self._run(fan, trail)
        fork.branches[branch] = grown
        return grown

    def _run(self, fan: Fan, trail: list[Any]) -> None:
        inner = self._inner
        if inner is None:
            self._effort.spend(_RUNNING_THE_OUTERMOST_RULE)
            self._effort.check()  # a run on a crowded board is slow
        else:
            self._effort.spend(_RUNNING_A_RULE)
        self._fan, self._trail = fan, trail
        self._at, self._known = 1, len(trail)  # the first branch is the start's
        self._ways = self._out_of = 1
        self._past_examples = False
        try:
            end = self._run_outermost() if inner is None else self._run_inner(inner)
            if self._at < self._known:
                raise Untraceable("a rule did not do the same when it was run again")
            hash(end.result)  # ends are merged by it
            self._fan.ends += (end,)
        except Paused:
            pass
        except (Exception, Untraceable) as error:  # harmless, if no real state comes this way
            self._fan.fault = repr(error)

    def _run_outermost(self) -> End:
        self.events, self.turn, self.phase = [], self._question.turn, self._question.phase
        for notes in self._notes:
            notes.know_whole(self._starts[notes.place])
        result = self._question.run(self, [notes.unit for notes in self._notes])
        writes = [(at, self._notes[at].written()) for at in set(self._question.places(result))]
        return End((result, tuple(writes)), NO_WRITE, self._ways, self._out_of)

    def _run_inner(self, inner: InnerRule) -> End:
        self.events, self.turn, self.phase = self._no_log, inner.turn, inner.phase
        notes = self._notes[inner.unit]
        notes.know(self._packings[inner.unit].fixed)
        result = inner.rule(self, notes.unit, *inner.facts)
        if self.turn != inner.turn or self.phase != inner.phase:
            raise Untraceable("an inner rule moves the turn on")
        if result is None:
            self._silent.add(inner.rule)
        return End(result if inner.answers else None, notes.written(), self._ways, self._out_of)

    def look(self, place: int, key: Key, view: str | None = None) -> Any:
        if place != self._place:
            if self._place is not None:
                raise Untraceable("an inner rule reads a unit that it was not given")
            if place in self._ignored:
                self._follow([place])
        packing = self._packings[place]
        column = packing.columns.get(key) or packing.column(key)
        at = self._at
        self._at += 1
        if at >= self._known:
            look = Look(self._inner, self._trail, self._ways, self._out_of)
            packing.read |= column.flag
            look.unit, look.column, look.view = place, column, view
            if view:
                cast(WeaponColumn, column).views.add(view)
            self._fan.looks += (look,)
            if self._past_examples:
                raise Paused
            code = self._examples[place] & column.bits
            branch = look.branch(START if code == column.unknown else code)
            self._fan = look.branches[branch] = Fan()
            self._trail.append(branch)
        return self._trail[at] if view else column.values[self._trail[at]]

    def choose(self, ways: list[int], out_of: int) -> int:
        if len(ways) == 1:
            return 0
        at = self._at
        self._at += 1
        if at >= self._known:
            self._untried += [(self._fan, [*self._trail, other]) for other in range(1, len(ways))]
            self._trail.append(0)
        branch: int = self._trail[at]
        self._ways *= ways[branch]
        self._out_of *= out_of
        return branch

    def roll(self, table: Table, unit: Unit, *modifiers: Bonus) -> str:
        modifiers += own_modifiers(table, unit)
        modifier = 0
        for amount, _ in modifiers:
            modifier += amount
        ways, out_of, outcomes = _grouped(table, modifier)
        outcome = outcomes[self.choose(ways, out_of)]
        if self._place is None:
            self.report(unit, table.rule, Roll(table, UNSEEN, modifiers, UNSEEN, outcome))
        else:
            self._hidden.kinds.add(outcome)
        return outcome

    def report(self, unit: Unit | None, rule: str, event: Event) -> None:
        if self._place is None:
            super().report(unit, rule, event)
        else:
            self._hidden.kinds.add(event.outcome if isinstance(event, Roll) else type(event))

    # No chance turns on a cause.

    def chain(self) -> Cause:
        return Cause(self, self.cause)

    def causing(self, unit: Unit, rule: str, event: Event) -> Cause:
        self.report(unit, rule, event)
        return self.chain()

    def on_entering(self, kind: str) -> Cause:
        return self.chain()

    def set_speed(self, unit: Unit, rule: str, mph: int) -> None:
        if _partial(unit):
            unit.speed = mph
        else:
            super().set_speed(unit, rule, mph)

    def mark(self, unit: Unit, rule: str, mark: Mark, source: DamageSource) -> None:
        if notes := _partial(unit):
            notes.alter(mark.field, mark)
            notes.lose_track_of("damage")
        else:
            super().mark(unit, rule, mark, source)

    def mark_critical(self, unit: Unit, source: DamageSource) -> None:
        if notes := _partial(unit):
            notes.lose_track_of("damage")
        else:
            super().mark_critical(unit, source)
        if notes := notes_on(unit):
            notes.fields[TOOK_CRITICAL] = True

    def let_go(self, unit: Unit, thing: Any) -> None:
        if notes := _partial(unit):
            notes.lose_track_of("dropped")
        else:
            super().let_go(unit, thing)

    def step(self, rule: Callable[..., T], unit: Unit, *facts: Any) -> T:
        if not _partial(unit):
            return rule(self, unit, *facts)
        return cast(T, self._call(rule, unit, facts, "step"))

    def once(self, rule: Callable[..., object], unit: Unit, *facts: Any) -> None:
        self._call(rule, unit, facts, "once")

    def repeat(self, times: int, rule: Callable[..., object], unit: Unit, *facts: Any) -> None:
        notes = notes_on(unit)
        if notes is None or notes.place not in self._ignored:
            self.hits_in_a_row = max(self.hits_in_a_row, times)
        for _ in range(times):
            self._call(rule, unit, facts, "repeat")

    def _call(self, rule: Callable[..., Any], unit: Any, facts: tuple[Any, ...], how: str) -> Any:
        notes = notes_on(unit)
        inner = None if notes is None else self._inner_rule(rule, notes, facts, how)
        if notes is None or inner is None:
            return rule(self, unit, *facts)
        place = inner.unit
        if place != self._place:
            if self._place is not None:
                raise Untraceable("an inner rule changes a unit that it was not given")
            # Whoever counts events must see that several things may have happened.
            self.events = PartialLog([*list.__iter__(self.events), Event(), Event()])
            if place in self._ignored:
                notes.know({})
                if how == "step":
                    self._follow([place])
                return None
        at = self._at
        if at >= self._known:
            call = Call(self._inner, self._trail, self._ways, self._out_of)
            call.inner, call.write = inner, notes.written()
            self._fan.calls += (call,)
            self._go_past(call)
        self._past_examples = at > self._branch_at
        notes.know(self._packings[place].fixed)
        self._ways = self._out_of = 1
        self._at += 1
        return self._trail[at]

    def _go_past(self, call: Call) -> None:
        """Most inner rules return None. To trace that branch now saves running the caller again."""
        if self._inner is None:
            raise Paused
        inner = call.inner
        self._note_call(self._inner.rule, inner.rule)
        if self._guesses == _MOST_GUESSES or (inner.answers and inner.rule not in self._silent):
            raise Paused
        self._guesses += 1
        self._fan = call.branches[None] = Fan()
        self._trail.append(None)

    def _note_call(self, caller: Rule, rule: Rule) -> None:
        self._callers[rule].add(caller)
        if rule in self.hitting and caller not in self.hitting:
            self.hitting.add(caller)
            for each in list(self._callers[caller]):
                self._note_call(each, caller)

    def _inner_rule(
        self, rule: Callable[..., Any], notes: Notes, facts: tuple[Any, ...], how: str
    ) -> InnerRule | None:
        """None if it might reach more than its unit, and so must be traced with its caller."""
        key: Hashable = rule, notes.place, facts, how, self.turn, self.phase
        try:
            inner = self._inner_rules.get(key)
        except TypeError:
            return None
        if inner is not None or key in self._inner_rules:
            return inner
        if how == "repeat":
            self.hitting.add(rule)
        inner = InnerRule(None, [])
        inner.rule, inner.unit, inner.facts = rule, notes.place, facts
        inner.turn, inner.phase = self.turn, self.phase
        inner.answers, inner.repeated = how == "step", how == "repeat"
        return self._inner_rules.setdefault(key, inner if is_sealed((rule, facts)) else None)
