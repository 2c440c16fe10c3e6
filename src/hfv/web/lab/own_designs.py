"""The garage's designs, as the lab offers them."""

import re
from collections import Counter

import tomli_w
from msgspec import Struct
from msgspec.structs import replace

from hfv.catalogue.designs import Design, load_design, stock_design_names
from hfv.catalogue.reading import slug
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput
from hfv.storage import designs
from hfv.storage.database import Database

NAME_KEPT = 66  # of a name that needs a note after it, within the limit on names


class OwnDesign(Struct, frozen=True):
    """`value` always means this design. `short` may pass to another of the same name."""

    value: str
    short: str
    saved_as: str
    updated: str
    design: Design  # named so that results tell it from every other

    @property
    def file_name(self) -> str:
        return f"design-{self.short.removeprefix('garage/')}.toml"

    def as_file(self) -> bytes:
        return tomli_w.dumps(designs.as_data(self.design)).encode()


def file_stem(name: str) -> str:
    """Safe in a file's name, and in a list of values."""
    return re.sub(r"\W+", "-", slug(name))


def own_designs(db: Database, book: Rulebook) -> list[OwnDesign]:
    """The last saved first."""
    stock = {slug(load_design(name, book).name) for name in stock_design_names()}
    found: dict[str, OwnDesign] = {}
    times: Counter[str] = Counter()
    for kept in reversed(designs.latest_first(db).sound):
        try:
            design = kept.design(book)
        except BadInput:
            continue  # it names something that this catalogue lacks
        name = design.name
        times[slug(name)] += 1
        if (count := times[slug(name)]) > 1 or slug(name) in stock:
            note = f"mine, {count}" if count > 1 else "mine"
            design = replace(design, name=f"{name[:NAME_KEPT]} ({note})")
        short = f"garage/{file_stem(name)}"
        value = slug(f"{short}-{kept.id}")
        short = value if short in found else short
        found[short] = OwnDesign(value, short, name, kept.updated, design)
    return [*reversed(found.values())]
