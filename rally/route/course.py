"""A rally's route as its pages show it."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from rally.models import Checkpoint, Rally
from rally.models.route import Picture, Route, Track
from rally.route.navigating import links_to
from rally.route.pictures import picture_of
from rally.route.places import Point, Waypoint, metres_between, show_distance
from rally.route.sketch import Sketch, sketch
from rally.sites import Site, sites_of

START, FINISH = "start", "finish"
SAME_PLACE = 150  # metres


@dataclass(frozen=True)
class Stop:
    """The start, one place of a checkpoint, or the finish."""

    key: str
    name: str
    place: str
    point: Point | None
    site: Site | None = None

    @property
    def checkpoint(self) -> Checkpoint | None:
        return self.site.checkpoint if self.site else None

    @property
    def sign(self) -> str:
        return self.site.sign if self.site else self.name[0]

    @property
    def address(self) -> str:
        return self.site.place.address if self.site else ""


@dataclass(frozen=True)
class Pin:
    sign: str
    title: str
    point: Point
    address: str = ""


class Course:
    """Each part is fetched when a page first asks for it."""

    def __init__(self, rally: Rally) -> None:
        self.rally = rally

    @cached_property
    def route(self) -> Route:
        return Route.objects.filter(rally=self.rally).first() or Route(rally=self.rally)

    @cached_property
    def track(self) -> Track | None:
        return Track.objects.filter(rally=self.rally, removed=False).first()

    @cached_property
    def picture(self) -> Picture | None:
        return picture_of(self.rally, Picture.Kind.MAP)

    @cached_property
    def lines(self) -> list[list[Point]]:
        return [[Point(*point) for point in line] for line in self.track.lines] if self.track else []

    @cached_property
    def waypoints(self) -> list[Waypoint]:
        return [Waypoint(*waypoint) for waypoint in self.track.waypoints] if self.track else []

    @cached_property
    def waypoint_at(self) -> dict[Point, Waypoint]:
        """In the file's order. Of two at one place, the first stands for both."""
        found: dict[Point, Waypoint] = {}
        for waypoint in self.waypoints:
            found.setdefault(waypoint.point, waypoint)
        return found

    @property
    def distance(self) -> str:
        if not (self.track and self.lines):
            return ""
        return "at least " * self.track.straight + show_distance(self.track.metres)

    @property
    def steps(self) -> list[str]:
        return [line.strip() for line in self.route.directions.splitlines() if line.strip()]

    @property
    def steps_are_numbered(self) -> bool:
        """If the organizer numbered the steps, those numbers are kept: one step may refer to another."""
        return any(re.match(r"[0-9]+[.)]\s", step) for step in self.steps)

    @property
    def ends(self) -> dict[str, Point]:
        return {START: self.lines[0][0], FINISH: self.lines[-1][-1]} if self.lines else {}

    @cached_property
    def stops(self) -> list[Stop]:
        """The start and the finish are the ends of the line, unless they were placed."""
        at = self.ends | {key: Point(*point) for key, point in self.route.pins.items()}
        checkpoints = [
            Stop(site.key, f"Checkpoint {site.sign}", site.place.place, at.get(site.key), site)
            for site in sites_of(self.rally)
        ]
        return [
            Stop(START, "Start", self.rally.place, at.get(START)),
            *checkpoints,
            Stop(FINISH, "Finish", self.rally.finish_address, at.get(FINISH)),
        ]

    @property
    def checkpoints(self) -> list[Stop]:
        return self.stops[1:-1]

    @property
    def zones(self) -> list[list[Stop]]:
        """The stops, with each checkpoint's together."""
        return [list(stops) for _, stops in groupby(self.stops, lambda stop: stop.checkpoint or stop.key)]

    @cached_property
    def pins(self) -> list[Pin]:
        """On a round trip the start and the finish share a pin, or one would hide the other."""
        pins = [
            Pin(
                stop.sign, f"{stop.name}: {stop.place}" if stop.place else stop.name, stop.point, stop.address
            )
            for stop in self.stops
            if stop.point
        ]
        start, finish = self.stops[0].point, self.stops[-1].point
        if start and finish and metres_between(start, finish) < SAME_PLACE:
            return [*pins[1:-1], Pin("S/F", "Start and finish", finish)]
        return pins

    @cached_property
    def sketch(self) -> Sketch | None:
        pins = [(pin.sign, pin.point) for pin in self.pins]
        return sketch(self.lines, pins) if pins else None

    @property
    def navigation(self) -> dict[str, str]:
        """Links to the finish. The address is preferred to the track's end, which may be someone's home."""
        finish = self.stops[-1]
        destination = finish.point if FINISH in self.route.pins else finish.place or finish.point
        return links_to(str(destination or ""))
