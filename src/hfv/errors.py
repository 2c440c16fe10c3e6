"""What can go wrong, with messages written for the player."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Self

CLOSE = 0.7  # how alike two names must be, from 0 to 1, for one to be offered for the other
FEW_NAMES, MANY_NAMES = 12, 40
MOST_WARNINGS = 20


@dataclass(frozen=True)
class Place:
    """Where a fault is: a file or a flag, and the keys within it. Numbers count from 1."""

    source: str
    keys: tuple[str | int, ...] = ()
    on_form: str = ""  # what a form calls the source, if it is a flag
    in_file: bool = True  # if not, the player has never seen the keys

    @property
    def path(self) -> str:
        """Such as sides[1].units[2].at."""
        steps = (f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.keys)
        return "".join(steps).removeprefix(".")

    @property
    def words(self) -> str:
        """Such as "side 1, unit 2, speed"."""
        steps: list[str] = []
        for key in self.keys:
            if isinstance(key, str):
                steps.append(key.removesuffix("[...]").replace("_", " ").replace("-", " "))
            else:
                steps[-1:] = [f"{steps[-1].removesuffix('s') if steps else 'entry'} {key}"]
        return ", ".join(steps)

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.source, self.path if self.in_file else self.words)))


Where = str | Place  # text is a source, with no keys


def within(where: Where, *keys: str | int) -> Place:
    place = where if isinstance(where, Place) else Place(where)
    return replace(place, keys=place.keys + keys)


def flag_place(name: str) -> Place:
    return Place(f"--{name}", on_form=name.replace("-", " "))


class HfvError(Exception):
    """Anything that hfv refuses. The message says why."""

    def __init__(self, *args: object) -> None:
        super().__init__(*args)
        # The message in parts. Only `at` can tell them apart.
        self.place = Place("")
        self.problem = self.cause = Exception.__str__(self)  # with and without the rule's id
        self.rule = ""
        self.cause_on_form = ""  # if the cause itself names a flag

    @classmethod
    def at(cls, where: Where, cause: str, rule: str = "", more: str = "") -> Self:
        """`more` follows the rule's id."""
        place, problem = within(where), cause + f" [{rule}]" * bool(rule) + more
        error = cls(f"{place}: {problem}" if str(place) else problem)
        error.place, error.problem, error.cause, error.rule = place, problem, cause + more, rule
        return error

    def for_form(self) -> str:
        """The message for one who filled in a field, if it names a command's flag."""
        if not self.place.on_form:
            return ""
        place = Place(self.place.on_form, self.place.keys, in_file=False)
        return f"{place}: {self.cause_on_form or self.cause}"


class BadInput(HfvError):
    """A file, name or number that is malformed or unknown."""


class IllegalDesign(HfvError):
    """A design that is well formed but breaks the construction rules."""


class IllegalOrder(HfvError):
    """An order that the rules do not allow now. The battle is unchanged."""


def wrong_type(what: Where, wanted: str, given: object) -> BadInput:
    """For a program that passes the wrong kind of thing."""
    return BadInput.at(what, f"expected {wanted}, not {type(given).__name__}")


_WARNINGS: ContextVar[list[str] | None] = ContextVar("warnings", default=None)


def warn(where: Where, cause: str) -> None:
    """Of something in a file that opens, but may not mean what its writer meant."""
    warnings, text = _WARNINGS.get(), str(BadInput.at(where, cause))
    if warnings is not None and text not in warnings and len(warnings) < MOST_WARNINGS:
        warnings.append(text)


@contextmanager
def gathering_warnings() -> Iterator[list[str]]:
    """The warnings of all the files that are read within it. Outside one, they are dropped."""
    warnings: list[str] = []
    token = _WARNINGS.set(warnings)
    try:
        yield warnings
    finally:
        _WARNINGS.reset(token)


def nearest(name: str, spellings: Mapping[str, str]) -> str:
    """What the most similar spelling stands for, or nothing if none is close."""
    typed = name[:60].casefold()

    def likeness(spelling: str) -> float:
        spelling = spelling.casefold()
        ratio = SequenceMatcher(None, typed, spelling).ratio()
        shortened = len(typed) > 2 and typed in spelling
        # Among a few short words, such as 'ruff' for 'rough', the first letter says much.
        same_start = len(spellings) <= FEW_NAMES and typed[:1] == spelling[:1]
        return ratio + 0.3 * (shortened or same_start)

    best = max(spellings, key=likeness, default="")
    return spellings[best] if best and likeness(best) >= CLOSE else ""


def unknown(
    what: str, name: str, known: Iterable[str], printed: Iterable[tuple[str, str]] = ()
) -> str:
    """Word the refusal of a name. `printed` pairs other spellings with the known names."""
    names = list(known)
    message = f"unknown {what} {name[:60]!r}"
    if not names:
        return f"{message}; there are none"
    close = nearest(name, dict(printed) | {each: each for each in names})
    if not close:
        return message + f" (one of: {', '.join(names)})" * (len(names) <= MANY_NAMES)
    choices = f" (one of: {', '.join(names)})" if 1 < len(names) <= FEW_NAMES else ""
    return f"{message}; did you mean {close!r}?{choices}"
