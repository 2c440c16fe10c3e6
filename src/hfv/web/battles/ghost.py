"""The ghost of an order: where it would end, what it would meet, and its safe speed."""

from fractions import Fraction

from msgspec import Struct

from hfv.battle.choices import Choices, why_malformed
from hfv.battle.dry_run import Meeting, dry_run
from hfv.battle.internals import choices_of, resume
from hfv.battle.view import without_secrets
from hfv.board.geometry import corners
from hfv.board.routes import Leg, end_of
from hfv.errors import BadInput
from hfv.model.orders import PASS, Order
from hfv.model.state import State
from hfv.referee.preview import OrderOdds, order_odds
from hfv.referee.spills import spill_chance
from hfv.web.battles.available_actions import Polygon, WeaponOffer, in_cm, weapons_from
from hfv.web.battles.danger import DangerThere, danger_there
from hfv.web.battles.match import Match, read_opening
from hfv.web.battles.scene import Counter, counter_of

LARGEST_FIGURE = 1000
FURTHEST_PLACE = 4000
ENDINGS = ("ram", "edge", "exit", "home")


class Spill(Struct, frozen=True):
    """That a loss of control ends in a fall, or for a car in a roll, if the skid meets nothing."""

    chance: Fraction
    rolls_over: bool


class Preview(Struct):
    why_not: str
    ghost: Counter
    path: list[Polygon]
    hits: list[Meeting]
    speed: int
    safe_speed: int | None
    weapons: list[WeaponOffer]
    steps_over: tuple[str, ...]
    danger: DangerThere | None  # only for a legal order that ends on the table, with no ram
    odds: OrderOdds | None = None
    spill: Spill | None = None  # comes with the odds, if it may lose control


def preview_of(match: Match, order: Order) -> Preview:
    """Worked out on a copy without the other sides' secrets, so it cannot give them away."""
    if why := why_malformed(order):
        raise BadInput(f"order: {why}")
    if max(abs(order.mph), abs(order.degrees), abs(order.cm)) > LARGEST_FIGURE:
        raise BadInput(f"order: no speed, angle or distance goes past {LARGEST_FIGURE:,}")
    if max(abs(order.x), abs(order.y)) > FURTHEST_PLACE:
        raise BadInput(f"order: no place on a table goes past {FURTHEST_PLACE:,}")
    choices, spare = _choices_on_a_copy(match), _choices_on_a_copy(match)
    # Nothing moves before turn 1, whatever is asked.
    tried = PASS if choices.deploying and order.action != "deploy" else order
    run = dry_run(spare.field, spare.unit, tried)
    why_not = choices.refusal(order)
    in_play = not choices.deploying and order.action not in ("concede", "abandon")
    arrives = in_play and not why_not and all(each.how not in ENDINGS for each in run.meetings)
    return Preview(
        why_not,
        counter_of(run.end),
        [_ground_covered(leg) for leg in run.legs],
        run.meetings,
        run.speed,
        run.safe_speed,
        weapons_from(choices, run.end, order),
        run.steps_over,
        danger_there(match.scenario, match.state, order) if arrives else None,
    )


def odds_of(opening: bytes, state: State, order: Order) -> tuple[OrderOdds, Spill | None]:
    """For a worker process."""
    battle = resume(*read_opening(opening), state)
    view = battle.view(battle.side_to_act)
    odds = order_odds(view, order)
    # A ram's own odds give the chance of falling in it.
    if not odds.loses_control or odds.collides:
        return odds, None
    profile = state.units[state.agenda[-1].unit].profile
    return odds, Spill(spill_chance(view, order), not profile.legs and not profile.ridden)


def _choices_on_a_copy(match: Match) -> Choices:
    choices = choices_of(resume(match.scenario, 0, without_secrets(match.state, match.side_to_act)))
    assert choices
    return choices


def _ground_covered(leg: Leg) -> Polygon:
    """The box's leading corners at the end of the leg, and its trailing ones at the start."""
    before, after = corners(leg.box), corners(end_of(leg))
    leading = [(x - leg.box.x) * leg.dx + (y - leg.box.y) * leg.dy > 0 for x, y in before]
    return in_cm(after[n] if leads else before[n] for n, leads in enumerate(leading))
