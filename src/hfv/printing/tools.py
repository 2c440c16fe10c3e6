"""The turning key, the range ruler, and markers for what state a unit is in."""

from math import sqrt
from typing import Final

from hfv.board.board import counter_for
from hfv.catalogue.rulebook import Rulebook
from hfv.model.box import SPACE
from hfv.printing.forms import EDGE, section
from hfv.printing.marks import mark
from hfv.printing.paper import GREY, MM, TINT, WIDTH, Paper, Point, towards
from hfv.rules.moving.driving import SHARPEST_TURN, turn_hazard
from hfv.rules.shooting.firing import HARDEST_RANGE

KEY_RADIUS: Final = 94
SPOKE: Final = 61
STRIP: Final = 17  # the depth of the ruler
SPACES_IN_A_STRIP: Final = 2
TOKEN: Final = 18.9
TOKENS: Final = {
    "Fallen": 4,
    "Crouched": 3,
    "Slides 1 more": 2,
    "Slides 2 more": 2,
    "Out of control": 4,
    "Arm jammed": 3,
    "Soft ground": 2,
    "Wreck": 4,
    "Dropped weapon": 2,
    "Cargo": 2,
    "Has acted": 2,
}


def draw_tools(paper: Paper, book: Rulebook) -> None:
    paper.new_page("Turning key, ruler and markers")
    _turning_key(paper, book)
    _ruler(paper, book)
    _tokens(paper)


def _turning_key(paper: Paper, book: Rulebook) -> None:
    advice = "Slide it under the counter, up to the outline. Pivot the counter, then advance."
    section(paper, "Turning key", advice)
    x, y = centre = WIDTH / 2, paper.y + KEY_RADIUS
    paper.sector(centre, KEY_RADIUS, -SHARPEST_TURN, SHARPEST_TURN)
    paper.box(x - KEY_RADIUS, y, 2 * KEY_RADIUS, 10)
    for degrees in range(-SHARPEST_TURN, SHARPEST_TURN + 1, 5):
        rim = towards(centre, degrees, KEY_RADIUS)
        paper.line(towards(centre, degrees, KEY_RADIUS - (2 if degrees % 10 else 4)), rim, 0.3)
        if degrees % 10 == 0:
            _spoke(paper, centre, degrees)
    for kind in ("hfv", "car"):
        counter = counter_for(book.profiles[kind], 0, 0, 0, book.numbers)
        _outline(paper, centre, counter.half_width / MM, counter.half_length / MM)
    paper.cross(centre)
    legend = "Safe speed in mph: bold for wheels off the road; plain on pavement, or for any HFV."
    paper.text(x, y + 7.8, legend, 8, align="centre")
    paper.y = y + 10


def _outline(paper: Paper, centre: Point, wide: float, long: float) -> None:
    """Of the front half of a counter. A large one has no corners, which would cross the labels."""
    x, y = centre
    across, up = min(wide, sqrt(SPOKE**2 - long**2)), min(long, sqrt(SPOKE**2 - wide**2))
    paper.line((x - across, y - long), (x + across, y - long), 0.4)
    for side in (x - wide, x + wide):
        paper.line((side, y), (side, y - up), 0.4)


def _spoke(paper: Paper, centre: Point, degrees: int) -> None:
    paper.line(centre, towards(centre, degrees, SPOKE), 0.2 if degrees else 0.5, GREY)
    if degrees:
        labels = [
            (f"{abs(degrees)}°", 85, 8, False),
            (str(turn_hazard(degrees, on_pavement=False).limit), 75.5, 11, True),
            (str(turn_hazard(degrees, on_pavement=True).limit), 66.5, 9, False),
        ]
    else:
        labels = [("0°", 85, 8, False)]
        paper.arrowhead(towards(centre, 0, 78), 0, 7)
        paper.line(centre, towards(centre, 0, 73), 0.5)
    for text, distance, size, bold in labels:
        x, y = towards(centre, degrees, distance)
        # The last spoke is the key's own edge, so its labels stand above it.
        lift = 2.2 * (abs(degrees) == SHARPEST_TURN)
        paper.text(x, y + 1.2 - lift, text, size, bold, "centre")


def _ruler(paper: Paper, book: Rulebook) -> None:
    space = SPACE / MM
    section(paper, "Range ruler", "Glue each strip over the tab of the one before. Round up.")
    for first in range(0, HARDEST_RANGE, SPACES_IN_A_STRIP):
        y = paper.y
        for place in range(SPACES_IN_A_STRIP):
            x, spaces = EDGE + place * space, first + place + 1
            paper.box(x, y, space, STRIP, 0.3, TINT if place else None)
            for centimetre in range(10, round(space), 10):
                paper.line((x + centimetre, y), (x + centimetre, y + 2))
            paper.text(x + space - 2, y + 12, str(spaces), 22, bold=True, align="right")
            further = " here and beyond" * (spaces == HARDEST_RANGE)
            paper.text(x + 2, y + 8.5, f"Hits on a total of {spaces}+{further}", 8.5)
            if spaces <= book.numbers.legs_only_range:
                legs = "Cars and bikes hit only an upright HFV's legs"
                paper.text(x + 2, y + 13, legs + mark(book, "numbers.legs-only-range"), 7.5)
        if first + SPACES_IN_A_STRIP < HARDEST_RANGE:
            tab = EDGE + SPACES_IN_A_STRIP * space
            paper.box(tab, y, 15, STRIP)
            paper.fit(tab, y, 15, STRIP, "glue", 8, align="centre")
        paper.y += STRIP + 2
    paper.y -= 2


def _tokens(paper: Paper) -> None:
    section(paper, "Markers", "Put one beside the model.")
    labels = [label for label, count in TOKENS.items() for _ in range(count)]
    for number, label in enumerate(labels):
        row, column = divmod(number, int(WIDTH // TOKEN))
        x, y = EDGE + column * TOKEN, paper.y + row * TOKEN
        paper.box(x, y, TOKEN, TOKEN)
        paper.fit(x + 1, y + 1, TOKEN - 2, TOKEN - 2, label, 8.5, bold=True, align="centre")
