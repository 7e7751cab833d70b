"""What every template can use to count things and to write dates and times, as its rally does."""

from datetime import date, datetime, time

from django import template

from rally.models import Rally
from rally.words import words

register = template.Library()


@register.filter
def counted(number: int, noun: str) -> str:
    return words.counted(number, noun)


@register.filter(expects_localtime=True)
def day(value: date | None, style: str = "long") -> str:
    return words.day(value, style) if value else ""


@register.filter
def its_day(rally: Rally, style: str = "long") -> str:
    """For a page that lists several rallies."""
    return rally.words.day(rally.date, style)


@register.filter(expects_localtime=True)
def clock(value: time | datetime | None) -> str:
    return words.clock(value) if value else ""


@register.filter(expects_localtime=True)
def moment(value: datetime) -> str:
    """`September 20, 4:00 PM`."""
    return f"{words.day(value, 'month' if words.country else 'short')}, {words.clock(value)}"


@register.filter(expects_localtime=True)
def instant(value: datetime) -> str:
    return f"{words.day(value, 'short')}, {words.clock(value, seconds=True)}"
