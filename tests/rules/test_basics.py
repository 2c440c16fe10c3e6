import pytest
from harness import arena, do, place, rolling, unit
from motoring import car, road, spot

from hfv.dice.scripted import ScriptedDice
from hfv.dice.sources import SeededDice
from hfv.errors import BadInput
from hfv.model.damage import Adjust, other
from hfv.model.facts import Hazard
from hfv.rules.characteristics import adverse_control, optimum_control
from hfv.rules.condition import adjust, lose_speed
from hfv.rules.damage.criticals import strike_part
from hfv.rules.damage.locations import left_or_right
from hfv.rules.moving.hazards import hazard_roll


@pytest.mark.rule("dice")
def test_a_die_shows_one_to_six():
    dice = SeededDice(1)
    assert {dice.d6("") for _ in range(200)} == {1, 2, 3, 4, 5, 6}
    for face in (0, 7):
        with pytest.raises(BadInput):
            ScriptedDice([face])


@pytest.mark.rule("dice")
def test_odd_is_left_and_even_is_right():
    with rolling(1, 2, 3, 4, 5, 6) as ump:
        assert [left_or_right(ump, car(), "dice") for _ in range(6)] == ["left", "right"] * 3


@pytest.mark.rule("dice")
def test_speed_never_goes_below_zero():
    slow = car(5)
    with rolling() as ump:
        lose_speed(ump, slow, "skid", 10)
    assert slow.speed == 0


@pytest.mark.rule("dice")
def test_halving_rounds_down():
    worn = car(acceleration=17)
    with rolling(2) as ump:
        strike_part(ump, worn, "front", "engine", 0)
    assert worn.acceleration == 8


@pytest.mark.rule("scale")
@pytest.mark.parametrize(
    ("design", "length", "width"),
    [("renegade", 8, 4), ("bike", 8, 4), ("light-hfv", 8, 8), ("pedestrian", 2, 2)],
)
def test_counters_have_their_sizes(design, length, width):
    def pair(across, along):
        return arena([place(design, 100, 100), place(design, 100 + across, 100 + along)])

    for across, along in ((width, 0), (0, length)):
        assert spot(pair(across, along), 1)[:2] == (100 + across, 100 + along)
        with pytest.raises(BadInput, match="overlaps"):
            pair(across * 0.95, along * 0.95)


@pytest.mark.rule("scale")
def test_a_heading_is_any_whole_degree():
    battle = road(20)
    do(battle, "turn", degrees=-1)
    assert spot(battle)[2] == 359


@pytest.mark.rule("drive-skill")
def test_a_driver_has_skill_3_unless_the_design_says_otherwise():
    assert unit("renegade").skill == 3


@pytest.mark.rule("drive-skill", "no-driver")
@pytest.mark.parametrize(("lost", "gone"), [(2, False), (3, True), (4, True)])
def test_a_driver_at_skill_0_or_less_cannot_drive(lost, gone):
    driven = car(40)
    with rolling() as ump:
        adjust(ump, driven, "crit-driver", Adjust("skill", -lost), other("crit-driver"))
    assert (driven.no_driver, driven.out_of_control) == (gone, gone)


@pytest.mark.rule("optimum-control", "adverse-control")
@pytest.mark.parametrize(
    ("handling", "skill", "optimum", "adverse"), [(4, 3, 4, 3), (2, 5, 5, 2), (4, 4, 4, 4)]
)
def test_optimum_is_the_higher_and_adverse_the_lower(handling, skill, optimum, adverse):
    driven = car(handling=handling, skill=skill)
    assert (optimum_control(driven), adverse_control(driven)) == (optimum, adverse)


@pytest.mark.rule("optimum-control")
@pytest.mark.parametrize(("skill", "outcome"), [(5, "ok"), (4, "panic-brake")])
def test_a_good_driver_makes_up_for_poor_handling(skill, outcome):
    with rolling(4) as ump:
        assert hazard_roll(ump, car(40, handling=1, skill=skill), Hazard("sand", 30)) == outcome
