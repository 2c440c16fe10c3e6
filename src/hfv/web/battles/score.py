"""The score as a page shows it: each side's progress, and who is in each area to hold."""

from msgspec import Struct
from msgspec.structs import replace

from hfv.battle.field import Field
from hfv.battle.scenario import Scenario
from hfv.battle.scoreboard import SideScore, score_of
from hfv.battle.surface import BoardSurface
from hfv.dice.sources import Dice
from hfv.model.events import Scores
from hfv.model.goals import Zone
from hfv.model.state import State
from hfv.rules.umpire import Umpire
from hfv.sequence.aftermath import holders_of, score_zones


class Occupation(Struct, frozen=True):
    sides: list[str]  # those with a unit that counts as being there
    scorer: str | None  # the side that would get its points if the turn ended now


class Score(Struct, frozen=True):
    sides: list[SideScore]
    zones: list[Occupation]  # in the order of the setting's


def score_at(scenario: Scenario, state: State) -> Score:
    zones = [_occupation(scenario, state, zone) for zone in scenario.victory.zones]
    return Score(score_of(scenario, state), zones)


def _occupation(scenario: Scenario, state: State, zone: Zone) -> Occupation:
    """The rule itself says who would score: it is run on a copy, for this area alone."""
    surface = BoardSurface(Field(scenario, state.copy(), Umpire(Dice(), scenario.book)))
    surface.victory = replace(scenario.victory, zones=(zone,))
    inside = {unit.side for unit in holders_of(surface, zone)}
    score_zones(surface)
    scorers = (event.side for event in surface.ump.events if isinstance(event, Scores))
    return Occupation([side for side in scenario.sides if side in inside], next(scorers, None))
