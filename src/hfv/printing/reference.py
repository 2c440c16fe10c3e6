"""The quick reference: the rules most often needed, straight from the rule index."""

from collections.abc import Iterable
from typing import Final

import msgspec

from hfv.catalogue.construction import MOUNT_RULES
from hfv.catalogue.die_text import words
from hfv.catalogue.rule_index import rule_index
from hfv.catalogue.rulebook import Rulebook
from hfv.model.unit import Unit
from hfv.printing.paper import WIDTH, Block, Paper, stacked
from hfv.printing.rule_text import DAGGER, RuleText
from hfv.printing.sheet_rules import equipment_rules

# fmt: off
CONTENTS: Final = (
    "speed-factor", "activation", "turn", "safety-limits", "hfv-hazards", "hazard-roll",
    "hfv-control-test", "control-loss-test", "skid", "fall-check", "fall", "fall-skid",
    "stand-up", "stand-roll", "ram-head-on", "ram-shunt", "ram-fall-check", "bike-through",
    "pedestrian-through", "punch", "kick", "hit-roll", "target-locations", "aimed-shot",
    "damage-roll", "he", "hit-location", "target-matrix-hfv", "crit-controls", "crit-hand",
    "crit-arm-jam", "crit-arm-locked", "crit-leg-frozen", "crit-hip", "crit-foot",
    "crit-leg-destroyed", "crit-weapon", "crit-bodywork", "crit-engine", "engine-disabled",
    "crit-fuel", "crit-driver",
)
# fmt: on
PAGES: Final = 2
GUTTER: Final = 4
COLUMN: Final = (WIDTH - GUTTER) / 2
TITLE: Final = 8
LARGEST_TYPE: Final = 8.0
SMALLEST_TYPE: Final = 6.5


def draw_reference(paper: Paper, book: Rulebook, units: Iterable[Unit]) -> None:
    """In the largest type that fits two pages, or else on more."""
    index = rule_index(book).values()
    generated = [rule.id for rule in index if rule.generated]
    after = CONTENTS.index("crit-leg-destroyed") + 1
    # Changed equipment and mounts are on the sheets of those that have them.
    changed = [rule.id for rule in index if rule.changes and not rule.entries]
    changed = [id for id in changed if id not in MOUNT_RULES.values()]
    used = [id for unit in units for id in equipment_rules(unit)]
    used += ["performance-chart"] * (book.options.performance_chart == "on")
    ids = dict.fromkeys((*CONTENTS[:after], *generated, *CONTENTS[after:], *used, *changed))
    rules = [RuleText(id, book, id in changed and id not in CONTENTS) for id in ids]
    size = LARGEST_TYPE
    while len(columns := _in_columns(paper, rules, size)) > 2 * PAGES and size > SMALLEST_TYPE:
        size = max(SMALLEST_TYPE, size - 0.2)
    for number, column in enumerate(columns):
        if number % 2 == 0:
            paper.new_page("Quick reference")
            _title(paper, book)
        _, draw = stacked(column)
        draw(number % 2 * (COLUMN + GUTTER), TITLE)


def _title(paper: Paper, book: Rulebook) -> None:
    paper.text(0, 5, "Quick reference", 13, bold=True)
    options = msgspec.to_builtins(book.options)
    chosen = ", ".join(f"{words(name)} ({words(value)})" for name, value in options.items())
    paper.fit(44, 0, WIDTH - 44, 3.4, f"Options: {chosen}", 7, align="right")
    paper.text(WIDTH, 5.8, DAGGER, 7, align="right")


def _in_columns(paper: Paper, rules: list[RuleText], size: float) -> list[list[Block]]:
    columns: list[list[Block]] = [[]]
    room = paper.height - TITLE
    for rule in rules:
        pieces = rule.pieces(paper, COLUMN, size)
        whole = stacked(pieces)
        # Only house rules can make a rule too long for one column.
        for block in [whole] if whole[0] <= room else pieces:
            if sum(height for height, _ in [*columns[-1], block]) > room:
                columns.append([])
            columns[-1].append(block)
    return columns
