"""The command line that repeats a playtest from the page, and the files that it needs."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from hfv.battle.scenario import Scenario
from hfv.catalogue.house_changes import house_rules_file
from hfv.catalogue.reading import slug
from hfv.playtest.commands import command_line
from hfv.storage.database import Database
from hfv.storage.scenarios import files_of
from hfv.web.exchange import Upload
from hfv.web.lab.own_designs import OwnDesign, file_stem
from hfv.web.lab.requests import NewPlaytest
from hfv.web.workshop.library import find_rule_set


class Repeat(Struct, frozen=True):
    """`files` are what only the server has, by the names that the command gives them."""

    command: str
    files: dict[str, bytes]


def rule_set_argument(db: Database, id: str, files: dict[str, bytes]) -> str:
    """A stock one goes by its id. One of the user's is added to the `files`."""
    found = find_rule_set(db, id)
    if found.stock:
        return found.id
    text, stem = found.text.encode(), f"rules-{file_stem(found.name)}".strip("-")
    name = f"{stem}.toml" if files.get(f"{stem}.toml", text) == text else f"{stem}-{found.id}.toml"
    files[name] = text
    return name


def repeat_of(
    asked: NewPlaytest,
    seed: int,
    scenario: Scenario,
    db: Database,
    garage: Mapping[str, OwnDesign],
) -> Repeat:
    files: dict[str, bytes] = {}
    kept = files_of(db, asked.scenario) if isinstance(asked.scenario, str) else None

    def design(value: str) -> str:
        own = garage.get(slug(value))
        if own is None:
            return value
        files[own.file_name] = own.as_file()
        return own.file_name

    def rule_set(value: str) -> str:
        return value if slug(value) in ("none", "") else rule_set_argument(db, value.strip(), files)

    def with_files(text: str) -> str:
        name, _, values = text.partition("=")
        each = rule_set if slug(name) == "house-rules" else design
        return f"{name}={','.join(map(each, values.split(',')))}"

    name = asked.scenario.name if isinstance(asked.scenario, Upload) else slug(asked.scenario)
    rules = asked.house_rules.name if asked.house_rules else None
    stem = file_stem(scenario.name).strip("-") or "scenario"
    if kept:
        name = f"{stem}.toml"
        files[name] = kept.scenario
    own = kept.house_rules if kept else None
    layers = [each for each in (own, asked.rule_set, asked.house_rules) if each]
    if own or len(layers) > 1:
        # The command takes one file, so any that went on top is written into it.
        rules = f"{stem}-house-rules.toml"
        files[rules] = own if own and len(layers) == 1 else house_rules_file(scenario.book)
    elif asked.rule_set:
        rules = rule_set(asked.rule_set)
    worth = asked.worth
    if worth:
        worth = replace(worth, machine=design(worth.machine), against=design(worth.against))
    vary = [with_files(text) for text in asked.vary]
    command = command_line(
        name, asked.battles, seed, asked.bots, asked.options, vary, rules, worth, asked.steering
    )
    return Repeat(command, files)
