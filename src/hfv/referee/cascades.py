"""The checks that follow an attack through all that it sets off, on empty ground."""

from typing import Final

from hfv.catalogue.designs import Design, Fitting, build_unit
from hfv.catalogue.rulebook import Rulebook
from hfv.dice.sources import Dice
from hfv.errors import BadInput
from hfv.model.equipment import Side
from hfv.model.events import Nudges
from hfv.model.facts import Shot
from hfv.model.unit import Critical, Unit
from hfv.odds.focus import Speed
from hfv.odds.harm import Scene
from hfv.referee.flags import Given
from hfv.rules.condition import disable_engine, lose_skill
from hfv.rules.damage.hfv_criticals import mark_damage
from hfv.rules.damage.taking_hits import become_terminal, lose_points
from hfv.rules.rams import ramming
from hfv.rules.rams.impacts import Impact
from hfv.rules.shooting import close_combat
from hfv.rules.shooting.firing import fire, why_not_aim
from hfv.rules.umpire import Umpire

# The chassis of each kind of firer, and a mount on it that gives no bonus.
FIRERS: Final = {
    "hfv": ("standard-hfv", "left-shoulder"),
    "car": ("interceptor", "roof"),
    "pedestrian": ("pedestrian", "hands"),
}
_ON_A_LIMB: Final = {
    **dict.fromkeys(("hand", "arm-jam", "arm-locked"), "arm"),
    **dict.fromkeys(("leg-frozen", "hip", "foot", "leg-destroyed"), "leg"),
}
_ON_ANY_VEHICLE: Final = ("bodywork", "weapon", "engine", "fuel", "pilot", "driver")
OLD_CRITICALS: Final = ("controls", *_ON_A_LIMB, *_ON_ANY_VEHICLE)
_STRUCK_BY: Final = {"head-on": "front", "shunt": "rear", "side-on": "side"}


def _target(given: Given, book: Rulebook) -> Unit:
    target = build_unit(given["target"], book, id=1)
    name, lost, posture = target.name, given["target-lost"], given["target-posture"]
    if lost > target.points:
        raise BadInput(f"--target-lost: {name} has only {target.points} points to lose")
    if posture != "upright" and target.kind != "hfv":
        raise BadInput(f"--target-posture: only an HFV can be {posture}, and {name} is not one")
    if given["target-speed"] and (target.kind == "pedestrian" or posture == "crouched"):
        still = "an HFV with --target-posture crouched" if posture == "crouched" else "a pedestrian"
        raise BadInput(f"--target-speed: {still} has none; leave it out")
    target.speed, target.posture = given["target-speed"], posture
    if given["target-armour"] is not None:
        target.armour = given["target-armour"]

    ump = Umpire(Dice(), book)  # old damage is marked without a die
    lose_points(ump, target, lost)
    for part in given["target-critical"]:
        _mark(ump, target, part)
    if not target.points and target.kind != "pedestrian":
        become_terminal(ump, target)
    return target


def _mark(ump: Umpire, target: Unit, part: str) -> None:
    """An old critical. One on a limb falls on the left, and a second of its kind on the right."""
    if target.kind == "pedestrian" or (target.kind != "hfv" and part not in _ON_ANY_VEHICLE):
        raise BadInput(f"--target-critical: a {target.kind} cannot take the critical {part!r}")
    side: Side = "right" if any(each.part == part for each in target.criticals) else "left"
    where = f"{side}-{_ON_A_LIMB[part]}" if part in _ON_A_LIMB else "body"
    target.criticals += (Critical(where, part),)
    if part == "engine":
        disable_engine(ump, target)
    elif part == "fuel":
        target.fuel_leak = True
    elif part in ("pilot", "driver"):
        lose_skill(ump, target, 1)
    elif part not in _ON_ANY_VEHICLE:
        mark_damage(ump, target, side, part)


def shot(given: Given, book: Rulebook) -> Scene:
    chassis, mount = FIRERS[given["firer"]]
    design = Design(name="Firer", chassis=chassis, weapons=(Fitting(mount, given["weapon"]),))
    firer, target = build_unit(design, book), _target(given, book)
    facing = given["facing"] or "front"
    measured = Shot(max(1, given["range"]), facing, given["aim"], modifier=given["modifier"])
    if why := why_not_aim(firer, target, measured):
        raise BadInput(f"--aim: {why}; leave it out")
    return Scene(
        firer, target, lambda ump, firer, target: fire(ump, firer, 0, target, measured), "one-hit"
    )


def ram(given: Given, book: Rulebook) -> Scene:
    rammer, target, kind = build_unit(given["rammer"], book), _target(given, book), given["kind"]
    rammer.speed = given["speed"]
    if rammer.name == target.name:
        rammer.name += " (rammer)"
        target.name += " (target)"
    if rammer.kind == "pedestrian":
        raise BadInput("--rammer: a pedestrian cannot ram; name a vehicle")
    if target.kind == "pedestrian" and rammer.kind == "hfv":
        raise BadInput("--target: an HFV does not ram a pedestrian; use pedestrian-through")
    impact = Impact(kind, "front", given["facing"] or _STRUCK_BY[kind])

    def attack(ump: Umpire, rammer: Unit, target: Unit) -> bool:
        if not rammer.speed:
            return False
        if target.kind == "pedestrian":
            ramming.run_over(ump, rammer, target)
        else:
            ramming.ram(ump, rammer, target, impact)
        return not any(isinstance(each, Nudges) for each in ump.events)

    met = ramming.classify(rammer, target, kind)
    stops = met == "head-on" and rammer.kind != "bike"
    speed: Speed = "wanted" if met == "shunt" else "stopped" if stops else "unwanted"
    return Scene(rammer, target, attack, speed)


def _brawler(given: Given, book: Rulebook) -> Unit:
    hfv = build_unit(Design(name="Attacker", chassis=FIRERS["hfv"][0]), book)
    hfv.skill, hfv.speed = given["skill"], given.get("speed", 0)
    hfv.handling = given.get("handling", hfv.handling)
    return hfv


def punch(given: Given, book: Rulebook) -> Scene:
    hfv = _brawler(given, book)
    hfv.broken_hands = ("right",) if given["no-hand"] else ()
    return Scene(
        hfv,
        _target(given, book),
        lambda ump, hfv, target: close_combat.punch(ump, hfv, "right", target),
        "one-hit",
    )


def kick(given: Given, book: Rulebook) -> Scene:
    facing = given["facing"] or "front"
    return Scene(
        _brawler(given, book),
        _target(given, book),
        lambda ump, hfv, target: close_combat.kick(ump, hfv, target, facing),
        "one-hit",
    )
