"""A Light HFV has armour 4, a Renegade 3 and a bike 2, all of it steel."""

import pytest
from harness import rolling, unit
from outfits import fitted, lost, rolls

from hfv.catalogue.designs import Design, Fitting, build_unit
from hfv.catalogue.rulebook import stock_rulebook
from hfv.model.facts import Hit, Shot
from hfv.model.unit import criticals_of
from hfv.narration.log import tell_roll
from hfv.rules.damage.armour import armour_at
from hfv.rules.damage.taking_hits import hit_from_within, take_hits
from hfv.rules.moving.control import roll_over
from hfv.rules.moving.falls import fall
from hfv.rules.rams.impacts import take_impact
from hfv.rules.shooting.close_combat import kick, punch
from hfv.rules.shooting.firing import fire
from hfv.rules.shooting.weapons import why_unusable


def walker(**figures):
    return fitted("light-hfv", steel={"body": 3, "legs": 1}, plastic={"legs": 1}, **figures)


def car(**figures):
    return fitted("renegade", steel={"front": 3, "floor": 2}, plastic={"sides": 1}, **figures)


@pytest.mark.rule("armour-met")
@pytest.mark.parametrize(
    ("make", "where", "armour"),
    [
        (walker, "body", 7), (walker, "left-leg", 6), (walker, "right-leg", 6),
        (walker, "left-arm", 4), (car, "front", 6), (car, "left", 4), (car, "right", 4),
        (car, "side", 4), (car, "floor", 5), (car, "rear", 3), (car, "roof", 3),
    ],
)  # fmt: skip
def test_a_hit_meets_the_armour_where_it_lands(make, where, armour):
    target = make()
    assert sum(armour_at(target, where)) == armour
    with rolling(4) as ump:
        take_hits(ump, target, Hit(5, where))
    assert lost(target) == 4 + 5 - armour


@pytest.mark.rule("armour-piercing")
@pytest.mark.parametrize(
    ("steel", "plastic", "damage", "counted"),
    [
        (0, 0, 3, 0), (0, 0, 2, 2), (1, 0, 3, 2), (2, 0, 3, 3), (3, 0, 6, 0),
        (0, 2, 5, 2), (0, 2, 4, 4), (1, 2, 6, 2), (1, 2, 5, 4),
    ],
)  # fmt: skip
def test_piercing_goes_by_all_the_armour_but_gets_through_only_steel(
    steel, plastic, damage, counted
):
    target = fitted("renegade", steel={"front": steel}, plastic={"front": plastic})
    with rolling(4) as ump:
        take_hits(ump, target, Hit(damage, "front", armour_piercing=True))
    assert lost(target) == 4 + damage - counted


@pytest.mark.rule("hfv-armour")
def test_the_log_shows_the_armour_that_was_met():
    with rolling(4, 4, 4) as ump:
        take_hits(ump, walker(), Hit(3, "body"))
        take_hits(ump, walker(), Hit(1, "left-arm"))
        take_hits(ump, walker(), Hit(3, "left-leg", armour_piercing=True))
    assert [tell_roll(each) for each in ump.events if hasattr(each, "faces")] == [
        "Damage: rolled 4 + 3 damage - 7 body armour = 0",
        "Damage: rolled 4 + 1 damage - 4 armour = 1",
        "Damage: rolled 4 + 3 damage - 3 leg armour (5, pierced) - 1 plastic armour = 3",
    ]


@pytest.mark.rule("armour-met")
def test_falls_rams_blows_and_explosions_meet_it_too():
    def loss(target, faces, harm):
        with rolling(*faces) as ump:
            harm(ump, target)
        return lost(target)

    hfv = unit()
    assert loss(walker(speed=45), [3, 5], lambda u, t: fall(u, t, "kick")) == 5 + 3 - 7
    assert loss(walker(speed=45), [5, 5], lambda u, t: fall(u, t, "kick")) == 5 + 3 - 4
    assert loss(walker(), [1, 5, 4], lambda u, t: take_impact(u, t, "legs", 2, 3)) == 2 + 1
    assert loss(walker(), [6, 1, 5], lambda u, t: kick(u, hfv, t, "front")) == 5 + 4 - 6
    assert loss(walker(), [6, 3, 5], lambda u, t: punch(u, hfv, "left", t)) == 5 + 3 - 7
    assert loss(walker(), [2], lambda u, t: hit_from_within(u, t, "he", 8, "left-arm", True)) == 3
    assert loss(car(), [5], lambda u, t: take_hits(u, t, Hit(3, t.profile.from_below))) == 3
    roofed = fitted("renegade", steel={"roof": 2}, speed=40)
    assert loss(roofed, [5, 4], roll_over) == (5 + 2 - 5) + (4 + 2 - 5)


@pytest.mark.rule("armour-met")
@pytest.mark.parametrize(("face", "where", "armour"), [(1, "left", 4), (2, "front", 6)])
def test_a_slanting_hit_settles_its_facing_once_and_first(face, where, armour):
    target = car()
    with rolling(face, 6, 1, 2) as ump:  # a critical on the bodywork: the display
        take_hits(ump, target, Hit(1, "front-left"))
    assert rolls(ump)[:2] == ["Facing", "Damage"]
    assert (lost(target), criticals_of(target)[0].where) == (7 - armour, where)


def test_no_facing_is_rolled_while_it_could_make_no_difference():
    target = fitted("renegade", "reinforced-tyres", steel={"rear": 2})
    with rolling(4) as ump:
        take_hits(ump, target, Hit(1, "front-left"))
    assert lost(target) == 2


def test_each_hit_of_a_crash_has_a_facing_of_its_own():
    bike = fitted("bike", steel={"front": 2}, posture="fallen")
    with rolling(5, 3, 1, 3) as ump:
        take_hits(ump, bike, Hit(2, "tumbling", cause="crash"), 2)
    assert lost(bike) == (5 - 4) + (5 - 2)


def test_losing_the_chassis_armour_leaves_the_extra():
    assert armour_at(walker(armour=0), "left-leg") == (1, 1)


@pytest.mark.rule("depleted-uranium", "shaped-plastic")
@pytest.mark.parametrize(
    ("weapon", "round", "damage"),
    [
        ("autocannon-15mm", "depleted-uranium", 3), ("minigun", "depleted-uranium", 5),
        ("chain-gun", "depleted-uranium", 6), ("grenade-launcher-40mm", "shaped-plastic", 6),
        ("rag-tube-40mm", "shaped-plastic", 6),
    ],
)  # fmt: skip
def test_a_special_round_pierces_and_does_not_explode(weapon, round, damage):
    firer, target = (
        fitted("light-hfv", gun=("left-body", weapon, round)),
        unit("renegade", speed=70),
    )
    with rolling(6, 1) as ump:  # at 70 mph high explosive would call for a hazard roll
        fire(ump, firer, 0, target, Shot(3))
    assert lost(target) == 1 + damage


@pytest.mark.rule("double-load")
def test_a_double_load_fires_twice_as_many_shots():
    gun = Fitting("left-body", "minigun", ammunition="depleted-uranium", double_load=True)
    firer = build_unit(Design(name="x", chassis="light-hfv", weapons=(gun,)), stock_rulebook())
    with rolling(*[1] * 8) as ump:  # eight misses, and no more
        while not why_unusable(firer, firer.weapons[0], 1):
            fire(ump, firer, 0, unit(), Shot(3))
    assert why_unusable(firer, firer.weapons[0], 1) == "it is out of ammunition"
