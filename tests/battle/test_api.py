import ast
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest
from harness import arena, do, place

import hfv
from hfv import BadInput, Battle, DieNeeded, IllegalOrder, Order, load_scenario, make_bot

ROOT = Path(__file__).parents[2]


def standard(scenario):
    return {side: make_bot("standard") for side in scenario.sides}


def test_every_listed_name_can_be_imported_and_is_in_the_docs():
    docs = (ROOT / "docs/api.md").read_text() + (ROOT / "docs/referee.md").read_text()
    for name in hfv.__all__:
        assert getattr(hfv, name)
        assert re.search(rf"\b{name}\b", docs), name
    with pytest.raises(AttributeError):
        _ = hfv.Umpire


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S)
    names = {}
    for example in examples:
        exec(example, names)
    assert examples
    assert capsys.readouterr().out


def test_importing_the_package_loads_none_of_the_engine():
    code = "import hfv, sys; print([name for name in sys.modules if name.startswith('hfv')])"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert ast.literal_eval(loaded) == ["hfv"]


@pytest.mark.parametrize(
    ("order", "why"),
    [
        (Order("accelerate", 13), "1 to 12 mph"),
        (Order("turn", degrees=91), "1 to 90 degrees"),
        (Order("crouch"), "only at 0 mph"),
        (Order("shoot", mount="left-arm", target=1), "no weapon"),
        (Order("kick", target=99), "needs a target"),
        (Order("acelerate", 5), "did you mean 'accelerate'"),
        (Order("brake", 5, degrees=10), "takes no 'degrees'"),
        (Order("brake", "5"), "malformed"),
        (Order("brake", 5.0), "malformed"),
        (Order("brake", [5]), "a number, a name or None"),
        (Order("turn", degrees=10**30), "1 to 90 degrees"),
        ("pass", "an Order"),
        (None, "an Order"),
    ],
)
def test_an_illegal_order_says_why_and_changes_nothing(order, why):
    battle = arena([place("standard-hfv", 100, 100, speed=20)])
    assert battle.why_not(Order("brake", 5)) == ""
    before = battle.to_bytes()
    with pytest.raises(IllegalOrder, match=why):
        battle.apply(order)
    assert battle.to_bytes() == before
    assert why in battle.why_not(order)


def test_a_copy_plays_on_without_touching_the_original():
    scenario = load_scenario("roadblock")
    battle = Battle(scenario, 3)
    before = battle.to_bytes()
    twin = battle.copy()
    twin.play(standard(scenario))
    assert twin.over
    assert battle.to_bytes() == before
    battle.play(standard(scenario))
    assert battle.to_bytes() == twin.to_bytes()


def test_play_stops_for_a_side_that_has_no_bot():
    battle = Battle(load_scenario("first-steps"), 1)
    battle.play({"gang": make_bot()})
    assert (battle.side_to_act, battle.acting.name) == ("Walker", "Cadet")


def test_a_battle_without_a_record_is_the_same_battle():
    scenario = load_scenario("roadblock")
    told, quick = Battle(scenario, 5), Battle(scenario, 5, record=False)
    told.play(standard(scenario))
    quick.play(standard(scenario))
    assert quick.view().units == told.view().units
    assert (quick.winner, quick.activations) == (told.winner, told.activations)
    with pytest.raises(BadInput, match="record=True"):
        quick.to_bytes()


def test_a_subclass_sees_every_order_that_bots_give_even_with_no_record():
    class Counting(Battle):
        orders = 0

        def apply(self, order, dice=None):
            self.orders += 1
            return super().apply(order, dice)

    scenario = load_scenario("duel")
    told, quick = Counting(scenario, 5), Counting(scenario, 5, record=False)
    told.play(standard(scenario))
    quick.play(standard(scenario))
    assert quick.orders == told.orders > 0


def test_a_scenario_can_be_sent_to_another_process():
    scenario = load_scenario("salvage")
    here, there = Battle(scenario, 2), Battle(pickle.loads(pickle.dumps(scenario)), 2)
    here.play(standard(scenario))
    there.play(standard(scenario))
    assert here.events == there.events


def test_typed_dice_that_run_out_or_are_left_over_change_nothing():
    gunner = place("standard-hfv", 100, 100, speed=20, weapons={"left-shoulder": "chain-gun"})
    battle = arena([gunner], [place("renegade", 100, 60)])
    before = battle.to_bytes()
    shot = {"mount": "left-shoulder", "target": 1}
    with pytest.raises(DieNeeded, match="Damage"):
        do(battle, "shoot", 6, **shot)
    with pytest.raises(BadInput, match="too many dice"):
        do(battle, "shoot", 1, 4, **shot)
    with pytest.raises(BadInput, match="1 to 6"):
        do(battle, "shoot", 7, **shot)
    assert battle.to_bytes() == before


def test_a_finished_battle_takes_no_orders():
    scenario = load_scenario("first-steps")
    battle = Battle(scenario, 1)
    battle.play(standard(scenario))
    assert (battle.acting, battle.side_to_act, battle.legal_orders()) == (None, None, [])
    with pytest.raises(IllegalOrder, match="over"):
        battle.apply(Order("pass"))


@pytest.mark.parametrize("seed", ["7", 1.5, 2**129])
def test_a_seed_is_a_whole_number_of_at_most_128_bits(seed):
    with pytest.raises(BadInput, match="seed"):
        Battle(load_scenario("duel"), seed)


@pytest.mark.parametrize(
    "call",
    [
        lambda battle: Battle("duel"),
        lambda battle: load_scenario(None),
        lambda battle: load_scenario("duel", options="stand-roll=add"),
        lambda battle: load_scenario("duel", house_rules={"numbers": {}}),
        lambda battle: battle.apply(Order("pass"), "4,6"),
        lambda battle: battle.apply(Order("pass"), 4),
        lambda battle: battle.play(make_bot()),
        lambda battle: battle.play({"Walker": "standard"}),
        lambda battle: battle.view(0),
        lambda battle: battle.save(None),
        lambda battle: Battle.load(None),
        lambda battle: Battle.from_bytes("{}"),
        lambda battle: make_bot(3),
        lambda battle: hfv.roll_check(None),
        lambda battle: hfv.order_odds(battle, Order("pass")),
    ],
)
def test_an_argument_of_the_wrong_type_is_refused_with_what_was_expected(call):
    with pytest.raises(BadInput, match=r": expected .+, not \w+$"):
        call(Battle(load_scenario("first-steps"), 1))


def test_a_side_sees_its_own_secrets_however_its_name_is_typed():
    battle = arena([place("stock-basic", 100, 200, speed=20)])
    do(battle, "lay", mount="passive")
    assert "Lays oil, face down" in [event.text for event in battle.events_seen_by("a")]
    with pytest.raises(BadInput, match="unknown side"):
        battle.events_seen_by("C")
