"""The dice tables of a rule set: on one die or two, by faces or by ranges."""

import re
from typing import Any, Final

from msgspec.structs import replace

from hfv.catalogue.die_text import spans, title_of
from hfv.catalogue.house_criticals import LEAD_TO_CRITICALS, critical_names
from hfv.catalogue.reading import convert, look_up, matches, names_in, slug
from hfv.catalogue.rule_set_choices import changeable_tables
from hfv.catalogue.rule_set_format import RuleSet
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput, Place, within
from hfv.model.tables import DICE_FOR_ENTRIES, Purpose, Table

_RANGE: Final = re.compile(r"([0-9]{1,2})(?:-(?:to-)?([0-9]{1,2}))?")


def rule_for_table(id: str) -> str:
    """The rule index has an entry for each table of results or saves that a rule set adds."""
    return f"house-table-{id}"


def with_new_tables(book: Rulebook, rules: RuleSet, source: str) -> Rulebook:
    """Those that an effect rolls on. They are left empty, for `with_tables` to fill."""
    effects = book.harmful_effects()
    saves = [effect.save for system in book.systems.values() for effect in system.effects]
    purposes: dict[str, Purpose] = {slug(each.roll): "result" for each in effects if each.roll}
    purposes |= {slug(id): "save" for id in (*saves, *(each.save for each in effects)) if id}
    new = {
        id: Table(id=id, name=title_of(id), rule=rule_for_table(id), purpose=purposes[id])
        for id in rules.tables
        if id in purposes and not matches(id, book.tables, names_in(book.tables))
    }
    for id in new:
        if not re.fullmatch(r"[\w-]{1,40}", id):
            cause = "a new table's name has up to 40 letters, digits and hyphens"
            raise BadInput.at(within(source, "tables", id), cause)
    return replace(book, tables=book.tables | new)


def with_tables(book: Rulebook, rules: RuleSet, source: str) -> Rulebook:
    tables, choices = dict(book.tables), changeable_tables(book)
    given = {}
    if "hit-location" in rules.numbers:
        given["hit-location"] = (
            rules.numbers["hit-location"],
            within(source, "numbers", "hit-location"),
        )
    for name, entries in rules.tables.items():
        id, where = _table_called(name, book, choices, source), within(source, "tables", name)
        if id == "hit-location" and id in given:
            raise BadInput.at(where, "it is under [numbers] too; give it once")
        given[id] = entries, where
    for id, (entries, where) in given.items():
        table = book.tables[id]
        outcomes = [
            _outcome(each, table, choices[id], book, where) for each in _listed(entries, where)
        ]
        if outcomes != table.entries():
            tables[id] = replace(table.with_entries(outcomes), changed=True)
    for where_hit in tables["which-leg"].outcomes():
        if where_hit not in choices["which-leg"]:
            where = within(source, "locations", where_hit, "low")
            raise BadInput.at(where, "the table which-leg gives this location, so it must be low")
    numbers = replace(book.numbers, hit_location=tuple(tables["hit-location"].entries()))
    return replace(book, tables=tables, numbers=numbers)


def _table_called(name: str, book: Rulebook, choices: dict[str, list[str]], source: str) -> str:
    where = within(source, "tables")
    try:
        return look_up("table", name, choices, where, names_in(book.tables))
    except BadInput as error:
        cause = error.cause
        if name in book.tables:
            cause = f"unknown table {name!r} here, since it lists no criticals; look in [numbers]"
        elif "did you mean" not in cause and "could be" not in cause:
            cause += "; a new one needs a location, or an effect that rolls on it"
        raise BadInput.at(where, cause) from None


def _listed(entries: Any, where: Place) -> list[str]:
    """An entry for each face of one die, or for each total of two."""
    if isinstance(entries, dict):
        return _from_ranges(convert(entries, dict[str, str], where), where)
    listed = convert(entries, list[str], where)
    if len(listed) not in DICE_FOR_ENTRIES:
        has = "1 entry" if len(listed) == 1 else f"{len(listed)} entries"
        cause = f"it has {has}; give one for each of 6 faces, "
        raise BadInput.at(where, cause + "or for two dice one for each of the 11 totals")
    return listed


def _from_ranges(ranges: dict[str, str], where: Place) -> list[str]:
    by_roll: dict[int, str] = {}
    for key, entry in ranges.items():
        for piece in key.split(","):
            found = _RANGE.fullmatch(piece.strip("-"))
            low, high = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
            if not 1 <= low <= high <= 12:
                cause = "write a roll from 1 to 12, or a range of them, such as 7 or 2-4"
                raise BadInput.at(within(where, key), cause)
            if twice := [roll for roll in range(low, high + 1) if roll in by_roll]:
                raise BadInput.at(within(where, key), f"{spans(twice)} is given twice")
            by_roll |= dict.fromkeys(range(low, high + 1), entry)
    rolls = range(2, 13) if max(by_roll, default=0) > 6 else range(1, 7)
    if 1 in by_roll and 1 not in rolls:
        raise BadInput.at(where, "one die gives 1-6 and two give 2-12, but this has some of each")
    if missing := [roll for roll in rolls if roll not in by_roll]:
        raise BadInput.at(where, f"nothing is given for a roll of {spans(missing)}")
    return [by_roll[roll] for roll in rolls]


def _outcome(entry: str, table: Table, known: list[str], book: Rulebook, where: Place) -> str:
    if table.purpose not in LEAD_TO_CRITICALS:
        what = "result" if table.purpose else "mount" if "mounts" in table.id else "location"
        return look_up(what, entry, known, where)
    criticals = book.criticals
    # Parts of cars and bikes share names, so the table's own come first.
    own = [(criticals[id].name, id) for id in table.outcomes() if id in criticals]
    printed = [*critical_names(criticals), *(("roll again", id) for id in table.again)]
    return look_up("critical", entry, known, where, own if matches(entry, known, own) else printed)
