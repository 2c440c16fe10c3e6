"""The names of the things on a unit's damage record that can be repaired."""

from typing import Final

from hfv.catalogue.rulebook import Rulebook
from hfv.model.damage import DamageSource
from hfv.narration.log import words
from hfv.narration.phrases import FIGURES

# Each field of the record sheet that damage can change.
FIELD_NAMES: Final = FIGURES | {
    "points": "Points left",
    "weapons": "Weapons",
    "top_gear": "Highest speed factor",
    "no_driver": "Nobody at the controls",
    "limbs_lost": "Crew's limbs hit",
    "engine_dead_since": "Engine dead since turn",
    "generator_dead": "Generator out",
    "vdu_dead": "VDU out",
    "fuel_leak": "Leaking fuel",
    "fuel_exploded": "Fuel tank exploded",
    "oil_hits": "Handling lost to oil",
    "axle_broken": "Axle broken",
    "split_tyres": "Split tyres",
    "tyre_destroyed": "Tyre destroyed",
    "wheel_lost": "Wheel lost",
    "left_arm_jam": "Left arm jammed until turn",
    "right_arm_jam": "Right arm jammed until turn",
    "locked_arms": "Arm locked",
    "broken_hands": "Hand wrecked",
    "destroyed_legs": "Leg destroyed",
    "hip_damaged": "Hip damaged",
    "leg_frozen": "Leg frozen",
    "exploded": "Exploded",
    "wrecked": "Wrecked",
}
# By the rule that did the damage.
OTHER_DAMAGE: Final = {
    "bike-push": "Abandoned",
    "crit-driver": "Injury",
    "crit-wheels": "Blow-out",
    "eject": "Ejected",
    "fuel-leak": "Out of fuel",
    "off-road-damage": "Off-road damage",
    "roll": "Rolled over",
    "weapon-effects": "Effect of a weapon",
    "wound-roll": "Skill lost to wounds",
}


def name_fault(source: DamageSource, book: Rulebook) -> tuple[str, str]:
    """Its name, and a detail that tells it from others of that name."""
    if source.kind in ("referee", "unknown"):
        origin = "set by the referee" if source.kind == "referee" else "earlier damage"
        return FIELD_NAMES.get(source.part, words(source.part)), origin
    result = book.criticals[source.result].name.lower() if source.result in book.criticals else ""
    if source.kind != "critical":
        return OTHER_DAMAGE.get(source.part) or words(source.part).capitalize(), result
    critical = book.criticals.get(source.part)
    name = critical.name if critical else words(source.part).capitalize()
    return name, ", ".join(filter(None, (words(source.where), result)))
