"""Nearly every change is someone else's, so a ticket is drawn again only for its own, and asks seldom."""

from checkpoints.standings import Row, standings_of
from rally.models import Rally
from rally.models.plain_sql import latest_news
from rally.web.fingerprint import fingerprint
from scoring.codes import car_number

_RUSH = 30  # players a second who are to learn of the result
_BRISK, _LONGEST_WAIT = 2, 20  # seconds


def ticket_news(rally: Rally, code: str) -> str:
    """A mark that changes whenever this player's ticket may have."""
    mark = str(latest_news(rally, car_number(code)))
    row = standings_of(rally).by_code.get(code) if rally.tie_break_open or rally.published else None
    return f"{mark}-{fingerprint(_from_others_cards(row, rally))[:8]}" if row else mark


def _from_others_cards(row: Row, rally: Rally) -> object:
    standing, due = row.standing, row.standing.due
    tie_breaks = [(one.number, len(one.hands)) for one in standing.tie_breaks]
    result = (standing.place, bool(standing.level_with), row.awards) if rally.published else None
    return tie_breaks, due and (due.place, due.to_draw), result


def ticket_pace(rally: Rally, row: Row | None) -> int:
    """Seconds between polls. The server stretches them when it has many pages to answer."""
    if rally.published:
        return _LONGEST_WAIT
    if row is None or not row.player.back_at or any(hand.owed for hand in row.standing.hands):
        return _BRISK
    return _BRISK if row.standing.tie_breaks else waiting_pace(rally)


def waiting_pace(rally: Rally) -> int:
    """For a page that only waits for the result. In a large rally this spreads the rush at publication."""
    return min(max(len(standings_of(rally).rows) // _RUSH, _BRISK), _LONGEST_WAIT)
