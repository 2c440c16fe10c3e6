"""Making sure that whatever a hit sets off comes to an end.

An effect can lead on in three ways. A `roll` gives another critical, so those must form no circle.
A `hit` can give any critical, so one that hits must be unable to happen again. A fall or a crash
brings hits too, but the unit is down by then, and cannot fall twice. Nothing leads back to a
weapon's or a round's effects, and a system's save can only cancel a critical.
"""

from collections.abc import Iterator, Sequence
from typing import Final

from hfv.catalogue.house_criticals import LEAD_TO_CRITICALS
from hfv.catalogue.rule_set_format import (
    DEEPEST_ROLLS,
    MOST_HITS_OF_A_WEAPON,
    MOST_HITS_OF_CRITICALS,
)
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput, Place, within
from hfv.model.effects import Critical, Effect
from hfv.model.equipment import Round, Weapon
from hfv.model.profile import Profile
from hfv.model.tables import Table

TOO_DEEP: Final = f"it could roll on more than {DEEPEST_ROLLS} tables"


def check_references(book: Rulebook) -> None:
    """Raises KeyError for a table, critical or location that is named, and is not there."""
    tables: set[str] = set()
    criticals: set[str] = set()
    for table in book.tables.values():
        tables |= {*table.again.values()}
        if table.purpose in LEAD_TO_CRITICALS:
            criticals |= {*map(table.critical_for, {*table.outcomes()} - {*table.again})}
    tables |= {each.roll or each.save or each.modify or "" for each in book.harmful_effects()}
    for system in book.systems.values():
        tables |= {effect.save or effect.modify or "" for effect in system.effects}
    for profile in book.profiles.values():
        criticals |= {*profile.instead.values()}
        tables |= {profile.damage_table, profile.control_table, profile.spikes_table}
        tables |= {profile.link_table, *(place.table for place in profile.places.values())}
        tables |= {place.mount_table for place in profile.places.values()}
    locations = {*book.numbers.hit_location, *book.tables["which-leg"].outcomes()}
    missing = (tables - {"", *book.tables}) | (criticals - {*book.criticals})
    for id in sorted(missing | (locations - {*book.profiles["hfv"].places})):
        raise KeyError(id)


def check_effects_end(book: Rulebook, source: str) -> None:
    for critical in book.criticals.values():
        if _hits(critical.effects) and not critical.once and not _uses_itself_up(critical):
            cause = "its hit could bring the same critical for ever; add once = true"
            raise BadInput.at(within(source, "criticals", critical.id), cause)
    for profile in book.profiles.values():
        rolls = _Rolls(book, profile, source)
        # The rule set's own come first, so that a refusal names something that is in the file.
        for critical in sorted(book.criticals.values(), key=lambda each: each.source != "house"):
            rolls.after(critical.id)
        for where, arm in _arms(book, source):
            if rolls.count(arm.effects) > DEEPEST_ROLLS:
                raise BadInput.at(where, TOO_DEEP)


def check_hits_are_few(book: Rulebook, source: str) -> None:
    """Each further hit multiplies the work of exact odds, and adds to that of an estimate."""
    for where, arm in _arms(book, source):
        if _hits(arm.effects) > MOST_HITS_OF_A_WEAPON:
            raise BadInput.at(where, f"the limit is {MOST_HITS_OF_A_WEAPON} further hits")
    hits = 0
    for critical in sorted(book.criticals.values(), key=lambda each: each.source == "house"):
        hits += _hits(critical.effects)
        if hits > MOST_HITS_OF_CRITICALS:
            cause = f"the criticals together may bring {MOST_HITS_OF_CRITICALS} further hits, "
            where = within(source, "criticals", critical.id, "effects")
            raise BadInput.at(where, cause + f"and this makes {hits}")


def _arms(book: Rulebook, source: str) -> Iterator[tuple[Place, Weapon | Round]]:
    for section in ("weapons", "rounds"):
        for id, each in getattr(book, section).items():
            if each.effects:
                yield within(source, section, id, "effects"), each


def _hits(effects: Sequence[Effect]) -> int:
    return sum(effect.hit is not None for effect in effects)


def _uses_itself_up(critical: Critical) -> bool:
    """Before its hit, it destroys the very thing that it needs."""
    first = next(at for at, effect in enumerate(critical.effects) if effect.hit is not None)
    before = critical.effects[:first]
    part = critical.wasted_if
    if part in ("engine", "fuel-tank") and Effect(disable=part) in before:
        return True
    return before[:2] == (Effect(weapon="destroyed"), Effect(call="if-explosive"))


class _Rolls:
    """Counts the tables that effects can go through, on one kind of unit."""

    def __init__(self, book: Rulebook, profile: Profile, source: str) -> None:
        self.book, self.profile, self.source = book, profile, source
        self.known: dict[str, int] = {}
        self.path: list[tuple[str, Table]] = []  # each critical on the way, and what it rolled on

    def after(self, id: str) -> int:
        id = self.profile.instead.get(id, id)
        way = [critical for critical, _ in self.path]
        if id in way:
            circle = " leads to ".join((*way[way.index(id) :], id))
            where = self._to_blame(self.path[way.index(id) :])
            raise BadInput.at(where, f"it could go on for ever: {circle}")
        if id not in self.known:
            self.known[id] = self.count(self.book.criticals[id].effects, id)
            if self.known[id] > DEEPEST_ROLLS:
                raise BadInput.at(within(self.source, "criticals", id), TOO_DEEP)
        return self.known[id]

    def count(self, effects: Sequence[Effect], critical: str = "") -> int:
        rolled = [effect.roll for effect in effects if effect.roll]
        rolled += ["weapon" for effect in effects if effect.call == "built-on-weapon"]
        total = 0
        for table in (self.book.tables[id] for id in rolled):
            self.path.append((critical, table))
            total += 1 + max(self.after(table.critical_for(each)) for each in table.outcomes())
            self.path.pop()
        return total

    def _to_blame(self, circle: list[tuple[str, Table]]) -> Place:
        own = [("criticals", id) for id, _ in circle if self.book.criticals[id].source == "house"]
        own += [("tables", table.id) for _, table in circle if table.changed]
        return within(self.source, *(own[0] if own else ("criticals", circle[0][0])))
