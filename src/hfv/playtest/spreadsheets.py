"""What a CSV needs, to open rightly in Excel and still suit a program."""

import csv
from collections.abc import Iterable, Sequence
from typing import TextIO


class CsvWriter:
    """Excel reads UTF-8 only after a byte-order mark, so there is one if any name needs it.

    A program that does not expect the mark takes it for part of the first column's name. For
    its sake, that column is then repeated at the end.
    """

    def __init__(
        self, file: TextIO, header: Sequence[str], names: Iterable[str], line_end: str = "\r\n"
    ) -> None:
        self.marked = not all(name.isascii() for name in (*header, *names))
        self._writer = csv.writer(file, lineterminator=line_end)
        file.write("\ufeff" * self.marked)
        self.write(header)

    def write(self, row: Sequence[object]) -> None:
        self._writer.writerow([*row, row[0]] if self.marked else row)


def as_text(cell: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell


def seed_as_text(seed: int) -> str:
    """Excel shows a long number as 1.51189E+13. It leaves 15_118_913_779_473 alone."""
    return f"{seed:_}"
