"""The offers: their variety, their enemies, and that any force fits their tables."""

from functools import cache
from random import Random

import msgspec
import pytest
from campaign.job_tools import BOOK, KINDS, entrant, job_of, rules
from msgspec.structs import replace

from hfv.battle.flaws import flaws_of
from hfv.campaign.jobs.briefings import GRUDGES, STORIES
from hfv.campaign.jobs.fielding import scenario_for, warning_for, why_not_field
from hfv.campaign.jobs.job import MOST_IN_A_FORCE, Job
from hfv.campaign.jobs.offers import offers, strength_for
from hfv.campaign.jobs.result import Fought, JobResult, UnitResult
from hfv.campaign.jobs.sites import SETTINGS, Survey
from hfv.campaign.jobs.worth import worth_of
from hfv.catalogue.designs import stock_design
from hfv.generator.maps import scenario_of
from hfv.model.damage import POINTS, Adjust, Damage
from hfv.model.wear import WeaponWear, Wear
from hfv.rating.pool import WORTHS

DENTED = Wear(damage=(Damage(POINTS, Adjust("points", -3)),), weapons=(WeaponWear(spent=1),))


def fought(job, *got_away):
    """A win, in which the enemies of those names were dented and all the rest were wrecked."""
    enemy = tuple(
        UnitResult(name=u.name, skill=3, end="left" if u.name in got_away else "out", wear=DENTED)
        for u in job.enemy.side.units
    )
    result = JobResult(
        won=True, ended_by="rout", turns=5, engaged=True, holds_field=True, team=(), enemy=enemy
    )
    return Fought(job=job, result=result)


@cache
def campaign(seed):
    """Each round's offers, and the jobs taken from them at random."""
    boards, past, dice = [], [], Random(seed)
    for round in range(1, 8):
        boards.append(offers(seed, round, BOOK, past))
        past.append(fought(dice.choice(boards[-1])))
    return boards, past


@pytest.mark.rule("job-offers")
@pytest.mark.parametrize("seed", range(4))
def test_a_round_has_three_kinds_and_grades_and_a_team_meets_five_kinds(seed):
    boards, past = campaign(seed)
    for round, jobs in enumerate(boards):
        assert len({job.kind for job in jobs}) == 3
        assert [(job.grade, job.pay - 5000 * round) for job in jobs] == [
            ("easy", 30_000),
            ("even", 50_000),
            ("hard", 80_000),
        ]
    assert len({each.job.kind for each in past}) >= 4  # whichever it takes; the finale is a fifth
    everything = [job for jobs in boards for job in jobs]
    assert {job.kind for job in everything} == set(KINDS)
    assert len({job.title for job in everything}) == len({job.id for job in everything}) == 21
    names = [unit.name for each in past for unit in each.result.enemy]
    assert len(set(names)) == len(names)


def test_a_team_that_shuns_new_kinds_is_offered_all_six_and_fights_five():
    past, offered = [], set()
    for round in range(1, 9):
        jobs, done = offers(0, round, BOOK, past), {each.job.kind for each in past}
        offered |= {job.kind for job in jobs}
        past.append(fought(max(jobs, key=lambda job: job.kind in done)))
        assert round < 4 or offered >= set(KINDS)
    assert len({each.job.kind for each in past}) == 5  # with the finale


def test_a_rule_set_sets_each_kinds_enemy_and_how_many_jobs_have_a_bonus():
    halved = {f"opposition_{kind.replace('-', '_')}": 50 for kind in KINDS}
    _, even, _ = offers(1, 1, rules(**halved))
    assert 0.8 * 130_000 <= even.enemy.worth <= 130_000
    assert all(job.bonus for job in offers(1, 1, rules(job_bonus_chance=100)))
    assert not any(job.bonus for job in offers(1, 1, rules(job_bonus_chance=0)))


def test_each_kind_has_a_story_for_every_round_before_the_finale():
    assert {len(STORIES[kind]) for kind in KINDS} == {len(GRUDGES)} == {7}


def test_the_offers_follow_from_the_seed_and_can_be_stored():
    jobs = offers(1, 1, BOOK)
    assert jobs == offers(1, 1, BOOK) != offers(2, 1, BOOK)
    assert msgspec.json.decode(msgspec.json.encode(jobs), type=tuple[Job, ...]) == jobs


@pytest.mark.rule("job-opposition")
@pytest.mark.parametrize("seed", range(4))
def test_no_enemy_is_over_budget_once_skill_and_equipment_count(seed):
    for round, jobs in enumerate(campaign(seed)[0]):
        for job, share in zip(jobs, (0.7, 1, 1.35), strict=True):
            budget = (260_000 + 15_000 * round) * share * strength_for(job.kind, BOOK.numbers) / 100
            worth = sum(worth_of(unit.design, BOOK) for unit in job.enemy.side.units)
            assert 0.85 * budget <= worth == job.enemy.worth <= budget
            assert job.enemy.side.runs_at == 50


def test_skill_equipment_and_damage_each_change_a_worth():
    picket = stock_design("picket", BOOK)
    assert worth_of(picket, BOOK, DENTED) < worth_of(picket, BOOK) == WORTHS["picket"]
    assert worth_of(replace(picket, skill=5), BOOK) > 215_000
    assert worth_of(stock_design("picket-refit", BOOK), BOOK) > 215_000


def test_an_enemy_who_got_away_returns_dented_and_reloaded_until_beaten():
    first = job_of("hunt")
    seed = next(seed for seed in range(99) if first in offers(seed, 1, BOOK))
    fugitive = first.enemy.side.units[-1]
    past = [fought(first, fugitive.name)]
    (again,) = (job for job in offers(seed, 2, BOOK, past) if job.enemy.returning)
    assert again.enemy.returning == (fugitive.name,)
    assert again.enemy.side.name == first.enemy.side.name
    assert fugitive.name in again.briefing
    assert first.title in again.briefing
    units = scenario_for(again, [entrant("picket")], BOOK).start.units
    back = next(unit for unit in units if unit.name == fugitive.name)
    assert back.points == back.design.points - 3
    assert all(each.shots == each.weapon.shots for each in back.weapons)
    assert not any(job.enemy.returning for job in offers(seed, 3, BOOK, [*past, fought(again)]))
    assert not any(job.enemy.returning for job in offers(seed, 2, rules(enemy_returns=0), past))


@pytest.mark.rule("job-finale")
def test_the_last_round_is_one_job_against_hfvs_with_no_way_back():
    (job,) = offers(1, 8, BOOK)
    scenario = scenario_for(job, [entrant("picket")], BOOK)
    assert job.kind == "finale"
    assert {unit.kind for unit in scenario.start.units if unit.side} == {"hfv"}
    assert 400_000 < job.enemy.worth <= 480_000
    assert scenario.plan.sides[0].home is None


@pytest.mark.parametrize("kind", [*KINDS, "finale"])
def test_one_machine_or_a_dozen_fit_and_the_goal_can_be_met(kind):
    for size in (1, MOST_IN_A_FORCE):
        scenario = scenario_for(job_of(kind), [entrant("bombard")] * size, BOOK)
        assert flaws_of(scenario) == []
    assert scenario_of(scenario.plan, BOOK).start == scenario.start


@pytest.mark.parametrize(("start", "most"), [(20_000, 1), (3_000_000, 6)])
def test_the_least_and_the_most_opposition_still_make_a_battle(start, most):
    for job in offers(1, 1, rules(opposition_start=start)):
        assert 1 <= len(job.enemy.side.units) <= most + 1
        assert scenario_for(job, [entrant("cadet")], BOOK).sides[1] == job.enemy.side.name


def test_a_machine_named_like_an_enemy_is_told_apart():
    job = job_of("hunt")
    name = job.enemy.side.units[0].name
    units = scenario_for(job, [entrant("picket", name)], BOOK).start.units
    assert [unit.name for unit in units[:2]] == [f"{name} 2", name]


def test_a_force_is_refused_or_warned_in_words():
    job, wreck = job_of("cargo"), Wear(damage=(Damage(POINTS, Adjust("handling", -9)),))
    assert why_not_field(job, [], BOOK) == "pick at least one machine"
    assert "cannot fight" in why_not_field(job, [entrant("hauler", wear=wreck)], BOOK)
    assert "free hand" in warning_for(job, [entrant("patrol")], BOOK)
    assert warning_for(job, [entrant("picket")], BOOK) == ""


def test_a_rule_set_sets_each_kinds_turns_and_its_structures_points():
    kinds = ("road-block", "depot", "convoy", "cargo", "block", "hunt", "finale")
    turns = {kind: 31 + place for place, kind in enumerate(kinds)}
    book = rules(
        **{f"turns_{kind.replace('-', '_')}": most for kind, most in turns.items()},
        road_block_points=7,
        depot_points=5,
        depot_worth_a_point=50_000,
        block_turns_held=2,
    )
    sites = {
        kind: SETTINGS[kind](Survey("the thing", 100_000, Random(1), book)).site for kind in kinds
    }
    assert {kind: site.turn_limit for kind, site in sites.items()} == turns
    assert sites["road-block"].map.terrain[-1].damage == 7
    assert sites["depot"].map.terrain[-1].damage == 5 + 2
    assert sites["block"].points_to_win == 2
