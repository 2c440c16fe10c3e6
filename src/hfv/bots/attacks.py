"""Choosing the best shot, blow or ram, by what it should cost the enemy."""

from typing import Final

from mypy_extensions import mypyc_attr

from hfv.battle.legal_orders import close_by
from hfv.board.geometry import offset
from hfv.board.gunnery import Gunnery, Volley
from hfv.board.sight import facing_seen
from hfv.bots.chances import total
from hfv.bots.firepower import reliability_of
from hfv.bots.hit_worth import ABOVE_COVER
from hfv.bots.severity import FALL_WORTH
from hfv.bots.situation import FOES_WEIGHED, Situation
from hfv.model.box import LANE
from hfv.model.equipment import SIDES, Armament, Side
from hfv.model.facts import Shot
from hfv.model.orders import RAM, Order
from hfv.model.systems import waives
from hfv.model.unit import Unit
from hfv.rules.characteristics import is_immobile, speed_factor
from hfv.rules.rams.impacts import is_light, is_shaken_by, struck_on
from hfv.rules.rams.ramming import combined_factor
from hfv.rules.shooting.close_combat import kick_damage, punch_damage, why_not_punch
from hfv.rules.shooting.firing import HARDEST_RANGE, hit_modifiers, legs_only, to_hit_at
from hfv.rules.umpire import own_modifiers

LASER_SHOTS: Final = 8  # in the rest of a fight
LIFE_LEFT: Final = 4  # phases; under fire that would finish it in these, it holds nothing back
PLENTY: Final = 10  # shots, with which it is less thrifty
LAST_TURNS: Final = 2  # in which there is nothing to save ammunition for
LAMING: Final = 1.15  # what a hit on the legs of one that is running to win is worth
STOPPING: Final = 3.0  # what it is worth to bring one that is running to win to a halt
DESPERATION: Final = 6.0  # with no guns left, a ram is all that it can do


@mypyc_attr(free_list_len=1)
class Attack:
    def __init__(self, order: Order, worth: float) -> None:
        self.order = order
        self.worth = worth


def best_attack(now: Situation) -> Attack | None:
    """After any advance that is due."""
    choices = now.choices
    if choices.beneath or now.unit.posture == "fallen":
        return None
    shot = best_shot(now, choices.gunnery()) if _may_have_a_shot(now) else None
    blow = best_blow(now) if now.role.legs else None
    return blow if blow and (shot is None or blow.worth > shot.worth) else shot


def _may_have_a_shot(now: Situation) -> bool:
    """A glance, which saves measuring when fixed guns point at nobody."""
    if not now.arsenal.is_all_fixed or now.role.structures or not now.choices.moving:
        return True
    for foe in now.foes():
        along, across = offset(now.choices.after, foe.box.x, foe.box.y)
        if along > 0 and abs(across) < LANE + foe.box.radius:
            return not now.arsenal.is_empty
    return False


def _is_fair_game(now: Situation, target: Unit) -> bool:
    role = now.survey.roles[target.id]
    if role.scenery:
        return now.role.goal == "destroy" and role.id in now.role.structures
    return len(now.beaten) == 0 or role.side not in now.beaten


def _worth_weighing(now: Situation, targets: list[Unit]) -> list[Unit]:
    """The nearest few, and any on which the battle turns."""
    chosen: list[Unit] = []
    for target in targets:
        near = len(chosen) < FOES_WEIGHED
        wanted = near or target.profile.scenery or now.is_running_to_win(target)
        if wanted and _is_fair_game(now, target):
            chosen.append(target)
            if len(chosen) == 2 * FOES_WEIGHED:
                break
    return chosen


def best_shot(now: Situation, gunnery: Gunnery) -> Attack | None:
    if not gunnery.ready:
        return None
    best: Attack | None = None
    triggers = gunnery.triggers()
    for target in _worth_weighing(now, gunnery.targets()):
        for index in triggers:
            volley = gunnery.volley(index, target)
            if isinstance(volley, str):
                continue
            harm, aim = _harm_of(now, volley, target), None
            if target.profile.legs and now.style.practised:
                for place in _places_to_aim(now, volley, target):
                    aimed = gunnery.volley(index, target, place)
                    more = 0.0 if isinstance(aimed, str) else _harm_of(now, aimed, target)
                    if more > harm or (more and aim is None and _aims_freely(now.unit)):
                        harm, aim = more, place
            worth = harm * now.weight_of(target, now.unit) if harm else 0.0
            if worth > (best.worth if best else 0.0):
                mount = now.unit.weapons[index].mount
                best = Attack(Order("shoot", mount=mount, target=target.id, aim=aim), worth)
                if not now.style.practised:
                    return best
    return best


def _aims_freely(unit: Unit) -> bool:
    systems = unit.design.systems
    return len(systems) > 0 and waives(systems, "aimed-shot")


def _places_to_aim(now: Situation, volley: Volley, target: Unit) -> list[str]:
    """At a weak place, above any cover, or from close by to lame one that is running to win."""
    index, shot = volley[0]
    places: list[str] = []
    weapon, chances = now.unit.weapons[index].weapon, now.chances
    if _aims_freely(now.unit):
        places.append(chances.by_place.best_place(weapon, target, shot.legs_in_cover))
    elif weapon.effects or not chances.is_even(target):
        places += chances.by_place.weak_places(weapon, target, shot.legs_in_cover)
    if shot.legs_in_cover:
        return places if _aims_freely(now.unit) else [*places, "body"]
    if now.is_running_to_win(target) and shot.range < HARDEST_RANGE:
        places.append("right-leg" if "left" in target.destroyed_legs else "left-leg")
    return places


def _place_struck(now: Situation, shot: Shot, target: Unit) -> str:
    if not target.profile.legs:
        return shot.facing
    if shot.aim or shot.legs_in_cover:
        return shot.aim or ABOVE_COVER
    close = legs_only(now.unit, target, shot.range, now.ump.numbers.legs_only_range)
    return "legs" if close else "anywhere"


def _harm_of(now: Situation, volley: Volley, target: Unit) -> float:
    """Nothing, if the ammunition is better saved."""
    ump, firer, chances, harm = now.ump, now.unit, now.chances, 0.0
    for index, shot in volley:
        armament = firer.weapons[index]
        weapon = armament.weapon
        modifier = total(hit_modifiers(ump, firer, armament, target, shot))
        if firer.modifiers or firer.design.modifiers:
            modifier += total(own_modifiers(to_hit_at(ump.book, shot.range), firer))
        chance = chances.of_shot(shot.range, modifier)
        if shot.aim:
            if target.profile.is_leg(shot.aim) and now.is_running_to_win(target):
                chance *= LAMING
        elif shot.legs_in_cover:
            chance *= chances.high_share
        if chances.is_even(target) and not weapon.effects:
            worth = chances.worth_of_hit(weapon.damage, weapon.armour_piercing, target)
        else:
            worth = chances.worth_of_shot(weapon, target, _place_struck(now, shot, target))
        sure = weapon.laser or chance >= now.style.thrift
        if sure or chance >= _least_chance(now, armament, worth, target):
            harm += reliability_of(armament) * chance * min(worth, target.points + 1.0)
    return harm


def _least_chance(now: Situation, armament: Armament, worth: float, target: Unit) -> float:
    """It waits for a better shot only while it can expect to get one, and to need it."""
    unit, least = now.unit, now.style.thrift
    last_turns = now.ump.turn + LAST_TURNS > now.survey.last_turn
    if last_turns or (not now.speed and not now.role.on_foot and is_immobile(unit)):
        return 0.0
    if _better_shots(now, armament, target) >= PLENTY // 2:
        return 0.0
    if now.fire_at(now.choices.after, now.outline) * LIFE_LEFT >= unit.points:
        return 0.0
    if now.is_running_to_win(unit) or now.is_running_to_win(target):
        least /= 2
    if armament.shots >= PLENTY:
        least *= 0.75
    left = min(unit.points / now.role.full_points, target.points / (worth * armament.shots + 0.1))
    return least * min(1.0, 0.15 + left)


def _better_shots(now: Situation, armament: Armament, target: Unit) -> int:
    """How many it has that it would rather fire than this, once it is close."""
    shots, worth = 0, now.chances.worth_of_shot(armament.weapon, target)
    for other in now.unit.weapons:
        weapon = other.weapon
        if other is armament or weapon.lays or other.out_of_action:
            continue
        if now.chances.worth_of_shot(weapon, target) > worth:
            shots += LASER_SHOTS if weapon.laser else other.shots
    return shots


def best_blow(now: Situation) -> Attack | None:
    """A stamp, kick or punch, if anyone is in reach."""
    best: Attack | None = None
    for target in close_by(now.choices):
        if not _is_fair_game(now, target):
            continue
        orders = [Order("step-on", target=target.id), Order("kick", target=target.id)]
        for order in orders + [Order("punch", target=target.id, side=side) for side in SIDES]:
            if not now.choices.why_not(order):
                worth = worth_of_blow(now, order.action, target, order.side)
                if worth > (best.worth if best else 0.0):
                    best = Attack(order, worth)
    return best


def blow_in_prospect(now: Situation, target: Unit) -> float:
    """What it would be worth to have this one in reach."""
    if target.profile.on_foot:
        return worth_of_blow(now, "step-on", target)
    unit, numbers, worth = now.unit, now.ump.numbers, worth_of_blow(now, "kick", target)
    if unit.design.systems or now.chances.altered:
        for side in SIDES:
            harder = punch_damage(unit, side, numbers) > kick_damage(unit, numbers)
            if harder and not why_not_punch(unit, side, target, now.ump.turn):
                worth = max(worth, worth_of_blow(now, "punch", target, side))
    return worth


def _facing_of(now: Situation, target: Unit) -> str:
    return facing_seen(now.board.boxes[target.id], now.box)


def worth_of_blow(now: Situation, action: str, target: Unit, side: Side | None = None) -> float:
    """A punch has a side."""
    chances, numbers, weight = now.chances, now.ump.numbers, now.weight_of(target, now.unit)
    if action == "step-on" and target.profile.on_foot:
        return weight * (target.points + 1)
    if side is not None:
        fitted = len(now.unit.design.systems) > 0  # if not, it takes one arm to be like the other
        damage = punch_damage(now.unit, side, numbers) if fitted else numbers.punch_damage
        hit = chances.worth_of_knock(damage, "punch", target, target.profile.from_above)
    else:
        where = "legs" if target.profile.legs else _facing_of(now, target)
        hit = chances.worth_of_knock(kick_damage(now.unit, numbers), "kick", target, where)
    chance = 1.0 if action == "step-on" else chances.of_blow(action, now.unit, target)
    worth = chance * weight * min(hit, target.points + 1.0)
    if action == "kick" and now.style.practised:
        worth -= (1 - chance) * chances.of_falling(now.unit) * FALL_WORTH * now.own_weight()
    return worth


def ram_ahead(now: Situation) -> Attack | None:
    """On an enemy that is in its way, whether or not it would pay."""
    choices, unit, contact = now.choices, now.unit, now.choices.contact
    target = contact.unit if contact else None
    if contact is None or target is None or target.out_of_fight or is_light(unit):
        return None
    if now.is_friend(target) or not _is_fair_game(now, target) or choices.why_not(RAM):
        return None
    kind = choices.ram_kind(contact, target)
    factor = combined_factor(unit.speed, target, kind)
    if kind == "shunt":
        factor = max(0, speed_factor(unit.speed) - speed_factor(target.speed))
    hits, chances = 1 if is_light(target) else factor, now.chances
    theirs, ours = (
        struck_on(target, unit, _facing_of(now, target)),
        struck_on(unit, target, "front"),
    )
    dealt = min(hits * chances.worth_of_knock(factor, "ram", target, theirs), target.points + 1.0)
    taken = min(hits * chances.worth_of_knock(factor, "ram", unit, ours), unit.points + 1.0)
    if is_light(target) and kind != "shunt":
        dealt, taken = float(target.points), taken + FALL_WORTH * unit.profile.legs / 2
    if target.profile.legs and is_shaken_by(target, unit):
        dealt += FALL_WORTH * chances.of_falling(target)
    if kind != "shunt":
        dealt += STOPPING * speed_factor(target.speed) * now.is_running_to_win(target)
        taken += STOPPING * speed_factor(unit.speed) * now.is_running_to_win(unit)
    worth = dealt * now.weight_of(target, unit) - taken * now.own_weight()
    return Attack(RAM, worth + DESPERATION * now.arsenal.is_empty)
