"""The tape measure, with Shapely as its judge."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import LineString, MultiPoint, Point, Polygon

from hfv.board.geometry import (
    MISS,
    TOUCH,
    bearing,
    bearing_span,
    corners,
    crossing,
    gap,
    in_polygon,
    is_clear_of_line,
    most_aside,
    overlap,
    sweep,
)
from hfv.board.terrain import NEAR, Piece, Terrain
from hfv.catalogue.rulebook import stock_rulebook
from hfv.model.box import SPACE, advanced, box_at, moved, shifted

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
places = st.integers(-1500, 1500)
sizes = st.integers(50, 800).map(lambda half: 2 * half)
boxes = st.builds(box_at, places, places, st.integers(0, 359), sizes, sizes)


def shape(box):
    return Polygon(corners(box))


def path(box, dx, dy):
    return MultiPoint([*corners(box), *corners(moved(box, dx, dy))]).convex_hull


@seeded
@given(boxes, boxes)
def test_counters_overlap_only_if_their_shapes_do(a, b):
    if shape(a).buffer(-2 * TOUCH).intersects(shape(b)):
        assert overlap(a, b)
    if not shape(a).intersects(shape(b)):
        assert not overlap(a, b)
    assert overlap(a, b) == overlap(b, a)


@seeded
@given(boxes, boxes)
def test_the_gap_is_the_shortest_distance_between_two_counters(a, b):
    assert gap(a, b) == pytest.approx(shape(a).distance(shape(b)), abs=0.01)


@seeded
@given(boxes, places, places, boxes)
def test_a_move_stops_where_the_counters_first_touch(a, dx, dy, b):
    if shape(a).intersects(shape(b)):
        return
    share = sweep(a, dx, dy, b)
    if share == MISS:
        assert not path(a, dx, dy).buffer(-2 * TOUCH).intersects(shape(b))
    else:
        so_far = round(dx * share), round(dy * share)
        assert shape(moved(a, *so_far)).distance(shape(b)) < 1
        assert not path(a, *so_far).buffer(-2 * TOUCH).intersects(shape(b))


@seeded
@given(boxes, places, places, places.filter(bool), places)
def test_a_line_of_sight_crosses_as_much_of_a_counter_as_lies_under_it(box, x, y, dx, dy):
    line = LineString([(x, y), (x + dx, y + dy)])
    enter, leave = crossing(box, x, y, dx, dy) or (0, 0)
    least = line.intersection(shape(box).buffer(-0.01)).length
    most = line.intersection(shape(box).buffer(0.01)).length
    assert least - 0.01 <= (leave - enter) * line.length <= most + 0.01


@seeded
@given(places, places)
def test_a_point_is_on_the_ground_whose_outline_holds_it(x, y):
    outline = ((-1000, -900), (1200, -700), (100, 50), (900, 1300), (-1100, 800))
    if Polygon(outline).exterior.distance(Point(x, y)) > 0.01:
        assert in_polygon(x, y, outline) == Polygon(outline).contains(Point(x, y))


@seeded
@given(boxes, *[st.integers(-6000, 6000)] * 4)
def test_filing_terrain_by_square_loses_nothing_near_a_point_or_on_a_line(box, x0, y0, x1, y1):
    wall = Piece("wall", "the wall", box, 4, 0, -1, stock_rulebook().numbers)
    terrain = Terrain(10_000, 10_000, "open", [], [wall])
    if shape(box).distance(Point(x0, y0)) <= NEAR:
        assert terrain.near(x0, y0) == (wall,)
    if shape(box).distance(MultiPoint([(x0, y0), (x1, y1)]).convex_hull) <= SPACE / 2:
        assert terrain.along(x0, y0, x1, y1) == (wall,)


def test_counters_that_touch_edge_to_edge_do_not_collide_on_any_heading():
    for heading in range(360):
        car = box_at(1234, 567, heading, SPACE, 400)
        alongside = shifted(car, 400)
        assert not overlap(car, advanced(car))
        assert not overlap(car, alongside)
        ahead = advanced(car)
        assert sweep(car, ahead.x - car.x, ahead.y - car.y, alongside) == MISS


@seeded
@given(boxes, places, places, places, places)
def test_a_glance_never_rules_out_a_line_that_crosses(box, x, y, vx, vy):
    assert not (is_clear_of_line(box, x, y, vx, vy) and crossing(box, x, y, vx, vy))


@seeded
@given(boxes, boxes)
def test_no_part_of_a_counter_bears_further_aside_than_a_glance_allows(box, other):
    middle, (left, right) = bearing(box, other.x, other.y), bearing_span(box, other)
    assert right - left == 360 or max(middle - left, right - middle) <= most_aside(box, other)
