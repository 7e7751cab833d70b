"""The GPX file that players download. It is made afresh, so it has none of the organizer's own places."""

import re

from gpxpy.gpx import GPX, GPXRoute, GPXRoutePoint, GPXTrack, GPXTrackPoint, GPXTrackSegment, GPXWaypoint

from rally.route.course import Course, Pin, Stop

_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


def write_gpx(course: Course) -> str:
    """Some apps show a file's description and others its line's, so both have the directions."""
    name, ends = _text(course.rally.name), [course.stops[0], course.stops[-1]]
    description = _text(*_addresses(ends), *course.steps)
    gpx = GPX()
    gpx.creator, gpx.name, gpx.description = "Card Rally", name, description
    gpx.waypoints = [_waypoint(pin, ends) for pin in course.pins]
    if course.track and course.track.straight:  # a sat nav finds the roads between a route's points
        for line in course.lines:
            gpx.routes.append(GPXRoute(name))
            gpx.routes[-1].points = [GPXRoutePoint(*point) for point in line]
        gpx.routes[0].description = description
    elif course.lines:
        gpx.tracks.append(GPXTrack(name, description))
        gpx.tracks[0].segments = [GPXTrackSegment([GPXTrackPoint(*p) for p in line]) for line in course.lines]
    return gpx.to_xml("1.1")


def _waypoint(pin: Pin, ends: list[Stop]) -> GPXWaypoint:
    """A sat nav may cut the name short, so the address is the description too."""
    here = [stop for stop in ends if stop.sign in pin.sign]
    return GPXWaypoint(
        *pin.point, name=_text(pin.title), description=_text(*_addresses(here)) or _text(pin.address)
    )


def _addresses(stops: list[Stop]) -> list[str]:
    return [f"{stop.name}: {stop.place}" for stop in stops if stop.place]


def _text(*lines: str) -> str | None:
    return "\n".join(_NOT_IN_XML.sub(" ", line) for line in lines) or None
