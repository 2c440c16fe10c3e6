"""Running browser tests again in a network namespace, which nothing outside can reach."""

import os
import subprocess
import sys

import pytest
from browser_tools import CHROMIUM, installed

ADDRESS = "192.0.2.1"  # kept for examples, so that no real machine has it
OWN_NETWORK = [
    *("unshare", "--map-root-user", "--net", "sh", "-ec"),
    f'ip link set lo up; ip address add {ADDRESS}/32 dev lo; exec "$@"',
    "sh",
]


def run_in_own_network(config, tmp_path, *selection):
    """There, `--server-host` is ADDRESS."""
    installed("unshare")
    installed(*CHROMIUM)
    env = {name: text for name, text in os.environ.items() if not name.lower().endswith("_proxy")}
    env["PATH"] += ":/usr/sbin:/sbin"  # for `ip`
    trial = subprocess.run([*OWN_NETWORK, "true"], env=env, capture_output=True, text=True)
    if trial.returncode:
        pytest.skip(f"cannot make a network namespace: {trial.stderr.strip()}")

    command = [sys.executable, "-m", "pytest", *selection, f"--server-host={ADDRESS}"]
    command += [f"--basetemp={tmp_path}/run", "-p", "no:cacheprovider"]
    run = subprocess.run(
        [*OWN_NETWORK, *command], cwd=config.rootpath, env=env, capture_output=True, text=True
    )
    assert run.returncode == 0 and "skipped" not in run.stdout, run.stdout + run.stderr
