"""That the pages draw what the printer draws, and that the button gives a PDF."""

import json

import pytest
from garage.tools import downloaded
from playwright.sync_api import expect
from printing.reading import opened, text_of
from printing.rule_sets import HEADS
from printing.test_supplement import SAMPLE, uploaded

from hfv.art.drawing import draw, looks_of
from hfv.art.template import template

pytestmark = pytest.mark.browser

SIDES = ["Gang", "Red Army", "the blue-green lot", "Blue 2", "Reds"]
WEAPONS = [
    {
        "mount": mount,
        "facing": ("front", "rear")[n % 2],
        ("he", "laser", "guided", "x")[n % 4]: True,
    }
    for n, mount in enumerate([*template().mounts, "chin", "left-knee", "constructor"])
]
UNITS = [
    {"kind": kind, "chassis": chassis, "posture": posture, "weapons": WEAPONS} | state
    for kind, chassis, posture in [
        ("hfv", "light-hfv", "upright"),
        ("hfv", "heavy-hfv", "crouched"),
        ("hfv", "standard-hfv", "fallen"),
        *(
            ("car", each, "upright")
            for each in ("renegade", "interceptor", "truck", "civilian-car")
        ),
        *(("bike", "bike", each) for each in ("upright", "fallen")),
        *(("pedestrian", each, "upright") for each in ("pedestrian", "civilian")),
    ]
    for state in [
        {"cargo": [], "disabled_parts": [], "extra_armour": [1], "width": 6, "length": 12},
        {"cargo": ["gold"], "disabled_parts": ["left-leg", "right-arm"], "out_of_control": True},
        {"wrecked": True, "out_of_fight": True},
    ]
]
ON_THE_PAGE = """async ([units, sides]) => {
  const { unitArt } = await import("/static/art/units.js");
  const { looksOf, lookOf } = await import("/static/art/sides.js");
  const values = (shape) => Object.fromEntries([...shape.attributes].map((a) => [a.name, a.value]));
  const shapes = (unit) => [...unitArt(unit, 2).querySelectorAll("*")]
    .filter((each) => each.attributes.length).map((each) => [each.tagName, values(each)]);
  return JSON.stringify([JSON.parse(units).map(shapes), [...looksOf(sides).values()].map(lookOf)]);
}"""


def shapes(unit):
    drawn = draw("unit", template().sides[2], unit)
    return [[each.tag, each.attrib] for each in drawn.iter() if each.attrib]


def test_the_page_and_the_printer_fill_in_the_template_alike(page):
    page.goto("/checks")
    drawn, looks = json.loads(page.evaluate(ON_THE_PAGE, [json.dumps(UNITS), SIDES]))
    assert drawn == [shapes(unit) for unit in UNITS]
    colours = ["yellow", "red", "blue", "green", "purple"]
    assert [look["name"] for look in looks] == colours
    assert [look.name for look in looks_of(SIDES).values()] == colours


def test_the_button_gives_the_kit_and_a_secret_page_apart(page):
    page.goto("/")
    page.get_by_role("button", name="Print Roadblock").first.dblclick()
    for part in ("Record sheets", "Turning key", "Quick reference"):
        page.get_by_label(part).uncheck()
    kit = text_of(*opened(downloaded(page, "Make the PDF")))
    assert "M3 Face-down marker" in kit and "Burning oil" not in kit
    expect(page.locator(".printing [role=status]")).to_contain_text("Your PDF is ready")
    secret = text_of(*opened(downloaded(page, "Secret page for Gang")))
    assert "Burning oil Lay face down at M3" in secret


def test_the_supplement_has_the_designs_and_the_result_that_are_chosen(page, server):
    id = server.api.post("/rule-sets", json={"file": uploaded("a.toml", HEADS.encode())}).json()[
        "id"
    ]
    page.goto(f"/workshop?rule_set={id}")
    page.get_by_role("button", name="Make the supplement").click()
    dialog = page.locator("dialog.printing")
    for design in ("picket", "outrider"):
        dialog.get_by_label("Design", exact=True).select_option(design)
        dialog.get_by_role("button", name="Add").click()
    dialog.get_by_role("button", name="Remove Outrider").click()
    dialog.get_by_label("Design", exact=True).select_option("bulwark")
    dialog.get_by_label("Attach a file").set_input_files(SAMPLE)
    text = text_of(*opened(downloaded(page, "Make the PDF")))
    assert "Picket $287,000" in text and "Bulwark" in text and "Outrider" not in text
    assert "HFVs fall twice as often." in text
