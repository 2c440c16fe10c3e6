"""The one place where hand-written TOML becomes typed data, or a message that says why not."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Hashable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect as types

from hfv.catalogue.complaints import about_toml, about_value
from hfv.errors import BadInput, Place, Where, unknown, within, wrong_type

T = TypeVar("T")

DATA = Path(__file__).parent / "data"
MAX_FILE_BYTES = 1_000_000
MAX_NESTING = 20


def slug(name: str) -> str:
    """A name as we spell it, however it was typed: 'Chain Gun' is 'chain-gun'."""
    return re.sub(
        "[\\s_.\u2010-\u2015-]+", "-", unicodedata.normalize("NFKC", name).strip().casefold()
    )


def look_up(what: str, name: str, known: Iterable[str], where: Where = "") -> str:
    """The known name that was meant, or BadInput with the nearest."""
    if not isinstance(name, str):
        raise wrong_type(where or what, "a name", name)
    by_slug = {slug(each): each for each in known}
    if slug(name) not in by_slug:
        raise BadInput.at(where, unknown(what, name, by_slug.values()))
    return by_slug[slug(name)]


def as_path(what: str, name: object) -> Path:
    if not isinstance(name, str | os.PathLike):
        raise wrong_type(what, "the name of a file", name)
    if name == "":
        raise BadInput(f"{what}: the name of the file is empty")
    return Path(name)


def read_bytes(path: Path, limit: int) -> bytes:
    """At most one byte past the limit, so that a huge file is refused quickly."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "no file can have that name"
        raise BadInput(f"{path}: cannot read it: {cause}") from None


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_bytes(path, MAX_FILE_BYTES), str(path))


def parse_toml(content: bytes, source: str) -> dict[str, Any]:
    if len(content) > MAX_FILE_BYTES:
        raise BadInput(f"{source}: the file is over the limit of 1 MB")
    try:
        text = content.decode("utf-8-sig")
        # tomllib takes quadratic time over a long dotted key, so refuse one before it starts.
        if re.search(rf"(?m)^[^=#\n.]*+(?:\.[^=#\n.,]*+){{{MAX_NESTING}}}[^=\n]*+[=\]]", text):
            raise RecursionError
        return tomllib.loads(text)
    except UnicodeDecodeError:
        raise BadInput(
            f"{source}: the file is not plain text that hfv can read; save it as UTF-8"
        ) from None
    except RecursionError:
        raise BadInput(f"{source}: nested too deeply; the limit is {MAX_NESTING} levels") from None
    except ValueError as error:
        cause = about_toml(str(error)) + _culprit(text, str(error))
        raise BadInput(f"{source}: not valid TOML: {cause}") from None


def _culprit(text: str, complaint: str) -> str:
    """The line at fault, and the character too if it is one that is hard to see."""
    place = re.search(r"line (\d+), column (\d+)", complaint)
    if not place:
        return ""
    line, column = text.split("\n")[int(place[1]) - 1].removesuffix("\r"), int(place[2]) - 1
    letter = line[column : column + 1]
    if letter == "\r":
        return "; its lines end with CR alone, so save it with LF or CRLF line endings"
    hint = ""
    if not letter.isascii():
        hint = f"; retype the {unicodedata.name(letter, 'odd character').lower()} there"
    elif letter.isalpha() and complaint.startswith("Invalid value"):
        hint = '; text needs "quotes" round it'
    return f", in: {_printable(line)[:80]}{hint}"


def check_kind(data: dict[str, Any], wanted: str, source: str) -> None:
    """Refuse one kind of file given for another, whose keys would only look like misspellings."""
    keys = {slug(key): value for key, value in data.items()}
    signs = {
        "a scenario": "sides" in keys,
        "a design": isinstance(keys.get("chassis"), str),
        "house rules": "numbers" in keys
        or any(isinstance(keys.get(key), dict) for key in ("chassis", "tables", "criticals")),
    }
    for kind, seen in signs.items():
        if seen and not signs[wanted]:
            raise BadInput.at(source, f"this file looks like {kind}, and here it must be {wanted}")


def check_format(data: dict[str, Any], newest: int, source: str) -> None:
    """Refuse a newer format first, since its keys would only look like mistakes."""
    for key, version in data.items():
        if slug(key) == "format" and type(version) is int and version > newest:
            raise BadInput.at(
                within(source, "format"),
                f"the file is in format {version}, and this hfv reads up to "
                f"format {newest}; upgrade hfv to open it",
            )


def convert(data: Any, kind: type[T], source: Where, *keys: str | int) -> T:
    """Check plain data against a type, forgiving case and spaces in keys and fixed choices."""
    place = within(source, *keys)
    tidy = _tidy(data, _describe(cast(Hashable, kind)), place)
    try:
        return msgspec.convert(tidy, kind, strict=False)
    except msgspec.ValidationError as error:
        cause, _, inner = str(error).partition(" - at `$")
        # msgspec gives the place only in its message. It counts from 0, and players from 1.
        steps = re.findall(r"\[(\d+)]|\.?((?:[^.\[`]|\[\.\.\.])+)", inner)
        place = within(place, *(int(index) + 1 if index else key for index, key in steps))
        raise BadInput.at(place, about_value(cause)) from None


@cache
def _describe(kind: Hashable) -> types.Type:
    return types.type_info(kind)


def _tidy(value: Any, kind: types.Type, place: Place) -> Any:
    if isinstance(kind, types.Metadata):
        return _tidy(value, kind.type, place)
    if isinstance(kind, types.UnionType):
        for member in kind.types:
            value = _tidy(value, member, place)
        return value
    if isinstance(value, dict) and isinstance(kind, types.StructType | types.DictType):
        return _tidy_table(value, kind, place)
    if isinstance(value, list) and isinstance(kind, types.CollectionType):
        if kind.max_length is not None and len(value) > kind.max_length:
            raise BadInput.at(place, f"{len(value):,} entries; the limit is {kind.max_length:,}")
        return [
            _tidy(each, kind.item_type, within(place, number))
            for number, each in enumerate(value, 1)
        ]
    if isinstance(value, str) and isinstance(kind, types.LiteralType):
        choices = [choice for choice in kind.values if isinstance(choice, str)]
        return look_up("value", value, choices, place) if choices else value
    if isinstance(value, str) and isinstance(kind, types.StrType):
        return _printable(value)
    return value


def _tidy_table(
    table: dict[str, Any], kind: types.StructType | types.DictType, place: Place
) -> dict[str, Any]:
    tidy: dict[str, Any] = {}
    for typed, value in table.items():
        if isinstance(kind, types.StructType):
            fields = {field.encode_name: field.type for field in kind.fields}
            key = typed if typed in fields else look_up("key", typed, fields, place)
            inner = fields[key]
        else:
            key, inner = slug(_printable(typed)), kind.value_type
        if key in tidy:
            raise BadInput.at(place, f"the key {key!r} is given twice")
        tidy[key] = _tidy(value, inner, within(place, key))
    return tidy


def _printable(text: str) -> str:
    """One line with no control characters, so that a name cannot steer a terminal."""
    spaced = (" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    return unicodedata.normalize("NFC", " ".join("".join(spaced).split()))
