"""hfv print, hfv design sheet, and the supplement of hfv rules."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from hfv.cli import flags
from hfv.cli.destinations import check_destination
from hfv.cli.output import harmless, print_json, print_warnings
from hfv.errors import BadInput
from hfv.printing.print_options import PAPER_SIZES, PARTS, SCENARIO_PARTS

if TYPE_CHECKING:
    from hfv.catalogue.designs import Design
    from hfv.catalogue.rulebook import Rulebook
    from hfv.printing.paper import Kit

Output = Annotated[
    Path, typer.Option("--output", "-o", metavar="FILE.pdf", help="The file to write.")
]
PaperName = Annotated[str, typer.Option(metavar="a4|letter", help="The size of paper.")]
InColour = Annotated[bool, typer.Option("--colour/--grey", "--color/--gray", help="The ink.")]
Supplement = Annotated[
    Path | None,
    typer.Option(metavar="FILE.pdf", help="Write what the rule set changes, to hand round."),
]
Examples = Annotated[
    list[str] | None,
    typer.Option(metavar="DESIGN", help="With --supplement: show this design. Repeatable."),
]
LabResults = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE.json", help="With --supplement: show what --result wrote. Repeatable."
    ),
]
Known = TypeVar("Known", bound=str)


def register(app: typer.Typer) -> None:
    app.command()(sheet)


def sheet(
    designs: Annotated[
        list[str],
        typer.Argument(
            metavar="DESIGN...", help="A stock design, a chassis or a .toml file, for each unit."
        ),
    ],
    output: Output,
    paper: PaperName = "a4",
    colour: InColour = False,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PART", help="Print only sheets, counters, tools or reference. Repeatable."
        ),
    ] = None,
    option: flags.Options = None,
    house_rules: flags.HouseRules = None,
    json: flags.Json = False,
) -> None:
    """Make a PDF of record sheets, counters, a turning key, a ruler and a quick reference."""
    from hfv.catalogue.rulebook import load_rulebook
    from hfv.printing.kit import make_kit

    _check_output(output)
    size = _one_of("paper", paper, PAPER_SIZES, "--paper")
    parts = [_one_of("part", part, PARTS, "--only") for part in only or ()]
    book = load_rulebook(house_rules, flags.options_from(option))
    loaded = _legal_designs(designs, book)
    _write(make_kit(loaded, book, size, parts, "colour" if colour else "grey"), output, json)


def write_supplement(
    book: "Rulebook",
    output: Path,
    examples: list[str],
    lab_results: list[Path],
    paper: str,
    colour: bool,
    json: bool,
) -> None:
    from hfv.printing.lab_result import load_lab_result
    from hfv.printing.supplement.contents import make_supplement

    _check_output(output, "--supplement")
    size = _one_of("paper", paper, PAPER_SIZES, "--paper")
    designs, results = _legal_designs(examples, book), [*map(load_lab_result, lab_results)]
    kit = make_supplement(book, designs, results, size, "colour" if colour else "grey")
    _write(kit, output, json, to_scale=False)


def _legal_designs(names: list[str], book: "Rulebook") -> "list[Design]":
    from hfv.catalogue.construction import require_legal
    from hfv.catalogue.designs import design_file, load_design

    loaded = [load_design(design_file(name, book) or name, book) for name in names]
    for name, design in zip(names, loaded, strict=True):
        require_legal(design, book, name)
    return loaded


def print_scenario(
    scenario: flags.ScenarioName,
    output: Output,
    paper: PaperName = "a4",
    colour: InColour = True,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PART",
            help="Print only map, briefings, sheets, counters, tools or reference. Repeatable.",
        ),
    ] = None,
    secrets: Annotated[
        str | None,
        typer.Option(metavar="SIDE", help="Print only this side's face-down markers."),
    ] = None,
    option: flags.Options = None,
    house_rules: flags.HouseRules = None,
    json: flags.Json = False,
) -> None:
    """Make a PDF for a real table: a set-up map, briefings, record sheets and counters."""
    from hfv.battle.scenario import load_scenario
    from hfv.printing.scenario_kit import make_scenario_kit, make_secret_page
    from hfv.printing.secret_keepers import keepers_of

    _check_output(output)
    size = _one_of("paper", paper, PAPER_SIZES, "--paper")
    parts = [_one_of("part", part, SCENARIO_PARTS, "--only") for part in only or ()]
    if parts and secrets is not None:
        raise BadInput("--secrets makes a PDF with nothing else in it; leave out --only")
    loaded = load_scenario(scenario, house_rules=house_rules, options=flags.options_from(option))
    if secrets is not None:
        _write(make_secret_page(loaded, secrets, size, "--secrets"), output, json)
        return
    kit = make_scenario_kit(loaded, size, parts, "colour" if colour else "grey")
    keepers = keepers_of(loaded)
    _write(kit, output, json, secrets=keepers)
    for keeper in () if json else map(harmless, keepers):
        print(f"{keeper} has face-down markers, which are not in it.")
        print(f'Print them to another file with --secrets "{keeper}".')


def _one_of(what: str, name: str, known: tuple[Known, ...], flag: str) -> Known:
    from hfv.catalogue.reading import look_up

    return known[known.index(look_up(what, name, known, flag))]


def _check_output(output: Path, flag: str = "-o") -> None:
    # Otherwise a slip of the hand could write over the design or the scenario itself.
    if output.suffix.lower() != ".pdf":
        raise BadInput(f"{flag} {output}: the name must end in .pdf")
    check_destination(flag, output, "a PDF")


def _write(kit: "Kit", output: Path, json: bool, to_scale: bool = True, **more: object) -> None:
    from hfv.battle.writing import write_atomically

    write_atomically(output, kit.pdf)
    print_warnings(kit.warnings)
    if json:
        print_json({"file": str(output), "pages": kit.pages, "warnings": kit.warnings} | more)
    else:
        pages = f"{kit.pages} page{'s' * (kit.pages != 1)}"
        advice = " Print at 100% (actual size)." * to_scale
        print(f"Wrote {harmless(str(output))}: {pages}.{advice}")
