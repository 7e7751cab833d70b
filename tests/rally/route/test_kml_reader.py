import pytest

from rally.route import reading
from rally.route.route_file import read_route
from scoring.errors import BadInput
from tests.rally.route.files import MY_MAP, SAMPLES, geometry, kml, placemark, plain_picture, zipped

ROAD = placemark("Road", geometry("LineString", "-72,44 -73,45"))
LINK = "<NetworkLink><Link><href>http://127.0.0.1/map.kml</href></Link></NetworkLink>"
OUTER, INNER = geometry("LinearRing", "0,0 3,0 0,3 0,0"), geometry("LinearRing", "1,1 2,1 1,2 1,1")
SHAPE = (
    f"<Polygon><outerBoundaryIs>{OUTER}</outerBoundaryIs><innerBoundaryIs>{INNER}</innerBoundaryIs></Polygon>"
)


def recorded(*moments):
    return "<gx:Track>" + "".join(f"<when/><gx:coord>{one}</gx:coord>" for one in moments) + "</gx:Track>"


@pytest.mark.parametrize("name", ["route.kml", "route.kmz"])
def test_the_samples_are_a_line_of_five_points(name):
    found = read_route((SAMPLES / name).read_bytes())
    assert found.lines == [[(44, -72.5), (44.05, -72.45), (44.1, -72.5), (44.15, -72.45), (44.2, -72.5)]]
    assert str(found) == "This file has a line of 5 points, 17.0 miles (27.4 km), and 0 waypoints."


@pytest.mark.parametrize(
    "data",
    [
        MY_MAP,
        MY_MAP.replace(b"www.opengis.net/kml/2.2", b"earth.google.com/kml/2.0"),
        zipped({"images/icon-1.png": plain_picture(), "legend.kml": kml(ROAD), "doc.kml": MY_MAP}),
        zipped({"__MACOSX/Run/._Autumn.KML": b"\0", "Run/Autumn.KML": MY_MAP}),
    ],
    ids=range(4),
)
def test_every_layer_of_a_map_is_read_in_order_and_its_pins_are_waypoints(data):
    found = read_route(data)
    assert found.lines == [[(44, -72), (44.05, -72)], [(44.05, -72), (44.2, -72)]]
    assert [point.name for point in found.waypoints] == ["Green", "Mill", "Mill", "Fox & Hounds"]
    assert (found.waypoints[-1].point, found.metres, found.straight) == ((44.15, -72), 22_264, False)
    assert "in 2 pieces" in str(found)


@pytest.mark.parametrize(
    "line",
    [
        geometry("LineString", "-72,44,310.5\t-73,45,-2"),
        geometry("LineString", "-72, 44, 0 -73 , 45"),
        geometry("LineString", "-7.2e1,44 -73,45"),
        recorded("-72 44 310", "", " -73 45"),
        f"<gx:MultiTrack>{recorded('-72 44 0', '-73 45 0')}{recorded('1 1 0')}</gx:MultiTrack>",
        f"<MultiGeometry>{geometry('LineString', '-72,44 -73,45')}{recorded('-72 44', '-73 45')}</MultiGeometry>",
    ],
    ids=range(6),
)
def test_a_line_reads_alike_however_it_is_written(line):
    assert read_route(kml(placemark("Road", line))).lines == [[(44, -72), (45, -73)]]


def test_one_placemark_can_hold_lines_and_a_pin():
    inner = f"<MultiGeometry>{geometry('LineString', '5,6 7,8')}{geometry('Point', '9,10')}</MultiGeometry>"
    found = read_route(
        kml(placemark("Inn", f"<MultiGeometry>{geometry('LineString', '1,2 3,4')}{inner}</MultiGeometry>"))
    )
    assert (found.lines, found.waypoints) == ([[(2, 1), (4, 3)], [(6, 5), (8, 7)]], [("Inn", 10, 9)])


def test_a_shape_is_the_line_only_when_there_is_no_other():
    loop = read_route(kml(placemark("Loop", SHAPE)))
    assert loop.lines == [[(0, 0), (0, 3), (3, 0), (0, 0)]]
    assert "outline of a shape" in str(loop)
    assert read_route(kml(placemark("Car park", SHAPE), ROAD)).lines == [[(44, -72), (45, -73)]]


@pytest.mark.parametrize(
    ("part", "told"),
    [
        (LINK, "leave “Keep data up to date with network link KML” unticked"),
        (placemark("Inn", "<address>1 High St</address>"), '"Inn" has an address but no position'),
        (placemark("", "<address>1 High St</address>") * 3, '"1 High St" and 2 more have an address'),
    ],
    ids=range(3),
)
def test_what_cannot_be_read_is_a_note_and_alone_it_is_a_refusal(part, told):
    assert told in str(read_route(kml(ROAD, part)))
    for alone in kml(part), zipped({"doc.kml": kml(part)}):
        with pytest.raises(BadInput, match=told):
            read_route(alone)


@pytest.mark.parametrize("coordinates", ["-72,5,44,1", "-72.5 44.1", "44,-120", "west,north", "1,2,0,3,4,0"])
def test_a_position_is_never_guessed(coordinates):
    with pytest.raises(BadInput, match="which is no place"):
        read_route(kml(placemark("Road", geometry("LineString", f"1,1 {coordinates}"))))


def test_the_limit_on_points_is_for_all_lines_together_and_nothing_past_it_is_read(monkeypatch):
    monkeypatch.setattr(reading, "MAX_POINTS", 4)
    assert read_route(kml(ROAD, ROAD)).lines
    with pytest.raises(BadInput, match="more than 4 points"):
        read_route(kml(ROAD, ROAD, placemark("More", geometry("LineString", "1,1 nonsense"))))
