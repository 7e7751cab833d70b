import pytest

from casino.seating import take_seat
from tests.casino import play


@pytest.fixture
def table(olive):
    """A full table with real cards, 1,000 starting chips and bets of 10 to 500."""
    return play.table(olive)[0]


@pytest.fixture
def ann(table):
    return take_seat(table, "Ann")


@pytest.fixture
def bob(table, ann):
    return take_seat(table, "Bob")
