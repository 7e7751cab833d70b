import pytest

from rally.models.route import Picture
from rally.route.course import Course
from rally.route.editing import copy_route, upload_gpx, upload_picture, write_directions
from rally.setup import change_checkpoint
from tests.day import OLIVE, url
from tests.factories import RallyFactory
from tests.rally.route.files import DRIVE, gpx, plain_picture, route, upload

BRIDGE, HOUSE, MILL = "44.15000, -72.00000", "44.50000, -72.50000", "44.05000, -72.00000"


@pytest.fixture
def send(organizer, rally):
    return lambda name, **fields: organizer.post(url(name, rally), fields, follow=True).text


def checkpoints(rally):
    return [(stop.place, stop.point) for stop in Course(rally).stops[1:-1]]


def test_an_upload_says_what_it_found_and_offers_the_waypoints(send):
    page = send("edit_route", gpx=upload(DRIVE))
    assert "a track of 3 points" in page
    assert "Cider mill" in page
    assert "only straight lines" not in page


def test_a_bare_route_gets_a_warning(send):
    assert "only straight lines" in send("edit_route", gpx=upload(gpx(route((1, 1), (2, 2)))))


@pytest.mark.parametrize(("size", "cause"), [(1, "not a GPX file"), (10 * 2**20 + 1, "larger than 10 MB")])
def test_a_refused_file_loses_neither_the_route_nor_what_was_typed(send, rally, size, cause):
    upload_gpx(rally, DRIVE, by=OLIVE)
    page = send("edit_route", gpx=upload(b"x" * size), directions="Left at the oak")
    assert cause in page
    assert "Left at the oak" in page
    assert Course(rally).distance == "13.8 miles (22.3 km)"


def test_ticked_waypoints_are_numbered_in_driving_order_and_name_their_checkpoints(send, rally):
    upload_gpx(rally, DRIVE, by=OLIVE)
    send("place_stops", form="ticks", ticked=[BRIDGE, MILL])
    assert checkpoints(rally) == [("Cider mill", (44.05, -72)), ("Old bridge", (44.15, -72))]
    send("place_stops", form="ticks", ticked=[BRIDGE])
    assert checkpoints(rally) == [("Old bridge", (44.15, -72)), ("", None)]


def test_ticking_keeps_the_organizers_own_names_and_clicked_places(send, rally):
    upload_gpx(rally, DRIVE, by=OLIVE)
    change_checkpoint(rally.checkpoints.first(), {"place": "Behind the mill"}, by=OLIVE)
    send("place_stops", form="pins", **{"pin-2": "44.19, -72"})
    send("place_stops", form="ticks", ticked=[MILL])
    assert checkpoints(rally) == [("Behind the mill", (44.05, -72)), ("", (44.19, -72))]


def test_three_ticks_for_two_checkpoints_are_refused(send, rally):
    upload_gpx(rally, DRIVE, by=OLIVE)
    assert "You ticked 3 waypoints" in send("place_stops", form="ticks", ticked=[BRIDGE, HOUSE, MILL])
    assert checkpoints(rally) == [("", None), ("", None)]


def test_a_mistyped_place_saves_none_and_keeps_what_was_typed(send, rally):
    page = send("place_stops", form="pins", **{"pin-1": "44.1, -72", "pin-2": "north"})
    assert "is not a place" in page
    assert 'value="44.1, -72"' in page
    assert Course(rally).pins == []


def test_removing_the_file_or_a_picture_can_be_undone(send, rally):
    upload_gpx(rally, DRIVE, by=OLIVE)
    send("edit_route", picture=upload(plain_picture()))
    send("remove_gpx")
    send("remove_picture", kind="map")
    assert (Course(rally).lines, Course(rally).picture) == ([], None)
    send("remove_gpx", undo=1)
    send("remove_picture", kind="map", undo=1)
    assert (len(Course(rally).lines), Course(rally).picture.width) == (1, 40)


def test_directions_are_a_step_to_a_line(send, rally):
    send("edit_route", directions="1.5 miles, then left\r\n\r\n Right at the mill")
    course = Course(rally)
    assert (course.steps, course.steps_are_numbered) == (["1.5 miles, then left", "Right at the mill"], False)
    send("edit_route", directions="1. Left\n2. Right")
    assert Course(rally).steps_are_numbered


def test_the_logo_page_asks_for_a_file_and_then_shows_it(send):
    assert "This field is required" in send("edit_logo")
    assert "Logo of the club" in send("edit_logo", picture=upload(plain_picture()))


def test_next_years_rally_gets_a_copy_of_the_route(olive, rally):
    upload_gpx(rally, DRIVE, by=OLIVE)
    upload_picture(rally, Picture.Kind.MAP, plain_picture(), by=OLIVE)
    write_directions(rally, "Left", by=OLIVE)
    copy = RallyFactory(organizer=olive, name="Next year")
    copy_route(rally, copy)
    for course in Course(rally), Course(copy):
        assert (course.steps, course.distance, course.picture.width) == (["Left"], "13.8 miles (22.3 km)", 40)
