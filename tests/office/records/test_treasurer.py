import pytest

from finish.payouts import pay_prize
from office.records.treasurer import treasurers_report
from rally.amendments import change_hands, set_withdrawn
from rally.payments import refund, set_float
from tests import day
from tests.day import OLIVE, url
from tests.factories import CarFactory


def test_entries_and_payments_come_to_the_same_sum(rally):
    day.car(rally, Ann=3)
    day.car(rally, Bob=1, pays="card")
    day.car(rally, Cy=2, pays="")
    change_hands(day.car(rally, Di=2, pays="waived").players.get(), 1, by=OLIVE)
    gone = day.car(rally, Ed=5)
    set_withdrawn(gone, True, by=OLIVE)
    refund(gone, 500, "cash", by=OLIVE)
    CarFactory(rally=rally, hands={"Flo": 1}, expected=True, pays="transfer")
    CarFactory(rally=rally, hands={"Gus": 1}, expected=True)

    report = treasurers_report(rally)
    assert report.entry_sums == [
        ("Hands", 1500),
        ("Waived", -300),
        ("Still due", -400),
        ("Paid too much, and not refunded", 200),
        ("Paid by cars that didn’t come", 300),
        ("Takings kept", 1300),
    ]
    assert report.method_sums == [
        ("Taken by cash", 1200),
        ("Taken by card", 300),
        ("Taken by transfer", 300),
        ("Refunded by cash", -500),
        ("Takings kept", 1300),
    ]
    assert (report.cars, report.owing, report.overpaid) == (4, [(3, 400)], [(5, 200)])


def test_the_box_holds_the_float_and_the_cash_less_the_prizes_paid(finished):
    set_float(finished, 5000, by=OLIVE)
    pay_prize(finished.players.get(code="1A"), "cash", by=OLIVE)
    report = treasurers_report(finished)
    assert report.cash_sums[-1][1] == report.totals.cash_box == 5000 + 1300 - 2000
    assert report.club_sums[-1][1] == report.totals.raised == -700
    assert report.prizes_owed == 1000


@pytest.mark.parametrize(
    ("counted", "verdict"),
    [
        ("13", "exactly right"),
        ("12.50", "$0.50 short"),
        ("$15", "$2 over"),
        ("0", "$13 short"),
        ("x", "an amount"),
    ],
)
def test_a_count_is_compared_with_the_box(finished, organizer, counted, verdict):
    assert verdict in organizer.get(url("treasurer", finished), {"counted": counted}).text
