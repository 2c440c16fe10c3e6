"""What the commands do to the user's files, and say about them."""

import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from hfv import Battle
from hfv.catalogue.reading import DATA
from hfv.cli import main
from hfv.playtest.commands import command_line

DESIGN = 'name = "Mine"\nchassis = "light-hfv"\n'
PLAYTEST = "playtest first-steps -n 1 --workers 1 --seed 1"
WRITERS = [
    ("battle first-steps --save", "out.json"),
    ("playtest first-steps --reopen 1 --save", "out.json"),
    (f"{PLAYTEST} --csv", "out.csv"),
    (f"{PLAYTEST} --report", "out.html"),
    ("design sheet picket --only counters -o", "out.pdf"),
]
needs_dev_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="no full device here")


@pytest.fixture
def hfv(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(command, *more, status=0):
        monkeypatch.setattr(sys, "argv", ["hfv", *command.split(), *more])
        with pytest.raises(SystemExit) as stop:
            main()
        printed = capsys.readouterr()
        assert stop.value.code == status, printed.err
        return printed

    return run


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize(("command", "name"), WRITERS)
def test_a_command_writes_only_over_its_own_kind_of_file(hfv, command, name):
    for theirs in DESIGN, '{"kind": "list"}', "<!doctype html><title>Me</title>", "a,b\n1,2":
        write(name, theirs)
        assert "is left as it is" in hfv(command, name, status=2).err
        assert Path(name).read_text(encoding="utf-8") == theirs
    write(name, "")
    hfv(command, name)
    assert Path(name).stat().st_size
    hfv(command, name)


@pytest.mark.parametrize(("command", "name"), WRITERS)
def test_a_place_that_cannot_be_written_is_refused_with_the_cause(hfv, monkeypatch, command, name):
    assert "there is no folder nowhere" in hfv(command, f"nowhere/{name}", status=2).err
    Path("locked", name).mkdir(parents=True)
    assert "it is a folder" in hfv(command, f"locked/{name}", status=2).err
    write(name, "")
    monkeypatch.setattr(os, "access", lambda _, mode: mode != os.W_OK)  # root ignores modes
    assert "its folder is read-only" in hfv(command, f"locked/new-{name}", status=2).err
    assert "the file is read-only" in hfv(command, name, status=2).err


@needs_dev_full
@pytest.mark.parametrize(("command", "_"), WRITERS[:4])
def test_the_result_is_printed_though_its_file_cannot_be_written(hfv, command, _):
    printed = hfv(command, "/dev/full", "--json", status=2)
    assert json.loads(printed.out)["scenario"] == "First Steps"
    assert "cannot write it: No space left" in printed.err


@needs_dev_full
@pytest.mark.parametrize("command", ["--version", "rules --json"])
def test_a_full_disk_under_the_output_is_said_to_be_that(command):
    with Path("/dev/full").open("wb") as full:
        words = [sys.executable, "-m", "hfv", *command.split()]
        done = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.stderr == "hfv: cannot write the output: No space left on device\n"
    assert done.returncode == 2


def test_a_file_is_found_whatever_its_ending_but_hides_no_stock_name(hfv):
    for name in "mine.txt", "other.toml", "picket", "notepad.toml.txt":
        write(name, DESIGN)
    for name in "mine.txt", "other":
        assert hfv("design check", name).out.startswith("Mine: ")
    assert hfv("design check picket").out.startswith("Picket: ")
    assert hfv("odds shot --weapon rifle --range 4 --target mine.txt").out
    assert "gone.txt: cannot read it" in hfv("design check gone.txt", status=2).err
    assert "there is a notepad.toml.txt" in hfv("design check notepad.toml", status=2).err
    duel = (DATA / "scenarios/duel.toml").read_text(encoding="utf-8")
    write("duel.txt", duel.replace('"picket"', '"mine.txt"'))
    assert "Light HFV" in hfv("battle duel.txt").out


@pytest.mark.parametrize("command", ["battle first-steps", "design list", "rules dice", PLAYTEST])
def test_a_warning_is_given_once_and_does_not_spoil_json(hfv, command):
    write("ours.toml", "[chassis.bike]\ncost = 225.000")
    printed = hfv(command, "--house-rules", "ours.toml", "--json")
    assert json.loads(printed.out)
    assert printed.err.count("hfv: warning: ours.toml: chassis.bike.cost: 225.000 is read") == 1


def test_a_figure_to_vary_is_not_misread(hfv):
    assert "write 225000" in hfv(PLAYTEST, "--vary", "bike.cost=225.000", status=2).err


def test_a_csv_suits_excel_and_programs(hfv):
    hfv(PLAYTEST, "--csv", "plain.csv")
    assert Path("plain.csv").read_bytes().startswith(b"battle,seed,")
    first_steps = (DATA / "scenarios/first-steps.toml").read_text(encoding="utf-8")
    write("mine.toml", first_steps.replace('"Gang"', '"Équipe"'))
    hfv("playtest mine.toml -n 1 --workers 1 --seed 1 --csv accents.csv")
    content = Path("accents.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbfbattle,")
    (row,) = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert "lost_Équipe" in row
    (unaware,) = csv.DictReader(io.StringIO(content.decode("utf-8")))
    assert unaware.items() >= row.items()
    assert row["seed"].isdigit()
    assert not row["seed_text"].isdigit()
    hfv("battle mine.toml --save again.json --seed", row["seed_text"])
    again = Battle.load("again.json")
    assert (again.seed, again.activations) == (int(row["seed"]), int(row["activations"]))
    for command in "battle duel --seed", "playtest duel --reopen":
        assert "column seed_text" in hfv(command, "1.51189E+13", status=2).err


def test_the_odds_csv_is_marked_utf_8_under_a_windows_code_page(tmp_path):
    write(tmp_path / "=Łoś.toml", DESIGN)
    command = "odds shot --weapon rifle --range 4 --csv --target"
    words = [sys.executable, "-m", "hfv", *command.split()]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.check_output([*words, "=Łoś.toml,picket"], cwd=tmp_path, env=environment)
    assert printed.startswith(b"\xef\xbb\xbf")
    assert "\n'=Łoś.toml," in printed.decode()


@pytest.mark.parametrize(
    ("platform", "vary", "quoted"),
    [
        ("linux", "Red Team.count=1..3", "'Red Team.count=1..3'"),
        ("win32", "Red.count=1..3", "Red.count=1..3"),
        ("win32", "Red Team.count=1..3", '"Red Team.count=1..3"'),
        ("win32", "stand-roll=add,subtract", '"stand-roll=add,subtract"'),
        ("win32", "Bob's&Co.skill=2", '"Bob\'s&Co.skill=2"'),
        ("win32", "Bob's $5.skill=2", "'Bob''s $5.skill=2'"),
    ],
)
def test_the_command_to_repeat_is_quoted_for_the_shell(monkeypatch, platform, vary, quoted):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        command = command_line("duel", 5, -1, {}, {}, [vary])
    assert command == f"hfv playtest duel -n 5 --seed -1 --vary {quoted}"
