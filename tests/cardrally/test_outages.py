"""With the disk full or the database away, a phone gets no answer that would make it drop a card."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from uuid import uuid4

import pytest
from django.db import connection

from tests import day
from tests.cardrally.visitor import Visitor
from tests.installs import as_administrator


@pytest.fixture
def disk(transactional_db):
    """`disk(full=True)` makes the database itself raise what it raises on a full disk."""

    def set_state(*, full):
        with connection.cursor() as cursor:
            if connection.vendor == "sqlite":
                if full:
                    cursor.execute("VACUUM")
                cursor.execute(f"PRAGMA max_page_count = {1 if full else 2**30}")
            elif full:
                cursor.execute(
                    "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql "
                    "AS 'BEGIN RAISE disk_full; END';"
                    "CREATE TRIGGER no_room BEFORE INSERT ON rally_logentry EXECUTE FUNCTION no_room();"
                    "CREATE TRIGGER no_room BEFORE UPDATE ON django_session EXECUTE FUNCTION no_room()"
                )
            else:
                cursor.execute("DROP FUNCTION IF EXISTS no_room CASCADE")

    yield set_state
    set_state(full=False)


def test_on_a_full_disk_nothing_is_stored_by_halves_and_a_resend_counts(disk, rally, monitor, organizer):
    for _ in range(20):
        day.car(rally, Ann=5)
    draws = [
        {"id": str(uuid4()), "player": f"{car}A", "hand": hand, "card": "K"}
        for car in range(1, 21)
        for hand in range(1, 6)
    ]
    monitor.client.raise_request_exception = False
    disk(full=True)
    refused = monitor.post("draws", draws=draws)
    assert (refused.status_code, refused.json()["message"]) == (507, "The server's disk is full.")
    assert rally.draws.count() == 0
    assert organizer.get(day.url("leaderboard", rally)).status_code == 200

    disk(full=False)
    assert [one["status"] for one in monitor.post("draws", draws=draws).json()["results"]] == [
        "counted"
    ] * 100


def test_a_page_says_that_the_disk_is_full(disk, rally, organizer):
    organizer.raise_request_exception = False
    disk(full=True)
    page = organizer.post("/demo/")
    assert page.status_code == 507
    assert "disk is full" in page.text and "Free some space" in page.text


def test_pages_say_that_the_database_is_away_and_work_again_when_it_is_back(on_postgres):
    demo = on_postgres.demo(players=2)
    name, token = on_postgres.url.rpartition("/")[2], demo["passes"][0]["token"]
    ticket = demo["players"][0]["url"].partition(":8000")[2]
    body = json.dumps({"draws": [{"id": str(uuid4()), "player": "1A", "hand": 1, "card": "K"}]}).encode()
    with on_postgres.server() as server, ThreadPoolExecutor() as pool:
        phone = Visitor(server.url, {"Authorization": f"Bearer {token}"})
        as_administrator(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS false')
        as_administrator(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'")
        asked = [("/api/v1/draws", (), body), (ticket,), (f"/pass/{token}/",), ("/healthz",)]
        api, page, *others = pool.map(lambda request: phone.get(*request), asked)
        assert (api.status, json.loads(api.body)["error"]) == (503, "database_away")
        assert page.status == 503 and "use its database" in page.text
        assert others[-1].status == 503

        as_administrator(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS true')
        deadline = time.monotonic() + 60
        while (api := phone.get("/api/v1/draws", (), body)).status == 503 and time.monotonic() < deadline:
            pass
        assert json.loads(api.body)["results"][0]["status"] == "counted"
    assert "/ticket/[hidden]/" in server.output
    assert token not in server.output and ticket.split("/")[-2] not in server.output


def test_phones_that_go_quiet_in_mid_request_hold_nobody_up_and_store_nothing(install):
    token = install.demo(players=2)["passes"][0]["token"]
    body = json.dumps({"draws": [{"id": str(uuid4()), "player": "1A", "hand": 1, "card": "K"}]})
    head = f"POST /api/v1/draws HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
    with install.server() as server, ExitStack() as phones:
        for _ in range(20):
            phone = phones.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            phone.sendall(f"{head}Content-Length: {len(body) + 1}\r\n\r\n{body}".encode())
            assert Visitor(server.url).get("/healthz").status == 200
        phones.close()
        assert Visitor(server.url).get("/healthz").status == 200
        assert install.sql("SELECT count(*) FROM checkpoints_draw") == [(0,)]

        # Some tunnels pass a body on in pieces, without its length.
        bearer = {"Authorization": f"Bearer {token}"}
        assert '"counted"' in Visitor(server.url).get("/api/v1/draws", bearer, iter([body.encode()])).text
        too_much = Visitor(server.url).get("/api/v1/draws", {"Content-Length": str(10**9)}, b"")
        assert (too_much.status, json.loads(too_much.body)["error"]) == (413, "too_large")
