"""Ten times the players, and poker against baccarat. These run in this process, to see its memory."""

import gc
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import NoReverseMatch, get_resolver, reverse

from bench.client import check
from bench.figures import Figure
from bench.rallies import PLAYERS, new_rally, signed_in
from checkpoints.standings import compute_standings
from finish.exports import check_sheet_csv
from office.printing.sheets import SHEETS
from office.records.downloads import DOWNLOADS
from rally.actors import Actor
from rally.changes import changing
from rally.models import Rally, Stage
from rally.roster.guessing import guess_layout
from rally.roster.importing import import_roster
from rally.roster.layout import find_table
from rally.roster.reading import read_roster
from rally.web.ticket_links import ticket_path

Work = Callable[[], object]
_TARGET = "at most 12 × the time and memory, no more queries"


class Growth(NamedTuple):
    time: float
    memory: float
    queries: tuple[int, int]
    seconds: float  # of the larger

    @property
    def holds(self) -> bool:
        return max(self.time, self.memory) <= 12 and self.queries[1] <= self.queries[0]

    def __str__(self) -> str:
        time = f"{self.time:.1f} × time ({self.seconds * 1000:,.0f} ms)"
        return f"{time}, {self.memory:.1f} × memory, {self.queries[0]} and {self.queries[1]} queries"


def best_times(*works: Work, seconds: float = 4) -> list[float]:
    """They take turns, until seven rounds or the seconds are over."""
    rounds: list[list[float]] = []
    while len(rounds) < 7 and sum(map(sum, rounds)) < seconds:
        rounds.append([])
        for work in works:
            began = time.perf_counter()
            work()
            rounds[-1].append(time.perf_counter() - began)
    return [min(times) for times in zip(*rounds, strict=True)]


def compare(small: Work, large: Work, seconds: float = 4) -> Growth:
    times, peaks, queries = best_times(small, large, seconds=seconds), [], []
    if times[1] > 8 * times[0] and seconds < 4:
        times = best_times(small, large)  # near the target, one quick round says too little
    for work in (small, large):
        gc.collect()
        with CaptureQueriesContext(connection) as made:
            tracemalloc.start()
            work()
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
        queries.append(len(made))
    return Growth(times[1] / times[0], peaks[1] / peaks[0], (queries[0], queries[1]), times[1])


def growth() -> Iterator[Figure]:
    small, large = new_rally(PLAYERS, drawn=100), new_rally(PLAYERS * 10, drawn=100)
    for rally, players in ((small, PLAYERS), (large, PLAYERS * 10)):
        _at_its_fullest(rally)
        result = compute_standings(rally).result
        check(len(result.standings) == players and not result.missing, "The standings lack someone.")
        hands = sum(rally.players.values_list("hands", flat=True))
        check(check_sheet_csv(rally).count("\n") == hands + 1, "The export lacks a hand.")
    for name, work in (("standings", compute_standings), ("export", check_sheet_csv)):
        grown = compare(partial(work, small), partial(work, large))
        yield Figure(f"5,000 players against 500: {name}", _TARGET, str(grown), grown.holds)
    yield _each_page(small, large)

    poker = new_rally(PLAYERS * 10, drawn=100, game="poker")
    slow, quick = best_times(partial(compute_standings, poker), partial(compute_standings, large))
    measured = f"{slow / quick:.1f} × ({slow * 1000:,.0f} and {quick * 1000:,.0f} ms)"
    yield Figure("Standings for 5,000 poker players", "at most 3 × baccarat's", measured, slow <= 3 * quick)

    few, many = best_times(*(partial(_import, new_rally(0), people) for people in (PLAYERS, PLAYERS * 10)))
    measured = f"{many / few:.1f} × ({many * 1000:,.0f} and {few * 1000:,.0f} ms)"
    yield Figure("Importing 5,000 people", "at most 12 × the time of 500", measured, many <= 12 * few)


def workbook() -> Iterator[Figure]:
    for game in ("baccarat", "poker"):
        small, large = (new_rally(players, drawn=100, game=game) for players in (600, 6_000))
        few, many = best_times(
            *(partial(DOWNLOADS["workbook"].make, one) for one in (small, large)), seconds=15
        )
        measured = f"{many / few:.1f} × ({many:.1f} s), with {large.draws.count():,} draws"
        work = f"The workbook for 6,000 {game} players against 600"
        yield Figure(work, "at most 12 × the time, and under 8 s", measured, many <= 12 * few and many < 8)


def _at_its_fullest(rally: Rally) -> None:
    """A quarter of the players are in the tie-break, and anyone may watch."""
    with changing(rally) as log:
        rally.stage, rally.tie_break_open, rally.public_leaderboard = Stage.FINISH, True, True
        rally.save()
        log.changed = True


def _import(rally: Rally, people: int) -> None:
    """From the file's bytes to the rows in the database, which are then taken back."""
    rows = (
        f"{n // 2 + 1},Person {n},{'Passenger' if n % 2 else 'Driver'},{n % 5 + 1},555-{n},p{n}@example.org"
        for n in range(people)
    )
    table = find_table("\n".join(["Car,Name,Role,Hands,Phone,Email", *rows]).encode())
    with transaction.atomic():
        import_roster(rally, read_roster(table, guess_layout(table), max_hands=5), by=Actor("Bench"))
        check(rally.players.count() == people, "The import lacks someone.")
        transaction.set_rollback(True)


def _each_page(small: Rally, large: Rally) -> Figure:
    client, pages = signed_in(), {}
    sheets = [f"{reverse('api_sheet')}#{rally.passes.get(checkpoint=1).token}" for rally in (small, large)]
    for name, paths in (page_addresses(small, large) | {"api_sheet": sheets}).items():
        if _get(client, paths[0]) == 200:  # the others are buttons, or shut at this stage
            pages[name] = compare(*(partial(_get, client, path, expect=200) for path in paths), seconds=0.3)
            print(f"  {name}: {pages[name]}", file=sys.stderr)
    slowest, largest = max(pages, key=lambda n: pages[n].time), max(pages, key=lambda n: pages[n].memory)
    uneven = [name for name, grown in pages.items() if grown.queries[1] > grown.queries[0]]
    measured = (
        f"{len(pages)} pages; at worst {pages[slowest].time:.1f} × time (`{slowest}`) and "
        f"{pages[largest].memory:.1f} × memory (`{largest}`); "
        + (f"more queries on {', '.join(uneven)}" if uneven else "no more queries")
    )
    holds = all(grown.holds for grown in pages.values())
    return Figure("5,000 players against 500: each page", _TARGET, measured, holds)


def page_addresses(*rallies: Rally) -> dict[str, list[str]]:
    """Every address that takes a rally and perhaps a car, a checkpoint or a player."""
    paths = {"ticket": [ticket_path(rally, "1A") for rally in rallies]}
    for name in sorted(key for key in get_resolver().reverse_dict if isinstance(key, str)):
        for more in ({}, {"number": 1}, {"code": "1A"}):
            try:
                paths[name] = [reverse(name, kwargs={"slug": rally.slug, **more}) for rally in rallies]
            except NoReverseMatch:
                continue
    for sheet in SHEETS:
        batch = "?first=1&last=25" if sheet.key == "tickets" else ""  # 500 QR codes take too long to trace
        paths[f"print {sheet.key}"] = [
            reverse("print_sheet", args=[r.slug, sheet.key]) + batch for r in rallies
        ]
    return paths


def _get(client: Client, address: str, expect: int | None = None) -> int:
    path, _, token = address.partition("#")
    response = client.get(path, headers={"Authorization": f"Bearer {token}"} if token else {})
    response.getvalue()
    check(response.status_code < 500 and expect in (None, response.status_code), f"{path} failed.")
    return response.status_code
