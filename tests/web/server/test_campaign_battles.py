"""A job's battle: its result comes back once, and nothing afterwards changes the books."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

from browser_tools import app_client
from campaign_owner import TEAM, Owner, Phone, answered, found
from server_tools import API, Chair

from hfv.campaign import forces, play
from hfv.campaign.jobs.chances import BATTLES
from hfv.campaign.teams import ready_made_team
from hfv.catalogue.rulebook import stock_rulebook
from hfv.errors import BadInput
from hfv.web.campaign import chances, job_battles


def enemy_of(table):
    return next(side for side in table.get()["players"] if side != TEAM)


def give_an_order(table):
    """Up to and including the team's first."""
    side = None
    while side != TEAM:
        battle = table.get()
        side = battle["position"]["side_to_act"]
        table.order(battle["choices"]["actions"][0]["action"])


def dice_of(client, id):
    return json.loads(client.get(f"{API}/battles/{id}/save").content)["seed"]


def test_a_result_is_booked_once_though_the_server_stops_and_is_then_final(tmp_path):
    with app_client(tmp_path) as client:
        owner = found(client)
        table = owner.to_the_table()
        give_an_order(table)
        table.do("/concede", side=enemy_of(table))
        assert "books" in table.get()["why_not_undo"]
    with app_client(tmp_path) as client:
        owner, table = Owner(client, owner.id), Chair(client, table.id)
        ended, save = table.get(), table.get("/save")
        for refusal in (
            table.post("/undo"),
            table.post("/plans/stop", step=0),
            table.post("/concede", side=TEAM),
            table.request("PUT", "/players", json={"players": {TEAM: "expert"}}),
        ):
            assert refusal.status_code < 500
            assert table.get() == ended
        booked = owner.get()
        assert (booked["phase"], booked["outcomes"]) == ("aftermath", ["won"])

        rematch = Chair(client, answered(table.request("POST", "/rematch"))["id"])
        rematch.do("/concede", side=TEAM)
        assert table.request("DELETE").status_code == 204
        assert owner.get() == booked
        replay = Chair(client, client.get(booked["aftermath"]["replay_url"]).url.path.split("/")[2])
        assert replay.get("/save") == save
        assert replay.post("/undo").status_code == 422

        paid = [each for each in owner.do("settle")["ledger"] if each["account"] == "pay"]
        assert [each["amount"] for each in paid] == [booked["job"]["pay"]]


def test_the_companions_damage_comes_back_and_its_end_is_final(client):
    owner = found(client)
    phone = owner.to_the_companion()
    points = phone.get()["units"][0]["points"]
    phone.say("referee", 0, "points", points - 3)
    assert client.delete(phone.path).status_code == 409
    phone.win()
    for refusal in (
        phone.tap("undo"),
        phone.tap("back"),
        phone.tap("answers", answers=["referee"]),
    ):
        assert "books" in refusal.json()["error"]
    # Deleted before the campaign has been looked at.
    assert client.delete(phone.path).status_code == 204
    report = owner.get()
    assert (report["outcomes"], report["machines"][0]["sheet"]["points"]) == (["won"], points - 3)


def test_the_bot_fights_a_job_with_nobody_watching(client):
    owner = found(client)
    table = owner.to_the_table(way="watch", enemy="beginner")
    winner = table.after_the_bots()["position"]["result"]["winner"]
    (listed,) = answered(client.get(f"{API}/campaigns"))["campaigns"]
    assert listed["summary"]["phase"] == "aftermath"
    assert owner.get()["aftermath"]["result"]["won"] == (winner == TEAM)


def test_a_battle_can_be_changed_or_deleted_until_it_has_begun_and_keeps_its_dice(client):
    owner = found(client)
    orders = {"version": 1, "step": owner.first_job(), "enemy": "here"}
    first, again = (answered(owner.post("/battle", **orders))["id"] for _ in range(2))
    assert first == again
    dice = dice_of(client, first)
    answered(owner.post("/battle", way="companion"))
    assert answered(client.get(f"{API}/battles"))["battles"] == []
    assert client.delete(API + owner.get()["battle"]["url"]).status_code == 204
    assert owner.get()["battle"]["url"] == ""

    table = Chair(client, answered(owner.post("/battle", enemy="here"))["id"])
    assert dice_of(client, table.id) == dice
    give_an_order(table)
    table.do("/undo")
    assert owner.post("/battle", way="companion").status_code == 409
    assert "concede" in table.request("DELETE").json()["error"]


def test_a_damaged_battle_is_left_alone_and_set_up_again_with_the_same_dice(client):
    owner = found(client)
    table = owner.to_the_table()
    give_an_order(table)
    dice = dice_of(client, table.id)
    client.app.state.db.rows("UPDATE battles SET progress = x'ff'")
    assert "damaged" in owner.get()["battle"]["problem"]
    assert dice_of(client, answered(owner.post("/battle", enemy="here"))["id"]) == dice
    assert [each["id"] for each in client.get(f"{API}/battles").json()["damaged"]] == [table.id]


def test_a_result_that_cannot_be_booked_leaves_a_way_on(client, monkeypatch):
    def refuse(*_):
        raise BadInput("it makes no sense")

    owner = found(client)
    owner.to_the_companion().win()
    with monkeypatch.context() as reading:
        reading.setattr(job_battles, "result_of", refuse)
        assert "it makes no sense" in owner.get()["battle"]["problem"]
        again = Phone(client, answered(owner.post("/battle", way="companion"))["id"])
    again.say("referee", "concede", 0)
    assert owner.get()["outcomes"] == ["lost"]


def test_a_job_whose_battle_cannot_be_set_up_is_not_taken(client):
    owner = found(client)
    assert owner.post("/battle", step=owner.first_job(), enemy="os:getcwd").status_code == 400
    assert (owner.get()["phase"], owner.get()["version"]) == ("preparing", 1)


def test_giving_up_frees_the_battle_in_hand(client):
    owner = found(client)
    table = owner.to_the_table()
    give_an_order(table)
    owner.do("give-up")
    assert client.post(f"{API}/campaigns/import", content=owner.file()).status_code == 201
    assert table.request("DELETE").status_code == 204


def test_a_guest_sees_the_battle_and_nothing_of_the_campaign(client):
    owner = found(client, name="Secret Squirrel")
    table = owner.to_the_table(enemy="remote")
    guest = {"Authorization": f"Bearer {table.guest(enemy_of(table)).token}"}
    page = client.get(f"/battles/{table.id}", headers=guest).text
    assert "How to withdraw" in page
    assert "Secret Squirrel" not in page
    assert owner.id not in page
    assert "Secret Squirrel" in client.get(f"/battles/{table.id}").text
    for path in (
        *(owner.path + each for each in ("", "/file", "/history")),
        *(f"/campaigns{each}" for each in ("", f"/{owner.id}", f"/{owner.id}/replays/1")),
        f"{API}/campaigns",
        f"{API}/garage/catalogue?rule_set=campaign:{owner.id}",
    ):
        assert client.get(path, headers=guest).status_code == 403


def test_a_force_has_its_chances_or_else_the_reason_why_it_cannot_go(client, monkeypatch):
    monkeypatch.setattr(chances, "BATTLES", 1)
    owner, told = found(client), {"done": False}
    report = owner.get()
    while not told["done"]:
        told = answered(client.post(f"{owner.path}/chances", json={"force": report["force"]}))
    fought = {job: each["battles"] for job, each in told["jobs"].items()}
    assert fought == {job["id"]: 1 for job in report["offers"]}
    told = answered(client.post(f"{owner.path}/chances", json={"force": []}))
    assert (told["jobs"], told["done"]) == ({}, True)
    assert "at least one machine" in told["why_not"]


def test_a_new_pick_drops_the_old_work_and_all_jobs_fill_in_together(monkeypatch):
    book = stock_rulebook()
    designs = [each.design for each in ready_made_team("longshanks", book).machines]
    campaign = play.new_campaign(1, book, designs=designs)
    force = forces.force_of(campaign, forces.usual_force(campaign))
    monkeypatch.setattr(chances, "LONGEST_WAIT", 0)

    async def a_win_a_batch(*_):
        await asyncio.sleep(0)
        return 1

    monkeypatch.setattr(chances.BOTS, "run", a_win_a_batch)

    async def pick_one_and_then_another():
        picks = chances.Picks()
        old, new = (chances.Pick(campaign.offers, force[:size], book) for size in (2, 1))
        await picks.follow("old", old)
        while not all(each.battles for each in old.jobs.values()):
            await asyncio.sleep(0)
        await picks.follow("new", new)
        await new.ended.wait()
        assert all(each.battles < BATTLES / 2 for each in old.jobs.values())
        assert await picks.follow("old", new) is old
        await old.ended.wait()
        return [*old.jobs.values(), *new.jobs.values()]

    whole = chances.JobChance(BATTLES // chances.BATCH, BATTLES)
    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
        assert thread.submit(asyncio.run, pick_one_and_then_another()).result() == [whole] * 6
