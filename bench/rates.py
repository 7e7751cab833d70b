"""Draws and polls against their floors. The two take turns, so that they meet the same machine."""

import json
from collections.abc import Iterator
from statistics import median

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from bench.browser import poll_of
from bench.client import CLIENTS, Load, Visitor, check, percentile, run_load
from bench.figures import Figure
from bench.rallies import Visit, cookie, new_rally, signed_in, visits
from finish.returns import mark_back
from rally.actors import Actor
from rally.models import Rally
from rally.web.ticket_links import ticket_path

_TURNS = 5


def send_visit(visitor: Visitor, visit: Visit) -> None:
    reply = visitor.ask("/api/v1/draws", visit.body, visit.token)
    expected = [{"id": draw["id"], "status": "counted", "reason": None} for draw in visit.draws]
    check(reply.status == 200 and json.loads(reply.body)["results"] == expected, f"A car got {reply}")


def draws(port: int) -> Iterator[Figure]:
    def commit_a_row(visitor: Visitor, visit: Visit) -> None:
        check(visitor.ask("/floor/write", visit.body, visit.token).status == 200, "The floor failed.")

    phones = [Visitor(port) for _ in range(CLIENTS)]
    rallies = [new_rally(), new_rally()]
    cars = [visit for rally in rallies for visit in visits(rally)]
    turns = [
        (run_load(phones, share, send_visit), run_load(phones, share, commit_a_row))
        for share in (cars[turn :: _TURNS + 1] for turn in range(_TURNS + 1))
    ][1:]  # the first only warms the server up
    sent = {(draw["id"], draw["player"], draw["hand"], draw["card"]) for car in cars for draw in car.draws}
    fields = ("draw__uuid", "player__code", "hand", "draw__card")
    stored = [(str(uuid), *rest) for rally in rallies for uuid, *rest in rally.slots.values_list(*fields)]
    check(len(stored) == len(sent) and set(stored) == sent, "The slots don't hold what was sent.")

    work = f"A car's draws by the API, {CLIENTS} clients"
    yield _against_the_floor(
        work, "at least 0.4 × a floor that looks up a token and commits a row", 0.4, turns
    )
    seconds = [one for product, _ in turns for one in product.seconds]
    p50, p99 = percentile(seconds, 50), percentile(seconds, 99)
    measured = f"{p99 / p50:.1f} × ({p99 * 1000:.0f} and {p50 * 1000:.0f} ms)"
    yield Figure(work, "p99 within 5 × p50", measured, p99 <= 5 * p50)


def queries() -> Iterator[Figure]:
    cars = [visit for visit in visits(new_rally()) if visit.checkpoint == 1]
    every_draw, client = [draw for car in cars for draw in car.draws], signed_in()
    counts = []
    for batch in (every_draw[:1], every_draw[1:501]):
        headers = {"Authorization": f"Bearer {cars[0].token}"}
        with CaptureQueriesContext(connection) as made:
            answer = client.post("/api/v1/draws", {"draws": batch}, "application/json", headers=headers)
        check([one["status"] for one in answer.json()["results"]] == ["counted"] * len(batch), "Not counted.")
        counts.append(len(made))
    work = "Queries for a request of 1 and of 500 new draws"
    yield Figure(work, "12 at most", f"{counts[0]} and {counts[1]}", max(counts) <= 12)


def poll(visitor: Visitor, path: str) -> None:
    check(visitor.ask(path).status == 204, f"{path} didn't answer 204.")


def polls(port: int) -> Iterator[Figure]:
    rally = new_rally(drawn=50)
    headers = cookie() | {"HX-Request": "true"}
    pages = [Visitor(port, headers) for _ in range(CLIENTS)]
    product, floor = (
        f"{reverse('leaderboard', args=[rally.slug])}?seen={rally.version}",
        f"/floor/read/{rally.slug}",
    )
    turns = [
        (run_load(pages, [product] * 400, poll), run_load(pages, [floor] * 400, poll)) for _ in range(_TURNS)
    ]
    target = "at least 1 × a floor that reads the session, the user and a row"
    yield _against_the_floor("A poll when nothing changed", target, 1, turns)


def many_rallies(port: int) -> Iterator[Figure]:
    """Tickets' polls after someone else's card, on the road and then in the tie-break."""
    rallies = [new_rally(50, drawn=100) for _ in range(50)]
    pages = [Visitor(port, {"HX-Request": "true"}) for _ in range(CLIENTS)]
    ratios = []
    for tie_break_open in (False, True):
        paths = []
        for rally in rallies:
            Rally.objects.filter(pk=rally.pk).update(tie_break_open=tie_break_open)
            paths.append(poll_of(Visitor(port).ask(ticket_path(rally, "1A")).body.decode())[0])
            mark_back(rally.cars.filter(back_at=None).latest("number"), by=Actor("Bench"))
        turns = [
            (run_load(pages, paths[:1] * 400, poll), run_load(pages, paths * 8, poll)) for _ in range(_TURNS)
        ]
        one, many = (median(load.rate for load in loads) for loads in zip(*turns, strict=True))
        ratios.append(one / many)
    measured = f"{ratios[0]:.2f} × on the road, {ratios[1]:.2f} × in the tie-break"
    yield Figure(
        "A ticket's poll among 50 active rallies", "at most 2 × its cost in one", measured, max(ratios) <= 2
    )


def _against_the_floor(work: str, target: str, least: float, turns: list[tuple[Load, Load]]) -> Figure:
    product, floor = (median(load.rate for load in loads) for loads in zip(*turns, strict=True))
    measured = f"{product / floor:.2f} × ({product:,.0f} and {floor:,.0f} a second)"
    return Figure(work, target, measured, product >= least * floor)
