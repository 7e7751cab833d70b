from collections import Counter
from datetime import timedelta

import pytest

from casino import dealing, seating, tables
from casino.engine.shoe import FULL_SHOE, draw_card
from casino.scene import Scene
from rally.changes import Refused
from scoring.cards import DECK, Card
from tests.casino import play
from tests.casino.play import BANKER_WINS, PLAYER_WINS, TIE, fresh, purse


def test_a_shuffled_shoe_gives_each_card_eight_times_in_a_new_order():
    def whole_shoe():
        dealt = []
        for _ in FULL_SHOE:
            dealt.append(draw_card(dealt))
        return dealt

    first = whole_shoe()
    assert Counter(first) == dict.fromkeys(DECK, 8)
    assert first != whole_shoe()


def test_the_shoe_passes_to_the_next_taken_seat_only_when_player_wins(olive):
    table, _, bob, _ = play.table(olive, "Ann", "Bob", "Cy")
    seating.leave(bob)
    holders = []
    for cards in (BANKER_WINS, TIE, PLAYER_WINS, BANKER_WINS, PLAYER_WINS):
        play.coup(table, cards)
        holders.append(table.holder)
    assert holders == [1, 1, 3, 3, 1]


def test_only_the_holder_or_the_croupier_deals(table, ann, bob):
    with pytest.raises(Refused, match="don’t hold the shoe"):
        play.deal(table, by=bob)
    assert play.deal(table, by=ann).holder == 1


def test_at_mini_baccarat_only_the_croupier_deals(olive):
    table, ann = play.table(olive, "Ann", kind="mini")
    with pytest.raises(Refused, match="only the croupier deals"):
        play.deal(table, by=ann)
    play.coup(table, PLAYER_WINS)
    assert table.holder is None


def test_a_second_tap_deals_nothing_however_late_it_comes(table, ann):
    dealing.start_coup(table, deal=1, by=ann)
    dealing.start_coup(table, deal=1, by=ann)
    play.enter(table, TIE)
    dealing.start_coup(table, deal=1)
    assert table.coups.count() == 1


def test_a_real_card_sent_twice_goes_in_once_and_a_rival_is_refused(table):
    coup = play.deal(table)
    for _ in range(2):
        dealing.enter_card(table, Card(13), coup_id=coup.pk, position=0)
    with pytest.raises(Refused, match="The cards had changed, so the five"):
        dealing.enter_card(table, Card(5), coup_id=coup.pk, position=0)
    play.enter(table, "9 K K")
    with pytest.raises(Refused, match="That coup is over"):
        dealing.enter_card(table, Card(5), coup_id=coup.pk, position=4)
    assert fresh(coup).cards == ["K", "9", "K", "K"]


def test_a_shuffled_coup_comes_a_card_at_a_time_and_pays_a_beat_after_the_last(olive, monkeypatch):
    table, ann = play.table(olive, "Ann", cards="shuffled", beat_ms=1000)
    play.stack(monkeypatch, "2S KH 2D 5C 6S 2H")
    play.bet(ann, banker=100)
    coup = play.deal(table)
    dealt_at = table.next_beat_at - timedelta(seconds=1)
    seen = {}
    for seconds in (0.9, 1, 4, 6.4, 6.5, 9, 9.9, 10):
        dealing.turn_cards(table, dealt_at + timedelta(seconds=seconds))
        seen[seconds] = len(fresh(coup).cards), purse(ann)[0]
    assert seen == {
        0.9: (0, "1,000"),
        1: (1, "1,000"),
        4: (4, "1,000"),
        6.4: (4, "1,000"),
        6.5: (5, "1,000"),
        9: (6, "1,000"),
        9.9: (6, "1,000"),
        10: (6, "1,100"),
    }


@pytest.mark.parametrize(("five_card_coups", "left_at_the_end"), [(0, 16), (3, 13)])
def test_the_shoe_ends_after_the_coup_that_leaves_16_cards_or_fewer(
    table, ann, five_card_coups, left_at_the_end
):
    for _ in range(five_card_coups):
        play.coup(table, "K 7 K K 5")
    play.fill_shoe(table, until=left_at_the_end + 8)
    play.bet(ann, banker=100)
    play.coup(table, BANKER_WINS)
    assert (table.shoe_over, purse(ann)) == (False, ("1,100", "5"))
    play.coup(table, TIE)
    assert (table.shoe_over, purse(ann)) == (True, ("1,095", "0"))
    assert Scene(table).cards_left == left_at_the_end


def test_play_waits_for_a_new_shoe_which_starts_once(table, ann):
    play.bet(ann, banker=100)
    play.coup(table, BANKER_WINS)
    tables.end_shoe(table, 1)
    assert purse(ann) == ("1,095", "0")
    for step in (lambda: play.bet(ann, player=10), lambda: play.deal(table)):
        with pytest.raises(Refused, match="This shoe is over"):
            step()
    tables.start_shoe(table)
    tables.start_shoe(table)
    tables.end_shoe(table, 1)
    scene = Scene(table)
    assert (table.shoe, scene.phase, scene.cards_left, scene.results) == (2, "betting", 416, [])
