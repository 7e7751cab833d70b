import re

import gpxpy
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rally.models.route import Picture
from rally.route.course import Course
from rally.route.editing import (
    set_picture_removed,
    upload_gpx,
    upload_picture,
    write_directions,
)
from rally.route.marking import mark_stops
from rally.route.places import Point
from rally.setup import change_settings
from tests.day import OLIVE, url
from tests.factories import RallyFactory
from tests.rally.route.files import DRIVE, gpx, plain_picture, route, track


@pytest.fixture
def drive(rally):
    """The bridge is checkpoint 1."""
    upload_gpx(rally, DRIVE, by=OLIVE)
    mark_stops(rally, {}, Course(rally).waypoints[:1], by=OLIVE)


def test_the_public_page_says_when_where_and_for_how_much(client, rally, drive):
    change_settings(rally, {"club": "<b>Valley</b>", "place": "Town green", "car_fee": 550}, by=OLIVE)
    page = client.get(url("front_page", rally)).text
    for words in (
        "&lt;b&gt;Valley",
        "Town green",
        f"{rally.date:%B %Y}",
        "$5.50",
        "$20",
        "22.3 km",
        "Old bridge",
    ):
        assert words in page
    assert "keep only the last digit" in page


def test_the_public_page_links_to_the_results_only_when_they_are_public(client, rally):
    assert url("results", rally) not in client.get(url("front_page", rally)).text
    change_settings(rally, {"public_leaderboard": True}, by=OLIVE)
    assert url("results", rally) in client.get(url("front_page", rally)).text


@pytest.mark.parametrize("name", ["front_page", "route", "large_map", "route_gpx"])
def test_players_never_see_a_waypoint_that_is_not_a_checkpoint(client, rally, drive, name):
    page = client.get(url(name, rally)).text
    assert "Old bridge" in page
    assert "My house" not in page
    assert "72.5" not in page.replace("256.5", "")


def test_the_download_has_the_line_and_the_stops(client, rally, drive):
    change_settings(rally, {"name": "Hill & <dale>\x0b"}, by=OLIVE)
    response = client.get(url("route_gpx", rally))
    assert response["Content-Disposition"] == 'attachment; filename="sunday-rally.gpx"'
    file = gpxpy.parse(response.text)
    assert [point.name for point in file.waypoints] == ["Start", "Checkpoint 1: Old bridge", "Finish"]
    assert (file.name, round(file.length_2d() / 100)) == ("Hill & <dale> ", 223)


@pytest.mark.parametrize("line", [track([(1, 1), (1.1, 1)]), route((1, 1), (1.1, 1))], ids=["track", "route"])
def test_the_download_has_the_directions_and_both_addresses(client, rally, line):
    upload_gpx(rally, gpx(line), by=OLIVE)
    change_settings(rally, {"place": "Town green", "finish_address": "Fox & Hounds"}, by=OLIVE)
    write_directions(rally, "Left at <the> oak\r\n\r\nRight\x01on", by=OLIVE)
    file = gpxpy.parse(client.get(url("route_gpx", rally)).text)
    told = "Start: Town green\nFinish: Fox & Hounds\nLeft at <the> oak\nRight on"
    assert [one.description for one in (file, *file.tracks, *file.routes)] == [told, told]
    assert [point.description for point in file.waypoints] == ["Start: Town green", "Finish: Fox & Hounds"]


def test_the_one_pin_of_a_round_trip_has_both_addresses(client, rally):
    upload_gpx(rally, gpx(track([(1, 1), (1.1, 1), (1, 1)])), by=OLIVE)
    change_settings(rally, {"place": "Town green", "finish_address": "The inn"}, by=OLIVE)
    (pin,) = gpxpy.parse(client.get(url("route_gpx", rally)).text).waypoints
    assert (pin.name, pin.description) == ("Start and finish", "Start: Town green\nFinish: The inn")


def test_a_bare_route_is_downloaded_as_a_route_for_the_sat_nav_to_follow(client, rally):
    upload_gpx(rally, gpx(route((1, 1), (1.1, 1))), by=OLIVE)
    file = gpxpy.parse(client.get(url("route_gpx", rally)).text)
    assert (len(file.routes[0].points), file.tracks) == (2, [])
    assert "At least 6.9 miles" in client.get(url("route", rally)).text


def test_navigation_goes_to_the_pin_else_the_address_else_the_end_of_the_line(rally):
    assert Course(rally).navigation == {}
    upload_gpx(rally, DRIVE, by=OLIVE)
    assert Course(rally).navigation["google"].endswith("destination=44.20000%2C+-72.00000")
    change_settings(rally, {"finish_address": "Fox & Hounds"}, by=OLIVE)
    assert Course(rally).navigation["google"].endswith("destination=Fox+%26+Hounds")
    mark_stops(rally, {"finish": Point(1, 2)}, [], by=OLIVE)
    assert Course(rally).navigation["apple"].endswith("daddr=1.00000%2C+2.00000")


def test_on_a_round_trip_the_start_and_the_finish_share_a_pin(rally):
    upload_gpx(rally, gpx(track([(1, 1), (1.1, 1), (1.0005, 1)])), by=OLIVE)
    assert [pin.sign for pin in Course(rally).pins] == ["S/F"]


def test_directions_stay_text(client, rally):
    write_directions(rally, "<b>Left</b>", by=OLIVE)
    assert "<li>&lt;b&gt;Left&lt;/b&gt;</li>" in client.get(url("route", rally)).text


def test_with_no_map_there_is_nothing_to_enlarge_or_download(client, rally):
    assert "no map here yet" in client.get(url("route", rally)).text
    assert client.get(url("large_map", rally)).url == url("route", rally)
    assert client.get(url("route_gpx", rally)).status_code == 404


def test_only_pages_with_a_map_may_load_tiles(client, rally, drive, settings):
    settings.TILE_URL, settings.TILE_CREDIT = "https://{s}.tiles.test/{z}/{x}/{y}{r}.png?key=k", "© Tiles"
    response = client.get(url("route", rally))
    assert re.search(r"img-src [^;]*https://a.tiles.test(;| |$)", response["Content-Security-Policy"])
    assert re.search(r"https://a.tiles.test/\d+/\d+/\d+.png\?key=k", response.text)
    assert "© Tiles" in response.text
    assert "tiles.test" not in client.get(url("rules", rally))["Content-Security-Policy"]


def test_a_host_can_do_without_tiles(client, rally, drive, settings):
    settings.TILE_URL = ""
    page = client.get(url("route", rally)).text
    assert ('class="road"' in page, "data-tile" in page, "OpenStreetMap" in page) == (True, False, False)


def test_a_pictures_bytes_are_read_only_at_its_own_address(client, olive, rally):
    upload_picture(rally, Picture.Kind.LOGO, plain_picture(), by=OLIVE)
    with CaptureQueriesContext(connection) as queries:
        (address,) = set(
            re.findall(r'src="([^"]*/pictures/[^"]*)"', client.get(url("front_page", rally)).text)
        )
    assert not any('"data"' in query["sql"] for query in queries)
    assert client.get(address).content.startswith(b"\x89PNG")

    other = RallyFactory(organizer=olive, name="Other")
    assert client.get(address.replace(rally.slug, other.slug)).status_code == 404
    set_picture_removed(rally, Picture.Kind.LOGO, True, by=OLIVE)
    assert client.get(address).status_code == 404
