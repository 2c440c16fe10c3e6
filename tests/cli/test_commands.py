"""The commands as a script would call them."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from hfv import Battle, Order
from hfv.catalogue.rule_index import in_words
from hfv.catalogue.rulebook import stock_rulebook
from hfv.cli import main

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests/samples"
STOCK = {"first-steps", "duel", "field-trial", "roadblock", "pacification", "salvage"}


@pytest.fixture
def hfv(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        monkeypatch.setattr(sys, "argv", ["hfv", *map(str, words)])
        with pytest.raises(SystemExit) as stop:
            main()
        printed = capsys.readouterr()
        assert stop.value.code == status, printed.err
        if status and "--json" not in words:
            return printed.err
        return json.loads(printed.out) if "--json" in words else printed.out

    return run


def process(*words, cwd=None, **environment):
    command = [sys.executable, "-m", "hfv", *words]
    return subprocess.run(command, capture_output=True, cwd=cwd, env=os.environ | environment)


def test_scenarios_lists_each_with_its_sides(hfv):
    listed = {each["name"]: each["sides"] for each in hfv("scenarios", "--json")["scenarios"]}
    assert set(listed) >= STOCK
    assert len(listed) >= 12
    assert listed["duel"] == ["Red", "Blue"]
    assert all(name in hfv("scenarios") for name in STOCK)


def test_a_battle_tells_every_event_with_a_rule_that_can_be_looked_up(hfv):
    battle = hfv("battle", "roadblock", "--seed", 1, "--json")
    known = {rule["id"] for rule in hfv("rules", "--json")["rules"]}
    assert (battle["seed"], battle["turns"]) == (1, battle["events"][-1]["turn"])
    assert battle["winner"] in ("Walker", "Gang")
    told = hfv("battle", "roadblock", "--seed", 1)
    for event in battle["events"]:
        assert set(event) == {"turn", "phase", "unit", "rule", "dice", "text"}
        assert event["rule"] in known
        assert f"{event['text']}  [{event['rule']}]" in told
        assert all(str(face) in event["text"] for face in event["dice"])


def test_a_battle_with_no_seed_reports_the_one_that_repeats_it(hfv):
    first = hfv("battle", "first-steps", "--json")
    assert hfv("battle", "First Steps", "--seed", first["seed"], "--json") == first


def test_a_seed_gives_the_same_battle_in_every_process():
    words = "battle", "pacification", "--seed", "5", "--bot", "Locals=random", "--json"
    first, second = process(*words, PYTHONHASHSEED="1"), process(*words, PYTHONHASHSEED="2")
    assert first.returncode == 0
    assert first.stdout == second.stdout


def test_replay_tells_a_saved_battle_word_for_word(hfv):
    told = hfv("battle", "salvage", "--seed", 3, "--save", "battle.json")
    assert hfv("replay", "battle.json") == told
    assert hfv("replay", "battle.json", "--json") == hfv("battle", "salvage", "--seed", 3, "--json")


def test_options_and_house_rules_reach_the_battle(hfv):
    house = "--house-rules", SAMPLES / "house-rules-1.toml"
    hfv("battle", "duel", *house, "--option", "Stand Roll=ADD", "--save", "battle.json")
    rules = json.loads(Path("battle.json").read_bytes())["rules"]
    assert (rules["options"]["stand-roll"], rules["numbers"]["kick-damage"]) == ("add", 6)


def test_the_example_bot_plays_a_side_and_is_under_30_lines():
    examples = ROOT / "examples"
    fought = process("battle", "duel", "--seed", "1", "--bot", "Red=charger:Charger", cwd=examples)
    assert fought.returncode == 0, fought.stderr
    assert b"Red Picket: Fires" in fought.stdout
    assert len((examples / "charger.py").read_text().splitlines()) < 30


@pytest.mark.parametrize("choose", ["return 1 / 0", "return None", "return Order('rise')"])
def test_a_fault_in_a_users_bot_is_laid_at_its_door(hfv, choose):
    name = f"faulty{len(choose)}"
    code = f"from hfv import Order\nclass Bot:\n  def choose(self, view): {choose}"
    Path(f"{name}.py").write_text(code)
    assert f"the bot {name}:Bot" in hfv("battle", "duel", "--bot", f"Red={name}:Bot", status=2)


def test_a_bot_named_by_its_file_is_told_how_to_write_it(hfv):
    assert "write mine:Bot" in hfv("battle", "duel", "--bot", "Red=bots/mine.py:Bot", status=2)


def test_rules_gives_a_source_and_the_rulings_within_it(hfv):
    (rule,) = hfv("rules", "Stand Roll", "--json")["rules"]
    assert (rule["id"], rule["source"]) == ("stand-roll", "article")
    assert rule["text"]
    assert rule["rulings"]


def test_rules_searches_when_the_words_are_no_id(hfv):
    assert "aimed-shot" in hfv("rules", "aiming")
    assert "fall-check" in hfv("rules", "falling")
    assert "The fall check [fall-check]" in hfv("rules", "fall", "check")
    assert "fall-check" in [
        rule["id"] for rule in hfv("rules", "--search", "fall", "--json")["rules"]
    ]
    assert hfv("rules", "--search", "zeppelin", "--json") == {"rules": []}


def test_a_playtest_says_what_a_design_is_worth_and_under_what_house_rules(hfv):
    house = "--house-rules", SAMPLES / "house-rules-1.toml"
    few = "-n", 1, "--workers", 1, "--seed", 1, "--vary", "Gang.count=1,2"
    told = hfv("playtest", "first-steps", "--worth", "wasp", "--against", "patrol", *few, *house)
    assert "One Wasp is" in told
    assert "Kick damage: 6 (usually 4)" in told


def test_a_design_is_priced_with_its_chassis(hfv):
    verdict = hfv("design", "check", "light-hfv", "--json")
    assert (verdict["valid"], verdict["cost"], verdict["weight"]) == (True, 200_000, 0)


def test_an_illegal_design_exits_with_1_and_names_the_rule_and_mount(hfv):
    fitting = '{mount = "left-leg", weapon = "cannon-75mm"}'
    Path("big.toml").write_text(f'name = "Big"\nchassis = "heavy-hfv"\nweapons = [{fitting}]')
    (problem,) = hfv("design", "check", "big.toml", "--json", status=1)["problems"]
    assert (problem["rule"], problem["mount"]) == ("hfv-hard-points", "left-leg")
    assert problem["text"] in hfv("design", "check", "big.toml", status=1)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("battle roadblok", "did you mean 'roadblock'"),
        ("battle nowhere.toml", "nowhere.toml: cannot read it"),
        ("battle duel --bot Rde=random", "did you mean 'Red'"),
        ("battle duel --bot Red=standrad", "did you mean 'standard'"),
        ("battle duel --bot random", "it needs an '='"),
        ("battle duel --bot Red=nowhere:Bot", "cannot make the bot"),
        ("battle duel --option stand-rol=add", "did you mean 'stand-roll'"),
        ("battle duel --option stand-roll=ad", "did you mean 'add'"),
        ("battle duel --seed many", "--seed"),
        ("battle duel --save no/such/folder.json", "cannot write it"),
        ("battle duel --house-rules .", "cannot read it"),
        ("replay nothing.json", "nothing.json: cannot read it"),
        ("rules fall-chek", "did you mean 'fall-check'"),
        ("playtest duel --against wasp", "needs --worth"),
        ("playtest duel --worth pickit", "--worth: unknown design"),
        ("design check pickit", "did you mean 'picket'"),
        ("batle", "battle"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_fix(hfv, words, message):
    assert message in hfv(*words.split(), status=2)


def test_a_fault_of_ours_exits_with_3_and_no_traceback(hfv, monkeypatch):
    monkeypatch.setattr("hfv.battle.scenario.load_scenario", lambda *_, **__: 1 / 0)
    monkeypatch.delenv("HFV_DEBUG", raising=False)
    message = hfv("battle", "duel", status=3)
    assert "a fault of ours" in message
    assert "Traceback" not in message


@pytest.mark.parametrize("command", [["battle"], ["playtest", "-n", "1", "--workers", "1"]])
def test_a_scenario_with_a_flaw_is_played_with_a_warning(command, tmp_path):
    scenario = (SAMPLES / "scenario-2.toml").read_text(encoding="utf-8")
    (tmp_path / "over.toml").write_text(scenario.replace("skill = 2", "skill = 4"))
    done = process(*command, "over.toml", "--json", cwd=tmp_path)
    assert (done.returncode, json.loads(done.stdout)["scenario"]) == (0, "Green Crews")
    assert b"warning: Gang: Renegade (offensive 1) has skill 4, over the cap of 3" in done.stderr


def test_a_name_cannot_steer_the_terminal(hfv):
    scenario = (SAMPLES / "scenario-1.toml").read_text(encoding="utf-8")
    Path("loud.toml").write_text(scenario.replace("Lookout", r"[red]\u001b[2JLookout"))
    told = hfv("battle", "loud.toml", "--seed", 1)
    assert "\x1b" not in told
    assert "[red] [2JLookout" in told


def test_help_loads_none_of_the_engine():
    loaded = process("--help", PYTHONPROFILEIMPORTTIME="1").stderr.decode()
    assert "hfv.cli.app" in loaded
    for heavy in ("hfv.battle", "hfv.rules", "fastapi", "scipy", "matplotlib", "fpdf", "rich"):
        assert f" {heavy}" not in loaded


def test_no_rules_table_is_cut_short_on_an_ordinary_terminal(hfv, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    book = stock_rulebook()
    for rule in hfv("rules", "--json")["rules"]:
        if rule["table"]:
            shown = set(hfv("rules", rule["id"]).replace(";", "").replace(":", "").split())
            cells = " ".join(in_words(cell, book) for row in rule["table"][1:] for cell in row)
            assert set(cells.replace(";", "").replace(":", "").split()) <= shown, rule["id"]


def test_the_line_up_gives_the_figures_that_the_log_draws_on(hfv):
    told = hfv("battle", "duel", "--seed", 1)
    assert "maximum 40 mph, acceleration 12, braking 8, increments 30/20/10" in told
    assert "6mm machine gun (right body, facing the rear)" in told


DESIGN = 'name = "Mine"\nchassis = "light-hfv"\n'


@pytest.mark.parametrize(
    ("line", "content", "message"),
    [
        ("battle x.toml", DESIGN, "looks like a design, and here it must be a scenario"),
        ("design check x.toml", "[[sides]]", "looks like a scenario"),
        ("design check x.toml", "[numbers]", "looks like house rules"),
        ("rules --house-rules x.toml", DESIGN, "here it must be house rules"),
        ("rules --house-rules x.toml", "kick-damage = 6", "put the line [numbers] above it"),
        ("design check x.toml", f"{DESIGN}[weapons]", "[[double brackets]]"),
        ("design check x.toml", f"{DESIGN}skill = 2.5", "with no decimal point"),
        ("design check x.toml", f"{DESIGN}format = 0", "format: it cannot be 0"),
        ("battle duel --bot red=randm", "", "--bot: unknown bot 'randm'"),
        ("rules kick --markdown", "", "leave out kick"),
    ],
)
def test_a_beginners_slip_is_named_for_what_it_is(hfv, line, content, message):
    Path("x.toml").write_text(content)
    assert message in hfv(*line.split(), status=2)


def test_the_last_summary_lists_each_critical(hfv):
    Path("lame.toml").write_text("""
        name = "Lame"
        turn-limit = 1
        table = { width = 900, depth = 900 }
        [[sides]]
        name = "A"
        units = [{ design = "picket", at = [100, 100], speed = 5, criticals = ["foot"] }]
        [[sides]]
        name = "B"
        units = [{ design = "renegade", at = [800, 800] }]
    """)
    assert "Criticals: foot (left leg)" in hfv("battle", "lame.toml").partition("At the end")[2]


def test_a_battle_opens_with_its_briefings_and_ends_with_the_score(hfv):
    told = hfv("replay", SAMPLES / "save-2-goals.json")
    opening, ending = told.split("Turn 1,")[0], told.split("\nScore\n")[1]
    assert "Hauliers (with Walker): Get 1 of the convoy" in opening
    assert "  Stop the trucks.\n" in opening
    assert "comes on in turn 3 at (80, 96), heading 0°, 30 mph" in opening
    assert "Squatters: Hold the yard for 8 points (2 of 8 points)" in ending
    assert "Second aim, open: Take out Tanker" in ending
    assert "\nDeployment\n  Tanker: Deploys" in hfv("replay", SAMPLES / "save-2-deploying.json")


def test_a_team_is_told_as_the_winners(hfv):
    battle = Battle.load(SAMPLES / "save-2-goals.json")
    while not battle.over:
        ours = battle.side_to_act in ("Hauliers", "Walker")
        battle.apply(Order("pass" if ours else "concede"))
    battle.save("won.json")
    told = hfv("replay", "won.json", "--json")
    assert (told["winner"], told["winners"]) == ("Hauliers", ["Hauliers", "Walker"])
    assert [side["beaten"] for side in told["score"]] == [False] * 2 + [True] * 4
    assert told["score"][0]["aims"][0] == {"text": "Lose no unit", "status": "met"}
    assert "Hauliers and Walker won" in hfv("replay", "won.json")
