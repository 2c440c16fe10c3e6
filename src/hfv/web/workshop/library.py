"""From a rule set's id, the user's or a stock one, to its text and its rulebook."""

from functools import cache, lru_cache
from typing import Annotated

from fastapi import Depends, HTTPException, Query, Request
from msgspec import Meta, Struct
from msgspec.structs import asdict

from hfv.catalogue.reading import parse_toml
from hfv.catalogue.rulebook import Rulebook, stock_rulebook, with_house_rules
from hfv.catalogue.stock_names import stock_ids, stock_rule_set_path
from hfv.storage import rule_sets as store
from hfv.storage.damage import Sifted
from hfv.storage.database import Database
from hfv.storage.rule_sets import Kept, RuleSetFile
from hfv.web.exchange import Book, Db, Upload

# In a request. It is empty for the stock rules.
RuleSetId = Annotated[str, Meta(max_length=80)]


class RuleSet(Struct, frozen=True):
    """A stock one is at version 0, and its `updated` is empty."""

    id: str
    name: str
    description: str
    stock: bool
    version: int
    updated: str
    text: str
    from_forms: bool = False

    @property
    def book(self) -> Rulebook:
        return rulebook_of(self.text)

    @property
    def upload(self) -> Upload:
        """For whatever takes a file of house rules."""
        return Upload(self.name, self.text.encode())


@lru_cache(maxsize=32)
def rulebook_of(text: str) -> Rulebook:
    """The same text gives the same object, and so shares all that is cached for it."""
    if not text:
        return stock_rulebook()
    source = "the rule set"
    return with_house_rules(stock_rulebook(), parse_toml(text.encode(), source), source)


def as_rule_set(kept: Kept, stock: bool = False) -> RuleSet:
    return RuleSet(
        kept.id, version=kept.version, updated=kept.updated, **asdict(kept.file), stock=stock
    )


@cache
def stock_rule_sets() -> dict[str, RuleSet]:
    def read(id: str) -> RuleSet:
        text = stock_rule_set_path(id).read_text(encoding="utf-8")
        book = rulebook_of(text)
        return as_rule_set(Kept(id, 0, "", RuleSetFile(book.name, book.description, text)), True)

    return {id: read(id) for id in stock_ids("rule-sets")}


def find_rule_set(db: Database, id: str) -> RuleSet:
    """The id is only ever looked up, never taken for a path."""
    return stock_rule_sets().get(id) or as_rule_set(store.find(db, id))


def every_rule_set(db: Database) -> Sifted[RuleSet]:
    """The user's, the last saved first, and then the stock ones."""
    kept, damaged = store.latest_first(db)
    return Sifted([*map(as_rule_set, kept), *stock_rule_sets().values()], damaged)


def id_of_text(db: Database, content: bytes) -> str:
    """Of the rule set that this is a copy of. Nothing, if that has since changed or gone."""
    return next((each.id for each in every_rule_set(db).sound if each.text.encode() == content), "")


def rulebook_for(db: Database, id: str) -> Rulebook:
    """The stock rules, if the id is empty."""
    return find_rule_set(db, id).book if id else stock_rulebook()


def upload_for(db: Database, id: str) -> Upload | None:
    return find_rule_set(db, id).upload if id else None


def _chosen_book(
    request: Request,
    db: Db,
    book: Book,
    rule_set: Annotated[
        str, Query(max_length=80, description="A rule set's id. Without it, the stock rules.")
    ] = "",
) -> Rulebook:
    if rule_set and request.state.seat:
        raise HTTPException(403, "your link is for one battle; the rule sets are the owner's")
    return rulebook_for(db, rule_set) if rule_set else book


# In place of `Book`, for a route that takes ?rule_set=ID.
ChosenBook = Annotated[Rulebook, Depends(_chosen_book)]
