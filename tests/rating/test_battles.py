"""Ratings from real battles, and the command."""

import json

import pytest
from typer.testing import CliRunner

from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import build_unit, stock_design
from hfv.catalogue.rulebook import stock_rulebook, with_house_rules
from hfv.cli.app import app
from hfv.printing.lab_result import load_lab_result
from hfv.rating.pool import WORTHS, pool_under

STOCK = stock_rulebook()


def rate(*words):
    return CliRunner().invoke(app, ["design", "rate", "--effort", "0.025", *map(str, words)])


def rating(*words):
    done = rate(*words, "--seed", 3, "--json")
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def test_the_pools_cars_are_worth_what_they_cost():
    designs = {name: stock_design(name, STOCK) for name in WORTHS}
    cars = [name for name in designs if STOCK.chassis[designs[name].chassis].kind == "car"]
    price = sum(check_design(designs[name], STOCK).cost for name in cars)
    assert sum(WORTHS[name] for name in cars) == pytest.approx(price, rel=0.002)


def test_a_rule_set_leaves_the_pool_its_stock_chassis_and_guns():
    changes = {"chassis": {"interceptor": {"armour": 9}}, "weapons": {"chain-gun": {"damage": 20}}}
    book, pool = pool_under(with_house_rules(STOCK, changes, "test"))
    theirs, ours = (
        build_unit(each, book) for each in (pool["patrol"], stock_design("patrol", book))
    )
    assert (theirs.armour, theirs.weapons[0].weapon.damage) == (4, 5)
    assert (ours.armour, ours.weapons[0].weapon.damage) == (9, 20)


def test_workers_and_prices_change_no_worth_but_a_better_machine_has_more(tmp_path):
    dear, better = tmp_path / "dear.toml", tmp_path / "better.toml"
    dear.write_text("chassis.interceptor.cost = 170000")
    better.write_text(
        'name = "Tanks"\nchassis.interceptor = { armour = 9, damage = 90 }\n'
        "weapons.chain-gun = { damage = 14, shots = 40 }"
    )
    plain = rating("patrol", "--workers", 1)
    assert (plain["cost"], plain["seed"], plain["rule_set"]) == (94_000, 3, "")
    assert plain["low"] < plain["worth"] < plain["high"]
    assert rating("patrol", "--workers", 3, "--house-rules", dear) == plain | {
        "cost": 194_000,
        "rule_set": "House rules",
    }

    tank = rating("patrol", "--house-rules", better, "--result", tmp_path / "tank.json")
    assert tank["worth"] > plain["high"]
    result = load_lab_result(tmp_path / "tank.json")
    assert (result.rule_set, result.charts[0].bars[0].value) == ("Tanks", tank["worth"])


def test_it_refuses_before_it_fights(tmp_path):
    design = tmp_path / "mine.toml"
    design.write_text(
        'name = "Mine"\nchassis = "bike"\nweapons = [{ mount = "hood", weapon = "chain-gun" }]'
    )
    for words, said in (
        ([design], "hood"),
        (["picket", "--effort", "nan"], "--effort"),
        (["picket", "--workers", 0], "--workers"),
        (["picket", "--result", design], "not a lab result"),
    ):
        assert said in str(rate(*words).exception)
