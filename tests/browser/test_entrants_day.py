"""One rider's day, from the shared page to the result, with a real mail server."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from rally.mail.account import MailAccount, store_account
from tests.browser.chromium import PHONE
from tests.browser.organizer import Organizer
from tests.browser.sheet import Sheet
from tests.browser.test_signing import sign_in_the_box
from tests.events.club import Club
from tests.post_office import code_in, link_in, text_in

STOPS = {
    "The diner": ("QH", "2C", "Queen high so far"),
    "The dam": ("QS", "9D", "A pair of queens so far"),
    "Legion hall": ("7D", "KH", "A pair of queens so far"),
    "The lake": ("7C", "4S", "Two pair, queens and sevens so far"),
    "Bike shop": ("QD", "KS", "Full house, queens and sevens"),
}


@pytest.fixture
def club(server, olive, post_office):
    club = Club(olive, "motorcycles", "America/Chicago", country="US")
    club.add_item(name="Shirt", price="20", sizes="S, M, L")
    club.name_stops(*STOPS, **{"pin-2": "36.10000, -95.90000"})
    club.press(
        "edit_flyer",
        "Save the flyer",
        description="Ride for the ward.",
        colour="#f77f1b",
        **{"new1-name": "Hill Motors"},
    )
    club.press("registration", "Open registration")
    post_office.open()
    yield club
    store_account(MailAccount())  # the server's data folder outlives the test


def test_a_rider_registers_is_emailed_is_scanned_follows_the_ticket_and_wins(
    visit, server, club, olive, post_office, tmp_path
):
    owner = Organizer(visit("/", user=olive))
    owner.follow("Email")
    owner.fill("The club’s email address", "rally@club.test")
    owner.fill("Outgoing mail server", "127.0.0.1")
    owner.fill("Port", str(post_office.port))
    owner.page.get_by_label("Encryption").select_option("none")
    owner.press("Save the account")
    owner.press("Send a test")
    owner.sees("It works.")

    rider = Organizer(visit(club.url("front_page"), PHONE))
    rider.sees("Ride for the ward.")
    rider.follow("Register your bike")
    rider.fill("Rider’s name", "Ann Lee")
    rider.fill("Passenger’s name", "Kit Lee")
    rider.choose("Passenger’s hands", "1")
    rider.page.locator("[name=under_18_1]").check()
    rider.fill("Email address", "ann@home.test")
    rider.fill("Shirt: L", "1")
    rider.page.locator("[name=guardian_name_1]").fill("Ann Lee")
    for name in ("Ann Lee", "Kit Lee"):
        signer = rider.page.get_by_role("group", name=name)
        signer.get_by_text("Sign now").click()
        sign_in_the_box(signer)
    rider.sees("To pay: $60")
    rider.press("Register the bike")
    rider.sees("ann@home.test")

    _, letter = post_office.wait_for(2)
    assert "pay $60" in text_in(letter)
    code = code_in(letter, tmp_path)
    assert code.startswith(server.url)
    rider.page.goto(code)
    rider.sees("Show this code at the desk")

    club.press("new_pass", "Make the pass", name="Des", job="desk")
    desk = Organizer(visit(club.rally.passes.get().get_absolute_url(), PHONE))
    desk.page.goto(code)
    desk.press("Take $60 cash, hand over Shirt (L) and check in")
    desk.sees("Took $60 cash, handed over Shirt (L) and checked in.")
    assert club.rally.cars.get().lacks == []

    rider.page.goto(link_in(letter, "Ticket 1A"))
    rider.sees("Hill Motors")
    club.start()
    club.press("announcements", "Announce it", text="The bridge is closed.", email=False)
    rider.sees("The bridge is closed.")
    for number, (name, (anns, kits, so_far)) in enumerate(STOPS.items(), start=1):
        expect(rider.page.get_by_role("heading", name=name)).to_be_visible()
        if number == 2:
            way = rider.page.get_by_role("link", name="Navigate", exact=True).get_attribute("href")
            assert "36.1" in urlsplit(way).query
        monitor = Sheet(visit(club.phone(str(number)).held.get_absolute_url(), PHONE))
        monitor.wait_all_sent()
        monitor.record(1, anns, kits)
        rider.sees(so_far)
        monitor.close_checkpoint()
        monitor.page.close()

    club.go_ahead()
    club.publish()
    expect(rider.page.locator(".moment")).to_contain_text("Full house, queens and sevens")
    rider.follow("Kit Lee")
    rider.sees("A pair of kings")
    rider.follow("Results")
    expect(rider.standing("Ann Lee")).to_contain_text("full house, queens and sevens")
