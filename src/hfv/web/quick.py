"""Quick battles: checking a scenario as it is laid out, and writing it as a file."""

from itertools import pairwise
from typing import Annotated, Any, get_args

import msgspec
from fastapi import APIRouter, Query, Request, Response
from msgspec import UNSET, Meta, Struct
from msgspec.structs import replace

from hfv.battle.deployment import USUAL_DITCH_FEET, USUAL_SIZES
from hfv.battle.flaws import flaws_of
from hfv.battle.plan import (
    MAX_AIMS,
    MAX_ZONES,
    NO_SKILL_CAP,
    GroundKind,
    Look,
    MarkerKind,
    Plan,
    SidePlan,
)
from hfv.battle.plan_text import as_toml
from hfv.battle.scenario import Scenario, parse_scenario
from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import Design, Skill, spelt_out
from hfv.catalogue.reading import convert
from hfv.catalogue.rulebook import Options, Rulebook, with_options
from hfv.errors import BadInput, HfvError, IllegalDesign, Place
from hfv.generator.fair_fights import MOST_DESIGNS
from hfv.model.goals import Edge, Goal
from hfv.storage import designs
from hfv.storage.scenarios import Files
from hfv.web.exchange import Book, Db, Upload, body, documented, reply, shaped_like
from hfv.web.garage.library import DesignEntry, kept_entry, stock_entries, stock_entry
from hfv.web.garage.offerings import GarageCatalogue, catalogue_of
from hfv.web.garage.rule_sets import ChosenRules
from hfv.web.pages import render
from hfv.web.scenarios import called, download_of, files_of, house_rules_of, read, rulebook_with
from hfv.web.workshop.badge import RuleSetBadge, badge_of
from hfv.web.workshop.library import id_of_text

api = APIRouter(tags=["scenarios"])
pages = APIRouter()

SOURCE = "draft"
UNARMED = ("truck", "civilian-car", "civilian")  # the chassis that are worth fielding bare


class ScenarioDraft(Struct):
    """`plan` has the keys of a scenario file, with each design written out."""

    plan: dict[str, Any]
    skill_cap: Skill = NO_SKILL_CAP
    house_rules: Upload | None = None


class OpenedDraft(Struct):
    """A scenario as a draft. Its skill cap is beside its plan, not in it."""

    plan: Annotated[dict[str, Any], shaped_like(Plan)]
    skill_cap: Skill = NO_SKILL_CAP
    house_rules: Upload | None = None


class DraftKit(Struct):
    """What a draft can be laid out with."""

    sizes: dict[str, tuple[float, float, float]]  # of terrain: length, width, and height in feet
    ditch_feet: float
    grounds: tuple[GroundKind, ...]
    markers: tuple[MarkerKind, ...]
    edges: tuple[Edge, ...]
    looks: tuple[Look, ...]
    unarmed: list[DesignEntry]  # trucks and civilians
    most_aims: int
    most_zones: int
    most_designs: int  # that a fight can be made for


class DraftRules(Struct):
    house_rules: Upload | None = None
    options: Annotated[dict[str, str], Meta(max_length=50)] = {}


class Roster(Struct):
    designs: list[DesignEntry]
    left_out: list[str]  # the names of the user's designs that these rules do not allow
    catalogue: GarageCatalogue
    options: Options
    rule_set: RuleSetBadge | None
    rule_set_id: str  # of the one in the library that the draft's is a copy of, if it is still so
    hfv_counter: tuple[int, int]  # its length and width, in cm


class DraftFault(Struct):
    """A problem in parts. `side` and `index` count from 0."""

    text: str
    rule: str | None
    side: int | None
    within: str | None  # the list that holds the thing at fault: the side's units, or the plan's
    index: int | None
    key: str  # the last of the keys that lead to it


class Fielded(Struct):
    kind: str
    cost: int


class CheckedDraft(Struct):
    units: list[list[Fielded]]  # side by side
    problem: str = ""
    where: str = ""  # the key at fault, such as sides[1].units[2].at
    file: str = ""  # TOML, if there is no problem
    fault: DraftFault | None = None


class _Unit(Struct):
    design: dict[str, Any]


class _Side(Struct):
    units: list[_Unit]


class _Forces(Struct):
    """As much of a plan as it takes to price it, so that an unfinished one has prices too."""

    sides: list[_Side]


def _fielded(plan: dict[str, Any], book: Rulebook, allow_unknown: bool) -> list[list[Fielded]]:
    def priced(unit: _Unit) -> Fielded:
        written = convert(unit.design, Design, "design")
        try:
            design = spelt_out(written, book, Place("", ("design",)))
        except BadInput:
            if not allow_unknown:
                raise
            # It needs another rule set, and the draft's fault will say which unit.
            chassis = book.chassis.get(written.chassis)
            return Fielded(chassis.kind if chassis else "", 0)
        return Fielded(book.chassis[design.chassis].kind, check_design(design, book).cost)

    try:
        sides = msgspec.convert(plan, _Forces).sides
    except msgspec.ValidationError as error:
        raise BadInput(f"plan: it needs sides, with their designs written out: {error}") from None
    return [[priced(unit) for unit in side.units] for side in sides]


def checked(draft: ScenarioDraft, book: Rulebook) -> Scenario:
    """A flaw is refused too."""
    cap = {"skill-cap": draft.skill_cap} if draft.skill_cap < NO_SKILL_CAP else {}
    scenario = parse_scenario(draft.plan | cap, book, SOURCE)
    if flaws := flaws_of(scenario, SOURCE):
        raise flaws[0]
    return scenario


def _without_blanks(data: Any) -> Any:
    """A draft, like a file, leaves out what is not set."""
    if isinstance(data, dict):
        blank: tuple[object, ...] = (None, "", (), {})
        return {key: _without_blanks(value) for key, value in data.items() if value not in blank}
    return [*map(_without_blanks, data)] if isinstance(data, list | tuple) else data


def as_draft(plan: Plan, house_rules: Upload | None) -> OpenedDraft:
    uncapped = _without_blanks(msgspec.to_builtins(replace(plan, skill_cap=UNSET)))
    return OpenedDraft(uncapped, plan.most_skill, house_rules)


def _with_exact_names(scenario: Scenario) -> Plan:
    """A file may spell a name loosely, but the page finds a thing by its very name."""
    units = scenario.start.units

    def exact(side: SidePlan, goal: Goal) -> SidePlan:
        aims = tuple(
            replace(written, target=units[aim.target].name) if written.target else written
            for written, aim in zip(side.aims, goal.aims, strict=True)
        )
        structures = tuple(dict.fromkeys(units[id].name for id in goal.structures))
        return replace(side, aims=aims, structures=structures)

    sides = map(exact, scenario.plan.sides, scenario.victory.goals)
    return replace(scenario.plan, sides=tuple(sides))


def _fault(error: HfvError) -> DraftFault:
    steps = pairwise(error.place.keys)
    places = {str(name): number - 1 for name, number in steps if isinstance(number, int)}
    side = places.pop("sides", None)
    key = next((each for each in reversed(error.place.keys) if isinstance(each, str)), "")
    within, index = next(iter(places.items()), (None, None))
    return DraftFault(error.cause, error.rule or None, side, within, index, key)


@api.get("/drafts/kit", openapi_extra=documented(gives=DraftKit))
def get_kit(book: Book) -> Response:
    """The kinds of terrain with their usual sizes, and what else a draft can be laid out with."""
    grounds, markers, edges, looks = map(get_args, (GroundKind, MarkerKind, Edge, Look))
    unarmed = [stock_entry(id, book) for id in UNARMED]
    kinds, limits = (grounds, markers, edges, looks), (MAX_AIMS, MAX_ZONES, MOST_DESIGNS)
    return reply(DraftKit(dict(USUAL_SIZES), USUAL_DITCH_FEET, *kinds, unarmed, *limits))


@api.get("/drafts/rules", openapi_extra=documented(gives=DraftRules))
def get_draft_rules(rules: ChosenRules) -> Response:
    """A copy of a rule set, for a draft to keep."""
    chosen = rules.made_under
    copy = Upload(chosen.name, chosen.text.encode()) if chosen else None
    return reply(DraftRules(copy, rules.options))


@api.post("/drafts/roster", openapi_extra=documented(DraftRules, Roster))
def get_roster(rules: Annotated[DraftRules, body(DraftRules)], db: Db, stock: Book) -> Response:
    """What can be fielded under a draft's rules, at its price there."""
    book = with_options(rulebook_with(stock, rules.house_rules), rules.options)
    own = [kept_entry(db, each, stock, book) for each in designs.latest_first(db).sound]
    bare = [
        stock_entry(id, book) for id in book.chassis if id in UNARMED or id not in stock.chassis
    ]
    fieldable = [each for each in (*own, *stock_entries(book), *bare) if not each.problem]
    id = id_of_text(db, rules.house_rules.content) if rules.house_rules else ""
    left_out = [each.name for each in own if each.problem]
    counter = book.numbers.hfv_counter_length, book.numbers.hfv_counter_width
    catalogue, badge = catalogue_of(book), badge_of(book)
    return reply(Roster(fieldable, left_out, catalogue, book.options, badge, id, counter))


@api.post("/drafts", openapi_extra=documented(ScenarioDraft, CheckedDraft))
def check_draft(
    draft: Annotated[ScenarioDraft, body(ScenarioDraft)],
    book: Book,
    allow_unknown: Annotated[
        bool, Query(description="Give a design's unknown part as the fault, and not as a 400.")
    ] = False,
) -> Response:
    """Price a scenario's units, and give either its first fault or its file. Nothing is kept."""
    book = rulebook_with(book, draft.house_rules)
    units = _fielded(draft.plan, book, allow_unknown)
    try:
        plan = checked(draft, book).plan
    except (BadInput, IllegalDesign) as error:
        return reply(CheckedDraft(units, error.problem, error.place.path, fault=_fault(error)))
    return reply(CheckedDraft(units, file=as_toml(plan)))


@api.post("/drafts/download", openapi_extra=documented(ScenarioDraft), response_class=Response)
def download_draft(draft: Annotated[ScenarioDraft, body(ScenarioDraft)], book: Book) -> Response:
    """Its TOML file or, if it has house rules, a ZIP of the two files."""
    plan = checked(draft, rulebook_with(book, draft.house_rules)).plan
    house_rules = draft.house_rules.content if draft.house_rules else None
    return download_of(plan.name, Files(as_toml(plan).encode(), house_rules))


@api.get("/scenarios/{id}/draft", openapi_extra=documented(gives=OpenedDraft))
def get_draft(id: str, db: Db, book: Book) -> Response:
    """A scenario as a draft, to change it or to borrow its map."""
    files = files_of(db, id)
    scenario = read(files, book, called(db, id))
    return reply(as_draft(_with_exact_names(scenario), house_rules_of(files)))


@pages.get("/quick")
def quick_page(request: Request) -> Response:
    return render(request, "quick.html")
