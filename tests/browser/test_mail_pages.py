"""The walk of every page has no mail account, so it misses these."""

from django.urls import reverse
from playwright.sync_api import expect

from rally.mail.account import MailAccount, store_account
from tests.browser.chromium import PHONE
from tests.browser.test_ticket import check_is_accessible
from tests.day import url
from tests.rally.mail.riders import register


def test_the_pages_that_need_an_account_pass_axe_and_fit_a_phone(visit, rally, olive, post_office, request):
    store_account(post_office.account())
    request.addfinalizer(lambda: store_account(MailAccount()))
    confirmation = register(
        rally, email="a.very.long.address.indeed@the-valley-motor-club.test"
    ).wsgi_request.path
    phone = visit(reverse("mail_settings"), PHONE, olive, reduced_motion="reduce")
    phone.get_by_role("button", name="Send a test").click()
    expect(phone.get_by_text("The test wasn’t sent")).to_be_visible()
    check_is_accessible(phone)
    for address in (confirmation, *(url(name, rally) for name in ("register", "announcements", "home"))):
        phone.goto(address)
        check_is_accessible(phone)
    for address in (url("lost_ticket", rally), reverse("forgotten_password")):
        phone.goto(address)
        phone.get_by_label("Email address").fill("nobody@home.test")
        check_is_accessible(phone)
        phone.keyboard.press("Enter")
        expect(phone.get_by_role("heading", name="Look in your email")).to_be_visible()
        check_is_accessible(phone)
