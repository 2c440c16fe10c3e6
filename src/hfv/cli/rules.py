"""hfv rules."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from hfv.cli import flags
from hfv.cli.output import console, print_json

if TYPE_CHECKING:
    from hfv.catalogue.rule_index import Rule

OURS = {"ruling": "Our ruling", "house": "House rule"}


def rules(
    id: Annotated[str | None, typer.Argument(metavar="[ID]", help="Such as fall-check.")] = None,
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
    from rich import box
    from rich.table import Table

    screen = console()
    screen.print(f"{rule.title} [{rule.id}]", style="bold")
    source = OURS.get(rule.source, f"From the {rule.source}")
    screen.print(f"{source}: {rule.cite}" if rule.cite else source, style="dim")
    screen.print(f"\n{rule.text}")
    if rule.table:
        table = Table(*rule.table[0], box=box.SIMPLE_HEAD, show_edge=False)
        for row in rule.table[1:]:
            table.add_row(*row)
        screen.print()
        screen.print(table)
    for ruling in rule.rulings:
        screen.print(f"\n{OURS[ruling.source]}: {ruling.text}")
