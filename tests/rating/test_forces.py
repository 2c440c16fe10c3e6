"""Adding up a force, as docs/worth.md tells a player to."""

import pytest

from hfv.rating.forces import Worths, force_worth, main_kind

WALKER = Worths("hfv", 200, {"hfv": 240, "car": 180})
CAR = Worths("car", 80, {"hfv": 60, "car": 90, "bike": 100})


def test_each_unit_counts_at_its_worth_against_the_enemys_kind():
    assert force_worth([CAR] * 3, "hfv") == 180
    assert force_worth([CAR] * 3, "bike") == 300


def test_the_overall_worth_serves_where_there_is_no_other():
    assert force_worth([WALKER], "bike") == force_worth([WALKER], "object") == 200


def test_a_mixed_force_counts_a_tenth_more():
    assert force_worth([WALKER, CAR], "hfv") == pytest.approx(330)


def test_a_token_of_another_kind_counts_no_more_than_double():
    assert force_worth([WALKER] * 5 + [CAR], "hfv") == 1200 + 2 * 60


def test_the_main_kind_goes_by_worth_and_not_by_numbers():
    assert main_kind([CAR, CAR, WALKER]) == "hfv"
    assert main_kind([CAR, CAR, CAR, WALKER]) == "car"
