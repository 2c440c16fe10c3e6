"""Positions in which a sensible player has one plain thing to do."""

import pytest
from harness import arena, place, seen

from hfv import make_bot

STUCK = {"acceleration": 0}
PARKED = place("stock-offensive-6", 390, 390, **STUCK)  # out of everyone's range


def fought(battle, bot="standard"):
    battle.play({"A": make_bot(bot), "B": make_bot()})
    return battle


def kinds(battle, id=0):
    return [event.kind for event in battle.events if event.unit_id == id]


def first_order(battle, bot="standard"):
    battle.play({"B": make_bot("never-steers")})
    return make_bot(bot).choose(battle.view("A"))


def building(x, y, length, width, **more):
    return {"kind": "building", "at": [x, y], "length": length, "width": width, **more}


@pytest.mark.parametrize("design", ["picket", "stock-offensive-6", "outrider", "rifleman"])
def test_it_finds_its_way_out_of_a_dead_end_without_touching_a_wall(design):
    yard = [building(330, 200, 84, 4), building(310, 160, 4, 40), building(310, 240, 4, 40)]
    side = {"goal": "escape", "exit": "east"}
    battle = arena(
        [place(design, 310, 200, 90)], [place("renegade", 9, 9)], side=side, terrain=yard
    )
    assert fought(battle).ended_by == "escape"
    assert "hits-obstacle" not in kinds(battle)


def test_a_walker_steps_over_the_wall_that_a_car_drives_round():
    terms = {
        "side": {"goal": "escape", "exit": "east"},
        "terrain": [{"kind": "wall", "at": [350, 200], "length": 60}],
    }
    walker, car = (
        fought(arena([place(design, 310, 200, 90)], [place("renegade", 9, 9)], **terms))
        for design in ("picket", "patrol")
    )
    assert (walker.ended_by, car.ended_by) == ("escape", "escape")
    assert "steps-over" in kinds(walker)
    assert "hits-obstacle" not in kinds(car)


def test_it_steps_out_of_a_fire_corridor_when_it_has_no_shot_and_a_beginner_does_not():
    def order(bot):
        hunter = place("walker-hunter", 200, 130, heading=180, **STUCK)
        walker = place(
            "light-hfv", 200, 200, speed=25, weapons={"left-arm": "grenade-launcher-40mm"}
        )
        return first_order(arena([walker], [hunter]), bot)

    assert order("standard").action == "turn"
    assert order("beginner").action != "turn"


def test_it_shoots_the_enemy_that_can_hurt_it_and_a_beginner_the_nearest():
    def target(bot):
        enemies = [place("renegade", 190, 180), place("walker-hunter", 215, 170, **STUCK)]
        return first_order(arena([place("picket", 200, 200, **STUCK)], enemies), bot).target

    assert (target("standard"), target("beginner")) == (2, 1)


def test_it_saves_grenades_that_need_a_six_and_a_beginner_does_not():
    def order(bot):
        gunner = place("heavy-hfv", 200, 200, weapons={"left-arm": "grenade-launcher-40mm"})
        return first_order(arena([gunner], [place("heavy-hfv", 200, 100)]), bot)

    assert (order("standard").action, order("beginner").action) == ("move-off", "shoot")


def test_it_aims_above_a_wall_that_covers_the_legs():
    wall = {"kind": "wall", "at": [200, 186], "heading": 90, "height-ft": 14}
    gunner = place("standard-hfv", 200, 200, weapons={"left-shoulder": "heavy-laser"}, **STUCK)
    target = place("heavy-hfv", 200, 180, weapons={"left-body": "chain-gun"}, **STUCK)
    assert first_order(arena([gunner], [target], terrain=[wall])).aim == "body"


def test_it_crouches_behind_a_wall_when_it_cannot_shoot_back():
    wall = {"kind": "wall", "at": [200, 194], "heading": 90, "height-ft": 8}
    hider = place("light-hfv", 200, 200, weapons={"left-arm": "machine-gun-6mm"}, **STUCK)
    sniper = place("heavy-hfv", 200, 10, 180, weapons={"left-arm": "heavy-laser"}, **STUCK)
    assert first_order(arena([hider], [sniper], terrain=[wall])).action == "crouch"


def test_a_car_that_has_passed_its_target_comes_round_and_fires():
    car = place("stock-offensive-6", 212, 200, heading=90, speed=40)
    battle = fought(
        arena(
            [car],
            [place("heavy-hfv", 200, 200, 270, weapons={"left-leg": "rag-tube-40mm"}, **STUCK)],
        )
    )
    assert "fires" in kinds(battle)


def test_it_drives_round_its_own_mines():
    mines = [{"kind": "mines", "at": [340, y], "side": "A"} for y in (192, 200, 208)]
    side = {"goal": "escape", "exit": "east"}
    car = place("patrol", 280, 200, heading=90, speed=40)
    battle = fought(arena([car], [place("renegade", 9, 9)], side=side, markers=mines))
    assert battle.ended_by == "escape"
    assert "enters" not in kinds(battle)


def test_two_walkers_with_no_guns_come_to_blows():
    battle = fought(arena([place("heavy-hfv", 170, 200, skill=5)], [place("heavy-hfv", 230, 215)]))
    assert {"kicks", "punches"} & set(kinds(battle))


def test_it_stands_up():
    battle = fought(
        arena([place("picket", 100, 100, posture="fallen")], [place("picket", 300, 300)])
    )
    assert next(event for event in battle.events if event.rule == "stand-up").turn == 1


def test_someone_who_has_only_to_last_stays_on_the_table():
    battle = arena([place("pedestrian", 10, 10)], [PARKED], **{"at-turn-limit": "A"})
    assert fought(battle).winner == "A"
    assert seen(battle, 0).gone is None


def test_a_bike_that_can_do_no_more_withdraws_by_its_own_edge():
    battle = fought(arena([place("bike", 60, 20, 90)], [PARKED], side={"home": "west"}))
    assert seen(battle, 0).gone == "withdrew"


YARD = {"zones": [{"name": "the yard", "at": [160, 140], "radius": 10}], "points-to-win": 5}
MAST = {"terrain": [building(200, 20, 6, 6, name="the mast", damage=20), building(150, 60, 30, 30)]}


@pytest.mark.parametrize(
    ("side", "plan"),
    [
        ({"goal": "hold"}, YARD),
        ({"goal": "destroy", "structures": ["the mast"]}, MAST),
        ({"goal": "carry-off", "exit": "west"}, {"cargo": [{"name": "box", "at": [70, 140]}]}),
    ],
)
def test_it_meets_its_goal_when_nobody_is_in_the_way(side, plan):
    battle = fought(arena([place("picket", 100, 100, speed=40)], [PARKED], side=side, **plan))
    assert (battle.winner, battle.ended_by) == ("A", side["goal"])


def test_a_convoy_makes_for_its_exit():
    truck, figures = place("hauler", 100, 100)
    units = [(truck | {"convoy": True}, figures), place("picket", 100, 120)]
    battle = fought(arena(units, [PARKED], side={"goal": "escort", "exit": "west"}))
    assert battle.ended_by == "escort"


def test_the_never_steers_habit_keeps_its_heading_and_speed_and_still_fires():
    battle = arena([place("picket", 100, 390, speed=20)], [place("picket", 130, 250, **STUCK)])
    fought(battle, "never-steers")
    own = [event for event in battle.events if event.unit_id == 0]
    assert "fires" in kinds(battle)
    assert not {"turn", "accelerate", "brake"} & {event.rule for event in own}


@pytest.mark.parametrize(
    ("at_limit", "points", "closes"),
    [("draw", (40, 25), True), ("draw", (25, 40), False), ("A", (40, 25), False)],
)
def test_with_half_the_turns_gone_the_side_that_is_ahead_will_not_settle_for_a_draw(
    at_limit, points, closes
):
    # From 18 spaces only their lasers tell, at about a point a turn.
    ours = place("constable", 120, 200, 90, points=points[0])
    theirs = place("constable", 268, 200, 270, points=points[1], **STUCK)
    battle = fought(arena([ours], [theirs], turn_limit=12, at_turn_limit=at_limit))
    moves = [event.turn for event in battle.events if event.unit_id == 0 and event.kind == "move"]
    assert moves[:1] == ([7] if closes else [])


def orders_of(battle, turns):
    """Those that side A gives in the first turns, against an enemy that holds its course."""
    given = []
    battle.play({"B": make_bot("never-steers")})
    while not battle.over and battle.turn <= turns:
        given.append(make_bot().choose(battle.view("A")))
        battle.apply(given[-1])
        battle.play({"B": make_bot("never-steers")})
    return given


def test_in_a_long_fight_its_patience_ends_after_fifteen_turns():
    ours = place("constable", 120, 200, 90)
    theirs = place("constable", 268, 200, 270, points=22, **STUCK)
    battle = fought(arena([ours], [theirs], turn_limit=80))
    moves = [event.turn for event in battle.events if event.unit_id == 0 and event.kind == "move"]
    assert moves[0] == 16


@pytest.mark.parametrize(("at_limit", "fastest"), [("B", 45), ("A", 25)])
def test_it_goes_flat_out_for_an_enemy_that_has_only_to_last(at_limit, fastest):
    battle = arena([place("cadet", 20, 20, 135, speed=25)], [PARKED], at_turn_limit=at_limit)
    orders_of(battle, 3)
    assert seen(battle, 0).speed == fastest


def test_it_makes_a_u_turn_when_its_way_lies_behind_it():
    side = {"goal": "escape", "exit": "west"}
    battle = arena([place("picket", 200, 200, 90, speed=10)], [PARKED], side=side)
    assert first_order(battle).action == "u-turn"


def test_an_escort_stays_by_its_convoy_while_the_enemy_is_far_off():
    truck, figures = place("hauler", 300, 100, 270, speed=20)
    units = [(truck | {"convoy": True}, figures), place("picket", 300, 120, 270, speed=20)]
    battle = arena(units, [PARKED], side={"goal": "escort", "exit": "west"})
    orders_of(battle, 4)
    assert seen(battle, 1).x < 280
