from collections import Counter

import pytest
from harness import rolling, unit
from lab_tools import QUICK, fought, variants

from hfv import load_scenario, stock_scenarios
from hfv.catalogue.rule_index import rule_index
from hfv.catalogue.rulebook import stock_rulebook
from hfv.playtest.batches import reopen
from hfv.playtest.scorer import Scorer
from hfv.playtest.tables import details
from hfv.playtest.tally import Tally
from hfv.rules.moving.falls import fall, stand_up
from hfv.rules.shooting.close_combat import kick
from hfv.rules.victory import update_standing

NOT_LOST = ("escaped", "withdrew", "reserve")


def scored(events, units, last_turn):
    scorer = Scorer(Tally(), units)
    scorer.read([events], last_turn)
    return scorer


def test_a_missed_kick_that_ends_in_a_fall_is_counted_from_the_miss_to_standing_up():
    kicker, car = unit(skill=1, handling=1, speed=20), unit("renegade", id=1)
    # Misses; falls on 6 + 1 - 1; takes 5 + 1 - 5 armour on the body; stands on 1 - 1.
    with rolling(1, 6, 3, 5, 1, turn=2) as ump:
        kick(ump, kicker, car, "front")
        ump.turn = 4
        stand_up(ump, kicker, 0)
    scorer = scored(ump.events, [kicker, car], 9)
    tally = scorer.tally
    assert (tally.attacks["kicks"], tally.hits["kicks"]) == (1, 0)
    assert tally.falls == {"kick": 1}
    assert tally.damage == {"falls": 1}
    assert tally.after_falls == {"stood-up": 1}
    assert scorer.turns_down == 3


def test_a_fall_is_the_end_when_no_roll_could_raise_the_hfv():
    hfv = unit(side="A", points=30)
    with rolling(3, 1, turn=5, options={"stand-roll": "add"}) as ump:
        fall(ump, hfv, "crit-hip")
        update_standing(ump, hfv)
    scorer = scored(ump.events, [hfv], 9)
    assert scorer.tally.after_falls == {"cannot-stand": 1}
    assert scorer.tally.losses == {("A", "cannot-stand"): 1}
    assert scorer.turns_down == 1


def test_an_hfv_that_is_down_when_the_battle_ends_counts_its_turns_until_then():
    hfv = unit()
    with rolling(3, 1, turn=5) as ump:
        fall(ump, hfv, "crit-hip")
    scorer = scored(ump.events, [hfv], 6)
    assert (scorer.tally.after_falls, scorer.turns_down) == ({"still-down": 1}, 2)


@pytest.mark.parametrize("bot", ["standard", "random"])
@pytest.mark.parametrize("name", stock_scenarios())
def test_the_figures_agree_with_the_logs_of_the_same_battles(name, bot):
    (plain,) = variants(name)
    (variant,) = variants(name, bots=dict.fromkeys(plain.sides, bot))
    summary, rows = fought([variant], 3)
    battles = [reopen(variant, row.seed) for (row,) in rows]
    events = [event for battle in battles for event in battle.events]
    sheets = [each for battle in battles for each in battle.view().units]

    assert [(row.winner, row.turns) for (row,) in rows] == [(b.winner, b.turn) for b in battles]
    assert summary.battles == sum(summary.wins.values()) + summary.draws == 3
    assert summary.hit_turn_limit == sum(b.ended_by == "turn-limit" for b in battles)
    assert summary.activations == sum(battle.activations for battle in battles)
    assert {rule: use.times for rule, use in summary.rules.items()} == Counter(
        event.rule for event in events
    )
    assert set(summary.rules) <= set(rule_index(stock_rulebook()))
    assert sum(each.times for each in summary.criticals) == sum(len(s.criticals) for s in sheets)
    assert sum(summary.falls.values()) == sum(summary.after_falls.values())
    assert sum(sum(losses.values()) for losses in summary.losses.values()) == sum(
        bool(each.side) and each.out_of_fight and each.gone not in NOT_LOST for each in sheets
    )
    assert sum(source.damage for source in summary.damage.values()) == sum(
        before.points - max(0, each.points)
        for before, each in zip(variant.scenario().start.units * 3, sheets, strict=True)
    )
    assert "other" not in summary.damage


def test_the_battles_of_a_playtest_differ_from_each_other():
    _, rows = fought(variants(), 12)
    assert len({row.seed for (row,) in rows}) == 12
    assert len({(row.turns, row.activations, row.criticals) for (row,) in rows}) > 6


def test_a_difference_is_taken_seed_by_seed_within_each_group():
    summary, rows = fought(variants(QUICK, "Gang.skill=3,5", "Walker.bot=standard,random"), 8)
    assert all(len({row.seed for row in battle}) == 1 for battle in rows)
    assert [one.difference and one.difference.baseline for one in summary.variants] == [
        None,
        0,
        None,
        2,
    ]
    before, after = summary.variants[2:]
    change = (after.wins["Walker"] - before.wins["Walker"]) / 8
    assert after.difference.win_rates["Walker"].value == change < 0


def test_a_sweep_of_numbers_finds_where_the_sides_are_even():
    # Identical HFVs are even at one each, so two Red break even between one and four Blue.
    summary, _ = fought(variants("duel", "Red.count=2", "Blue.count=1,4"), 6)
    (point,) = summary.break_even
    each = summary.costs["Blue"]
    assert (point.side, point.of, point.given) == ("Red", "Blue.count", {"Red.count": "2"})
    assert 1 < point.at.value < 4
    assert point.costs == {"Red": 2 * each, "Blue": pytest.approx(point.at.value * each, abs=5)}


@pytest.mark.parametrize(
    ("vary", "sign"),
    [
        (["Gang.bot=aims-at-legs"], "aiming at the left leg"),
        (["Gang.bot=aims-at-body"], "aiming at the body"),
        (["Gang.bot=rams", "Walker.design=heavy-hfv"], "Rams"),
        (["Walker.bot=kicks", "Gang.bot=rams", "Walker.design=heavy-hfv"], "Kicks"),
        (["Walker.bot=punches", "Gang.bot=rams", "Walker.design=heavy-hfv"], "Punches"),
    ],
)
def test_a_bot_with_a_habit_acts_on_it(vary, sign):
    (variant,) = variants("roadblock", *vary)
    assert any(sign in event.text for seed in range(8) for event in reopen(variant, seed).events)


def test_bikes_with_the_habit_ride_between_the_legs_more_often():
    usual, habit = (
        sum(
            "between the" in event.text for seed in range(30) for event in reopen(each, seed).events
        )
        for each in variants(
            "field-trial", "Ops.bot=standard,rides-through", "Ops.design=wasp", "Ops.count=3"
        )
    )
    assert habit > usual


def test_each_order_names_its_causes_afresh():
    kicker, car = unit(skill=6), unit("renegade", id=1, armour=3)
    with rolling(3, 5, 3, 5) as first:  # falls at rest: 5 + 0 - 3 armour, on the body
        fall(first, unit(armour=3), "crit-hip")
        fall(first, unit(armour=3), "crit-hip")
    with rolling(6, 2) as second:  # a kick that lands: 2 + 4 - 3 armour
        kick(second, kicker, car, "front")
    scorer = Scorer(Tally(), [kicker, car])
    scorer.read([first.events, second.events], 1)
    assert scorer.tally.damage == {"falls": 4, "kicks": 3}


def test_the_report_names_a_rule_as_the_house_rules_do(tmp_path):
    rules = tmp_path / "ours.toml"
    effects = 'effects = [{ change = "armour", by = -2 }]'
    rules.write_text(f'format = 1\n[criticals.hip]\nname = "Sprung gimbal"\n{effects}\n')
    summary, _ = fought(variants(load_scenario("duel", house_rules=rules)), 60)
    (table,) = (each for each in details(summary) if each.id == "rules")
    assert "Sprung gimbal" in [row[0] for row in table.rows]
