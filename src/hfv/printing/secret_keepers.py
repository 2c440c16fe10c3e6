"""Who knows what a scenario's face-down markers are. Only they may print them."""

from hfv.battle.scenario import Scenario
from hfv.catalogue.reading import matches
from hfv.model.state import Marker


def keeper_of(marker: Marker, scenario: Scenario) -> str:
    """Its side. No player may know one that has none, so that takes a referee."""
    referee = "Referee"
    while matches(referee, scenario.sides):
        referee = f"Neutral {referee.lower()}"
    return marker.side or referee


def keepers_of(scenario: Scenario) -> list[str]:
    hidden = (marker for marker in scenario.start.markers if not marker.face_up)
    return list(dict.fromkeys(keeper_of(marker, scenario) for marker in hidden))
