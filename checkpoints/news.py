"""On the road nearly every change is someone else's card, and a ticket need not be drawn again for that."""

from datetime import datetime
from functools import lru_cache

from django.db.models import Max

from rally.models import LogEntry, Rally

CARD_RECORDED = "card recorded"  # in the log: a card went into an empty slot, and nothing else happened


def news_for(rally: Rally, code: str) -> str:
    """A mark that changes whenever this player's ticket may have."""
    if rally.tie_break_open or rally.published:
        return f"v{rally.version}"  # their place now hangs on everyone's cards
    for_all, for_each = _latest_entries(rally.pk, rally.version, rally.changed_at)
    return str(for_each.get(code, for_all))


@lru_cache(maxsize=8)
def _latest_entries(rally: int, version: int, changed_at: datetime) -> tuple[int, dict[str, int]]:
    """The last entry in the log that may concern anyone, and each player's last card since."""
    # Entries newer than this version aren't in the standings that the page will show.
    log = LogEntry.objects.filter(rally_id=rally, at__lte=changed_at)
    for_all = log.exclude(action=CARD_RECORDED).values_list("pk", flat=True).first() or 0
    return for_all, dict(log.filter(pk__gt=for_all).order_by().values_list("about").annotate(Max("pk")))
