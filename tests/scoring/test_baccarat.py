import random
from collections import Counter
from itertools import product

import pytest

from scoring import baccarat
from scoring.cards import RANKS, Card
from scoring.hands import Entry, Hand
from scoring.result import score
from scoring.rules import Rules
from tests.scoring.scored import Scored, cells, entry

CARDS = [Card(rank) for rank in RANKS]


@pytest.mark.parametrize(("hand", "total"), [("7 8", 5), ("K 9", 9), ("4 6", 0), ("A 10", 1), ("J Q", 0)])
def test_only_the_last_digit_counts(hand, total):
    assert baccarat.total(cells(hand)) == total


def test_the_sum_is_spelled_out():
    assert baccarat.spell_out(cells("7 8")) == "7 + 8 = 15, counts 5"
    assert baccarat.spell_out(cells("K 9")) == "0 + 9 = 9"


def test_of_169_hands_25_make_0_and_16_each_other_total():
    assert Counter(map(baccarat.total, product(CARDS, CARDS))) == {0: 25} | dict.fromkeys(range(1, 10), 16)


def test_a_player_who_alone_holds_the_best_total_wins_outright_and_only_one_prize():
    scored = Scored(ann="4 5, K 9", bob="K K")
    assert (scored.to_draw, scored.prizes) == ({}, {"ann": "$20", "bob": "$10"})


def test_two_nines_earn_two_tie_break_hands():
    assert Scored(ann="4 5, K 9", bob="A 8, 2 2").to_draw == {"ann": 2, "bob": 1}


def test_a_second_best_hand_never_breaks_a_tie():
    assert Scored(ann="4 5, 4 4", bob="4 5, K K").places == {"ann": 1, "bob": 1}


def test_the_runner_up_comes_from_a_tie_for_first():
    scored = Scored(ann="4 5 | K A", bob="4 5 | K 2", cy="4 4")
    assert scored.prizes == {"bob": "$20", "ann": "$10"}


def test_a_player_draws_as_many_hands_as_made_their_best_total_the_time_before():
    scored = Scored(ann="4 5, 4 5, 4 5 | K 7, K 7, K 2", bob="4 5, 4 5 | K 7, K 6", cy="4 5 | K A")
    assert (scored.to_draw, scored.places) == ({"ann": 2, "bob": 1}, {"ann": 1, "bob": 1, "cy": 3})


def test_a_group_shares_its_place_until_all_of_it_has_drawn():
    scored = Scored(ann="4 5 | 4 5", bob="4 5 | K K", cy="4 5 | 2 ?")
    assert (set(scored.places.values()), scored.to_draw, scored.prizes) == ({1}, {"cy": 1}, {})


def test_the_winner_has_their_prize_while_second_place_is_still_tied():
    scored = Scored(ann="4 5", bob="4 4", cy="4 4")
    assert (scored.prizes, scored.result.settled) == ({"ann": "$20"}, False)


def test_ties_below_the_prizes_share_a_place():
    scored = Scored(a="K 9", b="K 8", c="K 7", d="K 7", e="K 6")
    assert (list(scored.places.values()), scored.result.settled) == ([1, 2, 3, 3, 5], True)


def test_a_hand_that_is_short_of_a_card_is_not_ranked_but_the_complete_ones_are():
    scored = Scored(ann="9 ?, K 2", bob="K 3", cy="9 ?")
    assert (scored.places, scored.prizes) == ({"bob": 1, "ann": 2, "cy": None}, {})


def test_a_card_that_will_never_come_holds_nothing_up():
    assert Scored(ann="9 -, K 2", bob="9 -").prizes == {"ann": "$20"}


def test_a_player_who_joins_the_tie_after_a_correction_draws_theirs():
    assert Scored(ann="4 5 | K 7", bob="4 5 | K 6", cy="4 5").to_draw == {"cy": 1}


def test_tie_break_hands_that_are_no_longer_due_are_ignored_last_drawn_first():
    assert Scored(ann="4 5, 4 4 | K 2, K 9", bob="4 5 | K 6").prizes == {"bob": "$20", "ann": "$10"}


def test_an_absent_player_is_taken_out_before_ranking():
    scored = Scored(None, entry("ann", "4 5, 4 ?", out="absent"), bob="4 5", cy="2 2")
    assert (scored.places["ann"], scored.prizes) == (None, {"bob": "$20", "cy": "$10"})


def test_a_player_holding_h_of_all_h_hands_wins_that_share_of_rallies():
    chance, rallies, wins = random.Random(1), 4000, Counter()
    # Three kinds of card make ties the rule, so an unfair tie-break can't hide.
    deck, holdings, rules = cells("K A 2"), {"one": 1, "two": 2, "five": 5}, Rules()

    def deal(count):
        return [Hand(number + 1, chance.choices(deck, k=2)) for number in range(count)]

    for _ in range(rallies):
        entries = [Entry(name, deal(count)) for name, count in holdings.items()]
        while not (result := score(entries, rules)).settled:
            for who, due in result.to_draw:
                who.tie_breaks[due.number] = deal(due.to_draw)
        wins[result.standings[0].entry.name] += 1

    assert {name: count / rallies for name, count in wins.items()} == pytest.approx(
        {"one": 1 / 8, "two": 2 / 8, "five": 5 / 8}, abs=0.02
    )
