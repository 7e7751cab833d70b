import pytest

from casino import bets
from casino.engine.betting import Stakes
from scoring.errors import BadInput
from tests.casino import play
from tests.casino.play import BANKER_WINS, PLAYER_WINS, TIE, purse


@pytest.mark.parametrize(
    ("stakes", "cards", "after"),
    [
        ({"player": 100}, PLAYER_WINS, ("1,100", "0")),
        ({"player": 100}, BANKER_WINS, ("900", "0")),
        ({"player": 100}, TIE, ("1,000", "0")),
        ({"banker": 100}, BANKER_WINS, ("1,100", "5")),
        ({"banker": 11}, BANKER_WINS, ("1,011", "0.55")),
        ({"banker": 100}, PLAYER_WINS, ("900", "0")),
        ({"banker": 100, "tie": 10}, TIE, ("1,080", "0")),
        ({"banker": 100, "tie": 10}, BANKER_WINS, ("1,090", "5")),
        ({"banker": 100, "tie": 10}, PLAYER_WINS, ("890", "0")),
    ],
)
def test_hands_pay_even_money_tie_8_to_1_and_banker_owes_5_percent(table, ann, stakes, cards, after):
    play.bet(ann, **stakes)
    play.coup(table, cards)
    assert purse(ann) == after


def test_commission_adds_up_and_can_be_paid_even_in_mid_coup(table, ann):
    for stake in (11, 13):
        play.bet(ann, banker=stake)
        play.coup(table, BANKER_WINS)
    assert purse(ann) == ("1,024", "1.20")
    play.deal(table)
    bets.pay_commission(ann)
    bets.pay_commission(ann)
    assert purse(ann) == ("1,022.80", "0")


@pytest.mark.parametrize(
    ("stakes", "reason"),
    [
        ({"player": 9}, "9 on Player is outside this table’s limits. Bet 10 to 500."),
        ({"banker": 501}, "501 on Banker is outside"),
        ({"banker": -10}, "-10 on Banker is outside"),
        ({"player": 10, "tie": 5}, "5 on Tie is outside"),
        ({"player": 10, "banker": 10}, "can’t bet on both"),
        ({"tie": 10}, "Tie can only be added"),
    ],
)
def test_a_refused_bet_says_why_and_leaves_the_earlier_one(ann, stakes, reason):
    play.bet(ann, player=20)
    with pytest.raises(BadInput, match=reason):
        play.bet(ann, **stakes)
    assert str(ann.bets.get()) == "20 on Player"


def test_chips_that_are_owed_cannot_be_staked(olive):
    table, ann = play.table(olive, "Ann", starting_chips=100)
    play.bet(ann, banker=100)
    play.coup(table, BANKER_WINS)
    with pytest.raises(BadInput, match="takes 196 chips, and you have 195 once your 5 of commission"):
        play.bet(ann, player=186, tie=10)
    play.bet(ann, player=185, tie=10)
    play.coup(table, BANKER_WINS)
    assert purse(ann) == ("5", "5")


def test_a_bet_can_be_changed_or_taken_back_until_the_deal(table, ann, bob):
    play.bet(ann, player=50, tie=10)
    play.bet(ann, banker=20)
    play.bet(bob, player=50)
    bets.take_back_bet(bob, deal=1)
    play.coup(table, BANKER_WINS)
    assert (purse(ann), purse(bob)) == (("1,020", "1"), ("1,000", "0"))


def test_after_the_deal_a_bet_is_neither_placed_nor_taken_back(table, ann):
    play.bet(ann, player=50)
    play.deal(table)
    with pytest.raises(BadInput, match="after the deal"):
        play.bet(ann, banker=50)
    with pytest.raises(BadInput, match="after the deal"):
        bets.take_back_bet(ann, deal=2)
    play.enter(table, BANKER_WINS)
    assert purse(ann) == ("950", "0")


def test_a_bet_held_up_on_its_way_does_not_land_on_the_next_coup(table, ann):
    play.coup(table, TIE)
    with pytest.raises(BadInput, match="after the deal"):
        bets.place_bet(ann, Stakes(player=50), deal=1)
