"""Playing a campaign through the API, as its page would."""

from server_tools import API, Chair

TEAM = "Trials Team"


def answered(response):
    assert response.is_success, response.text
    return response.json()


class Owner:
    """Of one campaign. `http` is based at the server's root."""

    def __init__(self, http, id):
        self.http, self.id, self.path = http, id, f"{API}/campaigns/{id}"

    def get(self, path=""):
        return answered(self.http.get(self.path + path))

    def post(self, path, **body):
        """At the present version, unless another is given."""
        version = body.pop("version", None) or self.get()["version"]
        return self.http.post(self.path + path, json={"version": version, **body})

    def do(self, do, **fields):
        return answered(self.post("/steps", step={"do": do, **fields}))

    def first_job(self):
        report = self.get()
        return {"do": "start-job", "job": report["offers"][0]["id"], "force": report["force"]}

    def to_the_table(self, **way):
        """Both sides are played here, unless `way` says otherwise."""
        started = self.post("/battle", step=self.first_job(), **{"enemy": "here", **way})
        return Chair(self.http, answered(started)["id"])

    def to_the_companion(self):
        started = self.post("/battle", step=self.first_job(), way="companion")
        return Phone(self.http, answered(started)["id"])

    def file(self):
        return self.http.get(f"{self.path}/file").raise_for_status().content


class Phone:
    def __init__(self, http, id):
        self.http, self.id, self.path = http, id, f"{API}/companion/{id}"

    def get(self):
        return answered(self.http.get(self.path))

    def tap(self, route, **body):
        return self.http.post(
            f"{self.path}/{route}", json={"version": self.get()["version"], **body}
        )

    def say(self, *answers):
        return answered(self.tap("answers", answers=[*map(str, answers)]))

    def win(self):
        """The enemy concedes."""
        return self.say("referee", "concede", 1)


def found(http, team="longshanks", **more):
    started = http.post(f"{API}/campaigns", json={"team": team, "seed": 1, **more})
    return Owner(http, answered(started)["id"])


def imported(http, content):
    return Owner(http, answered(http.post(f"{API}/campaigns/import", content=content))["id"])
