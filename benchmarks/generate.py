"""How near `hfv generate` comes to the chance asked for, and how long it takes.

Each case runs the whole command. Its file is then fought over seeds of its own.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from hfv import Battle, load_scenario
from hfv.bots.roster import bots_for

FORCES = [
    [],
    ["picket"],
    ["cadet"],
    ["bombard"],
    ["prizefighter"],
    ["lancer", "constable"],
    ["lamplighter", "patrol", "wasp"],
]
CHANCES = [50, 30, 70, 50, 15, 85]  # six against seven forces, so that every pair comes up


def cpu_seconds():
    times = os.times()
    return times.children_user + times.children_system


def generate(seed, designs, percent, path):
    command = [sys.executable, "-m", "hfv", "generate", "--json", "-o", str(path)]
    command += ["--seed", str(seed), "--chance", str(percent)]
    command += [word for design in designs for word in ("--design", design)]
    started, used = time.perf_counter(), cpu_seconds()
    made = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return made, time.perf_counter() - started, cpu_seconds() - used


def fight(path, battles):
    """The first side's share of wins, and the share of draws."""
    scenario, winners = load_scenario(path), Counter()
    for seed in range(battles):
        battle = Battle(scenario, seed, record=False)
        battle.play(bots_for(scenario.sides, {}, seed))
        winners[battle.winner] += 1
    return winners[scenario.sides[0]] / battles, winners[None] / battles


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=84)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--battles", type=int, default=400)
    asked = parser.parse_args()
    misses, errors, draws, walls, cpus, goals = [], [], [], [], [], Counter()
    for seed in range(asked.first_seed, asked.first_seed + asked.cases):
        designs, percent = FORCES[seed % len(FORCES)], CHANCES[seed % len(CHANCES)]
        with TemporaryDirectory() as folder:
            path = Path(folder, "fight.toml")
            made, wall, cpu = generate(seed, designs, percent, path)
            won, drawn = fight(path, asked.battles)
        misses.append(abs(100 * won - percent))
        errors.append(100 * abs(won - made["chance"]))
        draws.append(drawn)
        walls.append(wall)
        cpus.append(cpu)
        goals[made["goal"]] += 1
        print(
            f"seed {seed:4} {' '.join(designs) or 'any':24} {made['goal']:10} asked {percent}%, "
            f"reported {made['chance']:4.0%}, won {won:4.0%}, drawn {drawn:4.0%}, {wall:.1f} s",
            flush=True,
        )
    print(f"\nWithin 15 points: {sum(miss <= 15 for miss in misses)} of {asked.cases}")
    print(f"Points out: median {statistics.median(misses):.1f}, worst {max(misses):.1f}")
    print(f"Reported chance, points out: median {statistics.median(errors):.1f}")
    print(f"Draws: mean {statistics.mean(draws):.1%}, worst {max(draws):.0%}")
    for name, times in ("Seconds", walls), ("CPU seconds", cpus):
        print(
            f"{name}: median {statistics.median(times):.1f}, worst {max(times):.1f}; "
            f"{sum(each < 5 for each in times)} under 5"
        )
    print("Goals:", ", ".join(f"{goal} {count}" for goal, count in goals.most_common()))


if __name__ == "__main__":
    main()
