from collections import Counter
from typing import get_args

from campaign.random_management import manage_at_random

from hfv.campaign.steps import GiveUp, Step, TakeLoan


def test_random_legal_steps_keep_the_books_straight():
    taken = sum(map(manage_at_random, range(4)), Counter())
    assert set(get_args(Step)) - {GiveUp, TakeLoan} <= set(taken)
