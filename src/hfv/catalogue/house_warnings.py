"""Slips in a rule set that opens, but may not mean what its writer meant."""

from collections.abc import Iterator

from hfv.catalogue.house_criticals import by_critical_id, critical_names
from hfv.catalogue.house_equipment import stock_designs_called
from hfv.catalogue.house_locations import added_locations
from hfv.catalogue.house_mounts import added_mounts
from hfv.catalogue.numbers import criticals_under, known_numbers
from hfv.catalogue.reading import slug
from hfv.catalogue.rule_set_format import RuleSet
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import nearest, warn, within

Slips = Iterator[tuple[tuple[str, ...], str]]  # the keys of each, and its cause


def warn_of_slips(before: Rulebook, book: Rulebook, rules: RuleSet, source: str) -> None:
    for keys, cause in (
        *_shared_names(before, book),
        *_unused_criticals(before, book),
        *_unused_parts(before, book),
        *_overruled_numbers(before, book, rules),
    ):
        warn(within(source, *keys), cause)


def _shared_names(before: Rulebook, book: Rulebook) -> Slips:
    for id in book.chassis:
        if id not in before.chassis and stock_designs_called(id):
            cause = (
                f"a stock design has this name too, so every unit given as {id!r} is now this "
                f"bare chassis, with no weapons; give the chassis another name, such as my-{id}"
            )
            yield ("chassis", id), cause
    for sections in (("chassis", "weapons"), ("systems",), ("rounds",)):
        old = _names(before, sections)
        owners = {slug(name): (section, id) for name, section, id in reversed(old)}
        for name, section, id in _names(book, sections):
            owner = owners.setdefault(slug(name), (section, id))
            if owner != (section, id) and (name, section, id) not in old:
                cause = f"{'.'.join(owner)} is called {name!r} too; give this a name of its own"
                yield (section, id), cause


def _names(book: Rulebook, sections: tuple[str, ...]) -> list[tuple[str, str, str]]:
    return [
        (name, section, id)
        for section in sections
        for id, entry in getattr(book, section).items()
        for name in (id, entry.name)
    ]


def _unused_criticals(before: Rulebook, book: Rulebook) -> Slips:
    """A misspelt heading makes a new critical, which nothing leads to."""
    used = {table.critical_for(each) for table in book.tables.values() for each in table.outcomes()}
    used |= {critical.as_old_damage for critical in book.criticals.values()}
    for id in book.criticals:
        if id not in before.criticals and id not in used:
            old = dict(critical_names(before.criticals)) | {each: each for each in before.criticals}
            close = nearest(id, old)
            mend = f"did you mean {close!r}?" if close else "give it a face under [tables]"
            yield ("criticals", id), f"no table gives it, so it never happens; {mend}"


def _unused_parts(before: Rulebook, book: Rulebook) -> Slips:
    rolled = {*book.tables["hit-location"].outcomes(), *book.tables["which-leg"].outcomes()}
    for id in added_locations(book):
        if id not in rolled and id not in before.profiles["hfv"].places:
            cause = "the table hit-location never gives it, so only an aimed shot can strike it"
            yield ("locations", id), cause
    for id in added_mounts(book):
        if not any(id in layout for layout in book.hard_points.values()):
            yield ("mounts", id), "no layout of hard points lists it, so nothing can be put on it"
    for id in book.hard_points:
        if id not in before.hard_points and all(c.hard_points != id for c in book.chassis.values()):
            close = nearest(id, {each: each for each in before.hard_points})
            mend = f"did you mean {close!r}?" if close else "name it as a chassis's hard-points"
            yield ("hard-points", id), f"no chassis has this layout; {mend}"


def _overruled_numbers(before: Rulebook, book: Rulebook, rules: RuleSet) -> Slips:
    changes = by_critical_id(before.criticals, rules)
    for key, number in known_numbers().items():
        if key in rules.numbers and number.effect:
            id = number.effect.critical
            effects = book.criticals[id].effects
            written = criticals_under(book.numbers, [key], book.criticals)[id].effects
            there = any(map(number.effect.is_in, effects))
            if (id in changes and written != effects) or not there:
                yield ("numbers", key), f"the effects of the critical {id!r} are used instead"
