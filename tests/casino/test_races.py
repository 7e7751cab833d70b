"""Taps that arrive at the same moment, each on its own connection."""

from contextlib import suppress
from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from casino import bets, corrections, dealing, seating, tables
from casino.engine.betting import Stakes
from casino.models import Seat, Table
from rally.changes import Refused
from tests.casino import play
from tests.casino.play import BANKER_WINS, fresh, purse
from tests.together import together

pytestmark = pytest.mark.django_db(transaction=True)


def own_copy(row):
    return type(row).objects.get(pk=row.pk)


def test_a_rush_for_the_last_two_seats_fills_two(olive):
    table, *_ = play.table(olive, *"ABCDEFG", kind="mini")

    def rush(n):
        with suppress(Refused):
            return seating.take_seat(own_copy(table), f"Guest {n}").number

    assert sorted(filter(None, together(rush, 6))) == [8, 9]


def test_a_form_sent_four_times_opens_one_table_and_takes_one_seat(olive):
    once = uuid4()
    together(lambda n: tables.open_table(olive, {"name": "Clubhouse"}, once=once), 4)
    together(lambda n: seating.take_seat(Table.objects.get(), "Ann", once=once), 4)
    assert (Table.objects.count(), Seat.objects.count()) == (1, 1)


def test_many_taps_deal_once_and_many_pages_turn_each_card_once(olive, monkeypatch):
    table, ann = play.table(olive, "Ann", cards="shuffled")
    play.stack(monkeypatch, BANKER_WINS)
    play.bet(ann, banker=100)
    together(lambda n: dealing.start_coup(own_copy(table), deal=1, by=ann if n % 2 else None), 6)
    together(lambda n: dealing.turn_cards(own_copy(table), timezone.now() + timedelta(days=1)), 6)
    assert (table.coups.get().cards, purse(ann)) == (BANKER_WINS.split(), ("1,100", "5"))


def test_a_bet_that_races_the_deal_is_either_played_or_refused(olive):
    table, *seats = play.table(olive, *"ABCDE")

    def tap(n):
        if n == len(seats):
            return dealing.start_coup(own_copy(table), deal=1)
        with suppress(Refused):
            bets.place_bet(own_copy(seats[n]), Stakes(banker=100), deal=1)
            return True

    taken = together(tap, 6)[:5]
    play.enter(table, BANKER_WINS)
    assert [purse(seat)[0] for seat in seats] == ["1,100" if one else "1,000" for one in taken]
    assert not table.waiting_bets().exists()


def test_paying_while_the_coup_is_voided_costs_nothing(table, ann):
    play.bet(ann, banker=100)
    coup = play.coup(table, BANKER_WINS)
    steps = [
        lambda: bets.pay_commission(own_copy(ann)),
        lambda: corrections.void_coup(own_copy(table), coup_id=coup.pk),
    ]
    together(lambda n: steps[n % 2](), 6)
    assert (purse(ann), fresh(table).bank) == (("1,000", "0"), 0)
