"""The library of rule sets, in the API."""

from typing import Annotated

from fastapi import APIRouter, Response
from msgspec import Meta, Struct
from msgspec.structs import asdict

from hfv.catalogue.rule_set_writing import rule_set_data
from hfv.catalogue.rulebook import stock_rulebook, with_house_rules
from hfv.errors import BadInput, within
from hfv.storage import rule_sets as store
from hfv.storage.damage import Damaged
from hfv.storage.rule_sets import RuleSetFile
from hfv.web.exchange import Db, Upload, body, documented, download, file_stem, reply
from hfv.web.workshop.badge import RuleSetBadge, badge_of
from hfv.web.workshop.forms import Data
from hfv.web.workshop.judging import file_of
from hfv.web.workshop.library import RuleSet, as_rule_set, every_rule_set, find_rule_set

api = APIRouter(prefix="/rule-sets", tags=["rule sets"])

TOML = "application/toml"


class ListedRuleSet(Struct, frozen=True):
    """A stock one is at version 0, and its `updated` is empty."""

    id: str
    name: str
    description: str
    stock: bool
    version: int
    updated: str


class RuleSets(Struct):
    rule_sets: list[ListedRuleSet]
    damaged: list[Damaged]


class OpenedRuleSet(ListedRuleSet, frozen=True):
    text: str
    data: Data  # its keys, as the forms take them
    badge: RuleSetBadge | None


class NewRuleSet(Struct):
    """Give a TOML `file`, or its keys as `data`."""

    file: Upload | None = None
    data: Data | None = None

    def checked(self) -> RuleSetFile:
        if (self.file is None) == (self.data is None):
            raise BadInput("give the rule set either as 'file' or as 'data'")
        file = self.file or Upload("the rule set", file_of(self.data or {}))
        book = with_house_rules(stock_rulebook(), file.toml(), file.name)
        if not book.name.strip():
            raise BadInput.at(within(file.name, "name"), "give the rule set a name")
        text = file.content.decode("utf-8-sig")
        return RuleSetFile(book.name, book.description, text, from_forms=not self.file)


class RuleSetRevision(NewRuleSet, kw_only=True):
    version: Annotated[int, Meta(ge=1)]


def download_of(name: str, content: bytes) -> Response:
    return download(content, f"{file_stem(name) or 'rule-set'}.toml", TOML)


def _listed(rule_set: RuleSet) -> ListedRuleSet:
    return ListedRuleSet(*(getattr(rule_set, key) for key in ListedRuleSet.__struct_fields__))


def _opened(rule_set: RuleSet) -> OpenedRuleSet:
    try:
        book = rule_set.book
    except BadInput:  # a later hfv may be stricter, and the forms are where to mend it
        data, badge = rule_set.upload.toml(), None
    else:
        # A file may spell things loosely, so it is written afresh, which forgets its `based-on`.
        data = rule_set.upload.toml() if rule_set.from_forms else rule_set_data(book)
        badge = badge_of(book)
    return OpenedRuleSet(**asdict(_listed(rule_set)), text=rule_set.text, data=data, badge=badge)


@api.get("", openapi_extra=documented(gives=RuleSets))
def list_rule_sets(db: Db) -> Response:
    """The user's, the last saved first, and then the stock ones."""
    sound, damaged = every_rule_set(db)
    return reply(RuleSets([*map(_listed, sound)], damaged))


@api.post("", status_code=201, openapi_extra=documented(NewRuleSet, OpenedRuleSet))
def save_rule_set(new: Annotated[NewRuleSet, body(NewRuleSet)], db: Db) -> Response:
    """Check a rule set, and keep it."""
    return reply(_opened(as_rule_set(store.add(db, new.checked()))), 201)


@api.get("/{id}", openapi_extra=documented(gives=OpenedRuleSet))
def get_rule_set(id: str, db: Db) -> Response:
    """Its text, and what it changes."""
    return reply(_opened(find_rule_set(db, id)))


@api.put("/{id}", openapi_extra=documented(RuleSetRevision, OpenedRuleSet))
def replace_rule_set(
    id: str, revision: Annotated[RuleSetRevision, body(RuleSetRevision)], db: Db
) -> Response:
    """Replace one of the user's, if it is still at that version."""
    return reply(_opened(as_rule_set(store.change(db, id, revision.version, revision.checked()))))


@api.get("/{id}/file")
def download_rule_set(id: str, db: Db) -> Response:
    """Its TOML file, which `--house-rules` takes."""
    rule_set = find_rule_set(db, id)
    return download_of(rule_set.name, rule_set.text.encode())


@api.delete("/{id}", status_code=204)
def delete_rule_set(id: str, db: Db) -> Response:
    """Battles, scenarios and designs keep their own copies."""
    store.delete(db, id)
    return Response(status_code=204)
