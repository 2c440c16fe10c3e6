"""The bots take account of armour, rounds, systems and rule sets."""

import pickle

import pytest
from harness import arena, place, unit

from hfv import Order, make_bot
from hfv.bots.chances import chances_under
from hfv.bots.firepower import Arsenal, harm_from
from hfv.catalogue.designs import build_unit, parse_design
from hfv.catalogue.rulebook import stock_rulebook, with_house_rules
from hfv.model.box import CM, box_at

BOOK = stock_rulebook()
STUCK = {"acceleration": 0}
HEAD = {
    "locations": {"head": {"armour-by": -4}},
    "tables": {"hit-location": ["left-leg", "right-leg", "body", "head", "left-arm", "right-arm"]}
    | {"hfv-head": ["pilot"] * 6},
}


def made(chassis, *weapons, **keys):
    guns = [dict(zip(("mount", "weapon", "ammunition"), each, strict=False)) for each in weapons]
    data = {key.replace("_", "-"): value for key, value in keys.items()}
    return {"name": chassis, "chassis": chassis, "weapons": guns, **data}


def built(data, book=BOOK):
    return build_unit(parse_design(data, book, "test"), book)


def house(**sections):
    return with_house_rules(BOOK, sections, "house.toml")


def order_against(ours, theirs, spaces=4, book=None, bot="standard"):
    """Both stand still, face to face."""
    y = 200 - 8 - (8 * spaces - 7)
    battle = arena(
        [place(ours, 200, 200, **STUCK)], [place(theirs, 200, y, 180, **STUCK)], book=book
    )
    if battle.acting.id != 0:
        battle.apply(Order("pass"))
    return make_bot(bot).choose(battle.view("A"))


GUNNER = made("standard-hfv", ("left-shoulder", "chain-gun"))
TARGET = ("left-shoulder", "machine-gun-6mm")


@pytest.mark.parametrize(
    ("armour", "aims"),
    [
        ({}, [None]),
        ({"body": 4, "arms": 4, "legs": 4}, [None]),
        ({"body": 4, "arms": 4}, ["left-leg", "right-leg"]),
        ({"arms": 4, "legs": 4}, ["body"]),
    ],
)
def test_it_aims_at_the_thin_place_if_there_is_one(armour, aims):
    assert order_against(GUNNER, made("light-hfv", TARGET, steel_armour=armour)).aim in aims


def test_it_does_not_aim_when_the_penalty_costs_more_than_the_armour():
    poor_shot = made("standard-hfv", ("left-shoulder", "siege-laser"))
    target = made("light-hfv", TARGET, steel_armour={"body": 1})
    order = order_against(poor_shot, target, spaces=8)
    assert (order.action, order.aim) == ("shoot", None)
    helped = order_against(poor_shot | {"systems": ["fire-computer"]}, target, spaces=8)
    assert helped.aim not in (None, "body")


def test_with_a_fire_computer_it_leaves_alone_an_arm_that_carries_nothing():
    order = order_against(GUNNER | {"systems": ["fire-computer"]}, made("light-hfv", TARGET))
    assert order.aim in ("body", "left-leg", "right-leg")


def test_with_a_fire_computer_it_aims_at_the_arm_with_the_best_gun():
    assert order_against(GUNNER | {"systems": ["fire-computer"]}, "picket").aim == "right-arm"


def test_it_fires_piercing_rounds_at_steel_and_the_heavier_gun_at_plastic():
    both = made(
        "heavy-hfv",
        ("left-body", "grenade-launcher-40mm", "shaped-plastic"),
        ("right-body", "grenade-launcher-40mm"),
    )
    all_over = {"body": 4, "arms": 4, "legs": 4}
    steel = made("light-hfv", TARGET, steel_armour=all_over)
    book = house(chassis={"light-hfv": {"armour": 0}})
    plastic = made("light-hfv", TARGET, plastic_armour=all_over)
    assert order_against(both, steel, 2).mount == "left-body"
    assert order_against(both, plastic, 2, book).mount == "right-body"


def test_a_hit_is_worth_less_by_the_armour_on_that_facing():
    car = built(made("renegade", steel_armour={"front": 3}))
    chances, gun = chances_under(BOOK), BOOK.weapons["chain-gun"]
    bare = chances.worth_of_shot(gun, unit("renegade"))
    worths = [chances.worth_of_shot(gun, car, each) for each in ("rear", "front-left", "front")]
    assert worths == pytest.approx([bare, bare - 1.5, bare - 3])

    guns = Arsenal(BOOK, unit("picket"), [0], 1).against(car).guns
    firer = box_at(0, 0, 0, 8 * CM, 8 * CM)
    nose_on, tail_on = (box_at(0, -30 * CM, way, 8 * CM, 4 * CM) for way in (180, 0))
    assert harm_from(guns, firer, nose_on) / harm_from(guns, firer, tail_on) == pytest.approx(
        (bare - 3) / bare
    )


def test_it_punches_with_the_piston_fist_where_another_would_kick():
    target = made("light-hfv", TARGET)
    assert order_against(made("heavy-hfv", TARGET, skill=6), target, 1).action == "kick"
    fisted = made("heavy-hfv", TARGET, skill=6, systems=["piston-fist"])
    assert order_against(fisted, target, 1) == Order("punch", target=1, side="right")


def test_a_gyro_counts_in_the_chance_of_a_fall():
    plain, steadied = built(made("light-hfv")), built(made("light-hfv", systems="gyro-stabiliser"))
    plain.speed = steadied.speed = 45
    chances = chances_under(BOOK)
    assert (chances.of_falling(plain), chances.of_falling(steadied)) == (2 / 6, 1 / 6)


def test_it_aims_at_a_thin_head_that_a_rule_set_adds():
    assert order_against(GUNNER, made("heavy-hfv", TARGET), book=house(**HEAD)).aim == "head"


def test_it_prefers_the_gun_whose_effects_hurt():
    flamer = {"based-on": "machine-gun-6mm", "effects": [{"check": "fall"}]}
    book = house(weapons={"flamer": flamer}, numbers={"falls-on": 0})
    both = made("heavy-hfv", ("left-body", "autocannon-15mm"), ("right-body", "flamer"))
    assert order_against(both, made("heavy-hfv", TARGET), 2, book).mount == "right-body"


def test_a_change_that_has_nothing_to_do_with_a_battle_changes_no_choice():
    def orders(book):
        ours, theirs = [place("picket", 200, 240, speed=20)], [place("lancer", 220, 150, 180, 25)]
        battle = arena(ours, theirs, book=book, **{"turn-limit": 5})
        battle.play({"A": make_bot(), "B": make_bot()})
        return [event.text for event in battle.events]

    assert orders(house(numbers={"burning-oil-damage": 3})) == orders(BOOK)


@pytest.mark.parametrize("bot", ["standard", "expert", "rams"])
@pytest.mark.parametrize(("handling", "action"), [(4, "pass"), (0, "eject")])
def test_out_of_control_it_ejects_only_from_a_machine_that_is_lost(bot, handling, action):
    car = made("renegade", systems=["ejector-seat"])
    ours = [place(car, 200, 200, speed=60, out_of_control=True, handling=handling)]
    battle = arena(ours, [place("picket", 20, 20)])
    assert battle.acting.id == 0
    assert make_bot(bot).choose(battle.view("A")).action == action


def test_the_stock_rules_are_still_stock_when_a_worker_has_unpacked_them():
    assert not chances_under(pickle.loads(pickle.dumps(stock_rulebook()))).altered
