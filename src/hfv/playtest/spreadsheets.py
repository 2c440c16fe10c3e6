"""What a CSV needs, to open rightly in Excel and still suit a program."""

from collections.abc import Iterable


def as_text(cell: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell


def byte_order_mark(names: Iterable[str]) -> str:
    """Excel needs it to read UTF-8. It trips some programs, so plain ASCII goes without."""
    return "" if all(name.isascii() for name in names) else "\ufeff"


def seed_as_text(seed: int) -> str:
    """Excel shows a long number as 1.51189E+13. It leaves 15_118_913_779_473 alone."""
    return f"{seed:_}"
