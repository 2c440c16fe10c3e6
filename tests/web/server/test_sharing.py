"""Letting in other devices. The home network is played by loopback here, so that nothing outside
can connect; tests/table/test_friends.py has a network of its own."""

import socket
from urllib.parse import urlsplit

import httpx
import pytest
from browser_tools import app_client
from server_tools import API, Chair, start

from hfv.web import addresses

TUNNEL = "https://some-words.tunnel.example"
COMPANION = {"sides": [{"name": name, "units": [{"design": "picket"}]} for name in "AB"]}


@pytest.fixture
def owner(tmp_path, monkeypatch):
    monkeypatch.setattr(addresses, "network_addresses", lambda: ["127.0.0.1"])
    with app_client(tmp_path, guest_port=0) as client:
        yield client


def let_in(owner, way, **body):
    reply = owner.put(f"{API}/sharing/{way}", json=body)
    assert reply.status_code == 200, reply.text
    return reply.json()["home" if way == "home" else "tunnel_target"]


def device(address, **headers):
    return httpx.Client(base_url=address, headers=headers, trust_env=False)


def duel(owner):
    return start(owner, "duel", players={"Red": "remote", "Blue": "remote"})


def test_the_links_follow_whatever_is_let_in(owner):
    chair = duel(owner)
    companion = owner.post(f"{API}/companion", json=COMPANION).json()["id"]

    def sites():
        links, phone = chair.get("/links"), owner.get(f"{API}/companion/{companion}/link").json()
        return {
            (links["links"][0]["url"].partition("/battles/")[0], links["reachable"]),
            (phone["url"].partition("/companion/")[0], phone["reachable"]),
        }

    assert sites() == {("http://localhost", False)}
    home = let_in(owner, "home")
    assert (sites(), let_in(owner, "home")) == ({(home, True)}, home)
    let_in(owner, "tunnel")
    assert sites() == {(home, True)}
    let_in(owner, "tunnel", url=f"|  {TUNNEL}/   |")
    assert sites() == {(TUNNEL, True)}
    for way in ("home", "tunnel"):
        assert owner.delete(f"{API}/sharing/{way}").status_code == 204
    assert sites() == {("http://localhost", False)}


@pytest.mark.parametrize("way", ["home", "tunnel"])
def test_nobody_who_comes_in_that_way_is_the_owner(owner, way):
    chair, token = duel(owner), owner.app.state.db.owner_token()
    with device(let_in(owner, way)) as guest:
        for headers in (
            {},
            {"Host": "localhost"},
            {"X-Forwarded-For": "127.0.0.1"},
            {"Authorization": f"Bearer {token}"},
            {"Cookie": f"hfv-owner={token}"},
            {"Cookie": f"hfv-guest={token}"},
        ):
            for path in ("/", f"{API}/backup", f"{API}/battles/{chair.id}"):
                assert guest.get(path, headers=headers).status_code == 401
        assert guest.get("/", params={"token": token}).status_code == 401

        red = chair.guest("Red")
        assert guest.get(f"/battles/{chair.id}", params={"token": red.token}).status_code == 200
        assert guest.get("/static/api.js").status_code == 200  # by the cookie that the page left
        assert Chair(guest, chair.id, red.token).get()["you"]["sides"] == ["Red"]
        for path in ("/sharing", "/backup", f"/battles/{chair.id}/links"):
            assert guest.get(API + path).status_code == 403
        assert guest.delete(f"{API}/sharing/{way}").status_code == 403
    assert chair.get()["you"]["role"] == "owner"


def test_a_tunnel_is_served_under_the_name_that_was_pasted_and_no_other(owner):
    chair = duel(owner)
    with device(let_in(owner, "tunnel"), Host=urlsplit(TUNNEL).netloc, Origin=TUNNEL) as tunnel:
        red = Chair(tunnel, chair.id, chair.guest("Red").token)
        assert "paste the tunnel's address" in red.request("GET").json()["error"]
        let_in(owner, "tunnel", url=TUNNEL)
        assert red.request("POST", "/messages", json={"text": "Hello"}).status_code == 204
        tunnel.headers["Origin"] = "https://other.tunnel.example"
        assert red.request("GET").status_code == 403


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": urlsplit(TUNNEL).netloc}, 403),
        ({"X-Forwarded-For": "198.51.100.7"}, 401),
        ({"Forwarded": "for=198.51.100.7"}, 401),
    ],
)
def test_a_tunnel_that_is_pointed_at_the_owners_port_is_turned_away(owner, headers, status):
    let_in(owner, "tunnel", url=TUNNEL)
    assert owner.get(f"{API}/battles", headers=headers).status_code == status


def test_closing_cuts_off_those_who_wait_and_the_same_link_works_on_reopening(owner):
    chair, home = duel(owner), let_in(owner, "home")
    place, token = ("127.0.0.1", urlsplit(home).port), chair.guest("Blue").token
    query = f"since={chair.get()['version']}&wait=true&token={token}"
    with socket.create_connection(place, timeout=10) as waiting, device(home) as guest:
        waiting.sendall(
            f"GET {API}/battles/{chair.id}?{query} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
        )
        Chair(guest, chair.id, token).get()
        owner.delete(f"{API}/sharing/home")
        assert waiting.recv(1) == b""
        socket.create_server(place).close()  # nothing listens there now
        assert let_in(owner, "home") == home
        assert Chair(guest, chair.id, token).get()["you"]["sides"] == ["Blue"]


@pytest.mark.parametrize(
    ("way", "body", "found", "cause"),
    [
        ("home", {}, [], "no home network"),
        ("home", {}, ["93.184.216.34"], "no home network"),
        ("home", {"address": "0.0.0.0"}, ["127.0.0.1"], "has only 127.0.0.1"),
        ("tunnel", {"url": "words.tunnel.example"}, [], "must start with https://"),
        ("tunnel", {"url": "https://two words"}, [], "not a web address"),
        ("tunnel", {"url": "http://127.0.0.1:8060"}, [], "this computer's own"),
    ],
)
def test_a_refusal_gives_the_cause_and_opens_nothing(owner, monkeypatch, way, body, found, cause):
    monkeypatch.setattr(addresses, "network_addresses", lambda: found)
    assert cause in owner.put(f"{API}/sharing/{way}", json=body).json()["error"]
    state = owner.get(f"{API}/sharing").json()
    assert (state["home"], state["tunnel_target"]) == (None, None)
