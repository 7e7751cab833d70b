"""The line and the waypoints of a GPX file.

Only positions and names are read. gpxpy's reader would refuse a whole file for an odd value in a
field that we never use, and takes every file for UTF-8.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from rally.route.places import Point, Waypoint, length_of, point_at, show_distance, thinned
from scoring.errors import BadInput, quoted

MAX_LINES = 2_000
MAX_WAYPOINTS = 1_000
POINTS_KEPT = 5_000  # more would be slow to reach a phone, and no better to look at
_EXPORT = "Export the route as GPX from your map app or sat nav, and try again."


@dataclass(frozen=True)
class Reading:
    source: str  # "track" or "route"; empty when there is no line
    lines: list[list[Point]]
    points: int  # in the file, before thinning
    metres: int
    straight: bool
    waypoints: list[Waypoint]
    route_points: list[Waypoint]  # those with a name, since planners put the stops there

    def __str__(self) -> str:
        waypoints = f"{len(self.waypoints)} waypoint{'s' * (len(self.waypoints) != 1)}"
        if not self.lines:
            return f"This file has {waypoints} and no line, so the map shows only the places that you mark."
        line = f"a {self.source} of {self.points:,} points, {show_distance(self.metres)}"
        return f"This file has {line}, and {waypoints}."


def read_gpx(data: bytes) -> Reading:
    """A track shows the roads taken, so it is preferred to a route."""
    root = _root(data)
    routes = root.findall("{*}rte")
    source, lines = "track", _lines(part.iterfind("{*}trkpt") for part in root.iterfind("{*}trk/{*}trkseg"))
    if not lines:
        source, lines = "route", _lines(map(_route_points, routes))
    waypoints = _waypoints(root.findall("{*}wpt"))
    if not (lines or waypoints):
        raise BadInput(f"This GPX file has no line and no waypoints. {_EXPORT}")
    named = [point for route in routes for point in route.iterfind("{*}rtept") if _name(point)]

    points, metres = sum(map(len, lines)), length_of(lines)
    return Reading(
        source=source if lines else "",
        lines=[thinned(line, max(metres / POINTS_KEPT, 1)) for line in lines]
        if points > POINTS_KEPT
        else lines,
        points=points,
        metres=round(metres),
        straight=bool(lines) and source == "route" and root.find("{*}rte//{*}rpt") is None,
        waypoints=waypoints,
        route_points=_waypoints(named) if len(named) + len(waypoints) <= MAX_WAYPOINTS else [],
    )


def _root(data: bytes) -> Element:
    if not data.strip():
        raise BadInput("This file is empty.")
    try:
        root: Element = fromstring(data.strip(b" \t\r\n") if data[:1].isspace() else data)
    except DefusedXmlException as error:
        raise BadInput(f"This file defines XML entities, which GPX has no use for. {_EXPORT}") from error
    except (ParseError, ValueError, LookupError) as error:  # the last two for an encoding that it lacks
        if b"<gpx" in data[:2000]:
            raise BadInput(f"This GPX file is damaged ({error}). {_EXPORT}") from error
        raise BadInput(f"This is not a GPX file. {_EXPORT}") from error
    if (kind := root.tag.rpartition("}")[2]) != "gpx":
        raise BadInput(f"This is a {quoted(kind)} file, not a GPX file. {_EXPORT}")
    return root


def _route_points(route: Element) -> Iterator[Element]:
    """Garmin puts the bends of the road to the next point inside each point."""
    for point in route.iterfind("{*}rtept"):
        yield point
        yield from point.iterfind(".//{*}rpt")


def _lines(parts: Iterable[Iterable[Element]]) -> list[list[Point]]:
    lines = [line for part in parts if len(line := [_point(element) for element in part]) > 1]
    if len(lines) > MAX_LINES:
        raise BadInput(f"This file’s line is in more than {MAX_LINES:,} pieces. Export just the one route.")
    return lines


def _waypoints(elements: list[Element]) -> list[Waypoint]:
    if len(elements) > MAX_WAYPOINTS:
        raise BadInput(f"This file has more than {MAX_WAYPOINTS:,} waypoints. Export just the one route.")
    return [Waypoint(_name(element), *_point(element)) for element in elements]


def _name(element: Element) -> str:
    return " ".join(element.findtext("{*}name", "").split())[:100]


def _point(element: Element) -> Point:
    latitude, longitude = element.get("lat", ""), element.get("lon", "")
    try:
        return point_at(latitude, longitude)
    except ValueError as error:
        place = f"latitude {quoted(latitude)}, longitude {quoted(longitude)}"
        raise BadInput(f"A point in this file is at {place}, which is no place. {_EXPORT}") from error
