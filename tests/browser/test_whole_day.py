"""A Sunday's baccarat rally, from an empty installation to the winner's $20."""

from functools import partial

import pytest
from django.conf import settings
from playwright.sync_api import expect

from rally.accounts import first_run_path
from tests.browser.chromium import LAPTOP, PHONE
from tests.browser.organizer import Organizer
from tests.browser.sheet import Sheet
from tests.factories import PASSWORD
from tests.hosting import behind_caddy
from tests.servers import url_of_test_database


@pytest.mark.always
def test_on_a_laptop(visit):
    play_the_day(visit, LAPTOP)


def test_from_a_phone_through_https_and_two_processes(visit):
    with behind_caddy(url_of_test_database(), CARDRALLY_SECRET_KEY=settings.SECRET_KEY) as site:
        play_the_day(partial(visit, base_url=site, ignore_https_errors=True), PHONE)


def test_the_first_card_is_at_most_twelve_pages_from_an_empty_installation(visit):
    olive = Organizer(visit(first_run_path()))
    pages = [olive.page.url]
    olive.page.on("domcontentloaded", lambda page: pages.append(page.url))
    make_the_first_account(olive)
    olive.make_rally("Sunday rally", "2027-04-04")
    olive.follow("Sign in the first car")
    olive.fill("Driver’s name", "Ann Lee")
    olive.page.get_by_label("signed on paper").check()
    olive.press("Sign the car in")
    olive.sees("Photograph this")
    olive.tab("Home")
    olive.follow("Make the pass")
    olive.fill("Whose pass is it?", "Mona")
    olive.press("Make the pass")
    olive.follow("Use it on this device")
    sheet = Sheet(olive.page)
    sheet.record(1, "9")
    sheet.wait_all_sent()
    assert 8 < len(pages) <= 12, pages


def make_the_first_account(olive):
    olive.fill("Your name", "Olive")
    olive.fill("Username", "olive")
    olive.fill("Password", PASSWORD)
    olive.fill("Password again", PASSWORD)
    olive.press("Make my account")


def play_the_day(visit, size, first_page=None):
    olive = Organizer(visit(first_page or first_run_path(), size))
    make_the_first_account(olive)
    olive.make_rally("Sunday rally", "2027-04-04")

    (ticket,) = olive.sign_in("Ann Lee", 5, fee="$7")
    olive.sign_in("Bob Roy", 1, "Bea Roy", "Shares the driver’s", fee="$3")
    olive.sign_in("Cy Park", 1, "Di Park", 2, fee="$7")
    olive.sign_in("Ed Hale", "None", "Flo Hale", 1, fee="$3")
    for name in ("Gus Bell", "Hélène Ito", "Ivy Dunn"):
        olive.sign_in(name, 1, fee="$3")
    mona = Sheet(visit(olive.make_pass("Mona", "Monitor at checkpoint 1"), PHONE))
    max_ = Sheet(visit(olive.make_pass("Max", "Monitor at checkpoint 2"), PHONE))
    ann = visit(ticket, PHONE)
    olive.tab("Home")
    olive.press("Start the rally")
    olive.follow("Watch the leaderboard")
    olive.sees("Still out: 7")
    olive.page.evaluate("window.neverReloaded = true")

    # Ivy, in car 7, gets lost after checkpoint 1.
    for car, cards in enumerate(["4 K 7 2 Q", "A", "3 5 J", "6", "2", "10", "9"], start=1):
        mona.record(car, *cards.split())
    for car, cards in enumerate(["5 9 8 2 A", "8", "3 2 4", "6", "7", "5"], start=1):
        max_.record(car, *cards.split())
    expect(olive.standing("Gus Bell").locator(".score")).to_have_text("9")
    max_.correct("5A", 1, "6")
    expect(olive.standing("Gus Bell").locator(".score")).to_have_text("8")
    expect(olive.standing("Bob Roy & Bea Roy")).to_contain_text("Level for a prize")
    assert olive.page.evaluate("window.neverReloaded")
    expect(ann.get_by_role("main")).to_contain_text("7 + 8 = 15, counts 5")
    mona.close_checkpoint()
    max_.close_checkpoint()

    olive.tab("Home")
    olive.press("Open the finish desk")
    for car in range(1, 8):
        olive.page.get_by_role("button", name=f"It’s back : Car {car}", exact=True).click()
        olive.sees(f"Car {car} is back")
    olive.follow("Draw 1 card")
    keypad = Sheet(olive.page)
    keypad.tap("K")
    keypad.confirm()
    keypad.wait_all_sent()
    olive.page.get_by_role("link", name="Back to the rally").click()

    olive.follow("Ready to finish?")
    olive.press("Start the tie-break")
    olive.sees("For 1st place: 3 players, level on 9")
    expect(ann.get_by_role("main")).to_contain_text("draw 2 new hands")
    dee = Sheet(visit(olive.make_pass("Dee", "Dealer"), PHONE))
    olive.tab("Tie-break")
    dee.deal("7A", "2", "3")
    dee.deal("1A", "4", "4", "A", "K")
    dee.deal("2A", "Q", "8")
    olive.sees("Tie-break 2")
    dee.deal("2A", "3", "3")
    dee.deal("1A", "K", "7")

    olive.follow("Check and publish the result")
    olive.press("Publish the result")
    olive.press("Pay $20 in cash : Ann Lee")
    olive.press("Pay $10 in cash : Bob Roy & Bea Roy")
    olive.sees("Paid $10")
    expect(ann.get_by_role("main")).to_contain_text("1st place: you win $20")
    ann.get_by_role("link", name="Results").click()
    expect(ann.locator(".standing .place")).to_have_text([*"12345678"])
    olive.tab("Money")
    expect(olive.page.get_by_role("row", name="Cash")).to_have_text("Cash$29$0$30")
    return olive, ann
