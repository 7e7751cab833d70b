"""The line and the waypoints of a GPX file.

Only positions and names are read. gpxpy's reader would refuse a whole file for an odd value in a
field that we never use, and takes every file for UTF-8.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from rally.route.places import Point, Waypoint
from rally.route.reading import (
    MAX_WAYPOINTS,
    Reading,
    name_of,
    point_in_file,
    reading_of,
    take_lines,
    take_waypoints,
)


def read_gpx(root: Element) -> Reading:
    """A track shows the roads taken, so it is preferred to a route."""
    waypoints = _waypoints(root.iterfind("wpt"))
    segments = root.iterfind("trk/trkseg")
    source, lines = "track", take_lines(map(_point, segment.iterfind("trkpt")) for segment in segments)
    if not lines:
        source, lines = "route", take_lines(map(_route_points, root.iterfind("rte")))
    named = [point for point in root.iterfind("rte/rtept") if name_of(point)]
    return replace(
        reading_of(source, lines, waypoints),
        straight=bool(lines) and source == "route" and root.find("rte//rpt") is None,
        route_points=_waypoints(named) if len(named) + len(waypoints) <= MAX_WAYPOINTS else [],
    )


def _route_points(route: Element) -> Iterator[Point]:
    """Garmin puts the bends of the road to the next point inside each point."""
    for point in route.iterfind("rtept"):
        yield _point(point)
        yield from map(_point, point.iter("rpt"))


def _waypoints(elements: Iterable[Element]) -> list[Waypoint]:
    return take_waypoints(Waypoint(name_of(element), *_point(element)) for element in elements)


def _point(element: Element) -> Point:
    return point_in_file(element.get("lat", ""), element.get("lon", ""))
