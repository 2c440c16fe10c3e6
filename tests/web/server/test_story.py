"""The plain lines and the debrief, as the API gives them."""

from harness import arena, do, place
from server_tools import hosted, log_of

SHOOT = {"mount": "left-shoulder", "target": 1}


def one_shot_from_the_end():
    picket = place("standard-hfv", 200, 200, weapons={"left-shoulder": "chain-gun"}, name="Picket")
    battle = arena([picket], [place("renegade", 200, 150, name="Bulldog", armour=3, points=4)])
    while battle.acting.id != 0:
        do(battle, "pass")
    return battle


def lines_in(events):
    return [event["line"]["text"] for event in events if event["line"]]


def test_a_line_grows_die_by_die_and_the_debrief_waits_for_the_end(client):
    chair = hosted(client, one_shot_from_the_end(), dice="typed")
    chair.order("shoot", **SHOOT)
    so_far = chair.do("/dice", faces=[5])["die"]["events"]
    assert lines_in(so_far) == [
        "Picket fires its chain gun at Bulldog",
        "Picket's chain gun hits Bulldog",
    ]
    refused = chair.request("GET", "/debrief")
    assert (refused.status_code, "not over" in refused.json()["error"]) == (409, True)

    last = chair.do("/dice", faces=[2, 4])["steps"][-1]
    assert last["events"][: len(so_far)] == so_far
    assert [event["kind"] for event in last["events"] if event["opens"]] == ["fires", "result"]
    spectator = chair.guest(None)
    (point,) = spectator.get("/debrief")["turning_points"]
    assert (point["step"], point["text"]) == (last["step"], "Picket's chain gun wrecks Bulldog")
    assert log_of(spectator.get())[point["event"]]["kind"] == "fires"
