"""hfv rules."""

from itertools import groupby
from textwrap import fill
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hfv.cli import flags, sheets
from hfv.cli.output import console, print_json
from hfv.errors import BadInput

if TYPE_CHECKING:
    from collections.abc import Iterable

    from rich.console import Console

    from hfv.catalogue.die_text import Rows
    from hfv.catalogue.rule_index import Rule
    from hfv.catalogue.rulebook import Rulebook

OURS = {"ruling": "Our ruling", "house": "House rule"}
CHANGED = "  * changed"


def rules(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORDS]", help="An id such as fall-check, or words to search for."),
    ] = None,
    search: Annotated[
        bool, typer.Option("--search", help="Search, even if the words are a rule's id.")
    ] = False,
    markdown: Annotated[
        bool, typer.Option("--markdown", help="Print the whole manual as Markdown.")
    ] = False,
    numbers: Annotated[
        bool, typer.Option("--numbers", help="List the numbers that a rule set can change.")
    ] = False,
    supplement: sheets.Supplement = None,
    example: sheets.Examples = None,
    lab_result: sheets.LabResults = None,
    paper: sheets.PaperName = "a4",
    colour: sheets.InColour = True,
    option: flags.Options = None,
    house_rules: flags.HouseRules = None,
    json: flags.Json = False,
) -> None:
    """Look up a rule, search the rules, or list them all."""
    from hfv.catalogue.house_changes import changes_in
    from hfv.catalogue.reading import slug
    from hfv.catalogue.rule_index import chapters, find_rule, rule_index
    from hfv.catalogue.rule_search import search_rules
    from hfv.catalogue.rulebook import load_rulebook
    from hfv.narration.manual import rules_markdown

    asked = " ".join(words or ())
    if markdown and (asked or json):
        raise BadInput(f"--markdown prints the whole manual; leave out {asked or '--json'}")
    if search and not asked:
        raise BadInput("--search needs words to look for, as in hfv rules --search falling")
    if numbers and (asked or markdown):
        raise BadInput(f"--numbers lists them all; leave out {asked or '--markdown'}")
    if supplement and (asked or markdown or numbers):
        other = asked or ("--markdown" if markdown else "--numbers")
        raise BadInput(f"--supplement prints what a rule set changes; leave out {other}")
    if (example or lab_result) and not supplement:
        raise BadInput("--example and --lab-result go into a supplement; add --supplement FILE.pdf")
    book = load_rulebook(house_rules, flags.options_from(option))
    if supplement:
        attached = example or [], lab_result or []
        return sheets.write_supplement(book, supplement, *attached, paper, colour, json)
    if numbers:
        return _list_numbers(book, json)
    if search:
        found = search_rules(asked, book).rules
    else:
        try:
            found = [find_rule(asked, book)] if asked else list(rule_index(book).values())
        except BadInput:
            # A program that asks for an id must be told that there is none.
            found, search = [] if json else search_rules(asked, book).rules, True
            if not found:
                raise
    if json:
        changes = {"changes": changes_in(book)} if house_rules else {}
        print_json({"rules": [_as_json(rule) for rule in found]} | changes)
    elif markdown:
        print(rules_markdown(book), end="")
    elif not found:
        print("No rule has all of those words.")
    elif asked and not search:
        _explain(found[0], book)
        # A title, such as Falling, is also something that one might search for.
        is_title = found[0].id != slug(asked) == slug(found[0].title)
        hits = search_rules(asked, book).rules if is_title else []
        if others := [rule for rule in hits if rule.id != found[0].id]:
            print("\nOther rules with those words:")
            _list(others)
    elif search:
        _list(found)
        print(f"\nRead one with: hfv rules {found[0].id}")
    else:
        if house_rules:
            _list_changes(book)
        for chapter in chapters(book):
            typer.secho(chapter.title, bold=True)
            _list(chapter.rules)
        print("\nRead one with: hfv rules fall-check. Search with: hfv rules aiming")
    return None


def _list(rules: "Iterable[Rule]") -> None:
    from hfv.narration.manual import SOURCE_LABELS

    for rule in rules:
        ours = sorted({OURS[ruling.source].lower() for ruling in rule.rulings})
        source = SOURCE_LABELS[rule.source].lower()
        source += f"; with {' and '.join(ours)}" if ours else ""
        print(f"  {rule.id:<24}{rule.title} ({source}){CHANGED * bool(rule.changes)}")


def _list_changes(book: "Rulebook") -> None:
    from hfv.catalogue.house_changes import changes_in

    screen = console()
    for line in filter(None, (book.author and f"By {book.author}", book.description)):
        screen.print(line)
    screen.print("\nWhat it changes", style="bold")
    for line in [change.line for change in changes_in(book)] or ["Nothing"]:
        screen.print(fill(line, screen.width, initial_indent="  ", subsequent_indent="    "))
    screen.print()


def _list_numbers(book: "Rulebook", json: bool) -> None:
    from hfv.catalogue.numbers import known_numbers

    # The one that is a list is changed as a table.
    numbers = [each for each in known_numbers().values() if isinstance(each.stock, int)]
    if json:
        keys = "key", "label", "group", "unit", "source", "stock", "least", "most"
        rows = [
            {key: getattr(each, key) for key in keys} | {"value": each.value_in(book.numbers)}
            for each in numbers
        ]
        print_json({"numbers": rows})
        return
    for group, members in groupby(numbers, lambda each: each.group):
        typer.secho(group, bold=True)
        for each in members:
            value = each.value_in(book.numbers)
            changed = f"{CHANGED}, from {each.stock}" * (value != each.stock)
            print(f"  {each.key} = {value}{changed}")
            bounds = f"{each.least:,} to {each.most:,}"
            print(f"      {each.label}: {each.said(value)} ({each.source}; {bounds})")


def _as_json(rule: "Rule") -> dict[str, Any]:
    return {
        "id": rule.id,
        "title": rule.title,
        "source": rule.source,
        "cite": rule.cite,
        "text": rule.text,
        "table": rule.table,
        "rulings": [f"{OURS[ruling.source]}: {ruling.text}" for ruling in rule.rulings],
        "changed": bool(rule.changes),
    }


def _explain(rule: "Rule", book: "Rulebook") -> None:
    from hfv.catalogue.rule_index import REFERENCE, in_words
    from hfv.narration.manual import SOURCE_LABELS

    screen = console()
    screen.print(f"{rule.title} [{rule.id}]", style="bold")
    source = OURS.get(rule.source, f"From the {SOURCE_LABELS[rule.source].lower()}")
    screen.print(f"{source}: {rule.cite}" if rule.cite else source, style="dim")
    screen.print(f"\n{in_words(rule.text, book)}")
    if rule.table:
        screen.print()
        rows = tuple(tuple(in_words(cell, book) for cell in row) for row in rule.table)
        _print_table(screen, rows)
    for ruling in rule.rulings:
        screen.print(f"\n{OURS[ruling.source]}: {in_words(ruling.text, book)}")
    cells = (cell for row in rule.table for cell in row)
    whole = " ".join([rule.text, *cells, *(ruling.text for ruling in rule.rulings)])
    if others := dict.fromkeys(REFERENCE.findall(whole)):
        screen.print(f"\nSee also: {', '.join(others)}", style="dim")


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
