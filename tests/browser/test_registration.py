from playwright.sync_api import expect

from rally.registration.registering import set_registration
from tests import day
from tests.browser.chromium import PHONE
from tests.day import OLIVE, url


def test_a_car_registers_on_a_phone_and_the_desk_clears_it(visit, olive, rally):
    desk = visit(url("registration", rally), user=olive)
    desk.get_by_role("button", name="Open registration").click()
    expect(desk.get_by_role("button", name="Close registration")).to_be_visible()

    phone = visit(url("front_page", rally), PHONE)
    phone.get_by_role("link", name="Register your car").click()
    phone.get_by_label("Driver’s name").fill("Ann Lee")
    phone.get_by_role("group", name="Driver’s hands").get_by_label("3").check()
    phone.get_by_label("Passenger’s name").fill("Bob Lee")
    phone.get_by_role("group", name="Passenger’s hands").get_by_label("1").check()
    expect(phone.locator(".fee")).to_have_text("To pay: $8")
    pad = phone.get_by_role("img", name="A box to sign in")
    pad.drag_to(pad, source_position={"x": 20, "y": 20}, target_position={"x": 200, "y": 70})
    phone.get_by_role("button", name="Register the car").click()
    expect(phone.get_by_role("heading", name="You are car 1")).to_be_visible()

    desk.goto(url("sign_in", rally))
    desk.get_by_role("link", name="Registered ahead").click()
    desk.locator(f'a[href="{url("car", rally, 1)}"]').first.click()
    desk.get_by_role("button", name="Take $8 cash and check in").click()
    expect(desk.get_by_text("Take $8")).to_be_hidden()
    car = rally.cars.get()
    assert (car.lacks, car.signature.kind, car.payments.get().amount) == ([], "drawn", 800)

    phone.get_by_role("link", name="open this page again").click()
    phone.get_by_role("link", name="Open ticket of Bob Lee").click()
    expect(phone.get_by_role("heading", level=1)).to_contain_text("Bob Lee")


def test_a_namesake_is_asked_and_keeps_the_signature_and_hands_they_gave(visit, rally):
    set_registration(rally, by=OLIVE, open=True)
    day.car(rally, **{"Ann Lee": 1})
    phone = visit(url("register", rally), PHONE)
    phone.get_by_label("Driver’s name").fill("Ann Lee")
    phone.get_by_role("group", name="Driver’s hands").get_by_label("3").check()
    pad = phone.get_by_role("img", name="A box to sign in")
    pad.drag_to(pad, source_position={"x": 20, "y": 20}, target_position={"x": 200, "y": 70})
    phone.get_by_role("button", name="Register the car").click()
    expect(phone.get_by_role("heading", name="Ann Lee is already entered")).to_be_in_viewport()

    phone.get_by_label("This is a different Ann Lee").check()
    phone.get_by_role("button", name="Register this car").click()
    expect(phone.get_by_role("heading", name="You are car 2")).to_be_visible()
    car = rally.cars.get(number=2)
    assert (car.signature.kind, car.players.get().hands) == ("drawn", 3)
