"""Printing, for people and for programs."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from hfv.errors import gathering_warnings

if TYPE_CHECKING:
    from rich.console import Console

    from hfv.narration.log import LogEntry


def harmless(text: str) -> str:
    """Without control characters, which could steer a terminal."""
    return re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"hfv: warning: {harmless(warning)}", file=sys.stderr)


@contextmanager
def printing_warnings() -> Iterator[None]:
    """Of the files read within it. Even after a refusal, whose cause they may be."""
    with gathering_warnings() as warnings:
        try:
            yield
        finally:
            print_warnings(warnings)


def print_json(document: Any) -> None:
    import msgspec

    sys.stdout.flush()
    sys.stdout.buffer.write(msgspec.json.encode(document) + b"\n")


def console() -> "Console":
    """With markup off, so that a name in brackets stays a name."""
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False)


def event_json(event: "LogEntry") -> dict[str, Any]:
    keys = "turn", "phase", "unit", "rule", "dice", "text"
    return {key: getattr(event, key) for key in keys}


def print_events(events: "Iterable[LogEntry]") -> None:
    """A line each, under a heading for each phase, with the rule in brackets."""
    import typer

    when: tuple[int | None, int | None] = (None, None)
    for event in events:
        if (event.turn, event.phase) != when:
            when = event.turn, event.phase
            phase = f"phase {event.phase}" if event.phase else "before phase 1"
            heading = "Deployment" if event.turn == 0 else f"Turn {event.turn}, {phase}"
            typer.secho(f"\n{heading}", bold=True)
        who = f"{harmless(event.unit)}: " if event.unit else ""
        rule = typer.style(f"[{harmless(event.rule)}]", dim=True)
        typer.echo(f"  {who}{harmless(event.text)}  {rule}")
