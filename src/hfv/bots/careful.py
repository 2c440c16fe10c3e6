"""The standard bot, for a side that must pay for its losses: it takes a battered machine home."""

from typing import Final

from hfv.battle.choices import Choices
from hfv.battle.internals import own_choices
from hfv.battle.view import View
from hfv.bots.driving import Driver
from hfv.bots.missions import mission_of
from hfv.bots.situation import Situation
from hfv.bots.standard import standard_order
from hfv.bots.style import STANDARD
from hfv.model.orders import Order
from hfv.rules.characteristics import is_immobile

BATTERED: Final = 0.4  # the share of its points that it has left


class CarefulBot:
    def choose(self, view: View) -> Order:
        choices = own_choices(view)
        assert choices, "it is not this side's turn to act"
        usual, unit = standard_order(choices), choices.unit
        if unit.points > BATTERED * unit.design.points or not _can_steer(choices, usual):
            return usual
        now = Situation(choices, STANDARD)
        if not now.role.home or now.is_running_to_win(unit):
            return usual
        order = _homewards(now)
        return usual if order is None or choices.why_not(order) else order


def _can_steer(choices: Choices, usual: Order) -> bool:
    unit = choices.unit
    if choices.deploying or choices.only_eject or choices.beneath or usual.action == "eject":
        return False
    return unit.profile.vehicle and unit.posture != "fallen" and not is_immobile(unit)


def _homewards(now: Situation) -> Order | None:
    """None where it has no move to make, and may as well fire."""
    unit = now.unit
    now.beaten = (*now.beaten, unit.side)  # the standard bot knows how a beaten side runs
    if now.choices.moving:
        return Driver(now, mission_of(now)).on_the_move()
    if unit.posture == "crouched":
        return Order("rise")
    if unit.started_at_rest and not unit.speed:
        return Driver(now, mission_of(now)).from_rest(None)
    return None
