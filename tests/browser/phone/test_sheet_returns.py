"""A dealer ticks cars back, and counts their tokens."""

from playwright.sync_api import expect

from rally.models import Stage
from rally.setup import change_settings
from rally.stages import move_to
from tests import day
from tests.browser.phone.handset import counting
from tests.day import OLIVE


def start(rally):
    for name in ("Ann", "Bob"):
        day.car(rally, **{name: 2})
    move_to(rally, Stage.ROAD, by=OLIVE)


def test_a_double_tap_ticks_one_car_and_a_later_tap_undoes_it(open_pass, rally, dealer, monitor):
    start(rally)
    expect(open_pass(monitor).page.get_by_text("Still out")).to_have_count(0)
    sheet = open_pass(dealer)
    sheet.follow("Still out (2)")
    ann = sheet.page.get_by_role("checkbox", name="Ann")
    ann.dblclick(delay=100)
    expect(ann).to_be_checked()
    assert rally.cars.back().numbers() == [1]
    expect(sheet.page.locator(".rows .number")).to_have_text(["1", "2"])
    sheet.page.wait_for_timeout(800)
    ann.click()
    expect(sheet.page.get_by_role("link", name="Still out (2)")).to_be_visible()


def test_without_a_signal_a_tick_says_that_it_was_not_sent(open_pass, relay, rally, dealer):
    start(rally)
    sheet = open_pass(dealer)
    sheet.open(2)
    relay.signal = "none"
    tick = sheet.page.get_by_role("checkbox", name="Car 2")
    tick.click()
    expect(sheet.page.get_by_role("alert")).to_contain_text("No answer about car 2")
    expect(tick).not_to_be_checked()
    relay.signal = "good"
    sheet.page.wait_for_timeout(800)
    assert not rally.cars.back().exists()
    tick.click()
    expect(tick).to_be_checked()
    expect(sheet.page.get_by_role("alert")).to_have_count(0)


def test_a_dealer_counts_tokens_and_deals_for_them(open_pass, rally, dealer):
    change_settings(rally, {"collects": "tokens", "missed": "out"}, by=OLIVE)
    start(rally)
    sheet = open_pass(dealer)
    sheet.open(1)
    sheet.follow("Count what they brought")
    sheet.page.get_by_role("group", name="1A hand 2").get_by_role("button", name="1").click()
    sheet.press("Save the count")
    sheet.tap("4", "5", "K")
    sheet.confirm()
    sheet.wait_all_sent()
    assert [card for card in counting(rally)["1A"].split() if card != "stamp"] == ["4", "5", "K"]
    assert rally.cars.back().numbers() == [1]


def test_a_scanner_confirms_no_cards(open_pass, rally, dealer):
    start(rally)
    sheet = open_pass(dealer)
    sheet.open(1)
    sheet.page.keyboard.type(f"http://10.0.0.5{day.ticket(rally, '1A')}\n")
    sheet.page.wait_for_timeout(600)
    expect(sheet.heading).to_have_text("Car 1")
    assert not rally.draws.exists()
