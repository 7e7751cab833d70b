"""Points on the Earth, and the distances between them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from gpxpy.geo import haversine_distance

_METRES_IN_A_MILE = 1609.344


class Point(NamedTuple):
    latitude: float
    longitude: float

    def __str__(self) -> str:
        return f"{self.latitude:.5f}, {self.longitude:.5f}"


class Waypoint(NamedTuple):
    name: str
    latitude: float
    longitude: float

    def __str__(self) -> str:
        return self.name or str(self.point)

    @property
    def point(self) -> Point:
        return Point(self.latitude, self.longitude)


def point_at(latitude: str, longitude: str) -> Point:
    """Rounded to about a metre. Raises ValueError for a place that isn't on the Earth."""
    point = Point(*(round(float(degrees.replace(",", ".")), 5) for degrees in (latitude, longitude)))
    if not (abs(point.latitude) <= 90 and abs(point.longitude) <= 180):
        raise ValueError(point)
    return point


def metres_between(one: Point, other: Point) -> float:
    return haversine_distance(*one, *other)


def length_of(lines: Sequence[Sequence[Point]]) -> float:
    """In metres, without the gaps between the lines."""
    return sum(metres_between(*step) for line in lines for step in pairwise(line))


def show_distance(metres: float) -> str:
    return f"{metres / _METRES_IN_A_MILE:,.1f} miles ({metres / 1000:,.1f} km)"


def thinned(line: Sequence[Point], metres: float) -> list[Point]:
    """Both ends, and between them no point closer than this to the one before."""
    kept = [line[0]]
    for point in line[1:-1]:
        if metres_between(kept[-1], point) >= metres:
            kept.append(point)
    return [*kept, line[-1]]


def in_driving_order(waypoints: Sequence[Waypoint], lines: Sequence[Sequence[Point]]) -> list[Waypoint]:
    """By where the line comes closest to each. With no line, they stay as they are."""
    steps = [step for line in lines for step in pairwise(line)]

    def progress(waypoint: Waypoint) -> tuple[int, float]:
        here = waypoint.point
        detours = [metres_between(a, here) + metres_between(here, b) - metres_between(a, b) for a, b in steps]
        nearest = detours.index(min(detours))
        return nearest, metres_between(steps[nearest][0], here)

    return sorted(waypoints, key=progress) if steps else list(waypoints)
