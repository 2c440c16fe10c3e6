"""The sentences, from battles whose winners are laid down here."""

import pytest
from lab_tools import QUICK, variants

from hfv import BadInput, load_scenario, stock_scenarios
from hfv.battle.scenario import parse_scenario
from hfv.catalogue.reading import DATA, read_toml
from hfv.playtest.answers import answers
from hfv.playtest.batches import Row
from hfv.playtest.run import Playtest
from hfv.playtest.summary import summarise
from hfv.playtest.variants import AllowedNames, variants_of
from hfv.playtest.worth import Worth


def worth(scenario, machine, *vary, **more):
    loaded = load_scenario(scenario) if isinstance(scenario, str) else scenario
    return variants_of(loaded, {}, vary, AllowedNames(), Worth(machine, **more))


def told(chosen, wins, battles=1000):
    """In each variant the first side wins so many battles, and the second the rest."""
    playtest, (first, second) = Playtest(chosen, battles, 1), chosen[0].sides
    for battle in range(battles):
        winners = (None if won is None else first if battle < won else second for won in wins)
        rows = [Row(battle, battle, winner=winner, ended_by="elimination") for winner in winners]
        for score, row, baseline in zip(playtest.scores, rows, playtest.baselines, strict=True):
            score.add(row, rows[baseline])
    return answers(summarise(playtest))


def test_a_worth_lies_on_the_line_between_two_counts():
    # From 70% at four to 20% at five, the line crosses 50% at 4.4.
    (answer,) = told(worth("duel", "Red Picket", "Blue.count=4,5"), [700, 200])
    assert answer.startswith("One Picket is worth about 4.4 Renegades (offensive 6) in Duel.")
    assert "Allowing for luck, it is between 4." in answer
    assert "against $279,000" in answer


@pytest.mark.parametrize(
    ("wins", "battles", "words"),
    [
        ([100, 300], 1000, "One Lancer is worth more than 5 Riflemen in Duel. Try larger"),
        ([800, 900], 1000, "One Lancer is worth less than 4 Riflemen in Duel. Try smaller"),
        ([1, 2], 5, "perhaps worth more than 5 Riflemen in Duel, but that could be luck"),
        ([2, 3], 5, "about 4.5 Riflemen in Duel. That is only a guess"),
        ([None, None], 5, "Every battle was a draw"),
    ],
)
def test_a_machine_on_the_second_side_gets_no_surer_an_answer_than_it_earns(wins, battles, words):
    chosen = worth("duel", "Blue Picket", "Blue.design=lancer", "Red.count=4,5", against="rifleman")
    (answer,) = told(chosen, wins, battles)
    assert words in answer


def test_each_design_that_is_compared_gets_its_own_worth():
    chosen = worth("duel", "Red Picket", "Blue.count=1,3", "Red.design=lancer,wasp")
    lancer, wasp = told(chosen, [1000, 0, 750, 250])
    assert lancer.startswith("One Lancer is worth about 2.0")
    assert "One Wasp is worth about 2.0" in wasp


@pytest.mark.parametrize(
    ("vary", "wins", "words"),
    [
        (["stand-roll=subtract,add"], [600, 400], "Stand roll: Walker won 60% of battles with"),
        (["stand-roll=subtract,add"], [600, 400], "unlikely to be luck"),
        (["stand-roll=subtract,add"], [600, 400], "fewer wins in 100"),
        (["stand-roll=subtract,add"], [600, 601], "No difference is proved"),
        (["stand-roll=subtract,add", "Gang.count=1"], [600, 400], "unlikely to be luck"),
        (["Gang.bot=standard,rams"], [600, 400], "Gang won 40% of battles with “standard”, and 60"),
        (
            ["Walker.skill=3,2,4,5"],
            [500, 300, 501, 700],
            "better with 5, and worse with 2. With 4,",
        ),
        (["kick-damage=2,4"], [400, 600], "The sides are even at about 3.0"),
    ],
)
def test_every_comparison_says_whether_luck_could_explain_it(vary, wins, words):
    (answer,) = told(variants(QUICK, *vary), wins)
    assert words in answer


def test_the_machine_is_the_one_named_whatever_its_side_and_company():
    one, *_, eight = worth("field-trial", "baker")
    before = load_scenario("field-trial").side_plans["Ops"].units[1]
    assert one.scenario().side_plans["Ops"].units == (before,)
    assert eight.designs()["Walker"] == {"Renegade (offensive 6)": 8}


def test_a_design_stands_in_for_the_hfv_even_on_the_second_side():
    data = read_toml(DATA / "scenarios" / f"{QUICK}.toml")
    data["sides"].reverse()
    scenario = parse_scenario(data, load_scenario(QUICK).book, "swapped")
    (only,) = worth(scenario, "wasp", "Gang.count=2")
    assert only.designs() == {"Gang": {"Renegade (offensive 6)": 2}, "Walker": {"Wasp": 1}}


@pytest.mark.parametrize("name", sorted(set(stock_scenarios()) - {"convoy", "three-claims"}))
def test_a_stock_scenario_of_two_sides_and_no_convoy_can_find_a_worth(name):
    assert sum(sum(side.values()) for side in worth(name, "bombard")[-1].designs().values()) == 9


@pytest.mark.parametrize(
    ("vary", "words"),
    [
        (["Red.skill=7"], "skill of Red: it must be a whole number from 1 to 6"),
        (
            ["kick-damage=lots"],
            "kick damage: expected a whole number, got text; "
            "write plain digits, with no unit, $ or separators",
        ),
        (["Red.design="], "design of Red: give it at least one value, or remove it"),
        (["Red.count=1-4"], "size of Red: write a range with two dots, as in 2..6"),
        (["chain-gun.range=0"], "range of the chain gun: must be 1 or more"),
        (["Red.skill=1", "Red.skill=2"], "skill of Red: it is in two comparisons; remove one"),
    ],
)
def test_the_form_is_refused_in_its_own_words(vary, words):
    with pytest.raises(BadInput) as refused:
        variants("duel", *vary)
    assert refused.value.for_form() == words
