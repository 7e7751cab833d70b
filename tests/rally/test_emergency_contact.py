import pytest

from rally.models import Stage
from rally.registration.registering import set_registration
from rally.setup import change_settings
from rally.signing.links import signing_path
from rally.stages import move_to
from tests import day
from tests.day import OLIVE, url
from tests.forms.sending import buttons_on

ANN = {"name_0": "Ann Lee", "plays_0": "1", "typed_name": "Ann Lee"}
CONTACT = {"emergency_name": "Gwen Ash", "emergency_phone": "555-0177"}


@pytest.fixture
def asking(rally):
    change_settings(rally, {"asks_emergency_contact": True, "public_leaderboard": True}, by=OLIVE)
    set_registration(rally, by=OLIVE, open=True)
    return rally


def test_it_is_not_asked_for_unless_switched_on(rally, organizer):
    assert "mergency" not in organizer.get(url("sign_in", rally)).text
    organizer.post(url("sign_in", rally), ANN | CONTACT)
    assert rally.cars.get().emergency_phone == ""


def test_staff_see_it_beside_a_car_that_is_out_and_nobody_else_does(asking, organizer, client):
    own_page = client.post(url("register", asking), ANN | CONTACT).url
    organizer.post(url("check_in", asking, 1))
    move_to(asking, Stage.ROAD, by=OLIVE)
    staff = [url("leaderboard", asking), url("finish_desk", asking), url("car", asking, 1)]
    for address in (*staff, url("print_sheet", asking, "sign-in")):
        assert "Gwen Ash" in organizer.get(address).text, address
    for address in (own_page, url("results", asking), day.ticket(asking, "1A"), signing_path(asking, 1)):
        assert "555-0177" not in client.get(address).text


def test_a_name_needs_a_number(asking, desk_helper):
    page = desk_helper.post(url("sign_in", asking), {**ANN, "emergency_name": "Gwen Ash"})
    assert "Give a number to call" in page.text and not asking.cars.exists()


def test_the_desk_can_change_it_after_the_car_has_left_and_the_log_does_not_hold_it(asking, desk_helper):
    desk_helper.post(url("sign_in", asking), ANN | CONTACT)
    move_to(asking, Stage.ROAD, by=OLIVE)
    save = next(
        one
        for one in buttons_on(desk_helper.get(url("car_details", asking, 1)))
        if one.route == "car_details"
    )
    save.press(desk_helper, emergency_phone="555-0178")
    assert asking.cars.values_list("emergency_name", "emergency_phone").get() == ("Gwen Ash", "555-0178")
    log = repr(list(asking.log.values()))
    assert "emergency contact changed" in log and "Gwen" not in log and "555-017" not in log
