"""Positions in which the rules make one tactic plainly the best."""

from harness import arena, place

from hfv import Battle, load_scenario, make_bot

STUCK = {"acceleration": 0}


def first_order(battle):
    battle.play({"B": make_bot("never-steers")})
    return make_bot("expert", 1).choose(battle.view("A"))


def test_it_aims_high_when_a_wall_would_stop_a_third_of_its_hits():
    # At range 2 with +2 accuracy, aiming costs nothing.
    wall = {"kind": "wall", "at": [200, 186], "heading": 90, "height-ft": 14}
    gunner = place("standard-hfv", 200, 200, weapons={"left-shoulder": "heavy-laser"}, **STUCK)
    target = place("heavy-hfv", 200, 180, weapons={"left-body": "chain-gun"}, **STUCK)
    order = first_order(arena([gunner], [target], terrain=[wall]))
    assert (order.action, order.aim) == ("shoot", "body")


def test_it_crouches_behind_a_wall_when_it_cannot_shoot_back():
    wall = {"kind": "wall", "at": [200, 194], "heading": 90, "height-ft": 8}
    hider = place("light-hfv", 200, 200, weapons={"left-arm": "machine-gun-6mm"}, **STUCK)
    sniper = place("heavy-hfv", 200, 10, 180, weapons={"left-arm": "heavy-laser"}, **STUCK)
    assert first_order(arena([hider], [sniper], terrain=[wall])).action == "crouch"


def test_it_kicks_a_car_that_is_in_reach_when_it_has_no_gun_and_no_arms():
    brawler = place("heavy-hfv", 200, 200, locked_arms=("left", "right"))
    car = place("stock-offensive-4", 200, 191, heading=180, **STUCK)
    assert first_order(arena([brawler], [car])).action == "kick"


def test_it_rams_a_bike_that_is_in_its_way():
    car = place("interceptor", 200, 200, speed=40)
    bike = place("outrider", 200, 190, heading=90, **STUCK)
    assert first_order(arena([car], [bike])).action == "ram"


def test_looking_ahead_uses_no_real_dice_and_a_seed_repeats():
    battle = Battle(load_scenario("duel"), 1)
    view, untouched = battle.view(battle.side_to_act), battle.copy()
    order = make_bot("expert", 7).choose(view)
    assert make_bot("expert", 7).choose(view) == order
    for each in battle, untouched:
        each.apply(order)
        each.play({side: make_bot() for side in each.scenario.sides})
    assert battle.to_bytes() == untouched.to_bytes()
