"""The garage's page and its part of the API."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from msgspec import Meta, Struct

from hfv.catalogue.construction import check_design, require_legal
from hfv.catalogue.designs import Design, parse_design, spelt_out, stock_design_names
from hfv.catalogue.reading import parse_toml
from hfv.catalogue.rulebook import Rulebook, with_options
from hfv.errors import BadInput, Place, gathering_warnings
from hfv.model.equipment import Name
from hfv.printing.print_options import MOST_UNITS, Ink, PaperSize, Part
from hfv.storage import designs
from hfv.storage.damage import Damaged
from hfv.web.exchange import Book, Db, body, documented, download, raw_body, reply
from hfv.web.garage.appraisal import Appraisal, appraise
from hfv.web.garage.firepower import Firepower, firepower
from hfv.web.garage.library import (
    MADE_UNDER,
    DesignEntry,
    as_toml,
    kept_entry,
    restore_rule_set,
    stock_entries,
    stock_entry,
)
from hfv.web.garage.offerings import GarageCatalogue, catalogue_of
from hfv.web.garage.rule_sets import ChosenRules
from hfv.web.pages import render
from hfv.web.prints import pdf_of
from hfv.web.workers import ODDS, Reused

api = APIRouter(tags=["garage"])
pages = APIRouter()

TOML = "application/toml"
TOML_BODY = {
    "requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}
}


class Draft(Struct):
    design: Design

    def spelt_out(self, book: Rulebook) -> Design:
        return spelt_out(self.design, book, "design")


class ReadDesign(Draft):
    warnings: list[str]


class Revision(Draft):
    version: Annotated[int, Meta(ge=1)]


class Matchup(Draft):
    target: Name


class PrintOrder(Struct):
    """Each of `designs` is written out, or is the id of a kept or stock one."""

    designs: Annotated[list[Name | Design], Meta(min_length=1, max_length=MOST_UNITS)]
    paper: PaperSize = "a4"
    parts: Annotated[list[Part], Meta(max_length=10)] = []
    options: Annotated[dict[str, str], Meta(max_length=20)] = {}  # on top of the rule set's
    ink: Ink = "grey"


class Designs(Struct):
    designs: list[DesignEntry]
    damaged: list[Damaged]


def _design_file(
    content: Annotated[bytes, Depends(raw_body)],
    rules: ChosenRules,
    name: Annotated[str, Query(max_length=255, description="For messages.")] = "design.toml",
) -> tuple[Design, str, list[str]]:
    with gathering_warnings() as warnings:
        try:
            return parse_design(parse_toml(content, name), rules.book, name), name, warnings
        except BadInput as error:
            if rules.made_under or not content.startswith(MADE_UNDER.encode()):
                raise
            raise BadInput(f"{error}\nIt was made under a rule set; choose that first.") from None


DesignFile = Annotated[tuple[Design, str, list[str]], Depends(_design_file)]
AsSaved = Annotated[bool, Query(description="Judge a kept design under its own rules instead.")]


@pages.get("/garage")
def page(request: Request) -> Response:
    return render(request, "garage/garage.html")


@api.get("/designs", openapi_extra=documented(gives=Designs))
def list_designs(db: Db, book: Book, rules: ChosenRules, as_saved: AsSaved = False) -> Response:
    """The kept designs, latest first, and then the stock ones."""
    kept, damaged = designs.latest_first(db)
    entries = [kept_entry(db, each, book, None if as_saved else rules.book) for each in kept]
    return reply(Designs(entries + stock_entries(rules.book), damaged))


@api.post("/designs", status_code=201, openapi_extra=documented(takes=Draft, gives=DesignEntry))
def keep_design(
    draft: Annotated[Draft, body(Draft)], db: Db, book: Book, rules: ChosenRules
) -> Response:
    """Keep a design. One that breaks the construction rules is refused."""
    kept = designs.add(db, draft.design, rules.book, "garage", rules.made_under, rules.options)
    return reply(kept_entry(db, kept, book, rules.book), 201)


@api.post(
    "/designs/import", status_code=201, openapi_extra=documented(gives=DesignEntry) | TOML_BODY
)
def import_design(file: DesignFile, db: Db, book: Book, rules: ChosenRules) -> Response:
    """Keep the design in a TOML file, which is the whole body."""
    design, name, _ = file
    kept = designs.add(db, design, rules.book, name, rules.made_under, rules.options)
    return reply(kept_entry(db, kept, book, rules.book), 201)


@api.get("/designs/{id}", openapi_extra=documented(gives=DesignEntry))
def get_design(
    id: str, db: Db, book: Book, rules: ChosenRules, as_saved: AsSaved = False
) -> Response:
    """A kept design, a stock one, or a bare chassis."""
    if id in stock_design_names() or id in rules.book.chassis:
        return reply(stock_entry(id, rules.book))
    return reply(kept_entry(db, designs.find(db, id), book, None if as_saved else rules.book))


@api.put("/designs/{id}", openapi_extra=documented(takes=Revision, gives=DesignEntry))
def change_design(
    id: str, revision: Annotated[Revision, body(Revision)], db: Db, book: Book, rules: ChosenRules
) -> Response:
    """Replace a kept design, if it is still at the version that was edited."""
    kept = designs.change(
        db, id, revision.version, revision.design, rules.book, rules.made_under, rules.options
    )
    return reply(kept_entry(db, kept, book, rules.book))


@api.post("/designs/{id}/restore-rule-set", openapi_extra=documented(gives=DesignEntry))
def restore_its_rule_set(id: str, db: Db, book: Book) -> Response:
    """Bring back a deleted rule set from the copy that a kept design has of it."""
    kept = designs.find(db, id)
    restore_rule_set(db, kept)
    return reply(kept_entry(db, kept, book, None))


@api.delete("/designs/{id}", status_code=204, response_class=Response)
def delete_design(id: str, db: Db) -> None:
    """Delete a kept design. Battles hold their own copies."""
    designs.delete(db, id)


@api.get("/garage/catalogue", openapi_extra=documented(gives=GarageCatalogue))
def get_catalogue(rules: ChosenRules) -> Response:
    """The chassis and weapons, what each mount takes, and the ways to load each weapon."""
    return reply(catalogue_of(rules.book))


@api.post("/garage/check", openapi_extra=documented(takes=Draft, gives=Appraisal))
def check(draft: Annotated[Draft, body(Draft)], rules: ChosenRules) -> Response:
    """The verdict of `hfv design check`, with the design's bill, arcs and chances of falling."""
    return reply(appraise(draft.spelt_out(rules.book), rules.book))


@api.post("/garage/firepower", openapi_extra=documented(takes=Matchup, gives=Firepower))
async def expected_damage(
    matchup: Annotated[Matchup, body(Matchup)], db: Db, rules: ChosenRules
) -> Response:
    """Each shoot action's mean damage by range. The design may be overweight, but no worse."""
    book = rules.book
    design = matchup.spelt_out(book)
    if any(problem.mount for problem in check_design(design, book).problems):
        require_legal(design, book, "garage")
    target = designs.design_for(db, matchup.target, book, "target")
    return reply(await ODDS.run(firepower, design, target, Reused(book)))


@api.post("/garage/read", openapi_extra=documented(gives=ReadDesign) | TOML_BODY)
def read_design(file: DesignFile) -> Response:
    """The design in a TOML file, legal or not, without keeping it."""
    design, _, warnings = file
    return reply({"design": designs.as_data(design), "warnings": warnings})


@api.post("/garage/export", openapi_extra=documented(takes=Draft), response_class=Response)
def export_design(draft: Annotated[Draft, body(Draft)], rules: ChosenRules) -> Response:
    """A design as a TOML file, legal or not."""
    text = as_toml(designs.as_data(draft.design), rules)
    return download(text, f"{draft.design.name}.toml", TOML)


@api.post("/garage/print", openapi_extra=documented(takes=PrintOrder), response_class=Response)
def print_kit(
    order: Annotated[PrintOrder, body(PrintOrder)], db: Db, rules: ChosenRules
) -> Response:
    """A PDF. Its HFV-Warnings header is a JSON list of what could not be printed properly."""
    from hfv.printing.kit import make_kit  # which would add 0.4 s to the server's start

    book = with_options(rules.book, order.options, Place("", ("options",), in_file=False))
    force = [
        designs.design_for(db, each, book, f"designs[{number}]")
        if isinstance(each, str)
        else spelt_out(each, book, Place("", ("designs", number)))
        for number, each in enumerate(order.designs, 1)
    ]
    return pdf_of(make_kit(force, book, order.paper, order.parts, order.ink), force[0].name)
