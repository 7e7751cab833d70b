from itertools import permutations

import pytest
from django.db import transaction

from checkpoints.review import count_draw
from checkpoints.standings import compute_standings
from rally.passes import set_revoked
from tests import day
from tests.checkpoints.cards import begin_tie_break, card, counting, held, phone, send, state, stored, strike


@pytest.fixture(autouse=True)
def bob(rally, player):
    day.car(rally, Bob=2)


@pytest.fixture
def king(monitor):
    """The first card of 1A, which counts."""
    draw = card("1A", 1, "K")
    assert send(monitor, draw) == ["counted"]
    return draw


@pytest.mark.parametrize(
    ("corrected", "slots"),
    [(("1A", 1, "Q"), {"1A 1": "Q"}), (("1A", 2, "K"), {"1A 2": "K"}), (("2A", 1, "K"), {"2A 1": "K"})],
)
def test_a_correction_changes_the_card_the_hand_or_the_player(rally, monitor, king, corrected, slots):
    assert send(monitor, card(*corrected, king)) == ["counted"]
    assert counting(rally) == slots
    assert (state(rally, king), stored(rally, king).card) == ("replaced", "K")


def test_a_move_is_in_the_history_of_both_players(rally, monitor, king):
    send(monitor, card("2A", 1, "K", king))
    assert [(entry.about, entry.action) for entry in rally.log.all()[:2]] == [
        ("1A", "card moved away"),
        ("2A", "card corrected"),
    ]


def test_a_strike_answers_counted_and_frees_the_slot(rally, monitor, king):
    assert send(monitor, strike(king), card("1A", 1, "5")) == ["counted", "counted"]
    assert counting(rally) == {"1A 1": "5"}


def test_another_checkpoints_card_cannot_be_corrected(rally, king):
    other = phone(rally, 2)
    wrong = card("1A", 1, "9", king)
    assert send(other, wrong, strike(king)) == ["held other_checkpoint"] * 2
    assert send(other, card("1A", 1, "8", wrong)) == ["held other_checkpoint"]
    assert (counting(rally), counting(rally, 2)) == ({"1A 1": "K"}, {})


def test_a_card_corrected_twice_over_counts_once(rally, monitor, king):
    second = card("2A", 1, "K", king)
    assert send(monitor, card("1A", 2, "K", king), second) == ["counted", "held already_replaced"]
    assert send(monitor, card("2A", 2, "K", second)) == ["held already_replaced"]
    assert counting(rally) == {"1A 2": "K"}
    assert len(held(rally)) == 1


def test_a_correction_waits_for_its_original(rally, monitor):
    king = card("1A", 1, "K")
    assert send(monitor, card("1A", 1, "Q", king)) == ["held original_missing"]
    assert counting(rally) == {}
    send(monitor, king)
    assert (counting(rally), held(rally)) == ({"1A 1": "Q"}, [])


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize("struck", [True, False])
def test_a_replaced_draw_never_counts_whichever_arrives_first(rally, monitor, together, struck):
    first = card("1A", 1, "K")
    second = card("2A", 1, "K", first)
    third = card("2A", 1, "Q", second)
    last = strike(third) if struck else card("1A", 1, "9", third)
    for order in permutations([first, second, third, last]):
        with transaction.atomic():
            for request in [order] if together else [[draw] for draw in order]:
                send(monitor, *request)
                assert rally.slots.count() <= 1
            assert (counting(rally), held(rally)) == ({} if struck else {"1A 1": "9"}, [])
            transaction.set_rollback(True)


def test_an_original_does_not_count_after_the_organizer_counted_its_correction(rally, monitor):
    king = card("1A", 1, "K")
    moved = card("2A", 1, "K", king)
    send(monitor, moved, card("2A", 1, "Q", moved))
    count_draw(stored(rally, moved), by=day.OLIVE)
    assert counting(rally) == {"2A 1": "Q"}
    send(monitor, king)
    assert (counting(rally), held(rally)) == ({"2A 1": "Q"}, [])


def test_draws_that_correct_each_other_are_held(rally, monitor):
    king = card("1A", 1, "K")
    queen = card("1A", 1, "Q", king)
    assert send(monitor, king | {"replaces": queen["id"]}, queen) == ["held original_missing"] * 2
    assert send(monitor, king | {"replaces": king["id"]}) == ["refused bad_replaces"]


@pytest.mark.parametrize("bobs", ["5", "K"])
def test_two_cars_cards_can_change_places_in_one_request(rally, monitor, king, bobs):
    other = card("2A", 1, bobs)
    send(monitor, other)
    assert send(monitor, card("2A", 1, "K", king), card("1A", 1, bobs, other)) == ["counted", "counted"]
    assert counting(rally) == {"1A 1": bobs, "2A 1": "K"}


def test_a_card_held_for_an_unknown_car_can_be_moved_to_the_right_one(rally, monitor):
    slip = card("21A", 1, "K")
    assert send(monitor, slip, card("2A", 1, "K", slip)) == ["held unknown_player", "counted"]
    assert held(rally) == []


@pytest.mark.parametrize("change", [strike, lambda king: card("2A", 1, "K", king)])
def test_a_duplicate_is_held_when_its_twin_is_struck_or_moved(rally, monitor, king, change):
    twin = card("1A", 1, "K")
    assert send(day.Phone(monitor.held, "spare"), twin) == ["duplicate"]
    send(monitor, change(king))
    assert state(rally, twin) == "held twin_removed"
    assert "1A 1" not in counting(rally)


def test_striking_a_duplicate_leaves_its_twin(rally, monitor, king):
    twin = card("1A", 1, "K")
    assert send(monitor, twin, strike(twin)) == ["duplicate", "counted"]
    assert counting(rally) == {"1A 1": "K"}


def test_a_correction_after_a_tie_break_card_is_held_and_contests_the_hand(rally, monitor, king):
    begin_tie_break(rally)
    moved = card("2A", 1, "K", king)
    assert send(monitor, moved, card("2A", 2, "K", moved)) == ["held late"] * 2
    assert state(rally, king) == "counted"
    assert compute_standings(rally).by_code["2A"].contested == {(0, 2)}
    assert compute_standings(rally).by_code["1A"].contested == {(0, 1)}


def test_a_late_card_that_its_monitor_struck_needs_no_review(rally, monitor):
    begin_tie_break(rally)
    late = card("1A", 1, "K")
    assert send(monitor, late, strike(late)) == ["held late", "counted"]
    assert held(rally) == []


def test_a_new_pass_can_correct_what_a_revoked_one_corrected(rally, monitor, king):
    set_revoked(monitor.held, True, by=day.OLIVE)
    moved = card("2A", 1, "K", king)
    send(monitor, moved)
    assert send(phone(rally), card("2A", 2, "K", moved)) == ["counted"]
    assert (counting(rally), held(rally)) == ({"2A 2": "K"}, [])
