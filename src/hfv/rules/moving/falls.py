"""An HFV falling over, sliding, and getting up again."""

from hfv.catalogue.numbers import Numbers
from hfv.model.events import Falls, Stands, StandsUnrolled, WillSlide
from hfv.model.facts import Hit
from hfv.model.tables import Bonus
from hfv.model.unit import Unit, criticals_of
from hfv.rules.characteristics import (
    MPH_PER_FACTOR,
    is_immobile,
    less_adverse_control,
    less_optimum_control,
    optimum_control,
    speed_factor,
    speed_in_hand,
)
from hfv.rules.condition import factor_of, set_speed
from hfv.rules.damage import taking_hits
from hfv.rules.umpire import Umpire, own_modifiers


def stays_up(ump: Umpire, hfv: Unit, mph: int, adverse: bool = False) -> bool:
    """The die of a fall check, with nothing done about it."""
    return _stays_up_at(ump, hfv, speed_factor(mph), adverse)


def _stays_up_at(ump: Umpire, hfv: Unit, factor: int, adverse: bool) -> bool:
    control = less_adverse_control(hfv) if adverse else less_optimum_control(hfv)
    return ump.roll(ump.tables["fall-check"], hfv, (factor, "speed factor"), control) == "stays-up"


def fall_check(
    ump: Umpire, hfv: Unit, cause: str, adverse: bool = False, mph: int | None = None
) -> None:
    """`cause` is the rule that calls for it."""
    if hfv.posture == "fallen" or hfv.toppling or hfv.gone:
        return
    factor = ump.step(factor_of, hfv) if mph is None else speed_factor(mph)
    with ump.chain():
        if ump.step(_stays_up_at, hfv, factor, adverse):
            return
        if hfv.in_ram:
            hfv.toppling = True
        else:
            ump.once(fall, hfv, cause)


def fall(ump: Umpire, hfv: Unit, cause: str) -> None:
    damage = ump.step(factor_of, hfv) + ump.numbers.fall_damage_modifier
    hits = ump.numbers.fall_hits
    # Down first, so that a critical from the fall's own hit cannot start another fall.
    hfv.posture = "fallen"
    hfv.out_of_control = hfv.toppling = False
    hfv.swiped_to = None
    with ump.causing(hfv, "fall", Falls(cause, damage, hits)):
        taking_hits.take_hits(ump, hfv, Hit(damage, "anywhere", cause="fall"), hits)
        ump.step(start_to_slide, hfv)


def start_to_slide(ump: Umpire, hfv: Unit) -> None:
    kept = hfv.speed // ump.numbers.fall_speed_divisor
    set_speed(ump, hfv, "fall", kept if ump.options.fall_speed == "shunt" else 0)
    hfv.slides = speed_factor(hfv.speed)
    if hfv.slides:
        ump.report(hfv, "fall-skid", WillSlide(hfv.slides))


def count_slide(ump: Umpire, hfv: Unit, collided: bool) -> None:
    """After each space of the slide."""
    hfv.slides = 0 if collided or hfv.gone else max(0, hfv.slides - 1)
    if not hfv.slides:
        set_speed(ump, hfv, "fall-skid", 0)


def has_battle_damage(hfv: Unit) -> bool:
    """Any point lost, or any critical but one that was wasted on an empty mount."""
    if hfv.points < hfv.design.points or hfv.modifiers or hfv.destroyed_legs:
        return True
    weapon_hurt = any(
        each.damaged or each.jammed or each.disabled or each.destroyed for each in hfv.weapons
    )
    return any(weapon_hurt or critical.part != "weapon" for critical in criticals_of(hfv))


def _control_to_stand(ump: Umpire, hfv: Unit) -> Bonus:
    sign = 1 if ump.options.stand_roll == "add" else -1
    return sign * optimum_control(hfv), "optimum control"


def why_it_can_never_stand(ump: Umpire, hfv: Unit) -> str:
    if hfv.no_driver:
        return "it has no conscious pilot"
    if len(hfv.destroyed_legs) == 2:
        return "both its legs are destroyed"
    if is_immobile(hfv):
        return "standing takes acceleration, maximum speed and handling above 0"
    if has_battle_damage(hfv):
        table = ump.tables["stand-roll"]
        modifiers = _control_to_stand(ump, hfv), *own_modifiers(table, hfv)
        lowest = table.dice
        best = lowest + sum(amount for amount, _ in modifiers)
        if table.outcome(lowest, best) != "stands":
            return (
                f"even a {lowest} on the stand roll totals {best}, so it has no chance of standing"
            )
    return ""


def fastest_stand(hfv: Unit, numbers: Numbers) -> int:
    return min(speed_in_hand(hfv), numbers.standing_speed_factor * MPH_PER_FACTOR)


def stand_roll(ump: Umpire, hfv: Unit) -> bool:
    if not has_battle_damage(hfv):
        ump.report(hfv, "stand-roll", StandsUnrolled())
        return True
    return ump.roll(ump.tables["stand-roll"], hfv, _control_to_stand(ump, hfv)) == "stands"


def stand_up(ump: Umpire, hfv: Unit, mph: int) -> None:
    """Try to stand, and carry on at `mph`, which may be 0. It is the HFV's whole turn."""
    hfv.busy_turn = ump.turn
    with ump.chain():
        if stand_roll(ump, hfv):
            hfv.posture = "upright"
            ump.report(hfv, "stand-up", Stands())
            set_speed(ump, hfv, "stand-up", mph)
