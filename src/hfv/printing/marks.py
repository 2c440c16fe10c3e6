"""Showing on paper which rule set is in force, and which figures are its own."""

from typing import Final

from msgspec.structs import replace

from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import Design, spelt_out
from hfv.catalogue.house_changes import changed_keys, rule_set_name
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.errors import BadInput
from hfv.model.unit import Unit

MARK: Final = "*"
# The two parts of the key of a number on the performance chart.
CHART_KEYS: Final = {"light": "light-load", "over": "overload"}
CHART_FIGURES: Final = {
    "max-speed": "speed",
    "acceleration": "acceleration",
    "handling": "handling",
}


def rules_line(book: Rulebook) -> str:
    """For the foot of every page. Under the stock rules there is none."""
    name = rule_set_name(book)
    return f"Rule set: {name}. {MARK} marks what it changes from the stock rules." if name else ""


def mark(book: Rulebook, *keys: str) -> str:
    """If the rule set changes any of them. Keys are as `changed_keys` gives them."""
    return "" if changed_keys(book).isdisjoint(keys) else MARK


def entry_mark(book: Rulebook, section: str, id: str, *figures: str) -> str:
    """For these figures of a chassis or weapon. One that is new is marked only by its name."""
    if id not in getattr(stock_rulebook(), section):
        return MARK * (figures == ("name",))
    return mark(book, *(f"{section}.{id}.{figure}" for figure in figures))


def figure_mark(unit: Unit, load: str, figure: str, book: Rulebook) -> str:
    """For a figure that comes from its chassis, its systems and the performance chart."""
    stock = stock_rulebook().systems
    keys = [
        f"systems.{each.id}.effects"
        for each in unit.design.systems
        for system in (each, stock.get(each.id, each))
        if any(effect.change == figure for effect in system.effects)
    ]
    if load != "normal" and figure in CHART_FIGURES:
        keys.append(f"numbers.{CHART_KEYS[load]}-{CHART_FIGURES[figure]}")
    return entry_mark(book, "chassis", unit.design.chassis, figure) or mark(book, *keys)


def stock_rules_for(design: Design, book: Rulebook) -> Rulebook | None:
    """With this book's options, or None if they do not allow the design."""
    stock = replace(stock_rulebook(), options=book.options)
    try:
        return stock if check_design(spelt_out(design, stock, ""), stock).valid else None
    except BadInput:
        return None
