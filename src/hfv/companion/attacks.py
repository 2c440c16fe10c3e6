"""Asking for the facts of a shot, a blow or a marker, once the model has moved."""

from collections.abc import Iterator
from typing import cast

from msgspec.structs import replace

from hfv.companion.prompt_odds import chance_to_hit, odds_of_attack
from hfv.companion.prompts import FIRST, NOTHING, Choice
from hfv.companion.tabletop import Tabletop
from hfv.model.equipment import SIDES, Armament, Side
from hfv.model.facts import Shot
from hfv.model.orders import Action, Order
from hfv.model.unit import Unit
from hfv.narration.log import words
from hfv.rules.actions import LAYING
from hfv.rules.characteristics import is_vehicle
from hfv.rules.damage.armour import armour_at
from hfv.rules.damage.locations import OBLIQUE
from hfv.rules.rams.sideswipes import why_not_sideswipe
from hfv.rules.shooting import close_combat, passives
from hfv.rules.shooting.firing import HARDEST_RANGE, MOST_SMOKE, why_not_aim, why_not_target
from hfv.rules.shooting.weapons import fired_with, in_turret, mount_of, why_unusable
from hfv.rules.umpire import Umpire
from hfv.sequence.activation import fire_volley
from hfv.sequence.orders import weapon_on

NO_TARGET = "it has no target"
FACES = ("front", "rear", "left", "right")
LAYING_LABELS = {
    "lay": "Lay from the {}",
    "dummy": "A dummy from the {}",
    "lock-on": "Lock the {} on",
    "switch-off": "Switch the {} off",
}
assert set(LAYING_LABELS) == LAYING


def volley_of(ump: Tabletop, unit: Unit, index: int) -> list[int]:
    """The weapons that would fire with this one."""
    mates = fired_with(unit, index)
    return [each for each in mates if not why_unusable(unit, unit.weapons[each], ump.turn)]


def _ask_target(
    ump: Tabletop, unit: Unit, text: str, choices: list[Choice], may_be_lost: bool, detail: str = ""
) -> Unit | None:
    """None if the move has left nothing to attack."""
    if all(choice.why_not for choice in choices):
        return None
    answer = ump.ask(unit, text, [*choices, NOTHING] if may_be_lost else choices, detail)
    return None if answer == NOTHING.id else ump.state.units[int(answer)]


def ask_shot_target(ump: Tabletop, firer: Unit, order: Order, may_be_lost: bool) -> Order | str:
    index = weapon_on(firer, order.mount)
    if index is None:
        return "it has dropped that weapon"
    if not (volley := volley_of(ump, firer, index)):
        return why_unusable(firer, firer.weapons[index], ump.turn)
    armament = firer.weapons[volley[0]]
    choices = [
        ump.choice_of(each, why_not_target(mount_of(firer, armament), each))
        for each in ump.enemies_of(firer)
    ]
    text, detail = f"What does {firer.name} shoot at?", _what_it_bears_on(firer, armament)
    target = _ask_target(ump, firer, text, choices, may_be_lost, detail)
    return replace(order, target=target.id) if target else NO_TARGET


def ask_volley(ump: Tabletop, firer: Unit, order: Order, target: Unit) -> list[tuple[int, Shot]]:
    index = weapon_on(firer, order.mount)
    assert index is not None
    volley = volley_of(ump, firer, index)
    armament = firer.weapons[volley[0]]
    reach = max(firer.weapons[each].weapon.range for each in volley)
    # Further than the weapon reaches is allowed: the shot is spent and falls short.
    spaces = ump.ask_number(
        firer,
        f"How many spaces to {target.name}?",
        1,
        99,
        (*range(1, HARDEST_RANGE + 3), 10, 12, 16, reach),
        "Range {}",
        lambda range: chance_to_hit(ump, firer, armament, target, Shot(range)),
    )
    shot, volley = _ask_shot(ump, firer, volley, target, Shot(spaces))
    shots = [(each, shot) for each in volley]
    ump.show_odds(odds_of_attack(ump, fire_volley, (firer, target), shots))
    return shots


def _what_it_bears_on(firer: Unit, armament: Armament) -> str:
    """The players must judge this, so they are reminded."""
    if firer.profile.legs:
        return f"It must be in sight, and in the weapon's {'rear arc' if armament.rear else 'arc'}."
    if in_turret(firer, armament):
        return "A turret must take the nearest enemy that it can see."
    return "Only the nearest vehicle in the corridor can be shot." if is_vehicle(firer) else ""


def _ask_shot(
    ump: Tabletop, firer: Unit, volley: list[int], target: Unit, shot: Shot
) -> tuple[Shot, list[int]]:
    """One tap says where it strikes and fires. Anything that makes it harder comes before."""
    while True:
        armament = firer.weapons[volley[0]]
        shots = _ways_to_fire(target, shot)
        close = ump.numbers.legs_only_range
        whys = {id: why_not_aim(firer, target, each, close) for id, each in shots.items()}
        choices = [
            Choice(
                id,
                words(id).capitalize(),
                _with_armour(chance_to_hit(ump, firer, armament, target, each), target, id),
            )
            for id, each in shots.items()
            if not whys[id]
        ]
        limit = max(whys.values())
        choices += _adjustments(ump, firer, volley, target, shot)
        text = "Which facing of {} is shot at?" if is_vehicle(target) else "Fire at {}?"
        if target.profile.legs:
            text = "Where on {} is it aimed?"
        match ump.ask(
            firer, text.format(target.name), choices, limit and f"{limit.capitalize()}."
        ).split(":"):
            case ["smoke"]:
                shot = replace(shot, smoke=shot.smoke + 1)
            case ["cover"]:
                shot = replace(shot, legs_in_cover=True)
            case ["edge"]:
                shot = replace(shot, off_centre=True)
            case ["modifier"]:
                amount = ump.ask_number(firer, "Add what to hit?", -9, 9, range(-3, 4), "{:+}")
                shot = replace(shot, modifier=amount)
            case ["hold", index]:
                volley = [each for each in volley if each != int(index)]
            case [id, *_]:
                return shots[id], volley


def _with_armour(hint: str, target: Unit, where: str) -> str:
    """A place's armour is worth telling only if the target has thick places and thin."""
    places = target.profile.places
    if where not in places or len({armour_at(target, each) for each in places}) == 1:
        return hint
    steel, plastic = armour_at(target, where)
    armour = f"armour\xa0{steel + plastic}" + (f" ({plastic}\xa0plastic)" if plastic else "")
    return f"{hint}, {armour}" if hint else armour


def _ways_to_fire(target: Unit, shot: Shot) -> dict[str, Shot]:
    if target.profile.legs:
        aims: tuple[str | None, ...] = (None, *target.profile.locations())
        return {aim or "anywhere": replace(shot, aim=aim) for aim in aims}
    if is_vehicle(target):
        return {facing: replace(shot, facing=facing) for facing in (*FACES, *OBLIQUE)}
    return {"fire": shot}


def _adjustments(
    ump: Tabletop, firer: Unit, volley: list[int], target: Unit, shot: Shot
) -> Iterator[Choice]:
    if shot.smoke < MOST_SMOKE:
        yield Choice("smoke", "More smoke" if shot.smoke else "Through smoke", group=FIRST)
    if target.profile.legs and target.posture != "fallen" and not shot.legs_in_cover:
        why = why_not_aim(
            firer, target, replace(shot, legs_in_cover=True), ump.numbers.legs_only_range
        )
        yield Choice("cover", "Its legs are in cover", why_not=why, group=FIRST)
    fixed = mount_of(firer, firer.weapons[volley[0]]).arc == "corridor"
    if target.profile.ridden and fixed and not shot.off_centre:
        yield Choice("edge", "Only its edge is in the corridor", group=FIRST)
    if firer.profile.legs and len(volley) > 1:
        for each in volley:
            label = f"The {words(firer.weapons[each].mount)} cannot bear"
            yield Choice(f"hold:{each}", label, group=FIRST)
    yield Choice("modifier", "Another modifier", group=FIRST)


def why_not_strike(ump: Tabletop, unit: Unit, action: str, target: Unit) -> str:
    """As far as it can be told without a tape measure."""
    if action == "kick":
        return close_combat.why_not_kick(unit)
    if action == "step-on":
        return close_combat.why_not_step_on(unit, target, 0, ump.turn, ump.numbers.step_on_height)
    if action == "punch":
        whys = [close_combat.why_not_punch(unit, side, target, ump.turn) for side in SIDES]
        return whys[0] if all(whys) else ""
    return why_not_sideswipe(unit, target)


def ask_blow(ump: Tabletop, unit: Unit, order: Order, may_be_lost: bool) -> Order | str:
    """Whom it punches, kicks, steps on or sideswipes."""
    action = order.action
    choices = [
        ump.choice_of(each, why_not_strike(ump, unit, action, each))
        for each in ump.enemies_of(unit)
    ]
    target = _ask_target(ump, unit, f"What does {unit.name} {words(action)}?", choices, may_be_lost)
    if target is None:
        return NO_TARGET
    if action != "punch":
        return replace(order, target=target.id)
    arms = [
        Choice(side, f"{side.capitalize()} arm")
        for side in SIDES
        if not close_combat.why_not_punch(unit, side, target, ump.turn)
    ]
    side = cast(Side, ump.ask(unit, "With which arm?", arms))
    ump.show_odds(odds_of_attack(ump, _punch, (unit, target), side))
    return replace(order, target=target.id, side=side)


def ask_facing_kicked(ump: Tabletop, unit: Unit, target: Unit) -> str:
    facing = "front"
    if target.profile.wheels:
        faces = [Choice(each, each.capitalize(), _with_armour("", target, each)) for each in FACES]
        facing = ump.ask(unit, f"Which facing of {target.name} is nearest?", faces)
    ump.show_odds(odds_of_attack(ump, close_combat.kick, (unit, target), facing))
    return facing


def _punch(ump: Umpire, hfv: Unit, target: Unit, side: Side) -> bool:
    return close_combat.punch(ump, hfv, side, target)


def may_use_a_layer(ump: Tabletop, unit: Unit, moving: bool) -> bool:
    """As far as the other sides can tell, who know neither its shots nor what is locked on."""
    return any(
        not passives.why_not_lay(unit, guess, action, ump.turn, moving)
        for each in unit.weapons
        for guess in _might_be(unit, each)
        for action in LAYING_LABELS
    )


def _might_be(unit: Unit, armament: Armament) -> Iterator[Armament]:
    full = replace(armament, shots=armament.weapon.shots, locked_on=False)
    yield full
    kind = armament.weapon.lays
    if kind in passives.LATCHING and (unit.speed or kind == "smoke"):
        yield replace(full, locked_on=True)


def _layings(ump: Tabletop, unit: Unit, moving: bool) -> list[Choice]:
    return [
        Choice(
            f"{action}:{index}",
            label.format(each.weapon.name),
            f"{words(each.mount)}, {each.shots} left",
        )
        for index, each in enumerate(unit.weapons)
        for action, label in LAYING_LABELS.items()
        if not passives.why_not_lay(unit, each, action, ump.turn, moving)
    ]


def ask_laying(ump: Tabletop, unit: Unit, may_be_lost: bool) -> Order | str:
    if not may_use_a_layer(ump, unit, unit.moved):
        return "no layer can be used"
    choices = _layings(ump, unit, unit.moved)
    if may_be_lost or not choices:
        choices.append(NOTHING)
    answer = ump.ask(unit, "Which marker?", choices, secret=True)
    if answer == NOTHING.id:
        return "it lays nothing"
    action, index = answer.split(":")
    return Order(cast(Action, action), mount=unit.weapons[int(index)].mount)
