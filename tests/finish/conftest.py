import pytest

from tests import day


@pytest.fixture
def field(rally):
    """Ann has 9, Bob 8 and Cy 3, in cars 1, 2 and 3."""
    for name, hand in {"Ann": "4 5", "Bob": "K 8", "Cy": "A 2"}.items():
        day.draw(rally, f"{day.car(rally, **{name: 1}).number}A", hand)
    return rally


@pytest.fixture
def tied(rally):
    """Ann has two nines and Bob one. Cy has 3."""
    day.car(rally, Ann=2)
    day.car(rally, Bob=1)
    day.car(rally, Cy=1)
    day.draw(rally, "1A", "4 5", "K 9")
    day.draw(rally, "2A", "A 8")
    day.draw(rally, "3A", "A 2")
    return rally
