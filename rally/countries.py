"""How a club's country writes dates, times and money, in English."""

from datetime import date, datetime, time
from functools import cache

from babel import Locale, localedata
from babel.core import get_global
from babel.dates import format_date, format_skeleton, format_time
from babel.numbers import get_territory_currencies

# For a rally with no country, and then what Babel calls each style.
_DAYS = {
    "full": ("EEEE d MMMM y", "full"),
    "long": ("d MMMM y", "long"),
    "medium": ("d MMM y", "medium"),
    "month": ("d MMMM", "MMMMd"),
    "short": ("d MMM", "MMMd"),
}


@cache
def choices() -> list[tuple[str, str]]:
    inhabited = set(get_global("zone_territories").values()) - {"ZZ"}  # which stands for nowhere
    names = Locale("en").territories
    return sorted(((code, names[code]) for code in inhabited if code.isalpha()), key=lambda one: one[1])


def country_at(time_zone: str) -> str:
    """Empty if the zone is no country's."""
    zones, aliases = get_global("zone_territories"), get_global("zone_aliases")
    country = str(zones.get(time_zone) or zones.get(aliases.get(time_zone, ""), ""))
    return country if country in dict(choices()) else ""


def currency_of(country: str) -> str:
    return next(iter(get_territory_currencies(country)), "USD") if country else "USD"


@cache
def locale_of(country: str) -> str:
    """A country that has no English conventions of its own gets the world's."""
    if not country:
        return "en"
    return f"en_{country}" if localedata.exists(f"en_{country}") else "en_001"


def show_day(day: date, style: str, country: str) -> str:
    plain, name = _DAYS[style]
    day = date(day.year, day.month, day.day)
    if country and name != style:
        return format_skeleton(name, datetime.combine(day, time()), locale=locale_of(country))
    return format_date(day, name if country else plain, locale=locale_of(country))


def show_clock(clock: time | datetime, country: str, *, seconds: bool = False) -> str:
    clock = time(clock.hour, clock.minute, clock.second)
    styles = ("short", "medium") if country else ("HH:mm", "HH:mm:ss")
    # Canada writes "p.m.", which at the end of a sentence would meet its full stop.
    return format_time(clock, styles[seconds], locale=locale_of(country)).replace(".m.", "m")
