"""The list of designs, kept and stock, and a design as a file."""

from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Any, Literal

import tomli_w
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from hfv.catalogue.construction import require_legal
from hfv.catalogue.designs import Design, load_design, stock_design_names
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import HfvError
from hfv.model.equipment import Chassis
from hfv.storage import rule_sets
from hfv.storage.database import Database, NotFound
from hfv.storage.designs import Kept, MadeUnder, as_data
from hfv.web.exchange import shaped_like
from hfv.web.garage.rule_sets import CHART, COPY, BuildingRules, Switch, building_rules
from hfv.web.workshop.library import find_rule_set, rulebook_of

MADE_UNDER = "# Made under the rule set:"


class SavedUnder(Struct, frozen=True):
    """The rule set that a design was saved under, and what has become of it."""

    id: str
    name: str
    state: Literal["same", "changed", "gone"]
    copy: str  # the garage's routes take this for the rule set as it then was


class Under(Struct, frozen=True, omit_defaults=True):
    """The query with which to open a design in the garage."""

    rule_set: str = ""
    performance_chart: Switch | UnsetType = UNSET


class DesignEntry(Struct, frozen=True, kw_only=True):
    id: str
    stock: bool
    version: int
    updated: str  # when it was last saved, or empty for a stock one
    name: str
    description: str
    chassis: str
    chassis_name: str
    kind: str
    cost: int
    problem: str  # why it cannot be fielded under the rules that were asked about
    design: Annotated[dict[str, Any], shaped_like(Design)]
    rule_set: SavedUnder | None = None
    under: Under = Under()


def kept_entry(db: Database, kept: Kept, stock: Rulebook, book: Rulebook | None) -> DesignEntry:
    """Judged under `book`, or if that is None, under the rules that it opens with."""
    saved_under, opens_under = None, kept.made_under
    if copy := kept.made_under:
        now = _as_it_is(db, copy)
        state: Literal["same", "changed", "gone"] = "gone"
        if now:
            state = "same" if now.text == copy.text else "changed"
            # It follows its rule set for as long as it is legal there.
            if state == "same" or _is_legal(kept, now, stock):
                opens_under = now
        saved_under = SavedUnder((now or copy).id, (now or copy).name, state, COPY + kept.id)
    own = _book_of(kept, opens_under, stock)
    chart = own.options.performance_chart if CHART in kept.options else UNSET
    rule_set = (COPY + kept.id if opens_under is copy else opens_under.id) if opens_under else ""
    entry = _entry_of(kept, book or own, own.chassis.get(kept.data["chassis"]))
    return replace(entry, rule_set=saved_under, under=Under(rule_set, chart))


def _as_it_is(db: Database, copy: MadeUnder) -> MadeUnder | None:
    """One that was deleted has a new id once it is imported or restored, so its name tells."""
    with suppress(HfvError):
        now = find_rule_set(db, copy.id)
        return MadeUnder(now.id, now.name, now.text)
    kept = [MadeUnder(e.id, e.file.name, e.file.text) for e in rule_sets.latest_first(db).sound]
    namesakes = [each for each in kept if each.name == copy.name]
    return max(namesakes, key=lambda each: each.text == copy.text, default=None)


def restore_rule_set(db: Database, kept: Kept) -> None:
    """Put its copy back in the library, unless the rule set is there already."""
    copy = kept.made_under
    if not copy:
        raise NotFound("that design keeps no copy of a rule set")
    if not _as_it_is(db, copy):
        description = rulebook_of(copy.text).description
        rule_sets.add(db, rule_sets.RuleSetFile(copy.name, description, copy.text))


def _book_of(kept: Kept, rule_set: MadeUnder | None, stock: Rulebook) -> Rulebook:
    """A rule set that a later hfv refuses must not keep the designs from being listed."""
    with suppress(HfvError):
        return building_rules(rule_set, kept.options, stock).book
    return stock


def _is_legal(kept: Kept, rule_set: MadeUnder, stock: Rulebook) -> bool:
    return not _entry_of(kept, _book_of(kept, rule_set, stock)).problem


def _entry_of(kept: Kept, book: Rulebook, own_chassis: Chassis | None = None) -> DesignEntry:
    data = kept.data
    chassis = book.chassis.get(data["chassis"], own_chassis)
    try:
        cost, problem = require_legal(kept.design(book), book, "garage").cost, ""
    except HfvError as error:
        cost, problem = 0, str(error)
    return DesignEntry(
        id=kept.id,
        stock=False,
        version=kept.version,
        updated=kept.updated,
        name=data["name"],
        description=data.get("description", ""),
        chassis=data["chassis"],
        chassis_name=chassis.name if chassis else data["chassis"],
        kind=chassis.kind if chassis else "hfv",
        cost=cost,
        problem=problem,
        design=data,
    )


@lru_cache(maxsize=256)
def stock_entry(name: str, book: Rulebook) -> DesignEntry:
    kept = Kept(name, 0, "", as_data(load_design(name, book)))
    return replace(_entry_of(kept, book), stock=True)


def stock_entries(book: Rulebook) -> list[DesignEntry]:
    order = list(book.chassis)
    entries = (stock_entry(name, book) for name in stock_design_names())
    return sorted(entries, key=lambda each: order.index(each.chassis))


def as_toml(data: dict[str, Any], rules: BuildingRules) -> str:
    """With a [[weapons]] table for each weapon, as a player would write it."""
    head = "".join(_line(key, value) for key, value in data.items() if key != "weapons")
    weapons = (f"\n[[weapons]]\n{tomli_w.dumps(each)}" for each in data.get("weapons", ()))
    return _needs(rules) + head + "".join(weapons)


def _line(key: str, value: Any) -> str:
    if not isinstance(value, dict):
        return tomli_w.dumps({key: value})
    return f"{key} = {{ {', '.join(tomli_w.dumps(value).splitlines())} }}\n"


def _needs(rules: BuildingRules) -> str:
    """A design file holds no rules, so it says in a comment which it was made under."""
    notes = [f"# Made with the option {key} = {value}.\n" for key, value in rules.options.items()]
    if rules.made_under:
        name = "".join(each if each.isprintable() else " " for each in rules.made_under.name)
        notes.insert(0, f"{MADE_UNDER} {name}\n")
    return "".join(notes)
