import json
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from rally.amendments import set_withdrawn
from rally.entries import add_cars
from rally.models import Car, Installation, Role, Stage
from rally.passes import set_plays_as, set_revoked
from rally.stages import move_to
from tests import day
from tests.checkpoints.cards import begin_tie_break, card, counting, phone, send, state, stored, strike
from tests.factories import NewCarFactory, PassFactory, RallyFactory

pytestmark = pytest.mark.usefixtures("player")


def test_a_draw_is_counted_and_answered_with_its_id_and_the_epoch(rally, monitor):
    king = card("1A", 1, "K", at="2026-09-20T14:03:11-04:00")
    assert monitor.post("draws", draws=[king]).json() == {
        "results": [{"id": king["id"], "status": "counted", "reason": None}],
        "epoch": Installation.get().epoch,
    }
    assert counting(rally) == {"1A 1": "K"}
    draw = stored(rally, king)
    assert (draw.recorded_by, draw.device, draw.drawn_at) == ("Mona", "phone", 1)
    assert draw.phone_time == datetime(2026, 9, 20, 18, 3, 11, tzinfo=UTC)
    entry = rally.log.first()
    assert (entry.by, entry.about, entry.detail) == ("Mona", "1A", "K for hand 1, checkpoint 1")


@pytest.mark.parametrize("typed", ["1", "001", "1a", " 1 A ", 1])
def test_a_code_is_found_however_it_is_typed(rally, monitor, typed):
    assert send(monitor, card(typed, 1, "queen")) == ["counted"]
    assert counting(rally) == {"1A 1": "Q"}


def test_each_draw_gets_its_own_answer_in_order(rally, monitor):
    draws = [card("1A", 1, "K"), card("1A", 1, "K"), card("1A", 1, "5"), "x", card("1A", 3, "2")]
    assert send(monitor, *draws, card("77", 1, "2"), card("1A", 2, "9")) == [
        "counted",
        "duplicate",
        "held slot_taken",
        "refused not_a_draw",
        "held hand_not_bought",
        "held unknown_player",
        "counted",
    ]
    assert counting(rally) == {"1A 1": "K", "1A 2": "9"}
    assert rally.draws.count() == 6


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"id": "7"}, "bad_id"),
        ({"id": None}, "bad_id"),
        ({"id": ["x"]}, "bad_id"),
        ({"player": ""}, "bad_player"),
        ({"player": "1A\x00"}, "bad_player"),
        ({"player": "\ud800"}, "bad_player"),
        ({"player": "7" * 41}, "bad_player"),
        ({"hand": 0}, "bad_hand"),
        ({"hand": "1"}, "bad_hand"),
        ({"hand": True}, "bad_hand"),
        ({"hand": 10**30}, "bad_hand"),
        ({"card": "11"}, "bad_card"),
        ({"card": None}, "bad_card"),
        ({"card": {"rank": 1}}, "bad_card"),
        ({"checkpoint": 2}, "bad_slot"),
        ({"tie_break": 1}, "bad_slot"),
        ({"kind": "extra"}, "bad_slot"),
        ({"position": 0}, "bad_slot"),
        ({"replaces": "yesterday's"}, "bad_replaces"),
    ],
)
def test_what_is_no_draw_is_refused_and_never_sinks_the_others(rally, monitor, change, reason):
    assert send(monitor, card("1A", 1, "K") | change, card("1A", 2, "3")) == [f"refused {reason}", "counted"]
    assert rally.draws.count() == 1


def test_sending_an_id_again_stores_nothing_and_gives_the_first_answer(rally, monitor):
    king, five = card("1A", 1, "K"), card("1A", 1, "5")
    assert send(monitor, king, king, five) == ["counted", "counted", "held slot_taken"]
    send(monitor, strike(king))
    rally.refresh_from_db()
    before = (rally.version, rally.draws.count(), rally.log.count())
    assert send(monitor, five, king) == ["held slot_taken", "counted"]
    rally.refresh_from_db()
    assert (rally.version, rally.draws.count(), rally.log.count()) == before
    assert counting(rally) == {"1A 1": "5"}


@pytest.mark.parametrize("change", [{"card": "Q"}, {"hand": 2}, {"player": "2A"}])
def test_the_same_id_with_other_content_is_refused(rally, monitor, change):
    king = card("1A", 1, "K")
    assert send(monitor, king, king | change) == ["counted", "refused id_reused"]
    assert send(monitor, king | change) == ["refused id_reused"]
    assert send(phone(rally, 2), king) == ["refused id_reused"]
    assert counting(rally) == {"1A 1": "K"}


@pytest.mark.parametrize("at", ["1970-01-01T00:00:00Z", "9999-12-31T23:59:59-12:00", "noon", None, 5])
def test_a_wrong_clock_never_rejects_or_reorders_a_draw(rally, monitor, at):
    assert send(monitor, card("1A", 1, "K", at=at)) == ["counted"]
    assert send(monitor, card("1A", 1, "5", at="1969-01-01T00:00:00Z")) == ["held slot_taken"]


@pytest.mark.parametrize("stage", [Stage.SIGN_IN, Stage.ROAD, Stage.FINISH])
def test_no_stage_blocks_a_monitor(rally, monitor, stage):
    move_to(rally, stage, by=day.OLIVE)
    assert send(monitor, card("1A", 1, "K")) == ["counted"]


def test_a_road_draw_is_held_after_a_tie_break_card(rally, monitor):
    begin_tie_break(rally)
    assert send(monitor, card("1A", 1, "K"), card("8A", 1, "4")) == ["held late", "duplicate"]


def test_a_road_draw_is_held_after_publication(rally, monitor):
    move_to(rally, Stage.PUBLISHED, by=day.OLIVE)
    assert send(monitor, card("1A", 1, "K")) == ["held late"]


def test_a_car_that_left_unsigned_and_unpaid_has_its_cards_recorded(rally, monitor):
    car = day.car(rally, signed=False, pays="", Bob=1)
    Car.objects.filter(pk=car.pk).update(arrived=False)
    assert send(monitor, card("2A", 1, "K")) == ["counted"]
    car.refresh_from_db()
    assert (car.arrived, car.has_left) == (True, True)


def test_a_withdrawn_players_cards_count_again_on_reinstatement(rally, player):
    set_withdrawn(player, True, by=day.OLIVE)
    day.draw(rally, "1A", "4 5", "2 2")
    assert day.places(rally) == {}
    set_withdrawn(player, False, by=day.OLIVE, reason="Came after all")
    assert day.places(rally) == {"1A": (1, "$20")}


def test_what_a_monitor_records_on_their_own_hand_is_marked(rally, monitor, player):
    day.car(rally, Bob=1)
    set_plays_as(monitor.held, player, by=day.OLIVE)
    send(monitor, card("1A", 1, "9"), card("2A", 1, "9"))
    assert [draw.own_hand for draw in rally.draws.all()] == [True, False]
    assert [entry.about for entry in rally.log.filter(own_hand=True)] == ["1A"]


def test_a_pass_reaches_only_its_own_rally(olive, rally, monitor):
    other = RallyFactory(organizer=olive, name="Another")
    day.car(other, Zed=1)
    king = card("1A", 1, "K")
    send(monitor, king)
    assert send(phone(other), strike(king), king | {"card": "2"}) == ["held original_missing", "counted"]
    assert state(rally, king) == "counted"


@pytest.mark.parametrize("header", ["", "Bearer ", "Bearer nobody", "Bearer a\x00b", "Basic {}", "desk"])
def test_an_unknown_token_gets_401(rally, monitor, header):
    desk = PassFactory(rally=rally, name="Des", role=Role.DESK)
    header = f"Bearer {desk.token}" if header == "desk" else header.format(monitor.held.token)
    client = Client(headers={"Authorization": header})
    response = client.post("/api/v1/draws", {"draws": [card("1A", 1, "K")]}, "application/json")
    assert (response.status_code, response.json()["error"]) == (401, "unknown_pass")
    assert not rally.draws.exists()


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"<html>",
        b"\xff\xfe\xfd",
        b"[]",
        b"{}",
        b'{"draws": {}}',
        b'{"draws": [], "device": 7}',
        b"[" * 9999,
    ],
    ids=lambda body: repr(body[:30]),
)
def test_a_body_that_is_not_this_json_gets_400(monitor, body):
    response = monitor.client.post("/api/v1/draws", body, "application/json")
    assert (response.status_code, response.json()["error"]) == (400, "bad_request")


def test_501_draws_get_413_and_store_nothing(rally, monitor):
    response = monitor.post("draws", draws=[card("1A", 1, "K") for _ in range(501)])
    assert (response.status_code, response.json()["error"]) == (413, "too_many_draws")
    assert not rally.draws.exists()


def test_a_huge_body_gets_413(monitor, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 1000
    response = monitor.client.post("/api/v1/draws", json.dumps({"draws": ["x" * 1000]}), "application/json")
    assert (response.status_code, response.json()["error"]) == (413, "too_large")


def test_a_page_from_the_servers_old_address_may_send(monitor):
    preflight = Client().options("/api/v1/draws", headers={"Origin": "http://old.localhost"})
    assert "Authorization" in preflight["Access-Control-Allow-Headers"]
    assert monitor.post("draws", draws=[])["Access-Control-Allow-Origin"] == "*"
    assert monitor.client.get("/api/v1/draws").status_code == 405


def test_a_revoked_pass_reads_nothing_and_its_draws_are_held(rally, monitor):
    king = card("1A", 1, "K")
    send(monitor, king)
    set_revoked(monitor.held, True, by=day.OLIVE)
    assert send(monitor, king) == ["counted"]
    # The same answer for all, so that it can't find out who plays or what they drew.
    probes = [card("1A", 1, "K"), card("1A", 2, "5"), card("77A", 1, "5"), strike(king)]
    assert send(monitor, *probes) == ["held revoked_pass"] * 4
    assert counting(rally) == {"1A 1": "K"}
    assert monitor.client.get("/api/v1/sheet").status_code == 403


def test_a_revoked_pass_gets_429_past_2000_held_draws(rally, monitor):
    set_revoked(monitor.held, True, by=day.OLIVE)
    batches = [[card("1A", 1, "K") for _ in range(size)] for size in (500, 500, 500, 499, 2, 1, 1)]
    statuses = [monitor.post("draws", draws=batch).status_code for batch in batches]
    assert statuses == [200, 200, 200, 200, 429, 200, 429]
    assert rally.draws.count() == 2000
    assert send(monitor, batches[0][0]) == ["held revoked_pass"]


@pytest.mark.parametrize("draws", [1, 500])
def test_a_request_of_new_draws_takes_12_queries_at_most(rally, monitor, draws):
    add_cars(rally, NewCarFactory.create_batch(100, hands={"Driver": 5}), by=day.OLIVE)
    batch = [card(f"{2 + number // 5}A", number % 5 + 1, "K") for number in range(draws)]
    with CaptureQueriesContext(connection) as queries:
        assert set(send(monitor, *batch)) == {"counted"}
    assert len(queries) <= 12
