"""What a phone is told."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from rally.models import Rally, Stage
from tests import day


def test_a_monitor_sees_names_hands_and_only_their_own_checkpoints_cards(rally, monitor, player):
    rally.cars.update(phone="555 0100")
    day.draw(rally, "1A", "4 5", "? 6")
    sheet = monitor.sheet()
    assert sheet["cars"][0]["players"] == [{"code": "1A", "name": "Ann", "hands": 2, "withdrawn": False}]
    assert [(draw["hand"], draw["card"], draw["status"]) for draw in sheet["draws"]] == [(1, "4", "counted")]
    assert "555 0100" not in str(sheet)


def test_a_car_that_only_registered_is_expected_until_the_start(rally, monitor, player):
    day.car(rally, Bob=1)
    day.car(rally, Cy=1)
    rally.cars.filter(number=2).update(arrived=False)
    rally.cars.filter(number=3).update(withdrawn=True)
    assert [car["expected"] for car in monitor.sheet()["cars"]] == [True, True, False]
    Rally.objects.update(stage=Stage.ROAD)
    assert [car["expected"] for car in monitor.sheet()["cars"]] == [True, False, False]


def test_a_dealer_sees_what_is_due_and_no_card_from_the_road(rally, dealer, player):
    day.draw(rally, "1A", "4 5", "? 6")
    rally.cars.update(back_at=timezone.now())
    sheet = dealer.sheet()
    assert sheet["cars"][0]["back"]
    assert sheet["cars"][0]["players"][0]["due"] == [{"hand": 2, "checkpoint": 1, "position": 1}]
    assert (sheet["draws"], sheet["open_checkpoints"], sheet["settled"]) == ([], [1, 2], False)


@pytest.mark.parametrize("who", ["monitor", "dealer"])
def test_a_sheet_takes_as_many_queries_for_21_cars_as_for_one(request, rally, player, who):
    phone = request.getfixturevalue(who)
    phone.sheet()

    def queries_after(cars):
        for _ in range(cars):
            day.draw(rally, f"{day.car(rally, Bob=2).number}A", "4 5", "K ?")
        with CaptureQueriesContext(connection) as queries:
            phone.sheet()
        return len(queries)

    assert queries_after(1) == queries_after(20)
