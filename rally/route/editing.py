"""Changing the route and the pictures."""

from collections.abc import Mapping, Sequence

from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import Rally
from rally.models.route import Picture, Route, Track
from rally.route.course import Course
from rally.route.gpx_reader import Reading, read_gpx
from rally.route.pictures import redraw
from rally.route.places import Point, Waypoint, in_driving_order
from rally.setup import change_checkpoint


def upload_gpx(rally: Rally, data: bytes, *, by: Actor) -> Reading:
    reading = read_gpx(data)
    values = {
        "lines": reading.lines,
        "waypoints": list(dict.fromkeys([*reading.waypoints, *reading.route_points])),
        "metres": reading.metres,
        "straight": reading.straight,
        "removed": False,
    }
    with changing(rally) as log:
        Track.objects.update_or_create(rally=rally, defaults=values)
        log(by, "GPX file uploaded", detail=str(reading))
    return reading


def upload_picture(rally: Rally, kind: Picture.Kind, data: bytes, *, by: Actor) -> None:
    values = redraw(data, kind)
    with changing(rally) as log:
        Picture.objects.update_or_create(rally=rally, kind=kind, defaults={**values, "removed": False})
        log(by, f"{kind.label} uploaded")


def set_gpx_removed(rally: Rally, removed: bool, *, by: Actor) -> None:
    with changing(rally) as log:
        if Track.objects.filter(rally=rally, removed=not removed).update(removed=removed):
            log(by, "GPX file removed" if removed else "GPX file put back")


def set_picture_removed(rally: Rally, kind: Picture.Kind, removed: bool, *, by: Actor) -> None:
    with changing(rally) as log:
        if Picture.objects.filter(rally=rally, kind=kind, removed=not removed).update(removed=removed):
            log(by, f"{kind.label} removed" if removed else f"{kind.label} put back")


def write_directions(rally: Rally, directions: str, *, by: Actor) -> None:
    with changing(rally) as log:
        if Course(rally).route.directions != directions:
            Route.objects.update_or_create(rally=rally, defaults={"directions": directions})
            log(by, "directions changed")


def place_pins(rally: Rally, points: Mapping[str, Point | None], *, by: Actor) -> None:
    """Moves these stops, by their keys. None takes one off the map."""
    with changing(rally) as log:
        route, _ = Route.objects.get_or_create(rally=rally)
        route.pins = {key: point for key, point in {**route.pins, **points}.items() if point}
        route.save(update_fields=["pins"])
        log(by, "stops placed on the map")


def tick_checkpoints(rally: Rally, ticked: Sequence[Waypoint], *, by: Actor) -> list[Waypoint]:
    """They become checkpoints 1, 2, … in driving order, and name those that the organizer hasn't named."""
    with changing(rally):
        course = Course(rally)
        checkpoints = list(rally.checkpoints.all())
        if len(ticked) > len(checkpoints):
            raise Refused(
                f"You ticked {len(ticked)} waypoints, and the rules have checkpoints for {len(checkpoints)}. "
                "Tick fewer, or add checkpoints under Set-up, Rules."
            )
        in_order = in_driving_order(ticked, course.lines)
        listed = {waypoint.point: waypoint for waypoint in course.waypoints}
        points: dict[str, Point | None] = {}
        for index, (checkpoint, stop) in enumerate(zip(checkpoints, course.stops[1:-1], strict=True)):
            before = listed.get(stop.point) if stop.point else None
            now = in_order[index] if index < len(in_order) else None
            if now or before:  # a place that was clicked on the map stays
                points[stop.key] = now.point if now else None
                name = now.name if now else ""
                if checkpoint.place != name and checkpoint.place in ("", before and before.name):
                    change_checkpoint(checkpoint, {"place": name}, by=by)
        place_pins(rally, points, by=by)
        return in_order


def copy_route(source: Rally, target: Rally) -> None:
    """The route, its picture and the logo, for a rally that has none yet."""
    with changing(target) as log:
        rows: list[Route | Track | Picture] = [
            *Route.objects.filter(rally=source),
            *Track.objects.filter(rally=source, removed=False),
            *Picture.objects.filter(rally=source, removed=False),
        ]
        for row in rows:
            row.pk, row.rally, log.changed = None, target, True
            row.save(force_insert=True)
