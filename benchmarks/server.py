"""How quickly a real server answers, and how much memory it takes.

    python benchmarks/server.py [--battles 50] [--seconds 60] [--pause 5]

Each battle has a remote player against the standard bot. The player holds a long poll open, as
the page does, thinks for `--pause` seconds on average, asks for the ghost of an order and then for
its odds, weighs any risky turn, looks at an enemy's reach, and gives the order. Every preview holds
the danger at its ghost. The players share the server's cores, so a short pause measures them too.
"""

import argparse
import asyncio
import random
import re
import subprocess
import sys
import tempfile
from base64 import b64encode
from collections import defaultdict
from itertools import cycle
from statistics import median, quantiles
from time import perf_counter

import httpx
import psutil

from hfv.battle.scenario import load_scenario, stock_scenarios

STANDING_ABOUT = b"""name = "Standing About"
turn-limit = 200
[[sides]]
name = "A"
units = [
    { design = "picket", at = [20, 20], heading = 270 },
    { design = "picket", at = [20, 40], heading = 270 },
    { design = "picket", at = [20, 60], heading = 270 },
]
[[sides]]
name = "B"
units = [
    { design = "picket", at = [160, 60], heading = 90 },
    { design = "picket", at = [160, 80], heading = 90 },
    { design = "picket", at = [160, 100], heading = 90 },
]
"""
ORDERS_A_TURN = 6  # one for each of those units

times = defaultdict(list)


async def ask(client, method, path, timed_as=None, **more):
    began = perf_counter()
    response = await client.request(method, path, **more)
    times[timed_as].append(1000 * (perf_counter() - began))
    return response.raise_for_status().json()


async def look_about(client, path, battle, whims, seat):
    """At the sharpest turn, if it may lose control, and at an enemy's reach."""
    choices, units = battle["choices"], battle["position"]["units"]
    turns = [each for each in choices["orders"] if each["action"] == "turn"]
    sharpest = max(turns, key=lambda order: abs(order["degrees"]), default=None)
    if sharpest and abs(sharpest["degrees"]) > choices["safe_turn"]:
        risky = {"order": sharpest}
        await ask(client, "POST", f"{path}/preview", "odds of a risky turn", json=risky, **seat)
    ours = units[choices["unit"]]
    if enemies := [each for each in units if each["side"] not in ("", ours["side"])]:
        reach = f"{path}/units/{whims.choice(enemies)['id']}/reach"
        await ask(client, "GET", reach, "an enemy's reach", params={"against": ours["id"]}, **seat)


async def play(client, scenario, side, seed, pause):
    """One battle, from the first side's seat."""
    whims = random.Random(seed)
    new = {"scenario": scenario, "players": {side: "remote"}, "seed": seed}
    path = (await ask(client, "POST", "/battles", json=new))["url"]
    link = (await ask(client, "GET", f"{path}/links"))["links"][0]["url"]
    seat = {"headers": {"Authorization": f"Bearer {link.split('token=')[1]}"}}
    version = 0
    news = ask(client, "GET", path, **seat)
    while not (battle := await news)["position"]["result"]:
        version = battle["version"]
        poll = {"since": version, "wait": True}
        news = asyncio.ensure_future(ask(client, "GET", path, params=poll, **seat))
        if battle["choices"]:
            await asyncio.sleep(whims.uniform(0, 2 * pause))
            orders = battle["choices"]["orders"]
            order = whims.choice([each for each in orders if each["action"] == "shoot"] or orders)
            kind = "odds of a shot" if order["action"] == "shoot" else "odds of a move"
            ghost = {"order": order, "odds": False}
            seen = await ask(client, "POST", f"{path}/preview", "a ghost", json=ghost, **seat)
            if seen["danger"] and seen["danger"]["attackers"]:
                times["a ghost under threat"].append(times["a ghost"][-1])
            await ask(client, "POST", f"{path}/preview", kind, json={"order": order}, **seat)
            await look_about(client, path, battle, whims, seat)
            given = {"version": version, "order": order}
            await ask(client, "POST", f"{path}/orders", "an order", json=given, **seat)


async def keep_playing(client, scenario, side, seed, pause):
    while True:
        await play(client, scenario, side, seed, pause)
        seed += 1000


async def long_battle(client):
    file = {"name": "long.toml", "base64": b64encode(STANDING_ABOUT).decode()}
    kept = await ask(client, "POST", "/scenarios", json={"file": file})
    new = {"scenario": kept["id"], "players": {"B": "here"}}
    old, young = [(await ask(client, "POST", "/battles", json=new))["url"] for _ in range(2)]

    async def order(path, version, timed_as=None):
        action = "rise" if (version - 1) // ORDERS_A_TURN % 2 else "crouch"
        given = {"version": version, "order": {"action": action}}
        await ask(client, "POST", f"{path}/orders", timed_as, json=given)

    for version in range(1, 1001):
        await order(old, version)
    # Turn about, so that neither gets the cold server or the busy moment.
    for version in range(1, 101):
        await order(young, version, "orders 1 to 100")
        await order(old, version + 1000, "orders 1,001 to 1,100")


def megabytes(process):
    """Of the server and its workers. Resident, so pages that they share are counted each time."""
    return sum(each.memory_info().rss for each in [process, *process.children()]) / 1e6


async def measure(url, process, flags):
    def connect():
        return httpx.AsyncClient(base_url=f"{url}/api/v1", timeout=60, verify=False)

    async with connect() as client:
        await long_battle(client)
    scenarios = cycle([(name, load_scenario(name).sides[0]) for name in stock_scenarios()])
    players = []
    for seed in range(flags.battles):
        playing = keep_playing(connect(), *next(scenarios), seed, flags.pause)
        players.append(asyncio.create_task(playing))
        await asyncio.sleep(0.05)
    most = 0
    for _ in range(flags.seconds):
        stopped, _ = await asyncio.wait(players, timeout=1)
        for player in stopped:
            player.result()
        most = max(most, megabytes(process))
    return most


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--pause", type=float, default=5)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "hfv", "serve", "--no-browser", "--port", "0"]
        with subprocess.Popen([*command, "--data-dir", folder], stdout=subprocess.PIPE) as server:
            try:
                url = re.search(r"http://[\d.:]+", server.stdout.readline().decode())[0]
                most = asyncio.run(measure(url, psutil.Process(server.pid), flags))
            finally:
                server.terminate()
    del times[None]
    print(f"{'milliseconds':<24}{'count':>7}{'median':>8}{'95th':>8}")
    for name, each in times.items():
        print(f"{name:<24}{len(each):>7}{median(each):>8.1f}{quantiles(each, n=20)[-1]:>8.1f}")
    print(f"The players gave {len(times['an order']) / flags.seconds:.0f} orders a second in all.")
    print(f"Memory with {flags.battles} battles in play, workers included: {most:.0f} MB")


if __name__ == "__main__":
    main()
