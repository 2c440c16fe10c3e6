"""What the workshop says of a draft that has only just been begun."""

from hfv.web.workshop.judging import judge


def test_an_empty_draft_has_nothing_to_mend():
    verdict = judge({})
    assert (verdict.faults, verdict.warnings, verdict.made.changes) == ([], [], ())
