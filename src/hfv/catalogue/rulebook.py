"""The numbers and options that a game is played under, and house rules that change them."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import fields, replace

from hfv.catalogue.house_criticals import (
    by_critical_id,
    check_references,
    check_rolls_end,
    merged_criticals,
    merged_tables,
    warn_of_unused,
)
from hfv.catalogue.house_numbers import check_bounds, criticals_under, merged_numbers, tables_under
from hfv.catalogue.numbers import Numbers as Numbers
from hfv.catalogue.numbers import stock_numbers
from hfv.catalogue.reading import (
    DATA,
    PRINTED_KEYS,
    as_path,
    check_format,
    check_kind,
    convert,
    look_up,
    matches,
    names_in,
    read_toml,
    slug,
    spelt_keys,
)
from hfv.catalogue.stock_names import rule_titles, stock_ids, stock_names
from hfv.errors import BadInput, Where, warn, within, wrong_type
from hfv.model.armour import ArmourPrice
from hfv.model.effects import Critical
from hfv.model.equipment import Chassis, Round, Weapon, WeaponClass
from hfv.model.profile import Profile
from hfv.model.systems import System
from hfv.model.tables import Table

FORMAT = 1
EQUIPMENT = ("systems", "rounds", "armour")

Entry = TypeVar("Entry", Chassis, Weapon)


class Options(Struct, frozen=True, rename="kebab"):
    """Readings that a table may choose between."""

    stand_roll: Literal["subtract", "add"] = "subtract"
    arm_jam: Literal["next-turn", "this-turn"] = "next-turn"
    fall_speed: Literal["shunt", "head-on"] = "shunt"
    shunt_hits: Literal["relative", "one"] = "relative"
    performance_chart: Literal["off", "on"] = "off"


class Rulebook(Struct, frozen=True, eq=False, rename="kebab"):
    hard_points: dict[str, dict[str, WeaponClass]]
    chassis: dict[str, Chassis]
    weapons: dict[str, Weapon]
    numbers: Numbers
    profiles: dict[str, Profile]
    tables: dict[str, Table]
    criticals: dict[str, Critical]
    options: Options = Options()
    name: str = ""  # of the house rules, if they have one
    description: str = ""
    author: str = ""
    systems: dict[str, System] = {}
    rounds: dict[str, Round] = {}
    armour: dict[str, ArmourPrice] = {}

    def profile_of(self, chassis: str) -> Profile:
        return self.profiles[self.chassis[chassis].kind]

    def name_of(self, id: str) -> str:
        """Of a chassis or a weapon."""
        return (self.chassis.get(id) or self.weapons[id]).name

    def profile_with(self, layout: str) -> Profile:
        """The one that has the mounts of this layout."""
        mounts = self.hard_points[layout].keys()
        return next(each for each in self.profiles.values() if mounts <= each.mounts.keys())

    def parts_in(self, column: str) -> list[str]:
        """The parts that a column of a target matrix can give, with one die or two."""
        table = self.tables[column]
        second = {first: self.tables[id].outcomes() for first, id in table.again.items()}
        parts = (part for first in table.outcomes() for part in second.get(first, [first]))
        return list(dict.fromkeys(parts))


class HouseRules(Struct, frozen=True):
    """A house-rules file. Its entries are partial, so they are checked once merged."""

    format: Literal[1] = 1
    name: Annotated[str, Meta(max_length=80)] = ""
    description: Annotated[str, Meta(max_length=2000)] = ""
    chassis: Annotated[dict[str, dict[str, Any]], Meta(max_length=500)] = {}
    weapons: Annotated[dict[str, dict[str, Any]], Meta(max_length=500)] = {}
    numbers: dict[str, Any] = {}
    options: dict[str, Any] = {}
    tables: Annotated[dict[str, list[str]], Meta(max_length=100)] = {}
    criticals: Annotated[dict[str, dict[str, Any]], Meta(max_length=100)] = {}


@cache
def stock_rulebook() -> Rulebook:
    data = read_toml(DATA / "catalogue.toml") | {"numbers": stock_numbers()}
    data |= read_toml(DATA / "equipment.toml")
    for section in ("profiles", "tables", "criticals"):
        data[section] = read_toml(DATA / f"{section}.toml")
    for section in ("chassis", "weapons", "profiles", "tables", "criticals", *EQUIPMENT):
        data[section] = {id: entry | {"id": id} for id, entry in data[section].items()}
    return completed(msgspec.convert(data, Rulebook))


def completed(book: Rulebook) -> Rulebook:
    """With what its tables take from its numbers and its criticals."""
    tables = tables_under(book.numbers, book.tables)
    harmful = (*book.criticals.values(), *book.weapons.values(), *book.rounds.values())
    modified = {effect.modify for each in harmful for effect in each.effects}
    fitted = (effect for system in book.systems.values() for effect in system.effects)
    modified |= {effect.modify for effect in fitted if not effect.conditional}
    for id in filter(None, modified):
        tables[id] = replace(tables[id], modifiable=True)
    return replace(book, tables=tables)


def stored_rulebook(rules: dict[str, Any]) -> Rulebook:
    """The copy that a battle keeps. A number or table that is newer takes its stock value.

    Raises whatever malformed data happens to cause. The caller reports a damaged file.
    """
    return _decoded(msgspec.json.encode(rules))


@lru_cache(maxsize=16)
def _decoded(content: bytes) -> Rulebook:
    """Battles under the same rules share one, and so share all that is cached for it."""
    rules, stock = msgspec.json.decode(content), _plain(stock_rulebook())
    sections = ("numbers", "profiles", "tables", "criticals", *EQUIPMENT)
    filled = {name: stock[name] | rules.get(name, {}) for name in sections}
    book = msgspec.convert(rules | filled, Rulebook)
    check_bounds(book.numbers, "rules")
    check_references(book.tables, book.criticals, book.profiles.values())
    check_rolls_end(book.tables, book.criticals, book.profiles.values(), "rules")
    return completed(book)


def load_rulebook(
    house_rules: str | Path | None = None, options: Mapping[str, str] | None = None
) -> Rulebook:
    """The stock rules, then a house-rules file, then options by name."""
    book = stock_rulebook()
    if house_rules is not None:
        book = with_house_rules(
            book, read_toml(as_path("house rules", house_rules)), str(house_rules)
        )
    return with_options(book, options or {})


def chosen_options(
    options: Mapping[str, Any], source: Where, before: Options | None = None
) -> Options:
    if not isinstance(options, Mapping):
        raise wrong_type("options", "a dictionary, such as {'stand-roll': 'add'}", options)
    chosen = _plain(before or Options())
    for name, value in options.items():
        chosen[look_up("key", str(name), chosen, source, rule_titles())] = value
    return convert(chosen, Options, source)


def with_options(book: Rulebook, options: Mapping[str, Any], source: Where = "option") -> Rulebook:
    return replace(book, options=chosen_options(options, source, book.options)) if options else book


def with_house_rules(book: Rulebook, data: dict[str, Any], source: str) -> Rulebook:
    check_format(data, FORMAT, source)
    check_kind(data, "house rules", source)
    for key in map(slug, data):
        for section, entry in (("numbers", book.numbers), ("options", book.options)):
            if key in _plain(entry):
                raise BadInput(f"{source}: {key}: put the line [{section}] above it")
    house = convert(data, HouseRules, source)
    chassis = _changed(book.chassis, house.chassis, Chassis, source, "chassis")
    weapons = _changed(book.weapons, house.weapons, Weapon, source, "weapons")
    _warn_of_shared_names(book, chassis, weapons, source)
    book = replace(
        book,
        chassis=book.chassis | chassis,
        weapons=book.weapons | weapons,
        numbers=merged_numbers(book.numbers, house.numbers, source),
    )
    for name in chassis:
        book.chassis[name] = _checked_chassis(book.chassis[name], book, f"{source}: chassis.{name}")
    for name in weapons:
        _check_weapon(book.weapons[name], f"{source}: weapons.{name}")
    book = replace(book, criticals=criticals_under(book.numbers, house.numbers, book.criticals))
    changes = by_critical_id(book.criticals, house.criticals, house.tables)
    criticals = merged_criticals(book.criticals, changes, book.tables, source)
    tables = merged_tables(book.tables, house.tables, criticals, source)
    check_rolls_end(tables, criticals, book.profiles.values(), source)
    warn_of_unused(book.criticals, criticals, tables, source)
    book = replace(
        book, name=house.name or book.name, description=house.description or book.description
    )
    book = completed(replace(book, tables=tables, criticals=criticals))
    return with_options(book, house.options, f"{source}: options")


def _plain(entry: Struct) -> dict[str, Any]:
    plain: dict[str, Any] = msgspec.to_builtins(entry)
    return plain


def _changed(
    entries: dict[str, Entry],
    changes: dict[str, dict[str, Any]],
    kind: type[Entry],
    source: str,
    section: str,
) -> dict[str, Entry]:
    """The entries that are new or changed, in full."""
    changed: dict[str, Entry] = {}
    keys = ["based-on", *(field.encode_name for field in fields(kind))]
    for name, typed in changes.items():
        merged, where = entries | changed, within(source, section, name)
        change = spelt_keys(typed, "key", keys, where, PRINTED_KEYS)
        if "based-on" in change:
            like = look_up("entry", str(change.pop("based-on")), merged, where, names_in(merged))
            start = _plain(merged[like]) | ({} if like == name else {"name": name})
        elif name not in merged and "cost" in change and ("class" in change or "kind" in change):
            start = {"name": name}
        else:
            # Too little for a new entry, so it must name an old one.
            name = _old_entry(name, merged, within(source, section), kind is Chassis)
            start = _plain(merged[name])
        changed[name] = convert(start | change | {"id": name, "source": "house"}, kind, where)
    return changed


def _old_entry(name: str, entries: dict[str, Entry], where: Where, is_chassis: bool) -> str:
    try:
        return look_up("entry", name, entries, where, names_in(entries))
    except BadInput as error:
        if is_chassis and _stock_designs_called(name):
            cause = f"{name!r} is a design, not a chassis; change its chassis, or copy the design"
            raise BadInput.at(where, cause) from None
        stop = "." * (not str(error).endswith("?"))
        raise BadInput(f"{error}{stop} To add a new one, give it 'based-on'.") from None


def _stock_designs_called(name: str) -> list[str]:
    return matches(name, stock_ids("designs"), stock_names("designs"))


def _warn_of_shared_names(
    before: Rulebook, chassis: dict[str, Chassis], weapons: dict[str, Weapon], source: str
) -> None:
    for id in chassis:
        if id not in before.chassis and _stock_designs_called(id):
            warn(
                within(source, "chassis", id),
                f"a stock design has this name too, so every unit given as {id!r} is now this "
                f"bare chassis, with no weapons; give the chassis another name, such as my-{id}",
            )
    old = [*_names("chassis", before.chassis), *_names("weapons", before.weapons)]
    owners = {slug(name): (section, id) for name, section, id in reversed(old)}
    for name, section, id in (*_names("chassis", chassis), *_names("weapons", weapons)):
        owner = owners.setdefault(slug(name), (section, id))
        if owner != (section, id) and (name, section, id) not in old:
            cause = f"{'.'.join(owner)} is called {name!r} too; give this a name of its own"
            warn(within(source, section, id), cause)


def _names(section: str, entries: dict[str, Entry]) -> list[tuple[str, str, str]]:
    return [(name, section, id) for id, entry in entries.items() for name in (id, entry.name)]


def _checked_chassis(chassis: Chassis, book: Rulebook, where: str) -> Chassis:
    profile = book.profiles[chassis.kind]
    layouts = [id for id, each in book.hard_points.items() if each.keys() <= profile.mounts.keys()]
    layout = look_up(f"{chassis.kind} layout", chassis.hard_points, layouts, f"{where}.hard-points")
    if any(level >= chassis.damage for level in chassis.increments):
        raise BadInput.at(
            f"{where}.increments", f"each must be below the damage of {chassis.damage}"
        )
    if profile.vehicle and chassis.handling == 0:
        raise BadInput.at(
            f"{where}.handling", "must be 1 or more; at 0 it is out of control for good"
        )
    levels = tuple(sorted(set(chassis.increments), reverse=True))
    return replace(chassis, hard_points=layout, increments=levels)


def _check_weapon(weapon: Weapon, where: str) -> None:
    if (weapon.size in ("light-passive", "passive")) != (weapon.lays is not None):
        raise BadInput.at(
            f"{where}.lays", "a passive must say what it lays, and no other class may"
        )
    if not weapon.laser and not weapon.shots:
        raise BadInput.at(f"{where}.shots", "must be 1 or more, unless it is a laser")
    if not weapon.lays and not weapon.range:
        raise BadInput.at(f"{where}.range", "must be 1 or more")
