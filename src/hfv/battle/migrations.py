"""Bringing a battle of format 1 up to date.

Format 1 kept a unit's figures, but not how they came about. Its points and increments are put
on a new damage record, and whatever else differs from its design is entered as damage of
unknown origin. So every figure stands as it did.
"""

from collections.abc import Iterator, Sequence
from typing import Any, Final

import msgspec
from msgspec.structs import replace

from hfv.battle import snapshot
from hfv.battle.snapshot import Data
from hfv.catalogue.rulebook import Rulebook
from hfv.model.damage import (
    HIGHEST_FIGURE,
    POINTS,
    TERMINAL,
    Adjust,
    Damage,
    DamageSource,
    Include,
    Mark,
    SetTo,
)
from hfv.model.unit import FOLLOW_FROM_DAMAGE, AsBuilt, Unit, new_unit, refigure
from hfv.narration.log import LogEntry
from hfv.narration.phrases import RESULTS
from hfv.rules.damage.effects import mark_of

# The fields that stood for a critical's caps and modifiers.
STOOD_FOR: Final = {
    "hip_damaged": "hip",
    "leg_frozen": "leg-frozen",
    "destroyed_legs": "leg-destroyed",
}
TURNS: Final = ("left_arm_jam", "right_arm_jam")
RETIRED: Final = (
    *("chassis", "hard_points", "full_points", "increments"),
    *("criticals", "hip_damaged", "leg_frozen"),
)


class UnitUpgrader:
    """Follows the units of format 1 through a run of merge patches, and rewrites each patch."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._old: Data = {}
        self._new: Data = {}
        self.first: Data = {}  # each unit before any damage, where that is known

    def upgraded(self, patch: Data) -> Data:
        if "units" not in patch:
            return patch
        snapshot.apply_changes(self._old, patch["units"])
        changes: Data = {}
        for id in patch["units"]:
            before = self._new.pop(id, {})
            if id in self._old:
                first = self.first.setdefault(id, dict(self._old[id]))
                self._new[id] = snapshot.unit_data(_unit(self._old[id], first, self._book))
            changes[id] = snapshot.difference(before, self._new.get(id))
        return patch | {"units": changes}


def _unit(old: Data, first: Data, book: Rulebook) -> Unit:
    figures = ("armour", "max_speed", "acceleration", "braking", "handling")
    design = {name: first[name] for name in (*figures, "chassis", "hard_points", "increments")}
    built = msgspec.convert(design | {"points": first["full_points"]}, AsBuilt)
    fresh = snapshot.unit_data(new_unit(book.profiles[old["kind"]], built, first["skill"]))
    stood = snapshot.unit_from(fresh | {k: v for k, v in old.items() if k not in RETIRED}, book)

    unit = replace(stood, damage=tuple(_known_damage(stood, old, book)))
    refigure(unit)
    for field in FOLLOW_FROM_DAMAGE:
        if field in old:
            marks = _making(field, getattr(unit, field), getattr(stood, field))
            unit.damage += tuple(Damage(_unknown(field), mark) for mark in marks)
    refigure(unit)
    return unit


def _unknown(field: str) -> DamageSource:
    return DamageSource("unknown", part=field)


def _known_damage(unit: Unit, old: Data, book: Rulebook) -> Iterator[Damage]:
    if lost := unit.design.points - unit.points:
        yield Damage(POINTS, Adjust("points", -lost, floor=-HIGHEST_FIGURE))
    yield from _increments_shown(unit)
    for critical in old["criticals"]:
        yield Damage(DamageSource("critical", critical["where"], critical["part"]))
    for field, id in STOOD_FOR.items():
        effects = book.criticals[id].effects if old[field] else ()
        yield from (Damage(_unknown(field), mark_of(e)) for e in effects if e.cap or e.modify)
    terminal = unit.wrecked and not unit.points
    if unit.engine_dead_since:
        source = TERMINAL if terminal else _unknown("engine_dead_since")
        yield Damage(source, SetTo("engine_dead_since", unit.engine_dead_since))
        yield Damage(source, Adjust("acceleration", at_most=0))
    if terminal:
        yield Damage(TERMINAL, SetTo("wrecked"))
        yield Damage(TERMINAL, SetTo("exploded", unit.exploded))
        yield Damage(TERMINAL, Adjust("handling", at_most=0))


def _increments_shown(stood: Unit) -> tuple[Damage, ...]:
    """Only those that its figures show, since a referee's correction of points applied none."""
    shown: tuple[Damage, ...] = ()
    marks = [mark_of(effect) for effect in stood.profile.increment]
    for level in (each for each in stood.design.increments if stood.points < each):
        source = DamageSource("increment", level=level)
        trial = replace(stood, damage=(*shown, *(Damage(source, mark) for mark in marks)))
        refigure(trial)
        if all(getattr(trial, mark.field) >= getattr(stood, mark.field) for mark in marks):
            shown = trial.damage
    return shown


def _making(field: str, now: Any, wanted: Any) -> list[Mark]:
    """The marks that turn one value of a field into another."""
    if now == wanted:
        return []
    if isinstance(wanted, tuple):
        return [Include(field, member) for member in wanted]
    if isinstance(wanted, bool) or field in TURNS or not wanted:
        return [SetTo(field, wanted)]
    return [Adjust(field, wanted - now)]


def upgraded_log(entries: Sequence[LogEntry], book: Rulebook) -> tuple[LogEntry, ...]:
    """With the facts that pages go by. No cause was kept, so none is given."""
    purposes = {(table.rule, table.name): table.purpose for table in book.tables.values()}

    def more_facts(entry: LogEntry) -> Data:
        facts = entry.facts
        if entry.kind == "roll":
            return {"purpose": purposes.get((entry.rule, facts["name"]), "")}
        if entry.kind == "result":
            return {"explanation": RESULTS[facts["reason"], bool(facts["winner"])]}
        return {}

    return tuple(replace(entry, facts=entry.facts | more_facts(entry)) for entry in entries)
