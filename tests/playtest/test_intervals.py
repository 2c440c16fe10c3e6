from collections import Counter

from pytest import approx

from hfv.playtest.intervals import Estimate, crossing, mean, paired_difference, share


def test_a_share_has_the_exact_interval_of_the_tables():
    assert share(5, 10) == Estimate(0.5, approx(0.1871, abs=1e-4), approx(0.8129, abs=1e-4))


def test_no_wins_and_all_wins_still_leave_room_for_doubt():
    # With no successes, the upper end p solves (1 - p) ** n = 0.025.
    edge = 0.025 ** (1 / 20)
    assert share(0, 20) == Estimate(0, 0, approx(1 - edge, abs=1e-5))
    assert share(20, 20) == Estimate(1, approx(edge, abs=1e-5), 1)


def test_a_mean_has_students_interval():
    # 1 to 5 have a variance of 2.5, and t for 4 degrees of freedom is 2.776.
    margin = 2.776 * (2.5 / 5) ** 0.5
    found = mean(Counter([1, 2, 3, 4, 5]))
    assert found == Estimate(3, approx(3 - margin, abs=1e-3), approx(3 + margin, abs=1e-3))


def test_battles_that_are_all_alike_claim_no_interval():
    assert mean(Counter([4, 4, 4])) == Estimate(4, None, None)


def test_the_same_seeds_give_a_narrower_difference_than_two_separate_shares_would():
    paired, alone = paired_difference(12, 2, 200), share(100, 200)
    assert paired.value == 0.05
    assert 0 < paired.low < 0.05 < paired.high
    assert paired.high - paired.low < alone.high - alone.low


def test_variants_that_never_differ_still_have_an_interval_around_zero():
    found = paired_difference(0, 0, 100)
    assert found.value == 0
    assert found.high == -found.low > 0


def test_the_break_even_lies_on_the_line_between_two_steps():
    shares = [Estimate(0.9, 0.8, 1), Estimate(0.7, 0.6, 0.8), Estimate(0.3, 0.2, 0.4)]
    assert crossing([1, 2, 4], shares) == Estimate(3, 2.5, 3.5)


def test_a_break_even_near_the_end_of_a_sweep_leaves_that_end_open():
    shares = [Estimate(0.55, 0.45, 0.65), Estimate(0.05, 0, 0.15)]
    assert crossing([1, 2], shares) == Estimate(1.1, None, 1.3)


def test_a_sweep_that_never_passes_one_half_has_no_break_even():
    assert crossing([1, 2], [Estimate(0.9, 0.8, 1), Estimate(0.6, 0.45, 0.7)]) is None
