"""Use an installed hfv from outside the checkout, and print a digest of each battle fought.

The argument says which engine is expected: plain or compiled.
"""

import subprocess
import sys
from hashlib import sha256
from importlib.metadata import files
from pathlib import Path

from hfv import Battle, load_scenario, stock_scenarios
from hfv.board import geometry
from hfv.bots.roster import bots_for

engine = sys.argv[1]
assert geometry.__file__.endswith(".py") == (engine == "plain"), geometry.__file__

source = Path(__file__).parents[1] / "src"
written = [path for path in (source / "hfv").rglob("*.*") if path.suffix != ".pyc"]
missing = {str(path.relative_to(source)) for path in written} - set(map(str, files("hfv")))
assert not missing, f"left out of the wheel: {sorted(missing)}"

for words in (
    "battle roadblock --seed 1",
    "odds fall --speed 40",
    f"design sheet picket -o {engine}.pdf",
    f"playtest duel -n 4 --workers 1 --report {engine}.html",
):
    command = [Path(sys.executable).with_name("hfv"), *words.split()]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

for name in stock_scenarios():
    scenario = load_scenario(name)
    for seed in range(20):
        other = "random" if seed % 4 == 0 else "standard"
        if (name, seed) == ("first-steps", 0):
            other = "expert"
        battle = Battle(scenario, seed)
        battle.play(bots_for(scenario.sides, {scenario.sides[1]: other}, seed))
        print(name, seed, sha256(battle.to_bytes()).hexdigest())
