"""A secretary's first rally and a dead laptop, with no command but `cardrally open`."""

from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from tests.browser.chromium import LAPTOP, PHONE
from tests.browser.organizer import Organizer
from tests.browser.sheet import Sheet
from tests.browser.test_whole_day import make_the_first_account
from tests.factories import PASSWORD
from tests.installs import new_install
from tests.opened import ANOTHER_ADDRESS, Opened, keep_port, listens

ON_THE_WIFI = "laptop.test"  # stands for the laptop's address, so that nothing leaves this machine


@pytest.fixture
def window(browser):
    with ExitStack() as stack:

        def open_at(link, size):
            page = stack.enter_context(browser.new_context(**size)).new_page()
            page.set_default_timeout(60_000)
            page.goto(link)
            return page

        yield open_at


def let_phones_in(olive, port):
    olive.page.get_by_role("link", name="Card Rally").first.click()
    olive.follow("This computer")
    olive.sees("Kept out")
    assert not listens(ANOTHER_ADDRESS, port)
    olive.press("Let phones in")
    olive.page.get_by_role("link", name="Shut phones out").wait_for()


def test_from_an_empty_installation_to_a_card_a_backup_and_a_second_installation(window, tmp_path):
    with new_install() as old, new_install() as new:
        port = keep_port(old)
        keep_port(new)
        with Opened(old) as opened:
            olive = Organizer(window(opened.link, LAPTOP))
            make_the_first_account(olive)
            let_phones_in(olive, port)
            phone = window(f"http://{ON_THE_WIFI}:{port}/hello/", PHONE)
            Organizer(phone).sees("It works")
            if olive.page.locator(".qr").count():  # a machine on no network has no code to show
                assert urlsplit(olive.page.locator(".qr").get_attribute("data-url")).path == "/hello/"
                olive.sees("A phone got through")

            olive.follow("Back to my rallies")
            olive.make_rally("Sunday rally", "2027-04-04")
            olive.sign_in("Ann Lee", 1, fee="$3")
            pass_path = olive.make_pass("Mona", "Monitor at checkpoint 1")
            phone.goto(f"http://{ON_THE_WIFI}:{port}{pass_path}")
            Sheet(phone).record(1, "9")
            Sheet(phone).wait_all_sent()

            olive.page.goto(f"{opened.url}/computer/")
            with olive.page.expect_download() as download:
                olive.follow("Download a backup")
            download.value.save_as(backup := tmp_path / download.value.suggested_filename)
            olive.follow("Stop Card Rally")
            olive.press("Stop Card Rally")
            olive.sees("Everything is saved")
            assert opened.status() == 0

        with Opened(new) as opened:
            olive = Organizer(window(opened.link, LAPTOP))
            olive.follow("Restore a backup")
            olive.page.get_by_label("The backup").set_input_files(backup)
            olive.press("See what is in it")
            olive.sees("1 car · 1 card")
            olive.press("Restore it")
            olive.follow("Log in")
            olive.fill("Username", "olive")
            olive.fill("Password", PASSWORD)
            olive.press("Log in")
            olive.follow("Sunday rally")
            olive.tab("Leaderboard")
            olive.standing("Ann Lee").get_by_role("img", name="nine").wait_for()

            olive.page.goto(opened.url)
            let_phones_in(olive, opened.port)  # the backup didn't bring that choice with it
            phone.goto(f"http://{ON_THE_WIFI}:{opened.port}{pass_path}")
            Sheet(phone).open(1)
            phone.get_by_role("link", name="1A hand 1").wait_for()
