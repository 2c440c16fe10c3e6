"""Counting what happened in a battle, from its raw events."""

from collections import Counter
from typing import Final, cast

from hfv.model import events as ev
from hfv.model.events import NO_CAUSE, Aims, Change, Event, Falls, Fires, Moved, OutOfFight, Roll
from hfv.model.goals import Victory
from hfv.model.orders import Order
from hfv.model.state import State
from hfv.model.unit import Unit, criticals_of
from hfv.playtest.tally import Tally
from hfv.rules.goals import aim_holds, is_lost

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
# A fall, a ram and a roll to pass between the legs are highlights too, but only some of them.
HIGHLIGHTS: Final[dict[type[Event], str]] = {
    Aims: "aimed-shot",
    ev.Crouches: "crouching",
    ev.Kicks: "punch-or-kick",
    ev.Punches: "punch-or-kick",
    ev.Stands: "standing-up",
    ev.StepsOver: "stepping-over",
    ev.ThroughUnrolled: "between-legs",
}
ATTACKS: Final = frozenset([Fires, Aims, ev.Kicks, ev.Punches])
GETTING_THROUGH: Final = {"bike-through": "passes", "pedestrian-through": "survives"}


def source_of(event: Event, events: list[Event]) -> str:
    """`events` are those of its order, among which its causes are."""
    while True:
        kind = type(event)
        if kind is Fires or kind is Aims:
            return cast(ev.Shoots, event).weapon
        if kind in SOURCES:
            return SOURCES[kind]
        if event.caused_by == NO_CAUSE:
            return "other"
        event = events[event.caused_by]


def _add(counts: dict[str, int], key: str, amount: int = 1) -> None:
    counts[key] = counts.get(key, 0) + amount


def _add_all(counts: Counter[str], more: dict[str, int]) -> None:
    """`Counter.update` would loop in plain Python."""
    for key, amount in more.items():
        counts[key] += amount


class Scorer:
    """Reads one battle into a tally, and keeps that battle's own totals."""

    def __init__(self, tally: Tally, units: list[Unit]) -> None:
        self.tally = tally
        self.units = units
        self.falls = self.turns_down = self.criticals = self.hfv_orders = self.hfv_shots = 0
        self.lost: Counter[str] = Counter()
        self.fates: Counter[tuple[str, str]] = Counter()
        self.aims_met: Counter[str] = Counter()
        self._highlights: set[str] = set()
        # These three go to the tally at the end, since a Counter is much slower than a dict.
        self._attacks: dict[str, int] = {}
        self._hits: dict[str, int] = {}
        self._points: dict[str, int] = {}
        self._last_hit: dict[int, str] = {}
        self._down_since: dict[int, int] = {}
        self._doomed: set[int] = set()

    def read(self, orders: list[list[Event]], last_turn: int) -> None:
        """The events of each order are kept apart, as they name their causes by place."""
        tally = self.tally
        rules: dict[str, int] = {}
        for events in orders:
            for event in events:
                _add(rules, event.rule)
                self._count(event, events)
        for unit_id in list(self._down_since):
            self._end_fall(unit_id, last_turn, "still-down")
        for unit in self.units:
            for critical in criticals_of(unit):
                self.criticals += 1
                tally.criticals[
                    unit.kind, unit.profile.places[critical.where].column, critical.part
                ] += 1
        _add_all(tally.attacks, self._attacks)
        _add_all(tally.hits, self._hits)
        _add_all(tally.damage, self._points)
        _add_all(tally.rules, rules)
        tally.battles_with_rule.update(list(rules))
        tally.battles_with.update(self._highlights)

    def read_orders(self, given: list[tuple[Unit, Order]]) -> None:
        orders, shots = [0] * len(self.units), [0] * len(self.units)
        for unit, order in given:
            orders[unit.id] += 1
            if order.action == "shoot":
                shots[unit.id] += 1
        for unit in self.units:
            if unit.profile.legs:
                self.hfv_orders += orders[unit.id]
                self.hfv_shots += shots[unit.id]
                self.tally.hfv_orders[unit.side] += orders[unit.id]
                self.tally.hfv_shots[unit.side] += shots[unit.id]

    def read_ending(self, state: State, victory: Victory) -> None:
        for unit in self.units:
            if unit.gone and not is_lost(unit):
                self.fates[unit.side, unit.gone] += 1
                self.tally.fates[unit.side, unit.gone] += 1
        for goal in victory.goals:
            for number, aim in enumerate(goal.aims):
                if aim_holds(aim, goal, state, state.result):
                    self.aims_met[goal.side] += 1
                    self.tally.aims_met[goal.side, number] += 1

    def _count(self, event: Event, events: list[Event]) -> None:
        # isinstance is slow on a Struct, and this runs for every event of every battle.
        kind = type(event)
        if kind is Roll:
            self._roll(cast(Roll, event), events)
        elif kind is Change:
            if cast(Change, event).figure == "points":
                self._damage(cast(Change, event), events)
        elif kind is not Moved:
            self._count_rarer(event, events)

    def _count_rarer(self, event: Event, events: list[Event]) -> None:
        kind = type(event)
        if kind in HIGHLIGHTS:
            self._highlights.add(HIGHLIGHTS[kind])
        if kind in ATTACKS:
            _add(self._attacks, source_of(event, events))
        elif kind is Falls:
            self._fall(cast(Falls, event))
        elif kind is ev.Stands:
            self._end_fall(event.unit, event.turn, "stood-up")
        elif kind is ev.Withdrew or kind is ev.Escaped:
            self._end_fall(event.unit, event.turn, "left-while-down")
        elif kind is ev.Wrecked or kind is ev.NoDriver:
            self._doomed.add(event.unit)
        elif kind is ev.Rams:
            self._ram(cast(ev.Rams, event))
        elif kind is OutOfFight:
            self._loss(cast(OutOfFight, event))

    def _roll(self, roll: Roll, events: list[Event]) -> None:
        purpose = roll.table.purpose
        if purpose in ("shot", "blow"):
            if roll.outcome == "hits":
                _add(self._hits, source_of(roll, events))
        elif purpose in ("damage", "wound"):
            if roll.unit not in self._doomed:
                self._last_hit[roll.unit] = source_of(roll, events)
        elif not purpose and GETTING_THROUGH.get(roll.table.id) == roll.outcome:
            self._highlights.add("between-legs")

    def _damage(self, change: Change, events: list[Event]) -> None:
        if self.units[change.unit].profile.on_foot and change.rule != "con":  # killed with no roll
            source = "trains" if change.rule == "railroad" else SOURCES[ev.StepsOn]
            self._last_hit[change.unit] = source
        else:
            source = source_of(change, events)
        # A pedestrian's CON can go below 0, but it cannot lose more than it had.
        lost = max(0, change.before) - max(0, change.after)
        _add(self._points, source, lost)
        if change.after <= 0:
            self._doomed.add(change.unit)

    def _ram(self, event: ev.Rams) -> None:
        if self.units[event.unit].profile.legs or self.units[event.target].profile.legs:
            self._highlights.add("ram")

    def _fall(self, event: Falls) -> None:
        # A wreck that topples says nothing about the dangers of falling.
        if event.unit not in self._doomed:
            self.falls += 1
            self.tally.falls[event.cause] += 1
            self._down_since[event.unit] = event.turn
            self._highlights.add("fall")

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
