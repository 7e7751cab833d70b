"""A monitor at work."""

from datetime import time

import pytest
from playwright.sync_api import expect

from rally.setup import change_settings
from tests import day
from tests.browser.chromium import LAPTOP
from tests.browser.phone.handset import counting, nudge
from tests.factories import PassFactory, RallyFactory


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_one_hand_car_takes_three_taps(open_pass, rally, monitor):
    day.car(rally, Ann=1)
    day.car(rally, Bob=1)
    rally.checkpoints.update(closes_at=time(14, 30))
    sheet = open_pass(monitor)
    page = sheet.page
    expect(page.get_by_text("Closes at 14:30 · List updated just now")).to_be_visible()

    page.get_by_role("link", name="2 Bob").tap()
    page.get_by_role("button", name="9", exact=True).tap()
    page.get_by_role("button", name="Confirm", exact=True).tap()

    expect(page.get_by_role("link", name="Still to come (1)")).to_be_visible()
    sheet.wait_all_sent()
    assert counting(rally) == {"2A": "9"}


def test_slots_fill_in_order_and_a_tapped_card_can_be_changed(open_pass, rally, monitor):
    day.car(rally, Ann=2, Bob=1, number=7)
    sheet = open_pass(monitor)
    sheet.open("007")
    sheet.tap("K", "2")
    sheet.press("Take back")
    sheet.tap("9", "3", "4")
    expect(sheet.page.get_by_role("alert")).to_contain_text("No empty slot for that card")
    sheet.press("7A hand 1: king, not confirmed")
    sheet.tap("Q")
    sheet.confirm()
    sheet.wait_all_sent()
    assert counting(rally) == {"7A": "Q 9", "7B": "3"}

    sheet.open(7)
    expect(sheet.page.get_by_text("Already drew here")).to_be_visible()
    expect(sheet.page.get_by_role("link", name="7A hand 2: nine, recorded")).to_be_visible()


def test_a_double_tap_records_once_and_presses_nothing_on_the_next_screen(open_pass, rally, monitor):
    for number in range(8):
        day.car(rally, **{f"Driver {number}": 1})
    sheet = open_pass(monitor)
    page = sheet.page
    # The page's clock stands still, so the two taps are a double tap however slow this machine is.
    page.clock.install(time=0)
    page.clock.pause_at(60)

    over_the_keypad = middle(page.get_by_role("link", name="3 Driver 2"))
    page.touchscreen.tap(*over_the_keypad)
    expect(sheet.heading).to_have_text("Car 3")
    under = page.evaluate(
        "at => document.elementsFromPoint(...at).map(one => one.dataset.key)", over_the_keypad
    )
    assert any(under)
    page.touchscreen.tap(*over_the_keypad)
    expect(page.get_by_role("button", name="3A hand 1: empty")).to_be_visible()

    page.clock.resume()
    sheet.tap("K")
    page.locator(".foot .main").evaluate("button => { button.click(); button.click(); }")
    expect(page.get_by_text("Car 3 saved")).to_be_visible()
    sheet.wait_all_sent()
    assert [draw.card for draw in rally.draws.all()] == ["K"]


def test_cards_that_were_not_confirmed_wait_and_say_so(open_pass, rally, monitor, player):
    sheet = open_pass(monitor)
    sheet.open(1)
    sheet.tap("K", "9")
    sheet.page.go_back()
    expect(sheet.page.get_by_label("Car number")).to_be_visible()
    sheet.page.reload()
    expect(sheet.status).to_have_text("2 cards not confirmed yet")
    sheet.more("Close checkpoint")
    expect(sheet.page.get_by_text("First confirm these cards")).to_be_visible()
    assert not rally.draws.exists()

    sheet.follow("Open car 1")
    sheet.confirm()
    sheet.wait_all_sent()
    assert counting(rally) == {"1A": "K 9"}


def test_a_stale_list_stops_nobody(open_pass, relay, rally, monitor, player):
    sheet = open_pass(monitor)
    relay.signal = "none"
    day.car(rally, Cy=2, Di=1)
    sheet.open(2)
    expect(sheet.page.get_by_text("This car isn’t on the list yet")).to_be_visible()
    sheet.press("Another hand for 2A")
    sheet.press("Another player")
    sheet.tap("4", "5", "6")
    sheet.confirm()
    sheet.record(1, "A", "2", "3")
    sheet.record(99, "J")

    relay.signal = "good"
    nudge(sheet)
    expect(sheet.status).to_have_text("All sent, 2 held")
    assert counting(rally) == {"1A": "A 2", "2A": "4 5", "2B": "6"}
    sheet.follow("2 cards held for the organizer")
    expect(sheet.page.locator(".rows .about")).to_have_text(
        ["1A hand 3 That hand wasn't bought.", "99A hand 1 No such player had signed in."]
    )


@pytest.mark.parametrize("signal", ["good", "none"])
def test_cards_can_be_corrected_struck_put_back_and_moved(open_pass, relay, rally, monitor, signal):
    day.car(rally, Ann=3)
    day.car(rally, Bob=3)
    day.car(rally, Cy=2, Di=1)
    sheet = open_pass(monitor)
    relay.signal = signal
    sheet.record(1, "K", "9", "3")
    sheet.correct("1A", 1, "Q")
    sheet.strike("1A", 2)
    sheet.strike("1A", 3)
    sheet.press("Put it back")
    expect(sheet.page.get_by_role("link", name="1A hand 3: three, recorded")).to_be_visible()
    sheet.record(2, "4", "5", "6")
    sheet.move(2, 3)

    relay.signal = "good"
    nudge(sheet)
    expect(sheet.status).to_have_text("All sent")
    assert counting(rally) == {"1A": "Q 3", "3A": "4 5", "3B": "6"}
    expect(sheet.page.locator(".rows a")).to_have_text(["1 Ann 1 more card", "2 Bob 3 cards"])


def test_two_cars_that_were_mixed_up_swap_their_cards(open_pass, rally, monitor):
    day.car(rally, Ann=2)
    day.car(rally, Bob=2)
    sheet = open_pass(monitor)
    sheet.record(1, "K", "9")
    sheet.record(2, "K", "4")
    sheet.move(1, 2)
    expect(sheet.status).to_have_text("All sent")
    assert counting(rally) == {"1A": "K 4", "2A": "K 9"}


def test_tapped_cards_move_to_the_right_car_too(open_pass, rally, monitor, player):
    day.car(rally, Bob=2)
    sheet = open_pass(monitor)
    sheet.open(1)
    sheet.tap("K", "9")
    sheet.move(1, 2)
    expect(sheet.status).to_have_text("All sent")
    assert counting(rally) == {"2A": "K 9"}


def test_poker_takes_two_taps_a_card_and_several_cards_at_a_stop(open_pass, olive):
    run = RallyFactory(
        organizer=olive, name="Poker run", game="poker", cards_per_stop=[2, 1, 1, 1], max_hands=2
    )
    day.car(run, Ann=2)
    sheet = open_pass(day.Phone(PassFactory(rally=run, name="Mona", checkpoint=1)))
    sheet.open(1)
    sheet.press("hearts")
    sheet.press("10")
    sheet.tap("KS", "2C", "AD")
    sheet.confirm()
    sheet.correct("1A", 1, "QS", nth=1)
    sheet.wait_all_sent()
    assert counting(run) == {"1A": "10H QS 2C AD"}


def test_a_card_that_the_server_refused_can_be_entered_again(open_pass, relay, rally, monitor, player):
    sheet = open_pass(monitor)
    relay.signal = "none"
    sheet.record(1, "K")
    change_settings(rally, {"game": "poker"}, by=day.OLIVE)
    relay.signal = "good"
    nudge(sheet)
    expect(sheet.page.get_by_text("1 Ann 1 more card")).to_be_visible()
    sheet.follow("1 card held")
    expect(sheet.page.get_by_text("Its card isn't a card")).to_be_visible()
    sheet.page.reload()

    sheet.correct("1A", 1, "KH")
    expect(sheet.status).to_have_text("All sent")
    assert counting(rally) == {"1A": "KH"}


def test_a_keyboard_does_a_whole_car_and_names_stay_text(open_pass, rally, monitor):
    day.car(rally, **{"<b>Ann</b>": 3})
    sheet = open_pass(monitor, size=LAPTOP)
    expect(sheet.page.get_by_role("link", name="1 <b>Ann</b>")).to_be_visible()
    sheet.page.keyboard.type("what\n")
    expect(sheet.page.get_by_role("alert")).to_contain_text("Type the number")
    sheet.page.get_by_label("Car number").fill("")
    sheet.page.keyboard.type("ann\n")
    expect(sheet.heading).to_have_text("Car 1")
    sheet.page.keyboard.type("k10q")
    sheet.page.keyboard.press("Backspace")
    sheet.page.keyboard.type("a\n")
    expect(sheet.page.get_by_text("Car 1 saved")).to_be_visible()
    sheet.wait_all_sent()
    assert counting(rally) == {"1A": "K 10 A"}
