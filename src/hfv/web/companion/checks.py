"""The routes of the single checks, which need no battle."""

from typing import Annotated, Any, get_args

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct, convert, to_builtins
from msgspec.structs import fields
from starlette.concurrency import run_in_threadpool

from hfv.catalogue.rule_index import Rule, find_rule, in_words
from hfv.catalogue.rulebook import Options, Rulebook, with_options
from hfv.companion import jobs
from hfv.companion.prompts import OddsCard
from hfv.narration.log import LogEntry
from hfv.referee.checks import CHECKS, Check, find_check
from hfv.referee.documents import check_document
from hfv.referee.flags import Flag
from hfv.referee.rolling import NextDie, Resolution, resolve
from hfv.storage.database import Database
from hfv.storage.designs import design_for
from hfv.web.exchange import Book, Db, body, documented, reply
from hfv.web.pages import render
from hfv.web.workers import ODDS, Reused
from hfv.web.workshop.badge import RuleSetBadge, badge_of
from hfv.web.workshop.library import ChosenBook, RuleSetId, rulebook_for

api = APIRouter(prefix="/checks", tags=["checks"])
pages = APIRouter()

Text = Annotated[str, Meta(max_length=200)]
Face = Annotated[int, Meta(ge=1, le=6)]


class FormFlag(Flag, frozen=True):
    default: bool | int | str | tuple[()] | None = None


class CheckForm(Struct):
    name: str
    summary: str
    rule: str
    outcomes: list[str] | None  # a cascade has none
    flags: list[FormFlag]
    changed: str = ""  # its rule as it now reads, if the rule set changes that


class ListedRound(Struct):
    name: str
    weapons: list[str]  # that can fire it


class CheckList(Struct):
    checks: list[CheckForm]
    weapons: dict[str, str]  # each id's name
    systems: dict[str, str]
    rounds: dict[str, ListedRound]
    options: dict[str, str]  # all of them, as the rule set leaves them
    rule_set: RuleSetBadge | None


class CheckQuery(Struct, kw_only=True):
    """`values` are the flags of `hfv roll`. A design may be the id of one kept in the garage."""

    values: Annotated[dict[str, Text | int | bool], Meta(max_length=30)] = {}
    options: Annotated[dict[str, Text], Meta(max_length=20)] = {}
    rule_set: RuleSetId = ""


class CheckRoll(CheckQuery, kw_only=True):
    dice: Annotated[list[Face], Meta(max_length=1000)] | None = None  # left out, the app rolls


class CheckOdds(Struct):
    odds: list[OddsCard]


class CheckResult(Struct):
    """Either the check is resolved, or it needs the die that `next_die` describes."""

    events: list[LogEntry]
    resolution: Resolution | None = None
    next_die: str = ""
    roller: str | None = None  # the unit that the die is for
    next_roll: str = ""  # `next_die` in parts: what is rolled, and what each result means
    meanings: list[str] = []


def option_choices(book: Rulebook) -> list[tuple[str, Rule, tuple[str, ...]]]:
    """Each option's name, the rule that explains it, and its values, the default first."""
    values = {field.encode_name: get_args(field.type) for field in fields(Options)}
    return [(name, find_rule(name, book), each) for name, each in values.items()]


@pages.get("/checks")
def checks_page(request: Request, book: Book) -> Response:
    return render(request, "companion/checks.html", options=option_choices(book))


@api.get("", openapi_extra=documented(gives=CheckList))
def list_checks(book: ChosenBook) -> Response:
    """Every check of `hfv roll`, with its flags."""
    names = {id: weapon.name for id, weapon in book.weapons.items()}
    systems = {id: system.name for id, system in book.systems.items()}
    rounds = {id: ListedRound(each.name, [*each.weapons]) for id, each in book.rounds.items()}
    forms = [_form(check, book) for check in CHECKS.values()]
    options = to_builtins(book.options)
    return reply(CheckList(forms, names, systems, rounds, options, badge_of(book)))


def _form(check: Check, book: Rulebook) -> CheckForm:
    rule = find_rule(check.rule, book)
    changed = in_words(rule.text, book) if rule.changes else ""
    return convert(check_document(check, book) | {"changed": changed}, CheckForm)


def _rules(db: Database, query: CheckQuery, book: Rulebook) -> Rulebook:
    return with_options(rulebook_for(db, query.rule_set) if query.rule_set else book, query.options)


def _values(db: Database, name: str, query: CheckQuery, book: Rulebook) -> dict[str, Any]:
    values: dict[str, Any] = dict(query.values)
    for flag in find_check(name).flags:
        if flag.kind == "design" and values.get(flag.name):
            values[flag.name] = design_for(db, str(values[flag.name]), book, flag.name)
    return values


@api.post("/{name}/odds", openapi_extra=documented(takes=CheckQuery, gives=CheckOdds))
async def check_odds(
    name: str, query: Annotated[CheckQuery, body(CheckQuery)], db: Db, book: Book
) -> Response:
    """Exact, or if that would take more than a second, estimated and marked so."""
    book = await run_in_threadpool(_rules, db, query, book)
    values = await run_in_threadpool(_values, db, name, query, book)
    return reply(CheckOdds(await ODDS.run(jobs.odds_of_check, name, values, Reused(book))))


@api.post("/{name}/roll", openapi_extra=documented(takes=CheckRoll, gives=CheckResult))
def roll_check(
    name: str, roll: Annotated[CheckRoll, body(CheckRoll)], db: Db, book: Book
) -> Response:
    """For real dice, start from `dice: []` and add a face each time that one is asked for."""
    book = _rules(db, roll, book)
    try:
        resolution = resolve(name, _values(db, name, roll, book), book, roll.dice)
    except NextDie as need:
        die = need.prompt, need.unit, need.roll, need.meanings
        return reply(CheckResult(need.events, None, *die))
    return reply(CheckResult(resolution.events, resolution))
