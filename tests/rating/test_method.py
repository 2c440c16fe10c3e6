"""The search and the interval, with a made-up design whose true worth is known."""

from concurrent.futures import ThreadPoolExecutor
from math import exp, log
from random import Random

import pytest

from hfv.catalogue.designs import Design
from hfv.catalogue.rulebook import stock_rulebook
from hfv.playtest.workers import Workers
from hfv.rating import run as rating_run
from hfv.rating import words
from hfv.rating.arena import GOALS
from hfv.rating.bouts import MOST, MOST_UNITS, NEAR, SPREAD, Bout, match_for
from hfv.rating.curve import fit
from hfv.rating.forces import force_worth, main_kind
from hfv.rating.match_ups import USUAL_GAP
from hfv.rating.pool import GROUPS, WORTHS, pool_worths
from hfv.rating.verdict import rating_of

BIKE = Design(name="Ghost", chassis="bike")  # it costs $15,000


@pytest.fixture
def rated(monkeypatch):
    def rate(worth, against=None, by_kind=None):
        """`against` multiplies its worth against some groups, and `by_kind` against kinds."""
        pool = pool_worths()

        def fight(packed, seed, numbers, aim):
            for number in numbers:
                dice = Random(number)
                match = match_for(aim, dice)
                ours = worth * (against or {}).get(match.group, 1)
                theirs = exp(match.stake())
                if by_kind:
                    enemies = [pool[name] for name in match.enemies]
                    ours *= by_kind.get(main_kind(enemies), 1)
                    theirs = force_worth(enemies, "bike") / match.copies
                chance = 1 / (1 + (theirs / ours) ** 3)
                yield Bout(match, GOALS[number % len(GOALS)], float(dice.random() < chance), 150)

        monkeypatch.setattr(rating_run, "fight_bouts", lambda *given: list(fight(*given)))
        run = rating_run.RatingRun(BIKE, stock_rulebook(), 1)
        with ThreadPoolExecutor(1) as thread:
            run.run(Workers(thread, 1))
        return rating_of(run)

    return rate


@pytest.mark.parametrize("worth", [4_000, 60_000, 2_000_000])
def test_it_finds_a_worth_anywhere_on_the_scale(rated, worth):
    rating = rated(worth)
    assert rating.low <= rating.worth <= rating.high < 1.25 * rating.low
    assert rating.worth == pytest.approx(worth, rel=0.1)
    assert (rating.cost, rating.off_scale) == (15_000, None)


def test_off_either_end_of_the_scale_it_says_so(rated):
    nothing, monster = rated(1), rated(1e12)
    assert (nothing.off_scale, nothing.worth, nothing.low) == ("below", 0, 0)
    assert (monster.off_scale, monster.worth) == ("above", pytest.approx(MOST, rel=0.01))
    assert "next to nothing" in words.worth_sentence(nothing)
    assert "more than" in words.worth_sentence(monster)
    assert not nothing.against + monster.against + nothing.worth_against + monster.worth_against


def test_it_names_what_a_design_is_good_and_bad_against(rated):
    rating = rated(100_000, {"hfvs": 1.5, "light-cars": 0.6})
    verdicts = {each.id: each.verdict for each in rating.against}
    assert (verdicts["hfvs"], verdicts["light-cars"]) == ("good", "bad")
    good, bad = words.form_sentences(rating)
    assert good.startswith("It is good against HFVs")
    assert "cars with light guns" in bad


def test_it_finds_a_worth_against_each_kind(rated):
    rating = rated(100_000, by_kind={"hfv": 1.3, "car": 0.8})
    found = {each.id: each for each in rating.worth_against}
    for kind, worth in {"hfv": 130_000, "car": 80_000, "bike": 100_000}.items():
        assert found[kind].low <= worth <= found[kind].high
    assert found["car"].high < 100_000 < found["hfv"].low
    assert words.tables(rating)[0].rows[0][1].value == f"${found['hfv'].worth:,}"
    assert words.lab_result(rating).charts[1].bars[1].value == found["car"].worth


def test_a_kind_that_cannot_match_it_gets_no_figure(rated):
    # A dozen of the pool's best bikes come to about $240,000.
    assert [each.id for each in rated(900_000).worth_against] == ["hfv", "car"]


@pytest.mark.parametrize("slope", [1, 4])
def test_the_interval_holds_the_truth_about_19_times_in_20(slope):
    dice, held = Random(slope), 0
    for _ in range(20):
        stakes = [dice.uniform(-0.3, 0.4) for _ in range(400)]
        curve = fit([(at, dice.random() < 1 / (1 + exp(slope * at))) for at in stakes], 0.1)
        held += curve.low <= 0 <= curve.high
        assert curve.high - curve.low < 2 / slope
    assert held >= 17


@pytest.mark.parametrize("times", [1, 2, 3])
def test_a_doubt_about_the_first_guess_leaves_room_for_a_specialist(times):
    dice, held = Random(times), 0
    for _ in range(10):
        stakes = [dice.uniform(-0.4, 0.4) for _ in range(100)]
        results = [(at, dice.random() < 1 / (1 + (exp(at) / times) ** 3)) for at in stakes]
        curve = fit(results, 0, USUAL_GAP)
        held += curve.low <= log(times) <= curve.high
    assert held >= 8


@pytest.mark.parametrize("worth", [3_000, 20_000, 200_000, 1_000_000])
def test_matches_are_about_even_and_fit_on_the_table(worth):
    dice = Random(worth)
    matches = [match_for(log(worth), dice) for _ in range(100)]
    assert sum(abs(each.stake() - log(worth)) <= SPREAD + NEAR for each in matches) >= 95
    for match in matches:
        assert 1 <= match.copies <= MOST_UNITS >= len(match.enemies) >= 1
        assert {*match.enemies} <= {*GROUPS[match.group].members} <= WORTHS.keys()
