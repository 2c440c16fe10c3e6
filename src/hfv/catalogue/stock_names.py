"""What the things that come with hfv are called: by id, and in print.

The printed names are read lazily, since they are needed only when a name is not an id.
"""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal

from hfv.catalogue.reading import DATA, as_path, file_meant, look_up, matches, read_toml
from hfv.errors import BadInput

Folder = Literal["designs", "scenarios", "rule-sets"]


@cache
def stock_ids(folder: Folder) -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in (DATA / folder).glob("*.toml")))


@cache
def _name_in(folder: Folder, id: str) -> str:
    return str(read_toml(DATA / folder / f"{id}.toml")["name"])


def stock_names(folder: Folder) -> Iterator[tuple[str, str]]:
    return ((_name_in(folder, id), id) for id in stock_ids(folder))


def stock_rule_set_path(id: str) -> Path:
    return DATA / "rule-sets" / f"{id}.toml"


def rule_set_file(name: str | Path) -> Path:
    """The file that is meant, or the stock rule set's. For callers on the user's own machine."""
    path, known = as_path("house rules", name), stock_ids("rule-sets")
    # Before there were stock rule sets this could only be a file, so a file still comes first.
    if os.path.isfile(path):  # noqa: PTH113 (Path's faults on a name that is too long)
        return path
    if os.path.isdir(path) and not matches(str(name), known):  # noqa: PTH112
        return path
    if file := file_meant(str(name), Path(), known, stock_names("rule-sets")):
        return file
    try:
        return stock_rule_set_path(
            look_up("rule set", str(name), known, "", stock_names("rule-sets"))
        )
    except BadInput as error:
        raise BadInput(f"{name}: cannot read it: there is no such file, and {error}") from None


@cache
def _rule_titles() -> list[tuple[str, str]]:
    chapters = map(read_toml, sorted((DATA / "rules").glob("*.toml")))
    return [(rule["title"], rule["id"]) for chapter in chapters for rule in chapter["rules"]]


def rule_titles(prefix: str = "") -> Iterator[tuple[str, str]]:
    """Of the rules whose ids start so, each with the rest of its id."""
    for title, id in _rule_titles():
        if id.startswith(prefix):
            yield title, id.removeprefix(prefix)
