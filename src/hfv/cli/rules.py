"""hfv rules."""

from textwrap import fill
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hfv.cli import flags
from hfv.cli.output import console, print_json
from hfv.errors import BadInput

if TYPE_CHECKING:
    from rich.console import Console

    from hfv.catalogue.die_text import Rows
    from hfv.catalogue.rule_index import Rule

OURS = {"ruling": "Our ruling", "house": "House rule"}


def rules(
    id: Annotated[str | None, typer.Argument(metavar="ID", help="Such as fall-check.")] = None,
    markdown: Annotated[
        bool, typer.Option("--markdown", help="Print the whole manual as Markdown.")
    ] = False,
    option: flags.Options = None,
    house_rules: flags.HouseRules = None,
    json: flags.Json = False,
) -> None:
    """Look up a rule, or list them all."""
    from hfv.catalogue.rule_index import chapters, find_rule, rule_index
    from hfv.catalogue.rulebook import load_rulebook
    from hfv.narration.manual import rules_markdown

    if markdown and (id or json):
        raise BadInput(f"--markdown prints the whole manual; leave out {id or '--json'}")
    book = load_rulebook(house_rules, flags.options_from(option))
    found = [find_rule(id, book)] if id else list(rule_index(book).values())
    if json:
        print_json({"rules": [_as_json(rule) for rule in found]})
    elif markdown:
        print(rules_markdown(book), end="")
    elif id:
        _explain(found[0])
    else:
        for chapter in chapters(book):
            typer.secho(chapter.title, bold=True)
            for rule in chapter.rules:
                ours = sorted({OURS[ruling.source].lower() for ruling in rule.rulings})
                source = rule.source + (f"; with {' and '.join(ours)}" if ours else "")
                print(f"  {rule.id:<24}{rule.title} ({source})")
        print("\nRead one with: hfv rules fall-check")


def _as_json(rule: "Rule") -> dict[str, Any]:
    return {
        "id": rule.id,
        "title": rule.title,
        "source": rule.source,
        "cite": rule.cite,
        "text": rule.text,
        "table": rule.table,
        "rulings": [f"{OURS[ruling.source]}: {ruling.text}" for ruling in rule.rulings],
    }


def _explain(rule: "Rule") -> None:
    screen = console()
    screen.print(f"{rule.title} [{rule.id}]", style="bold")
    source = OURS.get(rule.source, f"From the {rule.source}")
    screen.print(f"{source}: {rule.cite}" if rule.cite else source, style="dim")
    screen.print(f"\n{rule.text}")
    if rule.table:
        screen.print()
        _print_table(screen, rule.table)
    for ruling in rule.rulings:
        screen.print(f"\n{OURS[ruling.source]}: {ruling.text}")


def _print_table(screen: "Console", rows: "Rows") -> None:
    """As a list, if the terminal is so narrow that a column would cut a word short."""
    from rich import box
    from rich.table import Column, Table

    header, *body = rows
    least = [max(map(len, " ".join(cells).split())) for cells in zip(*rows, strict=True)]
    if sum(least) + 3 * len(least) > screen.width:
        for first, *rest in body:
            cells = (f"{name}: {cell}" for name, cell in zip(header[1:], rest, strict=True) if cell)
            screen.print(first, style="bold")
            screen.print(
                fill("; ".join(cells), screen.width, initial_indent="  ", subsequent_indent="  ")
            )
        return
    # Rich would narrow every column alike, so share out the spare room here.
    widths, wanted = least, [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    for _ in range(screen.width - sum(least) - 3 * len(least)):
        if short := [at for at, width in enumerate(widths) if width < wanted[at]]:
            widths[min(short, key=widths.__getitem__)] += 1
    columns = (Column(name, width=each) for name, each in zip(header, widths, strict=True))
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False)
    for row in body:
        table.add_row(*row)
    screen.print(table)
