"""The routes for a rule set's supplement."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Response
from msgspec import Meta, Struct

from hfv.catalogue.construction import require_legal
from hfv.catalogue.designs import stock_design, stock_design_names
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput, IllegalDesign
from hfv.model.equipment import Name
from hfv.printing.lab_result import LabResult, parse_lab_result
from hfv.printing.print_options import MOST_EXAMPLES, MOST_LAB_RESULTS, Ink, PaperSize
from hfv.storage import designs
from hfv.storage.database import Database
from hfv.web.exchange import Db, Upload, body, documented, reply
from hfv.web.prints import one_at_a_time, pdf_of
from hfv.web.workshop.library import find_rule_set

api = APIRouter(tags=["prints"])


class ExampleChoice(Struct):
    id: str
    name: str
    chassis_name: str
    cost: int
    stock: bool


class SupplementChoices(Struct):
    name: str
    designs: list[ExampleChoice]  # the saved and stock ones that are legal under the rule set
    most_examples: int
    most_results: int


class SupplementRequest(Struct):
    """`examples` are ids of saved or stock designs. A lab result may come as data or as a file."""

    paper: PaperSize = "a4"
    ink: Ink = "colour"
    examples: Annotated[list[Name], Meta(max_length=MOST_EXAMPLES)] = []
    results: Annotated[list[LabResult], Meta(max_length=MOST_LAB_RESULTS)] = []
    result_files: Annotated[list[Upload], Meta(max_length=MOST_LAB_RESULTS)] = []


def _legal_designs(db: Database, book: Rulebook) -> Iterator[ExampleChoice]:
    kept, _ = designs.latest_first(db)
    for id, saved in [
        *((each.id, each) for each in kept),
        *dict.fromkeys(stock_design_names()).items(),
    ]:
        with suppress(BadInput, IllegalDesign):
            design = saved.design(book) if saved else stock_design(id, book)
            cost = require_legal(design, book, id).cost
            yield ExampleChoice(id, design.name, book.chassis[design.chassis].name, cost, not saved)


@api.get("/rule-sets/{id}/supplement", openapi_extra=documented(gives=SupplementChoices))
def supplement_choices(id: str, db: Db) -> Response:
    """The designs that it can show as examples."""
    rule_set = find_rule_set(db, id)
    legal = list(_legal_designs(db, rule_set.book))
    return reply(SupplementChoices(rule_set.name, legal, MOST_EXAMPLES, MOST_LAB_RESULTS))


@api.post(
    "/rule-sets/{id}/supplement",
    openapi_extra=documented(SupplementRequest),
    response_class=Response,
)
def print_supplement(
    id: str, request: Annotated[SupplementRequest, body(SupplementRequest)], db: Db
) -> Response:
    """A PDF. Its HFV-Warnings header is a JSON list of what could not be printed properly."""
    from hfv.printing.supplement.contents import make_supplement  # which is slow to import

    rule_set = find_rule_set(db, id)
    book = rule_set.book
    examples = [
        designs.design_for(db, each, book, f"examples[{number}]")
        for number, each in enumerate(request.examples, 1)
    ]
    read = (parse_lab_result(file.content, file.name) for file in request.result_files)
    with one_at_a_time():
        kit = make_supplement(book, examples, [*request.results, *read], request.paper, request.ink)
    return pdf_of(kit, f"{rule_set.name} supplement")
