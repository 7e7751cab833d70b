"""A phone moves only what it recorded, and shows where each card will land."""

import re

from playwright.sync_api import expect

from checkpoints.standings import compute_standings
from rally.amendments import set_withdrawn
from tests import day
from tests.browser.phone.handset import counting, nudge
from tests.checkpoints import cards
from tests.factories import CarFactory


def ask_to_move(sheet, wrong, right):
    sheet.open(wrong)
    sheet.follow("Wrong car")
    sheet.page.get_by_label("The right car").fill(str(right))


def expect_landings(sheet, *slots):
    expect(sheet.page.locator(".rows .about")).to_have_text([re.compile(f"^to {slot} ") for slot in slots])


def test_cards_from_paper_are_not_the_phones_to_move(open_pass, rally, monitor):
    day.car(rally, Ann=3)
    day.car(rally, Di=3, number=4)
    day.draw(rally, "1A", "K ?", "K ?", "3 ?")
    sheet = open_pass(monitor)
    sheet.open(1)
    sheet.follow("Wrong car")
    expect(sheet.page.get_by_text("This phone has put no card down to car 1")).to_be_visible()
    assert counting(rally) == {"1A": "K K 3"}


def test_the_paper_is_held_when_the_phone_moves_its_copy(open_pass, relay, rally, monitor):
    day.car(rally, Ann=3)
    day.car(rally, Di=3, number=4)
    sheet = open_pass(monitor)
    relay.signal = "none"
    sheet.record(1, "K", "K", "3")
    day.draw(rally, "1A", "K ?", "K ?", "3 ?")
    relay.signal = "good"
    nudge(sheet)
    sheet.wait_all_sent()
    sheet.follow("Recorded")
    expect(sheet.page.locator(".rows .pc")).to_have_count(3)

    sheet.move(1, 4)
    expect(sheet.status).to_have_text("All sent, 3 held")
    assert counting(rally) == {"4A": "K K 3"}
    assert compute_standings(rally).by_code["1A"].contested == {(0, 1), (0, 2), (0, 3)}


def test_another_phones_cards_stay(open_pass, relay, rally, monitor):
    day.car(rally, Eve=1, number=5)
    day.car(rally, Fay=3, number=6)
    sheet = open_pass(monitor)
    relay.signal = "none"
    sheet.record(6, "J")
    cards.send(cards.phone(rally), *(cards.card("6A", hand + 1, card) for hand, card in enumerate("A23")))
    relay.signal = "good"
    nudge(sheet)
    expect(sheet.status).to_have_text("All sent, 1 held")

    ask_to_move(sheet, 6, 5)
    expect_landings(sheet, "5A hand 1")
    expect(sheet.page.get_by_text("Cards from another phone or from paper stay")).to_be_visible()
    sheet.press("Move to car 5")
    expect(sheet.status).to_have_text("All sent")
    assert counting(rally) == {"5A": "J", "6A": "A 2 3"}


def test_the_latest_visit_moves_unless_others_are_ticked(open_pass, rally, monitor):
    day.car(rally, Ann=3)
    day.car(rally, Bob=3)
    sheet = open_pass(monitor)
    sheet.record(1, "2", "3")
    sheet.correct("1A", 1, "4")
    sheet.record(1, "J")
    ask_to_move(sheet, 1, 2)
    expect_landings(sheet, "2A hand 1")
    sheet.page.get_by_role("checkbox", name="four three").click()
    expect_landings(sheet, "2A hand 1", "2A hand 2", "2A hand 3")
    sheet.page.get_by_role("checkbox", name="jack").click()
    sheet.press("Move to car 2")
    expect(sheet.page.get_by_text("Moved to car 2")).to_be_visible()
    sheet.wait_all_sent()
    assert counting(rally) == {"1A": "J", "2A": "4 3"}
    assert len({draw.visit for draw in rally.draws.all()} - {None}) == 2


def test_moved_cards_go_after_one_that_is_not_confirmed(open_pass, rally, monitor):
    day.car(rally, Bob=2, number=2)
    day.car(rally, Cy=3, number=3)
    sheet = open_pass(monitor)
    sheet.open(3)
    sheet.tap("5")
    sheet.record(2, "6", "7")
    sheet.move(2, 3)
    sheet.follow("Car 3 has cards that you haven’t confirmed")
    sheet.confirm()
    expect(sheet.status).to_have_text("All sent")
    assert counting(rally) == {"3A": "5 6 7"}


def test_cards_for_a_car_that_is_not_on_the_list_are_split_between_its_players(
    open_pass, relay, rally, monitor
):
    day.car(rally, Ann=4, Bob=2)
    sheet = open_pass(monitor)
    relay.signal = "none"
    day.car(rally, Cy=3, Di=3, number=11)
    sheet.record(1, *"234567")
    ask_to_move(sheet, 1, 11)
    expect_landings(sheet, *(f"11A hand {n}" for n in (1, 2, 3, 4)), "11B hand 1", "11B hand 2")
    sheet.press("Same player")
    sheet.page.get_by_role("button", name="Next player").nth(2).click()
    expect_landings(sheet, *(f"11{letter} hand {n}" for letter in "AB" for n in (1, 2, 3)))
    sheet.press("Move to car 11")
    relay.signal = "good"
    nudge(sheet)
    expect(sheet.status).to_have_text("All sent")
    assert counting(rally) == {"11A": "2 3 4", "11B": "5 6 7"}


def test_a_one_hand_and_a_three_hand_car_swap_from_either_side(open_pass, rally, monitor):
    day.car(rally, Ann=1)
    day.car(rally, Bob=3)
    sheet = open_pass(monitor)
    sheet.record(1, "K")
    sheet.record(2, "9")
    ask_to_move(sheet, 1, 2)
    expect_landings(sheet, "2A hand 2")
    sheet.press("Swap them")
    expect_landings(sheet, "2A hand 1", "1A hand 1")
    sheet.press("Swap with car 2")
    sheet.record(2, "4", "5")
    sheet.wait_all_sent()
    assert counting(rally) == {"1A": "9", "2A": "K 4 5"}

    day.car(rally, Cy=1)
    day.car(rally, Di=3)
    sheet.record(3, "2", "3", "4")
    sheet.record(4, "2")
    sheet.move(4, 3)
    expect(sheet.status).to_have_text("All sent")
    assert counting(rally) == {"1A": "9", "2A": "K 4 5", "3A": "2", "4A": "2 3 4"}


def test_a_car_that_may_not_be_on_the_road_is_doubted_first(open_pass, rally, monitor, player):
    CarFactory(rally=rally, hands={"No Show": 2}, expected=True)
    set_withdrawn(day.car(rally, Gone=1), True, by=day.OLIVE)
    sheet = open_pass(monitor)
    doubt = sheet.page.get_by_text("Not checked in when this list was made")
    sheet.open(2)
    expect(doubt).to_be_visible()
    sheet.open(3)
    expect(sheet.page.get_by_text("This car was withdrawn")).to_be_visible()
    sheet.record(1, "K", "9")
    ask_to_move(sheet, 1, 2)
    expect(doubt).to_be_visible()


def test_another_hand_or_player_can_be_taken_back(open_pass, rally, monitor, player):
    sheet = open_pass(monitor)
    sheet.open(1)
    sheet.tap("K", "9")
    sheet.press("Another hand for 1A")
    sheet.press("Another player")
    expect(sheet.page.locator(".slot")).to_have_count(4)
    sheet.press("Undo")
    sheet.tap("3")
    sheet.press("Take back")
    sheet.press("Take back")
    expect(sheet.page.locator(".slot")).to_have_count(2)
    sheet.press("Confirm")
    expect(sheet.page.get_by_text("Car 1 saved")).to_be_visible()
    sheet.wait_all_sent()
    assert counting(rally) == {"1A": "K 9"}


def test_nine_cards_are_nine_after_two_moves_and_a_strike(open_pass, relay, rally, monitor, organizer):
    for hands in (2, 2, 2, 2, 4, 2):
        day.car(rally, Driver=hands)
    sheet = open_pass(monitor)
    relay.signal = "none"
    for wrong, right in [(1, 2), (3, 4)]:
        sheet.record(wrong, "K", "9")
        sheet.move(wrong, right)
    sheet.record(5, "2", "3", "4", "5", "6")
    sheet.strike("5A", 5)
    sheet.record(6, "7")
    expect(sheet.status).to_have_text("9 cards saved on this phone, waiting for signal")
    sheet.more("Hand the cards over")
    expect(sheet.page.get_by_text("give its 9 cards")).to_be_visible()
    text = sheet.page.get_by_label("The cards as text").input_value()
    assert (
        "The cards are in: 9 new."
        in organizer.post(day.url("handover", rally), {"text": text}, follow=True).text
    )


def test_a_correction_after_closing_asks_to_close_again(open_pass, rally, monitor, player):
    sheet = open_pass(monitor)
    sheet.record(1, "K", "9")
    sheet.close_checkpoint()
    sheet.correct("1A", 1, "Q")
    expect(sheet.status).to_have_text("All sent. Now close the checkpoint again.")
    sheet.follow("This checkpoint is open again")
    sheet.press("Close checkpoint")
    expect(sheet.page.get_by_text("The organizer has every card")).to_be_visible()
    expect(sheet.status).to_have_text("All sent")
