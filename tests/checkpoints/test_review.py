import pytest

from checkpoints.held_cards import held_cards
from checkpoints.review import (
    count_clear_draws,
    count_draw,
    dismiss_draw,
    mend_draw,
    strike_draw,
    undo_decision,
)
from rally.actors import Actor
from rally.amendments import change_hands
from rally.changes import Refused
from rally.passes import set_revoked
from rally.setup import change_settings
from scoring.errors import BadInput
from tests import day
from tests.checkpoints.cards import begin_tie_break, card, counting, held, send, state, stored, strike
from tests.day import OLIVE


@pytest.fixture
def bob(rally, player):
    return day.car(rally, Bob=2).players.get()


@pytest.fixture
def king(rally, bob, monitor):
    draw = card("1A", 1, "K", at="2026-09-20T14:10:00Z")
    send(monitor, draw)
    return draw


@pytest.fixture
def five(king, monitor):
    """Held, since the king has its slot."""
    draw = card("1A", 1, "5", at="2026-09-20T14:05:00Z")
    assert send(monitor, draw) == ["held slot_taken"]
    return draw


def undo(rally):
    undo_decision(rally.decisions.filter(undone=False).first(), by=OLIVE)


def advice(rally):
    return [(case.can_count, case.should_count) for case in held_cards(rally, held(rally))]


def test_counting_a_held_draw_dismisses_its_rival_and_can_be_undone(rally, king, five):
    count_draw(stored(rally, five), by=OLIVE)
    assert (counting(rally), state(rally, king)) == ({"1A 1": "5"}, "dismissed")
    undo(rally)
    assert (counting(rally), state(rally, five)) == ({"1A 1": "K"}, "held slot_taken")


def test_dismissing_can_be_undone_and_a_second_undo_does_nothing(rally, five):
    dismiss_draw(stored(rally, five), by=OLIVE)
    assert held(rally) == []
    decision = rally.decisions.get()
    undo_decision(decision, by=OLIVE)
    undo_decision(decision, by=OLIVE)
    assert state(rally, five) == "held slot_taken"


def test_a_held_draw_can_be_moved_and_the_move_undone(rally, five, bob):
    mend_draw(stored(rally, five), player=bob, hand=2, card="5", by=OLIVE)
    assert (counting(rally), held(rally)) == ({"1A 1": "K", "2A 2": "5"}, [])
    undo(rally)
    assert (counting(rally), state(rally, five)) == ({"1A 1": "K"}, "held slot_taken")


def test_a_card_that_counts_changes_only_with_a_logged_reason(rally, king, player):
    with pytest.raises(Refused, match="Give a reason"):
        mend_draw(stored(rally, king), player=player, hand=1, card="9", by=OLIVE)
    with pytest.raises(Refused, match="Give a reason"):
        strike_draw(stored(rally, king), by=OLIVE, reason=" ")
    ann = Actor("Ann", "organizer", plays_as=player.pk)
    mend_draw(stored(rally, king), player=player, hand=1, card="nine", by=ann, reason="Misread")
    assert counting(rally) == {"1A 1": "9"}
    assert (rally.log.first().reason, rally.log.first().own_hand) == ("Misread", True)
    assert rally.slots.get().draw.own_hand


@pytest.mark.parametrize(
    ("hand", "drawn", "cause"),
    [
        (1, "5", "already has K"),
        (3, "5", "wasn't bought"),
        (0, "5", "wasn't bought"),
        (2, "11", "not a card"),
    ],
)
def test_a_move_to_a_slot_that_cannot_take_it_stores_nothing(rally, five, player, hand, drawn, cause):
    with pytest.raises(BadInput, match=cause):
        mend_draw(stored(rally, five), player=player, hand=hand, card=drawn, by=OLIVE)
    assert (rally.draws.count(), rally.decisions.count()) == (2, 0)


@pytest.mark.parametrize("decide", [count_draw, dismiss_draw])
def test_a_decision_from_a_stale_page_is_refused(rally, five, decide):
    as_shown = stored(rally, five)
    dismiss_draw(as_shown, by=OLIVE)
    with pytest.raises(Refused, match="Look again"):
        decide(as_shown, by=OLIVE)


def test_an_undo_never_puts_out_a_card_that_came_since(rally, king, monitor):
    strike_draw(stored(rally, king), by=OLIVE, reason="Second try")
    send(monitor, card("1A", 1, "2"))
    with pytest.raises(Refused, match="has since drawn another card"):
        undo(rally)
    assert counting(rally) == {"1A 1": "2"}


def test_an_undo_is_refused_once_the_monitor_has_corrected_the_card(rally, five, monitor):
    count_draw(stored(rally, five), by=OLIVE)
    send(monitor, card("1A", 1, "6", five))
    with pytest.raises(Refused, match="changed again"):
        undo(rally)


def test_an_undo_is_refused_once_the_rules_have_no_place_for_the_card(rally, king):
    strike_draw(stored(rally, king), by=OLIVE, reason="Only a trial")
    change_settings(rally, {"game": "poker"}, by=OLIVE)
    with pytest.raises(Refused, match="rules of the game have changed"):
        undo(rally)


def test_undoing_a_strike_brings_its_duplicate_back_too(rally, king, monitor):
    twin = card("1A", 1, "K")
    send(monitor, twin)
    strike_draw(stored(rally, king), by=OLIVE, reason="Second try")
    assert state(rally, twin) == "held twin_removed"
    undo(rally)
    assert (state(rally, king), state(rally, twin)) == ("counted", "duplicate")


def test_counting_a_second_correction_puts_out_what_the_first_led_to(rally, king, monitor):
    first, second = card("1A", 2, "K", king), card("2A", 1, "K", king)
    send(monitor, first, card("1A", 2, "Q", first), second)
    assert held_cards(rally, held(rally))[0].rival.card == "Q"
    count_draw(stored(rally, second), by=OLIVE)
    assert counting(rally) == {"2A 1": "K"}


def test_a_late_strike_takes_the_card_out_once_it_is_counted(rally, king, monitor):
    begin_tie_break(rally)
    send(monitor, strike(king))
    (case,) = held_cards(rally, held(rally))
    assert (case.player.code, case.rival.card) == ("1A", "K")
    count_draw(case.held, by=OLIVE)
    assert "1A 1" not in counting(rally)
    assert rally.decisions.get().summary == "Counted the strike of K for 1A hand 1, checkpoint 1"


def test_cards_held_for_a_latecomer_count_once_the_desk_has_entered_them(rally, player, monitor):
    send(monitor, card("2A", 1, "K"), card("1A", 3, "9"), card("50A", 1, "2"))
    assert advice(rally) == [(False, None)] * 3
    with pytest.raises(Refused, match="No such player"):
        count_draw(held(rally)[0], by=OLIVE)
    day.car(rally, Bob=1)
    change_hands(player, 3, by=OLIVE)
    assert advice(rally) == [(True, True), (True, True), (False, None)]
    assert count_clear_draws(rally, by=OLIVE) == 2
    assert counting(rally) == {"2A 1": "K", "1A 3": "9"}
    undo(rally)
    assert len(held(rally)) == 3


def test_the_card_drawn_first_should_stand(rally, five, monitor):
    send(monitor, card("1A", 1, "6", at="2026-09-20T14:15:00Z"))
    assert advice(rally) == [(True, True), (True, False)]


def test_correcting_a_card_does_not_make_it_the_later_one(rally, king, monitor):
    send(monitor, card("1A", 1, "Q", king, at="2026-09-20T14:30:00Z"))
    send(monitor, card("1A", 1, "6", at="2026-09-20T14:20:00Z"))
    assert advice(rally) == [(True, False)]


def test_the_rules_do_not_say_whether_to_trust_a_revoked_pass(rally, king, monitor):
    set_revoked(monitor.held, True, by=OLIVE)
    send(monitor, card("1A", 1, "9", at="2026-09-20T09:00:00Z"))
    assert advice(rally) == [(True, None)]


def test_a_card_without_a_suit_cannot_be_counted_once_the_game_is_poker(rally, monitor):
    send(monitor, card("1A", 1, "K"))
    change_settings(rally, {"game": "poker"}, by=OLIVE)
    day.car(rally, Ann=1)
    assert advice(rally) == [(False, None)]


def test_many_cases_take_no_more_queries_than_one(rally, five, monitor, django_assert_num_queries):
    send(monitor, *(card(f"{number}A", 1, "2") for number in range(1, 40)))
    draws = held(rally)
    for some in (draws[:1], draws):
        with django_assert_num_queries(3):
            held_cards(rally, some)


def test_a_car_has_cards_for_just_as_long_as_one_counts(rally, monitor):
    ann, bob = (day.car(rally, **{name: 1}).players.get() for name in ("Ann", "Bob"))
    send(monitor, card(ann.code, 1, "K"))
    assert rally.cars.with_cards().numbers() == [ann.car.number]
    mend_draw(rally.draws.get(), player=bob, hand=1, card="K", by=OLIVE, reason="wrong car")
    assert rally.cars.with_cards().numbers() == [bob.car.number]
    strike_draw(rally.draws.get(state="counted"), by=OLIVE, reason="never drawn")
    assert rally.cars.with_cards().numbers() == []
    undo_decision(rally.decisions.first(), by=OLIVE)
    assert rally.cars.with_cards().numbers() == [bob.car.number]
