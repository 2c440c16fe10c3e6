import pytest
from harness import arena, do, pass_until, place, rolling, seen, unit

from hfv.catalogue.rulebook import stock_rulebook
from hfv.model.events import kind_of
from hfv.model.facts import Hit, Shot
from hfv.model.orders import Order
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.shooting.firing import fire
from hfv.rules.victory import why_out_of_fight


def on_foot(enemy=None, **plan):
    return arena([place("rifleman", 100, 100)], enemy and [enemy], **plan)


def north(cm, **firing):
    return Order("walk", degrees=0, cm=cm, **firing)


@pytest.mark.rule("pedestrian-phase")
def test_pedestrians_act_once_a_turn_before_phase_1_and_the_most_skilful_first():
    battle = arena(
        [place("rifleman", 100, 100, skill=2), place("renegade", 200, 200, speed=40)],
        [place("rifleman", 120, 100, skill=5)],
    )
    acted = []
    for _ in range(5):
        acted.append((battle.turn, battle.phase, battle.acting.id))
        do(battle, "pass")
    assert acted == [(1, 0, 2), (1, 0, 0), (1, 1, 1), (1, 2, 1), (2, 0, 2)]


@pytest.mark.rule("pedestrian-phase")
def test_a_pedestrian_walks_8_cm_or_walks_4_and_fires():
    battle = on_foot(place("renegade", 100, 70))
    assert battle.why_not(north(8)) == battle.why_not(north(4, mount="hands", target=1)) == ""
    assert "up to 8 cm" in battle.why_not(north(9))
    assert "up to 4 cm and fire" in battle.why_not(north(5, mount="hands", target=1))
    do(battle, "walk", 2, 5, degrees=0, cm=4, mount="hands", target=1)
    assert (seen(battle, 0).y, seen(battle, 1).points) == (96, 15)


@pytest.mark.rule("pedestrian-phase")
@pytest.mark.parametrize(("kind", "key"), [("wall", "height-ft"), ("ditch", "across-ft")])
@pytest.mark.parametrize(("feet", "crosses"), [(4, True), (4.1, False)])
def test_a_pedestrian_crosses_what_an_hfv_steps_over(kind, key, feet, crosses):
    battle = on_foot(terrain=[{"kind": kind, "at": [100, 96], "heading": 90, key: feet}])
    assert (battle.why_not(north(8)) == "") == crosses


@pytest.mark.rule("pedestrian-phase")
def test_a_pedestrian_cannot_cross_a_car_or_stop_on_another_pedestrian():
    assert "in the way" in on_foot(place("renegade", 100, 96, 90)).why_not(north(8))
    battle = on_foot(place("rifleman", 100, 96, skill=1))
    assert "standing there" in battle.why_not(north(4))
    assert battle.why_not(north(8)) == ""


@pytest.mark.rule("pedestrian-phase")
def test_a_pedestrian_sets_off_no_passive_and_rolls_for_no_road_hazard():
    battle = on_foot(
        markers=[{"kind": "mines", "at": [100, 92]}],
        terrain=[{"kind": "railroad", "at": [100, 92], "heading": 90}],
    )
    battle.apply(north(8), ())
    assert (seen(battle, 0).points, battle.view().markers[0].face_up) == (3, False)


@pytest.mark.rule("pedestrian-phase")
@pytest.mark.parametrize(("y", "fate"), [(93.5, "killed"), (94, None)])
def test_a_train_kills_a_pedestrian_who_is_on_the_line(y, fate):
    battle = arena(
        [place("rifleman", 115, y)],
        [place("renegade", 100, 100, speed=20), place("renegade", 300, 300)],
        terrain=[{"kind": "railroad", "at": [100, 90], "heading": 90}],
    )
    do(battle, "pass")
    do(battle, "pass", 1, 1, 1)
    assert seen(battle, 0).gone == fate


@pytest.mark.rule("con")
@pytest.mark.parametrize(("con", "state"), [(3, ""), (2, "unconscious"), (1, "killed")])
def test_a_pedestrian_is_unconscious_at_0_con_and_dead_below_it(con, state):
    pedestrian = unit("rifleman", points=con)
    with rolling(4) as ump:
        take_hits(ump, pedestrian, Hit(0, "front"))
        assert why_out_of_fight(ump, pedestrian) == state
    assert [kind_of(event) for event in ump.events if kind_of(event) not in ("roll", "change")] == [
        state
    ] * bool(state)


@pytest.mark.rule("con")
def test_a_typical_pedestrian_has_3_con_and_a_trained_fighter_4():
    assert (unit("pedestrian").points, unit("rocketeer").points) == (3, 4)


@pytest.mark.rule("wound-roll")
@pytest.mark.parametrize(
    ("die", "con", "skill"), [(1, 9, 4), (2, 8, 3), (3, 8, 3), (4, 7, 2), (5, 7, 2), (6, 5, 4)]
)
def test_the_wound_roll_adds_damage_and_takes_off_body_armour(die, con, skill):
    pedestrian = unit("rocketeer", points=9, armour=2)
    with rolling(die) as ump:
        take_hits(ump, pedestrian, Hit(2, "front", he=True))
    assert (pedestrian.points, pedestrian.skill) == (con, skill)


@pytest.mark.rule("pedestrian-fire")
@pytest.mark.parametrize(("x", "y"), [(100, 70), (130, 100), (100, 130), (70, 100)])
def test_a_pedestrian_turns_freely_and_may_aim_as_high_as_it_likes(x, y):
    shot = Order("shoot", mount="hands", target=1, aim="left-arm")
    assert on_foot(place("light-hfv", x, y)).why_not(shot) == ""


@pytest.mark.rule("pedestrian-fire")
@pytest.mark.parametrize(
    ("target", "die", "hits"),
    [("renegade", 2, False), ("renegade", 3, True), ("rifleman", 4, False), ("rifleman", 5, True)],
)
def test_a_pedestrian_makes_the_usual_hit_roll_and_is_2_harder_to_hit(target, die, hits):
    with rolling(die, *[1] * hits) as ump:
        assert fire(ump, unit("rifleman"), 0, unit(target, id=1), Shot(4)) == hits


@pytest.mark.rule("pedestrian-weapons")
@pytest.mark.parametrize(
    ("name", "figures"), [("rifle", (1, False, 1, 8, 10)), ("rpg", (5, True, 0, 12, 2))]
)
def test_the_rifle_and_the_rpg_have_their_figures_and_house_prices(name, figures):
    gun = stock_rulebook().weapons[name]
    assert (gun.damage, gun.armour_piercing, gun.accuracy, gun.range, gun.shots) == figures
    assert gun.source == stock_rulebook().chassis["pedestrian"].source == "house"


@pytest.mark.rule("pedestrian-weapons")
@pytest.mark.parametrize(("design", "points"), [("standard-hfv", 40 - 7), ("heavy-hfv", 44 - 4)])
def test_an_rpg_ignores_armour_up_to_5_and_halves_any_thicker(design, points):
    hfv = unit(design, id=1)
    with rolling(4, 3, 2) as ump:
        fire(ump, unit("rocketeer"), 0, hfv, Shot(4))
    assert hfv.points == points


@pytest.mark.rule("run-over")
@pytest.mark.parametrize("design", ["renegade", "bike"])
@pytest.mark.parametrize(("mph", "con"), [(20, 3), (41, 2), (81, 0)])
def test_a_pedestrian_who_is_run_over_rolls_at_the_speed_factor_and_is_put_aside(design, mph, con):
    battle = arena(
        [place(design, 100, 100, speed=mph)],
        [place("rocketeer", 100.5, 92), place("renegade", 300, 300)],
    )
    pass_until(battle, 0)
    do(battle, "pass", 1)
    assert (seen(battle, 1).points, seen(battle, 1).x) == pytest.approx((con, 103), abs=0.05)
    assert (seen(battle, 0).y, seen(battle, 0).speed) == (92, mph)
