"""Added locations, tables on two dice, weapons with effects, and the article's numbers."""

from collections import Counter
from itertools import product
from operator import attrgetter

import pytest
from harness import arena, do, part_at, place, rolling, sheet
from outfits import FLAMER, HEAD, ON_TWO_DICE, fitted, lost, rolls, ruled

from hfv import IllegalOrder, Order
from hfv.model.facts import Hit, Shot
from hfv.model.unit import criticals_of
from hfv.rules.characteristics import braking, handling, speed_in_hand, top_speed
from hfv.rules.damage.armour import armour_at
from hfv.rules.damage.locations import locate
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.damage.weapon_criticals import weapon_struck
from hfv.rules.shooting.firing import fire, hit_roll, why_not_aim
from hfv.rules.shooting.weapons import arc_of, has_usable_weapon, mount_of
from hfv.rules.umpire import own_modifiers

CHAIN_GUN = ("left-shoulder", "chain-gun")
GUN = dict([CHAIN_GUN])


@pytest.fixture(scope="module")
def headed():
    return ruled(HEAD)


def pair(book, gun=CHAIN_GUN, firer="standard-hfv", **figures):
    return fitted(firer, gun=gun, book=book), fitted("standard-hfv", book=book, id=1, **figures)


@pytest.mark.rule("hit-location")
def test_locations_on_two_dice_go_by_their_sum(headed):
    for faces in product(range(1, 7), repeat=2):
        with rolling(*faces, book=headed) as ump:
            assert locate(ump, pair(headed)[1], "anywhere") == ON_TWO_DICE[sum(faces) - 2]


def test_a_twelve_strikes_the_head_and_blinds_it_in_a_battle(headed):
    ours = place("standard-hfv", 100, 200, 90, weapons=GUN)
    theirs = place("standard-hfv", 156, 200, 270, weapons=GUN)
    battle = arena([ours], [theirs], book=headed)
    first = battle.acting.id
    shoot = {"mount": "left-shoulder", "target": 1 - first}
    assert Order("shoot", **shoot, aim="head") in battle.view(battle.side_to_act).legal_orders()
    with pytest.raises(IllegalOrder, match=r"aim at one of: .*head"):
        do(battle, "shoot", **shoot, aim="tail")

    told = [each.text for each in do(battle, "shoot", 3, 6, 6, 6, 1, **shoot)]
    assert "Hit location: rolled 6 + 6 = 12, head on 12" in told
    assert "Head critical: rolled 1, blinded on 1-4" in told
    # At range 6 a chain gun hit on a 3, and no longer does.
    told = [each.text for each in do(battle, "shoot", 3, mount="left-shoulder", target=first)]
    assert any("- 1 blinded = 5, misses" in each for each in told)
    assert lost(sheet(battle, first)) == 0


@pytest.mark.rule("hit-location")
@pytest.mark.parametrize(
    ("location", "armour"),
    [({}, (6, 2)), ({"armour": "arms"}, (5, 0)), ({"armour-by": -3}, (3, 2)),
     ({"armour-by": -7}, (0, 1)), ({"armour-by": -20}, (0, 0))],
)  # fmt: skip
def test_an_added_location_has_the_armour_that_it_is_given(location, armour):
    book = ruled(HEAD | {"locations": {"head": location}})
    firer, target = pair(book, steel={"body": 1}, plastic={"body": 2})
    assert armour_at(target, "head") == armour
    with rolling(6, 5, book=book) as ump:
        fire(ump, firer, 0, target, Shot(3, aim="head"))
    assert lost(target) == 5 + 5 - sum(armour)


@pytest.mark.rule("hit-location")
def test_a_close_car_still_hits_only_the_legs_with_one_die(headed):
    firer, target = pair(headed, ("roof", "chain-gun"), "interceptor")
    assert why_not_aim(firer, target, Shot(2, aim="head"), 2)
    with rolling(6, 6, 6, 5, book=headed) as ump:
        fire(ump, firer, 0, target, Shot(2))
    assert criticals_of(target)[0].where == "right-leg"


@pytest.mark.rule("hit-location")
@pytest.mark.parametrize("low", [False, True])
def test_cover_for_the_legs_hides_only_a_low_location(low):
    book = ruled(HEAD | {"locations": {"head": {"low": low}}})
    firer, target = pair(book)
    assert bool(why_not_aim(firer, target, Shot(3, aim="head", legs_in_cover=True), 2)) == low
    with rolling(6, 6, 6, *[3] * (not low), book=book) as ump:
        fire(ump, firer, 0, target, Shot(3, legs_in_cover=True))
    assert lost(target) == (0 if low else 3)


def test_a_column_of_the_matrix_can_take_two_dice():
    book = ruled({"tables": {"hfv-leg": ["hip", *["foot"] * 9, "leg-destroyed"]}})
    for faces, part in (((1, 1), "hip"), ((1, 5), "foot"), ((6, 6), "leg-destroyed")):
        with rolling(*faces, book=book) as ump:
            assert part_at(ump, pair(book)[1], "left-leg") == part


def test_a_weapon_critical_is_wasted_where_there_is_no_mount():
    book = ruled({"locations": {"head": {}}, "tables": {"hfv-head": ["weapon"] * 6}})
    hfv = fitted("light-hfv", gun=CHAIN_GUN, book=book)
    with rolling(6, 1, book=book) as ump:
        take_hits(ump, hfv, Hit(0, "head"))
    assert type(ump.events[-1]).__name__ == "Wasted"


@pytest.mark.parametrize(("count", "dice"), [(3, 1), (4, 2)])
def test_the_pick_among_many_weapons_is_even(count, dice):
    hfv, picks = fitted("light-hfv", gun=CHAIN_GUN), Counter()
    hfv.weapons *= count
    for faces in product(range(1, 7), repeat=dice):
        with rolling(*faces) as ump:
            picks[weapon_struck(ump, hfv, ("left-shoulder",), "crit-weapon")] += 1
    assert picks == dict.fromkeys(range(count), 6**dice // count)


@pytest.mark.rule("weapon-effects")
def test_a_flamer_calls_for_a_fall_check_even_with_no_damage_and_the_fall_for_none():
    book = ruled(FLAMER)
    firer, target = pair(book, ("left-arm", "flamer"), speed=40)
    with rolling(6, 3, 1, 6, 3, 1, book=book) as ump:
        fire(ump, firer, 0, target, Shot(3))
    assert rolls(ump) == ["To hit", "Hit location", "Damage", "Fall check", *rolls(ump)[1:3]]
    assert (lost(target), target.posture) == (0, "fallen")


@pytest.mark.rule("weapon-effects")
@pytest.mark.parametrize(
    ("chassis", "shot", "faces"),
    [
        ("light-hfv", Shot(3), [1]),
        ("light-hfv", Shot(3, legs_in_cover=True), [6, 1]),
        ("renegade", Shot(3), [6, 1]),
        ("pedestrian", Shot(1), [6, 1]),
    ],
)
def test_a_miss_cover_a_car_and_a_pedestrian_take_no_fall_check(chassis, shot, faces):
    book = ruled(FLAMER)
    firer = fitted("light-hfv", gun=("left-arm", "flamer"), book=book)
    with rolling(*faces, book=book) as ump:
        fire(ump, firer, 0, fitted(chassis, book=book), shot)
    assert "Fall check" not in rolls(ump)


@pytest.mark.rule("weapon-effects")
def test_a_rounds_effects_follow_the_weapons_and_land_on_one_facing():
    weapon = {"based-on": "chain-gun", "effects": [{"hit": 1}]}
    round = {
        "name": "acid",
        "weapons": {"sprayer": {"damage": 0, "cost": 1}},
        "effects": [{"change": "armour", "by": -1}, {"hazard": 10}],
    }
    book = ruled({"weapons": {"sprayer": weapon}, "rounds": {"acid": round}})
    firer = fitted("light-hfv", gun=("left-arm", "sprayer", "acid"), book=book)
    bike = fitted("bike", book=book, speed=20)
    with rolling(6, 1, 1, 2, 1, book=book) as ump:
        fire(ump, firer, 0, bike, Shot(3, "front-left"))
    assert rolls(ump) == ["To hit", "Facing", "Damage", "Damage", "Hazard roll"]
    assert (lost(bike), bike.armour) == (1, 1)


def test_the_log_tells_of_a_modifier_that_a_weapon_leaves():
    dazzler = {"based-on": "light-laser", "effects": [{"modify": "hit-roll", "by": -2}]}
    book = ruled({"weapons": {"dazzler": dazzler}})
    firer, target = pair(book, ("left-arm", "dazzler"))
    with rolling(6, 3, 1, book=book) as ump:
        fire(ump, firer, 0, target, Shot(3))
    assert (ump.events[-1].by, ump.events[-1].roll) == (-2, "To hit")
    assert own_modifiers(book.tables["hit-roll"], target) == ((-2, "dazzler"),)


@pytest.mark.parametrize(("face", "hits"), [(5, False), (6, True)])
def test_the_price_of_aiming_is_a_number(face, hits):
    book = ruled({"numbers": {"aimed-shot-modifier": -3}})
    firer, target = pair(book)
    with rolling(face, book=book) as ump:
        assert hit_roll(ump, firer, firer.weapons[0], target, Shot(6, aim="body")) == hits


@pytest.mark.parametrize(("spaces", "table"), [(4, "Which leg"), (5, "Hit location")])
def test_how_close_only_the_legs_can_be_hit_is_a_number(spaces, table):
    book = ruled({"numbers": {"legs-only-range": 4}})
    firer, target = pair(book, ("roof", "chain-gun"), "interceptor")
    with rolling(6, 1, 1, book=book) as ump:
        fire(ump, firer, 0, target, Shot(spaces))
    assert rolls(ump)[1] == table


@pytest.mark.parametrize(
    ("key", "value", "where", "faces", "figure", "after"),
    [
        ("controls-handling-loss", 2, "body", (3, 1), handling, 2),
        ("foot-handling-loss", 3, "left-leg", (5,), handling, 1),
        ("frozen-leg-speed-divisor", 4, "left-leg", (3, 1), attrgetter("speed"), 1),
        ("hip-speed-loss", 7, "left-leg", (4, 1), top_speed, 38),
        ("hip-acceleration-divisor", 5, "left-leg", (4, 1), speed_in_hand, 3),
        ("destroyed-leg-max-speed", 9, "left-leg", (6, 1), top_speed, 9),
        ("destroyed-leg-acceleration", 0, "left-leg", (6, 1), speed_in_hand, 0),
        ("destroyed-leg-braking", 3, "left-leg", (6, 1), braking, 3),
    ],
)
def test_what_a_critical_takes_is_a_number(key, value, where, faces, figure, after):
    book = ruled({"numbers": {key: value}})
    hfv = fitted("light-hfv", book=book, speed=4)
    with rolling(6, *faces, book=book) as ump:
        take_hits(ump, hfv, Hit(0, where))
    assert figure(hfv) == after


@pytest.mark.parametrize(("part", "face"), [("frozen-leg", 3), ("hip", 4), ("destroyed-leg", 6)])
def test_what_a_critical_adds_to_the_stand_roll_is_a_number(part, face):
    book = ruled({"numbers": {f"{part}-stand-modifier": 7}})
    hfv = fitted("light-hfv", book=book)
    with rolling(6, face, 1, book=book) as ump:
        take_hits(ump, hfv, Hit(0, "left-leg"))
    assert [by for by, _ in own_modifiers(book.tables["stand-roll"], hfv)] == [7]


def test_a_longer_jam_ends_on_time_and_does_not_disarm():
    book = ruled({"numbers": {"arm-jam-turns": 3}})
    hfv = fitted("light-hfv", gun=("left-arm", "chain-gun"), book=book)
    with rolling(6, 4, turn=2, book=book) as ump:
        take_hits(ump, hfv, Hit(0, "left-arm"))
    assert (hfv.left_arm_jam, has_usable_weapon(hfv, 2)) == (5, True)


@pytest.mark.parametrize(("mount", "arc"), [("left-body", (-60, 60)), ("left-leg", (-15, 15))])
def test_body_and_leg_arcs_are_numbers(mount, arc):
    book = ruled({"numbers": {"body-arc": 120, "leg-arc": 30}})
    hfv = fitted("light-hfv", gun=(mount, "chain-gun"), book=book)
    assert arc_of(mount_of(hfv, hfv.weapons[0]), hfv.weapons[0], book.numbers) == arc
