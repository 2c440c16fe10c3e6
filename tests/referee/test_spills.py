from fractions import Fraction as F

from harness import arena, place

from hfv.model.orders import Order
from hfv.referee.spills import spill_chance


def chance(design, mph, degrees=90, **figures):
    battle = arena([place(design, 100, 200, 90, mph, **figures)])
    return spill_chance(battle.view("A"), Order("turn", degrees=degrees))


def test_an_hfv_may_fall_at_each_move_of_its_skid():
    # Limit 20, so d6 + 2 - 4. On a 4 or more its 8 mph of braking is too little: it skids at 32.
    loses_control = F(3, 6)
    # Above 20 mph it falls on a 6, and otherwise skids on after a 5 or 6, 5 or 10 mph slower.
    falls, skids_on = F(1, 6), F(5, 6) * F(2, 6)
    at_22 = falls
    at_27 = falls + skids_on * at_22 / 2
    at_32 = falls + skids_on * (at_27 + at_22) / 2
    assert chance("standard-hfv", 40) == loses_control * at_32


def test_a_safe_turn_never_ends_in_a_fall():
    assert chance("standard-hfv", 40, degrees=70) == 0


def test_a_car_rolls_only_on_a_total_of_eight():
    # With skill 1, 65 mph and 5 of braking: limit 20, so d6 + 5 - 4, and it always skids. A total
    # of 2 to 4 leaves it at 60 mph; with 5 or more it stays at 65.
    figures = {"skill": 1, "handling": 4, "braking": 5}
    # The test is d6 + speed factor - 1: 8 needs factor 3 and a 6, or factor 4 and a 5.
    at = dict.fromkeys(range(41), F(0))
    for mph in range(45, 66, 5):
        rolls = F(1, 6) if mph <= 60 else F(2, 6)
        at[mph] = rolls + F(2, 6) * (at[mph - 5] + at[mph - 10]) / 2  # a total of 4 or 5 skids on
    assert chance("renegade", 65, **figures) == (at[60] + at[65]) / 2
    assert chance("renegade", 40, **figures) == 0
