"""The rules that the garage builds under: a rule set, or the copy of one that a design keeps."""

from functools import lru_cache
from typing import Annotated, Literal

from fastapi import Depends, Query
from msgspec import Struct

from hfv.catalogue.rulebook import Rulebook, stock_rulebook, with_options
from hfv.storage import designs
from hfv.storage.database import Database, NotFound
from hfv.storage.designs import MadeUnder
from hfv.web.campaign.stored import load
from hfv.web.exchange import Book, Db
from hfv.web.workshop.library import find_rule_set, rulebook_of

COPY = "design:"  # and a design's id, to stand for the copy that it keeps
CAMPAIGN = "campaign:"  # likewise, for a campaign's
CHART = "performance-chart"

Switch = Literal["on", "off"]


class BuildingRules(Struct, frozen=True):
    book: Rulebook
    made_under: MadeUnder | None = None
    options: dict[str, str] = {}  # those that the designer has set otherwise than the rule set


def building_rules(
    made_under: MadeUnder | None, options: dict[str, str], stock: Rulebook
) -> BuildingRules:
    book = rulebook_of(made_under.text) if made_under else stock
    chart = options.get(CHART, book.options.performance_chart)
    if chart == book.options.performance_chart:
        return BuildingRules(book, made_under)
    return BuildingRules(_with_chart(book, chart), made_under, {CHART: chart})


@lru_cache(maxsize=32)
def _with_chart(book: Rulebook, chart: str) -> Rulebook:
    """The same object each time, for the sake of all that is cached for a rulebook."""
    return with_options(book, {CHART: chart})


def _named(db: Database, id: str) -> MadeUnder | None:
    if id.startswith(COPY):
        if copy := designs.find(db, id.removeprefix(COPY)).made_under:
            return copy
        raise NotFound("that design no longer keeps a copy of a rule set")
    if not id:
        return None
    rule_set = find_rule_set(db, id)
    return MadeUnder(rule_set.id, rule_set.name, rule_set.text)


def garage_book(db: Database, id: str, performance_chart: Switch | None = None) -> Rulebook:
    """For another route that the garage's page calls."""
    options: dict[str, str] = {CHART: performance_chart} if performance_chart else {}
    return building_rules(_named(db, id), options, stock_rulebook()).book


def _chosen(
    db: Db,
    book: Book,
    rule_set: Annotated[
        str,
        Query(
            max_length=80,
            description="A rule set's id, or design:ID or campaign:ID for the copy that it keeps.",
        ),
    ] = "",
    performance_chart: Annotated[
        Switch | None, Query(description="Without it, as the rule set has it.")
    ] = None,
) -> BuildingRules:
    if rule_set.startswith(CAMPAIGN):
        return BuildingRules(load(db, rule_set.removeprefix(CAMPAIGN)).campaign.book)
    options: dict[str, str] = {CHART: performance_chart} if performance_chart else {}
    return building_rules(_named(db, rule_set), options, book)


ChosenRules = Annotated[BuildingRules, Depends(_chosen)]
