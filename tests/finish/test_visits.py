"""The organizer reviews and moves a visit whole, and all that a checkpoint sent late at once."""

from uuid import uuid4

import pytest

from tests import day
from tests.checkpoints.cards import card, counting, held, phone, send, stored
from tests.day import url
from tests.factories import CarFactory
from tests.finish.pages import confirm, go_ahead
from tests.markup import form_on


def visit(sender, code, cards, *, with_id=True):
    more = {"visit": str(uuid4())} if with_id else {}
    draws = [card(code, hand, drawn, **more) for hand, drawn in enumerate(cards.split(), start=1)]
    send(sender, *draws)
    return stored(sender.held.rally, draws[0])


def hands(rally):
    found = {}
    for slot, drawn in sorted(counting(rally).items()):
        found[slot.split()[0]] = f"{found.get(slot.split()[0], '')} {drawn}".strip()
    return found


def ask_to_move(organizer, draw, to, **more):
    return organizer.get(url("move_visit", draw.rally, draw.pk), {"to": to, **more})


def move(organizer, page, reason="Wrong car"):
    return organizer.post(page.wsgi_request.get_full_path(), form_on(page) | {"reason": reason}, follow=True)


def button(organizer, rally, name, *args):
    """Looks at Held cards now, and gives a way to press one of its buttons."""
    fields = form_on(organizer.get(url("review", rally)), url(name, rally, *args))
    return lambda: organizer.post(url(name, rally, *args), fields, follow=True)


@pytest.fixture
def cars(rally):
    day.car(rally, Cy=3, number=3)
    day.car(rally, Di=3, number=4)


@pytest.mark.parametrize("with_id", [True, False])
@pytest.mark.parametrize("same_phone", [True, False])
def test_a_whole_visit_moves_with_its_duplicate(rally, cars, organizer, monitor, with_id, same_phone):
    visit(monitor, "3A", "Q 7 8", with_id=with_id)
    wrong = visit(monitor if same_phone else phone(rally), "3A", "Q 2 4", with_id=with_id)
    [shown] = organizer.get(url("review", rally)).context["visits"]
    assert [f"{draw.card} {draw.state}" for draw in shown.visit.draws] == ["Q duplicate", "2 held", "4 held"]
    move(organizer, ask_to_move(organizer, wrong, "4"), reason="")
    assert (hands(rally), held(rally)) == ({"3A": "Q 7 8", "4A": "Q 2 4"}, [])

    organizer.post(url("undo_decision", rally, rally.decisions.get().pk))
    assert (hands(rally), [draw.card for draw in held(rally)]) == ({"3A": "Q 7 8"}, ["2", "4"])


def test_the_right_visit_counts_when_the_wrong_one_that_came_first_moves(rally, cars, organizer, monitor):
    wrong = visit(monitor, "3A", "Q 2 4")
    visit(phone(rally), "3A", "Q 7 8")
    page = ask_to_move(organizer, wrong, "4")
    assert "Give a reason" in move(organizer, page, reason="").text
    move(organizer, page)
    assert (hands(rally), held(rally)) == ({"3A": "Q 7 8", "4A": "Q 2 4"}, [])


def test_a_visit_that_only_repeats_another_cars_cards_can_be_moved(rally, cars, organizer, monitor):
    visit(monitor, "3A", "Q")
    wrong = visit(phone(rally), "3A", "Q")
    assert url("move_visit", rally, wrong.pk) in organizer.get(url("player", rally, "3A")).text
    move(organizer, ask_to_move(organizer, wrong, "4"))
    assert (hands(rally), held(rally)) == ({"3A": "Q", "4A": "Q"}, [])


def test_a_one_hand_and_a_three_hand_car_are_swapped(rally, organizer, monitor):
    day.car(rally, Ann=1)
    day.car(rally, Bob=2, Bea=1)
    three, one = visit(monitor, "1A", "2 3 4"), visit(monitor, "2A", "K")
    assert "Swap them" in ask_to_move(organizer, three, "2").text
    move(organizer, ask_to_move(organizer, three, "2", swap=1))
    assert (hands(rally), held(rally)) == ({"1A": "K", "2A": "2 3", "2B": "4"}, [])
    assert "moved or taken out already" in organizer.get(url("move_visit", rally, one.pk), follow=True).text


def test_cards_for_an_unknown_car_are_shared_out_among_the_right_ones_players(rally, organizer, monitor):
    day.car(rally, Ann=3, Bob=3)
    move(organizer, ask_to_move(organizer, visit(monitor, "11A", "2 3 4 5 6 7"), "1"))
    assert (hands(rally), held(rally)) == ({"1A": "2 3 4", "1B": "5 6 7"}, [])


def test_a_move_is_made_once_and_only_as_it_was_shown(rally, cars, organizer, monitor):
    page = ask_to_move(organizer, wrong := visit(monitor, "3A", "2 4"), "4")
    visit(monitor, "4A", "9")
    assert "Check where they land" in move(organizer, page).text
    page = ask_to_move(organizer, wrong, "4")
    for _ in range(2):
        move(organizer, page)
    assert (hands(rally), rally.decisions.count()) == ({"4A": "9 2 4"}, 1)


@pytest.mark.parametrize(
    ("to", "warning"),
    [
        ("5", "The desk hasn’t checked car 5 in"),
        ("3", "That is where they are now"),
        ("77", "Nobody has signed in as 77"),
        ("four", "Write a car’s number"),
    ],
)
def test_a_doubtful_car_is_named_before_anything_moves(rally, cars, organizer, monitor, to, warning):
    CarFactory(rally=rally, number=5, expected=True)
    assert warning in ask_to_move(organizer, visit(monitor, "3A", "2"), to).text


@pytest.mark.parametrize(("name", "stands"), [("count_visit", "Q 2 4"), ("dismiss_visit", "Q 7 8")])
def test_one_press_decides_a_visit_once(rally, cars, organizer, monitor, name, stands):
    visit(monitor, "3A", "Q 7 8")
    press = button(organizer, rally, name, visit(phone(rally), "3A", "Q 2 4").pk)
    press()
    assert "have changed since this page was shown" in press().text
    assert (hands(rally), held(rally), rally.decisions.count()) == ({"3A": stands}, [], 1)


@pytest.fixture
def synced_late(tied, organizer, monitor):
    """Di, Eve and Fay lacked checkpoint 1's card when the tie-break began. Di and Eve now have 9."""
    for name in ("Di", "Eve", "Fay"):
        day.draw(tied, f"{day.car(tied, **{name: 1}).number}A", "? 4")
    go_ahead(organizer, tied)
    day.draw(tied, "2A", "K 7", tie_break=1)
    for code, drawn in [("4A", "5"), ("5A", "5"), ("6A", "A")]:
        visit(monitor, code, drawn)
    return tied


def test_a_late_checkpoint_is_one_decision_with_one_warning(synced_late, organizer):
    warning = button(organizer, synced_late, "count_late", 1)()
    assert {change[0] for change in warning.context["changes"]} >= {"4A Di", "5A Eve"}
    assert len(held(synced_late)) == 3
    confirm(organizer, warning)
    assert (held(synced_late), synced_late.decisions.count()) == ([], 1)
    assert [day.places(synced_late)[code][0] for code in ("4A", "5A", "6A")] == [1, 1, 5]


def test_the_lot_is_only_what_the_page_showed(synced_late, organizer, monitor):
    press = button(organizer, synced_late, "dismiss_late", 1)
    send(monitor, card("6A", 1, "2", replaces={"id": str(held(synced_late)[-1].uuid)}))
    assert "have changed since this page was shown" in press().text
    button(organizer, synced_late, "dismiss_late", 1)()
    assert held(synced_late) == []
