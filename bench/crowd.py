"""What the afternoon in `afternoon.py` felt like to monitors, the organizer and the players."""

import asyncio
import json
from collections.abc import Iterator

from bench.afternoon import LEADERBOARDS, TICKETS, Afternoon
from bench.client import Visitor, percentile
from bench.figures import Figure
from cardrally.serving.limits import allow_connections


def crowd(port: int) -> Iterator[Figure]:
    allow_connections()
    day = Afternoon(port)
    asyncio.run(day.play())

    draws = [sent.seconds for sent in day.sent]  # one that failed has stopped the run
    work = f"With {TICKETS:,} tickets and {LEADERBOARDS} public leaderboards open: a draw's answer"
    yield _times(work, "p95 under 0.5 s, and none fails", draws, percentile(draws, 95) < 0.5)

    on_the_board = [
        day.leaderboard.delay(sent.answered, lambda drawn, s=sent: drawn[s.checkpoint - 1] >= s.cards_there)
        for sent in day.sent
        if sent.checkpoint
    ]
    work = "Then: a card reaches the organizer's leaderboard"
    yield _times(work, "p95 under 1.5 s", on_the_board, percentile(on_the_board, 95) < 1.5)

    on_the_ticket = [
        page.delay(sent.answered, lambda ticket, held=held: ticket.cards >= held)
        for sent in day.sent
        for code, held in sent.cards_held.items()
        for page in day.tickets[code]
    ]
    work = "Then: a card reaches its own ticket"
    yield _times(work, "p95 under 10 s", on_the_ticket, percentile(on_the_ticket, 95) < 10)

    results = [page.delay(day.published, lambda ticket: ticket.result) for page in day.every_ticket]
    yield _times("Then: the result reaches every ticket", "the last within 30 s", results, max(results) < 30)
    yield _times("Then: a step at the finish desk, and its next page", "", day.desk, True)

    errors = sum(page.errors for page in day.public)
    errors += sum(page.errors + page.turned_away for page in day.staff_pages)
    polls, turned_away = (sum(getattr(page, n) for page in day.public) for n in ("polls", "turned_away"))
    measured = f"{errors} errors; {turned_away:,} of the public's {polls:,} requests told to come back"
    yield Figure("Then: pages", "no errors, and no staff page turned away", measured, not errors)

    computed = json.loads(Visitor(port).ask("/floor/computed").body)
    times = [count for version, count in computed.items() if version.split()[0] == day.rally.slug]
    measured = f"{sum(times)} times for {len(times)} versions"
    yield Figure("Then: standings for pages", "computed once a version", measured, max(times) == 1)


def _times(work: str, target: str, seconds: list[float], holds: bool) -> Figure:
    return Figure(work, target, f"p95 {percentile(seconds, 95):.2f} s, at worst {max(seconds):.2f} s", holds)
