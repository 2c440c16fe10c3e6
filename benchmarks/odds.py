"""How long the referee takes. Run it with: python benchmarks/odds.py [--all-designs]

Times are processor time, the best of a few runs, except for the whole process. No answer is kept
from one run to the next.
"""

import resource
import subprocess
import sys
import time
from itertools import product
from random import Random
from statistics import median

import hfv
from hfv.catalogue.designs import build_unit, load_design, stock_design_names
from hfv.catalogue.rulebook import stock_rulebook

# High explosive adds hazard rolls, and the most damage passes the most increments.
HARD_SHOTS = (("missile-rack", None), ("cannon-75mm", None), ("chain-gun", "depleted-uranium"))
FACINGS = ("front-left", "rear-right")  # between them, every column that a shot can reach


def best_of(runs, work, clock=time.process_time):
    times = []
    for _ in range(runs):
        start = clock()
        answer = work()
        times.append(clock() - start)
    return min(times) * 1000, answer


def report(name, runs, check, **flags):
    ms, odds = best_of(runs, lambda: hfv.check_odds(check, **flags))
    print(f"{name:64}{ms:9.2f} ms  {'exact' if odds.exact else 'estimate'}")


def shot(weapon, target, mph):
    flags = {"weapon": weapon, "range": 4, "target": target, "target_speed": mph}
    report(f"shot: {weapon} at {target}, {mph} mph", 3, "shot", **flags)


def ram(rammer, mph, target, target_mph):
    flags = {"rammer": rammer, "speed": mph, "target": target, "target_speed": target_mph}
    report(f"head-on: {rammer} at {mph} into {target} at {target_mph}", 2, "ram", **flags)


def previews():
    """Each order that the bots give in the stock scenarios, and as many picked at random."""
    pick, times, estimates = Random(1), [], 0
    for name in hfv.stock_scenarios():
        battle = hfv.Battle(hfv.load_scenario(name), 1, record=False)
        bot = hfv.make_bot("standard", 1)
        while not battle.over and battle.activations < 150:
            view = battle.view(battle.side_to_act)
            order = bot.choose(view)
            for each in (order, pick.choice(view.legal_orders())):
                ms, odds = best_of(1, lambda view=view, each=each: hfv.order_odds(view, each))
                times.append(ms)
                estimates += not odds.exact
            battle.apply(order)
    print(
        f"order odds: {len(times)} orders, median {median(times):.2f} ms, "
        f"slowest {max(times):.0f} ms, {estimates} estimated"
    )


def shots_at_every_design():
    """The slowest of several shots at each, at its top speed. The target for all is 100 ms."""
    book, slowest = stock_rulebook(), []
    for design in stock_design_names():
        unit = build_unit(load_design(design, book), book)
        at = {"target": design, "target_speed": unit.max_speed * unit.profile.vehicle, "range": 4}
        times = []
        for (weapon, round), facing in product(
            HARD_SHOTS, FACINGS if unit.profile.wheels else [""]
        ):
            flags = at | {"weapon": weapon, "ammunition": round, "facing": facing}
            ms, odds = best_of(2, lambda flags=flags: hfv.check_odds("shot", **flags))
            times.append((ms, f"{weapon} at {design} {facing}".strip(), odds.exact))
        ms, name, _ = max(times)
        exact = all(each for *_, each in times)
        print(f"{f'slowest shot: {name}':64}{ms:9.2f} ms  {'exact' if exact else 'estimate'}")
        slowest.append((ms, name))
    print("the slowest of all: {1}, {0:.0f} ms".format(*max(slowest)))


def rams_into_every_design():
    """Of as many hits as an HFV's speed allows, up to six."""
    book = stock_rulebook()
    for design in stock_design_names():
        unit = build_unit(load_design(design, book), book)
        if unit.kind != "pedestrian":
            ram("interceptor", 80, design, min(unit.max_speed, 40))
            ram("light-hfv", 45, design, min(unit.max_speed, 60))


def peak_memory():
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"peak memory: {megabytes / (1024 if sys.platform == 'darwin' else 1):.0f} MB")


def main():
    command = [sys.executable, "-m", "hfv", "odds", "fall", "--speed", "30"]
    ms, _ = best_of(
        5, lambda: subprocess.run(command, check=True, capture_output=True), time.perf_counter
    )
    print(f"{'hfv odds fall --speed 30, the whole process':64}{ms:9.2f} ms")
    report("fall", 50, "fall", speed=30)
    report("hazard", 50, "hazard", speed=80, limit=50, braking=30)
    report("control, the slowest single check", 50, "control", speed=45)
    shot("chain-gun", "heavy-hfv", 0)
    shot("chain-gun", "heavy-hfv", 30)
    shot("missile-pod", "light-hfv", 45)
    shot("missile-pod", "interceptor", 80)
    shot("missile-rack", "bombard", 35)
    shot("missile-rack", "wasp", 110)
    ram("interceptor", 80, "standard-hfv", 0)
    ram("interceptor", 80, "standard-hfv", 40)
    ram("interceptor", 80, "bombard", 35)
    ram("interceptor", 80, "interceptor", 40)
    ram("light-hfv", 45, "light-hfv", 45)
    ram("light-hfv", 45, "bombard", 35)
    shots_at_every_design()
    previews()
    if "--all-designs" in sys.argv:
        rams_into_every_design()
    peak_memory()


if __name__ == "__main__":
    main()
