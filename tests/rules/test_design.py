import pytest
from harness import arena, do, place, seen, unit

from hfv.catalogue.construction import check_design
from hfv.catalogue.designs import Design, Fitting, load_design, stock_design_names
from hfv.catalogue.rulebook import stock_rulebook, with_house_rules
from hfv.errors import IllegalDesign
from hfv.rules.shooting.weapons import arc_of

BOOK = stock_rulebook()
LIGHT, MEDIUM, HEAVY, MASSIVE = "light-laser", "combat-laser", "heavy-laser", "siege-laser"
SAMPLES = {
    "light": LIGHT,
    "medium": MEDIUM,
    "heavy": HEAVY,
    "massive": MASSIVE,
    "light-passive": "light-oil-layer",
    "passive": "oil-layer",
}
UP_TO_MEDIUM = ["light", "medium"]
UP_TO_HEAVY = [*UP_TO_MEDIUM, "heavy"]
PASSIVES = ["light-passive", "passive"]


def check(chassis, *fittings, book=BOOK):
    """Each fitting is a mount and a weapon, and perhaps a facing and a link."""
    weapons = tuple(Fitting(*fitting) for fitting in fittings)
    return check_design(Design(name="Test", chassis=chassis, weapons=weapons), book)


def broken(chassis, *fittings):
    return [problem.rule for problem in check(chassis, *fittings).problems]


def mounts_of(chassis):
    """The classes that each mount accepts, found by trying every class on every known mount."""
    known = {mount for layout in BOOK.hard_points.values() for mount in layout}
    fits = {
        mount: [size for size, id in SAMPLES.items() if check(chassis, (mount, id)).valid]
        for mount in known
    }
    return {mount: sizes for mount, sizes in fits.items() if sizes}


def pairs(**mounts):
    return {f"{side}-{name}": mounts[name] for name in mounts for side in ("left", "right")}


@pytest.mark.rule("interceptor", "renegade", "bike")
@pytest.mark.parametrize(
    ("id", "figures"),
    [
        ("interceptor", (24, (18, 12, 6), 4, 120, 30, 40, 5, 70000, 850)),
        ("renegade", (18, (12, 8, 4), 3, 100, 20, 30, 4, 20000, 650)),
        ("bike", (9, (6, 3), 2, 110, 40, 40, 6, 15000, 300)),
    ],
)
def test_the_cars_and_the_bike_have_the_books_figures(id, figures):
    made, verdict = unit(id), check(id)
    driving = made.max_speed, made.acceleration, made.braking, made.handling
    assert (made.points, made.design.increments, made.armour, *driving) == figures[:7]
    assert (verdict.cost, verdict.payload) == figures[7:]


# Class, damage, high explosive, accuracy, range, shots (None for a laser), weight, cost.
GUNS = {
    "autocannon-30mm": ("massive", 9, False, 1, 24, 12, 500, 35000),
    "missile-rack": ("massive", 8, True, 2, 24, 12, 550, 45000),
    "cannon-75mm": ("massive", 11, True, 1, 30, 8, 700, 50000),
    "siege-laser": ("massive", 9, False, 2, 36, None, 450, 40000),
    "chain-gun": ("heavy", 5, False, 3, 16, 6, 300, 22000),
    "grenade-launcher-40mm": ("heavy", 8, True, 0, 18, 8, 250, 15000),
    "heavy-laser": ("heavy", 6, False, 2, 30, None, 200, 18000),
    "missile-pod": ("heavy", 8, True, 2, 24, 6, 300, 25000),
    "machine-gun-6mm": ("medium", 1, False, 2, 16, 12, 175, 5000),
    "autocannon-15mm": ("medium", 3, False, 1, 18, 8, 250, 9000),
    "grenade-launcher-20mm": ("medium", 2, True, 0, 16, 10, 150, 5000),
    "combat-laser": ("medium", 3, False, 2, 20, None, 100, 10000),
    "machine-gun-4-2mm": ("light", 1, False, 2, 8, 6, 80, 6000),
    "light-grenade-launcher-20mm": ("light", 2, True, 0, 12, 4, 60, 6000),
    "light-laser": ("light", 1, False, 2, 12, None, 70, 10000),
    "rag-tube-40mm": ("light", 8, True, 0, 12, 1, 50, 5000),
    "minigun": ("light", 4, False, 2, 12, 4, 100, 12000),
}


@pytest.mark.rule("weapons", "massive-weapons")
def test_the_guns_have_their_figures():
    assert {
        id: (
            w.size,
            w.damage,
            w.he,
            w.accuracy,
            w.range,
            None if w.laser else w.shots,
            w.weight,
            w.cost,
        )
        for id, w in BOOK.weapons.items()
        if not w.lays and w.size != "personal"
    } == GUNS
    assert {id for id, w in BOOK.weapons.items() if w.guided} == {"missile-pod", "missile-rack"}
    assert {id for id, w in BOOK.weapons.items() if w.armour_piercing} == {"rpg"}


@pytest.mark.rule("passives", "burning-oil", "explosive-spikes")
@pytest.mark.parametrize(
    ("id", "lays", "full", "light"),
    [
        ("spike-layer", "spikes", (12, 100, 1500), (6, 60, 1000)),
        ("oil-layer", "oil", (12, 75, 3000), (6, 50, 2000)),
        ("mine-layer", "mines", (6, 150, 5000), (4, 100, 4000)),
        ("smoke-layer", "smoke", (20, 50, 2000), (12, 50, 1500)),
        ("burning-oil-layer", "burning-oil", (12, 75, 2 * 3000), (6, 50, 2 * 2000)),
        ("explosive-spike-layer", "explosive-spikes", (12, 100, 2 * 1500), (6, 60, 2 * 1000)),
    ],
)
def test_each_layer_has_its_shots_weight_and_cost_in_both_sizes(id, lays, full, light):
    for prefix, figures in (("", full), ("light-", light)):
        layer = BOOK.weapons[prefix + id]
        assert (layer.size, layer.lays) == (f"{prefix}passive", lays)
        assert (layer.shots, layer.weight, layer.cost) == figures


@pytest.mark.rule("design-payload", "turret")
def test_cost_is_the_chassis_and_fittings_and_a_turret_is_paid_for_once():
    verdict = check("renegade", ("turret", MEDIUM), ("turret", MEDIUM), ("passive", "oil-layer"))
    assert verdict.valid
    assert (verdict.cost, verdict.weight) == (20000 + 25000 + 20000 + 3000, 150 + 200 + 75)


@pytest.mark.rule("design-payload")
@pytest.mark.parametrize(("weight", "problems"), [(650, []), (651, ["design-payload"])])
def test_the_load_may_equal_the_payload_but_not_exceed_it(weight, problems):
    book = with_house_rules(BOOK, {"weapons": {"chain-gun": {"weight": weight}}}, "test")
    verdict = check("renegade", ("hood", "chain-gun"), book=book)
    assert [problem.rule for problem in verdict.problems] == problems


@pytest.mark.rule("design-payload")
def test_a_load_never_changes_how_a_vehicle_performs():
    loaded = unit("renegade", {"hood": "chain-gun", "roof": "chain-gun"})
    assert (loaded.max_speed, loaded.acceleration, loaded.braking, loaded.handling) == (
        100,
        20,
        30,
        4,
    )


@pytest.mark.rule("design-payload")
def test_a_side_may_spend_its_budget_and_no_more():
    gang = [place("renegade", 100, 100, weapons={"hood": "chain-gun"})]
    assert not arena(gang, side={"budget": 42000}).over
    with pytest.raises(IllegalDesign, match="design-payload"):
        arena(gang, side={"budget": 41999})


@pytest.mark.rule("hp-interceptor", "class-fit", "heavy-on-roof")
def test_an_interceptor_has_hood_roof_sides_wings_and_two_passives():
    centre = dict.fromkeys(["hood", "roof", "turret"], UP_TO_HEAVY)
    assert mounts_of("interceptor") == centre | pairs(
        side=UP_TO_HEAVY, wing=UP_TO_MEDIUM, passive=PASSIVES
    )


@pytest.mark.rule("hp-renegade", "class-fit", "heavy-on-roof")
def test_a_renegade_has_hood_roof_wings_and_one_passive():
    centre = dict.fromkeys(["hood", "roof", "turret"], UP_TO_HEAVY)
    assert mounts_of("renegade") == centre | pairs(wing=UP_TO_MEDIUM) | {"passive": PASSIVES}


@pytest.mark.rule("hp-bike")
def test_a_bike_has_two_light_fairings_and_a_light_passive():
    assert mounts_of("bike") == pairs(fairing=["light"]) | {"passive": ["light-passive"]}


@pytest.mark.rule("hfv-hard-points", "massive-weapons")
@pytest.mark.parametrize("chassis", ["light-hfv", "standard-hfv", "heavy-hfv"])
def test_an_hfv_has_shoulders_body_legs_arms_and_hands_and_no_passives_or_turret(chassis):
    any_gun = [*UP_TO_HEAVY, "massive"]
    limbs = pairs(
        shoulder=any_gun, body=UP_TO_HEAVY, leg=UP_TO_HEAVY, arm=UP_TO_HEAVY, hand=any_gun
    )
    assert mounts_of(chassis) == limbs | {"both-hands": any_gun}


@pytest.mark.rule("hfv-hard-points")
@pytest.mark.parametrize(
    ("mount", "weapon", "allowed"),
    [
        ("left-shoulder", HEAVY, True),
        ("left-shoulder", MASSIVE, False),
        ("right-body", HEAVY, True),
        *((mount, LIGHT, False) for mount in ("left-leg", "left-arm", "left-hand", "both-hands")),
    ],
)
def test_only_body_weapons_and_lesser_shoulder_weapons_may_face_the_rear(mount, weapon, allowed):
    assert check("heavy-hfv", (mount, weapon, "rear")).valid == allowed


@pytest.mark.rule("hfv-hard-points")
@pytest.mark.parametrize(
    ("mount", "arc"),
    [
        *(
            (mount, (-45, 45))
            for mount in ("left-shoulder", "right-body", "left-leg", "both-hands")
        ),
        *((mount, (-90, 45)) for mount in ("left-arm", "left-hand")),
        *((mount, (-45, 90)) for mount in ("right-arm", "right-hand")),
    ],
)
def test_an_arm_swings_to_its_own_side_and_every_other_mount_covers_90_degrees(mount, arc):
    hfv = unit("light-hfv", {mount: LIGHT})
    assert arc_of(hfv.profile.mounts[mount], hfv.weapons[0], BOOK.numbers) == arc


def facing_north(weapons, x, y):
    """An HFV at (100, 100), about to act, and one enemy."""
    battle = arena([place("light-hfv", 100, 100, weapons=weapons)], [place("renegade", x, y, 0, 1)])
    do(battle, "pass")
    return battle


@pytest.mark.rule("hfv-hard-points")
@pytest.mark.parametrize(("y", "mounts"), [(50, ["left-body"]), (170, ["right-body"]), (108, [])])
def test_a_rear_facing_weapon_covers_the_rear_and_not_the_front(y, mounts):
    weapons = [
        {"mount": "left-body", "weapon": HEAVY},
        {"mount": "right-body", "weapon": HEAVY, "facing": "rear"},
    ]
    orders = facing_north(weapons, 120, y).legal_orders()
    assert [order.mount for order in orders if order.action == "shoot"] == mounts


@pytest.mark.rule("hfv-hard-points")
@pytest.mark.parametrize(("y", "shots"), [(50, [5, 5]), (100, [6, 5])])
def test_a_linked_pair_fires_at_one_target_and_one_that_cannot_bear_holds_fire(y, shots):
    arms = [{"mount": mount, "weapon": "chain-gun", "link": "arms"} for mount in pairs(arm=None)]
    battle = facing_north(arms, 140, y)
    events = do(battle, "shoot", *[1] * shots.count(5), mount="left-arm", target=1)
    assert [weapon.shots for weapon in seen(battle, 0).weapons] == shots
    held = [event.text for event in events if event.kind == "holds-fire"]
    assert held == ["Its chain gun (left arm) holds its fire: it cannot bear"] * shots.count(6)


@pytest.mark.rule("hfv-hard-points")
@pytest.mark.parametrize(("other", "allowed"), [("left-arm", True), ("left-hand", False)])
def test_a_weapon_in_both_hands_needs_both_hand_mounts_empty(other, allowed):
    assert check("heavy-hfv", ("both-hands", MASSIVE), (other, LIGHT)).valid == allowed


def linked(*mounts, weapon=MEDIUM):
    return [(mount, weapon, "front", "set") for mount in mounts]


@pytest.mark.rule("hfv-hard-points")
@pytest.mark.parametrize(
    ("fittings", "allowed"),
    [
        (linked("left-leg", "right-leg"), True),
        (linked("left-leg", "right-arm"), False),
        (linked("left-leg", "left-arm"), False),
        (linked("left-leg", "right-leg", "left-arm", "right-arm"), False),
        ([*linked("left-leg"), *linked("right-leg", weapon=LIGHT)], False),
        ([*linked("left-body"), ("right-body", MEDIUM, "rear", "set")], False),
    ],
)
def test_an_hfv_links_only_an_identical_left_and_right_pair_facing_one_way(fittings, allowed):
    assert broken("heavy-hfv", *fittings) == ([] if allowed else ["hfv-hard-points"])


@pytest.mark.rule("linking")
@pytest.mark.parametrize(
    ("fittings", "allowed"),
    [
        (linked("hood", "roof", "left-wing", "right-side"), True),
        (linked("turret", "turret"), True),
        (linked("turret", "hood"), False),
        ([*linked("hood"), *linked("roof", weapon=LIGHT)], False),
        (linked("left-passive", "right-passive", weapon="oil-layer"), False),
    ],
)
def test_a_car_links_any_identical_guns_but_no_turret_to_a_fixed_one_and_no_passives(
    fittings, allowed
):
    assert broken("interceptor", *fittings) == ([] if allowed else ["linking"])


@pytest.mark.rule("linking")
def test_linking_is_free():
    assert check("renegade", *linked("hood", "roof")).cost == 20000 + 2 * 10000


@pytest.mark.rule("two-mediums", "class-fit")
@pytest.mark.parametrize(
    ("weapons", "allowed"),
    [
        ([HEAVY], True),
        ([MEDIUM, MEDIUM], True),
        ([MEDIUM, LIGHT], True),
        ([HEAVY, LIGHT], False),
        ([LIGHT, LIGHT, LIGHT], False),
    ],
)
def test_a_turret_takes_one_heavy_or_two_that_are_medium_or_light(weapons, allowed):
    problems = broken("interceptor", *(("turret", weapon) for weapon in weapons))
    assert problems == ([] if allowed else ["two-mediums"])


@pytest.mark.rule("two-mediums", "hp-renegade", "hfv-hard-points")
@pytest.mark.parametrize(
    ("chassis", "mount"), [("renegade", "hood"), ("light-hfv", "left-shoulder")]
)
def test_no_other_mount_takes_two(chassis, mount):
    assert not check(chassis, (mount, LIGHT), (mount, LIGHT)).valid


@pytest.mark.rule("turret")
def test_a_missile_pod_cannot_go_in_a_turret():
    assert broken("interceptor", ("turret", "missile-pod")) == ["turret"]


@pytest.mark.rule("turret-uses-roof")
@pytest.mark.parametrize(("other", "problems"), [("hood", []), ("roof", ["turret-uses-roof"])])
def test_a_turret_takes_up_the_roof(other, problems):
    assert broken("interceptor", ("turret", LIGHT), (other, LIGHT)) == problems


@pytest.mark.rule("facing")
@pytest.mark.parametrize(("chassis", "mount"), [("interceptor", "roof"), ("bike", "left-fairing")])
def test_fixed_weapons_on_wheels_face_forward(chassis, mount):
    assert [broken(chassis, (mount, LIGHT, way)) for way in ("front", "rear")] == [[], ["facing"]]


MG, GL = "machine-gun-6mm", "grenade-launcher-20mm"
LOAD_OUTS = {
    "basic": ({"hood": MG}, "oil"),
    "offensive-1": ({"hood": MG}, "oil"),
    "offensive-2": (pairs(wing=GL), "smoke"),
    "offensive-3": (pairs(wing=MG), "spike"),
    "offensive-4": ({"hood": "grenade-launcher-40mm"}, "smoke"),
    "offensive-5": ({"hood": "autocannon-15mm"}, None),
    "offensive-6": ({"hood": "chain-gun"}, None),
    "defensive-1": ({"hood": MG}, "spike"),
    "defensive-2": ({"hood": MG}, "smoke"),
    "defensive-3": ({"hood": MG}, "oil"),
    "defensive-4": ({"hood": GL}, "oil"),
    "defensive-5": ({"hood": GL}, "mine"),
    "defensive-6": ({"hood": "autocannon-15mm"}, "mine"),
}


@pytest.mark.rule("stock-load-outs")
@pytest.mark.parametrize("name", LOAD_OUTS)
def test_the_ready_made_renegades_are_the_books_with_wing_guns_linked(name):
    guns, passive = LOAD_OUTS[name]
    design = load_design(f"stock-{name}", BOOK)
    assert (design.chassis, design.skill) == ("renegade", 3)
    fitted = {fitting.mount: fitting.weapon for fitting in design.weapons}
    assert fitted == guns | ({"passive": f"{passive}-layer"} if passive else {})
    assert all(bool(fitting.link) == fitting.mount.endswith("wing") for fitting in design.weapons)


@pytest.mark.rule("design-payload")
def test_every_stock_design_is_legal():
    verdicts = {name: check_design(load_design(name, BOOK), BOOK) for name in stock_design_names()}
    assert [name for name, verdict in verdicts.items() if not verdict.valid] == []
