"""The routes for the lessons. They are the owner's alone."""

from typing import Annotated

from fastapi import APIRouter, Response
from msgspec import Struct

from hfv.battle.battle import Battle
from hfv.catalogue.stock_names import stock_names
from hfv.storage import lessons as store
from hfv.storage.database import Conflict, Database, NotFound
from hfv.storage.plans import drop_plans
from hfv.storage.series import delete_battle
from hfv.web.battles import undoing, updates
from hfv.web.battles.guests import OWNER_ONLY, Guest, Hosting
from hfv.web.battles.hosting import address_of
from hfv.web.battles.match import HERE, Match, Viewer
from hfv.web.battles.owner_routes import Started
from hfv.web.battles.replies import Change, make_change
from hfv.web.battles.report import BattleReport
from hfv.web.exchange import Db, body, documented, reply
from hfv.web.lessons.coach import Card, card_for
from hfv.web.lessons.course import AFTER_THE_LESSONS, OPPONENT, lessons, scenario_of
from hfv.web.lessons.steps import LEARNER

api = APIRouter(tags=["lessons"])

STALE = Card("astray", 0, 0, "")


class ListedLesson(Struct):
    id: str
    title: str
    summary: str
    finished: bool
    battle: str | None  # its id, if it has been started


class LessonList(Struct):
    lessons: list[ListedLesson]


class Sequel(Struct):
    """What a lesson leads to: another, or a stock scenario."""

    id: str
    title: str
    is_lesson: bool


class Coaching(Struct):
    version: int  # of the battle
    lesson: str
    number: int
    card: Card
    next: Sequel


@api.get("/lessons", openapi_extra=documented(gives=LessonList))
def list_lessons(db: Db) -> Response:
    """The lessons, in order."""
    finished, battles = store.finished(db), store.battles(db)
    listed = [
        ListedLesson(id, lesson.title, lesson.summary, id in finished, battles.get(id))
        for id, lesson in lessons().items()
    ]
    return reply(LessonList(listed))


@api.post("/lessons/{id}/start", status_code=201, openapi_extra=documented(gives=Started))
async def start_lesson(id: str, host: Hosting) -> Response:
    """Start a lesson from the beginning. Its battle takes the place of any earlier one."""
    if id not in lessons():
        raise NotFound(f"there is no such lesson; they are {', '.join(lessons())}")

    def start() -> Match:
        db, battle = host.db, Battle(scenario_of(id), lessons()[id].seed)
        with db.transaction():
            if earlier := store.battles(db).get(id):
                delete_battle(db, earlier)
            match = updates.start(db, battle, _seats(battle.scenario.sides), "rolled")
            store.set_battle(db, id, match.record.id)
        return match

    battle = (await host.change(start)).record.id
    return reply(Started(battle, address_of(battle)), 201)


def _seats(sides: list[str]) -> dict[str, str]:
    return dict.fromkeys(sides, OPPONENT) | {sides[0]: HERE}


def _lesson_in(db: Database, battle: str) -> str | None:
    battles = store.battles(db)
    return next((id for id in lessons() if battles.get(id) == battle), None)


def _is_current(lesson: str, match: Match) -> bool:
    """An earlier version of hfv may have set it up otherwise."""
    return (match.scenario.plan, match.seed) == (scenario_of(lesson).plan, lessons()[lesson].seed)


def _sequel(number: int) -> Sequel:
    for id, lesson in [*lessons().items()][number:]:
        return Sequel(id, lesson.title, True)
    titles = {id: title for title, id in stock_names("scenarios")}
    return Sequel(AFTER_THE_LESSONS, titles[AFTER_THE_LESSONS], False)


@api.get("/battles/{id}/lesson", openapi_extra=documented(gives=Coaching))
def get_coaching(id: str, host: Hosting, seat: Guest) -> Response:
    """The coach's card. The reply is an empty 204 for a guest, or if the battle is no lesson."""
    lesson = None if seat else _lesson_in(host.db, id)
    if lesson is None:
        return Response(status_code=204)
    # In one transaction, so that an undo cannot take away the steps that are being read.
    with host.db.transaction():
        match = host.match(id)
        card = card_for(host.db, lessons()[lesson], match) if _is_current(lesson, match) else STALE
        if card.standing == "finished":
            store.set_finished(host.db, lesson)
    number = [*lessons()].index(lesson) + 1
    return reply(Coaching(match.record.version, lesson, number, card, _sequel(number)))


@api.post(
    "/battles/{id}/lesson/back",
    dependencies=OWNER_ONLY,
    openapi_extra=documented(Change, BattleReport),
)
async def go_back(id: str, change: Annotated[Change, body(Change)], host: Hosting) -> Response:
    """Undo as many orders as it takes for the lesson's advice to work again."""

    def undo_enough(match: Match, _: Viewer) -> Match:
        db, seats = host.db, _seats(match.scenario.sides)
        lesson = _lesson_in(db, id)
        if lesson is None:
            raise NotFound("this battle is not a lesson")
        if not _is_current(lesson, match):
            raise Conflict("this lesson has changed since it was started, so restart it")
        with db.transaction():
            if match.record.progress.players != seats:
                match = updates.change_players(db, match, seats)
            drop_plans(db, id, [LEARNER])
            while card_for(db, lessons()[lesson], match).standing == "astray":
                match = undoing.undo(db, match, match.viewer(None))
        return match

    return await make_change(host, id, None, change, undo_enough)
