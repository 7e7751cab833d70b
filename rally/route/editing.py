"""Changing the route and the pictures."""

from rally.actors import Actor
from rally.changes import changing
from rally.models import Rally
from rally.models.route import Picture, Route, Track
from rally.route.course import Course
from rally.route.pictures import redraw
from rally.route.reading import Reading
from rally.route.route_file import read_route


def upload_gpx(rally: Rally, data: bytes, *, by: Actor) -> Reading:
    """KML and KMZ too."""
    reading = read_route(data)
    values = {
        "lines": reading.lines,
        "waypoints": list(dict.fromkeys([*reading.waypoints, *reading.route_points])),
        "metres": reading.metres,
        "straight": reading.straight,
        "removed": False,
    }
    with changing(rally) as log:
        before = list(Track.objects.filter(rally=rally).values())
        Track.objects.update_or_create(rally=rally, defaults=values)
        if list(Track.objects.filter(rally=rally).values()) != before:  # as stored, where tuples are lists
            log(by, "route file uploaded", detail=str(reading))
    return reading


def upload_picture(rally: Rally, kind: Picture.Kind, data: bytes, *, by: Actor) -> None:
    values = redraw(data, kind)
    with changing(rally) as log:
        if not Picture.objects.filter(
            rally=rally, kind=kind, digest=values["digest"], removed=False
        ).exists():
            Picture.objects.update_or_create(rally=rally, kind=kind, defaults={**values, "removed": False})
            log(by, f"{kind.label} uploaded")


def set_gpx_removed(rally: Rally, removed: bool, *, by: Actor) -> None:
    with changing(rally) as log:
        if Track.objects.filter(rally=rally, removed=not removed).update(removed=removed):
            log(by, "route file removed" if removed else "route file put back")


def set_picture_removed(rally: Rally, kind: Picture.Kind, removed: bool, *, by: Actor) -> None:
    with changing(rally) as log:
        if Picture.objects.filter(rally=rally, kind=kind, removed=not removed).update(removed=removed):
            log(by, f"{kind.label} removed" if removed else f"{kind.label} put back")


def write_directions(rally: Rally, directions: str, *, by: Actor) -> None:
    with changing(rally) as log:
        if Course(rally).route.directions != directions:
            Route.objects.update_or_create(rally=rally, defaults={"directions": directions})
            log(by, "directions changed")


def copy_route(source: Rally, target: Rally) -> None:
    """The route and all the pictures, for a rally that has none yet."""
    with changing(target) as log:
        rows: list[Route | Track | Picture] = [
            *Route.objects.filter(rally=source),
            *Track.objects.filter(rally=source, removed=False),
            *Picture.objects.filter(rally=source, removed=False),
        ]
        for row in rows:
            row.pk, row.rally, log.changed = None, target, True
            row.save(force_insert=True)
