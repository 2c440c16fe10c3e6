import pytest
from harness import arena, place, rolling, unit

from hfv.catalogue.rulebook import stock_rulebook
from hfv.errors import BadInput
from hfv.model.facts import Hit
from hfv.model.orders import Order
from hfv.rules.characteristics import adverse_control, is_immobile, optimum_control
from hfv.rules.damage.criticals import strike_part
from hfv.rules.damage.taking_hits import lose_points, take_hits
from hfv.rules.moving.falls import fall_check

FIGURES = ("damage", "increments", "armour", "max_speed", "acceleration", "braking", "handling")


@pytest.mark.rule("light-hfv", "standard-hfv", "heavy-hfv")
@pytest.mark.parametrize(
    ("name", "figures", "cost", "payload"),
    [
        ("light-hfv", (36, (27, 18, 9), 4, 45, 15, 10, 4), 200_000, 1400),
        ("standard-hfv", (40, (30, 20, 10), 5, 40, 12, 8, 4), 225_000, 1750),
        ("heavy-hfv", (44, (33, 22, 11), 6, 35, 10, 6, 4), 250_000, 2000),
    ],
)
def test_each_chassis_has_the_articles_figures(name, figures, cost, payload):
    chassis = stock_rulebook().chassis[name]
    assert tuple(getattr(chassis, figure) for figure in FIGURES) == figures
    assert (chassis.cost, chassis.payload) == (cost, payload)


@pytest.mark.rule("hfv-pilot")
@pytest.mark.parametrize(("skill", "controls"), [(3, (4, 3)), (4, (4, 4)), (5, (5, 4))])
def test_pilot_skill_counts_towards_control_as_drive_skill_does(skill, controls):
    hfv = unit(skill=skill)
    assert (optimum_control(hfv), adverse_control(hfv)) == controls


@pytest.mark.rule("hfv-pilot")
def test_a_better_pilot_stays_up_on_a_roll_that_floors_a_worse_one():
    hfv = unit(speed=40, skill=5)
    with rolling(6) as ump:
        fall_check(ump, hfv, "kick")
    assert hfv.posture == "upright"


@pytest.mark.rule("hfv-counter")
@pytest.mark.parametrize("posture", ["upright", "crouched", "fallen"])
def test_the_counter_is_8_cm_square_in_any_posture(posture):
    def in_the_way(x, y):
        battle = arena(
            [place("renegade", x, y, speed=20)], [place("standard-hfv", 100, 100, posture=posture)]
        )
        return bool(battle.why_not(Order("pass")))

    assert (in_the_way(100, 116), in_the_way(100, 115.5)) == (False, True)
    assert (in_the_way(106, 110), in_the_way(105.5, 110)) == (False, True)


@pytest.mark.rule("hfv-counter")
def test_two_hfvs_may_stand_8_cm_apart_and_no_closer():
    arena([place("light-hfv", 100, 100), place("heavy-hfv", 108, 100)])
    with pytest.raises(BadInput, match="overlaps"):
        arena([place("light-hfv", 100, 100), place("heavy-hfv", 107.5, 100)])


@pytest.mark.rule("hfv-chassis")
def test_hits_on_every_location_come_off_one_pool_of_points():
    hfv = unit()
    with rolling(3, 3, 3) as ump:
        for where in ("left-leg", "body", "right-arm"):
            take_hits(ump, hfv, Hit(4, where))
    assert hfv.points == 40 - 3 * 2


@pytest.mark.rule("hfv-chassis")
@pytest.mark.parametrize(("lost", "figures"), [(10, (40, 12, 4)), (11, (30, 9, 3))])
def test_an_hfv_suffers_an_increment_on_dropping_below_it(lost, figures):
    hfv = unit()
    with rolling() as ump:
        lose_points(ump, hfv, lost)
    assert (hfv.max_speed, hfv.acceleration, hfv.handling) == figures


@pytest.mark.rule("hfv-immobile")
def test_increments_and_hip_damage_never_take_acceleration_below_1():
    hfv = unit(acceleration=2)
    with rolling(1) as ump:
        lose_points(ump, hfv, 11)
        assert hfv.acceleration == 1
        strike_part(ump, hfv, "left-leg", "hip", 0)
    assert hfv.acceleration == 1
    assert not is_immobile(hfv)


@pytest.mark.rule("hfv-immobile")
@pytest.mark.parametrize(
    ("state", "why"),
    [
        ({"acceleration": 1, "max_speed": 1, "criticals": ["leg-destroyed"]}, ""),
        ({"acceleration": 0}, "it is immobile"),
        ({"max_speed": 0}, "it is immobile"),
        ({"criticals": ["leg-destroyed", "leg-destroyed"]}, "it is immobile"),
        ({"posture": "crouched"}, "it must rise first"),
        ({"posture": "fallen"}, "it must stand up first"),
    ],
)
def test_an_immobile_crouched_or_fallen_hfv_can_neither_reverse_nor_move_off(state, why):
    battle = arena(
        [place("standard-hfv", 100, 100, weapons={"left-arm": "chain-gun"}, **state)],
        [place("renegade", 100, 60, speed=5)],
    )
    battle.apply(Order("pass"))
    assert battle.why_not(Order("reverse")) == battle.why_not(Order("move-off", 1)) == why


@pytest.mark.rule("hfv-immobile")
@pytest.mark.parametrize(("posture", "action"), [("upright", "crouch"), ("crouched", "rise")])
@pytest.mark.parametrize(("legs_lost", "why"), [(1, ""), (2, "both its legs are destroyed")])
def test_it_needs_a_leg_to_crouch_or_rise(posture, action, legs_lost, why):
    state = {"posture": posture, "criticals": ["leg-destroyed"] * legs_lost}
    battle = arena(
        [place("standard-hfv", 100, 100, weapons={"left-arm": "chain-gun"}, **state)],
        [place("renegade", 100, 60, speed=5)],
    )
    battle.apply(Order("pass"))
    assert battle.why_not(Order(action)) == why
