"""The route as a drawing that fits any screen or sheet of paper, with or without the tiles behind it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, product

from rally.route.places import Point
from rally.route.tiles import TILE_SIZE, tile_address

_ROOM = (800, 560)  # the most that the route may take up, in the tiles' pixels
_CLOSEST_ZOOM = 16
_EDGE_OF_THE_MAP = 85.05  # degrees north and south


@dataclass(frozen=True)
class Sketch:
    width: int
    height: int
    path: str
    pins: list[tuple[str, int, int]]
    tiles: list[tuple[str, int, int]]

    @property
    def pin_scale(self) -> float:
        """Keeps a pin the same size on the page, however far the drawing is stretched."""
        return self.width / 600


def sketch(lines: Sequence[Sequence[Point]], pins: Sequence[tuple[str, Point]]) -> Sketch:
    xs, ys = zip(*map(_mercator, [*(p for line in lines for p in line), *(p for _, p in pins)]), strict=True)
    wide, tall = max(xs) - min(xs), max(ys) - min(ys)
    filled = max(wide / _ROOM[0], tall / _ROOM[1])
    zoom = max((z for z in range(_CLOSEST_ZOOM + 1) if filled * TILE_SIZE * 2**z <= 1), default=0)
    world = TILE_SIZE * 2**zoom
    width, height = (round(side * max(filled * world, 0.5) * 1.2) for side in _ROOM)
    left = round(((min(xs) + max(xs)) * world - width) / 2)
    top = round(((min(ys) + max(ys)) * world - height) / 2)

    def pixel(point: Point) -> tuple[int, int]:
        x, y = _mercator(point)
        return round(x * world - left), round(y * world - top)

    columns = range(left // TILE_SIZE, (left + width) // TILE_SIZE + 1)
    rows = range(max(top // TILE_SIZE, 0), min((top + height) // TILE_SIZE + 1, 2**zoom))
    return Sketch(
        width,
        height,
        path="".join("M" + " ".join(f"{x},{y}" for (x, y), _ in groupby(map(pixel, line))) for line in lines),
        pins=[(sign, *pixel(point)) for sign, point in pins],
        tiles=[
            (address, column * TILE_SIZE - left, row * TILE_SIZE - top)
            for column, row in product(columns, rows)
            if (address := tile_address(zoom, column % 2**zoom, row))
        ],
    )


def _mercator(point: Point) -> tuple[float, float]:
    """From 0 to 1, eastwards and southwards."""
    latitude = math.radians(max(-_EDGE_OF_THE_MAP, min(point.latitude, _EDGE_OF_THE_MAP)))
    return point.longitude / 360 + 0.5, 0.5 - math.asinh(math.tan(latitude)) / math.tau
