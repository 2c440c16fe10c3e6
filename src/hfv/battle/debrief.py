"""Looking back on a battle: each unit's deeds, each side's luck, and the turning points."""

from collections.abc import Sequence

from msgspec import Struct

from hfv.battle.saves import Entry
from hfv.battle.scenario import Scenario
from hfv.model.box import CM
from hfv.narration.deeds import Deeds, deeds_in, tell_deeds
from hfv.narration.happenings import happenings_in
from hfv.narration.log import as_seen_by
from hfv.narration.luck import Luck, luck_in
from hfv.narration.turning_points import TurningPoint, turning_points


class UnitRecord(Struct, frozen=True):
    deeds: Deeds
    text: str


class Debrief(Struct, frozen=True):
    units: list[UnitRecord]  # those of the sides, without the objects
    luck: list[Luck]
    turning_points: list[TurningPoint]


def debrief_of(scenario: Scenario, entries: Sequence[Entry], side: str | None = None) -> Debrief:
    """From the log as that side is told it, or with no side, a spectator."""
    units, victory = scenario.start.units, scenario.victory
    teams = {goal.side: min((goal.side, *goal.allies)) for goal in victory.goals}
    steps = [happenings_in(as_seen_by(entry.events, side)) for entry in entries]
    happenings = [happening for step in steps for happening in step]
    places = [(box.x / CM, box.y / CM) for box in scenario.start.boxes]
    return Debrief(
        [
            UnitRecord(deeds, tell_deeds(deeds, units))
            for deeds in deeds_in(happenings, units, teams)
            if units[deeds.unit].side
        ],
        luck_in(happenings, units, scenario.book),
        turning_points(steps, units, places, victory, teams),
    )
