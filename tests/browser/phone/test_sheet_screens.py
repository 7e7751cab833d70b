"""Every screen of the check sheet, on a small phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests import day
from tests.factories import PassFactory, RallyFactory

SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, textarea")]
  .filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 48).map((one) => one.outerHTML)"""
OVERFLOW = "[document.documentElement.scrollWidth - 360, document.documentElement.scrollHeight - 640]"


def look_over(sheet, heading):
    page = sheet.page
    expect(sheet.heading).to_have_text(heading)
    found = Axe().run(page)
    assert not found.violations_count, found.generate_report()
    assert page.evaluate(SMALL_TARGETS) == []
    assert page.evaluate(OVERFLOW)[0] == 0
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate(OVERFLOW)[0] == 0, f"{heading} scrolls sideways with large text"
    page.evaluate("document.documentElement.style.fontSize = ''")


def test_every_screen_passes_axe_and_has_large_targets(open_pass, relay, rally, monitor, dealer, player):
    day.car(rally, Bob=1, Cy=5)
    sheet = open_pass(monitor)
    sheet.record(1, "K", "9", "3")
    expect(sheet.status).to_have_text("All sent, 1 held")
    relay.signal = "none"
    sheet.record(2, "4")
    look_over(sheet, "Checkpoint 1")
    sheet.follow("Recorded")
    look_over(sheet, "Checkpoint 1")
    sheet.open_card("1A", 3)
    look_over(sheet, "Correct a card")
    sheet.strike("1A", 1)
    look_over(sheet, "Car 1")
    sheet.follow("Wrong car")
    sheet.page.get_by_label("The right car").fill("2")
    look_over(sheet, "Wrong car")
    for choice, heading in [
        ("Held cards", "Held cards"),
        ("Close checkpoint", "Close checkpoint"),
        ("airplane mode", "Airplane mode check"),
        ("new address", "New address"),
        ("Help", "Help"),
        ("Hand the cards over", "Hand the cards over"),
    ]:
        sheet.more(choice)
        look_over(sheet, heading)
    sheet.follow("Back")
    look_over(sheet, "More")

    relay.signal = "good"
    sheet = open_pass(dealer)
    look_over(sheet, "The finish")
    sheet.open("2B")
    sheet.tap("K")
    look_over(sheet, "Player 2B")
    sheet.page.goto(f"{relay.plain}/pass/no-such-pass/")
    expect(sheet.page.get_by_role("alert")).to_contain_text("doesn't know that pass")
    look_over(sheet, "Check sheet")


@pytest.mark.parametrize(("game", "card", "at_a_stop"), [("baccarat", "K", 1), ("poker", "KH", 2)])
def test_a_full_car_is_entered_without_scrolling(open_pass, olive, game, card, at_a_stop):
    rally = RallyFactory(organizer=olive, game=game, max_hands=5, cards_per_stop=[at_a_stop, 3])
    day.car(rally, Ann=5, Bob=2, Cy=1, Di=2)
    sheet = open_pass(day.Phone(PassFactory(rally=rally, name="Mona", checkpoint=1)))
    page = sheet.page
    sheet.open(1)
    assert page.evaluate(SMALL_TARGETS) == []
    keypad_at = page.locator(".keypad").bounding_box()
    for _ in range(10 * at_a_stop):
        expect(page.locator(".slot[aria-current]")).to_be_in_viewport(ratio=0.99)
        sheet.tap(card)
    assert page.evaluate(OVERFLOW) == [0, 0]
    assert page.locator(".keypad").bounding_box() == keypad_at
    expect(page.get_by_role("button", name="Confirm", exact=True)).to_be_in_viewport(ratio=1)


def test_the_monitors_help_opens_with_no_signal(open_pass, relay, monitor):
    sheet = open_pass(monitor)
    expect(
        sheet.page.get_by_text("Choose “Open in Safari”, or scan your pass with the Camera")
    ).to_be_visible()
    relay.signal = "none"
    sheet.more("Help")
    expect(sheet.page.get_by_role("heading", name="When a car arrives")).to_be_visible()
    sheet.follow("Back")
    expect(sheet.heading).to_have_text("More")
