"""What a page with a map needs."""

from functools import partial

from django.conf import settings

from rally.route.course import Course
from rally.route.tiles import tile_template


def map_context(course: Course) -> dict[str, object]:
    """For `_sketch.html` and `_map.html`. Only the second calls `map_data`."""
    credit = settings.TILE_CREDIT if settings.TILE_URL else ""
    return {"course": course, "tile_credit": credit, "map_data": partial(_map_data, course)}


def _map_data(course: Course) -> dict[str, object]:
    return {
        "tiles": tile_template(),
        "lines": course.lines,
        "pins": [vars(pin) for pin in course.pins],
    }
