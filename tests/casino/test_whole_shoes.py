"""Seeded shoes played to their end, against books that are kept here in fractions."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis.strategies import integers

from casino import bets, corrections, dealing, seating
from casino.engine.betting import Account, Stakes, check_bet, outcome_of
from casino.engine.coup import BankerRule, Coup
from casino.engine.shoe import FULL_SHOE, draw_card, is_spent
from casino.scene import Scene
from scoring.cards import RANKS
from scoring.errors import BadInput
from tests.casino import play

START = 300


def worth_of(bet, winner):
    pays = {
        "player": {"player": 1, "banker": -1, "tie": -1},
        "banker": {"player": -1, "banker": Fraction(95, 100), "tie": -1},
        "tie": {"player": 0, "banker": 0, "tie": 8},
    }[winner]
    return sum(getattr(bet, side) * rate for side, rate in pays.items())


def any_stakes(random):
    return Stakes(
        **{random.choice(["player", "banker"]): random.randint(1, 210)}, tie=random.choice([0, 0, 7])
    )


@pytest.mark.parametrize("rule", BankerRule)
@settings(max_examples=20)
@given(seed=integers())
def test_over_a_shoe_the_engine_never_rounds_a_chip_away_or_lets_commission_go_unpaid(rule, seed):
    random = Random(seed)
    shoe = random.sample(FULL_SHOE, len(FULL_SHOE))
    accounts, books = [Account(START * 100)] * 14, [Fraction(START)] * 14
    while not is_spent(len(shoe)):
        coup = Coup(rule)
        while not coup.winner:
            coup = coup.deal(shoe.pop())
        for n, before in enumerate(accounts):
            with suppress(BadInput):
                check_bet(stakes := any_stakes(random), before, 3, 200)
                outcome = outcome_of(stakes, coup.winner)
                accounts[n] = before.settled(outcome)
                books[n] += worth_of(stakes, coup.winner)
                assert 0 <= accounts[n].owed <= accounts[n].chips
                assert accounts[n].unsettled(outcome) == before
                assert accounts[n].paid_up().unsettled(outcome) == before.paid_up()
    assert [account.paid_up() for account in accounts] == [(book * 100, 0) for book in books]


def do_something(random, seat):
    if play.fresh(seat).number is None:
        seating.sit_down_again(seat)
    elif seat.out_of_chips:
        seating.lend_chips(seat)
    elif random.random() < 0.15:
        random.choice([bets.pay_commission, seating.leave])(seat)
    else:
        with suppress(BadInput):
            play.bet(seat, **any_stakes(random)._asdict())


def enter_random_cards(random, table):
    while table.coup_in_play():
        play.enter(table, random.choice(list(RANKS.values())))


def slip_up(random, table, seats):
    coup = table.counting_coups().last()
    do_something(random, random.choice(seats))
    if random.random() < 0.5:
        corrections.void_coup(table, coup_id=coup.pk)
    else:
        corrections.take_back_card(table, coup_id=coup.pk, position=len(coup.cards))
        enter_random_cards(random, table)


@pytest.mark.parametrize(("seed", "cards"), [(1, "shuffled"), (2, "real")])
def test_at_a_table_chips_are_conserved_and_nothing_is_owed_when_the_shoe_ends(
    olive, monkeypatch, seed, cards
):
    random = Random(seed)
    monkeypatch.setattr(dealing, "draw_card", partial(draw_card, choose=random.choice))
    table, *seats = play.table(
        olive, "Ann", "Bob", "Cy", cards=cards, starting_chips=START, least=3, most=200
    )

    while not table.shoe_over:
        for seat in seats:
            do_something(random, seat)
        if table.real_cards:
            play.deal(table)
            enter_random_cards(random, table)
            if random.random() < 0.2:
                slip_up(random, table, seats)
        else:
            play.coup(table)
        now = list(table.seats.all())
        assert sum(seat.chips for seat in now) + table.bank == sum(START + s.borrowed for s in now) * 100
        assert all(0 <= seat.owed <= seat.chips for seat in now)
        assert all(seat.owed == 0 for seat in now if seat.number is None)

    for seat in table.seats.all():
        counted = seat.bets.filter(coup__state="settled").select_related("coup__table")
        assert len(counted) > 10
        won = sum(worth_of(bet, bet.coup.winner) for bet in counted)
        assert (Fraction(seat.chips, 100), seat.owed) == (START + seat.borrowed + won, 0)
    assert 11 <= Scene(table).cards_left <= 16
    if not table.real_cards:
        assert max(Counter(card for coup in table.coups.all() for card in coup.cards).values()) == 8
