"""Filling in the template for print. `web/static/art/drawing.js` does the same for the pages."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from msgspec.structs import asdict

from hfv.art.template import Part, SideLook, template

Values = Mapping[str, Any]


def looks_of(names: Sequence[str]) -> dict[str, SideLook]:
    """Sides take the looks in order, except that one named after a colour gets that colour."""
    free, named = list(template().sides), {}
    for name in names:
        words = re.split(r"\W+", name.lower(), flags=re.ASCII)
        if look := next((each for each in free if each.name in words), None):
            named[name] = look
            free.remove(look)
    return {name: named.get(name) or free.pop(0) for name in names}


def draw(id: str, look: SideLook, unit: Values) -> Element:
    """One part of the template. `unit` has as many fields of a unit's view as the part needs."""
    mounts = [weapon["mount"] for weapon in unit.get("weapons", ())]
    (drawn,) = _elements(template().parts[id], {**unit, **asdict(look), "mounts": mounts})
    return drawn


def _filled(text: str, values: Values) -> str:
    return text.format_map(values)


def _holds(condition: str, values: Values) -> bool:
    name, _, wanted = _filled(condition, values).partition("=")
    value = values.get(name)
    members = value if isinstance(value, list | tuple) else [value]
    return wanted in members if wanted else any(members)


def _elements(part: Part, values: Values) -> Iterator[Element]:
    if part.when and not any(_holds(each, values) for each in part.when):
        return
    if any(_holds(each, values) for each in part.unless):
        return
    values = {**values, **{name: _filled(text, values) for name, text in part.values.items()}}
    if not part.mounts:
        yield _element(part, values)
        return
    mounts = [_filled(mount, values) for mount in part.mounts]
    for weapon in values.get("weapons", ()):
        if (spot := _spot_for(weapon["mount"])) in mounts:
            yield _element(part, {**values, **weapon, **template().mounts[spot]})


def _spot_for(mount: str) -> str:
    """One that a rule set adds is drawn at the front, on its own side if it has one."""
    if mount in template().mounts:
        return mount
    side = mount.partition("-")[0]
    return f"{side}-added" if side in ("left", "right") else "added"


def _element(part: Part, values: Values) -> Element:
    element = Element(
        part.tag, {key: _filled(text, values) for key, text in part.attributes.items()}
    )
    for child in [template().parts[part.use]] if part.use else part.children:
        element.extend(_elements(child, values))
    return element
