"""Checking a file that a command is to write, so that a slip of the hand loses nothing."""

import os
import re
from pathlib import Path
from typing import Literal

from hfv.errors import BadInput

Kind = Literal[
    "a saved battle",
    "a PDF",
    "a playtest's report",
    "a playtest's CSV",
    "a generated scenario",
    "a lab result",
]
GENERATED = "# Made by hfv generate"

# How each kind of file begins. Its name would prove nothing.
_OPENINGS: dict[Kind, str] = {
    "a saved battle": r'\s*\{[^{]*"kind"\s*:\s*"hfv-battle"',
    "a PDF": "%PDF-",
    "a playtest's report": r"(?is)\s*<!doctype html>.*<title>[^<]*playtest",
    "a playtest's CSV": r"battle[,;]seed[,;]variant[,;]",
    "a generated scenario": GENERATED,
    "a lab result": r'\s*\{[^{]*"kind"\s*:\s*"hfv-lab-result"',
}


def check_replaceable(flag: str, path: Path | None, kind: Kind) -> None:
    """A file that is there already must be empty, or of the same kind."""
    from hfv.catalogue.reading import read_bytes

    if path and os.path.isfile(path):  # noqa: PTH113 (it forgives a name that is too long)
        opening = read_bytes(path, 2000).decode("utf-8-sig", "replace")
        if opening.strip() and not re.match(_OPENINGS[kind], opening):
            raise BadInput(
                f"{flag} {path}: that file exists and is not {kind}, so it is left as it is; "
                "pick another name"
            )


def check_destination(flag: str, path: Path | None, kind: Kind) -> None:
    """Also that it can be written, for a command that would otherwise find out too late."""
    from hfv.battle.writing import why_unwritable

    check_replaceable(flag, path, kind)
    if path and (why := why_unwritable(path)):
        raise BadInput(f"{flag} {path}: cannot write it: {why}")
