"""Everything that a force of designs needs on a table, in one PDF."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Final

from hfv.art.template import template
from hfv.catalogue.construction import require_legal
from hfv.catalogue.designs import Design, build_unit
from hfv.catalogue.reading import look_up
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput
from hfv.printing.counters import draw_counters, spare_markers, unit_counters
from hfv.printing.marks import rules_line
from hfv.printing.paper import Kit, Paper
from hfv.printing.print_options import MOST_UNITS, PAPER_SIZES, PARTS, Ink
from hfv.printing.record_sheet import Sheet, draw_record_sheets
from hfv.printing.reference import draw_reference
from hfv.printing.tools import draw_tools

GARAGE_LOOK: Final = 1  # blue, as the garage shows a design


def make_kit(
    designs: Sequence[Design],
    book: Rulebook,
    paper: str = "a4",
    parts: Iterable[str] = (),
    ink: Ink = "grey",
) -> Kit:
    """A unit for each design, which must be legal. With no `parts` named, all of them."""
    size = look_up("paper", paper, PAPER_SIZES)
    wanted = {look_up("part", part, PARTS) for part in parts} or set(PARTS)
    if not 1 <= len(designs) <= MOST_UNITS:
        raise BadInput(f"one PDF holds 1 to {MOST_UNITS} units, not {len(designs):,}")
    for design in designs:
        require_legal(design, book, "print")
    units = [build_unit(design, book) for design in designs]
    sharing, seen = Counter(unit.name for unit in units), Counter[str]()
    for unit in units:
        if sharing[unit.name] > 1:
            seen[unit.name] += 1
            unit.name += f" {seen[unit.name]}"

    pages = Paper(size, ", ".join(sharing), ink, rules_line(book))
    look = template().sides[GARAGE_LOOK]
    if "sheets" in wanted:
        draw_record_sheets(pages, map(Sheet, units, designs), look, book)
    if "counters" in wanted:
        draw_counters(
            pages, [*unit_counters(pages, units, look, book), *spare_markers(pages, units)]
        )
    if "tools" in wanted:
        draw_tools(pages, book)
    if "reference" in wanted:
        draw_reference(pages, book, units)
    return pages.finished()
