"""The fee that the sign-in form shows is the fee that it takes."""

import pytest

from rally.setup import change_settings
from tests.day import OLIVE, url
from tests.markup import form_on


@pytest.fixture
def sign_in(rally, organizer):
    def send(page, **fields):
        filled = {**form_on(page), "name_0": "Ann", "plays_0": "1", "method": "cash", **fields}
        return organizer.post(url("sign_in", rally), filled)

    return send


@pytest.fixture
def opened(rally, organizer):
    return organizer.get(url("sign_in", rally))


def taken(rally):
    return list(rally.payments.values_list("amount", flat=True))


def test_hands_chosen_after_the_fee_was_last_shown_are_asked_about(rally, opened, sign_in):
    asked = sign_in(opened, plays_0="5", handed="10")
    assert "The fee is $7, not the $3" in asked.text
    assert "Change: $3" in asked.text
    assert not rally.cars.exists()
    sign_in(asked, plays_0="5", handed="10")
    assert taken(rally) == [700]


def test_a_price_that_changed_while_the_form_was_open_is_asked_about(rally, opened, sign_in):
    change_settings(rally, {"first_hand": 200}, by=OLIVE)
    asked = sign_in(opened)
    assert "The fee is $2, not the $3" in asked.text
    sign_in(asked)
    assert taken(rally) == [200]


def test_a_form_sent_again_after_a_change_of_price_leads_to_its_car(rally, opened, sign_in):
    first = sign_in(opened)
    change_settings(rally, {"first_hand": 400}, by=OLIVE)
    assert sign_in(opened).url == first.url
    assert taken(rally) == [300]


def test_a_car_that_pays_later_is_not_asked(rally, opened, sign_in):
    sign_in(opened, plays_0="5", method="later")
    assert (rally.cars.count(), taken(rally)) == (1, [])


def test_a_program_that_names_no_fee_pays_what_is_due(rally, organizer):
    organizer.post(url("sign_in", rally), {"name_0": "Ann", "plays_0": "5", "method": "cash"})
    assert taken(rally) == [700]
