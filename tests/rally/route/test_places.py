import pytest
from hypothesis import given
from hypothesis import strategies as st

from rally.route.places import Point, Waypoint, in_driving_order
from rally.route.sketch import sketch
from rally.route.typed_places import parse_point
from scoring.errors import BadInput


@pytest.mark.parametrize(
    "typed",
    ["44.26, -72.5", "44.26,-72.5", "(44.26 −72.5)", "44.26° N, 72.5° w", "44,26; -72,5", "44,26, -72,5"],
)
def test_a_place_is_read_as_map_apps_copy_it(typed):
    assert parse_point(typed) == (44.26, -72.5)


@pytest.mark.parametrize("typed", ["44,26", "44.26", "91, 0", "0, 181", "the mill", "-44 S, 72 W"])
def test_what_is_no_place_or_could_be_two_is_refused(typed):
    with pytest.raises(BadInput, match="latitude, then longitude"):
        parse_point(typed)


def test_waypoints_beside_one_long_straight_are_still_put_in_order():
    far, near = Waypoint("far", 0.3, 0.001), Waypoint("near", 0.2, 0.001)
    assert in_driving_order([far, near], [[Point(0, 0), Point(1, 0)]]) == [near, far]


@given(st.lists(st.builds(Point, st.floats(-90, 90), st.floats(-180, 180)), min_size=1, max_size=5))
def test_every_pin_is_inside_the_drawing_and_it_needs_few_tiles(places):
    drawn = sketch([places], [("1", place) for place in places])
    assert all(0 < x < drawn.width and 0 < y < drawn.height for _, x, y in drawn.pins)
    assert 1 <= len(drawn.tiles) <= 20


def test_a_pin_lies_on_the_tile_that_shows_its_place(settings):
    """At zoom 16, 45° N 90° W is on the western edge of column 16384, and 0.94 down row 23574."""
    settings.TILE_URL = "{z}/{x}/{y}"
    drawn = sketch([], [("1", Point(45, -90))])
    ((_, x, y),) = drawn.pins
    assert ("16/16384/23574", x, y - 241) in drawn.tiles
