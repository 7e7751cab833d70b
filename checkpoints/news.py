"""On the road nearly every change is someone else's card, and a ticket need not be drawn again for that."""

from rally import sql
from rally.models import LogEntry, Rally

CARD_RECORDED = "card recorded"  # in the log: a card went into an empty slot, and nothing else happened


def news_for(rally: Rally, code: str) -> str:
    """A mark that changes whenever this player's ticket may have."""
    if rally.tie_break_open or rally.published:
        return f"v{rally.version}"  # their place now hangs on everyone's cards
    # Entries newer than this reading of the rally aren't in the standings that the page will show.
    latest = sql.run(
        "SELECT id FROM rally_logentry WHERE rally_id = %s AND (about = %s OR action <> %s) AND at <= %s "
        "ORDER BY id DESC LIMIT 1",
        [rally.pk, code, CARD_RECORDED, *sql.stored(LogEntry, "at", [rally.changed_at])],
    )
    return str(latest[0][0] if latest else 0)
