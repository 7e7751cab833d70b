"""Cars come through while 200 pages poll: the organizer's leaderboard, three more for staff, and tickets."""

import html
import json
import re
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urlsplit

from django.urls import reverse

from bench.client import Visitor, check, percentile
from bench.figures import Figure
from bench.rallies import cookie, new_rally, visits
from bench.rates import send_visit
from rally.web.ticket_links import ticket_path

PAGES, CARS_A_SECOND, SECONDS = 200, 5, 20
_STAFF_PAGES = ("leaderboard", "home", "finish_desk", "big_screen")
_LIVE_PART = re.compile(r'data-live[^>]*hx-get="([^"]+)"[^>]*hx-trigger="every ([\d.]+)s"')


class Page:
    """Polls as htmx does: where and how often its live part says."""

    def __init__(self, port: int, path: str, headers: dict[str, str]) -> None:
        self.visitor = Visitor(port, headers)
        self.shown: list[tuple[float, int]] = []  # when each version came
        self.errors = 0
        self._show(self.visitor.ask(path).body)
        self.visitor.headers["HX-Request"] = "true"

    def watch(self, first_wait: float, over: threading.Event) -> None:
        wait = first_wait
        while not over.wait(wait):
            asked, reply = time.perf_counter(), self.visitor.ask(self.path)
            self.errors += reply.status not in (200, 204)
            if reply.status == 200:
                self._show(reply.body)  # the new part starts its own timer
            wait = self.every if reply.status == 200 else -(time.perf_counter() - asked) % self.every

    def _show(self, body: bytes) -> None:
        (path, every), *_ = _LIVE_PART.findall(body.decode())
        self.path, self.every = html.unescape(path), float(every)
        self.shown.append((time.perf_counter(), int(parse_qs(urlsplit(self.path).query)["seen"][0])))


def crowd(port: int) -> Iterator[Figure]:
    rally = new_rally(drawn=50)
    cars, phone, staff = visits(rally)[: CARS_A_SECOND * SECONDS], Visitor(port), cookie()
    pages = [Page(port, reverse(name, args=[rally.slug]), staff) for name in _STAFF_PAGES]
    players = list(rally.players.all()[::2])[-(PAGES - len(pages)) :]
    pages += [Page(port, ticket_path(rally, player.code), {}) for player in players]

    over, answered = threading.Event(), []
    with ThreadPoolExecutor(PAGES) as pool:
        watching = [pool.submit(page.watch, number / PAGES, over) for number, page in enumerate(pages)]
        try:
            began = time.perf_counter() + 1
            for number, car in enumerate(cars):
                time.sleep(max(began + number / CARS_A_SECOND - time.perf_counter(), 0))
                if time.perf_counter() > began + SECONDS * 2:
                    break  # the server is swamped
                send_visit(phone, car)
                answered.append(time.perf_counter())
            while (
                pages[0].shown[-1][1] < rally.version + len(answered)
                and time.perf_counter() < answered[-1] + 30
            ):
                time.sleep(0.1)
        finally:
            over.set()
    errors = sum(page.errors for page in pages) + sum(1 for one in watching if one.exception())

    # Nothing else writes, so each car raises the version by one.
    check(
        pages[0].shown[-1][1] == rally.version + len(answered), "The leaderboard never showed the last car."
    )
    delays = [
        next(at for at, version in pages[0].shown if version >= rally.version + number) - answer
        for number, answer in enumerate(answered, start=1)
    ]
    p95 = percentile(delays, 95)
    rate = (len(answered) - 1) / (answered[-1] - answered[0])
    yield Figure(
        f"From a draw's answer to the organizer's screen, with {PAGES} pages polling and 5 cars a second",
        "p95 under 1.5 s, no errors",
        f"{p95:.2f} s, {errors} errors, at {rate:.1f} cars a second",
        p95 < 1.5 and not errors and rate > CARS_A_SECOND * 0.95,
    )

    computed = json.loads(phone.ask("/floor/computed").body)
    times = [count for version, count in computed.items() if version.split()[0] == rally.slug]
    measured = f"{sum(times)} times for {len(times)} versions"
    yield Figure("Standings in that run", "computed once a version", measured, max(times) == 1)
