"""Entries of the rule index that nobody wrote: they are made from the rulebook's data alone."""

import re
from collections.abc import Callable

from hfv.catalogue.dice_listings import DiceListings
from hfv.catalogue.die_text import capital, listed, title_of, words
from hfv.catalogue.effect_text import Describer, name_of
from hfv.catalogue.equipment_listings import equipment_listing
from hfv.catalogue.rule_entry import Rule
from hfv.catalogue.rule_marks import yours
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.model.effects import Critical
from hfv.model.profile import Mount
from hfv.model.tables import Table


def entry_for_critical(critical: Critical, id: str, book: Rulebook) -> Rule:
    text = capital(Describer(book).critical(critical.id, in_full=True)) + "."
    notes = (yours([critical.name]),) if critical.source == "house" else ()
    return Rule(
        id=id,
        title=name_of(critical),
        source="house",
        text=text,
        rulings=notes,
        changes=notes,
        criticals=(critical.id,),
        generated=True,
    )


def _entry_for_table(table: Table, shown: DiceListings) -> Rule:
    notes, saves = (yours([table.name]),), table.purpose == "save"
    then = "If it holds, what it guards against does not happen" if saves else "Suffer the result"
    return Rule(
        id=table.rule,
        title=f"{table.name} table",
        source="house",
        text=f"Roll {table.dice_name()}. {then}.",
        table=shown.faces(table.id, "Result") if saves else shown.results([table.id]),
        rulings=notes,
        changes=notes,
    )


def _entry_for_layout(id: str, book: Rulebook) -> Rule:
    profile, notes = book.profile_with(id), (yours([f"{title_of(id)} hard points"]),)
    mounts = [
        f"{words(mount)} ({words(size)}{_how_it_bears(profile.mounts[mount])})"
        for mount, size in book.hard_points[id].items()
    ]
    text = f"Each mount takes one weapon, up to the class shown: {listed(mounts)}."
    table, entries = equipment_listing("chassis", [id], book)
    return Rule(
        id="house-mounts-" + re.sub(r"[^\w-]", "-", id),
        title=f"{title_of(id)} mounts".replace("`", "'"),
        source="house",
        text=text if mounts else "It has no mounts.",
        table=table,
        entries=tuple(entry.id for entry in entries),
        rulings=notes,
        changes=notes,
    )


def _how_it_bears(mount: Mount) -> str:
    """Of one that a rule set adds. The others are described with their kinds of unit."""
    if not mount.location:
        return ""
    said = f"; on the {words(mount.location)}, with an arc of {mount.degrees}° to the front"
    said += f", or to the rear up to {mount.rear}" * bool(mount.rear)
    said += f", at {mount.bonus:+} to hit" * bool(mount.bonus)
    return said + f"; it may be linked to the {words(mount.twin)}" * bool(mount.twin)


def own_tables_and_mounts(book: Rulebook, listings: Callable[[], DiceListings]) -> list[Rule]:
    tables = [each for each in book.tables.values() if each.rule == f"house-table-{each.id}"]
    stock = stock_rulebook().hard_points
    layouts = [id for id, layout in book.hard_points.items() if layout != stock.get(id)]
    return [
        *(_entry_for_table(table, listings()) for table in tables),
        *(_entry_for_layout(id, book) for id in layouts),
    ]
