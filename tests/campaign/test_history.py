"""The history says what the facts say, and the sheets print as the machines stand."""

import re
from functools import cache

import pytest
from campaign.job_tools import BOOK, entrant, job_of, played
from campaign.test_job_results import battered
from msgspec.structs import replace
from printing.reading import collisions, opened, text_of

from hfv.campaign import play
from hfv.campaign.facts import Casualty, Ended, JobFought
from hfv.campaign.history.rounds import chapters
from hfv.campaign.history.stories import stories
from hfv.campaign.history.verdict import verdict_on
from hfv.campaign.jobs.fielding import scenario_for
from hfv.campaign.prints import record_sheets
from hfv.campaign.steps import GiveUp, Rename, Rest
from hfv.printing.scenario_kit import make_scenario_kit


@cache
def three_rounds():
    return played(2, rounds=3)


def ended(campaign, verdict, why):
    end = Ended(round=campaign.round, verdict=verdict, why=why)
    return replace(campaign, phase="over").noting(end)


def test_each_round_has_a_chapter():
    campaign = three_rounds()
    fought = [fact for fact in campaign.facts if isinstance(fact, JobFought)]
    told = [each for each in chapters(campaign) if each.won is not None]
    assert [(each.title, each.won) for each in told] == [
        (fact.fought.job.title, fact.fought.result.won) for fact in fought
    ]
    assert all(line.step for each in told for line in each.moments)
    rested = play.apply(played(2, rounds=0), Rest())
    assert [(each.round, each.won) for each in chapters(rested)] == [(1, None)]


def test_a_story_tells_of_each_job_and_every_enemy_beaten_under_todays_names():
    campaign = three_rounds()
    first = next(fact for fact in campaign.facts if isinstance(fact, JobFought))
    campaign = play.apply(campaign, Rename("pilot", "de la {Rosa}", first.force[0].pilot))
    told = {(story.of, story.id): story for story in stories(campaign)}
    for fact in (each for each in campaign.facts if isinstance(each, JobFought)):
        for seat, unit in zip(fact.force, fact.fought.result.team, strict=True):
            for story in told["pilot", seat.pilot], told["machine", seat.machine]:
                line = next(each for each in story.lines if each.job and each.round == fact.round)
                assert fact.fought.job.enemy.side.name in line.text
                assert all(name in line.text for name in unit.took_out if name[0].isupper())
    assert "de la {Rosa}" in told["machine", first.force[0].machine].lines[1].text
    for text in (line.text for story in told.values() for line in story.lines):
        assert text.endswith(".")
        assert not re.search(r"\.\.|  | [,.]|None", text)


@pytest.mark.parametrize(
    ("verdict", "why"),
    [
        ("adopted", "finale-won"),
        ("shelved", "finale-lost"),
        ("shelved", "too-little-confidence"),
        ("cancelled", "no-confidence"),
        ("cancelled", "gave-up"),
    ],
)
def test_the_verdict_names_the_machine_the_dead_and_the_money(verdict, why):
    campaign = three_rounds()
    assert verdict_on(campaign) is None
    pilot = campaign.pilots[0]
    death = Casualty(round=1, pilot=pilot.id, machine=0, harm="killed")
    word = verdict_on(ended(campaign.without_pilot(pilot).noting(death), verdict, why))
    text = " ".join(word.paragraphs)
    assert word.headline.lower().startswith(verdict)
    assert f"{pilot.name} (\u201c{campaign.past[0].job.title}\u201d)" in text
    assert "Picket went out on" in text
    assert f"${campaign.cash:,}" in text


def test_a_campaign_given_up_with_nothing_bought_still_has_a_verdict():
    word = verdict_on(play.apply(play.new_campaign(1, BOOK), GiveUp()))
    assert word.paragraphs[1:] == ("The team never took a job.",)


def crosses(page):
    """Each is two slanting lines."""
    slanting = [d for d in page.get_drawings() if d["items"][0][0] == "l" and len(d["items"]) == 1]
    return sum(d["rect"].width > 1 and d["rect"].height > 1 for d in slanting) // 2


def test_a_jobs_kit_prints_the_crew_the_damage_and_each_spent_shot():
    def sheet(machine):
        scenario = scenario_for(job_of("hunt"), [machine], BOOK)
        return opened(make_scenario_kit(scenario, parts=["sheets"]).pdf)[0]

    worn, fresh = sheet(battered()), sheet(entrant("picket"))
    text = text_of(worn)
    assert "Ash" in text
    assert "Starts damaged: 7 points lost; hip (left leg)." in text
    assert "Goes without: 6mm machine gun." in text
    assert crosses(worn) - crosses(fresh) == 7 + 1 + 3 + 1  # points, the hip, shots and the fault
    assert collisions(worn) == []


def test_the_teams_sheets_print_between_jobs():
    campaign = played(2, rounds=0)
    campaign = campaign.with_machine(replace(campaign.machines[0], wear=battered().wear))
    pages = opened(record_sheets(campaign).pdf)
    assert "7 points lost" in text_of(pages[0])
    assert campaign.pilots[0].name in text_of(pages[0])
    assert "Starts damaged" not in text_of(pages[-1])
