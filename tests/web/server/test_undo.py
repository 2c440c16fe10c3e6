"""Undo, redo, and a remote player's consent."""

import random

import pytest
from browser_tools import app_client
from harness import arena, place
from server_tools import Chair, hosted, log_of, start

SHOT = {"mount": "right-arm", "target": 1}


def duel(**plan):
    """A is the faster, so it fires first. A hit on the body takes three dice, as in 6, 4, 3."""
    return arena([place("picket", 100, 200, 90, 20)], [place("picket", 140, 200, 270, 10)], **plan)


def minefield(kind, side="B", **plan):
    """A's next move turns a marker over."""
    markers = [{"kind": kind, "at": [110, 200], "side": side}]
    return duel(markers=markers, **plan)


def remote(client, battle, dice="typed"):
    owner = hosted(client, battle, dice, A="remote", B="remote")
    return owner.guest("A"), owner.guest("B"), owner.guest(None)


def standing(battle):
    return battle["step"], battle["position"], battle["die"], log_of(battle)


def test_undo_asks_again_for_the_last_die_even_if_it_ended_the_bots_order(client):
    chair = hosted(client, duel(), "typed", B="standard")
    chair.order("shoot", **SHOT)
    chair.do("/dice", faces=[6, 4, 3])
    assert chair.after_the_bots()["die"]["reason"] == "To hit"
    chair.do("/dice", faces=[6, 3, 2])

    asked = chair.do("/undo")
    assert (asked["die"]["reason"], asked["die"]["faces"]) == ("Damage", [6, 3])
    assert asked["notice"]["text"] == "Took back the 2 (Picket 1: Damage)."
    assert asked["position"]["units"][1]["points"] == 40 - (3 + 6 - 5)
    assert [chair.do("/undo")["die"]["faces"] for _ in range(3)] == [[6], [], [6, 4]]
    assert chair.get()["notice"]["text"] == (
        "Took back the 3 (Picket 2: Damage), and the order after it."
    )
    assert chair.do("/dice", faces=[5])["position"]["units"][1]["points"] == 40 - (5 + 6 - 5)


@pytest.mark.parametrize("dice", ["typed", "rolled"])
def test_undo_and_redo_pass_through_every_moment_of_a_battle_with_ties(client, dice):
    twins = [place("picket", x, 200, heading, 20) for x, heading in ((100, 90), (190, 270))]
    chair, whim = hosted(client, arena(twins[:1], twins[1:]), dice), random.Random(1)
    moments = [battle := chair.get()]
    for _ in range(14):
        if battle["die"]:
            chair.do("/dice", faces=[whim.randint(1, 6)])
        else:
            orders = battle["choices"]["orders"]
            chair.do("/orders", order=next((o for o in orders if "target" in o), orders[0]))
        moments.append(battle := chair.get())
    assert any(event["rule"] == "order-of-play" for event in log_of(battle)[2:])
    save = chair.request("GET", "/save").content

    for path, passed in (("/undo", moments[-2::-1]), ("/redo", moments[1:])):
        for moment in passed:
            chair.do(path)
            assert standing(chair.get()) == standing(moment)
        assert chair.post(path).status_code == 422
    assert chair.request("GET", "/save").content == save


def test_redo_outlasts_a_restart_and_is_lost_by_playing_on(tmp_path):
    with app_client(tmp_path) as client:
        chair = hosted(client, duel(), B="standard")
        chair.order("shoot", **SHOT)
        played = chair.after_the_bots()
        assert chair.do("/undo")["redo"].startswith("Picket 1's order to shoot, and the ")
    with app_client(tmp_path) as client:
        chair = Chair(client, chair.id)
        assert chair.do("/redo")["notice"]["text"].startswith("Put back Picket 1's order to shoot")
        assert standing(chair.get()) == standing(played)
        chair.do("/undo")
        played_on = chair.order("pass")
        assert (played_on["redo"], played_on["notice"]) == ("", None)


def test_an_owner_who_only_types_the_bots_dice_can_take_one_back(client):
    chair = hosted(client, duel(), "typed", A="standard", B="standard")
    asked = chair.after_the_bots()["die"]
    chair.do("/dice", faces=[1])
    chair.after_the_bots()
    assert chair.do("/undo")["die"] == asked


def test_a_mistyped_die_is_corrected_if_the_other_player_agrees(client):
    a, b, spectator = remote(client, duel())
    a.order("shoot", **SHOT)
    assert a.post("/undo/ask").json() == {"error": "you can undo this without asking"}
    assert a.do("/dice", faces=[6, 4, 3])["may_ask_undo"]
    b.order("pass")
    assert (a.post("/undo").status_code, spectator.post("/undo/ask").status_code) == (422, 403)

    a.do("/undo/ask")
    assert b.get()["undo_request"]["what"] == "the 3 (Picket 2: Damage), and the order after it"
    assert {each.post("/undo/answer", agree=True).status_code for each in (a, spectator)} == {403}
    assert spectator.post("/undo/answer", agree=False).status_code == 403
    b.do("/undo/answer", agree=True)
    assert (a.get()["die"]["faces"], a.get()["die"]["yours"]) == ([6, 4], True)
    assert (b.post("/redo").status_code, spectator.post("/redo").status_code) == (422, 403)
    assert a.do("/dice", faces=[5])["position"]["units"][1]["points"] == 40 - (5 + 6 - 5)


def test_agreeing_to_a_die_does_not_free_the_order_that_missed(client):
    a, b, _ = remote(client, duel())
    a.order("shoot", **SHOT)
    a.do("/dice", faces=[1])
    a.do("/undo/ask")
    assert b.do("/undo/answer", agree=True)["die"]["faces"] == []
    assert a.post("/undo").status_code == 422


def test_a_request_that_is_refused_withdrawn_or_passed_over_leaves_the_die(client):
    a, b, _ = remote(client, duel())
    a.order("shoot", **SHOT)
    a.do("/dice", faces=[1])
    before, what = standing(a.get()), "the 1 (Picket 1: To hit)."
    for chair, told in ((b, "B refused to undo"), (a, "A no longer asks to take back")):
        a.do("/undo/ask")
        assert chair.do("/undo/answer", agree=False)["notice"]["text"] == f"{told} {what}"
        assert standing(a.get()) == before
    a.do("/undo/ask")
    assert b.order("pass")["notice"]["text"] == f"Play went on with no answer about {what}"
    assert b.post("/undo/answer", agree=True).status_code == 409


def test_every_other_player_must_agree(client):
    sides = [
        {"name": name, "units": [place("picket", 100 + 40 * n, 200, 90, 20 - 5 * n)[0]]}
        for n, name in enumerate("ABC")
    ]
    owner = hosted(client, arena([], sides=sides), "typed", A="remote", B="remote")
    a = owner.guest("A")
    a.order("shoot", **SHOT)
    a.do("/dice", faces=[1])
    a.do("/undo/ask")
    waiting = owner.guest("B").do("/undo/answer", agree=True)
    assert (waiting["undo_request"]["waiting_for"], waiting["die"]) == (["C"], None)
    assert owner.do("/undo/answer", agree=True)["die"]["reason"] == "To hit"


def test_seeded_dice_cannot_be_asked_back(client):
    a, _, _ = remote(client, duel(), "rolled")
    assert not a.order("shoot", **SHOT)["may_ask_undo"]
    assert a.post("/undo/ask").status_code == 422


@pytest.mark.parametrize("dice", ["typed", "rolled"])
@pytest.mark.parametrize("kind", ["dummy", "mines"])
def test_nobody_looks_under_a_bots_marker_and_takes_the_move_back(client, kind, dice):
    chair = hosted(client, minefield(kind), dice, B="random")
    chair.order("pass")
    assert chair.after_the_bots()["why_not_undo"] == "a marker has been turned over since"
    assert chair.post("/undo").status_code == 422


def test_a_die_typed_after_a_marker_was_seen_and_a_move_onto_ones_own_can_be_undone(client):
    chair = hosted(client, minefield("mines"), "typed", B="random")
    asked = chair.order("pass")["die"]
    chair.do("/dice", faces=[1])
    assert chair.do("/undo")["die"] == asked
    own = hosted(client, minefield("mines", side="A"), "typed", B="random")
    own.order("pass")
    assert own.do("/undo")["die"] is None


def test_those_who_must_agree_are_told_that_a_marker_has_been_seen(client):
    warning = "A marker that has been seen would go face down again."
    assert hosted(client, minefield("dummy")).order("pass")["undo_warning"] == warning
    a, _, _ = remote(client, minefield("dummy"))
    a.order("pass")
    assert a.do("/undo/ask")["undo_request"]["warning"] == warning


@pytest.mark.parametrize("kind", ["dummy", "mines"])
def test_too_many_faces_are_not_refused_where_that_would_tell_what_a_marker_is(client, kind):
    # The shot misses with one die. B is out of control, and then rolls on to the marker unbidden.
    skidding = place("renegade", 140, 200, 90, 10, out_of_control=True)
    markers = [{"kind": kind, "at": [150, 200], "side": "B"}]
    battle = arena([place("picket", 100, 200, 90, 20)], [skidding], markers=markers)
    a, _, _ = remote(client, battle)
    a.order("shoot", **SHOT)
    after = a.do("/dice", faces=[1] * 40)
    assert "enters" in [event["kind"] for event in log_of(after)]
    used = sum(len(event["dice"]) for event in log_of(after) if event["rule"] != "order-of-play")
    assert after["notice"]["text"].endswith(f"Not used: {', '.join('1' * (40 - used))}.")
    assert a.post("/undo").status_code == 422


def shared_after(client, action):
    """All that a shared page is sent as A uses its oil, and that order is undone and redone."""
    layer = place("interceptor", 100, 200, 90, 40, {"left-passive": "oil-layer"})
    chair = hosted(client, arena([layer], [place("renegade", 40, 100, 90, 10)]))
    told = [chair.do("/orders", order={"action": action, "mount": "left-passive"}, cover=True)]
    told += [chair.do(path, cover=True) for path in ("/undo", "/redo")]
    chair.order("pass")
    assert chair.get()["you"]["side"] == "A"
    told += [chair.get(path, cover=True) for path in ("", "/steps/2")]
    return str(told).replace(chair.id, "")


def test_a_shared_page_is_sent_nothing_that_tells_oil_from_a_dummy(client):
    told = shared_after(client, "lay")
    assert "Lays a marker, face down" in told
    assert told == shared_after(client, "dummy")


def test_a_shared_pages_forecast_does_not_name_the_movers_own_marker(client):
    def forecast(kind, cover):
        body = {"order": {"action": "pass"}, "cover": cover}
        chair = hosted(client, minefield(kind, side="A"))
        return chair.request("POST", "/preview", json=body).json()

    assert forecast("mines", cover=False)["hits"][0]["name"] == "pattern mines"
    assert forecast("mines", cover=True) == forecast("dummy", cover=True)


def test_one_player_alone_at_the_page_is_still_told_their_own_secrets(client):
    chair = start(client, "roadblock", players={"Walker": "remote", "Gang": "here"})
    assert all(marker["kind"] for marker in chair.get(cover=True)["position"]["markers"])
