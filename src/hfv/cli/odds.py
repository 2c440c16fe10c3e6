"""What hfv odds prints: one answer with its bars, a table, a grid, or CSV."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, Final

import typer

from hfv.catalogue.reading import look_up
from hfv.catalogue.rulebook import Rulebook
from hfv.cli.output import harmless, print_json
from hfv.errors import BadInput
from hfv.odds.harm import HarmOdds
from hfv.playtest.spreadsheets import CsvWriter, as_text
from hfv.referee.chances import Odds, Row, odds_rows
from hfv.referee.documents import rows_document

MEAN: Final = "mean-damage"
BAR: Final = 30  # characters
LONGEST_FRACTION: Final = 27


def odds(
    check: str,
    values: Mapping[str, Any],
    book: Rulebook,
    show: str | None,
    as_csv: bool,
    json: bool,
) -> None:
    if json and (as_csv or show):
        raise BadInput(f"--json gives everything; leave out --{'csv' if as_csv else 'show'}")
    answers = odds_rows(check, values, book)
    first = next(answers)
    columns = list(_figures(first.odds))
    if show:
        columns = [look_up("column", show, columns, "--show")]
    rows = [first, *(_counting(answers) if isinstance(first.odds, HarmOdds) else answers)]
    if json:
        print_json(rows_document(rows))
    elif as_csv:
        _print_csv(rows, columns)
    else:
        if not first.flags:
            _print_one(first.odds, columns)
        elif len(first.flags) == 2:
            for column in _worth_a_grid(rows, columns):
                _print_grid(rows, column)
        else:
            _print_table(rows, columns)
        _own_up(rows)


def _counting(rows: Iterable[Row]) -> Iterator[Row]:
    """A table of cascades can take a while, so a terminal is shown that it is getting on."""
    watched = sys.stderr.isatty()
    for done, row in enumerate(rows, 2):
        if watched:
            typer.echo(f"{done} rows worked out\r", nl=False, err=True)
        yield row
    if watched:
        typer.echo(" " * BAR + "\r", nl=False, err=True)


def _figures(odds: Odds) -> dict[str, Fraction]:
    if not isinstance(odds, HarmOdds):
        return odds.outcomes
    chances = {name: getattr(odds, name) for name in ("hit", "critical", "falls", "destroyed")}
    return chances | {MEAN: odds.mean_damage}


def percent(chance: Fraction) -> str:
    """Never rounds a chance to impossible or to certain."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    text = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)


def _figure(column: str, value: Fraction, exact: bool) -> str:
    text = f"{float(value):.2f}" if column == MEAN else percent(value)
    return text if exact else f"~{text}"


def _fraction(chance: Fraction, exact: bool) -> str:
    text = str(chance)
    return "" if not exact else text if len(text) <= LONGEST_FRACTION else "*"


def _print_lines(lines: Sequence[Sequence[str]], align: str, heading: bool = False) -> None:
    """`align` has < or > for each column; its last stands for the rest."""
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    sides = align.ljust(len(widths), align[-1])
    for number, line in enumerate(lines):
        cells = (f"{each:{s}{w}}" for each, s, w in zip(line, sides, widths, strict=True))
        typer.secho(harmless("  ".join(cells).rstrip()), bold=(heading and not number) or None)


def _print_bars(chances: Mapping[str, Fraction], full: Fraction, exact: bool, align: str) -> bool:
    """Returns whether a fraction was too long to show."""
    lines = [
        (name, _figure(name, each, exact), "#" * round(BAR * each / full), _fraction(each, exact))
        for name, each in chances.items()
    ]
    if lines:
        _print_lines(lines, f"{align}><<")
    return any(line[-1] == "*" for line in lines)


def _print_one(odds: Odds, columns: Sequence[str]) -> None:
    figures = _figures(odds)
    chances = {name: figures[name] for name in columns if name != MEAN}
    shortened = _print_bars(chances, Fraction(1), odds.exact, "<")
    if isinstance(odds, HarmOdds) and MEAN in columns:
        mean = _figure(MEAN, odds.mean_damage, odds.exact)
        typer.secho(f"\nPoints that the target loses, {mean} on average", bold=True)
        damage = {str(points): each for points, each in odds.damage.items()}
        shortened |= _print_bars(damage, max(damage.values()), odds.exact, ">")
    if shortened:
        print("\n* An exact fraction too long for this table; --json gives it.")


def _cell(row: Row, column: str) -> str:
    value, exact = _figures(row.odds)[column], row.odds.exact
    return _figure(column, value, exact)


def _print_table(rows: Sequence[Row], columns: Sequence[str]) -> None:
    def with_fraction(row: Row, column: str) -> str:
        value = _figures(row.odds)[column]
        plain = isinstance(row.odds, HarmOdds) or value in (0, 1)
        return _cell(row, column) if plain else f"{value} = {percent(value):>5}"

    lines = [
        [*map(str, row.flags.values()), *(with_fraction(row, column) for column in columns)]
        for row in rows
    ]
    align = "".join(">" if isinstance(each, int) else "<" for each in rows[0].flags.values())
    _print_lines([[*rows[0].flags, *columns], *lines], f"{align}>", heading=True)


def _worth_a_grid(rows: Sequence[Row], columns: Sequence[str]) -> Sequence[str]:
    if len(columns) <= 2 or MEAN in columns:
        return columns[-1:]
    return [each for each in columns if any(_figures(row.odds)[each] for row in rows)]


def _print_grid(rows: Sequence[Row], column: str) -> None:
    down, across = rows[0].flags
    lines: dict[int | str, dict[int | str, str]] = {}
    for row in rows:
        lines.setdefault(row.flags[down], {})[row.flags[across]] = _cell(row, column)
    heading = [down, *map(str, lines[rows[0].flags[down]])]
    print(f"{column}, by {down} (down) and {across} (across)")
    body = [[str(label), *cells.values()] for label, cells in lines.items()]
    _print_lines([heading, *body], "<>", heading=True)
    print()


def _own_up(rows: Sequence[Row]) -> None:
    estimates = [row.odds for row in rows if isinstance(row.odds, HarmOdds) and not row.odds.exact]
    if estimates:
        print(
            f"\n~ An estimate from {estimates[0].samples:,} rolls: exact odds were past the work "
            f"limit.\n  Each chance is good to ±{estimates[0].margin:.1%}, 19 times in 20."
        )


def _print_csv(rows: Sequence[Row], columns: Sequence[str]) -> None:
    """Decimals, because a spreadsheet takes 1/6 for a date."""
    names = []
    if not sys.stdout.isatty():  # Windows would use a code page, which lacks most letters
        sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
        names = [str(each) for row in rows for each in row.flags.values()]
    writer = CsvWriter(sys.stdout, [*rows[0].flags, *columns, "exact", "margin"], names, "\n")
    for row in rows:
        figures = _figures(row.odds)
        writer.write(
            [
                *(
                    each if isinstance(each, int) else harmless(as_text(each))
                    for each in row.flags.values()
                ),
                *(f"{float(figures[column]):.10g}" for column in columns),
                str(row.odds.exact).lower(),
                row.odds.margin if isinstance(row.odds, HarmOdds) else 0,
            ]
        )
