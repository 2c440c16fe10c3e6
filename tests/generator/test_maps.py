"""Generated maps."""

import pytest
from shapely import Point, Polygon, box, unary_union

from hfv.battle.flaws import flaws_of
from hfv.errors import BadInput
from hfv.generator.maps import LOOKS, MOST_A_SIDE, fight_to_the_death, make_map
from hfv.model.box import CM

HALF_DIAGONAL = 5.66  # of an HFV's counter, 8 cm square


def outline(b):
    corners = [
        (a * b.half_length, c * b.half_width) for a, c in ((1, 1), (1, -1), (-1, -1), (-1, 1))
    ]
    return Polygon(
        ((b.x + a * b.ahead_x - c * b.ahead_y) / CM, (b.y + a * b.ahead_y + c * b.ahead_x) / CM)
        for a, c in corners
    )


@pytest.mark.parametrize("look", LOOKS)
def test_the_largest_counter_can_go_everywhere_even_on_wheels(look):
    for seed in range(12):
        crowd = ["picket"] * MOST_A_SIDE if seed == 0 else ["picket"]
        scenario = fight_to_the_death(crowd, crowd, seed, 1, look=look)
        assert not flaws_of(scenario)
        obstacles = [outline(p.box) for p in scenario.terrain.pieces if p.stops_wheels]
        free = box(0, 0, 180, 120) - unary_union(obstacles).buffer(HALF_DIAGONAL)
        west = next(part for part in getattr(free, "geoms", [free]) if part.contains(Point(9, 60)))
        assert west.contains(Point(171, 60))
        assert west.area > 0.99 * free.area


@pytest.mark.parametrize("look", LOOKS)
def test_even_an_open_map_has_what_makes_a_walker_different(look):
    for seed in range(12):
        terrain = fight_to_the_death(["picket"], ["wasp"], seed, 0, look=look).terrain
        assert any(p.stops_wheels and not p.stops_legs for p in terrain.pieces)
        assert any(8 <= p.height < 15 for p in terrain.pieces)
        assert any(p.height > 15 for p in terrain.pieces)
        assert terrain.grounds & {"bog", "soft-sand"}


@pytest.mark.parametrize("look", LOOKS)
def test_density_adds_terrain(look):
    sparse, dense = (sum(len(make_map(s, d, look).terrain) for s in range(8)) for d in (0, 1))
    assert dense > 1.5 * sparse


def test_a_seed_gives_one_map_and_seeds_differ():
    maps = [make_map(seed) for seed in range(30)]
    assert maps[7] == make_map(7)
    assert len(set(maps)) == 30
    assert {each.look for each in maps} == set(LOOKS)


def test_bad_arguments_are_refused():
    with pytest.raises(BadInput, match="marsh"):
        make_map(1, look="marhs")
    with pytest.raises(BadInput, match="from 0 to 1"):
        make_map(1, 50)
    with pytest.raises(BadInput, match="1 to 14 units"):
        fight_to_the_death([], ["wasp"], 1)
