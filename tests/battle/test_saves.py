import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hfv import BadInput, Battle, load_scenario, make_bot
from hfv.battle.saves import MAX_SAVE_BYTES
from hfv.battle.writing import write_atomically
from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import load_design
from hfv.catalogue.rulebook import load_rulebook
from hfv.model.orders import PASS

SAMPLES = Path(__file__).parents[1] / "samples"
STORED = (SAMPLES / "save-1.json").read_bytes()


def finish(battle):
    battle.play({side: make_bot() for side in battle.scenario.sides})
    return battle


def test_a_format_1_save_opens_whole_and_plays_on():
    battle, written = Battle.from_bytes(STORED), json.loads(STORED)
    told = [event["text"] for entry in written["entries"] for event in entry["events"]]
    assert [event.text for event in battle.events] == told
    assert battle.seed == int(written["seed"])
    assert not battle.over
    assert finish(battle).over


def test_a_format_1_save_undoes_to_its_start():
    battle = Battle.from_bytes(STORED)
    for _ in json.loads(STORED)["entries"][1:]:
        battle.undo()
    assert all(unit.points == unit.full_points for unit in battle.view().units)
    assert battle.activations == 0


def test_a_format_1_design_opens_whole():
    book = load_rulebook()
    design = load_design(SAMPLES / "design-1.toml", book)
    assert (design.name, design.chassis, design.skill) == ("Écorcheur", "standard-hfv", 4)
    assert [(each.link, each.facing) for each in design.weapons] == [
        ("chest", "front"),
        ("chest", "front"),
        ("", "rear"),
    ]
    assert check_design(design, book).valid


def test_a_format_1_scenario_opens_whole():
    battle = Battle(load_scenario(SAMPLES / "scenario-1.toml"), 1)
    view = battle.view("Squatters")
    assert [(unit.name, unit.x, unit.y) for unit in view.units] == [
        ("Stevedore", 12, 50),
        ("Lookout", 112, 30),
        ("Flatbed", 148, 50),
        ("the road block", 70, 50.5),
    ]
    assert (view.units[0].skill, view.markers[0].kind, view.items[0].name) == (5, "mines", "valve")
    assert battle.scenario.book.options.fall_speed == "head-on"
    assert finish(battle).over


def test_format_1_house_rules_open_whole():
    book = load_rulebook(SAMPLES / "house-rules-1.toml")
    assert (book.numbers.kick_damage, book.options.arm_jam) == (6, "this-turn")
    assert (book.weapons["chain-gun"].cost, book.chassis["scout-hfv"].max_speed) == (20000, 60)
    added, parent = book.weapons["long-autocannon"], book.weapons["autocannon-15mm"]
    assert (added.range, added.damage, added.source) == (24, parent.damage, "house")
    assert load_rulebook().weapons["chain-gun"].source != "house"


def test_a_save_keeps_the_house_rules_that_it_was_played_under(tmp_path):
    scenario = load_scenario("duel", house_rules=SAMPLES / "house-rules-1.toml")
    Battle(scenario, 2**127).save(tmp_path / "duel.json")
    loaded = Battle.load(tmp_path / "duel.json")
    assert (loaded.scenario.book.numbers.kick_damage, loaded.seed) == (6, 2**127)


def test_a_save_that_fails_leaves_the_old_one_and_no_litter(tmp_path, monkeypatch):
    path = tmp_path / "battle.json"
    path.write_bytes(STORED)

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(BadInput, match="No space left"):
        Battle(load_scenario("duel"), 1).save(path)
    assert path.read_bytes() == STORED
    assert list(tmp_path.iterdir()) == [path]


def test_a_save_from_an_editor_with_a_byte_order_mark_and_crlf_is_the_same():
    retyped = json.dumps(json.loads(STORED), indent=1).replace("\n", "\r\n").encode("utf-8-sig")
    assert Battle.from_bytes(retyped).events == Battle.from_bytes(STORED).events


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (STORED[: len(STORED) // 2], "cut short"),
        (b"[" * 100_000, "not a saved battle"),
        (b'{"name": "something else"}', "not a saved battle"),
        (b'{"kind": "hfv-battle", "format": 3, "novelty": 1}', "format 3.*upgrade hfv"),
        (STORED.replace(b'"entries"', b'"entrys"'), "did you mean 'entries'"),
    ],
    ids=["cut short", "nested", "other JSON", "newer", "misspelt"],
)
def test_a_wrong_save_is_refused_with_its_name_and_the_cause(content, cause):
    with pytest.raises(BadInput, match=f"mine.json: .*{cause}"):
        Battle.from_bytes(content, "mine.json")


def test_a_save_at_the_limit_opens_and_one_over_it_is_refused(monkeypatch, tmp_path):
    (path := tmp_path / "mine.json").write_bytes(STORED)
    monkeypatch.setattr("hfv.battle.saves.MAX_SAVE_BYTES", len(STORED))
    assert Battle.load(path).events == Battle.from_bytes(STORED).events
    path.write_bytes(STORED + b" ")
    with pytest.raises(BadInput, match=r"mine\.json: .*over the limit"):
        Battle.load(path)


@pytest.mark.parametrize("design", ["pedestrian", "picket"])
def test_the_most_units_for_the_most_turns_have_room_in_a_save(design, tmp_path):
    """Two turns stand for 200. Units that are all alike tie for their order, at great length."""
    text = 'name = "Crowd"\nturn-limit = 2\ntable = { width = 2000, depth = 2000 }\n'
    for name, x in ("A", 100), ("B", 1600):
        units = (
            f'{{design = "{design}", at = [{x + n % 10 * 30}, {n * 15 + 99}]}}' for n in range(100)
        )
        text += f'[[sides]]\nname = "{name}"\nunits = [{",".join(units)}]\n'
    (tmp_path / "crowd.toml").write_text(text, encoding="utf-8")
    battle = Battle(load_scenario(tmp_path / "crowd.toml"), 1)
    while not battle.over:
        battle.apply(PASS)
    content = battle.to_bytes()
    assert len(content) * 100 < MAX_SAVE_BYTES
    assert Battle.from_bytes(content).events == battle.events


def places_in(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list) and key not in ("events", "weapons", "chassis"):
            yield from places_in(value)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.integers(0, 10**6), st.sampled_from([None, -1, 7, 10**12, 0.5, "x", [], {}, [[]], True]))
def test_a_damaged_save_is_refused_or_plays_on(where, rubbish):
    data = json.loads(STORED)
    places = list(places_in(data))
    holder, key = places[where * 7919 % len(places)]
    holder[key] = rubbish
    try:
        battle = Battle.from_bytes(json.dumps(data).encode(), "damaged.json")
    except BadInput as error:
        assert str(error).startswith("damaged.json: ")
    else:
        assert battle.over or battle.legal_orders()
        assert len(battle.view().units) == len(data["start"]["units"])


def test_saving_keeps_a_link_and_the_permissions_of_its_file(tmp_path):
    battle, real, link = Battle(load_scenario("duel"), 1), tmp_path / "real", tmp_path / "link"
    real.touch()
    usual = real.stat().st_mode
    real.chmod(0o640)
    link.symlink_to(real)
    battle.save(link)
    assert link.is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (battle.to_bytes(), 0o640)
    battle.save(tmp_path / "new")
    assert (tmp_path / "new").stat().st_mode == usual


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, b"{}")
        assert (reader.read(), pipe.is_fifo()) == (b"{}", True)
