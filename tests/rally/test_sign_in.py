from uuid import uuid4

import pytest

from rally.changes import Refused
from rally.entries import sign_in_car
from rally.fees import account_of, player_fee, pot
from rally.models import Car, Signature, Stage
from rally.setup import change_settings
from rally.stages import move_to, send_off
from tests import day
from tests.day import OLIVE, url
from tests.factories import CarFactory, NewCarFactory
from tests.together import together


def form(**fields):
    return {
        "name_0": "Ann Lee",
        "plays_0": "1",
        "on_paper": "on",
        "method": "cash",
        "once": uuid4(),
        **fields,
    }


def test_one_to_five_hands_cost_three_to_seven_dollars(rally):
    assert [player_fee(rally, hands) for hands in range(1, 6)] == [300, 400, 500, 600, 700]


def test_one_form_makes_the_car_its_players_the_signature_and_the_payment(rally, organizer):
    fields = form(plays_0="3", name_1="Bob Lee", plays_1="1", handed="10")
    page = organizer.post(url("sign_in", rally), fields, follow=True)
    car = rally.cars.get()
    assert [(p.code, p.name, p.hands) for p in car.players.all()] == [
        ("1A", "Ann Lee", 3),
        ("1B", "Bob Lee", 1),
    ]
    assert (account_of(car).paid, car.lacks) == (800, [])
    assert "Give $2 change" in page.text
    assert "Photograph this" in page.text


def test_a_joint_player_pays_one_fee(rally, organizer):
    organizer.post(url("sign_in", rally), form(plays_0="5", name_1="Bob Lee", plays_1="joint"))
    assert [(p.code, p.name) for p in rally.players.all()] == [("1A", "Ann Lee & Bob Lee")]
    assert account_of(rally.cars.get()).fees == 700


def test_a_driver_who_does_not_play_still_signs(rally, organizer):
    organizer.post(url("sign_in", rally), form(plays_0="0", name_1="Bob", plays_1="2", on_paper=""))
    assert rally.players.get().name == "Bob"
    assert rally.cars.get().lacks == ["the driver's signature"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"plays_0": "6"}, "A player has 5 hands at most."),
        ({"handed": "-5"}, "can&#x27;t be negative"),
        ({"handed": "2"}, "That is $1 short."),
        ({"plays_1": "2"}, "they need a name"),
        ({"plays_0": "0", "name_1": "Bob", "plays_1": "joint"}, "because the driver has none"),
        ({"number": "9"}, "Car number 9 is taken."),
    ],
)
def test_a_slip_is_named_keeps_what_was_typed_and_stores_nothing(rally, organizer, fields, message):
    day.car(rally, number=9, Zoe=1)
    page = organizer.post(url("sign_in", rally), form(description="green MGB", **fields))
    assert message in page.text
    assert 'value="green MGB"' in page.text
    assert (rally.cars.count(), rally.payments.count()) == (1, 1)


def test_a_double_click_signs_in_one_car_and_takes_one_fee(rally, organizer):
    fields = form()
    answers = [organizer.post(url("sign_in", rally), fields) for _ in range(2)]
    assert answers[0].url == answers[1].url
    assert (rally.cars.count(), rally.payments.count()) == (1, 1)


def test_the_back_button_cannot_make_the_next_car_vanish_into_the_last(rally, organizer):
    fields = form()
    organizer.post(url("sign_in", rally), fields)
    page = organizer.post(url("sign_in", rally), {**fields, "name_0": "Bob"})
    assert "already signed in Car 1" in page.text
    organizer.post(
        url("sign_in", rally), {**fields, "name_0": "Bob", "once": page.context["form"]["once"].value()}
    )
    assert [player.name for player in rally.players.all()] == ["Ann Lee", "Bob"]


@pytest.mark.django_db(transaction=True)
def test_desks_that_sign_in_at_once_give_out_different_numbers(rally):
    def sign_in(desk):
        own_copy = type(rally).objects.get(pk=rally.pk)
        return sign_in_car(own_copy, NewCarFactory(hands={f"Driver {desk}": 1}), by=OLIVE, pays="cash").number

    assert sorted(together(sign_in, 6)) == [1, 2, 3, 4, 5, 6]


def test_numbers_given_out_on_paper_are_stepped_over(rally):
    day.car(rally, number=2, Ann=1)
    assert [day.car(rally, Bob=1).number, day.car(rally, Cy=1).number] == [1, 3]


def test_a_car_is_not_cleared_without_a_signature_and_a_player(rally):
    cleared, unsigned, empty = (
        day.car(rally, Ann=1),
        day.car(rally, signed=False, Bob=1),
        day.car(rally, Cy=0),
    )
    move_to(rally, Stage.ROAD, by=OLIVE)
    assert list(Car.objects.filter(has_left=True)) == [cleared]
    with pytest.raises(Refused, match="without the driver's signature"):
        send_off(unsigned, by=OLIVE)
    with pytest.raises(Refused, match="without a player"):
        send_off(empty, by=OLIVE)


def test_a_signature_keeps_the_waiver_as_it_read(rally, organizer):
    change_settings(rally, {"waiver": "I drive with care."}, by=OLIVE)
    organizer.post(url("sign_in", rally), form(strokes="M10 10L200 90"))
    change_settings(rally, {"waiver": "Something else."}, by=OLIVE)
    signature = Signature.objects.get()
    assert (signature.kind, signature.mark, signature.waiver) == (
        "drawn",
        "M10 10L200 90",
        "I drive with care.",
    )


def test_the_fee_and_the_change_add_up_before_anything_is_stored(rally, organizer):
    page = organizer.post(url("running_fee", rally), form(name_0="", plays_0="5", plays_1="2", handed="20"))
    assert "To pay: $11" in page.text
    assert "Change: $9" in page.text
    assert not rally.cars.exists()


def test_passengers_members_and_cars_have_their_own_prices(rally, organizer):
    prices = {
        "first_hand": 2000,
        "further_hand": 500,
        "passenger_first_hand": 1000,
        "member_first_hand": 1500,
    }
    change_settings(rally, {**prices, "car_fee": 250}, by=OLIVE)
    organizer.post(
        url("sign_in", rally), form(plays_0="2", member_0="on", name_1="Bob", plays_1="1", member_1="on")
    )
    assert account_of(rally.cars.get()).fees == 1500 + 500 + 1000 + 250


def test_the_pot_leaves_out_waived_fees_and_cars_that_never_came(rally):
    day.car(rally, Ann=2)
    day.car(rally, pays="", Bob=1)
    day.car(rally, pays="waived", Cy=5)
    CarFactory(rally=rally, hands={"Di": 5}, expected=True)
    assert pot(rally) == 700


def test_a_name_stays_text(rally, organizer):
    page = organizer.post(url("sign_in", rally), form(name_0="<b>Ann</b>"), follow=True)
    assert "&lt;b&gt;Ann&lt;/b&gt;" in page.text
    assert "<b>Ann</b>" not in page.text


def test_going_back_to_change_the_hands_says_where_to_do_that_and_makes_no_second_car(rally, organizer):
    fields = form()
    organizer.post(url("sign_in", rally), fields)
    page = organizer.post(url("sign_in", rally), {**fields, "plays_0": "5"})
    assert "already signed in as Car 1" in page.text
    assert page.context["form"]["once"].value() == str(fields["once"])


def test_a_driver_who_registered_ahead_is_asked_about_before_any_money_is_taken(rally, organizer):
    CarFactory(rally=rally, hands={"Lee, Ann": 1}, expected=True)
    page = organizer.post(url("sign_in", rally), form())
    assert "Check car 1 in</a>" in page.text
    assert not rally.payments.exists()
    namesake = page.context["form"]["not_the_registered_one"].value()
    organizer.post(url("sign_in", rally), form(not_the_registered_one=namesake))
    assert rally.cars.count() == 2


def test_the_fee_says_who_is_not_playing(rally, organizer):
    assert (
        "Not playing: Bob" in organizer.post(url("running_fee", rally), form(name_1="Bob", plays_1="0")).text
    )


@pytest.mark.parametrize("typed", ["o’neil", "oneil", "O'NEIL", "sean o"])
def test_a_name_is_found_however_its_apostrophe_and_accent_are_typed(rally, organizer, typed):
    day.car(rally, **{"Seán O'Neil": 1})
    day.car(rally, Bob=1)
    assert [car.number for car in organizer.get(url("cars", rally), {"q": typed}).context["page"]] == [1]
