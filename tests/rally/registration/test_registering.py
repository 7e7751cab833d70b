from contextlib import suppress
from uuid import uuid4

import pytest
from django.test import Client

from rally.amendments import check_in, set_withdrawn
from rally.changes import Refused
from rally.entries import Signed
from rally.fees import account_of
from rally.models import Signature, Stage
from rally.models.registration import RegistrationSettings
from rally.registration import floods, registering
from rally.registration.registering import register_car, set_registration
from rally.roster.importing import import_roster
from rally.setup import change_settings
from rally.stages import move_to
from rally.web.ticket_links import ticket_path
from tests import day
from tests.day import OLIVE, url
from tests.factories import NewCarFactory, RallyFactory
from tests.markup import form_on
from tests.rally.roster.lists import read
from tests.together import together


@pytest.fixture
def rally(rally):
    set_registration(rally, by=OLIVE, open=True)
    return rally


def phone(rally):
    client = Client()
    client.get(url("register", rally))
    return client


def send(client, rally, name="Ann Lee", **more):
    form = {"name_0": name, "plays_0": "3", "typed_name": name, "once": uuid4(), **more}
    return client.post(url("register", rally), form)


def test_a_car_registers_signed_but_neither_paid_nor_arrived(rally):
    response = send(phone(rally), rally, name_1="Bob Lee", plays_1="1", method="cash", number="77")
    car = rally.cars.get()
    assert [(p.code, p.name, p.hands) for p in car.players.all()] == [
        ("1A", "Ann Lee", 3),
        ("1B", "Bob Lee", 1),
    ]
    assert car.lacks == ["checking in at the desk"]
    assert (account_of(car).due, rally.payments.count()) == (800, 0)
    assert "pay $8" in Client().get(response.url).text


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ({"typed_name": ""}, "The driver must sign"),
        ({"typed_name": "", "on_paper": "on"}, "The driver must sign"),
        ({"plays_0": "0"}, "Someone in the car must play"),
        ({"plays_0": "6"}, "5 hands at most"),
        ({"plays_1": "2"}, "they need a name"),
        ({"once": "nonsense"}, "Open the page again"),
    ],
)
def test_a_slip_is_named_and_what_was_typed_is_kept(rally, slip, message):
    page = send(phone(rally), rally, **slip).text
    assert message in page
    assert 'value="Ann Lee"' in page
    assert not rally.cars.exists()


def test_a_form_sent_twice_makes_one_car_even_if_it_took_the_last_place(rally):
    set_registration(rally, by=OLIVE, cap=1)
    client, once = phone(rally), uuid4()
    assert send(client, rally, once=once).url == send(client, rally, once=once).url
    assert rally.cars.count() == 1


def test_a_used_form_does_not_open_the_first_cars_page_to_another_name(rally):
    once = uuid4()
    send(phone(rally), rally, once=once)
    page = send(phone(rally), rally, "Eve", once=once).text
    assert "already registered a car" in page
    assert rally.cars.get().registration.token not in page


def test_registration_is_closed_until_opened_and_again_at_the_finish(olive, rally):
    move_to(rally, Stage.FINISH, by=OLIVE)
    for closed in (rally, RallyFactory(organizer=olive, name="New")):
        assert "is closed" in Client().get(url("register", closed)).text
        assert "is closed" in send(Client(), closed).text
        assert not closed.cars.exists()


def test_a_cap_counts_the_desks_cars_and_a_cancellation_frees_a_place(rally):
    set_registration(rally, by=OLIVE, cap=2)
    day.car(rally, Cy=1)
    own_page = send(phone(rally), rally).url
    assert "The rally is full" in send(phone(rally), rally, "Hal").text
    Client().post(f"{own_page}cancel/")
    assert send(phone(rally), rally, "Hal").status_code == 302
    assert list(rally.cars.not_withdrawn().values_list("number", flat=True)) == [1, 3]


@pytest.mark.django_db(transaction=True)
def test_six_phones_at_once_take_the_last_two_places_and_no_more(rally):
    set_registration(rally, by=OLIVE, cap=2)

    def register(number):
        try:
            own_copy = type(rally).objects.get(pk=rally.pk)
            return register_car(
                own_copy, NewCarFactory(hands={f"D{number}": 1}), Signed(Signature.Kind.TYPED, "D")
            )
        except Refused:
            return None

    assert sum(map(bool, together(register, 6))) == rally.cars.count() == 2


def test_one_browser_stops_at_ten_cars_while_the_car_park_goes_on(rally):
    flooder = phone(rally)
    answers = [send(flooder, rally, f"Driver {number}") for number in range(11)]
    assert [answer.status_code for answer in answers] == [302] * 10 + [200]
    assert "Too many cars" in answers[-1].text
    assert send(phone(rally), rally).status_code == 302


def test_fresh_browsers_at_one_address_stop_too(rally, monkeypatch):
    monkeypatch.setattr(floods, "FROM_AN_ADDRESS", 2)
    assert [send(phone(rally), rally, name).status_code for name in "ABC"] == [302, 302, 200]


def test_phones_leave_the_last_places_to_the_desk(rally, monkeypatch):
    monkeypatch.setattr(registering, "KEPT_FOR_THE_DESK", 9_999)
    assert [send(phone(rally), rally, name).status_code for name in "AB"] == [302, 200]
    assert day.car(rally, Cy=1).number == 2


def test_only_the_registrant_is_given_their_page(olive, rally, organizer):
    ann = phone(rally)
    own_page = send(ann, rally).url
    token = rally.cars.get().registration.token
    assert own_page in ann.get(url("register", rally)).text
    assert token not in phone(rally).get(url("register", rally)).text
    assert token not in organizer.get(url("registration", rally)).text
    assert Client().get(url("registered", rally, "1")).status_code == 404
    assert (
        Client().get(url("registered", RallyFactory(organizer=olive, name="Other"), token)).status_code == 404
    )


def test_checking_in_brings_the_ticket_and_ends_cancelling(rally):
    own_page = send(phone(rally), rally).url
    assert ticket_path(rally, "1A") not in Client().get(own_page).text
    check_in(rally.cars.get(), by=OLIVE)
    Client().post(f"{own_page}cancel/")
    assert ticket_path(rally, "1A") in Client().get(own_page).text
    assert not rally.cars.get().withdrawn


def test_a_name_stays_text(rally, organizer):
    own_page = send(phone(rally), rally, "<b>Ann</b>").url
    for page in (Client().get(own_page).text, organizer.get(url("registration", rally)).text):
        assert "&lt;b&gt;Ann" in page
        assert "<b>Ann" not in page


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("https://pay.example.org/club?x=1", "https://pay.example.org/club?x=1"),
        ("pay.example.org/club", "https://pay.example.org/club"),
        ("javascript:alert(1)", ""),
        ("ftp://example.org/", ""),
    ],
)
def test_the_payment_link_is_a_web_address(rally, organizer, typed, stored):
    organizer.post(url("registration", rally), {"payment_link": typed})
    assert RegistrationSettings.of(rally).payment_link == stored
    page = Client().get(send(phone(rally), rally).url).text
    assert ("Pay the club online" in page) == bool(stored)


def test_the_organizer_withdraws_pranks_but_never_a_car_that_is_here(rally, organizer):
    day.car(rally, Cy=1)
    send(phone(rally), rally, "Mickey Mouse")
    send(phone(rally), rally)
    organizer.post(url("turn_away", rally), {"car": ["1", "2", "x"]})
    assert list(rally.cars.values_list("withdrawn", flat=True)) == [False, True, False]


def test_a_driver_who_registers_again_is_asked_and_takes_no_second_place(rally):
    set_registration(rally, by=OLIVE, cap=2)
    ann = phone(rally)
    own_page = send(ann, rally).url
    again, elsewhere = send(ann, rally), send(phone(rally), rally, "LEE, ann")
    assert "Ann Lee is already entered" in again.text
    assert own_page in again.text
    assert "LEE, ann is already entered" in elsewhere.text
    assert rally.cars.get().registration.token not in elsewhere.text
    assert send(phone(rally), rally, "Hal").status_code == 302


@pytest.mark.parametrize("names", [{"name_0": "Bob Lee"}, {"name_0": "Hal", "name_1": "Ann Lee"}])
def test_anyone_on_an_imported_list_is_asked_about(rally, names):
    import_roster(rally, read("Driver,Passenger\nAnn Lee,Bob Lee\n"), by=OLIVE)
    assert "Lee is already entered" in send(phone(rally), rally, **names).text
    assert rally.cars.count() == 1


def test_a_driver_whose_passenger_is_already_entered_is_not_sent_away(rally):
    day.car(rally, **{"Bob Lee": 1})
    ann = phone(rally)
    asked = send(ann, rally, name_1="Bob Lee", plays_1="1")
    assert "Your car isn’t registered yet" in asked.text
    assert "no need to register" not in asked.text
    assert send(ann, rally, **form_on(asked), name_1="", plays_1="0").status_code == 302


def test_a_namesake_registers_by_saying_so(rally):
    first = send(phone(rally), rally).url
    other = phone(rally)
    asked = form_on(send(other, rally))
    assert send(other, rally, **asked).status_code == 200  # sending it again is no answer
    answers = [send(other, rally, **asked, someone_else="Ann Lee").url for _ in range(2)]
    assert answers[0] == answers[1] != first
    assert rally.cars.count() == 2


def test_the_answer_covers_only_the_name_that_was_asked_about(rally):
    day.car(rally, **{"Ann Lee": 1, "Bob Lee": 1})
    page = send(phone(rally), rally, name_1="Bob Lee", someone_else="Ann Lee").text
    assert "Bob Lee is already entered" in page
    assert 'value="Ann Lee" checked' in page


def test_a_driver_who_holds_the_last_place_is_not_told_that_the_rally_is_full(rally):
    set_registration(rally, by=OLIVE, cap=1)
    send(phone(rally), rally)
    assert "is already entered" in send(phone(rally), rally).text
    assert "is full" in send(phone(rally), rally, someone_else="Ann Lee").text


def test_a_driver_who_cancelled_registers_again_unasked_and_a_closed_rally_names_nobody(rally):
    Client().post(f"{send(phone(rally), rally).url}cancel/")
    assert send(phone(rally), rally).status_code == 302
    set_registration(rally, by=OLIVE, open=False)
    assert "already entered" not in send(phone(rally), rally).text


def test_a_passenger_who_was_withdrawn_registers_their_own_car_unasked(rally):
    send(phone(rally), rally, name_1="Bob Lee", plays_1="1")
    set_withdrawn(rally.players.get(code="1B"), True, by=OLIVE)
    assert send(phone(rally), rally, "Bob Lee").status_code == 302


@pytest.mark.django_db(transaction=True)
def test_one_driver_on_two_phones_at_once_gets_one_car(rally):
    def register(number):
        with suppress(Refused):
            own_copy = type(rally).objects.get(pk=rally.pk)
            new = NewCarFactory(hands={"Ann Lee": 1})
            register_car(own_copy, new, Signed(Signature.Kind.TYPED, "A"), namesakes=())

    together(register, 2)
    assert rally.cars.count() == 1


def test_a_withdrawn_player_is_offered_no_ticket(rally):
    own_page = send(phone(rally), rally, name_1="Bob Lee", plays_1="1").url
    check_in(rally.cars.get(), by=OLIVE)
    set_withdrawn(rally.players.get(code="1B"), True, by=OLIVE)
    page = Client().get(own_page).text
    assert [ticket_path(rally, code) in page for code in ("1A", "1B")] == [True, False]


def test_where_passengers_pay_nobody_rides_free_by_an_oversight(rally):
    change_settings(rally, {"passenger_first_hand": 200}, by=OLIVE)
    assert Client().get(url("register", rally)).context["form"]["plays_1"].value() is None
    assert "Choose their hands" in send(phone(rally), rally, name_1="Bob Lee").text
    assert send(phone(rally), rally, name_1="Bob Lee", plays_1="0").status_code == 302
