"""playtests/pool.py, which measures the worths of the pool."""

from pathlib import Path
from runpy import run_path

import pytest

from hfv.rating.bouts import Bout, Match
from hfv.rating.forces import Worths
from hfv.rating.pool import WORTHS

SCRIPT = run_path(str(Path(__file__).parents[2] / "playtests" / "pool.py"))


def test_a_member_is_worth_what_it_draws_with_and_the_cars_what_they_cost():
    def draws_with(*enemies):
        return [Bout(Match(1, "mixed", enemies), "eliminate", 0.5, 0)]

    bouts = {name: draws_with("patrol") for name in WORTHS}
    bouts |= {"pursuit": draws_with("patrol", "wasp"), "bombard": draws_with("pursuit", "pursuit")}
    worths = SCRIPT["overall_worths"](bouts, {"patrol": 40_000, "pursuit": 50_000})
    found = [worths[name] for name in ("patrol", "wasp", "pursuit", "bombard")]
    assert found == pytest.approx([30_000, 30_000, 60_000, 120_000])


def test_an_advantage_of_one_kind_over_another_is_split_between_them():
    """Cars are four times as good against bikes as the reverse: that is double and a half."""
    car = Worths("car", 100, {"bike": 800, "car": 130})
    bike = Worths("bike", 10, {"car": 20})
    SCRIPT["keep_to_the_dollar"]([car, bike])
    assert car.against == pytest.approx({"bike": 200, "car": 100})
    assert bike.against == pytest.approx({"car": 5})
