"""Every rule in players' words, with where it comes from and how we read it.

The words are in data/rules, one file a chapter. They never repeat a number that the Rulebook
holds: they name it as `{kick_damage}` (any field of Numbers or Options, or
`{mounts[hfv][left-arm]}`), or ask for a whole table with `lists`, which is one of:

    chassis:NAME        that chassis, or all with that layout of mounts
    pedestrians         the pedestrian chassis
    weapons:CLASS,...   the weapons of those classes
    passives:KIND,...   the layers of those passives
    mounts:LAYOUT       the mounts of that layout
    hit-location        the d6 table of an HFV's locations
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from hfv.catalogue.reading import DATA, look_up, read_toml
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.model.equipment import Chassis, Source, Weapon

Rows = tuple[tuple[str, ...], ...]

# How one rule mentions another.
REFERENCE = re.compile(r"`([^`]+)`")


class Ruling(Struct, frozen=True, forbid_unknown_fields=True):
    """A part of a rule that is ours, kept apart so that nobody takes it for the source's."""

    source: Literal["ruling", "house"]
    text: str


class Rule(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: str
    title: str
    source: Source
    cite: str = ""
    text: str
    rulings: tuple[Ruling, ...] = ()
    table: Rows = ()  # the first row is the header
    aliases: tuple[str, ...] = ()
    lists: str = ""
    entries: tuple[str, ...] = ()  # the ids of the chassis or weapons that `lists` found


class Chapter(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    intro: str
    rules: tuple[Rule, ...]


def chapters(book: Rulebook | None = None) -> tuple[Chapter, ...]:
    """The rules in teaching order, with the numbers and options of this rulebook."""
    return _filled_chapters(book or stock_rulebook())


def rule_index(book: Rulebook | None = None) -> dict[str, Rule]:
    """Every rule by its id, in teaching order. Aliases are left to find_rule."""
    return {rule.id: rule for chapter in chapters(book) for rule in chapter.rules}


def find_rule(name: str, book: Rulebook | None = None) -> Rule:
    """The rule with this id or alias, or the one that lists this weapon or chassis."""
    names = rule_index(book)
    rules = tuple(names.values())
    # Ids come first, so that a house weapon cannot hide a rule by taking its name.
    for rule in rules:
        for alias in rule.aliases:
            names.setdefault(alias, rule)
    for rule in rules:
        for entry in rule.entries:
            names.setdefault(entry, rule)
    return names[look_up("rule", name, names)]


@cache
def _written_chapters() -> tuple[Chapter, ...]:
    paths = sorted((DATA / "rules").glob("*.toml"))
    return tuple(msgspec.convert(read_toml(path), Chapter) for path in paths)


@lru_cache(maxsize=8)
def _filled_chapters(book: Rulebook) -> tuple[Chapter, ...]:
    values = asdict(book.numbers) | asdict(book.options) | {"mounts": book.hard_points}
    return tuple(
        Chapter(
            chapter.title,
            _fill(chapter.intro, values),
            tuple(_filled_rule(rule, book, values) for rule in chapter.rules),
        )
        for chapter in _written_chapters()
    )


def _fill(text: str, values: dict[str, object]) -> str:
    # The files wrap their lines; whoever shows the text wraps it afresh.
    return " ".join(text.split()).format_map(values)


def _filled_rule(rule: Rule, book: Rulebook, values: dict[str, object]) -> Rule:
    table = tuple(tuple(_fill(cell, values) for cell in row) for row in rule.table)
    entries: Sequence[Chassis | Weapon] = ()
    if rule.lists:
        table, entries = _listing(rule.lists, book)
    rulings = [replace(ruling, text=_fill(ruling.text, values)) for ruling in rule.rulings]
    # Without this note a player's own figure would pass for the article's or the book's.
    if changed := ", ".join(_changes(rule, entries, book)):
        rulings.append(Ruling("house", f"Your house rules set these: {changed}."))
    return replace(
        rule,
        text=_fill(rule.text, values),
        rulings=tuple(rulings),
        table=table,
        entries=tuple(entry.id for entry in entries),
    )


def _changes(rule: Rule, entries: Sequence[Chassis | Weapon], book: Rulebook) -> Iterator[str]:
    """The names of whatever this rule shows that is not as in the stock rulebook."""
    stock = stock_rulebook()
    cells = (cell for row in rule.table for cell in row)
    words = " ".join([rule.text, *(ruling.text for ruling in rule.rulings), *cells])
    shown = {*re.findall(r"\{(\w+)", words), rule.lists.replace("-", "_")}
    for name, value in asdict(book.numbers).items():
        if name in shown and value != getattr(stock.numbers, name):
            yield name.replace("_", "-")
    for entry in entries:
        if entry not in (stock.chassis.get(entry.id), stock.weapons.get(entry.id)):
            yield entry.id


def _listing(lists: str, book: Rulebook) -> tuple[Rows, Sequence[Chassis | Weapon]]:
    kind, _, argument = lists.partition(":")
    wanted = argument.split(",")
    match kind:
        case "chassis":
            chassis = [c for c in book.chassis.values() if argument in (c.id, c.hard_points)]
            return _rows([_chassis_row(each) for each in chassis]), chassis
        case "pedestrians":
            people = [c for c in book.chassis.values() if c.kind == "pedestrian"]
            return _rows([_pedestrian_row(each) for each in people]), people
        case "weapons":
            guns = [weapon for weapon in book.weapons.values() if weapon.size in wanted]
            return _rows([_gun_row(each) for each in guns]), guns
        case "passives":
            layers = [weapon for weapon in book.weapons.values() if weapon.lays in wanted]
            return _rows([_layer_row(each) for each in layers]), layers
        case "mounts":
            return (("Mount", "Largest class"), *book.hard_points[argument].items()), ()
        case "hit-location":
            return (("d6", "Location"), *_location_rows(book.numbers.hit_location)), ()
    raise ValueError(f"a rule lists {lists!r}, which is not a kind of table")


def _rows(records: list[dict[str, str]]) -> Rows:
    if not records:  # house rules can move every weapon out of a class
        return ()
    return (tuple(records[0]), *(tuple(record.values()) for record in records))


def _chassis_row(chassis: Chassis) -> dict[str, str]:
    return {
        "Chassis": chassis.id,
        "Damage points": str(chassis.damage),
        "Increments": "/".join(map(str, chassis.increments)) or "none",
        "Armour": str(chassis.armour),
        "Maximum speed": str(chassis.max_speed),
        "Acceleration": str(chassis.acceleration),
        "Braking": str(chassis.braking),
        "Handling": str(chassis.handling),
        "Payload": f"{chassis.payload:,}",
        "Cost": f"${chassis.cost:,}",
    }


def _pedestrian_row(chassis: Chassis) -> dict[str, str]:
    return {
        "Chassis": chassis.id,
        "CON": str(chassis.damage),
        "Body armour": str(chassis.armour),
        "Payload": f"{chassis.payload:,}",
        "Cost": f"${chassis.cost:,}",
    }


def _gun_row(weapon: Weapon) -> dict[str, str]:
    notes = {
        "high explosive": weapon.he,
        "armour-piercing": weapon.armour_piercing,
        "guided": weapon.guided,
        "laser": weapon.laser,
    }
    return {
        "Weapon": weapon.id,
        "Class": weapon.size,
        "Damage": f"{weapon.damage:+}",
        "Accuracy": f"{weapon.accuracy:+}",
        "Range": str(weapon.range),
        "Shots": "1 a turn" if weapon.laser else str(weapon.shots),
        "Weight": f"{weapon.weight:,}",
        "Cost": f"${weapon.cost:,}",
        "Notes": ", ".join(note for note, applies in notes.items() if applies),
    }


def _layer_row(weapon: Weapon) -> dict[str, str]:
    return {
        "Layer": weapon.id,
        "Class": weapon.size,
        "Lays": f"`{weapon.lays}`",
        "Shots": str(weapon.shots),
        "Weight": f"{weapon.weight:,}",
        "Cost": f"${weapon.cost:,}",
    }


def _location_rows(locations: Sequence[str]) -> Iterator[tuple[str, str]]:
    for location, run in groupby(enumerate(locations, 1), key=lambda face: face[1]):
        faces = [face for face, _ in run]
        span = f"{faces[0]}-{faces[-1]}" if len(faces) > 1 else str(faces[0])
        yield span, location.replace("-", " ").capitalize()
