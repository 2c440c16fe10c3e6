"""How a playtest scales: two workers against one, and a worker's memory against the run's size.

python benchmarks/playtest.py --battles 2000 --sizes 1000 100000
"""

import argparse
import json
import subprocess
import sys
import time
from contextlib import suppress
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile

import psutil


def playtest(scenario, battles, workers):
    """The whole command, start-up included: its results, seconds, and peak MB of each process."""
    with TemporaryDirectory() as folder, TemporaryFile() as printed:
        command = [sys.executable, "-m", "hfv", "playtest", scenario, "--seed", "1", "--json"]
        command += ["-n", str(battles), "--workers", str(workers), "--csv", f"{folder}/rows.csv"]
        started = time.perf_counter()
        main, peaks = psutil.Popen(command, stdout=printed), {}
        while True:
            with suppress(psutil.NoSuchProcess):
                for process in main, *main.children():
                    megabytes = process.memory_info().rss / 1e6
                    peaks[process.pid] = max(peaks.get(process.pid, 0), megabytes)
            with suppress(psutil.TimeoutExpired):
                if status := main.wait(0.1):
                    raise subprocess.CalledProcessError(status, command)
                break
        seconds = time.perf_counter() - started
        printed.seek(0)
        return json.load(printed), seconds, peaks.pop(main.pid), max(peaks.values())


def scaling(scenario, battles, rounds):
    ratios = []
    for _ in range(rounds):
        (one, slow, *_), (two, fast, *_) = (playtest(scenario, battles, n) for n in (1, 2))
        assert one == two, "the results depend on the number of workers"
        ratios.append(slow / fast)
        print(
            f"{battles:,} battles: {battles / slow:,.0f} a second on one worker, "
            f"{battles / fast:,.0f} on two ({one['activations'] / fast:,.0f} activations)"
        )
    print(f"Two workers are {median(ratios):.2f} times as fast as one (median of {rounds})")


def memory(scenario, sizes):
    for battles in sizes:
        _, seconds, main, worker = playtest(scenario, battles, 2)
        print(
            f"{battles:,} battles in {seconds:.0f} s: at most {worker:.0f} MB in a worker, "
            f"and {main:.0f} MB in the main process"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default="roadblock")
    parser.add_argument("--battles", type=int, default=2000, help="for one worker against two")
    parser.add_argument("--rounds", type=int, default=3, help="of that; 0 leaves it out")
    parser.add_argument("--sizes", type=int, nargs="*", default=[1000, 10_000], help="for memory")
    asked = parser.parse_args()
    if asked.rounds:
        scaling(asked.scenario, asked.battles, asked.rounds)
    memory(asked.scenario, asked.sizes)
