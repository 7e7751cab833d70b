"""A dealer ticks cars back, and counts their tokens."""

from datetime import time, timedelta

import pytest

from finish.returns import mark_back, mark_not_coming_back, set_late
from rally.models import Rally, Stage
from rally.passes import set_revoked
from rally.setup import change_settings
from rally.stages import move_to
from tests import day
from tests.day import OLIVE
from tests.every_url import BusyRally
from tests.factories import CarFactory


@pytest.fixture
def out(rally, player):
    move_to(rally, Stage.ROAD, by=OLIVE)
    return player.car


@pytest.fixture
def ride(rally):
    change_settings(rally, {"collects": "tokens", "missed": "out"}, by=OLIVE)
    day.car(rally, Ann=2)
    move_to(rally, Stage.ROAD, by=OLIVE)
    return rally


def pass_the_cut_off(rally):
    change_settings(rally, {"date": rally.date - timedelta(days=2), "cut_off": time(16)}, by=OLIVE)


def count(dealer, *tokens):
    counts = [{"player": "1A", "hand": hand, "tokens": many} for hand, many in enumerate(tokens, start=1)]
    return dealer.post("tokens", car=1, counts=counts)


def test_a_dealer_ticks_a_car_back_and_undoes_it(rally, out, dealer):
    assert dealer.post("back", car=1, back=True).json()["back"]
    assert (rally.cars.back().numbers(), rally.log.first().by) == ([1], "Dee")
    assert dealer.sheet()["cars"][0]["back"]
    dealer.post("back", car=1, back=False)
    assert rally.cars.still_out().numbers() == [1]


def test_a_monitor_or_a_revoked_dealer_cannot(rally, out, monitor, dealer):
    set_revoked(dealer.held, True, by=OLIVE)
    for path in ("back", "tokens"):
        answers = [one.post(path, car=1, back=True, counts=[]).json()["error"] for one in (monitor, dealer)]
        assert answers == ["not_a_dealer", "revoked_pass"]
    assert rally.cars.still_out().numbers() == [1]


def test_a_tick_neither_checks_a_car_in_nor_sends_it_off(rally, player, dealer):
    CarFactory(rally=rally, expected=True)
    assert "hasn’t started" in dealer.post("back", car=1, back=True).json()["message"]
    move_to(rally, Stage.ROAD, by=OLIVE)
    assert "No car 2 is checked in" in dealer.post("back", car=2, back=True).json()["message"]
    assert not rally.cars.back().exists()


def test_undoing_leaves_the_organizers_not_coming_back(rally, out, dealer):
    mark_not_coming_back(out, by=OLIVE)
    dealer.post("back", car=1, back=False)
    assert rally.cars.get().not_coming_back


def test_after_the_cut_off_a_tick_is_late_and_one_in_time_stays(rally, dealer, monkeypatch):
    day.car(rally, Ann=1)
    day.car(rally, Bob=1)
    move_to(rally, Stage.ROAD, by=OLIVE)
    dealer.post("back", car=1, back=True)
    monkeypatch.setattr(Rally, "past_cut_off", True)
    assert [dealer.post("back", car=number, back=True).json()["late"] for number in (1, 2)] == [False, True]
    assert [dealer.post("back", car=number, back=False).status_code for number in (1, 2)] == [409, 200]
    assert rally.cars.back().numbers() == [1]


def test_a_tick_that_would_move_a_prize_is_left_to_the_organizer(rally, olive):
    busy = BusyRally(rally, olive)
    busy.start_the_tie_break()
    pass_the_cut_off(rally)
    before = day.places(rally)
    assert "would change the result" in busy.dealer.post("back", car=1, back=True).json()["message"]
    assert day.places(rally) == before


def test_counted_tokens_tick_the_car_back_and_earn_its_cards(ride, dealer):
    assert count(dealer, 2, 1).json()["back"]
    (ann,) = dealer.sheet()["cars"][0]["players"]
    assert (ann["tokens"], len(ann["due"])) == ([2, 1], 3)
    count(dealer, 0, 1)
    assert dealer.sheet()["cars"][0]["players"][0]["tokens"] == [0, 1]


def test_a_count_that_is_refused_stores_nothing(ride, dealer):
    assert "has room for 2, not 3" in count(dealer, 2, 3).json()["message"]
    pass_the_cut_off(ride)
    assert "wasn’t back by the cut-off" in count(dealer, 2, 2).json()["message"]
    assert (ride.draws.count(), ride.cars.back().count()) == (0, 0)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("back", {"car": "1", "back": True}),
        ("back", {"car": 10**30, "back": True}),
        ("back", {"car": 1}),
        ("tokens", {"car": 1, "counts": [{"player": ["1A"], "hand": 1, "tokens": 1}]}),
        ("tokens", {"car": 1, "counts": [7]}),
    ],
)
def test_a_body_that_cannot_be_read_is_a_bad_request(ride, dealer, path, body):
    assert dealer.post(path, **body).status_code == 400


def test_a_dealer_cannot_untick_the_organizers_late_away(rally, dealer):
    car = day.car(rally, Ann=1)
    move_to(rally, Stage.ROAD, by=OLIVE)
    mark_back(car, by=OLIVE)
    set_late(car, True, by=OLIVE)
    assert "was back late" in dealer.post("back", car=car.number, back=False).json()["message"]
