"""The list of commands."""

from typing import Annotated

import typer

from hfv.cli import (
    battles,
    campaigns,
    checks,
    designs,
    generate,
    playtests,
    ratings,
    rule_trials,
    rules,
    serve,
    sheets,
)
from hfv.cli.output import printing_warnings

app = typer.Typer(
    help="Humanoid Fighting Vehicles for Dark Future. An unofficial fan work.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Rich would double the time that --help takes
    context_settings={"help_option_names": ["-h", "--help"]},
)
serve.register(app)
app.command()(battles.battle)
app.command()(battles.replay)
app.command()(battles.scenarios)
app.command()(generate.generate)
app.command("print")(sheets.print_scenario)
app.command()(rules.rules)
checks.register(app)
playtests.register(app)
app.command()(rule_trials.compare)
designs.app.command()(ratings.rate)
sheets.register(designs.app)
app.add_typer(designs.app, name="design")
app.add_typer(campaigns.app, name="campaign")


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    if version:
        from importlib.metadata import version as installed

        print(f"hfv {installed('hfv')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.serve()
    elif context.invoked_subcommand != "serve":  # whose warnings are for its pages
        context.with_resource(printing_warnings())
