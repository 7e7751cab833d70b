"""The link preview and the calendar file."""

import io
from datetime import UTC, date, time

import pytest
from bs4 import BeautifulSoup
from icalendar import Calendar
from PIL import Image

from rally.flyer.editing import write_flyer
from rally.models import Picture
from rally.route.editing import upload_picture
from rally.setup import change_settings
from tests.day import OLIVE, url
from tests.factories import RallyFactory
from tests.rally.route.files import plain_picture


def preview(client, rally):
    tags = BeautifulSoup(client.get(url("front_page", rally)).text, "html.parser").select("meta[property]")
    return {tag["property"].removeprefix("og:"): tag["content"] for tag in tags}


def test_a_shared_link_says_what_when_and_where_at_the_public_address(client, rally, settings):
    settings.PUBLIC_URL = "https://rally.test"
    change_settings(rally, {"date": date(2027, 4, 4), "place": 'The "Swan"', "cause": "A & E"}, by=OLIVE)
    write_flyer(rally, description="Come <all>!\r\n\r\nBring lunch.", by=OLIVE)
    tags = preview(client, rally)
    assert (tags["title"], tags["url"]) == ("Sunday rally", "https://rally.test/r/sunday-rally/")
    assert tags["description"] == (
        'Sunday 4 April 2027, from The "Swan". In aid of A & E. Come <all>! Bring lunch.'
    )
    assert tags["image"].startswith("https://rally.test/r/sunday-rally/preview.jpg?")


@pytest.mark.parametrize("game", ["poker", "dice"])
def test_its_picture_is_the_photograph_or_the_logo_or_the_game_and_its_address_follows(client, db, game):
    rally, addresses = RallyFactory(game=game), set()

    def corner_and_middle():
        addresses.add(address := preview(client, rally)["image"])
        picture = Image.open(io.BytesIO(client.get(address).content))
        assert picture.size == (1200, 630)
        return [tuple(round(c / 255) for c in picture.getpixel(at)) for at in ((5, 5), (690, 215))]

    write_flyer(rally, colour="#0000ff", by=OLIVE)
    assert corner_and_middle() == [(0, 0, 1), (1, 1, 1)]
    upload_picture(rally, Picture.Kind.LOGO, plain_picture(colour="red"), by=OLIVE)
    assert corner_and_middle() == [(0, 0, 1), (1, 0, 0)]
    upload_picture(rally, Picture.Kind.PHOTO, plain_picture(colour="lime"), by=OLIVE)
    assert corner_and_middle() == [(0, 1, 0), (0, 1, 0)]
    assert len(addresses) == 3


def calendar(client, rally, **settings):
    change_settings(rally, settings, by=OLIVE)
    answer = client.get(url("calendar", rally))
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    return answer.content.decode()


def event_in(text):
    (event,) = Calendar.from_ical(text).events
    return event


def test_with_no_start_time_the_event_takes_the_day(client, rally):
    lines = calendar(client, rally, date=date(2027, 4, 4), cut_off=time(16)).split("\r\n")
    assert {"VERSION:2.0", "DTSTART;VALUE=DATE:20270404", "SUMMARY:Sunday rally"} <= {*lines}
    assert not [line for line in lines if line.startswith(("DTEND", "BEGIN:VTIMEZONE"))]


@pytest.mark.parametrize(
    ("cut_off", "end"), [(time(16), "20270704T160000"), (time(1), "20270705T010000"), (time(9), None)]
)
def test_the_event_is_in_the_rallys_zone_and_ends_at_the_cut_off(client, rally, cut_off, end):
    when = {"date": date(2027, 7, 4), "start_time": time(10), "time_zone": "America/Chicago"}
    text = calendar(client, rally, **when, cut_off=cut_off)
    assert "DTSTART;TZID=America/Chicago:20270704T100000" in text
    assert f"DTEND;TZID=America/Chicago:{end}" in text if end else "DTEND" not in text
    assert "TZID:America/Chicago" in text and "TZOFFSETTO:-0500" in text


@pytest.mark.parametrize(("zone", "hour"), [("UTC", 13), ("Asia/Kolkata", 7), ("Pacific/Auckland", 0)])
def test_the_start_is_the_same_moment_anywhere(client, rally, zone, hour):
    text = calendar(client, rally, date=date(2027, 1, 9), start_time=time(13), time_zone=zone)
    assert event_in(text).start.astimezone(UTC).hour == hour


def test_a_new_date_is_a_later_version_of_the_same_event(client, rally):
    before = event_in(calendar(client, rally))
    after = event_in(calendar(client, rally, date=date(2031, 5, 4), name="Rain date"))
    assert (after["uid"], after.start) == (before["uid"], date(2031, 5, 4))
    assert after["sequence"] > before["sequence"]
    assert event_in(calendar(client, RallyFactory()))["uid"] != before["uid"]


def test_text_stays_text_in_the_calendar(client, rally):
    words = "Café; tea, cake " * 9 + "\r\nEND:VEVENT"
    write_flyer(rally, description=words, timetable="9:00 Tea", by=OLIVE)
    event = event_in(calendar(client, rally, place="Hall, Main St; rear"))
    assert event["location"] == "Hall, Main St; rear"
    assert event["description"].splitlines() == [*words.splitlines(), "", "9:00 Tea", "", event["url"]]
