"""Which faces or totals of a table give each outcome, as a player would write them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Final

from hfv.model.tables import Table

Rows = tuple[tuple[str, ...], ...]  # the first is the header

FACES: Final = range(1, 7)
_PARITY: Final[dict[tuple[int, ...], str]] = {(1, 3, 5): "odd", (2, 4, 6): "even"}


def words(id: str) -> str:
    return id.replace("-", " ")


def capital(text: str) -> str:
    """Unlike str.capitalize, this leaves an RPG an RPG."""
    return text[:1].upper() + text[1:]


def uncapital(name: str) -> str:
    """For the middle of a sentence, where an EMP burst is still an EMP burst."""
    return name if name[1:2].isupper() else name[:1].lower() + name[1:]


def title_of(id: str) -> str:
    """For a thing that has only an id."""
    return capital(re.sub(r"\bhfv\b", "HFV", words(id)))


def listed(things: Sequence[str], conjunction: str = "and") -> str:
    """Such as "a, b and c"."""
    return f" {conjunction} ".join(filter(None, [", ".join(things[:-1]), *things[-1:]]))


def spans(faces: Iterable[int]) -> str:
    """1, 2, 3 and 6 are "1-3, 6"."""
    runs = groupby(enumerate(faces), key=lambda pair: pair[1] - pair[0])
    each_run = ([face for _, face in run] for _, run in runs)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in each_run)


def spans_or_parity(faces: list[int]) -> str:
    return _PARITY.get(tuple(faces)) or spans(faces)


def faces_by_outcome(table: Table) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for face in table.naturals():
        found.setdefault(table.outcome(face, face), []).append(face)
    return found


def listed_faces(table: Table, name: Callable[[str], str] = words) -> str:
    """Such as "1-2 roof, 3 left, 4 right, 5-6 front"."""
    outcomes = faces_by_outcome(table).items()
    said = spans_or_parity if table.dice == 1 else spans
    parts = [f"{said(faces)} {name(outcome)}" for outcome, faces in outcomes]
    return ("; " if any("," in part for part in parts) else ", ").join(parts)


def roll_giving(table: Table, outcome: str) -> str:
    """For a die with nothing added: "a 6", or "an odd roll"."""
    faces = faces_by_outcome(table).get(outcome)
    if not faces:
        return "no roll"
    if table.dice == 1 and tuple(faces) in _PARITY:
        return f"an {_PARITY[tuple(faces)]} roll"
    return f"{'an' if faces[0] in (8, 11) else 'a'} {spans(faces)}"


def totals(table: Table) -> Iterator[tuple[str, str]]:
    """For a die with modifiers: each row's totals, such as "3 or less", and its outcome."""
    tops = [top for top, _ in table.rows]
    for row, (top, outcome) in enumerate(table.rows):
        if row == 0:
            yield f"{top} or less" if tops[1:] else "any total", outcome
        elif row == len(tops) - 1:
            yield f"{tops[row - 1] + 1} or more", outcome
        else:
            yield spans(range(tops[row - 1] + 1, top + 1)), outcome


def totals_giving(table: Table, outcome: str) -> str:
    return " or ".join(span for span, each in totals(table) if each == outcome)


def runs_of_faces(
    row_for: Callable[[int], tuple[str, ...]], rolls: range = FACES
) -> list[tuple[str, ...]]:
    """A row for each face, headed by it. Neighbours that say the same share a row."""
    return [(spans(faces), *row) for row, faces in groupby(rolls, key=row_for)]
