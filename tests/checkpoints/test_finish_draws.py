"""What a dealer records: lost players' cards, tie-break hands, redraws and extra cards."""

from datetime import time, timedelta

import pytest
from django.utils import timezone

from checkpoints.held_cards import held_cards
from checkpoints.review import count_draw
from checkpoints.standings import compute_standings
from rally.models import Car
from rally.setup import change_settings
from tests import day
from tests.checkpoints.cards import card, counting, held, open_tie_break, phone, send, state, strike
from tests.factories import ExtraCardFactory, RallyFactory


def tie_break_hand(code, hand, cards, number=1):
    return [card(code, hand, one, tie_break=number, position=n) for n, one in enumerate(cards.split(), 1)]


def row(rally, code="1A"):
    return compute_standings(rally).by_code[code]


@pytest.fixture
def tied(rally, player):
    """Ann has two nines and Bob one. Cy has an eight."""
    day.car(rally, Bob=1, Cy=1)
    day.draw(rally, "1A", "4 5", "K 9")
    day.draw(rally, "2A", "A 8")
    day.draw(rally, "2B", "4 4")
    open_tie_break(rally)


@pytest.fixture
def poker(olive):
    rally = RallyFactory(organizer=olive, name="Poker run", game="poker", extra="add")
    day.car(rally, Ann=1)
    return rally


def test_a_lost_player_draws_only_the_cards_still_missing(rally, player, dealer):
    day.draw(rally, "1A", "4 ?", "K 9")
    draws = [card("1A", 1, "5", checkpoint=2), card("1A", 2, "3", checkpoint=2)]
    assert send(dealer, *draws) == ["counted", "held slot_taken"]
    assert held_cards(rally, held(rally))[0].should_count is False


def test_a_late_card_from_the_road_beats_one_from_the_finish(rally, player, monitor, dealer):
    at_finish = card("1A", 1, "9", checkpoint=1, at="2026-09-20T12:00:00Z")
    send(dealer, at_finish)
    assert send(monitor, card("1A", 1, "K", at="2026-09-20T15:00:00Z")) == ["held slot_taken"]
    assert [contested for _, contested in row(rally).hands] == [True, False]
    (case,) = held_cards(rally, held(rally))
    assert (case.rival.card, case.should_count) == ("9", True)
    count_draw(case.held, by=day.OLIVE)
    assert (counting(rally), state(rally, at_finish)) == ({"1A 1": "K"}, "dismissed")
    assert not row(rally).contested


@pytest.mark.parametrize("missed", ["out", "short"])
def test_the_finish_gives_no_missed_card_where_the_rules_give_none(poker, missed):
    change_settings(poker, {"missed": missed}, by=day.OLIVE)
    dealer, first = phone(poker, None), card("1A", 1, "KH", checkpoint=1)
    assert send(dealer, first) == ["held not_due"]
    assert send(dealer, card("1A", 1, "QH", first, checkpoint=1)) == ["held not_due"]


def test_a_player_with_no_signal_at_a_poster_draws_at_the_finish_whatever_the_rules(poker):
    change_settings(poker, {"missed": "out"}, by=day.OLIVE)
    poker.checkpoints.filter(number=3).update(unmanned=True)
    assert [key.stop for key in row(poker).due_at_the_finish(poker)] == [3]
    assert send(phone(poker, None), card("1A", 1, "KH", checkpoint=3)) == ["counted"]


def test_a_dealer_must_say_which_card_it_is(player, dealer):
    draws = [card("1A", 1, "K"), card("1A", 1, "K", checkpoint=1, tie_break=1), card("1A", 1, "K", kind="x")]
    assert send(dealer, *draws) == ["refused bad_slot"] * 3
    assert send(dealer, card("1A", 1, "K", checkpoint=3)) == ["held not_due"]


def test_two_tie_breaks_can_come_in_one_request_in_any_order(rally, tied, dealer):
    first = tie_break_hand("1A", 1, "2 5") + tie_break_hand("1A", 2, "K 3") + tie_break_hand("2A", 1, "3 4")
    second = tie_break_hand("1A", 1, "2 2", 2) + tie_break_hand("2A", 1, "3 3", 2)
    assert set(send(dealer, *second, *first)) == {"counted"}
    assert day.places(rally) == {"2A": (1, "$20"), "1A": (2, "$10"), "2B": (3, "")}


@pytest.mark.parametrize(("code", "hand", "number"), [("2B", 1, 1), ("2A", 2, 1), ("1A", 1, 2), ("1A", 1, 9)])
def test_a_tie_break_hand_that_is_not_due_is_held(tied, dealer, code, hand, number):
    assert send(dealer, *tie_break_hand(code, hand, "4 5", number)) == ["held not_due"] * 2


def test_drawing_for_a_tied_player_who_has_left_is_logged(rally, tied, dealer):
    rally.players.filter(code="2A").update(absent=True)
    send(dealer, *tie_break_hand("2A", 1, "4"))
    assert rally.log.first().detail == "4 for tie-break 1, hand 1, drawn for them because they had left"


def test_no_tie_break_card_counts_before_the_organizer_goes_ahead(rally, tied, dealer):
    rally.tie_break_open = False
    rally.save(update_fields=["tie_break_open"])
    assert send(dealer, *tie_break_hand("2A", 1, "4 5")) == ["held not_due"] * 2


def test_a_tie_break_card_can_be_struck_and_drawn_again_in_one_request(rally, tied, dealer):
    four, five = tie_break_hand("2A", 1, "4 5")
    assert send(dealer, four, five, strike(five)) == ["counted"] * 3
    assert send(dealer, strike(four), *tie_break_hand("2A", 1, "6 2")) == ["counted"] * 3
    assert row(rally, "2A").standing.tie_breaks[0].best.name == 8


def test_striking_the_only_tie_break_card_reopens_the_road(rally, tied, dealer):
    four, _ = tie_break_hand("2A", 1, "4 5")
    send(dealer, four)
    send(dealer, strike(four))
    rally.refresh_from_db()
    assert not rally.road_closed


def test_a_repeat_from_an_offline_checkpoint_is_redrawn_at_the_finish(poker):
    day.draw(poker, "1A", "KH KH 2C 3D 9S")
    assert day.places(poker) == {"1A": (None, "")}
    dealer = phone(poker, None)
    again, king, one_more = (
        card("1A", 1, c, kind="redraw", position=n) for n, c in [(1, "2C"), (2, "KS"), (3, "AS")]
    )
    assert send(dealer, king, one_more, again) == ["counted", "held not_due", "counted"]
    hand = row(poker).standing.hands[0]
    assert (hand.name, list(map(str, hand.set_aside))) == ("pair", ["KH", "2C"])


def test_an_extra_card_counts_only_once_it_is_bought(poker):
    day.draw(poker, "1A", "KH QH 2C 3D 9S")
    dealer = phone(poker, None)
    assert send(dealer, card("1A", 1, "KS", kind="extra")) == ["held not_due"]
    ExtraCardFactory(player=poker.players.get(), hand=1)
    assert send(dealer, card("1A", 1, "QS", kind="extra")) == ["counted"]
    assert row(poker).standing.best.spelled_out == "pair, queens"


def test_poker_needs_a_suit(poker):
    assert send(phone(poker), card("1A", 1, "K"), card("1A", 1, "k♥")) == ["refused bad_card", "counted"]


def test_after_the_cut_off_only_cars_that_were_back_in_time_draw_at_the_finish(
    rally, player, monitor, dealer
):
    back = day.car(rally, Bob=1)
    change_settings(rally, {"date": rally.date - timedelta(days=1), "cut_off": time(16)}, by=day.OLIVE)
    Car.objects.filter(pk=back.pk).update(back_at=timezone.now())
    in_time = card("1A", 2, "K", checkpoint=2, at=f"{rally.date}T15:59:00Z")
    draws = [card("1A", 1, "K", checkpoint=2), in_time, card("2A", 1, "K", checkpoint=2)]
    assert send(dealer, *draws) == ["held after_cut_off", "held after_cut_off", "counted"]
    assert [case.should_count for case in held_cards(rally, held(rally))] == [False, None]
    assert send(monitor, card("1A", 1, "K")) == ["counted"]


def test_a_car_that_is_back_after_the_cut_off_is_not_ranked(rally, player):
    day.car(rally, Bob=1)
    day.draw(rally, "1A", "4 5", "K ?")
    day.draw(rally, "2A", "2 2")
    change_settings(rally, {"cut_off": time(16)}, by=day.OLIVE)
    Car.objects.filter(number=1).update(late=True)
    assert day.places(rally) == {"2A": (1, "$20"), "1A": (None, "")}
