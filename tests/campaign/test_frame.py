"""The start, the order of a round, confidence, pay, the sponsor's loan and the verdict."""

import pytest
from campaign.team_tools import (
    ACE,
    CAR,
    CAR_ID,
    DRIVER,
    HFV_ID,
    SPARE_PILOT,
    WALKER,
    after,
    against,
    facts,
    foe,
    fought,
    harm,
    loot,
    played,
    refusal,
    report,
    rules,
    started,
    team,
    total,
    with_cash,
)
from msgspec.structs import replace

from hfv.campaign import play, sponsor
from hfv.campaign.aftermath import most_bounty
from hfv.campaign.facts import Ended, Hired
from hfv.campaign.forces import usual_force
from hfv.campaign.jobs.job import Bonus
from hfv.campaign.steps import (
    Buy,
    Dismiss,
    GiveUp,
    Hire,
    PickSalvage,
    Refit,
    Rename,
    RepairAll,
    Rest,
    Scrap,
    Settle,
    StartJob,
    TakeLoan,
    Undo,
)
from hfv.campaign.team import Seat
from hfv.catalogue.designs import Design, Fitting


def at_the_finale(confidence):
    campaign = played(team(trials_rounds=2), grade="easy")
    return replace(campaign, confidence=confidence)


@pytest.mark.rule("trials-start")
def test_the_grant_buys_the_machines_and_three_founders_come_free():
    campaign = team()
    assert campaign.cash == 400_000 - (225_000 + 22_000) - (20_000 + 22_000)
    assert [(p.pilot.skill, p.drive.skill) for p in campaign.pilots] == [(3, 1), (3, 1), (1, 2)]
    assert len({pilot.name for pilot in campaign.pilots}) == 3
    assert usual_force(campaign) == (Seat(HFV_ID, ACE), Seat(CAR_ID, DRIVER))


@pytest.mark.rule("trials-start")
def test_a_team_must_start_with_an_hfv():
    cars = team(CAR)
    assert "HFV" in refusal(cars, StartJob(cars.offers[0].id, usual_force(cars)))
    assert "HFV" in refusal(cars, Rest())


@pytest.mark.parametrize(
    ("design", "why"),
    [
        (WALKER, "That costs $247,000, and the team has $111,000."),
        (Design(name="Man", chassis="pedestrian"), "only HFVs, cars and bikes"),
        (Design(name="Odd", chassis="hovercraft"), "unknown chassis 'hovercraft'"),
        (replace(CAR, weapons=(Fitting("left-arm", "chain-gun"),)), "has no left arm mount"),
        (replace(CAR, con=3), "cannot be built: con: only a pedestrian has this"),
    ],
)
def test_only_a_legal_machine_that_the_team_can_afford_is_bought(design, why):
    assert why in refusal(team(), Buy(design))


def test_a_design_cannot_buy_skill_and_a_second_of_a_name_is_numbered():
    campaign = after(team(), Buy(replace(CAR, skill=6)))
    assert campaign.machines[-1].design == replace(CAR, name="Car 2")


@pytest.mark.parametrize(
    ("name", "why"),
    [(" ", "empty"), ("x" * 41, "at most 40"), ("a\x1b[2J", "print"), ("WALKER", "taken")],
)
def test_a_bad_name_is_refused(name, why):
    assert why in refusal(team(), Rename("machine", name, CAR_ID))


def test_names_outlast_an_undo():
    campaign = after(
        team(),
        Hire("novice"),
        Rename("machine", "  Long   Tom ", HFV_ID),
        Rename("pilot", "<b>Jo</b>", ACE),
        Undo(),
    )
    assert (campaign.machine(HFV_ID).name, campaign.pilot(ACE).name) == ("Long Tom", "<b>Jo</b>")


def test_a_scrapped_machine_that_comes_back_does_not_share_a_name():
    campaign = after(team(), Scrap(CAR_ID), Rename("machine", "Car", HFV_ID), Undo())
    assert [machine.name for machine in campaign.machines] == ["Car", "Car 2"]


@pytest.mark.rule("campaign-round")
def test_a_round_goes_in_the_books_order():
    fighting = started(team())
    assert "being fought" in refusal(fighting, Hire("novice"))
    aftermath = fought(fighting, harm(3, injured=True), salvage=(loot(),))
    assert "settled first" in refusal(aftermath, RepairAll())
    settled = after(aftermath, PickSalvage(0), Settle())
    kinds = [type(fact).__name__ for fact in settled.facts[len(fighting.facts) :]]
    assert list(dict.fromkeys(kinds)) == [
        *("JobFought", "MachineDamaged", "Casualty", "Salvaged", "MileageGained", "Paid"),
        *("ConfidenceChanged", "WagesPaid"),
    ]
    assert (settled.round, settled.phase, len(settled.offers)) == (2, "preparing", 3)


def test_the_aftermath_shows_what_settling_will_do():
    aftermath = after(fought(team(), salvage=(loot(),)), PickSalvage(0))
    new_facts, entries = play.settlement(aftermath)
    settled = after(aftermath, Settle())
    assert (settled.facts, settled.ledger) == (
        aftermath.facts + new_facts,
        aftermath.ledger + entries,
    )


@pytest.mark.rule("campaign-round")
@pytest.mark.parametrize(
    ("force", "why"),
    [
        ((), "at least one machine"),
        ((Seat(HFV_ID, ACE), Seat(CAR_ID, ACE)), "only one machine"),
        ((Seat(HFV_ID, ACE), Seat(HFV_ID, SPARE_PILOT)), "room for only one"),
        ((Seat(9, ACE),), "no such machine"),
        ((Seat(HFV_ID, ACE),) * 5, "At most 4"),
    ],
)
def test_a_force_that_cannot_be_is_refused(force, why):
    assert why in refusal(team(), StartJob(team().offers[0].id, force))


def test_a_result_counts_once_however_often_it_is_sent():
    fighting = started(team())
    result = report(fighting, harm(5))
    aftermath = after(fighting, result)
    next_job = started(after(aftermath, Settle()))
    assert after(aftermath, result, report(fighting, won=False)) is aftermath
    assert after(next_job, result) is next_job
    assert "not for the job in hand" in refusal(fighting, replace(result, job="1-other"))


@pytest.mark.rule("confidence", "job-pay")
@pytest.mark.parametrize(
    ("grade", "result", "confidence", "pay"),
    [
        ("easy", {}, 4, 30_000),
        ("even", {}, 5, 50_000),
        ("hard", {}, 6, 80_000),
        ("hard", {"won": False}, 3, 20_000),
        ("hard", {"won": False, "engaged": False}, 3, 0),
    ],
)
def test_confidence_and_pay_follow_the_grade_and_the_result(grade, result, confidence, pay):
    campaign = played(team(), grade=grade, **result)
    assert (campaign.confidence, total(campaign, "pay")) == (confidence, pay)


@pytest.mark.rule("job-pay")
def test_pay_rises_each_round():
    assert total(played(after(team(), Rest(), Rest())), "pay") == 50_000 + 2 * 5_000


@pytest.mark.rule("job-pay")
@pytest.mark.parametrize(("met", "paid"), [(True, 9_000), (False, 0)])
def test_a_bonus_is_paid_for_the_second_aim(met, paid):
    fighting = started(team(), bonus=Bonus(aim=None, text="No fall", pay=9_000))
    assert total(played(fighting, bonus_met=met), "bonus") == paid


@pytest.mark.rule("bounty")
@pytest.mark.parametrize(
    ("kind", "enemy", "bounty"),
    [
        ("hunt", [foe(skill, "full") for skill in (1, 2, 3, 4, 5, 6)], 160_000),
        ("hunt", [foe(3, "half"), foe(4)], 6_000),
        ("hunt", [foe(3, "full", on_foot=True)], 0),
        ("depot", [foe(3, "full")], 0),
    ],
)
def test_bounty_is_paid_on_a_hunt_won_or_lost(kind, enemy, bounty):
    campaign = played(started(team(), kind=kind), won=False, enemy=tuple(enemy))
    assert total(campaign, "bounty") == bounty


def test_the_most_bounty_is_that_for_killing_every_outlaw():
    gang = [replace(CAR, skill=2), replace(CAR, skill=4), Design(name="Man", chassis="pedestrian")]
    job = against(replace(team().offers[0], kind="hunt"), gang)
    assert most_bounty(job, rules()) == 8_000 + 20_000
    assert most_bounty(replace(job, kind="depot"), rules()) == 0


@pytest.mark.rule("confidence")
def test_confidence_stops_at_ten_and_cancels_at_nothing():
    assert played(replace(team(), confidence=9), grade="hard").confidence == 10
    nearly = after(team(), Rest(), Rest(), Rest())
    assert (nearly.confidence, nearly.round, nearly.verdict) == (1, 4, None)
    for cancelled in (after(nearly, Rest()), played(nearly, won=False)):
        assert (cancelled.verdict, cancelled.round) == ("cancelled", 4)
        assert play.next_steps(cancelled) == []


@pytest.mark.rule("confidence")
def test_a_win_with_no_hfv_pays_but_proves_nothing():
    campaign = played(started(team(), "hard", force=(Seat(CAR_ID, DRIVER),)))
    assert (campaign.confidence, total(campaign, "pay")) == (4, 80_000)


@pytest.mark.rule("trials-end")
@pytest.mark.parametrize(
    ("confidence", "won", "verdict", "why"),
    [
        (7, True, "adopted", "finale-won"),
        (6, True, "shelved", "too-little-confidence"),
        (10, False, "shelved", "finale-lost"),
        (1, False, "shelved", "finale-lost"),
    ],
)
def test_the_finale_gives_the_verdict(confidence, won, verdict, why):
    campaign = played(at_the_finale(confidence), won=won)
    assert facts(campaign, Ended) == [Ended(round=2, verdict=verdict, why=why)]
    assert "over" in refusal(campaign, Rest())


@pytest.mark.rule("trials-end")
def test_the_finale_needs_an_hfv_and_cannot_be_put_off():
    finale = at_the_finale(7)
    assert "needs an HFV" in refusal(finale, StartJob(finale.offers[0].id, (Seat(CAR_ID, DRIVER),)))
    assert "put off" in refusal(finale, Rest())
    assert after(finale, GiveUp()).verdict == "shelved"
    assert after(started(team()), GiveUp()).verdict == "cancelled"


def test_with_no_money_machine_or_pilot_there_is_still_a_step():
    steps = [Scrap(HFV_ID), Scrap(CAR_ID), *(Dismiss(id) for id in (ACE, SPARE_PILOT, DRIVER))]
    bare = replace(with_cash(after(at_the_finale(1), *steps), 0), store=())
    assert play.next_steps(bare) == [GiveUp()]


def after_a_disaster(**numbers):
    """Both machines are wrecked and left behind, and both crews are dead."""
    return played(team(**numbers), harm(40, killed=True), harm(18, killed=True), won=False)


@pytest.mark.rule("sponsor-relief")
def test_one_bad_battle_can_be_survived_on_the_sponsors_loan():
    campaign = after(with_cash(after_a_disaster(), 0), TakeLoan())
    cadet = campaign.machines[-1]
    assert (cadet.name, cadet.design.chassis, campaign.confidence) == ("Cadet", "light-hfv", 1)
    assert "sponsor's" in refusal(campaign, Scrap(cadet.id))
    assert "sponsor's" in refusal(campaign, Refit(cadet.id, replace(cadet.design, weapons=())))
    assert played(campaign).confidence == 2
    assert "only once" in refusal(played(campaign, harm(36)), TakeLoan())


@pytest.mark.rule("sponsor-relief")
def test_a_novice_comes_with_the_loan_if_nobody_can_pilot_it():
    campaign = after(with_cash(after_a_disaster(), 0), Dismiss(SPARE_PILOT), TakeLoan())
    assert facts(campaign, Hired)[-1].kind == "lent"
    assert started(campaign).phase == "fighting"


@pytest.mark.rule("sponsor-relief")
def test_there_is_no_loan_for_a_team_that_can_do_without():
    lame = played(team(), harm(criticals=["engine"]))
    assert "before the team's first job" in refusal(team(CAR), TakeLoan())
    assert "has an HFV" in refusal(played(team()), TakeLoan())
    assert "its own" in refusal(with_cash(lame, 15_000), TakeLoan())
    assert after(with_cash(lame, 14_999), TakeLoan()).machines[-1].lent
    assert "afford to buy" in refusal(with_cash(after_a_disaster(), 300_000), TakeLoan())
    assert "too little confidence" in refusal(after_a_disaster(confidence_start=3), TakeLoan())


@pytest.mark.parametrize(("rounds", "best"), [(2, 6), (3, 8), (8, 10)])
def test_the_best_confidence_counts_a_hard_win_in_each_round_before_the_finale(rounds, best):
    campaign = team(trials_rounds=rounds, confidence_start=4, confidence_hard=2, confidence_most=10)
    assert sponsor.best_confidence(campaign) == best
