"""Using the garage in a browser, as a player would."""

import re

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def fit(page, mount, weapon):
    page.click(f"[data-mount={mount}]")
    page.click(f"[data-weapon={weapon}]")
    expect(page.locator(f"[data-mount={mount}]")).not_to_contain_text("empty")


def design_hfv(page, name, chassis="standard-hfv", weapons=None):
    """Click a design together and keep it. `weapons` maps mounts to weapons. Returns its id."""
    page.goto("/garage")
    page.fill("#name", name)
    page.select_option("#chassis", chassis)
    for mount, weapon in (weapons or {"left-shoulder": "chain-gun"}).items():
        fit(page, mount, weapon)
    page.click("#save")
    expect(page).to_have_url(re.compile(r"\?design="))
    return page.url.partition("?design=")[2]


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_bytes()


def print_it(page, paper="A4"):
    """The PDF of the design that is open."""
    page.click("#print")
    page.get_by_label(paper).check()
    pdf = downloaded(page, "Make the PDF")
    page.get_by_role("button", name="Close").click()
    return pdf


def retype(field, text):
    field.wait_for()  # a key goes to a hidden field without complaint, and is lost
    field.press("ControlOrMeta+a")
    field.press_sequentially(text)


def answer(page, label):
    """A question that the page asks."""
    page.locator("dialog[aria-label]").get_by_role("button", name=label).press("Enter")
