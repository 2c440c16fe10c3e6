"""What can go wrong, with messages written for the player."""

from collections.abc import Iterable
from difflib import get_close_matches


class HfvError(Exception):
    """Anything that hfv refuses. The message says why."""


class BadInput(HfvError):
    """A file, name or number that is malformed or unknown."""


class IllegalDesign(HfvError):
    """A design that is well formed but breaks the construction rules."""


class IllegalOrder(HfvError):
    """An order that the rules do not allow now. The battle is unchanged."""


def wrong_type(what: str, wanted: str, given: object) -> BadInput:
    """For a program that passes the wrong kind of thing."""
    return BadInput(f"{what}: expected {wanted}, not {type(given).__name__}")


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Word the refusal of a name, offering the nearest valid one."""
    names = list(known)
    message = f"unknown {what} {name[:60]!r}"
    if not names:
        return f"{message}; there are none"
    nearest = get_close_matches(name[:60].casefold(), names, n=1, cutoff=0)[0]
    choices = f" (one of: {', '.join(names)})" if 1 < len(names) <= 12 else ""
    return f"{message}; did you mean {nearest!r}?{choices}"
