from datetime import time, timedelta

import pytest
from django.utils import timezone

from rally.fees import account_of
from rally.setup import change_settings
from tests import day
from tests.day import OLIVE, url
from tests.factories import RallyFactory
from tests.finish.pages import go_ahead


def at_the_desk(organizer, rally, car):
    return organizer.get(url("finish_desk", rally), {"car": car}).text


def test_a_lost_player_is_offered_only_the_missing_card_with_a_warning(rally, player, organizer):
    day.draw(rally, "1A", "4 5", "K ?")
    page = at_the_desk(organizer, rally, 1)
    assert "Draw 1 card" in page
    assert "Checkpoint 2 hasn’t closed" in page
    organizer.post(url("close_checkpoint", rally, 2))
    assert "hasn’t closed" not in at_the_desk(organizer, rally, 1)


def test_the_computer_deals_a_missing_card_once_and_says_so_everywhere(rally, player, organizer, client):
    day.draw(rally, "1A", "4 5", "K ?")
    for _ in range(2):
        organizer.post(url("deal_missing", rally, "1A"))
    assert rally.draws.filter(source="dealt").count() == 1
    assert "dealt by the computer" in organizer.get(url("log", rally)).text
    assert "dealt by the computer" in client.get(day.ticket(rally, "1A")).text


def test_not_coming_back_takes_a_car_off_every_waiting_list_until_undone(field, organizer, monitor):
    day.car(field, Di=1)
    organizer.post(url("mark_car", field, 4), {"news": "not_coming_back"})
    assert not organizer.get(url("ready", field)).context["open"].missing
    assert [car.number for car in organizer.get(url("finish_desk", field)).context["page"]] == [1, 2, 3]
    assert [car["number"] for car in monitor.sheet()["cars"] if car["expected"]] == [1, 2, 3]
    organizer.post(url("mark_car", field, 4), {"news": "out"})
    assert len(organizer.get(url("ready", field)).context["open"].missing) == 2


def test_a_car_ticked_after_the_cut_off_is_out_unless_it_was_in_time(field, organizer):
    change_settings(field, {"date": timezone.localdate() - timedelta(days=2), "cut_off": time(16)}, by=OLIVE)
    organizer.post(url("mark_car", field, 1), {"news": "back"})
    assert day.places(field)["1A"] == (None, "")
    organizer.post(url("mark_car", field, 1), {"news": "in_time"})
    assert day.places(field)["1A"] == (1, "$20")


def test_with_must_be_present_an_absent_player_is_taken_out_before_ranking(field, organizer):
    change_settings(field, {"must_be_present": True}, by=OLIVE)
    organizer.post(url("mark_absent", field, "1A"))
    assert day.places(field) == {"2A": (1, "$20"), "3A": (2, "$10"), "1A": (None, "")}


def test_a_player_who_turns_up_after_all_can_still_draw(field, organizer):
    day.car(field, Di=1)
    go_ahead(organizer, field)
    assert "Draw 2 cards" not in at_the_desk(organizer, field, 4)
    organizer.post(url("wait_for_cards", field, "4A"))
    assert "Draw 2 cards" in at_the_desk(organizer, field, 4)


@pytest.fixture
def swaps(olive):
    run = RallyFactory(organizer=olive, name="Poker run", game="poker", extra="swap", extra_card_fee=200)
    day.car(run, Ann=2)
    day.draw(run, "1A", "2H 5H 9H KH 3C", "AS AD ? 4C 9S")
    return run


def test_an_extra_card_is_sold_once_paid_for_and_then_due(swaps, organizer):
    for _ in range(2):
        page = organizer.post(url("sell_extra_card", swaps, "1A", 1), {"swapped": 5, "method": "cash"})
    assert "already has its extra card" in page.text
    account = account_of(swaps.cars.get())
    assert (account.fees, account.due) == (600, 0)
    assert swaps.log.get(action="extra card sold").detail == "hand 1, in place of 3C"
    assert "Draw 2 cards" in at_the_desk(organizer, swaps, 1)


def test_a_hand_that_lacks_a_card_cannot_swap_yet(swaps, organizer):
    page = organizer.post(url("sell_extra_card", swaps, "1A", 2), {"swapped": 4, "method": "cash"})
    assert "must have its other cards first" in page.text


def test_an_extra_card_cannot_be_cancelled_once_it_has_been_seen(swaps, organizer):
    organizer.post(url("sell_extra_card", swaps, "1A", 1), {"swapped": 5, "method": "cash"})
    organizer.post(url("deal_missing", swaps, "1A"))
    assert "has been drawn" in organizer.post(url("cancel_extra_card", swaps, "1A", 1), follow=True).text
    assert swaps.players.get().extra_cards.exists()


def test_correcting_a_wrong_date_judges_the_cut_off_again(field, organizer):
    change_settings(field, {"date": timezone.localdate() - timedelta(days=2), "cut_off": time(16)}, by=OLIVE)
    organizer.post(url("mark_car", field, 1), {"news": "back"})
    change_settings(field, {"date": timezone.localdate() + timedelta(days=1)}, by=OLIVE)
    assert day.places(field)["1A"] == (1, "$20")


def test_every_page_counts_the_same_cars_as_still_out(rally, organizer):
    for name, signed in {"Ann": True, "Bob": True, "Cy": True, "Di": False}.items():
        day.car(rally, signed=signed, **{name: 1})
    assert "Still out" not in organizer.get(url("leaderboard", rally)).text
    organizer.post(url("change_stage", rally), {"stage": "road"})  # Di isn't cleared, so nobody saw her leave
    organizer.post(url("mark_car", rally, 1), {"news": "back"})
    organizer.post(url("mark_car", rally, 2), {"news": "not_coming_back"})
    assert "Still out: 2" in organizer.get(url("leaderboard", rally)).text
    assert "Still out: 2" in organizer.get(url("finish_desk", rally)).text
    assert "1 of 3 cars back" in organizer.get(url("big_screen", rally)).text
    assert organizer.get(url("ready", rally)).context["open"].still_out == [3, 4]
