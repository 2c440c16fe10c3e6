"""The figures by which a scenario is judged."""

import json

import pytest
from harness import rolling, unit
from lab_tools import QUICK, fought, variants
from small_scenarios import Fires, at, played_by, scenario, side
from typer.testing import CliRunner

from hfv.cli.app import app
from hfv.model import events as ev
from hfv.playtest import batches
from hfv.playtest.answers import answers
from hfv.playtest.intervals import Estimate
from hfv.playtest.marks import marks_of, verdict
from hfv.playtest.report import html_report
from hfv.playtest.scorer import Scorer
from hfv.playtest.summary import has_failures
from hfv.playtest.tables import comparison, warnings
from hfv.playtest.tally import Tally
from hfv.rules.moving.between_legs import go_through


def highlights(events, units):
    scorer = Scorer(Tally(), units)
    scorer.read([events], 1)
    return dict(scorer.tally.battles_with)


@pytest.mark.parametrize(
    ("events", "counted"),
    [
        ([ev.Falls("kick", 1, unit=0), ev.Stands(unit=0)], ["fall", "standing-up"]),
        ([ev.Wrecked(unit=0), ev.Falls("kick", 1, unit=0)], []),
        ([ev.StepsOver("a wall", unit=0)] * 2, ["stepping-over"]),
        ([ev.Punches(1, "left", unit=0)], ["punch-or-kick"]),
        ([ev.Kicks(1, unit=0)], ["punch-or-kick"]),
        ([ev.Aims(1, "gun", "head", 3, "body", unit=0)], ["aimed-shot"]),
        ([ev.Fires(1, "gun", "head", 3, None, unit=0)], []),
        ([ev.Rams(1, "head-on", 1, 1, unit=0)], ["ram"]),
        ([ev.Rams(0, "shunt", 1, 1, unit=1)], ["ram"]),
        ([ev.Rams(2, "shunt", 1, 1, unit=1)], []),
        ([ev.Nudges(0, unit=1)], []),
    ],
)
def test_a_highlight_counts_once_a_battle(events, counted):
    units = [unit(), unit("renegade", id=1), unit("renegade", id=2)]
    assert highlights(events, units) == dict.fromkeys(counted, 1)


@pytest.mark.parametrize(
    ("chassis", "mph", "dice", "through"),
    [
        ("bike", 0, [], True),
        ("bike", 30, [1], True),
        ("bike", 30, [6], False),
        ("pedestrian", 30, [3], True),
        ("pedestrian", 30, [2], False),
    ],
)
def test_only_one_that_gets_through_has_passed_between_the_legs(chassis, mph, dice, through):
    one = unit(chassis, skill=6)
    with rolling(*dice) as ump:
        assert go_through(ump, one, mph) == through
    assert ("between-legs" in highlights(ump.events, [one])) == through


def test_every_order_given_to_an_hfv_counts_and_no_cars(monkeypatch):
    monkeypatch.setattr(Fires, "orders", 0)
    monkeypatch.setattr(Fires, "shots", 0)
    small = scenario(
        side("Red", at(40, 60, "picket", heading=90)),
        side("Blue", at(80, 60, heading=270)),
        side("Cars", at(150, 20, "renegade")),
    )
    bots = played_by(Red="Fires", Blue="Crouches", Cars="Idle")
    summary, rows = fought(variants(small, bots=bots), 3)
    red, blue = summary.hfv_orders_by_side.values()
    assert (red.orders, red.shots) == (Fires.orders, Fires.shots)
    assert 0 < red.shots < red.orders
    assert blue.orders > blue.shots == 0
    assert summary.hfv_orders.shot_share == round(red.shots / (red.orders + blue.orders), 5)
    assert sum(row.hfv_orders for (row,) in rows) == red.orders + blue.orders
    assert summary.battles_with["crouching"] == 3


def near(value):
    return Estimate(value, value - 0.001, value + 0.001)


@pytest.mark.parametrize(("step", "met"), [(0, True), (0.0025, False)])
@pytest.mark.parametrize(("sides", "least"), [("AB", 0.25), ("ABC", 0.15), ("ABCD", 0.11)])
def test_each_mark_is_met_at_its_limit_and_missed_beyond(step, met, sides, least):
    wins = dict.fromkeys(sides, near(least - step))
    marks = marks_of({"A": near(0.2 - step)}, 0.7 + step, near(0.1 + step), wins)
    assert [mark.met for mark in marks] == [met] * (3 + len(sides))
    assert [mark.could_be_luck for mark in marks if mark.id != "shots"] == [met] * (2 + len(sides))


def test_the_verdict_names_each_miss_and_claims_nothing_unmeasured():
    marks = marks_of({"A": None}, 0.9, near(0), {"A": near(0.9), "B": near(0.1)})
    assert verdict(marks) == (
        "This scenario meets 2 of the 4 marks that were measured. Over 70% of HFVs' orders "
        "were shots. B won under 25% of battles."
    )


def race():
    """Red has only to walk off the table, and one that never steers stays where it is."""
    runner = side("Red", at(170, 60, heading=90), goal="escape", exit="east")
    return scenario(
        runner, side("Blue", at(10, 10, "renegade")), at_turn_limit="Blue", turn_limit=5
    )


def test_steering_is_the_difference_from_never_steering_on_the_same_seeds():
    chosen = variants(race(), bots=played_by(Blue="Idle"))
    summary, rows = fought(chosen, 8, steering=True)
    plain, plain_rows = fought(chosen, 8)
    assert rows == plain_rows
    assert (summary.battles, summary.wins, summary.rules) == (8, plain.wins, plain.rules)
    (red,) = summary.steering.values()  # Blue has no HFV
    assert (summary.wins["Red"], red.wins, red.battles, red.gain.value) == (8, 0, 8, 1)
    assert 0.2 < red.gain.low < 1
    assert answers(summary) == [
        "This scenario meets 4 of the 5 marks. Blue won under 25% of battles."
    ]
    report = html_report(summary, "")
    assert "What steering gains" in report
    assert "--steering" not in report
    assert "--steering" in html_report(plain, "")


def test_each_variant_is_set_against_itself_never_steering():
    chosen = variants(race(), "Red.bot=standard,never-steers", bots=played_by(Blue="Idle"))
    summary, _ = fought(chosen, 4, steering=True)
    assert [one.steering["Red"].gain.value for one in summary.variants] == [1, 0]
    (table,) = [table for table in comparison(summary) if table.id == "variant-marks"]
    assert [row[-1] for row in table.rows] == ["4 of 5", "3 of 5"]


def test_no_more_battles_are_fought_unless_steering_is_asked_for(monkeypatch):
    seeds, real = [], batches.Battle
    monkeypatch.setattr(
        batches, "Battle", lambda *given, **more: seeds.append(given[1]) or real(*given, **more)
    )
    two = variants(scenario(side("Red", at(20, 20)), side("Blue", at(160, 100))))
    summary, _ = fought(two, 2)
    assert (len(seeds), summary.steering) == (2, None)
    assert [mark.met for mark in summary.marks if mark.id == "steering"] == [None, None]
    first, second = seeds
    seeds.clear()
    fought(two, 2, steering=True)
    assert seeds == [first] * 3 + [second] * 3


def test_a_battle_that_fails_only_when_never_steering_is_reported(monkeypatch):
    real = batches.bots_for

    def bots_for(sides, bots, seed):
        assert "never-steers" not in bots.values(), "ouch"
        return real(sides, bots, seed)

    monkeypatch.setattr(batches, "bots_for", bots_for)
    summary, _ = fought(variants(race()), 2, steering=True)
    assert (summary.battles, summary.steering["Red"].gain) == (2, None)
    assert has_failures(summary)
    assert "With Red never steering, 2 failed" in warnings(summary)[0]


def test_the_command_mentions_the_flag_until_it_is_given():
    def printed(*flags):
        words = ["playtest", QUICK, "-n", "2", "--workers", "1", *flags]
        return CliRunner().invoke(app, words, catch_exceptions=False).stdout

    assert "--steering" in printed()
    tested = json.loads(printed("--steering", "--json"))
    assert (tested["battles"], tested["steering"]["Walker"]["battles"]) == (2, 2)
    assert tested["steering_hint"] is None
