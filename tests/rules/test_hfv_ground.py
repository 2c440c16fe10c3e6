"""What an HFV walks over. A Standard HFV has armour 5, 40 points and optimum control 4."""

import pytest
from harness import arena, do, pass_until, place, seen, sheet

from hfv.model.orders import Order

BOG = [[0, 0], [400, 0], [400, 95], [0, 95]]


def walking(mph, piece=None, marker=None, design="standard-hfv", **figures):
    """Going north from (100, 100), towards something that the first move will reach."""
    terrain = [{"at": [100, 92], "heading": 90, **piece}] if piece else []
    markers = [{"kind": marker, "at": [100, 90]}] if marker else []
    return arena([place(design, 100, 100, speed=mph, **figures)], terrain=terrain, markers=markers)


def limits(events):
    return [event.facts["limit"] for event in events if event.kind == "hazard"]


@pytest.mark.rule("hfv-off-road")
@pytest.mark.parametrize("ground", ["open", "rough", "soft-sand", "bog"])
def test_an_hfv_never_rolls_for_off_road_damage(ground):
    battle = arena(
        [place("light-hfv", 100, 100, speed=45)],
        table={"ground": ground, "width": 400, "depth": 400},
    )
    pass_until(battle, 0, turn=2)
    assert (seen(battle, 0).points, seen(battle, 0).max_speed) == (36, 45)


@pytest.mark.rule("hfv-soft-ground", "hfv-off-road")
@pytest.mark.parametrize(
    ("ground", "y", "figures"),
    [
        ("bog", 94.9, (3, 7)),
        ("soft-sand", 94.9, (3, 7)),
        ("bog", 95.1, (4, 15)),
        ("rough", 90, (4, 15)),
    ],
)
def test_soft_ground_under_its_centre_costs_1_handling_and_half_its_acceleration(
    ground, y, figures
):
    battle = arena([place("light-hfv", 100, y)], areas=[{"ground": ground, "points": BOG}])
    assert (seen(battle, 0).handling, seen(battle, 0).acceleration) == figures


@pytest.mark.rule("hfv-soft-ground")
def test_soft_ground_takes_neither_figure_below_1():
    ours = [place("light-hfv", 100, 50, handling=1, acceleration=1)]
    hfv = seen(arena(ours, areas=[{"ground": "bog", "points": BOG}]), 0)
    assert (hfv.handling, hfv.acceleration, hfv.out_of_control) == (1, 1, False)


@pytest.mark.rule("hfv-soft-ground")
def test_an_hfv_recovers_on_leaving_soft_ground():
    ours = [place("light-hfv", 100, 90, 180, 20)]
    battle = arena(ours, areas=[{"ground": "bog", "points": BOG}])
    do(battle, "pass")
    assert (seen(battle, 0).handling, seen(battle, 0).acceleration) == (4, 15)


@pytest.mark.rule("step-over")
@pytest.mark.parametrize(
    ("kind", "key"), [("wall", "height-ft"), ("road-block", "height-ft"), ("ditch", "across-ft")]
)
def test_an_hfv_steps_over_4_ft_and_collides_with_more(kind, key):
    battle = walking(40, {"kind": kind, key: 4})
    do(battle, "pass")
    assert (seen(battle, 0).y, seen(battle, 0).speed) == (92, 40)

    battle = walking(40, {"kind": kind, key: 4.1})
    do(battle, "ram", 1, 4, 5)  # the left leg, then two +2 hits
    assert (seen(battle, 0).points, seen(battle, 0).speed) == (37, 0)


@pytest.mark.rule("step-over")
@pytest.mark.parametrize(
    "other",
    [
        place("renegade", 100, 88),
        place("renegade", 100, 88, wrecked=True),
        place("bike", 100, 88, wrecked=True, posture="fallen"),
    ],
)
def test_an_hfv_never_steps_over_a_vehicle_or_a_wreck(other):
    battle = arena([place("heavy-hfv", 100, 100, speed=20)], [other, place("bike", 300, 300)])
    assert "in the way" in battle.why_not(Order("pass"))


@pytest.mark.rule("hfv-hazards")
@pytest.mark.parametrize("kind", ["sand", "debris"])
@pytest.mark.parametrize(("mph", "dice", "after"), [(30, (), 30), (31, (3,), 31), (31, (4,), 26)])
def test_sand_and_debris_are_hazards_at_30(kind, mph, dice, after):
    battle = walking(mph, {"kind": kind})
    do(battle, "pass", *dice)
    assert seen(battle, 0).speed == after


@pytest.mark.rule("hfv-hazards")
@pytest.mark.parametrize(("dice", "fate"), [((1, 2), None), ((1, 1, 1), "train")])
def test_a_railroad_is_no_hazard_at_any_speed_but_the_train_still_comes(dice, fate):
    battle = walking(40, {"kind": "railroad"}, max_speed=100)
    sheet(battle, 0).speed = 100  # no stock HFV reaches the crossing's limit of 60
    do(battle, "pass", *dice)
    assert seen(battle, 0).gone == fate


@pytest.mark.rule("hfv-hazards")
def test_an_hfv_takes_the_hazard_of_a_manoeuvre_as_a_car_does():
    assert limits(do(walking(40), "turn", degrees=70)) == []
    assert limits(do(walking(40), "turn", 1, degrees=71)) == [39]


@pytest.mark.rule("hfv-passives")
@pytest.mark.parametrize("marker", ["oil", "spikes"])
def test_plain_oil_and_spikes_do_nothing_to_an_hfv(marker):
    battle = walking(40, marker=marker)
    do(battle, "brake", mph=1)
    assert (seen(battle, 0).points, seen(battle, 0).handling) == (40, 4)


@pytest.mark.rule("hfv-passives")
@pytest.mark.parametrize(
    ("marker", "damage", "handling"),
    [("mines", 3, 4), ("explosive-spikes", 2, 4), ("burning-oil", 1, 3)],
)
def test_mines_and_passives_that_burn_or_explode_hit_a_leg(marker, damage, handling):
    battle = walking(40, marker=marker)
    do(battle, "pass", 4, 6, 1)  # the right leg, and a critical wasted on its empty mount
    hfv = seen(battle, 0)
    assert (hfv.points, hfv.handling) == (40 - (6 + damage - 5), handling)
    assert hfv.criticals == (("right-leg", "weapon"),)


@pytest.mark.rule("hfv-passives")
def test_burning_oil_and_smoke_are_the_usual_hazards_for_an_hfv():
    assert limits(do(walking(40, marker="burning-oil"), "brake", 1, 1, 1, mph=1)) == [30]
    battle = walking(40, marker="smoke", max_speed=100)
    sheet(battle, 0).speed = 61
    assert limits(do(battle, "pass", 1)) == [60]


@pytest.mark.rule("hfv-off-road")
@pytest.mark.parametrize("ground", ["pavement", "open", "rough", "bog"])
@pytest.mark.parametrize(("degrees", "dice", "hazards"), [(70, (), []), (71, (1,), [39])])
def test_its_turns_have_the_limit_for_pavement_on_any_ground(ground, degrees, dice, hazards):
    table = {"ground": ground, "width": 400, "depth": 400}
    battle = arena([place("cadet", 100, 100, speed=40)], table=table)
    assert limits(do(battle, "turn", *dice, degrees=degrees)) == hazards


@pytest.mark.rule("step-over")
def test_the_log_tells_once_of_stepping_over_something():
    battle = walking(40, {"kind": "wall", "name": "the fence", "height-ft": 4, "length": 20})
    pass_until(battle, 0, turn=2)
    told = [event.text for event in battle.events if event.rule == "step-over"]
    assert told == ["Steps over the fence"]


@pytest.mark.rule("hfv-soft-ground")
def test_the_log_tells_of_entering_bog_and_of_leaving_it():
    strip = {"ground": "bog", "points": [[0, 80], [400, 80], [400, 95], [0, 95]]}
    battle = arena([place("standard-hfv", 100, 100, speed=40)], areas=[strip])
    pass_until(battle, 0, turn=3)
    told = [event for event in battle.events if event.rule == "hfv-soft-ground"]
    assert [(event.turn, event.phase, event.kind) for event in told] == [
        (1, 1, "enters-soft-ground"),
        (2, 1, "leaves-soft-ground"),
    ]
    assert "bog" in told[0].text
