"""Counting what happened in a battle, from its raw events."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct, field
from msgspec.structs import astuple

from hfv.model.events import Change, Event, Falls, OutOfFight, Roll, Shoots, kind_of
from hfv.model.unit import Unit, criticals_of

# The notes that announce damage, and what it is put down to. Shots go by their weapon's name.
SOURCES = {
    "crashes": "rolls and crashes",
    "enters": "passives",
    "hits-obstacle": "obstacles",
    "hits-wreck": "obstacles",
    "kicks": "kicks",
    "off-road-floor": "rough ground",
    "punches": "punches",
    "rams": "rams",
    "rolls": "rolls and crashes",
    "runs-over": "running over",
    "scrapes": "obstacles",
    "sideswipes": "sideswipes",
    "steps-on": "stepping on",
}
# These are one hit each, and can come between two hits of a ram.
INTERRUPTIONS = {"explosion": "explosions", "falls": "falls"}
ATTACKS = frozenset(("fires", "aims", "kicks", "punches"))
TO_HIT = frozenset(("hit-roll", "kick", "punch"))
TO_DAMAGE = frozenset(("damage-roll", "breakable", "wound-roll"))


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
        self._source = self._struck_by = "other"
        self._interruption = ""
        self._last_hit: dict[int, str] = {}
        self._down_since: dict[int, int] = {}
        self._doomed: set[int] = set()

    def read(self, events: Sequence[Event], last_turn: int) -> None:
        tally = self.tally
        for event in events:
            if type(event) is Roll:
                self._roll(event)
            elif type(event) is Change and event.figure == "points":
                self._damage(event)
            else:
                self._note(event)
        for unit_id in list(self._down_since):
            self._end_fall(unit_id, last_turn, "still-down")
        for unit in self.units:
            self.criticals += len(criticals_of(unit))
            for critical in criticals_of(unit):
                tally.criticals[
                    unit.kind, unit.profile.places[critical.where].column, critical.part
                ] += 1
        rules = Counter(map(attrgetter("rule"), events))
        tally.rules.update(rules)
        tally.battles_with_rule.update(rules.keys())

    def _damage(self, change: Change) -> None:
        outright = self.units[change.unit].profile.on_foot and change.rule != "con"
        if outright:
            self._struck_by = self._last_hit[change.unit] = "stepping on"
        # A pedestrian's CON can go below 0, but it cannot lose more than it had.
        self.tally.damage[self._struck_by] += max(0, change.before) - max(0, change.after)
        if change.after <= 0:
            self._doomed.add(change.unit)

    def _roll(self, roll: Roll) -> None:
        if roll.rule in TO_HIT:
            self.tally.hits[self._source] += roll.outcome == "hits"
        elif roll.rule in TO_DAMAGE:
            self._struck_by, self._interruption = self._interruption or self._source, ""
            if roll.unit not in self._doomed:
                self._last_hit[roll.unit] = self._struck_by
        elif roll.rule == "terminal-damage":
            self._interruption = ""

    def _note(self, note: Event) -> None:
        what = kind_of(note)
        if what in ATTACKS or what in SOURCES:
            self._source, self._interruption = (
                note.weapon if isinstance(note, Shoots) else SOURCES[what],
                "",
            )
            if what in ATTACKS:
                self.tally.attacks[self._source] += 1
        elif what in INTERRUPTIONS:
            self._interruption = INTERRUPTIONS[what]
            if isinstance(note, Falls):
                self._fall(note)
        elif what == "stands":
            self._end_fall(note.unit, note.turn, "stood-up")
        elif what in ("wrecked", "no-driver"):
            self._doomed.add(note.unit)
        elif isinstance(note, OutOfFight):
            self._loss(note)

    def _fall(self, note: Falls) -> None:
        # A wreck that topples says nothing about the dangers of falling.
        if note.unit not in self._doomed:
            self.falls += 1
            self.tally.falls[note.cause] += 1
            self._down_since[note.unit] = note.turn

    def _end_fall(self, unit_id: int, turn: int, how: str) -> None:
        if unit_id in self._down_since:
            self.turns_down += turn - self._down_since.pop(unit_id) + 1
            self.tally.after_falls[how] += 1

    def _loss(self, note: OutOfFight) -> None:
        side, why = self.units[note.unit].side, note.why
        self.lost[side] += 1
        self.tally.losses[side, why] += 1
        self._doomed.add(note.unit)
        if why not in ("left-table", "train") and note.unit in self._last_hit:
            self.tally.finished[self._last_hit[note.unit]] += 1
        self._end_fall(note.unit, note.turn, why if why == "cannot-stand" else "lost-while-down")
