"""The things that a check asks for, and reading them as a person or a program gives them."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Final, Literal

from msgspec import Struct

from hfv.catalogue.construction import require_legal
from hfv.catalogue.designs import (
    Design,
    design_file,
    load_design,
    spelt_out,
    stock_design,
    stock_design_names,
)
from hfv.catalogue.house_criticals import critical_names
from hfv.catalogue.reading import look_up, matches, names_in, slug
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput, flag_place
from hfv.model.systems import System
from hfv.rules.damage.old_damage import old_criticals

MOST_VALUES: Final = 1000  # of one flag
MOST_DICE: Final = 1000
STANDARD_ROUNDS: Final = "standard"

_NUMBER = r"\s*([-+]?[0-9]{1,9})\s*"
_RANGE = re.compile(rf"{_NUMBER}(?:\.\.{_NUMBER}(?::{_NUMBER})?)?")
_SWITCH = {"true": True, "yes": True, "on": True, "1": True}
_SWITCH |= {"false": False, "no": False, "off": False, "0": False}

# Each flag's value by its name, checked and with defaults filled in.
Given = Mapping[str, Any]


class Flag(Struct, frozen=True):
    """A `choice` takes one of its choices. The kind `choices` takes any number of them."""

    name: str
    kind: Literal["number", "switch", "choice", "choices", "weapon", "design"]
    help: str
    default: int | str | tuple[()] | None = None
    required: bool = False
    least: int = 0
    most: int = 0
    choices: tuple[str, ...] = ()  # for a list that a rule set can add to, the stock ones
    bears_on: tuple[str, ...] = ()  # of --system: the rolls, figures and penalties that count

    def choices_in(self, book: Rulebook) -> tuple[str, ...]:
        if self.kind == "weapon":
            return tuple(name for name, weapon in book.weapons.items() if not weapon.lays)
        if self.kind == "design":
            return tuple(dict.fromkeys((*book.chassis, *stock_design_names())))
        match self.name:
            case "target-critical":
                return old_criticals(book)
            case "aim":
                return book.profiles["hfv"].locations()
            case "location":
                columns = (place.column for place in book.profiles["hfv"].places.values())
                return tuple(dict.fromkeys((*self.choices, *columns)))
            case "ammunition":
                return (STANDARD_ROUNDS, *book.rounds)
            case "system":
                return tuple(id for id, each in book.systems.items() if self._is_moved_by(each))
        return self.choices

    def _is_moved_by(self, system: System) -> bool:
        named = (each.modify or each.change or each.waive for each in system.effects)
        return any(each in self.bears_on for each in named)

    def refuse(self, cause: str) -> BadInput:
        return BadInput.at(flag_place(self.name), cause)


class Spread(Struct, frozen=True):
    """The values of a flag that was given a range or a list, with a label for each."""

    values: list[Any]
    labels: list[int | str]


def read_flags(
    flags: Sequence[Flag], values: Mapping[str, Any], book: Rulebook, check: str
) -> dict[str, Any]:
    """Every flag's value, or its Spread. Text never names a file: only a Path does."""
    by_name = {flag.name: flag for flag in flags}
    typed: dict[str, Any] = {}
    for key, value in values.items():
        name = key if key in by_name else look_up("flag", key.lstrip("-"), by_name, check)
        if name in typed:
            raise by_name[name].refuse("it is given twice")
        if value is not None and not (isinstance(value, str) and not value.strip()):
            typed[name] = value
    given = {name: _read(by_name[name], value, book) for name, value in typed.items()}
    for flag in flags:
        if flag.name not in given:
            if flag.required:
                raise flag.refuse(f"{check} needs it. {flag.help}")
            given[flag.name] = flag.default
    if slug(str(typed.get("ammunition"))) == "all":
        given["ammunition"] = _rounds_taken(given["weapon"], book)
    return given


def _rounds_taken(weapon: str | Spread, book: Rulebook) -> Spread:
    """By this weapon, or by all of these."""
    weapons = weapon.values if isinstance(weapon, Spread) else [weapon]
    ids: list[int | str] = [STANDARD_ROUNDS]
    ids += [id for id, each in book.rounds.items() if each.weapons.keys() >= {*weapons}]
    return Spread(ids, ids)


def with_files(flags: Sequence[Flag], values: Mapping[str, Any], book: Rulebook) -> dict[str, Any]:
    """Let a design's name be a file, for callers on the user's own machine."""
    designs = {flag.name for flag in flags if flag.kind == "design"}

    def opened(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [opened(each) for each in value]
        if not isinstance(value, str):
            return value
        path = design_file(value, book)  # whose name may hold a comma
        if "," in value and not (path and os.path.isfile(path)):  # noqa: PTH113
            return opened(_items(value))
        return path or value

    return {key: opened(each) if slug(key) in designs else each for key, each in values.items()}


def read_dice(dice: str | Sequence[int]) -> list[int]:
    """Faces from text such as "4,6" or "4 6". Whoever rolls them checks each."""
    listed = isinstance(dice, Sequence) and not isinstance(dice, str)
    faces: Sequence[Any] = dice if listed else re.findall(r"[^\s,;]+", str(dice))
    if len(faces) > MOST_DICE:
        raise BadInput.at(flag_place("dice"), f"{len(faces):,} dice; the limit is {MOST_DICE:,}")
    for face in faces:
        if str(face) not in ("1", "2", "3", "4", "5", "6"):
            raise BadInput.at(
                flag_place("dice"), f"a die shows 1 to 6, not {str(face)[:20]}; write them as 4,6"
            )
    return [int(face) for face in faces]


def _items(value: Any) -> list[Any]:
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return list(value) if isinstance(value, list | tuple) else [value]


def _read(flag: Flag, value: Any, book: Rulebook) -> Any:
    if flag.kind == "switch":
        return _SWITCH[look_up("value", str(value), _SWITCH, flag_place(flag.name))]
    if flag.kind in ("choice", "weapon") and isinstance(value, str) and slug(value) == "all":
        value = flag.choices_in(book)
    items = _items(value)
    if flag.kind == "choices":  # the flag may be repeated, with a list each time
        items = [str(part) for item in items for part in _items(item)]
    _check_count(flag, len(items))
    if flag.kind == "choices":
        return tuple(_choice(flag, item, book) for item in items)
    if not items:
        raise flag.refuse("it needs a value")

    values: list[Any] = []
    for item in items:
        if flag.kind == "number":
            values += _numbers(flag, item)
            _check_count(flag, len(values))
        else:
            values.append((_design if flag.kind == "design" else _choice)(flag, item, book))
    listed = isinstance(value, list | tuple | range) or len(items) > 1
    if not listed and not (flag.kind == "number" and ".." in str(value)):
        return values[0]
    if flag.kind == "design":
        names = (each.name if isinstance(each, Design) else str(each) for each in items)
        return Spread(values, list(names))
    values = list(dict.fromkeys(values))
    return Spread(values, values)


def _check_count(flag: Flag, count: int) -> None:
    if count > MOST_VALUES:
        raise flag.refuse(f"{count:,} values; the limit is {MOST_VALUES:,}")


def _numbers(flag: Flag, item: Any) -> range:
    if isinstance(item, range):
        numbers, ends = item, [item[0], item[-1]] if item else []
    elif type(item) is int:
        numbers, ends = range(item, item + 1), [item]
    elif match := _RANGE.fullmatch(str(item)):
        first, last, step = int(match[1]), int(match[2] or match[1]), int(match[3] or 1)
        if step < 1:
            raise flag.refuse(f"the step in {item} must be 1 or more")
        if last < first:
            raise flag.refuse(f"{item} runs backwards; put the smaller number first")
        numbers, ends = range(first, last + 1, step), [first, last]
    else:
        raise flag.refuse(
            f"{str(item)[:30]!r} is not a whole number, or a range such as 0..45:5 (from..to:step)"
        )
    if not ends:
        raise flag.refuse("the range is empty")
    if min(ends) < flag.least or max(ends) > flag.most:
        raise flag.refuse(f"must be from {flag.least} to {flag.most}")
    return numbers


def _choice(flag: Flag, item: Any, book: Rulebook) -> str:
    name, known, where = str(item), flag.choices_in(book), flag_place(flag.name)
    if flag.kind != "weapon":
        return look_up("value", name, known, where, _printed_names(flag, book))
    for id in matches(name, book.weapons, names_in(book.weapons)):
        if book.weapons[id].lays:
            raise flag.refuse(f"{id} is a passive, which is laid and not fired; name a gun")
    return look_up("weapon", name, known, where, names_in(book.weapons))


def _printed_names(flag: Flag, book: Rulebook) -> Iterable[tuple[str, str]]:
    match flag.name:
        case "target-critical":
            return critical_names(book.criticals)
        case "ammunition":
            return names_in(book.rounds)
        case "system":
            return names_in(book.systems)
        case "location":  # left-leg for leg
            return [(id, place.column) for id, place in book.profiles["hfv"].places.items()]
    return ()


def _design(flag: Flag, item: Any, book: Rulebook) -> Design:
    """One given as an object is taken as it is, so that a half-built design has odds too."""
    where = flag_place(flag.name)
    if isinstance(item, Design):
        return spelt_out(item, book, where)
    if not isinstance(item, Path):
        return stock_design(str(item), book, where)
    design = load_design(item, book, where)
    require_legal(design, book, str(item))
    return design
