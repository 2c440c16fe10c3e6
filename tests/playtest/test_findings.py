import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "playtests" / "findings.py"


def test_the_findings_script_makes_a_table():
    command = [sys.executable, SCRIPT, "0.001", "stand-roll=subtract,add"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "|Roadblock, `stand-roll=add`|" in printed
