"""How often a live page asks, with the browser's clock run forward by the test."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from checkpoints.models import Device
from tests import day
from tests.browser.chromium import PHONE
from tests.finish.pages import go_ahead, publish

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNT_POLLS = """() => {
    window.polls = { sent: 0, ended: 0 };
    addEventListener("htmx:beforeSend", ({ detail }) => {
        polls.sent += 1;
        detail.xhr.addEventListener("loadend", () => (polls.ended += 1));
    });
}"""


@pytest.fixture
def paused(visit):
    def open_page(path, **options):
        page = visit("/healthz", **options)
        page.clock.install(time=0)
        page.clock.pause_at(10)
        page.goto(path)
        page.evaluate(COUNT_POLLS)
        return page

    return open_page


def polls_in(page, seconds):
    before = page.evaluate("polls.sent")
    for _ in range(seconds):
        page.clock.run_for(1000)
        while page.evaluate("polls.sent > polls.ended"):
            pass
    return page.evaluate("polls.sent") - before


def test_a_hidden_ticket_does_not_poll_and_catches_up_when_shown(paused, rally, player):
    page = paused(day.ticket(rally, "1A"), size=PHONE)
    assert polls_in(page, 10) == 5
    page.evaluate(SET_HIDDEN, True)
    day.draw(rally, "1A", "7 8")
    assert polls_in(page, 20) == 0
    page.evaluate(SET_HIDDEN, False)
    expect(page.get_by_text("7 + 8 = 15, counts 5")).to_be_visible()


def test_a_page_keeps_the_appointment_that_the_server_gives(paused, rally, player):
    page = paused(day.ticket(rally, "1A"))
    page.route("**/*seen=*", lambda route: route.fulfill(status=204, headers={"Retry-After": "9"}), times=1)
    assert [polls_in(page, seconds) for seconds in (2, 8, 1, 6)] == [1, 0, 1, 3]


def test_a_page_that_is_turned_away_comes_back_when_told_and_says_so_if_that_goes_on(
    paused, field, organizer
):
    publish(organizer, field)
    page = paused(day.ticket(field, "1A"))
    busy = {
        "status": 503,
        "headers": {"Retry-After": "3"},
        "body": '{"error": "busy", "message": "Very busy."}',
    }
    page.route("**/*seen=*", lambda route: route.fulfill(**busy), times=3)
    assert [polls_in(page, seconds) for seconds in (19, 1, 6)] == [0, 1, 2]
    expect(page.get_by_text("Very busy. This page may be out of date. It keeps trying.")).to_be_visible()
    assert polls_in(page, 3) == 1
    expect(page.locator("#connection")).to_be_hidden()


def test_the_result_arrives_above_the_hands_that_the_page_kept(paused, field, organizer):
    page = paused(day.ticket(field, "1A"), size=PHONE)
    page.get_by_text("Where each card came from").click()
    go_ahead(organizer, field)
    polls_in(page, 3)
    publish(organizer, field)
    polls_in(page, 3)
    expect(page.get_by_text("You came 1st")).to_be_visible()
    expect(page.get_by_text("Drawn at checkpoint 2").first).to_be_visible()
    expect(page.get_by_text("Car 1 has paid")).to_be_visible()


def test_when_a_phone_was_last_heard_is_renewed_without_a_new_version(paused, olive, rally, player, monitor):
    monitor.sheet()
    page = paused(day.url("leaderboard", rally), user=olive)
    Device.objects.update(last_heard=datetime(2026, 9, 20, 3, 45, 30, tzinfo=UTC))
    polls_in(page, 32)
    expect(page.get_by_text("last heard 03:45")).to_be_visible()


@pytest.fixture
def field(rally):
    for name, hand in (("Ann", "4 5"), ("Bob", "4 4"), ("Cy", "A 2")):
        day.draw(rally, day.car(rally, **{name: 1}).players.get().code, hand)
    return rally
