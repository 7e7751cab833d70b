"""Nearly every change is someone else's, so a ticket is drawn again only for its own, and asks seldom."""

from typing import NamedTuple

from django.http import HttpRequest

from checkpoints.standings import Row, standings_of
from rally.models import LogEntry, Rally
from rally.models.log import EVERY_CAR
from rally.web.fingerprint import fingerprint
from scoring.codes import car_number

_MANY_CARDS = 50
_QUICKEST, _SLOWEST = 2, 20  # seconds between polls


class News(NamedTuple):
    """Marks that change whenever a part of a ticket may have. Its polls send them back."""

    own: str  # the player's cards and the car's account
    outcome: str = ""  # what hangs on everyone's cards, once the organizer has gone ahead

    def __str__(self) -> str:
        return f"{self.own}-{self.outcome}"

    @classmethod
    def shown(cls, request: HttpRequest) -> "News":
        own, dash, outcome = request.GET.get("news", "").partition("-")
        return cls(own, outcome) if dash else cls("")


def has_an_outcome(rally: Rally) -> bool:
    return rally.tie_break_open or rally.published


def ticket_news(rally: Rally, code: str, latest_entry: str) -> News:
    if not has_an_outcome(rally):
        return News(latest_entry)
    if not (row := standings_of(rally).by_code.get(code)):
        return News(latest_entry, "none")
    standing, due = row.standing, row.standing.due
    tie_breaks = "".join(f".{len(one.hands)}" for one in standing.tie_breaks)
    result = _result(row) if rally.published else None
    return News(f"{latest_entry}{tie_breaks}", fingerprint(due and (due.place, due.to_draw), result))


def _result(row: Row) -> tuple[object, ...]:
    """What a winner's hands are called hangs on the others' hands too."""
    standing = row.standing
    called = [hand.called for hand in (*standing.hands, *standing.latest_hands)] if row.awards else None
    return standing.place, bool(standing.level_with), standing.won_tie_break, row.awards, called


def only_cards_since(shown: News, rally: Rally, code: str) -> bool:
    """Whether the page's account and items still hold."""
    entry = shown.own.partition(".")[0]
    if not (entry.isdecimal() and len(entry) < 19):
        return False
    since = rally.log.filter(pk__gte=int(entry), news_for__in=[car_number(code), EVERY_CAR])
    kinds = dict(since.values_list("pk", "kind")[:_MANY_CARDS])
    return kinds.pop(int(entry), None) is not None and set(kinds.values()) <= {LogEntry.Kind.NEW_CARD}


def ticket_pace(rally: Rally, row: Row | None) -> int:
    """Seconds between polls. The server stretches them when it has too many to answer."""
    if rally.published:
        return _SLOWEST
    if row is None or row.standing.tie_breaks or row.standing.lacks_cards:
        return _by_size(rally, players_a_second=75, slowest=8)
    return waiting_pace(rally)


def waiting_pace(rally: Rally) -> int:
    """For a page that only waits for the result. In a large rally this spreads the rush at publication."""
    return _by_size(rally, players_a_second=30, slowest=_SLOWEST)


def _by_size(rally: Rally, *, players_a_second: int, slowest: int) -> int:
    return min(max(len(standings_of(rally).rows) // players_a_second, _QUICKEST), slowest)
