"""The command in processes of its own, with real workers."""

import csv
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import msgspec
import psutil
import pytest
from lab_tools import QUICK, fought, variants
from typer.testing import CliRunner

from hfv import BadInput, Battle
from hfv.cli.app import app
from hfv.playtest import workers

TESTS = Path(__file__).parents[1]


@contextmanager
def started(*words, **more):
    """In the folder of lab_tools, so that its bots can be named."""
    process = subprocess.Popen(
        [sys.executable, "-m", *map(str, words)],
        **{"cwd": TESTS, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **more},
        text=True,
        start_new_session=True,
    )
    with process:
        try:
            yield process
        finally:
            process.kill()


def playtest(*flags, **more):
    return started("hfv", "playtest", QUICK, "--seed", 1, *flags, **more)


def finished(process):
    out, errors = process.communicate(timeout=120)
    assert "Traceback" not in errors
    return process.returncode, out, errors


def in_this_process(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False).stdout


def as_json(summary):
    return json.loads(msgspec.json.encode(summary))


def until(condition):
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_one_seed_gives_the_same_playtest_on_one_worker_and_on_four(tmp_path):
    printed = []
    for count in 1, 4:
        flags = "-n", 20, "--vary", "Gang.bot=standard,random", "--workers", count, "--json"
        with playtest(*flags, "--csv", tmp_path / f"{count}.csv") as process:
            printed.append(finished(process))
    assert printed[0] == printed[1]
    assert printed[0][0] == 0
    assert rows_of(tmp_path / "1.csv") == rows_of(tmp_path / "4.csv")
    assert len({row["seed"] for row in rows_of(tmp_path / "4.csv")}) == 20


def test_people_get_tables_and_a_report(tmp_path):
    with playtest("-n", 4, "--workers", 1, "--report", tmp_path / "out.html") as process:
        status, out, _ = finished(process)
    assert status == 0
    for words in "4 battles, seed 1", "Walker won", "turn limit", "Damage by weapon", "fired":
        assert words in out
    assert "hfv playtest first-steps -n 4 --seed 1" in (tmp_path / "out.html").read_text("utf-8")


def test_hfv_battle_with_a_rows_seed_is_the_very_same_battle():
    _, rows = fought(variants(bots={"Gang": "random"}), 3)
    for (row,) in rows:
        flags = "--seed", row.seed, "--bot", "Gang=random", "--json"
        told = json.loads(in_this_process("battle", QUICK, *flags))
        assert (told["winner"], told["turns"]) == (row.winner, row.turns)
        assert told["activations"] == row.activations


def test_a_variants_battle_reopens_as_a_save(tmp_path):
    _, [(row,)] = fought(variants(QUICK, "Gang.count=3"), 1)
    flags = "--vary", "Gang.count=3", "--reopen", row.seed, "--save", tmp_path / "one.json"
    in_this_process("playtest", QUICK, *flags)
    battle = Battle.load(tmp_path / "one.json")
    assert (battle.winner, battle.activations) == (row.winner, row.activations)
    assert sum(unit.side == "Gang" for unit in battle.view().units) == 3


def test_a_battle_that_raises_is_reported_with_its_seed_and_the_rest_are_counted(tmp_path):
    bots = "--bot", "Walker=lab_tools:Brittle", "--bot", "Gang=lab_tools:Chatty"
    with playtest("-n", 20, "--workers", 2, *bots, "--json", "--csv", tmp_path / "r.csv") as run:
        status, out, errors = finished(run)
    results = json.loads(out)
    seeds = [int(row["seed"]) for row in rows_of(tmp_path / "r.csv") if row["error"]]
    assert status == 3
    assert 0 < results["failed"] == 20 - results["battles"] < 20
    assert [failure["seed"] for failure in results["failures"]] == seeds
    assert re.search(f"seed {seeds[0]}: .*ValueError: ouch", errors)


def test_a_worker_that_dies_ends_the_playtest_with_a_message():
    with playtest("--workers", 1, "--bot", "Gang=lab_tools:Fatal") as process:
        status, _, errors = finished(process)
    assert status == 3
    assert "the workers stopped" in errors


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal to a process group")
def test_ctrl_c_reports_what_is_finished_and_leaves_no_worker_behind(tmp_path):
    path = tmp_path / "rows.csv"
    with playtest("-n", 1_000_000, "--workers", 2, "--json", "--csv", path) as process:
        until(lambda: path.exists() and rows_of(path))
        children = psutil.Process(process.pid).children()
        os.killpg(process.pid, signal.SIGINT)
        status, out, errors = finished(process)
    results = json.loads(out)
    assert (status, results["interrupted"]) == (130, True)
    assert f"Stopped after {results['battles']:,} of 1,000,000" in errors
    assert [int(row["battle"]) for row in rows_of(path)] == [*range(1, results["battles"] + 1)]
    assert results["wins"]["Walker"] == sum(row["winner"] == "Walker" for row in rows_of(path))
    until(lambda: not any(map(is_alive, children)))


def test_workers_do_not_outlive_a_playtest_that_is_killed(tmp_path):
    path = tmp_path / "rows.csv"
    with playtest("-n", 1_000_000, "--workers", 2, "--csv", path) as process:
        until(lambda: path.exists() and rows_of(path))
        children = psutil.Process(process.pid).children()
    assert len(children) >= 2
    until(lambda: not any(map(is_alive, children)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_cluster_that_loses_a_worker_in_mid_battle_gives_the_same_results(tmp_path):
    trap, contact = tmp_path / "trap", tmp_path / "scheduler.json"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    settings = {"HFV_TRAP": str(trap), "DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
    env = os.environ | settings
    loopback = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    with ExitStack() as stack:

        def dask(*words):
            return stack.enter_context(started("dask", *words, *loopback, env=env, **quiet))

        dask("scheduler", "--port", 0, "--scheduler-file", contact)
        until(lambda: contact.exists() and contact.read_text().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        pair = [dask("worker", address, "--nthreads", 1, "--no-nanny") for _ in range(2)]
        trap.touch()
        flags = "-n", 30, "--scheduler", address, "--bot", "Gang=lab_tools:Doomed", "--json"
        process = stack.enter_context(playtest(*flags, env=env))
        (sprung,) = until(lambda: list(tmp_path.glob("trap.*")))
        (caught,) = [worker for worker in pair if sprung.suffix == f".{worker.pid}"]
        caught.kill()
        status, out, _ = finished(process)
    alone, _ = fought(variants(), 30)
    assert status == 0
    assert json.loads(out) | {"bots": alone.bots} == as_json(alone)


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(BadInput, match=f"{address}: cannot reach it"):
            in_this_process("playtest", QUICK, "--scheduler", address)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["-n", 0], "from 1 to"),
        (["--workers", 0], "1 or more"),
        (["--bot", "Gong=random"], "did you mean 'Gang'"),
        (["--bot", "Gang=no_such_module:Bot"], "cannot make the bot"),
        (["--report", "no/such/folder.html"], "cannot write it"),
        (["--csv", "mine.toml"], "one of your own files"),
        (["--csv", "my_bot.py"], "one of your own files"),
        (["--reopen", 5, "--save", "mine.toml"], "one of your own files"),
        (["--save", "one.json"], "needs --reopen"),
        (["--steering", "--reopen", 5], "SIDE=never-steers"),
        (["--vary", "Gang.skill=2,3", "--reopen", 5], "one value: --vary Gang.skill=2"),
    ],
)
def test_a_bad_flag_is_refused_before_any_battle(flags, message):
    with pytest.raises(BadInput, match=message):
        in_this_process("playtest", QUICK, *flags)
