"""Teams, convoys, reinforcements, second aims and withdrawal, as the lab counts and varies them."""

import csv
from io import StringIO
from typing import get_args

import pytest
from lab_tools import fought, variants
from small_scenarios import at, played_by, scenario, side

from hfv import BadInput
from hfv.model.goals import Reason
from hfv.playtest.report import html_report
from hfv.playtest.rows import RowWriter
from hfv.playtest.tables import ENDINGS, details, line_up
from hfv.playtest.variants import AllowedNames, variants_of
from hfv.playtest.worth import Worth


def table(summary, id):
    (found,) = (each for each in details(summary) if each.id == id)
    return [list(row[:2]) for row in found.rows]


def first_row(chosen, rows):
    text = StringIO()
    RowWriter(text, chosen).write(rows)
    return next(csv.DictReader(StringIO(text.getvalue())))


def test_every_ending_has_a_name():
    assert set(ENDINGS) == set(get_args(Reason))


def test_a_teams_win_is_each_of_its_sides_and_is_counted_once():
    small = scenario(
        side("Red", at(20, 20), team="Law"),
        side("Gang", at(90, 100, "renegade")),
        side("Blue", at(160, 20), team="Law", goal="survive"),
    )
    bots = played_by(Red="Idle", Blue="Idle", Gang="Idle")
    chosen = variants(small, "Blue.bot=small_scenarios:Idle,small_scenarios:Concedes", bots=bots)
    summary, rows = fought(chosen, 3)
    assert (summary.wins, summary.draws) == ({"Red": 0, "Gang": 0, "Blue": 3}, 0)
    assert [rate.value for rate in summary.win_rates.values()] == [1, 0, 1]
    assert table(summary, "outcomes") == [
        ["Red and Blue won", "3"],
        ["Gang won", "0"],
        ["Draws", "0"],
    ]
    wins = [(mark.of, mark.limit, mark.met) for mark in summary.marks if mark.id == "wins"]
    assert wins == [("Red and Blue", 0.25, True), ("Gang", 0.25, False)]
    assert line_up(summary).count(" against ") == 1
    row = first_row(chosen, rows)
    assert (row["winner"], row["allies"]) == ("Blue", "Red")

    # With Blue gone, nobody has a goal that lasting meets.
    conceded = summary.variants[1]
    assert [change.value for change in conceded.difference.win_rates.values()] == [-1, 0, -1]
    assert (conceded.losses["Blue"], conceded.fates["Blue"]) == ({}, {"withdrew": 3})
    assert "Red and Blue won 100% of battles" in html_report(summary, "")


def test_a_unit_that_withdrew_or_never_came_is_not_lost():
    aims = [{"aim": "no-losses"}, {"aim": "take-out", "target": "Boss"}]
    leaving = at(6, 60, heading=270, speed=20)
    late = {"design": "bike", "arrives": 9, "edge": "west"}
    small = scenario(
        side("Red", leaving, late, home="west", aims=aims, **{"runs-at": 50}),
        side("Blue", at(160, 20, name="Boss")),
        turn_limit=9,
    )
    chosen = variants(small, bots=played_by(Red="Idle", Blue="Idle"))
    summary, rows = fought(chosen, 2)
    assert table(summary, "endings") == [["A side ran", "2"]]
    assert summary.losses == {"Red": {}, "Blue": {}}
    assert table(summary, "fates") == [["Red: never came on", "2"], ["Red: withdrew", "2"]]
    met = [["Red: Lose no unit", "2"], ["Red: Take out Boss", "0"]]
    assert table(summary, "second-aims") == met
    row = first_row(chosen, rows)
    columns = "ended_by", "lost_Red", "withdrew_Red", "escaped_Red", "aims_met_Red"
    assert [row[name] for name in columns] == ["rout", "0", "1", "0", "1"]


def ambush():
    trucks = [at(20, y, "renegade", name=f"Truck {y}", convoy=True) for y in (20, 40)]
    gang = (
        at(150, 30, "wasp", name="Scout"),
        {"design": "wasp", "name": "Late", "arrives": 2, "edge": "north"},
        at(150, 90, "picket"),
    )
    aims = [{"aim": "take-out", "target": "picket"}, {"aim": "spare", "target": "Pump"}]
    return scenario(
        side("Law", *trucks, at(40, 60), goal="escort", exit="east", escapes=2, aims=aims),
        side("Gang", *gang, goal="destroy", structures=["Pump"]),
        terrain=[{"kind": "building", "name": "Pump", "at": [90, 60], "damage": 10}],
    )


def units_of(variant, number):
    return variant.plan.sides[number].units


@pytest.mark.parametrize(
    ("count", "convoy", "escorts"), [(1, 1, 0), (2, 2, 0), (3, 2, 1), (5, 2, 3)]
)
def test_a_count_changes_the_escorts_before_the_convoy(count, convoy, escorts):
    (variant,) = variants(ambush(), f"Law.count={count}")
    assert [unit.convoy for unit in units_of(variant, 0)] == [True] * convoy + [False] * escorts
    assert variant.plan.sides[0].escapes == convoy


def test_a_sides_design_is_its_escorts_and_a_convoy_unit_changes_by_name():
    (variant,) = variants(ambush(), "Law.design=lancer", "Truck 40.design=bike", "Law.skill=5")
    units = units_of(variant, 0)
    assert [(unit.design.chassis == "renegade", unit.convoy) for unit in units[:2]] == [
        (True, True),
        (False, True),
    ]
    assert units[2].design.name == variant.wording[0].value == "Lancer"
    assert {unit.design.skill for unit in units} == {5}


def test_a_copy_of_a_reinforcement_arrives_with_it():
    (variant,) = variants(ambush(), "Late.count=3")
    late = [(unit.arrives, unit.edge) for unit in units_of(variant, 1) if unit.arrives]
    assert late == [(2, "north")] * 3
    summary, _ = fought([variant], 1)
    assert summary.rules["reinforcements"].times >= 3


@pytest.mark.parametrize(
    "vary", ["Gang.count=1", "Gang.count=6", "Picket.count=2", "Gang.design=lancer"]
)
def test_second_aims_and_structures_keep_their_targets(vary):
    (variant,) = variants(ambush(), vary)
    varied = variant.scenario()
    law, gang = varied.victory.goals
    boss, pump = (aim.target for aim in law.aims)
    assert (varied.start.boxes[boss].x, varied.start.boxes[boss].y) == (15000, 9000)
    assert varied.start.units[pump].name == "Pump"
    assert gang.structures == (pump,)


def test_a_count_that_cannot_be_had_is_refused_with_its_cause():
    aims = [{"aim": "spare", "target": name} for name in ("Ann", "Bob")]
    pair = side("Red", at(20, 20, name="Ann"), at(20, 60, name="Bob"), aims=aims)
    with pytest.raises(BadInput, match="at least 2, to keep Ann and Bob"):
        variants(scenario(pair, side("Blue", at(160, 20))), "Red.count=1")
    with pytest.raises(BadInput, match="another count has already dropped Late"):
        variants(ambush(), "Gang.count=1", "Late.count=2")


def test_worth_drops_aims_that_name_units_and_refuses_a_convoy():
    aims = [{"aim": "take-out", "target": "Boss"}, {"aim": "no-fall"}]
    late = {"design": "bike", "arrives": 2, "edge": "north"}
    small = scenario(
        side("Red", at(20, 20), aims=aims), side("Blue", late, at(160, 60, name="Boss"))
    )
    first, *_ = variants_of(small, {}, [], AllowedNames(), Worth("picket"))
    assert first.second_aims()["Red"] == ["No HFV falls"]
    assert [(unit.at, unit.arrives) for unit in units_of(first, 1)] == [((160, 60), None)]
    with pytest.raises(BadInput, match="no convoy"):
        variants_of(ambush(), {}, [], AllowedNames(), Worth("picket"))
