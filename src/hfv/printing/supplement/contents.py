"""What a supplement holds, in order."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from hfv.art.template import template
from hfv.catalogue.construction import require_legal
from hfv.catalogue.designs import Design, build_unit, stock_design
from hfv.catalogue.die_text import listed
from hfv.catalogue.house_changes import Change, Section, changes_in, rule_set_name
from hfv.catalogue.rulebook import Rulebook, stock_rulebook
from hfv.errors import BadInput
from hfv.model.unit import Unit
from hfv.printing.lab_result import LabResult
from hfv.printing.marks import MARK
from hfv.printing.paper import WIDTH, Block, Kit, Paper, stacked
from hfv.printing.print_options import MOST_EXAMPLES, MOST_LAB_RESULTS, Ink, PaperSize
from hfv.printing.supplement import equipment, rule_changes
from hfv.printing.supplement.examples import design_item, touched_designs
from hfv.printing.supplement.hit_tables import critical_item, hit_items
from hfv.printing.supplement.lab_pages import lab_items
from hfv.printing.supplement.layout import Item, Pages, across, headed, in_columns, masthead
from hfv.printing.supplement.typesetting import (
    BODY,
    LEAD_IN,
    PANEL,
    Style,
    gap,
    lines,
)

Card = Callable[[Paper, Change, Rulebook, float], list[Block]]

COVER_DESIGN: Final = "picket"
# What one of each section is called, and more than one.
COUNTED: Final[dict[Section, tuple[str, str]]] = {
    "options": ("option", "options"),
    "numbers": ("number", "numbers"),
    "locations": ("hit location", "hit locations"),
    "tables": ("dice table", "dice tables"),
    "criticals": ("critical", "criticals"),
    "chassis": ("chassis", "chassis"),
    "hard-points": ("layout of hard points", "layouts of hard points"),
    "mounts": ("mount", "mounts"),
    "weapons": ("weapon", "weapons"),
    "rounds": ("round", "rounds"),
    "systems": ("system", "systems"),
    "armour": ("price of armour", "prices of armour"),
}


def make_supplement(
    book: Rulebook,
    examples: Sequence[Design] = (),
    results: Sequence[LabResult] = (),
    size: PaperSize = "a4",
    ink: Ink = "colour",
) -> Kit:
    """The examples must be legal. With none, it shows stock designs that the changes touch."""
    if len(examples) > MOST_EXAMPLES:
        raise BadInput(f"a supplement holds {MOST_EXAMPLES} example designs, not {len(examples):,}")
    if len(results) > MOST_LAB_RESULTS:
        raise BadInput(f"a supplement holds {MOST_LAB_RESULTS} lab results, not {len(results):,}")
    for design in examples:
        require_legal(design, book, "example")
    changes, designs = changes_in(book), examples or touched_designs(book)
    title = rule_set_name(book) or ("House rules" if changes else "The stock rules")
    paper, looks = Pages(size, title, ink), template().sides
    paper.pdf.set_author(book.author)
    paper.new_page(title)
    byline = "An unofficial supplement for Dark Future" + f", by {book.author}" * bool(book.author)
    masthead(paper, title, byline, _cover(designs, book), looks[0])
    paper.at_the_foot(_credits(paper, book, bool(designs)))
    across(paper, [partial(_introduction, paper, book, changes)])
    in_columns(paper, _rules(paper, changes, book))

    cards: list[Item] = [
        partial(design_item, paper, design, looks[(number + 1) % len(looks)], book)
        for number, design in enumerate(designs)
    ]
    across(
        paper, headed(paper, "Example designs" if examples else "Stock designs, as changed", cards)
    )
    found = [item for result in results for item in lab_items(paper, result)]
    across(paper, headed(paper, "From the lab", found))
    kit = paper.finished()
    for result in results:
        if result.rule_set != rule_set_name(book):
            tried = result.rule_set or "the stock rules"
            kit.warnings.append(f"The lab result {result.title!r} is of {tried}, not of {title}.")
    return kit


def _cover(designs: Sequence[Design], book: Rulebook) -> Unit:
    for design in designs:
        if book.profile_of(design.chassis).legs:
            return build_unit(design, book)
    return build_unit(stock_design(COVER_DESIGN, stock_rulebook()), stock_rulebook())


def _in_brief(changes: Sequence[Change]) -> str:
    if not changes:
        return "This rule set changes nothing: play by the stock rules, just as they are."
    clauses = []
    for verb, new in (("adds", True), ("changes", False)):
        counts = Counter(change.section for change in changes if change.new == new)
        said = [
            f"{counts[id]:,} {names[counts[id] > 1]}" for id, names in COUNTED.items() if counts[id]
        ]
        clauses += [f"It {verb} {listed(said)}."] * bool(said)
    return " ".join([*clauses, "Whatever is not in these pages is played by the stock rules."])


def _introduction(
    paper: Paper, book: Rulebook, changes: Sequence[Change], width: float
) -> list[Block]:
    blocks = []
    if book.description:
        size = 13 if len(book.description) < 500 else 10.5
        blocks += [*lines(paper, width, (book.description, Style("serif", size))), gap(2)]
    return blocks + lines(paper, width, ("In brief.", LEAD_IN), (_in_brief(changes), BODY))


def _rules(paper: Paper, changes: Sequence[Change], book: Rulebook) -> list[Item]:
    def of(section: str) -> list[Change]:
        return [each for each in changes if each.section == section]

    def cards(section: str, item: Card) -> list[Item]:
        return [partial(item, paper, change, book) for change in of(section)]

    reworded = rule_changes.reworded_items(paper, book, {each.id for each in of("criticals")})
    sections = {
        "Options": rule_changes.option_items(paper, of("options"), book),
        "Numbers": rule_changes.number_items(paper, of("numbers")),
        "How the rules now read": [*reworded, *rule_changes.ready_reckoners(paper, book)],
        "Dice tables": hit_items(paper, changes, book),
        "Criticals": cards("criticals", critical_item),
        "Chassis and hard points": [
            *equipment.chassis_items(paper, changes, book, template().sides[2])
        ],
        "Weapons": cards("weapons", equipment.weapon_item),
        "Special rounds": cards("rounds", equipment.round_item),
        "Systems": cards("systems", equipment.system_item),
        "Armour": cards("armour", equipment.armour_item),
    }
    return [item for title, items in sections.items() for item in headed(paper, title, items)]


def _credits(paper: Paper, book: Rulebook, has_marks: bool) -> Block:
    small, italic = Style("serif", 8.5), Style("italic", 8.5)
    designer = book.author or "its designer"
    height, draw_text = stacked(
        lines(
            paper,
            WIDTH - 6,
            ("Credits.", Style("bold", 7)),
            ("The HFV rules come from the article", small),
            ("Humanoid Fighting Vehicles", italic),
            ("on Future Highways (futurehighways.roll2dice.com). The books,", small),
            ("Dark Future", italic),
            ("and", small),
            ("White Line Fever,", italic),
            (
                "are by Games Workshop, who own those names. This supplement is unofficial, and "
                "endorsed by neither. All that it adds or changes"
                f"{f' (marked {MARK} among the designs)' * has_marks} is the work of {designer}, "
                "and is not the article's or the books'. The stock rules are those of hfv, the "
                "program that made these pages; what is said to be hfv's is its own stand-in for "
                "rules that it lacks.",
                small,
            ),
        )
    )

    def draw(x: float, y: float) -> None:
        paper.box(x, y + 2, WIDTH, height + 4, 0, PANEL)
        draw_text(x + 3, y + 4)

    return height + 3, draw
