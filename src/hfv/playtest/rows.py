"""The CSV: a row a battle."""

from collections.abc import Iterable
from typing import TextIO

from hfv.playtest.batches import Row
from hfv.playtest.spreadsheets import CsvWriter, as_text, seed_as_text
from hfv.playtest.variants import Variant

FIGURES = ("turns", "activations", "falls", "turns_down", "criticals")
BY_SIDE = ("escaped", "withdrew", "aims_met")


class RowWriter:
    """Writes rows as they come, so that none has to be kept."""

    def __init__(self, file: TextIO, variants: list[Variant]) -> None:
        self._labels = [as_text(variant.label) for variant in variants]
        lost = [f"lost_{side}" for side in variants[0].sides]
        self._blanks = [""] * (2 + len(FIGURES) + len(lost))
        result = ["winner", "ended_by", *FIGURES, *lost]
        # These come last, so that the columns of the first release keep their places.
        more = ["allies", "hfv_orders", "hfv_shots"]
        more += [f"{figure}_{side}" for figure in BY_SIDE for side in variants[0].sides]
        self._more_blanks = [""] * len(more)
        header = ["battle", "seed", "variant", *result, "error", "seed_text", *more]
        self._writer = CsvWriter(file, header, self._labels)

    def _error(self, row: Row) -> str:
        """It comes too late to decide the mark, so without one it is kept to ASCII."""
        plain = row.error.encode("ascii", "backslashreplace").decode()
        return as_text(row.error if self._writer.marked else plain)

    def write(self, battles: Iterable[list[Row]]) -> None:
        for rows in battles:
            for label, row in zip(self._labels, rows, strict=True):
                figures = (getattr(row, name) for name in FIGURES)
                result = [as_text(row.winner or ""), row.ended_by, *figures, *row.lost]
                cells = self._blanks if row.error else result
                notes = self._error(row), seed_as_text(row.seed)
                more = self._more_blanks if row.error else _more(row)
                self._writer.write([row.battle, row.seed, label, *cells, *notes, *more])


def _more(row: Row) -> list[object]:
    by_side = (count for figure in BY_SIDE for count in getattr(row, figure))
    return [as_text("; ".join(row.allies)), row.hfv_orders, row.hfv_shots, *by_side]
