"""The few moments that mattered most to a battle.

Nobody knows what would have happened otherwise, so this is a rule of thumb: a moment counts for
the share of a side's strength that it cost, and for what it did towards a goal.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from msgspec import Struct

from hfv.model.box import CM
from hfv.model.goals import Victory
from hfv.model.unit import Unit
from hfv.narration.consequences import Consequences
from hfv.narration.deeds import opponents_in
from hfv.narration.happenings import Happening
from hfv.narration.plain_lines import consequences_of, plain_line

MOST: Final = 5
HEAVY: Final = 0.2  # of the points that a unit began with
# Each of these is a share of a side's whole strength.
SLIGHTEST: Final = 0.12
LOSS: Final = 0.3  # besides the unit's own share
FALL: Final = 0.25
CRITICAL: Final = 0.08
FIRST_BLOOD: Final = 0.15
TOWARDS_A_GOAL: Final = 0.45
ARRIVAL: Final = 0.12
DECISIVE: Final = 10.0
REPEATED: Final = 0.6  # what a moment keeps of its weight for each weightier one with its title
# The entries that can bring the end about, besides a unit's loss.
ENDINGS: Final = ("concedes", "escaped", "scores", "withdrew")

Merit = tuple[float, str, int | None]  # how much it mattered, as what, and for which unit


class TurningPoint(Struct, frozen=True):
    step: int  # the order that it came of, as the replay counts
    event: int  # the place of its first entry in the log
    turn: int
    title: str
    text: str
    unit: int | None  # the one that it happened to
    at: tuple[float, float] | None  # in centimetres
    decisive: bool  # it ended the battle


class _Judge:
    """Is shown each happening in turn, since what came before decides what is a first."""

    def __init__(self, units: Sequence[Unit], victory: Victory, teams: dict[str, str]) -> None:
        self.units, self.teams = units, teams
        self.stakes = {id for goal in victory.goals for id in (*goal.structures, *goal.convoy)}
        self.strength: Counter[str] = Counter()
        for unit in units:
            if unit.side or unit.id in self.stakes:
                self.strength[unit.side] += max(1, unit.points)
        self.lost: set[int] = set()
        self.points: Counter[str] = Counter()
        self.leader = ""
        self.blood_drawn = False
        self.reinforced: set[str] = set()

    def merits(self, happening: Happening) -> Iterator[Merit]:
        first = happening[0]
        for id, befell in consequences_of(happening, self.units).items():
            if befell.fate == "escaped":
                yield TOWARDS_A_GOAL, "Away", id
            elif id not in self.lost and (befell.unit.side or id in self.stakes):
                yield from self._harm(befell, id in opponents_in(happening))
        if first.kind == "picks-up":
            yield TOWARDS_A_GOAL / 2, "In hand", first.unit_id
        elif first.kind == "arrives" and first.unit_id is not None:
            side = self.units[first.unit_id].side
            yield 0 if side in self.reinforced else ARRIVAL, "Reinforcements", first.unit_id
            self.reinforced.add(side)
        elif first.kind == "scores":
            yield from self._score(first.facts["side"], first.facts["total"])

    def _harm(self, befell: Consequences, attacked: bool) -> Iterator[Merit]:
        unit = befell.unit
        strength = self.strength[unit.side]
        points = min(befell.points + befell.further_points, unit.points)
        criticals = sum(map(bool, befell.criticals))
        if befell.is_lost:
            is_first = not any(self.units[id].side == unit.side for id in self.lost)
            title = f"First loss for {unit.side}" if is_first else f"Another loss for {unit.side}"
            weight = LOSS + unit.points / strength + TOWARDS_A_GOAL * (unit.id in self.stakes)
            self.lost.add(unit.id)
            yield weight, title if unit.side else "A target falls", unit.id
        elif befell.fell:
            yield FALL + points / strength, "A fall", unit.id
        elif criticals:
            yield CRITICAL * criticals + points / strength, "A critical hit", unit.id
        elif points >= HEAVY * unit.points and points:
            yield points / strength, "A heavy blow", unit.id
        if points and attacked and not self.blood_drawn:
            self.blood_drawn = True
            yield FIRST_BLOOD, "First blood", unit.id

    def _score(self, side: str, total: int) -> Iterator[Merit]:
        team = self.teams[side]
        best = max(self.points.values(), default=0)
        self.points[team] = total
        if total > best and team != self.leader:
            yield TOWARDS_A_GOAL, "The lead changes" if self.leader else "First points", None
            self.leader = team


def turning_points(
    steps: Sequence[Sequence[Happening]],
    units: Sequence[Unit],
    places: Sequence[tuple[float, float]],
    victory: Victory,
    teams: dict[str, str],
) -> list[TurningPoint]:
    """In the order in which they came. `places` are where the units started."""
    judge, now = _Judge(units, victory, teams), list(places)
    found: list[tuple[float, TurningPoint]] = []
    zones = {zone.name: (zone.x / CM, zone.y / CM) for zone in victory.zones}
    event = 0
    for step, happenings in enumerate(steps, 1):
        decider = _decider(happenings, units)
        for happening in happenings:
            for entry in happening:
                if entry.kind == "move" and entry.unit_id is not None:
                    now[entry.unit_id] = (entry.facts["to"][0], entry.facts["to"][1])
            if line := plain_line(happening, units):
                first = happening[0]
                nothing: Merit = (0.0, "", first.unit_id)
                merits = [nothing, *judge.merits(happening)]
                _, title, id = max(merits, key=lambda merit: merit[0])
                weight = sum(merit[0] for merit in merits)
                if happening is decider:
                    weight, title = DECISIVE, "The end"
                at = zones.get(first.facts.get("zone", "")) if id is None else now[id]
                turn, decisive = first.turn or 0, happening is decider
                point = TurningPoint(step, event, turn, title, line.text, id, at, decisive)
                found.append((weight, point))
            event += len(happening)
    return sorted(_weightiest(found), key=lambda point: point.event)


def _weightiest(found: list[tuple[float, TurningPoint]]) -> list[TurningPoint]:
    titles: Counter[str] = Counter()
    varied = []
    for weight, point in sorted(found, key=lambda each: -each[0]):
        varied.append((weight * REPEATED ** titles[point.title], point))
        titles[point.title] += 1
    varied.sort(key=lambda each: -each[0])
    return [point for weight, point in varied[:MOST] if weight >= SLIGHTEST]


def _decider(happenings: Sequence[Happening], units: Sequence[Unit]) -> Happening | None:
    """What ended the battle, if this order did, and the time did not simply run out."""
    entries = [entry for happening in happenings for entry in happening]
    result = next((entry for entry in entries if entry.kind == "result"), None)
    if result is None or result.facts["reason"] == "turn-limit":
        return None
    for happening in reversed(happenings):
        lost = any(each.is_lost for each in consequences_of(happening, units).values())
        ends = lost or any(entry.kind in ENDINGS for entry in happening)
        if ends and plain_line(happening, units):
            return happening
    return None
