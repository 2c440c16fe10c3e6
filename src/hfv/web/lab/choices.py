"""What the lab's form offers for a scenario."""

import msgspec
from msgspec import Struct

from hfv.battle.flaws import warnings_of
from hfv.battle.scenario import Scenario
from hfv.bots.roster import BOTS
from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import Design, load_design, stock_design_names
from hfv.catalogue.house_changes import figure_name, house_rules_in_words
from hfv.catalogue.rulebook import Options
from hfv.playtest.forces import design_of
from hfv.playtest.variants import as_typed
from hfv.playtest.worth import RENEGADE, first_hfv
from hfv.web.lab.own_designs import OwnDesign


class DesignChoice(Struct):
    value: str
    name: str
    chassis: str
    cost: int
    mine: bool
    updated: str  # empty for a stock design


class PlaytestChoices(Struct, kw_only=True):
    """What a playtest of this scenario can vary, with the present values."""

    description: str
    warnings: list[str]
    house_rules: list[str]  # in words
    sides: dict[str, list[str]]  # with their units
    units: dict[str, str]  # with the names of their designs
    machine: str  # for `worth`, to start with
    against: str
    bots: list[str]
    designs: dict[str, str]  # the value to give, to the design's name
    design_list: list[DesignChoice]  # the same, with enough to tell them apart
    options: dict[str, list[str]]  # the scenario's reading first
    usual_options: dict[str, str]
    numbers: dict[str, str]
    figures: dict[str, dict[str, str]]  # of each chassis and weapon
    names: dict[str, str]  # of the chassis and weapons
    figure_names: dict[str, str]
    rule_sets: dict[str, str]  # for `house-rules`: the id to give, to the name


def choices_for(
    scenario: Scenario, garage: list[OwnDesign], rule_sets: dict[str, str], warnings: list[str]
) -> PlaytestChoices:
    """`warnings` are those from reading its files."""
    book, sides = scenario.book, scenario.plan.sides
    stock = {name: load_design(name, book) for name in stock_design_names()}
    readings = {
        field.encode_name: [str(value) for value in field.type.__args__]
        for field in msgspec.structs.fields(Options)
    }
    figures = {id: as_typed(entry) for id, entry in {**book.chassis, **book.weapons}.items()}

    def choice(value: str, design: Design, updated: str = "") -> DesignChoice:
        chassis, cost = book.name_of(design.chassis), check_design(design, book).cost
        return DesignChoice(value, design.name, chassis, cost, bool(updated), updated)

    return PlaytestChoices(
        description=scenario.description,
        warnings=warnings + warnings_of(scenario),
        house_rules=house_rules_in_words(book),
        sides={side.name: [str(unit.name) for unit in side.units] for side in sides},
        units={str(unit.name): design_of(unit).name for side in sides for unit in side.units},
        machine=str(first_hfv(scenario.plan, book).name),
        against=RENEGADE,
        bots=list(BOTS),
        designs={own.short: own.saved_as for own in reversed(garage)}
        | {name: design.name for name, design in stock.items()},
        design_list=[
            *(choice(own.value, own.design, own.updated) for own in garage),
            *(choice(name, design) for name, design in stock.items()),
        ],
        options={
            name: sorted(readings[name], key=lambda value: value != chosen)
            for name, chosen in as_typed(book.options).items()
        },
        usual_options=as_typed(Options()),
        numbers=as_typed(book.numbers),
        figures=figures,
        names={id: book.name_of(id) for id in figures},
        figure_names={key: figure_name(key) for each in figures.values() for key in each},
        rule_sets=rule_sets,
    )
