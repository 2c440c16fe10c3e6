"""hfv roll and hfv odds: a command for each check, made from its declaration when it is used."""

from collections.abc import Callable
from inspect import Parameter, signature
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from hfv.cli import flags

if TYPE_CHECKING:
    from hfv.catalogue.rulebook import Rulebook
    from hfv.referee.checks import Check
    from hfv.referee.flags import Flag

_RANGES = (
    "Any number takes a range, as in --speed 0..45:5, and any name a list, as in "
    "--weapon chain-gun,heavy-laser or --weapon all. Two of them make a grid."
)


def register(app: typer.Typer) -> None:
    for name, command, summary, epilog in (
        ("roll", _roll, "Resolve one check, with your dice or ours.", None),
        ("odds", _odds, "Give the exact odds of one check.", _RANGES),
    ):
        group = typer.Typer(
            cls=_group_of(command, epilog),
            help=summary,
            epilog=epilog,
            no_args_is_help=True,
            subcommand_metavar="CHECK [FLAGS]...",
        )
        app.add_typer(group, name=name)


def _roll(
    context: typer.Context,
    dice: Annotated[
        str | None, typer.Option(metavar="4,6", help="The faces that you rolled, in order.")
    ] = None,
    seed: flags.Seed = None,
    ask: Annotated[bool, typer.Option("--ask", help="Ask for each die in turn.")] = False,
    option: flags.Options = None,
    house_rules: flags.HouseRules = None,
    json: flags.Json = False,
) -> None:
    from hfv.cli.rolls import roll

    roll(*_asked(context), dice, seed, ask, json)


def _odds(
    context: typer.Context,
    show: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The one figure to put in a table or grid.")
    ] = None,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
    option: flags.Options = None,
    house_rules: flags.HouseRules = None,
    json: flags.Json = False,
) -> None:
    from hfv.cli.odds import odds

    odds(*_asked(context), show, csv, json)


def _asked(context: typer.Context) -> tuple[str, dict[str, Any], "Rulebook"]:
    """The check, its own flags in the order in which they were typed, and the rulebook."""
    from hfv.catalogue.rulebook import load_rulebook
    from hfv.referee.checks import find_check
    from hfv.referee.flags import with_files

    check, typed = find_check(str(context.command.name)), context.params
    own = {_keyword(flag) for flag in check.flags}
    book = load_rulebook(typed["house_rules"], flags.options_from(typed["option"]))
    values = with_files(check.flags, {key: typed[key] for key in typed if key in own}, book)
    return check.name, values, book


def _group_of(command: Callable[..., None], epilog: str | None) -> type[TyperGroup]:
    class Checks(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            from hfv.referee.checks import CHECKS

            return list(CHECKS)

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            from hfv.referee.checks import find_check

            if cmd_name.startswith("-"):
                return None
            check = find_check(cmd_name)
            one = typer.Typer(add_completion=False, rich_markup_mode=None)
            one.command(check.name, help=check.summary, epilog=epilog)(_with_flags(command, check))
            return typer.main.get_command(one)

    return Checks


def _with_flags(command: Callable[..., None], check: "Check") -> Callable[..., None]:
    shared = signature(command)

    def run(**typed: Any) -> None:
        command(**{name: typed[name] for name in shared.parameters})

    rest = [each.replace(kind=Parameter.KEYWORD_ONLY) for each in shared.parameters.values()]
    parameters = [*map(_parameter, check.flags), *rest]
    run.__signature__ = shared.replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def _keyword(flag: "Flag") -> str:
    return flag.name.replace("-", "_")


def _parameter(flag: "Flag") -> Parameter:
    """Values stay text here, so that the page, the API and this are refused in the same words."""
    from hfv.catalogue.rulebook import stock_rulebook

    kinds: dict[str, tuple[Any, str | None]] = {
        "switch": (bool, None),
        "number": (str | None, "N"),
        "choice": (str | None, "NAME"),
        "choices": (list[str] | None, "ID"),
        "weapon": (str | None, "ID"),
        "design": (str | None, "DESIGN"),
    }
    kind, metavar = kinds[flag.kind]
    notes = [flag.help]
    if flag.name in ("ammunition", "system"):
        notes.append(f"Such as {', '.join(flag.choices_in(stock_rulebook()))}.")
    elif flag.choices:
        notes.append(f"One of: {', '.join(flag.choices)}.")
    if flag.kind == "choices":
        notes.append("Repeatable.")
    elif flag.required:
        notes.append("[required]")
    elif flag.default is not None and kind is not bool:
        notes.append(f"[default: {flag.default}]")
    option = typer.Option(f"--{flag.name}", metavar=metavar, help=" ".join(notes))
    return Parameter(
        _keyword(flag),
        Parameter.KEYWORD_ONLY,
        default=False if kind is bool else None,
        annotation=Annotated[kind, option],
    )
