"""Injuries, mileage, hiring and wages."""

import pytest
from campaign.team_tools import (
    ACE,
    CAR_ID,
    DRIVER,
    HFV_ID,
    SPARE_PILOT,
    after,
    cost,
    facts,
    foe,
    fought,
    harm,
    played,
    refusal,
    started,
    team,
    total,
    with_cash,
)
from msgspec.structs import replace

from hfv.campaign.crews import gain_mileage, recruit_for, skill_of, why_unfit
from hfv.campaign.facts import Casualty, MileageGained, PilotLeft
from hfv.campaign.forces import force_of, usual_force
from hfv.campaign.steps import Dismiss, Hire, ReplaceLimb, Rest, StartJob
from hfv.campaign.team import Seat, Training

UNFOUGHT = {"won": False, "engaged": False}  # so that no mileage hides a loss of skill


def skill(campaign, pilot=ACE):
    return skill_of(campaign, campaign.pilot(pilot), "pilot")


@pytest.mark.rule("mileage")
@pytest.mark.parametrize(
    ("enemy", "gained"),
    [
        ([foe(1)], 1 + 0 + 3 // 3),
        ([foe(2), foe(4)], 1 + 2 + 4 // 4),
        ([foe(3, "full"), foe(2, "full")], 1 + 1 + 4 // 2),
        ([foe(2, "full"), foe(6, "full", on_foot=True)], 1 + 0 + 3 // 2),
    ],
)
def test_mileage_counts_the_best_enemy_and_the_dead(enemy, gained):
    campaign = played(team(), enemy=tuple(enemy))
    assert [(fact.pilot, fact.trade, fact.gained) for fact in facts(campaign, MileageGained)] == [
        (ACE, "pilot", gained),
        (DRIVER, "drive", gained),
    ]


@pytest.mark.rule("mileage", "hfv-pilot")
def test_mileage_goes_only_to_the_skill_that_was_used():
    fighting = started(team(), force=(Seat(HFV_ID, SPARE_PILOT), Seat(CAR_ID, ACE)))
    assert [entrant.skill for entrant in force_of(fighting, fighting.force)] == [3, 1]
    ace = played(fighting).pilot(ACE)
    assert (ace.pilot, ace.drive) == (Training(3, 5), Training(2, 2))


@pytest.mark.rule("mileage")
def test_the_dead_and_those_who_never_engaged_gain_nothing():
    assert facts(played(team(), **UNFOUGHT), MileageGained) == []
    campaign = played(team(), harm(killed=True))
    assert [fact.pilot for fact in facts(campaign, MileageGained)] == [DRIVER]


@pytest.mark.rule("skill-advance")
@pytest.mark.parametrize(
    ("mileage", "reached"),
    [(4, 2), (5, 3), (9, 3), (10, 4), (19, 4), (20, 5), (39, 5), (40, 6), (999, 6)],
)
def test_skill_rises_with_mileage(mileage, reached):
    campaign = gain_mileage(team(), team().pilot(DRIVER), "drive", mileage)
    assert campaign.pilot(DRIVER).drive == Training(reached, mileage)


@pytest.mark.rule("healing")
def test_an_injury_lasts_through_the_next_round_and_a_hurt_leaves_nothing():
    assert skill(played(team(), harm(hurt=True), **UNFOUGHT)) == 3
    injured = played(team(), harm(injured=True), **UNFOUGHT)
    assert force_of(injured, [Seat(HFV_ID, ACE)])[0].skill == 2
    assert skill(after(injured, Rest())) == 3


@pytest.mark.rule("healing", "cybernetics")
@pytest.mark.parametrize(("kind", "left", "price"), [("arm", 1, 8_000), ("leg", 2, 10_000)])
def test_a_lost_limb_costs_skill_until_both_of_the_pair_are_replaced(kind, left, price):
    maimed = after(played(team(), harm(limbs_lost=(f"left-{kind}",)), **UNFOUGHT), Rest())
    one, other = ReplaceLimb(ACE, f"left-{kind}"), ReplaceLimb(ACE, f"right-{kind}")
    assert (skill(maimed), cost(maimed, one)) == (left, price)
    assert skill(after(maimed, one)) == 2
    assert skill(after(maimed, one, other)) == 3
    assert "no need" in refusal(after(maimed, one), one)
    assert "no need" in refusal(maimed, ReplaceLimb(DRIVER, f"left-{kind}"))


@pytest.mark.rule("cybernetics")
def test_a_cybernetic_limb_can_be_lost_again():
    lost = harm(limbs_lost=("left-leg",))
    campaign = after(played(team(), lost), ReplaceLimb(ACE, "left-leg"))
    ace = played(started(campaign, force=(Seat(HFV_ID, ACE),)), lost).pilot(ACE)
    assert (ace.limbs_lost, ace.cybernetics) == (("left-leg",), ())


@pytest.mark.rule("healing")
def test_nobody_crews_a_machine_without_legs():
    campaign = played(team(), harm(limbs_lost=("left-leg", "right-leg")))
    assert "both legs" in refusal(campaign, StartJob(campaign.offers[0].id, (Seat(HFV_ID, ACE),)))
    assert usual_force(campaign)[0] == Seat(HFV_ID, SPARE_PILOT)


@pytest.mark.rule("ko-kills")
def test_a_knock_out_kills_a_driver_and_ejecting_saves_one():
    campaign = fought(team(), harm(ejected=True), harm(knocked_out=True))
    assert [(fact.pilot, fact.harm) for fact in facts(campaign, Casualty)] == [
        (ACE, "ejected"),
        (DRIVER, "killed"),
    ]
    assert [pilot.id for pilot in campaign.pilots] == [ACE, SPARE_PILOT]
    assert campaign.pilot(ACE) == team().pilot(ACE)


@pytest.mark.rule("ko-kills")
def test_a_knock_out_kills_a_pilot_on_one_or_two():
    fighting, harms = started(team()), {}
    for seed in range(40):
        (casualty,) = facts(fought(replace(fighting, seed=seed), harm(knocked_out=True)), Casualty)
        harms[casualty.die] = casualty.harm
    assert harms == {1: "killed", 2: "killed"} | dict.fromkeys((3, 4, 5, 6), "knocked-out")


@pytest.mark.rule("ko-kills")
def test_a_pilot_who_lives_through_a_knock_out_misses_one_round():
    campaign = played(team(cockpit_ko_kills=0), harm(knocked_out=True))
    assert "in hospital until round 3" in why_unfit(campaign, campaign.pilot(ACE))
    rested = after(campaign, Rest())
    assert why_unfit(rested, rested.pilot(ACE)) == ""
    slow = played(team(cockpit_ko_kills=0, ko_rounds=3), harm(knocked_out=True))
    assert "in hospital until round 5" in why_unfit(slow, slow.pilot(ACE))


def test_a_knock_out_is_not_rolled_afresh_by_playing_the_round_another_way():
    busy = after(team(), Hire("novice"), Hire("veteran"), Dismiss(DRIVER))
    for seed in range(5):
        ways = [started(team(), "easy"), started(busy, "hard", force=(Seat(HFV_ID, ACE),))]
        ends = [fought(replace(way, seed=seed), harm(knocked_out=True)) for way in ways]
        assert facts(ends[0], Casualty) == facts(ends[1], Casualty)


@pytest.mark.rule("hire-novice")
def test_novices_are_always_to_be_had():
    assert cost(team(), Hire("novice")) == 5_000
    campaign = after(team(), Hire("novice"), *[Hire("novice", "drive")] * 8)
    assert [(p.pilot.skill, p.drive.skill) for p in campaign.pilots[3:5]] == [(2, 1), (1, 2)]
    assert len({pilot.name for pilot in campaign.pilots}) == 12
    assert "at most 12" in refusal(campaign, Hire("novice"))


@pytest.mark.rule("hire-novice", "skill-advance")
def test_each_round_has_one_veteran_with_the_mileage_of_the_skill():
    offered = set()
    for seed in range(20):
        veteran, fee = recruit_for(replace(team(), seed=seed), Hire("veteran"))
        offered.add((max(veteran.pilot, veteran.drive, key=lambda each: each.skill), fee))
    assert offered == {(Training(3, 5), 30_000), (Training(4, 10), 40_000)}

    hired = after(team(), Hire("veteran"))
    assert after(team(), Hire("novice"), Hire("veteran")).pilots[-1] == hired.pilots[-1]
    assert "no other veteran" in refusal(
        after(hired, Dismiss(hired.pilots[-1].id)), Hire("veteran")
    )
    assert len(after(hired, Rest(), Hire("veteran")).pilots) == 5


def test_a_rule_set_sets_the_veterans_dice():
    for on, skills in ((6, (3, 1)), (0, (1, 4))):
        veteran, _ = recruit_for(team(veteran_skill_3_on=on, veteran_pilot_on=on), Hire("veteran"))
        assert (veteran.pilot.skill, veteran.drive.skill) == skills


@pytest.mark.rule("wages")
def test_wages_are_paid_for_skill_above_two_and_the_unpaid_leave():
    campaign = gain_mileage(team(), team().pilot(SPARE_PILOT), "pilot", 15)  # to skill 5
    assert total(after(campaign, Rest()), "wages") == -(2_000 + 6_000)
    short = after(with_cash(campaign, 7_999), Rest())
    assert [(fact.pilot, fact.why) for fact in facts(short, PilotLeft)] == [(ACE, "unpaid")]
    assert (short.cash, [pilot.id for pilot in short.pilots]) == (1_999, [SPARE_PILOT, DRIVER])


@pytest.mark.rule("wages")
def test_wages_come_out_of_the_rounds_pay():
    assert len(played(with_cash(team(), 0)).pilots) == 3
