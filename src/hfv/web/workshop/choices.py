"""What the forms offer to choose from, where that depends on the rule set itself."""

from collections import Counter
from collections.abc import Iterable
from typing import Final, Literal

from msgspec import Struct

from hfv.catalogue.die_text import capital, words
from hfv.catalogue.equipment_checks import parts_to_guard, saving_tables
from hfv.catalogue.house_changes import table_name
from hfv.catalogue.house_criticals import LEAD_TO_CRITICALS
from hfv.catalogue.house_mounts import added_mounts, classes_for
from hfv.catalogue.rule_set_choices import changeable_tables
from hfv.catalogue.rule_set_format import NONE
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.catalogue.system_text import KINDS
from hfv.model.tables import Table

USUAL_ROLLS: Final = ("hit-roll", "punch", "kick", "damage-roll", "fall-check", "stand-roll")
YOURS: Final = "Yours"

TableKind = Literal["location", "column", "second-roll", "car", "bike", "result", "own"]


class FormChoice(Struct, frozen=True):
    value: str
    label: str
    group: str = ""


class TableForm(Struct, frozen=True):
    id: str
    name: str
    kind: TableKind
    stock: list[str] | None
    choices: list[FormChoice]  # of its own
    takes_criticals: bool  # any of them, as well


def called(id: str) -> str:
    return capital(words(id).replace("hfv", "HFV"))


def _plain(ids: Iterable[str]) -> list[FormChoice]:
    return [FormChoice(id, called(id)) for id in ids]


def _criticals(book: Rulebook) -> list[FormChoice]:
    stock = stock_rulebook()
    columns = (stock.parts_in(place.table) for place in stock.profiles["hfv"].places.values())
    on_hfvs = {id for column in columns for id in column}
    names = Counter(each.name for each in book.criticals.values())
    groups = [YOURS, "On the HFV's matrix", "Other criticals"]

    def choice(id: str, name: str) -> FormChoice:
        if id not in stock.criticals:
            return FormChoice(id, capital(name), YOURS)
        return FormChoice(id, called(id) if names[name] > 1 else name, groups[2 - (id in on_hfvs)])

    choices = (choice(id, each.name) for id, each in book.criticals.items())
    return sorted(choices, key=lambda each: (groups.index(each.group), each.label))


def lists_in(book: Rulebook) -> dict[str, list[FormChoice]]:
    """By the names that the forms' fields know them by."""

    def tables(ids: Iterable[str], group: str = "") -> list[FormChoice]:
        return [FormChoice(id, table_name(book.tables[id], book), group) for id in ids]

    def for_purpose(purpose: str) -> list[FormChoice]:
        return tables(id for id, table in book.tables.items() if table.purpose == purpose)

    criticals, guarded = _criticals(book), parts_to_guard(book)
    other_rolls = tables((id for id in book.tables if id not in USUAL_ROLLS), "Other rolls")
    guns = (each for each in book.weapons.values() if not (each.laser or each.lays))
    lists = {
        "criticals": criticals,
        "parts": [each for each in criticals if each.value in guarded],
        "rolls": tables(USUAL_ROLLS) + sorted(other_rolls, key=lambda each: each.label),
        "results": for_purpose("result"),
        "saves": for_purpose("save"),
        "system-saves": tables(saving_tables(book)),
        "locations": _plain(book.profiles["hfv"].places),
        "added-mounts": _plain(added_mounts(book)),
        "guns": [FormChoice(each.id, capital(each.name)) for each in guns],
        "units": [
            *(FormChoice(id, f"All {name}") for id, name in KINDS.items()),
            *(FormChoice(id, each.name) for id, each in book.chassis.items() if id not in KINDS),
        ],
        "layouts": _plain(book.hard_points),
    }
    for layout in book.hard_points:
        lists[f"mounts of {layout}"] = _plain(book.profile_with(layout).mounts)
    for kind, profile in book.profiles.items():
        fit = (id for id, each in book.hard_points.items() if each.keys() <= profile.mounts.keys())
        lists[f"layouts of {kind}"] = _plain(fit)
        for mount in profile.mounts:
            lists[f"classes of {mount}"] = _plain([NONE, *classes_for(mount)])
    return lists


def _kind_of(table: Table, book: Rulebook) -> TableKind:
    if table.id in ("hit-location", "which-leg"):
        return "location"
    if any(place.table == table.id for place in book.profiles["hfv"].places.values()):
        return "column"
    if table.id not in stock_rulebook().tables:
        return "own"
    kinds: dict[str, TableKind] = {"hfv": "second-roll", "car": "car", "bike": "bike"}
    return kinds.get(table.rule.removeprefix("target-matrix-"), "result")


def tables_in(book: Rulebook) -> list[TableForm]:
    """Those that a rule set can change."""

    def form(table: Table, entries: list[str]) -> TableForm:
        stock, takes = stock_rulebook().tables.get(table.id), table.purpose in LEAD_TO_CRITICALS
        own = _plain(dict.fromkeys(table.criticals if takes else entries))
        again = ((id, book.tables[second].name) for id, second in table.again.items())
        own += [FormChoice(id, f"{name} (roll again)") for id, name in again]
        kind = _kind_of(table, book)
        name = table.name if kind in ("column", "second-roll") else table_name(table, book)
        return TableForm(table.id, name, kind, stock.entries() if stock else None, own, takes)

    return [form(book.tables[id], entries) for id, entries in changeable_tables(book).items()]
