"""Flags that several commands share."""

import re
from pathlib import Path
from typing import Annotated

import typer

from hfv.cli.output import naming_rule_set
from hfv.errors import BadInput


def read_seed(text: str) -> int:
    """As we print it, or as a spreadsheet shows it."""
    if re.fullmatch(r"(?i)\s*[0-9][.,][0-9]+e\+[0-9]+\s*", text):
        raise typer.BadParameter(
            f"a spreadsheet has cut {text} short; copy it from the column seed_text"
        )
    try:
        return int(re.sub(r"[, ](?=[0-9]{3}\b)", "", text))
    except ValueError:
        raise typer.BadParameter(f"{text[:40]!r} is not a whole number") from None


def _show_rule_set(context: typer.Context, given: Path | None) -> Path | None:
    if given is not None:
        context.with_resource(naming_rule_set(context.params))
    return given


Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
Seed = Annotated[
    int | None,
    typer.Option(metavar="N", parser=read_seed, help="The same seed gives the same dice."),
]
Options = Annotated[
    list[str] | None,
    typer.Option(
        "--option",
        metavar="NAME=VALUE",
        help="Choose a reading, such as stand-roll=add. Repeatable.",
    ),
]
HouseRules = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="A rule set: a TOML file of your own, or the name of a stock one.",
        callback=_show_rule_set,
    ),
]
Bots = Annotated[
    list[str] | None,
    typer.Option(
        "--bot",
        metavar="SIDE=BOT",
        help="Who plays a side: random, standard, expert, or your own as module:Class. Repeatable.",
    ),
]
ScenarioName = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A stock scenario, or a .toml file.")
]


def pairs(values: list[str] | None, flag: str, example: str) -> dict[str, str]:
    found = {}
    for text in values or ():
        name, equals, value = text.partition("=")
        if not equals:
            raise BadInput(f"{flag} {text}: it needs an '=', as in {flag} {example}")
        found[name.strip()] = value.strip()
    return found


def options_from(values: list[str] | None) -> dict[str, str]:
    from hfv.catalogue.rulebook import chosen_options

    options = pairs(values, "--option", "stand-roll=add")
    chosen_options(options, "--option")  # so that a refusal names the flag
    return options


def fresh_seed() -> int:
    """Short enough to read out and type again."""
    import secrets

    return secrets.randbelow(1_000_000)
