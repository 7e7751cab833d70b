import random
import zipfile
from contextlib import suppress

import pytest

from rally.route.reading import POINTS_KEPT
from rally.route.route_file import read_route
from scoring.errors import BadInput
from tests.rally.route.files import (
    DRIVE,
    MY_MAP,
    SAMPLES,
    gpx,
    plain_picture,
    points,
    route,
    track,
    waypoint,
    zipped,
)


def test_a_fifth_of_a_degree_due_north_is_22_km():
    assert (
        str(read_route(DRIVE)) == "This file has a track of 3 points, 13.8 miles (22.3 km), and 3 waypoints."
    )


def test_a_track_is_preferred_to_a_route():
    reading = read_route(gpx(route((1, 1), (2, 2)), track([(3, 3), (4, 4)])))
    assert (reading.source, reading.lines, reading.straight) == ("track", [[(3, 3), (4, 4)]], False)


def test_a_track_of_one_point_is_no_line_and_a_bare_route_is_straight():
    reading = read_route(gpx(track([(3, 3)], []), route((1, 1), (2, 2))))
    assert (reading.source, reading.lines, reading.straight) == ("route", [[(1, 1), (2, 2)]], True)


def test_garmins_nested_points_follow_the_road():
    bends = f"<gpxx:RoutePointExtension>{points('gpxx:rpt', (1, 2), (2, 2))}</gpxx:RoutePointExtension>"
    first = f'<rtept lat="1" lon="1"><name>Inn</name><extensions>{bends}</extensions></rtept>'
    reading = read_route(gpx(f"<rte>{first}{points('rtept', (2, 3))}</rte>"))
    assert (reading.lines, reading.straight) == ([[(1, 1), (1, 2), (2, 2), (2, 3)]], False)
    assert reading.route_points == [("Inn", 1, 1)]


def test_the_gap_between_two_tracks_is_not_driven():
    assert read_route(gpx(track([(0, 0), (0.1, 0)]), track([(5, 0), (5.1, 0)]))).metres == 22_264


def test_a_file_with_only_a_waypoint_says_that_it_has_no_line():
    assert "1 waypoint and no line" in str(read_route(gpx(waypoint("Inn", 1, 1))))


PARTS = (waypoint("Café", 1, 1), track([(1, 1), (2, 2)]))


@pytest.mark.parametrize(
    "data",
    [
        gpx(*PARTS, version="1.0"),
        gpx(*PARTS, encoding="utf-16"),
        gpx(*PARTS, encoding="windows-1252"),
        b"\xef\xbb\xbf" + gpx(*PARTS),
        b"\r\n\r\n" + gpx(*PARTS).replace(b"\n", b"\r\n"),
        gpx(*PARTS).replace(b"<name>", b"<ele>n/a</ele><fix>good</fix><name>\n "),
        gpx(*PARTS).replace(b'lat="1"', b'lat=" 1,0"'),
        f"<gpx>{''.join(PARTS)}</gpx>".encode(),
        gpx(*PARTS).replace(b"<name>", b"<undeclared:colour/><name>"),
        f"<!DOCTYPE gpx><gpx>{''.join(PARTS)}</gpx>".encode(),
    ],
    ids=range(10),
)
def test_files_as_programs_save_them_read_alike(data):
    reading = read_route(data)
    assert (reading.waypoints, reading.lines) == ([("Café", 1, 1)], [[(1, 1), (2, 2)]])


def test_a_long_recording_is_thinned_but_keeps_its_ends_and_its_distance():
    reading = read_route(gpx(track([(step / 20_000, 0) for step in range(20_001)])))
    (line,) = reading.lines
    assert (reading.points, reading.metres, line[0], line[-1]) == (20_001, 111_319, (0, 0), (1, 0))
    assert POINTS_KEPT / 2 < len(line) <= POINTS_KEPT + 2


BAD = {
    "is empty": b" ",
    "not a GPX, KML or KMZ file": plain_picture(),
    'a "html" file': b"<html><br></html>",
    "cut short, at line 3": DRIVE[:-30],
    "encoding that can’t be read": DRIVE.replace(b"utf-8", b"martian"),
    "entities": b'<!DOCTYPE gpx [<!ENTITY a "aaaa">]><gpx>&a;</gpx>',
    "no line and no waypoints": gpx(),
    'latitude "91"': gpx(waypoint("", 91, 0)),
    'longitude "nan"': gpx(track([(0, 0), (0, "nan")])),
    'latitude ""': gpx("<wpt/>"),
    "more than 1,000 waypoints": gpx(waypoint("", 1, 1) * 1001),
    "more than 2,000 pieces": gpx(track([(0, 0), (1, 1)]) * 2001),
    "more than 900,000 tags": gpx("<a/>" * 900_000),
    "more than 50 deep": gpx("<a>" * 50),
    "entities or rules": b'<!DOCTYPE gpx [<!ATTLIST wpt lat CDATA "1">]><gpx/>',
    "Line 3 .* a character .* “<”": gpx(waypoint("A < B", 1, 1)),
    "Line 3 .* an accent": gpx(waypoint("Café", 1, 1)).decode().encode("cp1252"),
    "damaged at line 3": gpx("<trk></rte>"),
    "not a GPX, KML or KMZ": zipped({"xl/workbook.xml": "<workbook/>"}),
    "not a GPX, KML": zipped({"doc.kml": MY_MAP}, zipfile.ZIP_BZIP2),
    "KMZ file is damaged": zipped({"doc.kml": MY_MAP})[:-30],
    "Unpacked, .* larger than 10 MB": zipped({"doc.kml": MY_MAP + b" " * 10 * 2**20}),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(BadInput, match=cause):
        read_route(BAD[cause])


def test_a_bare_ampersand_is_refused_with_its_line_and_the_way_out():
    with pytest.raises(BadInput, match=r"^Line 3 of this file has an “&” .* Write “and” in its place"):
        read_route((SAMPLES / "route-bare-ampersand.gpx").read_bytes())


@pytest.mark.parametrize("name", ["B&B", "Fox &", "Caf&eacute;", "map?a=1&b=2", "A &amp B"])
def test_an_ampersand_is_found_anywhere_and_blank_lines_above_it_count(name):
    with pytest.raises(BadInput, match="Line 5 of this file has an “&”"):
        read_route(b"\r\n\r\n" + MY_MAP.replace(b"Green", name.encode()))


@pytest.mark.parametrize("whole", [DRIVE, MY_MAP, zipped({"doc.kml": MY_MAP})], ids=["gpx", "kml", "kmz"])
def test_a_damaged_file_is_read_or_refused_and_never_crashes(whole):
    chance = random.Random(1)
    for _ in range(1000):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.randrange(256)
        with suppress(BadInput):
            assert read_route(bytes(data)).waypoints
