"""Everything that a table needs, in one PDF."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from hfv.catalogue.construction import require_legal
from hfv.catalogue.designs import Design, build_unit
from hfv.catalogue.reading import look_up
from hfv.catalogue.rulebook import Rulebook
from hfv.errors import BadInput
from hfv.printing.counters import draw_counters
from hfv.printing.paper import Paper
from hfv.printing.print_options import MOST_UNITS, PAPER_SIZES, PARTS
from hfv.printing.record_sheet import draw_record_sheets
from hfv.printing.reference import draw_reference
from hfv.printing.tools import draw_tools


class Kit(Struct, frozen=True):
    pdf: bytes
    pages: int
    warnings: list[str]


def make_kit(
    designs: Sequence[Design], book: Rulebook, paper: str = "a4", parts: Iterable[str] = ()
) -> Kit:
    """A unit for each design, which must be legal. With no `parts` named, all of them."""
    size = look_up("paper", paper, PAPER_SIZES)
    wanted = {look_up("part", part, PARTS) for part in parts} or set(PARTS)
    if not 1 <= len(designs) <= MOST_UNITS:
        raise BadInput(f"one PDF holds 1 to {MOST_UNITS} units, not {len(designs):,}")
    verdicts = [require_legal(design, book, "print") for design in designs]
    units = [build_unit(design, book) for design in designs]
    sharing, seen = Counter(unit.name for unit in units), Counter[str]()
    for unit in units:
        if sharing[unit.name] > 1:
            seen[unit.name] += 1
            unit.name += f" {seen[unit.name]}"

    pages = Paper(size, ", ".join(sharing))
    if "sheets" in wanted:
        draw_record_sheets(pages, zip(units, verdicts, strict=True), book)
    if "counters" in wanted:
        draw_counters(pages, units, book)
    if "tools" in wanted:
        draw_tools(pages)
    if "reference" in wanted:
        draw_reference(pages, book)
    return Kit(bytes(pages.pdf.output()), pages.pdf.page, pages.warnings())
