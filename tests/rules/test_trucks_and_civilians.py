from fractions import Fraction

import pytest
from companion.kitchen_table import at, idle_until, table
from harness import arena, do, place, seen
from printing.reading import outlines, printed, text_of

from hfv import check_odds
from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import Design, Fitting
from hfv.catalogue.rulebook import stock_rulebook

CHASSIS = ("truck", "civilian-car", "civilian")


@pytest.mark.rule("trucks-and-civilians", "hp-truck")
@pytest.mark.parametrize(
    ("chassis", "mount", "weapon", "broken"),
    [
        ("truck", "roof", "machine-gun-6mm", []),
        ("truck", "passive", "oil-layer", []),
        ("truck", "hood", "machine-gun-6mm", ["hp-truck"]),
        ("truck", "passive", "machine-gun-6mm", ["hp-truck"]),
        ("civilian-car", "roof", "machine-gun-6mm", ["design-payload"]),
        ("civilian", "hands", "rifle", ["design-payload"]),
    ],
)
def test_only_a_truck_is_armed_and_only_on_its_roof_or_with_a_layer(chassis, mount, weapon, broken):
    design = Design(name="X", chassis=chassis, weapons=(Fitting(mount, weapon),))
    assert [each.rule for each in check_design(design, stock_rulebook()).problems] == broken


@pytest.mark.rule("trucks-and-civilians")
def test_a_truck_fires_its_roof_gun_as_a_car_does():
    """The die adds 1 for the gun, and takes off 1 for the armour."""
    truck = place("truck", 100, 100, speed=20, weapons={"roof": "machine-gun-6mm"})
    battle = arena([truck], [place("civilian-car", 100, 70)])
    do(battle, "shoot", 4, 3, mount="roof", target=1)
    assert seen(battle, 1).points == 12 - 3


@pytest.mark.parametrize("chassis", CHASSIS)
def test_each_has_exact_odds_as_a_target(chassis):
    odds = check_odds("shot", weapon="chain-gun", range=3, target=chassis)
    assert (odds.exact, sum(odds.damage.values())) == (True, Fraction(1))


def test_they_take_their_turns_in_the_companion():
    game = table([at("truck", 20), at("civilian")], [at("civilian-car", 10)])
    assert [unit.points for unit in idle_until(game, 0, turn=2).state.units] == [28, 2, 12]


def test_they_are_printed_with_a_cars_counter():
    *sheets, counters = printed(*CHASSIS, parts=("sheets", "counters"))
    truck, car, *rest = map(text_of, sheets)
    assert "$18,000" in truck
    assert "$6,000" in car
    assert "$500" in " ".join([car, *rest])  # one on foot shares a page if there is room
    assert len(outlines(counters, 40, 80)) == 2
