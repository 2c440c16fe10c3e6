"""The effects that data cannot express. A critical names one with `call`.

Each returns the strike for the effects after it. To cut those short, it returns a tuple of the
hazards that it brings.
"""

from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from hfv.model.damage import NO_DRIVER, Adjust, DamageSource, Include, SetTo
from hfv.model.effects import Function
from hfv.model.events import ArmJammed, FuelLeak, GearsLimited, WheelLost
from hfv.model.facts import Hazard, Strike
from hfv.model.unit import Unit
from hfv.rules.characteristics import has_lost_a_pair_of_limbs, top_speed
from hfv.rules.condition import (
    adjust,
    factor_of,
    is_fast,
    lose_driver,
    set_speed,
    settle_if_stopped,
)
from hfv.rules.damage import effects, parts, weapon_criticals
from hfv.rules.damage.locations import left_or_right
from hfv.rules.hands import built_on
from hfv.rules.moving import control
from hfv.rules.umpire import Umpire

Further = Strike | tuple[Hazard, ...]
SKILL_LOST: Final = {"arm": 2, "leg": 1}


def _pick(ump: Umpire, unit: Unit, strike: Strike, mounts: tuple[str, ...]) -> Further:
    index = ump.step(weapon_criticals.weapon_struck, unit, mounts, strike.rule)
    return () if index is None else replace(strike, weapon=index)


def pick_weapon(ump: Umpire, unit: Unit, strike: Strike) -> Further:
    return _pick(ump, unit, strike, weapon_criticals.mounts_struck(ump, unit, strike.source.where))


def pick_passive(ump: Umpire, unit: Unit, strike: Strike) -> Further:
    return _pick(ump, unit, strike, ("passive",))


def pick_link(ump: Umpire, unit: Unit, strike: Strike) -> Further:
    if table := unit.profile.link_table:
        return _pick(ump, unit, strike, (ump.roll(ump.tables[table], unit),))
    return pick_weapon(ump, unit, strike)


def built_on_weapon(ump: Umpire, hfv: Unit, strike: Strike) -> Further:
    place = hfv.profile.places.get(strike.source.where)
    if not (place and place.side and (mount := built_on(hfv, place.side))):
        return strike
    table = ump.tables["weapon"]
    picked = _pick(ump, hfv, replace(strike, rule=table.rule), (mount,))
    return effects.roll_on(ump, hfv, table, picked) if isinstance(picked, Strike) else ()


def if_explosive(ump: Umpire, unit: Unit, strike: Strike) -> Further:
    if strike.weapon is None or strike.weapon >= len(unit.weapons):
        return ()
    weapon = unit.weapons[strike.weapon].weapon
    return strike if weapon.he or weapon.lays == "mines" else ()


def jam_arm(ump: Umpire, hfv: Unit, strike: Strike) -> Further:
    if hfv.profile.legs:
        side = parts.side_struck(ump, hfv, strike)
        until = ump.turn + (ump.numbers.arm_jam_turns if ump.options.arm_jam == "next-turn" else 0)
        ump.mark(hfv, "", SetTo(f"{side}_arm_jam", until), strike.source)
        ump.report(hfv, strike.rule, ArmJammed(side, until))
    return strike


def slow_to_maximum(ump: Umpire, unit: Unit, strike: Strike) -> Further:
    if unit.posture != "fallen" and not unit.toppling:
        ump.step(_slow_to, unit, strike.rule, top_speed(unit))
    return strike


def _slow_to(ump: Umpire, unit: Unit, rule: str, mph: int) -> None:
    set_speed(ump, unit, rule, min(unit.speed, mph))


def leak_fuel(ump: Umpire, unit: Unit, strike: Strike) -> Further:
    ump.mark(unit, "", SetTo("fuel_leak"), strike.source)
    ump.report(unit, "fuel-leak", FuelLeak())
    return strike


def limit_gears(ump: Umpire, unit: Unit, strike: Strike) -> Further:
    ump.mark(unit, "", Adjust("top_gear", at_most=ump.step(factor_of, unit)), strike.source)
    ump.step(_report_gears, unit, strike.rule)
    return strike


def _report_gears(ump: Umpire, unit: Unit, rule: str) -> None:
    ump.report(unit, rule, GearsLimited(unit.top_gear))


def split_tyre(ump: Umpire, unit: Unit, strike: Strike) -> Further:
    ump.mark(unit, "", Adjust("split_tyres", 1), strike.source)
    return strike


def lose_wheel(ump: Umpire, bike: Unit, strike: Strike) -> Further:
    if bike.profile.ridden and not bike.wheel_lost:
        ump.mark(bike, "", SetTo("wheel_lost"), strike.source)
        ump.report(bike, strike.rule, WheelLost())
        if ump.step(is_fast, bike) and bike.posture != "fallen":
            ump.once(control.crash, bike)
        settle_if_stopped(ump, bike)
    return strike


def wreck_if_stopped(ump: Umpire, unit: Unit, strike: Strike) -> Further:
    settle_if_stopped(ump, unit)
    return strike


def wound_limb(ump: Umpire, unit: Unit, strike: Strike) -> Further:
    ump.step(_wound_limb, unit, strike.rule, strike.source)
    return strike


def _wound_limb(ump: Umpire, unit: Unit, rule: str, source: DamageSource) -> None:
    kind = ump.roll(ump.tables["which-limb"], unit)
    limb = f"{left_or_right(ump, unit, rule)}-{kind}"
    if not ump.step(_has_lost, unit, limb):
        ump.mark(unit, "", Include("limbs_lost", limb), source)
        adjust(ump, unit, rule, Adjust("skill", -SKILL_LOST[kind]), source)
    ump.step(_check_limbs, unit)


def _has_lost(ump: Umpire, unit: Unit, limb: str) -> bool:
    return limb in unit.limbs_lost


def _has_lost_a_pair(ump: Umpire, unit: Unit) -> bool:
    return has_lost_a_pair_of_limbs(unit)


def _check_limbs(ump: Umpire, unit: Unit) -> None:
    if ump.step(_has_lost_a_pair, unit):
        lose_driver(ump, unit, NO_DRIVER)


FUNCTIONS: Final[dict[Function, Callable[[Umpire, Unit, Strike], Further]]] = {
    "built-on-weapon": built_on_weapon,
    "if-explosive": if_explosive,
    "jam-arm": jam_arm,
    "leak-fuel": leak_fuel,
    "limit-gears": limit_gears,
    "lose-wheel": lose_wheel,
    "pick-link": pick_link,
    "pick-passive": pick_passive,
    "pick-weapon": pick_weapon,
    "slow-to-maximum": slow_to_maximum,
    "split-tyre": split_tyre,
    "wound-limb": wound_limb,
    "wreck-if-stopped": wreck_if_stopped,
}
