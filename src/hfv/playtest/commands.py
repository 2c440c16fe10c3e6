"""The command line that repeats a playtest."""

import re
import shlex
import sys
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
    steering: bool = False,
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
    if steering:
        words.append("--steering")
    return quoted(words)


def quoted(words: Iterable[str]) -> str:
    """For the shell of this computer."""
    return " ".join(map(_for_windows if sys.platform == "win32" else shlex.quote, words))


def _for_windows(word: str) -> str:
    """Command Prompt and PowerShell both take double quotes, but only PowerShell takes single."""
    if re.fullmatch(r"[A-Za-z0-9][\w./=-]*|--?[a-z-]+|-[0-9]+", word):
        return word
    if not re.search('[$`"\u201c-\u201e]', word):
        return f'"{word}"'
    # PowerShell would act on those within double quotes. It takes curly quotes for straight ones.
    return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"
