"""The rally as an iCalendar event."""

from datetime import date, datetime
from uuid import NAMESPACE_URL, uuid5

from rally.flyer.showing import lines
from rally.models import Flyer, Rally


def write_calendar(rally: Rally, address: str) -> bytes:
    """A later file has the same UID and a higher SEQUENCE, so a calendar moves the event that it has."""
    from icalendar import Calendar, Event  # not before it is wanted, for the memory that it takes

    flyer = Flyer.of(rally)
    about = [flyer.description, "\n".join(lines(flyer.timetable)), address]
    start, end = _hours(rally)
    event = Event()
    for name, value in {
        "uid": str(uuid5(NAMESPACE_URL, f"calendar/{rally.ticket_key}")),
        "sequence": rally.version,
        "dtstamp": rally.changed_at,
        "last-modified": rally.changed_at,
        "summary": rally.name,
        "dtstart": start,
        "dtend": end,
        "location": rally.place,
        "description": "\n\n".join(filter(None, about)),
        "url": address,
    }.items():
        if value:
            event.add(name, value)
    calendar = Calendar(version="2.0", prodid="-//Card Rally//EN", method="PUBLISH")
    calendar.add_component(event)
    year = rally.date.year
    calendar.add_missing_timezones(date(year - 1, 1, 1), date(year + 2, 1, 1))
    return bytes(calendar.to_ical())


def _hours(rally: Rally) -> tuple[date, date | None]:
    """A whole day if there is no start time. Only a cut-off says when it ends."""
    if rally.start_time is None:
        return rally.date, None
    start = datetime.combine(rally.date, rally.start_time, rally.zone)
    end = rally.cut_off and rally.moment(rally.cut_off)
    return start, end if end and end > start else None
