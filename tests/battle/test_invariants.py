import pytest
from random_play import play_checked


@pytest.mark.parametrize("first", range(0, 120, 12))
def test_random_play_keeps_every_invariant_and_comes_to_an_end(first):
    for number in range(first, first + 12):
        assert play_checked(number).over


@pytest.mark.parametrize("number", range(10))
def test_so_does_play_with_equipment_and_every_other_time_a_rule_set(number):
    assert play_checked(number, equipment=True).over
