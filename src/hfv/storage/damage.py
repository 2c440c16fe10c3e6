"""Noticing a row that is damaged. One of them must not shut out the rest."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from sqlite3 import Row
from typing import Generic, NamedTuple, TypeVar
from zlib import crc32

import msgspec
from msgspec import Struct

from hfv.battle.saves import DAMAGE
from hfv.errors import HfvError

T = TypeVar("T")


class Unreadable(HfvError):
    """What is stored under that id is damaged."""


class Damaged(Struct, frozen=True):
    """It can be deleted by its id, and nothing else."""

    id: str
    name: str  # empty if that is lost too
    updated: str


class Sifted(NamedTuple, Generic[T]):
    sound: list[T]
    damaged: list[Damaged]


def with_checksum(value: object) -> bytes:
    """As JSON, unless it is bytes. A changed byte might otherwise pass for another figure."""
    content = value if isinstance(value, bytes) else msgspec.json.encode(value)
    return b"%s #%08x" % (content, crc32(content))


def checked(stored: bytes) -> bytes:
    """Rows from before schema 5 have no checksum."""
    if stored[-10:-8] != b" #":
        return stored
    if with_checksum(stored[:-10]) != stored:
        raise ValueError("the checksum is wrong")
    return stored[:-10]


@contextmanager
def reading(what: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise Unreadable(
            f"this {what} is damaged, and cannot be opened; delete it, or restore a backup"
        ) from error


def sift(rows: list[Row], read: Callable[[Row], T], named_in: str) -> Sifted[T]:
    """`named_in` is the column of JSON whose first name is the row's own."""
    sifted = Sifted[T]([], [])
    for row in rows:
        try:
            sifted.sound.append(read(row))
        except Unreadable:
            content = row[named_in] if isinstance(row[named_in], bytes) else b""
            found = re.search(rb'"name":"([^"\\]{1,80})"', content)
            name = found[1].decode(errors="replace") if found else ""
            sifted.damaged.append(Damaged(row["id"], name, str(row["updated"])))
    return sifted
