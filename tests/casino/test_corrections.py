import pytest

from casino import bets, corrections, dealing, seating, tables
from casino.scene import Scene
from rally.changes import Refused
from scoring.cards import Card
from tests.casino import play
from tests.casino.play import BANKER_WINS, PLAYER_WINS, TIE, fresh, purse


def test_a_mistapped_card_is_taken_back_once(table):
    coup = play.deal(table)
    play.enter(table, "4 K 6")
    for _ in range(2):
        corrections.take_back_card(table, coup_id=coup.pk, position=3)
    assert fresh(coup).cards == ["4", "K"]


def test_correcting_the_last_card_settles_the_same_bets_again_and_keeps_the_next(table, ann, bob):
    play.bet(ann, banker=100)
    coup = play.coup(table, "4 K 4 7")
    assert (purse(ann), table.holder) == (("900", "0"), 2)
    play.bet(bob, player=30)
    corrections.take_back_card(table, coup_id=coup.pk, position=4)
    with pytest.raises(Refused, match="after the deal"):
        play.bet(ann, player=100)
    play.enter(table, "9")
    assert (purse(ann), purse(bob), table.holder) == (("1,100", "5"), ("1,000", "0"), 1)
    assert str(table.waiting_bets().get()) == "30 on Player"


def test_someone_who_left_before_a_correction_owes_nothing_after_it(table, ann):
    play.bet(ann, banker=100)
    coup = play.coup(table, "4 K 4 7")
    seating.leave(ann)
    corrections.take_back_card(table, coup_id=coup.pk, position=4)
    play.enter(table, "9")
    assert purse(ann) == ("1,095", "0")


def test_voiding_brings_back_the_chips_the_shoe_and_the_cards(table, ann, bob):
    play.bet(ann, player=100)
    play.bet(bob, banker=50, tie=10)
    coup = play.coup(table, PLAYER_WINS)
    for _ in range(2):
        corrections.void_coup(table, coup_id=coup.pk)
    assert (purse(ann), purse(bob), table.holder, table.bank) == (("1,000", "0"), ("1,000", "0"), 1, 0)
    assert (Scene(table).results, Scene(table).cards_left) == ([], 416)


def test_voiding_refunds_only_the_commission_paid_on_that_coup(table, ann):
    for stake in (60, 100):
        play.bet(ann, banker=stake)
        coup = play.coup(table, BANKER_WINS)
    bets.pay_commission(ann)
    corrections.void_coup(table, coup_id=coup.pk)
    assert purse(ann) == ("1,057", "0")


def test_voiding_hands_back_a_bet_made_with_its_winnings(olive):
    table, ann, bob = play.table(olive, "Ann", "Bob", starting_chips=100)
    play.bet(ann, player=100)
    coup = play.coup(table, PLAYER_WINS)
    play.bet(ann, player=200)
    play.bet(bob, player=100)
    corrections.void_coup(table, coup_id=coup.pk)
    assert table.waiting_bets().get().seat == bob


def test_a_half_entered_coup_can_be_voided(table, ann):
    play.bet(ann, player=100)
    coup = play.deal(table)
    play.enter(table, "4 K")
    corrections.void_coup(table, coup_id=coup.pk)
    play.coup(table, PLAYER_WINS)
    assert purse(ann) == ("1,000", "0")


def test_coups_are_voided_latest_first(table, ann):
    play.bet(ann, player=100)
    first, second = play.coup(table, PLAYER_WINS), play.coup(table, TIE)
    with pytest.raises(Refused, match="Only the latest coup"):
        corrections.void_coup(table, coup_id=first.pk)
    corrections.void_coup(table, coup_id=second.pk)
    corrections.void_coup(table, coup_id=first.pk)
    assert purse(ann) == ("1,000", "0")


def test_voiding_the_last_coup_of_a_shoe_reopens_it_unless_a_new_one_has_started(table, ann):
    play.fill_shoe(table, until=20)
    play.bet(ann, banker=100)
    corrections.void_coup(table, coup_id=play.coup(table, BANKER_WINS).pk)
    assert (table.shoe_over, purse(ann)) == (False, ("1,000", "0"))
    last = play.coup(table, TIE)
    tables.start_shoe(table)
    with pytest.raises(Refused, match="of this shoe"):
        corrections.void_coup(table, coup_id=last.pk)


def test_a_shoe_that_was_ended_early_stays_ended_through_a_correction_and_a_void(table, ann):
    play.bet(ann, banker=100)
    coup = play.coup(table, "4 K 4 7")
    tables.end_shoe(table, 1)
    corrections.take_back_card(table, coup_id=coup.pk, position=4)
    with pytest.raises(Refused, match="A coup is being played"):
        tables.start_shoe(table)
    play.enter(table, "9")
    assert (table.shoe_over, purse(ann)) == (True, ("1,095", "0"))
    corrections.void_coup(table, coup_id=coup.pk)
    assert (table.shoe_over, purse(ann)) == (True, ("1,000", "0"))


def test_a_spent_shoe_stays_over_when_its_last_coup_is_corrected_to_fewer_cards(table):
    play.fill_shoe(table, until=28)
    play.coup(table, "2 K 2 K 5 7")
    coup = play.coup(table, "2 K 2 K 5 7")
    assert (table.shoe_over, Scene(table).cards_left) == (True, 16)
    for position in (6, 5, 4):
        corrections.take_back_card(table, coup_id=coup.pk, position=position)
    play.enter(table, "9")
    assert (table.shoe_over, Scene(table).cards_left) == (True, 18)


def test_betting_does_not_reopen_in_a_shoe_that_was_ended(table):
    coup = play.coup(table, TIE)
    tables.end_shoe(table, 1)
    for position in (4, 3, 2, 1):
        corrections.take_back_card(table, coup_id=coup.pk, position=position)
    with pytest.raises(Refused, match="This shoe is over"):
        corrections.reopen_betting(table)


def test_betting_closed_too_soon_reopens_with_the_bets_down(table, ann, bob):
    play.bet(ann, player=100)
    play.deal(table)
    corrections.reopen_betting(table)
    play.bet(bob, player=20)
    play.deal(table)
    play.enter(table, "4")
    with pytest.raises(Refused, match="A card has been entered"):
        corrections.reopen_betting(table)
    play.enter(table, "K 5 7")
    assert (purse(ann), purse(bob)) == (("1,100", "0"), ("1,020", "0"))


def test_the_croupier_cannot_touch_a_shuffled_shoes_cards(olive):
    (table,) = play.table(olive, cards="shuffled")
    coup = play.deal(table)
    for step in (
        lambda: dealing.enter_card(table, Card(9), coup_id=coup.pk, position=0),
        lambda: corrections.take_back_card(table, coup_id=coup.pk, position=1),
        lambda: corrections.void_coup(table, coup_id=coup.pk),
        lambda: corrections.reopen_betting(table),
    ):
        with pytest.raises(Refused, match="Card Rally deals"):
            step()
