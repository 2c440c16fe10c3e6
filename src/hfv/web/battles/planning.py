"""People's plans in a stored battle: setting them, and what their players are told of them."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from hfv.autopilot.following import ReasonToAsk, choices_known, next_order
from hfv.errors import BadInput
from hfv.model.orders import Order
from hfv.model.plans import Following, PlanOfAction
from hfv.rules.goals import can_fight
from hfv.web.battles.match import PEOPLE, Match, Viewer
from hfv.web.battles.updates import NotYours


class PlanInHand(Struct, frozen=True):
    unit: int
    plan: PlanOfAction  # with only the points that are still to come


class PlanQuestion(Struct, frozen=True):
    """Any order answers it, and the plan then goes on."""

    reasons: list[ReasonToAsk]
    carry_on: Order | None  # what its route would do; None if that is over, or the bot has it
    shot: Order | None  # one that it asks about
    bot: bool


def _is_held(match: Match) -> bool:
    """A plan must not give again what has just been taken back, nor overrun a request to."""
    progress = match.record.progress
    undone = progress.undone and match.side_to_act in progress.undone[-1].by
    return bool(undone or progress.undo_request)


def may_follow_a_plan(match: Match) -> bool:
    return match.unit_to_plan_for is not None and not match.awaited and not _is_held(match)


def is_all_left_to_bots(match: Match, plans: Mapping[int, Following]) -> bool:
    """People play, but have no unit that will ever ask them anything."""
    players = match.record.progress.players
    theirs = [
        unit.id
        for unit in match.state.units
        if players.get(unit.side) in PEOPLE and can_fight(unit)
    ]
    return bool(theirs) and all(id in plans and plans[id].plan.bot for id in theirs)


def question_of(match: Match, plans: Mapping[int, Following]) -> PlanQuestion | None:
    """None if the unit to act has no plan, or is about to follow it."""
    unit = match.unit_to_plan_for
    if unit is None or unit not in plans:
        return None
    held = [ReasonToAsk("undo", "Its plan waits after an undo.")] if _is_held(match) else []
    if plans[unit].plan.bot:
        return PlanQuestion(held, None, None, True) if held else None
    planned = next_order(choices_known(match.scenario, match.state), plans[unit])
    if not held and not planned.reasons:
        return None
    shot = planned.steered.shot if any(each.why == "shot" for each in planned.reasons) else None
    carry_on = None if planned.ends_the_route else planned.order
    return PlanQuestion(held + planned.reasons, carry_on, shot.order if shot else None, False)


def plans_in_hand(
    match: Match, plans: Mapping[int, Following], side: str | None
) -> list[PlanInHand]:
    units = match.state.units
    return [
        PlanInHand(id, replace(each.plan, points=_still_to_come(each)))
        for id, each in plans.items()
        if units[id].side == side and can_fight(units[id]) and not match.state.result
    ]


def _still_to_come(following: Following) -> tuple[tuple[int, int], ...]:
    plan = following.plan
    # The last is kept while it slows down there, since with none it would read as a steady speed.
    return plan.points[following.passed :] or (plan.points[-1:] if plan.target is None else ())


def check_own(match: Match, viewer: Viewer, unit: int) -> None:
    units = match.state.units
    if not viewer.sides:
        raise NotYours("you are watching this battle, and make no plans")
    if not 0 <= unit < len(units):
        raise BadInput(f"unit: the units' ids are 0 to {len(units) - 1}")
    if units[unit].side not in viewer.sides:
        raise NotYours(f"{units[unit].name} is not one of your units")
