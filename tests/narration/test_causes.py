from random_play import play_checked

from hfv import Event, roll_check
from hfv.narration.log import as_seen_by


def ancestors(events, place):
    while events[place].cause:
        place -= events[place].cause
        yield events[place].facts.get("name", events[place].kind)


def test_a_shot_and_all_that_followed_is_one_tree():
    shot = {"weapon": "chain-gun", "range": 2, "target": "light-hfv", "target_speed": 45}
    events = roll_check("shot", dice=[4, 1, 6, 4, 6, 3, 5], **shot).events
    assert [bool(event.cause) for event in events] == [False] + [True] * (len(events) - 1)
    lost = [place for place, event in enumerate(events) if event.facts.get("figure") == "points"]
    assert [*ancestors(events, lost[0])] == ["Damage", "fires"]
    fall = ["Damage", "falls", "Fall check", "Leg critical", "Damage", "fires"]
    assert [*ancestors(events, lost[1])] == fall


def test_in_battle_no_damage_is_rolled_without_a_cause_in_the_same_order():
    for number in range(1, 9):
        events = play_checked(number).events
        for place, event in enumerate(events):
            assert event.cause <= place
            assert event.cause or event.facts.get("purpose") not in ("damage", "critical"), event


def test_a_hidden_entry_leaves_no_gap_to_count():
    def entry(cause, **secret):
        return Event(1, 1, "Car", "", (), "", cause=cause, **secret)

    log = [entry(0), entry(1, secret_of="A"), entry(2)]
    assert [each.cause for each in as_seen_by(log, "A")] == [0, 1, 2]
    assert [each.cause for each in as_seen_by(log, "B")] == [0, 1]
