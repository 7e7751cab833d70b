"""Whatever the public does, staff are served."""

import json
import socket
import sys
import threading
import time
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from io import BytesIO
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.urls import reverse

from cardrally.serving import limits
from cardrally.serving.crowd import Appointments
from cardrally.serving.lanes import Lanes
from tests.installs import send_draws


class Jam:
    """The lanes round an application in which a request for `…/stuck` stays until the test ends."""

    def __init__(self, pool):
        self.pool, self.over, self.lanes = pool, threading.Event(), Lanes(self._app)
        self.stuck = []

    def _app(self, environ, start_response):
        if environ["PATH_INFO"].endswith("stuck"):
            self.stuck.append(environ["PATH_INFO"])
            self.over.wait()
        start_response("200 OK", [])
        return [b""]

    def ask(self, path, method="GET", poll=False):
        answer = []
        environ = {"PATH_INFO": path, "REQUEST_METHOD": method, "wsgi.input": BytesIO()}
        body = self.lanes(
            environ | ({"HTTP_HX_REQUEST": "true"} if poll else {}), lambda *a: answer.extend(a)
        )
        return int(answer[0][:3]), dict(answer[1]), b"".join(body).decode()

    def overfill(self, places, *request):
        """Sends one more than fit, and gives its answer."""
        asked = [self.pool.submit(self.ask, *request) for _ in range(places + 1)]
        (refused,) = wait(asked, timeout=30, return_when=FIRST_COMPLETED).done
        return refused.result()

    def statuses(self, *paths):
        return [self.pool.submit(self.ask, path).result(timeout=30)[0] for path in paths]


@pytest.fixture
def jam():
    with ThreadPoolExecutor(limits.WAITING_THREADS) as pool:
        yield (jam := Jam(pool))
        jam.over.set()


def test_polls_are_turned_away_first_then_visitors_and_never_staff(jam):
    status, headers, body = jam.overfill(limits.POLLS_WAITING, "/r/x/stuck", "GET", True)
    assert (status, json.loads(body)["error"]) == (503, "busy") and int(headers["Retry-After"]) >= 1

    status, headers, body = jam.overfill(limits.PUBLIC_PLACES - limits.POLLS_WAITING, "/r/x/stuck")
    assert status == 503 and "try again in a moment" in body and headers["Refresh"] == headers["Retry-After"]
    assert jam.ask("/r/x/stop/poster/", "POST")[0] == 200

    status, headers, body = jam.overfill(limits.PUBLIC_PLACES, "/r/x/stuck", "POST")
    assert status == 503 and "Nothing was saved" in body and "Refresh" not in headers
    for request in [("/api/v1/draws", "POST"), ("/desk/x/", "POST"), ("/run/x/", "GET", True), ("/healthz",)]:
        assert jam.ask(*request)[:2] == (200, {})


def test_writers_that_wait_for_a_lock_hold_up_no_page(jam):
    for _ in range(20):
        jam.pool.submit(jam.ask, "/desk/x/stuck", "POST")
    assert jam.statuses("/healthz", "/run/y/", "/r/y/") == [200] * 3


PAPERWORK = [("download", ["x", "workbook"]), ("print_sheet", ["x", "tickets"]), ("download_backup", [])]


@pytest.mark.parametrize(("name", "args"), PAPERWORK)
def test_paperwork_asked_for_again_and_again_holds_up_no_page_and_no_other_rallys(jam, name, args):
    path = f"{reverse(name, args=args)}stuck"
    again = [jam.pool.submit(jam.ask, path) for _ in range(8)]
    assert not wait(again, timeout=0.3).done
    others = reverse("printing", args=["x"]), reverse("download", args=["y", "workbook"])
    assert jam.statuses("/healthz", "/desk/x/", "/api/v1/sheet", *others) == [200] * 5
    assert len(jam.stuck) == 1
    jam.over.set()
    assert [one.result(timeout=30)[0] for one in again] == [200] * 8


def test_a_form_sent_to_a_printouts_address_does_not_take_the_rallys_turn(jam):
    assert not wait([jam.pool.submit(jam.ask, "/run/x/print/stuck", "POST")], timeout=0.3).done
    assert jam.statuses("/run/x/print/tickets/") == [200]


def test_past_its_queue_paperwork_is_told_to_come_back(jam):
    status, headers, body = jam.overfill(limits.PAPERWORK_PLACES, "/run/x/print/stuck")
    assert status == 503 and "try again in a moment" in body and int(headers["Refresh"]) >= 1
    assert jam.statuses("/healthz", "/run/x/") == [200] * 2


def test_polls_get_evenly_spread_appointments_only_when_there_are_many(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    appointments, rate = Appointments(), limits.POLLS_A_SECOND
    waits = [appointments.next() for _ in range(8 * rate)]
    assert all(abs(waits.count(second) - rate) <= 1 for second in range(8))
    now[0] += 8
    assert appointments.next() == 0
    assert [appointments.after_a_refusal() for _ in range(rate + 1)][-1] == 3


def test_a_polls_appointment_comes_with_its_answer(jam, monkeypatch):
    monkeypatch.setattr(Appointments, "next", lambda self: 7)
    assert jam.ask("/r/x/", poll=True)[:2] == (200, {"Connection": "close", "Retry-After": "7"})
    assert jam.ask("/casino/seat/x/", poll=True)[:2] == jam.ask("/r/x/")[:2] == (200, {"Connection": "close"})


def with_open_files(soft, hard, before=""):
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard})); {before}"
    return sys.executable, "-c", f"{limit}from cardrally.cli import main; main()"


def send_a_card(server, demo):
    draw = {"id": str(uuid4()), "player": "1A", "hand": 1, "card": "K"}
    return send_draws(server.url, demo["passes"][0]["token"], [draw])["results"][0]["status"]


def keep_open(stack, server, path):
    page = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port, timeout=10)))
    page.request("GET", path)
    with page.getresponse() as answer:
        assert answer.status == 200 and answer.read()


def test_more_open_tickets_than_the_system_allows_files_keep_no_card_out(install):
    demo = install.demo(players=2)
    with install.server(command=with_open_files(256, 256)) as server, ExitStack() as pages:
        for _ in range(300):
            keep_open(pages, server, urlsplit(demo["players"][0]["url"]).path)
        assert send_a_card(server, demo) == "counted"


def test_a_low_default_for_open_files_is_raised(install):
    demo = install.demo(players=2)
    with install.server(command=with_open_files(256, 1024)) as server, ExitStack() as pages:
        for _ in range(400):
            keep_open(pages, server, "/healthz")
        assert send_a_card(server, demo) == "counted"
    assert "limit" not in server.output


def test_at_the_limit_the_log_says_so_and_idle_connections_make_room(install):
    demo = install.demo(players=2)
    hurry = "from cardrally.serving import limits; limits.IDLE_SECONDS = 4; "
    with install.server(command=with_open_files(256, 256, hurry)) as server, ExitStack() as idle:
        silent = idle.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=30))
        for _ in range(127):
            keep_open(idle, server, "/healthz")
        assert send_a_card(server, demo) == "counted"
        silent.recv(4096)
        assert silent.recv(1) == b""
    assert "at its limit of 128 connections" in server.output
