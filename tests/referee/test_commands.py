"""hfv roll and hfv odds, as a person or a script would use them."""

import csv
import json
import os
import pty
import re
import shlex
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import hfv as api
from hfv.catalogue.rule_index import rule_index
from hfv.catalogue.rulebook import stock_rulebook
from hfv.cli import main
from hfv.odds.question import Limit
from hfv.referee import chances
from hfv.referee.checks import CHECKS
from hfv.referee.documents import check_document

SHOT = "shot --weapon chain-gun --range 4 --target heavy-hfv --target-speed 30"
LEAST = {
    "fall": "--speed 30",
    "stand": "--hip",
    "hazard": "--speed 62 --limit 50 --braking 30",
    "control": "--speed 45",
    "bike-through": "--hfv-speed 20",
    "pedestrian-through": "--hfv-speed 20",
    "critical": "--location arm",
    "shot": "--weapon rpg --range 4 --target renegade",
    "ram": "--rammer renegade --speed 30 --kind head-on --target renegade",
    "punch": "--target bike",
    "kick": "--target pedestrian",
}
MANUAL = (Path(__file__).parents[2] / "docs/referee.md").read_text(encoding="utf-8")


@pytest.fixture
def hfv(capsys, monkeypatch, tmp_path):
    """Returns what was printed; or for a refusal, the message."""
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        monkeypatch.setattr("sys.argv", ["hfv", *shlex.split(line)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        assert stop.value.code == status, err
        return err if status else json.loads(out) if "--json" in line else out

    return run


@pytest.mark.parametrize("check", LEAST)
def test_every_check_rolls_gives_odds_and_explains_its_flags(hfv, check):
    rolled = hfv(f"roll {check} {LEAST[check]} --seed 5 --json")
    assert rolled["seed"] == 5
    for event in rolled["events"]:
        assert event.keys() == {"turn", "phase", "unit", "rule", "dice", "text"}
        assert event["rule"] in rule_index(stock_rulebook())
    odds = hfv(f"odds {check} {LEAST[check]} --json")
    assert odds["exact"] is True
    if "outcomes" in odds:
        assert Fraction(odds["outcomes"][rolled["outcome"]]) > 0
    else:
        assert Fraction(odds["damage"][str(rolled["points_lost"])]) > 0
        assert {"hit", "critical", "falls", "destroyed"} <= odds.keys()
    assert sum(map(Fraction, (odds.get("outcomes") or odds["damage"]).values())) == 1

    declared, help = check_document(CHECKS[check], stock_rulebook()), hfv(f"odds {check} --help")
    assert declared["rule"] in rule_index(stock_rulebook())
    for flag in declared["flags"]:
        assert f"--{flag['name']} " in help
        assert f"`--{flag['name']}" in MANUAL


def test_there_are_eleven_checks_and_the_help_lists_them(hfv):
    assert list(CHECKS) == list(LEAST)
    assert re.findall(r"(?m)^  ([a-z-]+)  +[A-Z]", hfv("roll --help")) == list(LEAST)


@pytest.mark.parametrize(
    ("mph", "dies", "lives"), [(5, "1", "2-6"), (30, "1-2", "3-6"), (70, "1-5", "6")]
)
def test_a_saving_roll_is_asked_for_with_the_faces_that_really_save(hfv, mph, dies, lives):
    asked = hfv(f"roll pedestrian-through --hfv-speed {mph} --dice ''", 2)
    assert f"d6; dies on {dies}; survives on {lives}. " in asked


def test_a_trodden_pedestrian_has_no_made_up_speed_or_con(hfv):
    told = hfv("roll pedestrian-through --hfv-speed 70 --dice 5")
    assert "dies on 1-5" in told
    assert "\nDies.\n" in told
    assert "CON" not in told


def test_a_range_of_0_counts_as_1(hfv):
    shot = "odds shot --weapon rpg --modifier -3 --target renegade --range 0 --json"
    assert hfv(shot)["hit"] == "1/2"  # d6 - 3 >= 1


def test_old_criticals_may_be_listed_or_given_one_by_one(hfv):
    shot = f"odds {SHOT} --json --target-critical"
    assert hfv(f"{shot} hip,foot") == hfv(f"{shot} hip --target-critical foot")


def test_the_verdict_on_a_missed_kick_says_if_the_kicker_fell(hfv):
    kick = "roll kick --target light-hfv --speed 30 --dice"  # it falls on d6 + 2 - 4 >= 4
    assert "Misses, and the attacker falls." in hfv(f"{kick} 1,6,3,2")
    assert "Misses.\n" in hfv(f"{kick} 1,5")


def test_names_are_taken_as_people_type_them(hfv):
    untidy = "odds Shot --weapon 'Chain Gun' --range ' 4' --target HEAVY_HFV --target-speed 30"
    old = " --target-critical hip --json"
    assert hfv(untidy + old.replace("hip", "Crit-Hip")) == hfv(f"odds {SHOT}{old}")
    assert hfv("roll control --speed 45 --dice '1, 4'") == hfv("roll control --speed 45 --dice 1,4")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("roll fal", "did you mean 'fall'"),
        ("roll fall --sped 3", "--speed"),
        ("roll fall", "--speed: fall needs it"),
        ("roll fall --speed fast", "--speed: 'fast' is not a whole number"),
        ("roll fall --speed -5", "--speed: must be from 0 to 200"),
        ("roll fall --speed 0..45", "--speed: a roll takes one value"),
        ("roll fall --speed 30 --dice 7", "--dice: a die shows 1 to 6, not 7"),
        ("roll fall --speed 30 --dice 46", "write them as 4,6"),
        ("roll fall --speed 30 --dice 4,6", "--dice: too many dice: 1 needed"),
        ("roll fall --speed 30 --dice 4 --seed 1", "leave one out"),
        ("roll fall --speed 30 --ask --seed 1", "leave out --seed"),
        (f"roll fall --speed 30 --seed {10**40}", "128 bits"),
        ("roll control --speed 30 --dice 1 --json", "for: Control test"),
        ("odds fall --speed 45..0", "runs backwards"),
        ("odds fall --speed 0..45:0", "step"),
        ("odds fall --speed 0..999999999", "from 0 to 200"),
        ("odds fall --speed 0..200 --handling 0..99", "20,100 rows; the limit is 10,000"),
        ("odds fall --speed 30 --csv --json", "leave out --csv"),
        ("odds fall --speed 0..5 --show fals", "did you mean 'falls'"),
        ("odds stand --option stand-roll=ad", "did you mean 'add'"),
        ("odds stand --option stand=add", "--option: unknown key 'stand'"),
        ("roll control --speed 30 --dice 1,4,2", "2 needed, but 3 given; keep just 1,4"),
        ("roll stand --dice 3", "0 needed, but 1 given; leave them out"),
        ("odds ram --rammer bike --speed 0..200 --target bike", "the limit is 100"),
        ("odds ram --rammer rifleman --speed 5 --target bike", "a pedestrian cannot ram"),
        ("odds ram --rammer cadet --speed 5 --target rifleman", "pedestrian-through"),
        ("odds shot --weapon chaingun --range 1 --target bike", "did you mean 'chain-gun'"),
        ("odds shot --weapon oil-layer --range 1 --target bike", "is a passive"),
        ("odds shot --weapon rpg --range 1 --target bike --aim body", "only an HFV has locations"),
        ("odds shot --weapon rpg --range 2 --target cadet --aim body --firer car", "only the legs"),
        ("odds kick --target bike --target-lost 10", "has only 9 points"),
        ("odds kick --target bike --target-critical hip", "a bike cannot take"),
        ("odds kick --target bike --target-posture fallen", "only an HFV"),
        ("odds kick --target rifleman --target-speed 5", "has none"),
        ("odds kick --target nowhere.toml", "nowhere.toml: cannot read it"),
    ],
)
def test_bad_input_is_refused_with_its_cause(hfv, line, message):
    assert message in hfv(line, status=2)


def test_a_design_file_and_house_rules_are_used(hfv):
    Path("a, b.toml").write_text('\ufeffname = "Mine"\r\nchassis = "Heavy HFV"\r\n', "utf-8")
    Path("house.toml").write_text("[chassis.heavy-hfv]\narmour = 10\n")
    odds = hfv(
        "odds shot --weapon chain-gun --range 1 --aim left-arm --target 'a, b.toml' "
        "--house-rules house.toml --json"
    )
    assert odds["damage"] == {"0": "31/36", "1": "5/36"}  # d6 + 5 - 10


def test_a_design_file_that_breaks_the_rules_is_refused(hfv):
    fitting = '[[weapons]]\nmount = "left-fairing"\nweapon = "chain-gun"'
    Path("bad.toml").write_text(f'name = "Bad"\nchassis = "bike"\n{fitting}')
    assert "breaks the construction rules" in hfv("odds kick --target bad.toml", status=1)


def test_text_from_a_web_page_never_opens_a_file(tmp_path):
    (tmp_path / "mine.toml").write_text('name = "Mine"\nchassis = "bike"')
    with pytest.raises(api.BadInput, match="unknown design"):
        chances.one_odds("kick", {"target": str(tmp_path / "mine.toml")}, stock_rulebook())


def test_a_range_gives_a_row_for_each_value_and_two_give_every_pair(hfv):
    rows = hfv("odds fall --speed 0..45:5 --json")["rows"]
    assert [row["outcomes"]["falls"] for row in rows] == [*["0"] * 5, *["1/6"] * 4, "1/3"]
    grid = hfv("odds fall --handling 3..4 --speed 20,40 --json")["rows"]
    assert [(*row["flags"].values(), row["outcomes"]["falls"]) for row in grid] == [
        (3, 20, "1/6"),
        (3, 40, "1/3"),
        (4, 20, "0"),
        (4, 40, "1/6"),
    ]
    assert len(hfv("odds fall --speed 30..30 --json")["rows"]) == 1


def test_csv_has_a_heading_and_decimals(hfv):
    printed = hfv("odds shot --weapon rifle --range 4 --modifier -2..-1 --target rifleman --csv")
    rows = list(csv.DictReader(printed.splitlines()))
    # d6 + 1 accuracy - 2 for a pedestrian + the modifier >= 4
    assert [(row["modifier"], row["hit"], row["exact"]) for row in rows] == [
        ("-2", "0", "true"),
        ("-1", "0.1666666667", "true"),
    ]


def test_an_estimate_is_labelled_in_every_form(hfv, monkeypatch):
    monkeypatch.setattr(chances, "_share", lambda *_: Limit(steps=0, samples=144))
    document = hfv(f"odds {SHOT} --json")
    assert (document["exact"], document["samples"], document["margin"]) == (False, 144, 0.0817)
    assert hfv(f"odds {SHOT} --modifier 0..1 --json")["exact"] is False
    assert hfv(f"odds {SHOT} --csv").rstrip().endswith("false,0.0817")
    for more in ("", "--modifier 0..1", "--modifier 0..1 --target-lost 0..1"):
        printed = hfv(f"odds {SHOT} {more}")
        assert "~ An estimate from 144 rolls" in printed
        assert "±8.2%" in printed
        assert "/" not in printed


def converse(line, *answers):
    """Run a command in a pseudo-terminal, typing each answer when it asks for a die."""
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "hfv", *line.split()]
    waiting, screen = list(answers), b""
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        with os.fdopen(ours, "r+b", buffering=0) as terminal:
            try:
                while shown := terminal.read(4096):
                    screen += shown
                    if re.search(rb"Die \d+: $", screen):
                        terminal.write(waiting.pop(0).encode() if waiting else b"\x04")
            except OSError:  # how Linux says that the other end has closed
                pass
    return process.returncode, re.sub(r"\x1b\[\w+|\r", "", screen.decode())


def test_ask_takes_each_die_of_a_cascade_at_a_terminal():
    typed = ["6", "9", "3", "u", " 1 ", "6", "4", "6", "3", "5"]
    status, screen = converse(f"roll {SHOT} --ask", *(f"{each}\n" for each in typed))
    assert status == 0
    assert "Firer: To hit: d6 + 3 accuracy; misses on 3 or less; hits on 4+" in screen
    assert "A die shows 1 to 6." in screen
    assert "Took back the 3." in screen
    assert "Fall check: d6 + 2 speed factor - 4 optimum control; stays up on 3 or less" in screen
    assert screen.count("To hit: rolled 6 + 3 accuracy = 9, hits on 4+  [hit-roll]") == 1
    assert screen.endswith("falls and ends at 15 mph.\nDice: 6,1,6,4,6,3,5\n")


def test_breaking_off_loses_no_dice():
    status, screen = converse(f"roll {SHOT} --ask --dice 6", "2\n")
    assert status == 2
    assert "carry on with --ask --dice 6,2" in screen


@pytest.mark.parametrize(
    ("line", "shown"), re.findall(r"(?ms)^\$ hfv (.*?)\n(.*?)(?=^\$ |^```)", MANUAL)
)
def test_each_command_in_the_manual_prints_what_it_shows(hfv, monkeypatch, line, shown):
    answers = iter(re.findall(r"(?m)^Die \d+: (.*)", shown))

    def answer(prompt):
        print(prompt + (typed := next(answers)))
        return typed

    monkeypatch.setattr("builtins.input", answer)
    pattern = ".*".join(re.escape(part.strip()) for part in shown.split("...\n"))
    printed = hfv(line)
    if isinstance(printed, dict):
        assert printed == json.loads(shown)
    else:
        assert re.fullmatch(pattern, printed.strip(), re.DOTALL), printed


@pytest.mark.parametrize("code", re.findall(r"(?s)```python\n(.*?)```", MANUAL))
def test_each_program_in_the_manual_prints_what_its_comments_say(capsys, code):
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", code)
