"""How far a learner has got, and whether the lesson can still be finished from there.

None of this is stored. It follows from the battle's steps, so undo and reloading cannot upset it.
"""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct

from hfv.battle import snapshot
from hfv.battle.battle import Battle
from hfv.battle.internals import resume, state_of
from hfv.battle.plan import Point
from hfv.bots.roster import make_bot
from hfv.model.orders import Order
from hfv.narration.log import LogEntry
from hfv.storage import battles as store
from hfv.storage.database import Database
from hfv.web.battles.match import HERE, Match
from hfv.web.lessons.course import OPPONENT, Lesson
from hfv.web.lessons.steps import advised_order, is_done, place_of, wants_a_route

MOST_ORDERS = 20  # a way to the end that takes more is no lesson

# "astray": the advice no longer leads to the end.
Standing = Literal["on-course", "astray", "finished"]


class Card(Struct, frozen=True):
    standing: Standing
    steps_done: int
    steps: int
    say: str
    place: Point | None = None
    order: Order | None = None  # what to do now, if it is the learner's move
    route: bool = False  # rather than give that order, it is to plot a route to the place


def _steps_done(lesson: Lesson, done: int, battle: Battle, events: Sequence[LogEntry]) -> int:
    """One order may finish several steps."""
    for number, step in enumerate(lesson.steps[done:], done + 1):
        if is_done(step, battle, events):
            done = number
        elif not step.optional:
            break
    return done


def _history(db: Database, match: Match) -> Iterator[tuple[Battle, Sequence[LogEntry]]]:
    """The battle as it stood after each order, and that order's events."""
    scenario = match.scenario
    data: dict[str, Any] = {}
    snapshot.apply_changes(data, snapshot.changes(None, scenario.start))
    for step in store.steps_between(db, match.record.id, 1, match.record.progress.step):
        snapshot.apply_changes(data, step.entry.changes)
        yield resume(scenario, match.seed, snapshot.restore(data, scenario.book)), step.entry.events


def _leads_to_the_end(lesson: Lesson, done: int, battle: Battle) -> bool:
    """Tried on a copy. The dice are fixed and so is the opponent, so the answer is certain."""
    battle = resume(battle.scenario, battle.seed, state_of(battle))
    opponent, orders = make_bot(OPPONENT), 0
    while done < len(lesson.steps) and (side := battle.side_to_act):
        if side == battle.scenario.sides[0]:
            order, orders = advised_order(lesson.steps[done], battle), orders + 1
        else:
            order = opponent.choose(battle.view(side))
        if order is None or orders > MOST_ORDERS:
            return False
        done = _steps_done(lesson, done, battle, battle.apply(order))
    return done == len(lesson.steps)


def card_for(db: Database, lesson: Lesson, match: Match) -> Card:
    done = 0
    for then, events in _history(db, match):
        done = _steps_done(lesson, done, then, events)
    battle, count, learner = match.battle(), len(lesson.steps), match.scenario.sides[0]
    if done == count:
        return Card("finished", done, count, lesson.moral)
    step = lesson.steps[done]
    plays = match.record.progress.players[learner] == HERE
    if not plays or not _leads_to_the_end(lesson, done, battle):
        return Card("astray", done, count, step.say)
    order = advised_order(step, battle) if battle.side_to_act == learner else None
    place, route = place_of(step, battle), wants_a_route(step, battle)
    return Card("on-course", done, count, step.say, place, order, route)
