"""What a check says will follow from it."""

import pytest

import hfv


def follows(check, dice, **flags):
    return " ".join(hfv.roll_check(check, dice=dice, **flags).follows)


def test_a_fall_halves_the_speed_and_slides_by_the_new_speed_factor():
    assert follows("fall", [6], speed=45) == (
        "It takes one hit at +3, on a random location. "
        "It slows from 45 to 22 mph, slides 2 spaces, and stops."
    )
    assert hfv.roll_check("fall", dice=[6], speed=45).speed == 45  # the check itself stops short


def test_under_the_head_on_option_it_stops_where_it_falls():
    said = follows("fall", [6], speed=45, options={"fall-speed": "head-on"})
    assert said.endswith("It stops where it falls.")


@pytest.mark.parametrize(
    ("face", "then"), [(1, "back under control"), (3, "control test"), (5, "spins")]
)
def test_a_skid_loses_5_mph_straight_or_10_slewing(face, then):
    said = follows("control", [face], speed=40, car=True, skill=1, handling=1)  # d6 + 2 - 1
    assert "keeps straight and slows to 35 mph or slews one lane and slows to 30 mph" in said
    assert then in said


def test_a_panic_brake_says_both_speeds():
    said = follows("hazard", [5], speed=80, limit=50, braking=30)  # 5 + 3 - 4, at 5 mph a point
    assert said == "It slows from 80 to 60 mph."


def test_a_ram_says_what_each_of_the_two_loses():
    # One hit each at +1: 4 + 1 against armour 3, and 3 + 1 against the same.
    said = follows("ram", [4, 3], rammer="renegade", target="renegade", speed=20)
    assert said == (
        "Renegade (target) loses 1 point. "
        "Renegade (rammer) loses 2 points and goes from 20 to 0 mph."
    )


def test_the_hits_of_a_ram_are_numbered():
    with pytest.raises(hfv.DieNeeded) as need:
        hfv.roll_check("ram", dice=[1], rammer="renegade", target="picket", speed=40)
    assert need.value.prompt.startswith("Damage (hit 2 of 2): d6")


def test_a_fall_is_told_by_the_numbers_in_force(tmp_path):
    rules = tmp_path / "hard.toml"
    rules.write_text("[numbers]\nfall-hits = 2\nfall-damage-modifier = 1\n")
    said = follows("fall", [6], speed=45, house_rules=rules)
    assert said.startswith("It takes 2 hits at +4, each on a random location.")
