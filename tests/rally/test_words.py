from datetime import date, time

import pytest

from rally import countries
from rally.words import TRAVEL, speaking, worded, words, words_for
from scoring.faces import DICE

DAY, FOUR = date(2026, 9, 20), time(16)


def plainly(text):
    return " ".join(text.split())  # Babel's spaces don't break


@pytest.mark.parametrize(
    ("country", "currency", "written"),
    [
        ("", "USD", "20 September, 16:00, $1,000, $3.50"),
        ("US", "USD", "September 20, 4:00 PM, $1,000, $3.50"),
        ("CA", "CAD", "September 20, 4:00 pm, $1,000, $3.50"),
        ("GB", "GBP", "20 September, 16:00, £1,000, £3.50"),
        ("DE", "EUR", "20 September, 16:00, 1.000 €, 3,50 €"),
    ],
)
def test_dates_times_and_money_follow_the_country(country, currency, written):
    own = words_for(country=country)
    parts = [own.day(DAY, "month"), own.clock(FOUR), own.money(100_000, currency), own.money(350, currency)]
    assert (plainly(", ".join(parts)), countries.currency_of(country)) == (written, currency)


def test_every_country_on_offer_can_write_them():
    for country, _ in countries.choices():
        own = words_for(country=country)
        assert all("20" in own.day(DAY, style) for style in ("full", "long", "medium", "month", "short"))
        assert "00" in own.clock(FOUR)
        assert "7" in own.money(7_000, countries.currency_of(country))


@pytest.mark.parametrize(
    ("zone", "country"), [("America/Toronto", "CA"), ("Asia/Kolkata", "IN"), ("UTC", ""), ("Nowhere", "")]
)
def test_a_time_zone_suggests_a_country(zone, country):
    assert countries.country_at(zone) == country


def test_a_label_is_worded_when_it_is_shown():
    label = worded("{words.Car} number, {words.cards} {words.drawn}")
    with speaking(words_for("boats", DICE)):
        assert (str(label), words.counted(1, "card")) == ("Boat number, dice rolled", "1 die")
    assert str(label) == "Car number, cards drawn"


def test_only_the_waiver_for_cars_speaks_of_one():
    assert [travel for travel, own in TRAVEL.items() if " car " in own.waiver] == ["cars"]
