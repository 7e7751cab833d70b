import pytest

from scoring.hands import Gap, Hand, play
from scoring.rules import EXTRA, REDRAW, Extra, Missed, Repeats, Ties
from tests.scoring.scored import Scored, cells, poker_rules

PAIR, SAME_PAIR, NOTHING = "KS KH 9C 4D 2C", "KD KC 9H 4S 2H", "QS 10H 9C 4D 2C"


def played(cards, redraws="", **rules):
    hand = Hand(1, cells(cards), cells(redraws))
    return play(hand, poker_rules(**rules))


def test_a_repeated_card_can_stand():
    assert played("KS KS 9C 4D 2C", repeats=Repeats.STAND).name == "pair"


@pytest.mark.parametrize(
    ("redraws", "owed", "name"),
    [
        ("", [(REDRAW, 1), (REDRAW, 2)], None),
        ("AH", [(REDRAW, 2)], None),
        ("AH AH", [(REDRAW, 3)], None),
        ("AH 2C AH AD", [], "pair"),
        ("AH AD AS", [], "pair"),
        ("AH -", [], None),
    ],
)
def test_each_repeat_is_redrawn_until_it_is_new_to_the_hand(redraws, owed, name):
    hand = played("KS KS KS 4D 2C", redraws)
    assert (list(hand.owed), hand.name) == (owed, name)


@pytest.mark.parametrize(
    ("missed", "name"), [(Missed.FINISH, None), (Missed.OUT, None), (Missed.SHORT, "pair")]
)
def test_a_hand_that_missed_a_checkpoint_is_out_or_plays_short(missed, name):
    assert played("KS KH - 4D 2C", missed=missed).name == name
    assert played("KS KH ? 4D 2C", missed=missed).name is None
    assert played("- - - - -", missed=missed).name is None


def test_an_added_card_makes_the_best_five_of_six():
    assert (
        play(Hand(1, cells(PAIR), extra=cells("9H")[0]), poker_rules()).name == "pair"
    )  # where the rules sell none
    rules = poker_rules(extra=Extra.ADD)
    assert play(Hand(1, cells(PAIR), extra=cells("9H")[0]), rules).name == "two pair"
    assert play(Hand(1, cells(PAIR), extra=Gap.TO_DRAW), rules).owed == [(EXTRA, 1)]
    assert play(Hand(1, cells(PAIR), extra=Gap.NEVER), rules).name == "pair"


def test_an_added_card_that_repeats_is_redrawn():
    rules, king = poker_rules(extra=Extra.ADD), cells("KS")[0]
    assert play(Hand(1, cells(PAIR), extra=king), rules).owed == [(REDRAW, 1)]
    assert play(Hand(1, cells(PAIR), cells("KD"), king), rules).name == "three of a kind"
    assert play(Hand(1, cells(PAIR), cells("-"), king), rules).name == "pair"


def test_a_swapped_card_is_gone_even_if_the_new_one_is_worse():
    hand = play(Hand(1, cells(PAIR), extra=cells("3H")[0], swapped=2), poker_rules(extra=Extra.SWAP))
    assert (hand.spelled_out, hand.set_aside) == ("king high", cells("KH"))


def test_a_tie_takes_one_high_card_each_however_many_hands_made_it():
    assert Scored(poker_rules(), ann=f"{PAIR}, {PAIR}", bob=SAME_PAIR).to_draw == {"ann": 1, "bob": 1}


def test_high_cards_are_drawn_until_they_differ_and_the_ace_is_high():
    scored = Scored(poker_rules(), ann=f"{PAIR} | 7S | KS", bob=f"{SAME_PAIR} | 7C | AC")
    assert scored.prizes == {"bob": "$20", "ann": "$10"}


def test_a_tie_can_take_a_new_hand():
    rules = poker_rules(ties=Ties.NEW_HAND)
    assert Scored(rules, ann=f"{PAIR} | {NOTHING}", bob=f"{SAME_PAIR} | {PAIR}").places == {
        "bob": 1,
        "ann": 2,
    }
    assert Scored(rules, ann=f"{PAIR} | {NOTHING}", bob=f"{SAME_PAIR} | AS AS 2C 3C 4C").to_draw == {"bob": 1}


def test_tied_players_can_split_the_prizes_that_they_touch():
    scored = Scored(poker_rules(ties=Ties.SPLIT), ann=PAIR, bob=SAME_PAIR, cy=NOTHING)
    assert (scored.prizes, scored.result.settled) == ({"ann": "$15", "bob": "$15"}, True)


def test_one_stop_can_give_several_cards():
    assert played("KS ? 9C ? 2C 2D 2H", cards_per_stop=(3, 4)).owed == [(1, 2), (2, 1)]
    assert played("KS KH 9C 4D 2C 2D 2H", cards_per_stop=(3, 4)).name == "full house"
