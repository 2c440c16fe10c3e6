"""Which facing, part and weapon of a car a critical strikes."""

from itertools import product

import pytest
from harness import arena, do, part_at, pass_until, place, rolling, seen, unit
from motoring import car, with_weapon

from hfv.model.events import Wasted
from hfv.rules.damage.criticals import critical
from hfv.rules.damage.weapon_criticals import mounts_struck

# One word for each face. A bracket, written with slashes, is a second die.
MATRIX = {
    "front": "bodywork bodywork front-wheels weapon engine driver",
    "rear": "bodywork bodywork rear-wheels weapon" + " engine/engine/fuel/fuel/driver/driver" * 2,
    "left": "bodywork bodywork"
    " front-wheels/front-wheels/front-wheels/rear-wheels/rear-wheels/rear-wheels"
    " weapon engine/engine/engine/engine/fuel/fuel driver",
    "floor": "bodywork bodywork"
    + " front-wheels/front-wheels/front-wheels/front-wheels/rear-wheels/rear-wheels" * 2
    + " weapon/engine/engine/fuel/driver/driver" * 2,
    "roof": "bodywork bodywork weapon weapon" + " engine/fuel/fuel/driver/driver/driver" * 2,
}
MOUNTS = {
    "front": "wing wing side hood roof roof",
    "rear": "passive passive passive side roof roof",
    "right": "wing passive passive right-side right-side roof",
    "floor": "side side passive passive passive passive",
}
COMMAND_LINK = 4


@pytest.mark.rule("target-facing")
@pytest.mark.parametrize(
    ("heading", "die", "facing"),
    [
        (180, (), "front"),
        (202, (), "front"),
        (203, (2,), "front"),
        (203, (1,), "left"),
        (247, (4,), "front"),
        (248, (), "left"),
        (315, (6,), "rear"),
        (0, (), "rear"),
        (45, (3,), "right"),
        (90, (), "right"),
        (135, (5,), "right"),
    ],
)
def test_the_facing_is_the_firers_bearing_to_45_degrees_and_a_diagonal_rolls(heading, die, facing):
    firer = place("renegade", 100, 100, speed=20, weapons={"hood": "machine-gun-6mm"})
    battle = arena([firer], [place("renegade", 100, 60, heading)])
    pass_until(battle, 0)
    do(battle, "shoot", 6, 6, *die, 1, 4, mount="hood", target=1)
    assert seen(battle, 1).criticals == ((facing, "bodywork"),)


@pytest.mark.rule("target-matrix-car")
@pytest.mark.parametrize("facing", MATRIX)
def test_every_cell_of_the_matrix_gives_its_part(facing):
    for first, cell in enumerate(MATRIX[facing].split(), 1):
        for second, part in enumerate(cell.split("/"), 1):
            with rolling(*((first, second) if "/" in cell else (first,))) as ump:
                assert part_at(ump, car(), facing) == part


@pytest.mark.rule("target-matrix-car")
@pytest.mark.parametrize("facing", MOUNTS)
def test_every_weapon_bracket_gives_its_mount_and_a_pair_rolls_for_left_or_right(facing):
    target = unit("interceptor")
    sides = [(1, "left"), (2, "right")]
    for (die, mount), (coin, side) in product(enumerate(MOUNTS[facing].split(), 1), sides):
        paired = mount in ("wing", "side", "passive")
        expected = {"roof": ("roof", "turret")}.get(
            mount, (f"{side}-{mount}" if paired else mount,)
        )
        with rolling(*((die, coin) if paired else (die,))) as ump:
            assert mounts_struck(ump, target, facing) == expected


@pytest.mark.rule("target-matrix-car")
def test_a_lone_passive_mount_needs_no_roll_for_left_or_right():
    target = car(weapons={"passive": "oil-layer"})
    with rolling(4, 1, COMMAND_LINK) as ump:
        critical(ump, target, "rear", 0)
    assert target.weapons[0].disabled


@pytest.mark.rule("target-matrix-car")
@pytest.mark.parametrize(("die", "disabled"), [(1, [True, False]), (2, [False, True])])
def test_a_die_chooses_between_two_weapons_in_a_turret(die, disabled):
    target = car(weapons={"turret": "machine-gun-6mm"})
    target.weapons *= 2
    with rolling(3, die, COMMAND_LINK) as ump:
        critical(ump, target, "roof", 0)
    assert [weapon.disabled for weapon in target.weapons] == disabled


@pytest.mark.rule("target-matrix-car")
@pytest.mark.parametrize(
    ("target", "dice"),
    [
        (car(), (4, 4)),
        (with_weapon(car(weapons={"hood": "chain-gun"}), destroyed=True), (4, 4)),
        (with_weapon(car(weapons={"hood": "chain-gun"}), disabled=True), (4, 4)),
        (car(engine_dead_since=1), (5,)),
        (car(no_driver=True), (6,)),
    ],
)
def test_a_part_that_is_absent_destroyed_or_disabled_wastes_the_critical(target, dice):
    with rolling(*dice) as ump:
        critical(ump, target, "front", 0)
    assert isinstance(ump.events[-1], Wasted)
