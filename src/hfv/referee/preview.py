"""The odds of an order in a live battle, from what its side can see."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Final, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hfv.battle.field import Field
from hfv.battle.internals import own_choices
from hfv.battle.surface import BoardSurface
from hfv.battle.view import View, without_secrets
from hfv.errors import IllegalOrder, wrong_type
from hfv.model.events import (
    Ejects,
    Event,
    HitsObstacle,
    HitsWreck,
    Nudges,
    Rams,
    Roll,
    RunsOver,
    Scrapes,
    Sideswipes,
    Stands,
    StepsOn,
    Targeted,
    TooFastToTurn,
)
from hfv.model.orders import Order
from hfv.model.unit import Unit
from hfv.odds.harm import Harm, chance, damage_spread, harm_done
from hfv.odds.question import FULL, Limit, Question
from hfv.odds.sampled import best_odds
from hfv.odds.tracing import reported
from hfv.rules.umpire import Umpire
from hfv.sequence import passages
from hfv.sequence.activation import carry_out, eject_or_ride_on

# A page asks on every hover, so each attempt is also cut short by the clock.
QUICK: Final = Limit(steps=600_000, samples=1800, seconds=(0.07, 0.04))

_COLLISIONS: Final = (Rams, Sideswipes, Nudges, HitsObstacle, Scrapes, HitsWreck)
_SURE_HITS: Final = (Rams, Sideswipes, StepsOn, RunsOver)
_TELLING: Final = (*_COLLISIONS, *_SURE_HITS, Stands, Ejects, TooFastToTurn)
_UNHARMED: Final = Harm(0, False, False, False)


class OrderOdds(Struct, frozen=True):
    """If not `exact`, each chance is the share of `samples` rolls, good to within `margin`."""

    # What befalls the order's target, or with none, the first unit that it runs into.
    target: int | None
    hit: Fraction
    critical: Fraction
    falls: Fraction
    destroyed: Fraction
    damage: dict[int, Fraction]
    # What befalls the unit that is given the order.
    collides: Fraction
    loses_control: Fraction
    stands: Fraction | None  # only for a stand-up
    own_falls: Fraction
    own_destroyed: Fraction
    own_damage: dict[int, Fraction]
    # Its path may cross a face-down marker, which these odds take for a dummy.
    unknown_marker: bool
    exact: bool
    margin: float
    samples: int
    ejects: Fraction | None = None  # only for an order to eject


class _Seen(NamedTuple):
    target: int | None
    hit: bool
    collides: bool
    stands: bool
    ejects: bool
    overturns: bool  # a U-turn tried too fast, which costs control even if it is regained
    unknown_marker: bool


class _Outcome(NamedTuple):
    harm: Harm
    loses_control: bool


def order_odds(view: View, order: Order, *, quick: bool = True) -> OrderOdds:
    """The odds of a legal order's own move and action, as if it were carried out at once.

    It uses neither the battle's dice nor anything hidden from the view's side. With
    `quick=False` it works as long as a check may, and gives the same answer on any machine.
    """
    return odds_within(view, order, QUICK if quick else FULL)


def odds_within(view: View, order: Order, limit: Limit) -> OrderOdds:
    answer = best_odds(order_question(view, order), limit)
    own = answer.chances[0]
    named = [seen.target for seen, _ in own if seen.target is not None]
    theirs: dict[tuple[_Seen, Harm], Fraction] = {}
    for (seen, result), each in answer.chances[1].items():
        outcome = seen, _UNHARMED if seen.target is None else result.harm
        theirs[outcome] = theirs.get(outcome, 0) + each
    return OrderOdds(
        target=min(named, default=None),
        hit=chance(theirs, lambda seen, _: seen.hit),
        critical=chance(theirs, lambda _, harm: harm.critical),
        destroyed=chance(theirs, lambda _, harm: harm.destroyed),
        falls=chance(theirs, lambda _, harm: harm.falls),
        damage=damage_spread((harm, each) for (_, harm), each in theirs.items()),
        own_falls=chance(own, lambda _, result: result.harm.falls),
        loses_control=chance(own, lambda seen, result: result.loses_control or seen.overturns),
        collides=chance(own, lambda seen, _: seen.collides),
        stands=chance(own, lambda seen, _: seen.stands) if order.action == "stand-up" else None,
        own_destroyed=chance(own, lambda _, result: result.harm.destroyed),
        own_damage=damage_spread((result.harm, each) for (_, result), each in own.items()),
        unknown_marker=any(seen.unknown_marker for seen, _ in own),
        exact=not answer.samples,
        margin=answer.margin,
        samples=answer.samples,
        ejects=chance(own, lambda seen, _: seen.ejects) if order.action == "eject" else None,
    )


def order_question(view: View, order: Order) -> Question[_Seen, _Outcome]:
    if not isinstance(view, View):
        raise wrong_type("view", "a side's view, such as battle.view(battle.side_to_act)", view)
    if why := view.why_not(order):
        raise IllegalOrder(f"no odds for {getattr(order, 'action', 'that')}: {why}")
    choices = own_choices(view)
    assert choices
    actor, scenario = choices.unit.id, choices.field.scenario
    give = eject_or_ride_on if choices.only_eject else carry_out
    known = without_secrets(choices.field.state, view.side)
    hidden = {each.id for each in known.markers if not each.face_up and each.side != view.side}

    def run(ump: Umpire, units: list[Unit]) -> _Seen:
        state = replace(known, units=units, boxes=known.boxes[:], agenda=known.agenda[:-1])
        surface = BoardSurface(Field(scenario, state, ump))
        if order.action != "concede":
            give(surface, surface.measure(units[actor]).unit, order)
        if state.passages:
            passages.review(surface)
        met = state.markers is not known.markers and not hidden <= {
            each.id for each in state.markers
        }
        return _read(reported(ump, _TELLING, ("hits",)), actor, order.target, met)

    def measure(before: Unit, after: Unit) -> _Outcome:
        # The unit that is given an order is in control, and only its control is followed.
        return _Outcome(harm_done(before, after), before.id == actor and after.out_of_control)

    return Question(
        scenario.book,
        known.units,
        run,
        measure,
        lambda seen: (actor, actor if seen.target is None else seen.target),
        known.turn,
        known.phase,
    )


def _read(events: Sequence[Event], actor: int, target: int | None, met: bool) -> _Seen:
    hit = collides = stands = ejects = overturns = False
    for event in events:
        if isinstance(event, Roll):
            hit |= event.outcome == "hits"
        else:
            named = event.target if isinstance(event, Targeted) else None
            if actor not in (event.unit, named):
                continue
            other = named if event.unit == actor else event.unit
            collides |= isinstance(event, _COLLISIONS)
            stands |= isinstance(event, Stands)
            ejects |= isinstance(event, Ejects)
            overturns |= isinstance(event, TooFastToTurn)
            if isinstance(event, _SURE_HITS) and target in (None, other):
                # Running into the target of a shot is not hitting it with the shot.
                hit |= target is None or isinstance(event, StepsOn | Sideswipes)
                target = other
    return _Seen(target, hit, collides, stands, ejects, overturns, met)
