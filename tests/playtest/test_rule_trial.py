"""Two rule sets across the stock scenarios."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from typer.testing import CliRunner

from hfv import stock_scenarios
from hfv.catalogue.rulebook import stock_rulebook, with_house_rules
from hfv.cli.app import app
from hfv.playtest import rule_trial_words as words
from hfv.playtest.batches import Row
from hfv.playtest.lab_results import trial_result
from hfv.playtest.rule_trial import RuleTrial, summarise_trial
from hfv.playtest.workers import Workers
from hfv.printing.lab_result import lab_result_file, load_lab_result, parse_lab_result

STOCK = stock_rulebook()


def trial_of(battles, **changes):
    return RuleTrial(with_house_rules(STOCK, {"name": "Mine"} | changes, "test"), STOCK, battles, 1)


@pytest.fixture(scope="module")
def variants():
    return trial_of(1).variants


def made_up(variants, gained=0, lost=0, falls=0):
    """Of 100 battles each, Red gains and loses so many Duels, and so many have an extra fall."""
    trial = RuleTrial.__new__(RuleTrial)
    super(RuleTrial, trial).__init__(variants, 100, 1)
    trial.books, trial.left_out, trial.done = (STOCK, variants[1].book), {}, 100
    for at in range(0, len(variants), 2):
        first, second = variants[at].sides[:2]
        changed = variants[at].plan.name == "Duel"
        for number in range(100):
            was = first if number < 50 else second
            swings = changed and (number < lost or number >= 100 - gained)
            now = {first: second, second: first}[was] if swings else was
            before = Row(number, 0, was, turns=10, falls=1)
            trial.scores[at].add(before, before)
            after = Row(number, 0, now, turns=10, falls=1 + (number < falls))
            trial.scores[at + 1].add(after, before)
    return summarise_trial(trial)


def test_a_clear_change_is_told_in_one_sentence(variants):
    summary = made_up(variants, gained=22, lost=2, falls=30)
    assert words.answer(summary) == (
        f"Across all {len(stock_scenarios())} stock scenarios, with Mine in place of the stock "
        "rules, HFVs fall 30% more often; the wins change in Duel (20 more in 100 for Red)."
    )
    result = parse_lab_result(lab_result_file(trial_result(summary)), "test")
    (duel,) = (bar for bar in result.charts[0].bars if bar.label == "Duel: Red")
    assert (duel.against, duel.value) == (0.5, 0.7)


def test_one_interval_in_twenty_that_misses_nought_is_called_noise(variants):
    summary = made_up(variants, gained=12, lost=3)
    (duel,) = (each for each in summary.wins if each.scenario == "Duel")
    assert duel.change.low > 0
    assert not duel.clear
    assert "no difference from the stock rules that can be told from luck" in words.answer(summary)


def test_a_price_changes_no_battle_and_breaks_no_budget():
    trial = trial_of(1, chassis={"heavy-hfv": {"cost": 900_000}})
    with ThreadPoolExecutor(1) as thread:
        trial.run(Workers(thread, 1), lambda rows: None)
    summary = summarise_trial(trial)
    assert (summary.identical, summary.left_out, summary.failed) == (True, {}, 0)
    assert "Mine changes nothing" in words.answer(summary)


def test_a_scenario_that_a_rule_set_cannot_field_is_left_out_and_named():
    summary = summarise_trial(trial_of(1, chassis={"standard-hfv": {"payload": 0}}))
    assert "payload" in summary.left_out["Duel"]
    assert summary.scenarios == len(stock_scenarios()) - len(summary.left_out) > 0
    assert any(line.startswith("Duel is left out") for line in words.warnings(summary))


def test_equipment_that_no_stock_unit_has_is_named_as_untried():
    weapons = {"flamer": {"based-on": "rifle", "name": "flamer"}, "chain-gun": {"damage": 6}}
    summary = summarise_trial(trial_of(1, weapons=weapons))
    assert [name.lower() for name in summary.untried] == ["flamer"]
    assert "rate a design" in words.warnings(summary)[0]


def test_the_command_finds_what_paper_armour_does(tmp_path):
    rules, result = tmp_path / "paper.toml", tmp_path / "paper.json"
    hfvs = "".join(f"{size}-hfv.armour = 0\n" for size in ("light", "standard", "heavy"))
    rules.write_text(f'name = "Paper"\n[chassis]\n{hfvs}')
    flags = [rules, "-n", 6, "--seed", 1, "--result", result, "--json"]
    found = json.loads(CliRunner().invoke(app, ["compare", *map(str, flags)]).stdout)
    overall = {each["id"]: each for each in found["overall"]}
    assert (found["rule_set"], found["against"]) == ("Paper", "the stock rules")
    assert overall["hfv-wins"]["clear"]
    assert overall["hfv-wins"]["after"] < overall["hfv-wins"]["before"]
    assert "fewer battles in 100" in load_lab_result(result).findings[0]
