import pytest

from rally.models.route import Picture
from rally.route.course import Course
from rally.route.editing import copy_route, upload_gpx, upload_picture, write_directions
from rally.route.places import Point
from rally.setup import change_checkpoint
from tests.day import OLIVE, url
from tests.factories import RallyFactory
from tests.rally.route.files import DRIVE, MY_MAP, SECOND_DRIVE, gpx, plain_picture, route, upload, zipped

BRIDGE, HOUSE, MILL = "44.15000, -72.00000", "44.50000, -72.50000", "44.05000, -72.00000"
AT_THE_MILL, AT_THE_BRIDGE = ("Cider mill", (44.05, -72)), ("Old bridge", (44.15, -72))
FORD, QUARRY = "44.16000, -72.00000", "44.06000, -72.00000"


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


def test_a_map_from_google_gives_the_line_and_a_checkpoint_and_another_is_typed_in_minutes(send, rally):
    assert "Fox &amp; Hounds" in send("edit_route", gpx=upload(zipped({"doc.kml": MY_MAP})))
    send("place_stops", ticked=[BRIDGE], **{"pin-1": "N44°03.000' W072°00.600'"})
    assert checkpoints(rally) == [("", (44.05, -72.01)), ("Fox & Hounds", (44.15, -72))]
    assert Course(rally).distance == "13.8 miles (22.3 km)"


@pytest.mark.parametrize("page", ["edit_route", "edit_logo"])
def test_the_picture_chooser_asks_for_jpeg_first_and_never_for_heic(organizer, rally, page):
    accepted = 'accept="image/jpeg,image/png,image/webp,image/gif,image/bmp"'
    assert accepted in organizer.get(url(page, rally)).text


def test_a_bare_route_gets_a_warning(send):
    assert "only straight lines" in send("edit_route", gpx=upload(gpx(route((1, 1), (2, 2)))))


@pytest.mark.parametrize(
    ("size", "cause"), [(1, "not a GPX, KML or KMZ file"), (10 * 2**20 + 1, "larger than 10 MB")]
)
def test_a_refused_file_loses_neither_the_route_nor_what_was_typed(send, rally, size, cause):
    upload_gpx(rally, DRIVE, by=OLIVE)
    page = send("edit_route", gpx=upload(b"x" * size), directions="Left at the oak")
    assert cause in page
    assert "Left at the oak" in page
    assert Course(rally).distance == "13.8 miles (22.3 km)"


@pytest.fixture
def mark(send, rally):
    """Saves the page of stops as a browser without scripts would, with every box that the page shows."""
    upload_gpx(rally, DRIVE, by=OLIVE)

    def save(*ticked, **typed):
        boxes = {key: str(Point(*point)) for key, point in Course(rally).route.pins.items()}
        boxes |= {name.removeprefix("stop_"): place for name, place in typed.items()}
        return send("place_stops", ticked=ticked, **{f"pin-{key}": box for key, box in boxes.items()})

    return save


def test_ticked_waypoints_are_numbered_in_driving_order_and_name_their_checkpoints(mark, rally):
    assert "Checkpoint 1 is at Cider mill. Checkpoint 2 is at Old bridge." in mark(BRIDGE, MILL)
    assert checkpoints(rally) == [AT_THE_MILL, AT_THE_BRIDGE]


def test_unticking_one_waypoint_leaves_the_other_where_it_is(mark, rally):
    mark(BRIDGE, MILL)
    mark(BRIDGE)
    assert checkpoints(rally) == [("", None), AT_THE_BRIDGE]


def test_ticks_and_typed_places_are_saved_together_and_once(send, rally):
    upload_gpx(rally, DRIVE, by=OLIVE)
    for _ in range(2):
        send("place_stops", ticked=[BRIDGE], **{"pin-1": "44.01, -72", "pin-2": ""})
        assert checkpoints(rally) == [("", (44.01, -72)), AT_THE_BRIDGE]
    assert rally.log.filter(action="stops placed on the map").count() == 1


def test_a_later_tick_takes_the_checkpoint_that_has_no_place(mark, rally):
    mark(BRIDGE)
    mark(BRIDGE, MILL)
    assert checkpoints(rally) == [AT_THE_BRIDGE, AT_THE_MILL]


def test_ticking_keeps_the_organizers_own_names_and_clicked_places(mark, rally):
    change_checkpoint(rally.checkpoints.first(), {"place": "Behind the mill"}, by=OLIVE)
    mark(stop_2="44.19, -72")
    assert "Checkpoint 1 is at Cider mill, and keeps the name Behind the mill." in mark(MILL)
    assert checkpoints(rally) == [("Behind the mill", (44.05, -72)), ("", (44.19, -72))]


def test_a_second_files_waypoints_bring_their_own_names(mark, rally):
    mark(BRIDGE, MILL)
    upload_gpx(rally, SECOND_DRIVE, by=OLIVE)
    mark(FORD, QUARRY)
    assert checkpoints(rally) == [("Quarry", (44.06, -72)), ("Ford", (44.16, -72))]


def test_one_tick_never_replaces_a_checkpoint_on_a_guess(mark, rally):
    mark(BRIDGE, MILL)
    upload_gpx(rally, SECOND_DRIVE, by=OLIVE)
    assert "Which checkpoint is Ford for?" in mark(FORD)
    assert checkpoints(rally) == [AT_THE_MILL, AT_THE_BRIDGE]
    mark(FORD, stop_2=FORD)
    assert checkpoints(rally) == [AT_THE_MILL, ("Ford", (44.16, -72))]


def test_a_waypoints_name_stays_with_a_nudged_pin_and_not_with_one_moved_away(mark, rally):
    mark(BRIDGE, MILL)
    mark(stop_1="44.0503, -72", stop_2="44.19, -72")
    assert checkpoints(rally) == [("Cider mill", (44.0503, -72)), ("", (44.19, -72))]


def test_three_ticks_for_two_checkpoints_are_refused(mark, rally):
    assert "You ticked 3 waypoints" in mark(BRIDGE, HOUSE, MILL)
    assert checkpoints(rally) == [("", None), ("", None)]


@pytest.mark.parametrize(("then", "leads_to"), [("stops", "place_stops"), ("preview", "route")])
def test_the_ways_on_from_the_route_save_it_first(organizer, rally, then, leads_to):
    answer = organizer.post(url("edit_route", rally), {"directions": "Left at the oak", "then": then})
    assert (answer.url, Course(rally).steps) == (url(leads_to, rally), ["Left at the oak"])


def test_removing_and_putting_back_keep_what_was_typed(send, rally):
    send("edit_route", gpx=upload(DRIVE), picture=upload(plain_picture()))
    steps = [("remove_gpx", 0, 1), ("remove_picture", 0, 0), ("restore_gpx", 1, 0), ("restore_picture", 1, 1)]
    for then, *kept in steps:
        send("edit_route", directions=then, then=then)
        course = Course(rally)
        assert (course.steps, [bool(course.track), bool(course.picture)]) == ([then], kept)


def test_a_mistyped_place_saves_none_and_keeps_what_was_typed(send, rally):
    page = send("place_stops", **{"pin-1": "44.1, -72", "pin-2": "north"})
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
