"""What is wrong with a unit, as a record sheet would list it."""

from hfv.model.equipment import SIDES
from hfv.model.unit import Unit
from hfv.narration.log import words
from hfv.rules.characteristics import crew_of, is_askew, is_vehicle, top_speed
from hfv.rules.ejecting import has_ejected
from hfv.rules.hands import jam_ends


def conditions(unit: Unit, turn: int) -> list[str]:
    if unit.profile.on_foot:
        return ["unconscious"] if unit.points == 0 else []
    listed = {
        "wrecked": unit.wrecked,
        "exploded": unit.exploded,
        "out of control": unit.out_of_control and not unit.wrecked,
        "no handling left": unit.handling == 0 and is_vehicle(unit) and not unit.wrecked,
        "over its maximum speed: no acceleration, and it slows": (
            unit.speed > top_speed(unit) and not unit.wrecked
        ),
        "spinning": unit.spin,
        "spun to an angle": is_askew(unit) and not unit.spin,
        f"sliding, {unit.slides} to go": unit.slides,
        "in soft ground": unit.soft_ground,
        "nobody at the controls": unit.no_driver and not has_ejected(unit),
        f"{crew_of(unit)} ejected, and got out alive": has_ejected(unit),
        "engine disabled": unit.engine_dead_since and not unit.wrecked,
        "generator out": unit.generator_dead,
        "VDU out": unit.vdu_dead,
        "leaking fuel": unit.fuel_leak and not unit.engine_dead_since,
        "axle broken": unit.axle_broken,
        "split tyre": unit.split_tyres,
        "tyre destroyed": unit.tyre_destroyed,
        "wheel lost": unit.wheel_lost,
        f"speed factor {unit.top_gear} at most": unit.top_gear < 6,
    }
    found = [name for name, holds in listed.items() if holds]
    found += [each.condition for each in unit.modifiers if each.condition]
    found += [f"{side} leg destroyed" for side in unit.destroyed_legs]
    found += [f"{side} hand wrecked" for side in unit.broken_hands]
    for side in SIDES:
        if side in unit.locked_arms:
            found.append(f"{side} arm locked")
        elif jam_ends(unit, side) >= max(turn, 1):
            found.append(f"{side} arm jammed until the end of turn {jam_ends(unit, side)}")
    return found + [f"crew's {words(limb)} hit" for limb in unit.limbs_lost]
