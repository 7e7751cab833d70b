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


@pytest.mark.parametrize(
    "typed",
    [
        """44°15'36.0"N 72°34'30.0"W""",
        "44° 15′ 36″ N, 72° 34′ 30″ W",
        "44°15’36”N 72°34’30”W",
        "44º15'36''n 72º34'30''w",
        """44°15'36,0"N, 72°34'30,0"W""",
        """44°15'36", -72°34'30\"""",
        """72°34'30"W 44°15'36"N""",
        """44°15'36"N72°34'30"W""",
        "44 15 36 N 72 34 30 W",
        "44:15:36N / 72:34:30W",
        "N44°15.600' W072°34.500'",
        "N 44° 15.600 W 072° 34.500",
        "N44 15 36.0 W72 34 30.0",
        "44 15.6, -72 34.5",
        "N44.26 W72.575",
        "44.26 N 72°34.5' W",
    ],
)
def test_degrees_minutes_and_seconds_are_read_as_maps_and_gps_units_write_them(typed):
    assert parse_point(typed) == (44.26, -72.575)


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        ("51°30', -0°7.5'", (51.5, -0.125)),
        ("S33 51 E151 12", (-33.85, 151.2)),
        ("44N,72W", (44, -72)),
        ("44, 72", (44, 72)),
    ],
)
def test_the_sign_or_the_letter_is_for_the_whole_angle(typed, place):
    assert parse_point(typed) == place


@pytest.mark.parametrize(
    "typed",
    [
        *("44,26", "44.26", "91, 0", "0, 181", "the mill", "-44 S, 72 W", "44,26,72", "44.26, -72.5, 300"),
        *("44°60'N 72°0'W", "44°1'60\"N 72°W", "44.5°15'N 72°W", "90°1'N 0°E", "44 N 72 S", "44 E 72 W"),
        *("44°15'36\"N", "44 15 36", "N44 15.606", "44 15.606 N", "44°15.606'", "44° 15'"),
    ],
)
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
