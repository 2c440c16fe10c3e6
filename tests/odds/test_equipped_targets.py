"""The odds shown are the dice rolled, whatever the target wears and whatever the rules."""

from copy import copy
from fractions import Fraction as F
from functools import partial

import pytest
from harness import arena, do, pass_until, place
from odds.proofs import enumerated, equipped_question
from outfits import FLAMER, HEAD, design, fitted, ruled

from hfv import BadInput, Order
from hfv.battle.internals import state_of
from hfv.catalogue.designs import design_data
from hfv.catalogue.rulebook import stock_rulebook
from hfv.model.facts import Hit, Shot
from hfv.odds.blows import Blows
from hfv.odds.harm import Scene, harm_done, harm_question
from hfv.odds.merged import merged_odds
from hfv.odds.question import FULL, Limit, Question
from hfv.referee.chances import odds_rows, one_odds
from hfv.referee.preview import order_odds
from hfv.referee.rolling import NextDie, resolve
from hfv.referee.threats import danger_after
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.shooting.firing import fire

STOCK = stock_rulebook()
# Short columns, so that plain enumeration can follow every path.
SHORT = {
    "tables": {
        "hfv-body": ["controls"] * 5 + ["pilot"],
        "hfv-arm": ["arm-locked"] * 6,
        "hfv-leg": ["hip", *["foot"] * 9, "leg-frozen"],
        "car-front": ["front-wheels"] * 3 + ["driver"] * 3,
        "car-side": ["vdu"] * 6,
        "car-roof": ["driver"] * 6,
        "bike-roof": ["vdu"] * 6,
        "bike-front": ["front-wheels"] * 6,
        "bike-side": ["drive-chain"] * 6,
    }
}
WALKER = partial(
    fitted, "light-hfv", "gyro-stabiliser", "leg-guards", "passenger-cage",
    steel={"body": 2}, plastic={"legs": 1}, speed=45,
)  # fmt: skip
CAR = partial(
    fitted, "renegade", "reinforced-tyres", "crash-suppression", "passenger-cage",
    steel={"front": 2}, plastic={"sides": 1, "roof": 1}, speed=80,
)  # fmt: skip
BIKE = partial(fitted, "bike", "crash-bars", steel={"front": 1}, posture="fallen")


@pytest.fixture(scope="module")
def book():
    return ruled(HEAD | {"locations": {"head": {"armour-by": -4}}}, FLAMER, SHORT)


@pytest.mark.parametrize(
    ("make", "gun", "shot"),
    [
        (WALKER, ("flamer",), Shot(3, aim="head")),
        (WALKER, ("minigun", "depleted-uranium"), Shot(5, legs_in_cover=True)),
        (CAR, ("autocannon-15mm", "depleted-uranium"), Shot(4, "front-left")),
    ],
)
def test_a_shot_has_the_odds_that_plain_enumeration_gives(book, make, gun, shot):
    firer = fitted("light-hfv", "fire-computer", gun=("left-arm", *gun), book=book)
    scene = Scene(firer, make(book=book, id=1), lambda ump, a, b: fire(ump, a, 0, b, shot))
    question = harm_question(book, scene)
    assert merged_odds(question, FULL).chances == enumerated(question)


@pytest.mark.parametrize(
    ("make", "hit", "times"),
    [
        (partial(WALKER, in_ram=True), Hit(2, "left-leg", cause="ram"), 2),
        (partial(CAR, out_of_control=True), Hit(2, "roof", cause="roll"), 2),
        (BIKE, Hit(0, "tumbling", cause="crash"), 1),
    ],
)
def test_so_do_hits_that_a_system_softens(book, make, hit, times, either_size):
    def run(ump, units):
        take_hits(ump, units[0], hit, times)

    question = Question(book, [make(book=book)], run, harm_done)
    assert merged_odds(question, FULL).chances == enumerated(question)


@pytest.mark.parametrize("seed", range(12))
def test_so_do_hits_with_made_up_effects_on_any_outfit(seed):
    question = equipped_question(seed)
    assert merged_odds(question, FULL).chances == enumerated(question)


@pytest.mark.parametrize(
    ("make", "hit"),
    [
        (partial(WALKER, speed=0), Hit(3, "anywhere", armour_piercing=True)),
        (partial(CAR, speed=0), Hit(2, "front-right", cause="ram")),
        (BIKE, Hit(1, "side", cause="ram")),
    ],
)
def test_the_forecast_of_points_is_the_whole_cascades_when_criticals_add_none(book, make, hit):
    target = make(book=book)
    loss = Blows(book, target).loss_from(copy(target), target, lambda u, _, t: take_hits(u, t, hit))
    question = Question(book, [target], lambda u, units: take_hits(u, units[0], hit), harm_done)
    (chances,) = enumerated(question)
    assert loss.mean == sum(harm.points * chance for (_, harm), chance in chances.items())


def test_the_forecast_knows_that_an_enemy_can_aim_at_the_thin_place():
    thick = design_data(design("standard-hfv", steel={"body": 3, "legs": 3}))
    gunner = place("standard-hfv", 140, 192, 270, weapons={"left-shoulder": "chain-gun"})
    battle = arena([place(thick, 100, 200, 0, 20)], [gunner])
    (threat,) = danger_after(battle.scenario, state_of(battle), Order("pass")).threats
    # At range 4 it misses only on a 1, aimed or not, and then takes d6 + 5 - 5.
    assert (threat.order.aim, threat.loss.mean) == ("left-arm", F(5, 6) * F(7, 2))
    do(battle, "pass")
    real = order_odds(battle.view("B"), threat.order, quick=False)
    assert real.damage == dict.fromkeys(range(1, 7), F(5, 36)) | {0: F(1, 6)}


def test_the_forecast_tells_one_facing_from_another():
    armoured = design_data(design("renegade", steel={"sides": 3}))
    gun = {"left-shoulder": "chain-gun"}
    abeam, astern = (100 + 80, 192, 270), (100, 192 + 80, 0)
    enemies = [place("standard-hfv", *at, weapons=gun) for at in (abeam, astern)]
    battle = arena([place(armoured, 100, 200, 0, 20)], enemies)
    threats = danger_after(battle.scenario, state_of(battle), Order("pass")).threats
    means = {each.enemy: each.loss.mean for each in threats}
    assert means == {1: F(4, 6) * F(5, 2), 2: F(4, 6) * F(11, 2)}


def test_checks_take_an_added_location_and_ask_for_both_dice():
    headed = ruled(HEAD)
    odds = one_odds("critical", {"location": "head"}, headed).outcomes
    assert {part: each for part, each in odds.items() if each} == {
        "blinded": F(4, 6), "controls": F(1, 6), "pilot": F(1, 6)
    }  # fmt: skip
    shot = {"weapon": "chain-gun", "range": 3, "target": "standard-hfv"}
    for dice, which in (([6], 1), ([6, 6], 2)):
        with pytest.raises(NextDie) as need:
            resolve("shot", shot, headed, dice)
        assert need.value.roll == f"Hit location, die {which} of 2: 2d6"
        assert "head on 12" in need.value.meanings
    assert resolve("shot", shot | {"aim": "head"}, headed, [6, 6, 1]).critical
    with pytest.raises(BadInput, match="--aim"):
        one_odds("shot", shot | {"aim": "head"}, STOCK)


def test_a_flamers_chance_of_a_fall_is_the_hit_times_the_check():
    shot = {"weapon": "flamer", "range": 3, "aim": "left-arm", "target": "light-hfv"}
    odds = one_odds("shot", shot | {"target-speed": 45}, ruled(FLAMER))
    assert odds.falls == F(5, 6) * F(2, 6)


def test_a_check_fires_the_rounds_that_its_weapon_takes():
    shot = {"weapon": "chain-gun", "range": 3, "aim": "left-arm", "target": "heavy-hfv"}
    rows = odds_rows("shot", shot | {"ammunition": "all"}, STOCK)
    assert {row.flags["ammunition"]: row.odds.mean_damage for row in rows} == {
        "standard": F(5, 6) * F(5, 2),
        "depleted-uranium": F(5, 6) * F(19, 2),
    }
    with pytest.raises(BadInput, match="only standard or depleted-uranium"):
        one_odds("shot", shot | {"ammunition": "shaped plastic"}, STOCK)


def test_target_armour_stands_in_for_the_extra_too():
    target = design("light-hfv", steel={"arms": 4})
    shot = {"weapon": "chain-gun", "range": 3, "aim": "left-arm", "target": target}
    assert one_odds("shot", shot, STOCK).mean_damage == F(5, 6)
    assert one_odds("shot", shot | {"target-armour": 5}, STOCK).mean_damage == F(5, 6) * F(7, 2)


def test_a_check_gives_systems_to_whoever_rolls():
    def odds(check, system, **flags):
        return one_odds(check, flags | {"system": system}, STOCK)

    assert odds("fall", "gyro-stabiliser", speed=45).outcomes["falls"] == F(1, 6)
    assert odds("stand", "righting jacks", hip=True, handling=3).outcomes["stands"] == F(5, 6)
    far = {"weapon": "grenade-launcher-40mm", "range": 7, "target": "renegade"}
    assert odds("shot", "turret-computer", **far, firer="turret").hit == F(4, 6)
    assert min({*odds("punch", "piston-fist", target="renegade").damage} - {0}) == 1 + 6 - 3
    with pytest.raises(BadInput, match="no HFV takes turret-computer"):
        odds("shot", "turret-computer", **far)


def test_the_odds_of_ejecting_from_a_fallen_hfv():
    seated = design_data(design("light-hfv", "ejector-seat"))
    battle = arena([place(seated, 100, 200, posture="fallen")])
    pass_until(battle, 0)
    assert order_odds(battle.view("A"), Order("eject"), quick=False).ejects == F(3, 6)


def test_riding_on_with_a_seat_has_the_odds_of_the_control_test():
    seated = design_data(design("light-hfv", "ejector-seat"))
    battle = arena([place(seated, 100, 200, 0, 45, out_of_control=True)])
    odds = order_odds(battle.view("A"), Order("pass"), quick=False)
    # It falls on a 5 or 6, and then on a 6: d6 + 3 speed factor - 3 adverse control.
    assert (odds.exact, odds.own_falls, odds.ejects) == (True, F(2, 6) + F(4, 6) * F(1, 6), None)


def test_a_fast_bike_full_of_explosives_is_a_small_question():
    """It can crash, and then each of five things can set off the next."""
    shot = {"weapon": "heavy-laser", "range": 3, "target": "wasp", "target-speed": 110}
    assert one_odds("shot", shot | {"facing": "rear-right"}, STOCK, Limit(steps=300_000)).exact
