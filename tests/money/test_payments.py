from uuid import uuid4

import pytest

from rally.fees import account_of
from rally.money import money_summary
from tests import day
from tests.day import url


@pytest.mark.parametrize(
    ("amount", "message"), [("-3", "be negative"), ("0", "more than nothing"), ("5", "owes only $4")]
)
def test_a_wrong_payment_is_named_and_not_stored(rally, organizer, amount, message):
    day.car(rally, pays="", Ann=2)
    assert message in organizer.post(url("pay", rally, 1), {"amount": amount, "method": "cash"}).text
    assert not rally.payments.exists()


def test_a_payment_sent_twice_is_taken_once(rally, organizer):
    car = day.car(rally, pays="", Ann=2)
    fields = {"amount": "2", "method": "card", "once": uuid4()}
    for _ in range(2):
        organizer.post(url("pay", rally, 1), fields)
    assert account_of(car).due == 200


def test_no_more_is_refunded_than_was_paid(rally, player, organizer):
    page = organizer.post(url("refund", rally, 1), {"amount": "5", "method": "cash"})
    assert "has paid $4, so no more can go back" in page.text


def test_the_cash_box_is_the_float_and_the_cash_taken_less_cash_refunds(rally, organizer, desk_helper):
    day.car(rally, Ann=5)
    day.car(rally, pays="card", Bob=1)
    day.car(rally, pays="waived", Cy=1)
    day.car(rally, pays="", Di=2, Ed=1)
    desk_helper.post(url("pay", rally, 4), {"amount": "4", "method": "cash"})
    organizer.post(url("money", rally), {"amount": "50"})
    organizer.post(url("refund", rally, 1), {"amount": "1", "method": "cash"})
    totals = money_summary(rally)
    assert (totals.cash_box, totals.waived, totals.due) == (5000 + 700 + 400 - 100, 300, 300 + 100)
    assert totals.taken_by == {("Olive", "cash"): 700, ("Olive", "card"): 300, ("Des", "cash"): 400}
    assert "$60" in organizer.get(url("money", rally)).text


def test_a_payment_that_is_changed_and_sent_again_is_not_taken_for_saved(rally, organizer):
    day.car(rally, pays="", Ann=5)
    once = uuid4()
    organizer.post(url("pay", rally, 1), {"amount": "3", "method": "cash", "once": once})
    page = organizer.post(url("pay", rally, 1), {"amount": "4", "method": "card", "once": once})
    assert "already saved as $3, cash" in page.text
