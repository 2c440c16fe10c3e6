"""Reading a PDF back, in millimetres."""

import pymupdf

from hfv.catalogue.designs import load_design
from hfv.catalogue.rulebook import stock_rulebook
from hfv.printing.kit import make_kit

MM = 25.4 / 72


def printed(*designs, paper="a4", parts=(), book=None):
    book = book or stock_rulebook()
    loaded = [load_design(each, book) if isinstance(each, str) else each for each in designs]
    return opened(make_kit(loaded, book, paper, parts).pdf)


def opened(pdf):
    return pymupdf.open(stream=pdf, filetype="pdf")


def text_of(*pages):
    return " ".join(" ".join(page.get_text() for page in pages).split())


def outlines(page, width, height):
    """The drawn rectangles (or level lines) of this size, to a twentieth of a millimetre."""
    return [
        shape["rect"]
        for shape in page.get_drawings()
        if "s" in shape["type"]
        and (shape["items"][0][0] == "re" or not height)
        and abs(shape["rect"].width * MM - width) < 0.05
        and abs(shape["rect"].height * MM - height) < 0.05
    ]


def ink_in_the_margins(page, margin=9.75):
    """The margins are 10 mm, and a dot of this picture is a quarter of one."""
    from PIL import ImageOps

    picture = page.get_pixmap(dpi=102, colorspace="gray").pil_image()
    left, top, right, bottom = ImageOps.invert(picture).getbbox()
    clear = min(left, top, picture.width - right, picture.height - bottom) * 25.4 / 102
    off_the_paper = [
        word[4]
        for word in page.get_text("words", clip=pymupdf.INFINITE_RECT())
        if not page.rect.contains(word[:4])
    ]
    return clear < margin - 0.05 or bool(off_the_paper)


def collisions(page, slack=2):
    """Pairs of words that are printed over each other, by more than `slack` points of height."""
    words = sorted(page.get_text("words"), key=lambda word: word[1])
    found = []
    for at, (left, _, right, bottom, word, *_) in enumerate(words):
        for other_left, other_top, other_right, _, other, *_ in words[at + 1 :]:
            if other_top > bottom - slack:
                break
            if min(right, other_right) - max(left, other_left) > 0.5:
                found.append((word, other))
    return found
