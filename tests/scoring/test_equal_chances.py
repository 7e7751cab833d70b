"""Seeded simulations: under each rule, a player who holds h of all H hands wins h/H of the time."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from scoring.choices import FiveOfAKind, Wins
from scoring.games import DICE_RUN
from scoring.hands import Entry, Hand, play
from scoring.result import score
from scoring.rules import Extra, Prize, PrizeKind, Repeats, Ties, preset
from tests.scoring.scored import poker_rules

DAYS = 1500
FIRST = (Prize(goods="a cup"),)
FEW_DICE = replace(preset(DICE_RUN), cards_per_stop=(1, 1), prizes=FIRST)  # so that ties are common
POKER = poker_rules(ties=Ties.NEW_HAND, prizes=FIRST)
STANDS = replace(POKER, repeats=Repeats.STAND)


def deal(chance, rules, number, size, *, extras=0):
    deck = rules.game.faces.deck
    if rules.five_of_a_kind != FiveOfAKind.BEST:  # a small deck, in which the rule often decides
        deck = [card for card in deck if card.suit == "S" and (card.rank > 8 or card.rank == 1)]
    hand = Hand(number, chance.choices(deck, k=size), chance.choices(deck, k=12))
    for _ in range(extras):
        cells = play(hand, rules).cells
        hand.buy(chance.choice(deck), cells.index(min(cells, key=lambda card: card.height)) + 1)
    return hand


def winner(chance, rules, hands):
    extras = rules.extra_cards if rules.extra != Extra.NONE else 0
    entries = [
        Entry(name, [deal(chance, rules, n + 1, len(rules.road_spots), extras=extras) for n in range(count)])
        for name, count in hands.items()
    ]
    while not (result := score(entries, rules)).settled:
        for entry, due in result.to_draw:
            drawn = [deal(chance, rules, hand.number, len(rules.tie_break_spots)) for hand in due.hands]
            entry.tie_breaks = {**entry.tie_breaks, due.number: drawn}
        for lot in result.lots[:1]:
            chance.choice(lot.candidates).entry.lots |= {lot.title}
    return next(one.entry.name for one, won in result.awards.items() if any(a.goods == "a cup" for a in won))


def is_fair(rules, hands, shares=None):
    chance, shares = random.Random(17), shares or hands
    wins = Counter(winner(chance, rules, hands) for _ in range(DAYS))
    expected = {name: DAYS * share / sum(shares.values()) for name, share in shares.items()}
    chi_squared = sum((wins[name] - due) ** 2 / due for name, due in expected.items())
    return chi_squared < 13.8  # which a fair game of three exceeds once in 1,000 runs


@pytest.mark.parametrize(
    "rules",
    [
        pytest.param(FEW_DICE, id="high dice"),
        pytest.param(replace(FEW_DICE, wins=Wins.LOW, cards_per_stop=(1, 2)), id="low dice"),
        pytest.param(replace(STANDS, five_of_a_kind=FiveOfAKind.BELOW_ROYAL_FLUSH), id="below royal"),
        pytest.param(replace(STANDS, five_of_a_kind=FiveOfAKind.BELOW_STRAIGHT_FLUSH), id="below straight"),
        pytest.param(replace(POKER, extra=Extra.ADD, extra_cards=3), id="three added"),
        pytest.param(replace(POKER, extra=Extra.SWAP, extra_cards=2), id="two swapped"),
    ],
)
def test_each_hand_has_the_same_chance(rules):
    assert is_fair(rules, {"ann": 1, "bob": 2, "cy": 3})


@pytest.mark.parametrize(
    "rules",
    [
        pytest.param(
            replace(FEW_DICE, ties=Ties.SPLIT, prizes=(*FIRST, Prize(place=2, goods="wine"))), id="split"
        ),
        pytest.param(replace(FEW_DICE, prizes=(Prize(PrizeKind.WORST, goods="a cup"),)), id="worst"),
    ],
)
def test_a_lot_among_level_players_favours_none_of_them(rules):
    """A lot is among players, so here they hold one hand each."""
    assert is_fair(rules, {"ann": 1, "bob": 1, "cy": 1})


def test_the_check_notices_an_unfair_share():
    assert not is_fair(FEW_DICE, {"ann": 1, "bob": 2, "cy": 3}, shares={"ann": 1.3, "bob": 2, "cy": 2.7})
