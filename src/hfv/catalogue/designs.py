"""Design files: reading them, and turning one into a unit."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from hfv.catalogue.reading import (
    DATA,
    check_format,
    check_kind,
    convert,
    file_meant,
    is_file_name,
    look_up,
    names_in,
    read_toml,
    slug,
)
from hfv.catalogue.rulebook import Rulebook
from hfv.catalogue.stock_names import stock_ids, stock_names
from hfv.errors import BadInput, Where, warn, within
from hfv.model.armour import Zone
from hfv.model.equipment import Armament, Name, Small
from hfv.model.unit import AsBuilt, Unit, new_unit

FORMAT = 1
NO_LINK = ("no", "none", "false", "off", "unlinked", "not-linked", "n/a", "-")

Skill = Annotated[int, Meta(ge=1, le=6)]
Description = Annotated[str, Meta(max_length=2000)]


class Fitting(Struct, frozen=True, omit_defaults=True, rename="kebab"):
    mount: Name
    weapon: Name
    facing: Literal["front", "rear"] = "front"
    link: Annotated[str, Meta(max_length=80)] = ""
    ammunition: Annotated[str, Meta(max_length=80)] = ""  # a special round
    double_load: bool = False


class ExtraArmour(Struct, frozen=True, omit_defaults=True):
    """Points of one material, by zone."""

    front: Small = 0
    rear: Small = 0
    sides: Small = 0
    floor: Small = 0
    roof: Small = 0
    body: Small = 0
    arms: Small = 0
    legs: Small = 0

    def by_zone(self) -> dict[Zone, int]:
        """Only the zones that have any."""
        return {zone: points for zone in get_args(Zone) if (points := getattr(self, zone))}


class Design(Struct, frozen=True, kw_only=True, rename="kebab"):
    format: Literal[1] = 1
    name: Name
    description: Description = ""
    chassis: Name
    skill: Skill = 3
    con: Annotated[int, Meta(ge=1, le=9)] | None = None  # these two are for pedestrians
    body_armour: Small | None = None
    systems: Annotated[tuple[Name, ...], Meta(max_length=30)] = ()
    steel_armour: ExtraArmour = ExtraArmour()
    plastic_armour: ExtraArmour = ExtraArmour()
    weapons: Annotated[tuple[Fitting, ...], Meta(max_length=50)] = ()


def stock_design_names() -> tuple[str, ...]:
    return stock_ids("designs")


def _ids(book: Rulebook) -> list[str]:
    return [*stock_design_names(), *book.chassis]


def _printed(book: Rulebook) -> Iterator[tuple[str, str]]:
    yield from stock_names("designs")
    yield from names_in(book.chassis)


def design_file(name: str | Path, book: Rulebook, folder: Path = Path()) -> Path | None:
    """The file that is meant, if it is not a stock design or a chassis."""
    return file_meant(name, folder, _ids(book), _printed(book))


def load_design(name: str | Path, book: Rulebook, where: Where = "") -> Design:
    """A file if it is a Path or ends in .toml, otherwise a stock design or a bare chassis."""
    if is_file_name(name):
        return parse_design(read_toml(Path(name)), book, str(name))
    return stock_design(str(name), book, where)


def stock_design(name: str, book: Rulebook, where: Where = "") -> Design:
    """Or a bare chassis. Never a file."""
    found = look_up("design", name, _ids(book), where, _printed(book))
    if found in book.chassis:
        return Design(name=book.chassis[found].name, chassis=found)
    return parse_design(read_toml(DATA / "designs" / f"{found}.toml"), book, found)


def parse_design(data: dict[str, Any], book: Rulebook, source: str) -> Design:
    check_format(data, FORMAT, source)
    check_kind(data, "a design", source)
    return spelt_out(convert(data, Design, source), book, source)


def spelt_out(design: Design, book: Rulebook, where: Where) -> Design:
    """The design with every id in the catalogue's spelling. An unknown one is refused."""
    place = within(where, "chassis")
    chassis = look_up("chassis", design.chassis, book.chassis, place, names_in(book.chassis))
    if not book.profile_of(chassis).on_foot and (design.con or design.body_armour):
        key = "con" if design.con else "body-armour"
        raise BadInput.at(within(where, key), "only a pedestrian has this; leave it out")
    # A real mount on the wrong chassis is a broken rule, not a misspelling.
    every_mount = {mount for layout in book.hard_points.values() for mount in layout}
    own_mounts = book.hard_points[book.chassis[chassis].hard_points]
    weapons = []
    for number, fitting in enumerate(design.weapons, 1):
        place = within(where, "weapons", number)
        mounts = every_mount if slug(fitting.mount) in every_mount else own_mounts
        mount = look_up("mount", fitting.mount, mounts, within(place, "mount"))
        printed = names_in(book.weapons)
        weapon = look_up("weapon", fitting.weapon, book.weapons, within(place, "weapon"), printed)
        link = "" if slug(fitting.link) in NO_LINK else slug(fitting.link)
        weapons.append(replace(fitting, mount=mount, weapon=weapon, link=link))
    _warn_of_merged_links(design, where)
    return replace(design, chassis=chassis, weapons=tuple(weapons))


def _warn_of_merged_links(design: Design, where: Where) -> None:
    """Two weapons linked as A and two as a were hardly meant to fire as four."""
    first_spellings: dict[str, str] = {}
    for link, weapons in Counter(fitting.link for fitting in design.weapons).items():
        if weapons > 1 and link and slug(link) not in NO_LINK:
            first = first_spellings.setdefault(slug(link), link)
            if first != link:
                cause = f"{link!r} is the same link as {first!r}; for another, change the name"
                warn(within(where, "weapons"), cause)


def build_unit(design: Design, book: Rulebook, id: int = 0, side: str = "") -> Unit:
    """A fresh, stationary unit of this design."""
    chassis = book.chassis[design.chassis]
    built = AsBuilt(
        chassis=chassis.id,
        hard_points=chassis.hard_points,
        points=design.con or chassis.damage,
        increments=chassis.increments,
        armour=chassis.armour if design.body_armour is None else design.body_armour,
        max_speed=chassis.max_speed,
        acceleration=chassis.acceleration,
        braking=chassis.braking,
        handling=chassis.handling,
    )
    unit = new_unit(book.profiles[chassis.kind], built, design.skill, id, design.name, side)
    unit.weapons = tuple(_armament(fitting, book) for fitting in design.weapons)
    return unit


def build_object(book: Rulebook, id: int, name: str, points: int, armour: int) -> Unit:
    """Terrain that can be broken."""
    return new_unit(book.profiles["object"], AsBuilt(points=points, armour=armour), 0, id, name)


def _armament(fitting: Fitting, book: Rulebook) -> Armament:
    weapon = book.weapons[fitting.weapon]
    return Armament(weapon, fitting.mount, weapon.shots, fitting.facing == "rear", fitting.link)
