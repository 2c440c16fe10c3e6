"""Small scenarios with the house rules' goals, kept on a server."""

import msgspec
from server_tools import API, start, upload


def car(name, x, y, heading=90, speed=0, design="renegade", **more):
    """Unarmed, so that nothing but its orders can happen to it."""
    plan = {"name": name, "design": design, "at": [x, y], "heading": heading, "speed": speed}
    return plan | more


def side(name, *units, **terms):
    return {"name": name, "units": list(units)} | _kebab(terms)


def _kebab(terms):
    return {key.replace("_", "-"): value for key, value in terms.items()}


def kept(http, *sides, name="Trial", **plan):
    """Returns its id."""
    text = msgspec.toml.encode({"name": name, "sides": list(sides)} | _kebab(plan))
    response = http.post(f"{API}/scenarios", json={"file": upload(text)})
    assert response.status_code == 201, response.text
    return response.json()["id"]


def begun(http, *sides, players=None, dice="rolled", deploy=False, **plan):
    """The owner's chair. Every side is played here, unless `players` says otherwise."""
    players = {each["name"]: "here" for each in sides} | (players or {})
    return start(http, kept(http, *sides, **plan), players=players, dice=dice, deploy=deploy)


def pass_until(chair, done):
    while not done(position := chair.get()["position"]):
        assert not position["result"]
        chair.order("pass")
    return position


def is_over(position):
    return position["result"] is not None


# At 20 mph a unit moves 8 cm, once a turn.
DEPLOYING = (
    side("Red", car("Ace", 20, 30, speed=20), car("Two", 20, 60), deploy_in=[[8, 8], [48, 100]]),
    side("Blue", car("Rival", 160, 60, 270), deploy_in=[[170, 100], [140, 20]]),
)
HILL = {"name": "Hill", "at": [60, 40], "radius": 16, "points": 2}
