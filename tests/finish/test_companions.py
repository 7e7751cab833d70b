import pytest
from django.test import Client

from rally.amendments import renumber_car, set_withdrawn
from rally.web.ticket_links import short_code, ticket_token
from tests import day
from tests.factories import OLIVE
from tests.open_pages import OpenPage

BOBS_HAND = "7 + 8 = 15"


@pytest.fixture
def car(rally):
    """Ann and Bob share car 1, and Cy has car 2."""
    car = day.car(rally, Ann=1, Bob=1)
    day.car(rally, Cy=1)
    day.draw(rally, "1B", "7 8")
    day.draw(rally, "2A", "6 6")
    return car


def links(ticket):
    return {one.b.text: one["href"] for one in ticket.part.select(".aboard a")}


@pytest.fixture
def bob_on_anns_phone(rally, car):
    return OpenPage(links(OpenPage(day.ticket(rally, "1A")))["1B"])


def test_a_companions_hands_are_one_tap_away_and_stay_live(rally, car, bob_on_anns_phone):
    assert BOBS_HAND in bob_on_anns_phone.text
    assert links(bob_on_anns_phone)["1A"] == day.ticket(rally, "1A")
    day.draw(rally, "1A", "2 2")
    assert bob_on_anns_phone.poll() == "some" and BOBS_HAND in bob_on_anns_phone.text
    assert links(OpenPage(day.ticket(rally, "2A"))) == {}


def test_looking_gives_away_no_secret_and_leaves_the_wallet_alone(rally, car):
    answer = Client().get(day.ticket(rally, "1A"), {"of": "1B"})
    assert ticket_token(rally, "1B") not in answer.text and short_code(rally, "1B") not in answer.text
    assert answer.cookies["tickets"].value == ticket_token(rally, "1A")


@pytest.mark.parametrize(("holder", "wanted"), [("1A", "2A"), ("1A", "1Z"), ("1A", "\x00"), ("1C", "1B")])
def test_nobody_else_is_shown_and_a_spare_ticket_shows_nobody(rally, car, holder, wanted):
    ticket = OpenPage(f"{day.ticket(rally, holder)}?of={wanted}")
    assert ticket.part.h1.span.text == holder and " = " not in ticket.text


@pytest.mark.parametrize("who", ["1A", "1B"])
def test_the_sharing_ends_when_either_is_withdrawn(car, bob_on_anns_phone, who):
    set_withdrawn(car.players.get(code=who), True, by=OLIVE, reason="Went in another car")
    bob_on_anns_phone.check_is_current()
    assert "Bob" not in bob_on_anns_phone.text and BOBS_HAND not in bob_on_anns_phone.text


def test_a_renumbered_car_shares_by_its_new_tickets_only(rally):
    car = day.car(rally, Ann=1, Bob=1)
    old = OpenPage(links(OpenPage(day.ticket(rally, "1A")))["1B"])
    renumber_car(car, 9, by=OLIVE)
    old.check_is_current()
    assert "cancelled" in old.text and links(old) == {}
    assert list(links(OpenPage(day.ticket(rally, "9A")))) == ["9A", "9B"]
