import pytest
from companion.kitchen_table import at, choice, last_step, say, sheet, table


def game():
    return table([at("picket", 40)], [at("renegade", 30), at("rifleman")])


def points(game, id, left):
    return say(game, "referee", id, "points", left)


def figures(unit):
    return unit.points, unit.max_speed, unit.acceleration, unit.handling


def test_an_increment_that_is_corrected_away_and_passed_again_counts_once():
    played = say(game(), "referee", 1, "hit", 8, "front", "no", 3)  # 3 + 8 - 3 armour
    assert figures(sheet(played, 1)) == (10, 90, 17, 3)
    assert figures(sheet(points(played, 1, 13), 1)) == (13, 100, 20, 4)
    say(played, "referee", 1, "hit", 3, "front", "no", 3)
    assert figures(sheet(played, 1)) == (10, 90, 17, 3)


def test_a_vehicle_corrected_to_0_is_a_wreck_and_given_points_fights_again():
    played = points(table([at("picket", 10)], [at("pursuit", 30)]), 1, 0)
    assert (sheet(played, 1).wrecked, played.prompt.text) == (
        True,
        "Victory for A: no other side is left in the fight",
    )
    points(played, 1, 20)
    assert (figures(sheet(played, 1)), sheet(played, 1).wrecked) == ((20, 120, 30, 5), False)
    assert played.prompt.unit == 1
    assert choice(played, "accelerate")
    assert not any(each.why_not for each in played.prompt.choices)


@pytest.mark.parametrize(
    ("kind", "lost"), [("no", 2 + 5 - 5), ("piercing", 2 + 5), ("both", 2 + 5)]
)
def test_the_referee_can_call_an_armour_piercing_hit(kind, lost):
    played = say(table([at("picket")], [at("renegade")]), "referee", 0, "hit", 5, "body", kind, 2)
    assert sheet(played, 0).points == 40 - lost


def test_one_critical_is_repaired_by_name_and_the_figures_follow():
    played = say(game(), "referee", 0, "hit", 0, "left-leg", "no", 6, 4, 1)  # a hip
    say(played, "referee", 0, "hit", 0, "right-leg", "no", 6, 5)  # a foot
    assert figures(sheet(played, 0)) == (38, 35, 6, 3)
    hip = choice(say(played, "referee", 0), "critical:0")
    assert (hip.group, hip.label, hip.detail) == ("Repair", "Hip", "left leg")
    assert figures(sheet(say(played, hip.id), 0)) == (38, 40, 12, 3)
    assert last_step(played, "correction") == ["Referee: repaired: hip"]


def test_a_figure_that_the_referee_set_outlasts_repairs_until_it_is_taken_back():
    played = say(points(game(), 1, 10), "referee", 1, "handling", 1)
    assert figures(sheet(points(played, 1, 18), 1)) == (18, 100, 20, 1)
    assert sheet(say(played, "referee", 1, "fault:0"), 1).handling == 4


def test_a_leg_that_the_referee_destroys_drags_until_it_is_put_right():
    played = say(game(), "referee", 0, "destroyed_legs:left")
    assert (sheet(played, 0).max_speed_cap, sheet(played, 0).modifiers[0].by) == (5, 3)
    assert sheet(say(played, "referee", 0, "destroyed_legs:left"), 0) == sheet(game(), 0)


def test_the_log_lists_the_figures_that_a_repair_gives_back():
    played = points(points(game(), 1, 10), 1, 13)
    returned = ["Acceleration 17 to 20", "Handling 3 to 4", "Maximum speed 90 to 100"]
    assert last_step(played, "change") == returned


def test_a_moving_vehicle_corrected_to_zero_handling_is_out_of_control():
    assert sheet(say(game(), "referee", 1, "handling", 0), 1).out_of_control


def test_a_bike_that_is_no_longer_a_wreck_has_its_rider_back():
    played = say(
        table([at("outrider"), at("picket", 10)], [at("renegade", 5)]), "referee", 0, "wrecked"
    )
    while not sheet(played, 0).no_driver:
        say(played, "pass")
    bike = sheet(say(played, "referee", 0, "wrecked"), 0)
    assert (bike.wrecked, bike.no_driver) == (False, False)
