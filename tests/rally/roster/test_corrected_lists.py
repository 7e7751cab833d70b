"""A list that is imported again, after the secretary has corrected it."""

import pytest

from rally.amendments import change_hands
from rally.changes import Refused
from rally.fees import account_of
from rally.models import Method, Stage
from rally.paid_ahead import mark_paid, undo_batch
from rally.payments import refund, take_payment
from rally.roster.differences import plan_import
from rally.roster.importing import import_roster
from rally.roster.plan import Ticks
from rally.stages import move_to
from tests import day
from tests.day import OLIVE
from tests.finish.pages import go_ahead
from tests.rally.roster.lists import load, read


def playing(rally):
    """`{1: "Ann 2, Bob 1"}`, without the cars that are withdrawn."""
    return {
        car.number: ", ".join(
            f"{one.name} {one.player.hands if one.player else 0}" for one in car.people.all()
        )
        for car in rally.cars.filter(withdrawn=False)
    }


def paid(rally):
    return {car.number: account_of(car).paid for car in rally.cars.all()}


def offered(rally, file):
    """Each difference's kind, and what speaks against it."""
    return [(one.kind.value, one.why_not) for one in plan_import(rally, read(file)).differences]


def load_all_ticked(rally, file):
    keys = [one.key for one in plan_import(rally, read(file)).differences]
    return import_roster(rally, read(file), by=OLIVE, ticks=Ticks(keys, keys))


# The first list, the second, and who is entered afterwards.
CORRECTIONS = {
    "respelt, with the same phone and passenger": (
        "Driver,Phone,Passenger\nJon Smyth,555 010 0001,Bob",
        "Driver,Phone,Passenger\nJohn Smith,(555) 010-0001,Bob",
        {1: "John Smith 1, Bob 0"},
    ),
    "respelt under the same number": ("Car,Name\n4,Ann", "Car,Name\n4,Anne", {4: "Anne 1"}),
    "hands": ("Car,Name,Hands\n1,Ann,1\n1,Bob,0", "Car,Name,Hands\n1,Ann,3\n1,Bob,2", {1: "Ann 3, Bob 2"}),
    "a list that doesn't speak of hands": ("Name,Hands\nAnn,3", "Name\nAnn", {1: "Ann 3"}),
    "a driver cancels": ("Name\nAnn\nHal", "Name,Status\nAnn,Cancelled\nHal,", {2: "Hal 1"}),
    "a passenger cancels": (
        "Car,Name\n1,Ann\n1,Bob",
        "Car,Name,Status\n1,Ann,\n1,Bob,Cancelled",
        {1: "Ann 1"},
    ),
    "another passenger": ("Driver,Passenger\nAnn,Bob", "Driver,Passenger\nAnn,Ida", {1: "Ann 1, Ida 0"}),
    "a passenger changes cars": (
        "Car,Name\n1,Ann\n1,Bob\n2,Hal",
        "Car,Name\n1,Ann\n2,Hal\n2,Bob",
        {1: "Ann 1", 2: "Hal 1, Bob 1"},
    ),
    "a passenger takes a car": ("Car,Name\n1,Ann\n1,Bob", "Car,Name\n1,Ann\n2,Bob", {1: "Ann 1", 2: "Bob 1"}),
    "another number": ("Car,Name\n1,Ann", "Car,Name\n7,Ann", {7: "Ann 1"}),
}


@pytest.mark.parametrize(("first", "second", "expected"), CORRECTIONS.values(), ids=CORRECTIONS)
def test_a_corrected_list_corrects_once(rally, first, second, expected):
    load(rally, first)
    load(rally, second)
    assert (playing(rally), offered(rally, second)) == (expected, [])


def test_a_list_of_late_entries_withdraws_nobody_without_a_tick(rally):
    load(rally, "Name\nAnn\nHal")
    load(rally, "Name\nHal\nIda")
    assert playing(rally) == {1: "Ann 1", 2: "Hal 1", 3: "Ida 1"}
    assert offered(rally, "Name\nHal\nIda") == [
        ("No longer listed", "The file may be only part of the list.")
    ]
    load_all_ticked(rally, "Name\nHal\nIda")
    assert playing(rally) == {2: "Hal 1", 3: "Ida 1"}


def test_a_like_name_alone_is_asked_about_and_can_be_told_apart(rally):
    load(rally, "Name\nAnn Lee")
    (asked,) = load(rally, "Name\nAnne Lee").differences
    assert (asked.kind.value, playing(rally)) == ("Perhaps the same person", {1: "Ann Lee 1"})
    import_roster(rally, read("Name\nAnne Lee"), by=OLIVE, ticks=Ticks(apart=[asked.pair]))
    assert playing(rally) == {1: "Ann Lee 1", 2: "Anne Lee 1"}


def test_what_the_desk_amended_is_changed_only_with_a_tick(rally):
    load(rally, "Name,Hands\nAnn,1")
    change_hands(rally.players.get(), 4, by=OLIVE)
    load(rally, "Name,Hands\nAnn,2")
    assert playing(rally) == {1: "Ann 4"}
    assert offered(rally, "Name,Hands\nAnn,2") == [("Changed", "It has been amended at the desk.")]
    load_all_ticked(rally, "Name,Hands\nAnn,2")
    assert playing(rally) == {1: "Ann 2"}


def test_a_car_that_has_left_is_changed_only_with_a_tick_and_the_log_says_why(rally):
    day.car(rally, Ann=1)
    move_to(rally, Stage.ROAD, by=OLIVE)
    assert offered(rally, "Name,Hands\nAnn,2") == [("Changed", "The car has left.")]
    load_all_ticked(rally, "Name,Hands\nAnn,2")
    assert rally.log.get(action="hands changed").reason == "The entry list was corrected"


def test_once_a_tie_break_is_under_way_no_car_is_changed(tied, organizer):
    go_ahead(organizer, tied)
    day.draw(tied, "2A", "K 4", tie_break=1)
    (note,) = load_all_ticked(tied, "Car,Name,Hands\n1,Ann,1").notes
    assert ("The finish is under way" in note.message, playing(tied)[1]) == (True, "Ann 2")


def test_a_change_that_is_refused_takes_the_rest_with_it(rally):
    day.car(rally, Ann=1, Bob=1)
    day.draw(rally, "1B", "4 5")
    with pytest.raises(Refused, match=r"Nothing was imported\. Row 3: A card counts for"):
        load_all_ticked(rally, "Car,Name,Hands\n1,Ann,2\n1,Bob,0\n2,Hal,1")
    assert playing(rally) == {1: "Ann 1, Bob 1"}


def test_what_was_paid_is_recorded_once_and_a_changed_amount_is_a_difference(rally):
    for _ in range(2):
        load(rally, "Car,Name,Paid\n1,Ann,3\n1,Bob,3\n2,Hal,")
    assert paid(rally) == {1: 600, 2: 0}
    plan = load(rally, "Car,Name,Paid\n1,Ann,3\n1,Bob,2\n2,Hal,3")
    assert [one.text for one in plan.differences] == [
        "Paid for Ann’s car: $6 → $5",
        "Paid for Hal’s car: $0 → $3",
    ]
    assert (plan.listed_paid, plan.to_record, paid(rally)) == (800, 200, {1: 500, 2: 300})


@pytest.mark.parametrize("method", [Method.CASH, Method.WAIVED])
def test_a_car_that_settled_at_the_desk_is_never_paid_again(rally, method):
    load(rally, "Name\nAnn")
    take_payment(rally.cars.get(), 300, method, by=OLIVE)
    before = paid(rally)
    plan = load_all_ticked(rally, "Name,Paid\nAnn,3")
    assert paid(rally) == before
    assert plan.notes[0].message.startswith("Row 2: The file says $3 was paid for car 1, which has paid")


def test_part_of_a_fee_that_the_desk_took_may_be_the_same_money(rally):
    load(rally, "Car,Name\n1,Ann\n1,Bob")
    take_payment(rally.cars.get(), 200, Method.CASH, by=OLIVE)
    assert offered(rally, "Car,Name,Paid\n1,Ann,2\n1,Bob,") == [
        ("Changed amounts", "It has paid $2 at the desk, and this may be the same money.")
    ]


def test_a_refund_at_the_desk_may_be_the_one_that_the_list_shows(rally):
    load(rally, "Name,Paid\nAnn,6")
    refund(rally.cars.get(), 300, Method.CASH, by=OLIVE)
    load(rally, "Name,Paid\nAnn,3")
    assert paid(rally) == {1: 300}


def test_a_car_that_was_marked_as_paid_is_not_paid_again(rally):
    load(rally, "Name\nAnn")
    mark_paid(rally, {1: 300}, Method.CARD, by=OLIVE)
    assert offered(rally, "Name,Paid\nAnn,3") == []


def test_a_payment_that_was_undone_comes_back_only_with_a_tick(rally):
    load(rally, "Name,Paid\nAnn,3")
    undo_batch(rally.payments.get(), by=OLIVE)
    assert offered(rally, "Name,Paid\nAnn,3") == [("Changed amounts", "That payment was taken back by hand.")]


def test_a_refund_is_recorded_once_and_a_cancellation_alone_keeps_the_money(rally):
    load(rally, "Name,Paid\nAnn,3\nHal,3\nIda,3")
    refund(rally.cars.get(number=3), 300, Method.CASH, by=OLIVE)
    load(rally, "Name,Paid,Status\nAnn,3,Cancelled\nHal,3,Refunded\nIda,3,Refunded")
    assert (playing(rally), paid(rally)) == ({}, {1: 300, 2: 0, 3: 0})


def test_a_payment_moves_with_its_passenger_even_from_a_car_that_the_desk_amended(rally):
    load(rally, "Car,Name,Paid\n1,Ann,3\n1,Bob,2")
    change_hands(rally.players.get(code="1A"), 2, by=OLIVE)
    moved = read("Car,Name,Paid\n1,Ann,3\n2,Bob,2")
    (move,) = [one.key for one in plan_import(rally, moved).differences]
    import_roster(rally, moved, by=OLIVE, ticks=Ticks([move], [move]))
    assert paid(rally) == {1: 300, 2: 200}


def test_what_the_desk_took_is_not_paid_again_in_the_car_that_a_passenger_moves_to(rally):
    load(rally, "Car,Name\n1,Ann\n1,Bob")
    take_payment(rally.cars.get(), 600, Method.CASH, by=OLIVE)
    moved = "Car,Name,Paid\n1,Ann,\n2,Bob,3"
    assert "may be what the desk took for car 1" in load_all_ticked(rally, moved).notes[0].message
    assert (playing(rally), paid(rally)) == ({1: "Ann 1", 2: "Bob 1"}, {1: 600, 2: 0})
