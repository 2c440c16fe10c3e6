"""What hfv roll prints, and its conversation with a player who is rolling real dice."""

import sys
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import typer
from msgspec.structs import asdict

from hfv.catalogue.rulebook import Rulebook
from hfv.cli.flags import fresh_seed
from hfv.cli.output import event_json, harmless, print_events, print_json
from hfv.dice.sources import SeededDice
from hfv.errors import BadInput
from hfv.narration.log import words
from hfv.referee.flags import read_dice
from hfv.referee.rolling import NextDie, Resolution, resolve


def roll(
    check: str,
    values: Mapping[str, Any],
    book: Rulebook,
    dice: str | None,
    seed: int | None,
    ask: bool,
    json: bool,
) -> None:
    if ask and (seed is not None or json):
        raise BadInput(
            f"--ask is for real dice at a terminal; leave out --{'json' if json else 'seed'}"
        )
    if ask:
        resolution = _ask(partial(resolve, check, values, book), read_dice(dice or ""))
    else:
        try:
            resolution = resolve(check, values, book, dice, seed)
        except NextDie as need:
            if not json:
                print_events(need.events)
            raise BadInput(
                f"--dice: {need} [{need.rule}]. {need.prompt}. Add it to the list, or use --ask."
            ) from None
        if json:
            document = {key: each for key, each in asdict(resolution).items() if each is not None}
            print_json(document | {"events": [event_json(each) for each in resolution.events]})
            return
        print_events(resolution.events)
    typer.secho(f"\n{_verdict(resolution)}", bold=True)
    if resolution.dice:
        seeded = "" if resolution.seed is None else f" (seed {resolution.seed})"
        print(f"Dice: {_listed(resolution.dice)}{seeded}")


def _listed(faces: Sequence[int]) -> str:
    return ",".join(map(str, faces))


def _verdict(resolution: Resolution) -> str:
    named = resolution.check == "critical"  # perhaps by a rule set
    outcome = resolution.verdict if named else words(resolution.outcome).capitalize()
    lost = resolution.points_lost
    if lost is None:
        slowed = any(event.kind == "change" for event in resolution.events)
        return f"{outcome}, now at {resolution.speed} mph." if slowed else f"{outcome}."
    if resolution.outcome == "misses":
        fell = any(event.rule == "fall" for event in resolution.events)
        return f"{outcome}, and the attacker falls." if fell else f"{outcome}."
    befell = {
        f"loses {lost} point{'' if lost == 1 else 's'}": True,
        "takes a critical": resolution.critical,
        "falls": resolution.falls,
        "is destroyed": resolution.destroyed,
    }
    listed = ", ".join(text for text, holds in befell.items() if holds)
    return f"{outcome}. The target {listed} and ends at {resolution.speed} mph."


def _ask(resolve_with: "partial[Resolution]", faces: list[int]) -> Resolution:
    """Run the check again with each new face, telling only what is new."""
    told, explained = 0, False
    while True:
        try:
            resolution = resolve_with(faces)
        except NextDie as need:
            print_events(need.events[told:])
            told = len(need.events)
            if not explained:
                print("Type each die: 1 to 6, r to have it rolled, or u to take the last back.")
                explained = True
            face = _next_face(need, faces)
            if face:
                faces.append(face)
            else:
                print(f"  Took back the {faces.pop()}.")
                told = sys.maxsize
        else:
            print_events(resolution.events[told:])
            return resolution


def _next_face(need: NextDie, faces: Sequence[int]) -> int:
    """Or 0 to take one back."""
    rule = typer.style(f"[{need.rule}]", dim=True)
    typer.echo(f"\n{harmless(f'{need.unit}: {need.prompt}')}  {rule}")
    while True:
        try:
            typed = input(f"Die {len(faces) + 1}: ").strip().casefold()
        except (EOFError, KeyboardInterrupt):
            print()
            resume = f"; carry on with --ask --dice {_listed(faces)}" if faces else ""
            raise BadInput(f"stopped while {need}{resume}") from None
        if typed in ("1", "2", "3", "4", "5", "6"):
            return int(typed)
        if typed == "r":
            return SeededDice(fresh_seed()).d6(need.reason)
        if typed == "u" and faces:
            return 0
        hint = "There is no die to take back." if typed == "u" else "A die shows 1 to 6."
        print(f"  {hint} Ctrl-C stops.")
