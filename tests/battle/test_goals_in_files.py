"""The goals and other terms, as people write them and as saves keep them."""

import json
import re
from pathlib import Path

import pytest

from hfv import BadInput, Battle, Order, load_scenario
from hfv.battle.flaws import warnings_of
from hfv.catalogue.rule_index import rule_index
from hfv.errors import gathering_warnings

SAMPLES = Path(__file__).parents[1] / "samples"
SCENARIO = (SAMPLES / "scenario-2-goals.toml").read_text(encoding="utf-8")
AIMS = '[{ aim = "take-out", target = "Tanker" }]'


@pytest.fixture
def retyped(tmp_path):
    def load(old="", new=""):
        assert old in SCENARIO
        (tmp_path / "mine.toml").write_text(SCENARIO.replace(old, new, 1), encoding="utf-8")
        return load_scenario(tmp_path / "mine.toml")

    return load


def test_the_sample_scenario_has_all_its_terms(retyped):
    with gathering_warnings() as warnings:
        scenario = retyped()
    assert warnings + warnings_of(scenario) == []
    score = Battle(scenario, 1).view().score
    assert [(each.goal, each.needed, each.allies, each.runs_at) for each in score] == [
        ("escort", 1, ("Walker",), 0),
        ("guard", 12, ("Hauliers",), 0),
        ("stop", 2, (), 60),
        ("hold", 8, (), 0),
        ("destroy", 20, (), 0),
        ("survive", 12, (), 0),
    ]
    assert [len(each.aims) for each in score] == [2, 2, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('["the depot"]', '"The Depot"'),
        ('{ aim = "no-fall" }', '"No Fall"'),
        ("aims = [", "second_aims = ["),
        ('team = "Company"', 'team = "company"'),
        ("convoy = true", 'convoy = "yes"'),
    ],
)
def test_terms_as_people_type_them_are_the_same_terms(retyped, old, new):
    assert retyped(old, new).victory == retyped().victory


def test_one_word_serves_for_a_list_of_aims(retyped):
    assert retyped(AIMS, '"no-losses"').victory == retyped(AIMS, '[{ aim = "no-losses" }]').victory


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"escort"', '"escourt"', "did you mean 'escort'?"),
        ('["the depot"]', '"depot"', "did you mean 'the depot'?"),
        ('structures = ["the depot"]', "", 'as in structures = ["the depot"]'),
        (", damage = 20, armour = 1", "", "'the depot' cannot be broken"),
        ('goal = "guard"', "", "structures need the goal 'destroy' or 'guard'"),
        (AIMS, '["no-falls"]', "did you mean 'no-fall'?"),
        (AIMS, '["spare"]', 'write { aim = "spare", target = '),
        (AIMS, '[{ aim = "no-fall", turn = 3 }]', "takes no turn"),
        (AIMS, "3", 'write aims = ["no-fall"'),
        ('target = "Tanker"', 'target = "Tankr"', "did you mean 'Tanker'?"),
        ('target = "Tanker"', 'target = "Chief"', "Chief is in its own team"),
        ("[[4, 30], [30, 70]]", "[4, 30, 30, 70]", "give two opposite corners"),
        ("runs-at = 60", "runs-at = 0.6", "as in runs-at = 50"),
        ("arrives = 3", "arrives = 13", "turn 13 is after the last, which is 12"),
        ("arrives = 3, ", "", "an edge needs the turn"),
        (', edge = "south"', "", "or the edge that it arrives by"),
        ('home = "west"', 'home = "east"', "cannot withdraw by the edge that it escapes by"),
        ("escapes = 1", "escapes = 3", "its convoy has only 2"),
        ('goal = "escort"', 'goal = "escape"', "a side with a convoy needs the goal 'escort'"),
        ('goal = "stop"', 'goal = "stop"\nteam = "Company"', "there is nobody to stop"),
        ('goal = "hold"', "", "points need a side with the goal 'hold'"),
        ("zones = ", "# ", "there is no area to hold"),
    ],
)
def test_a_mistake_is_refused_with_how_to_mend_it(retyped, old, new, message):
    with pytest.raises(BadInput, match=rf"mine\.toml: .*{re.escape(message)}"):
        retyped(old, new)


def test_a_misspelt_team_gets_a_warning(retyped):
    with gathering_warnings() as warnings:
        retyped('"Company"', '"Compny"')
    assert [each.partition("team: ")[2] for each in warnings] == [
        "no other side is in the team 'Compny'; did you mean 'Company'?"
    ]


@pytest.mark.parametrize(("points", "flaws"), [(24, 0), (25, 1)])
def test_more_points_than_there_are_turns_for_is_a_flaw(retyped, points, flaws):
    assert len(warnings_of(retyped("to-win = 8", f"to-win = {points}"))) == flaws


@pytest.mark.parametrize(("design", "flaws"), [("light-hfv", 0), ("truck", 1)])
def test_having_nothing_to_destroy_a_structure_with_is_a_flaw(retyped, design, flaws):
    assert len(warnings_of(retyped("rocketeer", design))) == flaws


def test_the_sample_save_goes_on_deploying():
    battle = Battle.load(SAMPLES / "save-2-deploying.json")
    assert (battle.turn, battle.acting.name, battle.view().units[0].x) == (0, "Chief", 20)
    battle.apply(Order("deploy", x=140, y=30, degrees=270))
    battle.apply(Order("pass"))
    assert (battle.turn, battle.view().units[3].y) == (1, 30)
    for _ in range(3):
        battle.undo()
    assert (battle.acting.name, battle.acting.x) == ("Tanker", 12)


def test_the_sample_save_keeps_its_score_its_reserve_and_a_concession():
    battle = Battle.load(SAMPLES / "save-2-goals.json")
    score = {each.side: each for each in battle.view().score}
    assert (battle.turn, score["Squatters"].done, score["Wreckers"].beaten) == (2, 2, True)
    assert battle.view().units[4].gone == "reserve"
    twin = battle.copy()
    twin.undo()
    assert not any(each.beaten for each in twin.view().score)
    while battle.turn == 2:
        battle.apply(Order("pass"))
    assert (battle.view().units[4].speed, battle.view().score[3].done) == (30, 4)


@pytest.mark.parametrize(
    ("sample", "changes"),
    [
        ("goals", {"scores": [1]}),
        ("goals", {"scores": [0, 0, 0, -2, 0, 0]}),
        ("goals", {"beaten": ["Nobody"]}),
        ("goals", {"beaten": "Raiders"}),
        ("goals", {"have_fallen": [9]}),
        ("goals", {"result": [{"winner": "Nobody", "reason": "hold"}]}),
        ("goals", {"units": {"0": {"gone": "reserve"}}}),
        ("goals", {"units": {"4": {"speed": 20}}}),
        ("goals", {"turn": 0}),
        ("deploying", {"turn": 1}),
        ("deploying", {"phase": 1}),
        ("deploying", {"agenda": {"1": [{"do": "deploy", "unit": 2}]}}),
        ("deploying", {"agenda": {"1": [{"do": "deploy", "unit": 99}]}}),
    ],
)
def test_a_save_whose_terms_are_damaged_is_refused(sample, changes):
    save = json.loads((SAMPLES / f"save-2-{sample}.json").read_bytes())
    save["entries"].append({"order": None, "dice": [], "events": [], "changes": {}})
    assert not Battle.from_bytes(json.dumps(save).encode()).over
    save["entries"][-1]["changes"] = changes
    with pytest.raises(BadInput, match="the save is damaged"):
        Battle.from_bytes(json.dumps(save).encode())


@pytest.mark.parametrize("sample", ["save-1.json", "save-2.json"])
def test_a_save_from_before_the_goals_has_a_score_and_its_rules_can_be_read(sample):
    battle = Battle.load(SAMPLES / sample)
    assert [each.side for each in battle.view().score] == battle.scenario.sides
    assert rule_index(battle.scenario.book)["hp-truck"].table == ()
