"""hfv campaign, as a script would call it."""

import pytest
from cli.test_commands import hfv

from hfv.campaign import file
from hfv.campaign.forces import usual_force
from hfv.campaign.manager import rounds
from hfv.campaign.play import apply
from hfv.campaign.steps import StartJob

__all__ = ["hfv"]
SHORT = 'name = "Short"\n[numbers]\ntrials-rounds = 3\n'


@pytest.fixture
def short(hfv, tmp_path):
    """A campaign of three rounds."""
    (tmp_path / "short.toml").write_text(SHORT)
    hfv("campaign", "new", "c.json", "--seed", 1, "--house-rules", "short.toml")
    return tmp_path / "c.json"


def test_new_starts_in_round_1_with_three_jobs_and_show_tells_the_same(hfv):
    new = hfv("campaign", "new", "c.json", "--seed", 7, "--team", "Terriers", "--json")
    assert (new["seed"], new["round"], new["over"], new["verdict"]) == (7, 1, False, None)
    assert new["cash"] == sum(entry["amount"] for entry in new["ledger"])
    assert {"round", "amount", "reason"} <= set(new["ledger"][0])
    assert [each["name"] for each in new["machines"]] == ["Jack", "Nip", "Tuck"]
    assert len(new["pilots"]) == 3
    assert [job["grade"] for job in new["jobs"]] == ["easy", "even", "hard"]
    assert hfv("campaign", "show", "c.json", "--json") == new
    shown = hfv("campaign", "show", "c.json", "--ledger")
    assert all(each in shown for each in ("seed 7", "Bought Nip", new["jobs"][2]["title"]))


def test_a_seed_of_its_own_is_reported_and_gives_the_same_file_again(hfv, tmp_path):
    seed = hfv("campaign", "new", "a.json", "--json")["seed"]
    hfv("campaign", "new", "b.json", "--seed", seed)
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()


def test_new_never_writes_over_a_campaign(hfv, short):
    before = short.read_bytes()
    assert "c.json: that file exists" in hfv("campaign", "new", "c.json", status=2)
    assert short.read_bytes() == before


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--team anvill", "anvil"),
        ("--team anvil --design picket", "one or the other"),
        ("--design patrol", "must be an HFV"),
        ("--design picket --design cadet", "cannot buy Cadet"),
        ("--option stand-roll=maybe", "--option"),
    ],
)
def test_a_bad_start_is_refused_and_writes_nothing(hfv, tmp_path, flags, said):
    assert said in hfv("campaign", "new", "c.json", *flags.split(), status=2)
    assert not (tmp_path / "c.json").exists()


def test_auto_plays_to_the_same_verdict_in_one_go_or_round_by_round(hfv, short, tmp_path):
    (tmp_path / "copy.json").write_bytes(short.read_bytes())
    assert hfv("campaign", "auto", "copy.json", "--rounds", 1, "--json")["round"] == 2
    told = hfv("campaign", "auto", "copy.json")
    end = hfv("campaign", "auto", "c.json", "--json")
    assert (end["over"], end["jobs"], end["rule_set"]) == (True, [], "Short")
    assert end["verdict"] in ("adopted", "shelved", "cancelled")
    assert hfv("campaign", "show", "copy.json", "--json") == end | {"file": "copy.json"}
    assert "Round 2: " in told
    assert end["final_word"][0] in told
    assert hfv("campaign", "auto", "c.json", "--json") == end


def test_auto_saves_each_round_and_keeps_the_replays(hfv, short, monkeypatch):
    kept = (file.KeptBattle(round=1, kind="table", content=b"a replay"),)
    file.save(short, file.load(short)[0], kept)
    play_round = rounds.play_round

    def stopped_in_round_2(campaign, **how):
        if campaign.round == 2:
            raise KeyboardInterrupt
        return play_round(campaign, **how)

    monkeypatch.setattr(rounds, "play_round", stopped_in_round_2)
    hfv("campaign", "auto", "c.json", status=130)
    campaign, battles = file.load(short)
    assert (campaign.round, battles) == (2, kept)


def test_a_battle_left_unfinished_is_not_kept_as_the_replay_of_the_bots(hfv, short):
    campaign, _ = file.load(short)
    campaign = apply(campaign, StartJob("1-easy", usual_force(campaign)))
    file.save(short, campaign, [file.KeptBattle(round=1, kind="table", content=b"half fought")])
    hfv("campaign", "auto", "c.json", "--rounds", 1)
    campaign, battles = file.load(short)
    assert (len(campaign.past), battles) == (1, ())


@pytest.mark.parametrize("command", ["auto c.json --rounds 0", "show c.json"])
def test_a_campaign_keeps_its_rules(hfv, short, command):
    words = "campaign", *command.split()
    assert "Short" in hfv(*words, "--house-rules", "short.toml")
    assert "keeps the rules" in hfv(*words, "--option", "stand-roll=add", status=2)


@pytest.mark.parametrize("command", ["show", "auto"])
def test_a_damaged_file_is_refused_and_left_alone(hfv, short, command):
    short.write_bytes(cut := short.read_bytes()[:500])
    assert "c.json: not a campaign, or one that was cut" in hfv(
        "campaign", command, "c.json", status=2
    )
    assert short.read_bytes() == cut
