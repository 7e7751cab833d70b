"""The finish's pages say only what is so, also after a slip or a correction."""

from datetime import time, timedelta

import pytest
from django.utils import timezone

from checkpoints.review import strike_draw
from checkpoints.standings import compute_standings
from rally.setup import change_settings
from tests import day
from tests.checkpoints.cards import card, send, stored
from tests.day import OLIVE, url
from tests.factories import RallyFactory
from tests.finish.pages import confirm, go_ahead, publish


def mend(organizer, rally, code, was, now):
    fields = {"card": now, "player": code, "hand": 1, "reason": "misread"}
    return organizer.post(url("mend_draw", rally, rally.draws.get(code=code, card=was).pk), fields)


def strike(organizer, rally, code, was):
    return organizer.post(
        url("strike_draw", rally, rally.draws.get(code=code, card=was).pk), {"reason": "no"}
    )


@pytest.mark.parametrize("change", ["correct", "count", "strike", "undo"])
def test_a_change_that_waits_to_be_confirmed_shows_only_the_warning(field, organizer, monitor, change):
    mend(organizer, field, "3A", "2", "6")
    publish(organizer, field)
    send(monitor, late := card("1A", 1, "K"))
    if change == "undo":
        confirm(organizer, mend(organizer, field, "1A", "5", "2"))
    page = {
        "correct": lambda: mend(organizer, field, "1A", "5", "2"),
        "count": lambda: organizer.post(url("count_draw", field, stored(field, late).pk)),
        "strike": lambda: strike(organizer, field, "1A", "5"),
        "undo": lambda: organizer.post(url("undo_decision", field, field.decisions.latest("pk").pk)),
    }[change]()
    assert "Nothing has been saved yet" in page.text
    assert "alert-success" not in page.text + organizer.get(url("home", field)).text


def test_paid_winners_wait_while_the_result_is_open_again(field, organizer):
    publish(organizer, field)
    for code in ("1A", "2A"):
        organizer.post(url("pay_prize", field, code), {"method": "cash"})
    confirm(organizer, strike(organizer, field, "3A", "2"))
    page = organizer.get(url("result", field)).text
    assert page.count("Paid, waiting for the result") == 2
    assert "No longer has" not in page
    assert "Ask for" not in page


def test_a_winner_whose_prize_was_corrected_away_is_told(field, organizer, client):
    def told():
        return [code for code in ("1A", "2A", "3A") if "It first gave you" in ticket(code)]

    def ticket(code):
        return client.get(day.ticket(field, code)).text

    publish(organizer, field)
    assert told() == []
    confirm(organizer, mend(organizer, field, "1A", "5", "7"))
    assert told() == ["1A"]
    assert "It first gave you $20" in ticket("1A")
    confirm(organizer, organizer.post(url("undo_decision", field, field.decisions.get().pk)))
    assert told() == ["2A", "3A"]


@pytest.fixture
def run(olive, organizer):
    """A poker run that went ahead without Ann's last card."""
    run = RallyFactory(organizer=olive, name="Poker run", game="poker")
    day.car(run, Ann=1)
    day.car(run, Bob=1)
    day.draw(run, "1A", "AS AD AC 4C ?")
    day.draw(run, "2A", "2H 5H 9H KH 3C")
    go_ahead(organizer, run)
    return run


def test_a_late_card_that_repeats_one_in_the_hand_is_redrawn(run, organizer):
    day.draw(run, "1A", "? ? ? ? AS")
    assert [card.entry.code for card in organizer.get(url("ready", run)).context["open"].missing] == ["1A"]
    assert "Draw 1 card" in organizer.get(url("finish_desk", run), {"car": 1}).text


def test_given_up_ends_when_the_cards_come(run, organizer):
    def pages():
        return (
            organizer.get(url("finish_desk", run), {"car": 1}).text
            + organizer.get(url("player", run, "1A")).text
        )

    assert "given up" in pages().lower()
    day.draw(run, "1A", "? ? ? ? 4D")
    assert "given up" not in pages().lower()
    assert day.places(run)["1A"][0] == 1


def test_a_card_struck_after_going_ahead_is_due_though_another_was_given_up(rally, player, organizer):
    day.draw(rally, "1A", "4 5", "K ?")
    go_ahead(organizer, rally)
    strike_draw(rally.draws.get(card="5"), by=OLIVE, reason="Another car's")
    assert [(card.hand, card.stop) for card in compute_standings(rally).result.missing] == [(1, 2)]


def test_going_ahead_is_said_to_end_the_sale_of_extra_cards(olive, organizer):
    run = RallyFactory(organizer=olive, name="Poker run", game="poker", extra="swap", extra_card_fee=200)
    day.car(run, Ann=1)
    day.draw(run, "1A", "2H 5H 9H KH 3C")
    for number in (1, 2, 3, 4, 5):
        organizer.post(url("close_checkpoint", run, number))
    page = organizer.get(url("ready", run)).text
    assert "Going ahead ends the sale of extra cards. 1 car isn’t ticked as back" in page
    assert "doesn’t change the result" not in page


def test_the_big_screen_counts_those_who_are_level_with_its_leaders(rally, organizer):
    change_settings(rally, {"public_leaderboard": True}, by=OLIVE)
    for number in range(1, 30):
        day.car(rally, **{f"Driver {number}": 1})
        day.draw(rally, f"{number}A", "4 5" if number < 29 else "4 4")
    assert "and 23 more" in organizer.get(url("big_screen", rally)).text


def test_the_big_screen_says_that_the_cards_are_in_only_if_they_are(field, organizer):
    day.car(field, Di=1)
    go_ahead(organizer, field)
    assert "The cards are in" not in organizer.get(url("big_screen", field)).text
    day.draw(field, "4A", "A A")
    assert "The cards are in" in organizer.get(url("big_screen", field)).text


def test_the_desk_offers_no_draw_that_the_cut_off_would_refuse(rally, player, organizer):
    day.draw(rally, "1A", "4 5", "K ?")
    assert url("deal_missing", rally, "1A") in organizer.get(url("finish_desk", rally), {"car": 1}).text
    change_settings(rally, {"date": timezone.localdate() - timedelta(days=2), "cut_off": time(16)}, by=OLIVE)
    page = organizer.get(url("finish_desk", rally), {"car": 1}).text
    assert url("deal_missing", rally, "1A") not in page
    assert "Draw 1 card" not in page


def test_a_car_that_is_not_coming_back_is_marked_in_the_tie_break_and_can_come_back(tied, organizer):
    organizer.post(url("mark_car", tied, 2), {"news": "not_coming_back"})
    go_ahead(organizer, tied)
    for page in (organizer.get(url("tie_break", tied)), organizer.get(url("finish_desk", tied), {"car": 2})):
        assert "Not coming back" in page.text
        assert "It’s back" in page.text
    organizer.post(url("mark_car", tied, 2), {"news": "back"})
    assert "Not coming back" not in organizer.get(url("tie_break", tied)).text
