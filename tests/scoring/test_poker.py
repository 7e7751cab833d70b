import random
from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise
from math import factorial, prod

import pytest
import treys

from scoring import poker
from scoring.cards import DECK, RANKS, Card
from tests.scoring.scored import cells


def strength(text):
    return poker.strength(cells(text))


def every_pattern():
    """Each choice of five ranks, in one suit and in mixed suits, with the number of draws that give it."""
    for ranks in combinations_with_replacement(RANKS, 5):
        orders = factorial(5) // prod(map(factorial, Counter(ranks).values()))
        yield [Card(rank, "S") for rank in ranks], orders * 4
        yield list(map(Card, ranks, "SHDCS")), orders * (4**5 - 4)


def test_all_draws_of_five_cards_fall_into_12051_strengths():
    draws, strengths = Counter(), set()
    for hand, count in every_pattern():
        strengths.add(value := poker.strength(hand))
        draws[poker.name(value)] += count
    assert len(strengths) == 12_051
    assert draws.total() == 52**5
    assert draws == {
        "five of a kind": 13_312,
        "royal flush": 480,
        "straight flush": 4_320,
        "four of a kind": 798_720,
        "full house": 1_597_440,
        "flush": 1_470_960,
        "straight": 1_224_000,
        "three of a kind": 17_503_200,
        "two pair": 26_254_800,
        "pair": 175_032_000,
        "high card": 156_304_800,
    }


def test_the_7462_strengths_of_one_deck_are_in_the_same_order_as_in_treys():
    evaluator = treys.Evaluator()
    theirs = {card: treys.Card.new(str(card)[:-1].replace("10", "T") + card.suit.lower()) for card in DECK}
    ours = {
        evaluator.evaluate([theirs[card] for card in hand], []): poker.strength(hand)
        for hand, _ in every_pattern()
        if len(set(hand)) == 5
    }
    assert sorted(ours) == list(range(1, 7463))
    assert all(ours[rank] > ours[rank + 1] for rank in range(1, 7462))


def test_the_order_of_hands():
    best_first = [
        ("2S 2S 2H 2D 2C", "five of a kind, twos"),
        ("10H JH QH KH AH", "royal flush"),
        ("AH 2H 3H 4H 5H", "straight flush, five high"),
        ("6H 6H 6H 6H 2H", "four of a kind, sixes"),
        ("3H 3H 3H KH KH", "full house, threes and kings"),
        ("AH 7H 4H 3H 2H", "flush, ace high"),
        ("KH KH KH QH JH", "flush, king high"),
        ("KH KH 4H 3H 2H", "flush, king high"),
        ("KH QH JH 10H 8H", "flush, king high"),
        ("2S 3H 4H 5H 6H", "straight, six high"),
        ("AS 2H 3H 4H 5H", "straight, five high"),
        ("9S 9S 9S", "three of a kind, nines"),
        ("KS KS 4H 4D 2C", "two pair, kings and fours"),
        ("KS KS 4H 4D", "two pair, kings and fours"),
        ("AS AS 2C", "pair, aces"),
        ("AS AS", "pair, aces"),
        ("QS KH AH 2H 3H", "ace high"),
        ("9H 8H 7H 6H", "nine high"),
    ]
    assert [(hand, poker.spell_out(cells(hand))) for hand, _ in best_first] == best_first
    assert all(strength(better) > strength(worse) for (better, _), (worse, _) in pairwise(best_first))


def test_suits_never_rank():
    assert strength("AS KS 9S 4S 2S") == strength("AC KC 9C 4C 2C")


@pytest.mark.parametrize("deck", [DECK, DECK[:13], [card for card in DECK[:26] if card.rank < 7]], ids=len)
def test_with_more_than_five_cards_the_best_five_count(deck):
    chance = random.Random(1)
    for _ in range(200):
        hand = chance.choices(deck, k=chance.randint(6, 8))
        assert poker.strength(hand) == max(map(poker.strength, combinations(hand, 5)))
