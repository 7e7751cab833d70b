"""A scanner and one tap, at the desk."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.day import url
from tests.factories import CarFactory
from tests.rally.arriving import TAP, register_family

_CODES = {"/": "Slash", ":": "Semicolon", ".": "Period", "-": "Minus"}
FRENCH = str.maketrans("aqzwm:/.-1234567890", "qawz,M!:)&é\"'(-è_çà")


def scan(page, text, layout=None, end="Enter"):
    """Presses an American keyboard's keys, on a computer with that layout."""
    keys = page.context.new_cdp_session(page)
    for sign in text:
        code = _CODES.get(sign) or f"{'Digit' if sign.isdigit() else 'Key'}{sign.upper()}"
        key = sign.translate(layout or {})
        keys.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code, "text": key})
        keys.send("Input.dispatchKeyEvent", {"type": "keyUp", "key": key, "code": code})
    if end:
        page.keyboard.press(end)


@pytest.mark.parametrize("all_signed", [True, False])
def test_the_one_tap_is_in_sight_on_a_phone_and_says_what_it_will_do(visit, rally, olive, all_signed):
    registration = register_family(rally, all_signed=all_signed)
    rider = visit(url("registered", rally, registration.token), PHONE)
    code = rider.get_by_role("img", name="QR code for the sign-in desk")
    expect(code).to_be_in_viewport(ratio=1)

    desk = visit(code.get_attribute("data-url"), PHONE, olive)
    expect(desk.get_by_role("button", name=TAP)).to_be_in_viewport(ratio=1)
    expect(desk.get_by_role("heading", name="Still to sign")).to_have_count(0 if all_signed else 1)
    desk.get_by_label("Hand over now").uncheck()
    desk.get_by_role("button", name="Take $45 cash and check in").click()
    desk.get_by_role("button", name="Hand over Shirt (L)").click()
    expect(desk.get_by_text("Handed over Shirt (L).")).to_be_visible()
    assert rally.payments.get().amount == 4500


def test_a_scan_opens_its_car_whatever_has_the_focus(visit, rally, olive):
    register_family(rally)
    CarFactory(rally=rally, hands={"Bob Roy": 1}, expected=True)
    code, opened = f"http://10.0.0.5:8000{url('arrival', rally, 2)}", url("car", rally, 2)
    desk = visit(url("cars", rally), user=olive)
    for address, focus, how in [
        (url("cars", rally), "[name=q]", {}),
        (url("cars", rally), "[name=q]", {"layout": FRENCH}),
        (url("car", rally, 1), ".one-tap button", {}),
        (url("car", rally, 1), ".one-tap button", {"layout": FRENCH, "end": "Tab"}),
        (url("car", rally, 1), "#handed", {"end": None}),
        (url("pay", rally, 1), "main [type=submit]", {}),
        (url("sign_in", rally), "[name=name_0]", {}),
    ]:
        desk.goto(address)
        desk.focus(focus)
        scan(desk, code.upper() if focus == "#handed" else code, **how)
        expect(desk).to_have_url(opened)
    desk.goto(url("car", rally, 1))
    desk.focus(".one-tap button")
    desk.keyboard.type("Bob R\n")
    expect(desk.get_by_role("link", name="Bob Roy")).to_be_visible()
    assert (rally.cars.expected().numbers(), rally.cars.count(), rally.payments.count()) == ([1, 2], 2, 0)


def test_a_scan_is_taken_back_out_of_the_box_that_it_began_in(visit, rally, olive):
    desk = visit(url("sign_in", rally), user=olive)
    desk.route("**/cars/?q=*", lambda route: route.fulfill(status=204))  # the page stays
    desk.keyboard.type("Ann")
    scan(desk, f"https://club.example{url('arrival', rally, 2)}")
    expect(desk.get_by_label("Driver’s name")).to_have_value("Ann")
