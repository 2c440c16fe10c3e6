"""What damage goes on to do: a leak at the end of each turn, and wheels after each move."""

from typing import Final

from hfv.model.damage import Adjust, DamageSource, other
from hfv.model.facts import Hazard, Strike
from hfv.model.unit import Unit
from hfv.rules.characteristics import speed_factor
from hfv.rules.condition import disable_engine
from hfv.rules.damage import effects
from hfv.rules.umpire import Umpire

BROKEN_AXLE: Final = Hazard("crit-wheels", 40, rough=True)
BLOW_OUT: Final = Strike(DamageSource("other", "", "crit-wheels", "tyre-destroyed"), "crit-wheels")


def leak_fuel(ump: Umpire, unit: Unit) -> None:
    if unit.fuel_leak and not unit.engine_dead_since and not unit.wrecked:
        with ump.chain():
            if ump.roll(ump.tables["fuel-leak"], unit) == "runs-dry":
                disable_engine(ump, unit, other("fuel-leak"))


def wheel_hazards(ump: Umpire, unit: Unit) -> list[Hazard]:
    hazards = []
    if unit.axle_broken:
        hazards.append(BROKEN_AXLE)
    if unit.tyre_destroyed:
        hazards.append(Hazard("crit-wheels", unit.max_speed, rough=True))
    for _ in range(unit.split_tyres if unit.speed else 0):
        with ump.chain():
            modifier = -speed_factor(unit.speed), "speed factor"
            if ump.roll(ump.tables["split-tyre"], unit, modifier) != "holds":
                ump.mark(unit, "", Adjust("split_tyres", -1), BLOW_OUT.source)
                hazards += effects.suffer(ump, unit, BLOW_OUT.source.result, BLOW_OUT)
    return hazards
