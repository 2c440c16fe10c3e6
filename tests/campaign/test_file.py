"""The campaign file: what it keeps, and what it refuses."""

import json
from functools import cache, reduce
from operator import getitem
from pathlib import Path
from random import Random

import pytest
from campaign.team_tools import after, fought, harm, loot, played, started, team
from msgspec.structs import replace

from hfv.campaign import file, play
from hfv.campaign.file import KeptBattle
from hfv.campaign.forces import force_of
from hfv.campaign.jobs.fielding import scenario_for
from hfv.campaign.steps import GiveUp, Hire, PickSalvage, Rename, RepairAll, Sell, Settle, Undo
from hfv.errors import BadInput

SAMPLES = Path(__file__).parents[1] / "samples"


@cache
def in_round_two():
    """With damage, a spare part and a purchase to undo."""
    aftermath = fought(team(wage=3_000), harm(12, ["hip"], {"spent": 2}), salvage=(loot(),))
    return after(aftermath, PickSalvage(0), Settle(), Hire("novice"))


def reopened(campaign):
    return file.decode(file.encode(campaign), "trials.json")[0]


def why_refused(content):
    with pytest.raises(BadInput, match=r"^trials\.json: ") as refused:
        file.decode(content, "trials.json")
    return str(refused.value)


def edited(path, value):
    data = json.loads(file.encode(in_round_two()))
    *way, last = (int(key) if key.isdigit() else key for key in path.split("."))
    reduce(getitem, way, data)[last] = value
    return json.dumps(data).encode()


def test_every_phase_is_kept_with_its_rule_set_and_a_long_seed():
    start = replace(in_round_two(), seed=2**128 - 1)
    for campaign in (start, started(start), fought(start), after(start, GiveUp())):
        again = reopened(campaign)
        assert replace(again, book=campaign.book) == campaign
        assert again.book.numbers.wage == 3_000


@pytest.mark.parametrize("name", ["???", "Zoë", "戦車", "\N{WOMAN}\N{ZERO WIDTH JOINER}\N{ROCKET}"])
def test_a_name_in_any_script_is_kept_and_can_go_into_battle(name):
    campaign = reopened(
        started(after(team(), Rename("machine", name, 1), Rename("pilot", name, 1)))
    )
    scenario = scenario_for(campaign.job, force_of(campaign, campaign.force), campaign.book)
    assert scenario.start.units[0].name == campaign.pilots[0].name == name


def test_reloading_rolls_nothing_afresh():
    def go_on(campaign):
        sold = after(campaign, Undo(), Sell(1), Hire("veteran"))
        return replace(played(sold, harm(knocked_out=True)), book=in_round_two().book)

    assert go_on(reopened(in_round_two())) == go_on(in_round_two())


def test_spacing_and_a_byte_order_mark_do_no_harm():
    pretty = json.dumps(json.loads(file.encode(in_round_two())), indent=2, sort_keys=True)
    content = pretty.replace("\n", "\r\n").encode("utf-8-sig")
    assert file.decode(content, "trials.json")[0].ledger == in_round_two().ledger


def test_battles_travel_with_it_and_the_earliest_go_if_there_is_no_room(monkeypatch):
    battles = tuple(KeptBattle(round, "table", bytes([round]) * 3_000) for round in (1, 2))
    content = file.encode(in_round_two(), battles)
    assert file.decode(content, "trials.json")[1] == battles
    monkeypatch.setattr(file, "MOST_BYTES", len(content) - 1)
    assert "over the limit" in why_refused(content)
    assert file.decode(file.encode(in_round_two(), battles), "trials.json")[1] == battles[1:]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "not a campaign, or one that was cut short"),
        (b"\xff\xfe{}", "not a campaign"),
        (b'{"kind": "hfv-campaign", "format": 1, "seed": "1', "cut short"),
        (b"[" * 100_000, "not a campaign"),
        (b'{"kind": "hfv-battle", "format": 2}', "a saved battle, not a campaign"),
        (b'{"kind": "hfv-campaign", "format": 2, "new": 1}', "format 2.*upgrade hfv"),
        (b'{"kind": "hfv-campaign", "format": 1}', "damaged.*missing"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_another_kind_of_file_is_refused_and_left_alone(tmp_path, content, why):
    path = tmp_path / "trials.json"
    path.write_bytes(content)
    with pytest.raises(BadInput, match=why):
        file.load(path)
    assert (path.read_bytes(), [*tmp_path.iterdir()]) == (content, [path])


@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        ("seed", "2", "changed since it was saved"),
        ("campaign.ledger.1.amount", -1, "changed since it was saved"),
        ("campaign.ledger.1.amount", -(10**9), "ledger is overdrawn"),
        ("campaign.round", 9, "round is out of range"),
        ("campaign.round", "two", "campaign.round"),
        ("campaign.confidence", 0, "confidence is out of range"),
        ("campaign.phase", "aftermath", "does not fit its phase"),
        ("campaign.phase", "over", "verdict does not fit"),
        ("campaign.offers", [], "offers do not fit"),
        ("campaign.offers.0.pay", -1, "pay is out of range"),
        ("campaign.machines.0.design.chassis", "hovercraft", "machine 1 is not a legal design"),
        ("campaign.machines.0.wear.weapons.0.spent", 7, "more shots than it holds"),
        ("campaign.machines.0.wear.damage.0.mark.divide", 0, "damage makes no sense"),
        ("campaign.machines.1.id", 1, "misnumbered"),
        ("campaign.pilots.0.pilot.skill", 7, "pilots[0].pilot.skill"),
        ("campaign.pilots.0.name", "\x1b[2J", "name does not print"),
        ("campaign.store.0.item", "death-ray", "a part that its rule set does not"),
        ("campaign.facts.0.pilot", 77, "unknown pilot"),
        ("campaign.checkpoints.0.facts", 1, "would undo a job"),
        ("rules.numbers.wage", -5, "rule set makes no sense"),
    ],
)
def test_nonsense_is_refused_with_its_cause(path, value, why):
    assert why in why_refused(edited(path, value))


def places_in(data, path):
    yield path
    if isinstance(data, (dict, list)):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from places_in(value, f"{path}.{key}")


def test_no_change_to_a_value_passes_or_causes_anything_but_a_refusal():
    dice = Random(1)
    places = [*places_in(json.loads(file.encode(in_round_two()))["campaign"], "campaign")]
    for path in dice.sample(places, 25):
        assert "damaged" in why_refused(edited(path, dice.choice((-7, 10**30, "?", [[]], 0.125))))


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "trials.json"
    file.save(path, team())

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(BadInput, match="No space left"):
        file.save(path, in_round_two())
    assert (file.load(path)[0].round, [*tmp_path.iterdir()]) == (1, [path])


def test_the_sample_of_format_1_opens_and_plays_on():
    campaign, battles = file.load(SAMPLES / "campaign-1.json")
    assert (campaign.name, campaign.round, campaign.phase) == ("Sample", 3, "preparing")
    assert (campaign.book.name, campaign.book.numbers.wage) == ("Dear help", 3_000)
    assert [(each.round, each.kind) for each in battles] == [(1, "table")]
    undone = after(campaign, Undo())
    assert undone.cash == campaign.cash + 5_000
    assert RepairAll() in play.next_steps(undone)
    assert played(after(undone, RepairAll())).round == 4
