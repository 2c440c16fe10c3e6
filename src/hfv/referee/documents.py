"""Checks, rolls and odds as plain data for JSON. A chance is a string in lowest terms."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import asdict

from hfv.catalogue.rulebook import Rulebook
from hfv.odds.harm import HarmOdds
from hfv.referee.chances import Row
from hfv.referee.checks import Check, OneRoll, all_outcomes


def check_document(check: Check, book: Rulebook) -> dict[str, Any]:
    """Enough to draw a form for it. A cascade has no `outcomes`."""
    return {
        "name": check.name,
        "summary": check.summary,
        "rule": check.rule,
        "outcomes": list(all_outcomes(check, book)) if isinstance(check, OneRoll) else None,
        "flags": [asdict(flag) | {"choices": flag.choices_in(book)} for flag in check.flags],
    }


def _fraction_as_text(chance: Fraction) -> str:
    return str(chance)


def odds_document(odds: Struct) -> dict[str, Any]:
    """For the odds of a check, a cascade or an order."""
    document: dict[str, Any] = to_builtins(odds, enc_hook=_fraction_as_text, str_keys=True)
    if isinstance(odds, HarmOdds):
        document["mean_damage"] = str(odds.mean_damage)
    return document


def rows_document(rows: Sequence[Row]) -> dict[str, Any]:
    """The one answer itself if no flag had a range."""
    if not rows[0].flags:
        return odds_document(rows[0].odds)
    return {
        "exact": all(row.odds.exact for row in rows),
        "rows": [{"flags": row.flags, **odds_document(row.odds)} for row in rows],
    }
