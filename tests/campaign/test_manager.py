"""The ready-made teams, and the bot manager's judgement."""

import pytest
from campaign.team_tools import (
    CAR_ID,
    HFV_ID,
    after,
    facts,
    fought,
    harm,
    loot,
    played,
    quotes,
    started,
    team,
    with_cash,
)
from msgspec.structs import replace

from hfv.campaign.facts import Lent, Sold
from hfv.campaign.forces import force_of, is_hfv, usual_force, why_grounded
from hfv.campaign.jobs.chances import chance
from hfv.campaign.jobs.job import GRADES
from hfv.campaign.manager.choosing import choice
from hfv.campaign.manager.rounds import play_round
from hfv.campaign.manager.spending import prepared, with_salvage_picked
from hfv.campaign.manager.strength import strength_of
from hfv.campaign.play import new_campaign
from hfv.campaign.steps import Rest, Settle, StartJob
from hfv.campaign.teams import ready_made_teams
from hfv.catalogue.designs import stock_design
from hfv.catalogue.rulebook import stock_rulebook
from hfv.rating.pool import GROUPS, WORTHS

BOOK = stock_rulebook()
TEAMS = ready_made_teams(BOOK)
every_team = pytest.mark.parametrize("made", TEAMS, ids=lambda made: made.id)


@every_team
def test_the_grant_buys_each_team_and_the_founders_crew_it(made):
    campaign = new_campaign(1, BOOK, designs=made.designs)
    assert is_hfv(campaign, campaign.machines[0])
    assert len(usual_force(campaign)) == len(made.machines)


def test_its_measure_of_strength_is_near_the_ratings():
    for name in GROUPS["hfvs"].members + GROUPS["heavy-cars"].members:
        assert strength_of(stock_design(name, BOOK), BOOK) == pytest.approx(WORTHS[name], rel=0.3)


def test_it_takes_the_dearest_salvage():
    salvage = loot("machine-gun-6mm"), loot("missile-pod"), loot("combat-laser")
    campaign = fought(team(salvage_limit=1), salvage=salvage)
    assert with_salvage_picked(campaign).picked == (1,)


def test_it_mends_its_points_before_it_buys():
    campaign = prepared(with_cash(played(team(), harm(15)), 55_000))
    assert quotes(campaign) == []
    assert len(campaign.machines) == 2


def test_short_of_cash_it_mends_the_points_and_fights_on_with_a_bad_foot():
    campaign = prepared(with_cash(played(team(), harm(20, ["foot"])), 48_000))
    assert [each.kind for each in quotes(campaign)] == ["critical"]


def test_it_spends_spare_cash_on_a_stronger_force():
    before = with_cash(played(team()), 150_000)
    strengths = [
        sum(strength_of(machine.design, each.book) for machine in each.machines)
        for each in (before, prepared(before))
    ]
    assert strengths[1] > strengths[0] + 100_000


def test_it_hires_for_an_empty_seat():
    campaign = played(team(), harm(killed=True), harm(killed=True))
    assert len(usual_force(campaign)) == 1
    assert len(usual_force(prepared(with_cash(campaign, 20_000)))) == 2


def test_it_sells_a_gun_to_fetch_its_hfv_and_does_not_borrow():
    campaign = prepared(with_cash(played(team(), harm(5, end="out"), won=False), 18_000))
    assert not why_grounded(campaign, campaign.machine(HFV_ID))
    assert (len(facts(campaign, Sold)), facts(campaign, Lent)) == (1, [])
    assert campaign.machine(CAR_ID).design.weapons == ()


def test_it_borrows_an_hfv_when_it_cannot_rebuild_its_own():
    campaign = played(team(), harm(wrecked=True), won=False)
    assert facts(prepared(with_cash(campaign, 1_000)), Lent)


def test_it_rests_with_nothing_to_send_but_never_its_last_confidence_away():
    wrecked = played(team(), harm(wrecked=True), harm(wrecked=True))
    assert choice(wrecked, GRADES) == Rest()
    battered = replace(played(team(), harm(30), harm(12)), confidence=1)
    assert isinstance(choice(battered, GRADES), StartJob)


def test_only_a_hard_job_will_do_when_it_is_two_short_before_the_finale():
    campaign = replace(new_campaign(1, BOOK, designs=TEAMS[1].designs), round=7, confidence=5)
    assert choice(campaign, GRADES).job == "1-hard"


def test_its_choice_owes_nothing_to_the_seed():
    campaign = played(team(), harm(10))
    picks = {choice(prepared(replace(campaign, seed=seed)), GRADES) for seed in range(3)}
    assert len(picks) == 1


@pytest.mark.parametrize("reach", [started, fought, lambda campaign: team(trials_rounds=8)])
def test_it_takes_a_round_up_wherever_the_player_left_it(reach):
    campaign = play_round(reach(team()))
    assert (campaign.round, campaign.phase) == (2, "preparing")


def test_it_buys_a_team_for_a_player_who_has_none():
    assert prepared(new_campaign(1, BOOK)).machines[0].name == TEAMS[0].machines[0].name


@every_team
def test_one_bad_battle_can_be_survived(made):
    """Under the stock numbers, the first job is lost with every machine half destroyed."""
    campaign = new_campaign(1, BOOK, designs=made.designs)
    chassis = [BOOK.chassis[design.chassis] for design in made.designs]
    harms = [harm(each.damage // 2, ["hip"] * (each.kind == "hfv")) for each in chassis]
    campaign = prepared(after(fought(campaign, *harms, won=False), Settle()))
    force = force_of(campaign, usual_force(campaign))
    assert len(force) == len(made.machines)
    assert chance(campaign.offers[0], force, BOOK, battles=12) >= 0.5


def test_the_best_start_does_not_make_the_finale_a_formality():
    """Three hard jobs are won without a scratch, with the bonus and a missile pod from each."""
    chances = []
    for seed in range(12):
        campaign = new_campaign(seed, BOOK, designs=TEAMS[seed % len(TEAMS)].designs)
        for _ in range(3):
            spoils = {"salvage": [loot("missile-pod")], "bonus_met": True}
            campaign = fought(prepared(campaign), grade="hard", **spoils)
            campaign = after(with_salvage_picked(campaign), Settle())
        while not campaign.is_finale:
            campaign = play_round(campaign)
        campaign = prepared(campaign)
        force = force_of(campaign, usual_force(campaign))
        chances.append(chance(campaign.offers[0], force, BOOK, battles=10) if force else 0)
    assert sum(chances) / len(chances) < 0.9
