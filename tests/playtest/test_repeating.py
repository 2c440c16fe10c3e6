"""House rules and the garage's designs reach the report and the command."""

import json
import shlex
import subprocess
import sys
import tomllib
from base64 import b64encode
from pathlib import Path

import pytest
from lab_tools import QUICK
from msgspec import to_builtins

from hfv.catalogue.designs import Design
from hfv.catalogue.house_changes import house_rules_file, house_rules_in_words
from hfv.catalogue.reading import DATA
from hfv.catalogue.rulebook import load_rulebook, stock_rulebook, with_house_rules
from hfv.storage import designs
from hfv.web.lab.runs import Run

API = "/api/v1"
SAMPLES = Path(__file__).parents[1] / "samples"


def upload(name, content):
    return {"name": name, "base64": b64encode(content).decode()}


@pytest.mark.parametrize("name", ["house-rules-1.toml", "house-rules-1-criticals.toml"])
def test_house_rules_written_out_are_the_same_rules(name):
    book = load_rulebook(SAMPLES / name)
    written = tomllib.loads(house_rules_file(book).decode())
    assert to_builtins(with_house_rules(stock_rulebook(), written, "again")) == to_builtins(book)


def test_house_criticals_are_told_in_words():
    lines = house_rules_in_words(load_rulebook(SAMPLES / "house-rules-1-criticals.toml"))
    assert "Buckled plate (a critical): lose 2 armour. Then make a fall check" in lines
    assert house_rules_in_words(stock_rulebook()) == []


def test_the_command_and_its_files_repeat_a_run_under_two_sets_of_house_rules(client, tmp_path):
    state = client.app.state
    for chassis in "light-hfv", "heavy-hfv":
        designs.add(state.db, Design(name="Picket", chassis=chassis), state.book)
    files = {
        "file": upload("mine.toml", (DATA / "scenarios" / f"{QUICK}.toml").read_bytes()),
        "house_rules": upload("ours.toml", b"numbers.kick-damage = 9\noptions.stand-roll = 'add'"),
    }
    source = {
        "scenario": client.post(f"{API}/scenarios", json=files).json()["id"],
        "house_rules": upload("more.toml", b"chassis.heavy-hfv.cost = 1000"),
    }
    choices = client.post(f"{API}/playtests/choices", json=source).json()
    rules = ["Kick damage: 9 (usually 4)", "Heavy HFV: cost $1,000 (usually $250,000)"]
    assert choices["house_rules"] == rules
    heavy, light = (each for each in choices["design_list"] if each["mine"])
    assert (light["name"], heavy["name"]) == ("Picket (mine)", "Picket (mine, 2)")

    asked = {"battles": 2, "vary": [f"Walker.design={heavy['value']},picket"]}
    run = client.post(f"{API}/playtests", json=source | asked).json()
    state.lab_jobs.find(Run, run["id"]).thread.join()
    address = f"{API}/playtests/{run['id']}"
    report = client.get(f"{address}/report").text
    for line in *rules, "Stand roll: add (usually subtract)", "kick-damage = 9", "(mine, 2)":
        assert line in report
    for name in run["files"]:
        (tmp_path / name).write_bytes(client.get(f"{address}/files/{name}").content)
    command = [sys.executable, "-m", *shlex.split(run["command"]), "--json", "--workers", "1"]
    again = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)
    results = client.get(f"{address}/results").json()
    assert results["costs"]["Walker"] == 1000
    for key in "costs", "house_rules", "wording", "damage", "activations":
        assert again[key] == results[key]
    assert client.get(f"{address}/files/other.toml").status_code == 404
