"""The eight critical effects that only an HFV suffers."""

from hfv.model.equipment import Side
from hfv.model.events import ArmJammed, ArmLocked, HandBroken, LegDestroyed
from hfv.model.unit import Unit
from hfv.rules.characteristics import top_speed
from hfv.rules.condition import lose_handling, set_speed, wear_acceleration
from hfv.rules.damage import weapon_criticals
from hfv.rules.damage.locations import side_of
from hfv.rules.hands import built_on, drop_from
from hfv.rules.moving import falls
from hfv.rules.umpire import Umpire

SHAKES_IT = ("controls", "hip", "leg-destroyed", "leg-frozen")


def speed_on_freezing(mph: int) -> int:
    return mph // 2


def hfv_critical(ump: Umpire, hfv: Unit, where: str, part: str) -> None:
    side = side_of(where)
    if part == "hand" and built_on(hfv, side):
        weapon_criticals.weapon_critical(ump, hfv, (f"{side}-hand",), where)
        return
    mark_damage(ump, hfv, side, part)
    if part == "leg-frozen":
        set_speed(ump, hfv, "crit-leg-frozen", speed_on_freezing(hfv.speed))
    if part in SHAKES_IT:
        falls.fall_check(ump, hfv, f"crit-{part}", adverse=part == "leg-frozen")
    if part == "leg-destroyed" and hfv.posture != "fallen" and not hfv.toppling:
        set_speed(ump, hfv, "crit-leg-destroyed", min(hfv.speed, top_speed(hfv)))


def mark_damage(ump: Umpire, hfv: Unit, side: Side, part: str) -> None:
    """The lasting part of an effect, without the checks that come with it."""
    rule = f"crit-{part}"
    match part:
        case "controls" | "foot":
            lose_handling(ump, hfv, rule, 1)
        case "hip":
            hfv.hip_damaged = True
            ump.change(hfv, rule, "max_speed", max(0, hfv.max_speed - 5))
            wear_acceleration(ump, hfv, rule, hfv.acceleration // 2)
        case "leg-frozen":
            hfv.leg_frozen = True
        case "leg-destroyed":
            hfv.destroyed_legs = _with(hfv.destroyed_legs, side)
            ump.report(hfv, rule, LegDestroyed(side))
        case "arm-jam":
            until = ump.turn + (ump.options.arm_jam == "next-turn")
            if side == "left":
                hfv.left_arm_jam = until
            else:
                hfv.right_arm_jam = until
            ump.report(hfv, rule, ArmJammed(side=side, until=until))
        case "arm-locked":
            hfv.locked_arms = _with(hfv.locked_arms, side)
            ump.report(hfv, rule, ArmLocked(side))
        case "hand":
            hfv.broken_hands = _with(hfv.broken_hands, side)
            ump.report(hfv, rule, HandBroken(side))
            drop_from(ump, hfv, rule, (f"{side}-hand", "both-hands"))


def _with(sides: tuple[Side, ...], side: Side) -> tuple[Side, ...]:
    return tuple(sorted({*sides, side}))
