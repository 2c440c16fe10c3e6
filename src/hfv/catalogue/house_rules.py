"""Laying a rule set over a rulebook. Each part comes after those that it may name."""

from typing import Any

from msgspec.structs import replace

from hfv.catalogue.house_criticals import with_checked_effects, with_criticals, with_named_outcomes
from hfv.catalogue.house_equipment import with_chassis, with_checked_equipment, with_equipment
from hfv.catalogue.house_locations import with_locations
from hfv.catalogue.house_mounts import with_brackets, with_layouts, with_mounts
from hfv.catalogue.house_numbers import with_numbers
from hfv.catalogue.house_tables import with_new_tables, with_tables
from hfv.catalogue.house_warnings import warn_of_slips
from hfv.catalogue.rule_set_format import read_rule_set
from hfv.catalogue.rulebook import Rulebook, completed, with_options
from hfv.catalogue.runaways import check_effects_end, check_hits_are_few
from hfv.errors import within

STEPS = (
    with_locations,
    with_numbers,
    with_mounts,
    with_layouts,
    with_chassis,
    with_equipment,
    with_criticals,
    with_new_tables,
    with_checked_effects,
    with_tables,
    with_named_outcomes,
    with_brackets,
    with_checked_equipment,
)


def overlaid(before: Rulebook, data: dict[str, Any], source: str) -> Rulebook:
    rules = read_rule_set(data, source)
    book = replace(
        with_options(before, rules.options, within(source, "options")),
        name=rules.name or before.name,
        description=rules.description or before.description,
        author=rules.author or before.author,
    )
    for step in STEPS:
        book = step(book, rules, source)
    check_effects_end(book, source)
    check_hits_are_few(book, source)
    warn_of_slips(before, book, rules, source)
    return completed(book)
