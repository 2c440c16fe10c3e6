"""Checking, keeping, importing, exporting and printing designs over HTTP."""

import json
import tomllib
from base64 import b64encode
from pathlib import Path

import pytest
import tomli_w
from browser_tools import app_client
from cli.test_commands import hfv  # noqa: F401
from msgspec.structs import replace
from printing.reading import opened, text_of

from hfv.catalogue.rulebook import stock_rulebook
from hfv.storage import designs

SAMPLE = Path(__file__).parents[1] / "samples" / "design-1.toml"


def design(chassis="standard-hfv", name="Tester", **mounts):
    weapons = [{"mount": mount, "weapon": weapon} for mount, weapon in mounts.items()]
    return {"name": name, "chassis": chassis, "weapons": weapons}


def call(client, method, path, status=200, **request):
    response = client.request(method, f"/api/v1{path}", **request)
    assert response.status_code == status, response.text
    return response.json() if "json" in response.headers.get("content-type", "") else response


def check(client, draft):
    return call(client, "POST", "/garage/check", json={"design": draft})


def keep(client, draft, status=201):
    return call(client, "POST", "/designs", status, json={"design": draft})


def export(client, draft):
    return call(client, "POST", "/garage/export", json={"design": draft}).content


def kept_names(client):
    return [
        each["name"] for each in call(client, "GET", "/designs")["designs"] if not each["stock"]
    ]


def scenario_with(draft):
    units = ({"design": draft, "at": [20, 20]}, {"design": "cadet", "at": [90, 90]})
    sides = [{"name": name, "units": [unit]} for name, unit in zip("AB", units, strict=True)]
    return tomli_w.dumps({"name": "Trial", "sides": sides}).encode()


def set_up(client, draft, status):
    file = {"name": "trial.toml", "base64": b64encode(scenario_with(draft)).decode()}
    return call(client, "POST", "/scenarios", status, json={"file": file})


@pytest.mark.rule("design-payload")
def test_a_light_hfv_one_point_over_payload_is_refused_everywhere_in_the_same_words(
    client,
    hfv,  # noqa: F811
    monkeypatch,
):
    # No stock weapons add up to 1,401, so one is added to the catalogue.
    weapons = stock_rulebook().weapons
    monkeypatch.setitem(weapons, "lead", replace(weapons["cannon-75mm"], id="lead", weight=701))
    full = design("light-hfv", left_shoulder="cannon-75mm", right_shoulder="cannon-75mm")
    over = design("light-hfv", left_shoulder="cannon-75mm", right_shoulder="lead")
    words = "The load weighs 1,401, which is 1 over the Light HFV's payload of 1,400."
    Path("over.toml").write_bytes(file := export(client, over))
    Path("trial.toml").write_bytes(scenario_with(over))

    assert check(client, full)["verdict"]["valid"]
    assert [each["text"] for each in check(client, over)["verdict"]["problems"]] == [words]
    id = keep(client, full)["id"]
    refusals = [
        keep(client, over, 422)["error"],
        call(client, "PUT", f"/designs/{id}", 422, json={"version": 1, "design": over})["error"],
        call(client, "POST", "/designs/import", 422, content=file)["error"],
        call(client, "POST", "/garage/print", 422, json={"designs": [over]})["error"],
        set_up(client, over, 422)["error"],
        hfv("battle", "trial.toml", status=1).strip(),
        hfv("design", "check", "over.toml", status=1).strip(),
    ]
    ending = f"Tester breaks the construction rules:\n  {words} [design-payload]"
    assert all(refusal.endswith(ending) for refusal in refusals), refusals
    assert kept_names(client) == ["Tester"]


def test_every_broken_rule_is_named_at_once_as_the_command_names_them(client, hfv):  # noqa: F811
    draft = design(
        "light-hfv", left_leg="cannon-75mm", both_hands="cannon-75mm", left_hand="chain-gun"
    )
    Path("bad.toml").write_bytes(export(client, draft))
    verdict = check(client, draft)["verdict"]
    assert [each["mount"] for each in verdict["problems"]] == ["left-leg", "both-hands", None]
    assert (verdict["cost"], verdict["weight"]) == (200_000 + 2 * 50_000 + 22_000, 1700)
    assert hfv("design", "check", "bad.toml", "--json", status=1).items() >= verdict.items()


def test_the_arcs_are_those_of_the_mounts(client):
    draft = design(left_arm="chain-gun", right_hand="combat-laser", left_body="chain-gun")
    draft["weapons"][2]["facing"] = "rear"
    covers = [each["cover"] for each in check(client, draft)["weapons"]]
    assert [(each["start"], each["end"]) for each in covers] == [(-90, 45), (-45, 90), (135, 225)]


def test_the_chance_of_falling_rises_with_speed_and_damage(client):
    # d6 + speed factor - optimum control falls on 4+. One increment takes the control from 4 to 3.
    falls = {row["mph"]: row["chances"][:2] for row in check(client, design("light-hfv"))["falls"]}
    assert falls == {
        "0": ["0", "0"],
        "1-20": ["0", "1/6"],
        "21-40": ["1/6", "1/3"],
        "41-45": ["1/3", "1/2"],
    }
    assert check(client, design("bike"))["falls"] == []


def test_a_mount_offers_only_what_fits_it(client):
    mounts = {
        each["name"]: each for each in call(client, "GET", "/garage/catalogue")["mounts"]["hfv"]
    }
    assert "cannon-75mm" in mounts["left-shoulder"]["takes"]
    assert "cannon-75mm" not in mounts["left-shoulder"]["reverses"] + mounts["left-leg"]["takes"]
    assert not any("oil-layer" in each["takes"] for each in mounts.values())


def test_a_kept_design_outlasts_a_restart_and_can_be_fielded(tmp_path):
    with app_client(tmp_path) as client:
        id = keep(client, design(name="Robert'); DROP TABLE designs", left_arm="Chain Gun"))["id"]
    with app_client(tmp_path) as client:
        entry = call(client, "GET", f"/designs/{id}")
        assert entry["design"]["weapons"] == [{"mount": "left-arm", "weapon": "chain-gun"}]
        assert entry["cost"] == 225_000 + 22_000
        scenario = set_up(client, entry["design"], 201)["id"]
        battle = call(client, "POST", "/battles", 201, json={"scenario": scenario})["id"]
        call(client, "DELETE", f"/designs/{id}", 204)
        call(client, "GET", f"/designs/{id}", 404)
        units = call(client, "GET", f"/battles/{battle}")["position"]["units"]
        assert units[0]["name"] == "Robert'); DROP TABLE designs"


def test_a_change_made_from_an_old_version_is_refused(client):
    path = f"/designs/{keep(client, design())['id']}"
    call(client, "PUT", path, json={"version": 1, "design": design(name="First")})
    call(client, "PUT", path, 409, json={"version": 1, "design": design(name="Second")})
    assert kept_names(client) == ["First"]


def test_a_stock_design_cannot_be_changed_or_deleted(client):
    call(client, "PUT", "/designs/picket", 404, json={"version": 1, "design": design()})
    call(client, "DELETE", "/designs/picket", 404)
    assert call(client, "GET", "/designs/picket")["name"] == "Picket"


def test_a_full_garage_says_so(client, monkeypatch):
    monkeypatch.setattr(designs, "MAX_DESIGNS", 1)
    keep(client, design())
    assert "delete some" in keep(client, design(), 409)["error"]


def test_a_design_outlives_its_weapon_and_can_still_be_exported(client):
    id = keep(client, design(left_arm="light-laser"))["id"]
    book = client.app.state.book
    weapons = {id: weapon for id, weapon in book.weapons.items() if id != "light-laser"}
    client.app.state.book = replace(book, weapons=weapons)
    entry = call(client, "GET", f"/designs/{id}")
    assert "unknown weapon 'light-laser'" in entry["problem"]
    assert b'weapon = "light-laser"' in export(client, entry["design"])


def test_a_design_stored_in_format_1_opens(client):
    stored = '{"format":1,"name":"Old","chassis":"bike","skill":4,"weapons":[{"mount":"passive",'
    stored += '"weapon":"light-oil-layer"}]}'
    with client.app.state.db.transaction() as sql:
        sql.execute("INSERT INTO designs VALUES ('a1', 3, '', ?)", (stored.encode(),))
    entry = call(client, "GET", "/designs/a1")
    assert (entry["name"], entry["cost"], entry["problem"]) == ("Old", 15_000 + 2_000, "")


def test_a_file_comes_in_and_goes_out_the_same(client):
    entry = call(client, "POST", "/designs/import", 201, content=SAMPLE.read_bytes())
    exported = export(client, entry["design"])
    assert b"[[weapons]]" in exported
    assert call(client, "POST", "/garage/read", content=exported)["design"] == entry["design"]
    original, again = tomllib.loads(SAMPLE.read_text("utf-8")), tomllib.loads(exported.decode())
    assert (again["name"], len(again["weapons"])) == (original["name"], len(original["weapons"]))


def test_a_file_from_notepad_is_read_like_a_clean_one(client):
    text = '\ufeffName = "Ζεύς"\r\n\r\nChassis = "Light HFV"\r\n[[Weapons]]\r\n'
    text += 'mount = "Left Arm"\r\nweapon = "Chain Gun"\r\n'
    entry = call(client, "POST", "/designs/import", 201, content=text.encode())
    assert (
        entry["design"] == keep(client, design("light-hfv", "Ζεύς", left_arm="chain-gun"))["design"]
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'name = "x"\nchasis = "bike"', "did you mean 'chassis'"),
        (b'name = "x', "not valid TOML"),
        ('name = "x"'.encode("utf-16"), "save it as UTF-8"),
        (b"format = 2", "upgrade hfv"),
        (b"", "missing the key 'name'"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_cause(client, content, cause):
    error = call(client, "POST", "/designs/import?name=mine.toml", 400, content=content)["error"]
    assert error.startswith("mine.toml: ")
    assert cause in error
    assert kept_names(client) == []


def test_a_force_of_kept_stock_and_unkept_designs_prints_with_its_warnings(client):
    force = [keep(client, design(name="Kept"))["id"], "picket", design(name="鉄 Draft")]
    response = call(client, "POST", "/garage/print", json={"designs": force, "parts": ["counters"]})
    assert all(name in text_of(*opened(response.content)) for name in ("Kept", "Picket", "Draft"))
    assert "U+9244" in json.loads(response.headers["HFV-Warnings"])[0]


def test_a_name_in_a_request_never_opens_a_file(client):
    error = call(client, "POST", "/garage/print", 400, json={"designs": [SAMPLE.name]})["error"]
    assert "unknown design" in error


def test_damage_is_not_worked_out_for_an_overcrowded_design(client):
    draft = design()
    draft["weapons"] = [{"mount": "left-arm", "weapon": "light-laser", "link": "all"}] * 50
    call(client, "POST", "/garage/firepower", 422, json={"design": draft, "target": "bike"})
