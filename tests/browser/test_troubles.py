"""The trouble from `tests/test_troubles.py` that takes a browser, and a server that goes away."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.sheet import Sheet
from tests.day import url


def test_there_is_no_offline_mode_to_switch_on_beforehand(visit, rally, player, monitor):
    sheet = Sheet(visit(monitor.held.get_absolute_url(), PHONE))
    sheet.wait_all_sent()
    sheet.page.context.set_offline(True)
    sheet.record(1, "K", "9")
    expect(sheet.status).to_contain_text("2 cards saved on this phone")
    sheet.page.context.set_offline(False)
    sheet.wait_all_sent()
    assert rally.slots.count() == 2


def test_a_live_page_says_when_it_has_lost_the_server_and_recovers(visit, rally, olive):
    page = visit(url("leaderboard", rally), user=olive)
    page.context.set_offline(True)
    expect(page.get_by_role("alert")).to_contain_text("may be out of date")
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_be_hidden()
