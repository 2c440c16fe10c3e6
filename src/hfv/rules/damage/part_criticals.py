"""Critical hits on the engine, fuel, wheels and bodywork."""

from hfv.model.events import FuelLeak, GearsLimited, GeneratorOut, VduOut, Wasted, WheelLost
from hfv.model.facts import Hazard
from hfv.model.tables import Table, table
from hfv.model.unit import Unit
from hfv.rules.characteristics import FAST, speed_factor
from hfv.rules.condition import cut_braking, disable_engine, lose_handling, settle_if_stopped
from hfv.rules.damage import taking_hits, weapon_criticals
from hfv.rules.moving import control
from hfv.rules.umpire import Umpire


def _gives_way(rule: str, name: str, on: int) -> Table:
    return table(rule, name, {on - 1: "holds", on: "breaks"})


def _each_face(rule: str, name: str, outcomes: str) -> Table:
    return table(rule, name, dict(enumerate(outcomes.split(), 1)))


ENGINE = _each_face(
    "crit-engine", "Engine", "block carburettor brake-cylinder generator ignition explodes"
)
FUEL = table("crit-fuel", "Fuel tank", {3: "holed", 6: "explodes"})
FUEL_LEAK = table("fuel-leak", "Fuel leak", {1: "runs-dry", 2: "keeps-going"})
WHEELS = table(
    "crit-wheels",
    "Wheels",
    {1: "brake-pipe", 3: "running-gear", 4: "split-tyre", 6: "tyre-destroyed"},
)
BODYWORK = _each_face(
    "crit-bodywork", "Bodywork", "transmission vdu fuel-line brake-line weapon-link screen"
)
BIKE_BODYWORK = _each_face(
    "crit-bike", "Bodywork", "transmission gears fuel-line brake-line weapon-link drive-chain"
)
BLOCK = _gives_way("crit-engine", "Engine block", 7)
BIKE_BLOCK = _gives_way("crit-bike", "Engine block", 6)
TRANSMISSION = _gives_way("crit-bodywork", "Transmission", 7)
BIKE_TRANSMISSION = _gives_way("crit-bike", "Transmission", 6)
STEERING = _gives_way("crit-wheels", "Steering", 6)
AXLE = _gives_way("crit-wheels", "Axle", 7)
BIKE_WHEEL = table("crit-bike", "Wheel", {6: "buckled", 7: "breaks"})
SPLIT_TYRE = table("crit-wheels", "Split tyre", {-1: "tyre-destroyed", 0: "holds"})

BROKEN_AXLE = Hazard("crit-wheels", 40, rough=True)


def _breaks(ump: Umpire, unit: Unit, test: Table, hit_damage: int) -> bool:
    return ump.roll(test, unit, (hit_damage, "damage")) == "breaks"


def engine_critical(ump: Umpire, unit: Unit, hit_damage: int) -> None:
    if unit.engine_dead_since:
        ump.report(unit, "crit-engine", Wasted())
        return
    bike = unit.kind == "bike"
    match ump.roll(ENGINE, unit):
        case "block":
            if _breaks(ump, unit, BIKE_BLOCK if bike else BLOCK, hit_damage):
                disable_engine(ump, unit)
        case "carburettor":
            ump.change(unit, "crit-engine", "acceleration", unit.acceleration // (3 if bike else 2))
        case "brake-cylinder":
            cut_braking(ump, unit, "crit-engine", 0)
        case "generator":
            unit.generator_dead = True
            ump.report(unit, "crit-engine", GeneratorOut())
        case "ignition":
            disable_engine(ump, unit)
        case _:
            disable_engine(ump, unit)
            taking_hits.explode(ump, unit, "crit-engine", 2, "side")


def fuel_critical(ump: Umpire, unit: Unit) -> None:
    if unit.fuel_exploded:
        ump.report(unit, "crit-fuel", Wasted())
    elif ump.roll(FUEL, unit) == "holed":
        _spring_leak(ump, unit)
    else:
        unit.fuel_exploded = True
        disable_engine(ump, unit)
        taking_hits.explode(ump, unit, "crit-fuel", 8, "rear")


def _spring_leak(ump: Umpire, unit: Unit) -> None:
    unit.fuel_leak = True
    ump.report(unit, "fuel-leak", FuelLeak())


def leak_fuel(ump: Umpire, unit: Unit) -> None:
    """At the end of each turn."""
    running = unit.fuel_leak and not unit.engine_dead_since and not unit.wrecked
    if running and ump.roll(FUEL_LEAK, unit) == "runs-dry":
        disable_engine(ump, unit)


def bodywork_critical(ump: Umpire, unit: Unit, where: str, hit_damage: int) -> Hazard | None:
    bike = unit.kind == "bike"
    parts = BIKE_BODYWORK if bike else BODYWORK
    match ump.roll(parts, unit):
        case "transmission":
            if _breaks(ump, unit, BIKE_TRANSMISSION if bike else TRANSMISSION, hit_damage):
                ump.change(unit, parts.rule, "acceleration", 0)
        case "drive-chain":
            ump.change(unit, parts.rule, "acceleration", 0)
        case "gears":
            unit.top_gear = min(unit.top_gear, speed_factor(unit.speed))
            ump.report(unit, parts.rule, GearsLimited(factor=unit.top_gear))
        case "vdu":
            unit.vdu_dead = True
            ump.report(unit, parts.rule, VduOut())
        case "fuel-line":
            _spring_leak(ump, unit)
        case "brake-line":
            cut_braking(ump, unit, parts.rule, unit.braking // 2)
        case "weapon-link":
            weapon_criticals.sever_link(ump, unit, where)
        case _:
            return Hazard(parts.rule, 30, rough=True)
    return None


def wheels_critical(ump: Umpire, unit: Unit, front: bool, hit_damage: int) -> Hazard | None:
    match ump.roll(WHEELS, unit):
        case "brake-pipe":
            cut_braking(ump, unit, "crit-wheels", unit.braking // 2)
        case "running-gear" if unit.kind == "bike":
            _bike_wheel(ump, unit, hit_damage)
        case "running-gear" if front:
            if _breaks(ump, unit, STEERING, hit_damage):
                lose_handling(ump, unit, "crit-wheels", unit.handling)
        case "running-gear":
            return _axle(ump, unit, hit_damage)
        case "split-tyre":
            unit.split_tyres += 1
        case _:
            return _destroy_tyre(ump, unit)
    return None


def _axle(ump: Umpire, unit: Unit, hit_damage: int) -> Hazard | None:
    if unit.axle_broken:
        ump.report(unit, "crit-wheels", Wasted())
        return None
    if not _breaks(ump, unit, AXLE, hit_damage):
        return None
    unit.axle_broken = True
    lose_handling(ump, unit, "crit-wheels", 2)
    ump.change(unit, "crit-wheels", "acceleration", 0)
    settle_if_stopped(ump, unit)
    return BROKEN_AXLE


def _bike_wheel(ump: Umpire, bike: Unit, hit_damage: int) -> None:
    if not _breaks(ump, bike, BIKE_WHEEL, hit_damage):
        lose_handling(ump, bike, "crit-bike", 1)
    elif not bike.wheel_lost:
        bike.wheel_lost = True
        ump.report(bike, "crit-bike", WheelLost())
        if bike.speed >= FAST and bike.posture != "fallen":
            control.crash(ump, bike)
        settle_if_stopped(ump, bike)


def _destroy_tyre(ump: Umpire, unit: Unit) -> Hazard:
    unit.tyre_destroyed = True
    lose_handling(ump, unit, "crit-wheels", 2)
    ump.change(unit, "crit-wheels", "max_speed", max(0, min(unit.max_speed - 10, 60)))
    return Hazard("crit-wheels", 20, rough=True)


def wheel_hazards(ump: Umpire, unit: Unit) -> list[Hazard]:
    """What damaged wheels bring after every move."""
    hazards = []
    if unit.axle_broken:
        hazards.append(BROKEN_AXLE)
    if unit.tyre_destroyed:
        hazards.append(Hazard("crit-wheels", unit.max_speed, rough=True))
    for _ in range(unit.split_tyres if unit.speed else 0):
        if ump.roll(SPLIT_TYRE, unit, (-speed_factor(unit.speed), "speed factor")) != "holds":
            unit.split_tyres -= 1
            hazards.append(_destroy_tyre(ump, unit))
    return hazards
