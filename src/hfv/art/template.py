"""Reading units.svg, which says how to fill it in. The pages are given the result as JSON."""

from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from msgspec import Struct


class Part(Struct, frozen=True, omit_defaults=True):
    """An element of the template, with its data- attributes sorted out."""

    tag: str
    attributes: dict[str, str] = {}
    children: tuple["Part", ...] = ()
    values: dict[str, str] = {}
    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    mounts: tuple[str, ...] = ()
    use: str = ""


class SideLook(Struct, frozen=True):
    """Each side has an emblem as well as a colour, so that colour is never the only difference."""

    name: str
    paint: str
    shade: str
    emblem: str
    d: str  # the emblem's path


class Template(Struct, frozen=True):
    parts: dict[str, Part]
    sides: list[SideLook]
    mounts: dict[str, dict[str, str]]


def _part(element: ElementTree.Element) -> Part:
    given = element.attrib
    data = {key[5:]: value for key, value in given.items() if key.startswith("data-")}
    when, unless, mounts = (tuple(data.pop(key, "").split()) for key in ("if", "unless", "mounts"))
    return Part(
        "g" if element.tag == "use" else element.tag,
        {key: given[key] for key in given if key not in ("id", "href") and key[:5] != "data-"},
        tuple(map(_part, element)),
        data,
        when,
        unless,
        mounts,
        given.get("href", "").removeprefix("#"),
    )


@cache
def template() -> Template:
    root = ElementTree.parse(Path(__file__).with_name("units.svg")).getroot()
    return Template(
        {each.attrib["id"]: _part(each) for each in root.iterfind("*[@id]")},
        [SideLook(**each.attrib) for each in root.iterfind("side")],
        {
            each.attrib["name"]: {key: each.attrib[key] for key in ("x", "y", "size")}
            for each in root.iterfind("mount")
        },
    )
