"""The command line that repeats a playtest."""

import shlex
from collections.abc import Iterable, Mapping

from hfv.playtest.worth import Worth


def command_line(
    scenario: str,
    battles: int,
    seed: int,
    bots: Mapping[str, str],
    options: Mapping[str, str],
    vary: Iterable[str],
    house_rules: str | None = None,
    worth: Worth | None = None,
) -> str:
    words = ["hfv", "playtest", scenario, "-n", str(battles), "--seed", str(seed)]
    if house_rules:
        words += ["--house-rules", house_rules]
    for flag, pairs in ("--bot", bots), ("--option", options):
        for name, value in pairs.items():
            words += [flag, f"{name}={value}"]
    if worth:
        words += ["--worth", worth.machine, "--against", worth.against]
    for text in vary:
        words += ["--vary", text]
    return shlex.join(words)
