"""The chassis, weapons, rounds, systems and armour prices of a rule set."""

from collections.abc import Iterator, Mapping
from typing import Any, Final, TypeVar

from msgspec import to_builtins
from msgspec.structs import fields, replace

from hfv.catalogue.equipment_checks import check_round, check_system
from hfv.catalogue.house_mounts import PASSIVE_CLASSES, with_layout
from hfv.catalogue.reading import (
    PRINTED_KEYS,
    convert,
    look_up,
    matches,
    names_in,
    slug,
    spelt_keys,
)
from hfv.catalogue.rule_set_format import MOST_EFFECTS, Entries, RuleSet, is_none
from hfv.catalogue.rulebook import Rulebook
from hfv.catalogue.stock_names import stock_ids, stock_names
from hfv.errors import BadInput, Place, nearest, within
from hfv.model.armour import ArmourPrice
from hfv.model.equipment import Chassis, Round, Weapon
from hfv.model.systems import System

Entry = TypeVar("Entry", Chassis, Weapon, Round, System, ArmourPrice)

# With these keys an entry is a new one. With fewer, its heading may be an old one's, misspelt.
ENOUGH_TO_BE_NEW: Final[dict[type, set[str]]] = {
    Chassis: {"cost", "kind"},
    Weapon: {"cost", "class"},
    Round: {"name", "weapons"},
    System: {"fits", "effects"},
}
MERGED_BY_KEY: Final = ("fits", "weapons")


def with_chassis(book: Rulebook, rules: RuleSet, source: str) -> Rulebook:
    changes = {}
    for name, change in rules.chassis.items():
        changes[name] = dict(change)
        for key, value in change.items():
            if slug(key) == "hard-points" and isinstance(value, dict):
                id = name
                while id in book.hard_points:
                    id += "-own"
                book = with_layout(book, id, value, within(source, "chassis", name, "hard-points"))
                changes[name][key] = id
    checked = {
        each.id: _checked_chassis(each, book, within(source, "chassis", each.id))
        for each in _changed(book.chassis, changes, Chassis, within(source, "chassis")).values()
    }
    return replace(book, chassis=book.chassis | checked)


def with_equipment(book: Rulebook, rules: RuleSet, source: str) -> Rulebook:
    """What they name is looked up later, by `with_checked_equipment`."""
    weapons = _changed(book.weapons, rules.weapons, Weapon, within(source, "weapons"))
    for id, weapon in weapons.items():
        _check_weapon(weapon, within(source, "weapons", id))
    armour = _changed(book.armour, rules.armour, ArmourPrice, within(source, "armour"))
    for id, price in armour.items():
        for key in ("kind", "zone"):
            if getattr(price, key) != getattr(book.armour[id], key):
                where = within(source, "armour", id, key)
                raise BadInput.at(where, "hfv sets this itself; leave it out")
    rounds = _changed(book.rounds, rules.rounds, Round, within(source, "rounds"))
    systems = _changed(book.systems, rules.systems, System, within(source, "systems"))
    return replace(
        book,
        weapons=book.weapons | weapons,
        armour=book.armour | armour,
        rounds=book.rounds | rounds,
        systems=book.systems | systems,
    )


def with_checked_equipment(book: Rulebook, rules: RuleSet, source: str) -> Rulebook:
    rounds = {
        id: check_round(each, book, within(source, "rounds", id))
        for id, each in book.rounds.items()
        if each.source == "house"
    }
    for round in (book.rounds | rounds).values():
        for weapon in (book.weapons[id] for id in round.weapons):
            if len(weapon.effects + round.effects) > MOST_EFFECTS:
                cause = f"with the {weapon.name}'s own, these are over the limit of {MOST_EFFECTS}"
                raise BadInput.at(within(source, "rounds", round.id, "effects"), cause)
    systems = {
        id: check_system(each, book, within(source, "systems", id))
        for id, each in book.systems.items()
        if each.source == "house"
    }
    return replace(book, rounds=book.rounds | rounds, systems=book.systems | systems)


def _changed(
    entries: dict[str, Entry], changes: Entries, kind: type[Entry], section: Place
) -> dict[str, Entry]:
    """The entries that are new or changed, in full."""
    changed: dict[str, Entry] = {}
    keys = ["based-on"] * (kind in ENOUGH_TO_BE_NEW) + [each.encode_name for each in fields(kind)]
    for name, typed in changes.items():
        merged, where = entries | changed, within(section, name)
        change = spelt_keys(typed, "key", keys, where, PRINTED_KEYS)
        if "based-on" in change:
            like = look_up("entry", str(change.pop("based-on")), merged, where, names_in(merged))
            start = to_builtins(merged[like])
            if like != name:
                start = {key: start[key] for key in start if key != "page"} | {"name": name}
        elif _is_new(name, change, merged, kind):
            start = {"name": name}
        else:
            name = _old_entry(name, merged, section, kind)
            start = to_builtins(merged[name])
        for key in MERGED_BY_KEY:
            if isinstance(change.get(key), dict):
                change[key] = dict(_by_key(start.get(key, {}), change[key], within(where, key)))
        changed[name] = convert(start | change | {"id": name, "source": "house"}, kind, where)
    return changed


def _by_key(
    before: Mapping[str, Any], changes: dict[str, Any], where: Place
) -> Iterator[tuple[str, Any]]:
    changes = convert(changes, dict[str, Any], where)
    for key, value in {**before, **changes}.items():
        if isinstance(value, dict):
            yield key, before.get(key, {}) | convert(value, dict[str, Any], where, key)
        elif not is_none(value):
            yield key, value
        else:
            look_up("key", key, before, within(where, key))


def _is_new(name: str, change: dict[str, Any], old: dict[str, Entry], kind: type[Entry]) -> bool:
    if kind is Weapon and is_own_minigun(name, change):
        return True
    if name in old or kind not in ENOUGH_TO_BE_NEW:
        return False
    if ENOUGH_TO_BE_NEW[kind] <= change.keys():
        return True
    # One with a name, and like no other, is better told which of its keys is missing.
    spellings = dict(names_in(old)) | {id: id for id in old}
    return "name" in change and not nearest(name, spellings) and not stock_designs_called(name)


def is_own_minigun(name: str, change: Mapping[str, Any]) -> bool:
    """Rule sets could add one before it was stock, and those must not take on its figures."""
    whole = {"class", "cost", "weight", "range"} <= change.keys()
    return name == "minigun" and whole and ("shots" in change or "laser" in change)


def _old_entry(name: str, entries: dict[str, Entry], where: Place, kind: type[Entry]) -> str:
    try:
        return look_up("entry", name, entries, where, names_in(entries))
    except BadInput as error:
        cause = error.cause
        if kind is Chassis and stock_designs_called(name):
            cause = f"{name!r} is a design, not a chassis; change its chassis, or copy the design"
        elif kind in ENOUGH_TO_BE_NEW:
            cause += "." * (not cause.endswith("?")) + " To add a new one, give it 'based-on'."
        raise BadInput.at(where, cause) from None


def stock_designs_called(name: str) -> list[str]:
    return matches(name, stock_ids("designs"), stock_names("designs"))


def _checked_chassis(chassis: Chassis, book: Rulebook, where: Place) -> Chassis:
    profile = book.profiles[chassis.kind]
    layouts = [id for id, each in book.hard_points.items() if each.keys() <= profile.mounts.keys()]
    at = within(where, "hard-points")
    if chassis.hard_points in book.hard_points and chassis.hard_points not in layouts:
        strange = next(m for m in book.hard_points[chassis.hard_points] if m not in profile.mounts)
        cause = f"no {chassis.kind} has the mount {strange!r} (layouts: {', '.join(layouts[:12])})"
        raise BadInput.at(at, cause)
    layout = look_up(f"{chassis.kind} layout", chassis.hard_points, layouts, at)
    if any(level >= chassis.damage for level in chassis.increments):
        cause = f"each must be below the damage of {chassis.damage}"
        raise BadInput.at(within(where, "increments"), cause)
    if profile.vehicle and chassis.handling == 0:
        cause = "must be 1 or more; at 0 it is out of control for good"
        raise BadInput.at(within(where, "handling"), cause)
    levels = tuple(sorted(set(chassis.increments), reverse=True))
    return replace(chassis, hard_points=layout, increments=levels)


def _check_weapon(weapon: Weapon, where: Place) -> None:
    if (weapon.size in PASSIVE_CLASSES) != (weapon.lays is not None):
        cause = "a passive must say what it lays, and no other class may"
        raise BadInput.at(within(where, "lays"), cause)
    if not weapon.laser and not weapon.shots:
        raise BadInput.at(within(where, "shots"), "must be 1 or more, unless it is a laser")
    if not weapon.lays and not weapon.range:
        raise BadInput.at(within(where, "range"), "must be 1 or more")
    if weapon.lays and weapon.effects:
        raise BadInput.at(within(where, "effects"), "a passive fires no shot that could bring them")
