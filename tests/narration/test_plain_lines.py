"""The plain lines. Each expected sentence follows from the dice given and the stock figures."""

from pathlib import Path

import pytest
from harness import arena, do, place
from msgspec.structs import replace
from random_play import play_checked

from hfv import Battle, Event
from hfv.battle.internals import entries_of
from hfv.narration import plain_lines
from hfv.narration.happenings import happenings_in
from hfv.narration.log import as_seen_by
from hfv.narration.plain_lines import plain_line, story_of

SAMPLES = Path(__file__).parents[1] / "samples"
GUN = {"left-shoulder": "chain-gun"}  # damage 5, accuracy 3


def lines(battle, events):
    return [line.text for _, line in story_of(events, battle.scenario.start.units)]


def facing(target, weapons=GUN, **figures):
    """Picket, at rest, with a target to the north that is also at rest."""
    picket = place("standard-hfv", 200, 200, weapons=weapons, name="Picket")
    battle = arena([picket], [place(target, 200, 150, name="Bulldog", **figures)])
    while battle.acting.id != 0:
        do(battle, "pass")
    return battle


def shot(battle, *dice):
    return do(battle, "shoot", *dice, mount="left-shoulder", target=1)


@pytest.mark.parametrize(
    ("figures", "dice", "told"),
    [
        ({}, [1], "Picket's chain gun misses Bulldog"),
        ({"armour": 9}, [5, 2], "Picket's chain gun hits Bulldog, but the armour holds"),
        ({"armour": 3}, [5, 2], "Picket's chain gun hits Bulldog for 4 points, leaving 14"),
        ({"armour": 3, "points": 4}, [5, 2, 4], "Picket's chain gun wrecks Bulldog"),
        (
            {"armour": 3, "points": 4},
            [5, 2, 1, 1],
            "Picket's chain gun wrecks Bulldog, which explodes",
        ),
    ],
)
def test_a_shot_is_one_line(figures, dice, told):
    battle = facing("renegade", **figures)
    events = shot(battle, *dice)
    assert lines(battle, events)[0] == told
    assert [face for event in happenings_in(events)[0] for face in event.dice] == dice


def test_a_critical_and_the_fall_that_it_brings_are_in_the_shots_line():
    battle = facing("standard-hfv", armour=4, handling=2, skill=2)
    # A hit, the left leg, 6 + 5 - 4 damage, the hip, 6 - 2 to fall, the body, 5 + 0 - 4 damage.
    events = shot(battle, 5, 1, 6, 4, 6, 4, 5)
    assert lines(battle, events)[0] == (
        "Picket's chain gun hits Bulldog in the left leg for 7 points. "
        "Bulldog takes a critical (hip damaged), falls and loses 1 more"
    )


def test_linked_weapons_share_a_line():
    pair = [
        {"mount": mount, "weapon": "chain-gun", "link": "pair"}
        for mount in ("left-shoulder", "right-shoulder")
    ]
    battle = facing("renegade", pair, armour=3)
    assert lines(battle, shot(battle, 1, 5, 2)) == [
        "Picket's linked chain guns hit Bulldog once for 4 points, leaving 14"
    ]


def test_a_line_tells_nothing_before_its_die():
    battle = facing("renegade", armour=3, points=4)
    happening = happenings_in(shot(battle, 5, 2, 4))[0]
    units = battle.scenario.start.units
    stages = [plain_line(happening[:end], units).text for end in range(1, len(happening) + 1)]
    assert [*dict.fromkeys(stages)][:4] == [
        "Picket fires its chain gun at Bulldog",
        "Picket's chain gun hits Bulldog",
        "Picket's chain gun hits Bulldog for 4 points",
        "Picket's chain gun wrecks Bulldog",
    ]


def test_a_plain_move_folds_away_and_a_risky_turn_does_not():
    battle = arena([place("renegade", 200, 300, speed=80, name="Bulldog")])
    assert lines(battle, do(battle, "pass")) == []
    while battle.acting.id != 0:
        do(battle, "pass")
    # 45° is safe to 65 mph on pavement: 3 + 2 for the excess - 4 control is 5 mph of braking.
    assert lines(battle, do(battle, "turn", 3, degrees=45)) == [
        "Bulldog takes a turn too fast and panic brakes to 75 mph"
    ]


def test_a_dummy_and_a_mine_read_alike_to_the_other_side():
    told = {}
    for action in ("lay", "dummy"):
        layer = place("renegade", 200, 300, speed=20, weapons={"passive": "mine-layer"}, name="Ace")
        battle = arena([layer])
        events = do(battle, action, mount="passive")
        told[action] = [lines(battle, as_seen_by(events, side))[0] for side in "AB"]
    assert told == {
        "lay": ["Ace lays pattern mines, face down", "Ace lays a marker, face down"],
        "dummy": ["Ace lays a dummy, face down", "Ace lays a marker, face down"],
    }


def test_a_save_that_kept_no_causes_is_told_too():
    battle = Battle.load(SAMPLES / "save-1.json")
    assert not any(event.cause for event in battle.events)
    told = [line for entry in entries_of(battle) for line in lines(battle, entry.events)]
    assert "Stevedore's combat laser misses Lookout" in told
    assert len(told) == sum(event.kind == "fires" for event in battle.events)


def test_an_entry_that_was_edited_by_hand_is_told_in_its_own_words():
    battle = facing("renegade")
    odd = Event(1, 1, "Picket", "shoot-action", (), "Fires at will", "fires", 0, {"target": 99})
    assert lines(battle, [odd]) == ["Picket: Fires at will"]


def test_in_random_play_no_harm_folds_away_with_or_without_causes(monkeypatch):
    monkeypatch.setattr(plain_lines, "UNSOUND", ())
    for number in (1, 2, 4, 5):
        battle = play_checked(number)
        units = battle.scenario.start.units
        for entry in entries_of(battle):
            for events in (entry.events, [replace(each, cause=0) for each in entry.events]):
                happenings = happenings_in(events)
                assert [event for each in happenings for event in each] == [*events]
                for happening in happenings:
                    line = [plain_line(happening[: n + 1], units) for n in range(len(happening))][
                        -1
                    ]
                    for event in happening:
                        hurt = event.facts.get("figure") == "points"
                        if hurt or event.kind in ("wrecked", "falls", "killed", "escaped"):
                            assert event.unit.lower() in line.text.lower()
