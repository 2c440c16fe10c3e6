"""The one place where hand-written TOML becomes typed data, or a message that says why not."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast

import msgspec
from msgspec import inspect as types

from hfv.catalogue.complaints import about_value, how_to_write
from hfv.catalogue.toml_advice import YES_OR_NO, why_not_toml
from hfv.errors import BadInput, Place, Where, unknown, warn, within, wrong_type

T = TypeVar("T")

DATA = Path(__file__).parent / "data"
MAX_FILE_BYTES = 1_000_000
MAX_NESTING = 20
PRINTED_KEYS = (("high explosive", "he"), ("maximum speed", "max-speed"), ("second aims", "aims"))

_RULE_SET_TABLES = ("chassis", "tables", "criticals", "locations", "systems", "rounds")
# Where a dot parts the thousands, 225.000 is not 225.
_DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")

Printed = Iterable[tuple[str, str]]  # names as we print them, each with its id


class _Named(Protocol):
    @property
    def name(self) -> str: ...


def slug(name: str) -> str:
    """A name as we spell it, however it was typed: 'Chain Gun' is 'chain-gun'."""
    return re.sub(
        "[\\s_.\u2010-\u2015-]+", "-", unicodedata.normalize("NFKC", name).strip().casefold()
    )


def names_in(entries: Mapping[str, _Named]) -> Iterator[tuple[str, str]]:
    return ((entry.name, id) for id, entry in entries.items())


def matches(name: str, known: Iterable[str], printed: Printed = ()) -> list[str]:
    """All that it may mean. An exact spelling comes before a loose one, and an id before a name."""
    ids = dict.fromkeys(known)
    if name in ids:
        return [name]
    typed = slug(name)
    return [id for id in ids if slug(id) == typed][-1:] or [
        *dict.fromkeys(id for said, id in printed if id in ids and slug(said) == typed)
    ]


def look_up(
    what: str, name: str, known: Iterable[str], where: Where = "", printed: Printed = ()
) -> str:
    """The known name that was meant, or BadInput with the nearest."""
    if not isinstance(name, str):
        raise wrong_type(where or what, "a name", name)
    ids = dict.fromkeys(known)
    if found := matches(name, ids):
        return found[0]
    printed = [(said, id) for said, id in printed if id in ids]
    if len(found := matches(name, ids, printed)) > 1:
        raise BadInput.at(where, f"{name[:60]!r} could be {' or '.join(found)}; write one of those")
    if not found:
        raise BadInput.at(where, unknown(what, name, ids, printed))
    return found[0]


def spelt_keys(
    table: Mapping[str, Any], what: str, known: Iterable[str], where: Where, printed: Printed
) -> dict[str, Any]:
    """The table with each key as it is known."""
    spelt: dict[str, Any] = {}
    for typed, value in table.items():
        if (key := look_up(what, str(typed), known, where, printed)) in spelt:
            raise BadInput.at(where, f"the key {key!r} is given twice")
        spelt[key] = value
    return spelt


def is_file_name(name: str | Path) -> bool:
    return isinstance(name, Path) or name.strip().lower().endswith(".toml")


def file_meant(
    name: str | Path, folder: Path, known: Iterable[str], printed: Printed = ()
) -> Path | None:
    """For callers on the user's own machine. No stray file can hide a known name."""
    if is_file_name(name):
        return folder / name
    if matches(str(name), known, printed):
        return None
    # Windows hides the ending. isfile, unlike Path's, forgives a name that is too long.
    files = filter(os.path.isfile, (folder / name, folder / f"{name}.toml"))
    # With an ending or a folder, it can only be a file, and is refused as a missing one.
    like_a_file = re.search(r"(?i)\.(txt|rtf|json|tml)$|[/\\]", str(name))
    return next(files, folder / name if like_a_file else None)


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
            # In pieces, since `read` would set aside room for the whole limit.
            pieces, left = [], limit + 1
            while piece := file.read(min(left, MAX_FILE_BYTES)):
                pieces.append(piece)
                left -= len(piece)
            return b"".join(pieces)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "no file can have that name"
        if os.path.isdir(path):  # noqa: PTH112 (Windows would say "Permission denied")
            cause = "it is a folder"
        elif isinstance(error, FileNotFoundError) and Path(f"{path}.txt").is_file():
            cause += f"; there is a {path.name}.txt, so your editor may have added .txt"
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
        return tomllib.loads(text, parse_float=_float)
    except UnicodeDecodeError:
        raise BadInput(
            f"{source}: the file is not plain text that hfv can read; save it as UTF-8"
        ) from None
    except RecursionError:
        raise BadInput(f"{source}: nested too deeply; the limit is {MAX_NESTING} levels") from None
    except ValueError as error:
        raise BadInput(f"{source}: {_printable(why_not_toml(text, str(error)))}") from None


def _float(text: str) -> float | str:
    """One that may be in thousands stays as it was typed, until its key says what it can be."""
    return text if _DOTTED_THOUSANDS.fullmatch(text) else float(text)


def check_kind(data: dict[str, Any], wanted: str, source: str) -> None:
    """Refuse one kind of file given for another, whose keys would only look like misspellings."""
    if not data and wanted != "house rules":
        raise BadInput.at(source, "the file is empty, so it is missing the key 'name'")
    if not data:
        warn(source, "the file is empty, so it changes nothing")
    keys = {slug(key): value for key, value in data.items()}
    signs = {
        "a scenario": "sides" in keys,
        "a design": isinstance(keys.get("chassis"), str),
        "house rules": "numbers" in keys
        or any(isinstance(keys.get(key), dict) for key in _RULE_SET_TABLES),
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
        path = [int(index) + 1 if index else key for index, key in steps]
        place = within(place, *_with_keys(path, tidy, kind))
        raise BadInput.at(place, about_value(cause) + how_to_write(place.keys)) from None


def _with_keys(path: list[str | int], data: Any, kind: type) -> Iterator[str | int]:
    """msgspec puts [...] for a key of the user's own. It is the one that fails by itself."""
    inner = data
    for step in path:
        if isinstance(step, int):
            inner = inner[step - 1]
            yield step
            continue
        if key := step.replace("[...]", ""):
            inner = inner.get(key) if isinstance(inner, dict) else None
            yield key
        for _ in range(step.count("[...]") * isinstance(inner, dict)):
            key = _key_at_fault(inner, data, kind)
            inner = inner[key]
            yield key


def _key_at_fault(table: dict[str, Any], data: Any, kind: type) -> str:
    """Of a table within the data, which is left with that key alone."""
    complaint, key = _complaint(data, kind), ""
    for key, value in list(table.items()):
        table.clear()
        table[key] = value
        if _complaint(data, kind) == complaint:
            break
    return key


def _complaint(data: Any, kind: type) -> str:
    try:
        msgspec.convert(data, kind, strict=False)
    except msgspec.ValidationError as error:
        return str(error)
    return ""


@cache
def _describe(kind: Hashable) -> types.Type:
    return types.type_info(kind)


def _tidy(value: Any, kind: types.Type, place: Place) -> Any:
    if isinstance(kind, types.Metadata):
        return _tidy(value, kind.type, place)
    if isinstance(kind, types.UnionType):
        # Several lists of choices are one list.
        lists = [each for each in kind.types if isinstance(each, types.LiteralType)]
        merged = types.LiteralType(tuple(word for each in lists for word in each.values))
        for member in (merged, *(each for each in kind.types if each not in lists)):
            value = _tidy(value, member, place)
        return value
    if isinstance(kind, types.StructType) and kind.tag_field:
        return value  # only programs write these
    if isinstance(value, str):
        value = _written_out(value, kind)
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
    if isinstance(value, str) and isinstance(kind, types.IntType | types.FloatType):
        _check_thousands(value, kind, place)
    if isinstance(value, str) and isinstance(kind, types.BoolType):
        return YES_OR_NO.get(slug(value), value)
    if isinstance(value, str) and isinstance(kind, types.StrType):
        return _printable(value)
    return value


def _written_out(word: str, kind: types.Type) -> Any:
    """A word may stand for a list of one, or for a table that needs nothing but that choice."""
    if isinstance(kind, types.StructType):
        needed = [field for field in kind.fields if field.required]
        if len(needed) == 1 and isinstance(needed[0].type, types.LiteralType):
            return {needed[0].encode_name: word}
    if isinstance(kind, types.VarTupleType):
        item = kind.item_type
        if isinstance(item, types.StrType) or isinstance(_written_out(word, item), dict):
            return [word]
    return word


def _check_thousands(text: str, kind: types.IntType | types.FloatType, place: Place) -> None:
    if not _DOTTED_THOUSANDS.fullmatch(text):
        return
    decimal, thousands = float(text), int(text.replace(".", ""))
    if kind.le is not None and thousands > kind.le:
        return
    cause = f"{text} is read as {decimal:g}, since a dot is a decimal point; "
    cause += f"for {thousands:,}, write {thousands}"
    if isinstance(kind, types.IntType) and not decimal.is_integer():
        raise BadInput.at(place, cause)
    if text.endswith("0"):  # 1.125 cm is only a decimal
        warn(place, cause)


def _tidy_table(
    table: dict[str, Any], kind: types.StructType | types.DictType, place: Place
) -> dict[str, Any]:
    tidy: dict[str, Any] = {}
    for typed, value in table.items():
        if isinstance(kind, types.StructType):
            fields = {field.encode_name: field.type for field in kind.fields}
            key = look_up("key", typed, fields, place, PRINTED_KEYS)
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
