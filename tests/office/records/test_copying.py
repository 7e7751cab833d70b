from datetime import date, time

from office.records.copying import SETTINGS, a_year_on
from rally.models import Rally, Stage
from rally.models.registration import RegistrationSettings
from rally.models.route import Picture, Route
from rally.places import remove_place
from rally.registration.registering import set_registration
from rally.route.course import Course
from rally.route.marking import mark_stops
from rally.route.places import Point
from rally.setup import change_checkpoint, change_settings, rules_of
from tests import day
from tests.day import OLIVE, url
from tests.factories import PassFactory, PrizeFactory, RallyFactory
from tests.zones import zone

NEXT_YEAR = {"name": "Next year", "date": "2031-05-04"}


def test_a_copy_has_the_set_up_and_nothing_of_the_day(olive, organizer):
    rally = RallyFactory(
        organizer=olive,
        name="Run",
        game="poker",
        currency="JPY",
        cards_per_stop=[2, 2, 1],
        waiver="Mind the cows.",
    )
    change_settings(rally, {"first_hand": 500, "member_first_hand": 400}, by=OLIVE)
    change_checkpoint(
        rally.checkpoints.last(), {"place": "Mill", "closes_at": time(15), "closed": True}, by=OLIVE
    )
    PrizeFactory(rally=rally, kind="worst", goods="A spoon")
    set_registration(rally, by=OLIVE, open=True, cap=40, payment_link="https://example.org/pay")
    Route.objects.create(rally=rally, directions="Left at the oak.")
    Picture.objects.create(rally=rally, kind="logo", data=b"png", width=1, height=1)
    PassFactory(rally=rally, name="Mona", checkpoint=1)
    day.car(rally, Ann=1)

    response = organizer.post(url("copy_rally", rally), NEXT_YEAR)
    copy = Rally.objects.get(name="Next year")
    assert organizer.get(response.url).status_code == 200
    assert [getattr(copy, name) for name in SETTINGS] == [getattr(rally, name) for name in SETTINGS]
    assert rules_of(copy) == rules_of(rally)
    mill, old_mill = copy.checkpoints.last(), rally.checkpoints.last()
    assert (mill.number, mill.place, mill.closes_at, mill.closed) == (3, "Mill", time(15), False)
    registration = RegistrationSettings.of(copy)
    assert (registration.open, registration.cap, registration.payment_link) == (
        False,
        40,
        "https://example.org/pay",
    )
    assert Route.objects.get(rally=copy).directions == "Left at the oak."
    assert bytes(Picture.objects.get(rally=copy).data) == b"png"
    assert (copy.cars.count(), copy.payments.count(), copy.passes.count()) == (0, 0, 0)
    assert copy.ticket_key != rally.ticket_key
    assert mill.poster_token != old_mill.poster_token


def test_a_form_sent_twice_makes_one_copy_which_starts_at_sign_in(finished, organizer):
    organizer.post(url("copy_rally", finished), NEXT_YEAR)
    assert "You already have Next year" in organizer.post(url("copy_rally", finished), NEXT_YEAR).text
    assert Rally.objects.get(name="Next year").stage == Stage.SIGN_IN


def test_next_year_is_on_the_same_day_of_the_week():
    assert a_year_on(Rally(name="Run 2026", date=date(2026, 9, 20))) == ("Run 2027", date(2027, 9, 19))


def test_each_of_a_rallys_fields_is_either_copied_or_its_own():
    its_own = {"trial", "archived", "id", "slug", "name", "date", "ticket_key", "version", "changed_at"}
    of_the_day = {"stage", "tie_break_open", "last_tie_break", "prize_settled", "next_car_number"}
    its_own |= {"form_key", "early_until"}  # which moves with the date
    assert {field.name for field in Rally._meta.fields} - its_own - of_the_day == set(SETTINGS)


def test_a_zone_is_copied_with_its_pins_and_new_posters(organizer, rally):
    gone = zone(rally, 1, "Bakery", "Florist", "Books", posters=["Books"])[1]
    remove_place(rally, gone.place.poster_token, by=OLIVE)
    mark_stops(rally, {"1.3": Point(51, -114)}, [], by=OLIVE)
    change_checkpoint(rally.checkpoints.first(), {"address": "1 Main St"}, by=OLIVE)
    organizer.post(url("copy_rally", rally), NEXT_YEAR)
    old, new = (Course(one).checkpoints for one in (rally, Rally.objects.get(name="Next year")))
    assert [(stop.place, stop.address, stop.point, stop.site.has_poster) for stop in new[:2]] == [
        ("Bakery", "1 Main St", None, False),
        ("Books", "", (51, -114), True),
    ]
    assert len({stop.site.place.poster_token for stop in old + new}) == 6
