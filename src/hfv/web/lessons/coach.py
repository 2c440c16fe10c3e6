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
from hfv.battle.saves import Entry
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


def _history(match: Match, entries: Sequence[Entry]) -> Iterator[tuple[Battle, Entry]]:
    """The battle as it stood after each entry."""
    scenario = match.scenario
    data: dict[str, Any] = {}
    snapshot.apply_changes(data, snapshot.changes(None, scenario.start))
    for entry in entries:
        snapshot.apply_changes(data, entry.changes)
        yield resume(scenario, match.seed, snapshot.restore(data, scenario.book)), entry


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


def _progress(db: Database, lesson: Lesson, match: Match) -> list[tuple[int, Battle]]:
    """How many of the lesson's steps were done at each point of the battle."""
    steps = store.steps_between(db, match.record.id, 1, match.record.progress.step)
    done, progress = 0, []
    for battle, entry in _history(match, [step.entry for step in steps]):
        done = _steps_done(lesson, done, battle, entry.events)
        progress.append((done, battle))
    return progress


def card_for(db: Database, lesson: Lesson, match: Match) -> Card:
    done, battle = _progress(db, lesson, match)[-1]
    count, learner = len(lesson.steps), match.scenario.sides[0]
    if done == count:
        return Card("finished", done, count, lesson.moral)
    step = lesson.steps[done]
    plays = match.record.progress.players[learner] == HERE
    if not plays or not _leads_to_the_end(lesson, done, battle):
        return Card("astray", done, count, step.say)
    order = advised_order(step, battle) if battle.side_to_act == learner else None
    place, route = place_of(step, battle), wants_a_route(step, battle)
    return Card("on-course", done, count, step.say, place, order, route)


def last_step_on_course(db: Database, lesson: Lesson, match: Match) -> int:
    """The number of the battle's latest step after which the learner could follow the advice."""
    learner = match.scenario.sides[0]
    for number, (done, battle) in reversed([*enumerate(_progress(db, lesson, match), 1)]):
        if battle.side_to_act == learner and _leads_to_the_end(lesson, done, battle):
            return number
    return 1
