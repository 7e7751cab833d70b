"""Stamps on the road, and cards at the finish."""

import random
from itertools import permutations

import pytest

from checkpoints.dealing import deal_at_finish, deal_at_stop
from checkpoints.drafts import Recorder
from checkpoints.handover import take_handover
from checkpoints.models import Source
from checkpoints.paper import read_line
from checkpoints.recording import record_draws
from checkpoints.review import count_draw, dismiss_draw, move_draws, strike_draw, undo_decision
from checkpoints.standings import compute_standings
from checkpoints.tokens import count_full_sets, count_stamp, count_tokens
from checkpoints.visits import plan_move
from finish.extra_cards import sell_extra_card
from finish.readiness import readiness
from finish.settling import go_ahead
from rally.changes import Refused
from rally.models import Stage
from rally.setup import change_checkpoint, change_settings
from rally.stages import move_to
from tests import day
from tests.checkpoints.cards import card, phone, send, state, stored, strike
from tests.checkpoints.test_handover import handover
from tests.day import OLIVE
from tests.factories import RallyFactory


@pytest.fixture
def rally(olive):
    """Ann is 1A, with two hands."""
    run = RallyFactory(organizer=olive, game="poker", collects="stamps", missed="out")
    day.car(run, Ann=2)
    return run


def stamp(player, hand, replaces=None):
    return card(player, hand, "stamp", replaces)


def offered(dealer, code="1A"):
    """Each as a hand and a checkpoint."""
    players = (player for car in dealer.sheet()["cars"] for player in car["players"])
    return [
        (one["hand"], one["checkpoint"])
        for player in players
        if player["code"] == code
        for one in player["due"]
    ]


def hands(rally, code="1A"):
    rally.refresh_from_db()
    return [" ".join(map(str, hand.cells)) for hand in compute_standings(rally).by_code[code].standing.hands]


def ann(rally):
    return rally.players.get(code="1A")


def test_the_dealer_is_offered_exactly_the_cards_earned(rally, dealer):
    assert offered(dealer) == []
    assert send(phone(rally, 2), stamp("1A", 1), stamp("1A", 2)) == ["counted", "counted"]
    send(phone(rally, 4), stamp("1A", 2))
    assert offered(dealer) == [(1, 2), (2, 2), (2, 4)]
    assert dealer.send("1A", 2, "KH", checkpoint=4)["status"] == "counted"
    assert (offered(dealer), hands(rally)) == ([(1, 2), (2, 2)], ["? ? ? ? ?", "? ? ? KH ?"])


def test_a_stamp_earns_all_the_cards_of_its_checkpoint(rally, dealer):
    change_settings(rally, {"cards_per_stop": [3, 2]}, by=OLIVE)
    monitor = phone(rally, 1)
    send(monitor, stamp("1A", 1))
    assert (monitor.sheet()["cards_per_hand"], offered(dealer)) == (1, [(1, 1)] * 3)


def test_a_resend_changes_nothing_and_a_second_phone_makes_a_duplicate(rally):
    monitor, one = phone(rally), stamp("1A", 1)
    assert send(monitor, one) + send(monitor, one) == ["counted", "counted"]
    assert send(phone(rally, name="Other place"), stamp("1A", 1)) == ["duplicate"]
    assert rally.slots.count() == 1


def test_a_card_and_its_stamp_may_arrive_in_either_order(rally, dealer):
    early = card("1A", 1, "KH", checkpoint=1)
    assert send(dealer, early) == ["held no_stamp"]
    send(phone(rally), stamp("1A", 1))
    assert (state(rally, early), hands(rally)[0]) == ("counted", "KH ? ? ? ?")


def test_a_stamp_its_strike_and_its_card_end_alike_in_any_order(rally, dealer):
    monitor = phone(rally)
    for order in permutations(range(3)):
        code = f"{day.car(rally, Bob=1).number}A"
        given, drawn = stamp(code, 1), card(code, 1, "KH", checkpoint=1)
        steps = [(monitor, given), (monitor, strike(given)), (dealer, drawn)]
        for step in order:
            send(*steps[step])
        assert (state(rally, drawn), hands(rally, code)) == ("held no_stamp", ["? ? ? ? ?"]), order


def test_moving_a_stamp_holds_the_card_that_it_earned_and_undoing_that_leaves_nothing(rally, dealer):
    day.car(rally, Bob=1)
    given, drawn = stamp("1A", 1), card("1A", 1, "KH", checkpoint=1)
    send(phone(rally), given)
    send(dealer, drawn)
    move_draws(
        plan_move([stored(rally, given)], [rally.players.get(code="2A")]), by=OLIVE, reason="Wrong car"
    )
    assert (state(rally, drawn), offered(dealer, "2A")) == ("held no_stamp", [(1, 1)])
    undo_decision(rally.decisions.get(), by=OLIVE)
    assert (state(rally, drawn), offered(dealer, "2A")) == ("counted", [])


def test_the_organizer_can_count_a_card_without_its_stamp(rally, dealer):
    send(dealer, drawn := card("1A", 1, "KH", checkpoint=1))
    count_draw(stored(rally, drawn), by=OLIVE)
    assert hands(rally)[0] == "KH ? ? ? ?"


def test_where_missed_cards_are_made_up_a_struck_stamp_costs_nothing(rally, dealer):
    change_settings(rally, {"missed": "finish"}, by=OLIVE)
    send(phone(rally), given := stamp("1A", 1))
    send(dealer, drawn := card("1A", 1, "KH", checkpoint=1))
    strike_draw(stored(rally, given), by=OLIVE, reason="Never came")
    assert (state(rally, drawn), len(offered(dealer))) == ("counted", 9)


def test_a_dealer_gives_no_stamps_and_a_rally_of_cards_takes_none(rally, dealer, olive):
    assert send(dealer, card("1A", 1, "stamp", checkpoint=1)) == ["held not_due"]
    assert send(phone(rally), card("1A", 1, "KH")) == ["held not_due"]
    day.car(cards := RallyFactory(organizer=olive), Ann=1)
    assert send(phone(cards), stamp("1A", 1)) == ["held not_due"]


def test_each_phone_sees_only_its_own_kind(rally, dealer):
    monitor = phone(rally)
    send(monitor, stamp("1A", 1))
    count_tokens(ann(rally), 2, 1, by=OLIVE)
    send(dealer, card("1A", 1, "KH", checkpoint=1))
    seen = [
        (one.sheet()["faces"], [draw["card"] for draw in one.sheet()["draws"]]) for one in (monitor, dealer)
    ]
    assert seen == [("stamps", ["stamp"]), ("suits", ["KH"])]


def test_stamps_come_by_hand_over_and_from_paper_too(rally, dealer):
    day.car(rally, Bob=1, Bea=1)
    take_handover(rally, handover(phone(rally), stamp("1A", 1)), by=OLIVE)
    for line in ("1a - x", "2"):
        record_draws(rally, read_line(rally, 3, line), Recorder(OLIVE, Source.PAPER))
    assert [offered(dealer, code) for code in ("1A", "2A", "2B")] == [[(1, 1), (2, 3)], [(1, 3)], [(1, 3)]]


def test_a_poster_stamps_once_and_a_missed_one_is_not_made_up(rally, dealer):
    for checkpoint in rally.checkpoints.all():
        change_checkpoint(checkpoint, {"unmanned": True}, by=OLIVE)
    move_to(rally, Stage.ROAD, by=OLIVE)
    for _ in range(2):
        deal_at_stop(rally.checkpoints.get(number=2), ann(rally))
    assert (rally.draws.count(), offered(dealer)) == (2, [(1, 2), (2, 2)])


def test_tokens_fill_the_lowest_empty_checkpoints(rally, dealer):
    send(phone(rally, 2), stamp("1A", 1))
    for _ in range(2):
        count_tokens(ann(rally), 1, 2, by=OLIVE)
    assert offered(dealer) == [(1, 1), (1, 2), (1, 3)]
    with pytest.raises(Refused, match="has room for 4, not 5"):
        count_tokens(ann(rally), 1, 5, by=OLIVE)


def test_a_miscount_that_is_mended_keeps_the_cards_that_were_drawn(rally):
    count_full_sets(ann(rally).car, by=OLIVE)
    assert deal_at_finish(rally, by=OLIVE, code="1A") == 10
    drawn = hands(rally)
    count_tokens(ann(rally), 1, 3, by=OLIVE)
    assert hands(rally)[0].endswith(" ? ?")
    count_tokens(ann(rally), 1, 5, by=OLIVE)
    assert (hands(rally), rally.draws.filter(state="held").count()) == (drawn, 0)


def test_the_finish_can_be_the_last_checkpoint(rally, dealer):
    change_settings(rally, {"collects": "tokens", "finish_is_checkpoint": True}, by=OLIVE)
    count_tokens(ann(rally), 1, 4, by=OLIVE)
    assert offered(dealer) == [(1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (2, 5)]
    assert dealer.send("1A", 2, "KH", checkpoint=5)["status"] == "counted"


def test_the_computer_deals_evenly_from_the_cards_that_a_hand_doesnt_hold(rally, monkeypatch):
    chance, pools = random.Random(3), []

    def choose(pool):
        pools.append(len(pool))
        return chance.choice(pool)

    monkeypatch.setattr("secrets.choice", choose)
    change_settings(rally, {"missed": "finish", "max_hands": 20}, by=OLIVE)
    for _ in range(30):
        day.car(rally, Bob=20)
    assert deal_at_finish(rally, by=OLIVE) == 602 * 5
    assert pools == [52, 51, 50, 49, 48] * 602
    played = [hand for row in compute_standings(rally).rows for hand in row.standing.hands]
    assert not any(hand.set_aside or hand.owed for hand in played)


def test_a_scan_stands_when_the_monitors_stamp_turns_out_to_be_another_cars(rally, dealer):
    day.car(rally, Bob=1)
    change_checkpoint(first := rally.checkpoints.first(), {"unmanned": True}, by=OLIVE)
    move_to(rally, Stage.ROAD, by=OLIVE)
    monitor, slip = phone(rally), stamp("1A", 1)
    send(monitor, slip)
    deal_at_stop(first, ann(rally))
    send(dealer, drawn := card("1A", 1, "KH", checkpoint=1))
    send(monitor, stamp("2A", 1, slip))
    assert (state(rally, drawn), offered(dealer), offered(dealer, "2A")) == ("counted", [(2, 1)], [(1, 1)])


@pytest.mark.parametrize(("wrong", "right", "hands_stamped"), [("1A", "2A", [1]), ("2A", "1A", [1, 2])])
def test_a_moved_visit_stamps_each_hand_of_the_right_car(rally, dealer, wrong, right, hands_stamped):
    day.car(rally, Bob=1)
    send(phone(rally), *(stamp(wrong, hand + 1) for hand in range(rally.players.get(code=wrong).hands)))
    move_draws(plan_move(list(rally.draws.all()), [rally.players.get(code=right)]), by=OLIVE, reason="Slip")
    assert (offered(dealer, wrong), offered(dealer, right)) == ([], [(hand, 1) for hand in hands_stamped])
    assert not rally.draws.filter(state="held").exists()
    undo_decision(rally.decisions.get(), by=OLIVE)
    assert (bool(offered(dealer, wrong)), offered(dealer, right)) == (True, [])


def test_cards_that_are_moved_wait_for_the_right_cars_tokens(rally, dealer):
    bob = day.car(rally, Bob=1).players.get()
    count_tokens(ann(rally), 1, 1, by=OLIVE)
    send(dealer, drawn := card("1A", 1, "KH", checkpoint=1))
    move_draws(plan_move([stored(rally, drawn)], [bob]), by=OLIVE, reason="Wrong car")
    assert hands(rally, "2A") == ["? ? ? ? ?"]
    count_tokens(bob, 1, 1, by=OLIVE)
    assert hands(rally, "2A") == ["KH ? ? ? ?"]


def test_a_stamp_that_the_desk_counts_and_a_phone_then_sends_is_one_stamp(rally, dealer):
    count_stamp(ann(rally), 1, 4, True, by=OLIVE)
    send(dealer, drawn := card("1A", 1, "KH", checkpoint=4))
    assert (send(phone(rally, 4), stamp("1A", 1)), offered(dealer)) == (["duplicate"], [])
    count_stamp(ann(rally), 1, 4, False, by=OLIVE)
    assert (state(rally, drawn), rally.draws.filter(state="held").count()) == ("counted", 0)


def test_no_decision_or_undo_lets_a_card_in_without_its_stamp(rally, dealer):
    send(monitor := phone(rally), given := stamp("1A", 1))
    send(dealer, first := card("1A", 1, "2C", checkpoint=1), second := card("1A", 1, "AH", checkpoint=1))
    strike_draw(stored(rally, first), by=OLIVE, reason="Misread")
    send(monitor, strike(given))
    dismiss_draw(stored(rally, second), by=OLIVE)
    undo_decision(rally.decisions.latest("pk"), by=OLIVE)
    assert hands(rally)[0] == "? ? ? ? ?"


def test_undoing_a_strike_holds_the_card_if_its_stamp_has_gone_since(rally, dealer):
    send(monitor := phone(rally), given := stamp("1A", 1))
    send(dealer, drawn := card("1A", 1, "2C", checkpoint=1))
    strike_draw(stored(rally, drawn), by=OLIVE, reason="Misread")
    send(monitor, strike(given))
    undo_decision(rally.decisions.get(), by=OLIVE)
    assert state(rally, drawn) == "held no_stamp"


def test_undoing_a_dismissal_counts_the_card_if_its_stamp_has_come_since(rally, dealer):
    send(dealer, drawn := card("1A", 1, "2C", checkpoint=1))
    dismiss_draw(stored(rally, drawn), by=OLIVE)
    send(phone(rally), stamp("1A", 1))
    undo_decision(rally.decisions.get(), by=OLIVE)
    assert state(rally, drawn) == "counted"


def gone_ahead(rally):
    go_ahead(rally, seen=readiness(rally, compute_standings(rally)).fingerprint, reason="Waited", by=OLIVE)


def test_a_stamp_that_comes_after_going_ahead_makes_only_its_own_card_due(rally, dealer):
    count_tokens(ann(rally), 2, 1, by=OLIVE)
    gone_ahead(rally)
    send(phone(rally, 5), stamp("1A", 1))
    assert offered(dealer) == [(1, 5)]
    gone_ahead(rally)
    assert offered(dealer) == []


def test_a_swap_doesnt_make_good_a_token_that_was_miscounted(rally):
    change_settings(rally, {"extra": "swap"}, by=OLIVE)
    count_tokens(ann(rally), 1, 5, by=OLIVE)
    deal_at_finish(rally, by=OLIVE)
    sell_extra_card(ann(rally), 1, swapped=5, by=OLIVE)
    deal_at_finish(rally, by=OLIVE)
    count_tokens(ann(rally), 1, 4, by=OLIVE)
    gone_ahead(rally)
    assert day.places(rally)["1A"] == (None, "")


def test_a_count_that_comes_too_late_is_refused_and_stores_nothing(rally):
    move_to(rally, Stage.PUBLISHED, by=OLIVE)
    with pytest.raises(Refused, match="The count stays as it is"):
        count_tokens(ann(rally), 1, 1, by=OLIVE)
    assert not rally.draws.exists()
