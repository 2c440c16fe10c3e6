import pytest
from harness import rolling, unit

from hfv.rules.damage.criticals import critical
from hfv.rules.moving.falls import fall, stand_up
from hfv.rules.rams.impacts import Impact
from hfv.rules.rams.ramming import ram
from hfv.rules.shooting.weapons import why_unusable
from hfv.rules.victory import why_out_of_fight

ADD = {"stand-roll": "add"}


@pytest.mark.rule("arm-jam")
@pytest.mark.parametrize(
    ("options", "jammed"),
    [(None, [3, 4]), ({"arm-jam": "next-turn"}, [3, 4]), ({"arm-jam": "this-turn"}, [3])],
)
def test_a_jam_lasts_through_the_next_turn_or_only_this_one(options, jammed):
    hfv = unit(weapons={"left-arm": "chain-gun"})
    with rolling(4, turn=3, options=options) as ump:
        critical(ump, hfv, "left-arm", 0)
    assert [turn for turn in (3, 4, 5) if why_unusable(hfv, hfv.weapons[0], turn)] == jammed


@pytest.mark.rule("fall-speed")
@pytest.mark.parametrize(
    ("options", "after"),
    [(None, (22, 2)), ({"fall-speed": "shunt"}, (22, 2)), ({"fall-speed": "head-on"}, (0, 0))],
)
def test_a_fall_halves_the_speed_or_stops_dead_for_the_same_damage(options, after):
    hfv = unit("light-hfv", speed=45)
    with rolling(3, 5, options=options) as ump:
        fall(ump, hfv, "kick")
    assert ((hfv.speed, hfv.slides), hfv.points) == (after, 32)


@pytest.mark.rule("shunt-hits")
@pytest.mark.parametrize(
    ("options", "mph", "hits"),
    [(None, 60, 2), ({"shunt-hits": "one"}, 60, 1), ({"shunt-hits": "one"}, 20, 0)],
)
def test_a_shunt_gives_a_hit_for_each_speed_factor_of_difference_or_just_one(options, mph, hits):
    rammer, target = unit("renegade", speed=mph), unit("renegade", id=1, speed=10)
    with rolling(*[4] * 2 * hits, options=options) as ump:
        ram(ump, rammer, target, Impact("shunt"))
    assert rammer.points == target.points == 18 - hits * (4 + 2 - 3)


@pytest.mark.rule("stand-roll")
@pytest.mark.parametrize(("die", "posture"), [(1, "upright"), (2, "fallen")])
def test_as_printed_the_stand_roll_adds_optimum_control(die, posture):
    hfv = unit(posture="fallen", points=39, handling=2, skill=2)
    with rolling(die, options=ADD) as ump:
        stand_up(ump, hfv, 5)
    assert hfv.posture == posture


@pytest.mark.rule("stand-roll")
@pytest.mark.parametrize(("points", "why"), [(40, ""), (39, "cannot-stand")])
def test_as_printed_a_damaged_hfv_with_optimum_control_3_can_never_stand(points, why):
    with rolling(options=ADD) as ump:
        assert why_out_of_fight(ump, unit(posture="fallen", points=points, handling=3)) == why
