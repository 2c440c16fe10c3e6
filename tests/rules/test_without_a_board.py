"""The rules need only record sheets and dice, so a referee or the odds can run them."""

from copy import copy
from fractions import Fraction

from harness import rolling, unit

from hfv.catalogue.rulebook import stock_rulebook
from hfv.model.facts import Shot
from hfv.odds.plain import exact_odds
from hfv.rules.moving.falls import count_slide, stand_up
from hfv.rules.shooting.firing import fire


def test_an_hfv_is_shot_in_the_leg_falls_slides_and_stands_with_no_board():
    car = unit("renegade", {"hood": "chain-gun"})
    hfv = unit("light-hfv", id=1, speed=45)
    # A hit on the left leg for 6 + 5 - 4; its hip; a check of 5 + 3 - 4; the body for 2 + 3 - 4.
    with rolling(2, 1, 6, 4, 5, 3, 2) as ump:
        fire(ump, car, 0, hfv, Shot(2))
    assert (hfv.points, hfv.max_speed, hfv.acceleration) == (28, 40, 7)
    assert (hfv.posture, hfv.speed, hfv.slides) == ("fallen", 22, 2)

    with rolling(5, 4, turn=2) as ump:
        for _ in range(2):
            count_slide(ump, hfv, collided=False)
        stand_up(ump, hfv, 7)  # 5 - 4 + 3 for the hip
        assert (hfv.posture, hfv.speed) == ("fallen", 0)
        stand_up(ump, hfv, 7)
    assert (hfv.posture, hfv.speed, hfv.points) == ("upright", 7, 28)


def test_running_a_shot_over_every_sequence_of_dice_gives_its_exact_odds():
    firer, target = unit(weapons={"left-arm": "autocannon-15mm"}), unit(id=1)

    def shoot(ump):
        hfv = copy(target)
        fire(ump, copy(firer), 0, hfv, Shot(5, aim="left-arm"))
        return 40 - hfv.points, hfv.locked_arms

    # +1 accuracy and -1 for aiming hit on 5 or 6. The damage is d6 + 3 - 5, and one critical
    # in six locks the arm.
    hit = Fraction(2, 6)
    assert exact_odds(stock_rulebook(), shoot) == {
        (0, ()): 1 - hit + hit * 2 / 6,
        (1, ()): hit / 6,
        (2, ()): hit / 6,
        (3, ()): hit / 6,
        (4, ()): hit / 6 * 5 / 6,
        (4, ("left",)): hit / 6 / 6,
    }
