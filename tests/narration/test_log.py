"""A player with only the log in hand can check every die."""

import re

import pytest
from harness import do, place, rolling, unit
from motoring import GUN, at, car, road

from hfv.battle.battle import Battle
from hfv.battle.scenario import load_scenario, stock_scenarios
from hfv.bots.roster import make_bot
from hfv.catalogue.rule_index import rule_index
from hfv.catalogue.rulebook import stock_rulebook
from hfv.model import events
from hfv.model.facts import Hit
from hfv.model.tables import Table
from hfv.narration import phrases
from hfv.narration.conditions import conditions
from hfv.narration.log import band, tell
from hfv.rules.damage.taking_hits import take_hits
from hfv.rules.moving.falls import stand_roll, stays_up
from hfv.rules.turn import order_of_play

ROLL = re.compile(r"[^:]+: rolled (?P<sum>.+?)(?: = (?P<total>-?\d+))?(?:, [^=]+ on (?P<band>.+))?")
SPAN = re.compile(r"(?P<low>-?\d+)(?:-(?P<high>\d+)|(?P<up>\+)|(?P<down> or less))?")


def table(rows, dice=1):
    return Table(name="", rule="", rows=tuple(rows.items()), dice=dice)


def lines(ump, *units):
    return [tell(event, units).text for event in ump.events]


def covers(words, face, total):
    """Whether a band such as "4+", "odd" or "1 or 5-6" holds this roll."""
    if words in ("odd", "even"):
        return total % 2 == (words == "odd")
    if words.startswith("a natural"):
        return face == int(words[-1])
    return any(
        (span["down"] or total >= int(span["low"]))
        and (span["up"] or total <= int(span["high"] or span["low"]))
        for span in SPAN.finditer(words)
    )


@pytest.mark.parametrize("name", stock_scenarios())
def test_every_roll_in_a_battle_shows_its_dice_adds_up_and_lies_in_the_band_it_names(name):
    scenario = load_scenario(name)
    battle = Battle(scenario, seed=1)
    battle.play({side: make_bot("standard", 1) for side in scenario.sides})
    rolls = [event for event in battle.events if event.dice]
    assert len(rolls) > 5
    assert {event.rule for event in battle.events} <= set(rule_index(stock_rulebook()))
    for event in rolls:
        told = ROLL.fullmatch(event.text)
        terms = [int(sign + n) for sign, n in re.findall(r" ([+-]) (\d+)", f" + {told['sum']}")]
        assert tuple(terms[: len(event.dice)]) == event.dice, event.text
        assert sum(terms) == int(told["total"] or terms[0]), event.text
        assert not told["band"] or covers(told["band"], event.dice[0], sum(terms)), event.text


def test_every_kind_of_event_has_a_sentence():
    kinds = [each for each in vars(events).values() if isinstance(each, type)]
    tags = {each.__struct_config__.tag for each in kinds if issubclass(each, events.Event)}
    told_by_code = {None, "roll", "change", "move", "remark", "result"}
    assert tags - told_by_code == set(phrases.SENTENCES)


def test_a_roll_names_each_modifier_and_what_was_needed():
    walker = unit()
    with rolling(6) as ump:
        stays_up(ump, walker, 40)
    assert lines(ump, walker) == [
        "Fall check: rolled 6 + 2 speed factor - 4 optimum control = 4, falls on 4+"
    ]


def test_an_automatic_result_says_so_and_shows_no_die():
    walker = unit()
    with rolling() as ump:
        stand_roll(ump, walker)
    assert lines(ump, walker) == ["Stands automatically, having no battle damage"]


def test_a_hit_that_does_nothing_says_so():
    target = car()
    with rolling(1) as ump:
        take_hits(ump, target, Hit(1, "front"))
    assert lines(ump, target) == ["Damage: rolled 1 + 1 damage - 3 armour = -1", "Loses no points"]


def test_pierced_armour_shows_both_what_it_is_and_what_it_counts():
    target = unit("heavy-hfv")
    with rolling(2) as ump:
        take_hits(ump, target, Hit(5, "body", armour_piercing=True))
    assert lines(ump, target)[0] == "Damage: rolled 2 + 5 damage - 3 armour (6, pierced) = 4"


def test_a_hazard_gives_its_cause_limit_and_speed_before_its_roll():
    events = do(road(62, terrain=[at("sand", 100, 90)]), "pass", 2)
    assert [event.text for event in events] == [
        "Advances 8 cm to (100, 92)",
        "Meets sand",
        "Hazard: sand, safe to 30 mph, at 62 mph",
        "Hazard roll: rolled 2 + 4 excess speed - 4 optimum control = 2, panic brake on 1-4",
        "Must panic brake by 10 mph, with 30 of braking left",
        "Panic brakes from 62 to 52 mph",
    ]


def test_a_natural_1_is_told_as_the_cause_of_a_miss():
    battle = road(20, place("renegade", 100, 80), weapons=GUN)
    assert [event.text for event in do(battle, "shoot", 1, mount="hood", target=1)][1:] == [
        "Fires its 6mm machine gun (hood) at Renegade 2, range 1",
        "To hit: rolled 1 + 2 accuracy + 1 hood mount = 4, misses on a natural 1",
    ]


def test_a_spin_says_where_it_happens_and_the_new_heading():
    battle = road(60, figures={"out_of_control": True}, dice=(6, 2, 2, 1))
    assert "Spins round at (100, 92), heading 90°" in [event.text for event in battle.events]


def test_a_second_roll_for_the_order_of_play_says_why():
    cars = [car(id=0), car(id=1)]
    with rolling(3, 3, 1, 2) as ump:
        order_of_play(ump, cars, lambda tied: [0, 0])
    assert ["still tied" in line for line in lines(ump, *cars)] == [False, False, True, True]


@pytest.mark.parametrize(
    ("rolled", "outcome", "modified", "words"),
    [
        (table({0: "a", 4: "b", 5: "c"}), "a", True, "0 or less"),
        (table({0: "a", 4: "b", 5: "c"}), "c", True, "5+"),
        (table({2: "a", 3: "b"}), "a", False, "1-2"),
        (table({2: "a", 3: "b"}), "b", False, "3-6"),
        (table({1: "a", 4: "b", 5: "a", 6: "a"}), "a", False, "1 or 5-6"),
        (table(dict(enumerate("ababab", 1))), "b", False, "even"),
        (table({2: "a", 3: "b"}, dice=2), "b", False, "3-12"),
    ],
)
def test_a_band_is_told_as_a_player_would_say_it(rolled, outcome, modified, words):
    assert band(rolled, outcome, modified) == words


def test_a_record_sheet_lists_what_is_wrong_and_nothing_else():
    assert conditions(car(), 1) == []
    battered = car(40, out_of_control=True, fuel_leak=True, limbs_lost=("left-arm",))
    assert conditions(battered, 1) == ["out of control", "leaking fuel", "crew's left arm hit"]
