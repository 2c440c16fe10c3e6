"""A rulebook as the rule set that gives it, and a rule set as tidy TOML."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Final

import msgspec
import tomli_w
from msgspec import Struct
from msgspec.structs import fields, replace

from hfv.catalogue.house_criticals import labelled
from hfv.catalogue.house_equipment import ENOUGH_TO_BE_NEW, MERGED_BY_KEY, is_own_minigun
from hfv.catalogue.house_locations import Location, added_locations
from hfv.catalogue.house_mounts import OwnMount, added_mounts
from hfv.catalogue.numbers import criticals_under, known_numbers
from hfv.catalogue.rule_set_choices import changeable_tables
from hfv.catalogue.rule_set_format import NONE, RuleSet, without_nulls
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.model.effects import Effect
from hfv.model.tables import DICE_FOR_ENTRIES

Data = dict[str, Any]

SET_BY_HFV: Final = ("id", "source", "rule")
EQUIPMENT: Final = ("chassis", "weapons", "rounds", "systems", "armour")
ORDER: Final = [field.encode_name for field in fields(RuleSet)]
WIDTH: Final = 100


def rule_set_data(book: Rulebook) -> Data:
    """Just what differs from stock, however many files it took to make these rules."""
    stock = stock_rulebook()
    numbers = _differing(keys_of(book.numbers), keys_of(stock.numbers))
    criticals = criticals_under(book.numbers, known_numbers(), stock.criticals)
    data = {
        "name": book.name,
        "description": book.description,
        "author": book.author,
        "options": _differing(keys_of(book.options), keys_of(stock.options)),
        "numbers": {key: value for key, value in numbers.items() if key != "hit-location"},
        "locations": _added(added_locations(book), Location()),
        "tables": changed_tables(book),
        "criticals": _entries(book.criticals, criticals, book),
        "mounts": _mounts(book),
        "hard-points": {
            id: _by_key(layout, stock.hard_points.get(id, {}))
            for id, layout in book.hard_points.items()
            if layout != stock.hard_points.get(id)
        },
        **{each: _entries(getattr(book, each), getattr(stock, each), book) for each in EQUIPMENT},
    }
    return {key: value for key, value in data.items() if value}


def changed_tables(book: Rulebook) -> dict[str, list[str]]:
    stock = stock_rulebook().tables
    entries = {id: book.tables[id].entries() for id in changeable_tables(book)}
    return {
        id: each for id, each in entries.items() if id not in stock or each != stock[id].entries()
    }


def keys_of(entry: Struct) -> Data:
    """All that a file can say of it, as JSON would hold it."""
    values = {field.encode_name: getattr(entry, field.name) for field in fields(entry)}
    plain: Data = msgspec.json.decode(msgspec.json.encode(values))
    return {key: value for key, value in plain.items() if key not in SET_BY_HFV}


def _differing(now: Data, before: Data) -> Data:
    return {key: value for key, value in now.items() if value != before.get(key)}


def _by_key(now: Mapping[str, Any], before: Mapping[str, Any]) -> Data:
    return _differing(dict.fromkeys(before, NONE) | dict(now), dict(before))


def _added(entries: Mapping[str, Struct], usual: Struct) -> Data:
    return {id: _differing(keys_of(each), keys_of(usual)) for id, each in entries.items()}


def _mounts(book: Rulebook) -> Data:
    return _added(added_mounts(book), OwnMount(location=""))


def _entries(now: Mapping[str, Any], stock: Mapping[str, Any], book: Rulebook) -> Data:
    written = {}
    for id, entry in now.items():
        if id not in stock:
            written[id] = _in_full(entry, book)
        elif change := _change(id, entry, stock[id], book):
            written[id] = change
    return written


def _in_full(entry: Struct, book: Rulebook) -> Data:
    """With the keys that are needed, and those that are not at their defaults."""
    needed = ENOUGH_TO_BE_NEW.get(type(entry), set())
    keys = _unlabelled(entry, book)
    return {
        field.encode_name: keys[field.encode_name]
        for field in fields(entry)
        if field.encode_name in keys
        and (field.encode_name in needed or getattr(entry, field.name) != field.default)
    }


def _change(id: str, entry: Struct, stock: Struct, book: Rulebook) -> Data:
    now, before = _unlabelled(entry, book), keys_of(stock)
    change = {key: now[key] for key in _differing(keys_of(entry), before)}
    for key in change.keys() & MERGED_BY_KEY:
        change[key] = _by_key(now[key], before[key])
    # TOML cannot empty a key, so a passive that is now a gun is written afresh over another gun.
    if change.get("lays", "") is None:
        return {"based-on": "rifle"} | {key: now[key] for key in now if key != "lays"}
    return {"based-on": id} | change if is_own_minigun(id, change) else change


def _unlabelled(entry: Any, book: Rulebook) -> Data:
    """Its keys, less the words that hfv would give its modifiers anyway."""

    def bare(effect: Any) -> Any:
        if not (isinstance(effect, Effect) and effect.modify):
            return effect
        shorter = (replace(effect, condition=None, label=each) for each in (None, effect.label))
        table = book.tables[effect.modify]
        return next((e for e in shorter if labelled(e, entry.name, table) == effect), effect)

    if hasattr(entry, "effects"):
        entry = replace(entry, effects=tuple(map(bare, entry.effects)))
    return keys_of(entry)


def rule_set_toml(data: Data) -> str:
    """It reads back as the same data, less any null."""
    data = without_nulls(data)
    keys = sorted(data, key=lambda key: ORDER.index(key) if key in ORDER else len(ORDER))
    blocks = [_lines({key: data[key] for key in keys if not isinstance(data[key], dict)})]
    for key in keys:
        if isinstance(data[key], dict):
            blocks += _blocks(key, data[key])
    return "\n".join(filter(None, blocks))


def _blocks(name: str, section: Data) -> Iterator[str]:
    if name != "tables" and section and all(isinstance(each, dict) for each in section.values()):
        for id, entry in section.items():
            yield f"[{_key(name)}.{_key(id)}]\n{_lines(entry)}"
    else:
        yield f"[{_key(name)}]\n{_lines(section, by_roll=name == 'tables')}"


def _lines(table: Data, by_roll: bool = False) -> str:
    return "".join(_line(_key(key), value, by_roll) + "\n" for key, value in table.items())


def _line(key: str, value: Any, by_roll: bool) -> str:
    line = f"{key} = {_inline(value)}"
    if isinstance(value, dict) and value and len(line) > WIDTH:
        return "\n".join(f"{key}.{_key(inner)} = {_inline(each)}" for inner, each in value.items())
    if not isinstance(value, list):
        return line
    dice = DICE_FOR_ENTRIES.get(len(value), 0) * by_roll
    if len(line) <= WIDTH and dice != 2:
        return line
    # Nobody can count along eleven entries, so each is told its roll.
    rows = (
        f"  {_inline(each)},{f'  # {roll}' * bool(dice)}" for roll, each in enumerate(value, dice)
    )
    return "\n".join([f"{key} = [", *rows, "]"])


def _inline(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, str):
        value = re.sub("[\ud800-\udfff]", " ", value)  # which JSON allows, and UTF-8 does not
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _inline(key)
