import re
from base64 import b64encode
from urllib.parse import urlsplit

import pytest
from lab_tools import QUICK, fought, variants

from hfv import Battle
from hfv.catalogue.designs import Design
from hfv.storage import designs

API = "/api/v1/playtests"


@pytest.mark.parametrize(
    ("asked", "status", "message"),
    [
        ({"scenario": "mine.toml"}, 404, "unknown scenario"),
        ({"bots": {"Gang": "lab_tools:Chatty"}}, 400, "unknown bot"),
        ({"vary": ["Gang.design=mine.toml"]}, 400, "only on the command line"),
        ({"vary": ["Gang.skill=1..6"], "battles": 10_000}, 400, "limit is 50,000"),
        ({"steering": True, "battles": 30_000}, 400, "that makes 60,000 battles"),
    ],
)
def test_a_request_names_no_file_and_no_code_and_has_a_limit(client, asked, status, message):
    reply = client.post(API, json={"scenario": QUICK} | asked)
    assert reply.status_code == status
    assert message in reply.json()["error"]
    assert client.get(API).json() == {"playtests": []}


def test_a_design_in_the_garage_and_an_uploaded_house_rule_can_be_varied(client):
    designs.add(
        client.app.state.db, Design(name="Tom, Dick", chassis="bike"), client.app.state.book
    )
    rules = {"name": "ours.toml", "base64": b64encode(b"numbers.kick-damage = 9").decode()}
    choices = client.post(f"{API}/choices", json={"scenario": QUICK, "house_rules": rules}).json()
    assert choices["designs"]["garage/tom-dick"] == "Tom, Dick"
    assert choices["numbers"]["kick-damage"] == "9"

    asked = {"scenario": QUICK, "vary": ["Gang.design=garage/tom-dick"], "battles": 1}
    run = client.post(API, json=asked).json()["id"]
    client.post(f"{API}/{run}/cancel")
    assert client.get(f"{API}/{run}/results").json()["costs"]["Gang"] == 15_000  # one bare bike


@pytest.mark.browser
def test_steering_is_ticked_remembered_and_answered(page):
    page.set_default_timeout(90_000)
    page.goto("/lab")
    page.select_option("#scenario", QUICK)
    page.fill("#battles", "2")
    page.get_by_label("Test whether steering pays").check()
    page.reload()
    assert page.is_checked("#steering")
    page.wait_for_selector("#start:not([aria-disabled=true])")
    page.click("#start")
    assert "marks" in page.inner_text(".answer")
    assert "Walker" in page.inner_text("#table-steering")
    assert page.text_content("#command").endswith(" --steering")


@pytest.mark.browser
def test_a_comparison_is_set_up_on_a_phone_and_one_of_its_battles_watched(new_page, server):
    page = new_page(viewport={"width": 390, "height": 800})
    page.set_default_timeout(90_000)
    page.goto("/lab")
    page.select_option("#scenario", QUICK)
    page.fill("#battles", "5")
    page.fill("#seed", "1")
    page.click("#compare")
    page.get_by_label("Vary", exact=True).select_option("count")
    page.get_by_label("Which").select_option("Gang")
    page.get_by_label("Values").fill("1, 3")
    page.click("#start")
    page.get_by_label("In detail").select_option("1")
    page.wait_for_selector("#table-outcomes img")

    summary, rows = fought(variants(QUICK, "Gang.count=1,3"), 5)
    won = page.locator("#table-outcomes tbody td").first.inner_text()
    assert int(won) == summary.variants[1].wins["Walker"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    with page.expect_download() as download:
        page.get_by_text("Download CSV").click()
    assert len(download.value.path().read_text().splitlines()) == 1 + 10

    page.get_by_label("Watch battle 2").click()
    page.get_by_text("The set-up", exact=True).wait_for()
    save = server.api.get(f"{urlsplit(page.url).path}/save")
    assert Battle.from_bytes(save.content).activations == rows[1][1].activations


@pytest.mark.browser
def test_a_long_run_outlives_a_refresh_lets_battles_go_on_and_keeps_its_part(page, server):
    page.set_default_timeout(90_000)
    page.goto("/lab")
    page.fill("#battles", "50000")
    page.click("#start")
    page.wait_for_selector("#table-outcomes")
    page.reload()
    page.wait_for_selector("#cancel:visible")

    battle = server.api.post("/battles", json={"scenario": QUICK}).json()["id"]
    assert server.api.get(f"/battles/{battle}").json()["position"]["turn"] == 1
    assert server.api.post("/playtests", json={"scenario": QUICK}).status_code == 409

    page.click("#cancel")
    warning = page.locator("#notices .warning").inner_text()
    done = int(
        re.fullmatch(r"Stopped after ([\d,]+) of 50,000 battles.", warning)[1].replace(",", "")
    )
    run = re.search(r"run=(\w+)", page.url)[1]
    assert server.api.get(f"/playtests/{run}/results").json()["battles"] == done > 0
    assert "Stopped after" in server.api.get(f"/playtests/{run}/report").text
