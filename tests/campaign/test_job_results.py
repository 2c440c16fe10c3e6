"""A force goes into a battle as it stands, and all that befell it comes out."""

import pytest
from campaign.job_tools import BOOK, KINDS, entrant, job_of
from campaign.team_tools import ACE, DRIVER, after, started, team
from companion.kitchen_table import say
from companion.test_same_as_the_board import moment, play_on_the_board, tell_step
from msgspec.structs import replace

from hfv.battle.battle import Battle
from hfv.battle.internals import resume, state_of
from hfv.battle.wear import wear_of, worn_unit
from hfv.campaign.forces import force_of
from hfv.campaign.jobs import chances
from hfv.campaign.jobs.fielding import battle_seed, scenario_for
from hfv.campaign.jobs.fighting import fight
from hfv.campaign.jobs.job import TEAM
from hfv.campaign.jobs.reading import result_of
from hfv.campaign.jobs.result import CrewResult
from hfv.campaign.steps import ReportResult, Settle
from hfv.campaign.team import Seat
from hfv.companion.companion import Companion
from hfv.dice.scripted import ScriptedDice
from hfv.errors import BadInput
from hfv.model.box import box_at
from hfv.model.design import Fitting
from hfv.model.goals import Result
from hfv.model.orders import Order
from hfv.model.state import Item
from hfv.model.unit import criticals_of
from hfv.model.wear import WeaponWear, Wear
from hfv.rules.damage.criticals import strike_part
from hfv.rules.damage.old_damage import start_damaged
from hfv.rules.ejecting import eject
from hfv.rules.umpire import Umpire

GUNNER = entrant("picket", "Gunner", weapons=(Fitting("right-hand", "autocannon-15mm"),))


def battered():
    """A Picket with 7 points lost, a bad hip, 3 shots spent, a damaged gun and a lost one."""
    fresh = entrant("picket", "Old Bess", skill=4)
    unit = worn_unit(fresh.design, Wear(), BOOK)
    start_damaged(unit, BOOK, 7, ["hip"], "")
    weapons = WeaponWear(spent=3), WeaponWear(), WeaponWear(damaged=True), WeaponWear(lost=True)
    return replace(fresh, wear=replace(wear_of(unit, fresh.design), weapons=weapons))


def is_as_battered(unit):
    chain_gun, _, autocannon = unit.weapons
    return (
        (unit.name, unit.skill, unit.points, unit.max_speed) == ("Old Bess", 4, 40 - 7, 40 - 5)
        and [each.part for each in criticals_of(unit)] == ["hip"]
        and chain_gun.weapon.shots - chain_gun.shots == 3
        and autocannon.damaged
    )


def test_a_machine_goes_in_as_it_stands_through_a_save_and_the_companion():
    scenario = scenario_for(job_of("hunt"), [battered()], BOOK)
    saved = Battle.from_bytes(Battle(scenario, 1, deploy=True).to_bytes())
    companion = Companion.from_bytes(Companion.from_scenario(scenario, seed=1).to_bytes())
    assert is_as_battered(state_of(saved).units[0])
    assert is_as_battered(companion.state.units[0])
    assert saved.scenario.plan == companion.scenario.plan == scenario.plan


def test_a_job_called_off_at_once_leaves_the_machine_as_it_was():
    job, bess = job_of("hunt"), battered()
    battle = Battle(scenario_for(job, [bess], BOOK), 1, deploy=True)
    with pytest.raises(BadInput, match="not over"):
        result_of(job, battle)
    battle.apply(Order("concede"))
    result = result_of(job, battle)
    assert (result.won, result.engaged, result.holds_field) == (False, False, False)
    assert (result.team[0].end, result.team[0].wear) == ("stayed", bess.wear)
    with pytest.raises(BadInput, match="not the job"):
        result_of(job_of("depot"), battle)


def lasting(unit):
    figures = unit.points, unit.armour, unit.max_speed, unit.acceleration, unit.modifiers
    parts = unit.locked_arms, unit.broken_hands, unit.destroyed_legs, unit.fuel_leak
    return figures, parts, [(w.shots, w.damaged, w.disabled, w.destroyed) for w in unit.weapons]


@pytest.mark.rule("job-result")
@pytest.mark.parametrize("kind", [*KINDS, "finale"])
def test_every_point_shot_and_critical_comes_out_and_goes_into_the_next(kind):
    job, force = job_of(kind), [battered(), entrant("patrol")]
    for seed in range(3):
        battle = fight(job, force, BOOK, seed)
        result = result_of(job, battle)
        assert result.won == (battle.winner == TEAM)
        for sent, back, sheet in zip(force, result.team, state_of(battle).units, strict=False):
            assert lasting(worn_unit(sent.design, back.wear, BOOK)) == lasting(sheet)
            if back.end != "out":
                next_job = scenario_for(job, [replace(sent, wear=back.wear)], BOOK)
                assert lasting(next_job.start.units[0]) == lasting(sheet)


def test_the_board_and_the_companion_give_the_same_result(monkeypatch):
    monkeypatch.setattr("hfv.companion.tabletop.Tabletop.show_odds", lambda *_, **__: None)
    job = job_of("depot")
    scenario = scenario_for(job, [battered(), entrant("patrol")], BOOK)
    boards = (play_on_the_board(scenario, seed, True) for seed in range(20))
    seed, board = next(
        (seed, each) for seed, each in enumerate(boards) if not any(s.untold for s in each.steps)
    )
    game = Companion.from_scenario(scenario, seed=seed)
    for step in board.steps:
        if not game.state.result and step.moment == moment(game.state):
            tell_step(game, step)
    told, seen = result_of(job, game), result_of(job, resume(scenario, seed, board.state))

    def without_the_log(result):
        team, enemy = (
            tuple(replace(unit, took_out=(), lost_to="") for unit in side)
            for side in (result.team, result.enemy)
        )
        return replace(result, team=team, enemy=enemy, moments=())

    assert without_the_log(told) == seen
    assert told.moments
    assert told.engaged


def test_a_result_that_the_referee_declares_is_read_with_the_referees_corrections():
    job = job_of("hunt")
    game = Companion.from_scenario(scenario_for(job, [battered()], BOOK), seed=1)
    say(game, "referee", "object", 6, 2)
    say(game, "referee", "result", 0)
    result = result_of(job, game)
    assert (result.won, result.ended_by) == (True, "concession")
    assert result.team[0].wear == battered().wear


def test_a_beaten_enemy_runs_and_leaves_its_weapons():
    job = job_of("hunt")
    battle = fight(job, [entrant("bombard")] * 4, BOOK, 1, record=True)
    result = result_of(job, battle)
    out = {unit.name for unit in result.enemy if unit.end == "out"}
    assert (result.won, result.ended_by, result.holds_field) == (True, "rout", True)
    assert any(not unit.out_of_fight for unit in state_of(battle).units[4:])
    assert {each.owner for each in result.salvage} == out
    assert {name for unit in result.team for name in unit.took_out} <= out
    assert result == result_of(job, Battle.from_bytes(battle.to_bytes()))


class Staged:
    """A battle whose sheets are marked by hand. The enemy's first unit follows the force."""

    def __init__(self, *force, kind="hunt", job=None):
        self.job = job or job_of(kind)
        self.scenario = scenario_for(self.job, force, BOOK)
        self.state = self.scenario.start.copy()
        self.units = self.state.units
        for unit in self.units:
            unit.speed = 0

    def strike(self, id, where, part, *dice):
        ump = Umpire(ScriptedDice(dice), BOOK)
        ump.turn = 3
        strike_part(ump, self.units[id], where, part, 1)
        self.state.items += tuple(
            Item(0, thing, box_at(0, 0, 0, 1, 1)) for thing in self.units[id].dropped
        )

    def ended(self, won, reason="rout"):
        self.state.result = Result(TEAM if won else self.job.enemy.side.name, reason)
        return result_of(self.job, resume(self.scenario, 1, self.state))


@pytest.mark.parametrize(
    ("dice", "crew"),
    [
        ((2,), CrewResult(hurt=True)),
        ((4,), CrewResult(injured=True)),
        ((5, 1, 1), CrewResult(limbs_lost=("left-leg",))),
        ((6,), CrewResult(knocked_out=True)),
    ],
)
def test_a_wound_is_the_crews_and_not_the_machines(dice, crew):
    staged = Staged(entrant("picket"))
    staged.strike(0, "body", "pilot", *dice)
    (unit,) = staged.ended(False).team
    assert (unit.crew, unit.wear) == (crew, Wear())
    assert unit.end == ("out" if crew.knocked_out else "stayed")


def test_a_crew_killed_on_the_table_is_dead_in_the_campaign():
    campaign = started(team(cockpit_ko_kills=6), force=(Seat(1, ACE), Seat(2, DRIVER)))
    staged = Staged(*force_of(campaign, campaign.force), job=campaign.job)
    staged.strike(0, "body", "pilot", 6)
    staged.strike(1, "front", "driver", 6)
    campaign = after(campaign, ReportResult(campaign.job.id, staged.ended(False)), Settle())
    assert [pilot.id for pilot in campaign.former_pilots] == [ACE, DRIVER]
    assert len(campaign.pilots) == 1


def test_one_who_ejects_is_alive_and_a_jam_clears_itself():
    staged = Staged(entrant("enforcer"), entrant("picket"))
    eject(Umpire(ScriptedDice([]), BOOK), staged.units[0])
    staged.strike(1, "left-arm", "arm-jam")
    car, hfv = staged.ended(False).team
    assert (car.crew, car.end, car.wear) == (CrewResult(ejected=True), "out", Wear())
    assert hfv.wear == Wear()


@pytest.mark.parametrize(("won", "weapons"), [(True, ()), (False, (WeaponWear(lost=True),))])
def test_a_dropped_gun_is_found_again_only_by_whoever_holds_the_field(won, weapons):
    staged = Staged(GUNNER)
    staged.strike(0, "right-arm", "hand")
    result = staged.ended(won)
    assert (result.team[0].wear.weapons, result.salvage) == (weapons, ())


def test_a_gun_that_a_broken_hand_cannot_hold_stays_at_home_and_is_not_lost():
    first = Staged(GUNNER)
    first.strike(0, "right-arm", "hand")
    wear = first.ended(True).team[0].wear
    second = Staged(replace(GUNNER, wear=wear))
    assert second.units[0].weapons == ()
    assert second.ended(False).team[0].wear == wear


@pytest.mark.rule("calling-off")
def test_calling_a_job_off_leaves_behind_the_fallen_and_those_that_cannot_move():
    staged = Staged(*[entrant("picket")] * 4)
    staged.units[1].posture, staged.units[2].posture = "crouched", "fallen"
    start_damaged(staged.units[3], BOOK, 0, ["engine"], "")
    result = staged.ended(False, "concession")
    assert [unit.end for unit in result.team] == ["stayed", "stayed", "out", "out"]
    assert not result.holds_field


def test_the_bounty_is_whole_for_a_driver_and_half_for_a_wreck():
    staged = Staged(entrant("picket"))
    staged.units[1].design = replace(staged.units[1].design, systems=())  # so that none saves
    staged.strike(1, "front", "driver", 6)
    start_damaged(staged.units[2], BOOK, 99, [], "")
    result = staged.ended(False)
    assert [unit.bounty for unit in result.enemy[:3]] == ["full", "half", "none"]
    assert (result.engaged, result.salvage) == (True, ())


def test_a_win_by_leaving_holds_no_field_and_the_trucks_are_not_the_teams():
    result = Staged(entrant("picket"), kind="convoy").ended(True, "escort")
    assert (result.won, result.holds_field, len(result.team)) == (True, False, 1)


def test_the_chance_follows_the_force_on_dice_that_are_not_the_battles(monkeypatch):
    job = job_of("hunt")
    assert chances.chance(job, [entrant("courier")], BOOK, 4) == 0
    assert chances.chance(job, [entrant("bombard")] * 4, BOOK, 4) == 1
    seeds, real = [], chances.fought_out
    monkeypatch.setattr(chances, "fought_out", lambda *args: seeds.append(args[1]) or real(*args))
    scenario = scenario_for(job, [entrant("courier")], BOOK)
    chances.wins(scenario, 0, 2)
    chances.wins(scenario, 2, 2)
    assert len({*seeds, *(battle_seed(seed, job) for seed in range(4))}) == 8
