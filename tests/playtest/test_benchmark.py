import subprocess
import sys
from pathlib import Path

from lab_tools import QUICK, fought, variants

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "scenarios.py"


def test_the_table_of_scenarios_has_the_labs_figures_and_marks_each_miss():
    command = [sys.executable, SCRIPT, QUICK, "-n", "1", "--workers", "1"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    header, _, row, most = (line.split("|") for line in done.stdout.splitlines()[:4])
    cells, best = (dict(zip(header, each, strict=True)) for each in (row, most))
    summary, _ = fought(variants(), 1, steering=True)
    shots = summary.hfv_orders.shot_share
    assert cells["Shots"] == (f"{shots:.1%}" if shots <= 0.7 else f"**{shots:.1%}** ✗")
    assert best["Fall"] == ("100.0%" if summary.battles_with["fall"] else "**0.0%** ✗")
    assert done.returncode == ("✗" in "".join([*row, *most]))
