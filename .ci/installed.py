"""Use an installed hfv from outside the checkout, and print a digest of each battle fought.

The argument says which engine is expected: plain or compiled.
"""

import json
import subprocess
import sys
from hashlib import sha256
from importlib.metadata import files
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from hfv import Battle, load_scenario, stock_scenarios
from hfv.board import geometry
from hfv.bots.roster import bots_for

engine = sys.argv[1]
assert geometry.__file__.endswith(".py") == (engine == "plain"), geometry.__file__

source = Path(__file__).parents[1] / "src"
written = [path for path in (source / "hfv").rglob("*.*") if path.suffix != ".pyc"]
missing = {str(path.relative_to(source)) for path in written} - set(map(str, files("hfv")))
assert not missing, f"left out of the wheel: {sorted(missing)}"

hfv = Path(sys.executable).with_name("hfv")
for words in (
    "battle roadblock --seed 1",
    "odds fall --speed 40",
    f"design sheet picket -o {engine}.pdf",
    f"playtest duel -n 4 --workers 1 --report {engine}.html",
):
    subprocess.run([hfv, *words.split()], check=True, stdout=subprocess.DEVNULL)

refusal = subprocess.run([hfv, "battle"], capture_output=True, text=True, check=False).stderr
assert "missing argument" in refusal.lower(), refusal

serve = [hfv, "serve", "--no-browser", "--port=0", f"--data-dir={engine}-data"]
with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
    try:
        site, fetch = server.stdout.readline().split()[-1], build_opener(ProxyHandler({})).open
        started = fetch(f"{site}api/v1/battles", b'{"scenario": "duel"}', timeout=60)
        battle = json.load(started)["url"].lstrip("/")
        for path in ("", battle, f"api/v1/{battle}", "rules?search=falling", "api/v1/openapi.json"):
            assert fetch(site + path, timeout=60).read(), path
    finally:
        server.terminate()

for name in stock_scenarios():
    scenario = load_scenario(name)
    for seed in range(20):
        other = "random" if seed % 4 == 0 else "standard"
        if (name, seed) == ("first-steps", 0):
            other = "expert"
        battle = Battle(scenario, seed)
        battle.play(bots_for(scenario.sides, {scenario.sides[1]: other}, seed))
        print(name, seed, sha256(battle.to_bytes()).hexdigest())
