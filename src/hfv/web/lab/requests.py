"""What the lab is asked. Nothing in a request is ever a path, or the name of code."""

from typing import Annotated

from msgspec import Meta, Struct

from hfv.battle.scenario import Scenario
from hfv.catalogue.rulebook import Rulebook
from hfv.model.equipment import Name
from hfv.playtest.worth import Worth
from hfv.storage.database import Database
from hfv.storage.scenarios import Files
from hfv.web import scenarios
from hfv.web.exchange import Upload

MAX_BATTLES = 50_000  # in all variants together, since every row is kept
Names = Annotated[dict[str, Name], Meta(max_length=20)]
Vary = Annotated[str, Meta(max_length=2000)]


class PlaytestScenario(Struct, kw_only=True):
    """The id of a stock or kept scenario, or a scenario file."""

    scenario: Name | Upload
    house_rules: Upload | None = None
    options: Names = {}


class NewPlaytest(PlaytestScenario, kw_only=True):
    """`vary`, `worth` and `steering` are as for the command's flags."""

    battles: Annotated[int, Meta(ge=1, le=MAX_BATTLES)] = 1000
    seed: Annotated[int, Meta(ge=-(2**53), le=2**53)] | None = None
    bots: Names = {}
    vary: Annotated[list[Vary], Meta(max_length=8)] = []
    worth: Worth | None = None
    steering: bool = False


def scenario_for(asked: PlaytestScenario, db: Database, book: Rulebook) -> Scenario:
    if isinstance(asked.scenario, Upload):
        sent = asked.scenario
        return scenarios.read(
            Files(sent.content), book, sent.name, asked.house_rules, asked.options
        )
    return scenarios.find_scenario(db, asked.scenario, book, asked.house_rules, asked.options)
