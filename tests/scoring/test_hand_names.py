import random
from collections import Counter

import pytest

from scoring import poker
from scoring.cards import DECK
from scoring.hands import Hand, play
from scoring.prizes import winning_hand
from scoring.rules import Extra, Missed, Prize, PrizeKind, Repeats, Rules, Ties
from tests.scoring.scored import Scored, cells, poker_rules
from tests.scoring.test_poker import every_pattern


def called(rules, **players):
    return [one.best.called for one in Scored(rules, **players).result.standings]


def test_a_hand_gets_only_the_kickers_that_tell_it_from_the_others():
    assert called(
        poker_rules(missed=Missed.SHORT),
        a="KH QH 9H 4H 2H",
        b="KS JS 9S 4S 2S",
        c="6H 6S 4D 4C AD",
        d="6H 6S 4D 4C -",
        e="KH KS 7D 4C 2D",
        f="QH QS AD 9C 3D",
        g="QH QS AD 8C 3D",
        h="QH QS KD 8C 3D",
        i="AH KS 9D 4C 2D",
        j="AH KS 8D 4C 2D",
    ) == [
        "flush, king-queen high",
        "flush, king-jack high",
        "two pair, sixes and fours, ace kicker",
        "two pair, sixes and fours",
        "a pair of kings",
        "a pair of queens, ace-nine kickers",
        "a pair of queens, ace-eight kickers",
        "a pair of queens, king kicker",
        "ace-king-nine high",
        "ace-king-eight high",
    ]


@pytest.mark.parametrize("order", [poker.USUAL_ORDER, *poker.ORDERS.values()])
def test_no_two_strengths_read_the_same(order):
    hands = (hand[:size] for hand, _ in every_pattern() for size in (5, 3))
    values = sorted({poker.strength(hand, order) for hand in hands})
    assert len({poker.in_full(value, values, order) for value in values}) == len(values) > 12_051


def test_tie_break_hands_are_told_from_those_of_the_same_tie():
    level = "2H 2S 2D 9C 3D | "
    result = Scored(
        poker_rules(ties=Ties.NEW_HAND), a=level + "JH JS AD 9C 3D", b=level + "JH JS KD 9C 3D"
    ).result
    assert [(one.tie_breaks[0].best.called, one.won_tie_break) for one in result.standings] == [
        ("a pair of jacks, ace kicker", True),
        ("a pair of jacks, king kicker", False),
    ]


def test_nobody_has_won_a_tie_break_that_is_still_on():
    assert not any(one.won_tie_break for one in Scored(a="4 5 | K 9", b="4 5").result.standings)


@pytest.mark.parametrize(
    ("rules", "hand", "so_far"),
    [
        (poker_rules(), "? ? ? ? ?", ""),
        (poker_rules(), "? 9H ? ? ?", "nine high"),
        (poker_rules(), "QH QS ? ? ?", "a pair of queens"),
        (poker_rules(), "QH QH ? ? ?", "queen high"),
        (poker_rules(repeats=Repeats.STAND), "QH QH ? ? ?", "a pair of queens"),
        (poker_rules(), "2H 3H 4H 5H ?", "five high"),
        (Rules(), "7 ?", "counts 7"),
        (Rules(), "7 8", "7 + 8 = 15, counts 5"),
    ],
)
def test_a_hand_has_a_name_from_its_first_card(rules, hand, so_far):
    assert play(Hand(1, cells(hand)), rules).so_far == so_far


def test_a_card_that_was_swapped_away_is_no_part_of_the_name():
    hand = Hand(1, cells("QH QS 2D 5C 9D"), extra=cells("9S")[0], swapped=1)
    assert play(hand, poker_rules(extra=Extra.SWAP)).so_far == "a pair of nines"


@pytest.mark.parametrize(
    ("hand", "best"),
    [
        ("3C KD AS 2D 5H KS 4C", "5H 4C 3C 2D AS"),
        ("4D AS 4C 9H 9S 2C 2D", "9H 9S 4D 4C AS"),
        ("KD 3S KH 3D 3C", "3S 3D 3C KD KH"),
        ("KS 2H KH 9H 9H 4H", "KH 9H 9H 4H 2H"),
        ("7H 7H AS 7H 7D 7C", "7H 7H 7H 7D 7C"),
        ("2C QH QS", "QH QS 2C"),
    ],
)
def test_the_best_five_are_laid_out_as_a_dealer_would(hand, best):
    assert poker.best_five(cells(hand)) == cells(best)


@pytest.mark.parametrize("order", [poker.USUAL_ORDER, *poker.ORDERS.values()])
@pytest.mark.parametrize("deck", [DECK, DECK[:13], [card for card in DECK[:26] if card.rank < 7]], ids=len)
def test_the_best_five_are_from_the_hand_and_as_strong(deck, order):
    chance = random.Random(1)
    for _ in range(500):
        hand = chance.choices(deck, k=chance.randint(1, 20))
        best = poker.best_five(hand, order)
        assert Counter(best) <= Counter(hand) and len(best) == min(len(hand), 5)
        assert poker.strength(best, order) == poker.strength(hand, order)


def test_each_prize_is_won_by_its_own_hand():
    rules = poker_rules(prizes=(Prize(amount=100), Prize(PrizeKind.WORST, amount=100)))
    result = Scored(rules, a="7H 5S 4D 3C 2D, AH AS 4D 3C 2D", b="7H 6S 4D 3C 2D").result
    ((winner, awards),) = result.awards.items()
    assert [winning_hand(winner, award).called for award in awards] == ["a pair of aces", "seven-five high"]
