"""The odds of a check, for one set of flags or a table of them."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any, Final

from msgspec import Struct

from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput, flag_place
from hfv.odds.harm import HarmOdds, harm_odds
from hfv.odds.plain import exact_odds
from hfv.odds.question import FULL, Limit
from hfv.referee.checks import Cascade, OneRoll, find_check, outcomes_of
from hfv.referee.flags import Given, Spread, read_flags

# A table may take the work of this many single questions, shared among its rows.
TABLE_SHARES: Final = 10
LEAST_STEPS: Final = 1_000_000  # for a row: enough for any shot at a stock design
LEAST_SAMPLES: Final = 1080


class OutcomeOdds(Struct, frozen=True):
    """Every outcome of a check, those that cannot happen included."""

    outcomes: dict[str, Fraction]
    exact: bool = True


Odds = OutcomeOdds | HarmOdds


class Row(Struct, frozen=True):
    flags: dict[str, int | str]  # those that were given a range or a list
    odds: Odds


def odds_rows(
    name: str, values: Mapping[str, Any], book: Rulebook, limit: Limit = FULL
) -> Iterator[Row]:
    """A row for each combination, the first flag given changing slowest. No range, one row."""
    check = find_check(name)
    given = read_flags(check.flags, values, book, check.name)
    spreads = {flag: value for flag, value in given.items() if isinstance(value, Spread)}
    count = prod(len(spread.values) for spread in spreads.values())
    most = check.most_rows
    if count > most:
        flags = ", ".join(f"--{flag}" for flag in spreads)
        raise BadInput(f"{flags}: {count:,} rows; the limit is {most:,}, so take bigger steps")
    labels = product(*(spread.labels for spread in spreads.values()))
    cells = [
        given | dict(zip(spreads, chosen, strict=True))
        for chosen in product(*(spread.values for spread in spreads.values()))
    ]
    if isinstance(check, OneRoll):
        answers: Iterator[Odds] = (_outcome_odds(check, cell, book) for cell in cells)
    else:
        answers = _cascade_odds(check, cells, book, _share(limit, count))
    for label, odds in zip(labels, answers, strict=True):
        yield Row(dict(zip(spreads, label, strict=True)), odds)


def _share(limit: Limit, rows: int) -> Limit:
    parts = max(1.0, rows / TABLE_SHARES)
    seconds = limit.seconds and (limit.seconds[0] / parts, limit.seconds[1] / parts)
    steps = max(int(limit.steps / parts), min(limit.steps, LEAST_STEPS))
    samples = max(int(limit.samples / parts), min(limit.samples, LEAST_SAMPLES))
    return Limit(steps, samples, seconds)


def _outcome_odds(check: OneRoll, given: Given, book: Rulebook) -> OutcomeOdds:
    chances = exact_odds(book, lambda ump: check.run(ump, given)[0])
    return OutcomeOdds(
        {each: chances.get(each, Fraction()) for each in outcomes_of(check, given, book)}
    )


def _cascade_odds(
    check: Cascade, cells: list[dict[str, Any]], book: Rulebook, limit: Limit
) -> Iterator[HarmOdds]:
    # All are staged first, so that a bad row is refused before any work is done.
    for scene in [check.stage(cell, book) for cell in cells]:
        yield harm_odds(book, scene, limit)


def one_odds(name: str, values: Mapping[str, Any], book: Rulebook, limit: Limit = FULL) -> Odds:
    row = next(odds_rows(name, values, book, limit))
    for flag in row.flags:
        raise BadInput.at(
            flag_place(flag), "a range or a list makes a table; ask odds_table for it"
        )
    return row.odds
