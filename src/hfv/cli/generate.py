"""hfv generate."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hfv.cli import flags
from hfv.cli.destinations import GENERATED, check_destination
from hfv.cli.output import harmless, print_json, print_warnings
from hfv.errors import BadInput

if TYPE_CHECKING:
    from hfv.generator.fair_fights import FairFight


def _read_percent(text: str) -> int:
    digits = str(text).strip().removesuffix("%")
    if not (digits.isascii() and digits.isdecimal() and len(digits) < 9):
        raise typer.BadParameter(f"{text[:40]!r} is not a whole percentage, such as 60")
    return int(digits)


def generate(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE.toml", help="The scenario to write.")
    ],
    seed: Annotated[
        int | None,
        typer.Option(
            metavar="N", parser=flags.read_seed, help="The same seed gives the same file."
        ),
    ] = None,
    design: Annotated[
        list[str] | None,
        typer.Option(
            "--design",
            metavar="DESIGN",
            help="A unit for the first side: a stock name or a .toml file. Up to 6 times. "
            "With none, it has one or two stock HFVs.",
        ),
    ] = None,
    chance: Annotated[
        int,
        typer.Option(
            metavar="PERCENT", parser=_read_percent, help="How often the first side should win."
        ),
    ] = 50,
    option: flags.Options = None,
    house_rules: flags.HouseRules = None,
    json: flags.Json = False,
) -> None:
    """Make a scenario, with an enemy sized by trial battles."""
    from hfv.battle.battle import MAX_SEED
    from hfv.battle.plan_text import as_toml
    from hfv.battle.writing import write_atomically
    from hfv.catalogue.designs import load_design
    from hfv.catalogue.reading import is_file_name
    from hfv.catalogue.rulebook import load_rulebook
    from hfv.cli.progress_bar import trials_bar
    from hfv.generator import fair_fights
    from hfv.generator.trials import check_chance

    check_chance(chance, "--chance")
    if not is_file_name(str(output)):
        raise BadInput(f"-o {output}: a scenario's file must end in .toml, as in -o fight.toml")
    check_destination("-o", output, "a generated scenario")
    seed = flags.fresh_seed() if seed is None else seed
    if abs(seed) > MAX_SEED:
        raise BadInput("--seed: too long; the limit is 128 bits")
    if len(design or ()) > fair_fights.MOST_DESIGNS:
        raise BadInput(f"--design: a side may have up to {fair_fights.MOST_DESIGNS} of them")
    book, options = load_rulebook(house_rules), flags.options_from(option)
    designs = [load_design(name, book, "--design") for name in design or ()]
    with trials_bar() as progress:
        made = fair_fights.generate(seed, book, designs, chance, options=options, progress=progress)
    note = f"{GENERATED}, from seed {seed}{', under house rules' * bool(house_rules)}.\n"
    write_atomically(output, (note + as_toml(made.scenario.plan)).encode())
    if json:
        _print_json(made, seed, output)
    else:
        _print(made, seed, output, house_rules)
    if made.is_far:
        print_warnings([f"{chance}% was asked for, but {made.chance:.0%} is the nearest found"])


def _print_json(made: "FairFight", seed: int, output: Path) -> None:
    plan, chances = made.scenario.plan, made.chances
    print_json(
        {
            "file": str(output),
            "seed": seed,
            "name": plan.name,
            "look": plan.look,
            "goal": plan.sides[0].goal,
            "sides": made.scenario.sides,
            "asked": made.wanted,
            "chance": made.chance,
            "battles": chances.battles,
            "wins": {side: chances.wins[side] for side in made.scenario.sides},
            "draws": chances.draws,
        }
    )


def _print(made: "FairFight", seed: int, output: Path, house_rules: Path | None) -> None:
    from hfv.battle.scoreboard import score_of

    scenario, chances = made.scenario, made.chances
    typer.secho(f"{scenario.name} (seed {seed})", bold=True)
    print(scenario.description)
    for side, score in zip(scenario.plan.sides, score_of(scenario, scenario.start), strict=True):
        units = ", ".join(str(unit.name) for unit in side.units)
        print(harmless(f"\n{side.name}: {units}\n  {score.goal_text}."))
    drawn = f", and {chances.draws} were drawn" * bool(chances.draws)
    print(
        f"\nWith standard bots on both sides, the {scenario.sides[0]} won {made.chance:.0%} of "
        f"{chances.battles} fresh battles{drawn}."
    )
    rules = f" with {house_rules}" if house_rules else ""
    print(harmless(f"Wrote {output}. To play it, upload it{rules} on the table's first page."))
