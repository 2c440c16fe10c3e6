from typing import get_args

from campaign.random_management import manage_at_random

from hfv.campaign.steps import GiveUp, Step, TakeLoan


def test_random_legal_steps_keep_the_books_straight():
    """For three campaigns, or until each common kind of step has been taken."""
    untried = set(get_args(Step)) - {GiveUp, TakeLoan}
    for seed in range(20):
        untried -= set(manage_at_random(seed))
        if seed >= 2 and not untried:
            break
    assert untried == set()
