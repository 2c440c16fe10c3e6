"""What the lab is asked. Nothing in a request is ever a path, or the name of code."""

from typing import Annotated

from msgspec import Meta, Struct

from hfv.battle.scenario import Scenario
from hfv.catalogue.house_changes import house_rules_file
from hfv.catalogue.rulebook import Rulebook
from hfv.model.equipment import Name
from hfv.playtest.worth import Worth
from hfv.storage.database import Database
from hfv.storage.scenarios import Files
from hfv.web import scenarios
from hfv.web.exchange import Upload
from hfv.web.workshop.library import RuleSetId, upload_for

MAX_BATTLES = 50_000  # in all variants together, since every row is kept
Names = Annotated[dict[str, Name], Meta(max_length=20)]
Seed = Annotated[int, Meta(ge=-(2**53), le=2**53)]  # as much as a page can hold
Vary = Annotated[str, Meta(max_length=2000)]


class PlaytestScenario(Struct, kw_only=True):
    """The id of a stock or kept scenario, or a scenario file.

    `rule_set` goes on top of any rules that it is kept with, and `house_rules` on top of that.
    """

    scenario: Name | Upload
    house_rules: Upload | None = None
    options: Names = {}
    rule_set: RuleSetId = ""


class NewPlaytest(PlaytestScenario, kw_only=True):
    """`vary`, `worth` and `steering` are as for the command's flags."""

    battles: Annotated[int, Meta(ge=1, le=MAX_BATTLES)] = 1000
    seed: Seed | None = None
    bots: Names = {}
    vary: Annotated[list[Vary], Meta(max_length=8)] = []
    worth: Worth | None = None
    steering: bool = False


def scenario_for(asked: PlaytestScenario, db: Database, book: Rulebook) -> Scenario:
    rules = upload_for(db, asked.rule_set) or asked.house_rules
    if asked.rule_set and asked.house_rules:
        both = scenarios.rulebook_with(book, rules, asked.house_rules)
        rules = Upload(asked.house_rules.name, house_rules_file(both))
    if isinstance(asked.scenario, Upload):
        sent = asked.scenario
        return scenarios.read(Files(sent.content), book, sent.name, rules, asked.options)
    return scenarios.find_scenario(db, asked.scenario, book, rules, asked.options)
