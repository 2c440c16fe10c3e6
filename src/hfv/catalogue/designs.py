"""Design files: reading them, and turning one into a unit."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from hfv.catalogue.bill import load_of
from hfv.catalogue.design_slips import refuse_slips
from hfv.catalogue.outfitting import armour_for, fitted_systems, may_double_load, round_in
from hfv.catalogue.reading import (
    DATA,
    check_format,
    check_kind,
    convert,
    file_meant,
    is_file_name,
    look_up,
    matches,
    names_in,
    read_toml,
    slug,
)
from hfv.catalogue.rulebook import Rulebook
from hfv.catalogue.stock_names import stock_ids, stock_names
from hfv.errors import BadInput, Where, warn, within
from hfv.model.armour import Plating
from hfv.model.damage import RollModifier
from hfv.model.design import Description as Description
from hfv.model.design import Design as Design
from hfv.model.design import ExtraArmour as ExtraArmour
from hfv.model.design import Fitting as Fitting
from hfv.model.design import Skill as Skill
from hfv.model.equipment import Armament, loaded
from hfv.model.systems import Systems, added_to
from hfv.model.unit import TOP_SPEED, AsBuilt, Unit, new_unit

FORMAT = 1
STANDARD_ROUNDS = ("", "standard", "normal", "ordinary", "none")
NOT_ROUNDS = (*STANDARD_ROUNDS, "armour-piercing", "armor-piercing", "ap")
NO_LINK = ("no", "none", "false", "off", "unlinked", "not-linked", "n/a", "-")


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
    refuse_slips(data, source)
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
        round = round_meant(fitting.ammunition, book, within(place, "ammunition"))
        weapons.append(replace(fitting, mount=mount, weapon=weapon, link=link, ammunition=round))
    _warn_of_merged_links(design, where)
    systems = tuple(
        look_up("system", name, book.systems, within(where, "systems", n), names_in(book.systems))
        for n, name in enumerate(design.systems, 1)
    )
    return replace(design, chassis=chassis, systems=systems, weapons=tuple(weapons))


def round_meant(name: str, book: Rulebook, where: Where) -> str:
    """The id of a special round, or nothing for standard ones."""
    if matches(name, book.rounds, names_in(book.rounds)) or slug(name) not in NOT_ROUNDS:
        return look_up("round", name, book.rounds, where, names_in(book.rounds))
    if slug(name) in STANDARD_ROUNDS:
        return ""
    piercing = [id for id, each in book.rounds.items() if each.armour_piercing]
    cause = "armour-piercing is what a round does; name one that does it"
    raise BadInput.at(where, f"{cause} (one of: {', '.join(piercing)})", "armour-piercing")


def design_data(design: Design) -> dict[str, Any]:
    """As its file would have it, without the keys that say nothing."""
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(design))
    return {key: value for key, value in data.items() if value not in (None, "", [], {})}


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
    built = _as_built(design, book)
    unit = new_unit(book.profile_of(design.chassis), built, design.skill, id, design.name, side)
    unit.weapons = tuple(armament_of(fitting, book) for fitting in design.weapons)
    return unit


def _as_built(design: Design, book: Rulebook) -> AsBuilt:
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
    if not design.equipped and book.options.performance_chart == "off":
        return built
    systems, load = fitted_systems(design, book), load_of(design, book)

    def figure(own: int, added: int) -> int:
        # No equipment leaves a machine unable to move, or takes it past the last phase.
        return max(min(own, 1), min(own + added, TOP_SPEED))

    return replace(
        built,
        armour=max(0, built.armour + added_to(systems, "armour")),
        max_speed=figure(built.max_speed, added_to(systems, "max-speed") + load.max_speed),
        acceleration=figure(
            built.acceleration, added_to(systems, "acceleration") + load.acceleration
        ),
        braking=figure(built.braking, added_to(systems, "braking")),
        handling=figure(built.handling, added_to(systems, "handling") + load.handling),
        plating=_plating(design, book),
        systems=systems,
        modifiers=_standing_modifiers(systems),
    )


def _plating(design: Design, book: Rulebook) -> tuple[Plating, ...]:
    steel, plastic = design.armour_of("steel"), design.armour_of("plastic")
    return tuple(
        Plating(zone, steel.get(zone, 0), plastic.get(zone, 0))
        for zone in armour_for(book.chassis[design.chassis], book)
        if zone in steel or zone in plastic
    )


def _standing_modifiers(systems: Systems) -> tuple[RollModifier, ...]:
    return tuple(
        RollModifier(effect.modify, effect.by, system.name)
        for system in systems
        for effect in system.effects
        if effect.modify and not effect.conditional
    )


def build_object(book: Rulebook, id: int, name: str, points: int, armour: int) -> Unit:
    """Terrain that can be broken."""
    return new_unit(book.profiles["object"], AsBuilt(points=points, armour=armour), 0, id, name)


def armament_of(fitting: Fitting, book: Rulebook) -> Armament:
    """Fully loaded. The garage shows illegal designs too, so a load that cannot be is left out."""
    weapon, round = book.weapons[fitting.weapon], round_in(fitting, book)
    double = fitting.double_load and may_double_load(weapon)
    weapon = loaded(weapon, round, double)
    return Armament(
        weapon,
        fitting.mount,
        weapon.shots,
        fitting.facing == "rear",
        fitting.link,
        ammunition=round.id if round else "",
        double_load=double,
    )
