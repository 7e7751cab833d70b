from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from cardrally.demo import add_demo
from checkpoints.standings import compute_standings, standings_of
from finish.ticket_versions import ticket_version
from rally.amendments import change_hands
from rally.changes import changing
from rally.fees import pot
from rally.models import Car, Player, Rally
from rally.setup import change_settings
from tests import day
from tests.checkpoints.cards import card, open_tie_break, send
from tests.day import OLIVE
from tests.factories import ExtraCardFactory, RallyFactory


@pytest.fixture
def ann_leads(rally, player):
    day.car(rally, Bob=1)
    day.draw(rally, "1A", "2 2", "4 5")
    day.draw(rally, "2A", "4 4")


def read(rally):
    return Rally.objects.get(pk=rally.pk)


def test_standings_are_computed_once_for_each_version(rally, player, django_assert_num_queries):
    first, again = standings_of(read(rally)), read(rally)
    with django_assert_num_queries(0):
        assert standings_of(again) is first
    day.draw(rally, "1A", "4 5")
    later = standings_of(read(rally))
    assert later.outcome == {"1A": (1, "")}
    assert standings_of(again) is later  # a request that is a version behind


def test_standings_from_a_change_that_was_rolled_back_reach_nobody(rally, player):
    with changing(rally):
        day.draw(rally, "1A", "4 5")
        assert standings_of(rally).outcome == {"1A": (1, "")}
        transaction.set_rollback(True)
    assert standings_of(read(rally)).outcome == {"1A": (None, "")}


def test_standings_from_before_a_restore_reach_nobody(rally, ann_leads):
    standings_of(read(rally))
    rally.draws.all().delete()
    Rally.objects.update(version=1, changed_at=rally.changed_at - timedelta(hours=1))
    assert standings_of(read(rally)).outcome["1A"] == (None, "")


def test_a_card_in_a_dropped_hand_counts_again_when_the_hand_is_given_back(rally, player, ann_leads):
    change_hands(player, 1, by=OLIVE, reason="Desk slip")
    assert day.places(rally)["1A"] == (2, "$10")
    change_hands(player, 2, by=OLIVE, reason="No slip after all")
    assert day.places(rally)["1A"] == (1, "$20")


def test_an_extra_card_for_a_dropped_hand_costs_nothing(olive):
    rally = RallyFactory(organizer=olive, name="Poker run", game="poker", extra="add", extra_card_fee=500)
    ann = day.car(rally, Ann=2).players.get()
    ExtraCardFactory(player=ann, hand=2)
    assert pot(rally) == 900
    change_hands(ann, 1, by=OLIVE)
    assert pot(rally) == 300


def test_an_absent_player_is_taken_out_only_where_winners_must_be_present(rally, ann_leads):
    Player.objects.filter(code="1A").update(absent=True)
    assert day.places(rally) == {"1A": (1, "$20"), "2A": (2, "$10")}
    change_settings(rally, {"must_be_present": True}, by=OLIVE)
    assert day.places(rally) == {"2A": (1, "$20"), "1A": (None, "")}


def test_only_cars_that_turned_up_are_entries(rally, ann_leads):
    Car.objects.filter(pk=day.car(rally, Cy=1).pk).update(arrived=False)
    assert day.places(rally) == {"1A": (1, "$20"), "2A": (2, "$10")}


def test_no_prize_is_given_until_the_missing_cards_are_given_up(rally, ann_leads):
    day.car(rally, Cy=1)
    assert day.places(rally)["1A"] == (1, "")
    Player.objects.filter(code="3A").update(gave_up=True)
    assert day.places(rally)["1A"] == (1, "$20")


def test_the_fingerprint_changes_with_a_card_that_changes_no_place(rally, player):
    before = compute_standings(rally).fingerprint
    assert compute_standings(rally).fingerprint == before
    day.draw(rally, "1A", "4 ?")
    assert compute_standings(rally).fingerprint != before


def test_ten_times_the_players_take_the_same_queries(olive):
    counts = []
    for players in (4, 40):
        rally = add_demo(olive, players=players, drawn=80)
        with CaptureQueriesContext(connection) as queries:
            compute_standings(rally)
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 6


def test_a_ticket_has_news_of_everything_but_other_players_new_cards(rally, player, monitor):
    def news():
        return ticket_version(read(rally), "1A")

    day.car(rally, Bob=2)
    king = card("2A", 2, "K")
    send(monitor, card("1A", 2, "K", king))
    marks = [news()]
    send(monitor, card("2A", 1, "5"))
    assert news() == marks[0]
    for change in (
        lambda: send(monitor, card("1A", 1, "5")),
        lambda: send(monitor, king),  # Bob's, but its correction gives it to Ann
        lambda: change_settings(rally, {"finish_address": "The Swan"}, by=OLIVE),
        lambda: open_tie_break(rally),
        lambda: send(monitor, card("2A", 2, "5")),
    ):
        change()
        assert news() not in marks
        marks.append(news())


def test_news_is_never_ahead_of_the_standings_shown_with_it(rally, player, monitor):
    as_read = read(rally)
    before = ticket_version(as_read, "1A")
    send(monitor, card("1A", 1, "5"))
    assert ticket_version(as_read, "1A") == before


def test_a_write_inside_another_never_takes_the_version_back(rally, player):
    with changing(rally) as log:
        first = rally.version
        log(OLIVE, "looked")
        day.draw(read(rally), "1A", "4 5")
    assert rally.version == read(rally).version == first + 2
