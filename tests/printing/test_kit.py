"""What comes out of the printer, measured in the PDF itself."""

import re
from functools import cache

import pytest
from msgspec.structs import replace
from printing.reading import (
    MM,
    collisions,
    ink_in_the_margins,
    opened,
    outlines,
    printed,
    text_of,
)

from hfv.catalogue.designs import Design, Fitting
from hfv.catalogue.rulebook import load_rulebook, stock_rulebook, with_house_rules
from hfv.errors import BadInput
from hfv.printing.kit import make_kit

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
on_both_papers = pytest.mark.parametrize("paper", PAPERS)

BRISTLING = Design(
    name="W" * 80,
    chassis="heavy-hfv",
    weapons=tuple(
        Fitting(f"{side}-{part}", "light-grenade-launcher-20mm", link=part)
        for part in ("shoulder", "body", "leg", "arm", "hand")
        for side in ("left", "right")
    ),
)


@cache
def whole_kit(paper):
    force = "picket", BRISTLING, "turret-interceptor", "outrider", "rifleman", "rocketeer"
    return printed(*force, paper=paper)


def pages_headed(document, heading):
    return [page for page in document if re.search(f"{heading}, page", page.get_text())]


def sheet_of(design, book=None):
    (page,) = printed(design, parts=["sheets"], book=book)
    return page


def reference(**options):
    return text_of(*printed("picket", parts=["reference"], book=load_rulebook(options=options)))


@on_both_papers
@pytest.mark.rule("hfv-counter")
def test_the_hfv_counter_measures_80_by_80_mm(paper):
    counters = [
        text_of_area(page, rect)
        for page in pages_headed(whole_kit(paper), "Counters")
        for rect in outlines(page, 80, 80)
    ]
    assert len(counters) == 2
    assert "Picket" in counters[0]
    assert all("FRONT" in each and "Between the legs" in each for each in counters)


def text_of_area(page, rect):
    return " ".join(page.get_text(clip=rect).split())


@on_both_papers
@pytest.mark.rule("scale")
def test_cars_bikes_and_passives_are_80_by_40_mm_and_people_20_by_20(paper):
    pages = pages_headed(whole_kit(paper), "Counters")

    def first_words(width, height):
        rects = [(page, rect) for page in pages for rect in outlines(page, width, height)]
        return {text_of_area(page, rect).split()[0] for page, rect in rects}

    assert first_words(40, 80) == {"Turret", "Outrider", "Smoke", "Oil", "Dummy"}
    assert first_words(20, 20) == {"Rifleman", "Rocketeer"}


@on_both_papers
def test_nothing_is_printed_outside_the_margins_or_over_anything_else(paper):
    for page in whole_kit(paper):
        assert (page.rect.width * MM, page.rect.height * MM) == pytest.approx(
            PAPERS[paper], abs=0.1
        )
        assert not ink_in_the_margins(page), page
        assert not collisions(page), page


@on_both_papers
def test_every_page_has_a_100_mm_line_and_asks_not_to_be_scaled(paper):
    document = whole_kit(paper)
    assert all(len(outlines(page, 100, 0)) == 1 for page in document)
    assert document.xref_get_key(document.pdf_catalog(), "ViewerPreferences/PrintScaling") == (
        "name",
        "/None",
    )


def test_it_is_all_vectors_in_black_white_and_grey():
    for page in whole_kit("a4"):
        assert not page.get_images()
        inks = {shape.get(key) for shape in page.get_drawings() for key in ("color", "fill")}
        assert all(max(ink) - min(ink) < 0.01 for ink in inks - {None})


@on_both_papers
def test_the_ruler_has_six_spaces_of_8_cm(paper):
    (page,) = pages_headed(whole_kit(paper), "markers")
    spaces = [text_of_area(page, rect) for rect in outlines(page, 80, 17)]
    assert [re.search(r"total of (\d)\+", each)[1] for each in spaces] == list("123456")


@pytest.mark.rule("turn")
def test_the_turning_key_gives_100_less_the_angle_and_10_more_on_pavement():
    key = text_of(*pages_headed(whole_kit("a4"), "markers"))
    for angle in range(10, 91, 10):
        assert key.count(f"{angle}° {100 - angle} {110 - angle} ") == 2


def test_a_record_sheet_has_the_characteristics_and_both_tracks():
    sheet = text_of(sheet_of("picket"))
    assert (
        "Armour 5 Pilot skill 3 Handling 4 Optimum control 4 Adverse control 3 "
        "Maximum mph 40 Acceleration 12 Braking 8"
    ) in sheet
    assert f"phases 1-2 {' '.join(map(str, range(21, 41)))} Falls on 6" in sheet
    increment = "Increment: -10 maximum, -3 acceleration, -1 handling"
    for level in (30, 20, 10):
        assert f"{level + 1} {increment} {level} {level - 1} " in sheet


def test_a_record_sheet_has_a_box_for_each_shot_and_the_arc_of_each_weapon():
    page = sheet_of("picket")
    assert len(outlines(page, 3.4, 3.4)) == 6 + 8 + 12  # the laser needs none
    sheet = text_of(page)
    assert "Left shoulder Chain gun +5 +3 16 90° front" in sheet
    assert "Right arm Heavy laser +6 +2 30 45° left to 90° right" in sheet
    assert "Right body 6mm machine gun +1 +2 16 90° rear" in sheet


def test_a_turret_adds_1_to_hit_on_the_sheet():
    assert "Turret Chain gun +5 +4 16 all round" in text_of(sheet_of("turret-interceptor"))


def test_criticals_are_ticked_off_by_location():
    sheet = text_of(sheet_of("picket"))
    assert "Right leg (2) 1-2 Weapon 3 Leg frozen 4 Hip 5 Foot 6 Leg destroyed" in sheet
    assert "Left arm (5) 1-2 Weapon 3 Hand 4-5 Arm jam 6 Arm locked" in sheet
    assert "Body (3-4) 1-2 Bodywork 3 Controls 4 Weapon 5 → 1-4 Engine 5 → 5-6 Fuel" in sheet


@on_both_papers
def test_a_fully_armed_hfv_fits_one_page_and_a_bike_gets_its_own_criticals(paper):
    sheets = pages_headed(whole_kit(paper), "Record sheet")
    assert "Leg destroyed" in text_of(sheets[1])
    assert "Bike criticals" in text_of(sheets[3])


def test_units_of_one_name_are_numbered():
    sheets = printed("cadet", "wasp", "cadet", parts=["sheets"])
    assert [re.search(r"(Cadet|Wasp)( \d)?", text_of(page))[0] for page in sheets] == [
        "Cadet 1",
        "Wasp",
        "Cadet 2",
    ]


@on_both_papers
def test_the_quick_reference_is_two_pages_in_type_that_can_be_read(paper):
    pages = pages_headed(whole_kit(paper), "Quick reference")
    assert len(pages) == 2
    assert min(span["size"] for page in pages for span in page.get_texttrace()) >= 6.5
    assert "`" not in text_of(*pages)


def test_the_quick_reference_has_the_matrix_and_the_fall_and_stand_tables():
    text = text_of(*pages_headed(whole_kit("a4"), "Quick reference"))
    assert "3 Controls damaged Hand damaged, or a massive weapon Leg frozen" in text
    # d6 + 2 - control falls on 4 or more; d6 + 3 - control stands on 3 or less.
    assert "21-40 mph 3-6 4-6 5-6 6 none none" in text
    assert "Hip 1 1-2 1-3 1-4 1-5 any" in text


def test_the_quick_reference_follows_the_options():
    text = reference(**{"stand-roll": "add", "fall-speed": "head-on", "arm-jam": "this-turn"})
    assert "Other damage only 1-2 1 none none none none" in text
    assert "stops where it falls" in text
    assert "ends with this turn" in text
    assert "keeps half its speed" not in text


@on_both_papers
def test_the_largest_house_rules_stay_on_the_paper(paper):
    giant = {
        "based-on": "heavy-hfv",
        "name": "Colossal " * 8,
        "damage": 999,
        "increments": list(range(90, 901, 90)),
        "max-speed": 120,
        "payload": 100_000_000,
    }
    hose = {"based-on": "chain-gun", "name": "hose " * 16, "shots": 99, "he": True, "guided": True}
    rules = {"chassis": {"giant": giant}, "weapons": {"hose": hose}, "numbers": {"kick-damage": 9}}
    book = with_house_rules(stock_rulebook(), rules, "house.toml")
    weapons = tuple(replace(each, weapon="hose") for each in BRISTLING.weapons)
    design = Design(name="Giant", chassis="giant", weapons=weapons)
    document = printed(design, paper=paper, book=book, parts=["sheets", "reference"])
    assert not any(ink_in_the_margins(page) or collisions(page) for page in document)
    assert sum(len(outlines(page, 3.4, 3.4)) for page in document) == 10 * 99
    assert "one +9 hit" in text_of(*pages_headed(document, "Quick reference"))
    assert len(pages_headed(document, "Quick reference")) == 2


def named(name):
    design = Design(name=name, chassis="light-hfv")
    return make_kit([design], stock_rulebook(), parts=["sheets", "counters"])


def test_accented_greek_and_cyrillic_names_print_as_they_are():
    name = "Éloïse Ζεύς Громовержец {nb} (x)"
    kit = named(name)
    assert kit.warnings == []
    assert all(name in text_of(page) for page in opened(kit.pdf))


def test_a_long_name_is_all_there_and_inside_its_counter():
    (page, *_) = pages_headed(whole_kit("a4"), "Counters")
    assert text_of_area(page, outlines(page, 80, 80)[1]).count("W") == 80


def test_a_letter_that_the_font_lacks_gives_a_warning_and_a_stand_in():
    kit = named("Iron 鉄")
    (warning,) = kit.warnings
    assert "U+9244" in warning
    assert "Iron \N{WHITE SQUARE}" in text_of(opened(kit.pdf)[0])


def test_right_to_left_writing_gives_a_warning():
    assert "Right-to-left" in named("גולם").warnings[0]


def test_one_pdf_holds_at_most_50_units():
    with pytest.raises(BadInput, match="1 to 50 units, not 51"):
        printed(*["bike"] * 51)


def test_the_quick_reference_does_not_pass_our_readings_off_as_the_articles():
    text = text_of(*pages_headed(whole_kit("a4"), "Quick reference"))
    assert "Our ruling: subtract optimum control, though the article adds it" in text
    assert "Our reading: the HFV keeps half its speed" in text
    assert "Our reading of two misprints: controls on 3" in text


def test_people_on_foot_share_the_last_sheet_with_the_rules_for_wounding_them():
    _, sheet = map(text_of, printed("rifleman", "picket", "rocketeer", parts=["sheets"]))
    assert re.search(r"Rifleman .* Rocketeer .* Our house rule: .* 6 or more costs 4 CON", sheet)


def with_criticals(criticals, **sections):
    return with_house_rules(stock_rulebook(), {"criticals": criticals} | sections, "house.toml")


def test_a_house_critical_is_on_the_sheets_that_can_suffer_it_and_the_reference():
    plate = {"effects": [{"change": "armour", "by": -2}, {"check": "fall"}]}
    leg = ["weapon", "weapon", "leg-frozen", "hip", "buckled-plate", "leg-destroyed"]
    book = with_criticals({"buckled-plate": plate}, tables={"hfv-leg": leg}, name="Brittle legs")
    entry = "Buckled plate* Your house rule Lose 2 armour. Then make a fall check."
    sheet = text_of(sheet_of("picket", book))
    assert "Right leg (2) * 1-2 Weapon 3 Leg frozen 4 Hip 5 Buckled plate * 6" in sheet
    assert entry in sheet
    assert "Buckled plate" not in text_of(sheet_of("turret-interceptor", book))
    card = text_of(*printed("picket", parts=["reference"], book=book))
    assert entry in card and "Brittle legs" in card
    assert "The HFV target matrix* Article, changed by you" in card


def test_a_hundred_criticals_that_hinder_standing_stay_on_the_paper():
    effects = [{"modify": "stand-roll", "by": 1}]
    criticals = {f"x{n}": {"name": f"{n} " + "Wide " * 15, "effects": effects} for n in range(100)}
    book = with_criticals(criticals, tables={"hfv-leg": [*criticals][:6]}, name="Long " * 15)
    document = printed("picket", parts=["sheets", "reference"], book=book)
    assert not any(ink_in_the_margins(page) or collisions(page) for page in document)
    # d6 + 4 - control stands on 3 or less.
    assert "Damage adds +4 none 1 1-2 1-3 1-4 1-5" in text_of(*document)
