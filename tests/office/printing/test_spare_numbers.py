import pytest

from office.printing.spare_numbers import keep_spare_numbers, show_numbers, spare_numbers
from rally.changes import Refused
from rally.models import Rally
from tests import day
from tests.day import OLIVE, url


def test_spare_numbers_are_the_next_free_ones_and_the_desk_skips_them(rally):
    day.car(rally, Ann=1)
    day.car(rally, Bob=1, number=3)
    assert keep_spare_numbers(rally, 3, by=OLIVE) == [2, 4, 5]
    assert day.car(rally, Cy=1).number == 6


def test_a_spare_number_is_used_by_typing_it(rally):
    keep_spare_numbers(rally, 3, by=OLIVE)
    day.car(rally, Ann=1, number=2)
    assert spare_numbers(rally) == [1, 3]
    assert keep_spare_numbers(rally, 3, by=OLIVE) == [1, 3, 4]


def test_asking_twice_keeps_no_more(organizer, rally):
    for _ in range(2):
        page = organizer.post(url("printing", rally), {"wanted": 20}, follow=True).text
    assert "Spare now: 1 to 20." in page


def test_keeping_200_for_20_can_be_undone(organizer, rally):
    keep_spare_numbers(rally, 200, by=OLIVE)
    page = organizer.post(url("printing", rally), {"wanted": 20}, follow=True).text
    assert "Throw away any blank tickets for 21 to 200." in page
    assert day.car(rally, Ann=1).number == 21


def test_giving_numbers_back_does_not_reopen_those_that_a_restore_skipped(rally):
    keep_spare_numbers(rally, 2, by=OLIVE)
    Rally.objects.update(next_car_number=50)
    assert keep_spare_numbers(rally, 0, by=OLIVE) == []
    assert day.car(rally, Ann=1).number == 50


def test_spare_numbers_stop_at_the_limits(rally):
    with pytest.raises(Refused, match="500 spare numbers at most"):
        keep_spare_numbers(rally, 501, by=OLIVE)
    Rally.objects.update(next_car_number=99_999)
    with pytest.raises(Refused, match="stop at 99,999"):
        keep_spare_numbers(rally, 2, by=OLIVE)


def test_numbers_are_shown_in_runs():
    assert show_numbers([2, 4, 5, 6, 9]) == "2, 4 to 6, 9"
