"""The lines and the placemarks of a KML file, in all its layers. A link in it is never followed."""

import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from rally.route.places import Point, Waypoint
from rally.route.reading import (
    EXPORT_AGAIN,
    Reading,
    name_of,
    point_in_file,
    reading_of,
    take_lines,
    take_waypoints,
)
from scoring.errors import BadInput, quoted

# Spaces part the positions, but some programs write them after the commas too. A fourth number is a fault.
_POSITION = re.compile(r"[^\s,]+(?:\s*,\s*[^\s,]+){0,3}")


def read_kml(root: Element) -> Reading:
    waypoints = take_waypoints(_waypoints(root))
    notes = list(_left_out(root))
    lines = take_lines(_points(one) for one in root.iter() if one.tag in ("LineString", "Track"))
    # In My Maps, a line that is drawn back to its start turns into a shape.
    if not lines and (lines := take_lines(map(_points, root.iterfind(".//outerBoundaryIs/LinearRing")))):
        notes.append("The line is the outline of a shape, since the file has no other.")
    # A recorder may write one drive twice: as a line, and as a track with its times.
    lines = list({tuple(line): line for line in lines}.values())
    if len(lines) > 1:
        notes.append(f"The line is in {len(lines):,} pieces. To drop some, export just the route’s layer.")
    if notes and not (lines or waypoints):
        raise BadInput(" ".join(["This file has no line and no waypoints.", *notes]))
    return replace(reading_of("line", lines, waypoints), notes=notes)


def _waypoints(root: Element) -> Iterator[Waypoint]:
    for placemark in root.iter("Placemark"):
        name = name_of(placemark)
        for pin in placemark.iter("Point"):
            yield from (Waypoint(name, *point) for point in _points(pin))


def _left_out(root: Element) -> Iterator[str]:
    if root.find(".//NetworkLink") is not None:
        yield (
            "It links to a map elsewhere, which isn’t fetched. In Google My Maps, choose “Export to "
            "KML/KMZ” and leave “Keep data up to date with network link KML” unticked."
        )
    # My Maps exports the rows of an imported spreadsheet without the positions that it found for them.
    unplaced = [one for one in root.iterfind(".//Placemark[address]") if one.find(".//coordinates") is None]
    if unplaced:
        first = quoted(name_of(unplaced[0]) or unplaced[0].findtext("address"))
        which = f"{first} and {len(unplaced) - 1:,} more have" if unplaced[1:] else f"{first} has"
        yield f"{which} an address but no position. To put a stop there, click the map."


def _points(geometry: Element) -> Iterator[Point]:
    for position in _POSITION.finditer(geometry.findtext("coordinates", "")):
        yield _point(position[0], ",")
    for moment in geometry.findall("coord"):  # a track's, which is empty where the signal was lost
        if text := (moment.text or "").strip():
            yield _point(text, None)


def _point(position: str, separator: str | None) -> Point:
    """The longitude comes first, and a height may follow the latitude."""
    numbers = position.split(separator, 3)
    if len(numbers) not in (2, 3):
        raise BadInput(f"A point in this file is at {quoted(position)}, which is no place. {EXPORT_AGAIN}")
    return point_in_file(latitude=numbers[1], longitude=numbers[0])
