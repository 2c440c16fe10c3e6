"""The command line that repeats a playtest from the page, and the files that it needs."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from hfv.battle.scenario import Scenario
from hfv.catalogue.house_changes import house_rules_file
from hfv.catalogue.reading import slug
from hfv.playtest.commands import command_line
from hfv.storage.scenarios import Files
from hfv.web.exchange import Upload
from hfv.web.lab.own_designs import OwnDesign, file_stem
from hfv.web.lab.requests import NewPlaytest


class Repeat(Struct, frozen=True):
    """`files` are what only the server has, by the names that the command gives them."""

    command: str
    files: dict[str, bytes]


def repeat_of(
    asked: NewPlaytest,
    seed: int,
    scenario: Scenario,
    kept: Files | None,
    garage: Mapping[str, OwnDesign],
) -> Repeat:
    files: dict[str, bytes] = {}

    def design(value: str) -> str:
        own = garage.get(slug(value))
        if own is None:
            return value
        files[own.file_name] = own.as_file()
        return own.file_name

    def with_files(text: str) -> str:
        name, _, values = text.partition("=")
        return f"{name}={','.join(map(design, values.split(',')))}"

    name = asked.scenario.name if isinstance(asked.scenario, Upload) else slug(asked.scenario)
    rules = asked.house_rules.name if asked.house_rules else None
    if kept:
        stem = file_stem(scenario.name).strip("-") or "scenario"
        name = f"{stem}.toml"
        files[name] = kept.scenario
        if kept.house_rules:
            # The command takes one file, so any that went on top is written into it.
            rules = f"{stem}-house-rules.toml"
            files[rules] = (
                house_rules_file(scenario.book) if asked.house_rules else kept.house_rules
            )
    worth = asked.worth
    if worth:
        worth = replace(worth, machine=design(worth.machine), against=design(worth.against))
    vary = [with_files(text) for text in asked.vary]
    command = command_line(
        name, asked.battles, seed, asked.bots, asked.options, vary, rules, worth, asked.steering
    )
    return Repeat(command, files)
