"""hfv design."""

from typing import Annotated

import typer

from hfv.cli import flags
from hfv.cli.output import print_json

app = typer.Typer(help="Check and list designs.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def check(
    design: Annotated[
        str, typer.Argument(metavar="DESIGN", help="A stock design, a chassis, or a .toml file.")
    ],
    option: flags.Options = None,
    house_rules: flags.HouseRules = None,
    json: flags.Json = False,
) -> None:
    """Price a design, and name every rule that it breaks."""
    from msgspec.structs import asdict

    from hfv.catalogue.bill import itemised
    from hfv.catalogue.construction import check_design, require_legal
    from hfv.catalogue.design_text import design_lines
    from hfv.catalogue.designs import design_file, load_design
    from hfv.catalogue.rulebook import load_rulebook

    book = load_rulebook(house_rules, flags.options_from(option))
    loaded = load_design(design_file(design, book) or design, book)
    verdict = check_design(loaded, book)
    if json:
        print_json(asdict(verdict) | {"items": itemised(loaded, book)})
    else:
        print("\n".join(design_lines(loaded, verdict, book)), flush=True)
    require_legal(loaded, book, design)
    if not json:
        print("The design is legal.")


@app.command("list")
def list_designs(house_rules: flags.HouseRules = None, json: flags.Json = False) -> None:
    """List the stock designs."""
    from hfv.catalogue.construction import check_design
    from hfv.catalogue.designs import load_design, stock_design_names
    from hfv.catalogue.rulebook import load_rulebook

    book = load_rulebook(house_rules)
    designs = {name: load_design(name, book) for name in stock_design_names()}
    rows = [
        {
            "name": name,
            "chassis": design.chassis,
            "cost": check_design(design, book).cost,
            "description": design.description,
        }
        for chassis in book.chassis
        for name, design in designs.items()
        if design.chassis == chassis
    ]
    if json:
        print_json({"designs": rows})
        return
    for row in rows:
        kind = book.chassis[str(row["chassis"])].name
        print(f"{row['name']:<19} {kind:<13} ${row['cost']:>7,}  {row['description']}")
