"""The GPX file that players download. It is made afresh, so it has none of the organizer's own places."""

import re

from gpxpy.gpx import GPX, GPXRoute, GPXRoutePoint, GPXTrack, GPXTrackPoint, GPXTrackSegment, GPXWaypoint

from rally.route.course import Course

_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


def write_gpx(course: Course) -> str:
    name = _NOT_IN_XML.sub(" ", course.rally.name)
    gpx = GPX()
    gpx.creator, gpx.name = "Card Rally", name
    gpx.waypoints = [GPXWaypoint(*pin.point, name=_NOT_IN_XML.sub(" ", pin.title)) for pin in course.pins]
    if course.track and course.track.straight:  # a sat nav finds the roads between a route's points
        for line in course.lines:
            gpx.routes.append(GPXRoute(name))
            gpx.routes[-1].points = [GPXRoutePoint(*point) for point in line]
    elif course.lines:
        gpx.tracks.append(GPXTrack(name))
        gpx.tracks[0].segments = [GPXTrackSegment([GPXTrackPoint(*p) for p in line]) for line in course.lines]
    return gpx.to_xml("1.1")
