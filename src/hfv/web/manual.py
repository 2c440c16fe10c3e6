"""The rules, as a page and as JSON."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from msgspec import Struct, to_builtins
from msgspec.structs import asdict

from hfv.catalogue.die_text import Rows
from hfv.catalogue.rule_index import Ruling, chapters, rule_index
from hfv.catalogue.rule_search import LONGEST_SEARCH, Found, search_rules
from hfv.catalogue.rulebook import Rulebook
from hfv.narration.manual import SOURCE_LABELS
from hfv.storage import companions, series
from hfv.web.battles.guests import Guest, Hosting
from hfv.web.battles.updates import NotYours
from hfv.web.exchange import Db, documented, reply
from hfv.web.pages import render
from hfv.web.rule_markup import RuleMarkup
from hfv.web.workshop.badge import badge_of
from hfv.web.workshop.library import ChosenBook

api = APIRouter(tags=["rules"])
pages = APIRouter()

SOURCES = SOURCE_LABELS | {"ruling": "Our ruling"}


class RuleText(Struct):
    id: str
    title: str
    source: str
    cite: str
    text: str
    table: Rows
    rulings: tuple[Ruling, ...]


class Rules(Struct):
    """`words` are those of the rules' own that a search matched."""

    rules: list[RuleText]
    words: list[str]


Search = Annotated[
    str, Query(description="Only the rules with all these words, in any form; the best first.")
]


def _rules_of(book: Rulebook, search: str) -> Response:
    found = search_rules(search, book) if search else Found([*rule_index(book).values()], [])
    keys = RuleText.__struct_fields__
    texts = [RuleText(*(rule[key] for key in keys)) for rule in map(asdict, found.rules)]
    return reply(Rules(texts, found.words))


@api.get("/rules", openapi_extra=documented(gives=Rules))
def get_rules(book: ChosenBook, search: Search = "") -> Response:
    """Every rule, with the stock numbers or a rule set's."""
    return _rules_of(book, search)


@api.get("/battles/{id}/rules", openapi_extra=documented(gives=Rules))
def get_rules_of_battle(id: str, host: Hosting, search: Search = "") -> Response:
    """Every rule, with this battle's options and house rules."""
    return _rules_of(host.match(id).scenario.book, search)


@api.get("/companion/{id}/rules", openapi_extra=documented(gives=Rules))
def get_rules_of_companion(id: str, db: Db, search: Search = "") -> Response:
    """The same, for a battle on a real table."""
    return _rules_of(companions.load(db, id)[1].book, search)


@pages.get("/rules")
def rules_page(
    request: Request,
    host: Hosting,
    seat: Guest,
    book: ChosenBook,
    battle: str = "",
    companion: str = "",
) -> Response:
    if seat and (id := battle or companion) and not series.opens(host.db, seat, id):
        raise NotYours("your link is for another battle")
    battle_name = ""
    if battle:
        scenario = host.match(battle).scenario
        battle_name, book = scenario.name, scenario.book
    elif companion:
        _, game = companions.load(host.db, companion)
        battle_name, book = game.record.name, game.book
    return render(
        request,
        "rules.html",
        chapters=chapters(book),
        markup=RuleMarkup(book),
        may_choose=not (seat or battle or companion),
        battle_name=battle_name,
        book=book,
        badge=to_builtins(badge_of(book)),
        sources=SOURCES,
        longest_search=LONGEST_SEARCH,
    )
