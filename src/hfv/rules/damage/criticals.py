"""The target matrices: which part a critical hit strikes."""

from hfv.model.facts import Hazard
from hfv.model.tables import Table, odd_even, table
from hfv.model.unit import Critical, Unit
from hfv.rules.damage import driver_criticals, hfv_criticals, part_criticals, weapon_criticals
from hfv.rules.damage.locations import facing_struck
from hfv.rules.umpire import Umpire


def _hfv(name: str, rows: dict[int, str]) -> Table:
    return table("target-matrix-hfv", name, rows)


def _car(name: str, rows: dict[int, str]) -> Table:
    return table("target-matrix-car", name, rows)


def _bike(name: str, rows: dict[int, str]) -> Table:
    return table("target-matrix-bike", name, rows)


# For each facing: its table, and the outcomes that call for another roll.
Column = tuple[Table, dict[str, Table]]

_ENGINE_OR_FUEL = {4: "engine", 6: "fuel"}
_BIKE_INNARDS = odd_even("target-matrix-bike", "Fuel or engine", "fuel", "engine")
_BIKE_WEAPON = odd_even("target-matrix-bike", "Gun or passive", "gun", "passive")
CAR_FLOOR_AXLE = _car("Which axle", {4: "front-wheels", 6: "rear-wheels"})
BIKE_FLOOR_AXLE = odd_even("target-matrix-bike", "Which wheel", "front-wheels", "rear-wheels")

# fmt: off
HFV_MATRIX: dict[str, Column] = {
    "body": (
        _hfv("Body critical",
             {2: "bodywork", 3: "controls", 4: "weapon", 5: "innards", 6: "pilot"}),
        {"innards": _hfv("Engine or fuel", _ENGINE_OR_FUEL)},
    ),
    "arm": (_hfv("Arm critical", {2: "weapon", 3: "hand", 5: "arm-jam", 6: "arm-locked"}), {}),
    "leg": (
        _hfv("Leg critical",
             {2: "weapon", 3: "leg-frozen", 4: "hip", 5: "foot", 6: "leg-destroyed"}),
        {},
    ),
}
CAR_MATRIX: dict[str, Column] = {
    "front": (
        _car("Front critical",
             {2: "bodywork", 3: "front-wheels", 4: "weapon", 5: "engine", 6: "driver"}),
        {},
    ),
    "rear": (
        _car("Rear critical", {2: "bodywork", 3: "rear-wheels", 4: "weapon", 6: "innards"}),
        {"innards": _car("Which part", {2: "engine", 4: "fuel", 6: "driver"})},
    ),
    "side": (
        _car("Side critical", {2: "bodywork", 3: "wheels", 4: "weapon", 5: "innards", 6: "driver"}),
        {"wheels": _car("Which axle", {3: "front-wheels", 6: "rear-wheels"}),
         "innards": _car("Engine or fuel", _ENGINE_OR_FUEL)},
    ),
    "floor": (
        _car("Floor critical", {2: "bodywork", 4: "wheels", 6: "innards"}),
        {"wheels": CAR_FLOOR_AXLE,
         "innards": _car("Which part", {1: "weapon", 3: "engine", 4: "fuel", 6: "driver"})},
    ),
    "roof": (
        _car("Roof critical", {2: "bodywork", 4: "weapon", 6: "innards"}),
        {"innards": _car("Which part", {1: "engine", 3: "fuel", 6: "driver"})},
    ),
}
BIKE_MATRIX: dict[str, Column] = {
    "front": (
        _bike("Front critical",
              {2: "bodywork", 3: "front-wheels", 4: "gun", 5: "engine", 6: "innards"}),
        {"innards": _bike("Fuel or rider", {2: "fuel", 6: "rider"})},
    ),
    "side": (
        _bike("Side critical", {2: "bodywork", 3: "wheels", 4: "weapon", 5: "innards", 6: "rider"}),
        {"wheels": _bike("Which wheel", {3: "front-wheels", 6: "rear-wheels"}),
         "weapon": _BIKE_WEAPON, "innards": _BIKE_INNARDS},
    ),
    "rear": (
        _bike("Rear critical",
              {2: "bodywork", 3: "rear-wheels", 4: "passive", 5: "innards", 6: "rider"}),
        {"innards": _BIKE_INNARDS},
    ),
    "floor": (
        _bike("Floor critical", {2: "bodywork", 3: "wheels", 5: "weapon", 6: "rider"}),
        {"wheels": BIKE_FLOOR_AXLE, "weapon": _BIKE_WEAPON},
    ),
    "roof": (_bike("Roof critical", {3: "bodywork", 6: "rider"}), {}),
}
# fmt: on
MATRICES = {"hfv": HFV_MATRIX, "car": CAR_MATRIX, "bike": BIKE_MATRIX}


def column_for(where: str) -> str:
    """The column of the matrix: left-leg reads the leg's, left reads the side's."""
    return "side" if where in ("left", "right") else where.rpartition("-")[2]


def part_struck(ump: Umpire, unit: Unit, where: str) -> str:
    first, again = MATRICES[unit.kind][column_for(where)]
    part = ump.roll(first, unit)
    return ump.roll(again[part], unit) if part in again else part


def critical(ump: Umpire, unit: Unit, where: str, damage: int) -> Hazard | None:
    """One critical, from a hit of this damage. Returns the hazard that it brings, if any."""
    where = facing_struck(ump, unit, where)
    return strike_part(ump, unit, where, part_struck(ump, unit, where), damage)


def strike_part(ump: Umpire, unit: Unit, where: str, part: str, damage: int) -> Hazard | None:
    unit.criticals += (Critical(where, part),)
    if part in ("driver", "rider", "pilot"):
        return driver_criticals.driver_critical(ump, unit)
    if part == "bodywork":
        return part_criticals.bodywork_critical(ump, unit, where, damage)
    if part.endswith("wheels"):
        return part_criticals.wheels_critical(ump, unit, part == "front-wheels", damage)
    if part == "engine":
        part_criticals.engine_critical(ump, unit, damage)
    elif part == "fuel":
        part_criticals.fuel_critical(ump, unit)
    elif part in ("weapon", "gun", "passive"):
        mounts = weapon_criticals.mounts_struck(ump, unit, where, part)
        weapon_criticals.weapon_critical(ump, unit, mounts, where)
    else:
        hfv_criticals.hfv_critical(ump, unit, where, part)
    return None
