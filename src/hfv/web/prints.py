"""The routes for a scenario's printed kit."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TYPE_CHECKING, Annotated

from fastapi import APIRouter, HTTPException, Response
from msgspec import Meta, Struct

from hfv.battle.scenario import Scenario
from hfv.catalogue.house_changes import rule_set_name
from hfv.model.equipment import Name
from hfv.printing.print_options import Ink, PaperSize, ScenarioPart
from hfv.printing.secret_keepers import keepers_of
from hfv.web.battles.guests import Guest, Hosting
from hfv.web.battles.updates import NotYours
from hfv.web.exchange import Book, Db, Upload, body, documented, download, reply
from hfv.web.scenarios import find_scenario
from hfv.web.workshop.library import RuleSetId

if TYPE_CHECKING:
    from hfv.printing.paper import Kit

api = APIRouter(tags=["prints"])

# Guests may print too, and a kit of 200 units is seconds of work.
_printing = Lock()


class KitChoices(Struct):
    name: str
    secrets: list[str]  # those who have a secret page
    your_secrets: list[str]  # those of them whose page you may print
    rule_set: str  # the name of the one that it is played under, if any


class KitRequest(Struct):
    """With `secrets`, the PDF holds that side's face-down markers and nothing else."""

    paper: PaperSize = "a4"
    ink: Ink = "colour"
    parts: Annotated[list[ScenarioPart], Meta(max_length=10)] = []
    secrets: Name | None = None


class ScenarioKitRequest(KitRequest):
    rule_set: RuleSetId = ""  # in place of any house rules that the scenario is kept with
    house_rules: Upload | None = None
    options: Annotated[dict[str, str], Meta(max_length=20)] = {}


def pdf_of(kit: "Kit", name: str) -> Response:
    response = download(kit.pdf, f"{name}.pdf", "application/pdf")
    response.headers["HFV-Warnings"] = json.dumps(kit.warnings)
    return response


@contextmanager
def one_at_a_time() -> Iterator[None]:
    if not _printing.acquire(blocking=False):
        busy = "another kit is being made; try again in a moment"
        raise HTTPException(429, busy, {"Retry-After": "2"})
    try:
        yield
    finally:
        _printing.release()


def kit_choices(scenario: Scenario, sides: Collection[str] | None = None) -> KitChoices:
    """`sides` are those whose secrets the caller may see, or None for everybody's."""
    keepers = keepers_of(scenario)
    yours = [each for each in keepers if sides is None or each in sides]
    return KitChoices(scenario.name, keepers, yours, rule_set_name(scenario.book))


def kit_pdf(
    scenario: Scenario, request: KitRequest, sides: Collection[str] | None = None
) -> Response:
    # Importing it would add 0.4 s to the server's start.
    from hfv.printing.scenario_kit import make_scenario_kit, make_secret_page

    keeper = request.secrets
    if keeper and sides is not None and keeper not in sides:
        raise NotYours("you can print only the secrets of a side that you play")
    with one_at_a_time():
        if keeper:
            secret = make_secret_page(scenario, keeper, request.paper, "secrets")
            return pdf_of(secret, f"{scenario.name} secrets of {keeper}")
        kit = make_scenario_kit(scenario, request.paper, request.parts, request.ink)
        return pdf_of(kit, scenario.name)


@api.get("/scenarios/{id}/print", openapi_extra=documented(gives=KitChoices))
def scenario_kit_choices(id: str, db: Db, book: Book) -> Response:
    """Who has a secret page."""
    return reply(kit_choices(find_scenario(db, id, book)))


@api.post(
    "/scenarios/{id}/print", openapi_extra=documented(ScenarioKitRequest), response_class=Response
)
def print_scenario(
    id: str, request: Annotated[ScenarioKitRequest, body(ScenarioKitRequest)], db: Db, book: Book
) -> Response:
    """A PDF. Its HFV-Warnings header is a JSON list of what could not be printed properly."""
    scenario = find_scenario(db, id, book, request.house_rules, request.options, request.rule_set)
    return kit_pdf(scenario, request)


@api.get("/battles/{id}/print", openapi_extra=documented(gives=KitChoices))
def battle_kit_choices(id: str, host: Hosting, seat: Guest) -> Response:
    """Who has a secret page, and whose you may print."""
    match = host.match(id)
    return reply(kit_choices(match.scenario, match.viewer(seat).sides))


@api.post("/battles/{id}/print", openapi_extra=documented(KitRequest), response_class=Response)
def print_battle(
    id: str, request: Annotated[KitRequest, body(KitRequest)], host: Hosting, seat: Guest
) -> Response:
    """The kit for its scenario as it stood before play, under the battle's own rules."""
    match = host.match(id)
    return kit_pdf(match.scenario, request, match.viewer(seat).sides)
