"""Repairs, reloads, recovery and rebuilding."""

import pytest
from campaign.team_tools import (
    ACE,
    CAR_ID,
    HFV_ID,
    WALKER,
    after,
    cost,
    facts,
    fought,
    harm,
    loot,
    played,
    quotes,
    refusal,
    sheet,
    started,
    team,
    with_cash,
)
from msgspec.structs import replace

from hfv.campaign.facts import MachineDamaged, MachineLost
from hfv.campaign.forces import force_of, why_grounded
from hfv.campaign.repairs import plan_repairs, work_left
from hfv.campaign.state import Work
from hfv.campaign.steps import PickSalvage, Repair, RepairAll, Rest, Scrap, Settle, StartJob
from hfv.campaign.team import Seat
from hfv.catalogue.designs import Fitting
from hfv.model.wear import Wear


def figures(unit):
    return unit.points, unit.max_speed, unit.acceleration, unit.handling


def points(count=0, machine=HFV_ID):
    return Repair(machine, "points", count)


@pytest.mark.rule("repair-damage")
def test_points_are_priced_by_the_kind_of_machine():
    campaign = played(team(), harm(12), harm(5))
    assert (cost(campaign, points()), cost(campaign, points(0, CAR_ID))) == (12_000, 1_250)
    assert "no need" in refusal(campaign, points(13))


@pytest.mark.rule("repair-damage")
def test_an_increment_comes_back_as_its_level_is_passed():
    campaign = played(team(), harm(12))
    assert (
        quotes(campaign)[0].effect
        == "28 of 40 left: top speed -10 mph, acceleration -3, handling -1"
    )
    assert figures(sheet(after(campaign, points(1)))) == (29, 30, 9, 3)
    assert figures(sheet(after(campaign, points(2)))) == (30, 40, 12, 4)


@pytest.mark.rule("repair-critical")
@pytest.mark.parametrize(
    ("critical", "where", "price"),
    [
        ("foot", "left-leg", 5_000),
        ("hand", "left-arm", 5_000),
        ("controls", "body", 5_000),
        ("leg-frozen", "left-leg", 5_000),
        ("fuel", "body", 5_000),
        ("hip", "left-leg", 10_000),
        ("arm-locked", "left-arm", 10_000),
        ("engine", "body", 15_000),
        ("leg-destroyed", "left-leg", 20_000),
    ],
)
def test_each_critical_has_its_place_and_price_and_leaves_the_part_as_new(critical, where, price):
    campaign = played(team(), harm(criticals=[critical]))
    (quote,) = quotes(campaign)
    assert (quote.where, quote.cost, cost(campaign, quote.step)) == (where, price, price)
    assert quote.need != "minor"
    assert after(campaign, quote.step).machine(HFV_ID) == team().machine(HFV_ID)


def test_a_locked_arm_names_the_gun_that_it_silences():
    (quote,) = quotes(played(team(), harm(criticals=["arm-locked"])))
    assert quote.effect == "Left arm locked, the chain gun cannot be used"


def test_a_quote_and_the_history_say_what_is_broken_and_what_it_does():
    campaign = played(team(), harm(3, ["hip"], {"damaged": True}))
    hip = quotes(campaign)[0]
    assert hip.name == "Hip (left leg)"
    assert hip.effect == "Top speed -5 mph, acceleration -6, +3 on each stand roll"
    first, second = facts(played(campaign, harm(4, ["foot"])), MachineDamaged)
    assert (first.points, first.criticals) == (3, ("Hip (left leg)", "Chain gun damaged"))
    assert (second.points, second.criticals) == (4, ("Foot (left leg)",))


@pytest.mark.rule("repair-critical")
def test_a_cars_critical_and_an_hfvs_lesser_one_are_cheap():
    campaign = played(team(), harm(gun={"damaged": True}), harm(criticals=["engine"]))
    assert [(quote.where, quote.cost) for quote in quotes(campaign)] == [("left-arm", 2_000)]
    assert [(quote.need, quote.cost) for quote in quotes(campaign, CAR_ID)] == [("vital", 250)]


@pytest.mark.rule("repair-critical")
def test_a_jam_clears_itself_and_a_critical_that_did_nothing_costs_nothing():
    campaign = played(team(), harm(criticals=["bodywork"], gun={"jammed": True}))
    assert campaign.machine(HFV_ID).wear == Wear()


@pytest.mark.rule("repair-critical")
@pytest.mark.parametrize("how", ["destroyed", "lost"])
def test_a_weapon_that_is_gone_is_bought_again_or_comes_from_the_store(how):
    aftermath = fought(team(), harm(gun={how: True}), salvage=(loot(spent=2),))
    replacing = Repair(HFV_ID, "replace", 0)
    assert cost(after(aftermath, Settle()), replacing) == 22_000
    with_spare = after(aftermath, PickSalvage(0), Settle())
    assert (cost(with_spare, replacing), quotes(with_spare)[0].from_store) == (0, True)
    replaced = after(with_spare, replacing)
    assert (replaced.store, sheet(replaced).weapons[0].shots) == ((), 4)


@pytest.mark.rule("repair-later")
def test_a_machine_that_can_move_may_fight_damaged():
    limping = started(played(team(), harm(12, ["hip"])))
    assert force_of(limping, limping.force)[0].wear == limping.machine(HFV_ID).wear != Wear()
    stopped = played(team(), harm(criticals=["engine"]))
    assert "cannot move" in refusal(stopped, StartJob(stopped.offers[0].id, (Seat(HFV_ID, ACE),)))


@pytest.mark.rule("workshop")
def test_work_past_the_rounds_limit_costs_double():
    campaign = played(team(), harm(27, ["foot", "foot", "hand"]), harm(4))
    assert [cost(campaign, points(count)) for count in (25, 26)] == [25_000, 27_000]
    assert cost(after(campaign, points(23)), points(0, CAR_ID)) == 2 * 250 + 2 * 500

    critical = Repair(HFV_ID, "critical", 0)
    assert cost(after(campaign, critical), critical) == 5_000
    busy = after(campaign, critical, critical, points(5))
    assert (work_left(busy), cost(busy, critical)) == (Work(20, 0), 10_000)
    assert cost(after(busy, Rest()), critical) == 5_000


@pytest.mark.rule("reload")
@pytest.mark.parametrize(
    ("load", "spent", "price"),
    [
        ({}, 6, 7_500),
        ({}, 2, 2_500),
        ({"double_load": True}, 9, 11_250),
    ],
)
def test_a_reload_is_in_proportion_to_the_shots_spent(load, spent, price):
    design = replace(WALKER, weapons=(Fitting("left-arm", "chain-gun", **load),))
    campaign, reload = played(team(design), harm(gun={"spent": spent})), Repair(HFV_ID, "reload", 0)
    assert cost(campaign, reload) == price
    assert after(campaign, reload).machine(HFV_ID).wear == Wear()


@pytest.mark.rule("reload")
def test_special_rounds_are_bought_by_the_shot_and_an_unpriced_load_is_a_fifth():
    uranium = Fitting("left-arm", "chain-gun", ammunition="depleted-uranium")
    campaign = played(team(replace(WALKER, weapons=(uranium,))), harm(gun={"spent": 2}))
    each = campaign.book.rounds["depleted-uranium"].weapons["chain-gun"].cost
    assert quotes(campaign)[0].cost == 2 * each

    campaign = played(team(), harm(gun={"spent": 3}))
    unpriced = {"chain-gun": replace(campaign.book.weapons["chain-gun"], reload=0)}
    book = replace(campaign.book, weapons=campaign.book.weapons | unpriced)
    assert quotes(replace(campaign, book=book))[0].cost == 22_000 // 5 // 2


@pytest.mark.rule("reload")
def test_a_reload_is_rounded_up():
    design = replace(WALKER, weapons=(Fitting("left-arm", "machine-gun-6mm"),))  # 12 for $1,000
    assert quotes(played(team(design), harm(gun={"spent": 1})))[0].cost == 100


def battered():
    return played(team(), harm(12, ["foot", "engine"], {"spent": 6}), harm(2, gun={"spent": 1}))


def test_one_step_repairs_and_reloads_everything():
    assert cost(battered(), RepairAll()) == 12_000 + 5_000 + 15_000 + 7_500 + 500 + 1_250
    mended = after(battered(), RepairAll())
    assert mended.machines == team().machines
    assert "nothing to repair" in refusal(mended, RepairAll())
    assert after(battered(), RepairAll(CAR_ID)).machines[0] == battered().machines[0]


@pytest.mark.parametrize(
    ("cash", "done"),
    [
        (15_000, ["Engine"]),
        (22_500, ["Engine", "Chain"]),
        (27_500, ["Engine", "Chain", "Foot"]),
        (29_500, ["Engine", "Chain", "Foot", "2"]),
    ],
)
def test_the_most_needed_come_first_as_far_as_the_cash_goes(cash, done):
    campaign = with_cash(battered(), cash)
    plan = plan_repairs(campaign, RepairAll(keep=0))
    assert [(quote.step.machine, quote.name.split()[0]) for quote in plan] == [
        (HFV_ID, name) for name in done
    ]
    assert cost(campaign, RepairAll(keep=0)) == sum(quote.cost for quote in plan) == cash


def test_the_salvage_fees_are_kept_back_from_all_but_a_vital_repair():
    assert after(with_cash(battered(), 15_000), RepairAll()).cash == 0
    campaign = after(with_cash(played(team(), harm(12)), 5_500), RepairAll())
    assert campaign.cash == 3 * 500
    assert "keeps $1,500 back" in refusal(campaign, RepairAll())


def test_repairing_everything_can_keep_cash_back_and_shun_overtime():
    campaign = played(team(), harm(30))
    assert sheet(after(campaign, RepairAll(overtime=False))).points == 10 + 25
    assert after(campaign, RepairAll(keep=campaign.cash - 3_500)).cash == campaign.cash - 3_000
    assert "can afford" in refusal(with_cash(campaign, 999), RepairAll())


def test_repairing_everything_can_leave_the_criticals_that_do_not_stop_a_machine():
    campaign = after(played(team(), harm(10, ["foot", "engine"])), RepairAll(criticals=False))
    assert [quote.name for quote in quotes(campaign)] == ["Foot (left leg)"]
    assert "criticals" in refusal(campaign, RepairAll(criticals=False))


@pytest.mark.rule("recovery")
def test_whoever_holds_the_field_brings_its_machines_home_free():
    campaign = played(team(), harm(criticals=["engine"], end="out"))
    assert [quote.kind for quote in quotes(campaign)] == ["critical"]


@pytest.mark.rule("recovery")
def test_a_machine_left_behind_is_paid_for_or_lost():
    campaign = played(team(), harm(3, end="out"), harm(end="out"), won=False)
    recover = Repair(HFV_ID, "recover")
    assert (cost(campaign, recover), cost(campaign, Repair(CAR_ID, "recover"))) == (25_000, 5_000)
    assert "recovered first" in refusal(campaign, points())
    assert "recovered first" in refusal(campaign, Scrap(HFV_ID))
    for later in (after(campaign, recover, Rest()), started(after(campaign, recover))):
        assert [(fact.machine, fact.how) for fact in facts(later, MachineLost)] == [
            (CAR_ID, "left-behind")
        ]
        assert (sheet(later).points, len(later.pilots), later.store) == (37, 3, ())


@pytest.mark.rule("recovery")
def test_a_wreck_is_rebuilt_for_a_share_of_its_chassis_and_misses_a_round():
    campaign = played(team(), harm(40, ["hip"], {"spent": 2}))
    rebuild = Repair(HFV_ID, "rebuild")
    assert cost(campaign, rebuild) == 90_000
    rebuilt = after(campaign, rebuild)
    assert [quote.kind for quote in quotes(rebuilt)] == ["reload"]
    assert "back in round 3" in why_grounded(rebuilt, rebuilt.machine(HFV_ID))
    assert why_grounded(after(rebuilt, Rest()), rebuilt.machine(HFV_ID)) == ""


def test_no_money_goes_on_a_wreck_that_can_never_fight():
    behind = with_cash(played(team(), harm(40), won=False), 25_000 + 89_999)
    assert plan_repairs(behind, RepairAll()) == []
    assert "$90,000 more" in quotes(behind)[0].effect
    too_late = played(team(trials_rounds=2), harm(40))
    assert "in time" in refusal(too_late, Repair(HFV_ID, "rebuild"))
    too_slow = played(team(trials_rounds=4, rebuild_rounds=3), harm(40))
    assert "in time" in refusal(too_slow, Repair(HFV_ID, "rebuild"))
    just = after(
        played(team(trials_rounds=4, rebuild_rounds=2), harm(40)), Repair(HFV_ID, "rebuild")
    )
    assert "back in round 4" in why_grounded(just, just.machine(HFV_ID))
