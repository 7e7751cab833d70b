import pytest

from rally.entries import NewCar, NewPerson, sign_in_car
from rally.setup import change_settings
from tests.day import OLIVE


@pytest.fixture
def everyone(rally):
    change_settings(rally, {"signers": "everyone"}, by=OLIVE)
    return rally


@pytest.fixture
def family(everyone):
    """Car 1, paid and unsigned. Ann drives, Bob shares her hand, and Tim is 12 and doesn't play."""
    people = [NewPerson("Ann Lee", 1), NewPerson("Bob Lee", joint=True), NewPerson("Tim Lee", minor=True)]
    return sign_in_car(everyone, NewCar(people, phone="555-0142"), by=OLIVE, pays="cash")
