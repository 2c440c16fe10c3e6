"""Critical hits on weapons: which one is struck, and what becomes of it."""

from hfv.model.equipment import Armament
from hfv.model.events import (
    Wasted,
    WeaponDamaged,
    WeaponDestroyed,
    WeaponDisabled,
    WeaponHurt,
    WeaponJammed,
)
from hfv.model.tables import odd_even, table
from hfv.model.unit import Unit
from hfv.rules.damage import taking_hits
from hfv.rules.damage.locations import left_or_right, side_of
from hfv.rules.shooting.weapons import refit
from hfv.rules.umpire import Umpire

HURT: dict[str, type[WeaponHurt]] = {
    "damaged": WeaponDamaged,
    "jammed": WeaponJammed,
    "disabled": WeaponDisabled,
    "destroyed": WeaponDestroyed,
}
WEAPON = table(
    "crit-weapon", "Weapon", {2: "damaged", 3: "jammed", 4: "command-link", 6: "destroyed"}
)
AMMUNITION = odd_even("crit-weapon", "Its ammunition", "explodes", "no-explosion")
WHICH_OF_TWO = odd_even("crit-weapon", "Which of the two weapons", "first", "second")
HFV_BODY_MOUNTS = table(
    "target-matrix-hfv",
    "Which mount",
    {2: "left-shoulder", 4: "right-shoulder", 5: "left-body", 6: "right-body"},
)
BIKE_LINKS = table(
    "crit-bike", "Which mount", {2: "left-fairing", 4: "right-fairing", 6: "passive"}
)
CAR_MOUNTS = {
    facing: table("target-matrix-car", "Which mount", rows)
    for facing, rows in {
        "front": {2: "wing", 3: "side", 4: "hood", 6: "roof"},
        "rear": {3: "passive", 4: "side", 6: "roof"},
        "side": {1: "wing", 3: "passive", 5: "side", 6: "roof"},
        "floor": {2: "side", 6: "passive"},
    }.items()
}


def mounts_struck(ump: Umpire, unit: Unit, where: str, part: str = "weapon") -> tuple[str, ...]:
    if unit.kind == "hfv":
        if where == "body":
            return (ump.roll(HFV_BODY_MOUNTS, unit),)
        if where.endswith("arm"):
            return where, f"{side_of(where)}-hand", "both-hands"
        return (where,)
    if unit.kind == "car":
        return _car_mounts(ump, unit, where)
    if part == "passive":
        return ("passive",)
    near = where in ("left", "right")
    return (f"{where if near else left_or_right(ump, unit, 'target-matrix-bike')}-fairing",)


def _car_mounts(ump: Umpire, car: Unit, where: str) -> tuple[str, ...]:
    near = where in ("left", "right")
    mount = "roof" if where == "roof" else ump.roll(CAR_MOUNTS["side" if near else where], car)
    if mount == "roof":
        return "roof", "turret"
    if mount in ump.book.hard_points[car.hard_points]:
        return (mount,)
    side = where if near and mount == "side" else left_or_right(ump, car, "target-matrix-car")
    return (f"{side}-{mount}",)


def _pick(ump: Umpire, unit: Unit, mounts: tuple[str, ...], rule: str) -> int | None:
    """The weapon struck, or None if the critical is wasted. No bracket holds more than two."""
    there = [
        index
        for index, armament in enumerate(unit.weapons)
        if armament.mount in mounts and not armament.destroyed and not armament.disabled
    ]
    # Terminal damage has already killed every weapon.
    if not there or (unit.wrecked and unit.points == 0):
        ump.report(unit, rule, Wasted())
        return None
    return there[0] if len(there) == 1 or ump.roll(WHICH_OF_TWO, unit) == "first" else there[1]


def weapon_critical(ump: Umpire, unit: Unit, mounts: tuple[str, ...], where: str) -> None:
    index = _pick(ump, unit, mounts, "crit-weapon")
    if index is None:
        return
    result = ump.roll(WEAPON, unit)
    flag = "disabled" if result == "command-link" else result
    armament = refit(unit, index, **{flag: True})
    _report(ump, unit, "crit-weapon", armament, flag)
    if result == "destroyed" and can_explode(armament) and ump.roll(AMMUNITION, unit) == "explodes":
        taking_hits.explode(ump, unit, "crit-weapon", 8, where)


def can_explode(armament: Armament) -> bool:
    return armament.weapon.he or armament.weapon.lays == "mines"


def sever_link(ump: Umpire, unit: Unit, where: str) -> None:
    bike = unit.kind == "bike"
    mounts = (ump.roll(BIKE_LINKS, unit),) if bike else mounts_struck(ump, unit, where)
    rule = "crit-bike" if bike else "crit-bodywork"
    index = _pick(ump, unit, mounts, rule)
    if index is not None:
        _report(ump, unit, rule, refit(unit, index, disabled=True), "disabled")


def _report(ump: Umpire, unit: Unit, rule: str, armament: Armament, state: str) -> None:
    ump.report(unit, rule, HURT[state](armament.weapon.name, armament.mount))
