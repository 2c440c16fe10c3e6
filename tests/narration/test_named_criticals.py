"""A rule set's critical goes by its name, which need not be like its id."""

from pathlib import Path

import pytest
from harness import arena, do, place, sheet
from outfits import HEAD, ruled

from hfv import Battle
from hfv.battle.view import describe
from hfv.companion.jobs import odds_of_check
from hfv.narration.plain_lines import story_of
from hfv.referee.rolling import resolve
from hfv.web.record_sheet import sheet_fields

SAMPLE = Path(__file__).parents[1] / "samples" / "save-2-named-critical.json"
NAME = "EMP {burst}"
GUN = {"left-shoulder": "chain-gun"}


@pytest.fixture(scope="module")
def book():
    return ruled(HEAD, {"criticals": {"blinded": {"name": NAME}}})


def duel(book):
    ours = place("standard-hfv", 100, 200, 90, weapons=GUN)
    theirs = place("standard-hfv", 156, 200, 270, weapons=GUN)
    return arena([ours], [theirs], book=book)


def blind(battle):
    return do(battle, "shoot", 3, 6, 6, 6, 1, mount="left-shoulder", target=1 - battle.acting.id)


def test_the_log_and_the_record_sheet_use_its_name(book):
    battle = duel(book)
    told = blind(battle)
    (roll,) = (each for each in told if each.facts.get("purpose") == "critical")
    assert roll.text == f"Head critical: rolled 1, {NAME} on 1-4"
    assert (roll.facts["outcome"], roll.facts["outcome_name"]) == ("blinded", NAME)
    story = story_of(told, battle.scenario.start.units)
    assert any(f"takes a critical ({NAME})" in line.text for _, line in story)
    struck = sheet(battle, roll.unit_id)
    fields = sheet_fields(describe(struck, 1, own=True), struck, book)
    assert fields["critical_names"] == {"blinded": NAME}


def test_a_saved_battle_keeps_its_name():
    assert f"Head critical: rolled 1, {NAME} on 1-4" in [e.text for e in blind(Battle.load(SAMPLE))]


def test_the_check_uses_its_name_and_lists_only_what_can_be_struck(book):
    (card,) = odds_of_check("critical", {"location": "head"}, book)
    assert {each.outcome for each in card.chances} == {NAME, "Controls", "Pilot"}
    assert resolve("critical", {"location": "head"}, book, [1]).verdict == NAME


def test_a_stock_critical_that_is_renamed_goes_by_its_new_name():
    book = ruled({"criticals": {"hip": {"name": "Pelvis"}, "foot": {"once": True}}})
    assert book.tables["hfv-leg"].names == {"hip": "Pelvis"}
