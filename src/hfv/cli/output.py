"""Printing, for people and for programs."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from hfv.errors import gathering_warnings

if TYPE_CHECKING:
    from rich.console import Console

    from hfv.narration.log import LogEntry

_RULE_SET: ContextVar[str] = ContextVar("rule_set", default="")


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


@contextmanager
def naming_rule_set(flags: Mapping[str, Any]) -> Iterator[None]:
    """The first that is opened within it heads the output, or is a key of the JSON."""
    from hfv.catalogue.rulebook import ON_LOADING

    def tell(name: str) -> None:
        if _RULE_SET.get():
            return
        _RULE_SET.set(name)
        if not flags.get("json"):
            for_a_program = flags.get("csv") is True or flags.get("markdown")
            print(f"Rule set: {harmless(name)}", file=sys.stderr if for_a_program else None)

    listening, named = ON_LOADING.set(tell), _RULE_SET.set("")
    try:
        yield
    finally:
        ON_LOADING.reset(listening)
        _RULE_SET.reset(named)


def print_json(document: Any) -> None:
    import msgspec

    if (name := _RULE_SET.get()) and isinstance(plain := msgspec.to_builtins(document), dict):
        document = plain | {"rule_set": plain.get("rule_set", name)}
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
