"""What the things that come with hfv are called: by id, and in print.

The printed names are read lazily, since they are needed only when a name is not an id.
"""

from collections.abc import Iterator
from functools import cache
from typing import Literal

from hfv.catalogue.reading import DATA, read_toml

Folder = Literal["designs", "scenarios"]


@cache
def stock_ids(folder: Folder) -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in (DATA / folder).glob("*.toml")))


@cache
def _name_in(folder: Folder, id: str) -> str:
    return str(read_toml(DATA / folder / f"{id}.toml")["name"])


def stock_names(folder: Folder) -> Iterator[tuple[str, str]]:
    return ((_name_in(folder, id), id) for id in stock_ids(folder))


@cache
def _rule_titles() -> list[tuple[str, str]]:
    chapters = map(read_toml, sorted((DATA / "rules").glob("*.toml")))
    return [(rule["title"], rule["id"]) for chapter in chapters for rule in chapter["rules"]]


def rule_titles(prefix: str = "") -> Iterator[tuple[str, str]]:
    """Of the rules whose ids start so, each with the rest of its id."""
    for title, id in _rule_titles():
        if id.startswith(prefix):
            yield title, id.removeprefix(prefix)
