"""A place as a person types it, or copies it from a map app or a GPS unit."""

import re
from typing import NamedTuple

from rally.route.places import Point, point_at
from scoring.errors import BadInput, quoted

# Phones curl their quotes, and few keyboards have a degree sign or a prime.
_PLAIN_MARKS = str.maketrans("−–º˚*′’‘´″”“", "--°°°''''\"\"\"")
_NUMBER = r"[0-9]{1,3}(?:[.,][0-9]+)?"
_ANGLE = re.compile(
    rf"""(?P<before>[NSEW])?\ ?(?P<sign>[-+])?(?P<degrees>{_NUMBER})
    (?:
        (?:\ ?[°:]\ ?|\ )(?P<minutes>{_NUMBER})
        (?:(?:\ ?[':]\ ?|\ )(?P<seconds>{_NUMBER})\ ?(?:"|'')?|\ ?'?)
      | \ ?°?
    )
    \ ?(?P<after>[NSEW])?""",
    re.VERBOSE,
)
_BETWEEN = re.compile(r"[ ,;/]+|(?<=[NSEW])|(?=[NSEW])")


class _Angle(NamedTuple):
    degrees: float
    side: str  # N, S, E, W or nothing
    side_first: bool
    numbers: int


def parse_point(typed: str) -> Point:
    """`44.26, -72.58`, `44°15'36"N 72°34'48"W` or `N44 15.600 W072 34.800`. It must read in only one way."""
    text = " ".join(typed.upper().translate(_PLAIN_MARKS).split()).strip("() ")
    halves = ((_angle(text[: gap.start()]), _angle(text[gap.end() :])) for gap in _BETWEEN.finditer(text))
    points = {point for one, other in halves if one and other and (point := _point(one, other))}
    if len(points) == 1 and not ("," in text and _angle(text)):  # "44,26" could be one number
        return points.pop()
    raise BadInput(
        f"{quoted(typed)} is not a place. Write latitude, then longitude: 44.2601, -72.5754 "
        "or 44°15'36\"N 72°34'31\"W."
    )


def _angle(text: str) -> _Angle | None:
    if not (match := _ANGLE.fullmatch(text)) or (match["before"] and match["after"]):
        return None
    side = match["before"] or match["after"] or ""
    numbers = [float(one.replace(",", ".")) for one in match.group("degrees", "minutes", "seconds") if one]
    if any(one >= 60 for one in numbers[1:]) or not all(one.is_integer() for one in numbers[:-1]):
        return None
    if match["sign"] and side in ("S", "W"):
        return None
    size = sum(number / 60**place for place, number in enumerate(numbers))
    degrees = -size if match["sign"] == "-" or side in ("S", "W") else size
    return _Angle(degrees, side, bool(match["before"]), len(numbers))


def _point(latitude: _Angle, longitude: _Angle) -> Point | None:
    """Unless both have letters they must be written alike, or half of a place would pass for a whole one."""
    if latitude.side and longitude.side:
        if latitude.side in "EW":
            latitude, longitude = longitude, latitude
    elif latitude.numbers != longitude.numbers or latitude.side_first or longitude.side_first:
        return None
    if latitude.side in ("E", "W") or longitude.side in ("N", "S"):
        return None
    try:
        return point_at(str(latitude.degrees), str(longitude.degrees))
    except ValueError:
        return None
