"""Battles stored in format 1, with a bike or pedestrian between an HFV's legs."""

import pytest

from hfv.companion.migrations import with_passages


@pytest.mark.parametrize(
    ("parallel", "overtaken", "by_front"),
    [(False, False, True), (True, True, True), (True, False, False)],
    ids=["face to face", "the HFV overtakes", "the bike overtakes"],
)
def test_a_crossing_becomes_a_passage_by_the_edge_that_it_met(parallel, overtaken, by_front):
    both = {"unit": 0, "hfv": 1, "parallel": parallel, "same_way": parallel, "rolled_turn": 2}
    old = {"turn": 2, "crossings": [both | {"overtaken": overtaken}]}
    assert with_passages(old) == {"turn": 2, "passages": [both | {"by_front": by_front}]}


def test_an_undo_patch_that_leaves_crossings_alone_leaves_passages_alone():
    assert with_passages({"phase": 2}) == {"phase": 2}
