"""The ready-made teams, each of which the stock grant will buy."""

from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hfv.catalogue.designs import Design, parse_design, stock_design
from hfv.catalogue.reading import look_up, read_toml
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import Where

TEAMS_FILE = Path(__file__).with_name("teams.toml")


class TeamMachine(Struct, frozen=True):
    name: str
    design: Design


class Team(Struct, frozen=True):
    id: str
    name: str
    character: str  # a line on how it plays
    machines: tuple[TeamMachine, ...]

    @property
    def designs(self) -> list[Design]:
        """Each under its machine's name, as it is bought."""
        return [replace(each.design, name=each.name) for each in self.machines]


def ready_made_teams(book: Rulebook) -> list[Team]:
    """The first suits a newcomer. A rule set may make one illegal, or too dear."""
    return [_team(entry, book) for entry in read_toml(TEAMS_FILE)["teams"]]


def ready_made_team(name: str, book: Rulebook, where: Where = "") -> Team:
    teams = {team.id: team for team in ready_made_teams(book)}
    return teams[look_up("team", name, teams, where)]


def _team(entry: dict[str, Any], book: Rulebook) -> Team:
    machines = (
        TeamMachine(each["name"], _design(each["design"], book)) for each in entry["machines"]
    )
    return Team(entry["id"], entry["name"], entry["character"], tuple(machines))


def _design(given: str | dict[str, Any], book: Rulebook) -> Design:
    if isinstance(given, str):
        return stock_design(given, book)
    return parse_design(given, book, given["name"])
