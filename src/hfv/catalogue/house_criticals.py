"""The criticals of a rule set, and the effects that they, its weapons and its rounds bring."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final, TypeVar

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from hfv.catalogue.reading import convert, look_up, matches, names_in, slug
from hfv.catalogue.rule_set_format import RuleSet
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.catalogue.stock_names import rule_titles
from hfv.errors import BadInput, Place, Where, within
from hfv.model.effects import VERBS, Critical, Effect
from hfv.model.equipment import Round, Weapon
from hfv.model.tables import Table

Tables = Mapping[str, Table]
Harmful = TypeVar("Harmful", Critical, Weapon, Round)

LEAD_TO_CRITICALS: Final = ("critical", "part", "result")
_BLANK: Final = asdict(Effect())


def critical_names(criticals: Mapping[str, Critical]) -> Iterator[tuple[str, str]]:
    """A critical is printed by its own name, and by the id and title of its rule."""
    yield from names_in(criticals)
    yield from ((f"crit-{id}", id) for id in criticals)
    yield from rule_titles("crit-")


def by_critical_id(old: Mapping[str, Critical], rules: RuleSet) -> dict[str, dict[str, Any]]:
    """A heading with an old critical's printed name means that one, unless the file rolls it."""
    rolled = {slug(each) for entries in rules.tables.values() for each in _words_in(entries)}

    def id_of(name: str) -> str:
        found = matches(name, old, critical_names(old))
        is_old = len(found) == 1 and name not in rolled and found[0] not in rules.criticals
        return found[0] if is_old else name

    return {id_of(name): change for name, change in rules.criticals.items()}


def _words_in(table: object) -> list[str]:
    entries = (
        table.values() if isinstance(table, dict) else table if isinstance(table, list) else ()
    )
    return [each for each in entries if isinstance(each, str)]


def with_criticals(book: Rulebook, rules: RuleSet, source: str) -> Rulebook:
    """Their effects are checked later, since they may name tables that are not there yet."""
    old, merged = book.criticals, dict(book.criticals)
    changes = by_critical_id(old, rules)
    for id, change in changes.items():
        where = within(source, "criticals", id)
        start = to_builtins(old[id]) if id in old else {"name": id.replace("-", " ").capitalize()}
        change = convert(change, dict[str, Any], where)
        merged[id] = convert(start | change | {"id": id, "source": "house"}, Critical, where)
        if merged[id].rule != (old[id].rule if id in old else ""):
            raise BadInput.at(within(where, "rule"), "hfv sets this itself; leave it out")
    for id in changes:
        if result := merged[id].as_old_damage:
            where = within(source, "criticals", id, "as-old-damage")
            result = look_up("critical", result, merged, where, critical_names(merged))
            merged[id] = replace(merged[id], as_old_damage=result)
    return replace(book, criticals=merged)


def named_criticals(book: Rulebook) -> dict[str, str]:
    """The names, by id, of the criticals that a rule set has added or renamed."""
    stock = stock_rulebook().criticals
    return {
        id: each.name
        for id, each in book.criticals.items()
        if each.source == "house" and (id not in stock or stock[id].name != each.name)
    }


def with_named_outcomes(book: Rulebook, rules: RuleSet, source: str) -> Rulebook:
    """A roll is told from its table alone, so the table carries the names."""
    named, tables = named_criticals(book), dict(book.tables)
    for id, table in book.tables.items():
        outcomes = table.outcomes() if table.purpose in LEAD_TO_CRITICALS else []
        ids = {each: table.critical_for(each) for each in outcomes if each not in table.again}
        names = {outcome: named[each] for outcome, each in ids.items() if each in named}
        if names != table.names:
            tables[id] = replace(table, names=names)
    return replace(book, tables=tables)


def with_checked_effects(book: Rulebook, rules: RuleSet, source: str) -> Rulebook:
    return replace(
        book,
        criticals=_checked_all(book.criticals, book.tables, within(source, "criticals")),
        weapons=_checked_all(book.weapons, book.tables, within(source, "weapons")),
        rounds=_checked_all(book.rounds, book.tables, within(source, "rounds")),
    )


def _checked_all(entries: dict[str, Harmful], tables: Tables, where: Place) -> dict[str, Harmful]:
    checked = dict(entries)
    for id, entry in entries.items():
        if entry.source == "house" and entry.effects:
            effects = tuple(
                _checked(effect, entry.name, tables, within(where, id, "effects", number))
                for number, effect in enumerate(entry.effects, 1)
            )
            checked[id] = replace(entry, effects=effects)
    return checked


def _checked(effect: Effect, owner: str, tables: Tables, where: Place) -> Effect:
    verbs = effect.verbs()
    if len(verbs) != 1:
        fault = f"it has {' and '.join(verbs)}" if verbs else "it does nothing"
        raise BadInput.at(where, f"{fault}; an effect takes just one of: {', '.join(VERBS)}")
    (verb,) = verbs
    given = {key for key, value in asdict(effect).items() if value != _BLANK[key]} - {verb}
    for key in sorted(given - set(VERBS[verb])):
        raise BadInput.at(within(where, key.replace("_", "-")), f"'{verb}' does not take this key")
    needs = {"change": {"by", "divide", "at_most"}, "cap": {"at_most"}, "modify": {"by"}}
    if verb in needs and not given & needs[verb]:
        keys = " or ".join(sorted(needs[verb])).replace("_", "-")
        raise BadInput.at(where, f"say how much, with {keys}")
    if effect.change == "speed" and effect.by > 0:
        raise BadInput.at(within(where, "by"), "a critical can lower speed, but not raise it")
    if effect.roll:
        return replace(effect, roll=_table(effect.roll, tables, ("result",), within(where, "roll")))
    if effect.save:
        return replace(effect, save=_table(effect.save, tables, ("save",), within(where, "save")))
    if effect.modify:
        id = look_up("table", effect.modify, tables, within(where, "modify"), names_in(tables))
        return labelled(replace(effect, modify=id), owner, tables[id])
    return effect


def labelled(effect: Effect, owner: str, table: Table) -> Effect:
    """A modifier, with words for the log and the record sheet if it has none."""
    label = effect.label or owner.lower()[:80]
    condition = f"{label}: {effect.by:+} {table.name.lower()}"[:80]
    return replace(
        effect, label=label, condition=condition if effect.condition is None else effect.condition
    )


def _table(name: str, tables: Tables, purposes: Iterable[str], where: Where) -> str:
    known = [id for id, table in tables.items() if table.purpose in purposes]
    return look_up("table", name, known, where, names_in(tables))
