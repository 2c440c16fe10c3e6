"""The rules, as a page and as JSON."""

from fastapi import APIRouter, Request, Response
from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import asdict

from hfv.catalogue.die_text import Rows
from hfv.catalogue.rule_index import REFERENCE, Ruling, chapters, rule_index
from hfv.catalogue.rulebook import Rulebook
from hfv.web.battles.guests import Guest, Hosting
from hfv.web.battles.updates import NotYours
from hfv.web.exchange import Book, documented, reply
from hfv.web.pages import render

api = APIRouter(tags=["rules"])
pages = APIRouter()

LINK = Markup('<a href="#{}" title="{}">{}</a>')


class RuleText(Struct):
    id: str
    title: str
    source: str
    cite: str
    text: str
    table: Rows
    rulings: tuple[Ruling, ...]


class Rules(Struct):
    rules: list[RuleText]


def _rules_of(book: Rulebook) -> Response:
    rules = map(asdict, rule_index(book).values())
    keys = RuleText.__struct_fields__
    return reply(Rules([RuleText(*(rule[key] for key in keys)) for rule in rules]))


@api.get("/rules", openapi_extra=documented(gives=Rules))
def get_rules(book: Book) -> Response:
    """Every rule, with the stock numbers."""
    return _rules_of(book)


@api.get("/battles/{id}/rules", openapi_extra=documented(gives=Rules))
def get_rules_of_battle(id: str, host: Hosting) -> Response:
    """Every rule, with this battle's options and house rules."""
    return _rules_of(host.match(id).scenario.book)


@pages.get("/rules")
def rules_page(
    request: Request, host: Hosting, seat: Guest, book: Book, battle: str = ""
) -> Response:
    if battle and seat and seat.battle != battle:
        raise NotYours("your link is for another battle")
    scenario = host.match(battle).scenario if battle else None
    book = scenario.book if scenario else book
    titles = {
        name: rule.title for rule in rule_index(book).values() for name in (rule.id, *rule.aliases)
    }

    def linked(text: str) -> Markup:
        # Splitting leaves each `reference` at an odd place.
        return Markup().join(
            LINK.format(part, titles[part], part.replace("-", " "))
            if place % 2 and part in titles
            else part
            for place, part in enumerate(REFERENCE.split(text))
        )

    return render(
        request, "rules.html", chapters=chapters(book), linked=linked, scenario=scenario, book=book
    )
