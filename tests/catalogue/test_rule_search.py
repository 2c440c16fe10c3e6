import pytest

from hfv.catalogue.rule_search import search_rules
from hfv.catalogue.rulebook import stock_rulebook, with_house_rules

STOCK = stock_rulebook()


def found(text, book=STOCK):
    return [rule.id for rule in search_rules(text, book).rules]


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("aiming", "aimed-shot"),
        ("falling", "fall-check"),
        ("skidded", "skid"),
        ("HIPS  damage", "crit-hip"),
        ("crou", "crouch"),
        ("fall-checks?", "fall-check"),
        ("15mm autocannons", "weapons"),
    ],
)
def test_any_form_of_a_word_finds_its_rule_among_the_first(typed, rule):
    assert rule in found(typed)[:3]


def test_every_word_must_be_there():
    assert found("falling zeppelin") == found("?") == []


def test_house_rules_are_searched_too():
    house = {"weapons": {"zap": {"based-on": "rifle", "name": "Zeppelin gun"}}}
    assert found("zeppelins", with_house_rules(STOCK, house, "ours")) == ["pedestrian-weapons"]


def test_the_server_searches_within_a_limit(client):
    reply = client.get("/api/v1/rules", params={"search": "aiming"}).json()
    assert (reply["rules"][0]["id"], "aimed" in reply["words"]) == ("aimed-shot", True)
    refusal = client.get("/api/v1/rules", params={"search": "a" * 201})
    assert (refusal.status_code, "limit is 200" in refusal.text) == (400, True)


@pytest.mark.browser
def test_the_page_remembers_its_search_through_links_back_and_reloads(page):
    from playwright.sync_api import expect

    page.goto("/rules")
    search, kick = page.get_by_label("Search the rules"), page.locator("#kick")
    search.click()
    page.keyboard.type("aiming")

    def is_searching():
        expect(search).to_have_value("aiming")
        expect(kick).to_be_hidden()
        expect(page.locator("#aimed-shot")).to_be_in_viewport()

    is_searching()
    page.locator("#aimed-shot").get_by_role("link", name="hit roll").click()
    expect(page.locator("#hit-roll:target")).to_be_in_viewport()
    expect(kick).to_be_visible()
    page.go_back()
    is_searching()
    page.go_forward()
    expect(search).to_have_value("")
    expect(kick).to_be_visible()
    page.go_back()
    page.reload()
    is_searching()
    page.get_by_role("link", name="Garage").click()
    page.wait_for_url("**/garage")
    page.go_back()
    is_searching()

    page.goto("/rules")
    tags = (page.locator(f"article header .tag.{kind}").first for kind in ("site", "book"))
    site, book = (tag.bounding_box()["height"] for tag in tags)
    assert site == book
