"""All that a move leads to is one tree in the log, with the move at its root."""

from companion.kitchen_table import at, say, table
from harness import arena, do, place

EAST, WEST = 90, 270


def root_of(events, kind):
    """The kind of the event that the first of this kind goes back to."""
    place = next(place for place, event in enumerate(events) if event.kind == kind)
    while events[place].cause:
        place -= events[place].cause
    return events[place].kind


def test_a_ram_is_caused_by_the_move_on_both_surfaces():
    dice = (1, 5, 4, 3, 3)
    battle = arena([place("picket", 100, 100, EAST, 20)], [place("renegade", 112, 100, WEST, 10)])
    assert root_of(do(battle, "ram", *dice), "rams") == "move"
    game = say(table([at("picket", 20)], [at("renegade", 10)]), "ram", 1, "head-on", *dice)
    assert root_of(game.record.entries[-1].events, "rams") == "model"


def test_a_move_causes_its_hazard_but_not_the_shot_that_follows_it():
    battle = arena(
        [place("picket", 100, 100, EAST, 40)],
        [place("renegade", 150, 100, WEST)],
        terrain=[{"kind": "debris", "at": [110, 100]}],
    )
    events = do(battle, "shoot", 1, 1, mount="left-shoulder", target=1)
    assert [root_of(events, kind) for kind in ("enters", "hazard")] == ["move", "move"]
    assert root_of(events, "fires") == "fires"
