"""Damage that a unit has before play starts. No die is rolled for it."""

from collections.abc import Sequence
from typing import Final

from hfv.catalogue.rulebook import Rulebook
from hfv.dice.sources import Dice
from hfv.errors import BadInput, Where
from hfv.model.damage import DamageSource, Include
from hfv.model.effects import Effect
from hfv.model.facts import Strike
from hfv.model.profile import Profile
from hfv.model.unit import Unit, criticals_of
from hfv.rules.damage import effects
from hfv.rules.damage.taking_hits import become_terminal, lose_points
from hfv.rules.umpire import Umpire

# Vehicles have different names for these parts, and any of the names serves for any vehicle.
SYNONYMS: Final = (("pilot", "driver", "rider"), ("weapon", "gun"))
LASTING_CALLS: Final = ("jam-arm", "leak-fuel", "split-tyre")


def places_by_part(profile: Profile, book: Rulebook) -> dict[str, list[str]]:
    """Each part in its target matrix, and the places where a critical can strike it."""
    found: dict[str, list[str]] = {}
    for where, place in profile.places.items():
        for part in book.parts_in(place.table):
            found.setdefault(part, []).append(where)
    return found


def old_criticals(book: Rulebook) -> tuple[str, ...]:
    """The ids that some kind of unit can be given."""
    parts = (part for each in book.profiles.values() for part in places_by_part(each, book))
    return tuple(dict.fromkeys(parts))


def start_damaged(unit: Unit, book: Rulebook, lost: int, parts: Sequence[str], key: Where) -> None:
    """The points and their increments, then the criticals. `key` names those in a refusal."""
    ump = Umpire(Dice(), book)
    lose_points(ump, unit, lost)
    for part in parts:
        mark_old_critical(ump, unit, part, key)
    if not unit.points and unit.profile.vehicle:
        become_terminal(ump, unit)


def mark_old_critical(ump: Umpire, unit: Unit, part: str, key: Where = "critical") -> None:
    """One on a limb falls on the left, and a second of its kind on the right."""
    by_part = places_by_part(unit.profile, ump.book)
    names = next((group for group in SYNONYMS if part in group), (part,))
    if not (own := next((name for name in names if name in by_part), None)):
        raise BadInput.at(key, f"a {unit.kind} cannot take the critical {part!r}")
    sides = {where: unit.profile.places[where].side for where in by_part[own]}
    central = [where for where, side in sides.items() if not side]
    side = "right" if any(each.part == part for each in criticals_of(unit)) else "left"
    where = (central or [where for where in sides if sides[where] == side] or [*sides])[0]

    critical = effects.critical_for(ump, unit, part)
    ump.mark_critical(unit, DamageSource("critical", where, part))
    source = DamageSource("critical", where, part, critical.as_old_damage)
    if effects.is_wasted(unit, critical):
        return
    if critical.once:
        ump.mark(unit, "", Include("spent_criticals", critical.id), source)
    if critical.as_old_damage:
        critical = effects.critical_for(ump, unit, critical.as_old_damage)
    lasting = [effect for effect in critical.effects if _lasts(effect, sides[where] is not None)]
    effects.carry_out(ump, unit, lasting, Strike(source, critical.rule))


def _lasts(effect: Effect, on_a_side: bool) -> bool:
    if effect.disable in ("arm", "hand", "leg") or effect.call == "jam-arm":
        return on_a_side  # or it would take a die
    if effect.change:
        return effect.change != "speed"
    return bool(effect.cap or effect.modify or effect.disable or effect.call in LASTING_CALLS)
