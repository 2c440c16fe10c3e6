"""The scenarios to start from: those that come with hfv, and those that the user keeps."""

from collections.abc import Mapping
from functools import lru_cache
from io import BytesIO
from typing import Annotated, get_args
from zipfile import ZIP_DEFLATED, ZipFile

from fastapi import APIRouter, Request, Response
from msgspec import Meta, Struct
from msgspec.structs import asdict, fields

from hfv.battle.battle import Battle
from hfv.battle.flaws import warnings_of
from hfv.battle.scenario import Scenario, parse_scenario, stock_scenarios
from hfv.catalogue.house_changes import rule_set_name
from hfv.catalogue.reading import DATA, look_up, parse_toml
from hfv.catalogue.rule_index import find_rule
from hfv.catalogue.rulebook import Options, Rulebook, with_house_rules
from hfv.errors import BadInput, IllegalDesign, gathering_warnings
from hfv.storage import scenarios as store
from hfv.storage.damage import Damaged
from hfv.storage.database import Database, NotFound
from hfv.storage.scenarios import Files, Kept, Summary
from hfv.web.battles.levels import levels
from hfv.web.battles.scene import Position, Setting, position_of, setting_of
from hfv.web.exchange import Book, Db, Upload, body, documented, download, file_stem, reply
from hfv.web.pages import render
from hfv.web.workshop.badge import RuleSetBadge, badge_of
from hfv.web.workshop.library import RuleSetId, find_rule_set

api = APIRouter(prefix="/scenarios", tags=["scenarios"])
pages = APIRouter()

TOML = "application/toml"


class ListedScenario(Kept, frozen=True, kw_only=True):
    """A stock one is at version 0, and its `updated` is empty."""

    stock: bool


class Scenarios(Struct):
    scenarios: list[ListedScenario]
    damaged: list[Damaged]


class ScenarioFiles(Struct):
    """House rules are kept with the scenario, and apply whenever it is played."""

    file: Upload
    house_rules: Upload | None = None

    @property
    def files(self) -> Files:
        return Files(self.file.content, self.house_rules.content if self.house_rules else None)


class ScenarioRevision(ScenarioFiles, kw_only=True):
    version: Annotated[int, Meta(ge=1)]


class ReadScenario(Struct):
    name: str
    saved: ListedScenario | None  # one that has these very files


class MoreRules(Struct):
    house_rules: Upload | None = None
    rule_set: RuleSetId = ""


class HouseRulesText(Struct):
    name: str  # empty if the file gives none
    text: str
    badge: RuleSetBadge | None


class SetUp(Struct):
    setting: Setting
    position: Position
    house_rules: HouseRulesText | None  # those that it is kept with
    warnings: list[str]


def files_of(db: Database, id: str) -> Files:
    """The id is only ever looked up, never taken for a path."""
    return store.files_of(db, id) or _stock_files(_stock_name(id))


def files_under(db: Database, id: str, rule_set: str) -> Files:
    """A rule set stands in place of any that the scenario is kept with."""
    files = files_of(db, id)
    return Files(files.scenario, find_rule_set(db, rule_set).text.encode()) if rule_set else files


def _stock_name(id: str) -> str:
    try:
        return look_up("scenario", id, stock_scenarios())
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


def called(db: Database, id: str) -> str:
    """In a refusal."""
    kept = store.find(db, id)
    return f"your scenario {kept.name}" if kept else "the scenario"


def find_scenario(
    db: Database,
    id: str,
    book: Rulebook,
    house_rules: Upload | None = None,
    options: Mapping[str, str] | None = None,
    rule_set: str = "",
) -> Scenario:
    return read(files_under(db, id, rule_set), book, called(db, id), house_rules, options)


def _summary(scenario: Scenario) -> Summary:
    return Summary(
        scenario.name, scenario.description, scenario.sides, rule_set_name(scenario.book)
    )


def _checked(sent: ScenarioFiles, book: Rulebook) -> Summary:
    return _summary(read(Files(sent.file.content), book, sent.file.name, sent.house_rules))


def _listed(kept: Kept) -> ListedScenario:
    return ListedScenario(**asdict(kept), stock=False)


@lru_cache(maxsize=2)
def _stock(book: Rulebook) -> dict[str, ListedScenario]:
    def listed(id: str) -> ListedScenario:
        summary = asdict(_summary(read(_stock_files(id), book, id)))
        return ListedScenario(
            **summary, id=id, updated="", has_house_rules=False, version=0, stock=True
        )

    return {id: listed(id) for id in stock_scenarios()}


def listing_of(db: Database, id: str, book: Rulebook) -> ListedScenario:
    kept = store.find(db, id)
    return _listed(kept) if kept else _stock(book)[_stock_name(id)]


def _set_up(scenario: Scenario, files: Files, book: Rulebook, warnings: list[str]) -> SetUp:
    """`warnings` are those from reading its files."""
    house_rules = None
    if kept := house_rules_of(files):
        own = rulebook_with(book, kept)
        house_rules = HouseRulesText(own.name, kept.content.decode("utf-8-sig"), badge_of(own))
    position = position_of(Battle(scenario, begin=False), None)
    return SetUp(setting_of(scenario), position, house_rules, warnings + warnings_of(scenario))


def download_of(name: str, files: Files) -> Response:
    """A scenario's TOML file or, if it has house rules, a ZIP of the two files."""
    stem = file_stem(name) or "scenario"
    if not files.house_rules:
        return download(files.scenario, f"{stem}.toml", TOML)
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{stem}.toml", files.scenario)
        archive.writestr(f"{stem}-house-rules.toml", files.house_rules)
    return download(packed.getvalue(), f"{stem}.zip", "application/zip")


@pages.get("/")
def start_page(request: Request, book: Book) -> Response:
    options = [
        (option.encode_name, find_rule(option.encode_name, book), get_args(option.type))
        for option in fields(Options)
    ]
    return render(request, "start.html", levels=levels(), options=options)


@api.get("", openapi_extra=documented(gives=Scenarios))
def list_scenarios(db: Db, book: Book) -> Response:
    """The stock scenarios, then those that are kept."""
    saved, damaged = store.summaries(db)
    return reply(Scenarios([*_stock(book).values(), *map(_listed, saved)], damaged))


@api.post("", status_code=201, openapi_extra=documented(ScenarioFiles, ListedScenario))
def upload_scenario(
    sent: Annotated[ScenarioFiles, body(ScenarioFiles)], db: Db, book: Book
) -> Response:
    """Check a scenario file, and keep it."""
    return reply(listing_of(db, store.add(db, _checked(sent, book), sent.files), book), 201)


@api.post("/read", openapi_extra=documented(ScenarioFiles, ReadScenario))
def read_scenario(
    sent: Annotated[ScenarioFiles, body(ScenarioFiles)], db: Db, book: Book
) -> Response:
    """Check a scenario file, without keeping it."""
    same = store.find_same(db, sent.files)
    return reply(ReadScenario(_checked(sent, book).name, _listed(same) if same else None))


@api.put("/{id}", openapi_extra=documented(ScenarioRevision, ListedScenario))
def replace_scenario(
    id: str, sent: Annotated[ScenarioRevision, body(ScenarioRevision)], db: Db, book: Book
) -> Response:
    """Replace a kept scenario and its house rules, if it is still at that version."""
    store.change(db, id, sent.version, _checked(sent, book), sent.files)
    return reply(listing_of(db, id, book))


@api.get("/{id}", openapi_extra=documented(gives=SetUp))
def get_scenario(id: str, db: Db, book: Book) -> Response:
    """Its table as it is set up, seen by a spectator."""
    with gathering_warnings() as warnings:
        scenario = find_scenario(db, id, book)
    return reply(_set_up(scenario, files_of(db, id), book, warnings))


@api.post("/{id}/preview", openapi_extra=documented(MoreRules, SetUp))
def preview_scenario(
    id: str, more: Annotated[MoreRules, body(MoreRules)], db: Db, book: Book
) -> Response:
    """The same under a rule set or a house-rules file, with the options that would be played."""
    files = files_under(db, id, more.rule_set)
    with gathering_warnings() as warnings:
        played = rulebook_with(book, house_rules_of(files), more.house_rules)
        try:
            scenario = read(Files(files.scenario), played, "")
        except (BadInput, IllegalDesign) as error:
            cause = f"it cannot be played under those house rules: {error.cause}"
            raise type(error)(cause) from None
    return reply(_set_up(scenario, files_of(db, id), book, warnings))


@api.get("/{id}/file")
def download_scenario(id: str, db: Db) -> Response:
    """Its TOML file, without any house rules that it is kept with."""
    kept = store.find(db, id)
    name = kept.name.lower() if kept else id
    return download(files_of(db, id).scenario, f"{name}.toml", TOML)


@api.get("/{id}/download")
def download_whole(id: str, db: Db, book: Book) -> Response:
    """Its TOML file or, if it is kept with house rules, a ZIP of the two files."""
    return download_of(listing_of(db, id, book).name, files_of(db, id))


@api.delete("/{id}", status_code=204)
def delete_scenario(id: str, db: Db) -> Response:
    """Battles that were started from it go on."""
    store.delete(db, id)
    return Response(status_code=204)
