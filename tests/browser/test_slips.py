"""The back button and the double tap, on the organizer's pages."""

from playwright.sync_api import expect

from tests.browser.organizer import Organizer
from tests.day import url


def test_going_back_to_the_sign_in_form_does_not_hand_on_the_last_cars_hands(visit, rally, olive):
    desk = Organizer(visit(url("home", rally), user=olive))
    desk.sign_in("Ann Lee", 5, "Bob Lee", 2, fee="$11")
    desk.page.go_back()
    desk.fill("Driver’s name", "Cy Park")
    desk.press("Sign the car in")
    desk.sees("Fee: $3")


def test_the_second_half_of_a_double_tap_does_not_decide_the_next_card(visit, rally, olive, monitor):
    for code in ("7A", "8A"):
        monitor.send(code, 1, "K")
    page = visit(url("review", rally), user=olive)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)  # so the taps are close on any machine
    page.get_by_role("button", name="Dismiss it").first.click()
    expect(page.get_by_text("Dismissed K for 7A").first).to_be_visible()
    page.wait_for_load_state()
    page.get_by_role("button", name="Dismiss it").click(force=True)
    page.clock.resume()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("button", name="Dismiss it")).to_have_count(2)
