"""The CSV: a row a battle."""

import csv
from collections.abc import Iterable
from typing import TextIO

from hfv.playtest.batches import Row
from hfv.playtest.variants import Variant

FIGURES = ("turns", "activations", "falls", "turns_down", "criticals")


def _as_text(cell: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell


class RowWriter:
    """Writes rows as they come, so that none has to be kept."""

    def __init__(self, file: TextIO, variants: list[Variant]) -> None:
        self._writer = csv.writer(file)
        self._labels = [_as_text(variant.label) for variant in variants]
        lost = [f"lost_{side}" for side in variants[0].sides]
        self._blanks = [""] * (2 + len(FIGURES) + len(lost))
        self._writer.writerow(
            ["battle", "seed", "variant", "winner", "ended_by", *FIGURES, *lost, "error"]
        )

    def write(self, battles: Iterable[list[Row]]) -> None:
        for rows in battles:
            for label, row in zip(self._labels, rows, strict=True):
                figures = (getattr(row, name) for name in FIGURES)
                result = [_as_text(row.winner or ""), row.ended_by, *figures, *row.lost]
                cells = self._blanks if row.error else result
                self._writer.writerow([row.battle, row.seed, label, *cells, _as_text(row.error)])
