"""What can be asked of the printer. Apart from `kit`, which is slow to import."""

from typing import Final, Literal, get_args

PaperSize = Literal["a4", "letter"]
Ink = Literal["colour", "grey"]
Part = Literal["sheets", "counters", "tools", "reference"]
ScenarioPart = Literal["map", "briefings", "sheets", "counters", "tools", "reference"]

PAPER_SIZES: Final[tuple[PaperSize, ...]] = get_args(PaperSize)
PARTS: Final[tuple[Part, ...]] = get_args(Part)
SCENARIO_PARTS: Final[tuple[ScenarioPart, ...]] = get_args(ScenarioPart)
MOST_UNITS: Final = 50
MOST_EXAMPLES: Final = 12  # in a supplement
MOST_LAB_RESULTS: Final = 6
