"""hfv design sheet."""

import pytest
from cli.test_commands import hfv  # noqa: F401
from printing.reading import MM, opened, text_of


@pytest.fixture
def sheet(hfv):  # noqa: F811
    return lambda *words, **more: hfv("design", "sheet", *words, **more)


def test_it_writes_the_parts_asked_for_on_the_paper_asked_for(sheet, tmp_path):
    flags = "--paper", "Letter", "--only", "reference", "--option", "stand-roll=add", "--json"
    assert sheet("picket", "-o", "kit.pdf", *flags) == {
        "file": "kit.pdf",
        "pages": 2,
        "warnings": [],
    }
    page = opened((tmp_path / "kit.pdf").read_bytes())[0]
    assert round(page.rect.width * MM, 1) == 215.9
    assert "Options: stand roll (add)," in text_of(page)


def test_a_letter_that_the_font_lacks_is_a_warning_and_no_failure(sheet, tmp_path):
    (tmp_path / "iron.toml").write_text('name = "鉄"\nchassis = "bike"', encoding="utf-8")
    assert (
        "U+9244" in sheet("iron.toml", "-o", "a.pdf", "--only", "sheets", "--json")["warnings"][0]
    )


def test_an_illegal_design_is_not_printed(sheet, tmp_path):
    weapons = 'weapons = [{mount = "left-fairing", weapon = "chain-gun"}]'
    (tmp_path / "bad.toml").write_text(f'name = "Bad"\nchassis = "bike"\n{weapons}')
    assert "bad.toml: Bad breaks" in sheet("picket", "bad.toml", "-o", "kit.pdf", status=1)
    assert not (tmp_path / "kit.pdf").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("pickett -o kit.pdf", "did you mean 'picket'"),
        ("picket -o kit.pdf --paper leter", "--paper: unknown paper 'leter'"),
        ("picket -o kit.pdf --only counter", "did you mean 'counters'"),
        ("picket -o picket.toml", "must end in .pdf"),
        ("picket -o nowhere/kit.pdf --only counters", "cannot write it"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_writes_nothing(sheet, tmp_path, words, message):
    assert message in sheet(*words.split(), status=2)
    assert not list(tmp_path.iterdir())


def test_it_prints_in_colour_if_asked(sheet, tmp_path):
    sheet("wasp", "-o", "kit.pdf", "--only", "counters", "--colour")
    fills = {each["fill"] for each in opened((tmp_path / "kit.pdf").read_bytes())[0].get_drawings()}
    assert any(max(fill) - min(fill) > 0.3 for fill in fills - {None})
