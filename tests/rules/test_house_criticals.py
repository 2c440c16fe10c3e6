"""Criticals and tables that are given as data."""

import pytest
from harness import rolling, unit

from hfv import BadInput, check_odds, load_scenario, roll_check
from hfv.catalogue.rulebook import stock_rulebook, with_house_rules
from hfv.model.facts import Hit, Shot
from hfv.narration.conditions import conditions
from hfv.rules.characteristics import braking
from hfv.rules.damage.criticals import critical
from hfv.rules.damage.old_damage import start_damaged
from hfv.rules.damage.repairs import faults, repair
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.shooting.firing import hit_roll

BRITTLE_LEGS = """
name = "Brittle legs"

[tables]
hfv-leg = ["weapon", "weapon", "leg-frozen", "hip", "Buckled plate", "leg-destroyed"]

[criticals.buckled-plate]
name = "Buckled plate"
effects = [{ change = "armour", by = -2 }, { check = "fall" }]
"""


def book_with(*effects, table="hfv-leg", **more):
    data = {"tables": {table: ["new"] * 6}, "criticals": {"new": {"effects": [*effects], **more}}}
    return with_house_rules(stock_rulebook(), data, "ours.toml")


def struck(book, *dice, target=None, where="left-leg"):
    target = target or unit("light-hfv", {"left-leg": "chain-gun"}, speed=40)
    with rolling(1, *dice, book=book) as ump:
        target_hazards = critical(ump, target, where, 3)
    return target, target_hazards


def test_one_entry_of_data_is_rolled_given_odds_and_taken_as_old_damage(tmp_path):
    path = tmp_path / "brittle.toml"
    path.write_text(BRITTLE_LEGS)
    odds = check_odds("critical", location="leg", house_rules=path).outcomes
    assert (str(odds["buckled-plate"]), odds["foot"]) == ("1/6", 0)
    shot = {"weapon": "chain-gun", "range": 2, "target": "light-hfv", "aim": "left-leg"}
    rolled = roll_check("shot", dice=[6, 6, 5, 1], house_rules=path, **shot)
    assert "Armour 4 to 2" in [event.text for event in rolled.events]
    old = roll_check("shot", dice=[6, 1], house_rules=path, target_critical="buckled-plate", **shot)
    assert old.points_lost == 1 + 5 - 2


@pytest.mark.parametrize(
    ("effect", "field", "value"),
    [
        ({"change": "armour", "by": -9}, "armour", 0),
        ({"change": "handling", "by": -3, "floor": 2}, "handling", 2),
        ({"change": "max-speed", "by": 100}, "max_speed", 120),
        ({"change": "acceleration", "divide": 4}, "acceleration", 3),
        ({"change": "braking", "at-most": 7}, "braking", 7),
        ({"change": "skill", "by": -3}, "no_driver", True),
        ({"change": "speed", "by": -15}, "speed", 25),
        ({"disable": "leg"}, "destroyed_legs", ("left",)),
        ({"check": "control"}, "out_of_control", True),
    ],
)
def test_each_effect_does_what_it_says(effect, field, value):
    assert getattr(struck(book_with(effect))[0], field) == value


def test_a_cap_is_a_ceiling_that_later_losses_do_not_lower():
    book = book_with({"cap": "braking", "at-most": 6}, {"change": "braking", "by": -3})
    assert braking(struck(book)[0]) == 6


def test_a_modifier_is_added_to_its_roll_once_and_goes_when_it_is_repaired():
    book = book_with({"modify": "hit-roll", "by": -1}, name="Blinded")
    hfv = struck(book, target=struck(book)[0])[0]
    assert conditions(hfv, 1) == ["blinded: -1 to hit"]
    for totals in (2 + 3 - 1, 2 + 3 - 1, 2 + 3):
        with rolling(2, book=book) as ump:
            hit_roll(ump, hfv, hfv.weapons[0], unit("renegade"), Shot(5))
        assert ump.events[0].total == totals
        for fault in faults(hfv)[:1]:
            repair(hfv, fault)


@pytest.mark.parametrize(("die", "limits"), [(3, []), (4, [20])])
def test_a_save_cancels_all_that_comes_after_it(die, limits):
    _, hazards = struck(book_with({"save": "block"}, {"hazard": 20}), die)  # breaks on 7+, at +3
    assert [each.limit for each in hazards] == limits


def test_a_further_hit_strikes_the_same_place_and_only_once():
    book, hfv = book_with({"hit": 4}, once=True), unit("light-hfv")
    with rolling(6, 1, 6, 1, book=book) as ump:
        take_hits(ump, hfv, Hit(0, "right-leg"))
    assert hfv.points == 36 - (6 - 4) - (6 + 4 - 4)
    assert [each.source.where for each in faults(hfv)] == ["right-leg", "right-leg"]


def test_what_only_an_hfv_can_suffer_passes_a_car_by():
    book = book_with({"disable": "arm"}, {"check": "fall"}, table="car-front")
    car, _ = struck(book, target=unit("renegade", speed=90), where="front")
    assert (car.locked_arms, car.posture) == ((), "upright")


@pytest.mark.parametrize(
    ("effects", "more", "message"),
    [
        ([{"change": "armor", "by": -1}], {}, r"effects\[1].change: .*did you mean 'armour'"),
        ([{"change": "armour"}], {}, "say how much"),
        ([{"by": -1}], {}, "it does nothing"),
        ([{"check": "fall", "hazard": 20}], {}, "it has check and hazard"),
        ([{"check": "fall", "by": 2}], {}, r"effects\[1].by: 'check' does not take this key"),
        ([{"modify": "to-hit-roll", "by": 1}], {}, "did you mean 'hit-roll'"),
        ([{"hit": 2}], {}, "for ever; add once = true"),
        ([{"roll": "fuel"}], {"table": "fuel"}, "for ever: new leads to new"),
        ([{"hazard": 20}] * 13, {}, "the limit is 12"),
        ([], {"table": "fall-check"}, "tables: unknown table 'fall-check'"),
    ],
)
def test_a_critical_that_makes_no_sense_is_refused_with_its_key(effects, more, message):
    with pytest.raises(BadInput, match=f"ours.toml: .*{message}"):
        book_with(*effects, **more)


@pytest.mark.parametrize(
    ("faces", "message"), [(["hip"] * 5, "5 entries"), (["hipp"] * 6, "did you mean 'hip'")]
)
def test_a_table_needs_a_known_critical_for_each_face(faces, message):
    with pytest.raises(BadInput, match=f"tables.hfv-leg: .*{message}"):
        with_house_rules(stock_rulebook(), {"tables": {"hfv-leg": faces}}, "ours.toml")


def test_a_file_of_criticals_is_known_for_house_rules(tmp_path):
    (tmp_path / "brittle.toml").write_text(BRITTLE_LEGS)
    with pytest.raises(BadInput, match="looks like house rules"):
        load_scenario(tmp_path / "brittle.toml")


def test_a_second_of_a_critical_that_counts_once_is_wasted_as_old_damage_too():
    book, target = book_with({"change": "handling", "by": -1}, once=True), unit()
    (id,) = book.criticals.keys() - stock_rulebook().criticals.keys()
    start_damaged(target, book, 0, [id, id], "criticals")
    assert target.handling == 4 - 1
