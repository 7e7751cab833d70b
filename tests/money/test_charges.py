"""A hand costs what it cost when it was sold, and a waiver belongs to its charge."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from office.records.treasurer import treasurers_report
from rally.amendments import add_passenger, change_hands, change_member, renumber_car, set_withdrawn
from rally.changes import Refused
from rally.entries import NewPerson
from rally.fees import pot
from rally.money import money_summary
from rally.paid_ahead import set_early
from rally.payments import set_float, take_payment
from rally.setup import change_settings
from tests import day
from tests.day import OLIVE, url
from tests.money.books import balance, button, item, lines, press


def test_a_waiver_goes_and_comes_back_with_the_passenger_that_it_was_for(rally):
    def figures():
        waived = dict(treasurers_report(rally).entry_sums)["Waived"]
        return balance(car), pot(rally), money_summary(rally).waived, -waived

    add_passenger(car := day.car(rally, Ann=1), NewPerson("Bob", 1), by=OLIVE)
    take_payment(car, 300, "waived", by=OLIVE)
    set_withdrawn(car.players.last(), True, by=OLIVE)
    assert figures() == (0, 300, 0, 0)
    set_withdrawn(car.players.last(), False, by=OLIVE)
    assert figures() == (0, 300, 300, 300)


def test_the_desk_chooses_what_is_waived(rally, organizer):
    car = day.car(rally, pays="", Ann=2, Bob=1)
    press(organizer, button(organizer, url("waive", rally, 1), "Save"), waived="hands-A")
    assert lines(car) == {"2 hands for 1A": 0, "1 hand for 1B": 300}
    set_withdrawn(car.players.first(), True, by=OLIVE)
    assert balance(car) == 300
    set_withdrawn(car.players.first(), False, by=OLIVE)
    press(organizer, button(organizer, url("waive", rally, 1), "Save"), waived=[])
    assert balance(car) == 700


def test_no_row_is_ever_changed_and_each_names_the_one_that_it_reverses(rally):
    car = day.car(rally, pays="", Ann=1)
    before = list(car.charges.values())
    take_payment(car, 100, "waived", by=OLIVE)
    change_settings(rally, {"first_hand": 500}, by=OLIVE)
    set_withdrawn(car, True, by=OLIVE)
    assert list(car.charges.values())[: len(before)] == before
    rows = list(car.charges.filter(kind="hand"))
    assert [(row.step, row.net) for row in rows] == [
        ("sold", 300),
        ("waived", 200),
        ("repriced", 400),
        ("withdrawn", 0),
    ]
    assert [row.reverses for row in rows] == [None, *rows[:-1]]


@pytest.mark.parametrize(("applies", "owes"), [("new", 0), ("all", 200)])
def test_the_page_asks_whom_a_new_price_applies_to(rally, organizer, applies, owes):
    car = day.car(rally, Ann=1)
    save = button(organizer, url("prices", rally), "Save")
    assert "Choose one. Nothing has been saved yet." in press(organizer, save, first_hand="5").text
    press(organizer, save, first_hand="5", applies=applies)
    assert (balance(car), balance(day.car(rally, pays="", Bob=1))) == (owes, 500)


def test_a_rally_with_no_cars_is_not_asked_and_a_program_reprices_everyone(rally, organizer):
    assert "applies to" not in organizer.get(url("prices", rally)).text
    set_withdrawn(car := day.car(rally, Ann=2), True, by=OLIVE)
    change_settings(rally, {"further_hand": 200, "car_fee": 50}, by=OLIVE)
    set_withdrawn(car, False, by=OLIVE)
    assert balance(car) == 150


def test_a_slip_mended_after_prices_rose_costs_nothing(rally):
    change_settings(rally, {"member_first_hand": 200}, by=OLIVE)
    ann = (car := day.car(rally, Ann=3)).players.get()
    higher = {"first_hand": 900, "further_hand": 900, "member_first_hand": 800, "car_fee": 900}
    change_settings(rally, higher, by=OLIVE, reprice=False)
    for withdrawn in (True, False):
        set_withdrawn(car, withdrawn, by=OLIVE)
    for hands in (1, 3):
        change_hands(ann, hands, by=OLIVE)
    renumber_car(car, 9, by=OLIVE)
    assert balance(car) == 0
    change_member(ann, True, by=OLIVE)
    assert balance(car) == -100
    change_hands(ann, 4, by=OLIVE)
    assert balance(car) == 800


def test_a_members_price_that_came_later_can_be_claimed(rally):
    car = day.car(rally, Ann=1)
    change_settings(rally, {"member_first_hand": 200}, by=OLIVE, reprice=False)
    change_member(car.players.get(), True, by=OLIVE)
    assert balance(car) == -100


@pytest.mark.parametrize(("utc_hour", "fee"), [(4, 4000), (5, 5200)])
def test_an_early_price_holds_to_the_end_of_its_day_in_the_rallys_zone(
    rally, client, monkeypatch, utc_hour, fee
):
    prices = {"first_hand": 2500, "passenger_first_hand": 1500, "late_hand_fee": 500, "late_car_fee": 200}
    change_settings(
        rally, {**prices, "early_until": date(2026, 6, 1), "time_zone": "America/Chicago"}, by=OLIVE
    )
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 6, 2, utc_hour, 59, tzinfo=UTC))
    car, late = day.car(rally, pays="", Ann=1, Bob=1), fee > 4000
    page = client.get(url("front_page", rally)).text
    assert ("<b>$30</b>" in page, "After 1 June, a first hand costs $5 more" in page) == (late, not late)
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 7, 1, tzinfo=UTC))
    change_hands(car.players.first(), 2, by=OLIVE)
    assert balance(car) == fee + 100


def test_a_car_that_was_typed_in_late_can_be_given_the_early_price(rally):
    change_settings(rally, {"early_until": rally.date - timedelta(days=9), "late_hand_fee": 500}, by=OLIVE)
    car = day.car(rally, pays="", Ann=1)
    set_early(rally, [car], True, by=OLIVE)
    assert balance(car) == 300
    set_early(rally, [car], False, by=OLIVE)
    assert balance(car) == 800


def test_an_early_price_needs_both_its_day_and_its_rise(rally, organizer):
    save = button(organizer, url("prices", rally), "Save")
    assert "Say how much more" in press(organizer, save, early_until="2026-06-01").text
    assert "Say on which day" in press(organizer, save, late_hand_fee="5").text


def test_a_cars_fee_includes_hands_and_items_whose_price_stays_out_of_the_pot(rally):
    boat = {"car_fee": 10000, "hands_in_car_fee": 1, "first_hand": 2500, "further_hand": 2000}
    change_settings(rally, boat, by=OLIVE)
    item(rally, "Dinner", 1500, included_for="car", included=2)
    car = day.car(rally, pays="", Ann=2, Bob=1)
    assert (balance(car), pot(rally)) == (14500, 11500)
    set_withdrawn(car.players.first(), True, by=OLIVE)
    assert (balance(car), pot(rally)) == (10000, 7000)
    take_payment(car, 10000, "waived", by=OLIVE)
    assert pot(rally) == 0


def test_a_float_that_is_back_at_nought_leaves_the_currency_free(rally):
    car, lunch = day.car(rally, pays="", Ann=2), item(rally, "Lunch", 500)
    set_float(rally, 5000, by=OLIVE)
    with pytest.raises(Refused, match="has a float"):
        change_settings(rally, {"currency": "JPY"}, by=OLIVE)
    set_float(rally, 0, by=OLIVE)
    change_settings(rally, {"currency": "JPY"}, by=OLIVE, reprice=False)
    lunch.refresh_from_db()
    assert (balance(car), lunch.price) == (4, 5)
