import pytest
from browser_tools import app_client
from harness import arena, place
from server_tools import API, hosted, log_of, start, upload

from hfv.storage import battles as store
from hfv.storage import scenarios as scenario_store
from hfv.web.battles import hosting

PASS = {"action": "pass"}
PUBLIC = "http://table.example:8040"
SECRET_SEED = 271828182845904523536028747135266249775


@pytest.fixture
def public(tmp_path):
    """The owner of a server that others can reach. It runs in this process, on no socket."""
    with app_client(tmp_path, PUBLIC, public_url=PUBLIC) as client:
        client.headers["Authorization"] = f"Bearer {client.app.state.db.owner_token()}"
        yield client


def routes_of(client, id):
    paths = client.get(f"{API}/openapi.json").json()["paths"]
    return [
        (method, path.replace("{id}", id).replace("{", "").replace("}", ""))
        for path, methods in paths.items()
        for method in methods
    ]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8040", "Origin": "http://localhost:8040"}, 200),
        ({"Host": "127.0.0.1:8040"}, 200),
        ({"Host": "[::1]:8040"}, 200),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "["}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(client, headers, status):
    assert client.get(f"{API}/battles", headers=headers).status_code == status


def test_a_public_server_gives_nothing_without_a_token(public):
    routes = routes_of(public, start(public, "duel", players={"Blue": "here"}).id)
    routes += [("get", path) for path in ("/", "/rules", "/static/api.js", f"{API}/openapi.json")]
    del public.headers["Authorization"]
    assert {public.request(method, path).status_code for method, path in routes} == {401}
    assert public.get("/?token=w%C3%A9rong").status_code == 401


def test_the_owners_link_leaves_a_cookie_and_takes_its_token_out_of_the_address(public):
    token = public.headers.pop("Authorization").split()[1]
    page = public.get("/", params={"token": token})
    assert (page.status_code, str(page.url)) == (200, f"{PUBLIC}/")
    assert "httponly" in page.history[0].headers["set-cookie"].lower()
    assert public.get(f"{API}/battles").status_code == 200


def test_a_seats_link_opens_its_page_the_rules_and_nothing_of_the_owners(public):
    owner, other = (start(public, "duel", players={"Blue": "remote"}) for _ in range(2))
    (link, _) = owner.get("/links")["links"]
    assert link["url"].startswith(f"{PUBLIC}/battles/{owner.id}?token=")
    elsewhere = [route for route in routes_of(public, other.id) if route[1] != f"{API}/rules"]
    del public.headers["Authorization"]
    for path in (link["url"], "/static/api.js", f"/rules?battle={owner.id}"):
        assert public.get(path).status_code == 200
    here = f"{API}/battles/{owner.id}"
    owners = [("get", f"{here}/{end}") for end in ("links", "save")]
    owners += [("put", f"{here}/players"), ("post", f"{here}/rematch"), ("delete", here)]
    pages = [("get", path) for path in ("/", "/quick", "/garage", f"/rules?battle={other.id}")]
    assert {public.request(*route).status_code for route in elsewhere + owners + pages} == {403}


def test_a_seat_orders_its_own_side_alone_and_a_spectator_none(client):
    owner = hosted(client, arena([place("renegade", 50, 50, 90, 20)]), A="remote", B="remote")
    for chair in (owner, owner.guest("B"), owner.guest(None)):
        assert chair.get()["choices"] is None
        assert chair.post("/orders", order=PASS).status_code == 403
        assert chair.request("POST", "/preview", json={"order": PASS}).status_code == 403
        assert chair.request("GET", "/suggestion").status_code == 403
    assert owner.guest("A").order("pass")["step"] == 2


def test_a_seat_that_is_taken_back_only_watches_and_a_deleted_battles_links_die(client):
    owner = hosted(client, arena([place("renegade", 50, 50, 90, 20)]), A="remote")
    seat = owner.guest("A")
    owner.request("PUT", "/players", json={"players": {"A": "here"}})
    assert seat.get()["you"] == {"role": "spectator", "sides": [], "side": None}
    assert owner.request("DELETE").status_code == 204
    assert (owner.request("GET").status_code, seat.request("GET").status_code) == (404, 401)


def minefield(client, action):
    """All that B and a spectator can ask for, after A lays a marker in front of B."""
    layer = place("interceptor", 100, 200, 90, 20, {"left-passive": "mine-layer"})
    battle = arena([layer], [place("renegade", 88, 200, 90, 10)], dice=(), seed=SECRET_SEED)
    owner = hosted(client, battle, A="remote", B="remote")
    a, b, spectator = map(owner.guest, ("A", "B", None))
    own = a.order(action, mount="left-passive")
    paths = ("", "/setting", "/steps/0", "/steps/2", "/save")
    told = [chair.request("GET", path).text for chair in (b, spectator) for path in paths]
    told += [str(b.preview("pass", odds=True)), str(b.get("/suggestion"))]
    return own, "\n".join(told).replace(owner.id, "")


def test_nothing_that_another_side_is_sent_tells_a_mine_from_a_dummy(client):
    (own, told_of_mines), (_, told_of_dummy) = minefield(client, "lay"), minefield(client, "dummy")
    assert own["position"]["markers"][0]["kind"] == "mines"
    assert "mines" in log_of(own)[-1]["text"]
    assert "a face-down marker" in told_of_mines
    assert told_of_mines == told_of_dummy
    assert str(SECRET_SEED) not in told_of_mines
    assert "dice_rolled" not in told_of_mines


def test_a_scenarios_own_face_down_markers_are_secret_too(client):
    owner = start(client, "roadblock", players={"Gang": "remote"})
    assert {marker["kind"] for marker in owner.get()["position"]["markers"]} == {None}
    assert all(marker["kind"] for marker in owner.guest("Gang").get()["position"]["markers"])
    assert "markers" not in owner.get("/setting")


def test_a_seat_may_have_the_save_once_the_battle_is_over_but_not_undo_with_it(client):
    owner = hosted(client, arena([place("renegade", 396, 50, 90, 20)]), A="remote")
    seat = owner.guest("A")
    assert (seat.request("GET", "/save").status_code, seat.get()["may_save"]) == (403, False)
    assert seat.order("pass")["position"]["result"]["winner"] == "B"
    assert seat.get("/save") == owner.get("/save")
    assert seat.post("/undo").status_code == 422


def test_pages_forbid_foreign_and_inline_scripts(client):
    for path in ("/", "/nowhere"):
        assert "default-src 'self'" in client.get(path).headers["content-security-policy"]


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b"", 400, "not JSON"),
        (b'{"scenario": "\xff"}', 400, "not JSON"),
        (b'{"scenario": "\\ud800"}', 400, "not JSON"),
        (b"[" * 100_000, 400, "nested too deeply"),
        (b" " * 2_000_001, 413, "limit of 2 MB"),
        ((b" " * 500_000 for _ in range(5)), 413, "limit of 2 MB"),  # with no length declared
    ],
    ids=range(6),
)
def test_a_body_that_is_malformed_or_too_large_is_refused(client, content, status, cause):
    refusal = client.post(f"{API}/battles", content=content)
    assert (refusal.status_code, cause in refusal.json()["error"]) == (status, True)


def test_a_save_may_be_larger_than_other_bodies(client):
    save = start(client, "duel", players={"Blue": "here"}).request("GET", "/save").content
    assert client.post(f"{API}/battles/import", content=save + b" " * 3_000_000).status_code == 201


def test_too_many_requests_on_one_link_are_refused_and_other_links_go_on(tmp_path):
    with app_client(tmp_path, requests_a_second=0, burst=5) as client:
        owner = start(client, "duel", players={"Blue": "remote"})
        seat = owner.guest("Blue")
        assert [seat.request("GET").status_code for _ in range(6)] == [200] * 5 + [429]
        assert seat.request("GET").headers["retry-after"] == "1"
        assert owner.request("GET").status_code == 200


def test_a_full_store_says_so(client, monkeypatch):
    monkeypatch.setattr(store, "MAX_BATTLES", 0)
    monkeypatch.setattr(scenario_store, "MAX_SCENARIOS", 0)
    file = upload(client.get(f"{API}/scenarios/duel/file").content)
    for path, body in (("battles", {"scenario": "duel"}), ("scenarios", {"file": file})):
        refusal = client.post(f"{API}/{path}", json=body)
        assert (refusal.status_code, "limit; delete some" in refusal.text) == (409, True)


def test_a_battle_that_has_been_put_out_of_memory_opens_again(client, monkeypatch):
    monkeypatch.setattr(hosting, "MAX_OPEN", 1)
    first, second = (hosted(client, arena([place("renegade", 50, 50, 90, 20)])) for _ in range(2))
    position = first.order("pass")["position"]
    second.get()
    assert list(client.app.state.host._open) == [second.id]
    assert first.get()["position"] == position
