"""What a route file holds, whichever its format, and how much of it is taken."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from xml.etree.ElementTree import Element

from rally.route.places import Point, Waypoint, length_of, point_at, show_distance, thinned
from scoring.errors import BadInput, quoted

MAX_LINES = 2_000
MAX_POINTS = 500_000
MAX_WAYPOINTS = 1_000
POINTS_KEPT = 5_000  # more would be slow to reach a phone, and no better to look at
_LONGEST_NAME = 100
EXPORT_AGAIN = "Export the route from your map app or sat nav as GPX, KML or KMZ, and try again."
EXPORT_LESS = "Export just the one route."


@dataclass(frozen=True)
class Reading:
    source: str  # what the file calls its line: "track", "route" or "line"
    lines: list[list[Point]]
    points: int  # in the file, before thinning
    metres: int
    waypoints: list[Waypoint]
    straight: bool = False
    route_points: Sequence[Waypoint] = ()  # those with a name, since planners put the stops there
    notes: Sequence[str] = ()

    def __str__(self) -> str:
        waypoints = f"{len(self.waypoints)} waypoint{'s' * (len(self.waypoints) != 1)}"
        if self.lines:
            found = (
                f"a {self.source} of {self.points:,} points, {show_distance(self.metres)}, and {waypoints}"
            )
        else:
            found = f"{waypoints} and no line, so the map shows only the places that you mark"
        return " ".join([f"This file has {found}.", *self.notes])


def reading_of(source: str, lines: list[list[Point]], waypoints: list[Waypoint]) -> Reading:
    points, metres = sum(map(len, lines)), length_of(lines)
    if points > POINTS_KEPT:
        lines = [thinned(line, max(metres / POINTS_KEPT, 1)) for line in lines]
    return Reading(source, lines, points, round(metres), waypoints)


def take_lines(parts: Iterable[Iterable[Point]]) -> list[list[Point]]:
    """One point is no line. Nothing is read beyond a limit."""
    lines, room = [], MAX_POINTS
    for part in parts:
        line = list(islice(part, room + 1))
        if (room := room - len(line)) < 0:
            raise BadInput(f"This file’s line has more than {MAX_POINTS:,} points. {EXPORT_LESS}")
        if len(line) > 1:
            lines.append(line)
        if len(lines) > MAX_LINES:
            raise BadInput(f"This file’s line is in more than {MAX_LINES:,} pieces. {EXPORT_LESS}")
    return lines


def take_waypoints(found: Iterable[Waypoint]) -> list[Waypoint]:
    waypoints = list(islice(found, MAX_WAYPOINTS + 1))
    if len(waypoints) > MAX_WAYPOINTS:
        raise BadInput(f"This file has more than {MAX_WAYPOINTS:,} waypoints. {EXPORT_LESS}")
    return waypoints


def name_of(element: Element) -> str:
    return " ".join(element.findtext("name", "").split(maxsplit=_LONGEST_NAME))[:_LONGEST_NAME]


def point_in_file(latitude: str, longitude: str) -> Point:
    try:
        return point_at(latitude, longitude)
    except ValueError as error:
        place = f"latitude {quoted(latitude)}, longitude {quoted(longitude)}"
        raise BadInput(f"A point in this file is at {place}, which is no place. {EXPORT_AGAIN}") from error
