"""The scenarios to start from: those that come with hfv, and those that the user keeps."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, get_args

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from msgspec.structs import fields

from hfv.battle.battle import Battle
from hfv.battle.scenario import Scenario, parse_scenario, stock_scenarios
from hfv.bots.habits import HABITS
from hfv.bots.roster import BOTS
from hfv.catalogue.reading import DATA, look_up, parse_toml
from hfv.catalogue.rule_index import find_rule
from hfv.catalogue.rulebook import Options, Rulebook, with_house_rules
from hfv.errors import BadInput
from hfv.storage import scenarios as store
from hfv.storage.database import Database, NotFound
from hfv.storage.scenarios import Files, Summary
from hfv.web.battles.scene import Position, Setting, position_of, setting_of
from hfv.web.exchange import Book, Db, Upload, body, documented, download, reply
from hfv.web.pages import render

api = APIRouter(prefix="/scenarios", tags=["scenarios"])
pages = APIRouter()


class ListedScenario(Summary, frozen=True):
    id: str
    stock: bool


class Scenarios(Struct):
    scenarios: list[ListedScenario]


class ScenarioFiles(Struct):
    """House rules are kept with the scenario, and apply whenever it is played."""

    file: Upload
    house_rules: Upload | None = None


class SetUp(Struct):
    setting: Setting
    position: Position


def files_of(db: Database, id: str) -> Files:
    """The id is only ever looked up, never taken for a path."""
    if kept := store.files_of(db, id):
        return kept
    try:
        return _stock_files(look_up("scenario", id, stock_scenarios()))
    except BadInput as error:
        raise NotFound(str(error)) from None


def _stock_files(name: str) -> Files:
    return Files((DATA / "scenarios" / f"{name}.toml").read_bytes())


def house_rules_of(files: Files) -> Upload | None:
    return Upload("its house rules", files.house_rules) if files.house_rules else None


def rulebook_with(book: Rulebook, *house_rules: Upload | None) -> Rulebook:
    for upload in filter(None, house_rules):
        book = with_house_rules(book, upload.toml(), upload.name)
    return book


def read(
    files: Files,
    book: Rulebook,
    source: str,
    house_rules: Upload | None = None,
    options: Mapping[str, str] | None = None,
) -> Scenario:
    """`house_rules` go on top of any that the scenario is kept with."""
    book = rulebook_with(book, house_rules_of(files), house_rules)
    return parse_scenario(parse_toml(files.scenario, source), book, source, options)


def find_scenario(
    db: Database,
    id: str,
    book: Rulebook,
    house_rules: Upload | None = None,
    options: Mapping[str, str] | None = None,
) -> Scenario:
    return read(files_of(db, id), book, "the scenario", house_rules, options)


def _summary(scenario: Scenario) -> Summary:
    return Summary(scenario.name, scenario.description, scenario.sides)


def _listed(id: str, summary: Summary, stock: bool) -> ListedScenario:
    return ListedScenario(summary.name, summary.description, summary.sides, id, stock)


@lru_cache(maxsize=2)
def _stock(book: Rulebook) -> list[ListedScenario]:
    return [
        _listed(name, _summary(read(_stock_files(name), book, name)), stock=True)
        for name in stock_scenarios()
    ]


@pages.get("/")
def start_page(request: Request, book: Book) -> Response:
    options = [
        (option.encode_name, find_rule(option.encode_name, book), get_args(option.type))
        for option in fields(Options)
    ]
    opponents = [name for name in BOTS if name not in HABITS]
    return render(request, "start.html", bots=opponents, options=options)


@api.get("", openapi_extra=documented(gives=Scenarios))
def list_scenarios(db: Db, book: Book) -> Response:
    """The stock scenarios, then those that are kept."""
    kept = [_listed(id, summary, stock=False) for id, summary in store.summaries(db).items()]
    return reply(Scenarios(_stock(book) + kept))


@api.post("", status_code=201, openapi_extra=documented(ScenarioFiles, ListedScenario))
def upload_scenario(
    sent: Annotated[ScenarioFiles, body(ScenarioFiles)], db: Db, book: Book
) -> Response:
    """Check a scenario file, and keep it."""
    summary = _summary(read(Files(sent.file.content), book, sent.file.name, sent.house_rules))
    files = Files(sent.file.content, sent.house_rules.content if sent.house_rules else None)
    return reply(_listed(store.add(db, summary, files), summary, stock=False), 201)


@api.get("/{id}", openapi_extra=documented(gives=SetUp))
def get_scenario(id: str, db: Db, book: Book) -> Response:
    """Its table as it is set up, seen by a spectator."""
    scenario = find_scenario(db, id, book)
    return reply(SetUp(setting_of(scenario), position_of(Battle(scenario, begin=False), None)))


@api.get("/{id}/file")
def download_scenario(id: str, db: Db) -> Response:
    """Its TOML file."""
    kept = store.summaries(db).get(id)
    name = kept.name.lower() if kept else id
    return download(files_of(db, id).scenario, f"{name}.toml", "application/toml")


@api.delete("/{id}", status_code=204)
def delete_scenario(id: str, db: Db) -> Response:
    """Battles that were started from it go on."""
    store.delete(db, id)
    return Response(status_code=204)
