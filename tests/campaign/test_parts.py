"""Salvage, refits, the store and resale, and undoing purchases."""

import pytest
from campaign.team_tools import (
    CAR,
    CAR_ID,
    DRIVER,
    HFV_ID,
    WALKER,
    after,
    cost,
    facts,
    fought,
    harm,
    loot,
    played,
    refusal,
    sheet,
    started,
    team,
    total,
    with_cash,
)
from msgspec.structs import replace

from hfv.campaign import play
from hfv.campaign.aftermath import lots
from hfv.campaign.facts import Sold
from hfv.campaign.refits import quote_refit
from hfv.campaign.steps import (
    Buy,
    Dismiss,
    Hire,
    PickSalvage,
    Refit,
    Repair,
    RepairAll,
    Rest,
    Scrap,
    Sell,
    Settle,
    Undo,
)
from hfv.campaign.store import part_detail, resale_range
from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import Design, ExtraArmour, Fitting, stock_design, stock_design_names


def armed(*fittings, **equipment):
    return Refit(HFV_ID, replace(WALKER, weapons=fittings, **equipment))


def gun(mount="left-arm", **load):
    return Fitting(mount, "chain-gun", **load)


def with_salvage(*salvage, campaign=None):
    aftermath = fought(campaign or team(), salvage=salvage)
    return after(aftermath, *(PickSalvage(place) for place in range(len(salvage))), Settle())


@pytest.mark.rule("salvage-rights")
def test_salvage_costs_more_from_a_wreck_and_keeps_its_criticals():
    campaign = with_salvage(loot(damaged=True, spent=4), loot("turret", from_wreck=False))
    assert total(campaign, "salvage") == -(500 + 250)
    assert [(part.item, part_detail(part, campaign.book)) for part in campaign.store] == [
        ("chain-gun", "damaged, 2 of 6 shots"),
        ("turret", ""),
    ]


@pytest.mark.rule("salvage-rights")
def test_at_most_three_items_are_taken_and_a_pick_can_be_put_back():
    full = after(fought(team(), salvage=(loot(),) * 4), *map(PickSalvage, (0, 1, 2, 2)))
    assert "no more than 3" in refusal(full, PickSalvage(3))
    assert after(full, PickSalvage(0, take=False), PickSalvage(3)).picked == (1, 2, 3)
    assert "no such salvage" in refusal(full, PickSalvage(4))


@pytest.mark.rule("salvage-rights")
def test_salvage_needs_the_field_and_cash_in_hand_before_pay():
    assert lots(fought(team(), holds_field=False, salvage=(loot(),))) == []
    poor = after(fought(with_cash(team(), 999), salvage=(loot(), loot())), PickSalvage(0))
    assert "has $499 until it is paid" in refusal(poor, PickSalvage(1))


def test_a_beaten_hfv_yields_parts_and_never_a_machine_or_its_price():
    heavy = stock_design("bulwark", team().book)
    campaign = with_salvage(*(loot(fitting.weapon) for fitting in heavy.weapons[:3]))
    sold = after(campaign, *(Sell(part.id) for part in campaign.store))
    assert sold.machines == team().machines
    assert 0 < total(sold, "sales") < check_design(heavy, sold.book).cost // 3


@pytest.mark.rule("refit")
def test_a_refit_charges_only_for_what_is_new_and_stores_what_comes_off():
    step = armed(Fitting("right-arm", "combat-laser"))
    quote = quote_refit(team(), team().machine(HFV_ID), step.design)
    assert cost(team(), step) == quote.cost == 10_000
    assert [part.item for part in quote.to_store] == ["chain-gun"]
    refitted = after(team(), step)
    assert [part.item for part in refitted.store] == ["chain-gun"]
    assert cost(refitted, armed(gun())) == 0


@pytest.mark.rule("refit")
def test_a_weapon_keeps_its_faults_and_shots_wherever_it_goes_and_the_chassis_its_damage():
    campaign = played(team(), harm(12, ["hip"], {"damaged": True, "spent": 4}))
    moved = after(campaign, armed(Fitting("left-arm", "combat-laser"), gun("right-arm")))
    assert [(each.damaged, each.shots) for each in sheet(moved).weapons] == [(False, 0), (True, 2)]
    assert sheet(moved).damage == sheet(campaign).damage
    both = replace(CAR, weapons=(gun("hood"), gun("roof")))
    handed_on = after(campaign, armed(), Refit(CAR_ID, both))
    assert [(w.damaged, w.shots) for w in sheet(handed_on, CAR_ID).weapons] == [
        (False, 6),
        (True, 2),
    ]
    assert handed_on.cash == campaign.cash


@pytest.mark.rule("refit")
def test_a_refit_does_not_mend_a_destroyed_weapon_or_put_it_in_the_store():
    campaign = played(team(), harm(gun={"destroyed": True}))
    beside = after(campaign, armed(gun(), Fitting("right-arm", "combat-laser")))
    assert sheet(beside).weapons[0].destroyed
    assert cost(campaign, armed(gun("right-arm"))) == 22_000
    assert after(campaign, armed()).store == after(campaign, Scrap(HFV_ID)).store == ()


@pytest.mark.rule("refit")
def test_a_change_of_load_is_paid_for_and_reloads_nothing_free():
    empty = played(team(), harm(gun={"spent": 6}))
    book, double = empty.book, armed(gun(double_load=True))
    assert cost(empty, double) == book.weapons["chain-gun"].double_load_cost + 7_500
    assert sheet(after(empty, double)).weapons[0].shots == 6
    uranium = armed(gun(ammunition="depleted-uranium"))
    assert cost(empty, uranium) == 6 * book.rounds["depleted-uranium"].weapons["chain-gun"].cost
    assert cost(after(empty, uranium), armed(gun())) == 7_500


@pytest.mark.rule("refit")
def test_systems_are_stored_and_armour_is_scrapped():
    outfit = armed(gun(), systems=("gyro-stabiliser",), steel_armour=ExtraArmour(legs=1))
    armour = cost(team(), armed(gun(), steel_armour=ExtraArmour(legs=1)))
    stripped = after(team(), outfit, armed(gun()))
    assert [part.item for part in stripped.store] == ["gyro-stabiliser"]
    assert 0 < armour == cost(stripped, outfit) < cost(team(), outfit)


@pytest.mark.rule("refit")
def test_a_refit_must_be_legal_and_keep_the_chassis():
    assert "takes one weapon" in refusal(team(), armed(gun(), gun()))
    assert "chassis" in refusal(team(), Refit(HFV_ID, replace(WALKER, chassis="heavy-hfv")))
    assert "changes nothing" in refusal(team(), Refit(HFV_ID, replace(WALKER, name="Other")))
    too_dear = quote_refit(with_cash(team(), 5), None, CAR)
    assert (too_dear.cost, too_dear.why_not) == (42_000, "That costs $42,000, and the team has $5.")


def test_a_new_machine_costs_what_the_garage_says_less_the_spares_that_it_uses():
    rich, book = with_cash(team(), 10**6), team().book
    for design in (stock_design(name, book) for name in stock_design_names()):
        if book.profile_of(design.chassis).vehicle:
            assert quote_refit(rich, None, design).cost == check_design(design, book).cost
    turreted = Design(name="Tank", chassis="interceptor", weapons=(gun("turret"),))
    campaign = with_salvage(loot(), loot("turret"))
    assert cost(campaign, Buy(turreted)) == 70_000
    assert after(campaign, Buy(turreted)).store == ()


@pytest.mark.rule("resale")
def test_a_part_fetches_thirty_per_cent_and_ten_for_each_pip():
    campaign = with_salvage(loot())
    sales = [facts(after(replace(campaign, seed=seed), Sell(1)), Sold)[0] for seed in range(40)]
    assert {sale.die: sale.amount for sale in sales} == {
        die: 22_000 * (30 + 10 * die) // 100 for die in range(1, 7)
    }
    assert resale_range(campaign.part(1), campaign.book) == (8_800, 19_800)


@pytest.mark.rule("resale")
def test_a_system_cannot_be_sold_and_no_rule_set_makes_a_profit():
    campaign = after(team(), armed(gun(), systems=("gyro-stabiliser",)), armed(gun()))
    assert "Only weapons and turrets" in refusal(campaign, Sell(1))
    generous = after(team(resale_percent=100), armed(), Sell(1))
    assert total(generous, "sales") == 22_000


@pytest.mark.rule("resale")
def test_the_roll_binds_and_is_neither_shown_nor_changed_by_the_order_of_sales():
    campaign = after(with_salvage(loot(), loot("turret")), Hire("novice"))
    assert play.quote(campaign, Sell(1)).cost == 0
    assert "nothing to undo" in refusal(after(campaign, Sell(1)), Undo())
    for seed in range(5):
        seeded = replace(campaign, seed=seed)
        one_way = after(seeded, Sell(1), Sell(2))
        # By way of a machine, so that the gun comes back as another part.
        other = after(seeded, armed(gun(), gun("right-arm")), armed(gun()), Sell(2), Sell(3))
        assert set(facts(one_way, Sold)) == set(facts(other, Sold))


def test_purchases_are_undone_one_by_one_until_the_job_starts():
    steps = [
        Repair(HFV_ID, "points", 2),
        RepairAll(),
        Hire("veteran"),
        Dismiss(DRIVER),
        Scrap(CAR_ID),
        Buy(CAR),
        armed(),
    ]
    states = [played(team(), harm(12, ["hip"], {"spent": 3}))]
    for step in steps:
        states.append(after(states[-1], step))
    assert states[-1].checkpoints[-1].step == "Refit Walker"
    campaign = states.pop()
    for before in reversed(states):
        campaign = after(campaign, Undo())
        assert replace(campaign, steps=before.steps) == before
    assert "nothing to undo" in refusal(campaign, Undo())
    assert started(states[-1]).checkpoints == after(states[-1], Rest()).checkpoints == ()
