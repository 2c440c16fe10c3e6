"""The list of designs, kept and stock, and a design as a file."""

from functools import lru_cache
from typing import Annotated, Any

import tomli_w
from msgspec import Struct

from hfv.catalogue.construction import require_legal
from hfv.catalogue.designs import Design, load_design, stock_design_names
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import HfvError
from hfv.storage.designs import Kept, as_data
from hfv.web.exchange import shaped_like


class DesignEntry(Struct, frozen=True, kw_only=True):
    id: str
    stock: bool
    version: int
    updated: str  # when it was last saved, or empty for a stock one
    name: str
    description: str
    chassis: str
    chassis_name: str
    kind: str
    cost: int
    problem: str  # why it cannot be fielded, should the catalogue have changed under it
    design: Annotated[dict[str, Any], shaped_like(Design)]


def entry_of(kept: Kept, book: Rulebook, stock: bool = False) -> DesignEntry:
    data = kept.data
    chassis = book.chassis.get(data["chassis"])
    try:
        cost, problem = require_legal(kept.design(book), book, "garage").cost, ""
    except HfvError as error:
        cost, problem = 0, str(error)
    return DesignEntry(
        id=kept.id,
        stock=stock,
        version=kept.version,
        updated=kept.updated,
        name=data["name"],
        description=data.get("description", ""),
        chassis=data["chassis"],
        chassis_name=chassis.name if chassis else data["chassis"],
        kind=chassis.kind if chassis else "hfv",
        cost=cost,
        problem=problem,
        design=data,
    )


@lru_cache(maxsize=256)
def stock_entry(name: str, book: Rulebook) -> DesignEntry:
    return entry_of(Kept(name, 0, "", as_data(load_design(name, book))), book, stock=True)


def stock_entries(book: Rulebook) -> list[DesignEntry]:
    order = list(book.chassis)
    entries = (stock_entry(name, book) for name in stock_design_names())
    return sorted(entries, key=lambda each: order.index(each.chassis))


def as_toml(data: dict[str, Any]) -> str:
    """With a [[weapons]] table for each weapon, as a player would write it."""
    head = tomli_w.dumps({key: value for key, value in data.items() if key != "weapons"})
    weapons = (f"\n[[weapons]]\n{tomli_w.dumps(each)}" for each in data.get("weapons", ()))
    return head + "".join(weapons)
