"""The rule index, and the manual that is generated from it."""

import re
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import asdict

from hfv.catalogue.construction import MOUNT_RULES
from hfv.catalogue.numbers import known_numbers
from hfv.catalogue.reading import slug
from hfv.catalogue.rule_index import REFERENCE, Rule, chapters, find_rule, rule_index
from hfv.catalogue.rulebook import Rulebook, stock_rulebook, with_house_rules, with_options
from hfv.errors import BadInput
from hfv.narration.manual import SOURCE_LABELS, rules_markdown

MANUAL = Path(__file__).parents[2] / "docs" / "rules.md"
STOCK = stock_rulebook()
RULES = [rule for chapter in chapters(STOCK) for rule in chapter.rules]


def house(**sections: object) -> Rulebook:
    return with_house_rules(STOCK, sections, "house.toml")


def words(rule: Rule) -> str:
    cells = (cell for row in rule.table for cell in row)
    return " ".join([rule.text, *(ruling.text for ruling in rule.rulings), *cells])


def all_words() -> str:
    return " ".join([*(chapter.intro for chapter in chapters(STOCK)), *map(words, RULES)])


def test_the_manual_in_docs_is_current():
    assert MANUAL.read_text(encoding="utf-8") == rules_markdown(STOCK), (
        "run: hfv rules --markdown > docs/rules.md"
    )


def test_ids_and_aliases_are_unique_and_spelt_as_they_are_typed():
    names = Counter(name for rule in RULES for name in (rule.id, *rule.aliases))
    assert [name for name, count in names.items() if count > 1 or name != slug(name)] == []


def test_every_backticked_name_is_a_rule():
    assert set(REFERENCE.findall(all_words())) - set(rule_index(STOCK)) == set()


def test_the_text_has_no_shorthand_or_unfilled_placeholders():
    assert re.findall(r"\b(?:SF|OC|AC|OOC|HE|DF|WLF|UNCERTAIN)\b|[{}\n]", all_words()) == []


def test_a_rule_cites_its_source_unless_it_is_ours():
    assert [r.id for r in RULES if bool(r.cite) == (r.source in ("ruling", "house"))] == []


def test_every_table_has_a_header_and_rows_of_its_width():
    for rule in RULES:
        if rule.table or rule.lists:
            assert len(rule.table) > 1, rule.id
            assert len({len(row) for row in rule.table}) == 1, rule.id


def test_the_rules_that_design_checks_name_exist():
    assert set(MOUNT_RULES.values()) <= set(rule_index(STOCK))


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("fall-check", "fall-check"),
        (" Fall Check ", "fall-check"),
        ("FALL_CHECK", "fall-check"),
        ("damage-increment", "damage-increments"),
        ("reduced handling", "bike-reduced-handling"),
        ("turret-targeting", "turret"),
        ("Chain Gun", "weapons"),
        ("machine gun 4.2mm", "weapons"),
        ("siege-laser", "massive-weapons"),
        ("rpg", "pedestrian-weapons"),
        ("light-oil-layer", "passives"),
        ("burning-oil-layer", "burning-oil"),
        ("light-hfv", "light-hfv"),
    ],
)
def test_a_rule_is_found_by_id_alias_or_entry(typed, found):
    assert find_rule(typed, STOCK).id == found


def test_an_unknown_rule_offers_the_nearest():
    with pytest.raises(BadInput, match="unknown rule 'fall-chek'; did you mean 'fall-check'"):
        find_rule("fall-chek", STOCK)


def test_every_weapon_and_chassis_is_listed():
    for name in [*STOCK.weapons, *STOCK.chassis]:
        assert name in [row[0] for row in find_rule(name, STOCK).table]


def test_no_stock_house_weapon_is_listed_as_the_books():
    for name, weapon in STOCK.weapons.items():
        assert find_rule(name, STOCK).source == weapon.source, name


@pytest.mark.parametrize("name", [name for name in asdict(STOCK.numbers) if name != "hit_location"])
def test_every_house_number_shows_through_and_is_marked_when_changed(name):
    key = name.replace("_", "-")
    changed = rule_index(house(numbers={key: getattr(STOCK.numbers, name) + 1}))
    label = known_numbers()[key].label
    differing = [(rule, changed[rule.id]) for rule in RULES if rule != changed[rule.id]]
    assert differing
    for before, after in differing:
        *rulings, note = after.rulings
        assert note.source == "house"
        assert note.text.lower().startswith(f"your house rules set these: {label.lower()} ")
        assert (after.text, after.table, rulings) != (before.text, before.table, [*before.rulings])


def test_a_house_number_is_written_with_its_sign():
    assert "one +4 hit" in find_rule("kick", STOCK).text
    assert "one -1 hit" in find_rule("kick", house(numbers={"kick-damage": -1})).text


def test_the_hit_location_table_follows_the_house_rules():
    assert ("3-4", "Body") in find_rule("hit-location", STOCK).table
    book = house(numbers={"hit-location": ["body"] * 5 + ["left-arm"]})
    rule = find_rule("hit-location", book)
    assert rule.table == (("d6", "Location"), ("1-5", "Body"), ("6", "Left arm"))
    assert "hit location" in rule.rulings[-1].text


def test_a_changed_chassis_is_not_passed_off_as_the_articles():
    rule = find_rule("light-hfv", house(chassis={"light-hfv": {"armour": 9}}))
    assert dict(zip(*rule.table, strict=True))["Armour"] == "9"
    assert [ruling.source for ruling in rule.rulings] == ["house"]
    assert find_rule("light-hfv", STOCK).rulings == ()


def test_new_weapons_and_chassis_are_listed_with_their_kind():
    book = house(
        weapons={"railgun": {"based-on": "cannon-75mm"}},
        chassis={"scout": {"based-on": "light-hfv"}, "van": {"based-on": "renegade"}},
    )
    found = [find_rule(name, book).id for name in ("railgun", "scout", "van")]
    assert found == ["massive-weapons", "hfv-chassis", "renegade"]


def test_a_house_weapon_cannot_hide_a_rule():
    assert find_rule("kick", house(weapons={"kick": {"based-on": "rifle"}})).id == "kick"


def test_house_rules_may_empty_a_list():
    book = house(weapons={"rifle": {"class": "light"}, "rpg": {"class": "light"}})
    assert find_rule("pedestrian-weapons", book).table == ()
    assert "| rifle | light |" in rules_markdown(book)


def test_an_odd_weapon_name_does_not_break_the_manual():
    book = house(weapons={"a|{b}`c`": {"based-on": "rifle"}})
    assert r"| a\|{b}`c` | personal |" in rules_markdown(book)


@pytest.mark.parametrize(
    ("option", "value", "rules"),
    [
        ("stand-roll", "add", ["stand-roll"]),
        ("arm-jam", "this-turn", ["arm-jam", "crit-arm-jam"]),
        ("fall-speed", "head-on", ["fall-speed", "fall"]),
        ("shunt-hits", "one", ["shunt-hits", "ram-shunt"]),
    ],
)
def test_a_rule_says_which_option_is_in_force(option, value, rules):
    default = getattr(STOCK.options, option.replace("-", "_"))
    for name in rules:
        assert f'is now "{default}"' in words(find_rule(name, STOCK))
        assert f'is now "{value}"' in words(find_rule(name, with_options(STOCK, {option: value})))


def test_every_link_in_the_manual_has_one_anchor():
    page = rules_markdown(STOCK)
    anchors = Counter(re.findall(r'<a id="([^"]+)">', page))
    assert set(anchors.values()) == {1}
    assert set(rule_index(STOCK)) <= set(re.findall(r"]\(#([^)]+)\)", page)) <= set(anchors)


def test_the_manual_marks_everything_that_is_ours():
    page = rules_markdown(STOCK)
    for rule in RULES:
        section = page.split(f'<a id="{rule.id}">')[1].split("\n<a id=")[0]
        marks = re.findall(r"(?m)^> \*\*(.+?):\*\*", section)
        assert marks == [SOURCE_LABELS[ruling.source] for ruling in rule.rulings], rule.id
        assert re.search(rf"</code> · \**{SOURCE_LABELS[rule.source]}", section), rule.id
