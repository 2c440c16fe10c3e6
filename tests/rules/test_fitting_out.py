"""What armour, rounds and systems cost and weigh, where they fit, and what they make of a unit."""

import pytest

from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import build_unit, load_design, parse_design, stock_design_names
from hfv.catalogue.outfitting import rounds_for, systems_for
from hfv.catalogue.rule_index import find_rule
from hfv.catalogue.rulebook import load_rulebook, stock_rulebook, with_house_rules
from hfv.errors import BadInput
from hfv.model.armour import Plating

BOOK = stock_rulebook()
CHARTED = load_rulebook(options={"performance-chart": "on"})


def design(chassis, *weapons, book=BOOK, **keys):
    data = {key.replace("_", "-"): value for key, value in keys.items()}
    return parse_design({"name": "T", "chassis": chassis, "weapons": [*weapons], **data}, book, "t")


def gun(mount, weapon, ammunition="", double=False):
    return {"mount": mount, "weapon": weapon, "ammunition": ammunition, "double-load": double}


def added(made, book=BOOK):
    """Cost and weight, over the bare chassis."""
    verdict = check_design(made, book)
    assert verdict.problems == ()
    return verdict.cost - book.chassis[made.chassis].cost, verdict.weight


def broken(made, book=BOOK):
    return [problem.rule for problem in check_design(made, book).problems]


def figures(made, book=BOOK):
    unit = build_unit(made, book)
    return unit.max_speed, unit.acceleration, unit.braking, unit.handling


def house(**sections):
    return with_house_rules(BOOK, sections, "house.toml")


@pytest.mark.rule("extra-armour", "hfv-armour")
@pytest.mark.parametrize(
    ("chassis", "zones", "steel", "plastic"),
    [
        ("renegade", "front rear sides", (2000, 35), (5000, 20)),
        ("interceptor", "floor", (1200, 35), (3000, 20)),
        ("truck", "roof", (800, 20), (1000, 10)),
        ("bike", "front rear sides floor roof", (1000, 16), (2000, 8)),
        ("light-hfv", "body arms legs", (6000, 90), (14000, 50)),
    ],
)
def test_a_point_of_armour_is_priced_by_where_it_goes(chassis, zones, steel, plastic):
    for zone in zones.split():
        assert added(design(chassis, steel_armour={zone: 1})) == steel
        assert added(design(chassis, plastic_armour={zone: 1})) == plastic


@pytest.mark.rule("armour-cap", "hfv-armour")
@pytest.mark.parametrize(
    ("chassis", "zone", "room", "rule"),
    [
        ("interceptor", "front", 6 - 4, "armour-cap"),
        ("renegade", "roof", 6 - 3, "armour-cap"),
        ("bike", "rear", 6 - 2, "armour-cap"),
        ("bike", "sides", 4 - 2, "armour-cap"),
        ("bike", "roof", 3 - 2, "armour-cap"),
        ("light-hfv", "legs", 8 - 4, "hfv-armour"),
        ("heavy-hfv", "body", 8 - 6, "hfv-armour"),
    ],
)
def test_the_cap_is_on_the_chassis_steel_and_plastic_together(chassis, zone, room, rule):
    def with_steel(points):
        return design(chassis, steel_armour={zone: points}, plastic_armour={zone: 1})

    assert broken(with_steel(room - 1)) == []
    assert broken(with_steel(room)) == [rule]


@pytest.mark.rule("extra-armour")
def test_armour_goes_only_where_the_chassis_has_a_place_for_it():
    assert broken(design("light-hfv", steel_armour={"front": 1})) == ["hfv-armour"]
    assert broken(design("renegade", plastic_armour={"legs": 1})) == ["armour-cap"]
    assert broken(design("pedestrian", steel_armour={"body": 1})) == ["armour-cap"]
    with pytest.raises(BadInput, match=r"steel-armour: unknown key 'side'; did you mean 'sides'"):
        design("renegade", steel_armour={"side": 1})
    with pytest.raises(BadInput, match=r"steel-armour\.front"):
        design("renegade", steel_armour={"front": -1})


@pytest.mark.rule("extra-armour")
def test_extra_armour_is_kept_apart_from_the_chassis_own():
    made = design("renegade", steel_armour={"front": 1}, plastic_armour={"front": 2, "roof": 1})
    unit = build_unit(made, BOOK)
    assert (unit.armour, unit.design.plating) == (
        3,
        (Plating("front", 1, 2), Plating("roof", 0, 1)),
    )


@pytest.mark.rule("special-rounds", "depleted-uranium", "shaped-plastic")
@pytest.mark.parametrize(
    ("weapon", "round", "damage", "cost", "weight"),
    [
        ("autocannon-15mm", "depleted-uranium", 3, 9000 + 8 * 1000, 250),
        ("minigun", "depleted-uranium", 5, 12000 + 4 * 2000, 100),
        ("chain-gun", "depleted-uranium", 6, 22000 + 6 * 3000, 300),
        ("grenade-launcher-40mm", "shaped-plastic", 6, 15000 + 8 * 1200, 250),
        ("rag-tube-40mm", "shaped-plastic", 6, 5000 + 1500, 50),
    ],
)
def test_a_special_round_is_priced_by_the_shot_and_alters_only_damage(
    weapon, round, damage, cost, weight
):
    made = design("renegade", gun("hood", weapon, round))
    assert added(made) == (cost, weight)
    fired, plain = build_unit(made, BOOK).weapons[0].weapon, BOOK.weapons[weapon]
    assert (fired.damage, fired.armour_piercing, fired.he) == (damage, True, False)
    assert (fired.accuracy, fired.range, fired.shots) == (plain.accuracy, plain.range, plain.shots)


@pytest.mark.rule("special-rounds")
def test_no_other_weapon_takes_a_special_round():
    assert sum(len(rounds_for(weapon, BOOK)) for weapon in BOOK.weapons.values()) == 5
    wrong = design("renegade", gun("hood", "chain-gun", "Shaped Plastic"))
    assert broken(wrong) == ["special-rounds"]
    assert build_unit(wrong, BOOK).weapons[0].weapon == BOOK.weapons["chain-gun"]
    assert design("renegade", gun("hood", "chain-gun", "standard")).weapons[0].ammunition == ""
    with pytest.raises(BadInput, match=r"one of: depleted-uranium, shaped-plastic"):
        design("renegade", gun("hood", "chain-gun", "armour-piercing"))
    with pytest.raises(BadInput, match=r"weapons\[1\]\.ammunition"):
        design("renegade", gun("hood", "chain-gun", ["depleted-uranium", "standard"]))


@pytest.mark.rule("double-load")
@pytest.mark.parametrize(
    ("fitting", "cost", "weight", "shots"),
    [
        (gun("hood", "chain-gun", double=True), 22000 + 3000 + 7500, 300 + 200, 12),
        (gun("hood", "minigun", double=True), 12000 + 2000 + 2500, 100 + 75, 8),
        (gun("passive", "mine-layer", double=True), 5000 + 2000 + 1500, 150 + 125, 12),
        (gun("hood", "chain-gun", "depleted-uranium", True), 22000 + 3000 + 12 * 3000, 500, 12),
    ],
)
def test_a_double_load_is_a_facility_and_a_second_load(fitting, cost, weight, shots):
    made = design("renegade", fitting)
    assert added(made) == (cost, weight)
    assert build_unit(made, BOOK).weapons[0].shots == shots


@pytest.mark.rule("double-load")
@pytest.mark.parametrize("weapon", ["heavy-laser", "missile-pod", "rag-tube-40mm", "cannon-75mm"])
def test_some_weapons_cannot_be_double_loaded(weapon):
    assert broken(design("heavy-hfv", gun("left-shoulder", weapon, double=True))) == ["double-load"]


# On an HFV, a Renegade, an Interceptor and a bike.
PRICES = {
    "gyro-stabiliser": [(20000, 150), None, None, None],
    "fire-computer": [(15000, 30), None, None, None],
    "leg-guards": [(12000, 200), None, None, None],
    "righting-jacks": [(8000, 120), None, None, None],
    "piston-fist": [(6000, 100), None, None, None],
    "turret-computer": [None, (10000, 0), (10000, 0), None],
    "charger": [None, (5000, 0), (5000, 0), (5000, 0)],
    "active-suspension": [None, (8000, 30), (12000, 40), None],
    "computer-braking": [None, (4000, 0), (6000, 0), None],
    "reinforced-tyres": [None, (5000, 0), (8000, 0), (3000, 0)],
    "two-wheel-drive": [None, None, None, (3000, 0)],
    "crash-bars": [None, None, None, (500, 0)],
    "crash-suppression": [None, (5000, 10), (5000, 10), None],
    "passenger-cage": [(5000, 30), (5000, 30), (5000, 30), None],
    "ejector-seat": [(7500, 30), (7500, 30), (7500, 30), None],
}


@pytest.mark.rule("systems", "gyro-stabiliser", "fire-computer", "leg-guards", "righting-jacks")
@pytest.mark.rule("reinforced-tyres", "crash-bars", "crash-suppression")
@pytest.mark.rule("passenger-cage", "ejector-seat")
@pytest.mark.parametrize("system", PRICES)
def test_a_system_fits_some_chassis_at_their_own_prices(system):
    chassis = ("light-hfv", "renegade", "interceptor", "bike", "pedestrian")
    for id, price in zip(chassis, [*PRICES[system], None], strict=True):
        made = design(id, systems=[system])
        assert (added(made) == price) if price else (broken(made) == [system])
        assert (system in [each.id for each, _ in systems_for(BOOK.chassis[id], BOOK)]) == bool(
            price
        )


@pytest.mark.rule("charger", "active-suspension", "computer-braking", "two-wheel-drive")
@pytest.mark.parametrize(
    ("chassis", "system", "expected"),
    [
        ("renegade", "charger", (116, 24, 30, 4)),
        ("interceptor", "charger", (120, 34, 40, 5)),
        ("bike", "charger", (120, 44, 40, 6)),
        ("renegade", "active-suspension", (100, 20, 30, 6)),
        ("renegade", "computer-braking", (100, 20, 36, 4)),
        ("bike", "two-wheel-drive", (110, 40, 50, 7)),
    ],
)
def test_a_system_changes_figures_but_no_speed_passes_120(chassis, system, expected):
    assert figures(design(chassis, systems=[system])) == expected


@pytest.mark.rule("charger")
def test_one_charger_is_the_limit():
    assert broken(design("renegade", systems=["charger", "Charger"])) == ["charger"]


@pytest.mark.rule("turret-computer")
def test_a_turret_computer_with_no_turret_is_legal_but_remarked_on():
    alone = check_design(design("renegade", systems=["turret-computer"]), BOOK)
    used = design("renegade", gun("turret", "chain-gun"), systems=["turret-computer"])
    assert (alone.valid, len(alone.advice), check_design(used, BOOK).advice) == (True, 1, ())


@pytest.mark.rule("piston-fist")
@pytest.mark.parametrize(
    ("mounts", "fists", "arms"),
    [
        ([], 1, ["right"]),
        (["right-arm"], 2, ["right", "left"]),
        (["right-hand"], 1, ["left"]),
        (["right-hand"], 2, None),
        (["left-hand", "right-hand"], 1, None),
        (["both-hands"], 1, None),
        ([], 3, None),
    ],
)
def test_a_piston_fist_needs_an_empty_hand(mounts, fists, arms):
    guns = [gun(mount, "combat-laser") for mount in mounts]
    made = design("heavy-hfv", *guns, systems=["piston-fist"] * fists)
    assert broken(made) == ([] if arms else ["piston-fist"])
    assert not arms or [each.arm for each in build_unit(made, BOOK).design.systems] == arms


@pytest.mark.rule("design-payload")
def test_all_equipment_counts_against_the_payload():
    def loaded(sides):
        weapon = gun("hood", "chain-gun", double=True)
        armour = {"front": 2, "sides": sides}
        return design("renegade", weapon, systems=["crash-suppression"], steel_armour=armour)

    assert added(loaded(2))[1] == 300 + 200 + 10 + 4 * 35 == 650
    assert broken(loaded(3)) == ["design-payload"]


@pytest.mark.rule("performance-chart")
@pytest.mark.parametrize(
    ("weight", "expected", "problems"),
    [
        (700, (50, 17, 10, 4), []),
        (701, (45, 15, 10, 4), []),
        (1400, (45, 15, 10, 4), []),
        (1401, (40, 12, 10, 3), []),
        (1750, (40, 12, 10, 3), []),
        (1751, (40, 12, 10, 3), ["performance-chart"]),
    ],
)
def test_the_performance_chart_goes_by_the_share_of_the_payload(weight, expected, problems):
    heavier = {"weapons": {"chain-gun": {"weight": weight}}}
    on, off = (with_house_rules(book, heavier, "house") for book in (CHARTED, BOOK))
    made = design("light-hfv", gun("left-arm", "chain-gun"))
    assert (figures(made, on), broken(made, on)) == (expected, problems)
    assert figures(made, off) == (45, 15, 10, 4)
    assert broken(made, off) == ["design-payload"] * (weight > 1400)


@pytest.mark.rule("performance-chart")
def test_the_performance_chart_is_for_hfvs_alone():
    assert figures(design("renegade"), CHARTED) == (100, 20, 30, 4)
    three = [gun(mount, "autocannon-15mm") for mount in ("hood", "left-wing", "right-wing")]
    assert broken(design("renegade", *three), CHARTED) == ["design-payload"]


def test_a_rule_sets_system_is_priced_built_and_worded_like_any_other():
    effects = [{"change": "max-speed", "by": -100}, {"modify": "Fall check", "by": -2}]
    fits = {"Light HFV": {"cost": 900, "weight": 40}}
    book = house(systems={"anchor": {"name": "anchor", "fits": fits, "effects": effects}})
    made = design("light-hfv", systems=["anchor"], book=book)
    assert (added(made, book), figures(made, book)[0]) == ((900, 40), 1)
    assert broken(design("heavy-hfv", systems=["anchor"], book=book), book) == ["systems"]
    assert find_rule("anchor", book).table[-1] == (
        *("anchor", "The Light HFV", "40", "$900"),
        "-100 mph of maximum speed. -2 on its fall checks.",
    )


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"effects": [{}]}, r"effects\[1\]: it does nothing"),
        ({"effects": [{"change": "handling"}]}, r"effects\[1\]: say how much"),
        ({"effects": [{"allow": "eject", "by": 1}]}, r"effects\[1\]\.by: 'allow' does not take"),
        ({"effects": [{"modify": "kick", "by": 1, "turret": True}]}, r"turret: this goes only"),
        ({"effects": [{"save": "hit-roll"}]}, r"save: unknown table 'hit-roll'"),
        ({"effects": [{"save": "even-save", "against": ["hurt"]}]}, r"against\[1\]: unknown"),
        ({"fits": {"boat": {"cost": 1}}}, r"fits: unknown chassis 'boat'"),
        ({"replaces-hand": True}, r"replaces-hand: only an HFV has a hand"),
    ],
)
def test_a_system_that_makes_no_sense_is_refused_with_its_key(keys, message):
    with pytest.raises(BadInput, match=message):
        house(systems={"charger": keys})


def test_a_systems_rule_follows_its_data_and_keeps_its_source():
    assert (
        "a 2d6 roll of at least its speed factor"
        in find_rule("crash-suppression", BOOK).text.lower()
    )
    for system in BOOK.systems.values():
        rule = find_rule(system.id, BOOK)
        assert (rule.id, rule.source, rule.cite) == (system.id, system.source, system.page)
    book = house(systems={"charger": {"effects": [{"change": "acceleration", "by": 9}]}})
    rule = find_rule("charger", book)
    assert "+9 acceleration." in rule.text
    assert "charger" in rule.changes[0].text


def test_the_stock_designs_show_every_kind_of_equipment():
    designs = [load_design(name, BOOK) for name in stock_design_names()]
    assert {id for each in designs for id in each.systems} == set(BOOK.systems)
    assert {gun.ammunition for each in designs for gun in each.weapons} == {"", *BOOK.rounds}
