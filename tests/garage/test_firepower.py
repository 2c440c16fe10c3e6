"""Expected damage by range."""

import pytest

from hfv.catalogue.designs import Design, Fitting, build_unit, load_design
from hfv.catalogue.rulebook import stock_rulebook
from hfv.model.facts import Shot
from hfv.odds.harm import Scene, harm_odds
from hfv.odds.question import FULL
from hfv.rules.shooting.firing import fire
from hfv.web.garage.firepower import firepower

BOOK = stock_rulebook()


def armed(chassis, *fittings):
    return Design(name="Test", chassis=chassis, weapons=tuple(Fitting(*each) for each in fittings))


def test_expected_damage_is_the_chance_to_hit_times_the_mean_wound():
    design = armed("light-hfv", ("left-arm", "machine-gun-6mm"))
    (action,) = firepower(design, load_design("pedestrian", BOOK), BOOK).actions
    # Accuracy +2 and -2 for a pedestrian: d6 must reach the range, and a 1 misses. Then d6 + 1
    # costs 1 CON on 2-3, 2 on 4-5, and all 3 on 6 or more.
    wound = (1 + 1 + 2 + 2 + 3 + 3) / 6
    assert action.damage == pytest.approx([ways / 6 * wound for ways in [5, 5, 4, 3, 2] + [1] * 11])
    assert action.exact


@pytest.mark.parametrize(
    ("design", "target"),
    [
        (armed("renegade", ("hood", "missile-pod")), "light-hfv"),
        (armed("renegade", *[(at, "chain-gun", "front", "a") for at in ("hood", "roof")]), "bike"),
        (armed("renegade", ("turret", "light-laser"), ("turret", "autocannon-15mm")), "renegade"),
    ],
)
def test_it_agrees_with_firing_the_whole_action_at_that_range(design, target):
    firer, target = build_unit(design, BOOK), load_design(target, BOOK)
    (action,) = firepower(design, target, BOOK).actions
    for spaces in (2, 3, 5, 13):

        def attack(ump, firer, target, spaces=spaces):
            return sum(
                fire(ump, firer, n, target, Shot(spaces)) for n in range(len(design.weapons))
            )

        odds = harm_odds(BOOK, Scene(firer, build_unit(target, BOOK, id=1), attack), FULL)
        assert action.damage[spaces - 1] == float(odds.mean_damage)


def test_a_passive_is_no_action_and_unlinked_weapons_are_one_each():
    actions = firepower(
        load_design("turret-interceptor", BOOK), load_design("bike", BOOK), BOOK
    ).actions
    assert [(each.mounts, len(each.damage)) for each in actions] == [
        (["turret"], 16),
        (["hood"], 30),
    ]
