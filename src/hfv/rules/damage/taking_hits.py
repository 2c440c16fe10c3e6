"""Taking a hit: points, increments, the critical, terminal damage, its effects, then hazards."""

from hfv.model.damage import POINTS, TERMINAL, Adjust, DamageSource, SetTo
from hfv.model.effects import Effect, blast_limit
from hfv.model.events import Explosion, FurtherHit, NoDamage, PassesIncrement
from hfv.model.facts import Hazard, Hit, Protection, Strike
from hfv.model.unit import Unit
from hfv.rules.condition import adjust, disable_engine, remove, settle_if_stopped, wreck
from hfv.rules.damage import criticals, effects, injuries
from hfv.rules.damage.armour import damage_modifiers, protection_at
from hfv.rules.damage.locations import facing_struck, facings_open, locate
from hfv.rules.moving.hazards import hazard_rolls
from hfv.rules.pedestrians import wound_roll
from hfv.rules.umpire import Umpire


def take_hits(ump: Umpire, unit: Unit, hit: Hit, times: int = 1) -> None:
    ump.repeat(times, _take_hit, unit, hit)


def landing(ump: Umpire, unit: Unit, hit: Hit) -> tuple[str, Protection | None]:
    """Where a hit lands, and what it meets there.

    A corner is left to be settled by a critical, unless the facing could matter before that.
    """
    where, design = locate(ump, unit, hit.where), unit.design
    if unit.profile.wheels and (hit.effects or design.plating or design.systems):
        for facing in facings_open(ump, where):
            if hit.effects or protection_at(unit, facing, hit.cause) is not None:
                where = facing_struck(ump, unit, where)
                break
    return where, protection_at(unit, where, hit.cause)


def damage_roll(
    ump: Umpire, unit: Unit, damage: int, piercing: bool, extra: Protection | None = None
) -> bool:
    """The die and the points. Returns whether a critical follows."""
    modifiers = damage_modifiers(unit, damage, piercing, extra)
    if unit.profile.on_foot:
        wound_roll(ump, unit, *modifiers)
        return False
    if not unit.points:
        return ump.roll(ump.tables["wreck-hit"], unit) == "critical"
    roll = ump.throw(ump.tables[unit.profile.damage_table], unit, *modifiers)
    if roll.total > 0:
        lose_points(ump, unit, roll.total)
    else:
        ump.report(unit, "damage-roll", NoDamage())
    return roll.outcome == "critical"


def _wound(
    ump: Umpire, unit: Unit, damage: int, piercing: bool, extra: Protection | None
) -> tuple[bool, bool]:
    """Whether a critical follows, and whether it has no points left. Odds need no more."""
    return ump.step(damage_roll, unit, damage, piercing, extra), unit.points == 0


def _take_hit(ump: Umpire, unit: Unit, hit: Hit) -> None:
    if unit.gone or unit.exploded:
        return
    where, extra = landing(ump, unit, hit)
    with ump.chain():
        critical, terminal = ump.step(_wound, unit, hit.damage, hit.armour_piercing, extra)
        if not unit.profile.vehicle:
            if terminal and unit.profile.scenery:
                remove(ump, unit, "breakable", "demolished")
            return

        hazards: tuple[Hazard, ...] = ()
        if critical:
            # Only a system can tell one cause from another, and odds share what is alike.
            cause = hit.cause if unit.design.systems else "other"
            hazards = ump.step(criticals.critical, unit, where, hit.damage, cause)
        if terminal:
            ump.once(_terminal_damage, unit)
        if hit.effects:
            hazards += ump.step(_bring_effects, unit, where, hit.damage, hit.effects)
        if hit.he:
            hazards += (Hazard("he", blast_limit(hit.damage), rough=True),)
        if hazards:
            ump.once(hazard_rolls, unit, hazards)


def _bring_effects(
    ump: Umpire, unit: Unit, where: str, damage: int, brought: tuple[Effect, ...]
) -> tuple[Hazard, ...]:
    """Those of a weapon or its round. No hit that they lead to has effects of its own."""
    if unit.gone or unit.exploded:
        return ()
    source = DamageSource("other", where, "weapon-effects")
    return effects.carry_out(ump, unit, brought, Strike(source, "weapon-effects", damage))


def lose_points(ump: Umpire, unit: Unit, points: int) -> None:
    before = unit.points
    lost = min(before, points)
    if lost <= 0:
        return
    ump.mark(unit, "damage-roll", Adjust("points", -lost), POINTS)
    for level in unit.design.increments:
        if before - lost < level <= before:
            with ump.causing(unit, "damage-increments", PassesIncrement(level)):
                strike = Strike(DamageSource("increment", level=level), "damage-increments")
                effects.carry_out(ump, unit, unit.profile.increment, strike)


def become_terminal(ump: Umpire, unit: Unit) -> None:
    wreck(ump, unit, "terminal-damage", TERMINAL)
    disable_engine(ump, unit, TERMINAL)
    adjust(ump, unit, "terminal-damage", Adjust("handling", at_most=0), TERMINAL)
    settle_if_stopped(ump, unit)


def _terminal_damage(ump: Umpire, unit: Unit) -> None:
    if unit.exploded or unit.gone:
        return
    ump.once(become_terminal, unit)
    with ump.chain():
        if ump.roll(ump.tables["wreck-explosion"], unit) == "explodes":
            ump.mark(unit, "", SetTo("exploded"), TERMINAL)
            injuries.injure_crew(ump, unit, cause="explosion")


def hit_from_within(ump: Umpire, unit: Unit, rule: str, damage: int, where: str, he: bool) -> None:
    """The hit that a critical calls for. With high explosive, it is an explosion."""
    profile = unit.profile
    if he or where not in profile.places:
        where = profile.inside or where or "side"
    if profile.ridden and profile.places[where].side:
        where = "side"  # a blast has no near side, so the gun that it strikes is rolled for
    with ump.causing(unit, rule, (Explosion if he else FurtherHit)(damage, where)):
        take_hits(ump, unit, Hit(damage, where, he, cause="explosion"))
