from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rally.setup import change_settings
from tests.browser.chromium import PHONE
from tests.browser.test_accessibility import DOUBLE_THE_TEXT, TOO_WIDE
from tests.day import OLIVE, url


def sign_in_the_box(place):
    pad = place.get_by_role("img", name="A box to sign in")
    pad.drag_to(pad, source_position={"x": 20, "y": 20}, target_position={"x": 200, "y": 70})


def check_access(page):
    found = Axe().run(page).response["violations"]
    assert [one["id"] for one in found if one["impact"] in ("serious", "critical")] == []
    assert not page.evaluate(f"{DOUBLE_THE_TEXT}; {TOO_WIDE}")
    page.evaluate("document.documentElement.style.fontSize = ''")


def test_a_family_signs_at_the_desk_and_on_a_phone(visit, olive, rally):
    change_settings(rally, {"signers": "everyone", "asks_emergency_contact": True}, by=OLIVE)
    desk = visit(url("sign_in", rally), PHONE, olive)
    expect(desk.locator(".signer:visible")).to_have_count(1)
    desk.get_by_label("Driver’s name").fill("Ann Lee")
    desk.get_by_label("Passenger’s name").fill("Tim Lee")
    desk.get_by_text("More passengers").click()
    desk.get_by_label("Passenger 2’s name").fill("Zoe Park")
    expect(desk.get_by_label("guardian’s name").nth(1)).to_be_hidden()
    desk.get_by_label("Under 18").nth(1).check()
    desk.get_by_role("group", name="Ann Lee").get_by_label("signed on paper").check()
    for_tim = desk.get_by_role("group", name="Parent or guardian of Tim Lee")
    for_tim.get_by_text("Sign now").click()
    sign_in_the_box(for_tim)
    check_access(desk)
    desk.get_by_role("button", name="Sign the car in").click()
    expect(desk.get_by_label("guardian’s name").nth(1)).to_be_focused()
    desk.keyboard.type("Ann Lee")
    desk.get_by_role("button", name="Sign the car in").click()
    expect(desk.locator(".to-sign li b")).to_have_text(["Zoe Park"])
    check_access(desk)

    link = desk.get_by_role("img", name="The signing link").get_attribute("data-url")
    phone = visit(link[link.index("/r/") :], PHONE)
    check_access(phone)
    phone.get_by_role("link", name="Sign for Zoe Park").click()
    phone.get_by_label("Under 18").check()
    phone.get_by_label("guardian’s name").fill("Gwen Park")
    sign_in_the_box(phone)
    check_access(phone)
    phone.get_by_role("button", name="Agree and sign").click()
    expect(phone.get_by_role("heading", name="Car 1 has signed")).to_be_visible()

    desk.get_by_role("link", name="See who has signed since").click()
    expect(desk.get_by_text("Cleared to start")).to_be_visible()
    signed = [(one.signature.kind, one.guardian) for one in rally.cars.get().people.all()]
    assert signed == [("paper", ""), ("drawn", "Ann Lee"), ("drawn", "Gwen Park")]
