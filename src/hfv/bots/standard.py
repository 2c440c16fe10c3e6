"""A bot that plays by rules of thumb. It sets each unit a mission, and weighs its next move."""

from typing import Final

from msgspec.structs import replace

from hfv.battle.choices import Choices
from hfv.battle.internals import own_choices
from hfv.battle.legal_orders import EJECT
from hfv.battle.unrecorded import Insider
from hfv.battle.view import View
from hfv.board.geometry import within
from hfv.board.gunnery import Gunnery
from hfv.bots.attacks import Attack, best_attack, best_shot
from hfv.bots.driving import Driver
from hfv.bots.missions import Mission, mission_of
from hfv.bots.on_foot import order_on_foot
from hfv.bots.situation import Situation
from hfv.bots.style import STANDARD, Style
from hfv.model.box import CM
from hfv.model.orders import PASS, RAM, Order
from hfv.rules.characteristics import is_immobile, speed_in_hand
from hfv.rules.ejecting import has_seat
from hfv.rules.hands import hand_mounts
from hfv.rules.moving.falls import fastest_stand
from hfv.rules.victory import why_out_of_fight

FORGOTTEN_PHASE: Final = 3


class StandardBot(Insider):
    def __init__(self, style: Style = STANDARD) -> None:
        self._style = style

    def choose(self, view: View) -> Order:
        # It measures on the engine's own board for speed. A test holds it to what the view shows.
        choices = own_choices(view)
        assert choices, "it is not this side's turn to act"
        return self.order_for(choices)

    def order_for(self, choices: Choices) -> Order:
        return standard_order(choices, self._style)


def standard_order(choices: Choices, style: Style = STANDARD) -> Order:
    unit = choices.unit
    if choices.deploying:
        return PASS
    if unit.design.systems:
        if _is_time_to_eject(choices, style):
            return EJECT
        if choices.only_eject:
            return PASS
    if unit.posture == "fallen" and unit.profile.legs:
        return _first_legal(
            choices, [Order("stand-up", fastest_stand(unit, choices.board.numbers))]
        )
    if choices.beneath:
        return _first_legal(choices, [Order("move-off", speed_in_hand(unit)), PASS, RAM])
    now = Situation(choices, style)
    if now.role.on_foot:
        return order_on_foot(now, mission_of(now))
    if choices.moving:
        return Driver(now, mission_of(now)).on_the_move()
    # A beginner forgets that it may fire in the later phases, when it has no move to make.
    attack = best_attack(now) if style.practised or now.ump.phase < FORGOTTEN_PHASE else None
    if not unit.speed and (unit.started_at_rest or now.role.legs):
        return _at_rest(now, mission_of(now), attack)
    return attack.order if attack else PASS


def _is_time_to_eject(choices: Choices, style: Style) -> bool:
    """The machine is lost as soon as it stops, and can do its side no good before then."""
    unit = choices.unit
    if not unit.speed or not has_seat(unit) or not style.practised:
        return False
    if not why_out_of_fight(choices.field.ump, replace(unit, speed=0)):
        return False
    now = Situation(choices, style)
    may_still_win = now.is_running_to_win(unit) or now.role.has_only_to_last
    return not may_still_win and not choices.why_not(EJECT)


def _first_legal(choices: Choices, orders: list[Order]) -> Order:
    for order in orders:
        if not choices.why_not(order):
            return order
    return PASS


def _at_rest(now: Situation, mission: Mission, attack: Attack | None) -> Order:
    unit, choices, cargo = now.unit, now.choices, mission.cargo
    if cargo is not None and within(now.box, cargo.box, now.board.numbers.reach_cm * CM):
        grabs = [Order("pick-up", item=cargo.id, mount=hand) for hand in hand_mounts(unit)]
        order = _first_legal(choices, [Order("crouch"), *grabs])
        if order is not PASS:
            return order
    stuck = is_immobile(unit)
    staying = stuck or mission.has_arrived
    if unit.posture == "crouched":
        if staying and (attack or not _would_have_a_shot_upright(now)):
            return attack.order if attack else PASS
        return _first_legal(choices, [Order("rise")])
    if attack is None and staying and unit.profile.legs and _is_safer_crouched(now):
        return _first_legal(choices, [Order("crouch")])
    if unit.started_at_rest and not stuck:
        return Driver(now, mission).from_rest(attack)
    if attack is None and unit.profile.ridden and mission.task == "leave":
        return _first_legal(choices, [Order("abandon")])
    return attack.order if attack else PASS


def _would_have_a_shot_upright(now: Situation) -> bool:
    upright = replace(now.unit, posture="upright")
    return best_shot(now, Gunnery(now.board, upright, now.box, now.ump.turn)) is not None


def _is_safer_crouched(now: Situation) -> bool:
    fire = now.fire_at(now.box, now.outline) if now.style.wariness else 0.0
    return fire > 0 and now.fire_at(now.box, now.crouched()) < fire / 2
