"""From a request to a playtest. Nothing in a request is ever a path, or the name of code."""

import re
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from hfv.battle.scenario import Scenario, stock_scenarios
from hfv.bots.roster import BOTS
from hfv.catalogue.designs import Design, load_design, stock_design_names
from hfv.catalogue.reading import slug
from hfv.catalogue.rulebook import Options, Rulebook
from hfv.errors import BadInput
from hfv.model.equipment import Name
from hfv.playtest.commands import command_line
from hfv.playtest.run import Playtest
from hfv.playtest.variants import AllowedNames, as_typed, variants_of
from hfv.storage import designs
from hfv.storage.database import Database
from hfv.storage.scenarios import Files
from hfv.web import scenarios
from hfv.web.exchange import Upload
from hfv.web.lab.runs import MAX_BATTLES

Names = Annotated[dict[str, Name], Meta(max_length=20)]
Vary = Annotated[str, Meta(max_length=2000)]


class PlaytestScenario(Struct, kw_only=True):
    """The id of a stock or kept scenario, or a scenario file."""

    scenario: Name | Upload
    house_rules: Upload | None = None
    options: Names = {}


class NewPlaytest(PlaytestScenario, kw_only=True):
    """`vary` is written as for the command's --vary."""

    battles: Annotated[int, Meta(ge=1, le=MAX_BATTLES)] = 1000
    seed: Annotated[int, Meta(ge=-(2**53), le=2**53)] | None = None
    bots: Names = {}
    vary: Annotated[list[Vary], Meta(max_length=6)] = []


class PlaytestChoices(Struct):
    """What a playtest of this scenario can vary, with the present values."""

    description: str
    sides: dict[str, list[str]]  # with their units
    bots: list[str]
    designs: dict[str, str]  # the value to give, to the design's name
    options: dict[str, list[str]]  # the scenario's reading first
    numbers: dict[str, str]
    figures: dict[str, dict[str, str]]  # of each chassis and weapon


def _scenario(asked: PlaytestScenario, db: Database, book: Rulebook) -> Scenario:
    if isinstance(asked.scenario, Upload):
        sent = asked.scenario
        return scenarios.read(
            Files(sent.content), book, sent.name, asked.house_rules, asked.options
        )
    return scenarios.find_scenario(db, asked.scenario, book, asked.house_rules, asked.options)


def _garage(db: Database, scenario: Scenario) -> dict[str, Design]:
    """The kept designs, under names that can stand in a list of values."""
    found: dict[str, Design] = {}
    for kept in reversed(designs.latest_first(db)):
        try:
            design = kept.design(scenario.book)
        except BadInput:
            continue  # it names something that this catalogue lacks
        name = "garage/" + re.sub(r"\W+", "-", slug(design.name))
        found[slug(f"{name}-{kept.id}") if name in found else name] = design
    return found


def choices_for(asked: PlaytestScenario, db: Database, book: Rulebook) -> PlaytestChoices:
    scenario = _scenario(asked, db, book)
    book = scenario.book
    stock = {name: load_design(name, book) for name in stock_design_names()}
    readings = {
        field.encode_name: [str(value) for value in field.type.__args__]
        for field in msgspec.structs.fields(Options)
    }
    return PlaytestChoices(
        scenario.description,
        {side.name: [str(unit.name) for unit in side.units] for side in scenario.plan.sides},
        list(BOTS),
        {name: design.name for name, design in (_garage(db, scenario) | stock).items()},
        {
            name: sorted(readings[name], key=lambda value: value != chosen)
            for name, chosen in as_typed(book.options).items()
        },
        as_typed(book.numbers),
        {name: as_typed(entry) for name, entry in {**book.chassis, **book.weapons}.items()},
    )


def playtest_for(asked: NewPlaytest, db: Database, book: Rulebook) -> tuple[Playtest, str]:
    """With the command line that does the same."""
    scenario = _scenario(asked, db, book)
    variants = variants_of(
        scenario, asked.bots, asked.vary, AllowedNames(designs=_garage(db, scenario))
    )
    if (total := asked.battles * len(variants)) > MAX_BATTLES:
        raise BadInput(
            f"that makes {total:,} battles, and the page's limit is {MAX_BATTLES:,}; "
            "for more, use the command hfv playtest"
        )
    playtest = Playtest(variants, asked.battles, asked.seed)
    name = asked.scenario.name if isinstance(asked.scenario, Upload) else slug(asked.scenario)
    if not isinstance(asked.scenario, Upload) and name not in stock_scenarios():
        name = f"{slug(scenario.name)}.toml"  # a kept one has to be downloaded first
    rules = asked.house_rules.name if asked.house_rules else None
    return playtest, command_line(
        name, asked.battles, playtest.seed, asked.bots, asked.options, asked.vary, rules
    )
