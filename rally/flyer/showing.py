"""The flyer as pages show it."""

import re
from typing import NamedTuple

from rally.flyer.sponsors import sponsors_of
from rally.models import Flyer, Picture, Rally, Sponsor
from rally.per_version import PerVersion
from rally.route.pictures import picture_of

_DENSE = 700  # characters
_HALF_DAY = r"\s?[ap]\.?m\b\.?"
_TIME = rf"(?:\d\d?[:.h]\d\d(?:{_HALF_DAY})?|\d\d?{_HALF_DAY}|noon|midday|midnight)"
_TIMED = re.compile(rf"((?:(?:{_TIME}|\d\d?)\s?(?:[-–—]|to)\s?)?{_TIME})[,:]?\s+(?:[-–—]\s+)?(.+)", re.I)


class Look(NamedTuple):
    """What every ticket shows of the flyer."""

    colour: str
    sponsors: list[Sponsor]


_looks = PerVersion[Look]()


def look_of(rally: Rally) -> Look:
    return _looks.get(rally, lambda rally: Look(Flyer.of(rally).colour, sponsors_of(rally)))


def flyer_context(rally: Rally) -> dict[str, object]:
    """With the rulebook's, the context for the public page and for `rally/flyer/_sheet.html`."""
    flyer = Flyer.of(rally)
    return {
        "flyer": flyer,
        "timetable": timetable(flyer.timetable),
        "fullness": _fullness(flyer),
        "photo": picture_of(rally, Picture.Kind.PHOTO),
        "logo": picture_of(rally, Picture.Kind.LOGO),
    }


def _fullness(flyer: Flyer) -> str:
    """On paper, a bare flyer says how to play, and a dense one is in smaller type."""
    length = len(flyer.description + flyer.timetable + flyer.own_rules)
    return "dense" if length > _DENSE else "" if length else "bare"


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def timetable(text: str) -> list[tuple[str, str]]:
    """Each line's time, as it was typed, and the rest. It only sets the times in a column of their own."""
    return [(timed[1], timed[2]) if (timed := _TIMED.fullmatch(line)) else ("", line) for line in lines(text)]
