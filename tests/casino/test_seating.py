import pytest

from casino import seating, tables
from casino.scene import Scene
from rally.changes import Refused
from tests.casino import play
from tests.casino.play import BANKER_WINS, PLAYER_WINS, fresh, purse


@pytest.mark.parametrize(("kind", "size"), [("full", 14), ("mini", 9)])
def test_a_seat_past_the_tables_size_is_refused_until_someone_leaves(olive, kind, size):
    table, *seats = play.table(olive, *(f"Guest {n}" for n in range(size)), kind=kind)
    with pytest.raises(Refused, match=f"All {size} seats are taken"):
        seating.take_seat(table, "Zoe")
    seating.leave(seats[2])
    assert seating.take_seat(table, "Zoe").number == 3
    with pytest.raises(Refused, match=f"All {size} seats are taken"):
        seating.sit_down_again(seats[2])


def test_two_people_cannot_go_by_one_name(table, ann):
    with pytest.raises(Refused, match="already at the table"):
        seating.take_seat(table, "ANN")


def test_leaving_pays_commission_returns_the_bet_and_hands_on_the_shoe(table, ann, bob):
    play.bet(ann, banker=100)
    play.coup(table, BANKER_WINS)
    play.bet(ann, banker=100)
    seating.leave(ann)
    assert (purse(ann), fresh(table).holder) == (("1,095", "0"), bob.number)
    with pytest.raises(Refused, match="Sit down again"):
        play.bet(ann, banker=100)
    play.coup(table, PLAYER_WINS)
    seating.sit_down_again(ann)
    assert (purse(ann), ann.number) == (("1,095", "0"), 1)


def test_nobody_walks_away_from_a_bet_in_play(table, ann, bob):
    play.bet(ann, player=100)
    play.deal(table)
    seating.leave(bob)
    with pytest.raises(Refused, match="Ann has a bet on this coup"):
        seating.leave(ann)


def test_someone_out_of_chips_borrows_one_stack_which_counts_against_them(olive):
    table, ann, _ = play.table(olive, "Ann", "Bob", starting_chips=100)
    play.bet(ann, player=95)
    play.coup(table, BANKER_WINS)
    seating.lend_chips(ann)
    with pytest.raises(Refused, match="enough chips"):
        seating.lend_chips(ann)
    assert purse(ann) == ("105", "0")
    assert [(seat.name, seat.worth) for _, seat in Scene(table).leaders] == [("Bob", 100_00), ("Ann", 5_00)]


def test_leaders_count_commission_share_places_and_keep_whoever_left_ahead(olive):
    table, ann, bob, _, _, ed = play.table(olive, "Ann", "Bob", "Cy", "Di", "Ed")
    play.bet(ann, banker=100)
    play.coup(table, BANKER_WINS)
    play.bet(bob, player=96)
    play.coup(table, PLAYER_WINS)
    seating.leave(bob)
    seating.leave(ed)
    leaders = [(place, seat.name) for place, seat in Scene(table).leaders]
    assert leaders == [(1, "Bob"), (2, "Ann"), (3, "Cy"), (3, "Di")]


def test_a_leader_who_is_down_on_the_evening_stays_first_after_leaving(table, ann, bob):
    play.bet(ann, player=10)
    play.bet(bob, player=50)
    play.coup(table, BANKER_WINS)
    seating.leave(ann)
    tables.close_table(table)
    assert [(place, seat.name) for place, seat in Scene(table).leaders] == [(1, "Ann"), (2, "Bob")]


def test_someone_who_left_cannot_start_afresh_under_their_name(table, ann):
    seating.leave(ann)
    with pytest.raises(Refused, match=r"Ann has left this table.*croupier can give you your seat back"):
        seating.take_seat(table, "ann")


def test_a_seat_comes_back_under_its_own_number_while_that_is_free(table, ann, bob):
    seating.leave(ann)
    seating.leave(bob)
    seating.sit_down_again(bob)
    seating.take_seat(table, "Cy")
    seating.sit_down_again(ann)
    assert [seat.name for seat in table.seated()] == ["Cy", "Bob", "Ann"]


def test_closing_squares_up_stops_play_and_can_be_undone(table, ann):
    play.bet(ann, banker=100)
    play.deal(table)
    with pytest.raises(Refused, match="A coup is being played"):
        tables.close_table(table)
    play.enter(table, BANKER_WINS)
    play.bet(ann, banker=100)
    tables.close_table(table)
    assert (purse(ann), table.waiting_bets().count()) == (("1,095", "0"), 0)
    for step in (
        lambda: play.bet(ann, player=10),
        lambda: play.deal(table),
        lambda: seating.take_seat(table, "Z"),
    ):
        with pytest.raises(Refused, match="closed"):
            step()
    tables.reopen_table(table)
    play.bet(ann, player=10)
    play.coup(table, PLAYER_WINS)
    assert purse(ann) == ("1,105", "0")
