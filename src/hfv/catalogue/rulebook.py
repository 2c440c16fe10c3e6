"""The numbers, tables, equipment and options that a game is played under."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hfv.catalogue.numbers import Numbers as Numbers
from hfv.catalogue.numbers import bounded_numbers, stock_numbers
from hfv.catalogue.reading import DATA, convert, look_up, read_toml
from hfv.catalogue.stock_names import rule_set_file, rule_titles
from hfv.errors import Where, wrong_type
from hfv.model.armour import ArmourPrice
from hfv.model.effects import Critical, Effect
from hfv.model.equipment import Chassis, Round, Weapon, WeaponClass
from hfv.model.profile import Profile
from hfv.model.systems import System
from hfv.model.tables import Table

EQUIPMENT = ("systems", "rounds", "armour")
# Is told the name of each rule set that `load_rulebook` opens, so that any command can show it.
ON_LOADING: ContextVar[Callable[[str], None] | None] = ContextVar("on_loading", default=None)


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
        """Of a chassis, a weapon, a system, a round or a price of armour."""
        entry = self.chassis.get(id) or self.weapons.get(id) or self.systems.get(id)
        return (entry or self.rounds.get(id) or self.armour[id]).name

    def profile_with(self, layout: str) -> Profile:
        """The one that has the mounts of this layout."""
        mounts = self.hard_points[layout].keys()
        return next(each for each in self.profiles.values() if mounts <= each.mounts.keys())

    def harmful_effects(self) -> list[Effect]:
        """All those of its criticals, weapons and rounds."""
        of_criticals = [each.effects for each in self.criticals.values()]
        of_weapons = [each.effects for each in self.weapons.values()]
        of_rounds = [each.effects for each in self.rounds.values()]
        return [effect for each in of_criticals + of_weapons + of_rounds for effect in each]

    def parts_in(self, column: str) -> list[str]:
        """The parts that a column of a target matrix can give, with one die or two."""
        table = self.tables[column]
        second = {first: self.tables[id].outcomes() for first, id in table.again.items()}
        parts = (part for first in table.outcomes() for part in second.get(first, [first]))
        return list(dict.fromkeys(parts))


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
    tables = dict(book.tables)
    tables["hit-location"] = tables["hit-location"].with_entries(book.numbers.hit_location)
    for id in {effect.modify for effect in book.harmful_effects() if effect.modify}:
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
    from hfv.catalogue.runaways import check_effects_end, check_references

    rules, stock = msgspec.json.decode(content), _plain(stock_rulebook())
    sections = ("numbers", "profiles", "tables", "criticals", *EQUIPMENT)
    filled = {name: stock[name] | rules.get(name, {}) for name in sections}
    # Weapons have gained keys, and the stock rounds name weapons that were not always there.
    kept = rules["weapons"].items()
    filled["weapons"] = stock["weapons"] | {id: stock["weapons"].get(id, {}) | w for id, w in kept}
    msgspec.convert(filled["numbers"], bounded_numbers())
    book = msgspec.convert(rules | filled, Rulebook)
    check_references(book)
    check_effects_end(book, "rules")
    return completed(book)


def load_rulebook(
    house_rules: str | Path | None = None, options: Mapping[str, str] | None = None
) -> Rulebook:
    """The stock rules, then a rule set from a file or from stock, then options by name."""
    book = stock_rulebook()
    if house_rules is not None:
        book = with_house_rules(book, read_toml(rule_set_file(house_rules)), str(house_rules))
        if tell := ON_LOADING.get():
            tell(book.name or Path(house_rules).name)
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
    """With a rule set laid over it. A refusal has the keys of the fault in its `place`."""
    from hfv.catalogue.house_rules import overlaid  # which is built on this module

    return overlaid(book, data, source)


def _plain(entry: Struct) -> dict[str, Any]:
    plain: dict[str, Any] = msgspec.to_builtins(entry)
    return plain
