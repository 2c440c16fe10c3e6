"""The tables and criticals of a house-rules file, and checking that they hang together."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any, Final

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from hfv.catalogue.reading import convert, look_up, matches, names_in, slug
from hfv.catalogue.stock_names import rule_titles
from hfv.errors import BadInput, nearest, warn, within
from hfv.model.effects import VERBS, Critical, Effect
from hfv.model.profile import Profile
from hfv.model.tables import Table

Tables = Mapping[str, Table]
Criticals = Mapping[str, Critical]

LEAD_TO_CRITICALS: Final = ("critical", "part", "result")
DEEPEST_ROLLS: Final = 6  # tables that one critical may go through
_BLANK: Final = asdict(Effect())


def critical_names(criticals: Criticals) -> Iterator[tuple[str, str]]:
    """A critical is printed by its own name, and by the id and title of its rule."""
    yield from names_in(criticals)
    yield from ((f"crit-{id}", id) for id in criticals)
    yield from rule_titles("crit-")


def by_critical_id(
    stock: Criticals,
    changes: Mapping[str, dict[str, Any]],
    tables: Mapping[str, list[str]],
) -> dict[str, dict[str, Any]]:
    """A heading with an old critical's printed name means that one, unless the file rolls it."""
    rolled = {slug(face) for faces in tables.values() for face in faces}

    def id_of(name: str) -> str:
        found = matches(name, stock, critical_names(stock))
        is_old = len(found) == 1 and name not in rolled and found[0] not in changes
        return found[0] if is_old else name

    return {id_of(name): change for name, change in changes.items()}


def warn_of_unused(before: Criticals, criticals: Criticals, tables: Tables, source: str) -> None:
    """A misspelt heading makes a new critical, which nothing leads to."""
    used = {table.critical_for(each) for table in tables.values() for each in table.outcomes()}
    used |= {critical.as_old_damage for critical in criticals.values()}
    for id in criticals:
        if id not in before and id not in used:
            close = nearest(id, dict(critical_names(before)) | {each: each for each in before})
            mend = f"did you mean {close!r}?" if close else "give it a face under [tables]"
            warn(within(source, "criticals", id), f"no table gives it, so it never happens; {mend}")


def merged_criticals(
    stock: Criticals, changes: Mapping[str, dict[str, Any]], tables: Tables, source: str
) -> dict[str, Critical]:
    merged = dict(stock)
    for id, change in changes.items():
        path, name = f"criticals.{id}", id.replace("-", " ").capitalize()
        start = to_builtins(stock[id]) if id in stock else {"name": name}
        critical = convert(start | change | {"id": id, "source": "house"}, Critical, source, path)
        where = f"{source}: {path}"
        if critical.rule != (stock[id].rule if id in stock else ""):
            raise BadInput(f"{where}.rule: hfv sets this itself; leave it out")
        effects = tuple(
            _checked(effect, critical, tables, f"{where}.effects[{number}]")
            for number, effect in enumerate(critical.effects, 1)
        )
        hits = any(effect.hit is not None for effect in effects)
        if hits and not critical.once and (id not in stock or effects != stock[id].effects):
            raise BadInput(
                f"{where}: its hit could bring the same critical for ever; add once = true"
            )
        merged[id] = replace(critical, effects=effects)
    for id in changes:
        if result := merged[id].as_old_damage:
            where = f"{source}: criticals.{id}.as-old-damage"
            result = look_up("critical", result, merged, where, critical_names(merged))
            merged[id] = replace(merged[id], as_old_damage=result)
    return merged


def _checked(effect: Effect, critical: Critical, tables: Tables, where: str) -> Effect:
    verbs = effect.verbs()
    if len(verbs) != 1:
        fault = f"it has {' and '.join(verbs)}" if verbs else "it does nothing"
        raise BadInput(f"{where}: {fault}; an effect takes just one of: {', '.join(VERBS)}")
    (verb,) = verbs
    given = {key for key, value in asdict(effect).items() if value != _BLANK[key]} - {verb}
    for key in sorted(given - set(VERBS[verb])):
        raise BadInput(f"{where}.{key.replace('_', '-')}: '{verb}' does not take this key")
    needs = {"change": {"by", "divide", "at_most"}, "cap": {"at_most"}, "modify": {"by"}}
    if verb in needs and not given & needs[verb]:
        keys = " or ".join(sorted(needs[verb])).replace("_", "-")
        raise BadInput(f"{where}: say how much, with {keys}")
    if effect.change == "speed" and effect.by > 0:
        raise BadInput(f"{where}.by: a critical can lower speed, but not raise it")
    if effect.roll:
        return replace(effect, roll=_table(effect.roll, tables, ("result",), f"{where}.roll"))
    if effect.save:
        return replace(effect, save=_table(effect.save, tables, ("save",), f"{where}.save"))
    if effect.modify:
        id = look_up("table", effect.modify, tables, f"{where}.modify", names_in(tables))
        label = effect.label or critical.name.lower()
        condition = f"{label}: {effect.by:+} {tables[id].name.lower()}"
        if effect.condition is not None:
            condition = effect.condition
        return replace(effect, modify=id, label=label, condition=condition)
    return effect


def _table(name: str, tables: Tables, purposes: Iterable[str], where: str) -> str:
    known = [id for id, table in tables.items() if table.purpose in purposes]
    return look_up("table", name, known, where, names_in(tables))


def merged_tables(
    stock: Tables, changes: Mapping[str, list[str]], criticals: Criticals, source: str
) -> dict[str, Table]:
    """Each change lists an outcome for each face."""
    merged = dict(stock)
    # A table that is read by a modified total has more rows than faces.
    by_face = {id: each for id, each in stock.items() if not each.plus_damage and not each.figures}
    for name, faces in changes.items():
        table = stock[_table(name, by_face, LEAD_TO_CRITICALS, f"{source}: tables")]
        where = f"{source}: tables.{name}"
        if len(faces) != 6:
            raise BadInput(f"{where}: it has {len(faces)} entries; give one for each of 6 faces")
        known = [*criticals, *table.again, *table.criticals]
        # Parts of cars and bikes share names, so the table's own come first.
        own = [(criticals[id].name, id) for id in table.outcomes() if id in criticals]
        printed = [*critical_names(criticals), *(("roll again", id) for id in table.again)]
        outcomes = [
            look_up("critical", face, known, where, own if matches(face, known, own) else printed)
            for face in faces
        ]
        if outcomes != [table.outcome(face, face) for face in range(1, 7)]:
            merged[table.id] = replace(table, rows=rows_of(outcomes), changed=True)
    return merged


def rows_of(faces: Iterable[str]) -> tuple[tuple[int, str], ...]:
    runs = groupby(enumerate(faces, 1), key=lambda face: face[1])
    return tuple([*run][-1] for _, run in runs)


def check_references(tables: Tables, criticals: Criticals, profiles: Iterable[Profile]) -> None:
    """Raises KeyError for a table or critical that is named, and is not there."""
    table_ids, critical_ids = set(), set()
    for table in tables.values():
        table_ids |= {*table.again.values()}
        if table.purpose in LEAD_TO_CRITICALS:
            critical_ids |= {*map(table.critical_for, {*table.outcomes()} - {*table.again})}
    for critical in criticals.values():
        table_ids |= {each.roll or each.save or each.modify or "" for each in critical.effects}
    for profile in profiles:
        critical_ids |= {*profile.instead.values()}
        table_ids |= {profile.damage_table, profile.control_table, profile.spikes_table}
        table_ids |= {profile.link_table, *(place.table for place in profile.places.values())}
        table_ids |= {place.mount_table for place in profile.places.values()}
    for id in sorted((table_ids - {"", *tables}) | (critical_ids - {*criticals})):
        raise KeyError(id)


def check_rolls_end(
    tables: Tables, criticals: Criticals, profiles: Iterable[Profile], source: str
) -> None:
    """Refuse criticals that could roll on each other's tables for ever."""
    for profile in profiles:
        depths: dict[str, int] = {}
        for id in criticals:
            _depth(id, (), depths, tables, criticals, profile, source)


def _depth(
    id: str,
    path: tuple[str, ...],
    depths: dict[str, int],
    tables: Tables,
    criticals: Criticals,
    profile: Profile,
    source: str,
) -> int:
    id = profile.instead.get(id, id)
    if id in path:
        circle = " leads to ".join((*path[path.index(id) :], id))
        raise BadInput(f"{source}: criticals.{id}: it could go on for ever: {circle}")
    if id not in depths:
        effects = criticals[id].effects
        rolled = [tables[effect.roll] for effect in effects if effect.roll]
        rolled += [tables["weapon"] for effect in effects if effect.call == "built-on-weapon"]
        depths[id] = sum(
            1
            + max(
                _depth(
                    table.critical_for(each),
                    (*path, id),
                    depths,
                    tables,
                    criticals,
                    profile,
                    source,
                )
                for each in table.outcomes()
            )
            for table in rolled
        )
        if depths[id] > DEEPEST_ROLLS:
            raise BadInput(
                f"{source}: criticals.{id}: it could roll on more than {DEEPEST_ROLLS} tables"
            )
    return depths[id]
