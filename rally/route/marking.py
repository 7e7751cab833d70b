"""Putting the stops on the map, and naming checkpoints after the waypoints that they are at."""

from collections.abc import Mapping, Sequence

from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import Rally
from rally.places import change_place
from rally.route.course import SAME_PLACE, Course, Stop
from rally.route.places import Point, Waypoint, in_driving_order, metres_between

Places = dict[str, Point | None]  # by the stop's key


def mark_stops(
    rally: Rally, moved: Mapping[str, Point | None], ticked: Sequence[Waypoint], *, by: Actor
) -> None:
    """Moves these stops, where None is off the map. The ticked waypoints, and no others, are checkpoints."""
    with changing(rally) as log:
        course = Course(rally)
        route = course.route
        places = {**route.pins, **moved, **_checkpoint_places(course, moved, ticked)}
        pins = {key: list(point) for key, point in places.items() if point}
        names = {stop.key: _name(course, stop, places[stop.key]) for stop in course.checkpoints}
        for stop in course.checkpoints:
            was, name = route.names.get(stop.key, ""), names[stop.key]
            follows = name not in (was, stop.place) and stop.place in ("", was)
            if stop.site and follows and (name or not stop.site.letter):  # in a zone each needs a name
                change_place(stop.site, {"place": name}, by=by)
        names = {key: name for key, name in names.items() if name}
        if (pins, names) != (route.pins, route.names):
            route.pins, route.names = pins, names
            route.save()
            log(by, "stops placed on the map")


def _checkpoint_places(
    course: Course, moved: Mapping[str, Point | None], ticked: Sequence[Waypoint]
) -> Places:
    """A new tick takes a checkpoint that has no place. Only a tick for every one replaces them all."""
    unticked = course.waypoint_at.keys() - {waypoint.point for waypoint in ticked}
    places = {
        stop.key: moved.get(stop.key, None if stop.point in unticked else stop.point)
        for stop in course.checkpoints
    }
    new = [waypoint for waypoint in ticked if waypoint.point not in places.values()]
    free = [key for key, point in places.items() if not point]
    if len(ticked) > len(places):
        raise Refused(
            f"You ticked {len(ticked)} waypoints, and the rules have checkpoints for {len(places)}. "
            "Tick fewer, or add checkpoints under Set-up, Rules."
        )
    if len(new) > len(free):
        if len(ticked) < len(places):
            raise Refused(
                f"Which checkpoint is {new[-1]} for? It would replace one that has a place. "
                "Choose the checkpoint, and save again."
            )
        new, free = list(ticked), list(places)
    in_order = (waypoint.point for waypoint in in_driving_order(new, course.lines))
    return places | dict(zip(free, in_order, strict=False))


def _name(course: Course, stop: Stop, point: Point | None) -> str:
    """What a waypoint calls this stop once it is at that point. A nudge doesn't lose the name."""
    if point and point in course.waypoint_at:
        return course.waypoint_at[point].name
    near = point and stop.point and metres_between(point, stop.point) < SAME_PLACE
    return course.route.names.get(stop.key, "") if near else ""
