from harness import arena, do, pass_until, place, sheet

from hfv.battle.internals import state_of
from hfv.battle.timetable import MOST_LISTED, Sidelined, timetable_of


def timetable(battle):
    return timetable_of(battle.scenario, state_of(battle))


def upcoming(battle):
    return [(e.unit, e.turn, e.phase, e.moves, e.phases) for e in timetable(battle).upcoming]


def car(y, speed, heading=90, **figures):
    return place("renegade", 100, y, heading, speed, **figures)


def walker(speed, **figures):
    return place("standard-hfv", 100, 100, 90, speed, **figures)


def test_the_fastest_act_first_and_each_moves_in_phases_up_to_its_speed_factor():
    battle = arena([car(100, 20), car(120, 41)], [car(140, 0)])
    assert upcoming(battle) == [(1, 1, 1, True, 3), (0, 1, 1, True, 1), (2, 1, 1, False, 0)]
    do(battle, "pass")
    do(battle, "pass")
    # The slow car has no weapon, and so nothing more to do in this turn.
    assert upcoming(battle) == [(2, 1, 1, False, 0), (1, 1, 2, True, 3), (0, 2, 1, True, 1)]


def test_a_tie_that_is_yet_to_be_rolled_is_marked_and_gives_no_die_away():
    seen = []
    for seed in range(4):
        battle = arena([car(100, 20), car(120, 20, 270)], [car(140, 0)], seed=seed)
        pass_until(battle, 2)
        seen.append([(each.unit, each.tied) for each in timetable(battle).upcoming])
    assert seen == [[(2, False), (0, True), (1, True)]] * 4


def test_one_that_has_declared_a_move_off_goes_at_the_end_of_the_phase():
    battle = arena([car(100, 0)], [car(140, 0)])
    first = battle.acting.id
    do(battle, "move-off", mph=10)
    assert upcoming(battle) == [(1 - first, 1, 1, False, 0), (first, 1, 1, True, 1)]


def test_a_crowd_is_cut_short():
    battle = arena([car(20 + 10 * n, 10 + n) for n in range(15)], [car(300, 0)])
    assert (len(timetable(battle).upcoming), timetable(battle).more) == (MOST_LISTED, 4)


def test_a_slide_runs_into_the_next_turn_and_it_stands_in_the_turn_after():
    # At speed factor 2 it slides in phase 2 of turn 1, and in phase 1 of turn 2.
    battle = arena([walker(22)], [car(200, 10)])
    do(battle, "pass")
    hfv = sheet(battle, 0)
    hfv.posture, hfv.slides = "fallen", 2
    assert timetable(battle).sidelined == [Sidelined(0, "sliding", 2, 3, 1)]
    pass_until(battle, 0)
    assert (battle.turn, battle.phase, timetable(battle).sidelined) == (3, 1, [])


def test_one_that_is_down_or_has_just_stood_is_told_its_next_order():
    battle = arena([walker(0, posture="fallen")], [car(200, 40)])
    assert timetable(battle).sidelined == [Sidelined(0, "down", 0, 1, 1)]
    do(battle, "pass")
    do(battle, "stand-up")
    assert timetable(battle).sidelined == [Sidelined(0, "getting-up", 0, 2, 1)]


def test_one_out_of_control_is_told_its_next_test_unless_the_battle_ends_first():
    for speed, when in ((30, (1, 2)), (20, (None, None))):
        battle = arena([walker(speed)], [car(200, 10)], **{"turn-limit": 1})
        do(battle, "pass")
        sheet(battle, 0).out_of_control = True
        assert timetable(battle).sidelined == [Sidelined(0, "skidding", 0, *when)]
