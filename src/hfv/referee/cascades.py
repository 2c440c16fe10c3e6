"""The checks that follow an attack through all that it sets off, on empty ground."""

from typing import Final

from msgspec.structs import replace

from hfv.catalogue.designs import Design, Fitting, build_unit
from hfv.catalogue.die_text import listed
from hfv.catalogue.outfitting import rounds_for
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput, flag_place
from hfv.model.facts import Shot
from hfv.model.unit import Unit
from hfv.odds.harm import Scene
from hfv.referee.flags import STANDARD_ROUNDS, Given
from hfv.referee.systems import fit_systems
from hfv.rules.damage.old_damage import start_damaged
from hfv.rules.rams import ramming
from hfv.rules.rams.impacts import Impact
from hfv.rules.shooting import close_combat
from hfv.rules.shooting.firing import fire, why_not_aim
from hfv.rules.umpire import Umpire

# The chassis of each kind of firer, and a mount on it. Only the turret gives a bonus.
FIRERS: Final = {
    "hfv": ("standard-hfv", "left-shoulder"),
    "car": ("interceptor", "roof"),
    "turret": ("interceptor", "turret"),
    "pedestrian": ("pedestrian", "hands"),
}
_STRUCK_BY: Final = {"head-on": "front", "shunt": "rear", "side-on": "side"}


def _cannot_move(crouched: bool) -> BadInput:
    cause = f"{'an HFV with {} crouched' if crouched else 'a pedestrian'} has none; leave it out"
    posture = flag_place("target-posture")
    error = BadInput.at(flag_place("target-speed"), cause.format(posture))
    error.cause_on_form = cause.format(posture.on_form)
    return error


def _target(given: Given, book: Rulebook) -> Unit:
    target = build_unit(given["target"], book, id=1)
    name, lost, posture = target.name, given["target-lost"], given["target-posture"]
    if lost > target.points:
        raise BadInput.at(
            flag_place("target-lost"), f"{name} has only {target.points} points to lose"
        )
    if posture != "upright" and not target.profile.legs:
        raise BadInput.at(
            flag_place("target-posture"), f"only an HFV can be {posture}, and {name} is not one"
        )
    if given["target-speed"] and (target.profile.on_foot or posture == "crouched"):
        raise _cannot_move(posture == "crouched")
    target.speed, target.posture = given["target-speed"], posture
    if given["target-armour"] is not None:
        target.armour = given["target-armour"]
        target.design = replace(target.design, plating=())
    start_damaged(target, book, lost, given["target-critical"], flag_place("target-critical"))
    return target


def _round(given: Given, book: Rulebook) -> str:
    """As a design names it."""
    weapon, id = book.weapons[given["weapon"]], given["ammunition"]
    own = [STANDARD_ROUNDS, *(each.id for each in rounds_for(weapon, book))]
    if id not in own:
        cause = f"the {weapon.name} does not take {id}, only {listed(own, 'or')} rounds"
        raise BadInput.at(flag_place("ammunition"), cause)
    return "" if id == STANDARD_ROUNDS else str(id)


def shot(given: Given, book: Rulebook) -> Scene:
    chassis, mount = FIRERS[given["firer"]]
    fitting = Fitting(mount, given["weapon"], ammunition=_round(given, book))
    design = Design(name="Firer", chassis=chassis, weapons=(fitting,))
    firer, target = build_unit(design, book), _target(given, book)
    fit_systems(firer, given["system"], book)
    facing = given["facing"] or "front"
    measured = Shot(max(1, given["range"]), facing, given["aim"], modifier=given["modifier"])
    if why := why_not_aim(firer, target, measured, book.numbers.legs_only_range):
        raise BadInput.at(flag_place("aim"), f"{why}; leave it out")
    return Scene(firer, target, lambda ump, firer, target: fire(ump, firer, 0, target, measured))


def ram(given: Given, book: Rulebook) -> Scene:
    rammer, target, kind = build_unit(given["rammer"], book), _target(given, book), given["kind"]
    rammer.speed = given["speed"]
    if rammer.name == target.name:
        rammer.name += " (rammer)"
        target.name += " (target)"
    if rammer.profile.on_foot:
        raise BadInput.at(flag_place("rammer"), "a pedestrian cannot ram; name a vehicle")
    if target.profile.on_foot and rammer.profile.legs:
        cause = "an HFV does not ram a pedestrian; use {}"
        error = BadInput.at(flag_place("target"), cause.format("pedestrian-through"))
        error.cause_on_form = cause.format("the check “Pedestrian through”")
        raise error
    impact = Impact(kind, "front", given["facing"] or _STRUCK_BY[kind])

    def attack(ump: Umpire, rammer: Unit, target: Unit) -> bool:
        if not rammer.speed:
            return False
        if target.profile.on_foot:
            ramming.run_over(ump, rammer, target)
            return True
        hits = not ramming.only_nudges(rammer, target, kind)
        ramming.collide(ump, rammer, target, impact)
        return hits

    return Scene(rammer, target, attack)


def _brawler(given: Given, book: Rulebook) -> Unit:
    hfv = build_unit(Design(name="Attacker", chassis=FIRERS["hfv"][0]), book)
    hfv.skill, hfv.speed = given["skill"], given.get("speed", 0)
    hfv.handling = given.get("handling", hfv.handling)
    fit_systems(hfv, given["system"], book)
    return hfv


def punch(given: Given, book: Rulebook) -> Scene:
    hfv = _brawler(given, book)
    hfv.broken_hands = ("right",) if given["no-hand"] else ()
    return Scene(
        hfv,
        _target(given, book),
        lambda ump, hfv, target: close_combat.punch(ump, hfv, "right", target),
    )


def kick(given: Given, book: Rulebook) -> Scene:
    facing = given["facing"] or "front"
    return Scene(
        _brawler(given, book),
        _target(given, book),
        lambda ump, hfv, target: close_combat.kick(ump, hfv, target, facing),
    )
