"""Refunds, change, and money that was paid ahead."""

import pytest

from rally.changes import Refused
from rally.fees import pot
from rally.money import money_summary
from rally.paid_ahead import listed_payments, record_listed_payments, undo_batch
from rally.payments import refund
from rally.registration.registering import set_registration
from rally.setup import change_settings
from tests import day
from tests.day import OLIVE, url
from tests.factories import CarFactory
from tests.money.books import balance, button, item, lines, press


def test_the_second_of_two_desks_is_stopped_from_refunding(rally, player, organizer, desk_helper):
    first, second = (
        button(desk, url("refund", rally, 1), "Give the refund") for desk in (organizer, desk_helper)
    )
    press(organizer, first, amount="2")
    assert "It has now paid $2 of $4" in press(desk_helper, second, amount="2").text
    assert money_summary(rally).refunded == {"cash": 200}


@pytest.mark.parametrize("method", ["cash", "card", "transfer", "waived"])
def test_a_refund_goes_back_the_way_that_it_came(rally, organizer, method):
    car = day.car(rally, pays=method, Ann=1)
    press(organizer, button(organizer, url("refund", rally, 1), "Give the refund"))
    assert (balance(car), money_summary(rally).cash_box, money_summary(rally).raised) == (300, 0, 0)


def test_checking_in_for_cash_works_the_change_out(rally, organizer):
    car = CarFactory(rally=rally, hands={"Ann": 2}, expected=True)
    assert "Change: $6" in organizer.post(url("running_change", rally), {"amount": "4", "handed": "10"}).text
    cash = button(organizer, url("car", rally, 1), "Take $4 cash and check in")
    assert "That is $1 short" in press(organizer, cash, handed="3").text
    assert "Give $6 change" in press(organizer, cash, handed="10").text
    assert (balance(car), money_summary(rally).cash_box, rally.cars.get().arrived) == (0, 400, True)


def test_money_that_was_taken_is_recorded_though_it_is_more_than_is_due(rally, organizer):
    car = CarFactory(rally=rally, expected=True)
    first, second = (button(organizer, url("pay", rally, 1), "Save") for _ in range(2))
    assert "owes only $3" in press(organizer, first, amount="10", method="card").text
    press(organizer, first, amount="10", method="card", more="on")
    assert "has changed since" in press(organizer, second, amount="10", method="card", more="on").text
    assert (balance(car), rally.cars.get().arrived) == (-700, False)


def test_an_overpayment_is_kept_as_a_donation_or_spent_on_an_item(rally, organizer):
    car, lunch = day.car(rally, Ann=5), item(rally, "Lunch", 100)
    change_settings(rally, {"further_hand": 0}, by=OLIVE)
    old = button(organizer, url("car", rally, 1), "Keep it as a donation")
    press(organizer, button(organizer, url("sell", rally, 1), "Sell"), **{f"buy_{lunch.pk}_": "1"})
    assert "now owes Car 1 $3" in press(organizer, old).text
    press(organizer, button(organizer, url("car", rally, 1), "Keep it as a donation"))
    assert (balance(car), lines(car)["Donation"], pot(rally), money_summary(rally).cash_box) == (
        0,
        300,
        300,
        700,
    )


@pytest.fixture
def expected(rally):
    return [CarFactory(rally=rally, hands={f"Driver {hands}": hands}, expected=True) for hands in (1, 2, 3)]


def test_many_cars_are_marked_as_paid_without_being_checked_in_and_that_can_be_undone(
    rally, expected, organizer
):
    page = url("paid_ahead", rally)
    press(organizer, button(organizer, page, "Paid by card"), car=["1 300", "3 500"])
    assert ([balance(car) for car in expected], rally.cars.here().count()) == ([0, 400, 0], 0)
    press(organizer, button(organizer, page, "Undo"))
    assert ([balance(car) for car in expected], money_summary(rally).taken.total()) == ([300, 400, 500], 0)


def test_no_car_is_marked_if_one_owes_another_amount_by_now(rally, expected, organizer):
    old = button(organizer, url("paid_ahead", rally), "Paid by transfer")
    everyone = next(one.attrs["value"] for one in old.form.controls if one.name == "everyone")
    change_settings(rally, {"further_hand": 200}, by=OLIVE)
    assert "Car 2 now owes $5" in press(organizer, old, car=["1 300", "2 400"]).text
    assert "has changed since" in press(organizer, old, everyone=everyone).text
    assert not rally.payments.exists()


def test_a_lists_payments_are_recorded_once_and_corrected_by_the_difference(rally, expected):
    ann, bob, _ = expected
    for totals in ({ann: 300, bob: 900}, {ann: 300, bob: 900}, {bob: 400}):
        record_listed_payments(rally, totals, by=OLIVE)
    assert list(rally.payments.values_list("amount", flat=True)) == [300, 900, -500]
    assert listed_payments(rally) == {ann.pk: 300, bob.pk: 400}
    refund(ann, 300, "transfer", by=OLIVE)
    with pytest.raises(Refused, match="Car 1 has since had that money refunded"):
        undo_batch(rally.payments.first(), by=OLIVE)


def test_the_payment_link_carries_the_amount_and_the_car_and_shows_as_a_qr_code(rally, organizer, client):
    set_registration(rally, by=OLIVE, open=True)
    link = "https://pay.example/club/{amount}?note={reference}"
    press(organizer, button(organizer, url("registration", rally), "Save"), payment_link=link)
    own = press(
        client, button(client, url("register", rally), "Register the car"), name_0="Ann", typed_name="A"
    )
    for page in (own, organizer.get(url("car", rally, 1))):
        assert 'data-url="https://pay.example/club/3.00?note=Car%201"' in page.text
