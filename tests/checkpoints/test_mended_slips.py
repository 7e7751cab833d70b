"""What a phone's mistake and its mending leave behind on the server."""

from uuid import uuid4

import pytest

from checkpoints.review import strike_draw, undo_decision
from checkpoints.standings import compute_standings
from rally.amendments import check_in
from rally.money import money_summary
from tests import day
from tests.checkpoints.cards import card, counting, held, phone, send, state, stored, strike
from tests.day import OLIVE
from tests.factories import CarFactory


def moved(draw, player):
    return card(player, draw["hand"], draw["card"], replaces=draw)


@pytest.mark.parametrize("paper_first", [False, True])
def test_the_papers_copy_is_contested_when_the_phone_moves_its_own(rally, monitor, paper_first):
    day.car(rally, Ann=3)
    day.car(rally, Di=3, number=4)
    wrong = [card("1A", hand + 1, drawn) for hand, drawn in enumerate("KK3")]
    steps = [lambda: send(monitor, *wrong), lambda: day.draw(rally, "1A", "K ?", "K ?", "3 ?")]
    for step in reversed(steps) if paper_first else steps:
        step()
    send(monitor, *(moved(draw, "4A") for draw in wrong))
    assert counting(rally) == {"4A 1": "K", "4A 2": "K", "4A 3": "3"}
    assert [(draw.code, draw.source) for draw in held(rally)] == [("1A", "paper")] * 3
    assert compute_standings(rally).by_code["1A"].contested == {(0, 1), (0, 2), (0, 3)}


@pytest.mark.parametrize("paper_comes", [0, 1, 2])
def test_a_card_corrected_to_what_the_paper_says_leaves_nothing_to_review(
    rally, player, monitor, paper_comes
):
    five = card("1A", 1, "5")
    steps = [lambda: send(monitor, five), lambda: send(monitor, card("1A", 1, "K", replaces=five))]
    steps.insert(paper_comes, lambda: day.draw(rally, "1A", "K ?"))
    for step in steps:
        step()
    assert (counting(rally), held(rally)) == ({"1A 1": "K"}, [])


@pytest.fixture
def no_show(rally, player):
    return CarFactory(rally=rally, hands={"No Show": 2}, expected=True)


def traces(rally, organizer, monitor):
    rally.refresh_from_db()
    return (
        rally.cars.still_out().numbers(),
        money_summary(rally),
        compute_standings(rally).by_code.keys(),
        [(car["number"], car["expected"]) for car in monitor.sheet()["cars"]],
        organizer.get(day.url("ready", rally)).context["open"].unpaid,
    )


@pytest.mark.parametrize("mending", ["moved", "struck", "struck by the organizer"])
def test_cards_put_down_to_a_no_show_leave_no_trace(rally, no_show, organizer, monitor, mending):
    send(monitor, card("1A", 1, "9"))
    before = traces(rally, organizer, monitor)
    send(monitor, wrong := card("2A", 2, "K"))
    assert rally.cars.still_out().numbers() == [1, 2]
    if mending == "struck by the organizer":
        strike_draw(stored(rally, wrong), by=OLIVE, reason="wrong car")
    else:
        send(monitor, moved(wrong, "1A") if mending == "moved" else strike(wrong))
    assert traces(rally, organizer, monitor) == before


def test_a_car_stays_in_while_it_has_a_card_and_comes_back_with_one(rally, no_show, monitor):
    send(monitor, king := card("2A", 1, "K"), nine := card("2A", 2, "9"))
    send(monitor, strike(king))
    assert rally.cars.still_out().numbers() == [1, 2]
    strike_draw(stored(rally, nine), by=OLIVE, reason="wrong car")
    assert rally.cars.still_out().numbers() == [1]
    undo_decision(rally.decisions.get(), by=OLIVE)
    assert rally.cars.still_out().numbers() == [1, 2]


def test_a_car_that_the_desk_has_seen_since_stays_checked_in(rally, no_show, monitor):
    send(monitor, king := card("2A", 1, "K"))
    check_in(no_show, by=OLIVE)
    send(monitor, strike(king))
    assert rally.cars.get(number=2).arrived


def test_the_sheet_says_which_cars_the_desk_has_not_seen(rally, no_show, monitor):
    assert [car["checked_in"] for car in monitor.sheet()["cars"]] == [True, False]


def test_a_visits_id_is_optional_and_no_part_of_the_draw(rally, player, monitor):
    king, visit = card("1A", 1, "K"), uuid4()
    assert send(monitor, king | {"visit": str(visit)}, card("1A", 2, "9")) == ["counted", "counted"]
    assert send(monitor, king) == ["counted"]
    assert [draw.visit for draw in rally.draws.all()] == [visit, None]


def test_another_phones_held_card_counts_once_the_wrong_one_has_moved(rally, monitor):
    day.car(rally, Eve=1, number=5)
    day.car(rally, Fay=1, number=6)
    send(monitor, jack := card("6A", 1, "J"))
    send(phone(rally), two := card("6A", 1, "2"))
    assert state(rally, two) == "held slot_taken"
    send(monitor, moved(jack, "5A"))
    assert (counting(rally), held(rally)) == ({"5A 1": "J", "6A 1": "2"}, [])
