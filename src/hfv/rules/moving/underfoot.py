"""What passives, road hazards and bad ground do to whatever moves over them."""

from typing import Final

from hfv.model.causes import HitCause
from hfv.model.damage import Adjust, other
from hfv.model.events import (
    EntersSoftGround,
    LeavesSoftGround,
    OffRoadFloor,
    OffRoadWheels,
    ShrugsOff,
)
from hfv.model.facts import Hazard, Hit
from hfv.model.unit import Unit
from hfv.rules.characteristics import tens
from hfv.rules.condition import lose_handling, remove
from hfv.rules.damage import criticals, injuries, taking_hits
from hfv.rules.moving.ground import Ground
from hfv.rules.pedestrians import kill
from hfv.rules.umpire import Umpire

MINE_DAMAGE: Final = 3
SPIKE_SPEED: Final = 20
MOST_FROM_OIL: Final = 2
SOFT_SURFACES: Final = ("soft-sand", "bog")
USED_UP: Final = ("mines", "explosive-spikes", "dummy")  # these markers go once entered
# For each of two bikes that end a move on the same ground.
BIKE_OVERLAPS: Final = {
    "bike-alongside": Hazard("bike-overlap", 80),
    "bike-oncoming": Hazard("bike-overlap", 40),
}


def cross(ump: Umpire, unit: Unit, ground: Ground, steady: bool) -> list[Hazard]:
    """Take the damage from all that this move entered, and return the hazards still to roll."""
    kinds = ground.underfoot()
    if not kinds:
        return []
    hazards = _passives(ump, unit, kinds, steady)
    hfv = unit.profile.legs
    hazards += [BIKE_OVERLAPS[kind] for kind in kinds if kind in BIKE_OVERLAPS]
    if "sand" in kinds:
        hazards.append(Hazard("sand", ump.numbers.hfv_sand_limit if hfv else 30))
    if "debris" in kinds:
        hazards.append(Hazard("debris", ump.numbers.hfv_debris_limit if hfv else 10, rough=True))
    if "railroad" in kinds and not unit.gone:
        with ump.on_entering("railroad"):
            if ump.roll(ump.tables["train"], unit) == "train":
                ground.train()
            elif not hfv:
                hazards.append(Hazard("railroad", 60))
    return hazards


def _passives(ump: Umpire, unit: Unit, kinds: list[str], steady: bool) -> list[Hazard]:
    hazards = []
    hfv = unit.profile.legs
    if hfv and ("oil" in kinds or "spikes" in kinds):
        ump.report(unit, "hfv-passives", ShrugsOff())
    if mines := kinds.count("mines"):
        hazards.append(Hazard("mines", 50 if mines == 1 else 30, rough=True))
    blasts = {
        "mines": MINE_DAMAGE,
        "explosive-spikes": ump.numbers.explosive_spikes_damage,
        "burning-oil": ump.numbers.burning_oil_damage,
    }
    for kind, damage in blasts.items():
        if kind in kinds:
            with ump.on_entering(kind):
                cause: HitCause = "ground" if kind == "burning-oil" else "mine"
                _hit_from_below(ump, unit, damage, cause, kinds.count(kind))
    for kind in kinds:
        if kind == "burning-oil" or (kind == "oil" and not hfv):
            if unit.oil_hits < MOST_FROM_OIL:
                with ump.on_entering(kind):
                    ump.mark(unit, "", Adjust("oil_hits", 1), other("oil"))
                    lose_handling(ump, unit, "oil", 1)
            hazards.append(Hazard("oil", 60 if steady else 30, rough=not steady, last=True))
    if "spikes" in kinds and not hfv and unit.speed > SPIKE_SPEED:
        with ump.on_entering("spikes"):
            if ump.roll(ump.tables["spikes"], unit) == "critical":
                wheels = ump.roll(ump.tables[unit.profile.spikes_table], unit)
                hazards += criticals.strike_part(ump, unit, unit.profile.from_below, wheels, 0)
    if "smoke" in kinds:
        hazards.append(Hazard("smoke", 60))
    return hazards


def _hit_from_below(ump: Umpire, unit: Unit, damage: int, cause: HitCause, times: int) -> None:
    taking_hits.take_hits(ump, unit, Hit(damage, unit.profile.from_below, cause=cause), times)


def hit_by_train(ump: Umpire, unit: Unit) -> None:
    if unit.profile.on_foot:
        kill(ump, unit, "railroad")
    else:
        remove(ump, unit, "railroad", "train")
        injuries.injure_crew(ump, unit, (2, "train"))


def report_footing(ump: Umpire, unit: Unit, ground: str) -> None:
    """For a vehicle that has just come onto soft ground, or off it."""
    rule = "hfv-soft-ground" if unit.profile.legs else "off-road-damage"
    ump.report(unit, rule, EntersSoftGround(ground) if unit.soft_ground else LeavesSoftGround())


def damage_speed(ump: Umpire, surface: str) -> int | None:
    """The speed above which this ground can damage wheels."""
    if surface in SOFT_SURFACES:
        return ump.numbers.soft_damage_speed
    if surface == "rough":
        return ump.numbers.rough_damage_speed
    return ump.numbers.open_damage_speed if surface == "open" else None


def off_road_damage(ump: Umpire, unit: Unit, surface: str) -> None:
    """At the start of each turn."""
    limit = damage_speed(ump, surface)
    if unit.profile.legs or limit is None or unit.speed <= limit:
        return
    with ump.chain():
        excess = tens(unit.speed - limit), f"for speed over {limit} mph"
        roll = ump.throw(ump.tables["off-road-damage"], unit, excess)
        if roll.outcome == "nothing":
            return
        if roll.faces[0] % 2:
            with ump.causing(unit, "off-road-damage", OffRoadFloor()):
                _hit_from_below(ump, unit, ump.numbers.off_road_floor_damage, "ground", 1)
        else:
            with ump.causing(unit, "off-road-damage", OffRoadWheels()):
                lose_handling(ump, unit, "off-road-damage", ump.numbers.off_road_handling_loss)
