"""The Workshop page, and what its forms ask. Nothing is kept here."""

from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from hfv.catalogue.rule_set_writing import rule_set_data
from hfv.catalogue.rulebook import with_house_rules
from hfv.web.exchange import Book, Upload, body, documented, reply
from hfv.web.pages import render
from hfv.web.workshop.forms import Data, RuleSetForms, rule_set_forms
from hfv.web.workshop.judging import RuleSetVerdict, file_of, judge
from hfv.web.workshop.routes import download_of

api = APIRouter(prefix="/workshop", tags=["rule sets"])
pages = APIRouter()


class RuleSetDraft(Struct):
    """`data` has the keys of a rule-set file."""

    data: Data


class RuleSetUpload(Struct):
    file: Upload


@pages.get("/workshop")
def workshop_page(request: Request) -> Response:
    return render(request, "workshop.html")


@api.get("/forms", openapi_extra=documented(gives=RuleSetForms))
def get_forms() -> Response:
    """Everything that a rule set can change, with its stock value and its bounds."""
    return reply(rule_set_forms())


@api.post("/check", openapi_extra=documented(RuleSetDraft, RuleSetVerdict))
def check_rule_set(draft: Annotated[RuleSetDraft, body(RuleSetDraft)]) -> Response:
    """A draft's faults, each with its key, and what it changes."""
    return reply(judge(draft.data))


@api.post("/read", openapi_extra=documented(RuleSetUpload, RuleSetDraft))
def read_rule_set(sent: Annotated[RuleSetUpload, body(RuleSetUpload)], book: Book) -> Response:
    """A file as a draft. One with no name is called after the file."""
    data = rule_set_data(with_house_rules(book, sent.file.toml(), sent.file.name))
    return reply(RuleSetDraft({"name": PurePath(sent.file.name).stem[:80]} | data))


@api.post("/export", openapi_extra=documented(RuleSetDraft), response_class=Response)
def export_rule_set(draft: Annotated[RuleSetDraft, body(RuleSetDraft)]) -> Response:
    """A draft as a TOML file."""
    content = file_of(draft.data)
    return download_of(str(draft.data.get("name") or ""), content)
