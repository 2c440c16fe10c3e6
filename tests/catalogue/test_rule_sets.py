"""The rule-set format: the manual's examples, what is refused, and what is written back."""

import json
import re
import tomllib
from fractions import Fraction
from itertools import islice
from pathlib import Path

import pytest
from catalogue import made_up_rule_sets as made
from harness import rolling, unit
from msgspec import to_builtins
from msgspec.structs import fields

from hfv import BadInput, Battle
from hfv.catalogue.designs import Design, Fitting, build_unit
from hfv.catalogue.house_changes import changed_keys, changes_in, house_rules_file, rule_set_name
from hfv.catalogue.numbers import Numbers, known_numbers
from hfv.catalogue.rule_index import find_rule
from hfv.catalogue.rule_set_writing import rule_set_toml
from hfv.catalogue.rulebook import load_rulebook, stock_rulebook, stored_rulebook, with_house_rules
from hfv.catalogue.stock_names import stock_ids
from hfv.errors import gathering_warnings
from hfv.model.facts import Hit
from hfv.referee.chances import one_odds
from hfv.referee.rolling import resolve
from hfv.rules.damage.criticals import critical
from hfv.rules.damage.taking_hits import take_hits

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests/samples"
STOCK = stock_rulebook()
MANUAL = (ROOT / "docs/rule-sets.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
WORKSHOP = (SAMPLES / "house-rules-1-workshop.toml").read_text(encoding="utf-8")
HEAD = f"locations.head = {{}}\ntables.hfv-head = {['foot'] * 6}\n"


def book_of(text, book=STOCK):
    return with_house_rules(book, tomllib.loads(text), "ours.toml")


def example(words):
    return book_of(next(each for each in EXAMPLES if words in each))


def written_back(book):
    return book_of(house_rules_file(book).decode())


@pytest.mark.parametrize("text", [*EXAMPLES, WORKSHOP], ids=range(len(EXAMPLES) + 1))
def test_an_example_opens_with_no_warning_and_survives_being_written_and_stored(text):
    with gathering_warnings() as warnings:
        book = book_of(text)
    assert warnings == []
    assert to_builtins(written_back(book)) == to_builtins(book)
    assert to_builtins(stored_rulebook(to_builtins(book))) == to_builtins(book)
    assert tomllib.loads(rule_set_toml(tomllib.loads(text))) == tomllib.loads(text)


def test_each_stock_rule_set_opens_by_name_with_no_warning():
    with gathering_warnings() as warnings:
        books = [load_rulebook(id) for id in stock_ids("rule-sets")]
    assert warnings == []
    assert all(book.name and book.description and changes_in(book) for book in books)
    with pytest.raises(BadInput, match="no such file, and unknown rule set 'zeppelin'"):
        load_rulebook("zeppelin")


def test_the_head_takes_the_hits_on_a_12_and_its_critical_blinds_the_sensors():
    book, target = example('"Heads"'), unit("standard-hfv")
    # 6 and 6 for the location, a natural 6 for damage, then a 1 on the head's table.
    with rolling(6, 6, 6, 1, book=book) as ump:
        target.profile = book.profiles["hfv"]
        take_hits(ump, target, Hit(2, "anywhere"))
    assert target.points == 40 - (6 + 2 - (5 - 1))
    assert [(each.table, each.by) for each in target.modifiers] == [("hit-roll", -1)]
    assert find_rule("hit-location", book).table[-1] == ("12", "Head")
    assert find_rule("target-matrix-hfv", book).table[0][-1] == "Head (your house rules)"


def test_a_flamers_hit_calls_for_a_fall_check():
    book = example('"Flamers"')
    shot = {"weapon": "flamer", "range": 2, "target": "light-hfv", "target_speed": 45}
    # It hits the body for nothing. Then d6 + speed factor 3 - optimum control 4 falls on a 5.
    stays = resolve("shot", shot, book, [6, 3, 1, 4], None)
    assert [each.rule for each in stays.events if each.dice][-1] == "fall-check"
    assert (stays.points_lost, stays.falls) == (0, False)
    assert resolve("shot", shot, book, [6, 3, 1, 5, 3, 1], None).falls


def test_the_fall_check_follows_its_numbers():
    def falls(text):
        return one_odds("fall", {"speed": 45, "handling": 3}, book_of(text)).outcomes["falls"]

    # At speed factor 3 and optimum control 3, the total is the dice.
    assert falls("") == Fraction(3, 6)
    assert falls("numbers.falls-on = 3") == Fraction(4, 6)
    assert falls("numbers = { falls-on = 10, fall-check-dice = 2 }") == Fraction(6, 36)


def test_every_number_is_described_and_its_stock_value_changes_nothing():
    numbers = known_numbers()
    assert [each.encode_name for each in fields(Numbers)] == list(numbers)
    same = with_house_rules(STOCK, {"numbers": to_builtins(STOCK.numbers)}, "same")
    assert to_builtins(same) == to_builtins(STOCK)


def test_a_row_that_a_number_covers_goes_and_comes_back():
    early = book_of("numbers.control-test-falls-on = 3")
    results = ["regains", "skids-regains", "falls", "falls", "falls", "falls"]
    assert early.tables["hfv-control"].entries() == results
    again = book_of("numbers.control-test-falls-on = 6", early)
    assert again.tables["hfv-control"].rows == STOCK.tables["hfv-control"].rows


def test_ranges_are_the_same_as_a_list():
    ranged = book_of('tables.hfv-leg = { "2-6" = "hip", "7, 12" = "Foot", "8 to 11" = "weapon" }')
    table = ranged.tables["hfv-leg"]
    assert (table.dice, table.entries()) == (2, ["hip"] * 5 + ["foot"] + ["weapon"] * 4 + ["foot"])
    assert ("Leg (your house rules)", "2-6 on 2d6", "`crit-hip`") in (
        find_rule("target-matrix-hfv", ranged).table
    )


def test_a_weapon_critical_on_the_head_strikes_the_gun_there():
    book = book_of(WORKSHOP)
    design = Design(name="x", chassis="raider-hfv", weapons=(Fitting("chin", "minigun"),))
    raider = build_unit(design, book)
    with rolling(4, 3, book=book) as ump:
        critical(ump, raider, "head", 0)
    assert raider.weapons[0].jammed
    assert (
        "chin (light; on the head, with an arc of 180°"
        in find_rule("house-mounts-raider", book).text
    )


def test_a_layout_inside_a_chassis_leaves_other_chassis_alone():
    book = book_of('chassis.interceptor.hard-points = { based-on = "truck", hood = "massive" }')
    own = book.hard_points[book.chassis["interceptor"].hard_points]
    assert own == {"roof": "medium", "passive": "passive", "hood": "massive"}
    assert book.hard_points["interceptor"] == STOCK.hard_points["interceptor"]


def test_a_minigun_that_was_added_before_it_was_stock_keeps_its_meaning():
    own = 'weapons.minigun = { class = "heavy", cost = 1, weight = 1, range = 9, shots = 9 }'
    assert book_of(own).weapons["minigun"].accuracy == 0
    changed = book_of(own.replace("{", '{ based-on = "minigun",'))
    assert written_back(changed).weapons["minigun"].accuracy == 2


@pytest.mark.parametrize(
    ("text", "path", "cause"),
    [
        ("numbers.falls-on = 21", "numbers.falls-on", "20 or less"),
        ("numbers.fall-on = 2", "numbers", "did you mean 'falls-on'"),
        ("numbers.pedestrian-always-fails = 6", "numbers.pedestrian-always-fails", "below"),
        ("falls-on = 3", "falls-on", "put the line [numbers]"),
        ("tables.hfv-leg = ['hip']", "tables.hfv-leg", "6 faces, or for two dice"),
        ("tables.hfv-leg = 4", "tables.hfv-leg", "expected a list"),
        (
            "tables.hfv-leg = { 1-4 = 'hip', 4-6 = 'foot' }",
            "tables.hfv-leg.4-6",
            "4 is given twice",
        ),
        ("tables.hfv-leg = { 2-9 = 'hip' }", "tables.hfv-leg", "a roll of 10-12"),
        ("tables.hfv-leg = { 1-12 = 'hip' }", "tables.hfv-leg", "some of each"),
        ("tables.hfv-leg = { 6-1 = 'hip' }", "tables.hfv-leg.6-1", "a range"),
        ("tables.hfv-leg = { 1-6 = 3 }", "tables.hfv-leg.1-6", "text in quotes"),
        ("tables.hit-location = { 1-6 = 'head' }", "tables.hit-location", "unknown location"),
        ("tables.which-leg = { 1-6 = 'body' }", "tables.which-leg", "unknown location"),
        ("tables.zzz = { 1-6 = 'hip' }", "tables", "an effect that rolls on it"),
        ("locations.head = {}", "locations.head", "hfv-head under [tables]"),
        ("locations.body = {}", "locations.body", "every HFV has it"),
        ("locations.control = {}", "locations.control", "choose another"),
        ("locations.roof = {}", "locations.roof", "choose another"),
        ("locations.'<b>' = {}", "locations.<b>", "starts with a letter"),
        ("mounts.hood = {}", "mounts.hood", "choose another"),
        ("mounts.chin.location = 'head'", "mounts.chin.location", "unknown location"),
        ("mounts.chin.twin = 'chin'", "mounts.chin.twin", "unknown added mount"),
        ("mounts = { a = {}, b = {}, c = {}, d = {} }", "mounts", "the limit is 3"),
        ("".join(f"mounts.{id}.location = 'left-arm'\n" for id in "abc"), "mounts", "limit is 2"),
        ("hard-points.hfv.hood = 'light'", "hard-points.hfv.hood", "mixes kinds"),
        ("hard-points.hfv.left-arm = 'passive'", "hard-points.hfv.left-arm", "unknown class"),
        ("hard-points.truck.based-on = 'hfv'", "hard-points.truck", "has this layout"),
        ("chassis.bike.hard-points.hood = 'light'", "chassis.bike.hard-points", "no bike has"),
        ("weapons.zzz.name = 'z'", "weapons.zzz", "missing the key 'class'"),
        ("weapons.oil-layer.effects = [{ hit = 1 }]", "weapons.oil-layer.effects", "a passive"),
        ("weapons.rifle.effects = [{ by = 1 }]", "weapons.rifle.effects[1]", "does nothing"),
        ("systems.charger.fits.car.cost = -1", "systems.charger.fits.car.cost", "0 or more"),
        ("systems.charger.fits.hfv = 'none'", "systems.charger.fits.hfv", "unknown key"),
        ("armour.hfv-legs.zone = 'arms'", "armour.hfv-legs.zone", "leave it out"),
        ("criticals.foot = 3", "criticals.foot", "expected a table"),
        # What could go on for ever.
        ("criticals.foot.effects = [{ hit = 1 }]", "criticals.foot", "for ever"),
        ("criticals.fuel-explosion.wasted-if = 'axle'", "criticals.fuel-explosion", "for ever"),
        ("tables.fuel = { 1-6 = 'fuel' }", "tables.fuel", "fuel leads to fuel"),
        ("tables.weapon = { 1-6 = 'hand' }", "tables.weapon", "hand leads to hand"),
        ("criticals.buckled.effects = [{ roll = 'rear-wheels' }]", "criticals.buckled", "for ever"),
        (
            "criticals.foot.effects = [{ roll = 'own' }]\ntables.own = { 1-6 = 'foot' }",
            "criticals.foot",
            "foot leads to foot",
        ),
        # What would take too long.
        (f"weapons.rifle.effects = [{'{hit = 1},' * 4}]", "weapons.rifle.effects", "limit is 3"),
        (
            f"""weapons.rifle.effects = [{"{roll = 'fuel'}," * 7}]""",
            "weapons.rifle.effects",
            "more than 6 tables",
        ),
        (
            f"weapons.minigun.effects = [{'{hazard = 1},' * 12}]\n"
            "rounds.depleted-uranium.effects = [{ hazard = 1 }]",
            "rounds.depleted-uranium.effects",
            "limit of 12",
        ),
        (
            "".join(
                f"criticals.{id} = {{ once = true, effects = [{'{hit = 1},' * 11}] }}\n"
                for id in "ab"
            ),
            "criticals.b.effects",
            "this makes 25",
        ),
    ],
)
def test_what_is_wrong_is_refused_with_its_key_and_cause(text, path, cause):
    with pytest.raises(BadInput) as refusal:
        book_of(text)
    assert (refusal.value.place.source, refusal.value.place.path) == ("ours.toml", path)
    assert cause in refusal.value.cause


def test_a_second_rule_set_cannot_undo_what_kept_the_first_from_running_away():
    first = book_of("criticals.foot = { effects = [{ hit = 1 }], once = true }")
    with pytest.raises(BadInput, match="for ever"):
        book_of("criticals.foot.once = false", first)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (HEAD, "locations.head: the table hit-location never gives it"),
        ("mounts.chin = {}", "mounts.chin: no layout"),
        ("hard-points.hvf.left-arm = 'light'", "did you mean 'hfv'"),
        ("numbers.hip-speed-loss = 9\ncriticals.hip.effects = []", "numbers.hip-speed-loss: the"),
    ],
)
def test_a_slip_gets_a_warning(text, warning):
    with gathering_warnings() as warnings:
        book_of(text)
    assert [warning in each for each in warnings] == [True]


def test_the_account_gives_each_stock_value_beside_the_new():
    book = book_of(WORKSHOP)
    changes = {(each.section, each.id): each for each in changes_in(book)}
    (figure,) = changes["armour", "hfv-legs"].figures
    assert (figure.key, figure.stock, figure.value) == ("steel-cost", 6000, 5000)
    assert changes["numbers", "hip-speed-loss"].words == "10 mph (usually 5 mph)"
    assert changes["numbers", "falls-on"].source == "article"
    assert ("criticals", "hip") not in changes
    assert changes["weapons", "flamer"].new
    assert "effects: make a fall check" in changes["weapons", "flamer"].words
    assert {"tables.hit-location", "systems.charger.fits"} <= changed_keys(book)
    assert "systems.charger.effects" not in changed_keys(book)
    assert len({section for section, _ in changes}) == 12


def test_only_a_change_to_the_rules_has_a_name():
    assert rule_set_name(book_of("numbers.falls-on = 3")) == "House rules"
    assert rule_set_name(book_of("options.stand-roll = 'add'\nnumbers.falls-on = 4")) == ""


@pytest.mark.parametrize("name", ["save-1-damaged.json", "save-2-goals.json"])
def test_a_stock_rulebook_from_an_earlier_version_still_counts_as_stock(name):
    assert rule_set_name(Battle.load(SAMPLES / name).scenario.book) == ""


def test_awkward_text_is_written_as_it_was_given():
    data = {"name": 'a "b"\n\\ é', "weapons": {"a.b c": {"effects": [], "lays": None}, "d": {}}}
    wanted = json.loads(json.dumps(data).replace(', "lays": null', ""))
    assert tomllib.loads(rule_set_toml(data)) == wanted


def test_a_passive_that_becomes_a_gun_is_written_back():
    book = book_of("weapons.oil-layer.based-on = 'chain-gun'")
    assert written_back(book).weapons == book.weapons


def test_any_rule_set_that_is_accepted_plays_a_battle_and_gives_odds():
    # Which seeds are accepted changes whenever a number is added.
    accepted = ((seed, book) for seed in range(12) if (book := made.accepted(seed)))
    books = dict(islice(accepted, 4))
    assert len(books) == 4
    for seed, book in books.items():
        made.check_it_is_told_and_written(book)
        made.check_it_plays(book, seed)
        made.check_it_gives_odds(book, seed)
