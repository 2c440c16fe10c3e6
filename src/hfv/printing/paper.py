"""Pages to draw on, in millimetres from the top left corner inside the margins."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from io import BytesIO
from math import cos, radians, sin
from pathlib import Path
from typing import Final, Literal, cast
from xml.etree.ElementTree import Element, tostring

from fpdf import FPDF, ViewerPreferences
from fpdf.fonts import TTFFont
from msgspec import Struct

from hfv.model.box import CM
from hfv.printing.print_options import Ink

Point = tuple[float, float]
Colour = int | str  # a grey from 0 to 255, or as "#rrggbb"
Align = Literal["left", "centre", "right"]
Face = Literal["sans", "bold", "slanted", "serif", "italic"]
# Its height, and how to draw it given its top left corner.
Block = tuple[float, Callable[[float, float], None]]

PAPERS: Final = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN: Final = 10
WIDTH: Final = 190  # on either paper
FOOTER: Final = 11
SCALE_LINE: Final = 100
MM: Final = CM // 10  # the board's units in a millimetre
POINT: Final = 25.4 / 72
LEADING: Final = 1.2
TIGHT: Final = 0.8
STAND_IN: Final = "\N{WHITE SQUARE}"
FONTS: Final[dict[Face, str]] = {
    "sans": "DejaVuSans",
    "bold": "DejaVuSans-Bold",
    "slanted": "DejaVuSans-BoldOblique",
    "serif": "STIXGeneral",
    "italic": "STIXGeneralItalic",
}

BLACK: Final = 0
GREY: Final = 150
TINT: Final = 225
WHITE: Final = 255


class Kit(Struct, frozen=True):
    pdf: bytes
    pages: int
    warnings: list[str]


def towards(centre: Point, degrees: float, distance: float) -> Point:
    """Degrees run clockwise from the top of the page."""
    x, y = centre
    return x + distance * sin(radians(degrees)), y - distance * cos(radians(degrees))


def line_height(size: float) -> float:
    return size * POINT * LEADING


def stacked(blocks: Sequence[Block]) -> Block:
    def draw(x: float, y: float) -> None:
        for height, draw_block in blocks:
            draw_block(x, y)
            y += height

    return sum(height for height, _ in blocks), draw


def _rgb(colour: Colour) -> tuple[int, int, int]:
    if isinstance(colour, int):
        return colour, colour, colour
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def _in_grey(colour: str) -> str:
    red, green, blue = _rgb(colour)
    return "#" + 3 * f"{round(0.3 * red + 0.59 * green + 0.11 * blue):02x}"


def paler(colour: str, strength: float) -> str:
    """Mixed with white."""
    return "#" + bytes(round(WHITE - (WHITE - each) * strength) for each in _rgb(colour)).hex()


class Paper:
    def __init__(self, size: str, title: str, ink: Ink = "grey", rules: str = "") -> None:
        """`rules` is a line for the foot of every page, to say what it was printed under."""
        self.ink, self.rules = ink, rules
        width, height = PAPERS[size]
        self.left = (width - WIDTH) / 2
        self.height = height - 2 * MARGIN - FOOTER
        self.y = 0.0  # how far down the page is used
        self.heading = ""
        self.tight = False  # rows are closer together, to keep a long record sheet to one page
        self.pdf = FPDF(unit="mm", format=(width, height))
        self.pdf.set_auto_page_break(False)
        self.pdf.alias_nb_pages(None)  # type: ignore[arg-type]  # or a name could hold the alias
        self.pdf.set_title(title)
        self.pdf.set_lang("en-GB")
        self.pdf.viewer_preferences = ViewerPreferences(print_scaling="None")

        self._fonts: dict[Face, TTFFont] = {}
        self._letters: set[str] = set()

    def _font(self, face: Face) -> TTFFont:
        if face not in self._fonts:
            # Matplotlib ships these, with Greek and Cyrillic. Importing it would take a second.
            matplotlib = find_spec("matplotlib")
            assert matplotlib and matplotlib.origin
            folder = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf"
            self.pdf.add_font(face, "", folder / f"{FONTS[face]}.ttf")
            self._fonts[face] = cast(TTFFont, self.pdf.fonts[face])
        return self._fonts[face]

    def new_page(self, heading: str) -> None:
        self.pdf.add_page()
        self.y, self.heading = 0, heading
        self.footer()

    def make_room(self, height: float) -> None:
        if self.y + height > self.height:
            self.new_page(self.heading)

    def spaced(self, height: float) -> float:
        return height * TIGHT if self.tight else height

    def footer(self) -> None:
        if self.rules:
            self.fit(0, self.height + 0.7, WIDTH, 3, self.rules, 7, bold=True)
        y = self.height + (6.4 if self.rules else 5)
        self.line((0.2, y), (0.2 + SCALE_LINE, y), 0.35)
        for mark in range(0, SCALE_LINE + 1, 10):
            self.line((0.2 + mark, y), (0.2 + mark, y - (1 if mark % 50 else 2)))
        advice = f"This line must measure {SCALE_LINE} mm. If not, print at 100% (actual size)."
        self.text(0, y + 3.2, advice, 7)
        self.text(WIDTH, y - 0.5, f"{self.heading}, page {self.pdf.page}", 7, align="right")
        self.text(WIDTH, y + 3.2, "An unofficial fan work for Dark Future", 7, align="right")

    def finished(self) -> Kit:
        return Kit(bytes(self.pdf.output()), self.pdf.page, self._warnings())

    def _warnings(self) -> list[str]:
        found = []
        if missing := [letter for letter in sorted(self._letters) if not self._has(letter)]:
            listed = ", ".join(f"{letter!r} (U+{ord(letter):04X})" for letter in missing[:10])
            more = f" and {len(missing) - 10} more" if len(missing) > 10 else ""
            found.append(f"The font lacks {listed}{more}; {STAND_IN} is printed in their place.")
        if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in self._letters):
            found.append("Right-to-left writing is printed left to right, letter by letter.")
        return found

    def _has(self, letter: str) -> bool:
        return all(ord(letter) in font.cmap for font in (self._font("sans"), self._font("bold")))

    def _printable(self, text: str) -> str:
        if text.isascii() and text.isprintable():
            return text
        self._letters.update(text)
        return "".join(letter if self._has(letter) else STAND_IN for letter in text)

    def face_for(self, text: str, face: Face) -> Face:
        """The other faces have fewer letters than the two plain ones."""
        if text.isascii() or all(ord(letter) in self._font(face).cmap for letter in text):
            return face
        return "bold" if face in ("bold", "slanted") else "sans"

    def width_in(self, face: Face, text: str, size: float) -> float:
        text = self._printable(text)
        widths = self._font(self.face_for(text, face)).cw
        return sum(widths[ord(letter)] for letter in text) * size * POINT / 1000

    def write(self, x: float, y: float, text: str, face: Face, size: float, ink: Colour) -> None:
        text = self._printable(text)
        self._font(face := self.face_for(text, face))
        self.pdf.set_font(face, "", size)
        self.pdf.set_text_color(*self._mixed(ink))
        self.pdf.text(self.left + x, MARGIN + y, text)

    def measure(self, text: str, size: float, bold: bool = False) -> float:
        return self.width_in("bold" if bold else "sans", text, size)

    def wrap(self, text: str, width: float, size: float, bold: bool = False) -> list[str]:
        """Lines no wider than `width`. A word too long for a line is broken."""
        lines = [""]
        for word in re.findall(r"(?:\S|\N{NO-BREAK SPACE})+", text):
            joined = f"{lines[-1]} {word}".lstrip()
            if self.measure(joined, size, bold) <= width:
                lines[-1] = joined
                continue
            lines += [""] * bool(lines[-1])
            for letter in word:
                if lines[-1] and self.measure(lines[-1] + letter, size, bold) > width:
                    lines.append("")
                lines[-1] += letter
        return lines

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        bold: bool = False,
        align: Align = "left",
    ) -> None:
        """One line, standing on `y`."""
        if align != "left":
            x -= self.measure(text, size, bold) / (2 if align == "centre" else 1)
        self.write(x, y, text, "bold" if bold else "sans", size, BLACK)

    def fit(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        text: str,
        size: float,
        bold: bool = False,
        align: Align = "left",
    ) -> None:
        """All of the text in a box, as large as it can be up to `size`."""
        while True:
            lines = self.wrap(text, width, size, bold)
            whole_words = " ".join(lines).split() == text.split()
            if len(lines) * line_height(size) <= height and (whole_words or size < 7):
                break
            size *= 0.94
        step = line_height(size)
        x += {"left": 0, "centre": width / 2, "right": width}[align]
        y += (height - len(lines) * step) / 2 + 0.79 * step
        for number, line in enumerate(lines):
            self.text(x, y + number * step, line, size, bold, align)

    def _mixed(self, colour: Colour) -> tuple[int, int, int]:
        return _rgb(_in_grey(colour) if isinstance(colour, str) and self.ink == "grey" else colour)

    def _pen(self, weight: float, ink: Colour, dashed: bool, fill: Colour | None = None) -> str:
        self.pdf.set_line_width(weight or 0.2)
        self.pdf.set_draw_color(*self._mixed(ink))
        self.pdf.set_dash_pattern(*((1.5, 1) if dashed else (0, 0)))
        if fill is None:
            return "D"
        self.pdf.set_fill_color(*self._mixed(fill))
        return "DF" if weight else "F"

    def line(
        self,
        start: Point,
        end: Point,
        weight: float = 0.2,
        ink: Colour = BLACK,
        dashed: bool = False,
    ) -> None:
        self._pen(weight, ink, dashed)
        self.pdf.line(self.left + start[0], MARGIN + start[1], self.left + end[0], MARGIN + end[1])

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        weight: float = 0.2,
        fill: Colour | None = None,
    ) -> None:
        style = self._pen(weight, BLACK, False, fill)
        self.pdf.rect(self.left + x, MARGIN + y, width, height, style)

    def shape(
        self,
        points: Sequence[Point],
        weight: float = 0.2,
        fill: Colour | None = None,
        ink: Colour = BLACK,
        dashed: bool = False,
    ) -> None:
        style = self._pen(weight, ink, dashed, fill)
        self.pdf.polygon([(self.left + x, MARGIN + y) for x, y in points], style=style)

    def disc(self, centre: Point, radius: float, fill: Colour) -> None:
        x, y = self.left + centre[0] - radius, MARGIN + centre[1] - radius
        self.pdf.ellipse(x, y, 2 * radius, 2 * radius, self._pen(0, BLACK, False, fill))

    def picture(self, drawing: Element, centre: Point, scale: float, degrees: float = 0) -> None:
        """An SVG element with its origin at `centre`, and `scale` millimetres to its unit."""
        svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox="-6 -6 12 12")
        svg.append(turned := Element("g", transform=f"rotate({degrees})"))
        turned.append(drawing)
        text = tostring(svg, "unicode")
        if self.ink == "grey":
            text = re.sub("#[0-9a-f]{6}", lambda colour: _in_grey(colour[0]), text)
        self._pen(0, BLACK, False)  # or it would take on any dashes
        x, y = self.left + centre[0] - 6 * scale, MARGIN + centre[1] - 6 * scale
        self.pdf.image(BytesIO(text.encode()), x, y, 12 * scale, 12 * scale)

    @contextmanager
    def only_inside(self, x: float, y: float, width: float, height: float) -> Iterator[None]:
        with self.pdf.local_context(), self.pdf.rect_clip(self.left + x, MARGIN + y, width, height):
            yield

    def sector(
        self, centre: Point, radius: float, start: float, end: float, fill: int | None = None
    ) -> None:
        steps = max(12, round(radius * (end - start) / 90))
        rim = [towards(centre, start + (end - start) * n / steps, radius) for n in range(steps + 1)]
        self.shape(rim if end - start >= 360 else [centre, *rim], fill=fill)

    def cross(self, centre: Point, reach: float = 2.5) -> None:
        for degrees in (0, 90):
            self.line(towards(centre, degrees, reach), towards(centre, degrees, -reach), 0.3)

    def arrowhead(self, tip: Point, degrees: float, length: float) -> None:
        barbs = [towards(tip, degrees + spread, length) for spread in (145, 215)]
        self.shape([tip, *barbs], 0, BLACK)


class Rehearsal(Paper):
    """Draws nothing and never ends a page, so that `y` tells how long something would be."""

    def __init__(self, paper: Paper) -> None:
        vars(self).update(vars(paper))

    def _nothing(self, *given: object, **named: object) -> None:
        pass

    make_room = write = fit = line = box = shape = sector = picture = _nothing
