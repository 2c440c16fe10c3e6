"""A unit on a route: its next order, or why the player must be asked for one."""

from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hfv.autopilot.bearings import ahead_of, points_passed
from hfv.autopilot.shots import shots_from
from hfv.autopilot.steering import MOST_MOVES_AHEAD, Helm, Steered
from hfv.autopilot.trial_moves import known_to, try_order
from hfv.battle.choices import Choices
from hfv.battle.dry_run import Meeting
from hfv.battle.scenario import Scenario
from hfv.board.geometry import bearing, offset
from hfv.model.box import CM, SPACE, Box, box_at
from hfv.model.orders import Order
from hfv.model.plans import Following, PlanOfAction
from hfv.model.state import State
from hfv.model.unit import Unit
from hfv.narration.goals import listed
from hfv.referee.threats import can_move, danger_after
from hfv.rules.actions import plight_of
from hfv.rules.characteristics import is_immobile
from hfv.sequence.orders import STARTS

MOST_STRAYING = 630  # degrees, after which it is going round in circles
REVERSING = 90  # what backing up counts as
CHANGES_OF_SPEED = ("accelerate", "brake", "move-off", "stand-up")

Why = Literal[
    "arrived", "quarry-gone", "stuck", "lost", "off-route", "damage", "in-the-way", "roll",
    "threat", "shot", "undo",
]  # fmt: skip
ENDINGS = ("arrived", "quarry-gone", "stuck")


class ReasonToAsk(Struct, frozen=True):
    why: Why
    text: str


class NextOrder(NamedTuple):
    steered: Steered
    reasons: list[ReasonToAsk]  # with none, the order is given unasked
    passed: int

    @property
    def order(self) -> Order:
        return self.steered.tried.order

    @property
    def ends_the_route(self) -> bool:
        return any(reason.why in ENDINGS for reason in self.reasons)


def choices_known(scenario: Scenario, state: State) -> Choices:
    """Of the unit that is to act, on a copy without the other sides' secrets."""
    id = state.agenda[-1].unit
    field = known_to(scenario, state, id)
    return Choices(field, field.state.units[id])


def next_order(choices: Choices, following: Following) -> NextOrder:
    plan = following.plan
    passed = points_passed(choices, plan, following.passed)
    helm = Helm(choices, plan, passed, following.strayed)
    steered, reasons = helm.steer(), []
    if choices.only_eject:
        how = f"It is {plight_of(choices.unit)}"
        reasons.append(ReasonToAsk("off-route", f"{how}, and its crew could eject."))
    elif can_move(choices):  # in its other phases the player could do nothing about these
        reasons += _of_the_route(choices, following, passed)
        reasons += _of_the_unit(choices, following)
        if not any(reason.why in ENDINGS for reason in reasons):
            reasons += _of_the_move(choices, following, helm, steered)
        new = _threats_after(choices, steered.tried.order) - set(following.threats)
        if new and not plan.press_on:
            names = listed([choices.board.units[id].name for id in sorted(new)])
            reasons.append(ReasonToAsk("threat", f"{names} could attack it."))
    shot = steered.shot
    if shot and plan.fire == "ask" and shot.chance > following.shots_declined.get(shot.target, 0):
        better = "better " if shot.target in following.shots_declined else ""
        name = choices.board.units[shot.target].name
        reasons.append(ReasonToAsk("shot", f"It has a {better}shot at {name}."))
    return NextOrder(steered, reasons, passed)


def _threats_after(choices: Choices, order: Order) -> set[int]:
    return danger_after(choices.field.scenario, choices.field.state, order).enemies


def _of_the_route(choices: Choices, following: Following, passed: int) -> list[ReasonToAsk]:
    plan, unit = following.plan, choices.unit
    if plan.target is not None:
        quarry = choices.board.units[plan.target]
        if quarry.gone or quarry.out_of_fight:
            return [ReasonToAsk("quarry-gone", f"{quarry.name} is out of the fight.")]
    elif plan.points and passed == len(plan.points) and not (plan.stop and unit.speed):
        return [ReasonToAsk("arrived", "It has reached the end of its route.")]
    if passed < len(plan.points) and is_stuck(unit):
        return [ReasonToAsk("stuck", "It can go no further.")]
    if passed == following.passed < len(plan.points) and following.strayed >= MOST_STRAYING:
        return [ReasonToAsk("lost", "It can find no way there.")]
    return []


def is_stuck(unit: Unit) -> bool:
    return unit.profile.vehicle and not unit.speed and is_immobile(unit)


def _of_the_unit(choices: Choices, following: Following) -> list[ReasonToAsk]:
    unit, reasons = choices.unit, []
    lost = following.points_left - unit.points
    if (lost > 0 or len(unit.damage) > following.marks) and not following.plan.press_on:
        how = f"lost {lost} point{'s' * (lost > 1)}" if lost > 0 else "been damaged"
        reasons.append(ReasonToAsk("damage", f"It has {how}."))
    if following.expected and _standing(choices.box, unit.speed) not in following.expected:
        how = "It is down." if unit.posture == "fallen" else "Its last move did not go to plan."
        reasons.append(ReasonToAsk("off-route", how))
    return reasons


def _of_the_move(
    choices: Choices, following: Following, helm: Helm, steered: Steered
) -> list[ReasonToAsk]:
    tried, avoids, reasons = steered.tried, steered.avoids, []
    if met := helm.trouble_on(tried):
        reasons.append(ReasonToAsk("in-the-way", f"It cannot keep clear of {met.name}."))
    elif avoids and _is_news(avoids, choices, following):
        name = avoids.name[0].upper() + avoids.name[1:]
        reasons.append(ReasonToAsk("in-the-way", f"{name} is in the way."))
    elif _new_markers_ahead(choices, following, helm):
        reasons.append(ReasonToAsk("in-the-way", "A marker has been laid in its way."))
    if tried.needs_a_roll:
        safe = tried.run.safe_speed
        reasons.append(ReasonToAsk("roll", f"Its next move needs a roll above {safe} mph."))
    elif tried.order.action == "stand-up":
        reasons.append(ReasonToAsk("roll", "It must try to stand."))
    elif tried.rolled_for and not met:
        reasons.append(ReasonToAsk("roll", f"It must roll to cross {tried.rolled_for.name}."))
    return reasons


def _is_news(avoids: Meeting, choices: Choices, following: Following) -> bool:
    """Finding a way round the terrain is what a route is for, and so is closing on its quarry."""
    closing = avoids.unit == following.plan.target and not choices.contact
    unforeseen = following.plan.holds_speed or (avoids.unit is not None and not closing)
    return unforeseen and avoids.name not in following.in_the_way


def _new_markers_ahead(choices: Choices, following: Following, helm: Helm) -> set[int]:
    """Other sides' that were laid since the route was plotted, which it is about to go round."""
    box = choices.box
    if helm.places:
        x, y = (each * CM for each in helm.places[0])
    elif helm.quarry:
        x, y = ahead_of(choices, helm.quarry)
    else:
        return set()
    facing_it = box_at(box.x, box.y, box.heading + round(bearing(box, x, y)), 0, 0)
    reach = min(offset(facing_it, x, y)[0] + SPACE, MOST_MOVES_AHEAD * SPACE + box.half_length)
    ahead = set()
    for marker in choices.board.state.markers:
        along, across = offset(facing_it, marker.box.x, marker.box.y)
        unforeseen = marker.id not in following.markers and marker.side != choices.unit.side
        if unforeseen and marker.kind != "smoke" and 0 < along < reach and abs(across) < SPACE:
            ahead.add(marker.id)
    return ahead


def _standing(box: Box, mph: int) -> tuple[int, int, int, int]:
    return box.x, box.y, box.heading, mph


def newly_set(
    plan: PlanOfAction, state: State, id: int, threats: set[int], in_the_way: set[str]
) -> Following:
    unit = state.units[id]
    return Following(
        plan,
        points_left=unit.points,
        marks=len(unit.damage),
        threats=tuple(sorted(threats)),
        in_the_way=tuple(sorted(in_the_way)),
        markers=tuple(marker.id for marker in state.markers),
    )


def after_order(choices: Choices, following: Following, order: Order) -> Following | None:
    """The plan once any legal order has been given, by it or by hand. None if it is over."""
    planned = next_order(choices, following)
    unit, plan, steered = choices.unit, following.plan, planned.steered
    by_hand = order != planned.order
    run = (try_order(choices, order) if by_hand else steered.tried).run
    if planned.ends_the_route:
        if run.speed or not plan.stop or plan.target is not None:
            return None
        plan = replace(plan, points=(), mph=0, stop=False)  # it keeps watch where it has stopped
    elif by_hand and order.action in CHANGES_OF_SPEED and (run.speed or plan.holds_speed):
        plan = replace(plan, mph=run.speed)

    fresh_start = by_hand or planned.reasons or planned.passed > following.passed
    following = replace(
        following,
        plan=plan,
        passed=planned.passed if plan.points else 0,
        strayed=0 if fresh_start else following.strayed + straying_of(order),
        shots_declined=_declined(choices, following, order),
    )
    if not can_move(choices):
        return following
    markers = _new_markers_ahead(choices, following, Helm(choices, plan, following.passed, 0))
    met = {steered.avoids.name} if steered.avoids else set()
    expected = [_standing(run.end, run.speed)]
    if order.action in STARTS:  # others may spoil it, and then it is asked again
        expected.append(_standing(choices.box, 0))
    return replace(
        following,
        points_left=unit.points,
        marks=len(unit.damage),
        threats=tuple(sorted({*following.threats, *_threats_after(choices, order)})),
        in_the_way=tuple(sorted(met if plan.holds_speed else {*following.in_the_way, *met})),
        markers=(*following.markers, *sorted(markers)),
        # Getting up is left to the dice, and it is asked again for as long as it is down.
        expected=() if order.action == "stand-up" else tuple(expected),
    )


def straying_of(order: Order) -> int:
    if order.action == "walk":
        return 0
    return abs(order.degrees) + (REVERSING if order.action == "reverse" else 0)


def _declined(choices: Choices, following: Following, order: Order) -> dict[int, float]:
    """A shot that was passed up is not offered again until it is better, or has been lost."""
    if order.target is not None or following.plan.fire != "ask":
        return {}
    declined: dict[int, float] = {}
    for shot in shots_from(choices, choices.after, following.plan.target):
        before = declined.get(shot.target, following.shots_declined.get(shot.target, 0))
        declined[shot.target] = max(before, shot.chance)
    return declined
