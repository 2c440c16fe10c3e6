"""Carrying out the effects that the rulebook lists for a critical or a damage increment."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from hfv.model.damage import Adjust, Include, RollModifier
from hfv.model.effects import Critical, Effect
from hfv.model.events import Hampered, Wasted
from hfv.model.facts import Hazard, Strike
from hfv.model.tables import Bonus, Table
from hfv.model.unit import TOP_SPEED, Unit
from hfv.rules.condition import adjust, factor_of, lose_control, set_speed
from hfv.rules.damage import named_effects, parts, taking_hits, weapon_criticals
from hfv.rules.moving import falls
from hfv.rules.umpire import Umpire

SPEEDS: Final = ("max-speed", "acceleration", "braking")


def critical_for(ump: Umpire, unit: Unit, id: str) -> Critical:
    return ump.book.criticals[unit.profile.instead.get(id, id)]


def suffer(ump: Umpire, unit: Unit, id: str, strike: Strike) -> tuple[Hazard, ...]:
    """All that one entry of the rulebook's criticals does. Returns the hazards still to roll."""
    critical = critical_for(ump, unit, id)
    if critical.rule:
        strike = replace(strike, rule=critical.rule)
    if is_wasted(unit, critical):
        ump.report(unit, strike.rule, Wasted())
        return ()
    if critical.once:
        ump.mark(unit, "", Include("spent_criticals", critical.id), strike.source)
    return carry_out(ump, unit, critical.effects, strike)


def is_wasted(unit: Unit, critical: Critical) -> bool:
    if critical.once and critical.id in unit.spent_criticals:
        return True
    return critical.wasted_if is not None and parts.is_gone(unit, critical.wasted_if)


def carry_out(
    ump: Umpire, unit: Unit, effects: Sequence[Effect], strike: Strike
) -> tuple[Hazard, ...]:
    """In order, until a save or a named effect cuts them short."""
    hazards: tuple[Hazard, ...] = ()
    for effect in effects:
        if effect.hazard is not None:
            hazards += (Hazard(strike.rule, effect.hazard, rough=True),)
        elif effect.roll:
            hazards += roll_on(ump, unit, ump.tables[effect.roll], strike)
        elif effect.save:
            if is_saved(ump, unit, ump.tables[effect.save], strike.damage):
                break
        elif effect.call:
            further = named_effects.FUNCTIONS[effect.call](ump, unit, strike)
            if isinstance(further, tuple):
                return hazards + further
            strike = further
        else:
            _apply(ump, unit, effect, strike)
    return hazards


def roll_on(
    ump: Umpire, unit: Unit, table: Table, strike: Strike, *modifiers: Bonus
) -> tuple[Hazard, ...]:
    """Roll on a table of results, and suffer the one that comes up."""
    with ump.chain():
        modifiers += _damage_bonus(table, strike.damage)
        id = table.critical_for(ump.roll(table, unit, *modifiers))
        source = replace(strike.source, result=id)
        return suffer(ump, unit, id, Strike(source, table.rule, strike.damage, strike.weapon))


def is_saved(ump: Umpire, unit: Unit, table: Table, damage: int) -> bool:
    """`damage` is that of the hit which called for the save."""
    modifiers = _damage_bonus(table, damage)
    if table.less_speed:
        modifiers += ((-ump.step(factor_of, unit), "speed factor"),)
    return ump.roll(table, unit, *modifiers) == table.saves


def _damage_bonus(table: Table, damage: int) -> tuple[Bonus, ...]:
    return ((damage, "damage"),) if table.plus_damage else ()


def mark_of(effect: Effect) -> Adjust | RollModifier:
    """For an effect that changes or caps a figure, or modifies a roll."""
    if effect.modify:
        return RollModifier(effect.modify, effect.by, effect.label or "", effect.condition or "")
    figure = str(effect.change or effect.cap)
    field = figure.replace("-", "_") + ("_cap" if effect.cap else "")
    if effect.at_most is None and figure not in SPEEDS:
        # A save omits a default only if it is the same object, which compiled code would copy.
        return Adjust(field, effect.by, effect.divide, floor=effect.floor)
    at_most = TOP_SPEED if effect.at_most is None else effect.at_most
    return Adjust(field, effect.by, effect.divide, at_most, effect.floor)


def _change_speed(ump: Umpire, unit: Unit, rule: str, change: Adjust) -> None:
    set_speed(ump, unit, rule, change.applied(unit.speed))


def _apply(ump: Umpire, unit: Unit, effect: Effect, strike: Strike) -> None:
    if effect.change or effect.cap or effect.modify:
        mark = mark_of(effect)
        if isinstance(mark, RollModifier):
            ump.mark(unit, strike.rule, mark, strike.source)
            if strike.rule == "weapon-effects":  # a critical has been named already
                roll = ump.tables[mark.table].name
                ump.report(unit, strike.rule, Hampered(mark.label, mark.by, roll))
        elif effect.change == "speed":
            ump.step(_change_speed, unit, strike.rule, mark)
        else:
            adjust(ump, unit, strike.rule, mark, strike.source)
    elif effect.disable:
        parts.disable(ump, unit, effect.disable, strike)
    elif effect.weapon:
        weapon_criticals.hurt_weapon(ump, unit, effect.weapon, strike)
    elif effect.hit is not None:
        where = effect.where or strike.source.where
        taking_hits.hit_from_within(ump, unit, strike.rule, effect.hit, where, effect.he)
    elif effect.check == "control":
        lose_control(ump, unit, strike.rule)
    elif unit.profile.legs:
        falls.fall_check(ump, unit, strike.rule, effect.adverse)
