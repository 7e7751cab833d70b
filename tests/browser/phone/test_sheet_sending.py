"""Every confirmed card reaches the server once, whatever lies between."""

import json
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from playwright.sync_api import expect

from checkpoints.handover import take_handover
from checkpoints.models import Device
from rally.models import Installation
from rally.passes import set_revoked
from tests import day
from tests.browser.phone.handset import counting, nudge, until
from tests.browser.phone.relay import BAD_GATEWAY, PORTAL, Relay
from tests.browser.sheet import Sheet
from tests.factories import PassFactory

KEPT = "2 cards saved on this phone"


def reconnect(relay, sheet):
    relay.signal = "good"
    nudge(sheet)


def stop_for_a_restore(relay, sheet):
    """A restore needs the server stopped, so no request sees half of one."""
    relay.signal = "none"
    sheet.to_list()
    nudge(sheet)
    expect(sheet.page.get_by_text("Don’t reload this page")).to_be_visible()


def test_a_lost_answer_is_asked_for_again(open_pass, relay, rally, monitor, player):
    sheet = open_pass(monitor)
    relay.signal = "one way"
    sheet.record(1, "K", "9")
    until(lambda: len(relay.batches) >= 2)
    expect(sheet.status).to_have_text(f"{KEPT}, waiting for signal")
    relay.signal = "good"
    sheet.wait_all_sent()
    assert (rally.draws.count(), counting(rally)) == (2, {"1A": "K 9"})


def test_only_the_servers_own_answer_is_an_answer(open_pass, relay, rally, monitor, player):
    sheet = open_pass(monitor)
    relay.signal = "none"
    sheet.record(1, "K", "9")
    for signal, said in [
        (PORTAL, "but this network doesn’t lead to the rally’s server"),
        (BAD_GATEWAY, "waiting for the server, which isn’t answering"),
        ((200, b'{"results": [], "epoch": "x"}'), "but this network doesn’t lead to the rally’s server"),
    ]:
        relay.signal = signal
        nudge(sheet)
        expect(sheet.status).to_have_text(f"{KEPT}, {said}")
    reconnect(relay, sheet)
    sheet.wait_all_sent()
    assert counting(rally) == {"1A": "K 9"}


def test_a_request_that_hangs_is_given_up_and_made_again(open_pass, rally, monitor, player):
    sheet = open_pass(monitor)
    hanging = []
    sheet.page.clock.install()
    sheet.page.route("**/draws", lambda route: hanging.append(route), times=1)
    sheet.record(1, "K", "9")
    until(lambda: sheet.page.evaluate("true") and hanging)
    expect(sheet.status).to_have_text(f"{KEPT}, sending…")
    sheet.page.clock.fast_forward(21_000)
    sheet.wait_all_sent()
    hanging[0].abort()
    assert counting(rally) == {"1A": "K 9"}


@contextmanager
def failing_database(fault):
    """The database itself answers a new draw with the error that it gives for this fault."""
    if connection.vendor == "postgresql":
        start = [
            f"""CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN RAISE {"disk_full" if fault == "disk" else "cannot_connect_now"}; END'""",
            "CREATE TRIGGER fault BEFORE INSERT ON checkpoints_draw EXECUTE FUNCTION fault()",
        ]
        end = "DROP FUNCTION fault CASCADE"
    elif fault == "disk":  # SQLite says "disk is full" when a table has run out of ids
        end = "DELETE FROM sqlite_sequence WHERE name = 'checkpoints_draw'"
        start = [end, f"INSERT INTO sqlite_sequence VALUES ('checkpoints_draw', {2**63 - 1})"]
    else:
        start = ["ALTER TABLE checkpoints_draw RENAME TO away"]
        end = "ALTER TABLE away RENAME TO checkpoints_draw"
    with connection.cursor() as cursor:
        for statement in start:
            cursor.execute(statement)
        try:
            yield
        finally:
            cursor.execute(end)


@pytest.mark.parametrize(
    ("fault", "said"),
    [("disk", "The server's disk is full."), ("away", "The server can't use its database.")],
)
def test_a_server_in_trouble_is_named_and_the_cards_are_kept(open_pass, rally, monitor, player, fault, said):
    sheet = open_pass(monitor)
    with failing_database(fault):
        sheet.record(1, "K", "9")
        expect(sheet.status).to_have_text(f"{KEPT}. {said}")
    expect(sheet.status).to_have_text("All sent")
    assert counting(rally) == {"1A": "K 9"}


def test_a_clock_that_is_a_day_out_loses_and_reorders_nothing(open_pass, relay, rally, monitor, player):
    sheet = open_pass(monitor)
    relay.signal = "none"
    sheet.page.clock.set_system_time(timezone.now() + timedelta(days=1))
    sheet.record(1, "K", "9")
    sheet.page.clock.set_system_time(timezone.now() - timedelta(days=1))
    sheet.correct("1A", 1, "Q")
    reconnect(relay, sheet)
    expect(sheet.status).to_have_text("All sent")
    assert counting(rally) == {"1A": "Q 9"}
    days_out = [
        (d.card, round((d.phone_time - d.received_at) / timedelta(days=1))) for d in rally.draws.all()
    ]
    assert days_out == [("K", 1), ("9", 1), ("Q", -1)]


def test_a_revoked_pass_still_sends_its_cards_and_forgets_the_names(open_pass, relay, rally, monitor, player):
    sheet = open_pass(monitor)
    relay.signal = "none"
    sheet.record(1, "K", "9")
    set_revoked(monitor.held, True, by=day.OLIVE)
    relay.signal = "good"
    sheet.page.reload()
    expect(sheet.page.get_by_role("alert")).to_contain_text("This pass has been revoked")
    expect(sheet.status).to_have_text("All sent, 2 held")
    assert list(rally.draws.values_list("card", "reason")) == [("K", "revoked_pass"), ("9", "revoked_pass")]
    sheet.open(1)
    expect(sheet.page.locator("main")).not_to_contain_text("Ann")

    set_revoked(monitor.held, False, by=day.OLIVE)
    nudge(sheet)
    expect(sheet.page.locator("main")).to_contain_text("Ann")


def test_a_new_pass_sends_what_the_old_one_left(open_pass, relay, rally, monitor, player):
    sheet = open_pass(monitor)
    relay.signal = "none"
    sheet.record(1, "K", "9")
    sheet.page.goto("about:blank")
    relay.signal = "good"
    sheet.page.goto(relay.plain + PassFactory(rally=rally, name="Max", checkpoint=2).get_absolute_url())
    sheet.wait_all_sent()
    assert list(rally.draws.values_list("card", "stop", "recorded_by")) == [
        ("K", 1, "Mona"),
        ("9", 1, "Mona"),
    ]


def test_two_phones_on_one_pass_keep_both_cards_and_close_apart(open_pass, relay, rally, monitor, player):
    day.car(rally, Bob=1)
    first, second = open_pass(monitor), open_pass(monitor)
    second.page.context.set_offline(True)
    first.record(1, "K", "9")
    first.record(2, "5")
    first.close_checkpoint()
    second.record(1, "K", "8")
    second.page.context.set_offline(False)

    expect(second.status).to_have_text("All sent, 1 held")
    expect(second.page.get_by_role("link", name="Still to come (0)")).to_be_visible()
    second.open(1)
    expect(second.page.locator("a.slot")).to_have_count(3)
    expect(second.page.get_by_role("link", name="1A hand 2: eight, held")).to_be_visible()
    assert counting(rally) == {"1A": "K 9", "2A": "5"}
    assert list(Device.objects.values_list("closed", flat=True)) == [True, False]


def test_two_tabs_share_one_outbox(open_pass, relay, rally, monitor, player):
    day.car(rally, Bob=1)
    first = open_pass(monitor)
    second = Sheet(first.page.context.new_page())
    second.page.goto(first.page.url)
    second.wait_all_sent()
    relay.signal = "none"
    first.open(1)
    second.open(1)
    first.tap("K", "9")
    second.confirm()
    expect(first.page.get_by_text("Already drew here")).to_be_visible()
    first.record(2, "5")
    expect(second.status).to_have_text("3 cards saved on this phone, waiting for signal")

    first.page.close()
    reconnect(relay, second)
    second.wait_all_sent()
    assert (rally.draws.count(), counting(rally)) == (3, {"1A": "K 9", "2A": "5"})
    assert Device.objects.count() == 1


def test_the_old_page_sends_to_a_typed_new_address(open_pass, relay, server, rally, monitor, player):
    sheet = open_pass(monitor)
    relay.signal = "none"
    sheet.record(1, "K", "9")
    sheet.more("The laptop has a new address")
    with Relay(server) as moved:
        for typed, said in [
            ("http://", "That isn’t an address"),
            (f"typo.test:{relay.server_port}", "Card Rally doesn’t answer at http://typo.test"),
            (f" Finish.test:{moved.server_port}/run/sunday-rally/ ", "Found it"),
        ]:
            sheet.page.get_by_label("The server’s address").fill(typed)
            sheet.press("Send")
            expect(sheet.page.locator(".notice")).to_contain_text(said)
        sheet.wait_all_sent()
        assert counting(rally) == {"1A": "K 9"}

        sheet.page.goto("about:blank")
        sheet.page.goto(relay.plain + monitor.held.get_absolute_url())
        sheet.close_checkpoint()

    relay.signal = "good"  # and the laptop moves back
    sheet.correct("1A", 1, "Q")
    sheet.wait_all_sent()
    assert counting(rally) == {"1A": "Q 9"}


def test_after_a_restore_everything_is_sent_and_closed_again(open_pass, relay, rally, monitor, player):
    sheet = open_pass(monitor)
    sheet.record(1, "K", "9")
    sheet.correct("1A", 2, "8")
    sheet.close_checkpoint()

    stop_for_a_restore(relay, sheet)
    rally.draws.all().delete()
    Device.objects.all().delete()
    Installation.objects.update(epoch="restored")
    reconnect(relay, sheet)
    until(Device.objects.filter(closed=True).exists)
    assert (rally.draws.count(), counting(rally)) == (3, {"1A": "K 8"})


def test_a_server_that_has_lost_the_pass_is_not_said_to_have_the_cards(
    open_pass, relay, rally, monitor, player
):
    sheet = open_pass(monitor)
    sheet.record(1, "K", "9")
    sheet.wait_all_sent()
    stop_for_a_restore(relay, sheet)
    rally.draws.all().delete()
    rally.passes.all().delete()
    reconnect(relay, sheet)
    expect(sheet.status).to_have_text("This server doesn't know that pass.")
    sheet.follow("Hand them over")
    take_handover(rally, sheet.page.get_by_label("The cards as text").input_value(), by=day.OLIVE)
    assert counting(rally) == {"1A": "K 9"}


def test_cards_handed_over_are_not_doubled_by_a_later_sync(open_pass, relay, rally, monitor, player):
    sheet = open_pass(monitor)
    relay.signal = "none"
    sheet.record(1, "K", "9")
    sheet.correct("1A", 2, "8")
    sheet.close_checkpoint(wait=False)
    sheet.follow("Hand the cards over")
    text = sheet.page.get_by_label("The cards as text").input_value()
    with sheet.page.expect_download() as saving:
        sheet.press("Save as a file")
    assert saving.value.suggested_filename == "sunday-rally-checkpoint-1.txt"
    assert saving.value.path().read_text() == text
    assert monitor.held.token not in text
    sheet.press("Copy the text")
    expect(sheet.page.get_by_text("Copied.")).to_be_visible()

    take_handover(rally, text, by=day.OLIVE)
    assert counting(rally) == {"1A": "K 8"}
    assert list(Device.objects.values_list("name", "closed")) == [(json.loads(text)["device"], True)]

    reconnect(relay, sheet)
    expect(sheet.status).to_have_text("All sent")
    assert (rally.draws.count(), counting(rally)) == (3, {"1A": "K 8"})
    assert Device.objects.get().closed


def test_closing_waits_for_signal_and_a_late_car_opens_it_again(open_pass, relay, rally, monitor, player):
    day.car(rally, Bob=1)
    sheet = open_pass(monitor)
    relay.signal = "none"
    sheet.record(1, "K", "9")
    sheet.more("Close checkpoint")
    expect(sheet.page.get_by_text("1 car still to come: 2.")).to_be_visible()
    sheet.press("Close checkpoint")
    expect(sheet.page.get_by_text("the organizer doesn’t know yet")).to_be_visible()
    assert not Device.objects.get().closed

    reconnect(relay, sheet)
    expect(sheet.page.get_by_text("The organizer has every card")).to_be_visible()
    assert (Device.objects.get().closed, counting(rally)) == (True, {"1A": "K 9"})

    sheet.record(2, "5")
    sheet.wait_all_sent()
    expect(sheet.page.get_by_role("link", name="Close checkpoint")).to_be_visible()
    assert not Device.objects.get().closed
