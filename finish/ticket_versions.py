"""On the road nearly every change is someone else's card, and a ticket need not be drawn again for that."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from django.db.models import Max

from rally.models import LogEntry, Rally


@dataclass(frozen=True)
class _Marks:
    for_everyone: int  # the latest log entry that isn't just a card
    cards: dict[str, int]  # each player's latest card since


def ticket_version(rally: Rally, code: str) -> str:
    """A mark that changes whenever this player's ticket may have."""
    if rally.tie_break_open or rally.published:
        return f"v{rally.version}"  # their place now hangs on everyone's cards
    marks = _marks(rally.pk, rally.changed_at)
    return str(marks.cards.get(code, marks.for_everyone))


@lru_cache(maxsize=8)
def _marks(rally: int, changed_at: datetime) -> _Marks:
    # A later entry is left out, since the page is about to show the rally as it was at `changed_at`.
    entries = LogEntry.objects.filter(rally=rally, at__lte=changed_at)
    latest = entries.exclude(kind=LogEntry.Kind.NEW_CARD).values_list("pk", flat=True).first() or 0
    cards = entries.filter(pk__gt=latest).order_by().values_list("about").annotate(Max("pk"))
    return _Marks(latest, dict(cards))
