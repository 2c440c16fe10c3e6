"""Missions, ladders, the search, balancing and `hfv generate`. None depends on how a bot plays."""

import json
import tomllib
from pathlib import Path
from random import Random
from typing import get_args

import msgspec
import pytest
from typer.testing import CliRunner

from hfv.battle.flaws import flaws_of
from hfv.battle.plan_text import as_toml
from hfv.battle.scenario import load_scenario, parse_scenario
from hfv.catalogue.designs import stock_design
from hfv.catalogue.rulebook import stock_rulebook
from hfv.cli.app import app
from hfv.errors import BadInput, IllegalDesign
from hfv.generator import trials
from hfv.generator.balancing import balance, changes_between
from hfv.generator.estimates import estimates
from hfv.generator.fair_fights import generate
from hfv.generator.ladder import rungs_up_to
from hfv.generator.maps import fight_to_the_death, scenario_of
from hfv.generator.missions import MISSIONS, Mission
from hfv.model.goals import GoalKind

BOOK = stock_rulebook()
PICKET = stock_design("picket", BOOK)
EVERY_KEY = Path(__file__).parents[1] / "samples" / "scenario-2-goals.toml"


def strength(side):
    """Any measure would do that each handicap lowers."""
    return sum(
        (BOOK.chassis[unit.design.chassis].damage - unit.points_lost)
        * (2 + len(unit.design.weapons))
        * (9 + unit.design.skill)
        / (unit.arrives or 1)
        for unit in side.units
    )


def by_strength(scenario):
    ours, theirs = (strength(side) ** 3 for side in scenario.plan.sides[:2])
    return ours / (ours + theirs)


@pytest.fixture
def known_odds(monkeypatch):
    """In place of a battle, a toss whose odds are known. Gives the purposes of the seeds used."""

    def use(first_wins=by_strength, drawn=lambda scenario: 0):
        purposes = []

        def toss(self, scenario, purpose, chances):
            purposes.append(purpose)
            dice = Random(f"{self.seed} {purpose}")
            self.work += 100
            chances.battles += 1
            if dice.random() < first_wins(scenario):
                chances.wins[scenario.sides[0]] += 1
            elif dice.random() < drawn(scenario):
                chances.draws += 1
            else:
                chances.wins[scenario.sides[1]] += 1

        monkeypatch.setattr(trials.Trials, "_fight", toss)
        return purposes

    return use


@pytest.fixture
def few_battles(monkeypatch):
    monkeypatch.setattr(trials, "TUNING_WORK", 300)
    monkeypatch.setattr(trials, "MOST_MEASURED", 4)


@pytest.mark.parametrize("goal", get_args(GoalKind))
def test_every_goal_has_a_mission_that_can_be_played_at_any_strength(goal):
    plan = MISSIONS[goal](Mission([PICKET], Random(goal), BOOK))
    assert plan.sides[0].goal == goal
    assert all(side.briefing and side.deploy_in for side in plan.sides)
    rungs = [scenario_of(rung, BOOK) for rung in rungs_up_to(plan, BOOK)[::5]]
    assert not flaws_of(rungs[2]) and not flaws_of(rungs[-1])
    assert len({rung.plan.sides[0] for rung in rungs}) == 1
    strengths = [strength(rung.plan.sides[1]) for rung in rungs]
    assert strengths == sorted(strengths)


@pytest.mark.parametrize("percent", [15, 50, 85])
def test_the_search_comes_near_the_true_chance_and_measures_on_other_seeds(known_odds, percent):
    for seed in range(3):
        purposes, shares = known_odds(), []
        made = generate(seed, BOOK, [PICKET], percent, progress=shares.append)
        assert by_strength(made.scenario) == pytest.approx(percent / 100, abs=0.15)
        assert len(set(purposes)) == len(purposes) > made.chances.battles
        assert shares == sorted(shares) and shares[-1] == pytest.approx(1)


@pytest.mark.parametrize("fault", ["cannot be lost", "is drawn"])
def test_a_goal_that_cannot_be_balanced_gives_way_to_another(known_odds, fault):
    def is_bad(scenario):
        return scenario.plan.sides[0].goal == "eliminate"

    if fault == "is drawn":
        known_odds(drawn=is_bad)
    else:
        known_odds(lambda scenario: 1 if is_bad(scenario) else by_strength(scenario))
    for seed in range(4):
        made = generate(seed, BOOK, [PICKET], goals=["eliminate", "survive"])
        assert made.scenario.plan.sides[0].goal == "survive"


def test_a_rung_borrows_from_its_neighbours_but_never_hides_behind_them():
    below, between, above = estimates([(60, 80), (0, 0), (20, 80)], 0.5)
    assert between.chance == pytest.approx(0.5, abs=1e-4)  # by symmetry
    assert between.variance > below.variance == pytest.approx(above.variance)
    never_won = estimates([(20, 60), (0, 54)], 0.15)[1]
    assert never_won.chance < 1 / 54


def test_the_search_ends_with_its_work_and_admits_a_miss(known_odds):
    purposes = known_odds(lambda scenario: 0.75)
    made = generate(1, BOOK, [PICKET], 50)
    assert made.is_far
    assert 100 * len(purposes) <= 1.01 * (trials.TUNING_WORK + trials.MEASURING_WORK)


def test_a_side_with_no_hands_is_not_sent_for_cargo(known_odds):
    known_odds()
    car = [stock_design("patrol", BOOK)]
    assert generate(1, BOOK, car, goals=["carry-off", "hold"]).scenario.plan.zones
    with pytest.raises(BadInput, match="cannot meet"):
        generate(1, BOOK, car, goals=["carry-off"])


@pytest.mark.parametrize(
    ("enemies", "change"), [(["wasp"], "is added"), (["picket"] * 3, "is taken away")]
)
def test_balancing_changes_only_the_enemy_and_says_how(known_odds, enemies, change):
    known_odds()
    before = fight_to_the_death(["lancer", "lancer"], enemies, 1)
    after = balance(before, 60).scenario
    assert by_strength(after) == pytest.approx(0.6, abs=0.15)
    assert after.plan.sides[0] == before.plan.sides[0]
    assert after.plan.terrain == before.plan.terrain
    assert any(change in line for line in changes_between(before, after))


@pytest.mark.parametrize("always", [0, 1])
def test_balancing_keeps_allies_targets_the_skill_cap_and_a_legal_budget(known_odds, always):
    data = tomllib.loads(EVERY_KEY.read_text(encoding="utf-8")) | {"skill-cap": 4}
    data["sides"][0]["aims"] = [{"aim": "take-out", "target": "Scout"}]
    data["sides"][2]["budget"] = 60_000
    before = parse_scenario(data, BOOK, "test")
    units = sum(len(side.units) for side in before.plan.sides)
    # Only the far end of the ladder comes near.
    known_odds(
        lambda s: (
            0.5
            if (len(s.plan.sides[2].units) > 3 if always else s.plan.sides[2].units[0].points_lost)
            else always
        )
    )
    after = balance(before).scenario
    assert after.plan != before.plan and not flaws_of(after)
    assert after.plan.sides[:2] == before.plan.sides[:2]
    assert "Scout" in [unit.name for unit in after.plan.sides[2].units]
    assert (sum(len(side.units) for side in after.plan.sides) > units) == always
    assert any("budget is raised" in line for line in changes_between(before, after)) == always


def test_a_plan_is_written_whole_and_without_its_defaults():
    scenario = load_scenario(EVERY_KEY)
    text = as_toml(scenario.plan)
    assert parse_scenario(tomllib.loads(text), BOOK, "copy").plan == scenario.plan
    for needless in "heading = 0", "convoy = false", "escapes = 1", "skill = 3", "[]", ".0":
        assert needless not in text
    assert "at = [80, 16]" in text
    odd = msgspec.structs.replace(scenario.plan, description="[\n1,\n2,\n]")
    assert tomllib.loads(as_toml(odd))["description"] == odd.description


def run(*words):
    return CliRunner().invoke(app, ["generate", *map(str, words)], catch_exceptions=False)


def test_the_command_repeats_from_the_seed_that_it_reports(few_battles, tmp_path):
    path, rules = tmp_path / "fight.toml", tmp_path / "rules.toml"
    rules.write_text("chassis.light-hfv.armour = 5")
    flags = ["-o", path, "--design", "cadet", "--chance", "60%", "--house-rules", rules]
    flags += ["--option", "stand-roll=add"]
    told = json.loads(run(*flags, "--json").stdout)
    first = path.read_bytes()
    assert f"seed {told['seed']}" in run(*flags, "--seed", told["seed"]).stdout
    assert path.read_bytes() == first
    scenario = load_scenario(path)
    assert scenario.plan.sides[0].units[0].design.name == "Cadet"
    assert scenario.book.options.stand_roll == "add"
    assert told["chance"] == told["wins"][scenario.sides[0]] / 4
    assert sum(told["wins"].values()) + told["draws"] == told["battles"] == 4


def test_the_command_refuses_bad_input_and_replaces_no_file_of_the_users(tmp_path):
    mine, new = tmp_path / "mine.toml", tmp_path / "new.toml"
    design = 'name = "Mine"\nchassis = "bike"\nweapons = [{mount = "passive", weapon = "rifle"}]'
    mine.write_text(design)
    for words, cause in [
        (["-o", mine], "left as it is"),
        (["-o", tmp_path / "fight.txt"], r"must end in \.toml"),
        (["-o", tmp_path / "no" / "fight.toml"], "no folder"),
        (["-o", new, "--chance", 100], "--chance: .* 1 to 99"),
        (["-o", new, "--design", "pickett"], "did you mean 'picket'"),
        (["-o", new, *["--design", "wasp"] * 7], "up to 6"),
    ]:
        with pytest.raises(BadInput, match=cause):
            run(*words)
    with pytest.raises(IllegalDesign):
        run("-o", new, "--design", mine)
    assert run("-o", new, "--chance", "0.5").exit_code == 2
    assert mine.read_text() == design and not new.exists()
