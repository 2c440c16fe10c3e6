"""Checking a rule set's systems and rounds against the rest of its rulebook."""

from typing import TYPE_CHECKING, Final

from msgspec.structs import asdict, replace

from hfv.catalogue.reading import look_up, names_in, spelt_keys
from hfv.errors import BadInput, Place, Where, within
from hfv.model.equipment import Round
from hfv.model.systems import DAMAGE, SYSTEM_VERBS, TO_HIT, System, SystemEffect

if TYPE_CHECKING:  # the rulebook calls these while it is being made
    from hfv.catalogue.rulebook import Rulebook

_BLANK: Final = asdict(SystemEffect())
# The one table that each condition of `modify` makes sense for.
_ONLY_FOR: Final = {"turret": TO_HIT, "beyond": TO_HIT, "where": DAMAGE, "causes": DAMAGE}


def check_system(system: System, book: "Rulebook", where: Where) -> System:
    """The system with every id in the catalogue's spelling, or BadInput."""
    every = book.chassis.values()
    kinds_of = {key: each.kind for each in every for key in (each.kind, each.hard_points, each.id)}
    known, place = [*kinds_of, *book.hard_points], within(where, "fits")
    fits = spelt_keys(system.fits, "chassis", known, place, [*names_in(book.chassis)])
    if system.replaces_hand:
        for key in (key for key in fits if kinds_of.get(key, "hfv") != "hfv"):
            cause = f"only an HFV has a hand to replace, and this fits {key!r}"
            raise BadInput.at(within(where, "replaces-hand"), cause)
    effects = tuple(
        _checked(effect, book, within(where, "effects", number))
        for number, effect in enumerate(system.effects, 1)
    )
    return replace(system, fits=fits, effects=effects)


def check_round(round: Round, book: "Rulebook", where: Where) -> Round:
    """The same for a round. What its hits do is checked as a weapon's is."""
    place = within(where, "weapons")
    weapons = spelt_keys(round.weapons, "weapon", book.weapons, place, [*names_in(book.weapons)])
    if not weapons:
        raise BadInput.at(place, "name a weapon that takes it")
    for weapon in (book.weapons[id] for id in weapons):
        # A stock round is not at fault when a rule set makes a laser of one of its weapons.
        if (weapon.laser or weapon.lays) and round.source == "house":
            cause = f"the {weapon.name} is a {'laser' if weapon.laser else 'passive'}"
            raise BadInput.at(within(place, weapon.id), f"{cause}, and fires no rounds")
    return replace(round, weapons=weapons)


def _checked(effect: SystemEffect, book: "Rulebook", where: Place) -> SystemEffect:
    verbs = effect.verbs()
    if len(verbs) != 1:
        fault = f"it has {' and '.join(verbs)}" if verbs else "it does nothing"
        cause = f"{fault}; an effect of a system takes just one of: {', '.join(SYSTEM_VERBS)}"
        raise BadInput.at(where, cause)
    (verb,) = verbs
    given = [key for key, value in asdict(effect).items() if key != verb and value != _BLANK[key]]
    for key in (key for key in given if key not in SYSTEM_VERBS[verb]):
        raise BadInput.at(within(where, key), f"'{verb}' does not take this key")
    if "by" in SYSTEM_VERBS[verb] and not effect.by:
        raise BadInput.at(where, "say how much, with by")
    if effect.modify:
        place = within(where, "modify")
        id = look_up("table", effect.modify, book.tables, place, names_in(book.tables))
        for key in (key for key in given if _ONLY_FOR.get(key, id) != id):
            raise BadInput.at(
                within(where, key), f'this goes only with modify = "{_ONLY_FOR[key]}"'
            )
        return replace(effect, modify=id)
    return _checked_save(effect, effect.save, book, where) if effect.save else effect


def _checked_save(effect: SystemEffect, name: str, book: "Rulebook", where: Place) -> SystemEffect:
    table = look_up("table", name, saving_tables(book), within(where, "save"))
    parts, printed = parts_to_guard(book), list(names_in(book.criticals))
    against = (
        look_up("critical", each, parts, within(where, "against", number), printed)
        for number, each in enumerate(effect.against, 1)
    )
    return replace(effect, save=table, against=tuple(dict.fromkeys(against)))


def saving_tables(book: "Rulebook") -> list[str]:
    """Those that a system's `save` may name."""
    tables = book.tables.items()
    return [id for id, table in tables if table.purpose == "save" and not table.plus_damage]


def parts_to_guard(book: "Rulebook") -> list[str]:
    """What `against` may name: a save is rolled for the part struck, before what becomes of it."""
    tables = book.tables.values()
    results = {
        t.critical_for(each) for t in tables if t.purpose == "result" for each in t.outcomes()
    }
    results |= {id for profile in book.profiles.values() for id in profile.instead.values()}
    parts = {each for t in tables if t.purpose in ("critical", "part") for each in t.outcomes()}
    return [id for id in book.criticals if id in parts or id not in results]
