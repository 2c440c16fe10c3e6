"""The whole command: its speed against Catanatron's, two workers against one, and its memory.

    python benchmarks/playtest.py --battles 2000 --sizes 1000 100000
    python benchmarks/playtest.py --only catanatron --rounds 5

The first needs Catanatron (pip install catanatron==3.2.1), whose rounds alternate with ours.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from importlib.util import find_spec
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile

import psutil
from engine import games_of_catan, rate

from hfv.board import geometry

TARGET = 1.5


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


def against_catanatron(scenario, rounds):
    """Ours is by the clock, from start-up to the last table. Theirs is by CPU time, once loaded."""
    command = [sys.executable, "-m", "hfv", "playtest", scenario]
    command += ["-n", "1000", "--workers", "1", "--seed", "1"]
    # The tables do not give the activations, so the same battles are fought once for those.
    activations = json.loads(subprocess.check_output([*command, "--json"]))["activations"]
    catan, by_clock, by_cpu, theirs = games_of_catan(), [], [], []
    next(catan)
    for _ in range(rounds):
        before, started = os.times(), time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        seconds, after = time.perf_counter() - started, os.times()
        cpu = sum(after[2:4]) - sum(before[2:4])  # of child processes
        by_clock.append(activations / seconds)
        by_cpu.append(activations / cpu)
        theirs.append(rate(catan))
        print(
            f"{activations:,} activations in {seconds:.2f} s ({cpu:.2f} s of CPU): "
            f"{by_clock[-1]:,.0f} a second, against Catanatron's {theirs[-1]:,.0f}",
            flush=True,
        )
    ratio = median(by_clock) / median(theirs)
    print(
        f"The whole command is {ratio:.2f} times Catanatron's rate (median of {rounds}), which "
        f"{'meets' if ratio >= TARGET else 'MISSES'} the target of {TARGET}; "
        f"by the CPU time of all its processes, {median(by_cpu) / median(theirs):.2f} times"
    )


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
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--scenario", default="roadblock")
    parser.add_argument("--battles", type=int, default=2000, help="for one worker against two")
    parser.add_argument("--rounds", type=int, default=3, help="of each timing; 0 leaves them out")
    parser.add_argument("--sizes", type=int, nargs="*", default=[1000, 10_000], help="for memory")
    parser.add_argument("--only", choices=["catanatron", "scaling", "memory"])
    asked = parser.parse_args()
    print("engine:", "plain Python" if geometry.__file__.endswith(".py") else "compiled")
    if asked.rounds and asked.only in (None, "catanatron"):
        if find_spec("catanatron"):
            against_catanatron(asked.scenario, asked.rounds)
        else:
            print("To compare with Catanatron: pip install catanatron==3.2.1")
    if asked.rounds and asked.only in (None, "scaling"):
        scaling(asked.scenario, asked.battles, asked.rounds)
    if asked.only in (None, "memory"):
        memory(asked.scenario, asked.sizes)
