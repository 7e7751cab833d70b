"""The desk's forms on a poor link, and under a hasty Enter."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from rally.models.registration import RegistrationSettings
from tests import day
from tests.browser.organizer import Organizer
from tests.day import url
from tests.factories import PASSWORD, CarFactory


@pytest.fixture
def desk(visit, rally, olive):
    return Organizer(visit(url("sign_in", rally), user=olive))


def test_a_slow_answer_that_is_overtaken_is_not_a_lost_connection(desk, rally):
    page, waiting = desk.page, []
    fee = f"**{url('running_fee', rally)}"
    page.route(fee, lambda route: waiting.append(route))
    for hands in "23":
        with page.expect_request(fee):
            desk.choose("Driver’s hands", hands)
    assert page.locator("#connection").is_hidden()


def test_after_a_drop_no_old_fee_shows_and_the_right_one_comes_by_itself(desk, rally):
    page = desk.page
    desk.fill("Driver’s name", "Ann")
    desk.choose("Driver’s hands", "3")
    desk.sees("To pay: $5")
    page.context.set_offline(True)
    desk.choose("Driver’s hands", "5")
    expect(page.locator("#connection")).to_contain_text("It keeps trying")
    assert "$" not in page.locator(".fee").inner_text()
    page.context.set_offline(False)
    desk.sees("To pay: $7")
    expect(page.locator("#connection")).to_be_hidden()
    desk.press("Sign the car in")
    desk.sees("Photograph this")
    assert rally.payments.get().amount == 700


def test_enter_moves_through_the_sign_in_form_and_takes_no_money(desk, rally):
    page = desk.page
    desk.choose("Driver’s hands", "2")
    page.get_by_label("Driver’s name").press_sequentially("Ann\n")
    expect(page.get_by_role("group", name="Driver’s hands").get_by_label("2")).to_be_focused()
    page.keyboard.type("\nBob\n\ngreen MGB")
    expect(page.get_by_label("The car, such as")).to_have_value("green MGB")
    page.get_by_label("Cash handed over").press("Enter")
    page.keyboard.type("12")
    for _ in range(3):  # held down
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(page.get_by_role("button", name="Sign the car in")).to_be_focused()
    desk.sees("To pay: $4")
    assert not rally.cars.exists()
    page.keyboard.press("Enter")
    desk.sees("12A · Ann")


def test_enter_in_the_first_field_sends_no_other_long_form(visit, rally, olive):
    day.car(rally, pays="", Ann=1)
    RegistrationSettings.objects.update_or_create(rally=rally, defaults={"open": True})
    page = visit("/healthz", user=olive)
    for address, label, text in [
        (url("register", rally), "Driver’s name", "Bob"),
        (url("add_passenger", rally, 1), "Name", "Bob"),
        (url("pay", rally, 1), "Amount", "3"),
    ]:
        page.goto(address)
        page.get_by_label(label).first.fill(text)
        page.keyboard.press("Enter")
        expect(page.locator("[type=radio]:checked").first).to_be_focused()
    assert (rally.players.count(), rally.payments.count()) == (1, 0)


def test_enter_after_a_password_logs_in(visit, rally):
    page = visit(reverse("login"))
    page.get_by_label("name").press_sequentially("olive\n")
    page.keyboard.type(f"{PASSWORD}\n")
    expect(page.get_by_role("link", name="Sunday rally").first).to_be_visible()


def test_enter_on_a_tick_withdraws_nobody(visit, rally, olive):
    CarFactory(rally=rally, expected=True)
    page = visit(url("registration", rally), user=olive)
    page.get_by_label("Withdraw car 1").check()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Withdraw the ticked cars")).to_be_focused()
    assert rally.cars.expected().count() == 1


def test_a_form_that_asks_how_it_is_paid_ignores_a_double_tap_too(desk):
    desk.fill("Driver’s name", "Ann")
    tap_twice = """button => {
      const sent = [];
      addEventListener("submit", (event) => { sent.push(!event.defaultPrevented); event.preventDefault(); });
      button.click();
      button.click();
      return sent;
    }"""
    assert desk.page.get_by_role("button", name="Sign the car in").evaluate(tap_twice) == [True, False]
