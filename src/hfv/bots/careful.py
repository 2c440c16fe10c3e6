"""The standard bot, for a side that must pay for its losses: it saves a machine in time."""

from itertools import islice
from random import Random
from typing import Final

from hfv.battle.internals import own_choices
from hfv.battle.view import View
from hfv.bots.driving import Driver
from hfv.bots.lookahead import Lookahead
from hfv.bots.missions import mission_of
from hfv.bots.situation import Situation
from hfv.bots.standard import standard_order
from hfv.bots.style import STANDARD
from hfv.model.orders import Order
from hfv.rules.characteristics import is_immobile
from hfv.rules.goals import share_lost

SHAKEN: Final = 0.75  # the share of its points at which an HFV asks whether the job can be won
FUTURES: Final = 16  # that it imagines to find out
HOPE: Final = 4  # of those, that it must win to stay
TO_THE_END: Final = 1000  # orders in each, after which the side that is ahead has won
BATTERED: Final = 0.5  # the share of its points at which a car or a bike thinks of leaving
NERVE: Final = 3.0  # how many times as long as itself the enemy must then look like lasting
CONCEDE: Final = Order("concede")


class CarefulBot:
    """A side with no home edge has nowhere to go, and fights on."""

    def choose(self, view: View) -> Order:
        choices = own_choices(view)
        assert choices, "it is not this side's turn to act"
        usual, unit = standard_order(choices), choices.unit
        worrying = SHAKEN if unit.profile.legs else BATTERED
        if unit.points > worrying * unit.design.points or choices.deploying or choices.only_eject:
            return usual
        now = Situation(choices, STANDARD)
        if not now.role.home:
            return usual
        order = _calling_it_off(now, usual) if now.role.legs else _homewards(now, usual)
        return usual if order is None or choices.why_not(order) else order


def _calling_it_off(now: Situation, usual: Order) -> Order | None:
    """An HFV is too slow to walk out from under fire, so its whole side pulls out.

    A job thrown away costs more than a machine saved, so it first imagines how this one will end.
    """
    if not _will_fall_first(now, 1.0):
        return None
    ahead = Lookahead(now.choices, Random(0), TO_THE_END)
    wins = (each for each in range(FUTURES) if ahead.worth(usual, each) > 0)
    return None if len([*islice(wins, HOPE)]) == HOPE else CONCEDE


def _has_nearly_lasted(now: Situation) -> bool:
    return now.role.has_only_to_last and now.ump.turn == now.survey.last_turn


def _will_fall_first(now: Situation, nerve: float) -> bool:
    """At the rate that each side does harm, the enemy will last that many times as long as it."""
    unit, foes = now.unit, now.foes()
    if not foes:
        return False
    taken = sum(now.threat_from(foe).usual_harm for foe in foes)
    friends = [each for each in now.board.fighters if now.is_friend(each) and not each.out_of_fight]
    arsenals = (now.survey.arsenal_of(now.survey.roles[each.id], each) for each in friends)
    dealt = sum(arsenal.against(foes[0].unit).usual_harm for arsenal in arsenals)
    return nerve * unit.points * dealt < _points_to_beat(now) * taken / len(friends)


def _points_to_beat(now: Situation) -> float:
    """What the enemy has left to lose before it runs, if it is hit where that is quickest."""
    state, points = now.board.state, 0.0
    for goal in now.survey.scenario.victory.goals:
        if goal.is_with(now.unit.side) or goal.side in state.beaten:
            continue
        costs = dict(goal.costs)
        units = [each for each in state.units if each.side == goal.side and not each.out_of_fight]
        short = (goal.runs_at - share_lost(goal, state)) * sum(costs.values()) / 100
        for each in sorted(units, key=lambda each: each.points / max(1, costs.get(each.id, 1))):
            if short > 0 or not goal.runs_at:
                points, short = points + each.points, short - costs.get(each.id, 0)
    return points


def _homewards(now: Situation, usual: Order) -> Order | None:
    """For a car or a bike. None where it has no move to make, and may as well fire."""
    unit, choices = now.unit, now.choices
    stuck = not now.role.wheels or unit.posture == "fallen" or is_immobile(unit) or choices.beneath
    if stuck or usual.action == "eject" or now.is_running_to_win(unit):
        return None
    if _has_nearly_lasted(now) or not _will_fall_first(now, NERVE):
        return None
    now.beaten = (*now.beaten, unit.side)  # the standard bot knows how a beaten side runs
    if choices.moving:
        return Driver(now, mission_of(now)).on_the_move()
    if unit.started_at_rest and not unit.speed:
        return Driver(now, mission_of(now)).from_rest(None)
    return None
