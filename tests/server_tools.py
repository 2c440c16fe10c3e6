"""Playing through the API, as a page would."""

from base64 import b64encode
from urllib.parse import parse_qs, urlsplit

API = "/api/v1"
NASTY = "<img src=x onerror=alert(1)>"


def upload(content, name="file.toml"):
    content = content.encode() if isinstance(content, str) else content
    return {"name": name, "base64": b64encode(content).decode()}


class Chair:
    """One viewer of one battle. `http` is based at the server's root."""

    def __init__(self, http, id, token=None):
        self.http, self.id, self.token = http, id, token

    def request(self, method, path="", **more):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return self.http.request(method, f"{API}/battles/{self.id}{path}", headers=headers, **more)

    def get(self, path="", **query):
        response = self.request("GET", path, params=query)
        assert response.status_code == 200, response.text
        return response.json()

    def post(self, path, **body):
        """At the present version, unless another is given."""
        version = body.pop("version", None) or self.get()["version"]
        return self.request("POST", path, json={"version": version, **body})

    def do(self, path, **body):
        response = self.post(path, **body)
        assert response.status_code == 200, response.text
        return response.json()

    def order(self, action, **fields):
        return self.do("/orders", order={"action": action, **fields})

    def preview(self, action, odds=False, **fields):
        body = {"order": {"action": action, **fields}, "odds": odds}
        response = self.request("POST", "/preview", json=body)
        assert response.status_code == 200, response.text
        return response.json()

    def after_the_bots(self):
        battle = self.get()
        while not (battle["choices"] or battle["die"] or battle["position"]["result"]):
            assert not battle["trouble"]
            battle = self.get(since=battle["version"], wait=True)
        return self.get()

    def guest(self, side):
        """The chair that a side's link gives, or with no side, the spectators'."""
        (url,) = [each["url"] for each in self.get("/links")["links"] if each["side"] == side]
        return Chair(self.http, self.id, parse_qs(urlsplit(url).query)["token"][0])


def start(http, scenario="first-steps", **more):
    response = http.post(f"{API}/battles", json={"scenario": scenario, "seed": 1, **more})
    assert response.status_code == 201, response.text
    return Chair(http, response.json()["id"])


def hosted(http, battle, dice="rolled", **players):
    """A battle from the harness, imported. Every side is played here unless told otherwise."""
    response = http.post(f"{API}/battles/import?dice={dice}", content=battle.to_bytes())
    assert response.status_code == 201, response.text
    chair = Chair(http, response.json()["id"])
    if players:
        assert chair.request("PUT", "/players", json={"players": players}).status_code == 200
    return chair


def log_of(battle):
    return [event for step in battle["steps"] for event in step["events"]]
