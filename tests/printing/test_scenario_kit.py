"""hfv print: a scenario's kit, read back from the PDF as a player with a tape measure would."""

import re
from functools import cache

import pytest
from cli.test_commands import hfv  # noqa: F401
from printing.reading import MM, collisions, ink_in_the_margins, opened, outlines, text_of
from server_tools import API, start

from hfv.battle.scenario import load_scenario, parse_scenario, stock_scenarios
from hfv.catalogue.rulebook import stock_rulebook
from hfv.printing.scenario_kit import make_scenario_kit, make_secret_page
from hfv.web import prints


def yard(kinds=("mines", "dummy", "oil"), **changes):
    red = [
        {"name": "Limper", "design": "picket", "at": [20, 30], "heading": 45, "speed": 10}
        | {"points-lost": 12, "criticals": ["hip"]},
        {"name": "Late", "design": "rifleman", "at": [60, 0], "arrives": 3, "edge": "south"},
    ]
    data = {
        "name": "The Yard",
        "turn-limit": 8,
        "table": {"width": 120, "depth": 90},
        "areas": [{"ground": "bog", "points": [[0, 0], [30, 0], [0, 20.5]]}],
        "terrain": [
            {"kind": "wall", "at": [60, 10], "heading": 90, "length": 20, "width": 2},
            {"kind": "building", "name": "the shed", "at": [60, 50], "heading": 30}
            | {"length": 20, "width": 10, "damage": 15, "armour": 2},
            {"kind": "ditch", "at": [100, 70], "across-ft": 6},
        ],
        "markers": [
            {"kind": kinds[0], "at": [40, 70], "side": "Gang"},
            {"kind": kinds[1], "at": [50, 70], "side": "Blue Army"},
            {"kind": kinds[2], "at": [80, 70]},
            {"kind": "spikes", "at": [90, 20], "face-up": True},
        ],
        "cargo": [{"name": "the safe", "at": [70, 80], "hands": 2}],
        "zones": [{"name": "the pump", "at": [90, 45], "radius": 12}],
        "sides": [
            {"name": "Gang", "goal": "hold", "home": "west", "runs-at": 50, "units": red}
            | {"briefing": "Sit on the pump.", "deploy-in": [[30, 60], [5, 25]]}
            | {"aims": [{"aim": "spare", "target": "the shed"}]},
            {"name": "Blue Army", "goal": "escape", "exit": "north"}
            | {"units": [{"name": "Runner", "design": "renegade", "at": [110, 40], "speed": 20}]},
        ],
    }
    return parse_scenario(data | changes, stock_rulebook(), "yard")


@cache
def part(name, paper="a4", ink="colour"):
    return opened(make_scenario_kit(yard(), paper, [name], ink).pdf)


def test_the_map_gives_the_measurements_of_everything():
    text = text_of(*part("map"))
    for line in (
        "120 cm from west to east, and 90 cm deep",
        "A1 Bog (0, 0) (30, 0) (0, 20.5)",
        "(60, 10) 50 to 70 east, 9 to 11 south 4 ft high; HFVs step over",
        # 10 cm along 30° is (5, -8.66), and 5 cm to its right is (4.33, 2.5).
        "Corners (69.3, 43.8) (59.3, 61.2) (50.7, 56.2) (60.7, 38.8)",
        "15 points, armour 2",
        "6 ft across; stops HFVs too",
        "Z1 The pump, to hold for 1 point a turn A circle of radius 12 round (90, 45)",
        "5 to 30 east, 25 to 60 south",
        "Gang: home, to withdraw by The whole west edge",
        "Blue Army: way out The whole north edge",
        "(40, 70) 38 to 42 east, 66 to 74 south Laid by Gang",
        "M4 Spikes",
        "C1 The safe",
        "U1 Limper Gang (20, 30) 45°, towards (50, 0) 10 mph At the start",
        "U2 Late Gang (60, 86) North Turn 3, south edge",
    ):
        assert line in text


def test_the_map_is_to_scale():
    shapes = [each["rect"] for each in part("map")[0].get_drawings()]
    table = max(shapes, key=lambda rect: rect.get_area())
    cm = table.width / 120
    assert table.height / cm == pytest.approx(90, abs=0.05)
    wall = table.x0 + 50 * cm, table.y0 + 9 * cm, table.x0 + 70 * cm, table.y0 + 11 * cm
    assert any(tuple(rect) == pytest.approx(wall, abs=0.1) for rect in shapes)


def test_each_side_has_a_briefing_with_its_terms():
    gang, army = map(text_of, part("briefings"))
    for line in (
        "Sit on the pump.",
        "Goal Hold the pump for the most points",
        "Keep the shed unharmed",
        "Withdraws By the west edge",
        "Runs Once 50% of its $",
        "comes on in turn 3 by the south edge",
        "Blue Army: Leave by the north edge",
        "Holding ground House rule",
    ):
        assert line in gang
    assert "Goal Leave by the north edge" in army
    assert "Sit on the pump" not in army


def test_a_sheet_starts_with_its_damage_marked():
    sheet, _, _, structures = part("sheets")
    text = text_of(sheet)
    assert "Starts damaged: 12 points lost; hip (left leg)." in text
    # An increment is -10, -3 and -1; then the hip takes 5 mph and half the acceleration.
    assert "Handling 3 Optimum control 3 Adverse control 3 Maximum mph 25 Acceleration 4" in text
    assert text.count("Increment: applied") == 1
    slants = [
        round(shape["rect"].height * MM, 1)
        for shape in sheet.get_drawings()
        if [item[0] for item in shape["items"]] == ["l"] and shape["rect"].width
    ]
    assert (slants.count(6), slants.count(2.8)) == (2 * 12, 2)  # the points, and the hip
    assert "The shed 15 14 13" in text_of(structures)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_counters_are_true_to_size_and_name_their_side(paper):
    def cut_out(width, length):
        pages = part("counters", paper)
        rects = [(page, rect) for page in pages for rect in outlines(page, width, length)]
        return [" ".join(page.get_text(clip=rect).split()) for page, rect in rects]

    assert [("Limper Gang" in each, "FALLEN" in each) for each in cut_out(80, 80)] == [
        (True, False),
        (True, True),
    ]
    assert cut_out(40, 80) == ["Runner Blue Army · Renegade", "Spikes Lay face up at M4"]
    assert cut_out(20, 20) == ["Late", "The safe C1"]


def inks(*pages):
    shapes = [shape for page in pages for shape in page.get_drawings()]
    found = {shape.get(key) for shape in shapes for key in ("color", "fill")} - {None}
    return {bytes(round(255 * share) for share in ink).hex() for ink in found}


def test_it_has_the_screens_colours_or_else_only_greys():
    assert {"ea5a36", "6dbcf2"} <= inks(*part("counters"))
    for name in ("map", "briefings", "counters"):
        assert all(ink == 3 * ink[:2] for ink in inks(*part(name, ink="grey")))


def test_the_shared_kit_is_the_same_whatever_the_face_down_markers_are():
    def content(markers):
        kit = make_scenario_kit(yard(markers), parts=["map", "briefings", "counters"])
        return [(page.read_contents(), page.get_text()) for page in opened(kit.pdf)]

    assert content(("mines", "dummy", "oil")) == content(("dummy", "burning-oil", "mines"))


@pytest.mark.parametrize(
    ("keeper", "markers"),
    [("gang", [("Mines", "M1")]), ("Blue Army", [("Dummy", "M2")]), ("referee", [("Oil", "M3")])],
)
def test_a_secret_page_has_only_its_keepers_markers(keeper, markers):
    text = text_of(*opened(make_secret_page(yard(), keeper, "a4", "").pdf))
    assert re.findall(r"(\w+) Lay face down at (M\d)", text) == markers


@pytest.mark.parametrize("name", stock_scenarios())
def test_a_stock_map_labels_everything_and_stays_on_the_paper(name):
    scenario = load_scenario(name)
    pages = opened(make_scenario_kit(scenario, "letter", ["map"]).pdf)
    assert "no room" not in text_of(*pages)
    assert not any(ink_in_the_margins(page) or collisions(page) for page in pages)


def test_a_crowded_table_with_long_names_is_still_all_listed():
    crates = [{"kind": "crate", "name": "W" * 80, "at": [n % 10, 900 + n]} for n in range(60)]
    far = {"kind": "wall", "at": [-2000, 4000], "heading": 33, "length": 4000}
    unit = {"name": "W" * 80, "design": "cadet", "at": [20, 0], "heading": 10}
    sides = [
        {"name": f"{n}{'W' * 79}", "briefing": "Long " * 400, "home": "west"}
        | {"units": [unit | {"at": [20, 20 * n]}]}
        for n in range(2)
    ]
    empty = {"zones": [], "cargo": [], "markers": []}
    table = {"width": 24, "depth": 2000}
    scenario = yard(name="W" * 80, table=table, terrain=[*crates, far], sides=sides, **empty)
    pages = opened(make_scenario_kit(scenario, "letter", ["map", "briefings", "counters"]).pdf)
    assert {f"T{n}" for n in range(1, 62)} <= set(text_of(*pages).split())
    assert not any(ink_in_the_margins(page) or collisions(page) for page in pages)


def test_the_command_prints_under_the_rules_asked_for(hfv, tmp_path):  # noqa: F811
    (tmp_path / "house.toml").write_text('name = "Club night"\n[numbers]\nkick-damage = 9')
    flags = "--paper letter --gray --option stand-roll=add --house-rules house.toml --json"
    said = hfv("print", "roadblock", "-o", "kit.pdf", *flags.split())
    pages = opened((tmp_path / "kit.pdf").read_bytes())
    assert said.pop("rule_set") == "Club night"
    assert said == {"file": "kit.pdf", "pages": len(pages), "warnings": [], "secrets": ["Gang"]}
    assert all("Rule set: Club night." in text_of(page) for page in pages)
    assert round(pages[0].rect.width * MM, 1) == 215.9
    text = text_of(*pages)
    for words in ("Set-up,", "Briefing,", "Record sheet,", "Counters,", "(add)", "one +9 hit"):
        assert words in text


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("roadblok -o kit.pdf", "did you mean 'roadblock'"),
        ("roadblock -o kit.toml", "must end in .pdf"),
        ("roadblock -o kit.pdf --only maps", "did you mean 'map'"),
        ("roadblock -o kit.pdf --secrets Gag", "--secrets: unknown side"),
        ("roadblock -o kit.pdf --secrets Walker", "Walker has no face-down markers"),
        ("roadblock -o kit.pdf --secrets Gang --only map", "leave out --only"),
    ],
)
def test_the_command_refuses_bad_input_and_writes_nothing(hfv, tmp_path, words, message):  # noqa: F811
    assert message in hfv("print", *words.split(), status=2)
    assert not list(tmp_path.iterdir())


def test_only_its_own_player_gets_a_sides_secret_page_from_a_battle(client):
    owner = start(client, "roadblock", players={"Walker": "here", "Gang": "remote"})
    gang, spectator = owner.guest("Gang"), owner.guest(None)
    for chair, status in ((owner, 403), (spectator, 403), (gang, 200)):
        assert chair.get("/print")["your_secrets"] == ["Gang"] * (status == 200)
        response = chair.request("POST", "/print", json={"secrets": "Gang"})
        assert response.status_code == status
    assert "Mines Lay face down at M2" in text_of(*opened(response.content))
    shared = spectator.request("POST", "/print", json={"parts": ["map"]})
    assert "M2 Face-down marker" in text_of(*opened(shared.content))
    headers = {"Authorization": f"Bearer {gang.token}"}
    assert client.post(f"{API}/scenarios/roadblock/print", headers=headers).status_code == 403


def test_the_server_makes_one_kit_at_a_time(client):
    address, wanted = f"{API}/scenarios/duel/print", {"parts": ["tools"]}
    with prints._printing:
        assert client.post(address, json=wanted).status_code == 429
    assert client.post(address, json={"secrets": "Nobody"}).status_code == 400
    assert client.post(address, json=wanted).content.startswith(b"%PDF")
