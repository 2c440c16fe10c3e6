"""hfv design sheet."""

from pathlib import Path
from typing import Annotated

import typer

from hfv.cli import flags
from hfv.cli.destinations import check_destination
from hfv.cli.output import harmless, print_json, print_warnings
from hfv.errors import BadInput


def register(app: typer.Typer) -> None:
    app.command()(sheet)


def sheet(
    designs: Annotated[
        list[str],
        typer.Argument(
            metavar="DESIGN...", help="A stock design, a chassis or a .toml file, for each unit."
        ),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE.pdf", help="The file to write.")
    ],
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The size of paper.")] = "a4",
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
    from hfv.battle.writing import write_atomically
    from hfv.catalogue.construction import require_legal
    from hfv.catalogue.designs import design_file, load_design
    from hfv.catalogue.reading import look_up
    from hfv.catalogue.rulebook import load_rulebook
    from hfv.printing.kit import make_kit
    from hfv.printing.print_options import PAPER_SIZES, PARTS

    # Otherwise a slip of the hand could write over the design itself.
    if output.suffix.lower() != ".pdf":
        raise BadInput(f"-o {output}: the name must end in .pdf")
    check_destination("-o", output, "a PDF")
    paper = look_up("paper", paper, PAPER_SIZES, "--paper")
    parts = [look_up("part", part, PARTS, "--only") for part in only or ()]
    book = load_rulebook(house_rules, flags.options_from(option))
    loaded = [load_design(design_file(name, book) or name, book) for name in designs]
    for name, design in zip(designs, loaded, strict=True):
        require_legal(design, book, name)
    kit = make_kit(loaded, book, paper, parts)
    write_atomically(output, kit.pdf)
    print_warnings(kit.warnings)
    if json:
        print_json({"file": str(output), "pages": kit.pages, "warnings": kit.warnings})
    else:
        pages = f"{kit.pages} page{'s' * (kit.pages != 1)}"
        print(f"Wrote {harmless(str(output))}: {pages}. Print at 100% (actual size).")
