"""Tries many made-up rule sets: each is refused, or plays a battle and gives odds.

python benchmarks/rule_set_soak.py [FIRST] LAST
"""

# ruff: noqa: E402

import sys
import traceback
from collections import Counter
from pathlib import Path
from time import process_time

# In place of this folder, whose odds.py would hide the tests' package of that name.
sys.path[0] = str(Path(__file__).parents[1] / "tests")

from catalogue import made_up_rule_sets as made

from hfv.catalogue.rulebook import with_house_rules
from hfv.referee.chances import one_odds

first, last = [0, *map(int, sys.argv[1:] or ["200"])][-2:]
tally, slowest = Counter(), Counter()
for seed in range(first, last):
    try:
        start = process_time()
        book = made.accepted(seed)
        slowest["to read"] = max(slowest["to read"], process_time() - start)
        tally["accepted" if book else "refused"] += 1
        if book:
            made.check_it_is_told_and_written(book)
            made.check_it_plays(book, seed)
            start = process_time()
            tally["estimated"] += not made.check_it_gives_odds(book, seed).exact
            slowest["odds"] = max(slowest["odds"], process_time() - start)
    except Exception:
        tally["failed"] += 1
        print(f"seed {seed}:", traceback.format_exc(limit=-3)[-900:], flush=True)
for name, data in made.COSTLIEST.items():
    book, start = with_house_rules(made.STOCK, data, name), process_time()
    odds = one_odds("shot", {"weapon": "worst", "target": "bombard", "range": 4}, book)
    print(f"{name}: {'exact' if odds.exact else 'estimated'} in {process_time() - start:.1f} s")
print(dict(tally), {name: f"{seconds:.2f} s at worst" for name, seconds in slowest.items()})
sys.exit(bool(tally["failed"]))
