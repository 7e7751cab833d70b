"""A ticket is drawn again for its own news only. `tests/days` checks that it never misses any."""

import pytest
from django.test import Client

from cardrally.demo import add_demo
from checkpoints.review import dismiss_draws
from finish.returns import mark_back
from rally.amendments import change_hands
from rally.models import LogEntry, Stage
from rally.payments import take_payment
from rally.setup import change_settings
from rally.stages import move_to
from tests import day
from tests.checkpoints.cards import card, held, phone, send
from tests.factories import OLIVE, PassFactory
from tests.finish.pages import go_ahead, publish
from tests.open_pages import OpenPage

POLL = {"HX-Request": "true"}


def ticket(rally, code="1A"):
    return OpenPage(day.ticket(rally, code))


def test_other_cars_and_the_staff_are_no_news_and_cost_one_query(
    rally, player, monitor, django_assert_num_queries
):
    send(monitor, card("1A", 1, "K"))  # or the checkpoint's closing would be news for her
    ann = ticket(rally)
    bob = day.car(rally, Bob=1, pays="")
    take_payment(bob, 300, "cash", by=OLIVE)
    five = card("2A", 1, "5")
    send(monitor, five, card("2A", 1, "6", five), card("2A", 1, "7"), card("77", 1, "K"))
    monitor.sheet()
    monitor.post("close", ids=[])
    PassFactory(rally=rally, name="Dee")
    move_to(rally, Stage.ROAD, by=OLIVE)
    mark_back(bob, by=OLIVE)
    with django_assert_num_queries(1):
        assert ann.poll() == "nothing"


def test_its_own_card_its_car_and_the_rallys_details_are_news(rally, monitor):
    car = day.car(rally, Ann=2, Cy=1)
    ann = ticket(rally)
    for change, sent, words in (
        (lambda: change_hands(car.players.get(code="1B"), 2, by=OLIVE), "all", "still owes $1"),
        (lambda: send(monitor, card("1A", 1, "K")), "some", "Drawn at checkpoint 1"),
        (lambda: change_settings(rally, {"finish_address": "The Swan"}, by=OLIVE), "all", "The Swan"),
        (lambda: mark_back(car, by=OLIVE), "all", "Your hands"),
    ):
        change()
        assert (ann.poll(), ann.poll()) == (sent, "nothing")
        assert words in ann.text and "still owes $1" in ann.text
    assert "Lost?" not in ann.text


def test_a_held_correction_that_names_another_car_is_news_and_so_is_its_dismissal(rally, player, monitor):
    day.car(rally, Bob=1)
    send(monitor, king := card("1A", 1, "K"))
    ann = ticket(rally)
    send(phone(rally, checkpoint=2), card("2A", 1, "K", king))
    assert ann.poll() == "all" and "Contested" in ann.text
    dismiss_draws(held(rally), by=OLIVE)
    assert ann.poll() == "all" and "Contested" not in ann.text


def test_the_tie_break_and_the_result_come_without_the_hands(tied, organizer):
    ann, cy = ticket(tied), ticket(tied, "3A")
    go_ahead(organizer, tied)
    assert (ann.poll(), cy.poll()) == ("some", "some")
    day.draw(tied, "1A", "4 4", "A A", tie_break=1)
    day.draw(tied, "2A", "K 7", tie_break=1)
    assert (ann.poll(), cy.poll()) == ("some", "nothing")
    assert "Tie-break 1" in ann.text
    publish(organizer, tied)
    assert (ann.poll(), cy.poll()) == ("some", "some")
    assert "You came 3rd" in cy.text and "1 + 2 = 3" in cy.text and "has paid $3" in cy.text
    move_to(tied, Stage.FINISH, by=OLIVE)
    cy.check_is_current()
    assert "being corrected" in cy.text


def test_a_ticket_that_was_open_through_an_upgrade_is_drawn_whole(rally, player):
    news = LogEntry.objects.latest("pk").pk
    answer = Client().get(day.ticket(rally, "1A"), {"seen": 1, "news": news}, headers=POLL)
    assert "Your hands" in answer.text


def test_a_poll_with_the_wrong_secret_learns_nothing(rally, player):
    day.car(rally, Bob=1)
    asks = ticket(rally).part["hx-get"]
    day.draw(rally, "2A", "4 5")
    assert Client().get(asks, headers=POLL).status_code == 204
    assert Client().get(asks.replace("1A-", "1B-"), headers=POLL).status_code == 404
    assert Client().get(asks.replace("1A-", "XX-"), headers=POLL).status_code == 404


@pytest.mark.parametrize(("players", "paces"), [(7, (2, 2)), (300, (4, 10))])
def test_a_ticket_asks_less_often_in_a_large_rally_and_once_it_has_all_its_cards(olive, players, paces):
    rally = add_demo(olive, players=players, drawn=50, seed=1)
    drawing, waiting = ticket(rally, rally.players.last().code), ticket(rally)
    assert (drawing.every, waiting.every) == paces
    move_to(rally, Stage.PUBLISHED, by=OLIVE)
    drawing.poll()
    assert drawing.every == 20
