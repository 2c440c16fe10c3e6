"""Counting what happened in a battle, from its raw events."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Final

from msgspec import Struct, field
from msgspec.structs import astuple

from hfv.model import events as ev
from hfv.model.events import NO_CAUSE, Change, Event, Falls, OutOfFight, Roll
from hfv.model.unit import Unit, criticals_of

# What damage is put down to: the nearest of its causes that is here. A shot goes by its weapon.
SOURCES: Final[dict[type[Event], str]] = {
    ev.Crashes: "rolls and crashes",
    ev.Enters: "passives",
    ev.Explosion: "explosions",
    ev.Falls: "falls",
    ev.HitsObstacle: "obstacles",
    ev.HitsWreck: "obstacles",
    ev.Kicks: "kicks",
    ev.OffRoadFloor: "rough ground",
    ev.Punches: "punches",
    ev.Rams: "rams",
    ev.RollsOver: "rolls and crashes",
    ev.RunsOver: "running over",
    ev.Scrapes: "obstacles",
    ev.Sideswipes: "sideswipes",
    ev.StepsOn: "stepping on",
}
ATTACKS: Final = (ev.Shoots, ev.Kicks, ev.Punches)


def source_of(event: Event, events: Sequence[Event]) -> str:
    """`events` are those of its order, among which its causes are."""
    while not isinstance(event, ev.Shoots):
        if type(event) in SOURCES:
            return SOURCES[type(event)]
        if event.caused_by == NO_CAUSE:
            return "other"
        event = events[event.caused_by]
    return event.weapon


class Tally(Struct):
    """Whole numbers only, so that sums are the same in any order and on any number of workers."""

    losses: Counter[tuple[str, str]] = field(default_factory=Counter)  # side, how
    falls: Counter[str] = field(default_factory=Counter)  # by the rule that caused it
    after_falls: Counter[str] = field(default_factory=Counter)
    criticals: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # kind, where, part
    attacks: Counter[str] = field(default_factory=Counter)  # these four are by source
    hits: Counter[str] = field(default_factory=Counter)
    damage: Counter[str] = field(default_factory=Counter)
    finished: Counter[str] = field(default_factory=Counter)
    rules: Counter[str] = field(default_factory=Counter)
    battles_with_rule: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        for ours, theirs in zip(astuple(self), astuple(other), strict=True):
            ours.update(theirs)


class Scorer:
    """Reads one battle's events into a tally, and keeps that battle's own totals."""

    def __init__(self, tally: Tally, units: Sequence[Unit]) -> None:
        self.tally = tally
        self.units = units
        self.falls = self.turns_down = self.criticals = 0
        self.lost: Counter[str] = Counter()
        self._last_hit: dict[int, str] = {}
        self._down_since: dict[int, int] = {}
        self._doomed: set[int] = set()

    def read(self, orders: Iterable[Sequence[Event]], last_turn: int) -> None:
        """The events of each order are kept apart, as they name their causes by place."""
        tally, rules = self.tally, Counter[str]()
        for events in orders:
            rules.update([event.rule for event in events])
            for event in events:
                self._count(event, events)
        for unit_id in list(self._down_since):
            self._end_fall(unit_id, last_turn, "still-down")
        for unit in self.units:
            self.criticals += len(criticals_of(unit))
            for critical in criticals_of(unit):
                tally.criticals[
                    unit.kind, unit.profile.places[critical.where].column, critical.part
                ] += 1
        tally.rules.update(rules)
        tally.battles_with_rule.update(rules.keys())

    def _count(self, event: Event, events: Sequence[Event]) -> None:
        if type(event) is Roll:
            self._roll(event, events)
        elif type(event) is Change:
            if event.figure == "points":
                self._damage(event, events)
        elif isinstance(event, ATTACKS):
            self.tally.attacks[source_of(event, events)] += 1
        elif isinstance(event, Falls):
            self._fall(event)
        elif isinstance(event, ev.Stands):
            self._end_fall(event.unit, event.turn, "stood-up")
        elif isinstance(event, ev.Wrecked | ev.NoDriver):
            self._doomed.add(event.unit)
        elif isinstance(event, OutOfFight):
            self._loss(event)

    def _roll(self, roll: Roll, events: Sequence[Event]) -> None:
        if roll.table.purpose in ("shot", "blow"):
            self.tally.hits[source_of(roll, events)] += roll.outcome == "hits"
        elif roll.table.purpose in ("damage", "wound") and roll.unit not in self._doomed:
            self._last_hit[roll.unit] = source_of(roll, events)

    def _damage(self, change: Change, events: Sequence[Event]) -> None:
        if self.units[change.unit].profile.on_foot and change.rule != "con":  # killed with no roll
            source = "trains" if change.rule == "railroad" else SOURCES[ev.StepsOn]
            self._last_hit[change.unit] = source
        else:
            source = source_of(change, events)
        # A pedestrian's CON can go below 0, but it cannot lose more than it had.
        lost = max(0, change.before) - max(0, change.after)
        self.tally.damage[source] += lost
        if change.after <= 0:
            self._doomed.add(change.unit)

    def _fall(self, event: Falls) -> None:
        # A wreck that topples says nothing about the dangers of falling.
        if event.unit not in self._doomed:
            self.falls += 1
            self.tally.falls[event.cause] += 1
            self._down_since[event.unit] = event.turn

    def _end_fall(self, unit_id: int, turn: int, how: str) -> None:
        if unit_id in self._down_since:
            self.turns_down += turn - self._down_since.pop(unit_id) + 1
            self.tally.after_falls[how] += 1

    def _loss(self, event: OutOfFight) -> None:
        side, why = self.units[event.unit].side, event.why
        self.lost[side] += 1
        self.tally.losses[side, why] += 1
        self._doomed.add(event.unit)
        if why not in ("left-table", "train") and event.unit in self._last_hit:
            self.tally.finished[self._last_hit[event.unit]] += 1
        self._end_fall(event.unit, event.turn, why if why == "cannot-stand" else "lost-while-down")
