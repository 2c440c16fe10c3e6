"""The checks for Python programs. A flag is a keyword: `target_speed=30` for --target-speed."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from hfv.catalogue.rulebook import load_rulebook
from hfv.referee.chances import Odds, Row, odds_rows, one_odds
from hfv.referee.checks import find_check
from hfv.referee.flags import with_files
from hfv.referee.rolling import Resolution, resolve


def roll_check(
    check: str,
    /,
    *,
    dice: str | Sequence[int] | None = None,
    seed: int | None = None,
    options: Mapping[str, str] | None = None,
    house_rules: str | Path | None = None,
    **flags: Any,
) -> Resolution:
    """Resolve a check with real dice, a seed, or neither. Too few dice raise DieNeeded."""
    book = load_rulebook(house_rules, options)
    values = with_files(find_check(check).flags, flags, book)
    return resolve(check, values, book, dice, seed)


def check_odds(
    check: str,
    /,
    *,
    options: Mapping[str, str] | None = None,
    house_rules: str | Path | None = None,
    **flags: Any,
) -> Odds:
    """A check's odds, as fractions. They are an estimate only if `exact` is false."""
    book = load_rulebook(house_rules, options)
    values = with_files(find_check(check).flags, flags, book)
    return one_odds(check, values, book)


def odds_table(
    check: str,
    /,
    *,
    options: Mapping[str, str] | None = None,
    house_rules: str | Path | None = None,
    **flags: Any,
) -> list[Row]:
    """The odds for every combination of the flags that are given a range or a list."""
    book = load_rulebook(house_rules, options)
    values = with_files(find_check(check).flags, flags, book)
    return list(odds_rows(check, values, book))
