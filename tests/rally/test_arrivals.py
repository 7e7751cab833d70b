"""One scan and one tap at the desk."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client

from rally import amendments
from rally.fees import account_of
from rally.items.selling import Order, sell_to_car, set_sizes
from rally.money import money_summary
from rally.payments import take_payment
from rally.setup import change_settings
from rally.signing.links import signing_path
from rally.statement import Statement, lines_of
from rally.waivers import set_waived
from rally.web.ticket_links import short_code
from tests import day
from tests.day import OLIVE, url
from tests.factories import CarFactory, MemberFactory
from tests.markup import said
from tests.money.books import button, press
from tests.rally.arriving import TAP, register_family
from tests.together import together


@pytest.fixture
def car(rally):
    return register_family(rally).car


def state(car):
    """Whether it is here, what it owes, and what it is still to be handed."""
    car.refresh_from_db()
    return car.arrived, account_of(car).due, Statement(lines_of(car)).names_to_hand_over


def on_its_page(client, car, label=TAP):
    return button(client, url("car", car.rally, car.number), label)


def test_the_confirmations_code_opens_the_car_and_one_tap_does_the_rest(rally, car, desk_helper, client):
    address = url("arrival", rally, 1)
    assert f'{address}"><svg' in client.get(url("registered", rally, car.registration.token)).text
    assert TAP in desk_helper.get(address, follow=True).text
    page = press(desk_helper, on_its_page(desk_helper, car), handed="50").text
    assert (state(car), money_summary(rally).cash_box) == ((True, 0, []), 4500)
    for news in ("Took $45 cash, handed over Shirt (L) and checked in.", "Give $5 change", "Ticket code"):
        assert news in page
    assert "Car 1 is already checked in" in desk_helper.get(address, follow=True).text


@pytest.mark.parametrize(
    ("label", "typed", "left", "news"),
    [
        ("Card", {}, (True, 0, []), "Took $45 by card, handed over Shirt (L) and checked in."),
        ("Waived", {}, (True, 0, []), "Waived $45, handed over Shirt (L) and checked in."),
        ("Pays later", {}, (True, 4500, []), "Handed over Shirt (L) and checked in."),
        (TAP, {"hand_over": []}, (True, 0, ["Shirt (L)"]), "Took $45 cash and checked in."),
        (TAP, {}, (True, 0, []), "Took $45 cash, handed"),
    ],
)
def test_each_way_says_what_it_did_and_can_be_undone(rally, car, desk_helper, label, typed, left, news):
    assert news in press(desk_helper, on_its_page(desk_helper, car, label), **typed).text
    assert state(car) == left
    assert "Undone" in press(desk_helper, on_its_page(desk_helper, car, "Undo")).text
    assert (state(car), money_summary(rally).cash_box) == ((False, 4500, ["Shirt (L)"]), 0)


def test_undoing_leaves_an_earlier_payment_and_an_earlier_check_in(car, desk_helper):
    take_payment(car, 1000, "cash", by=OLIVE)
    amendments.check_in(car, by=OLIVE)
    press(desk_helper, on_its_page(desk_helper, car, "Take $35 cash and hand over Shirt (L)"))
    press(desk_helper, on_its_page(desk_helper, car, "Undo"))
    assert state(car) == (True, 3500, ["Shirt (L)"])


def test_an_undo_stops_once_the_car_has_changed(car, desk_helper):
    press(desk_helper, on_its_page(desk_helper, car))
    undo = on_its_page(desk_helper, car, "Undo")
    amendments.change_hands(car.players.get(), 2, by=OLIVE)
    assert "Nothing was recorded" in press(desk_helper, undo).text
    assert state(car) == (True, 100, [])


@pytest.mark.parametrize(
    "change",
    [
        lambda car: take_payment(car, 500, "card", by=OLIVE),
        lambda car: sell_to_car(car, [Order(car.rally.items.get(), 1, "M")], by=OLIVE, pays="cash"),
        lambda car: set_sizes(car, {car.charges.get(size="L").sale: "M"}, by=OLIVE),
        lambda car: amendments.set_withdrawn(car, True, by=OLIVE),
    ],
)
def test_a_changed_amount_or_item_stops_the_tap(car, desk_helper, change):
    tap = on_its_page(desk_helper, car)
    change(car)
    before = state(car)
    assert "Nothing was recorded" in press(desk_helper, tap).text
    assert state(car) == before


def test_a_page_from_before_an_undo_does_nothing(car, desk_helper):
    tap, card = on_its_page(desk_helper, car), on_its_page(desk_helper, car, "Card")
    press(desk_helper, tap)
    assert "nothing was taken a second time" in press(desk_helper, tap).text
    press(desk_helper, on_its_page(desk_helper, car, "Undo"))
    press(desk_helper, card)
    assert state(car) == (False, 4500, ["Shirt (L)"])


def test_two_helpers_at_one_moment_take_the_money_once(transactional_db, rally, car, desk_helper, organizer):
    desks = [(one, on_its_page(one, car)) for one in (desk_helper, organizer)]
    pages = together(lambda number: press(*desks[number]).text, 2)
    assert sorted(("Took $45" in one, "It now owes nothing" in one) for one in pages) == [
        (False, True),
        (True, False),
    ]
    assert money_summary(rally).cash_box == 4500


def test_too_little_cash_keeps_what_was_typed_and_ticked(car, desk_helper):
    page = press(desk_helper, on_its_page(desk_helper, car), handed="40", hand_over=[]).text
    assert ("That is $5 short" in page, 'value="40"' in page, '"hand_over" checked' in page) == (
        True,
        True,
        False,
    )
    assert state(car) == (False, 4500, ["Shirt (L)"])


def test_the_code_follows_a_new_number_and_tells_of_a_withdrawal_or_another_day(rally, car, desk_helper):
    def scan(number=1):
        return desk_helper.get(url("arrival", rally, number), follow=True).text

    amendments.renumber_car(car, 30, by=OLIVE)
    assert ("Car 1 is now car 30" in scan(), TAP in scan(), "not for today" in scan()) == (True, True, False)
    amendments.set_withdrawn(car, True, by=OLIVE)
    assert ("is withdrawn" in scan(), "check in" in scan()) == (True, False)
    assert "has no car 9" in scan(9)
    change_settings(rally, {"date": rally.date - timedelta(days=365)}, by=OLIVE)
    assert "not for today" in scan()


def test_anyone_else_learns_nothing_from_the_code(rally, car, other_organizer):
    monitor = day.signed_in(MemberFactory(rally=rally, role="monitor", checkpoint=1).user)
    for visitor in (Client(), other_organizer, monitor):
        real, unreal = (visitor.get(url("arrival", rally, number)) for number in (1, 2))
        assert (real.status_code, "Show this code at the desk" in real.text) == (403, True)
        assert said(real) == said(unreal).replace("arrival/2", "arrival/1")


def test_whatever_names_the_car_opens_it(rally, car, desk_helper):
    code = "https://elsewhere.example:8000" + url("arrival", rally, 1)
    for typed in (
        "1",
        "#001",
        "1a",
        code,
        code.swapcase(),
        code.translate(str.maketrans("-/:yz", "ß-Özy")),
        code.replace("/1/", "/2/") + code,
        "http://" + "long." * 30 + day.ticket(rally, "1A"),
        "http://laptop" + signing_path(rally, 1),
        short_code(rally, "1A").lower(),
    ):
        page = desk_helper.get(url("cars", rally), {"q": typed}, follow=True)
        assert page.redirect_chain[-1][0] == url("car", rally, 1), typed


@pytest.mark.parametrize(
    ("typed", "news"),
    [
        ("http://x/desk/last-year/arrival/1/", "That code is for another rally"),
        ("http://x/r/not-sunday-rally/ticket/1A-ABC/", "That code is for another rally"),
        ("https://pay.example/club", "That code is no confirmation or ticket"),
        ("1A-000000", "No car fits that"),
        ("2", "No car fits that"),
    ],
)
def test_any_other_code_opens_nothing(rally, car, desk_helper, typed, news):
    page = desk_helper.get(url("cars", rally), {"q": typed}, follow=True)
    assert (page.wsgi_request.path, news in page.text) == (url("cars", rally), True)


def test_a_scan_never_becomes_a_driver(rally, car, desk_helper):
    typed = {"name_0": "http://laptop" + url("arrival", rally, 1), "hands_0": "1", "method": "cash"}
    assert TAP in desk_helper.post(url("sign_in", rally), typed, follow=True).text
    assert rally.cars.count() == 1


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("Biker77@Example.org", [1]),
        ("biker", [1]),
        ("example", []),
        ("555 0142", [1]),
        ("-0142", [1]),
        ("5550", [1]),
    ],
)
def test_email_addresses_and_phone_numbers_are_searched(rally, car, desk_helper, typed, found):
    day.car(rally, number=142, Bob=1)
    assert [one.number for one in desk_helper.get(url("cars", rally), {"q": typed}).context["page"]] == found


def test_next_leads_to_the_search_only_while_a_car_is_expected(rally, player, desk_helper):
    def leads_to():
        return desk_helper.get(url("car", rally, 1)).context["next_car"]

    assert leads_to() == url("sign_in", rally)
    CarFactory(rally=rally, expected=True)
    assert leads_to() == url("cars", rally) + "?expected"


def test_a_scanned_ticket_opens_its_car_at_the_finish_desk(rally, player, organizer):
    page = organizer.get(url("finish_desk", rally), {"q": "http://laptop" + day.ticket(rally, "1A")})
    assert "Car 1 is still out" in page.text


def test_undoing_a_waiver_leaves_an_earlier_one_on_its_own_line(car, desk_helper):
    set_waived(car, {lines_of(car)[-1].key: True}, by=OLIVE)
    press(desk_helper, on_its_page(desk_helper, car, "Waived"))
    press(desk_helper, on_its_page(desk_helper, car, "Undo"))
    assert [(line.name, line.net) for line in lines_of(car)] == [("1 hand for 1A", 2500), ("Shirt (L)", 0)]


def test_a_tap_that_was_rolled_back_is_not_taken_for_anothers(rally, car, desk_helper, organizer):
    with transaction.atomic():
        press(desk_helper, on_its_page(desk_helper, car))
        remembered = dict(desk_helper.session.items())
        transaction.set_rollback(True)
    session = desk_helper.session
    session.update(remembered)
    session.save()
    press(organizer, on_its_page(organizer, car, "Card"))
    assert "Took $45 cash" not in desk_helper.get(url("car", rally, 1)).text
